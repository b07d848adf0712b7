package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// This file simplifies extractelement, by computing only the lane that is taken.

// A constant lane index is an i64.
func (c *combiner) canonicalLaneIndex(in *ir.Instr) ir.Value {
	last := in.NumOperands() - 1
	if n, ok := in.Operand(last).(*ir.ConstInt); ok && n.Type().Bits() != 64 && n.Value().FitsUint64() {
		return c.setOperand(in, last, c.ctx.ConstInt(n.Value().ZExtOrTrunc(64)))
	}
	return nil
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
		if k, ok := vector.Operand(i).(ir.Constant); ok && ir.SplatValue(k) != nil {
			return ir.SplatValue(k) // An index out of range gave poison, which this refines.
		}
		return c.b.ExtractElement(vector.Operand(i), index)
	}
	switch op := vector.Op(); {
	case op == ir.OpFNeg && isCheapLane(vector, index, 0):
		return c.b.FNeg(of(0), vector.Flags())
	case op.IsIntDivRem() && !fixed: // An index out of range would give a poison divisor.
	case op.IsBinary() && isCheapLane(vector, index, 0):
		return c.b.Binary(op, of(0), of(1), vector.Flags())
	case op.IsCompare() && isCheapLane(vector, index, 0):
		return c.b.Cmp(vector.Predicate(), of(0), of(1), vector.Flags())
	case op.IsCast() && op != ir.OpBitCast && vector.HasOneUse():
		return c.b.Cast(op, of(0), in.Type())
	case op == ir.OpShuffleVector:
		return c.extractFromShuffle(vector, index)
	case !fixed:
	case op == ir.OpInsertElement:
		return c.extractPastInsertions(in, lane)
	case op == ir.OpGEP && vector.HasOneUse() && countVectors(vector) == 1:
		base, path := of(0), indices(vector)
		for i := range path {
			path[i] = of(i + 1)
		}
		return c.b.GEP(vector.SourceType(), base, path, vector.Flags())
	case op == ir.OpSelect && !vector.Cond().Type().IsVector():
		return c.intoSelect(in, vector, false)
	case op == ir.OpBitCast:
		return c.extractFromBitcast(in, vector, lane)
	case op == ir.OpPhi:
		return c.scalarRecurrence(in, vector)
	}
	return nil
}

func countVectors(in *ir.Instr) (n int) {
	for _, v := range in.Operands {
		n += count(v.Type().IsVector())
	}
	return n
}

// insert(v, x, j)[i] => v[i]. A whole chain is passed in one step, which keeps the number of rewrites linear.
func (c *combiner) extractPastInsertions(in *ir.Instr, lane int) ir.Value {
	source := in.Operand(0)
	for links := range maxInsertions + 1 {
		insert := match.Op(source, ir.OpInsertElement)
		if insert == nil || mayWriteLane(insert, lane) {
			if links == 0 {
				return nil
			}
			return c.setOperand(in, 0, source)
		}
		source = insert.Operand(0)
	}
	return nil
}

func mayWriteLane(insert *ir.Instr, lane int) bool {
	written, fixed := laneIndex(insert.Operand(2), insert.Type())
	return !fixed || written == lane
}

// shuffle(x, y, M)[i] => x[M[i]], and in a splat any index finds the same lane
func (c *combiner) extractFromShuffle(shuffle *ir.Instr, index ir.Value) ir.Value {
	source := ir.PoisonLane
	if lane, fixed := laneIndex(index, shuffle.Type()); fixed {
		source = shuffle.Mask()[lane]
	}
	if splat := splatLane(shuffle.Mask()); splat != ir.PoisonLane && shuffle.Type().IsFixedVector() {
		source = splat
	}
	if source == ir.PoisonLane {
		return nil
	}
	n := shuffle.Operand(0).Type().Len()
	return c.b.ExtractElement(shuffle.Operand(source/n), c.ctx.I64(int64(source%n)))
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
	if insert := match.Op(x, ir.OpInsertElement); insert != nil && n%x.Type().Len() == 0 {
		return c.extractFromWideInsert(in, cast, insert, lane)
	}
	needsShift := (lane != 0) != c.layout.BigEndian()
	if !x.Type().IsInt() || !cast.HasOneUse() || needsShift && !c.shouldResize(x.Type(), x.Type()) {
		return nil
	}
	return c.partOfScalar(x, t, lane, true)
}

