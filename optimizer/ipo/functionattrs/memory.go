package functionattrs

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// inferMemory gives all functions of the group the union of their effects.
func (g group) inferMemory() {
	// passedOn is what calls within the group add, if it turns out that the group touches its arguments' memory.
	var effects, passedOn ir.MemoryEffects
	for _, f := range g.functions {
		if isInexact(f) {
			effects |= f.MemoryEffects()
			continue
		}
		var own ir.MemoryEffects
		aa := alias.New(f)
		for in := range f.Instrs {
			if isCovered(in, own|^f.MemoryEffects()) {
				continue
			}
			if g.calledBy(in) && !in.HasBundles() && !alias.CopiesArgs(in) {
				passedOn |= throughArguments(aa, in, ir.ModRef)
			} else if in.MayAccessMemory() || in.IsCall() { // Passing byval reads, even if the callee does not.
				own |= effectsOf(aa, in)
			}
		}
		for _, arg := range f.Args() {
			if arg.Attrs().Has(ir.AttrInAlloca) || arg.Attrs().Has(ir.AttrPreallocated) {
				own |= ir.Only(ir.ArgMem, ir.ModRef) // The call itself clobbers these.
			}
		}
		effects |= own & f.MemoryEffects()
	}
	effects |= passedOn & ir.Everywhere(effects.On(ir.ArgMem))
	for _, f := range g.functions {
		narrowed := effects & f.MemoryEffects()
		if narrowed == f.MemoryEffects() {
			continue
		}
		f.AddAttrs(ir.FnSlot, ir.MemoryAttr(narrowed))
		for i := 0; i < len(f.Args()) && !narrowed.On(ir.ArgMem).Writes(); i++ {
			f.RemoveAttrs(ir.Slot(i), ir.AttrWritable) // It is invalid without such a write.
		}
	}
}

// isCovered reports whether in is a plain load or store that can add nothing to some effects, wherever it points.
func isCovered(in *ir.Instr, effects ir.MemoryEffects) bool {
	access := ir.Ref
	if in.Is(ir.OpStore) {
		access = ir.Mod
	} else if !in.Is(ir.OpLoad) {
		return false
	}
	most := ir.Only(ir.ArgMem, access) | ir.Only(ir.ErrnoMem, access) | ir.Only(ir.OtherMem, access)
	return most&^effects == 0 && in.IsSimple()
}

// effectsOf returns what a caller can see of an instruction.
func effectsOf(aa *alias.Analysis, in *ir.Instr) ir.MemoryEffects {
	if in.Intrinsic() == intrinsic.PseudoProbe {
		return 0
	}
	if in.IsCall() {
		declared := alias.Effects(in)
		// Any other memory may be that of an argument that was captured earlier.
		others := declared.Without(ir.ArgMem) | ir.Only(ir.ArgMem, declared.On(ir.OtherMem))
		return others | throughArguments(aa, in, declared.On(ir.ArgMem))
	}
	access := ir.NoAccess
	if in.MayReadMemory() {
		access |= ir.Ref
	}
	if in.MayWriteMemory() {
		access |= ir.Mod
	}
	switch {
	case in.Is(ir.OpVAArg):
		return through(aa, in.Operand(0), access)
	case in.Pointer() == nil:
		return ir.Everywhere(access)
	case alias.MaySynchronize(in) && !isPrivate(in.Pointer()):
		// After an acquire or a release, other threads may have read and written anything.
		return ir.AnyMemoryEffects
	case in.IsVolatile():
		return through(aa, in.Pointer(), access) | ir.Only(ir.InaccessibleMem, access)
	}
	return through(aa, in.Pointer(), access)
}

// isPrivate reports whether ptr points into an alloca that no other thread can know.
func isPrivate(ptr ir.Value) bool {
	alloca := match.Op(facts.UnderlyingObject(ptr), ir.OpAlloca)
	return alloca != nil && capture.Of(alloca).IsNone()
}

func throughArguments(aa *alias.Analysis, call *ir.Instr, access ir.Access) (effects ir.MemoryEffects) {
	if call.TailKind() == ir.MustTail && call.Func().Signature().IsVariadic() {
		effects = ir.Only(ir.ArgMem, access) // The function's variadic arguments are passed on, and are no operands.
	}
	for i := 0; i < call.NumArgs() && access != ir.NoAccess; i++ {
		if arg := call.Arg(i); arg.Type().Scalar().IsPtr() {
			effects |= through(aa, arg, access)
		}
	}
	return effects
}

// through returns what a caller can see of an access through a pointer.
func through(aa *alias.Analysis, ptr ir.Value, access ir.Access) (effects ir.MemoryEffects) {
	elsewhere := ir.Only(ir.OtherMem, access) | ir.Only(ir.ErrnoMem, access)
	if !ptr.Type().IsPtr() {
		return elsewhere | ir.Only(ir.ArgMem, access)
	}
	if access &= aa.Allowed(alias.Location{Ptr: ptr}); access == ir.NoAccess {
		return 0
	}
	elsewhere &= ir.Everywhere(access)
	for _, object := range facts.UnderlyingObjects(ptr) {
		switch _, argument := object.(*ir.Arg); {
		case match.Op(object, ir.OpAlloca) != nil:
		case argument:
			effects |= ir.Only(ir.ArgMem, access)
		case alias.IsIdentifiedObject(object):
			effects |= elsewhere
		default:
			effects |= elsewhere | ir.Only(ir.ArgMem, access)
		}
	}
	return effects
}
