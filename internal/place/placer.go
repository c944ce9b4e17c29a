package place

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/remedy"
)

// MaxGroups is the limit on groups.
const MaxGroups = 1 << 16

var errGroups = fmt.Errorf("there are more groups than the limit of %d", MaxGroups)

// A Sink takes the patches of one grid. On an error it says how many it took.
type Sink interface {
	Add(patches []geom.Patch) (added int, err error)
}

// Group is the boxes that share a grid.
type Group struct {
	Sink  Sink // nil if it has no patches
	Tally Tally
	Name  string
	ID    string // of its label, if that has one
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

	firstFile string
	scaled    bool // that file's boxes span their images
	valued    bool
	// fractionsUnderPixels names an input in fractions of an image, if the extent looks like pixels.
	fractionsUnderPixels string

	groups    []*Group
	byName    map[string]*Group
	labels    labelChoice
	tally     Tally
	sizeLines []error
}

// New returns a Placer. An Empty grid leaves the size to the inputs, and newSink
// gets Empty bounds if only their end will tell.
func New(options Options, grid geom.Rect, newSink func(bounds geom.Rect) (Sink, error)) *Placer {
	p := &Placer{
		options: options, newSink: newSink, grid: grid, sized: !grid.Empty(),
		reach: geom.Rect{Bottom: 1, Right: 1}, byName: map[string]*Group{}, labels: newLabelChoice(options.Labels),
	}
	if options.By == OneGrid {
		p.groups = []*Group{{}}
	}
	if p.grid.Empty() {
		p.grid = options.Photo
	}
	if p.grid.Empty() && options.Geometry.Extent != nil {
		p.grid = options.Geometry.Extent.DefaultGrid()
	}
	return p
}

// NextInput names the input that the next files belong to.
func (p *Placer) NextInput(name string) error {
	if p.options.By != ByInput {
		return nil
	}
	_, err := p.newGroup(name, "")
	return err
}

func (p *Placer) newGroup(name, id string) (*Group, error) {
	if len(p.groups) == MaxGroups {
		return nil, errGroups
	}
	group := &Group{Name: name, ID: id}
	p.groups = append(p.groups, group)
	p.byName[name] = group
	return group, nil
}

func (p *Placer) groupOf(l *label) (*Group, error) {
	if group := p.byName[l.name]; group != nil {
		return group, nil
	}
	return p.newGroup(l.name, l.id)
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
	if p.fractionsUnderPixels != "" {
		const tiny = "%v; the coordinates of %s are fractions of an image, so its boxes lie within one unit of the extent"
		note(remedy.ExtentInFractions.For(fmt.Errorf(tiny, p.tally, p.fractionsUnderPixels)))
	} else if p.tally.Added < p.tally.Read() || p.tally.Clipped > 0 {
		note(p.tally.note(p.scaled, p.options.Geometry))
	}
	if p.options.By == ByLabel {
		p.groups = slices.DeleteFunc(p.groups, func(g *Group) bool { return g.Tally.Read() == g.Tally.Filtered })
		slices.SortFunc(p.groups, func(a, b *Group) int {
			return cmp.Or(cmp.Compare(b.Tally.Added, a.Tally.Added), cmp.Compare(a.Name, b.Name))
		})
	}
	return Placed{p.grid, p.scaled, p.valued, p.groups, p.tally}, nil
}
