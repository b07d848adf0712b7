package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file removes memory that the program cannot tell from none, whether an alloca or a call like malloc gives it.

// allocation is what becomes of such memory.
type allocation struct {
	site    *ir.Instr
	users   []*ir.Instr
	written bool
	read    bool
}

// Memory that is never both written and read, and whose address goes nowhere, need not exist.
func (c *combiner) unusedAllocation(in *ir.Instr) ir.Value {
	if !in.Is(ir.OpAlloca) && !libcalls.IsAllocation(in) {
		return nil
	}
	a := allocation{site: in}
	for pointers := []*ir.Instr{in}; len(pointers) > 0; pointers = pointers[1:] {
		for use := range pointers[0].Uses() {
			derived, ok := c.accountFor(&a, use)
			if !ok || a.read && a.written {
				return nil
			}
			if a.users = append(a.users, use.User()); derived {
				pointers = append(pointers, use.User())
			}
		}
	}
	// Sizes are folded first, while the pointers that lead to the site are still there.
	for _, user := range a.users {
		if user.Intrinsic() == intrinsic.ObjectSize {
			c.replace(user, libcalls.FoldObjectSize(user, true))
		}
	}
	records := ir.RecordsOf(in)
	for _, user := range a.users {
		if !user.Erased() {
			c.dropUser(user, in, records)
		}
	}
	for _, r := range records {
		if r.Kind == ir.RecordDeclare && r.Owner() != nil {
			r.Erase()
		}
	}
	return c.drop(in)
}

// drop erases an instruction whose result no longer matters. An invoke keeps its edges, and calls nothing.
func (c *combiner) drop(in *ir.Instr) ir.Value {
	if in.HasUses() {
		c.replace(in, ir.Poison(in.Type()))
	}
	if in.Is(ir.OpInvoke) {
		nothing := c.fn.Module().Intrinsic(intrinsic.DoNothing)
		c.b.MoveBefore(in).Insert(ir.NewCall(ir.CallSpec{
			Op: ir.OpInvoke, Signature: nothing.Signature(), Callee: nothing,
			Targets: []*ir.Block{in.Succ(0), in.Succ(1)},
		}))
	}
	return c.erase(in)
}

func (c *combiner) dropUser(user, site *ir.Instr, records []*ir.DebugRecord) {
	switch {
	case user.Is(ir.OpICmp):
		c.replace(user, ir.Bool(user.Type(), user.Predicate() == ir.IntNE))
	case user.Is(ir.OpLoad):
		c.replace(user, libcalls.InitialValue(site, user.Type()))
	case user.Is(ir.OpStore) && user.Pointer() == ir.Value(site):
		// A debugger can still be told what the variable would have held.
		size, _ := facts.AllocaSize(c.layout, site)
		for _, r := range records {
			isWholeVariable := r.Kind == ir.RecordDeclare && r.Expression.NumOperands() == 0
			if isWholeVariable && c.layout.StoreSize(user.AccessType()) == size {
				value := r.Clone(func(ir.Value) ir.Value { return user.Operand(0) })
				value.Kind, value.Loc = ir.RecordValue, edit.LineZero(c.ctx, r.Loc)
				user.AddDebugRecord(value)
			}
		}
	}
	c.drop(user)
}

// accountFor reports whether a use of the allocation can go with it, and whether the user points into it too.
func (c *combiner) accountFor(a *allocation, use *ir.Use) (derived, ok bool) {
	user := use.User()
	switch user.Op() {
	case ir.OpGEP, ir.OpBitCast, ir.OpAddrSpaceCast:
		return true, true
	case ir.OpICmp:
		testsSite := user.Predicate().IsEquality() && use.Value() == ir.Value(a.site)
		return false, testsSite && canSucceed(a.site) && c.isElsewhere(user.Operand(1-use.Index()), a.site)
	case ir.OpStore:
		a.written = true
		return false, use.Index() == 1 && user.Operand(0) != use.Value() && !user.IsVolatile()
	case ir.OpLoad:
		a.read = true
		return false, user.IsUnordered() && libcalls.InitialValue(a.site, user.Type()) != nil
	case ir.OpCall:
		return c.accountForCall(a, use)
	}
	return false, false
}

// isElsewhere reports whether a pointer differs from an allocation that has succeeded and has not escaped.
func (c *combiner) isElsewhere(ptr ir.Value, site *ir.Instr) bool {
	source, _ := match.Unary(ptr, ir.OpLoad)
	_, fromGlobal := source.(*ir.Variable)
	return c.isNull(ptr) || fromGlobal || ptr != ir.Value(site) && libcalls.IsAllocation(ptr)
}

