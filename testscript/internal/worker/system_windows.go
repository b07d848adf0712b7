package worker

import "syscall"

// A child on Windows inherits no numbered descriptors, so tools run in the runner's process.
const hasWorkers = false

func ownGroup() *syscall.SysProcAttr { return nil }

func killGroup(int) {}

func keepPipesFromChildren() {}
