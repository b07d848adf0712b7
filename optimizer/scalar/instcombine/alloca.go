package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// alloca T, N => alloca [N x T]; any other count has the width of an offset
func (c *combiner) canonicalAlloca(in *ir.Instr) ir.Value {
	size := in.Operand(0)
	n, fixed := match.Int(size)
	switch {
	case size == ir.Value(c.ctx.I32(1)):
		return nil
	case fixed && n.IsOne():
		return c.setOperand(in, 0, c.ctx.I32(1))
	case fixed && n.FitsUint64() && !in.AllocatedType().IsScalable():
		in.SetAllocatedType(c.ctx.Array(in.AllocatedType(), n.Uint64()))
		return c.setOperand(in, 0, c.ctx.I32(1))
	case ir.IsUndefOrPoison(size):
		return ir.Zero(in.Type())
	case size.Type() != c.layout.IndexType(in.Type()):
		return c.setOperand(in, 0, c.b.IntCast(size, c.layout.IndexType(in.Type()), false))
	}
	return nil
}

// An alloca that is only ever a copy of constant memory is that memory.
func (c *combiner) allocaOfConstant(in *ir.Instr) ir.Value {
	if in.HasMoreUsesThan(maxScan) {
		return nil
	}
	var copying *ir.Instr
	var markers []*ir.Instr
	pointers := []*ir.Instr{in}
	for i := 0; i < len(pointers); i++ {
		for use := range pointers[i].Uses() {
			switch user := use.User(); {
			case user.Is(ir.OpLoad) && user.IsSimple():
			case (user.Is(ir.OpGEP) || user.Is(ir.OpSelect) || user.Is(ir.OpPhi)) && len(pointers) < maxUsers:
				if !slices.Contains(pointers, user) {
					pointers = append(pointers, user)
				}
			case user.IsLifetimeMarker():
				markers = append(markers, user)
			case user.IsMemIntrinsic() && user.Arg(1).Type().IsPtr() && !user.IsVolatile():
				if use.Index() == 0 && (copying != nil || i > 0 || !isConstantMemory(user.Arg(1))) {
					return nil
				} else if use.Index() == 0 {
					copying = user
				}
			case !user.IsCall() || !onlyReads(user, use.Index()):
				return nil
			}
		}
	}
	size, fixed := facts.AllocaSize(c.layout, in)
	if copying == nil || !fixed {
		return nil
	}
	source := copying.Arg(1)
	if !ir.IsConstant(source) || source.Type() != in.Type() || !c.q.Dereferenceable(source, size, 1) || !c.q.Dereferenceable(source, size, in.Align()) {
		return nil
	}
	for _, user := range append(markers, copying) {
		c.erase(user)
	}
	return source
}

// onlyReads reports whether a call neither writes through argument i nor lets it escape.
func onlyReads(call *ir.Instr, i int) bool {
	if i >= call.NumArgs() || call.HasAttr(ir.Slot(i), ir.AttrInAlloca) {
		return false
	}
	slot := ir.Slot(i)
	attr, has := call.Attr(slot, ir.AttrCaptures)
	kept := !has || !attr.Captures().IsNone()
	return call.HasAttr(slot, ir.AttrByVal) || !call.MayWriteMemory() && (!kept || !call.HasUses()) ||
		!kept && (call.HasAttr(slot, ir.AttrReadOnly) || call.HasAttr(slot, ir.AttrReadNone))
}

// allocation is what becomes of the memory that an alloca or a call like malloc gives.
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
	return c.dropCall(in)
}

// dropCall erases an instruction whose result is unused. An invoke keeps its edges, and calls nothing.
func (c *combiner) dropCall(in *ir.Instr) ir.Value {
	if in.HasUses() {
		c.replace(in, ir.Poison(in.Type()))
	}
	if in.Is(ir.OpInvoke) {
		nothing := c.fn.Module().Intrinsic(intrinsic.DoNothing)
		c.b.MoveBefore(in).Insert(ir.NewCall(ir.CallSpec{Op: ir.OpInvoke, Signature: nothing.Signature(), Callee: nothing, Targets: []*ir.Block{in.Succ(0), in.Succ(1)}}))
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
		size, _ := facts.AllocaSize(c.layout, site)
		for _, r := range records {
			if r.Kind == ir.RecordDeclare && r.Expression.NumOperands() == 0 && c.layout.StoreSize(user.AccessType()) == size {
				value := r.Clone(func(ir.Value) ir.Value { return user.Operand(0) })
				value.Kind, value.Loc = ir.RecordValue, edit.LineZero(c.ctx, r.Loc)
				user.AddDebugRecord(value)
			}
		}
	}
	c.dropCall(user)
}

