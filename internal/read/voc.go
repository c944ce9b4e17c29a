package read

import (
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/source"
	"github.com/rectsum/rectsum/internal/read/voc"
)

var vocSet = &setFormat{title: "Pascal VOC", extension: ".xml", sort: sortXML, begin: beginVOC, rank: 1}

func sortXML(text []byte) fileKind {
	switch voc.Root(text) {
	case "annotation":
		return labelFile
	case "":
		return unsure // a damaged file is an error, and no side file
	}
	return sideFile
}

func beginVOC(_ *job, s *dataSet, to *place.Placer) (*setReader, error) {
	file, err := voc.Begin(s.name, to)
	if err != nil {
		return nil, err
	}
	return &setReader{
		file: file,
		parse: func(b *place.Batch, _ string, text []byte) bool {
			isSideFile := sortXML(text) == sideFile
			if !isSideFile {
				voc.Parse(b, text, file)
			}
			return !isSideFile
		},
		stream: func(in *source.Input, _ string) error { return voc.Read(in, file) },
		end:    file.End,
	}, nil
}

func (j *job) readVOC(in *source.Input) error {
	to, err := j.to.Boxes(in.Name)
	if err != nil {
		return err
	}
	file, err := voc.Begin(in.Name, to)
	if err != nil {
		return err
	}
	if err := voc.Read(in, file); err != nil {
		return err
	}
	return file.End()
}
