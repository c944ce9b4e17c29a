package main

import (
	"path/filepath"
	"slices"
	"strings"
)

// longestName is how many elements of a path a figure shows, unless it takes more to tell it from others.
const longestName = 3

// shortNames names paths by what differs in them, as the rest says more about a machine than about the data.
func shortNames(paths []string) []string { return namesWithin(paths, longestName) }

// shortestNames is shortNames for headings, which have little room.
func shortestNames(paths []string) []string { return namesWithin(paths, 1) }

func namesWithin(paths []string, longest int) (names []string) {
	var all [][]string
	for _, path := range paths {
		all = append(all, elementsOf(path))
	}
	if len(all) > 1 {
		dropCommon(all)
	}
	kept := 1
	for countEnds(all, kept) < countEnds(all, maxElements) {
		kept++
	}
	for _, elements := range all {
		isAbsolute := elements[0] == "" || filepath.VolumeName(elements[0]) != ""
		if isAbsolute || len(elements) > longest {
			elements = endOf(elements, kept)
		}
		names = append(names, strings.Join(elements, "/"))
	}
	return names
}

// maxElements is more than any path has.
const maxElements = 1 << 16

func elementsOf(path string) []string {
	if path == "-" {
		return []string{"standard input"}
	}
	if absolute, err := filepath.Abs(path); err == nil && strings.HasPrefix(filepath.Base(path), ".") {
		return []string{filepath.Base(absolute)}
	}
	return strings.Split(filepath.ToSlash(filepath.Clean(path)), "/")
}

// dropCommon takes off the elements that all paths start with, and then those that they end with. Each keeps one.
func dropCommon(all [][]string) {
	agree := func(element func(elements []string) string) bool {
		return !slices.ContainsFunc(all, func(e []string) bool { return len(e) == 1 || element(e) != element(all[0]) })
	}
	for agree(func(e []string) string { return e[0] }) {
		for i := range all {
			all[i] = all[i][1:]
		}
	}
	for agree(func(e []string) string { return e[len(e)-1] }) {
		for i := range all {
			all[i] = all[i][:len(all[i])-1]
		}
	}
}

func endOf(elements []string, n int) []string { return elements[max(0, len(elements)-n):] }

// countEnds returns how many different paths there are, going by their last n elements.
func countEnds(all [][]string, n int) int {
	ends := map[string]bool{}
	for _, elements := range all {
		ends[strings.Join(endOf(elements, n), "/")] = true
	}
	return len(ends)
}
