package solution

import (
	"context"
	"fmt"
	"os"
	"sync/atomic"
	"time"
)

const (
	mostMemory = 2 << 30
	// A run on a busy machine may wait for a CPU until it has taken so many times its limit.
	patience  = 6
	lookEvery = 100 * time.Millisecond
)

var outOfMemory = fmt.Sprintf("out of memory: stopped at %d GB", mostMemory>>30)

// limits says when a process is stopped.
type limits struct {
	time  time.Duration
	bytes int64 // 0 for any amount
	// progress may be nil. The time starts anew whenever the count changes.
	progress *atomic.Int64
}

// usage is what a process has taken so far. The system may tell neither its CPU time nor its bytes, which are then 0.
type usage struct {
	wall, cpu time.Duration
	bytes     int64
}

func (u usage) isPast(limit time.Duration) bool {
	hasWaitedForCPU := u.cpu > 0 && u.cpu < limit
	return u.wall >= limit && (!hasWaitedForCPU || u.wall/patience >= limit)
}

// breach is the limit that a process has passed.
type breach int

const (
	noBreach breach = iota
	pastTime
	pastMemory
)

// watch returns when a process passes a limit, or when ctx ends. It also returns the usage that it saw last.
func (l limits) watch(ctx context.Context, leader *os.Process) (breach, usage) {
	var now, atProgress usage
	var progress int64
	started := time.Now()
	ticker := time.NewTicker(min(lookEvery, l.time))
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return noBreach, now
		case <-ticker.C:
		}
		now = usageOf(leader)
		now.wall = time.Since(started)
		if l.progress != nil && l.progress.Load() != progress {
			progress, atProgress = l.progress.Load(), now
		}
		sinceProgress := usage{wall: now.wall - atProgress.wall, cpu: now.cpu - atProgress.cpu}
		switch {
		case l.bytes > 0 && now.bytes > l.bytes:
			return pastMemory, now
		case sinceProgress.isPast(l.time):
			return pastTime, now
		}
	}
}
