package place

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/splits"
)

// MaxGroups is the limit on groups.
const MaxGroups = 1 << 16

var errGroups = fmt.Errorf("there are more groups than the limit of %d", MaxGroups)

// Key is something that boxes can be grouped by.
type Key string

const (
	Input     Key = "input"
	Split     Key = "split"
	Label     Key = "label"
	ByOutcome Key = "outcome"
)

// Grouping is the keys that tell groups apart. With none, all boxes are one group.
type Grouping []Key

func (g Grouping) Has(key Key) bool { return slices.Contains(g, key) }

// Group is the boxes that share a grid.
type Group struct {
	Sink   PatchSink // nil if it has no patches
	Tally  Tally
	Values []Value // for each key of the Grouping
}

// Value is one of the inputs, splits, labels or outcomes.
type Value struct {
	Name  string
	ID    string // of a label, if it has one
	Index int    // among the values of its key
}

// NameOf joins the names of a group's values.
func NameOf(values []Value) string {
	var names []string
	for _, value := range values {
		names = append(names, value.Name)
	}
	return strings.Join(names, "/")
}

// address is which group some boxes belong to. A field that is no key of the Grouping is zero.
type address struct {
	input                 int
	split, label, outcome string
}

// groups is those that have boxes, and the values that each key has taken.
type groups struct {
	by        Grouping
	byAddress map[address]*Group
	inputs    []string
	hasSplit  map[string]bool
	idOf      map[string]string // by label
}

func newGroups(by Grouping) groups {
	return groups{by: by, byAddress: map[address]*Group{}, hasSplit: map[string]bool{}, idOf: map[string]string{}}
}

func (g *groups) at(where address) (*Group, error) {
	if group := g.byAddress[where]; group != nil {
		return group, nil
	}
	if len(g.byAddress) == MaxGroups {
		return nil, errGroups
	}
	group := new(Group)
	g.byAddress[where] = group
	return group, nil
}

func (g *groups) ofLabel(where address, l *label) (*Group, error) {
	if _, isKnown := g.idOf[l.name]; !isKnown {
		g.idOf[l.name] = l.id
	}
	where.label = l.name
	return g.at(where)
}

// inOrder returns a group for each combination of the keys' values, with or without boxes.
func (g *groups) inOrder() ([]*Group, error) {
	combinations := [][]Value{nil}
	for _, key := range g.by {
		values, err := g.valuesOf(key)
		if err != nil {
			return nil, err
		}
		if len(combinations)*len(values) > MaxGroups {
			return nil, errGroups
		}
		var longer [][]Value
		for _, start := range combinations {
			for i, value := range values {
				value.Index = i
				longer = append(longer, append(slices.Clip(start), value))
			}
		}
		combinations = longer
	}
	all := make([]*Group, len(combinations))
	for i, values := range combinations {
		all[i] = cmp.Or(g.byAddress[g.addressOf(values)], new(Group))
		all[i].Values = values
	}
	return all, nil
}

func (g *groups) addressOf(values []Value) (where address) {
	for i, key := range g.by {
		switch key {
		case Input:
			where.input = values[i].Index
		case Split:
			where.split = values[i].Name
		case Label:
			where.label = values[i].Name
		case ByOutcome:
			where.outcome = values[i].Name
		}
	}
	return where
}

func (g *groups) valuesOf(key Key) (values []Value, err error) {
	switch key {
	case Input:
		for _, name := range g.inputs {
			values = append(values, Value{Name: name})
		}
	case Split:
		return g.splitValues()
	case Label:
		values = g.rankedLabels()
	case ByOutcome:
		for _, name := range boxes.OutcomeNames {
			values = append(values, Value{Name: name})
		}
	}
	return values, nil
}

var errNoSplit = errors.New("no part of the input has a split: no path has the word train, val or test")

func (g *groups) splitValues() (values []Value, err error) {
	for _, name := range splits.All {
		if g.hasSplit[name] {
			values = append(values, Value{Name: name})
		}
	}
	if values == nil {
		others := slices.DeleteFunc(slices.Clone(g.by), func(key Key) bool { return key == Split })
		if len(others) > 0 {
			return nil, remedy.GroupWithoutSplit.Like(string(others[0]), errNoSplit)
		}
		return nil, remedy.GroupByInput.For(errNoSplit)
	}
	if g.hasSplit[""] {
		values = append(values, Value{})
	}
	return values, nil
}

// rankedLabels returns those with a box that no filter left out, the one with the most added first.
func (g *groups) rankedLabels() (values []Value) {
	added := map[string]int64{}
	for where, group := range g.byAddress {
		if group.Tally.Read() > group.Tally.Filtered {
			added[where.label] += group.Tally.Added
		}
	}
	byRank := func(a, b string) int { return cmp.Or(cmp.Compare(added[b], added[a]), cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(added), byRank) {
		values = append(values, Value{Name: name, ID: g.idOf[name]})
	}
	return values
}
