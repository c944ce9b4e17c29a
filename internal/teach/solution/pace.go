package solution

import (
	"context"
	"strings"
	"time"

	"github.com/rectsum/rectsum/internal/teach/mend"
)

// A search is bounded by tries and steps, but a sleep or a call of the library takes time and no steps.
// So trials get some time at first, and earn more with each try. A usual try takes a fraction of what it earns.
const (
	timeAtFirst = 10 * time.Second
	timeATry    = 2 * time.Millisecond
)

// pacer stops the trials of a solution that is slow even on a tiny problem.
type pacer struct {
	runJob func(ctx context.Context, job []byte, copies []string) (printed string, err error)
	spent  time.Duration // less what the tries have earned
}

// run returns what a job has printed before time ran out, as a fix may be among those tries. Only the next job fails.
func (p *pacer) run(ctx context.Context, job []byte, copies []string) (printed string, err error) {
	if p.spent >= timeAtFirst {
		return "", mend.ErrOutOfTime
	}
	inTime, cancel := context.WithTimeout(ctx, timeAtFirst-p.spent)
	defer cancel()
	started := time.Now()
	printed, err = p.runJob(inTime, job, copies)
	if inTime.Err() != nil {
		p.spent = timeAtFirst
		return printed, ctx.Err()
	}
	tries := strings.Count(printed, "rectsum ")
	p.spent += time.Since(started) - time.Duration(tries)*timeATry
	return printed, err
}
