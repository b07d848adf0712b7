package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// This file simplifies allocas, and the intrinsics that mark the use of the stack.

// alloca T, N => alloca [N x T]; any other count has the width of an offset
func (c *combiner) canonicalAlloca(in *ir.Instr) ir.Value {
	size, one := in.Operand(0), c.ctx.I32(1)
	n, fixed := match.Int(size)
	switch {
	case size == ir.Value(one):
		return nil
	case fixed && n.IsOne(), ir.IsUndefOrPoison(size):
		return c.setOperand(in, 0, one)
	case fixed && n.FitsUint64() && !in.AllocatedType().IsScalable():
		in.SetAllocatedType(c.ctx.Array(in.AllocatedType(), n.Uint64()))
		return c.setOperand(in, 0, one)
	case size.Type() != c.layout.IndexType(in.Type()):
		return c.setOperand(in, 0, c.b.IntCast(size, c.layout.IndexType(in.Type()), false))
	}
	return nil
}

// An alloca that is only ever a copy of constant memory is that memory.
//
// A read that comes before the copy, or lies beyond it, saw undef, and may as well see the constant, unless that holds
// poison.
func (c *combiner) allocaOfConstant(in *ir.Instr) ir.Value {
	if in.HasMoreUsesThan(maxScan) {
		return nil
	}
	copying, markers := soleCopyInto(in)
	size, fixed := facts.AllocaSize(c.layout, in)
	if copying == nil || !fixed {
		return nil
	}
	source := copying.Arg(1)
	if !ir.IsConstant(source) || source.Type() != in.Type() || !c.q.Dereferenceable(source, size, in.Align()) {
		return nil // It must be there wherever the alloca was, and allow every access that the alloca did.
	}
	if init := facts.UnderlyingObject(source).(*ir.Variable).Init(); init != nil && holdsPoison(init) {
		return nil
	}
	for _, user := range append(markers, copying) {
		c.erase(user)
	}
	return source
}

func holdsPoison(k ir.Constant) bool {
	return ir.IsPoison(k) || slices.ContainsFunc(ir.Parts(k), holdsPoison)
}

// soleCopyInto returns the copy from constant memory that is the only write to an alloca, and its lifetime markers.
// The copy is nil if there is another write, or if the address can be seen.
func soleCopyInto(alloca *ir.Instr) (copying *ir.Instr, markers []*ir.Instr) {
	pointers := []*ir.Instr{alloca}
	for i := 0; i < len(pointers); i++ {
		for use := range pointers[i].Uses() {
			user := use.User()
			derives := user.Is(ir.OpGEP) || user.Is(ir.OpSelect) || user.Is(ir.OpPhi)
			copies := user.IsMemIntrinsic() && user.Arg(1).Type().IsPtr() && !user.IsVolatile()
			switch {
			case user.Is(ir.OpLoad) && user.IsSimple(), copies && use.Index() != 0:
			case derives && len(pointers) < maxUsers:
				if !slices.Contains(pointers, user) {
					pointers = append(pointers, user)
				}
			case user.IsLifetimeMarker():
				markers = append(markers, user)
			case copies && copying == nil && i == 0 && isConstantMemory(user.Arg(1)):
				copying = user
			case copies || !user.IsCall() || !onlyReads(user, use.Index()):
				return nil, nil
			}
		}
	}
	return copying, markers
}

// onlyReads reports whether a call neither writes through argument i nor lets it escape.
func onlyReads(call *ir.Instr, i int) bool {
	slot := ir.Slot(i)
	if i >= call.NumArgs() || call.HasAttr(slot, ir.AttrInAlloca) || call.IsVolatile() {
		return false
	}
	attr, has := call.Attr(slot, ir.AttrCaptures)
	mayKeep := !has || !attr.Captures().IsNone()
	switch {
	case call.HasAttr(slot, ir.AttrByVal):
		return true // The callee sees a copy.
	case !call.MayWriteMemory() && !call.HasUses():
		return true // It has nowhere to put the address.
	}
	return !mayKeep && (!call.MayWriteMemory() || isReadOnlyArg(call, slot))
}

func isReadOnlyArg(call *ir.Instr, slot ir.Slot) bool {
	return call.HasAttr(slot, ir.AttrReadOnly) || call.HasAttr(slot, ir.AttrReadNone)
}

