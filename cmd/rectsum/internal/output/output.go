// Package output writes a file so that it appears whole or not at all, and an
// existing one survives any failure.
package output

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
)

// draft is the file that is being written in place of the real one.
var draft struct {
	sync.Mutex
	file *os.File
}

// Abandon removes the draft, for a process that is about to exit. It keeps the
// lock, so that no other draft can appear or take a file's place in the meantime.
func Abandon() {
	draft.Lock()
	discard()
}

func discard() {
	if draft.file != nil {
		_ = draft.file.Close()
		_ = os.Remove(draft.file.Name())
		draft.file = nil
	}
}

// IsStdout reports whether path stands for standard output.
func IsStdout(path string) bool {
	if path == "" || path == "-" {
		return true
	}
	// /dev/stdout may lead to a regular file, which is not ours to replace.
	named, err := os.Stat(path)
	stdout, stdoutErr := os.Stdout.Stat()
	return err == nil && stdoutErr == nil && os.SameFile(named, stdout)
}

// IsDirect reports whether path is a device or a pipe, whose name says nothing of a format.
func IsDirect(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// Write has write produce the file at path. Standard output, a device and a pipe
// are written directly.
func Write(path string, write func(io.Writer) error) error {
	if IsStdout(path) {
		return write(named{os.Stdout, "standard output"})
	}
	// Opening an existing file shows whether it may be written, and what it is.
	existing, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return replace(path, nil, write)
	} else if err != nil {
		return failure(path, err)
	}
	info, err := existing.Stat()
	if err == nil && !info.Mode().IsRegular() {
		return cmp.Or(write(named{existing, path}), failure(path, existing.Close()))
	}
	if err := cmp.Or(err, existing.Close()); err != nil {
		return failure(path, err)
	}
	return replace(path, info, write)
}

func replace(path string, old fs.FileInfo, write func(io.Writer) error) error {
	target := followLinks(path)
	folder, _ := filepath.Split(target)
	name := fmt.Sprintf("%s.rectsum-%016x.tmp", folder, rand.Uint64())
	defer OutliveClosedPipe()()
	draft.Lock()
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	draft.file = file
	draft.Unlock()
	if err != nil {
		return failure(path, err)
	}
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	err = write(named{file, path})
	if err == nil {
		err = failure(path, cmp.Or(file.Sync(), file.Close()))
	}
	draft.Lock()
	defer draft.Unlock()
	if err == nil {
		err = failure(path, os.Rename(file.Name(), target))
	}
	discard()
	return err
}

// OutliveClosedPipe makes a write to a closed pipe fail, until undo is called. Otherwise
// a note on standard error could end the process before it has cleared away its files.
func OutliveClosedPipe() (undo func()) {
	ignored := make(chan os.Signal, 1)
	signal.Notify(ignored, syscall.SIGPIPE)
	return func() { signal.Stop(ignored) }
}

// followLinks returns the file that a link leads to, whether or not it exists.
func followLinks(path string) string {
	for range 40 {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(next) {
			next = folder + next // not cleaned: ".." after a link is not its parent
		}
		path = next
	}
	return path
}

// named is a writer whose errors use the name that the user knows.
type named struct {
	file *os.File
	name string
}

func (w named) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	return n, failure(w.name, err)
}

func failure(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", name, cmp.Or(errors.Unwrap(err), err))
}
