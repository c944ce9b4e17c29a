// Package intake is the door through which the readers of tables, COCO and YOLO
// bring rectangles. It applies the flags that they share, and accounts for every
// box.
package intake

import (
	"fmt"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/place"
)

// A Sink takes patches. On an error it says how many it took.
type Sink interface {
	SetBounds(geom.Rect)
	Add(patches []geom.Patch) (added int, err error)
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

// CommitRow is Commit for a batch of one row, which fault makes a bad one unless it is nil.
func (in *Intake) CommitRow(b *Batch, fault error) error {
	if fault != nil {
		if err := b.Reject(fault); err != nil {
			return err
		}
	}
	_, err := in.Commit(b)
	return err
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
