package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// extractvalue looks through an insertvalue, a load, a phi or a select.
func (c *combiner) extractFromSource(in *ir.Instr) ir.Value {
	source, wanted := match.Instr(in.Operand(0)), in.Indices()
	switch {
	case source.Is(ir.OpInsertValue):
		written := source.Indices()
		n := min(len(written), len(wanted))
		switch {
		case !slices.Equal(written[:n], wanted[:n]):
			return c.setOperand(in, 0, source.Operand(0))
		case len(written) > n:
			return c.b.InsertValue(c.b.ExtractValue(source.Operand(0), wanted...), source.Operand(1), written[n:]...)
		case len(wanted) > n:
			return c.b.ExtractValue(source.Operand(1), wanted[n:]...)
		}
	case source.Is(ir.OpLoad) && source.IsSimple() && source.HasOneUse() && !source.Type().IsScalable():
		path := []ir.Value{c.ctx.I32(0)}
		for _, i := range wanted {
			path = append(path, c.ctx.I32(i))
		}
		c.b.MoveBefore(source)
		ptr := c.b.GEP(source.Type(), source.Pointer(), path, ir.InBounds)
		align := int64(1)
		if offset, ok := c.constantOffset(source.Pointer(), ptr); ok {
			align = min(ir.CommonAlign(source.Align(), offset.Int64()), c.layout.Align(in.Type()))
		}
		load := c.b.Load(in.Type(), ptr, align)
		load.CopyMetadata(source, ir.MDTBAA, ir.MDAliasScope, ir.MDNoAlias)
		return load
	case source.Is(ir.OpPhi):
		return c.intoPhi(in, source, false)
	case source.Is(ir.OpSelect):
		return c.intoSelect(in, source, true)
	}
	return nil
}

// overflow(x op C) => x is outside a range
func (c *combiner) overflowAsRange(in *ir.Instr) ir.Value {
	op, signed, call := facts.CheckedArithmetic(match.OneUse(in.Operand(0)))
	if call == nil || in.Indices()[0] != 1 {
		return nil
	}
	n, ok := match.Int(call.Arg(1))
	if !ok {
		return nil
	}
	return c.inRange(call.Arg(0), ranges.NoWrapRegion(op, ranges.Of(n), noWrap(signed)).Inverse())
}

// A checked operation whose outcome is known is a plain one.
func (c *combiner) decidedOverflow(in *ir.Instr) ir.Value {
	op, signed, call := facts.CheckedArithmetic(in)
	if call == nil {
		return nil
	}
	outcome := c.q.Overflow(op, signed, in.Arg(0), in.Arg(1))
	if outcome == ranges.MayOverflow {
		return nil
	}
	result := c.b.Binary(op, in.Arg(0), in.Arg(1), noWrap(signed).If(!outcome.Always()))
	t := in.Type()
	return c.b.InsertValue(ir.Aggregate(t, ir.Poison(t.At(0)), ir.Bool(t.At(1), outcome.Always())), result, 0)
}

// An insertvalue goes if a later one in the chain overwrites its member.
func (c *combiner) overwrittenInsert(in *ir.Instr) ir.Value {
	for later, depth := in, 0; later.HasOneUse() && depth < 10; depth++ {
		use := later.FirstUse()
		if later = use.User(); !later.Is(ir.OpInsertValue) || use.Index() != 0 {
			return nil
		}
		if slices.Equal(later.Indices(), in.Indices()) {
			return in.Operand(0)
		}
	}
	return nil
}

// {x.0, x.1} => x, also if each member is a phi of such parts
func (c *combiner) reassembledAggregate(in *ir.Instr) ir.Value {
	t := in.Type()
	if t.Count() > 2 || t.Len() > 2 {
		return nil
	}
	members := make([]ir.Value, t.Len())
	for insert, depth := in, 0; insert.Is(ir.OpInsertValue) && len(insert.Indices()) == 1 && depth < 4; depth++ {
		if i := insert.Indices()[0]; members[i] == nil {
			members[i] = insert.Operand(1)
		}
		insert = match.Instr(insert.Operand(0))
	}
	sourceOf := func(translate func(ir.Value) ir.Value) (source ir.Value) {
		for i, v := range members {
			extract := match.Op(translate(v), ir.OpExtractValue)
			if extract == nil || extract.Operand(0).Type() != t || !slices.Equal(extract.Indices(), []int{i}) || i > 0 && extract.Operand(0) != source {
				return nil
			}
			source = extract.Operand(0)
		}
		return source
	}
	if source := sourceOf(func(v ir.Value) ir.Value { return v }); source != nil {
		return source
	}
	first := match.Op(members[0], ir.OpPhi)
	if last := match.Op(members[len(members)-1], ir.OpPhi); first == nil || last == nil || last.Block() != first.Block() {
		return nil
	}
	var sources []ir.Value
	for pred := range first.Block().Preds {
		source := sourceOf(func(v ir.Value) ir.Value { return match.OnEdge(v, first.Block(), pred) })
		if sources = append(sources, source); source == nil || len(sources) > maxPhiEntries {
			return nil
		}
	}
	phi := c.newPhi(first.Block().FirstNonPhi(), t)
	for pred := range first.Block().Preds {
		phi.AddIncoming(sources[phi.NumIncoming()], pred)
	}
	return phi
}
