package jumpthreading

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
)

// arrival is the constant that a value has when its block is entered from pred.
type arrival struct {
	pred  *ir.Block
	value ir.Constant
}

// decisive returns v if it is a constant that decides a terminator, or nil.
func decisive(v ir.Value) ir.Constant {
	switch v.(type) {
	case *ir.ConstInt, *ir.ConstUndef, *ir.ConstPoison, *ir.BlockAddress:
		return v.(ir.Constant)
	}
	return nil
}

// evaluator finds the values that instructions of one block have for each predecessor.
type evaluator struct {
	*threader
	block *ir.Block
}

// arrivals returns the predecessors of b that decide v, with its value for each.
func (t *threader) arrivals(v ir.Value, b *ir.Block) []arrival {
	e := evaluator{threader: t, block: b}
	e.seen = e.seen[:0]
	return e.of(v)
}

func (e *evaluator) isLocal(v ir.Value) bool {
	in := match.Instr(v)
	return in != nil && in.Block() == e.block
}

// each collects the decisive values that a function gives for the predecessors.
func (e *evaluator) each(valueFrom func(pred *ir.Block) ir.Value) (known []arrival) {
	for pred := range e.block.Preds {
		if c := decisive(valueFrom(pred)); c != nil {
			known = append(known, arrival{pred, c})
		}
	}
	return known
}

// eachEntry is each in the order of a phi's entries.
func eachEntry(phi *ir.Instr, valueFrom func(pred *ir.Block, v ir.Value) ir.Value) (known []arrival) {
	for pred, v := range phi.Incoming {
		if c := decisive(valueFrom(pred, v)); c != nil {
			known = append(known, arrival{pred, c})
		}
	}
	return known
}

// mapped passes the values of v through a function, and keeps the decisive results.
func (e *evaluator) mapped(v ir.Value, apply func(arrival) ir.Value) (known []arrival) {
	for _, a := range e.of(v) {
		if c := decisive(apply(a)); c != nil {
			known = append(known, arrival{a.pred, c})
		}
	}
	return known
}

func (e *evaluator) constantOnEdge(v ir.Value, pred *ir.Block) ir.Value {
	if ir.IsConstant(v) {
		return v
	}
	return e.values.OnEdge(v, pred, e.block).Constant(v.Type())
}

func (e *evaluator) comparedOnEdge(p ir.Predicate, v ir.Value, c ir.Constant, pred *ir.Block) ir.Value {
	if result, known := e.values.CompareOnEdge(p, v, c, pred, e.block); known {
		return ir.Bool(e.fn.Context().Bool(), result)
	}
	return nil
}

// of follows v's operands within the block, and asks lazy value analysis about those from outside.
func (e *evaluator) of(v ir.Value) []arrival {
	const maxValues = 32 // bounds the walk through one block's expressions
	if len(e.seen) == maxValues || slices.Contains(e.seen, v) {
		return nil
	}
	e.seen = append(e.seen, v)
	in := match.Instr(v)
	if !e.isLocal(v) {
		return e.each(func(pred *ir.Block) ir.Value {
			c := e.constantOnEdge(v, pred)
			if c == nil && in != nil {
				if bound, ok := comparedConstant(in); ok && !e.isLocal(in.Operand(0)) {
					return e.comparedOnEdge(in.Predicate(), in.Operand(0), bound, pred)
				}
			}
			return c
		})
	}
	if known, handled := e.ofLocal(in); handled {
		return known
	}
	c := e.values.At(v, e.block.Last()).Constant(v.Type())
	return e.each(func(*ir.Block) ir.Value { return c })
}

// ofLocal evaluates an instruction of the block from the arrivals of its operands, if it is of a kind that allows it.
func (e *evaluator) ofLocal(in *ir.Instr) (known []arrival, handled bool) {
	if x, y, ok := match.LogicalAnd(in); ok {
		return e.absorbed(x, y, e.fn.Context().False()), true
	}
	if x, y, ok := match.LogicalOr(in); ok {
		return e.absorbed(x, y, e.fn.Context().True()), true
	}
	switch op := in.Op(); {
	case op == ir.OpPhi:
		return eachEntry(in, func(pred *ir.Block, v ir.Value) ir.Value { return e.constantOnEdge(v, pred) }), true
	case op.IsCast():
		return e.mapped(in.Operand(0), func(a arrival) ir.Value {
			return fold.Cast(in.Layout(), op, a.value, in.Type())
		}), true
	case op == ir.OpFreeze:
		return e.frozen(in), true
	case op.IsBinary():
		c, ok := in.Operand(1).(*ir.ConstInt)
		if !ok {
			return nil, !in.Type().IsBool()
		}
		return e.mapped(in.Operand(0), func(a arrival) ir.Value {
			return fold.Binary(in.Layout(), op, a.value, c)
		}), true
	case op.IsCompare() && in.Type().IsBool():
		return e.compared(in)
	case op == ir.OpSelect && (decisive(in.Operand(1)) != nil || decisive(in.Operand(2)) != nil):
		known = e.mapped(in.Cond(), func(a arrival) ir.Value {
			// An undefined condition may choose either arm, so take one that decides.
			if match.IsOne(a.value) || ir.IsUndefOrPoison(a.value) && decisive(in.Operand(1)) != nil {
				return in.Operand(1)
			}
			return in.Operand(2)
		})
		return known, known != nil
	}
	return nil, false
}

