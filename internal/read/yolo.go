package read

import (
	"fmt"
	"path/filepath"

	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/source"
	"github.com/rectsum/rectsum/internal/read/yolo"
)

const yoloExtension = ".txt"

var yoloSet = &setFormat{title: "YOLO", extension: yoloExtension, sort: sortText, begin: beginYOLO, rank: 0}

func sortText(text []byte) fileKind {
	rows, labels := yolo.Holds(text)
	switch {
	case labels:
		return labelFile
	case rows:
		return sideFile
	}
	return unsure
}

func beginYOLO(j *job, s *dataSet, to *place.Placer) (*setReader, error) {
	var sample yolo.Sample
	for text, err := range s.heads(yoloExtension) {
		if err == nil && sortText(text) == labelFile {
			sample.Add(text)
		}
		if sample.IsFull() {
			break
		}
	}
	var folders []string
	for _, m := range s.members[yoloExtension] {
		if len(folders) == 0 || folders[len(folders)-1] != m.folder {
			folders = append(folders, m.folder)
		}
	}
	return j.newYOLOReader(s, folders, &sample, to)
}

// readYOLO reads an input that can be read only once, as a data set of one file.
func (j *job) readYOLO(in *source.Input) error {
	to, err := j.to.Boxes(in.Name)
	if err != nil {
		return err
	}
	text, err := in.Peek(smallBytes)
	if err != nil {
		return err
	}
	if len(text) == smallBytes {
		text = text[:source.AfterLastLine(text)]
	}
	var sample yolo.Sample
	sample.Add(text)
	var folders []string
	dir := filepath.ToSlash(filepath.Dir(j.path))
	if j.path != "-" {
		folders = []string{dir}
	}
	reader, err := j.newYOLOReader(&dataSet{name: in.Name, files: folder(""), isLoose: true}, folders, &sample, to)
	if err != nil {
		return err
	}
	if err := reader.stream(in, dir); err != nil {
		return err
	}
	return reader.end()
}

// newYOLOReader settles the layout, and finds the class names for each folder of labels.
func (j *job) newYOLOReader(s *dataSet, folders []string, sample *yolo.Sample, to *place.Placer) (*setReader, error) {
	note := func(err error) { j.request.Config.Note(fmt.Errorf("%s: %w", s.name, err)) }
	descriptions := newDescriptions(s, j.request.Config.Note)
	layout, layoutNote, err := j.settleLayout(sample, descriptions, folders)
	if err != nil {
		return nil, &source.Error{Name: s.name, Err: err}
	}
	reader, err := yolo.Begin(s.name, layout, to)
	if err != nil {
		return nil, err
	}
	if layoutNote != nil {
		note(layoutNote)
	}
	classes := map[string]*place.Classes{}
	for i := 0; i < len(folders) && reader.File.Needs.Labels; i++ {
		classes[folders[i]], err = descriptions.classesFor(folders[i])
		if err != nil {
			return nil, err
		}
	}
	return &setReader{
		file: reader.File,
		parse: func(b *place.Batch, folder string, text []byte) bool {
			isSideFile := !s.isLoose && sortText(text) == sideFile
			if !isSideFile {
				reader.Parse(b, text, classes[folder])
			}
			return !isSideFile
		},
		stream: func(in *source.Input, folder string) error { return reader.Read(in, classes[folder]) },
		end: func() error {
			for _, err := range reader.Notes() {
				note(err)
			}
			return nil
		},
	}, nil
}

func (j *job) settleLayout(sample *yolo.Sample, d *descriptions, folders []string) (_ yolo.Layout, note, err error) {
	if j.request.Fields.IsSet() {
		layout, err := yolo.ByPosition(j.request.Fields)
		return layout, nil, err
	}
	for i := 0; i < len(folders) && sample.MayHaveKeypoints(); i++ {
		if values := d.keypointsFor(folders[i]); values > 0 {
			return yolo.Pose(values), nil, nil
		}
	}
	return sample.Settle()
}
