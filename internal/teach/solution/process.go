package solution

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"time"
)

// process is a program to run. Output with no writer is thrown away.
type process struct {
	command        []string
	folder         string
	env            []string
	stdin          io.Reader
	stdout, stderr io.Writer
}

type processEnd struct {
	state    *os.ProcessState
	took     time.Duration
	cpu      time.Duration // if it timed out, and that is known
	timedOut bool
}

// run returns once the process has ended, and all that it started and left in its group.
func (p process) run(ctx context.Context, limit time.Duration) (processEnd, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	command := exec.CommandContext(limited, p.command[0], p.command[1:]...)
	command.Dir = p.folder
	command.Env = p.env
	command.Stdin = p.stdin
	command.SysProcAttr = ownGroup()
	var cpu time.Duration
	command.Cancel = func() error {
		cpu = groupCPU(command.Process)
		return killGroup(command.Process)
	}

	// With pipes of exec's own, Wait would also wait for children that still hold them.
	stdout, stdoutErr := drainInto(p.stdout)
	defer stdout.finish()
	stderr, stderrErr := drainInto(p.stderr)
	defer stderr.finish()
	if stdoutErr != nil || stderrErr != nil {
		return processEnd{}, errors.Join(stdoutErr, stderrErr)
	}
	command.Stdout = stdout.writer()
	command.Stderr = stderr.writer()

	started := time.Now()
	err := command.Run()
	end := processEnd{state: command.ProcessState, took: time.Since(started), cpu: cpu}
	end.timedOut = err != nil && limited.Err() != nil
	if command.Process != nil {
		killSurvivors(command.Process)
	}
	if end.state == nil && !end.timedOut {
		return end, err
	}
	return end, ctx.Err()
}

// drain copies from a pipe. A nil drain stands for the null device.
type drain struct {
	out, in *os.File
	done    chan struct{}
}

func drainInto(w io.Writer) (*drain, error) {
	if w == nil {
		return nil, nil
	}
	out, in, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	d := &drain{out, in, make(chan struct{})}
	go func() {
		_, _ = io.Copy(w, out) // it fails only when finish gives up
		close(d.done)
	}()
	return d, nil
}

func (d *drain) writer() io.Writer {
	if d == nil {
		return nil
	}
	return d.in
}

// finish waits for the last of the output, but not for a daemon that has left the group and holds the pipe.
func (d *drain) finish() {
	if d == nil {
		return
	}
	_ = d.in.Close()
	select {
	case <-d.done:
	case <-time.After(time.Second):
	}
	_ = d.out.Close()
	<-d.done
}
