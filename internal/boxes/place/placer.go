// Package place turns the boxes that readers find into patches on a grid. It
// filters them, places them exactly, sorts them into groups and accounts for each.
//
// A reader tells a Placer what its input has, and gets a File. It fills Batches,
// on any threads, and commits them to the File in order.
package place

import (
	"cmp"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// A Sink takes the patches of one grid. On an error it says how many it took.
type Sink interface {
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
	options  Options
	newSink  func(bounds geom.Rect) (Sink, error)
	isSurvey bool

	grid   geom.Rect // Empty while it is free to grow
	reach  geom.Rect // of the patches, while it is
	missed geom.Rect // likewise of the boxes that cover no cell
	sized  bool      // the caller chose the grid

	first       Traits // of the first file
	scaled      bool   // that file's boxes span their images
	valued      bool
	inFractions bool

	input      *input               // that is being read
	where      address              // of its next batch, but for the labels
	part       atomic.Pointer[Part] // of that batch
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
func New(options Options, grid geom.Rect, newSink func(bounds geom.Rect) (Sink, error)) *Placer {
	p := &Placer{
		options: options, newSink: newSink, grid: grid, sized: !grid.Empty(),
		reach: geom.Nowhere, missed: geom.Nowhere, input: new(input),
		groups: newGroups(options.By), labels: newLabelChoice(options.Labels),
	}
	p.inFractions = options.Geometry.Extent != nil && *options.Geometry.Extent == cover.WholeImage
	p.inputs = []*input{p.input}
	p.part.Store(new(Part))
	if p.grid.Empty() {
		p.grid = options.Photo
	}
	if p.grid.Empty() && options.Geometry.Extent != nil {
		p.grid = options.Geometry.Extent.DefaultGrid()
	}
	return p
}

// Note tells the user of something that is done.
func (p *Placer) Note(note error) { p.options.Note(note) }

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
