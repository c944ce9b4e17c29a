// Package load takes inputs from their files to a grid that can be read. It is
// where the formats, which know no engine, meet the engines, which know no format.
package load

import (
	"errors"
	"fmt"
	"os"

	"github.com/rectsum/rectsum/internal/board"
	"github.com/rectsum/rectsum/internal/engine"
	"github.com/rectsum/rectsum/internal/format/coco"
	"github.com/rectsum/rectsum/internal/format/problem"
	"github.com/rectsum/rectsum/internal/format/table"
	"github.com/rectsum/rectsum/internal/format/yolo"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/intake"
	"github.com/rectsum/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/source"
	"github.com/rectsum/rectsum/internal/textbook"
)

// Formats lists the values of Request.From.
var Formats = []string{"problem", "table", "coco", "yolo", "mot"}

// Request is the inputs of a command and its flags.
type Request struct {
	intake.Options
	Paths  []string // "-" is standard input
	From   string   // empty to tell from the content
	Fields table.Fields

	BoardPath string
	Size      geom.Rect // Empty if it is not given
	Fill      *int64
	Method    textbook.Method // nil for the engines

	// KeepPatches makes Result.Patches yield every rectangle, in order.
	KeepPatches bool

	Meter *progress.Meter
}

// Result is a grid and what went into it.
type Result struct {
	engine.Grid
	intake.Tally
}

var errSeveral = errors.New("a second problem starts here; only count takes several at once")

// One calls use with the grid, once every input is known to be sound.
func (r *Request) One(use func(Result) error) error {
	var first *Result
	l := loader{Request: r}
	defer l.close()
	err := l.load(func(result Result) error {
		if first != nil {
			return errSeveral
		}
		first = &result
		return nil
	})
	if err != nil {
		return err
	}
	return l.hand(*first, use)
}

// Each calls use with each problem as it is read, or once with the grid of other
// inputs. What use learns is not certain until Each returns nil.
func (r *Request) Each(use func(Result) error) error {
	l := loader{Request: r}
	defer l.close()
	return l.load(func(result Result) error {
		defer l.close() // so that many problems need no more memory than one
		return l.hand(result, use)
	})
}

type loader struct {
	*Request
	closers []func()

	firstPath string
	problems  bool // whether the inputs are

	// The grid that inputs other than problems share.
	shared engine.Grid
	intake *intake.Intake
	yolo   *yolo.Reader
}

func (l *loader) close() {
	for _, closer := range l.closers {
		closer()
	}
	l.closers = nil
}

func (l *loader) load(deliver func(Result) error) error {
	for _, path := range l.Paths {
		l.Meter.Stage("reading")
		if err := l.read(path, deliver); err != nil {
			return err
		}
	}
	if l.problems {
		return nil
	}
	if l.yolo != nil {
		if err := l.yolo.Finish(); err != nil {
			return err
		}
	}
	if err := l.intake.Finish(); err != nil {
		return err
	}
	return deliver(Result{l.shared, l.intake.Tally})
}

func (l *loader) read(path string, deliver func(Result) error) error {
	info, err := os.Stat(path)
	isFolder := path != "-" && err == nil && info.IsDir()
	if isFolder && l.From != "" && l.From != "yolo" {
		return fmt.Errorf("%s is a folder, which holds YOLO labels, but --from says %s", path, l.From)
	}
	if isFolder || l.From == "yolo" {
		return l.readYOLO(path, isFolder)
	}
	in, err := source.Open(path, l.Meter.Bytes)
	if err != nil {
		return err
	}
	defer in.Close()
	format, err := l.detect(in)
	if err == nil {
		err = l.admit(in.Name, format)
	}
	switch {
	case err != nil:
		return err
	case format == "problem":
		return l.readProblems(in, deliver)
	case format == "coco":
		return coco.Read(in, l.intake)
	case format == "mot":
		return table.ReadMOT(in, l.Fields, l.intake)
	}
	return table.Read(in, l.Fields, l.intake)
}

func (l *loader) readYOLO(path string, isFolder bool) (err error) {
	if err = l.admit(source.Name(path), "yolo"); err == nil && l.yolo == nil {
		l.yolo, err = yolo.NewReader(source.Name(path), l.intake)
	}
	switch {
	case err != nil:
		return err
	case isFolder:
		return l.yolo.ReadFolder(path, l.Meter.Fraction)
	}
	return l.yolo.ReadFile(path)
}

// admit checks that an input goes with the flags and with the inputs before it.
func (l *loader) admit(name, format string) error {
	isProblem := format == "problem"
	if l.Fields.IsSet() && format != "table" && format != "mot" {
		return fmt.Errorf("%s: --fields applies to tables, and this input's format is %s", name, format)
	}
	if l.firstPath != "" {
		if isProblem != l.problems {
			return fmt.Errorf("%s does not mix with %s: a problem brings its own grid", name, l.firstPath)
		}
		return nil
	}
	if l.firstPath, l.problems = name, isProblem; !isProblem {
		return l.startSharedGrid()
	}
	for _, flag := range []struct {
		name string
		set  bool
	}{{"--board", l.BoardPath != ""}, {"--rows and --cols", !l.Size.Empty()}, {"--fill", l.Fill != nil}} {
		if flag.set {
			return fmt.Errorf("%s: a problem has its own board, so %s cannot be used with it", name, flag.name)
		}
	}
	return l.Check(intake.Traits{Name: name, What: "a problem", Problem: true, Cells: true})
}

func (l *loader) startSharedGrid() (err error) {
	size := l.Size
	if l.shared.Pile = l.newPile(); l.Fill != nil {
		l.shared.Fill = *l.Fill
		l.shared.Reserve(geom.Magnitude(*l.Fill))
	}
	if l.BoardPath != "" {
		if l.shared.Board, err = l.openBoard(); err != nil {
			return err
		}
		size = board.Bounds(l.shared.Board)
		if store, ok := l.shared.Board.(*board.Store); ok {
			l.shared.Reserve(store.Magnitude())
		}
	}
	l.intake = intake.New(l.Options, size, l.shared.Pile)
	return nil
}

func (l *loader) readProblems(in *source.Input, deliver func(Result) error) error {
	return problem.Read(in, problem.Options{
		Scale: l.Scale, Threads: l.Threads,
		NewSink: func(b *board.Store) problem.Sink {
			pile := l.newPile()
			if b != nil {
				pile.SetBounds(board.Bounds(b))
				pile.Reserve(b.Magnitude())
			}
			return pile
		},
		Each: func(p problem.Problem) error {
			l.closers = append(l.closers, func() { _ = p.Board.Close() })
			pile := p.Sink.(*engine.Pile)
			if pile.SetBounds(board.Bounds(p.Board)); !pile.Fits(p.Board.Magnitude()) {
				return in.ErrorAt(p.At, "%w", engine.ErrOverflow)
			}
			err := deliver(Result{engine.Grid{Pile: pile, Board: p.Board}, intake.Tally{Added: int64(p.Skills)}})
			if err == errSeveral {
				return in.ErrorAt(p.At, "%w", err)
			}
			return err
		},
	})
}

func (l *loader) newPile() *engine.Pile {
	return &engine.Pile{KeepLog: l.Method != nil || l.KeepPatches}
}
