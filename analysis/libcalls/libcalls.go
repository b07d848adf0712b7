// Package libcalls recognises calls of the C and C++ libraries, knows what they do, and makes new ones.
//
// A function counts as the library's if it has the standard name and prototype, the target's library has it, and
// neither the call nor its caller is marked as using no builtins. What it does is taken from ISO C and POSIX.
package libcalls

import (
	"slices"
	"strings"
	"sync"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
)

// Func names a library function.
type Func uint16

// String returns the symbol's name.
func (fn Func) String() string { return table[fn].name }

var byName = sync.OnceValue(func() map[string]Func {
	all := make(map[string]Func, len(table))
	for fn := range table {
		all[table[fn].name] = Func(fn)
	}
	return all
})

// Lookup returns the function with that symbol name, or [None].
func Lookup(name string) Func { return byName()[name] }

// Disabled is a setting of a module, for [ir.Configure]. It names the functions that are to be taken for the
// program's own: their calls are neither understood nor made.
type Disabled struct {
	All   bool
	Funcs []Func
}

// Disables reports whether d covers the symbol of that name. The constant folder asks this.
func (d Disabled) Disables(name string) bool { return d.All || slices.Contains(d.Funcs, Lookup(name)) }

// existsFor reports whether m is linked with a library that has fn.
func (fn Func) existsFor(m *ir.Module) bool {
	disabled, _ := ir.Setting[Disabled](m)
	return platformOf(m).has[fn] && !disabled.All && !slices.Contains(disabled.Funcs, fn)
}

// OfFunction returns the library function that f is, by its name and signature, or [None].
func OfFunction(f *ir.Function) Func {
	if f.IsIntrinsic() || f.Linkage().IsLocal() {
		return None
	}
	if fn := Lookup(f.Name()); fn != None && fn.existsFor(f.Module()) && fn.accepts(f.Module(), f.Signature()) {
		return fn
	}
	return None
}

// Of returns the library function that in calls. It is [None] for another instruction, and for a call that must not
// be treated as a builtin.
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

// allowedIn is false if caller was compiled with -fno-builtin, for all functions or for fn.
func (fn Func) allowedIn(caller *ir.Function) bool {
	for _, attr := range caller.Attrs().Fn().All() {
		name, forOne := strings.CutPrefix(attr.Key, "no-builtin-")
		if attr.Key == "no-builtins" || forOne && name == fn.String() {
			return false
		}
	}
	return true
}

// typeFor returns the type for a letter of a prototype, or nil where the target's C compiler decides.
func typeFor(m *ir.Module, letter byte) *ir.Type {
	switch c := m.Context(); letter {
	case 'v':
		return c.Void()
	case 'p':
		return c.Ptr(0)
	case 'i':
		return IntType(m)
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
		return t.IsInt() && t.Bits() >= IntType(m).Bits()
	case 'x':
		return t.IsFloat() && t.Bits() >= 64
	}
	return t == typeFor(m, letter)
}

// accepts reports whether a declaration of that type can be fn.
func (fn Func) accepts(m *ir.Module, signature *ir.Type) bool {
	prototype, variadic := strings.CutSuffix(table[fn].prototype, " .")
	params := signature.Params()
	if variadic != signature.IsVariadic() || strings.Count(prototype, " ") != len(params) {
		return false
	}
	t, next := signature.Result(), 0
	var longDouble *ir.Type // It may be any wide format, but only one.
	for word := range strings.SplitSeq(prototype, " ") {
		if word[0] == 'x' && longDouble == nil {
			longDouble = t
		}
		if !fits(m, word[0], t) || word[0] == 'x' && t != longDouble {
			return false
		}
		if next < len(params) {
			t, next = params[next], next+1
		}
	}
	return true
}

// signature returns fn's type in m, or nil if it has a long, or a long double whose type is not given.
func (fn Func) signature(m *ir.Module, longDouble *ir.Type) *ir.Type {
	prototype, variadic := strings.CutSuffix(table[fn].prototype, " .")
	var types []*ir.Type
	for word := range strings.SplitSeq(prototype, " ") {
		t := typeFor(m, word[0])
		if word[0] == 'x' {
			t = longDouble
		}
		if t == nil {
			return nil
		}
		types = append(types, t)
	}
	return m.Context().Func(types[0], types[1:], variadic)
}

// maySetErrnoOnly reports whether fn is a math function that reports errors in errno, and touches no other memory.
func (fn Func) maySetErrnoOnly() bool {
	return table[fn].memory == setsErrno || fn == Exp10 || fn == Exp10f || fn == Exp10l
}
