package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAMissingNPMIsNamed(t *testing.T) {
	t.Setenv("PATH", "")
	if err := build(t.Context(), t.TempDir()); err == nil || !strings.Contains(err.Error(), "npm is not on the PATH") {
		t.Error(err)
	}
}

func TestTheSiteReplacesNobodysFiles(t *testing.T) {
	if _, err := exec.LookPath("npm"); err != nil {
		t.Skip("it needs npm")
	}
	folder := t.TempDir()
	_ = os.WriteFile(filepath.Join(folder, "index.html"), nil, 0o666) // a failure shows below
	if err := build(t.Context(), folder); err == nil || !strings.Contains(err.Error(), "holds other files") {
		t.Error(err)
	}
}
