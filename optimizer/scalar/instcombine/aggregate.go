package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file simplifies extractvalue and insertvalue, and the checked arithmetic that gives a pair.

// extractvalue looks through an insertvalue, a load, a phi or a select.
func (c *combiner) extractFromSource(in *ir.Instr) ir.Value {
	switch source := match.Instr(in.Operand(0)); {
	case source.Is(ir.OpInsertValue):
		return c.extractFromInsert(in, source)
	case source.Is(ir.OpLoad) && source.IsSimple() && source.HasOneUse() && !source.Type().IsScalable():
		return c.loadMember(in, source)
	case source.Is(ir.OpPhi):
		return c.intoPhi(in, source, false)
	case source.Is(ir.OpSelect):
		return c.intoSelect(in, source, true)
	}
	return nil
}

// overlap reports whether two paths of indices lead to the same member, or one to a part of the other's.
func overlap(a, b []int) bool {
	n := min(len(a), len(b))
	return slices.Equal(a[:n], b[:n])
}

func (c *combiner) extractFromInsert(in, insert *ir.Instr) ir.Value {
	wanted, written := in.Indices(), insert.Indices()
	switch n := min(len(written), len(wanted)); {
	case !overlap(written, wanted):
		// A whole chain is passed in one step, which keeps the number of rewrites linear.
		source := insert.Operand(0)
		for range maxInsertions {
			next := match.Op(source, ir.OpInsertValue)
			if next == nil || overlap(next.Indices(), wanted) {
				return c.setOperand(in, 0, source)
			}
			source = next.Operand(0)
		}
		return nil
	case len(written) > n: // A part of the wanted member is new.
		return c.b.InsertValue(c.b.ExtractValue(insert.Operand(0), wanted...), insert.Operand(1), written[n:]...)
	case len(wanted) > n:
		return c.b.ExtractValue(insert.Operand(1), wanted[n:]...)
	}
	return insert.Operand(1)
}

// (load p).i => load &p->i
func (c *combiner) loadMember(in, whole *ir.Instr) ir.Value {
	path := []ir.Value{c.ctx.I32(0)}
	for _, i := range in.Indices() {
		if i != int(int32(i)) {
			return nil // A getelementptr reads its indices as signed.
		}
		path = append(path, c.ctx.I32(i))
	}
	c.b.MoveBefore(whole) // Memory may change between the two.
	ptr := c.b.GEP(whole.Type(), whole.Pointer(), path, ir.InBounds)
	align := int64(1)
	if offset, ok := c.constantOffset(whole.Pointer(), ptr); ok {
		align = min(ir.CommonAlign(whole.Align(), offset.Int64()), c.layout.Align(in.Type()))
	}
	load := c.b.Load(in.Type(), ptr, align)
	edit.Inherit(load, whole, edit.AliasTags)
	return load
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

// An insertvalue goes if a later one in the chain overwrites its member, and nothing sees the links between.
func (c *combiner) overwrittenInsert(in *ir.Instr) ir.Value {
	const maxLinks = 10
	for later, links := in, 0; later.HasOneUse() && links < maxLinks; links++ {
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
	const maxMembers = 2 // This is for the pair that a landingpad gives and a resume takes.
	t := in.Type()
	if t.Count() > maxMembers || t.Len() > maxMembers {
		return nil
	}
	members := make([]ir.Value, t.Len())
	insert := in
	for links := 0; links < 2*maxMembers && insert.Is(ir.OpInsertValue) && len(insert.Indices()) == 1; links++ {
		if i := insert.Indices()[0]; members[i] == nil { // The last insertion wins.
			members[i] = insert.Operand(1)
		}
		insert = match.Instr(insert.Operand(0))
	}
	if source := commonSource(members, t); source != nil {
		return source
	}
	first, last := match.Op(members[0], ir.OpPhi), match.Op(members[len(members)-1], ir.OpPhi)
	if first == nil || last == nil || last.Block() != first.Block() {
		return nil
	}
	var sources []ir.Value
	for pred := range first.Block().Preds {
		for i, phi := range []*ir.Instr{first, last}[:len(members)] {
			members[i] = phi.IncomingFor(pred)
		}
		source := commonSource(members, t)
		if sources = append(sources, source); source == nil || len(sources) > maxPhiEntries {
			return nil
		}
	}
	return c.phiOverPreds(first.Block().FirstNonPhi(), t, sources)
}

// commonSource returns the aggregate of type t from which each member is extracted, at its own index, or nil.
func commonSource(members []ir.Value, t *ir.Type) (source ir.Value) {
	for i, v := range members {
		extract := match.Op(v, ir.OpExtractValue)
		if extract == nil || !slices.Equal(extract.Indices(), []int{i}) {
			return nil
		}
		if extract.Operand(0).Type() != t || i > 0 && extract.Operand(0) != source {
			return nil
		}
		source = extract.Operand(0)
	}
	return source
}
