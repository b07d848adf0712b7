package edit

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
)

// elements returns the elements of a variable's initializer, if that is a list of pointers or structs.
func elements(v *ir.Variable) []ir.Constant {
	if v == nil || v.Init() == nil {
		return nil
	}
	return slices.Clone(ir.Parts(v.Init()))
}

// RemoveConstructors offers the functions of llvm.global_ctors to done in the order in which they run,
// and takes those that it accepts off the list. It offers nil for one whose body is not known. A constructor
// that hasKey runs only if the linker keeps this module's copy of the global that its entry names.
func RemoveConstructors(m *ir.Module, done func(f *ir.Function, hasKey bool) bool) {
	list := m.Variable("llvm.global_ctors")
	entries := elements(list) // each a priority, a function and a comdat key
	priority := func(i int) uint64 {
		if n, ok := ir.Element(entries[i], 0).(*ir.ConstInt); ok {
			return n.Value().Uint64()
		}
		return 0
	}
	order := make([]int, len(entries))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(priority(i), priority(j)) })
	for _, i := range order {
		callee, hasKey := ir.Element(entries[i], 1), !ir.IsZero(ir.Element(entries[i], 2))
		if f, _ := callee.(*ir.Function); !ir.IsZero(callee) && done(knownBody(f), hasKey) {
			entries[i] = nil
		}
	}
	if slices.Contains(entries, nil) {
		entries = slices.DeleteFunc(entries, func(entry ir.Constant) bool { return entry == nil })
		list.SetInit(ir.Aggregate(m.Context().Array(list.ValueType().Elem(), uint64(len(entries))), entries...))
	}
}

func knownBody(f *ir.Function) *ir.Function {
	if f == nil || f.IsDeclaration() || f.IsInterposable() {
		return nil
	}
	return f
}

// IsRelocatable reports whether every linker can put a constant into a variable's initializer: each address in it is
// the same in all threads, is known when the program is loaded, and has no more than an offset added.
func IsRelocatable(c ir.Constant) bool {
	switch c := c.(type) {
	case ir.Global:
		return c.Sym().Props().TLS == ir.NotThreadLocal && c.Sym().Props().DLLStorage != ir.DLLImport
	case *ir.ConstExpr:
		isComputed := func(index ir.Constant) bool { _, plain := index.(*ir.ConstInt); return !plain }
		if c.Op() != ir.OpGEP || slices.ContainsFunc(ir.Parts(c)[1:], isComputed) {
			return false
		}
	}
	return !slices.ContainsFunc(ir.Parts(c), func(part ir.Constant) bool { return !IsRelocatable(part) })
}

// Comdats returns the comdat of each global that lies in one. An alias lies where the object does that it points into,
// whatever offsets and other aliases lead there.
func Comdats(m *ir.Module) map[ir.Global]*ir.Comdat {
	comdats, seen := map[ir.Global]*ir.Comdat{}, map[*ir.Alias]bool{}
	var find func(ir.Constant) *ir.Comdat
	find = func(c ir.Constant) *ir.Comdat {
		if a, ok := c.(*ir.Alias); ok && !a.IsIFunc() {
			if !seen[a] {
				seen[a] = true
				comdats[a] = find(a.Target())
			}
			return comdats[a]
		}
		switch c := c.(type) {
		case ir.Global:
			return c.Sym().Props().Comdat
		case *ir.ConstExpr:
			return find(ir.Parts(c)[0])
		}
		return nil
	}
	for _, g := range m.Globals() {
		if comdat := find(g); comdat != nil {
			comdats[g] = comdat
		}
	}
	return comdats
}

// InheritPlacement gives a variable that takes over part of another that one's attributes, such as "bss-section".
func InheritPlacement(part, whole *ir.Variable) { part.SetAttrs(whole.Attrs()) }

// Pinned returns the globals in llvm.used and llvm.compiler.used, which must keep their own symbols.
func Pinned(m *ir.Module) map[ir.Global]bool {
	pinned := map[ir.Global]bool{}
	for _, entry := range append(elements(m.Variable("llvm.used")), elements(m.Variable("llvm.compiler.used"))...) {
		if g, ok := facts.StripCasts(entry).(ir.Global); ok {
			pinned[g] = true
		}
	}
	return pinned
}
