package ir

// symbolicUses is the answer of [Function.SymbolicUses] at one count of edits.
type symbolicUses struct {
	list  []*Use
	edits uint64
}

// SymbolicUses returns, in the order of the text, the operands that are globals or constants that may hold one.
// Globals have no use lists, so each pass across functions starts from these. They are few, and the list is kept until
// f is edited. The caller must not change it.
func (f *Function) SymbolicUses() []*Use {
	if f.symbolic.edits == f.edits {
		return f.symbolic.list
	}
	list := make([]*Use, 0, len(f.symbolic.list))
	for b := f.first; b != nil; b = b.next {
		for in := b.first; in != nil; in = in.next {
			for i := range in.operands {
				if u := &in.operands[i]; u.prev == nil && IsSymbolic(u.value) {
					list = append(list, u)
				}
			}
		}
	}
	f.symbolic = symbolicUses{list, f.edits}
	return list
}

// IsSymbolic reports whether v is or holds a global, a block address or a constant expression. It takes constant time,
// so a search for those can pass over a large table of numbers.
func IsSymbolic(v Value) bool {
	switch v := v.(type) {
	case *Function, *Variable, *Alias, *BlockAddress, *ConstExpr:
		return true
	case *ConstAggregate:
		return v.symbolic
	case *ConstSplat:
		return IsSymbolic(v.elem)
	}
	return false
}
