// Command loops times a call of the library, or the plain loop that its user could write instead.
//
//	loops WORK library|loop    prints an answer, and the median time of one call in nanoseconds
package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/rectsum/rectsum"
)

// contest is two ways to one answer.
type contest struct {
	library, loop func() int64
	calls         int
}

var contests = map[string]func() contest{
	"sum": func() contest {
		return oneSum(500, 35_040, rectsum.Rect{Top: 100, Left: 9000, Bottom: 300, Right: 12_000})
	},
	"cell": func() contest {
		return oneSum(500, 35_040, rectsum.Rect{Top: 250, Left: 9000, Bottom: 251, Right: 9001})
	},
	"small-sum": func() contest { return oneSum(1000, 1000, rectsum.Rect{Top: 100, Left: 300, Bottom: 300, Right: 900}) },
	"table":     table,
	"copy":      fromMatrix,
}

func main() {
	c := contests[os.Args[1]]()
	call := map[string]func() int64{"library": c.library, "loop": c.loop}[os.Args[2]]
	var answer int64
	var times []time.Duration
	for range c.calls {
		start := time.Now()
		answer = call()
		times = append(times, time.Since(start))
		if times[0] > 10*time.Millisecond {
			runtime.GC() // so that each call finds the memory of the last
		}
	}
	slices.Sort(times)
	fmt.Println(answer, times[len(times)/2].Nanoseconds())
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func oneSum(rows, cols int, region rectsum.Rect) contest {
	type addition struct {
		rectsum.Rect
		value int64
	}
	random := rand.New(rand.NewPCG(1, 1))
	g := must(rectsum.New(rectsum.Rect{Bottom: rows, Right: cols}))
	var added []addition
	for range 50_000 {
		top, left := random.IntN(rows), random.IntN(cols)
		r := rectsum.Rect{Top: top, Left: left, Bottom: top + 1 + random.IntN(rows-top), Right: left + 1 + random.IntN(cols-left)}
		added = append(added, addition{r, random.Int64N(1000)})
		must(0, g.Add(r, added[len(added)-1].value))
	}
	loop := func() (sum int64) {
		for _, a := range added {
			height := max(0, min(a.Bottom, region.Bottom)-max(a.Top, region.Top))
			width := max(0, min(a.Right, region.Right)-max(a.Left, region.Left))
			sum += a.value * int64(height*width)
		}
		return sum
	}
	library := func() int64 { return must(g.Sums(context.Background(), []rectsum.Rect{region}))[0].Int64() }
	return contest{library, loop, 201}
}

const rows, cols = 3000, 4000

func matrix() [][]int {
	random := rand.New(rand.NewPCG(1, 1))
	cells := make([]int, rows*cols)
	for i := range cells {
		cells[i] = random.IntN(1000)
	}
	return slices.Collect(slices.Chunk(cells, cols))
}

// summedArea is the textbook's table, in one array, with a running sum for each row.
func summedArea(cells [][]int) []int64 {
	const stride = cols + 1
	sums := make([]int64, (rows+1)*stride)
	for r, row := range cells {
		above, own := sums[r*stride+1:][:len(row)], sums[(r+1)*stride+1:][:len(row)]
		var left int64
		for c, cell := range row {
			left += int64(cell)
			own[c] = above[c] + left
		}
	}
	return sums
}

func table() contest {
	cells := matrix()
	g := must(rectsum.FromMatrix(cells))
	library := func() int64 { return must(g.Table(context.Background())).Sum(g.Bounds()) }
	return contest{library, func() int64 { return summedArea(cells)[(rows+1)*(cols+1)-1] }, 11}
}

func fromMatrix() contest {
	cells := matrix()
	library := func() int64 {
		first := rectsum.Rect{Bottom: 1, Right: 1}
		return must(must(rectsum.FromMatrix(cells)).Sums(context.Background(), []rectsum.Rect{first}))[0].Int64()
	}
	return contest{library, func() int64 { return summedArea(cells)[cols+2] }, 11}
}