// canSucceed reports whether an allocation is not bound to fail for its alignment.
func canSucceed(site *ir.Instr) bool {
	if libcalls.Of(site) != libcalls.AlignedAlloc {
		return true
	}
	align, ok := match.Int(site.Arg(0))
	size, alsoOK := match.Int(site.Arg(1))
	return ok && alsoOK && align.IsPowerOf2() && size.URem(align).IsZero()
}

func (c *combiner) accountForCall(a *allocation, use *ir.Use) (derived, ok bool) {
	call := use.User()
	if call.IsMemIntrinsic() {
		// A copy out of the memory must stay. Even undef changes the destination, which may have held poison.
		a.written = true
		return false, use.Index() == 0 && !call.IsVolatile()
	}
	switch call.Intrinsic() {
	case intrinsic.LifetimeStart, intrinsic.LifetimeEnd, intrinsic.InvariantStart, intrinsic.InvariantEnd,
		intrinsic.ObjectSize:
		return false, true
	case intrinsic.Assume:
		return false, match.IsOne(call.Arg(0))
	case intrinsic.LaunderInvariantGroup, intrinsic.StripInvariantGroup:
		return true, true
	}
	if family := libcalls.Family(a.site); family != "" && libcalls.Family(call) == family {
		resized := libcalls.ReallocatedPointer(call) == use.Value()
		return resized, resized || libcalls.FreedPointer(call) == use.Value()
	}
	a.written = true
	return false, onlyWritesTo(call, use.Index())
}

// onlyWritesTo reports whether all that a call does is to write through argument i.
func onlyWritesTo(call *ir.Instr, i int) bool {
	if call.HasUses() || call.HasBundles() || i >= call.NumArgs() {
		return false
	}
	if call.MayThrow() || !call.WillReturn() || call.IsVolatile() {
		return false
	}
	if !call.MayWriteMemory() || call.MemoryEffects().Without(ir.ArgMem).Access().Writes() {
		return false
	}
	for j, arg := range call.Args() {
		if arg != call.Arg(i) && arg.Type().Scalar().IsPtr() && !isReadOnlyArg(call, ir.Slot(j)) {
			return false
		}
	}
	return true
}

// free(null) goes, free(undef) is unreachable, and free(realloc(p)) => free(p)
func (c *combiner) pointlessFree(in *ir.Instr) ir.Value {
	ptr := libcalls.FreedPointer(in)
	switch {
	case ptr == nil:
	case ir.IsUndefOrPoison(ptr):
		return c.markUnreachable(in)
	case ir.IsZero(ptr) && !in.HasUses():
		return c.erase(in)
	case in.NumArgs() > 1: // A size or an alignment describes the resized block, and would be wrong for the old one.
	case match.Op(match.OneUse(ptr), ir.OpCall) != nil:
		resize := ptr.(*ir.Instr)
		if old := libcalls.ReallocatedPointer(resize); old != nil {
			// What the call promised of the resized block, such as its size, need not hold for the old one.
			edit.SetArg(in, ptr.FirstUse().Index(), old)
			c.erase(resize)
			return in
		}
	}
	return nil
}

// The result of an allocation of known size and alignment says so.
func (c *combiner) annotateAllocation(in *ir.Instr) ir.Value {
	if !in.Type().IsPtr() {
		return nil
	}
	old := in.Attrs()
	if size, ok := libcalls.AllocatedBytes(in); ok && size > 0 && !failsWithPoison(in) {
		kind := choose(in.HasAttr(ir.RetSlot, ir.AttrNonNull), ir.AttrDereferenceable, ir.AttrDereferenceableOrNull)
		if !old.Ret().Has(kind) {
			in.AddAttrs(ir.RetSlot, kind.With(uint64(size)))
		}
	}
	if align, ok := match.Int(libcalls.AlignmentArg(in)); ok && align.IsPowerOf2() && align.Log2() < maxAlignLog2 {
		raiseResultAlign(in, align.Uint64())
	}
	return changedIf(in.Attrs() != old, in)
}

// failsWithPoison reports whether an allocation that fails gives poison, which it would be undefined behaviour to call
// dereferenceable.
func failsWithPoison(call *ir.Instr) bool {
	return call.HasAttr(ir.RetSlot, ir.AttrNonNull) && !call.HasAttr(ir.RetSlot, ir.AttrNoUndef) &&
		!libcalls.Of(call).ThrowsOnFailure()
}

// maxAlignLog2 is the limit of the attribute align.
const maxAlignLog2 = 32

func raiseResultAlign(call *ir.Instr, align uint64) {
	if align > max(call.Attrs().Ret().Int(ir.AttrAlign), 1) {
		call.AddAttrs(ir.RetSlot, ir.AttrAlign.With(align))
	}
}
