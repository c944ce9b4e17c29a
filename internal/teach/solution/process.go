package solution

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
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
	state  *os.ProcessState
	breach breach
	took   time.Duration
	cpu    time.Duration // if it timed out, and the time is known
}

func (end processEnd) succeeded() bool { return end.state != nil && end.state.Success() }

// run returns once the process has ended, and all that it started and left in its group.
func (p process) run(ctx context.Context, within limits) (processEnd, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	command := exec.CommandContext(running, p.command[0], p.command[1:]...)
	command.Dir = p.folder
	command.Env = p.env
	command.Stdin = p.stdin
	command.SysProcAttr = ownGroup()
	command.Cancel = func() error { return killGroup(command.Process) }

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
	if err := command.Start(); err != nil {
		return processEnd{}, err
	}
	var end processEnd
	var used usage
	var watching sync.WaitGroup
	watching.Go(func() {
		end.breach, used = within.watch(running, command.Process)
		stop()
	})
	err := command.Wait()
	end.state, end.took = command.ProcessState, time.Since(started)
	stop()
	watching.Wait()
	killSurvivors(command.Process)
	switch {
	case end.state == nil:
		return end, err
	case end.breach == pastTime:
		end.cpu = used.cpu
	case end.took > within.time && used.cpu > 0: // it has waited for a CPU, which is not its fault
		end.took = used.cpu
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
