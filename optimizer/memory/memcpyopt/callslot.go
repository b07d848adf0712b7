package memcpyopt

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// transfer is a copy of a constant number of bytes: a memcpy, or a load and its store.
type transfer struct {
	reader, writer *ir.Instr
	to             place
	from           ir.Value
	size           int64
}

func (c transfer) target() alias.Location {
	if c.writer.IsCall() {
		return alias.ArgLocation(c.writer, 0)
	}
	return alias.LocationOf(c.writer)
}

// writeInPlace makes the call that fills a temporary fill the copy's destination instead, as the return value
// optimization of C++ does. It reports whether the copy can go.
//
//	call f(tmp); memcpy(p, tmp)  =>  call f(p)
func (o *optimizer) writeInPlace(c transfer) bool {
	temporary := match.Op(c.from, ir.OpAlloca)
	if temporary == nil || c.to.ptr.Type() != c.from.Type() {
		return false
	}
	call := o.fillingCall(temporary, c)
	if call == nil {
		return false
	}
	early, ok := o.mustPrecede(call, c)
	if !ok || !o.canWriteEarly(call, c) || !o.staysPrivate(temporary, call, c) {
		return false
	}
	// The callee may rely on the temporary's alignment.
	if max(c.to.align, 1) < temporary.Align() && !o.ensureAlign(c.to.ptr, temporary.Align(), call) {
		return false
	}
	for _, in := range early {
		in.MoveBefore(call)
	}
	o.forgetContent(call, c)
	for i := range call.NumArgs() {
		if stripCasts(call.Arg(i)) == c.from {
			call.SetOperand(i, c.to.ptr)
		}
	}
	edit.MergeAccessTags(call, c.reader)
	edit.MergeAccessTags(call, c.writer)
	return true
}

// forgetContent makes a destination as undefined as the temporary was, if a call may read or leave some of what is
// there. That may be poison, which cannot stand for undef. A memset of undef becomes no machine code.
func (o *optimizer) forgetContent(call *ir.Instr, c transfer) {
	content := alias.Location{Ptr: c.to.ptr, Size: alias.Exactly(c.size)}
	if fillsAll(call, c.from, c.size) || isUninitialized(o.graph().Clobber(call, content), c.to.ptr) {
		return
	}
	b := ir.Before(call)
	o.emit(b, intrinsic.Memset, place{ptr: c.to.ptr}, place{ptr: ir.Undef(b.Context().Int(8))}, b.Context().I64(c.size))
}

// fillingCall returns the call that alone has given a temporary the content that a transfer copies, or nil.
func (o *optimizer) fillingCall(temporary *ir.Instr, c transfer) *ir.Instr {
	size, sized := facts.AllocaSize(o.layout, temporary)
	if !sized || c.size < size {
		return nil // The call may write all of the temporary, which must therefore fit the destination.
	}
	call := onlyOtherUser(temporary, c.reader)
	if call == nil || call.Block() != c.writer.Block() || !call.ComesBefore(c.reader) {
		return nil
	}
	whole := alias.Location{Ptr: temporary, Size: alias.Exactly(size)}
	writes := func(in *ir.Instr) bool { return o.aa.ModRef(in, whole).Writes() }
	if !writes(call) || anyBetween(call, c.reader, writes) {
		return nil
	}
	// In a cycle the temporary may still hold what the call wrote the last time.
	mayInherit := o.aa.Varies(call) && !fillsAll(call, temporary, size)
	if mayInherit && !isUninitialized(o.graph().Clobber(call, whole), temporary) {
		return nil
	}
	return call
}

// fillsAll reports whether a call writes all bytes of a temporary before it reads any.
func fillsAll(call *ir.Instr, temporary ir.Value, size int64) bool {
	if call.IsMemIntrinsic() {
		length, ok := lengthOf(call)
		return ok && length == size && call.Arg(0) == temporary && stripCasts(call.Arg(1)) != temporary
	}
	isWhole := func(r ir.Interval) bool { return r.Lower.IsZero() && r.Upper.Int64() >= size }
	for i, arg := range call.Args() {
		initialized, _ := call.Attr(ir.Slot(i), ir.AttrInitializes)
		if stripCasts(arg) == temporary && !slices.ContainsFunc(initialized.Ranges, isWhole) {
			return false
		}
	}
	return true
}

