package intake

import (
	"fmt"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/place"
)

// Options are the flags.
type Options struct {
	Scale       decimal.Scale
	Extent      *place.Extent
	Origin      *int64 // in whole units
	Inclusive   bool
	Touched     bool
	Scores      bool
	SkipInvalid bool
	Labels      []string
	Threads     int
	Note        func(format string, args ...any)
}

// Traits is what a file has, which decides the flags that apply to it.
type Traits struct {
	Name       string // for messages
	What       string // likewise: "a problem"
	Cells      bool   // whole cells, r1 c1 r2 c2, and not boxes
	Shape      place.Shape
	Origin     int64 // that the format counts from
	ImageSized bool
	Normalised bool // its images are all 1 × 1
	Labelled   bool
	Scored     bool // it has scores, and no values of its own
	Problem    bool
}

// Check returns an error if a flag would have no effect on a file.
func (o *Options) Check(t Traits) error {
	for _, flag := range []struct {
		name         string
		set, applies bool
		needs        string
	}{
		{"--extent", o.Extent != nil, !t.Cells, "boxes, not whole cells"},
		{"--touched", o.Touched, !t.Cells, "boxes, not whole cells"},
		{"--inclusive", o.Inclusive, !t.Cells && t.Shape == place.Corners && !t.Normalised, "the corners x1 y1 x2 y2"},
		{"--origin", o.Origin != nil, !t.Problem && !t.Normalised, "a table or COCO"},
		{"--label", len(o.Labels) > 0, t.Labelled, "labels"},
		{"--scores", o.Scores, t.Scored, "scores, and no value or degree beside them"},
		{"--skip-invalid", o.SkipInvalid, !t.Problem, "a table, COCO or YOLO"},
	} {
		if flag.set && !flag.applies {
			return fmt.Errorf("%s: %s does not apply to %s; it needs %s", t.Name, flag.name, t.What, flag.needs)
		}
	}
	return nil
}
