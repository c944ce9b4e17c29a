package load

import (
	"fmt"

	"github.com/rectsum/rectsum/internal/engine"
	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// hand gives a result to the command, worked out by the method that was asked for.
func (l *loader) hand(result Result, use func(Result) error) (err error) {
	l.Meter.Stage("adding")
	defer l.Meter.Stage("reading")
	if l.Method != nil {
		if result.Grid, err = byTextbook(result.Grid, l.Method); err != nil {
			return err
		}
	}
	result.Threads, result.Progress = l.Threads, l.Meter.Fraction
	return use(result)
}

// byTextbook returns the finished cells as a board with no rectangles left to add.
func byTextbook(g engine.Grid, method textbook.Method) (engine.Grid, error) {
	bounds := g.Bounds()
	if bounds.Cells() > textbook.MaxCells {
		return g, fmt.Errorf("the grid has %d cells, past the limit of 2^28 for the textbook methods; --method auto has no such limit", bounds.Cells())
	}
	var cells [][]int64
	var err error
	if g.Board == nil {
		cells = textbook.NewMatrix(bounds.Rows(), bounds.Cols())
	} else if cells, err = board.Load(g.Board); err != nil {
		return g, err
	}
	for _, row := range cells {
		for c := range row {
			row[c] += g.Fill
		}
		if !g.Fits(board.CellsOf(row).Magnitude()) {
			return g, engine.ErrOverflow
		}
	}
	var patches []geom.Patch
	for p := range g.Patches() {
		r := p.Rect()
		r = geom.Rect{Top: r.Top - bounds.Top, Left: r.Left - bounds.Left, Bottom: r.Bottom - bounds.Top, Right: r.Right - bounds.Left}
		patches = append(patches, r.With(p.Value))
	}
	method(cells, patches)

	done := engine.Grid{Pile: new(engine.Pile), Board: board.Matrix(cells)}
	done.SetBounds(bounds)
	return done, nil
}
