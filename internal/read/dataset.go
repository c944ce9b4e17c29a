package read

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/source"
	"github.com/rectsum/rectsum/internal/remedy"
)

// setFormat is a format with a file for each image.
type setFormat struct {
	title     string
	extension string
	// sort tells what a file with that extension is, from its first lines.
	sort  func(text []byte) fileKind
	begin func(j *job, s *dataSet, to *place.Placer) (*setReader, error)
	// rank decides between formats that are both in a data set. The lower wins.
	rank int
}

type fileKind int

const (
	sideFile fileKind = iota // such as a README, which is passed over
	unsure                   // it is read as the format, but is no proof that the data set has that format
	labelFile
)

// setReader reads the files of one data set.
type setReader struct {
	file *place.File
	// parse adds a whole small file to a batch. Calls run concurrently. It
	// reports false, and adds nothing, for a side file.
	parse func(b *place.Batch, folder string, text []byte) bool
	// stream reads a large file.
	stream func(in *source.Input, folder string) error
	end    func() error
}

func (j *job) readSet(s *dataSet) error {
	f, err := j.chooseFormat(s)
	if err == nil {
		err = j.checkSettings(s.name, f)
	}
	if err != nil {
		return err
	}
	to, err := j.to.Boxes(s.name)
	if err != nil {
		return err
	}
	reader, err := f.set.begin(j, s, to)
	if err != nil {
		return err
	}
	if err := j.readMembers(s, f.set, reader); err != nil {
		return err
	}
	j.notePassed(s)
	return reader.end()
}

func (j *job) notePassed(s *dataSet) {
	if len(s.passed) == 0 {
		return
	}
	var names []string
	for _, path := range s.passed {
		names = append(names, s.nameOf(path))
	}
	j.request.Config.Note(fmt.Errorf("passed over what holds no labels or leads nowhere: %s", source.List(names, 5)))
}

// chooseFormat returns the format that is named, or else the first by rank that the files prove.
func (j *job) chooseFormat(s *dataSet) (*format, error) {
	candidates := setFormats()
	named := j.request.From
	var chosen, other *format
	best := sideFile
	for _, f := range candidates {
		if s.isLoose && f.name == named {
			j.anyText = j.anyText || s.anyText(f.set)
			return f, nil
		}
		kind := s.bestKind(f.set)
		if kind > best && (named == "" || named == f.name) {
			chosen, best = f, kind
		} else if kind == labelFile {
			other = f
		}
	}
	if chosen == nil {
		return nil, j.nothingToRead(s, candidates)
	}
	if other != nil {
		note := fmt.Errorf("%s: read as %s; it also has %s files", s.name, chosen.set.title, other.set.title)
		j.request.Config.Note(remedy.NameFormat.Like(other.name, note))
	}
	return chosen, nil
}

// bestKind reads files until one proves the format.
func (s *dataSet) bestKind(f *setFormat) (best fileKind) {
	for text, err := range s.heads(f.extension) {
		kind := unsure // reading it will give the error
		if err == nil {
			kind = f.sort(text)
		}
		if kind == labelFile {
			return kind
		}
		best = max(best, kind)
	}
	return best
}

func (s *dataSet) anyText(f *setFormat) bool {
	for text, err := range s.heads(f.extension) {
		if len(text) > 0 || err != nil {
			return true
		}
	}
	return false
}

// heads yields the first lines of each file with an extension.
func (s *dataSet) heads(extension string) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		files := smallFiles{set: s}
		defer files.direct.close()
		for _, m := range s.members[extension] {
			text, _, err := files.read(m)
			if !yield(text, err) {
				return
			}
		}
	}
}

// nothingToRead names what a data set has in place of labels.
func (j *job) nothingToRead(s *dataSet, candidates []*format) error {
	var wanted, others []string
	for _, f := range candidates {
		if j.request.From == "" || j.request.From == f.name {
			wanted = append(wanted, fmt.Sprintf("%s files of %s labels", f.set.extension, f.set.title))
		}
	}
	for _, ext := range otherData {
		for _, m := range s.members[ext] {
			others = append(others, s.nameOf(m.path()))
		}
	}
	message := "it has no " + strings.Join(wanted, " and no ")
	if len(wanted) == 0 {
		message = "it is a folder or an archive, which is not read as " + j.request.From
	}
	_, isFolder := s.files.(folder)
	xml := s.members[vocSet.extension]
	switch {
	case len(others) > 0 && isFolder:
		message += "; COCO and CSV files are read by name, and it has " + source.List(others, 5)
	case len(others) > 0:
		message += "; COCO and CSV files are read by name, once unpacked, and it has " + source.List(others, 5)
	case len(xml) > 0 && len(wanted) > 0:
		err := s.open(xml[0].path(), source.Config{}, func(in *source.Input) error {
			_, err := detect(&head{input: in}, "")
			return err
		})
		if err != nil {
			message += "; " + err.Error()
		}
	case len(s.passed) > 0:
		message += "; " + s.nameOf(s.passed[0]) + " leads nowhere"
	}
	return &source.Error{Name: s.name, Err: errors.New(message)}
}
