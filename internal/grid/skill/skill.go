// Package skill checks the skills of "Undestroyed Buildings" and turns them
// into patches.
package skill

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

//go:generate go run -C ../../asmgen ./skills -out ../grid/skill/lists_amd64.s -stubs ../grid/skill/lists_amd64.go -pkg skill

// The types of skill.
const (
	Attack = 1
	Heal   = 2
)

// Fields names the numbers of a skill, in order.
var Fields = [...]string{"type", "r1", "c1", "r2", "c2", "degree"}

// Skill acts on rows R1 to R2 of columns C1 to C2, both ends included.
type Skill struct {
	Type, R1, C1, R2, C2, Degree int64

	Scale decimal.Scale // of Degree
}

type integer interface{ int | int32 | int64 }

// Of returns the skill written as the first six numbers of n.
func Of[T integer](n []T, scale decimal.Scale) Skill {
	return Skill{int64(n[0]), int64(n[1]), int64(n[2]), int64(n[3]), int64(n[4]), int64(n[5]), scale}
}

// Convert fills patches from skills written as six numbers each, and returns how
// many come before the first that is not valid on a board of this size. Check
// says why that one is not.
func Convert[T integer](patches []geom.Patch, numbers []T, rows, cols int) int {
	for i := range patches {
		n := (*[6]T)(numbers[6*i:])
		if !valid(n, uint(rows), uint(cols)) {
			return i
		}
		store(&patches[i], n)
	}
	return len(patches)
}

// ConvertLists is Convert for skills that each have a slice of their own. It may look at those
// that the patches have no room for.
func ConvertLists(patches []geom.Patch, lists [][]int, rows, cols int) int {
	done := convertFetching(patches, lists, rows, cols)
	rest := lists[done:len(patches)]
	// Each list is a cache miss. A loop this short has many of them under way at once.
	degrees := 0
	for _, numbers := range rest {
		if len(numbers) == len(Fields) {
			degrees |= numbers[5]
		}
	}
	runtime.KeepAlive(degrees)
	for i, numbers := range rest {
		if len(numbers) != len(Fields) || !valid((*[6]int)(numbers), uint(rows), uint(cols)) {
			return done + i
		}
		store(&patches[done+i], (*[6]int)(numbers))
	}
	return len(patches)
}

func valid[T integer](n *[6]T, rows, cols uint) bool {
	return uint(n[0]-Attack) <= Heal-Attack && n[5] >= 0 &&
		uint(n[1]) <= uint(n[3]) && uint(n[3]) < rows && uint(n[2]) <= uint(n[4]) && uint(n[4]) < cols
}

func store[T integer](p *geom.Patch, n *[6]T) {
	p.Top, p.Left, p.Bottom, p.Right = int32(n[1]), int32(n[2]), int32(n[3]+1), int32(n[4]+1)
	p.Value = int64(2*n[0]-3) * int64(n[5])
}

// Check returns what is wrong with s on a board of this size, if anything.
func (s Skill) Check(rows, cols int) error {
	switch {
	case s.Type != Attack && s.Type != Heal:
		return fmt.Errorf("type is %d; it must be 1 (attack) or 2 (heal)", s.Type)
	case s.Degree < 0:
		return fmt.Errorf("degree is %s; it must be 0 or more, as type gives the sign", s.Scale.Append(nil, s.Degree))
	}
	return cmp.Or(checkSpan("r", "row", s.R1, s.R2, rows), checkSpan("c", "column", s.C1, s.C2, cols))
}

// CheckOrder returns an error if the corners of s are reversed, wherever they lie.
func (s Skill) CheckOrder() error {
	return cmp.Or(checkOrder("r", s.R1, s.R2), checkOrder("c", s.C1, s.C2))
}

func checkOrder(letter string, first, last int64) error {
	if first <= last {
		return nil
	}
	return fmt.Errorf("%s2 is %d, before %s1, which is %d; reversed corners are not swapped",
		letter, last, letter, first)
}

func checkSpan(letter, unit string, first, last int64, size int) error {
	switch {
	case first < 0:
		return fmt.Errorf("%s1 is %d; the first %s is 0", letter, first, unit)
	case last < first:
		return checkOrder(letter, first, last)
	case last < int64(size):
		return nil
	case size == geom.MaxEdge:
		return fmt.Errorf("%s2 is %d, past the limit of 2^30 %ss", letter, last, unit)
	}
	return fmt.Errorf("%s2 is %d, off the grid, whose last %s is %d", letter, last, unit, size-1)
}

// CheckWidth returns an error unless n is the count of numbers in a skill.
func CheckWidth(n int) error {
	if n != len(Fields) {
		return fmt.Errorf("has %d numbers; a skill has 6: type, r1, c1, r2, c2, degree", n)
	}
	return nil
}
