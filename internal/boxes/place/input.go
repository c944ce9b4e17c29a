package place

import (
	"cmp"
	"fmt"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place/scores"
)

// input is what is known of all the files of one input. Only Commit changes it.
type input struct {
	name  string
	group int // among the groups of inputs, if they are a key

	scores      scores.Input
	mayBeScored bool     // the format of one of its files has room for scores
	mayAddScore bool     // and for no value beside them
	waiting     []*batch // until it is known whether it has any

	anyName, anyID bool   // among its labels
	namesFile      string // on the disk, that names its classes
	spareLabels    *boxes.Spare
}

// NextGroup names the group that the next inputs belong to, if boxes are grouped by input.
func (p *Placer) NextGroup(name string) {
	if p.options.By.Has(Input) {
		p.groups.inputs = append(p.groups.inputs, name)
	}
}

// NextInput names the input that the next files belong to.
func (p *Placer) NextInput(name string) error {
	if err := p.input.end(); err != nil {
		return err
	}
	p.input = &input{name: name, group: max(0, len(p.groups.inputs)-1)}
	p.inputs = append(p.inputs, p.input)
	return nil
}

func (in *input) end() error {
	if err := in.stopWaiting(); err != nil {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	return nil
}

// UsedNames reports whether some label has taken one of the Names of the Options.
func (p *Placer) UsedNames() bool { return p.labels.usedNames }

func (in *input) see(l *label) {
	in.anyName = in.anyName || (l.name != "" && !boxes.IsID(l.name)) || l.id != ""
	in.anyID = in.anyID || (l.name != "" && !l.isNamed)
}

// checkIDs refuses labels that cannot be matched between inputs.
func (p *Placer) checkIDs() error {
	var withNames, withOnlyIDs *input
	for _, in := range p.inputs {
		if in.anyName {
			withNames = cmp.Or(withNames, in)
		} else if in.anyID {
			withOnlyIDs = cmp.Or(withOnlyIDs, in)
		}
	}
	if withNames == nil || withOnlyIDs == nil {
		return nil
	}
	err := fmt.Errorf("the labels of %s have names, but those of %s only ids", withNames.name, withOnlyIDs.name)
	offerNames := remedy.GiveNames.For
	if withNames.namesFile != "" {
		offerNames = func(err error) error { return remedy.GiveNames.Like(withNames.namesFile, err) }
	}
	return withOnlyIDs.spareLabels.OfferOr(offerNames, err)
}
