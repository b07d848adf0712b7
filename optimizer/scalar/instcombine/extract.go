package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// This file simplifies extractelement.

// lanesUsedOf returns the lanes of a vector that any of its users needs.
func lanesUsedOf(vector *ir.Instr) (used lanes) {
	t := vector.Type()
	for use := range vector.Uses() {
		switch user := use.User(); user.Op() {
		case ir.OpExtractElement:
			lane, fixed := laneIndex(user.Operand(1), t)
			if !fixed {
				return allLanes(t)
			}
			used |= 1 << lane
		case ir.OpShuffleVector:
			for _, lane := range user.Mask() {
				if lane != ir.PoisonLane && lane/t.Len() == use.Index() {
					used |= 1 << (lane % t.Len())
				}
			}
		default:
			return allLanes(t)
		}
	}
	return used
}

// The vector under an extractelement need only compute the lanes that are taken from it.
func (c *combiner) extractDemandsLane(in *ir.Instr) ir.Value {
	vector := match.Instr(in.Operand(0))
	if vector == nil || !hasLaneSet(vector.Type()) || vector.HasMoreUsesThan(maxScan) {
		return nil
	}
	used := lanesUsedOf(vector)
	if used == allLanes(vector.Type()) || used == 0 {
		return nil
	}
	v, _ := c.demandLanes(vector, used, 0)
	if v == nil {
		return nil
	}
	if c.work.add(vector); v != ir.Value(vector) {
		c.replace(vector, v)
	}
	return in
}

// isCheapLane reports whether taking a lane of v, which has one use, would remove at least one extractelement.
func isCheapLane(v, index ir.Value, depth int) bool {
	_, fixed := index.(*ir.ConstInt)
	if k, ok := v.(ir.Constant); ok {
		return fixed || ir.SplatValue(k) != nil
	}
	in := match.Instr(v)
	switch {
	case in == nil || depth > maxDepth:
		return false
	case in.Is(ir.OpInsertElement):
		return fixed && ir.IsConstant(in.Operand(2))
	case !in.HasOneUse():
		return false
	case in.Op().IsBinary() || in.Op().IsCompare():
		return isCheapLane(in.Operand(0), index, depth+1) || isCheapLane(in.Operand(1), index, depth+1)
	}
	return in.Is(ir.OpLoad) || in.Is(ir.OpFNeg)
}

// (x op y)[i] => x[i] op y[i], where that is cheaper; and a lane is taken from before a shuffle or an insertion
func (c *combiner) extractThroughOperation(in *ir.Instr) ir.Value {
	vector, index := match.Instr(in.Operand(0)), in.Operand(1)
	if vector == nil {
		return nil
	}
	lane, fixed := laneIndex(index, vector.Type())
	of := func(i int) ir.Value {
		if !vector.Operand(i).Type().IsVector() {
			return vector.Operand(i)
		}
		return c.b.ExtractElement(vector.Operand(i), index)
	}
	switch op := vector.Op(); {
	case op == ir.OpFNeg && isCheapLane(vector, index, 0):
		return c.b.FNeg(of(0), vector.Flags())
	case op.IsBinary() && isCheapLane(vector, index, 0) && (fixed || !op.IsIntDivRem()):
		return c.b.Binary(op, of(0), of(1), vector.Flags())
	case op.IsCompare() && isCheapLane(vector, index, 0):
		return c.b.Cmp(vector.Predicate(), of(0), of(1), vector.Flags())
	case op.IsCast() && op != ir.OpBitCast && vector.HasOneUse():
		return c.b.Cast(op, of(0), in.Type())
	case op == ir.OpInsertElement && fixed && ir.IsConstant(vector.Operand(2)):
		if other, ok := laneIndex(vector.Operand(2), vector.Type()); ok && other != lane {
			return c.setOperand(in, 0, vector.Operand(0))
		}
	case op == ir.OpGEP && fixed && vector.HasOneUse():
		if operands := vector.OperandList(); len(slices.DeleteFunc(operands, func(v ir.Value) bool { return !v.Type().IsVector() })) == 1 {
			base, path := of(0), indices(vector)
			for i := range path {
				path[i] = of(i + 1)
			}
			return c.b.GEP(vector.SourceType(), base, path, vector.Flags())
		}
	case op == ir.OpShuffleVector:
		if splat := splatLane(vector.Mask()); splat >= 0 && vector.Type().IsFixedVector() {
			lane, fixed = slices.Index(vector.Mask(), splat), true
		}
		if n := vector.Operand(0).Type().Len(); fixed && vector.Mask()[lane] != ir.PoisonLane {
			return c.b.ExtractElement(vector.Operand(vector.Mask()[lane]/n), c.ctx.I64(int64(vector.Mask()[lane]%n)))
		}
	case op == ir.OpSelect && fixed && !vector.Cond().Type().IsVector():
		return c.intoSelect(in, vector, false)
	case op == ir.OpBitCast && fixed:
		return c.extractFromBitcast(in, vector, lane)
	case op == ir.OpPhi && fixed:
		return c.scalarRecurrence(in, vector)
	}
	return nil
}

