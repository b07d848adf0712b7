package deadargelim

import "github.com/lithe/lithe/ir"

// narrowing turns a result into the members that are needed: nothing, one value, or a smaller aggregate.
type narrowing struct {
	full *ir.Type
	kept []int
}

func (n narrowing) narrowType() *ir.Type {
	c := n.full.Context()
	var members []*ir.Type
	for _, i := range n.kept {
		members = append(members, n.full.At(i))
	}
	switch {
	case len(members) == 0:
		return c.Void()
	case len(members) == 1:
		return members[0]
	case n.full.IsArray():
		return c.Array(n.full.Elem(), uint64(len(members)))
	case n.full.IsPacked():
		return c.PackedStruct(members...)
	}
	return c.Struct(members...)
}

// narrow returns what a ret now returns, or nil.
func (n narrowing) narrow(ret *ir.Instr) ir.Value {
	if len(n.kept) == 0 {
		return nil
	}
	b := ir.Before(ret)
	var narrowed ir.Value = ir.Poison(n.narrowType())
	for place, i := range n.kept {
		member := b.Name("oldret").ExtractValue(ret.Operand(0), i)
		if len(n.kept) == 1 {
			return member
		}
		narrowed = b.Name("newret").InsertValue(narrowed, member, place)
	}
	return narrowed
}

// widen rebuilds the old result after a call, with poison in the members that nobody needs.
func (n narrowing) widen(call *ir.Instr) ir.Value {
	var full ir.Value = ir.Poison(n.full)
	for place, i := range n.kept {
		b, member := ir.Before(call.Next()), ir.Value(call)
		if last, ok := full.(*ir.Instr); ok {
			b.MoveBefore(last.Next())
		}
		if len(n.kept) > 1 {
			member = b.Name("newret").ExtractValue(call, place)
		}
		full = b.Name("oldret").InsertValue(full, member, i)
	}
	return full
}
