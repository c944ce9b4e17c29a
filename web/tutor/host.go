package tutor

import (
	"sync"
	"time"
)

// Host is what the browser does for a check.
type Host struct {
	// Ask has a worker of the solution's language do something.
	Ask      func(Request) (Reply, error)
	Progress func(done float64)
	// Show gets a judgement that is not yet whole, each time that more is known.
	Show func(Judgement)
}

// Request is for a worker. web/site/types.d.ts says which fields each kind has.
type Request struct {
	Kind         string `json:"kind"`
	Milliseconds int64  `json:"milliseconds"` // after which the worker is stopped, unless it has printed a line since

	Source  string `json:"source,omitempty"`
	Program int    `json:"program,omitempty"`
	Problem []byte `json:"-"`

	Job    string   `json:"job,omitempty"`
	Copies []string `json:"copies,omitempty"`

	Files   map[string]string `json:"files,omitempty"`
	Args    []string          `json:"args,omitempty"`
	Offsets []int             `json:"offsets,omitempty"`
}

// Reply is how a request has ended.
type Reply struct {
	Result       string // what a harness left, or what a tool printed
	Printed      string // the end of what the solution printed, or the lines of a job
	TimedOut     bool
	IsSpent      bool // the worker has died or is full, and a new worker takes seconds
	Milliseconds float64

	Program int   // that Clang has built, from 1
	Offsets []int // in that program, of the calls that were under way at a crash
	Fault   *Fault
}

// Fault is why a solution in Java was not translated.
type Fault struct {
	Line      int
	Words     [2]string // in English and in Korean
	IsRefusal bool      // the code may be right
}

func (r Reply) time() time.Duration { return time.Duration(r.Milliseconds * float64(time.Millisecond)) }

// inTurn returns a host that takes one request at a time, as a language has one worker.
func (h Host) inTurn() Host {
	var turn sync.Mutex
	ask := h.Ask
	h.Ask = func(request Request) (Reply, error) {
		turn.Lock()
		defer turn.Unlock()
		return ask(request)
	}
	return h
}
