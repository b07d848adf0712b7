// Package libcall replaces calls of the C library by constants, instructions, intrinsics or cheaper calls.
package libcall

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// site is one call, with the builder before it.
type site struct {
	*ir.Instr
	fn libcalls.Func
	b  *ir.Builder
	q  facts.Query
}

// Simplify returns a value that makes the call unnecessary, or nil; then it may still have added attributes to the call.
// The type of the value does not matter if the call's result is unused.
func Simplify(call *ir.Instr, b *ir.Builder, q facts.Query) ir.Value {
	if call.TailKind() == ir.MustTail || call.TailKind() == ir.NoTail || hasOtherBundleThanFunclet(call) {
		return nil
	}
	s := &site{call, libcalls.Of(call), b, q}
	if s.fn == libcalls.None && call.Intrinsic() == intrinsic.None {
		return nil
	}
	if !libcalls.HasDefaultABI(call) {
		return nil
	}
	if call.IsFloatOp() {
		b.FastMath = call.Flags()
		defer func() { b.FastMath = 0 }()
		return s.math()
	}
	for _, family := range [...]func() ir.Value{s.strings, s.memory, s.fortified, s.integers, s.output} {
		if v := family(); v != nil {
			return v
		}
	}
	return nil
}

func hasOtherBundleThanFunclet(call *ir.Instr) bool {
	return slices.ContainsFunc(call.Bundles(), func(b ir.Bundle) bool { return b.Tag != "funclet" })
}

// plan returns how to call another library function in this call's place, or nil if that is not allowed.
func (s *site) plan(fn libcalls.Func) *libcalls.Plan {
	return libcalls.Request{Func: fn, Before: s.Instr, Replaces: s.Instr}.Plan()
}

// emit calls another library function, which must return that type if one is given. It may return nil.
func (s *site) emit(fn libcalls.Func, result *ir.Type, args ...ir.Value) ir.Value {
	plan := s.plan(fn)
	if plan == nil || result != nil && result != plan.Signature().Result() {
		return nil
	}
	if call := plan.Emit(s.b, args...); call != nil {
		return s.like(call)
	}
	return nil
}

func (s *site) intType() *ir.Type { return libcalls.IntType(s.Func().Module()) }

// like gives a new call the tail marker of the old one.
func (s *site) like(call *ir.Instr) *ir.Instr {
	call.SetTailKind(s.TailKind())
	return call
}

// intrinsic calls one that is overloaded on its first argument.
func (s *site) intrinsic(id intrinsic.ID, args ...ir.Value) *ir.Instr {
	overloads := []*ir.Type{args[0].Type()}
	if id == intrinsic.Powi || id == intrinsic.Ldexp {
		overloads = append(overloads, args[1].Type())
	}
	return s.b.CallIntrinsic(id, overloads, args...)
}

func (s *site) size(n int) ir.Value {
	return ir.Int(s.Layout().IndexType(s.Context().Ptr(0)), int64(n))
}
func (s *site) int(n int) ir.Value { return ir.Int(s.Type(), int64(n)) }
func (s *site) null() ir.Value     { return ir.Zero(s.Type()) }

// number returns argument i if it is a constant, capped far above the size of any constant.
func (s *site) number(i int) (int, bool) {
	n, ok := match.Int(s.Arg(i))
	if !ok {
		return 0, false
	}
	return int(n.Limited(1 << 62)), true
}

func (s *site) text(i int) (string, bool)  { return facts.ConstantString(s.Layout(), s.Arg(i)) }
func (s *site) bytes(i int) (string, bool) { return facts.ConstantBytes(s.Layout(), s.Arg(i)) }

// length returns the length of the string at ptr, if it is the same for each constant that ptr can be.
func (s *site) length(ptr ir.Value) (int, bool) {
	if _, x, y, ok := match.Select(ptr); ok {
		a, ok := facts.ConstantString(s.Layout(), x)
		b, alsoOK := facts.ConstantString(s.Layout(), y)
		return len(a), ok && alsoOK && len(a) == len(b)
	}
	text, ok := facts.ConstantString(s.Layout(), ptr)
	return len(text), ok
}

// advance makes ptr + n, within one object.
func (s *site) advance(ptr ir.Value, n int) ir.Value {
	if n == 0 {
		return ptr
	}
	return s.b.PtrAdd(ptr, ir.Int(s.Layout().IndexType(ptr.Type()), int64(n)), ir.InBounds)
}

