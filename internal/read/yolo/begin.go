package yolo

import (
	"errors"
	"path/filepath"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/yolo/layout"
	"github.com/rectsum/rectsum/internal/read/yolo/sidecar"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// begin starts on the parts of a finished plan.
func (p *planner) begin(to *place.Placer) (*dataset.Reader, error) {
	file, err := to.Begin(place.Traits{
		Name: p.plan.Tree.Name, What: "these YOLO labels", Shape: boxes.CentreSize, ImageSized: true, Normalised: true,
		Labelled: p.given.HasClass(), Scored: p.given.MayHaveScore(),

		ImageOf:    func(file string) string { return files.Stem(filepath.Base(file)) },
		OfferNames: remedy.GiveNames.For,
	})
	if err != nil {
		return nil, err
	}
	if file.Needs.Labels && p.labelFault != nil {
		return nil, p.labelFault
	}
	var readers []*rows
	for _, part := range p.parts {
		readers = append(readers, newRows(file, part))
		part.sample = layout.Sample{} // its rows would stay for as long as the reading
	}
	reader := &dataset.Reader{
		File:     file,
		Classify: func(name string, head []byte) dataset.Evidence { return classify(name, head, &p.given) },
		Parse:    func(b *place.Batch, part int, text []byte) { readers[part].parse(b, text) },
		Stream:   func(in *source.Input, part int) error { return readers[part].read(in) },
		End: func() error {
			p.noteLabels(file)
			p.noteRows(file)
			return nil
		},
	}
	if p.isLoose {
		reader.Classify = func(string, []byte) dataset.Evidence { return dataset.Labels }
	}
	return reader, nil
}

func (p *planner) noteLabels(file *place.File) {
	if !file.Needs.Labels {
		return
	}
	for _, note := range p.labelNotes {
		p.plan.Notes.Add(note)
	}
	isNoted := map[*sidecar.File]bool{}
	for _, part := range p.parts {
		if lack := part.names.Lack(); lack != nil && !isNoted[part.names] {
			p.plan.Notes.Add(lack)
		}
		isNoted[part.names] = true
	}
}

func (p *planner) noteRows(file *place.File) {
	note := func(format string, args ...any) { p.plan.Notes.Add(source.Errorf(p.plan.Tree.Name, format, args...)) }
	if n := file.Count(boxes.Polygon); n > 0 {
		note("%d of the rows were polygons, which count as their bounding boxes", n)
	}
	if n := file.Count(boxes.LongerRow); n > 0 {
		doubt := remedy.TryRoles.Like("label,cx,cy,w,h", errors.New("they may be boxes with more after them"))
		note("%d of those are longer than the first rows of their folder, which are all boxes; %w", n, doubt)
	}
	if n := file.Count(boxes.OddScore); n > 0 {
		note("in %d of the rows the field for a score is outside 0..1; it may be a track id, an angle or a percentage", n)
	}
}
