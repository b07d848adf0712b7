package edit

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// Replace points the uses of redundant at an equal value that dominates it, weakens that value to fit, and erases
// redundant. Two calls must satisfy [CanMerge].
//
//	%a = add nsw i32 %x, 1            %a = add i32 %x, 1
//	%b = add i32 %x, 1          =>
//	ret i32 %b                        ret i32 %a
func Replace(redundant *ir.Instr, v ir.Value) {
	Weaken(v, redundant)
	redundant.ReplaceAndErase(v)
}

// Weaken makes v, which stays where it is, promise no more than redundant, whose work it is about to take over.
// It also serves where there is no result, as for a fence that makes another needless.
func Weaken(v ir.Value, redundant *ir.Instr) {
	kept := match.Instr(v)
	if kept.Is(ir.OpExtractValue) {
		// The result of an overflow intrinsic may stand for plain arithmetic, which promises nothing of its operands.
		if _, _, call := facts.CheckedArithmetic(kept.Operand(0)); call != nil {
			DropPoisonPromises(call)
		}
	}
	switch {
	case kept == nil:
	case kept.Op() == redundant.Op():
		intersect(kept, redundant, func(t treatment) fate { return t.replaced })
	case redundant.Is(ir.OpExtractValue) && kept.Op().IsBinary():
		DropPoisonPromises(kept) // It stands for the result of an overflow intrinsic, which wraps.
	}
}

