// Package libcall replaces calls of the C library by constants, instructions, intrinsics or cheaper calls.
//
//	strlen("abc")          =>  3
//	strcpy(to, "abc")      =>  llvm.memcpy(to, "abc", 4)
//	printf("%s\n", text)   =>  puts(text)          if the result is unused
//	pow(2.0, x)            =>  exp2(x)
//
// ISO C and POSIX say what each function does. A rule may assume that the call is defined: a string is terminated
// within its object, and a length does not reach beyond one. Every new call goes through [libcalls.Request], which
// may refuse; instcombine then erases whatever the rule had built for it.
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

// Simplify returns a value that makes the call unnecessary, or nil; then it may still have added attributes to the
// call. The type of the value does not matter if the call's result is unused.
func Simplify(call *ir.Instr, b *ir.Builder, q facts.Query) ir.Value {
	fn := libcalls.Of(call)
	isMathIntrinsic := call.Intrinsic() != intrinsic.None && call.IsFloatOp()
	if fn == libcalls.None && !isMathIntrinsic || !isReplaceable(call) {
		return nil
	}
	s := &site{call, fn, b, q}
	if call.IsFloatOp() {
		b.FastMath = call.Flags()
		defer func() { b.FastMath = 0 }()
		return s.math()
	}
	if implementsTransfer(call.Func()) {
		return nil
	}
	for _, family := range [...]func() ir.Value{s.strings, s.memory, s.fortified, s.integers, s.output} {
		if v := family(); v != nil {
			return v
		}
	}
	return nil
}

// isReplaceable is false for a call that says more about how it is made than a replacement would keep.
func isReplaceable(call *ir.Instr) bool {
	isForeign := func(b ir.Bundle) bool { return b.Tag != "funclet" }
	fixesFrame := call.TailKind() == ir.MustTail || call.TailKind() == ir.NoTail
	return !fixesFrame && !slices.ContainsFunc(call.Bundles(), isForeign) && libcalls.HasDefaultABI(call)
}

// implementsTransfer reports whether f is one of the functions that [site.transfer] may come to call. A memmove that
// is written with bcopy would otherwise call itself.
func implementsTransfer(f *ir.Function) bool {
	fn := libcalls.OfFunction(f)
	return fn == libcalls.Memcpy || fn == libcalls.Memmove || fn == libcalls.Memset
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

// size is n as a size_t, int is n in the type of the result, and null is that type's zero.
func (s *site) size(n int) ir.Value {
	return ir.Int(s.Layout().IndexType(s.Context().Ptr(0)), int64(n))
}
func (s *site) int(n int) ir.Value { return ir.Int(s.Type(), int64(n)) }
func (s *site) null() ir.Value     { return ir.Zero(s.Type()) }

// noLimit is a length far above that of any constant.
const noLimit = 1 << 62

// number returns argument i if it is a constant, capped at [noLimit].
func (s *site) number(i int) (int, bool) {
	n, ok := match.Int(s.Arg(i))
	if !ok {
		return 0, false
	}
	return int(n.Limited(noLimit)), true
}

// text returns argument i if it is a constant string.
func (s *site) text(i int) (string, bool) {
	if !s.takes(i, (*ir.Type).IsPtr) {
		return "", false
	}
	return facts.ConstantString(s.Layout(), s.Arg(i))
}

// takes reports whether the call has an argument i of that kind.
func (s *site) takes(i int, kind func(*ir.Type) bool) bool {
	return i < s.NumArgs() && kind(s.Arg(i).Type())
}

// bytes returns all that the call can read at argument i without undefined behaviour, if that is constant:
// as many bytes as the argument for the length says, or else those up to the end of the object.
func (s *site) bytes(i, length int) (string, bool) {
	data, complete := facts.ConstantBytes(s.Layout(), s.Arg(i))
	if n, fixed := s.number(length); fixed && n <= len(data) {
		return data[:n], true
	}
	return data, complete
}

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
		// What was said of an argument holds in the same role. bcopy takes its pointers the other way round.
		if i < s.NumArgs() && s.Arg(i) == arg && s.fn != libcalls.Bcopy {
			call.AddAttrs(ir.Slot(i), s.Attrs().Param(i).Remove(ir.AttrReturned, ir.AttrInReg).All()...)
		}
	}
	return call
}

// isOnlyComparedWith reports whether all that is asked of the result is whether it equals v.
func (s *site) isOnlyComparedWith(v ir.Value) bool {
	for user := range s.Users() {
		// With samesign, the sign of the result matters too.
		isEqualityTest := user.Is(ir.OpICmp) && user.Predicate().IsEquality() && !user.Has(ir.SameSign)
		if !isEqualityTest || user.OperandIndex(v) < 0 {
			return false
		}
	}
	return s.HasUses()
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
