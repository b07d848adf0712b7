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
	return hasRelocation && m.FlagInt("PIC Level") > 0 && m.FlagInt("Code Model") <= largestNearModel
}
