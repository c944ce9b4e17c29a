// Package place turns the boxes that readers find into patches on a grid. It
// filters them, places them exactly, sorts them into groups and accounts for each.
//
// A reader tells a Placer what its input has, and gets a File. It fills Batches,
// on any threads, and commits them to the File in order.
package place

import (
	"fmt"
	"sync/atomic"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/remedy"
)

// A Sink takes the patches of one grid. On an error it says how many it took.
type Sink interface {
	Add(patches []geom.Patch) (added int, err error)
}

// Placed is what became of all the inputs.
type Placed struct {
	Bounds geom.Rect
	Scaled bool // each box's image spans the grid
	Valued bool // some boxes say what they add
	Groups []*Group
	Tally  Tally
}

// Placer gathers the boxes of any number of inputs.
type Placer struct {
	options Options
	newSink func(bounds geom.Rect) (Sink, error)

	grid  geom.Rect // Empty while it is free to grow
	reach geom.Rect // of the patches and cell (0, 0)
	sized bool      // the caller chose the grid

	first  Traits // of the first file
	scaled bool   // that file's boxes span their images
	valued bool
	// fractionsUnderPixels names an input in fractions of an image, if the extent looks like pixels.
	fractionsUnderPixels string

	input      *input               // that is being read
	where      address              // of its next batch, but for the labels
	part       atomic.Pointer[Part] // of that batch
	scoreUse   scoreUse
	usedPhotos bool
	// These are the first inputs of their kinds.
	withNames, withOnlyIDs *input

	groups      groups
	labels      labelChoice
	tally       Tally
	sizeLines   []error
	regionDoubt error
}

// New returns a Placer. An Empty grid leaves the size to the inputs, and newSink
// gets Empty bounds if only their end will tell.
func New(options Options, grid geom.Rect, newSink func(bounds geom.Rect) (Sink, error)) *Placer {
	p := &Placer{
		options: options, newSink: newSink, grid: grid, sized: !grid.Empty(),
		reach: geom.Rect{Bottom: 1, Right: 1}, input: new(input),
		groups: newGroups(options.By), labels: newLabelChoice(options.Labels),
	}
	p.part.Store(new(Part))
	if p.grid.Empty() {
		p.grid = options.Photo
	}
	if p.grid.Empty() && options.Geometry.Extent != nil {
		p.grid = options.Geometry.Extent.DefaultGrid()
	}
	return p
}

func (p *Placer) addTo(group *Group, patches []geom.Patch) (added int, err error) {
	if group.Sink == nil {
		group.Sink, err = p.newSink(p.grid)
		if err != nil {
			return 0, err
		}
	}
	return group.Sink.Add(patches)
}

// PassSizeLine takes a note about a line that may have given the grid's size, and
// makes it once the size that is used is known.
func (p *Placer) PassSizeLine(note error) {
	if p.sized {
		p.options.Note(note)
	} else {
		p.sizeLines = append(p.sizeLines, note)
	}
}

// Finish settles the grid and tells what became of the boxes.
func (p *Placer) Finish() (Placed, error) {
	if err := p.endInput(); err != nil {
		return Placed{}, err
	}
	if err := p.scoreUse.check(&p.options); err != nil {
		return Placed{}, err
	}
	p.noteIDs()
	if err := p.labels.check(p.options.Note); err != nil {
		return Placed{}, err
	}
	note := p.options.Note
	if p.grid.Empty() {
		p.grid = p.reach
		if p.grid.Top < 0 || p.grid.Left < 0 {
			note(fmt.Errorf("the grid starts at row %d, column %d, to hold every rectangle", p.grid.Top, p.grid.Left))
		}
	}
	for _, line := range p.sizeLines {
		note(remedy.GiveSize.For(fmt.Errorf("%w, and used a grid of %d x %d", line, p.grid.Rows(), p.grid.Cols())))
	}
	if p.regionDoubt != nil {
		note(p.regionDoubt)
	}
	if p.fractionsUnderPixels != "" {
		const tiny = "%v; the coordinates of %s are fractions of an image, so its boxes lie within one unit of the extent"
		note(remedy.ExtentInFractions.For(fmt.Errorf(tiny, p.tally, p.fractionsUnderPixels)))
	} else if p.tally.Added < p.tally.Read() || p.tally.Clipped > 0 {
		note(p.tally.note(p.scaled, &p.options))
	}
	groups, err := p.groups.inOrder()
	return Placed{p.grid, p.scaled, p.valued, groups, p.tally}, err
}
