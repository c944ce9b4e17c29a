//go:build !race && !purego

// The browser runs the same WebAssembly under those tags, so they would only repeat this.

package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/bench/planted"
)

func findChromium(t *testing.T) string {
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("it needs Chromium, on the PATH or in $CHROMIUM")
	return ""
}

func mustRun(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if printed, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", command, err, printed)
	}
}

// commandsVerdicts returns a file of the command's lines on the planted slips.
func commandsVerdicts(t *testing.T) string {
	if exec.Command("python3", "--version").Run() != nil {
		t.Skip("it needs python3")
	}
	folder := t.TempDir()
	paths, err := planted.WriteScripts(folder)
	if err != nil {
		t.Fatal(err)
	}
	rectsum, verdicts := filepath.Join(folder, "rectsum.exe"), filepath.Join(folder, "verdicts")
	mustRun(t, exec.Command("go", "build", "-o", rectsum, "../cmd/rectsum"))
	// None passes, and none is slow, so the limit only keeps a busy machine from cutting a search short.
	lines, _ := exec.Command(rectsum, "check", "--quick", "--time-limit", "10m", folder).Output()
	if strings.Count(string(lines), "\n") != len(paths) || os.WriteFile(verdicts, lines, 0o666) != nil {
		t.Fatalf("the command said\n%s", lines)
	}
	return verdicts
}

// TestInChromium runs the scripts in test, on a site that is served below some path.
func TestInChromium(t *testing.T) {
	chromium := findChromium(t)
	if _, err := exec.LookPath("npm"); err != nil || testing.Short() {
		t.Skip("it needs npm, and some minutes")
	}
	site := t.TempDir()
	if err := build(t.Context(), filepath.Join(site, "any", "path")); err != nil {
		t.Fatal(err)
	}
	if licences, _ := os.ReadFile(filepath.Join(site, "any", "path", "licences.txt")); !strings.Contains(string(licences), "PYTHON SOFTWARE") {
		t.Errorf("the licences are\n%s", licences)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(site)))
	t.Cleanup(server.Close)
	mustRun(t, exec.Command("npm", "ci", "--ignore-scripts", "--prefer-offline", "--no-audit"))
	for _, name := range []string{"views", "faults", "slips"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel() // in turn they come near the ten minutes that go test allows
			script := exec.CommandContext(t.Context(), "node", "--test", "--test-reporter=spec", "test/"+name+".test.js")
			script.Env = append(os.Environ(), "SITE="+server.URL+"/any/path/", "CHROMIUM="+chromium)
			if name == "slips" {
				script.Env = append(script.Env, "SLIPS="+commandsVerdicts(t))
			}
			mustRun(t, script)
		})
	}
}
