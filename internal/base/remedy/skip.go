package remedy

import "errors"

// Skip is whether the row that has some fault may be passed over.
type Skip int

const (
	MaySkip Skip = iota
	// SkipUnadvised is for a fault that more likely lies in how the input is read, so skipping is not offered.
	SkipUnadvised
	// NeverSkip is for one that is not the row's at all, and that skipping would hide.
	NeverSkip
)

type skipError struct {
	error
	skip Skip
}

func (e *skipError) Unwrap() error { return e.error }

// For returns err with this word on skipping.
func (s Skip) For(err error) error { return &skipError{err, s} }

// SkipOf returns what an error says of itself. Most say nothing, and may be skipped.
func SkipOf(err error) Skip {
	if found, ok := errors.AsType[*skipError](err); ok {
		return found.skip
	}
	return MaySkip
}
