package load

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes/join"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// Result is grids of one size and what went into them. Without grouping there is one group.
type Result struct {
	Bounds    geom.Rect
	Scaled    bool // each box's image spans the grid
	Valued    bool // some boxes say what they add
	IsProblem bool
	Groups    []Group
	Tally     place.Tally
	Models    []*join.Outcomes // none if the run has no outcomes

	request     *Request
	inFractions bool // of an image, as its axes are
}

// Group is the boxes that share a grid.
type Group struct {
	Values []place.Value // for each key that it is grouped by
	Tally  place.Tally
	grid   *engine.Grid
}

// Grid returns the grid of a group, worked out by the method that was asked for.
func (r *Result) Grid(group int) (*engine.Grid, error) {
	if r.request.Method == nil {
		return r.Groups[group].grid, nil
	}
	return byTextbook(r.Groups[group].grid, r.request.Method)
}

// Only returns the result with some of its groups.
func (r *Result) Only(groups []int) *Result {
	part := *r
	part.Groups = nil
	for _, i := range groups {
		part.Groups = append(part.Groups, r.Groups[i])
	}
	return &part
}

// EachGrid calls use with the grid of each group, several at a time, and returns the
// error of the first that has one.
func (r *Result) EachGrid(use func(group int, grid *engine.Grid) error) error {
	n := len(r.Groups)
	threads := cmp.Or(r.request.Read.Config.Threads, runtime.GOMAXPROCS(0))
	if n < 2*threads || r.request.Method != nil {
		threads = 1 // each grid then has all the threads, or all the memory
	}
	errs := make([]error, n)
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(threads)
	for i := 0; i < n && failed.Err() == nil; i++ {
		group.Go(func() error {
			grid, err := r.Grid(i)
			if err == nil && threads > 1 {
				grid = grid.Alone()
				r.request.Progress(float64(i) / float64(n))
			}
			if err == nil {
				err = use(i, grid)
			}
			errs[i] = err
			return err
		})
	}
	_ = group.Wait() // its error is the first in time, which would differ from run to run
	return cmp.Or(errs...)
}

// byTextbook returns the finished cells as a board with no rectangles left to add.
func byTextbook(g *engine.Grid, method textbook.Method) (*engine.Grid, error) {
	bounds := g.Bounds()
	if bounds.Cells() > textbook.MaxCells {
		err := fmt.Errorf("the grid has %d cells, past the limit of 2^28 for the textbook methods", bounds.Cells())
		return nil, remedy.UseEngines.For(err)
	}
	cells, err := g.Load()
	if err != nil {
		return nil, err
	}
	var patches []geom.Patch
	for p := range g.Patches() {
		patches = append(patches, p.Rect().Within(bounds).With(p.Value))
	}
	method(cells, patches)
	return engine.New(engine.Start{Bounds: bounds, Board: board.Matrix(cells)}, engine.Options{})
}
