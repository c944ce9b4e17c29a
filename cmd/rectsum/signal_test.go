//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// startInterruptible undoes what a script's background job inherits: a child goes on
// ignoring a signal that its parent ignores, but not one that its parent handles.
func startInterruptible(t *testing.T, command *exec.Cmd) {
	t.Helper()
	handled := make(chan os.Signal, 1)
	signal.Notify(handled, os.Interrupt, syscall.SIGQUIT)
	defer signal.Stop(handled)
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
}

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
	startInterruptible(t, command)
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

func TestAnIgnoredInterruptStaysIgnored(t *testing.T) {
	folder := t.TempDir()
	command := exec.CommandContext(t.Context(), "sh", "-c", "trap '' INT; exec rectsum apply -o out.csv")
	command.Dir = folder
	stdin, _ := command.StdinPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	for entries, _ := os.ReadDir(folder); len(entries) == 0; entries, _ = os.ReadDir(folder) {
		time.Sleep(time.Millisecond) // until the draft appears
	}
	_ = command.Process.Signal(os.Interrupt)
	_, _ = io.WriteString(stdin, "x,y,w,h\n"+strings.Repeat("0,0,1,1\n", 100_000))
	_ = stdin.Close()
	err := command.Wait()
	if text, _ := os.ReadFile(filepath.Join(folder, "out.csv")); err != nil || string(text) != "100000\n" {
		t.Errorf("%v left %q", err, text)
	}
}

func TestANoteIntoAClosedPipeLeavesNoDraft(t *testing.T) {
	folder := t.TempDir()
	closed, stderr, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer stderr.Close()
	_ = closed.Close()
	command := exec.CommandContext(t.Context(), "rectsum", "apply", "--rows", "1", "--cols", "1", "-o", "out.csv")
	command.Dir, command.Stdin, command.Stderr = folder, strings.NewReader("x,y,w,h\n0,0,9,9\n"), stderr
	err = command.Run()
	if entries, _ := os.ReadDir(folder); err != nil || len(entries) != 1 || entries[0].Name() != "out.csv" {
		t.Errorf("%v left %v", err, entries)
	}
}

func TestAnInterruptedCheckLeavesNoProcessOrFile(t *testing.T) {
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM} {
		t.Run(s.String(), func(t *testing.T) { interruptCheck(t, s) })
	}
}

func interruptCheck(t *testing.T, s syscall.Signal) {
	scratch, fifo := t.TempDir(), filepath.Join(t.TempDir(), "alive")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	// The solution's child holds the pipe open for as long as it lives.
	command := exec.CommandContext(t.Context(), "rectsum", "check", "--time-limit", "1h", "--",
		"sh", "-c", `touch "$TMPDIR/own"; sleep 3600 >"$0" & wait`, fifo)
	command.Env = append(os.Environ(), "TMPDIR="+scratch)
	startInterruptible(t, command)
	alive, err := os.Open(fifo)
	if err != nil {
		t.Fatal(err)
	}
	defer alive.Close()
	_ = command.Process.Signal(s)
	_ = command.Wait()
	_, err = io.ReadAll(alive)
	if entries, _ := os.ReadDir(scratch); err != nil || command.ProcessState.ExitCode() != 128+int(s) || len(entries) > 0 {
		t.Errorf("%v left %v (%v)", command.ProcessState, entries, err)
	}
}
