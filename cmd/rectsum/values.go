package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/output"
	"github.com/rectsum/rectsum/internal/base/decimal"
)

// whole is a flag with a range. Unlike pflag's integers it reads 1e9, and 010 as ten.
type whole struct {
	value       *int
	least, most int
}

func wholeFlag(c *cobra.Command, value *int, name string, least, most int, usage string) {
	c.Flags().Var(whole{value, least, most}, name, usage)
	_ = c.RegisterFlagCompletionFunc(name, cobra.NoFileCompletions) // fails only for an unknown flag
}

func (w whole) Type() string   { return "N" }
func (w whole) String() string { return strconv.Itoa(*w.value) }

func (w whole) Set(text string) error {
	v, err := decimal.Parse([]byte(text), 0, decimal.Exact)
	if err != nil || int(v) < w.least || int(v) > w.most {
		return fmt.Errorf("it takes a whole number from %d to the limit of %d", w.least, w.most)
	}
	*w.value = int(v)
	return nil
}

// choice is a flag that takes one of a few words.
type choice struct {
	value *string
	words []string
}

func choiceFlag(c *cobra.Command, value *string, name string, words []string, usage string) {
	c.Flags().Var(choice{value, words}, name, usage+": "+listChoices(words))
	_ = c.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

func listChoices(words []string) string {
	if slices.Contains(words, ",") {
		return strings.Join(words, " or ")
	}
	return strings.Join(words, ", ")
}

func (c choice) choices() []string { return c.words }
func (c choice) Type() string      { return "NAME" }
func (c choice) String() string    { return *c.value }

func (c choice) Set(text string) error {
	if !slices.Contains(c.words, text) {
		return fmt.Errorf("it takes one of %s", listChoices(c.words))
	}
	*c.value = text
	return nil
}

// choices is a choice that may be repeated.
type choices struct {
	values *[]string
	words  []string
}

func choicesFlag(c *cobra.Command, values *[]string, name string, words []string, usage string) {
	c.Flags().Var(choices{values, words}, name, usage+": "+listChoices(words))
	_ = c.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

func (c choices) choices() []string  { return c.words }
func (c choices) GetSlice() []string { return *c.values }
func (c choices) Type() string       { return "NAME" }
func (c choices) String() string     { return strings.Join(*c.values, ",") }

func (c choices) Set(text string) error {
	var word string
	err := choice{&word, c.words}.Set(text)
	*c.values = append(*c.values, word)
	return err
}

func languageFlag(c *cobra.Command, code *string) {
	*code = "en"
	choiceFlag(c, code, "lang", []string{"en", "ko"}, "the language")
}

// duration is a flag such as 1.5s or 200ms, in which a bare number is seconds.
type duration struct{ value *time.Duration }

func (d duration) Type() string   { return "TIME" }
func (d duration) String() string { return d.value.String() }

func (d duration) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	v, err := time.ParseDuration(text)
	if err != nil || v <= 0 {
		return errors.New("it takes a time above zero, such as 2s or 500ms")
	}
	*d.value = v
	return nil
}

// destination is the flags -o and --to.
type destination struct {
	path, format string
	formats      []string // the default first
}

func (d *destination) register(c *cobra.Command, formats []string) {
	d.formats = formats
	c.Flags().StringVarP(&d.path, "output", "o", "", "write to `FILE`, whose extension gives the format")
	choiceFlag(c, &d.format, "to", formats, "the format to write")
}

func (d *destination) isOnScreen() bool { return output.IsStdout(d.path) && isTerminal(os.Stdout) }

// resolve settles the format.
func (d *destination) resolve(c *cobra.Command) error {
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(d.path), "."))
	if d.path != "" {
		needSignals()
	}
	switch {
	case d.path == "" && c.Flags().Changed("output"):
		return errors.New("-o needs the name of a file")
	case d.format != "":
		return nil // --to has settled it
	case extension == "":
		d.format = d.formats[0]
	case slices.Contains(d.formats, extension):
		d.format = extension
	case output.IsDirect(d.path):
		d.format = d.formats[0]
	default:
		const unknown = "%q is not a format that is written; use one of %s, or say which with --to"
		return fmt.Errorf(unknown, "."+extension, strings.Join(d.formats, ", "))
	}
	return nil
}
