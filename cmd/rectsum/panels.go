package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/load"
	"github.com/rectsum/rectsum/internal/write/figure"
)

// panelChoice is the groups that a figure shows.
type panelChoice struct {
	groups  []int
	panels  []figure.Panel
	across  int    // the panels in a row, if they are pairs
	leftOut string // says that there are more, if there are
}

func choosePanels(in *input, r *load.Result) (c panelChoice) {
	keys := in.by.keys
	if len(keys) == 0 {
		return panelChoice{groups: []int{0}, panels: []figure.Panel{{Boxes: r.Tally.Added}}}
	}
	// Labels get the room that the other keys leave, and inputs what the splits do.
	shown := make([][]int, len(keys))
	room := figure.MaxPanels
	var leftOut []string
	for _, key := range []place.Key{place.ByOutcome, place.Split, place.Input, place.Label} {
		k := slices.Index(keys, key)
		if k < 0 {
			continue
		}
		ranked := rankValues(r, k)
		shown[k] = ranked[:min(len(ranked), room)]
		room /= len(shown[k])
		if len(shown[k]) < len(ranked) {
			leftOut = append(leftOut, fmt.Sprintf("the %d largest of %d %ss", len(shown[k]), len(ranked), key))
		}
	}
	c.leftOut = strings.Join(leftOut, " and ")
	if in.by.isPair() {
		c.across = len(shown[1])
	}
	inputs := inputNames(r, slices.Index(keys, place.Input))
	for i, group := range r.Groups {
		isShown := true
		for k, value := range group.Values {
			isShown = isShown && slices.Contains(shown[k], value.Index)
		}
		if isShown {
			c.groups = append(c.groups, i)
			c.panels = append(c.panels, panelOf(group, keys, inputs, r))
		}
	}
	return c
}

// boxes returns how many are drawn.
func (c *panelChoice) boxes() (n int64) {
	for _, panel := range c.panels {
		n += panel.Boxes
	}
	return n
}

// rankValues returns the indices of the values of one key, that with the most boxes first.
func rankValues(r *load.Result, key int) []int {
	last := r.Groups[len(r.Groups)-1].Values[key].Index
	boxes, ranked := make([]int64, last+1), make([]int, last+1)
	for _, group := range r.Groups {
		index := group.Values[key].Index
		boxes[index] += group.Tally.Added
		ranked[index] = index
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(boxes[b], boxes[a]) })
	return ranked
}

// inputNames returns the short name of each input, given which of the keys they are, or -1.
func inputNames(r *load.Result, key int) []string {
	var paths []string
	for i := 0; key >= 0 && i < len(r.Groups); i++ {
		if value := r.Groups[i].Values[key]; value.Index == len(paths) {
			paths = append(paths, value.Name)
		}
	}
	return shortestNames(paths)
}

func panelOf(group load.Group, keys place.Grouping, inputs []string, r *load.Result) figure.Panel {
	panel := figure.Panel{Count: countOf(group.Tally.Added, r.IsProblem), Boxes: group.Tally.Added}
	for k, value := range group.Values {
		name := figure.Name{Text: value.Name, Fallback: fmt.Sprintf("%s no. %d", keys[k], value.Index+1)}
		switch keys[k] {
		case place.Input:
			name.Text = inputs[value.Index]
		case place.Label:
			panel.Kind = value.Index
		}
		name.Text = cmp.Or(name.Text, fmt.Sprintf("(no %s)", keys[k]))
		if value.ID != "" {
			name.Fallback = "class " + value.ID
		}
		panel.Names = append(panel.Names, name)
	}
	return panel
}

func countOf(n int64, areSkills bool) string {
	nouns := [2]string{"box", "boxes"}
	if areSkills {
		nouns = [2]string{"skill", "skills"}
	}
	if n == 1 {
		return "1 " + nouns[0]
	}
	return decimal.Grouped(n) + " " + nouns[1]
}
