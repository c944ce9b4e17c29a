// Package intake is the door through which the readers of tables, COCO and YOLO
// bring rectangles. It applies the flags that they share, and accounts for every
// box.
package intake

import (
	"fmt"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/geom"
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

// A Sink takes patches. On an error it says how many it took.
type Sink interface {
	SetBounds(geom.Rect)
	Add(patches []geom.Patch) (added int, err error)
}

// Tally accounts for the boxes read. Clipped ones are among the added.
type Tally struct{ Added, Clipped, Outside, Empty, Invalid, Filtered int64 }

func (t Tally) Read() int64 { return t.Added + t.Outside + t.Empty + t.Invalid + t.Filtered }

func (t *Tally) add(u Tally) {
	*t = Tally{t.Added + u.Added, t.Clipped + u.Clipped, t.Outside + u.Outside, t.Empty + u.Empty, t.Invalid + u.Invalid, t.Filtered + u.Filtered}
}

// Intake gathers the rectangles of any number of files into one grid.
type Intake struct {
	Options
	Tally
	sink Sink

	grid  geom.Rect // Empty while it is free to grow
	reach geom.Rect // of the patches and cell (0, 0)

	firstFile string
	scaled    bool // whether that file's boxes span their images
	wanted    map[string]bool
	labels    labelSet
}

// New returns an Intake. An Empty grid leaves its size to the inputs.
func New(options Options, grid geom.Rect, sink Sink) *Intake {
	in := &Intake{Options: options, sink: sink, reach: geom.Rect{Bottom: 1, Right: 1}, wanted: map[string]bool{}, labels: labelSet{}}
	for _, label := range options.Labels {
		in.wanted[string(canonical([]byte(label)))] = true
	}
	if grid.Empty() && options.Extent != nil {
		grid = options.Extent.DefaultGrid()
	}
	in.fix(grid)
	return in
}

func (in *Intake) fix(grid geom.Rect) {
	if in.grid = grid; !grid.Empty() {
		in.sink.SetBounds(grid)
	}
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

// Begin starts a file, and returns an empty batch for it. Copies of that batch
// may be filled concurrently.
func (in *Intake) Begin(t Traits) (Batch, error) {
	if err := in.Check(t); err != nil {
		return Batch{}, err
	}
	scaled := t.ImageSized && in.Extent == nil
	if in.firstFile == "" {
		if in.firstFile, in.scaled = t.Name, scaled; scaled && in.grid.Empty() {
			in.fix(geom.Rect{Bottom: place.DefaultSide, Right: place.DefaultSide})
		}
	} else if scaled != in.scaled {
		return Batch{}, fmt.Errorf("%s does not mix with %s: the boxes of one are scaled to their images, those of the other are in cells", t.Name, in.firstFile)
	}
	if in.Origin != nil {
		t.Origin = *in.Origin
	}
	b := Batch{
		intake: in, grid: in.grid, frame: place.UnitFrame, Scaled: scaled, origin: t.Origin,
		rules: place.Rules{Shape: t.Shape, Origin: t.Origin * place.Unit, Inclusive: in.Inclusive, Touched: in.Touched},
	}
	if in.Extent != nil {
		b.frame = in.Extent.Over(in.grid)
	}
	return b, nil
}

// Commit adds a batch to the grid. On an error it says how many patches it added.
func (in *Intake) Commit(b *Batch) (added int, err error) {
	in.Tally.add(b.Tally)
	for label := range b.labels {
		in.labels.add([]byte(label), in.wanted[label])
	}
	if in.grid.Empty() {
		for _, p := range b.patches {
			in.reach = in.reach.Union(p.Rect())
		}
	}
	return in.sink.Add(b.patches)
}

// Finish settles the grid and tells what became of the boxes.
func (in *Intake) Finish() error {
	for _, label := range in.Labels {
		if !in.labels[string(canonical([]byte(label)))] {
			return fmt.Errorf("--label %q matches no box; %v", label, in.labels)
		}
	}
	if in.grid.Empty() {
		if in.fix(in.reach); in.grid.Top < 0 || in.grid.Left < 0 {
			in.Note("the grid starts at row %d, column %d, to hold every rectangle", in.grid.Top, in.grid.Left)
		}
	}
	if in.Added < in.Read() || in.Clipped > 0 {
		in.Note("%v", in.Tally)
	}
	return nil
}

func (t Tally) String() string {
	text := fmt.Sprintf("%d read: %d added", t.Read(), t.Added)
	if t.Clipped > 0 {
		text += fmt.Sprintf(" (%d clipped)", t.Clipped)
	}
	for i, n := range []int64{t.Outside, t.Empty, t.Invalid, t.Filtered} {
		if n > 0 {
			text += fmt.Sprintf(", %d %s", n, [...]string{"outside", "empty", "invalid", "filtered"}[i])
		}
	}
	return text
}
