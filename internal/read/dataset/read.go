package dataset

import (
	"iter"
	"slices"

	"github.com/rectsum/rectsum/internal/base/parallel"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/read/files"
)

// FilesPerJob spreads the cost of handing a job between threads. Tests lower it.
var FilesPerJob = 64

// Reading is where the boxes of a plan go, and what they come with.
type Reading struct {
	To     boxes.Sink
	Photos *photo.Set // it may be nil
	// Rest is the input that a plan was made from, which is read on if its one part has no files.
	Rest *source.Input
}

// reader reads the parts of a plan in order.
type reader struct {
	plan   *Plan
	to     boxes.Sink
	placed []boxes.Part // for each of the plan's
	labels *Reader

	mayLeak      bool
	fingerprints []fingerprint
}

// Read reads the parts in order.
func (p *Plan) Read(reading Reading) error {
	err := p.read(reading)
	p.noteContents()
	return err
}

func (p *Plan) read(reading Reading) (err error) {
	r := &reader{plan: p, to: reading.To}
	anyScores := slices.ContainsFunc(p.Parts, func(part *Part) bool { return part.MayHaveScores })
	for i, part := range p.Parts {
		finder := p.finderOf(part, reading.Photos)
		r.placed = append(r.placed, boxes.Part{
			Index: i, Folder: part.Files.Path, Split: part.Split, Photos: finder, Classes: part.Names.Classes, IsAmongScored: anyScores,
		})
		r.mayLeak = r.mayLeak || (part.Split != p.Parts[0].Split && !p.Options.Config.IsSurvey)
		part.Images, part.Boxes = nil, nil // they have been compared
	}
	if p.Format.FilePerImage {
		err = r.readFolders(reading.Rest)
	} else {
		err = r.readFiles()
	}
	if err == nil {
		r.noteLeaks()
	}
	return err
}

func (p *Plan) finderOf(part *Part, photos *photo.Set) *photo.Finder {
	return photos.Finder(p.Tree.NameOf(part.Files.Path), part.Split, p.stemsOf(part))
}

// stemsOf returns nil for a part that is one file.
func (p *Plan) stemsOf(part *Part) iter.Seq[string] {
	if !p.Format.FilePerImage {
		return nil
	}
	return func(yield func(string) bool) {
		for _, name := range part.Files.Names {
			if !yield(files.Stem(name)) {
				return
			}
		}
	}
}

// readFiles is for parts that are one file each.
func (r *reader) readFiles() error {
	read := func(in *source.Input) error { return r.plan.Format.Read(in, r.plan.Options.Fields, r.to) }
	opener := &files.Reader{Tree: r.plan.Tree}
	defer opener.Close()
	for i, part := range r.plan.Parts {
		r.to.NextPart(&r.placed[i])
		if err := opener.Open(part.File(0), r.plan.Options.Config, read); err != nil {
			return err
		}
	}
	r.fingerprintParts(opener)
	return nil
}

// readFolders is for parts that have a file for each image.
func (r *reader) readFolders(rest *source.Input) (err error) {
	parts := r.plan.Parts
	r.labels, err = r.plan.Begin(r.to)
	switch {
	case err != nil:
		return err
	case len(parts) == 1 && len(parts[0].Files.Names) == 0:
		r.enter(0)
		err = r.labels.Stream(rest, 0)
	case len(parts) > 0:
		err = source.Locate(r.readLabelFiles(), r.plan.Tree.Name, source.Start)
	}
	if err != nil {
		return err
	}
	return r.labels.End()
}

// enter makes a part the one that label files are committed to.
func (r *reader) enter(part int) {
	r.labels.File.Part = &r.placed[part]
	r.to.NextPart(&r.placed[part])
}

// job is the files of one part from first up to end.
type job struct {
	part, first, end int
	files            files.Reader

	batch        boxes.Batch
	next         int  // the first file that is not in the batch
	isAtLarge    bool // that file is too large for one
	passed       []passedFile
	fingerprints []fingerprint
}

type passedFile struct {
	file     files.File
	evidence Evidence
}

// readLabelFiles reads small files on several threads, and large ones as they come.
func (r *reader) readLabelFiles() error {
	all := r.plan.Parts
	part, taken := 0, 0
	pipeline := parallel.NewPipeline(r.plan.Options.Config.Threads, parallel.Stages[job]{
		Take: func(j *job) (last bool) {
			inPart := len(all[part].Files.Names)
			j.part, j.first, j.end = part, taken, min(taken+FilesPerJob, inPart)
			taken = j.end
			if taken == inPart {
				part, taken = part+1, 0
			}
			return part == len(all)
		},
		Work: r.fill,
	})
	defer pipeline.Close()
	var done, total int64
	for _, part := range all {
		total += int64(len(part.Files.Names))
	}
	for last := false; !last; {
		var j *job
		j, last = pipeline.Next()
		done += int64(j.end - j.first)
		if err := r.commit(j); err != nil {
			return err
		}
		if r.plan.Options.Config.Progress != nil {
			r.plan.Options.Config.Progress(done, total)
		}
	}
	return nil
}

// fill parses a job's files into its batch. After a fault it reads on, which tells whether that is a stray one.
func (r *reader) fill(j *job) {
	j.files.Tree = r.plan.Tree
	defer j.files.Close()
	j.batch.ResetIn(r.labels.File, &r.placed[j.part], boxes.NoOutcome)
	j.passed, j.fingerprints, j.isAtLarge = j.passed[:0], j.fingerprints[:0], false
	bytesLeft := files.HeadBytes // which bounds the memory of a batch
	for j.next = j.first; j.next < j.end && bytesLeft > 0; j.next++ {
		f := r.plan.Parts[j.part].File(j.next)
		text, whole, err := j.files.Head(f)
		if err != nil {
			j.batch.Fail(err)
			continue
		}
		if evidence := r.labels.Classify(f.Name, text); evidence < Blank {
			j.passed = append(j.passed, passedFile{f, evidence})
			continue
		}
		j.fingerprints = r.appendFingerprint(j.fingerprints, j.part, j.next, text, whole)
		if !whole {
			j.isAtLarge = true
			return
		}
		if r.labels.File.Needs.Sites {
			j.batch.Site.OwnName = files.Stem(f.Name)
		}
		bytesLeft -= len(text)
		r.labels.Parse(&j.batch, r.plan.Parts[j.part].ID, text)
		if j.batch.IsUnlocated() {
			j.batch.Locate(r.plan.Tree.NameOf(f.Path()), source.Start)
		}
	}
}

// commit puts a job's boxes on the grid, and does what its filling left undone.
func (r *reader) commit(j *job) error {
	r.enter(j.part)
	for {
		if err := j.batch.Commit(r.plan.Tree.Name, source.Start, func() { r.fill(j) }); err != nil {
			return err
		}
		for _, passed := range j.passed {
			r.plan.PassOver(passed.file, Finding{Evidence: passed.evidence})
		}
		r.fingerprints = append(r.fingerprints, j.fingerprints...)
		if j.isAtLarge {
			stream := func(in *source.Input) error { return r.labels.Stream(in, r.plan.Parts[j.part].ID) }
			if err := r.plan.Tree.Open(r.plan.Parts[j.part].File(j.next), r.plan.Options.Config, stream); err != nil {
				return err
			}
			j.next++
		}
		if j.next == j.end {
			return nil
		}
		j.first = j.next
		r.fill(j)
	}
}
