package asm

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
)

// foldExpr folds as far as LLVM does on reading, where it consults no data layout. So it asks
// package fold only about operands for which the layout makes no difference.
func (p *parser) foldExpr(e ir.Expr) ir.Constant {
	if e.Type.Len() > maxLanes {
		failAt(p.prevEnd-1, "a constant expression has more than the limit of %d lanes", maxLanes)
	}
	var folded ir.Constant
	switch x := e.Operands[0]; {
	case e.Op == ir.OpGEP:
		return foldGEP(e)
	case e.Op.IsCast():
		folded = p.foldCast(e.Op, x, e.Type)
	case e.Op.IsBinary():
		folded = p.foldBinary(e.Op, x, e.Operands[1])
	case e.Op == ir.OpExtractElement && ir.IsUndef(x) && !ir.IsUndefOrPoison(e.Operands[1]):
		return ir.Undef(e.Type)
	case e.Op == ir.OpExtractElement:
		folded = fold.ExtractElement(x, e.Operands[1])
	case e.Op == ir.OpInsertElement:
		folded = fold.InsertElement(x, e.Operands[1], e.Operands[2])
	default:
		folded = foldShuffle(e)
	}
	if folded == nil {
		return ir.NewExpr(e)
	}
	return folded
}

// foldLanes applies a cast or a binary operation to each lane. It returns nil if a lane is not known.
func (p *parser) foldLanes(op ir.Opcode, t *ir.Type, operands ...ir.Constant) ir.Constant {
	lanes := make([]ir.Constant, t.Len())
	for i := range lanes {
		e := ir.Expr{Op: op, Type: t.Elem()}
		for _, operand := range operands {
			lane := fold.ExtractElement(operand, p.ctx.I32(i))
			if lane == nil && len(lanes) == 1 && t.IsFixedVector() {
				// LLVM extracts at any length, but each lane repeats the operand, so nesting would grow without bound.
				lane = p.foldExpr(ir.Expr{Op: ir.OpExtractElement, Type: operand.Type().Elem(), Operands: []ir.Constant{operand, p.ctx.I32(0)}})
			}
			e.Operands = append(e.Operands, lane)
		}
		if slices.Contains(e.Operands, nil) {
			return nil
		}
		lanes[i] = p.foldExpr(e)
	}
	return ir.Aggregate(t, lanes...)
}

func (p *parser) foldBinary(op ir.Opcode, x, y ir.Constant) ir.Constant {
	_, xIsInt := x.(*ir.ConstInt)
	_, yIsInt := y.(*ir.ConstInt)
	switch t := x.Type(); {
	case ir.IsZero(y):
		return x
	case ir.IsZero(x) && op.IsCommutative():
		return y
	case ir.IsPoison(x), ir.IsPoison(y):
		return ir.Poison(t)
	case t.IsVector():
		return p.foldLanes(op, t, x, y)
	case xIsInt && yIsInt, ir.IsUndef(x), ir.IsUndef(y):
		return fold.Binary(p.layout, op, x, y)
	case xIsInt && op.IsCommutative():
		return p.foldExpr(ir.Expr{Op: op, Type: t, Operands: []ir.Constant{y, x}})
	case t.IsBool() && op != ir.OpXor:
		return p.foldExpr(ir.Expr{Op: ir.OpXor, Type: t, Operands: []ir.Constant{x, y}})
	}
	if inner, ok := x.(*ir.ConstExpr); ok && inner.Op() == op && op.IsAssociative() {
		parts := ir.Parts(inner)
		if rest := p.foldBinary(op, parts[1], y); rest != nil && !isExprOf(rest, op) {
			return p.foldExpr(ir.Expr{Op: op, Type: x.Type(), Operands: []ir.Constant{parts[0], rest}})
		}
	}
	return nil
}

func isExprOf(c ir.Constant, op ir.Opcode) bool {
	e, ok := c.(*ir.ConstExpr)
	return ok && e.Op() == op
}

