package process

import (
	"os/exec"
	"strconv"
)

func cancelWholeGroup(cmd *exec.Cmd) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
}

// HoldForks does nothing on Windows, where a child inherits only the files that it is given.
func HoldForks() (release func()) { return func() {} }
