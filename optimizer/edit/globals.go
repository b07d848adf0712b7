package edit

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
)

// Elements returns the elements of a variable's initializer, if that is a list of pointers or structs.
func Elements(v *ir.Variable) []ir.Constant {
	if v == nil || v.Init() == nil {
		return nil
	}
	return slices.Clone(ir.Parts(v.Init()))
}

// RemoveConstructors offers the functions of llvm.global_ctors to done in the order in which they run,
// and takes those that it accepts off the list. It offers nil for one whose body is not known.
func RemoveConstructors(m *ir.Module, done func(*ir.Function) bool) {
	list := m.Variable("llvm.global_ctors")
	entries := Elements(list)
	priority := func(entry ir.Constant) uint64 {
		if n, ok := ir.Element(entry, 0).(*ir.ConstInt); ok {
			return n.Value().Uint64()
		}
		return 0
	}
	var removed []ir.Constant
	for _, entry := range slices.SortedStableFunc(slices.Values(entries), func(a, b ir.Constant) int { return cmp.Compare(priority(a), priority(b)) }) {
		if f, _ := ir.Element(entry, 1).(*ir.Function); !ir.IsZero(ir.Element(entry, 1)) && done(knownBody(f)) {
			removed = append(removed, entry)
		}
	}
	for _, entry := range removed {
		i := slices.Index(entries, entry)
		entries = slices.Delete(entries, i, i+1)
	}
	if removed != nil {
		list.SetInit(ir.Aggregate(m.Context().Array(list.ValueType().Elem(), uint64(len(entries))), entries...))
	}
}

func knownBody(f *ir.Function) *ir.Function {
	if f == nil || f.IsDeclaration() || f.IsInterposable() {
		return nil
	}
	return f
}

// Pinned returns the globals in llvm.used and llvm.compiler.used, which must keep their own symbols.
func Pinned(m *ir.Module) map[ir.Global]bool {
	pinned := map[ir.Global]bool{}
	for _, entry := range append(Elements(m.Variable("llvm.used")), Elements(m.Variable("llvm.compiler.used"))...) {
		if g, ok := facts.StripCasts(entry).(ir.Global); ok {
			pinned[g] = true
		}
	}
	return pinned
}
