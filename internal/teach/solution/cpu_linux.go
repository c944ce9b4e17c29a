package solution

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// groupCPU returns the processor time that a process and those of its group have had. Its
// own usage would leave out a child that does the work, as under a shell.
func groupCPU(leader *os.Process) time.Duration {
	// In proc_pid_stat(5), counted from the field after the name: the group, and four times in ticks.
	const group, firstTime, endTime, tick = 2, 11, 15, 10 * time.Millisecond
	cpu := time.Nanosecond                         // so that none at all is not taken for unknown
	paths, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is sound
	for _, path := range paths {
		stat, _ := os.ReadFile(path) // the process may have gone
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if len(fields) < endTime || fields[group] != strconv.Itoa(leader.Pid) {
			continue
		}
		for _, field := range fields[firstTime:endTime] {
			ticks, _ := strconv.Atoi(field)
			cpu += time.Duration(ticks) * tick
		}
	}
	return cpu
}
