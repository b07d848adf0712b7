package target

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/triple"
)

// PrefersRelativeTables reports whether a module's tables of addresses are better stored as 32-bit offsets. That
// spares position-independent code a relocation for each entry, and needs all of its data within 2 GiB.
func PrefersRelativeTables(m *ir.Module) bool {
	const largestNearModel = 2 // tiny, small and kernel; medium and large follow
	t := triple.Parse(m.Triple())
	hasRelocation := t.Arch == triple.X8664 || t.Arch == triple.AArch64 && !t.IsDarwin()
	return hasRelocation && flagNumber(m, "PIC Level") > 0 && flagNumber(m, "Code Model") <= largestNearModel
}

// flagNumber returns the value of a module flag, or 0.
func flagNumber(m *ir.Module, name string) uint64 {
	if flag, ok := m.Flag(name).(*ir.MDValue); ok {
		if n, ok := flag.Value().(*ir.ConstInt); ok {
			return n.Value().Uint64()
		}
	}
	return 0
}
