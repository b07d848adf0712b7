package upgrade

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir/triple"
)

// DataLayout adds to a data layout the entries that its target has gained, since a back end refuses any layout but
// its current one. LLVM does that to bitcode, and not to text.
func DataLayout(text, targetTriple string) string {
	var l layout
	if text != "" {
		l = strings.Split(text, "-")
	}
	t := triple.Parse(targetTriple)
	switch t.Arch {
	case triple.AMDGCN:
		l.upgradeAMDGCN()
	case triple.R600:
		l.require("G", "G1")
		l.requireMangling()
	case "spir", "spir64", "spirv32", "spirv64":
		l.require("G", "G1")
	case "riscv64", "riscv64be", "loongarch64":
		if i := slices.Index(l, "n64"); i > 0 && i < len(l)-1 {
			l[i] = "n32:64"
		}
	case triple.AArch64, "aarch64_be", "aarch64_32":
		if text != "" {
			l.require("Fn32", "Fn32")
		}
		l.addMixedPointers()
	case triple.X86, triple.X8664:
		l.upgradeX86(t)
	case "sparc", "sparcel", "sparcv9", "powerpc64", "powerpc64le", "wasm32", "wasm64":
		l.alignI128()
	case "mips64", "mips64el":
		if !slices.Contains(l, "m:m") { // The o32 ABI has no i128.
			l.alignI128()
		}
	}
	if strings.HasPrefix(t.OS, "aix") && text != "" && !slices.Contains(l, "f64:32:64") {
		l.insertBefore("S128", "f64:32:64")
	}
	return strings.Join(l, "-")
}

// layout is the entries of a data layout.
type layout []string

func (l *layout) has(prefix string) bool {
	return slices.ContainsFunc(*l, func(entry string) bool { return strings.HasPrefix(entry, prefix) })
}

// require appends an entry unless one with that prefix is there.
func (l *layout) require(prefix, entry string) {
	if !l.has(prefix) {
		*l = append(*l, entry)
	}
}

// insertBefore appends the entry if next is not there.
func (l *layout) insertBefore(next, entry string) {
	at := slices.Index(*l, next)
	if at < 0 {
		at = len(*l)
	}
	*l = slices.Insert(*l, at, entry)
}

func (l *layout) replace(old, entry string) {
	if i := slices.Index(*l, old); i >= 0 {
		(*l)[i] = entry
	}
}

func (l *layout) requireMangling() {
	if !l.has("m:e") {
		*l = slices.Insert(*l, 0, "m:e")
	}
}

// upgradeAMDGCN adds the address space of globals, and the three of buffers, which are not integral.
func (l *layout) upgradeAMDGCN() {
	l.require("G", "G1")
	l.require("ni", "ni:7:8:9")
	if n := len(*l); (*l)[n-1] == "ni:7" || (*l)[n-1] == "ni:7:8" {
		(*l)[n-1] = "ni:7:8:9"
	}
	l.require("p7", "p7:160:256:256:32")
	l.require("p8", "p8:128:128:128:48")
	if (*l)[len(*l)-1] != "p8:128:128" {
		l.replace("p8:128:128", "p8:128:128:128:48")
	}
	l.require("p9", "p9:192:256:256:32")
	l.requireMangling()
}

// addMixedPointers adds the address spaces of __ptr32 and __ptr64 to a layout of the form that clang writes.
func (l *layout) addMixedPointers() {
	entries, at := *l, 2
	if len(entries) <= at || !strings.EqualFold(entries[0], "e") || !strings.HasPrefix(entries[1], "m:") {
		return
	}
	if entries[at] == "p:32:32" && len(entries) > at+1 {
		at++
	}
	if !l.has("p270:32:32") {
		*l = slices.Insert(entries, at, "p270:32:32", "p271:32:32", "p272:64:64")
	}
}

func (l *layout) alignI128() {
	if i := slices.Index(*l, "i64:64"); i > 0 && !l.has("i128:128") {
		*l = slices.Insert(*l, i+1, "i128:128")
	}
}

func (l *layout) upgradeX86(t triple.Triple) {
	l.addMixedPointers()
	if t.Arch == triple.X86 && t.IsWindows() && (t.Environment == "" || strings.HasPrefix(t.Environment, "msvc")) {
		l.replace("f80:32", "f80:128")
	}
	if len(*l) == 0 || (*l)[0] != "e" || l.has("i128:128") || strings.HasPrefix(t.OS, "elfiamcu") {
		return
	}
	// The entry goes after those for mangling, pointers and integers, if these all come first.
	comesFirst := func(entry string) bool { return strings.IndexAny(entry, "mpi") == 0 }
	at := 1
	for at < len(*l) && comesFirst((*l)[at]) {
		at++
	}
	if !slices.ContainsFunc((*l)[at:], comesFirst) {
		*l = slices.Insert(*l, at, "i128:128")
	}
}
