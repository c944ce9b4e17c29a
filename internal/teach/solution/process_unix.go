//go:build unix

package solution

import (
	"os"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func killGroup(leader *os.Process) error { return syscall.Kill(-leader.Pid, syscall.SIGKILL) }

// killSurvivors ends the children of a process that has ended. There are seldom any.
func killSurvivors(leader *os.Process) { _ = killGroup(leader) }
