//go:build unix

package worker

import "syscall"

const hasWorkers = true

// ownGroup keeps Ctrl-C from a worker, whose call the runner cancels instead, and lets its children be found.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func killGroup(leader int) {
	_ = syscall.Kill(-leader, syscall.SIGKILL) // It may have ended already.
}

func keepPipesFromChildren() {
	for _, descriptor := range []int{requestsDescriptor, repliesDescriptor, lifelineDescriptor} {
		syscall.CloseOnExec(descriptor)
	}
}
