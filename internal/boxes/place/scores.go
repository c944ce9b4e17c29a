// A batch that has wrongly assumed that no score will come is filled again. Earlier batches are
// an error by then or, where bad rows are skipped, have been held back so that they can still be
// counted as invalid.

package place

import (
	"cmp"
	"fmt"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place/scores"
)

// errWhereUnscored makes the reader say where a box with no score is. It is no fault unless a score comes.
var errWhereUnscored = fmt.Errorf("%w", scores.ErrMissing)

// addScored is Add where scores matter.
func (b *batch) addScored(box *boxes.Box) error {
	if box.HasScore {
		b.scores.SeeScore()
	}
	if box.HasScore || box.Absent || box.Ignored {
		return b.addAny(box)
	}
	if b.file.needs.AddsScores {
		box.Value = b.file.options.Scale.One()
	}
	lack := b.scores.SeeLack()
	if lack == scores.Invalid {
		box.Fault = cmp.Or(box.Fault, scores.ErrMissing)
	}
	filteredBefore := b.tally.Filtered
	err := b.addAny(box)
	isKept := err == nil && b.tally.Filtered == filteredBefore
	mayBeFirstFault := lack == scores.Assumed && b.scores.FirstFault == nil && !b.file.options.SkipInvalid
	if isKept && mayBeFirstFault {
		return errWhereUnscored
	}
	return err
}

// learnScores brings the input and a batch to agree on whether there are scores.
func (f *file) learnScores(b *batch, refill func()) error {
	lesson := f.input.scores.Learn(&b.scores)
	if lesson.EarlierFault != nil {
		return lesson.EarlierFault
	}
	if lesson.IsFirstScore {
		for _, held := range f.input.waiting {
			held.invalidate()
		}
		if err := f.input.stopWaiting(); err != nil {
			return err
		}
	}
	if lesson.MustRefill {
		refill()
	}
	return nil
}

// mustWait reports whether a later score could still make the boxes of a batch invalid, with no error.
func (f *file) mustWait(b *batch) bool {
	return f.usesScores && f.options.SkipInvalid && f.input.scores.IsOpen() && b.fault == nil
}

// beginScores takes what a file's format or header tells.
func (p *Placer) beginScores(t boxes.Traits) {
	in := p.input
	in.mayBeScored = in.mayBeScored || t.Scored
	in.mayAddScore = in.mayAddScore || (t.Scored && !t.Valued)
	if !in.mayBeScored {
		in.scores.RuleOut()
	}
	p.scoreUse.last = t
}

// see takes what a whole input has shown.
func (u *scoreUse) see(in *input) {
	if !in.scores.HasOnlyUnscored() {
		u.ofMinScore = u.ofMinScore || in.mayBeScored
		u.ofScores = u.ofScores || in.mayAddScore
	}
}

// keepWaiting takes over a batch's memory.
func (in *input) keepWaiting(b *batch) {
	held := *b
	held.labels.indices, held.labels.settled = nil, nil
	in.waiting = append(in.waiting, &held)
	*b = batch{site: b.site}
}

func (in *input) stopWaiting() error {
	waiting := in.waiting
	in.waiting = nil
	for _, b := range waiting {
		if err := b.file.take(b, func() {}); err != nil {
			return err
		}
	}
	return nil
}

// invalidate makes invalid every box of a batch that was placed.
func (b *batch) invalidate() {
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
	last                 boxes.Traits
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
	case o.MinScore != nil && !u.ofMinScore && !o.IsMinScoreImplied:
		unused.Setting = remedy.MinScore
	default:
		return nil
	}
	return unused
}
