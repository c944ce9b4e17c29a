// A pipeline lets a sequential reader use several cores. Jobs, such as the
// chunks of a file or the files of a folder, are worked on in parallel and handed
// over in order, so that results and messages do not depend on the threads.
//
// There is no dispatcher. A thread with a free slot takes the next job into it, under a
// lock, queues the slot, and then does the work. The reader receives slots from that
// queue, waits for each to be done, and sends it back to the thread that owns it.

package parallel

import (
	"cmp"
	"runtime"
	"sync"
)

const (
	// maxThreads is where the sequential reader stops keeping up.
	maxThreads = 8
	// helperJobs is how far a helper may run ahead.
	helperJobs = 4
	// spins is how often a thread looks for work before it sleeps. Waking one takes
	// longer than the wait for a job usually does.
	spins = 1 << 15
)

// Stages is what is done to each job. Jobs are reused, so each holds an older one's results.
type Stages[J any] struct {
	// Take makes job the next one. Calls run one at a time.
	Take func(job *J) (last bool)
	// Work does the job. Calls run concurrently.
	Work func(job *J)
	// MayBlock says that Take can wait for ever, as on a pipe.
	MayBlock bool
}

// slot is a job on its way through a pipeline.
type slot[J any] struct {
	job  J
	last bool
	done chan struct{}
	home chan *slot[J] // its thread's free slots: moving one to another core's cache is slow
}

// Pipeline hands out finished jobs in order. When it has none to hand out, the
// caller's thread helps.
type Pipeline[J any] struct {
	stages  Stages[J]
	helpers int // not yet started

	taking  sync.Mutex
	ended   bool
	working sync.RWMutex

	free    chan *slot[J] // the caller's own
	inOrder chan *slot[J]
	closed  chan struct{}
	current *slot[J]
}

// NewPipeline returns a Pipeline that uses so many threads, or for 0 one a CPU.
func NewPipeline[J any](threads int, stages Stages[J]) *Pipeline[J] {
	threads = PipelineThreads(threads)
	return &Pipeline[J]{
		stages:  stages,
		helpers: threads - 1,
		free:    newSlots[J](min(threads, 2)),
		inOrder: make(chan *slot[J], helperJobs*threads),
		closed:  make(chan struct{}),
	}
}

// PipelineThreads returns how many one has.
func PipelineThreads(wanted int) int { return min(cmp.Or(wanted, runtime.GOMAXPROCS(0)), maxThreads) }

func newSlots[J any](n int) chan *slot[J] {
	free := make(chan *slot[J], n)
	for range n {
		free <- &slot[J]{done: make(chan struct{}, 1), home: free}
	}
	return free
}

// Close waits for the stages under way and allows no more, so that what they use can
// be closed too. It does not wait for a Take that MayBlock.
func (p *Pipeline[J]) Close() {
	if !p.stages.MayBlock {
		p.lock()
		p.ended = true
		p.taking.Unlock()
	}
	p.working.Lock()
	defer p.working.Unlock()
	p.stages.Work = func(*J) {}
	close(p.closed)
}

// Next returns the next job and takes back the one before. It must not be called
// again after the last.
func (p *Pipeline[J]) Next() (job *J, last bool) {
	if p.current != nil {
		p.current.home <- p.current
	}
	p.current = await(p, p.free, p.inOrder)
	await(p, p.free, p.current.done)
	for ; p.helpers > 0 && !p.current.last; p.helpers-- {
		go await(p, newSlots[J](helperJobs), p.closed)
	}
	return &p.current.job, p.current.last
}

// await receives from ready, and does later jobs rather than wait.
func await[J, T any](p *Pipeline[J], free chan *slot[J], ready chan T) T {
	for {
		for i := 0; i == 0 || (i < spins && len(free) == 0); i++ {
			select {
			case v := <-ready:
				return v
			default:
			}
		}
		select {
		case v := <-ready:
			return v
		case s := <-free:
			p.run(s)
		}
	}
}

func (p *Pipeline[J]) run(s *slot[J]) {
	if !p.take(s) {
		return
	}
	p.working.RLock()
	p.stages.Work(&s.job)
	p.working.RUnlock()
	s.done <- struct{}{}
}

// take fills s and queues it, unless the jobs have ended.
func (p *Pipeline[J]) take(s *slot[J]) bool {
	p.lock()
	defer p.taking.Unlock()
	if p.ended {
		return false
	}
	s.last = p.stages.Take(&s.job)
	p.ended = s.last
	p.inOrder <- s
	return true
}

func (p *Pipeline[J]) lock() {
	for range spins {
		if p.taking.TryLock() {
			return
		}
	}
	p.taking.Lock()
}
