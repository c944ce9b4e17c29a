package load

import (
	"cmp"
	"fmt"

	"github.com/rectsum/rectsum/internal/board"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/engine"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/problem"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// foundProblem is a problem and where it starts.
type foundProblem struct {
	result  *Result
	input   string
	at      source.Position
	isPlain bool
}

func (p foundProblem) errorf(format string, args ...any) error {
	return &source.Error{Name: p.input, At: p.at, Err: fmt.Errorf(format, args...)}
}

func (l *loader) receiveProblems(name string) (problem.Options, error) {
	if err := cmp.Or(l.admit(name, true), l.request.checkForProblem(name)); err != nil {
		return problem.Options{}, err
	}
	return problem.Options{
		Scale: l.request.Place.Scale,
		NewSink: func(b *board.Store) (place.Sink, error) {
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
			found := foundProblem{result, name, p.At, p.IsPlain}
			if err := grid.SetStart(engine.OnBoard(p.Board)); err != nil {
				return found.errorf("%w", err)
			}
			return l.eachProblem(found)
		},
	}, nil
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
		return r.Place.Check(place.Traits{Name: name, What: "a problem", Shape: boxes.Cells, Problem: true})
	}
	return unused
}

// problemChoice picks one problem: the one that is wanted, or the only one, or the
// only one with plain names.
type problemChoice struct {
	wanted, count int
	chosen        *foundProblem
	number        int   // of the chosen one
	second        error // at the second problem
}

func (c *problemChoice) offer(p foundProblem) error {
	c.count++
	if c.count == 2 {
		second := p.errorf("a second problem starts here, and only count takes several at once")
		c.second = remedy.PickProblem.For(second)
	}
	if c.wanted > 0 && c.count != c.wanted {
		return nil
	}
	switch {
	case c.chosen == nil, p.isPlain && !c.chosen.isPlain:
		c.chosen, c.number = &p, c.count
	case p.isPlain:
		return c.second
	}
	return nil
}

func (c *problemChoice) take(note func(error)) (*Result, error) {
	switch {
	case c.chosen == nil:
		return nil, fmt.Errorf("there is no problem %d; the last is %d", c.wanted, c.count)
	case c.wanted > 0 || c.count == 1:
		return c.chosen.result, nil
	case !c.chosen.isPlain:
		return nil, c.second
	}
	took := c.chosen.errorf("took problem %d of %d, the one with plain names", c.number, c.count)
	note(remedy.PickProblem.For(took))
	return c.chosen.result, nil
}
