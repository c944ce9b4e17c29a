package solution

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func killGroup(leader *os.Process) error {
	return exec.Command("taskkill", "/F", "/T", "/PID", strconv.Itoa(leader.Pid)).Run()
}

// killSurvivors can do nothing: Windows forgets the tree of a process that has ended.
func killSurvivors(*os.Process) {}
