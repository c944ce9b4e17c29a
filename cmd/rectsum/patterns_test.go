package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestPatternsAsWindowsHasThem(t *testing.T) {
	t.Chdir(t.TempDir())
	files := fstest.MapFS{"a.json": {}, "B.JSON": {}, "c.csv": {}, "set[1]/train.json": {}, "set1/val.json": {}}
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		"*.json - absent.csv": "B.JSON a.json - absent.csv",
		"?.csv c.csv":         "c.csv c.csv",
		"set[1]/*":            "set[1]/train.json",
		"SET*/val.json":       "set1/val.json",
		"a.json *.xml":        "no file matches *.xml",
	} {
		paths, err := matchAll(strings.Fields(args))
		got := filepath.ToSlash(strings.Join(paths, " "))
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s gave %s, want %s", args, got, want)
		}
	}
}
