// Package parallel spreads a loop, or a stream of jobs, over threads.
package parallel

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// Ranges calls work with ranges that together are 0 to n, on so many threads, or for 0 on one a CPU.
func Ranges(threads, n int, work func(first, end int)) {
	const rangesPerThread = 8 // enough to even out the work, and too few for what each sets up to cost anything
	threads = min(n, cmp.Or(threads, runtime.GOMAXPROCS(0)))
	ranges := min(n, threads*rangesPerThread)
	var taken atomic.Int64
	workOn := func() {
		for i := int(taken.Add(1)); i <= ranges; i = int(taken.Add(1)) {
			work(n*(i-1)/ranges, n*i/ranges)
		}
	}
	var helpers sync.WaitGroup
	for range threads - 1 {
		helpers.Go(workOn)
	}
	workOn()
	helpers.Wait()
}
