package alias

import (
	"slices"

	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// SurvivesWriteBack reports whether memory stays as it is if the value that a load or a store accesses is loaded and
// stored again. Each byte of memory is poison or not by itself, but one such byte makes poison of a whole scalar. So
// every write that may have run by then must have covered the scalar whole, or not at all. A type with padding, such as
// i1, reads fewer bits than it overwrites, so there every such write must have had that type.
func SurvivesWriteBack(access *ir.Instr, mayHaveRun func(*ir.Instr) bool) bool {
	const maxUses = 200
	t, unit := access.AccessType(), scalarBytes(access)
	mayHavePadding := t.IsAggregate() || access.Layout().SizeInBits(t) != 8*access.Layout().StoreSize(t)
	if unit == 1 && !mayHavePadding {
		return true
	}
	object := match.Instr(facts.UnderlyingObject(access.Pointer()))
	isFresh := object.Is(ir.OpAlloca) || object != nil && libcalls.InitialValue(object, t) != nil
	if !isFresh || unit&(unit-1) != 0 || access.Align() < unit {
		return false
	}
	derived, uses := []*ir.Instr{object}, 0
	for i := 0; i < len(derived); i++ {
		for use := range derived[i].Uses() {
			user, effect := use.User(), capture.OfUse(use)
			mayWrite := effect.Captured&ir.CaptureProvenance != 0 || user.MayWriteMemory()
			mayFillPadding := mayHavePadding && user.AccessType() != t && !user.IsLifetimeMarker()
			isHarmful := mayWrite && (mayFillPadding || !writesWholeUnits(use, unit))
			if uses++; uses > maxUses || isHarmful && mayHaveRun(user) {
				return false
			}
			if effect.Passed != ir.CaptureNone && !slices.Contains(derived, user) {
				derived = append(derived, user)
			}
		}
	}
	return true
}

// MayRetype reports whether a store of the bytes that a load has found there may yet give the memory a new type. It
// must then stay, for it alone orders a later read of that type after the write that made the bytes.
// The members of a union are all tagged as characters, so that tag does not show that the type is the same.
func MayRetype(store, load *ir.Instr) bool {
	tag := store.Metadata(ir.MDTBAA)
	return tag != load.Metadata(ir.MDTBAA) || tag != nil && isCharacterType(tag.NodeAt(1))
}

// scalarBytes returns the size of each lane of what a load or a store accesses.
func scalarBytes(access *ir.Instr) int64 {
	return access.Layout().StoreSize(access.AccessType().Scalar())
}

// writesWholeUnits reports whether a use of an address leaves each aligned unit of so many bytes all poison or not
// poison at all, if it was so before.
func writesWholeUnits(use *ir.Use, unit int64) bool {
	switch in := use.User(); {
	case in.Is(ir.OpStore):
		if use.Index() != 1 || in.Align() < unit {
			return false
		}
		if t := in.AccessType(); t.IsAggregate() {
			return ir.IsZero(in.Operand(0)) && in.Layout().StoreSize(t)%unit == 0
		}
		return scalarBytes(in)%unit == 0
	case in.Intrinsic() == intrinsic.Memset:
		length, isConstant := ArgLocation(in, 0).Size.Exact()
		return isConstant && length%unit == 0 && int64(in.Attrs().Param(0).Int(ir.AttrAlign)) >= unit
	default:
		return in.IsLifetimeMarker()
	}
}
