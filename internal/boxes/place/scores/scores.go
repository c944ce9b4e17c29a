// Package scores keeps track of whether an input has scores.
//
// The boxes of an input with no scores at all pass a least score and add 1, while a box that
// lacks a score among others is invalid. An input is read once, so unless its format or its
// header tells, which of the two holds is known only at its first score, or at its end:
//
//	unknown ── a score ──▶ present
//	   └── no room for one ──▶ absent
//
// While it is unknown, boxes with no score are placed on the assumption that none will come.
package scores

import (
	"errors"
	"sync/atomic"
)

// ErrMissing is the fault of a box with no score, in an input that has some.
var ErrMissing = errors.New("this box has no score, though others have one")

type state int32

const (
	unknown state = iota
	present
	absent
)

// Input is what is known of the scores of one. Only StartBatch may be called on other threads.
type Input struct {
	state      atomic.Int32
	anyAssumed bool
	firstFault error // that an assumption would turn out to be
}

// RuleOut says that no score can come.
func (in *Input) RuleOut() { in.state.CompareAndSwap(int32(unknown), int32(absent)) }

// IsOpen reports whether a later score could still make the boxes so far invalid.
func (in *Input) IsOpen() bool { return state(in.state.Load()) == unknown }

// HasOnlyUnscored reports whether it has shown boxes without a score, and none with.
func (in *Input) HasOnlyUnscored() bool { return in.IsOpen() && in.anyAssumed }

// Batch is what some boxes have shown, and what was known when they were started.
type Batch struct {
	known      state
	anyPresent bool
	anyAssumed bool

	// FirstFault is the located ErrMissing of the first box that is Assumed, for the caller to fill in.
	FirstFault error
}

func (in *Input) StartBatch() Batch { return Batch{known: state(in.state.Load())} }

// Lack is what it means that a box has no score.
type Lack int

const (
	Harmless Lack = iota // no box has one
	Assumed              // to be harmless, until a score comes
	Invalid              // others have one
)

func (b *Batch) SeeScore() { b.anyPresent = true }

func (b *Batch) SeeLack() Lack {
	switch b.known {
	case present:
		return Invalid
	case absent:
		return Harmless
	}
	b.anyAssumed = true
	return Assumed
}

// AnyAssumed reports whether some of its boxes may yet turn out invalid.
func (b *Batch) AnyAssumed() bool { return b.anyAssumed }

// Lesson is what a batch changes.
type Lesson struct {
	// IsFirstScore says that the assumptions of all earlier batches were wrong.
	IsFirstScore bool
	// EarlierFault is then the first of those, if the caller filled it in.
	EarlierFault error
	// MustRefill says that the batch's own were wrong.
	MustRefill bool
}

// Learn takes each batch in the order of the input.
func (in *Input) Learn(b *Batch) (l Lesson) {
	if b.anyPresent && in.IsOpen() {
		in.state.Store(int32(present))
		l.IsFirstScore, l.EarlierFault = true, in.firstFault
	}
	l.MustRefill = b.anyAssumed && state(in.state.Load()) == present
	in.anyAssumed = in.anyAssumed || b.anyAssumed
	if in.firstFault == nil {
		in.firstFault = b.FirstFault
	}
	return l
}