// onlyOtherUser returns the one call that has an alloca as an argument, if nothing else uses that but a reader and
// lifetime markers; or nil.
func onlyOtherUser(alloca, reader *ir.Instr) (call *ir.Instr) {
	for work := []*ir.Instr{alloca}; len(work) > 0; work = work[1:] {
		for use := range work[0].Uses() {
			switch user := use.User(); {
			case user == reader || user.IsLifetimeMarker():
			case !user.IsCall() && stripCasts(user) == ir.Value(alloca):
				work = append(work, user)
			case !user.Is(ir.OpCall) || use.Index() >= user.NumArgs() || user.IsVolatile():
				return nil
			case namesItsSlot(user, use.Index()) || call != nil && call != user:
				return nil
			default:
				call = user
			}
		}
	}
	return call
}

// mustPrecede returns what has to move above a call for it to write the copy's destination: a constant offset, and
// the start of a lifetime. It reports false if anything else in between touches the destination.
func (o *optimizer) mustPrecede(call *ir.Instr, c transfer) (early []*ir.Instr, ok bool) {
	if !o.tree.Available(c.to.ptr, call) {
		gep := match.Op(c.to.ptr, ir.OpGEP)
		comesLater := func(v ir.Value) bool { return !o.tree.Available(v, call) }
		if gep == nil || slices.ContainsFunc(gep.OperandList(), comesLater) {
			return nil, false
		}
		early = append(early, gep)
	}
	target := c.target().Untyped()
	ok = !anyBetween(call, c.writer, func(in *ir.Instr) bool {
		touches := o.aa.ModRef(in, target) != ir.NoAccess
		if touches && in.Intrinsic() == intrinsic.LifetimeStart && o.tree.Available(in.Arg(0), call) {
			early = append(early, in)
			return false
		}
		return touches
	})
	return early, ok
}

// canWriteEarly reports whether nobody can tell if the destination is written during a call rather than at the copy.
// The copy may never be reached, so the write must not trap, and neither the caller nor the callee may see it.
func (o *optimizer) canWriteEarly(call *ir.Instr, c transfer) bool {
	if writable, _ := alias.IsWritableObject(facts.UnderlyingObject(c.to.ptr)); !writable {
		return false
	}
	if o.callsSetjmp() {
		return false // After a longjmp that skips the copy, the destination must be as it was.
	}
	return facts.At(call).Dereferenceable(c.to.ptr, c.size, 1) && !o.seenByUnwinding(c.to.ptr, call, c.writer) &&
		o.aa.ModRef(call, alias.Location{Ptr: c.to.ptr, Size: alias.Exactly(c.size)}) == ir.NoAccess
}

// staysPrivate reports whether a pointer to the temporary that the call may keep is never used, or compared with the
// destination.
func (o *optimizer) staysPrivate(temporary, call *ir.Instr, c transfer) bool {
	captured := false
	for i := range call.NumArgs() {
		captured = captured || stripCasts(call.Arg(i)) == c.from && !capture.OfArg(call, i).IsNone()
	}
	if !captured {
		return true
	}
	// Nobody else may know the destination's address, and the caller knows that of an argument, noalias or not.
	object := match.Instr(facts.UnderlyingObject(c.to.ptr))
	if object == nil || !alias.IsLocalObject(object) || !capture.Of(object).IsNone() {
		return false
	}
	for in, n := call.Next(), 0; n < maxScan; in, n = in.Next(), n+1 {
		if in.Is(ir.OpRet) || in.Intrinsic() == intrinsic.LifetimeEnd && in.Arg(0) == c.from {
			return true
		}
		if in.IsTerminator() || in != c.reader && o.aa.ModRef(in, alias.Location{Ptr: temporary}) != ir.NoAccess {
			break
		}
	}
	return false
}
