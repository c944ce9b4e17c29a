package yolo

import (
	"cmp"

	"github.com/rectsum/rectsum/internal/source"
)

// Each folder has its own layout. But a small one, such as a split of a few images, shows too
// little to settle it, and so is read like its peers: the folders under the same YAML, or if it
// has none all of them, whose rows are as broad as its own.

// peers is what some folders show of their layout.
type peers struct {
	sure     []*verdict
	unsure   sample // the rows of the other folders, together
	agreed   *verdict
	isJudged bool
}

type peersKey struct {
	yaml    *namesFile // nil for all folders
	breadth breadth
}

// settleAlone gives a part the layout that its YAML, or else its own rows, show.
func (p *part) settleAlone() {
	if p.keypoints > 0 && p.sample.breadth() != boxAndNumber {
		p.verdict, p.isSure = verdict{layout: Pose(p.keypoints)}, true
		return
	}
	p.verdict = p.sample.settle()
	p.isSure = p.verdict.isSure(&p.sample)
}

func (v *verdict) isSure(s *sample) bool {
	isShown := len(s.rows) >= enoughRows || v.layout != Layout{}
	return isShown && !v.isDoubt && v.refusal == nil
}

// settleTogether reads each part that is not sure like its peers, if they agree on a layout that it fits.
func settleTogether(parts []*part) error {
	all := map[peersKey]*peers{}
	for _, p := range parts {
		breadth := p.sample.breadth()
		p.joinPeers(all, peersKey{nil, breadth})
		if p.yaml != nil {
			p.joinPeers(all, peersKey{p.yaml, breadth})
		}
	}
	for _, p := range parts {
		if !p.isSure && len(p.sample.rows) > 0 {
			p.follow(all[peersKey{p.yaml, p.sample.breadth()}].agreement())
		}
		if p.refusal != nil {
			return &source.Error{Name: p.name, Err: p.refusal}
		}
	}
	return nil
}

func (p *part) joinPeers(all map[peersKey]*peers, key peersKey) {
	if all[key] == nil {
		all[key] = new(peers)
	}
	if p.isSure {
		all[key].sure = append(all[key].sure, &p.verdict)
	} else {
		all[key].unsure.join(&p.sample)
	}
}

// agreement returns the verdict that the sure folders share, or nil. If none is sure,
// the rows of all may be enough together.
func (o *peers) agreement() *verdict {
	if o.isJudged {
		return o.agreed
	}
	o.isJudged = true
	if len(o.sure) == 0 {
		together := o.unsure.settle()
		if together.isSure(&o.unsure) || together.refusal != nil {
			o.agreed = &together
		}
		return o.agreed
	}
	for _, v := range o.sure {
		if v.layout != o.sure[0].layout {
			return nil
		}
	}
	o.agreed = o.sure[0]
	return o.agreed
}

func (p *part) follow(agreed *verdict) {
	switch {
	case agreed == nil:
		return
	case agreed.refusal != nil:
		p.refusal = cmp.Or(p.refusal, agreed.refusal)
	case p.sample.fits(agreed.layout) && p.refusal != nil:
		p.verdict = doubt(agreed.layout, p.refusal)
	case p.sample.fits(agreed.layout):
		p.verdict = *agreed
	}
}

// fits reports whether the rows can be read in a layout, though they may not show it.
func (s *sample) fits(layout Layout) bool {
	hasPlaces := func(r numbers) bool {
		_, err := layout.placesOf(1 + len(r))
		return err == nil
	}
	long := those(s.rows, numbers.isLong)
	switch {
	case share(s.rows, hasPlaces) < nearlyAll:
		return false
	case layout == scoreFirst:
		return share(s.rows, numbers.isScoreFirst) >= half
	case layout.keypoints > 0:
		return share(long, func(r numbers) bool { return hasPlaces(r) && r.mayBePose(layout.keypoints) }) >= half
	case layout.tracked:
		return share(long, func(r numbers) bool { return !r.isEvenAndLong() || r.endsInScoreAndID() }) >= nearlyAll
	case len(long) > 0:
		return share(long, func(r numbers) bool { return layout.polygon(r).areFractions() }) >= nearlyAll
	}
	return share(s.rows, numbers.isBoxInImage) >= half
}

// mayBePose reports whether a row is a box with so many values of keypoints in it, or else is no polygon.
func (r numbers) mayBePose(values int) bool {
	for _, each := range []int{3, 2} {
		if values%each == 0 && (keypoints{count: values / each, values: each}).fit(r) {
			return true
		}
	}
	polygon := new(Layout).polygon(r)
	return r.isBox() && !(polygon.areFractions() && polygon.isOutline())
}
