//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestDocs runs each command in a console block, and compares what it prints with
// the lines below it. A line of … stands for any lines. A files block
// makes its files first: each line is a path and the text, in which ⏎ ends a line.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md", "../../README.ko.md", "../../CONTRIBUTING.md", "../../CHANGELOG.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			folder := t.TempDir()
			if err != nil || os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("../../examples")) != nil {
				t.Fatal("cannot set up: ", err)
			}
			for _, block := range regexp.MustCompile("(?s)```(console|files)(\n.*?)\n```").FindAllStringSubmatch(string(text), -1) {
				if block[1] == "files" {
					makeFiles(t, folder, block[2])
				}
				for _, entry := range strings.Split(block[2], "\n$ ")[1:] {
					line, want, _ := strings.Cut(strings.ReplaceAll(entry, "\\\n", ""), "\n")
					t.Run(line[:min(len(line), 40)], func(t *testing.T) { runDocumented(t, folder, line, want) })
				}
			}
			for _, link := range regexp.MustCompile(`\]\(([^:)#]+)[)#]`).FindAllStringSubmatch(string(text), -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func makeFiles(t *testing.T, folder, block string) {
	for line := range strings.SplitSeq(strings.TrimSpace(block), "\n") {
		name, text, _ := strings.Cut(line, "  ")
		text = strings.ReplaceAll(strings.TrimSpace(text), " ⏎ ", "\n") + "\n"
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

// TestEachUpgradeStepIsRun holds the changelog to the script that follows its steps.
func TestEachUpgradeStepIsRun(t *testing.T) {
	changelog, err := os.ReadFile("../../CHANGELOG.md")
	script, scriptErr := os.ReadFile("testdata/script/upgrades.txtar")
	if err := errors.Join(err, scriptErr); err != nil {
		t.Fatal(err)
	}
	placeholder := regexp.MustCompile(`\b[A-Z]+\b`)
	for _, row := range regexp.MustCompile(`(?m)^\|.* \| (.*) \|$`).FindAllStringSubmatch(string(changelog), -1) {
		for _, step := range regexp.MustCompile("`(--[a-z][^`]*)`").FindAllStringSubmatch(row[1], -1) {
			pattern := `(?m)^exec rectsum .*` + placeholder.ReplaceAllString(regexp.QuoteMeta(step[1]), `\S+`) + `( |$)`
			if !regexp.MustCompile(pattern).Match(script) {
				t.Errorf("no command in upgrades.txtar follows the step %s", step[1])
			}
		}
	}
}

func runDocumented(t *testing.T, folder, line, want string) {
	if strings.Contains(line, "rectsum check") && exec.Command("python3", "--version").Run() != nil {
		t.Skip("it needs python3")
	}
	line = strings.ReplaceAll(line, "rectsum check", "rectsum check --time-limit 1h") // however busy the machine is
	command := exec.Command("sh", "-c", line)
	command.Dir = folder
	got, err := command.CombinedOutput()
	pattern := `^\s*` + strings.ReplaceAll(regexp.QuoteMeta(want), "…", "(?s:.*)") + `\s*$`
	showsError := strings.HasPrefix(want, "rectsum: ") && !strings.HasPrefix(want, "rectsum: note") && !strings.Contains(line, "--verbose")
	if showsError != (err != nil) || !regexp.MustCompile(pattern).Match(got) {
		t.Errorf("$ %s\n%s(%v)\nthe page shows:\n%s", line, got, err, want)
	}
}