// found returns the address of position i of the first argument, or null for a negative i.
func (s *site) found(i int) ir.Value {
	if i < 0 {
		return s.null()
	}
	return s.advance(s.Arg(0), i)
}

func (s *site) firstByte(ptr ir.Value) ir.Value { return s.b.Load(s.Context().Int(8), ptr, 1) }
func (s *site) char(i int) ir.Value             { return s.b.Trunc(s.Arg(i), s.Context().Int(8)) }
func (s *site) storeByte(c byte, ptr ir.Value) {
	s.b.Store(ir.Int(s.Context().Int(8), int64(c)), ptr, 1)
}

// transfer makes a memcpy, a memmove or a memset.
func (s *site) transfer(id intrinsic.ID, to, from, size ir.Value) *ir.Instr {
	overloads := []*ir.Type{to.Type(), from.Type(), size.Type()}
	if id == intrinsic.Memset {
		overloads = []*ir.Type{to.Type(), size.Type()}
	}
	call := s.like(s.b.CallIntrinsic(id, overloads, to, from, size, s.Context().False()))
	if s.Attrs().Fn().Has(ir.AttrNoUnwind) {
		call.AddAttrs(ir.FnSlot, ir.AttrNoUnwind.Attr())
	}
	for i, arg := range []ir.Value{to, from} {
		if !arg.Type().IsPtr() {
			continue
		}
		call.AddAttrs(ir.Slot(i), ir.AttrAlign.With(1))
		if i < s.NumArgs() && s.Arg(i) == arg {
			call.AddAttrs(ir.Slot(i), s.Attrs().Param(i).Remove(ir.AttrReturned, ir.AttrInReg).All()...)
		}
	}
	return call
}

// isOnlyComparedWith reports whether all that is asked of the result is whether it equals v.
func (s *site) isOnlyComparedWith(v ir.Value) bool {
	for user := range s.Users() {
		if !user.Is(ir.OpICmp) || !user.Predicate().IsEquality() || user.OperandIndex(v) < 0 {
			return false
		}
	}
	return s.HasUses()
}

// accesses marks arguments as pointers to at least that many bytes.
func (s *site) accesses(bytes int, args ...int) {
	for _, i := range args {
		annotateAccessed(s.Instr, i, uint64(bytes))
	}
}

// AnnotateAccessed marks the first arguments of a call as pointers to at least length bytes, if length is not zero.
func AnnotateAccessed(call *ir.Instr, length ir.Value, pointers int) {
	var least uint64
	if n, ok := match.Int(length); ok {
		least = n.Limited(1<<64 - 1)
	} else if facts.In(call.Func()).IsNonZero(length) {
		least = 1
		if _, x, y, ok := match.Select(length); ok && ir.IsConstant(x) && ir.IsConstant(y) {
			least = max(facts.In(call.Func()).Range(length, false).UMin().Limited(1<<63), 1)
		}
	}
	for i := 0; i < pointers && least > 0; i++ {
		annotateAccessed(call, i, least)
	}
}

func annotateAccessed(call *ir.Instr, i int, bytes uint64) {
	slot := ir.Slot(i)
	if !call.HasAttr(slot, ir.AttrNoUndef) {
		call.AddAttrs(slot, ir.AttrNoUndef.Attr())
	}
	if !call.HasAttr(slot, ir.AttrNonNull) && !call.Func().NullIsValid(call.Arg(i).Type().AddrSpace()) {
		call.AddAttrs(slot, ir.AttrNonNull.Attr())
	}
	attrs := call.Attrs().Param(i)
	if call.HasAttr(slot, ir.AttrNonNull) {
		bytes = max(bytes, attrs.Int(ir.AttrDereferenceableOrNull))
		call.RemoveAttrs(slot, ir.AttrDereferenceableOrNull)
	}
	if attrs.Int(ir.AttrDereferenceable) < bytes {
		call.AddAttrs(slot, ir.AttrDereferenceable.With(bytes))
	}
}

// newString makes a private constant that holds text and a terminating zero.
func (s *site) newString(text string) ir.Value {
	data := s.Context().Bytes(text + "\x00")
	v := s.Func().Module().NewVariable("str", data.Type(), s.Layout().GlobalAddrSpace())
	v.SetInit(data)
	v.SetConstant(true)
	v.SetProps(ir.Props{Linkage: ir.Private, UnnamedAddr: ir.GlobalUnnamedAddr, Align: 1})
	return v
}