// Merge makes kept fit to run in the place of both itself and other, as when both are hoisted or sunk into one.
// They must satisfy [CanMerge]. It changes no uses.
func Merge(kept, other *ir.Instr) {
	intersect(kept, other, func(t treatment) fate { return t.merged })
	if kept.Pointer() != nil {
		kept.SetAlign(min(kept.Align(), other.Align())) // An access promises its alignment,
	} else if kept.Is(ir.OpAlloca) {
		kept.SetAlign(max(kept.Align(), other.Align())) // but an alloca provides it.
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

// intersect applies one column of the table to an instruction that now stands for another too.
func intersect(kept, other *ir.Instr, column func(treatment) fate) {
	if own := kept.Flags(); own != 0 {
		kept.SetFlags(own & (other.Flags() | flagsWhere(func(t treatment) bool { return column(t) == keep })))
	}
	meetCallAttrs(kept, other.Attrs())
	if theirs := other.Attrs(); mayBeCommuted(kept, other) {
		meetCallAttrs(kept, theirs.Set(0, theirs.Param(1)).Set(1, theirs.Param(0)))
	}
	defined := kept.Metadata(ir.MDNoUndef) != nil
	for _, own := range kept.Attachments() {
		rule, theirs := ruleFor(own.Kind), other.Metadata(own.Kind)
		if rule.about == Result && kept.Type() != other.Type() {
			theirs = nil // What holds for a result of another type says nothing of this one.
		}
		switch fate := column(rule.treatment); {
		case fate == drop:
			kept.SetMetadata(own.Kind, nil)
		case fate == meet, fate == meetUnlessDefined && !defined:
			kept.SetMetadata(own.Kind, CommonMetadata(kept.Context(), own.Kind, own.Node, theirs))
		}
	}
}

// CommonFlags returns the flags that all the values have. One that is no operation has none.
func CommonFlags(first ir.Value, others ...ir.Value) ir.Flags {
	flags := match.Flags(first)
	for _, v := range others {
		flags &= match.Flags(v)
	}
	return flags
}

// Speculate moves in before an instruction at which it did not always run. It must be safe to run there, and
// satisfy [CanMove].
func Speculate(in, before *ir.Instr) {
	DropUndefinedPromises(in)
	DropLoc(in)
	in.MoveBefore(before)
}

// AddressPredates reports whether a load's address is an offset from a pointer that is there before first, the earliest
// of the instructions that are speculated with it. Only then does a proof that the load is safe outlast the move:
// a pointer that is speculated too loses its promise to be dereferenceable.
func AddressPredates(load, first *ir.Instr) bool {
	for user := load; ; {
		address := match.Instr(user.Operand(0))
		if address == nil || address.Block() != first.Block() || address.ComesBefore(first) {
			return true
		}
		isOffset := address.Is(ir.OpGEP) || address.Is(ir.OpBitCast) || address.Is(ir.OpAddrSpaceCast)
		if !isOffset || !address.ComesBefore(user) { // In unreachable code an address may be an offset from itself.
			return false
		}
		user = address
	}
}

// DropUndefinedPromises is [Speculate] without the move: it removes the attributes and metadata that hold only where
// the instruction ran. Metadata of the kinds in stillTrue stays.
func DropUndefinedPromises(in *ir.Instr, stillTrue ...ir.AttachmentKind) {
	for _, a := range in.Attachments() {
		if ruleFor(a.Kind).speculated == drop && !slices.Contains(stillTrue, a.Kind) {
			in.SetMetadata(a.Kind, nil)
		}
	}
	in.SetAttrs(speculatedAttrs(in))
}

// LeaveRound removes what holds only within one round of a loop, from an instruction that is moved out of the loop
// or is made to stand for its runs in several rounds.
func LeaveRound(in *ir.Instr) {
	dropMetadata(in, func(r metadataRule) bool { return r.otherRound == drop })
}

// Restate is for an instruction that has got other operands, but gives the same result. Its flags spoke of the old
// operands, so it gets those that the caller has proved for the new ones.
func Restate(in *ir.Instr, proved ir.Flags) { in.SetFlags(proved) }

// Regrouped returns the flags that are left for floating-point arithmetic that is rewritten under reassoc. That
// licence allows another result, but not poison, and a new partial result may overflow where no old one did. The
// infinity may then meet a zero, or one of the other sign, so nnan goes as well as ninf. See LangRef,
// "Rewrite-based flags".
//
//	(max + -max) + max    =>    (max + max) + -max
func Regrouped(flags ir.Flags) ir.Flags { return flags &^ (ir.NoNaNs | ir.NoInfs) }

// SetArg gives a call another argument, and removes what the call promised about the old one.
func SetArg(call *ir.Instr, i int, v ir.Value) {
	call.SetOperand(i, v)
	set := call.Attrs().Param(i)
	isPromise := func(a ir.Attr) bool { return attrRule(set, a.Kind) != binding }
	call.SetAttrs(call.Attrs().Set(ir.Slot(i), set.RemoveIf(isPromise)))
}

// Repurpose is for an instruction that will give another result than it did, as when bits that nobody reads change.
// Nothing that it promised need hold any more. Licences, such as reassoc, stay.
func Repurpose(in *ir.Instr) {
	DropPoisonPromises(in)
	DropUndefinedPromises(in)
}

// DropPoisonPromises removes all that could make in poison for operands that are not.
func DropPoisonPromises(in *ir.Instr) {
	in.ClearFlags(flagsWhere(poisons))
	in.SetAttrs(withoutAttrs(in.Attrs(), poisons))
	dropMetadata(in, func(r metadataRule) bool { return r.poisons })
}

// HasPoisonPromises reports whether [DropPoisonPromises] would change in.
func HasPoisonPromises(in *ir.Instr) bool {
	return in.Flags()&flagsWhere(poisons) != 0 || withoutAttrs(in.Attrs(), poisons) != in.Attrs() ||
		slices.ContainsFunc(in.Attachments(), func(a ir.Attachment) bool { return ruleFor(a.Kind).poisons })
}

func poisons(t treatment) bool { return t.poisons }

func dropMetadata(in *ir.Instr, chosen func(metadataRule) bool) {
	for _, a := range in.Attachments() {
		if chosen(ruleFor(a.Kind)) {
			in.SetMetadata(a.Kind, nil)
		}
	}
}
