// Hints repeat parts of the command line, spelt so that they can be typed again.

package main

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place"
)

func typedPaths(c *cobra.Command) (words []string) {
	for _, path := range c.Flags().Args() {
		if path != "-" && strings.HasPrefix(path, "-") {
			path = "./" + path
		}
		words = append(words, quoteForShell(path))
	}
	return words
}

// typedFlags returns the flags that a command was given, as far as another has them and they are not dropped.
func typedFlags(c, other *cobra.Command, dropped ...string) (words []string) {
	c.Flags().Visit(func(f *pflag.Flag) {
		if other.Flags().Lookup(f.Name) == nil || slices.Contains(dropped, f.Name) {
			return
		}
		values := []string{f.Value.String()}
		if list, isList := f.Value.(interface{ GetSlice() []string }); isList {
			values = list.GetSlice()
		}
		for _, value := range values {
			switch {
			case f.NoOptDefVal == "":
				words = append(words, "--"+f.Name, quoteForShell(value))
			case value == f.NoOptDefVal:
				words = append(words, "--"+f.Name)
			default:
				words = append(words, "--"+f.Name+"="+value)
			}
		}
	})
	return words
}

// inputForFind returns the paths and the flags with which find reads the same boxes.
func inputForFind(c *cobra.Command) string {
	const mostPaths = 6
	paths := typedPaths(c)
	if len(paths) > mostPaths {
		paths = []string{"FILE…"}
	}
	find, _, _ := c.Root().Find([]string{"find"})
	words := append(paths, typedFlags(c, find, "json", "verbose")...)
	if isByOutcome(c) && !c.Flags().Changed("outcome") {
		words = append(words, "--outcome "+strings.Join(boxes.OutcomeNames, " --outcome "))
	}
	return strings.Join(words, " ")
}

func isByOutcome(c *cobra.Command) bool {
	by := c.Flag("by")
	return by != nil && strings.Contains(by.Value.String(), string(place.ByOutcome))
}

// outputAsSVG returns the flag that names the command's picture, with the other extension.
func outputAsSVG(c *cobra.Command) string {
	flag, given := "-o", c.Flags().Lookup("output")
	if given == nil {
		flag, given = "--sheet", c.Flags().Lookup("sheet")
	}
	if c.Flags().Changed("to") {
		return "--to svg"
	}
	path := given.Value.String()
	return flag + " " + quoteForShell(strings.TrimSuffix(path, filepath.Ext(path))+".svg")
}

// quoteForShell returns a word as it must be typed. Windows has no single quotes in cmd.exe.
func quoteForShell(word string) string {
	isSpecial := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("_-=,.:/+", c)
	}
	switch {
	case word != "" && !strings.ContainsFunc(word, isSpecial):
		return word
	case runtime.GOOS == "windows":
		return `"` + strings.ReplaceAll(word, `"`, `""`) + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