// absorbed returns the predecessors for which an operand of "and" or "or" has the value that decides it.
func (e *evaluator) absorbed(x, y ir.Value, absorbing *ir.ConstInt) []arrival {
	decides := func(a arrival) ir.Value {
		// An undefined operand may be taken for the absorbing value.
		if a.value == ir.Constant(absorbing) || ir.IsUndefOrPoison(a.value) {
			return absorbing
		}
		return nil
	}
	return distinct(append(e.mapped(x, decides), e.mapped(y, decides)...))
}

// distinct keeps the first arrival from each predecessor.
func distinct(known []arrival) []arrival {
	seen := map[*ir.Block]bool{}
	return slices.DeleteFunc(known, func(a arrival) bool {
		repeated := seen[a.pred]
		seen[a.pred] = true
		return repeated
	})
}

// frozen allows for an operand that is poison despite what is known of it: only a sole user may then choose the result.
func (e *evaluator) frozen(freeze *ir.Instr) []arrival {
	x := freeze.Operand(0)
	return e.mapped(x, func(a arrival) ir.Value {
		if ir.IsUndefOrPoison(a.value) {
			return nil
		}
		if freeze.SoleUser() == e.block.Last() || match.OnEdge(x, e.block, a.pred) == ir.Value(a.value) {
			return a.value
		}
		return nil
	})
}

// compared evaluates a comparison of a phi with anything, or of anything with a constant.
func (e *evaluator) compared(in *ir.Instr) (known []arrival, handled bool) {
	p, x, y := in.Predicate(), in.Operand(0), in.Operand(1)
	for phi, other := range match.Orders(x, y) {
		// In a loop header, the two sides could belong to different iterations.
		if !e.isLocal(phi) || !match.Instr(phi).IsPhi() || e.headers[e.block] {
			continue
		}
		if phi != x {
			p = p.Swapped()
		}
		return eachEntry(match.Instr(phi), func(pred *ir.Block, left ir.Value) ir.Value {
			right := match.OnEdge(other, e.block, pred)
			if e.isLocal(left) || e.isLocal(right) && !ir.IsConstant(left) {
				return nil // left would be that of another iteration.
			}
			if result := simplify.With(e.query).Compare(p, left, right, 0); result != nil {
				return result
			}
			if c, ok := right.(ir.Constant); ok {
				return e.comparedOnEdge(p, left, c, pred)
			}
			return nil
		}), true
	}
	c, ok := y.(ir.Constant)
	if !ok {
		return nil, false
	}
	if !e.isLocal(x) {
		return e.each(func(pred *ir.Block) ir.Value { return e.comparedOnEdge(p, x, c, pred) }), true
	}
	// x + C1 against C2 is how a test for a range is written.
	if base, offset, ok := match.BinaryInt(x, ir.OpAdd); ok && !e.isLocal(base) {
		return e.each(func(pred *ir.Block) ir.Value {
			sums := e.values.OnEdge(base, pred, e.block).RangeChoosingUndef(x.Type()).Offset(offset)
			if result, known := sums.Compare(p, facts.ConstantRange(c)); known {
				return ir.Bool(in.Type(), result)
			}
			return nil
		}), true
	}
	return e.mapped(x, func(a arrival) ir.Value { return fold.Compare(in.Layout(), p, a.value, c) }), true
}

// twoEdgesBack returns the constant that v has in b on the path from start through b's only predecessor, or nil.
func (t *threader) twoEdgesBack(v ir.Value, start, b *ir.Block, depth int) ir.Constant {
	if c, ok := v.(ir.Constant); ok {
		return c
	}
	middle, in := b.SinglePred(), match.Instr(v)
	switch {
	case in == nil || in.Block() != b && in.Block() != middle:
		return t.values.OnEdge(v, start, middle).Constant(v.Type())
	case in.IsPhi() && in.Block() == middle:
		c, _ := in.IncomingFor(start).(ir.Constant)
		return c
	case in.Op().IsCompare() && in.Block() == b && depth > 0:
		if y := t.twoEdgesBack(in.Operand(1), start, b, depth-1); y != nil {
			if x := t.twoEdgesBack(in.Operand(0), start, b, depth-1); x != nil {
				return fold.Compare(in.Layout(), in.Predicate(), x, y)
			}
		}
	}
	return nil
}
