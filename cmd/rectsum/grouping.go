package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/internal/boxes/place"
)

var keyWords = []string{string(place.Label), string(place.Input), string(place.Split), string(place.ByOutcome)}

// grouping is the flag --by.
type grouping struct{ keys place.Grouping }

func (g *grouping) register(c *cobra.Command) {
	c.Flags().Var(g, "by", "make a grid for each label, input, split or outcome, or each pair, as with split,label")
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
			return errors.New("it takes one of label, input, split, outcome, or two of them with a comma between")
		}
		keys = append(keys, key)
	}
	switch {
	case len(g.keys) == 1 && len(keys) == 1 && g.keys[0] != keys[0]:
		return fmt.Errorf("it can be given only once; --by %s,%s makes a grid for each pair", g.keys[0], keys[0])
	case g.isSet():
		return errors.New("it can be given only once")
	}
	g.keys = keys
	return nil
}

func (g *grouping) isSet() bool  { return len(g.keys) > 0 }
func (g *grouping) isPair() bool { return len(g.keys) == 2 }
