// Each folder has its own layout. But a small one, such as a split of a few images, shows too
// little to settle it, and so is read like its peers: the folders under the same YAML, or if it
// has none all of them, whose rows are as long as its own.

package layout

import (
	"cmp"
	"slices"
)

// Folder is what is known of the rows in one.
type Folder struct {
	Sample        *Sample
	YAML          string // the name of the nearest, or ""
	RulesOutPoses bool   // that YAML has names, and no keypoints
	Keypoints     int    // the values that a YAML says follow each box, or 0
}

// Settle returns the verdict on each folder of a data set.
func Settle(folders []Folder) []Verdict {
	verdicts := make([]Verdict, len(folders))
	all := map[peersKey]*peers{}
	var dataSet orders
	for i, f := range folders {
		verdicts[i] = f.judge()
		dataSet = dataSet.plus(f.Sample.compareOrders())
		for _, key := range f.peersKeys() {
			all[key] = cmp.Or(all[key], new(peers))
			all[key].add(verdicts[i], f)
		}
	}
	for i, f := range folders {
		if len(f.Sample.rows) > 0 && !verdicts[i].isSure(f.Sample) {
			agreed := all[f.peersKeys()[0]].agreement()
			verdicts[i] = verdicts[i].following(agreed, f.Sample)
		}
		verdicts[i] = verdicts[i].inOrder(f.Sample, dataSet)
		verdicts[i].Refusal = cmp.Or(verdicts[i].Refusal, verdicts[i].doubt)
	}
	findTrackIDs(folders, verdicts)
	return verdicts
}

// findTrackIDs takes a column of whole numbers for track ids, if in some folder such a column goes past 1.
func findTrackIDs(folders []Folder, verdicts []Verdict) {
	var wholeIn []*Layout
	anyPastOne := false
	for i, f := range folders {
		layout := &verdicts[i].Layout
		var last []int64
		for _, row := range f.Sample.rows {
			if at, err := layout.FieldsOf(1 + len(row)); err == nil && at.Score == len(row) {
				last = append(last, row[len(row)-1])
			}
		}
		if last != nil && !slices.ContainsFunc(last, func(n int64) bool { return !IsWhole(n) }) {
			wholeIn = append(wholeIn, layout)
			anyPastOne = anyPastOne || !IsScore(slices.Max(last)) || !IsScore(slices.Min(last))
		}
	}
	for _, layout := range wholeIn {
		layout.endsInID = anyPastOne
	}
}

// judge returns what a folder's YAML, or else its own rows, show.
func (f Folder) judge() Verdict {
	if f.Keypoints > 0 && f.Sample.rowLength() != boxAndNumber {
		return Verdict{Layout: Layout{keypoints: f.Keypoints}}
	}
	return f.Sample.judge(!f.RulesOutPoses)
}

func (v Verdict) isSure(s *Sample) bool {
	isShown := len(s.rows) >= rowsToOverrule || v.Layout != Layout{}
	return isShown && v.doubt == nil && v.Refusal == nil
}

type peersKey struct {
	yaml   string // "" for all folders
	length rowLength
}

// peersKeys returns the sets of peers that a folder is among, first the one that it follows.
func (f Folder) peersKeys() []peersKey {
	all := peersKey{length: f.Sample.rowLength()}
	if f.YAML == "" {
		return []peersKey{all}
	}
	return []peersKey{{f.YAML, all.length}, all}
}

// peers is what some folders show of their layout.
type peers struct {
	sure          []Verdict
	unsure        Sample // the rows of the other folders, together
	agreed        *Verdict
	isJudged      bool
	rulesOutPoses bool // the YAML of one of them
}

func (p *peers) add(v Verdict, f Folder) {
	p.rulesOutPoses = p.rulesOutPoses || f.RulesOutPoses
	if v.isSure(f.Sample) {
		p.sure = append(p.sure, v)
	} else {
		p.unsure.join(f.Sample)
	}
}

// agreement returns the verdict that the sure folders share, or nil. If none is sure,
// the rows of all may be enough together.
func (p *peers) agreement() *Verdict {
	if p.isJudged {
		return p.agreed
	}
	p.isJudged = true
	if len(p.sure) == 0 {
		together := p.unsure.judge(!p.rulesOutPoses)
		if together.isSure(&p.unsure) || together.Refusal != nil {
			p.agreed = &together
		}
		return p.agreed
	}
	for _, v := range p.sure {
		if v.Layout != p.sure[0].Layout {
			return nil
		}
	}
	p.agreed = &p.sure[0]
	return p.agreed
}

// following returns the verdict that a sample's peers agree on, if the sample fits it, or else its own.
func (v Verdict) following(agreed *Verdict, s *Sample) Verdict {
	switch {
	case agreed == nil:
		return v
	case agreed.Refusal != nil:
		v.Refusal = cmp.Or(v.Refusal, agreed.Refusal)
		return v
	case !s.fits(agreed.Layout):
		return v
	case v.Refusal != nil && agreed.Layout.keypoints == 0:
		return v // only keypoints can explain what follows a box
	}
	return *agreed
}

// fits reports whether the rows can be read in a layout, though they may not show it.
func (s *Sample) fits(layout Layout) bool {
	hasFields := func(r numbers) bool {
		_, err := layout.FieldsOf(1 + len(r))
		return err == nil
	}
	long := those(s.rows, numbers.isLong)
	switch {
	case share(s.rows, hasFields) < shareToFit:
		return false
	case layout.keypoints > 0:
		return share(long, func(r numbers) bool { return hasFields(r) && r.mayBePose(layout.keypoints) }) >= majority
	case layout.tracked:
		return share(long, func(r numbers) bool { return !r.isEvenAndLong() || r.endsInScoreAndID() }) >= shareToFit
	case len(long) > 0:
		return share(long, func(r numbers) bool { return layout.polygon(r).areFractions() }) >= shareToFit
	}
	return share(s.rows, numbers.isBoxInImage) >= majority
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
