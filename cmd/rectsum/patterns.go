package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"
)

// expandPatterns does on Windows what the shells of other systems have done already.
func expandPatterns(paths []string) ([]string, error) {
	if runtime.GOOS != "windows" {
		return paths, nil
	}
	return matchAll(paths)
}

// matchAll replaces each pattern that names no file by its matches, in order of name.
func matchAll(paths []string) (expanded []string, err error) {
	for _, path := range paths {
		if _, err := os.Lstat(path); err == nil || !isPattern(path) {
			expanded = append(expanded, path)
			continue
		}
		matches, err := filepath.Glob(globOf(path))
		if err != nil || len(matches) == 0 {
			return nil, failed(fmt.Errorf("no file matches %s", path))
		}
		expanded = append(expanded, matches...)
	}
	return expanded, nil
}

func isPattern(path string) bool { return strings.ContainsAny(path, "*?") }

// globOf spells a pattern of Windows for Glob: a bracket is plain, and letter case does not matter.
func globOf(pattern string) string {
	var glob strings.Builder
	for name := range strings.SplitAfterSeq(filepath.ToSlash(pattern), "/") {
		for _, c := range name {
			lower, upper := unicode.ToLower(c), unicode.ToUpper(c)
			switch {
			case c == '[':
				glob.WriteString("[[]")
			case isPattern(name) && lower != upper:
				fmt.Fprintf(&glob, "[%c%c]", lower, upper)
			default:
				glob.WriteRune(c)
			}
		}
	}
	return filepath.FromSlash(glob.String())
}
