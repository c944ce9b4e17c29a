package sparse

import (
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// forkWork is the number of marks worth handing to an idle thread.
const forkWork = 1 << 10

const roomEntries = 1 << 14

// A settler accounts for all the cells of a part, or asks for it to be cut. It
// must settle a part that has no marks.
type settler func(w *walker, q part) (settled bool, err error)

// walk is one descent through the parts of a plane.
type walk struct {
	plane  Plane
	settle settler
	group  *errgroup.Group
	idle   chan *walker

	marks int          // in the whole plane
	done  atomic.Int64 // of those
}

// walker is one thread of a walk, and the memory it reuses.
type walker struct {
	walk          *walk
	thread        int
	sorter        sorter
	rooms         [][]entry // the steps made at each depth
	along, across []entry   // levels
	unreported    int
}

func (p Plane) walk(ctx context.Context, settle settler) error {
	group, ctx := errgroup.WithContext(ctx)
	all := &walk{plane: p, settle: settle, group: group, idle: make(chan *walker, p.Threads)}
	for thread := 1; thread < p.Threads; thread++ {
		all.idle <- &walker{walk: all, thread: thread}
	}
	first := &walker{walk: all}
	whole := p.whole(&first.sorter)
	all.marks = len(whole.marks)
	if err := ctx.Err(); err != nil {
		return err
	}
	first.start(ctx, whole)
	return group.Wait()
}

// start takes q to a new goroutine. Steps that lie in a room, which will be used
// again, are copied.
func (w *walker) start(ctx context.Context, q part) {
	for _, s := range []*side{&q.along, &q.across} {
		if len(s.steps) <= roomEntries {
			s.steps = slices.Clone(s.steps)
		}
	}
	w.walk.group.Go(func() error {
		defer func() { w.walk.idle <- w }()
		first := q
		q = part{} // so that its steps can be freed before the goroutine ends
		return w.descend(ctx, first, 0)
	})
}

func (w *walker) descend(ctx context.Context, q part, depth int) error {
	for ; ; depth++ {
		settled, err := w.walk.settle(w, q)
		if err != nil {
			return err
		}
		if settled {
			return w.advance(ctx, len(q.marks))
		}
		first, second := q.cut(&w.sorter, func(n int) []entry { return w.room(depth, n) })
		if err := w.advance(ctx, len(q.marks)-len(first.marks)-len(second.marks)); err != nil {
			return err
		}
		// The second half goes first, so that its new steps are freed soonest.
		q = first
		if !w.handOver(ctx, second) {
			if err := w.descend(ctx, second, depth+1); err != nil {
				return err
			}
		}
	}
}

// room returns memory for n steps made at a depth. Large ones are left to the
// collector: keeping one for each depth would double the peak.
func (w *walker) room(depth, n int) []entry {
	if n > roomEntries {
		return make([]entry, 0, n)
	}
	for len(w.rooms) <= depth {
		w.rooms = append(w.rooms, nil)
	}
	w.rooms[depth] = slices.Grow(w.rooms[depth][:0], n)
	return w.rooms[depth]
}

func (w *walker) handOver(ctx context.Context, q part) bool {
	if len(q.marks) < forkWork {
		return false
	}
	select {
	case other := <-w.walk.idle:
		other.start(ctx, q)
		return true
	default:
		return false
	}
}

// advance counts marks as dealt with.
func (w *walker) advance(ctx context.Context, marks int) error {
	w.unreported += marks
	if w.unreported < 1<<8 {
		return nil
	}
	done := w.walk.done.Add(int64(w.unreported))
	w.unreported = 0
	return w.walk.plane.Report(ctx, float64(done)/float64(w.walk.marks))
}

// levels returns the sorted levels of a part with no marks. A cell's value is
// its level along plus its level across.
func (w *walker) levels(q part) (along, across []entry) {
	w.along, w.across = q.along.levels(w.along[:0], q.base), q.across.levels(w.across[:0], 0)
	w.sorter.sort(w.along)
	w.sorter.sort(w.across)
	return w.along, w.across
}
