// Package devicelib simplifies calls of OpenCL's math functions, which it knows by their mangled names.
package devicelib

import (
	"strconv"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/gpu"
)

// call is a call of a library function.
type call struct {
	*ir.Instr
	// function is the name in the source, such as pow.
	function string
	prelink  bool
}

// libraryCalls yields the calls whose callee has the name that its own parameters give, and a floating-point result.
func libraryCalls(f *ir.Function, prelink bool) func(yield func(call) bool) {
	return func(yield func(call) bool) {
		for in := range f.Instrs {
			if name := functionOf(in); name != "" && !yield(call{in, name, prelink}) {
				return
			}
		}
	}
}

// isReplaceable reports whether a call may be taken for what its callee's name says, and be replaced.
func isReplaceable(call *ir.Instr) bool {
	isOpaque := call.HasFnAttr(ir.AttrNoBuiltin) && !call.HasFnAttr(ir.AttrBuiltin)
	return call.CalledFunction() != nil && !isOpaque && call.TailKind() != ir.MustTail && !call.HasBundles()
}

// functionOf returns the name in the source of the math function that in calls, or "".
func functionOf(in *ir.Instr) string {
	isMath := in.Is(ir.OpCall) && in.NumArgs() > 0 && in.Type().Scalar().IsFloat() && in.Arg(0).Type() == in.Type()
	if !isMath || !isReplaceable(in) {
		return ""
	}
	symbol := in.CalledFunction().Name()
	rest, mangled := strings.CutPrefix(symbol, "_Z")
	name := strings.TrimLeft(rest, "0123456789")
	length, err := strconv.Atoi(rest[:len(rest)-len(name)])
	if !mangled || err != nil || length > len(name) {
		return ""
	}
	if name = name[:length]; mangle(name, in.Signature().Params()) != strings.Replace(symbol, "PU3AS0", "P", 1) {
		return ""
	}
	return name
}

// mangle returns the Itanium name of a function. A pointer parameter points to the type of the first one.
func mangle(name string, params []*ir.Type) string {
	text := "_Z" + strconv.Itoa(len(name)) + name
	for i, t := range params {
		if t.IsPtr() {
			if text += "P"; t.AddrSpace() != gpu.Flat {
				text += "U3AS" + strconv.Itoa(t.AddrSpace())
			}
			t = params[0]
		}
		switch {
		case t.IsVector() && i > 0 && t == params[0]:
			text += "S_"
		case t.IsFixedVector():
			text += "Dv" + strconv.Itoa(t.Len()) + "_" + scalarCode(t.Elem())
		default:
			text += scalarCode(t)
		}
	}
	return text
}

func scalarCode(t *ir.Type) string {
	switch {
	case t.IsInt() && t.Bits() == 32:
		return "i"
	case t.IsFloat() && t.Format() == apfloat.Half:
		return "Dh"
	case t.IsFloat() && t.Format() == apfloat.Single:
		return "f"
	case t.IsFloat() && t.Format() == apfloat.Double:
		return "d"
	}
	return "?"
}

// sibling returns the library function with the same result type and these parameters, or nil if it may not be called.
// After linking, only a function that the module defines can be.
func (c call) sibling(name string, params ...*ir.Type) *ir.Function {
	m, symbol, signature := c.Func().Module(), mangle(name, params), c.Context().Func(c.Type(), params, false)
	f := m.Function(symbol)
	if c.prelink {
		f = m.GetOrDeclare(symbol, signature, func(declared *ir.Function) {
			if !params[len(params)-1].IsPtr() {
				declared.AddAttrs(ir.FnSlot, ir.AttrNoUnwind.Attr(), ir.MemoryAttr(ir.Everywhere(ir.Ref)))
			}
		})
	}
	// The library's own definition of a function may call others, and must not end up calling itself.
	isAvailable := f != nil && f.Signature() == signature && (c.prelink || !f.IsDeclaration())
	if !isAvailable || f == c.Func() || f.HasFnAttr(ir.AttrNoBuiltin) {
		return nil
	}
	return f
}

// builder inserts before the call, with its fast-math flags.
func (c call) builder() *ir.Builder {
	b := ir.Before(c.Instr)
	b.Fold, b.FastMath = fold.Value, c.Flags()
	return b
}

// callWithFlags inserts a call that has c's fast-math flags.
func (c call) callWithFlags(callee *ir.Function, name string, args ...ir.Value) *ir.Instr {
	in := ir.Before(c.Instr).Name(name).Call(callee, args...)
	in.AddFlags(c.Flags())
	return in
}

func (c call) bits() int { return c.Type().Scalar().Bits() }

// takes reports whether the arguments after the first are n more of the same type.
func (c call) takes(n int) bool {
	for _, arg := range c.Args() {
		if arg.Type() != c.Type() {
			return false
		}
	}
	return c.NumArgs() == n+1
}

func (c call) intType() *ir.Type { return c.Type().WithScalar(c.Context().Int(32)) }

func (c call) takesInt() bool { return c.NumArgs() == 2 && c.Arg(1).Type() == c.intType() }
