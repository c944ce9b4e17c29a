//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestDocs runs each command in a console block, and compares what it prints with
// the lines below it. A line of … stands for any lines.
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
			for _, block := range regexp.MustCompile("(?s)```console(\n.*?)\n```").FindAllStringSubmatch(string(text), -1) {
				for _, entry := range strings.Split(block[1], "\n$ ")[1:] {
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

func runDocumented(t *testing.T, folder, line, want string) {
	if strings.Contains(line, "rectsum check") && exec.Command("python3", "--version").Run() != nil {
		t.Skip("it needs python3")
	}
	line = strings.ReplaceAll(line, "rectsum check", "rectsum check --time-limit 1h") // however busy the machine is
	command := exec.Command("sh", "-c", line)
	command.Dir = folder
	got, err := command.CombinedOutput()
	pattern := `^\s*` + strings.ReplaceAll(regexp.QuoteMeta(want), "…", "(?s:.*)") + `\s*$`
	if showsError := strings.HasPrefix(want, "rectsum: ") && !strings.HasPrefix(want, "rectsum: note"); showsError != (err != nil) || !regexp.MustCompile(pattern).Match(got) {
		t.Errorf("$ %s\n%s(%v)\nthe page shows:\n%s", line, got, err, want)
	}
}
