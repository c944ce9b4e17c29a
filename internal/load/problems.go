package load

import (
	"cmp"
	"fmt"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/read"
	"github.com/rectsum/rectsum/internal/read/problem"
)

// foundProblem is a problem and where it starts.
type foundProblem struct {
	result *Result
	input  string
	at     source.Position
}

func (p foundProblem) errorf(format string, args ...any) error {
	return &source.Error{Name: p.input, At: p.at, Err: fmt.Errorf(format, args...)}
}

func (l *loader) readProblems(in *read.Input) error {
	name := in.Name
	if l.request.Place.Listing != nil {
		return remedy.ExplainCell.For(source.Errorf(name, "this is a problem, which has skills and no boxes to find"))
	}
	if err := cmp.Or(l.admit(name, true), l.request.checkForProblem(name)); err != nil {
		return err
	}
	return in.ReadProblems(problem.Options{
		Scale: l.request.Place.Scale,
		NewSink: func(b *board.Store) (problem.Sink, error) {
			if b == nil {
				return l.newGrid(engine.Start{})
			}
			return l.newGrid(engine.OnBoard(b))
		},
		Each: func(p problem.Problem) error {
			l.releases = append(l.releases, p.Board.Close)
			grid, tally := p.Sink.(*engine.Grid), place.Tally{Added: int64(p.Skills)}
			result := &Result{Bounds: board.Bounds(p.Board), Tally: tally, IsProblem: true, request: l.request}
			result.Groups = []Group{{Tally: tally, grid: grid}}
			found := foundProblem{result, name, p.At}
			if err := grid.SetStart(engine.OnBoard(p.Board)); err != nil {
				return found.errorf("%w", err)
			}
			return l.eachProblem(found)
		},
	})
}

func (r *Request) checkForProblem(name string) error {
	unused := &remedy.UnusedError{
		Input: name, What: "a problem, which has its own board", Needs: "a table or a data set",
	}
	switch {
	case r.BoardPath != "":
		unused.Setting = remedy.Board
	case !r.Size.Empty():
		unused.Setting = remedy.Size
	case r.Fill != nil:
		unused.Setting = remedy.Fill
	default:
		return r.Place.Check(boxes.Traits{Name: name, What: "a problem", Shape: boxes.Cells, Problem: true})
	}
	return unused
}

// problemChoice picks the problem that is wanted, or else the only one.
type problemChoice struct {
	wanted, count int
	chosen        *Result
}

func (c *problemChoice) offer(p foundProblem) error {
	c.count++
	if c.wanted == 0 && c.count > 1 {
		return remedy.PickProblem.For(p.errorf("a second problem starts here, and only count takes several at once"))
	}
	if c.count == max(c.wanted, 1) {
		c.chosen = p.result
	}
	return nil
}

func (c *problemChoice) take() (*Result, error) {
	if c.chosen == nil {
		return nil, fmt.Errorf("there is no problem %d; the last is %d", c.wanted, c.count)
	}
	return c.chosen, nil
}