func (p *parser) foldCast(op ir.Opcode, x ir.Constant, t *ir.Type) ir.Constant {
	from := x.Type()
	if from == t {
		return x
	}
	switch x := x.(type) {
	case *ir.ConstPoison, *ir.ConstUndef, *ir.ConstZero, *ir.ConstInt, *ir.ConstFloat:
		if op == ir.OpAddrSpaceCast && ir.IsZero(x) || t.IsVector() && !ir.IsZero(x) && !ir.IsUndefOrPoison(x) {
			return p.foldVectorCast(op, x, t)
		}
		return fold.Cast(p.layout, op, x, t)
	case *ir.ConstExpr:
		source := ir.Parts(x)[0]
		if x.Op() == op && op != ir.OpPtrToInt || op == ir.OpTrunc && x.Op() == ir.OpPtrToInt {
			return p.foldExpr(ir.Expr{Op: x.Op(), Type: t, Operands: []ir.Constant{source}})
		}
		if from.IsVector() && sameShape(from, t) {
			return p.foldLanes(op, t, x)
		}
	case *ir.ConstSplat, *ir.ConstAggregate:
		return p.foldVectorCast(op, x, t)
	}
	return nil
}

func (p *parser) foldVectorCast(op ir.Opcode, x ir.Constant, t *ir.Type) ir.Constant {
	from := x.Type()
	if from.IsVector() && sameShape(from, t) {
		return p.foldLanes(op, t, x)
	}
	if op != ir.OpBitCast || t.Bits() == 0 {
		return nil
	}
	scalar := x
	if from.IsVector() {
		scalar = ir.SplatValue(x)
	}
	if isAllOnes(scalar) {
		return fold.Cast(p.layout, op, x, t)
	}
	if !from.IsVector() {
		return p.foldExpr(ir.Expr{Op: op, Type: t, Operands: []ir.Constant{ir.Vector(x)}})
	}
	return nil
}

func isAllOnes(c ir.Constant) bool {
	switch c := c.(type) {
	case *ir.ConstInt:
		return c.Value().IsAllOnes()
	case *ir.ConstFloat:
		return c.Value().Bits().IsAllOnes()
	}
	return false
}

// foldShuffle gives undef, where the instruction would give poison, for a lane that selects nothing.
func foldShuffle(e ir.Expr) ir.Constant {
	folded := fold.Shuffle(e.Operands[0], e.Operands[1], e.Mask)
	if folded == nil || e.Type.IsScalable() || slices.Max(e.Mask) == ir.PoisonLane {
		return folded
	}
	lanes := make([]ir.Constant, len(e.Mask))
	for i, lane := range e.Mask {
		if lanes[i] = ir.Element(folded, i); lane == ir.PoisonLane {
			lanes[i] = ir.Undef(e.Type.Elem())
		}
	}
	return ir.Aggregate(e.Type, lanes...)
}

func foldGEP(e ir.Expr) ir.Constant {
	base, indices := e.Operands[0], e.Operands[1:]
	moves := slices.ContainsFunc(indices, func(index ir.Constant) bool { return !ir.IsZero(index) && !ir.IsUndefOrPoison(index) })
	switch {
	case len(indices) == 0:
		return base
	case ir.IsPoison(base):
		return ir.Poison(e.Type)
	case ir.IsUndef(base):
		return ir.Undef(e.Type)
	case !moves && e.InRange == nil && base.Type() == e.Type:
		return base
	case !moves && e.InRange == nil:
		return ir.Splat(e.Type, base)
	case e.Type.IsVector():
		spreadIndices(e)
	}
	return ir.NewExpr(e)
}

// spreadIndices makes each index of a vector getelementptr a vector, but each field number a scalar.
func spreadIndices(e ir.Expr) {
	var indexed *ir.Type
	for i, index := range e.Operands[1:] {
		if isField := i > 0 && indexed.IsStruct(); isField && index.Type().IsVector() {
			e.Operands[i+1] = ir.SplatValue(index)
		} else if !isField && !index.Type().IsVector() {
			e.Operands[i+1] = ir.Splat(e.Type.WithScalar(index.Type()), index)
		}
		if i == 0 {
			indexed = e.SourceType
		} else {
			indexed = indexedType(indexed, index)
		}
	}
}
