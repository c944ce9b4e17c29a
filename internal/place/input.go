package place

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rectsum/rectsum/internal/place/scores"
)

// input is what is known of all the files of one input. Only Commit changes it.
type input struct {
	name string

	scores      scores.Input
	mayBeScored bool     // the format of one of its files has room for scores
	mayAddScore bool     // and for no value beside them
	held        []*Batch // until it is known whether it has any

	mayTakeSizes bool // from photos

	anyName, anyID bool              // among its labels
	offerNames     func(error) error // adds the remedy for ids; it may be nil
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

func (in *input) see(l *label) {
	isNumber := strings.Trim(l.name, "0123456789") == ""
	in.anyName = in.anyName || !isNumber || l.id != ""
	in.anyID = in.anyID || l.name != ""
}

// noteIDs tells of labels that cannot be matched between inputs.
func (p *Placer) noteIDs() {
	if p.withNames == nil || p.withOnlyIDs == nil {
		return
	}
	const unmatched = "the labels of %s have names, but those of %s only ids, so they count as different labels"
	note := fmt.Errorf(unmatched, p.withNames.name, p.withOnlyIDs.name)
	if offer := p.withOnlyIDs.offerNames; offer != nil {
		note = offer(note)
	}
	p.options.Note(note)
}
