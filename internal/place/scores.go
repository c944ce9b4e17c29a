// The boxes of an input with no scores at all pass a least score and add 1, while a box
// that lacks a score among others is invalid. An input is read once, so which of the two
// holds is known only at its first score, or at its end.
//
// Until then, boxes with no score are placed as if none will come. A batch that is wrong
// about that is filled again. Earlier batches are an error by then or, where bad rows are
// skipped, have been held back so that they can still be counted as invalid.

package place

import (
	"bytes"
	"cmp"
	"errors"
	"math"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/remedy"
)

// passingScore is for a box whose score is missing or bad. No filter leaves it out, so any fault shows.
const passingScore = math.MaxInt64

var errNoScore = errors.New("this box has no score, though others have one")

// batchScores is what a batch knows of scores.
type batchScores struct {
	areExpected bool // the input had shown one when the batch was started
	anyPresent  bool
	anyExcused  bool  // a box with none was placed all the same
	firstExcuse error // the fault of the first such box, should a score come
}

// ReadScore gives a box its score, and with that its value if boxes add their scores.
// Blank text is no score. Its error finishes a sentence, like decimal's.
func (f *File) ReadScore(box *boxes.Box, text []byte, spelling decimal.Spelling) (err error) {
	box.HasScore = len(bytes.TrimSpace(text)) > 0
	if !box.HasScore {
		return nil
	}
	if f.options.MinScore != nil {
		box.Score, err = spelling.Parse(text, boxes.Places, decimal.Down)
	}
	if f.options.Scores && err == nil {
		box.Value, err = spelling.Parse(text, f.options.Scale.Places, f.options.Scale.Rounding)
	}
	if err != nil {
		box.Score = passingScore
	}
	return err
}

// addScored is Add where scores matter.
func (b *Batch) addScored(box *boxes.Box) error {
	if box.HasScore || box.Absent || box.Ignored {
		b.scores.anyPresent = b.scores.anyPresent || box.HasScore
		return b.addAny(box)
	}
	box.Score = passingScore
	if b.scores.areExpected {
		box.Fault = cmp.Or(box.Fault, errNoScore)
		return b.addAny(box)
	}
	if b.file.options.Scores {
		box.Value = b.file.options.Scale.One()
	}
	b.scores.anyExcused = true
	filteredBefore := b.tally.Filtered
	err := b.addAny(box)
	isFirstKept := b.scores.firstExcuse == nil && b.tally.Filtered == filteredBefore
	if err == nil && isFirstKept && !b.file.options.SkipInvalid {
		return errNoScore // so that the reader says where it is; Fail sets it aside
	}
	return err
}

// learnScores brings the input and a batch to agree on whether there are scores.
func (f *File) learnScores(b *Batch, refill func()) error {
	in := f.input
	if b.scores.anyPresent && !in.hasScores.Load() {
		in.hasScores.Store(true)
		if in.firstExcuse != nil {
			return in.firstExcuse
		}
		for _, held := range in.held {
			held.invalidate()
		}
		if err := f.placer.releaseHeld(); err != nil {
			return err
		}
	}
	if b.scores.anyExcused && in.hasScores.Load() {
		refill()
	}
	in.anyExcused = in.anyExcused || b.scores.anyExcused
	in.firstExcuse = cmp.Or(in.firstExcuse, b.scores.firstExcuse)
	return nil
}

// mustHold reports whether a later score could still make the boxes of a batch invalid, with no error.
func (f *File) mustHold(b *Batch) bool {
	return f.usesScores && f.options.SkipInvalid && !f.input.hasScores.Load() && b.fault == nil
}

// hold takes over a batch's memory.
func (in *input) hold(b *Batch) {
	held := *b
	held.labels.indices, held.labels.settled = nil, nil
	in.held = append(in.held, &held)
	*b = Batch{}
}

func (p *Placer) releaseHeld() error {
	held := p.input.held
	p.input.held = nil
	for _, b := range held {
		if err := b.file.take(b, func() {}); err != nil {
			return err
		}
	}
	return nil
}

// invalidate makes invalid every box of a batch that was placed.
func (b *Batch) invalidate() {
	if b.file.isByLabel {
		for _, owner := range b.owners {
			b.labels.use(owner).tally.Invalid++
		}
		b.tally.Added = 0
	}
	for _, index := range b.labels.used {
		b.labels.labels[index].tally.invalidate()
	}
	b.tally.invalidate()
	b.invalidateEntries()
	b.patches, b.owners = nil, nil
}

// scoreUse is whether the options about scores have had an effect on some input.
type scoreUse struct {
	ofMinScore, ofScores bool
	last                 Traits
}

func (u *scoreUse) check(o *Options) error {
	unused := &remedy.UnusedError{Input: u.last.Name, What: u.last.What, Needs: "scores, but no score is given"}
	if u.last.NoScore != "" {
		unused.Needs = "scores, and " + u.last.NoScore + " stands for no score"
	}
	switch {
	case o.Scores && !u.ofScores:
		unused.Setting = remedy.Scores
		if u.last.Valued {
			unused.Needs = "scores, and no value or degree beside them"
		}
	case o.MinScore != nil && !u.ofMinScore:
		unused.Setting = remedy.MinScore
	default:
		return nil
	}
	return unused
}
