package main

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const headingKey = "heading"

// underHeading puts the flags that have no heading yet under this one in the help.
func underHeading(c *cobra.Command, heading string) {
	c.Flags().SortFlags = false
	c.Flags().VisitAll(func(f *pflag.Flag) {
		if f.Annotations[headingKey] == nil {
			_ = c.Flags().SetAnnotation(f.Name, headingKey, []string{heading}) // fails only for an unknown flag
		}
	})
}

// groupedUsage is cobra's usage with the flags under their headings.
func groupedUsage(c *cobra.Command) error {
	underHeading(c, "Flags")
	var headings []string
	groups := map[string]*pflag.FlagSet{}
	c.Flags().VisitAll(func(f *pflag.Flag) {
		heading := f.Annotations[headingKey][0]
		if groups[heading] == nil {
			groups[heading] = pflag.NewFlagSet(heading, pflag.ContinueOnError)
			groups[heading].SortFlags = false
			headings = append(headings, heading)
		}
		groups[heading].AddFlag(f)
	})
	text := fmt.Sprintf("Usage:\n  %s\n\nExamples:\n%s\n", c.UseLine(), c.Example)
	for _, heading := range headings {
		text += fmt.Sprintf("\n%s:\n%s", heading, groups[heading].FlagUsagesWrapped(100))
	}
	_, err := fmt.Fprint(c.OutOrStderr(), text)
	return err
}
