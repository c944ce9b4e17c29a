package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/internal/place"
)

var keyWords = []string{string(place.Label), string(place.Input), string(place.Split)}

// grouping is the flag --by. If it is repeated, the last one counts.
type grouping struct {
	keys, previous place.Grouping
}

func (g *grouping) register(c *cobra.Command) {
	c.Flags().Var(g, "by", "make a grid for each label, input or split, or each pair, as with split,label")
	_ = c.RegisterFlagCompletionFunc("by", cobra.FixedCompletions(keyWords, cobra.ShellCompDirectiveNoFileComp))
}

func (g *grouping) Type() string      { return "NAME" }
func (g *grouping) choices() []string { return keyWords }

func (g *grouping) String() string {
	var words []string
	for _, key := range g.keys {
		words = append(words, string(key))
	}
	return strings.Join(words, ",")
}

func (g *grouping) Set(text string) error {
	var keys place.Grouping
	for word := range strings.SplitSeq(text, ",") {
		key := place.Key(strings.TrimSpace(word))
		if !slices.Contains(keyWords, string(key)) || keys.Has(key) || len(keys) == 2 {
			return errors.New("it takes one of label, input, split, or two of them with a comma between")
		}
		keys = append(keys, key)
	}
	if !slices.Equal(keys, g.keys) {
		g.previous, g.keys = g.keys, keys
	}
	return nil
}

func (g *grouping) isSet() bool  { return len(g.keys) > 0 }
func (g *grouping) isPair() bool { return len(g.keys) == 2 }

// noteRepeat helps whoever meant a pair.
func (g *grouping) noteRepeat(note func(error)) {
	switch {
	case len(g.previous) == 1 && len(g.keys) == 1:
		note(fmt.Errorf("only the last --by counts; --by %s,%s makes a grid for each pair", g.previous[0], g.keys[0]))
	case g.previous != nil:
		note(fmt.Errorf("only the last --by counts, which is %s", g))
	}
}
