package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/testkit"
)

func TestFlagsArePromised(t *testing.T) {
	var lines []string
	for _, c := range newRoot(progress.New(io.Discard, false)).Commands() {
		c.Flags().VisitAll(func(f *pflag.Flag) {
			line := fmt.Sprintf("%s --%s %s, default %q", c.Name(), f.Name, f.Value.Type(), f.DefValue)
			if lines = append(lines, line); f.Shorthand != "" {
				lines = append(lines, fmt.Sprintf("%s -%s is --%s", c.Name(), f.Shorthand, f.Name))
			}
			if choice, ok := f.Value.(interface{ choices() []string }); ok {
				for _, word := range choice.choices() {
					lines = append(lines, fmt.Sprintf("%s --%s takes %s", c.Name(), f.Name, word))
				}
			}
		})
	}
	testkit.Promised(t, "testdata/flags.txt", lines)
}

func TestOnlyTheCommandNamesFlags(t *testing.T) {
	var names []string
	for _, c := range newRoot(progress.New(io.Discard, false)).Commands() {
		c.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	}
	flag := regexp.MustCompile(`--(` + strings.Join(names, "|") + `)\b`)
	err := filepath.WalkDir("../../internal", func(path string, _ fs.DirEntry, err error) error {
		if text, _ := os.ReadFile(path); filepath.Ext(path) == ".go" && flag.Match(text) {
			t.Errorf("%s names %s", path, flag.Find(text))
		}
		return err
	})
	if err != nil || slices.Contains(hints[:], "") {
		t.Errorf("%v, or a remedy has no hint: %q", err, hints)
	}
}
