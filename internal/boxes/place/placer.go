// Package place turns the boxes that readers find into patches on a grid. It
// filters them, places them exactly, sorts them into groups and accounts for each.
//
// A Placer is the boxes.Sink of a run. Its batches are placed on any threads, and added to the grids in order.
package place

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// A PatchSink takes the patches of one grid. On an error it says how many it took.
type PatchSink interface {
	Add(patches []geom.Patch) (added int, err error)
}

// Placed is what became of all the inputs.
type Placed struct {
	Bounds      geom.Rect
	Scaled      bool // each box's image spans the grid
	InFractions bool // of an image, as the axes are
	Valued      bool // some boxes say what they add
	Groups      []*Group
	Tally       Tally
}

// Placer gathers the boxes of any number of inputs.
type Placer struct {
	options Options
	newSink func(bounds geom.Rect) (PatchSink, error)

	grid   geom.Rect // Empty while it is free to grow
	reach  geom.Rect // of the patches, while it is
	missed geom.Rect // likewise of the boxes that cover no cell
	sized  bool      // the caller chose the grid

	first       boxes.Traits // of the first file
	scaled      bool         // that file's boxes span their images
	valued      bool
	inFractions bool

	input      *input      // that is being read
	part       *boxes.Part // of its next file
	scoreUse   scoreUse
	usedPhotos bool
	inputs     []*input

	groups          groups
	labels          labelChoice
	tally           Tally
	sizeLines       []error
	isRegionOffGrid bool
}

// New returns a Placer. An Empty grid leaves the size to the inputs, and newSink
// gets Empty bounds if only their end will tell.
func New(options Options, grid geom.Rect, newSink func(bounds geom.Rect) (PatchSink, error)) *Placer {
	p := &Placer{
		options: options, newSink: newSink, grid: grid, sized: !grid.Empty(),
		reach: geom.Nowhere, missed: geom.Nowhere, input: new(input), part: new(boxes.Part),
		groups: newGroups(options.By), labels: newLabelChoice(options.Labels, options.Names),
	}
	p.inFractions = options.Geometry.Extent != nil && *options.Geometry.Extent == cover.WholeImage
	p.inputs = []*input{p.input}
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

// passSizeLine makes the note on a line that may have given the grid's size, once the size that is used is known.
func (p *Placer) passSizeLine(note error) {
	switch {
	case note == nil:
	case p.sized:
		p.options.Note(note)
	default:
		p.sizeLines = append(p.sizeLines, note)
	}
}

// Finish settles the grid and tells what became of the boxes.
func (p *Placer) Finish() (Placed, error) {
	for _, in := range p.inputs {
		if err := in.end(); err != nil {
			return Placed{}, err
		}
		p.scoreUse.see(in)
	}
	if err := cmp.Or(p.scoreUse.check(&p.options), p.checkIDs(), p.labels.check(), p.checkSmallBoxes()); err != nil {
		return Placed{}, err
	}
	note := p.options.Note
	if p.grid.Empty() {
		p.grid = p.reach.Union(geom.Rect{Bottom: 1, Right: 1})
		if p.grid.Top < 0 || p.grid.Left < 0 {
			note(fmt.Errorf("the grid starts at row %d, column %d, to hold every rectangle", p.grid.Top, p.grid.Left))
		}
	}
	for _, line := range p.sizeLines {
		note(remedy.GiveSize.For(fmt.Errorf("%w, and used a grid of %d x %d", line, p.grid.Rows(), p.grid.Cols())))
	}
	if p.isRegionOffGrid {
		note(errors.New("the region is off the grid"))
	}
	if p.tally.Added < p.tally.Read() || p.tally.Clipped > 0 {
		note(p.tally.note(p.scaled, &p.options))
	}
	groups, err := p.groups.inOrder()
	placed := Placed{Bounds: p.grid, Scaled: p.scaled, InFractions: p.inFractions, Valued: p.valued, Groups: groups, Tally: p.tally}
	return placed, err
}

// checkSmallBoxes refuses to take one unit for one cell, if that loses most of the boxes.
func (p *Placer) checkSmallBoxes() error {
	small := p.tally.Empty - p.tally.absent - p.tally.sizeless
	listsStates := p.options.Listing != nil && p.options.Listing.States != nil
	if !p.grid.Empty() || small <= p.tally.Added || listsStates {
		return nil
	}
	all := p.reach.Union(p.missed)
	extent := fmt.Sprintf("%d,%d,%d,%d", all.Left-1, all.Top-1, all.Right+1, all.Bottom+1)
	const lost = "%d of the %d boxes that have an area cover no cell, where one unit is one cell"
	return remedy.UseExtent.Like(extent, fmt.Errorf(lost, small, small+p.tally.Added))
}
