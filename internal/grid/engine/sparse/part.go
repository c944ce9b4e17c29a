// A cell's value is the sum of the marks at or above and left of it. Seen from
// one part of the plane, the marks fall into four groups:
//
//	 base  │  steps along
//	───────┼─────────────┐
//	 steps │  the part's │
//	across │  own marks  │
//	       └─────────────┘
//
// Marks outside the part merge, and those of a patch that spans the part cancel.
// Cutting parts in two at their median mark, as a k-d tree does, ends in parts
// with no marks of their own, where a cell is base + f(column) + g(row). An edge
// of a patch crosses O(√K) of them. Nothing here tells rows from columns, so a
// part is transposed whenever that helps.

package sparse

import (
	"math"
	"math/bits"
	"slices"
	"sort"
)

// entry is one of three things, all kept in order of key by the same sort:
// a mark (along<<32 | across, value), a step (position, change in value) or a
// level (value, length).
type entry struct{ key, value int64 }

// side is one axis of a part: positions from start to end, excluded.
type side struct {
	start, end int64
	steps      []entry // sorted, strictly inside, and shared: never changed
}

func (s *side) length() int64 { return s.end - s.start }

type part struct {
	along, across side
	base          int64   // the value of the first cell
	marks         []entry // strictly inside
}

// whole returns the plane as a part, with its first cell at (0, 0).
func (p Plane) whole(s *sorter) part {
	q := part{along: side{end: int64(p.Bounds.Cols())}, across: side{end: int64(p.Bounds.Rows())}, base: p.Fill}
	q.marks = newEntries(4 * p.Len)[:0]
	mark := func(row, col int32, v int64) {
		y, x := int64(row)-int64(p.Bounds.Top), int64(col)-int64(p.Bounds.Left)
		if x == q.along.end || y == q.across.end {
			return // it reaches no cell
		}
		switch {
		case x > 0 && y > 0:
			q.marks = append(q.marks, entry{x<<32 | y, v})
		case x > 0:
			q.along.steps = append(q.along.steps, entry{x, v})
		case y > 0:
			q.across.steps = append(q.across.steps, entry{y, v})
		default:
			q.base += v
		}
	}
	for patch := range p.Patches {
		mark(patch.Top, patch.Left, patch.Value)
		mark(patch.Top, patch.Right, -patch.Value)
		mark(patch.Bottom, patch.Left, -patch.Value)
		mark(patch.Bottom, patch.Right, patch.Value)
	}
	for _, steps := range []*[]entry{&q.along.steps, &q.across.steps} {
		s.sort(*steps)
		*steps = combine(*steps)
	}
	return q
}

// valueBounds returns values that no cell is below or above. They are attained
// if the part has no marks.
func (q *part) valueBounds() (least, greatest int64) {
	alongLeast, alongGreatest := extremeSums(q.along.steps)
	acrossLeast, acrossGreatest := extremeSums(q.across.steps)
	// A patch has at most two marks of each sign, so these totals fit unsigned.
	var falls, rises uint64
	for _, m := range q.marks {
		negative := m.value >> 63
		falls, rises = falls-uint64(m.value&negative), rises+uint64(m.value&^negative)
	}
	// The first row's values are real cells, so only the rest can overflow.
	return -raise(raise(-(q.base+alongLeast), uint64(-acrossLeast)), falls),
		raise(raise(q.base+alongGreatest, uint64(acrossGreatest)), rises)
}

func extremeSums(steps []entry) (least, greatest int64) {
	var sum int64
	for _, step := range steps {
		sum += step.value
		least, greatest = min(least, sum), max(greatest, sum)
	}
	return least, greatest
}

// raise returns v+by, or the greatest int64 if that is less.
func raise(v int64, by uint64) int64 { return v + int64(min(by, math.MaxInt64-uint64(v))) }

func (q *part) transpose() {
	q.along, q.across = q.across, q.along
	for i := range q.marks {
		q.marks[i].key = int64(bits.RotateLeft64(uint64(q.marks[i].key), 32))
	}
}

// cut divides a part that has marks. Marks in the first half become steps of the
// second, which are stored in room.
func (q part) cut(s *sorter, room func(n int) []entry) (first, second part) {
	// Both halves get all the steps across, so those should be the fewer.
	if len(q.across.steps) > len(q.along.steps) {
		q.transpose()
	}
	at := medianPosition(q.marks)
	n := partition(q.marks, (at+1)<<32)
	first, second = q, q
	first.along.end, second.along.start = at, at
	first.marks, second.marks = q.marks[:n], q.marks[n:]

	steps := q.along.steps
	i := sort.Search(len(steps), func(i int) bool { return steps[i].key >= at })
	first.along.steps = steps[:i]
	if i < len(steps) && steps[i].key == at {
		i++
	}
	second.along.steps = steps[i:]
	for _, step := range steps[:i] {
		second.base += step.value
	}

	first.transpose()
	steps = room(len(q.across.steps) + n)
	s.sortUsing(first.marks, steps)
	second.across.steps = merge(steps, q.across.steps, first.marks)
	for i := n - 1; i >= 0; i-- {
		if int64(uint32(first.marks[i].key)) == at { // on the cut, so not inside
			n--
			first.marks[i] = first.marks[n]
		}
	}
	first.marks = first.marks[:n]
	return first, second
}

// medianPosition estimates the median from a sample.
func medianPosition(marks []entry) int64 {
	var sample [31]int64
	n := min(len(sample), 1+len(marks)/4|1, len(marks))
	for i := range n {
		// Patches leave their marks in fours, so the odd offset varies the corner.
		sample[i] = marks[min((2*i+1)*len(marks)/(2*n)+i&1, len(marks)-1)].key >> 32
	}
	slices.Sort(sample[:n])
	return sample[n/2]
}

// partition moves the marks with a key below limit to the front and counts them.
// It swaps every mark rather than take a branch that cannot be predicted.
func partition(marks []entry, limit int64) (n int) {
	for i, m := range marks {
		marks[i], marks[n] = marks[n], m
		n += int(uint64(m.key-limit) >> 63)
	}
	return n
}

// merge returns, in out, the sorted steps and the marks, sorted along, as steps.
// Entries at one position become one, or none if they cancel.
func merge(out, steps, marks []entry) []entry {
	out = out[:len(steps)+len(marks)]
	n, i := 0, 0
	for _, m := range marks {
		at := m.key >> 32
		for ; i < len(steps) && steps[i].key <= at; i, n = i+1, n+1 {
			out[n] = steps[i]
		}
		if n == 0 || out[n-1].key != at {
			out[n] = entry{at, m.value}
			n++
			continue
		}
		out[n-1].value += m.value
		if out[n-1].value == 0 {
			n--
		}
	}
	return append(out[:n], steps[i:]...)
}

// combine is merge for one list, in place.
func combine(entries []entry) []entry {
	out := entries[:0]
	for _, e := range entries {
		last := len(out) - 1
		if last < 0 || out[last].key != e.key {
			out = append(out, e)
			continue
		}
		out[last].value += e.value
		if out[last].value == 0 {
			out = out[:last]
		}
	}
	return out
}

// levels appends to out each stretch of s between steps, as its value and length.
func (s *side) levels(out []entry, value int64) []entry {
	position := s.start
	for _, step := range s.steps {
		out = append(out, entry{value, step.key - position})
		position, value = step.key, value+step.value
	}
	return append(out, entry{value, s.end - position})
}
