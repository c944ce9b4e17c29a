package place

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/place/scores"
	"github.com/rectsum/rectsum/internal/remedy"
)

// input is what is known of all the files of one input. Only Commit changes it.
type input struct {
	name string

	scores      scores.Input
	mayBeScored bool     // the format of one of its files has room for scores
	mayAddScore bool     // and for no value beside them
	held        []*Batch // until it is known whether it has any

	mayTakeSizes bool // from photos

	anyName, anyID bool   // among its labels
	namesFile      string // on the disk, that names its classes
}

// NextInput names the input that the next files belong to.
func (p *Placer) NextInput(name string) error {
	if err := p.endInput(); err != nil {
		return err
	}
	p.input = &input{name: name}
	if p.options.By.Has(Input) {
		p.where.input = len(p.groups.inputs)
		p.groups.inputs = append(p.groups.inputs, name)
	}
	return nil
}

func (p *Placer) endInput() error {
	in := p.input
	if err := p.endScores(); err != nil {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	if in.anyName {
		p.withNames = cmp.Or(p.withNames, in)
	} else if in.anyID {
		p.withOnlyIDs = cmp.Or(p.withOnlyIDs, in)
	}
	return nil
}

// NamesComeFrom tells of a file that names the classes of this input, and could name those of others.
func (p *Placer) NamesComeFrom(path string) { p.input.namesFile = path }

// NameIDs gives names to the labels of any input that has only ids.
func (p *Placer) NameIDs(names *boxes.Classes) {
	if p.labels.names == nil { // and so no other thread is looking at them
		p.labels.names = names
	}
}

// UsedNames reports whether some label has taken one of those.
func (p *Placer) UsedNames() bool { return p.labels.usedNames }

func (in *input) see(l *label) {
	in.anyName = in.anyName || !isID(l.name) || l.id != ""
	in.anyID = in.anyID || (l.name != "" && !l.isNamed)
}

func isID(label string) bool { return strings.Trim(label, "0123456789") == "" }

// checkIDs refuses labels that cannot be matched between inputs.
func (p *Placer) checkIDs() error {
	if p.withNames == nil || p.withOnlyIDs == nil {
		return nil
	}
	err := fmt.Errorf("the labels of %s have names, but those of %s only ids", p.withNames.name, p.withOnlyIDs.name)
	if p.withNames.namesFile == "" {
		return remedy.GiveNames.For(err)
	}
	return remedy.GiveNames.Like(p.withNames.namesFile, err)
}
