package rectsum

import (
	"errors"
	"fmt"

	"github.com/rectsum/rectsum/internal/grid/engine"
)

// Every error that this package makes matches one of these under [errors.Is].
var (
	// ErrInvalid means that an argument is malformed.
	ErrInvalid = errors.New("invalid argument")
	// ErrOverflow means that a cell could exceed 64 bits.
	ErrOverflow = engine.ErrOverflow
	// ErrTooLarge means that a size is past a documented limit.
	ErrTooLarge = engine.ErrTooLarge
)

// RectError names the rectangle that a [Grid] refused.
type RectError struct {
	Rect Rect
	Err  error
}

func (e *RectError) Error() string { return fmt.Sprintf("rectangle %+v: %v", e.Rect, e.Err) }
func (e *RectError) Unwrap() error { return e.Err }

// SkillError names the skill that [Solve] refused.
type SkillError struct {
	Index int // in the list of skills, from zero
	Err   error
}

func (e *SkillError) Error() string { return fmt.Sprintf("skill[%d]: %v", e.Index, e.Err) }
func (e *SkillError) Unwrap() error { return e.Err }
