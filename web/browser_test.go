//go:build browser

// These tests take some minutes, and run npm ci in this folder:
//
//	go test -tags browser -timeout 60m ./web

package main

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/bench/planted"
)

var (
	every = flag.Int("every", 7, "compare the page and the command on one in so many of the planted slips")
	edits = flag.Int("edits", 300, "compare the translator of Java and the JDK on so many edits")
)

// browserIn returns a setting of the environment that names a browser's program.
func browserIn(t *testing.T, variable string, names ...string) string {
	for _, name := range append([]string{os.Getenv(variable)}, names...) {
		if path, err := exec.LookPath(name); err == nil {
			return variable + "=" + path
		}
	}
	t.Fatalf("it needs %s, on the PATH or in $%s", names[0], variable)
	return ""
}

func mustRun(t *testing.T, command *exec.Cmd) {
	t.Helper()
	printed, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, printed)
	}
	t.Logf("%s", printed)
}

// commandsLines returns a file of the command's lines on the planted slips.
func commandsLines(t *testing.T) string {
	folder := t.TempDir()
	paths, err := planted.WriteForPage(folder, *every)
	if err != nil {
		t.Fatal(err)
	}
	rectsum, file := filepath.Join(folder, "rectsum.exe"), filepath.Join(folder, "lines")
	mustRun(t, exec.Command("go", "build", "-o", rectsum, "../cmd/rectsum"))
	lines, _ := exec.Command(rectsum, "check", "--quick", folder).Output() // none passes
	if strings.Count(string(lines), "\n") != len(paths) || os.WriteFile(file, lines, 0o666) != nil {
		t.Fatalf("the command said\n%s", lines)
	}
	return file
}

// TestInBrowsers runs the scripts in test, on a site that is served below some path.
func TestInBrowsers(t *testing.T) {
	site := t.TempDir()
	if err := build(t.Context(), filepath.Join(site, "any", "path")); err != nil {
		t.Fatal(err)
	}
	licences, _ := os.ReadFile(filepath.Join(site, "any", "path", "licences.txt"))
	for _, part := range []string{"PYTHON SOFTWARE", "@codemirror/view", "@lezer/java", "acorn", "browser_wasi_shim", "LLVM", "Apache License"} {
		if !strings.Contains(string(licences), part) {
			t.Errorf("the licences lack %s", part)
		}
	}
	server := httptest.NewServer(http.FileServer(http.Dir(site)))
	t.Cleanup(server.Close)
	mustRun(t, exec.Command("npm", "ci", "--ignore-scripts", "--prefer-offline", "--no-audit"))
	for _, name := range []string{"java", "check", "method", "faults", "slips", "engines"} {
		t.Run(name, func(t *testing.T) {
			script := exec.CommandContext(t.Context(), "node", "--test", "--test-reporter=spec", "test/"+name+".test.js")
			script.Env = append(os.Environ(), "SITE="+server.URL+"/any/path/", fmt.Sprint("EDITS=", *edits))
			script.Env = append(script.Env, browserIn(t, "CHROMIUM", "chromium", "chromium-browser", "google-chrome"))
			switch name {
			case "slips":
				script.Env = append(script.Env, "SLIPS="+commandsLines(t))
			case "engines":
				script.Env = append(script.Env, browserIn(t, "FIREFOX", "firefox-esr", "firefox"), browserIn(t, "WEBKIT", "WebKitWebDriver"))
			}
			mustRun(t, script)
		})
	}
}