// Nothing can guess the address of an alloca, so if it goes nowhere but to comparisons, they find it different.
func (c *combiner) compareWithUnescaped(in *ir.Instr) ir.Value {
	if !in.Predicate().IsEquality() || !in.Operand(0).Type().IsPtr() {
		return nil
	}
	for _, v := range in.Operands {
		alloca := match.Op(facts.UnderlyingObject(v), ir.OpAlloca)
		if alloca == nil {
			continue
		}
		// They are all folded at once, so that none is left to disagree.
		compares := comparesWithOthers(alloca)
		for _, cmp := range compares {
			c.replace(cmp, ir.Bool(cmp.Type(), cmp.Predicate() == ir.IntNE))
			c.erase(cmp)
		}
		if len(compares) > 0 {
			return in
		}
	}
	return nil
}

// comparesWithOthers returns the tests whether a pointer into alloca equals one that is not.
// It returns nil if the address can be seen in another way.
func comparesWithOthers(alloca *ir.Instr) (compares []*ir.Instr) {
	pointers, budget := []*ir.Instr{alloca}, maxScan
	for i := 0; i < len(pointers); i++ {
		for use := range pointers[i].Uses() {
			user := use.User()
			accesses := user.Is(ir.OpLoad) || user.Is(ir.OpStore) && use.Index() == 1 || user.IsMemIntrinsic()
			switch {
			case budget == 0:
				return nil
			case user.Is(ir.OpGEP):
				pointers = append(pointers, user)
			case user.Is(ir.OpICmp) && user.Predicate().IsEquality():
				if at := slices.Index(compares, user); at >= 0 {
					compares = slices.Delete(compares, at, at+1) // Both sides point into the alloca.
				} else {
					compares = append(compares, user)
				}
			case user.IsVolatile(), !accesses && !user.IsLifetimeMarker():
				return nil
			}
			budget--
		}
	}
	return compares
}

// A lifetime.end goes, with its lifetime.start, if nothing uses the memory between them.
func (c *combiner) emptyLifetime(end *ir.Instr) ir.Value {
	sanitizers := []ir.AttrKind{
		ir.AttrSanitizeAddress, ir.AttrSanitizeMemory, ir.AttrSanitizeHWAddress, ir.AttrSanitizeMemTag,
	}
	if slices.ContainsFunc(sanitizers, c.fn.HasFnAttr) {
		return nil // The markers are what makes a later access an error.
	}
	return c.emptyRange(end, intrinsic.LifetimeStart)
}

// An end marker goes, with its start marker, if nothing but other markers lies between them.
func (c *combiner) emptyRange(end *ir.Instr, starts ...intrinsic.ID) ir.Value {
	budget := maxScan
	for in := end.Prev(); in != nil && budget > 0; in, budget = in.Prev(), budget-1 {
		switch id := in.Intrinsic(); {
		case id == end.Intrinsic():
		case !slices.Contains(starts, id):
			return nil
		case id == intrinsic.VACopy && in.Arg(1) == end.Arg(0):
			return nil // It starts another list, but reads this one.
		case in.Arg(0) == end.Arg(0):
			c.erase(in)
			return c.erase(end)
		}
	}
	return nil
}

// A stackrestore goes if no alloca or call can tell.
func (c *combiner) redundantStackRestore(in *ir.Instr) ir.Value {
	if save := match.Intrinsic(in.Arg(0), intrinsic.StackSave); save != nil && save.Block() == in.Block() {
		other := save.Next()
		for other != in && !mayUseStack(other) && other.Intrinsic() != intrinsic.StackRestore {
			other = other.Next()
		}
		if other == in {
			return c.erase(in) // The stack has not moved since it was saved.
		}
	}
	for other := in.Next(); other != nil && !mayUseStack(other); other = other.Next() {
		if other.Intrinsic() == intrinsic.StackRestore || other.Is(ir.OpRet) || other.Is(ir.OpResume) {
			return c.erase(in) // The stack is set again before anything needs the room.
		}
	}
	return nil
}

// mayUseStack reports whether in may move the stack pointer or depend on it. A stackrestore does not count.
func mayUseStack(in *ir.Instr) bool {
	switch id := in.Intrinsic(); {
	case id == intrinsic.None:
		return in.Is(ir.OpAlloca) || in.IsCall()
	case id == intrinsic.StackRestore, id == intrinsic.Assume, in.IsLifetimeMarker(), in.IsMemIntrinsic():
		return false
	default:
		return id == intrinsic.StackSave || in.MayHaveSideEffects()
	}
}
