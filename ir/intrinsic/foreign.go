package intrinsic

import (
	"slices"
	"strings"
)

// This file has the little that is known of the intrinsics that have no row in the table.

// IsForeign reports whether the name is that of an intrinsic of a target that this package
// does not describe, such as "llvm.x86.rdtsc".
func IsForeign(functionName string) bool {
	rest, ok := strings.CutPrefix(functionName, Prefix)
	if !ok {
		return false
	}
	switch target, _, _ := strings.Cut(rest, "."); target {
	case "aarch64", "arm", "bpf", "dx", "hexagon", "loongarch", "mips", "nvvm", "ppc", "riscv",
		"s390", "spv", "ve", "wasm", "x86", "xcore":
		return true
	}
	return false
}

// IsForeignConvergent reports whether the name is that of an intrinsic of NVPTX, SPIR-V or DirectX in which lanes talk
// to each other or wait for each other. Those targets name such operations by family.
func IsForeignConvergent(functionName string) bool {
	rest, ok := strings.CutPrefix(functionName, Prefix)
	if !ok {
		return false
	}
	switch target, operation, _ := strings.Cut(rest, "."); target {
	case "nvvm":
		family, _, _ := strings.Cut(operation, ".")
		switch family {
		case "activemask", "bar", "elect", "exit", "ldmatrix", "match", "mbarrier", "mma", "movmatrix", "nanosleep",
			"redux", "setmaxnreg", "shfl", "stmatrix", "tcgen05", "vote", "wgmma", "wmma":
			return true
		}
		return strings.HasPrefix(family, "barrier")
	case "dx", "spv":
		words := strings.Split(operation, ".")
		return words[0] == "wave" || words[0] == "quad" || slices.Contains(words, "barrier")
	}
	return false
}
