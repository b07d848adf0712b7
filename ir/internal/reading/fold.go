package reading

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
)

// Fold returns the constant for an expression whose operands have the right types. It folds as far as LLVM does on
// reading, where it consults no data layout. So it asks package fold only about operands for which the layout makes
// no difference.
func Fold(layout *ir.DataLayout, e ir.Expr, pos int) ir.Constant { return folder{layout, pos}.expr(e) }

type folder struct {
	layout *ir.DataLayout
	pos    int
}

func (f folder) expr(e ir.Expr) ir.Constant {
	if e.Type.Len() > MaxLanes {
		FailAt(f.pos, "a constant expression has more than the limit of %d lanes", MaxLanes)
	}
	var folded ir.Constant
	switch x := e.Operands[0]; {
	case e.Op == ir.OpGEP:
		return foldGEP(e)
	case e.Op.IsCast():
		folded = f.cast(e.Op, x, e.Type)
	case e.Op.IsBinary():
		folded = f.binary(e.Op, x, e.Operands[1])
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

func (f folder) apply(op ir.Opcode, t *ir.Type, operands ...ir.Constant) ir.Constant {
	return f.expr(ir.Expr{Op: op, Type: t, Operands: operands})
}

// lanes applies a cast or a binary operation to each lane. It returns nil if a lane is not known.
func (f folder) lanes(op ir.Opcode, t *ir.Type, operands ...ir.Constant) ir.Constant {
	lanes := make([]ir.Constant, t.Len())
	for i := range lanes {
		e := ir.Expr{Op: op, Type: t.Elem()}
		for _, operand := range operands {
			lane := fold.ExtractElement(operand, t.Context().I32(i))
			if lane == nil && len(lanes) == 1 && t.IsFixedVector() {
				// LLVM extracts at any length, but each lane repeats the operand, so nesting would grow without bound.
				lane = f.apply(ir.OpExtractElement, operand.Type().Elem(), operand, t.Context().I32(0))
			}
			e.Operands = append(e.Operands, lane)
		}
		if slices.Contains(e.Operands, nil) {
			return nil
		}
		lanes[i] = f.expr(e)
	}
	return ir.Aggregate(t, lanes...)
}

func (f folder) binary(op ir.Opcode, x, y ir.Constant) ir.Constant {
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
		return f.lanes(op, t, x, y)
	case xIsInt && yIsInt, ir.IsUndef(x), ir.IsUndef(y):
		return fold.Binary(f.layout, op, x, y)
	case xIsInt && op.IsCommutative(): // The number goes to the right.
		return f.apply(op, t, y, x)
	case t.IsBool() && op != ir.OpXor: // Modulo 2, add and sub are xor.
		return f.apply(ir.OpXor, t, x, y)
	}
	// (a op b) op y is a op (b op y), if that folds.
	if inner, ok := x.(*ir.ConstExpr); ok && inner.Op() == op && op.IsAssociative() {
		parts := ir.Parts(inner)
		if rest := f.binary(op, parts[1], y); rest != nil && !isExprOf(rest, op) {
			return f.apply(op, x.Type(), parts[0], rest)
		}
	}
	return nil
}

func isExprOf(c ir.Constant, op ir.Opcode) bool {
	e, ok := c.(*ir.ConstExpr)
	return ok && e.Op() == op
}

func (f folder) cast(op ir.Opcode, x ir.Constant, t *ir.Type) ir.Constant {
	from := x.Type()
	if from == t {
		return x
	}
	switch x := x.(type) {
	case *ir.ConstPoison, *ir.ConstUndef, *ir.ConstZero, *ir.ConstInt, *ir.ConstFloat:
		if op == ir.OpAddrSpaceCast && ir.IsZero(x) || t.IsVector() && !ir.IsZero(x) && !ir.IsUndefOrPoison(x) {
			return f.vectorCast(op, x, t)
		}
		return fold.Cast(f.layout, op, x, t)
	case *ir.ConstExpr:
		source := ir.Parts(x)[0]
		// Two casts of one kind are one, and ptrtoint truncates by itself.
		losesAddress := op == ir.OpAddrSpaceCast && x.Op() == op &&
			!fold.CanBypassAddrSpace(f.layout, source.Type(), from, t)
		if x.Op() == op && op != ir.OpPtrToInt && !losesAddress || op == ir.OpTrunc && x.Op() == ir.OpPtrToInt {
			return f.apply(x.Op(), t, source)
		}
		if from.IsVector() && sameShape(from, t) {
			return f.lanes(op, t, x)
		}
	case *ir.ConstSplat, *ir.ConstAggregate:
		return f.vectorCast(op, x, t)
	}
	return nil
}

func (f folder) vectorCast(op ir.Opcode, x ir.Constant, t *ir.Type) ir.Constant {
	from := x.Type()
	if from.IsVector() && sameShape(from, t) {
		return f.lanes(op, t, x)
	}
	if op != ir.OpBitCast || t.Bits() == 0 {
		return nil
	}
	scalar := x
	if from.IsVector() {
		scalar = ir.SplatValue(x)
	}
	if isAllOnes(scalar) {
		return fold.Cast(f.layout, op, x, t)
	}
	if !from.IsVector() {
		return f.apply(op, t, ir.Vector(x))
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
	// An undefined index may be taken to be zero.
	moves := slices.ContainsFunc(indices, func(i ir.Constant) bool { return !ir.IsZero(i) && !ir.IsUndefOrPoison(i) })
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