// accountFor reports whether a use of the allocation can go with it, and whether the user points into it too.
func (c *combiner) accountFor(a *allocation, use *ir.Use) (derived, ok bool) {
	user := use.User()
	switch user.Op() {
	case ir.OpGEP, ir.OpBitCast, ir.OpAddrSpaceCast:
		return true, true
	case ir.OpICmp:
		other := user.Operand(1 - use.Index())
		// No global holds the address, which has not escaped.
		source, _ := match.Unary(other, ir.OpLoad)
		_, fromGlobal := source.(*ir.Variable)
		return false, user.Predicate().IsEquality() && canSucceed(a.site) && use.Value() == ir.Value(a.site) &&
			(c.isNull(other) || fromGlobal || other != ir.Value(a.site) && libcalls.IsAllocation(other))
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
	switch call.Intrinsic() {
	case intrinsic.Memcpy, intrinsic.Memmove, intrinsic.Memset:
		if use.Index() == 0 {
			a.written = true
			return false, !call.IsVolatile()
		}
		a.read = true
		return false, !call.IsVolatile() && ir.IsUndef(libcalls.InitialValue(a.site, c.ctx.Int(8)))
	case intrinsic.LifetimeStart, intrinsic.LifetimeEnd, intrinsic.InvariantStart, intrinsic.InvariantEnd, intrinsic.ObjectSize:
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
	if call.HasUses() || call.MayThrow() || !call.WillReturn() || call.HasBundles() || i >= call.NumArgs() ||
		call.MemoryEffects().Without(ir.ArgMem).Access().Writes() || !call.MayWriteMemory() {
		return false
	}
	for j, arg := range call.Args() {
		slot := ir.Slot(j)
		if arg != call.Arg(i) && arg.Type().Scalar().IsPtr() && !call.HasAttr(slot, ir.AttrReadOnly) && !call.HasAttr(slot, ir.AttrReadNone) {
			return false
		}
	}
	return true
}

// free(null) goes, free(undef) is unreachable, and free(realloc(p)) => free(p)
func (c *combiner) pointlessFree(in *ir.Instr) ir.Value {
	ptr := libcalls.FreedPointer(in)
	switch {
	case ptr == nil || !in.Is(ir.OpCall):
	case ir.IsUndefOrPoison(ptr):
		return c.markUnreachable(in)
	case ir.IsZero(ptr) && !in.HasUses():
		return c.erase(in)
	case match.Op(match.OneUse(ptr), ir.OpCall) != nil:
		resize := ptr.(*ir.Instr)
		if old := libcalls.ReallocatedPointer(resize); old != nil {
			c.replace(resize, old)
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
	if size, ok := libcalls.AllocatedBytes(in); ok && size > 0 {
		kind := ir.AttrDereferenceableOrNull
		if in.HasAttr(ir.RetSlot, ir.AttrNonNull) {
			kind = ir.AttrDereferenceable
		}
		if !old.Ret().Has(kind) {
			in.AddAttrs(ir.RetSlot, kind.With(uint64(size)))
		}
	}
	if align, ok := match.Int(libcalls.AlignmentArg(in)); ok && align.IsPowerOf2() && align.Log2() < 32 && align.Uint64() > max(old.Ret().Int(ir.AttrAlign), 1) {
		in.AddAttrs(ir.RetSlot, ir.AttrAlign.With(align.Uint64()))
	}
	return changedIf(in.Attrs() != old, in)
}

// An end marker goes, with its start marker, if nothing but other markers lies between them.
func (c *combiner) emptyRange(end *ir.Instr, starts ...intrinsic.ID) ir.Value {
	budget := maxScan
	for in := end.Prev(); in != nil && budget > 0; in, budget = in.Prev(), budget-1 {
		switch id := in.Intrinsic(); {
		case id == end.Intrinsic():
		case !slices.Contains(starts, id):
			return nil
		case in.Arg(0) == end.Arg(0):
			c.erase(in)
			return c.erase(end)
		}
	}
	return nil
}

// A stackrestore goes if no alloca or call can tell.
func (c *combiner) redundantStackRestore(in *ir.Instr) ir.Value {
	usesStack := func(other *ir.Instr) bool {
		return other.Is(ir.OpAlloca) || other.IsCall() && (other.Intrinsic() == intrinsic.None || other.Intrinsic() == intrinsic.StackSave)
	}
	if save := match.Intrinsic(in.Arg(0), intrinsic.StackSave); save != nil && save.Block() == in.Block() {
		other := save.Next()
		for other != in && !usesStack(other) && other.Intrinsic() != intrinsic.StackRestore {
			other = other.Next()
		}
		if other == in {
			return c.erase(in)
		}
	}
	for other := in.Next(); other != nil && !usesStack(other); other = other.Next() {
		if other.Intrinsic() == intrinsic.StackRestore || other.Is(ir.OpRet) || other.Is(ir.OpResume) {
			return c.erase(in)
		}
	}
	return nil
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

// comparesWithOthers returns the tests whether a pointer into alloca equals one that is not, or nil if the address can be seen.
func comparesWithOthers(alloca *ir.Instr) (compares []*ir.Instr) {
	pointers, budget := []*ir.Instr{alloca}, maxScan
	for i := 0; i < len(pointers); i++ {
		for use := range pointers[i].Uses() {
			switch user := use.User(); {
			case budget == 0:
				return nil
			case user.Is(ir.OpGEP):
				pointers = append(pointers, user)
			case user.Is(ir.OpICmp) && user.Predicate().IsEquality():
				if at := slices.Index(compares, user); at >= 0 {
					compares = slices.Delete(compares, at, at+1)
				} else {
					compares = append(compares, user)
				}
			case user.IsVolatile(), !user.Is(ir.OpLoad) && (!user.Is(ir.OpStore) || use.Index() != 1) && !user.IsMemIntrinsic() && !user.IsLifetimeMarker():
				return nil
			}
			budget--
		}
	}
	return compares
}
