package main

import (
	"strings"
	"testing"
)

func TestShortNames(t *testing.T) {
	for paths, want := range map[string]string{
		"labels/train":                         "labels/train",
		"/home/me/data/set.zip":                "set.zip",
		"x/day/a.json x/night/a.json":          "day night",
		"x/a.json x/b.json":                    "a.json b.json",
		"data data/val":                        "data data/val",
		"a/b.csv a/b.csv":                      "b.csv b.csv",
		"/home/me/truth.json found.json":       "truth.json found.json",
		"/a/b/one/x /a/c/d/two/x /a/c/d/e/x/y": "b/one/x two/x x/y",
		"s/valid runs/predict -":               "s/valid runs/predict standard input",
	} {
		if got := strings.Join(shortNames(strings.Fields(paths)), " "); got != want {
			t.Errorf("%s gave %s, want %s", paths, got, want)
		}
	}
}
