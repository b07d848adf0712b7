//go:build !linux

package heap

const canPrefault = false

func populate(_, _ uintptr) {}

func preferHugePages(_, _ uintptr) {}
