package edit

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// An instruction's flags, attributes and metadata are promises that hold for its operands at its place.
// Every pass that lets one instruction stand for another, or runs one where it did not run, weakens them here.

// CanMerge reports whether two instructions with the same operation have attributes that one instruction can honour.
func CanMerge(a, b *ir.Instr) bool {
	_, ok := intersectAttrLists(a.Context(), a.Attrs(), b.Attrs())
	return ok
}

// Replace points the uses of redundant at an equal value that dominates it, weakens that value to fit, and erases redundant.
func Replace(redundant *ir.Instr, v ir.Value) {
	Weaken(v, redundant)
	redundant.ReplaceAndErase(v)
}

// Weaken makes v, which stays where it is, promise no more than redundant, whose uses it is about to take over.
func Weaken(v ir.Value, redundant *ir.Instr) {
	kept := match.Instr(v)
	switch {
	case kept == nil:
	case kept.Op() == redundant.Op():
		intersect(kept, redundant, false)
	case redundant.Is(ir.OpExtractValue) && kept.Op().IsBinary(): // The result of an overflow intrinsic is never poison.
		kept.ClearFlags(ir.PoisonFlags)
	}
}

// Merge makes kept fit to run in the place of both itself and other, as when both are hoisted or sunk into one.
// They must satisfy [CanMerge]. It changes no uses.
func Merge(kept, other *ir.Instr) {
	intersect(kept, other, true)
	if kept.Pointer() != nil {
		kept.SetAlign(min(kept.Align(), other.Align()))
	} else if kept.Is(ir.OpAlloca) {
		kept.SetAlign(max(kept.Align(), other.Align()))
	}
	if kept.TailKind() == ir.Tail && other.TailKind() != ir.Tail {
		kept.SetTailKind(other.TailKind())
	}
	if loc := MergedLoc(kept.Context(), kept.Loc(), other.Loc()); loc != nil {
		kept.SetLoc(loc)
	} else {
		DropLoc(kept)
	}
}

func intersect(kept, other *ir.Instr, moves bool) {
	kept.SetFlags(kept.Flags() & other.Flags())
	if attrs, ok := intersectAttrLists(kept.Context(), kept.Attrs(), other.Attrs()); ok {
		kept.SetAttrs(attrs)
	} else {
		kept.RemoveAttrs(ir.RetSlot, poisonAttrs[:]...)
	}
	// With !noundef a broken promise is undefined behaviour at kept, so if kept stays, the promise holds.
	proven := !moves && kept.Metadata(ir.MDNoUndef) != nil
	for _, a := range kept.Attachments() {
		kept.SetMetadata(a.Kind, mergedMetadata(kept.Context(), a, other.Metadata(a.Kind), moves, proven))
	}
}

var (
	poisonAttrs    = [...]ir.AttrKind{ir.AttrNonNull, ir.AttrAlign, ir.AttrRange, ir.AttrNoFPClass}
	poisonMetadata = [...]ir.AttachmentKind{ir.MDRange, ir.MDNonNull, ir.MDAlign}
)

// DropPoisonPromises removes all that could make in poison for operands that are not.
func DropPoisonPromises(in *ir.Instr) {
	in.ClearFlags(ir.PoisonFlags)
	in.RemoveAttrs(ir.RetSlot, poisonAttrs[:]...)
	for _, kind := range poisonMetadata {
		in.SetMetadata(kind, nil)
	}
}

// HasPoisonPromises reports whether [DropPoisonPromises] would change in.
func HasPoisonPromises(in *ir.Instr) bool {
	return in.Flags()&ir.PoisonFlags != 0 || slices.ContainsFunc(poisonAttrs[:], in.Attrs().Ret().Has) ||
		slices.ContainsFunc(in.Attachments(), func(a ir.Attachment) bool { return slices.Contains(poisonMetadata[:], a.Kind) })
}

// DropUndefinedPromises removes the attributes and metadata whose violation is undefined behaviour, for an
// instruction that will run where it did not. Metadata of the kinds in keep stays.
func DropUndefinedPromises(in *ir.Instr, keep ...ir.AttachmentKind) {
	for _, a := range in.Attachments() {
		harmless := a.Kind == ir.MDAnnotation || a.Kind == ir.MDFPMath || a.Kind == ir.MDProf || slices.Contains(poisonMetadata[:], a.Kind)
		if !harmless && !slices.Contains(keep, a.Kind) {
			in.SetMetadata(a.Kind, nil)
		}
	}
	for slot := ir.RetSlot; slot < in.Attrs().End(); slot++ {
		in.RemoveAttrs(slot, ir.AttrNoUndef, ir.AttrDereferenceable, ir.AttrDereferenceableOrNull)
	}
}

// Speculate moves in before an instruction at which it did not always run. It must be safe to run there.
func Speculate(in, before *ir.Instr) {
	DropUndefinedPromises(in)
	DropLoc(in)
	in.MoveBefore(before)
}
