package yolo

import (
	"slices"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/yolo/layout"
)

// begin starts on the parts that a finished plan has kept.
func (p *planner) begin(to boxes.Sink) (*dataset.Reader, error) {
	var kept []*part
	for _, chosen := range p.plan.Parts {
		kept = append(kept, p.parts[chosen.ID])
	}
	lacksClass := func(part *part) bool { return !part.verdict.Layout.HasClass() }
	mayHaveScore := func(part *part) bool { return part.verdict.Layout.MayHaveScore() }
	traits := boxes.Traits{
		Name: p.plan.Tree.Name, What: "these YOLO labels", Shape: boxes.CentreSize, ImageSized: true, Normalised: true,
		Labelled: !slices.ContainsFunc(kept, lacksClass), Scored: slices.ContainsFunc(kept, mayHaveScore),
	}
	if p.plan.Tree.IsOnDisk() {
		traits.NamesFile = p.plan.AgreedNames().File
	}
	file, err := to.Begin(traits)
	if err != nil {
		return nil, err
	}
	readers := make([]*rows, len(p.parts))
	for _, chosen := range p.plan.Parts {
		readers[chosen.ID] = newRows(file, p.parts[chosen.ID])
	}
	if !file.Needs.IsSurvey {
		if err := p.admit(kept, file); err != nil {
			return nil, err
		}
	}
	reader := &dataset.Reader{
		File:     file,
		Classify: func(name string, head []byte) dataset.Evidence { return classify(name, head, &p.given) },
		Parse:    func(b *boxes.Batch, part int, text []byte) { readers[part].parse(b, text) },
		Stream:   func(in *source.Input, part int) error { return readers[part].read(in) },
		End: func() error {
			p.noteRows(file)
			return nil
		},
	}
	if p.isLoose {
		reader.Classify = func(string, []byte) dataset.Evidence { return dataset.Labels }
	}
	return reader, nil
}

// admit refuses a part whose layout is in doubt, or whose names are if labels are used, and tells how the others are read.
func (p *planner) admit(kept []*part, file *boxes.File) error {
	for _, part := range kept {
		if part.verdict.Refusal != nil {
			return &source.Error{Name: part.name, Err: part.verdict.Refusal}
		}
		if part.verdict.Layout.EndsInID() {
			p.plan.Note(source.Errorf(part.name, "its rows end in whole numbers, some above 1, which are read as track ids, so they have no scores"))
		}
		if part.verdict.Note != nil {
			p.plan.Note(&source.Error{Name: part.name, Err: part.verdict.Note})
		}
	}
	if file.Needs.LabelsAffectResult && !file.Needs.ArePredictions {
		if err := p.admitNames(kept, file); err != nil {
			return err
		}
	}
	for _, part := range p.parts {
		part.sample = layout.Sample{} // its rows would stay for as long as the reading
	}
	return nil
}

func (p *planner) admitNames(kept []*part, file *boxes.File) error {
	anyNames := slices.ContainsFunc(kept, func(part *part) bool { return part.found.Names.Classes != nil })
	for _, part := range kept {
		isUnnamed := anyNames && part.found.Names.Classes == nil && part.sample.HasNumberedClasses()
		switch {
		case part.found.Fault != nil:
			return part.found.Fault
		case isUnnamed && (file.Needs.EveryLabel || file.Needs.Images): // labels are added up, or matched
			return remedy.GiveNames.For(source.Errorf(part.name, "no file names its classes, so they cannot be matched with those of the other folders"))
		case part.found.Tie != nil:
			p.plan.Note(part.found.Tie)
		case isUnnamed:
			p.plan.Note(remedy.GiveNames.For(source.Errorf(part.name, "no file names its classes, so they are shown by their numbers")))
		}
	}
	return nil
}

func (p *planner) noteRows(file *boxes.File) {
	if n := file.Count(boxes.Polygon); n > 0 {
		p.plan.Note(source.Errorf(p.plan.Tree.Name, "%d of the rows were polygons, which count as their bounding boxes", n))
	}
}
