package sparse

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// forkWork is the number of marks worth handing to an idle thread.
const forkWork = 1 << 10

// A settler accounts for all the cells of a part, or asks for it to be cut. It
// must settle a part that has no marks.
type settler func(w *walker, q *part) (settled bool, err error)

// walk is one descent through the parts of a plane.
type walk struct {
	Plane
	settle settler
	group  *errgroup.Group
	idle   chan *walker

	marks int          // in the whole plane
	done  atomic.Int64 // of those
}

// walker is one thread of a walk, and the memory it reuses.
type walker struct {
	*walk
	thread int
	sorter
	rooms         [][]entry // the steps made at each depth
	handed        []entry   // the steps of a part that came from another thread
	along, across []entry   // levels
	unreported    int
}

func (p Plane) walk(ctx context.Context, settle settler) error {
	group, ctx := errgroup.WithContext(ctx)
	all := &walk{Plane: p, settle: settle, group: group, idle: make(chan *walker, p.Threads)}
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

// start takes q to a new goroutine, with its own copy of the shared steps.
func (w *walker) start(ctx context.Context, q part) {
	n := len(q.along.steps)
	w.handed = append(append(reserve(w.handed, n+len(q.across.steps)), q.along.steps...), q.across.steps...)
	q.along.steps, q.across.steps = w.handed[:n], w.handed[n:]
	w.group.Go(func() error {
		defer func() { w.idle <- w }()
		return w.descend(ctx, q, 0)
	})
}

func (w *walker) descend(ctx context.Context, q part, depth int) error {
	if settled, err := w.settle(w, &q); err != nil {
		return err
	} else if settled {
		return w.advance(ctx, len(q.marks))
	}
	if depth == len(w.rooms) {
		w.rooms = append(w.rooms, nil)
	}
	first, second := q.cut(&w.sorter, &w.rooms[depth])
	if err := w.advance(ctx, len(q.marks)-len(first.marks)-len(second.marks)); err != nil {
		return err
	}
	if !w.handOver(ctx, first) {
		if err := w.descend(ctx, first, depth+1); err != nil {
			return err
		}
	}
	return w.descend(ctx, second, depth+1)
}

func (w *walker) handOver(ctx context.Context, q part) bool {
	if len(q.marks) < forkWork {
		return false
	}
	select {
	case other := <-w.idle:
		other.start(ctx, q)
		return true
	default:
		return false
	}
}

// advance counts marks as dealt with.
func (w *walker) advance(ctx context.Context, marks int) error {
	if w.unreported += marks; w.unreported < 1<<8 {
		return nil
	}
	done := w.done.Add(int64(w.unreported))
	w.unreported = 0
	return w.Report(ctx, float64(done)/float64(w.marks))
}

// levels returns the sorted levels of a part with no marks. A cell's value is
// its level along plus its level across.
func (w *walker) levels(q *part) (along, across []entry) {
	w.along, w.across = q.along.levels(w.along[:0], q.base), q.across.levels(w.across[:0], 0)
	w.sort(w.along)
	w.sort(w.across)
	return w.along, w.across
}