// bitcast(x)[i] => some bits of x, if x is a scalar or has one inserted there
func (c *combiner) extractFromBitcast(in, cast *ir.Instr, lane int) ir.Value {
	x, t, n := cast.Operand(0), in.Type(), cast.Type().Len()
	if x.Type().IsVector() && x.Type().Len() == n {
		if elem := facts.ElementOf(x, lane); elem != nil {
			return c.b.BitCast(elem, t)
		}
		return nil
	}
	simple := cast.HasOneUse()
	if insert := match.Op(x, ir.OpInsertElement); insert != nil && n%x.Type().Len() == 0 {
		at, fixed := laneIndex(insert.Operand(2), x.Type())
		if n /= x.Type().Len(); !fixed {
			return nil
		}
		simple = simple && insert.HasOneUse()
		if lane/n != at {
			if !simple {
				return nil
			}
			return c.b.ExtractElement(c.b.BitCast(insert.Operand(0), cast.Type()), in.Operand(1))
		}
		if x, lane = insert.Operand(1), lane%n; x.Type().IsFloat() && t.IsFloat() || !simple && (x.Type().IsFloat() || t.IsFloat()) {
			return nil
		}
		simple = cast.HasOneUse()
	} else if !x.Type().IsInt() || !simple || (lane != 0) != c.layout.BigEndian() && !c.shouldResize(x.Type(), x.Type()) {
		return nil
	}
	if c.layout.BigEndian() {
		lane = n - 1 - lane
	}
	if t.Bits() == 0 || x.Type().Bits() == 0 || lane != 0 && !simple {
		return nil
	}
	part := c.shift(ir.OpLShr, c.b.BitCast(x, c.ctx.Int(x.Type().Bits())), lane*t.Bits())
	return c.b.BitCast(c.b.Trunc(part, c.ctx.Int(t.Bits())), t)
}

// phi(v, phi op K)[i] => phi(v[i], phi op K[i]), if no other lane is used
func (c *combiner) scalarRecurrence(in, phi *ir.Instr) ir.Value {
	r, ok := facts.RecurrenceOf(phi)
	index := in.Operand(1)
	if !ok || !r.Next.HasOneUse() || !isCheapLane(r.Next, index, 0) || r.Step == ir.Value(phi) || r.Start == ir.Value(r.Entry.Terminator()) ||
		!r.Entry.Terminator().Is(ir.OpBr) {
		return nil
	}
	users := ir.UserList(phi)
	if slices.ContainsFunc(users, func(user *ir.Instr) bool { return user != r.Next && !user.SameComputation(in) }) {
		return nil
	}
	scalar := c.newPhi(phi, in.Type())
	for pred, v := range phi.Incoming {
		if v != ir.Value(r.Next) {
			scalar.AddIncoming(c.at(pred.Terminator(), func() ir.Value { return c.b.ExtractElement(v, index) }), pred)
			continue
		}
		scalar.AddIncoming(c.at(r.Next, func() ir.Value {
			x, y := ir.Value(scalar), c.b.ExtractElement(r.Step, index)
			if r.Next.Operand(0) != ir.Value(phi) {
				x, y = y, x
			}
			return c.b.Binary(r.Next.Op(), x, y, r.Next.Flags())
		}), pred)
	}
	for _, user := range users {
		if user != r.Next && user != in {
			c.replace(user, scalar)
		}
	}
	return scalar
}

// A constant lane index is an i64.
func (c *combiner) canonicalLaneIndex(in *ir.Instr) ir.Value {
	last := in.NumOperands() - 1
	if n, ok := in.Operand(last).(*ir.ConstInt); ok && n.Type().Bits() != 64 && n.Value().FitsUint64() {
		return c.setOperand(in, last, c.ctx.ConstInt(n.Value().ZExtOrTrunc(64)))
	}
	return nil
}

// trunc(v[i] >> C) => bitcast(v)[j], and the same for the bits of a whole vector
func (c *combiner) truncAsExtract(in *ir.Instr) ir.Value {
	t, x, amount := in.Type(), match.OneUse(in.Operand(0)), 0
	if y, by, ok := match.Shift(x, ir.OpLShr); ok {
		x, amount = y, by
	}
	source := match.Instr(x)
	if !t.IsInt() || !source.Is(ir.OpExtractElement) && !source.Is(ir.OpBitCast) || !source.Operand(0).Type().IsVector() {
		return nil
	}
	vector, lane, ratio := source.Operand(0), 0, x.Type().Bits()/t.Bits()
	if source.Is(ir.OpExtractElement) {
		var fixed bool
		if lane, fixed = laneIndex(source.Operand(1), vector.Type()); !fixed {
			return nil
		}
	}
	if x.Type().Bits()%t.Bits() != 0 || amount%t.Bits() != 0 {
		return nil
	}
	part := amount / t.Bits()
	if c.layout.BigEndian() {
		part = ratio - 1 - part
	}
	parts := c.ctx.VectorOf(t, vector.Type().TotalBits()/t.Bits(), vector.Type().IsScalable())
	return c.b.ExtractElement(c.b.BitCast(vector, parts), c.ctx.I64(int64(lane*ratio+part)))
}
