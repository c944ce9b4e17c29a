//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func TestInterruptKeepsTheOldFile(t *testing.T) {
	folder := t.TempDir()
	old := filepath.Join(folder, "out.csv")
	if err := os.WriteFile(old, []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	// Its input never ends, so it is sure to be at work when the signal comes.
	command := exec.CommandContext(t.Context(), "rectsum", "apply", "-o", old)
	stdin, _ := command.StdinPipe()
	defer stdin.Close()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	for entries, _ := os.ReadDir(folder); len(entries) < 2; entries, _ = os.ReadDir(folder) {
		time.Sleep(time.Millisecond) // until the draft appears
	}
	_ = command.Process.Signal(os.Interrupt)
	_ = command.Wait()
	entries, _ := os.ReadDir(folder)
	if text, _ := os.ReadFile(old); command.ProcessState.ExitCode() != 130 || len(entries) != 1 || string(text) != "old" {
		t.Errorf("%v left %v and %q", command.ProcessState, entries, text)
	}
}
