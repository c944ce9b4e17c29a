package solution

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// usageOf adds up a process and the others of its group. The leader's own
// usage would leave out a child that does the work, as under a shell.
func usageOf(leader *os.Process) usage {
	// In proc_pid_stat(5), counted from the field after the name: the group, four times in ticks, and the pages in memory.
	const group, firstTime, endTime, residentPages = 2, 11, 15, 21
	const tick = 10 * time.Millisecond
	sum := usage{cpu: time.Nanosecond}             // so that no time at all is not taken for unknown
	paths, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is sound
	for _, path := range paths {
		stat, _ := os.ReadFile(path) // the process may have gone
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if len(fields) <= residentPages || fields[group] != strconv.Itoa(leader.Pid) {
			continue
		}
		for _, field := range fields[firstTime:endTime] {
			ticks, _ := strconv.Atoi(field)
			sum.cpu += time.Duration(ticks) * tick
		}
		pages, _ := strconv.ParseInt(fields[residentPages], 10, 64)
		sum.bytes += pages * int64(os.Getpagesize())
	}
	return sum
}
