package load

import (
	"fmt"
	"os"

	"github.com/rectsum/rectsum/internal/engine"
	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/intake"
	"github.com/rectsum/rectsum/internal/read/coco"
	"github.com/rectsum/rectsum/internal/read/problem"
	"github.com/rectsum/rectsum/internal/read/source"
	"github.com/rectsum/rectsum/internal/read/table"
	"github.com/rectsum/rectsum/internal/read/yolo"
)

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