// extractFromWideInsert handles bitcast(insert(v, x, j))[i], where each lane of v is some lanes of the bitcast.
func (c *combiner) extractFromWideInsert(in, cast, insert *ir.Instr, lane int) ir.Value {
	at, fixed := laneIndex(insert.Operand(2), insert.Type())
	x, t, ratio := insert.Operand(1), in.Type(), cast.Type().Len()/insert.Type().Len()
	bothGo := cast.HasOneUse() && insert.HasOneUse()
	switch {
	case !fixed:
		return nil
	case lane/ratio != at && bothGo:
		return c.b.ExtractElement(c.b.BitCast(insert.Operand(0), cast.Type()), in.Operand(1))
	case lane/ratio != at, count(x.Type().IsFloat(), t.IsFloat()) > count(bothGo): // Each float costs a bitcast.
		return nil
	}
	return c.partOfScalar(x, t, lane%ratio, cast.HasOneUse())
}

// partOfScalar returns the lane of type t that x would have as a vector, or nil if that needs a shift and may not.
func (c *combiner) partOfScalar(x ir.Value, t *ir.Type, lane int, mayShift bool) ir.Value {
	if t.Bits() == 0 || x.Type().Bits() == 0 {
		return nil
	}
	if c.layout.BigEndian() {
		lane = x.Type().Bits()/t.Bits() - 1 - lane
	}
	if lane != 0 && !mayShift {
		return nil
	}
	shifted := c.shift(ir.OpLShr, c.b.BitCast(x, c.ctx.Int(x.Type().Bits())), lane*t.Bits())
	return c.b.BitCast(c.b.Trunc(shifted, c.ctx.Int(t.Bits())), t)
}

// phi(v, phi op K)[i] => phi(v[i], phi op K[i]), if no other lane is used
func (c *combiner) scalarRecurrence(in, phi *ir.Instr) ir.Value {
	r, ok := facts.RecurrenceOf(phi)
	index := in.Operand(1)
	if !ok || !r.Next.HasOneUse() || !isCheapLane(r.Next, index, 0) || r.Step == ir.Value(phi) {
		return nil
	}
	if !r.Entry.Terminator().Is(ir.OpBr) {
		return nil // The start may be the result of the terminator, and so not be there before it.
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

// trunc(v[i] u>> C) => bitcast(v)[j], and the same for the bits of a whole vector
func (c *combiner) truncAsExtract(in *ir.Instr) ir.Value {
	t, x, amount := in.Type(), match.OneUse(in.Operand(0)), 0
	if y, by, ok := match.Shift(x, ir.OpLShr); ok {
		x, amount = y, by
	}
	source := match.Instr(x)
	if !t.IsInt() || !source.Is(ir.OpExtractElement) && !source.Is(ir.OpBitCast) {
		return nil
	}
	vector, lane, ratio := source.Operand(0), 0, x.Type().Bits()/t.Bits()
	if !vector.Type().IsVector() || x.Type().Bits()%t.Bits() != 0 || amount%t.Bits() != 0 {
		return nil
	}
	if source.Is(ir.OpExtractElement) {
		var fixed bool
		if lane, fixed = laneIndex(source.Operand(1), vector.Type()); !fixed {
			return nil
		}
	}
	within := amount / t.Bits()
	if c.layout.BigEndian() {
		within = ratio - 1 - within
	}
	parts := c.ctx.VectorOf(t, vector.Type().TotalBits()/t.Bits(), vector.Type().IsScalable())
	return c.b.ExtractElement(c.b.BitCast(vector, parts), c.ctx.I64(int64(lane*ratio+within)))
}
