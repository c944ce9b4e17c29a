// Package load takes inputs from their files to a grid that can be read. It is
// where the formats, which know no engine, meet the engines, which know no format.
package load

import (
	"errors"

	"github.com/rectsum/rectsum/internal/engine"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/intake"
	"github.com/rectsum/rectsum/internal/read/table"
	"github.com/rectsum/rectsum/internal/read/yolo"

	"github.com/rectsum/rectsum/internal/teach/textbook"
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

	Meter interface {
		Stage(name string)
		Bytes(done, total int64)
		Fraction(done float64)
		Say(format string, args ...any)
		Stop()
	}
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
