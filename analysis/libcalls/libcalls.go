// Package libcalls recognises calls of the C and C++ libraries, and knows what they do.
package libcalls

import (
	"slices"
	"sort"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
)

// Func names a library function.
type Func uint16

// String returns the symbol's name.
func (fn Func) String() string { return table[fn].name }

// Lookup returns the function with that symbol name, or [None].
func Lookup(name string) Func {
	i := sort.Search(len(table), func(i int) bool { return table[i].name >= name })
	if i == len(table) || table[i].name != name {
		return None
	}
	return Func(i)
}

// OfFunction returns the library function that f is, by its name and signature, or [None].
func OfFunction(f *ir.Function) Func {
	if f.IsIntrinsic() || f.Linkage().IsLocal() {
		return None
	}
	if fn := Lookup(f.Name()); fn != None && fn.existsOn(f.Module()) && fn.accepts(f.Module(), f.Signature()) {
		return fn
	}
	return None
}

// Of returns the library function that in calls, or [None] if it is another instruction or must not be treated as a builtin.
func Of(in *ir.Instr) Func {
	callee := in.CalledFunction()
	if callee == nil {
		return None
	}
	if fn := OfFunction(callee); fn != None && !isNoBuiltin(in) && (in.Block() == nil || fn.allowedIn(in.Func())) {
		return fn
	}
	return None
}

func isNoBuiltin(call *ir.Instr) bool {
	return call.HasFnAttr(ir.AttrNoBuiltin) && !call.HasFnAttr(ir.AttrBuiltin)
}

func (fn Func) allowedIn(caller *ir.Function) bool {
	for _, attr := range caller.Attrs().Fn().All() {
		if name, ok := strings.CutPrefix(attr.Key, "no-builtin"); ok && (name == "s" || strings.TrimPrefix(name, "-") == fn.String()) {
			return false
		}
	}
	return true
}

func (fn Func) existsOn(m *ir.Module) bool {
	triple := m.Triple()
	switch {
	case strings.HasPrefix(triple, "amdgcn"), strings.HasPrefix(triple, "r600"), strings.HasPrefix(triple, "nvptx"), strings.HasPrefix(triple, "spir"):
		return false
	case fn == MemsetPattern16:
		return strings.Contains(triple, "apple")
	case fn == Fls:
		return strings.Contains(triple, "freebsd")
	case fn == Ffsl, fn == Ffsll:
		return strings.Contains(triple, "linux") || strings.Contains(triple, "apple") || strings.Contains(triple, "freebsd")
	case fn == Memrchr:
		return triple == "" || strings.Contains(triple, "linux")
	case fn == Bcmp, fn == Exp10, fn == Exp10f, fn == Exp10l:
		return strings.Contains(triple, "linux")
	case fn == Stpcpy, fn == Stpncpy, fn == Mempcpy, fn == Bcopy, fn == Bzero, fn == Ffs, fn == Strndup:
		return !strings.Contains(triple, "windows")
	}
	return true
}

// intBits returns the width of C's int.
func intBits(m *ir.Module) int {
	if strings.HasPrefix(m.Triple(), "avr") || strings.HasPrefix(m.Triple(), "msp430") {
		return 16
	}
	return 32
}

// typeFor returns the type for a letter of a prototype, or nil where the target's C compiler decides.
func typeFor(m *ir.Module, letter byte) *ir.Type {
	switch c := m.Context(); letter {
	case 'v':
		return c.Void()
	case 'p':
		return c.Ptr(0)
	case 'i':
		return c.Int(intBits(m))
	case 'q':
		return c.Int(64)
	case 'z':
		return c.Int(m.Layout().IndexBits(0))
	case 'f':
		return c.Float(apfloat.Single)
	case 'd':
		return c.Float(apfloat.Double)
	}
	return nil
}

func fits(m *ir.Module, letter byte, t *ir.Type) bool {
	switch letter {
	case 'p':
		return t.IsPtr()
	case 'l':
		return t.IsInt() && t.Bits() >= intBits(m)
	case 'x':
		return t.IsFloat() && t.Bits() >= 64
	}
	return t == typeFor(m, letter)
}

func (fn Func) accepts(m *ir.Module, signature *ir.Type) bool {
	params, i := signature.Params(), -1
	var longDouble *ir.Type
	for word := range strings.SplitSeq(table[fn].prototype, " ") {
		if word == "." {
			return i == len(params) && signature.IsVariadic()
		}
		t := signature.Result()
		if i >= len(params) {
			return false
		} else if i >= 0 {
			t = params[i]
		}
		if word[0] == 'x' && longDouble == nil {
			longDouble = t
		}
		if i++; !fits(m, word[0], t) || word[0] == 'x' && t != longDouble {
			return false
		}
	}
	return i == len(params) && !signature.IsVariadic()
}

// Signature returns fn's type in m, or nil if it has a long or long double, which the module does not define.
func (fn Func) Signature(m *ir.Module) *ir.Type {
	prototype, variadic := strings.CutSuffix(table[fn].prototype, " .")
	var types []*ir.Type
	for word := range strings.SplitSeq(prototype, " ") {
		types = append(types, typeFor(m, word[0]))
	}
	if slices.Contains(types, nil) {
		return nil
	}
	return m.Context().Func(types[0], types[1:], variadic)
}

// CanCall reports whether a pass may add a call of fn to caller.
func (fn Func) CanCall(caller *ir.Function) bool {
	m := caller.Module()
	// A call in the function's own definition would never return.
	if !fn.existsOn(m) || !fn.allowedIn(caller) || caller.Name() == fn.String() {
		return false
	}
	existing := m.Lookup(fn.String())
	f, ok := existing.(*ir.Function)
	return existing == nil || ok && OfFunction(f) == fn
}

// Declare returns the declaration of fn for a new call in caller, or nil if there may be no such call.
// The signature is needed only where [Func.Signature] gives none.
func (fn Func) Declare(caller *ir.Function, signature *ir.Type) *ir.Function {
	m := caller.Module()
	if signature == nil {
		signature = fn.Signature(m)
	}
	if signature == nil || !fn.CanCall(caller) {
		return nil
	}
	f := m.GetOrDeclare(fn.String(), signature, func(f *ir.Function) { f.SetAttrs(fn.WithAttrs(m.Context(), nil)) })
	if f.Signature() != signature {
		return nil
	}
	return f
}
