package voc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
)

// Format is Pascal VOC's claim to the files of a data set.
var Format = &dataset.Format{
	Name: "voc", Title: "Pascal VOC", Wanted: ".xml files of Pascal VOC labels", MaxBytes: dataset.MaxImageBytes,
	FilePerImage: true,

	Consults: isListName,
	Owns:     func(folder string) bool { return strings.Contains("/"+folder+"/", "/"+imageSets+"/") },
	Claims:   func(name string, _ *dataset.Options) bool { return files.Extension(name) == ".xml" },
	Examine:  examine,
	Divide:   divide,
}

// ErrCVAT is for the XML that is most often taken for Pascal VOC.
var ErrCVAT = errors.New("this is CVAT's XML, which is not read; export from CVAT as COCO, YOLO or Pascal VOC")

func classify(_ string, head []byte) dataset.Evidence {
	switch Root(head) {
	case "annotation":
		return dataset.Labels
	case "annotations":
		return dataset.Lookalike
	case "":
		return dataset.Blank // a damaged file is an error, and no side file
	}
	return dataset.Foreign
}

func examine(r *files.Reader, f files.File, _ *dataset.Options) dataset.Finding {
	head, whole, err := r.Head(f)
	found := dataset.Finding{Evidence: classify(f.Name, head)}
	switch {
	case err != nil:
		found.Evidence = dataset.Blank // reading it will give the error
	case found.Evidence == dataset.Lookalike:
		found.Why = ErrCVAT
	case found.Evidence == dataset.Foreign:
		found.Why = fmt.Errorf("it starts with <%.48s>, and Pascal VOC with <annotation>", Root(head))
	case found.Evidence == dataset.Labels && (!whole || hasGoodBox(head)):
		found.Evidence = dataset.Proof
	}
	return found
}

func hasGoodBox(text []byte) bool {
	var p parser
	text, _ = decode(text)
	isGood := func(o object) bool {
		var box boxes.Box
		o.readCorners(&box)
		return box.Fault == nil
	}
	return p.decodeNext(newDecoder(text)) == nil && slices.ContainsFunc(p.annotation.objects, isGood)
}

// divide makes the parts of each folder that has a label file.
func divide(p *dataset.Plan, claimed []files.Folder) error {
	r := &files.Reader{Tree: p.Tree}
	defer r.Close()
	var labelled []files.Folder
	for _, folder := range claimed {
		var passed []dataset.Evidence
		for _, name := range folder.Names {
			evidence := examine(r, files.File{Folder: folder.Path, Name: name}, nil).Evidence
			if evidence >= dataset.Blank {
				labelled = append(labelled, folder)
				passed = nil // reading the part will come to them
				break
			}
			passed = append(passed, evidence)
		}
		for i, evidence := range passed {
			p.PassOver(files.File{Folder: folder.Path, Name: folder.Names[i]}, dataset.Finding{Evidence: evidence})
		}
	}
	if err := addParts(p, labelled); err != nil {
		return err
	}
	p.Begin = func(to boxes.Sink) (*dataset.Reader, error) {
		file, err := begin(p.Tree.Name, to)
		return &dataset.Reader{
			File:     file,
			Classify: classify,
			Parse:    func(b *boxes.Batch, _ int, text []byte) { parse(b, text, file) },
			Stream:   func(in *source.Input, _ int) error { return stream(in, file) },
			End:      func() error { return end(p.Tree.Name, file, p.Note) },
		}, err
	}
	return nil
}
