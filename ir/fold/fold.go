// Package fold computes operations on constants.
//
//	add i8 200, 100                               =>  44
//	icmp eq ptr @a, @b                            =>  false
//	load i16, ptr @text  ; constant c"ab"         =>  25185
//
// The arithmetic itself is shared with the interpreter. This package adds what only a compiler meets: undef, poison,
// and addresses that are not known before linking.
//
// Each function returns nil if no constant stands for the result. A result refines the operation:
// it may be a definite value where the operation gives undef, or gives poison only through a flag.
// Results may be new constant expressions, of the kinds that LLVM IR still has.
package fold

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// Instr returns the value of an instruction whose operands are all constants.
func Instr(in *ir.Instr) ir.Constant {
	if in.IsPhi() {
		return phi(in)
	}
	for _, operand := range in.Operands {
		if _, isMetadata := operand.(*ir.MetadataValue); !isMetadata && !ir.IsConstant(operand) {
			return nil
		}
	}
	operands := make([]ir.Constant, in.NumOperands())
	for i, operand := range in.Operands {
		if c, ok := operand.(ir.Constant); ok {
			operands[i] = Constant(in.Layout(), c)
		}
	}
	return WithOperands(in, operands)
}

// Value is [Instr] in the form that [ir.Builder.Fold] takes.
func Value(in *ir.Instr) ir.Value {
	if c := Instr(in); c != nil {
		return c
	}
	return nil
}

// WithOperands returns the value that in would have with other operands. Of a call's operands,
// only the arguments are needed, and those that are metadata may be nil.
func WithOperands(in *ir.Instr, operands []ir.Constant) ir.Constant {
	dl, op := in.Layout(), in.Op()
	switch {
	case op.IsBinary() && in.Type().Scalar().IsFloat():
		return floatInstr(in, operands[0], operands[1])
	case op.IsBinary():
		return Binary(dl, op, operands[0], operands[1])
	case (op == ir.OpFPExt || op == ir.OpFPTrunc) && mayReadAsZero(in, operands):
		return nil
	case op.IsCast():
		return Cast(dl, op, operands[0], in.Type())
	}
	switch op {
	case ir.OpFNeg:
		return FNeg(operands[0])
	case ir.OpICmp:
		return Compare(dl, in.Predicate(), operands[0], operands[1])
	case ir.OpFCmp:
		return floatInstr(in, operands[0], operands[1])
	case ir.OpSelect:
		return Select(operands[0], operands[1], operands[2])
	case ir.OpFreeze:
		if isWellDefined(operands[0]) {
			return operands[0]
		}
	case ir.OpGEP:
		return GEP(dl, in.SourceType(), operands[0], operands[1:], in.Flags())
	case ir.OpLoad:
		if !in.IsVolatile() {
			return Load(dl, in.Type(), operands[0])
		}
	case ir.OpCall:
		return Call(in, operands[:in.NumArgs()])
	case ir.OpExtractElement:
		return ExtractElement(operands[0], operands[1])
	case ir.OpInsertElement:
		return InsertElement(operands[0], operands[1], operands[2])
	case ir.OpShuffleVector:
		return Shuffle(operands[0], operands[1], in.Mask())
	case ir.OpExtractValue:
		return ExtractValue(operands[0], in.Indices()...)
	case ir.OpInsertValue:
		return InsertValue(operands[0], operands[1], in.Indices()...)
	}
	return nil
}

// phi folds when the incoming values are one constant, apart from undef and poison.
func phi(in *ir.Instr) ir.Constant {
	var common ir.Constant
	sawUndef := false
	for _, incoming := range in.Operands {
		c, ok := incoming.(ir.Constant)
		if !ok {
			return nil
		}
		if ir.IsUndefOrPoison(c) {
			sawUndef = sawUndef || ir.IsUndef(c)
			continue
		}
		if c = Constant(in.Layout(), c); common != nil && c != common {
			return nil
		}
		common = c
	}
	if common == nil {
		return ir.Undef(in.Type())
	}
	if sawUndef && !isNeverPoison(common) {
		return nil // Poison cannot stand for undef.
	}
	return common
}

// Constant folds the expressions in c as far as the layout allows. It never returns nil.
func Constant(dl *ir.DataLayout, c ir.Constant) ir.Constant {
	if _, isExpr := c.(*ir.ConstExpr); !isExpr && !c.Type().IsVector() {
		return c
	}
	parts := ir.Parts(c)
	if slices.ContainsFunc(parts, isExpr) {
		parts = slices.Clone(parts)
		for i, part := range parts {
			parts[i] = Constant(dl, part)
		}
		c = ir.WithParts(c, parts)
	}
	if e, ok := c.(*ir.ConstExpr); ok {
		if folded := expr(dl, e.Expr()); folded != nil {
			return folded
		}
	}
	return c
}

func expr(dl *ir.DataLayout, e ir.Expr) ir.Constant {
	switch x := e.Operands; {
	case e.Op.IsBinary():
		return binary(dl, e.Op, x[0], x[1])
	case e.Op.IsCast():
		return Cast(dl, e.Op, x[0], e.Type)
	case e.Op == ir.OpGEP:
		return gep(dl, e)
	case e.Op == ir.OpExtractElement:
		return ExtractElement(x[0], x[1])
	case e.Op == ir.OpInsertElement:
		return InsertElement(x[0], x[1], x[2])
	case e.Op == ir.OpShuffleVector:
		return Shuffle(x[0], x[1], e.Mask)
	}
	return nil
}

func isExpr(c ir.Constant) bool { _, ok := c.(*ir.ConstExpr); return ok }

// exprOf returns c if it is an expression with that operation.
func exprOf(c ir.Constant, op ir.Opcode) (ir.Expr, bool) {
	if e, ok := c.(*ir.ConstExpr); ok && e.Op() == op {
		return e.Expr(), true
	}
	return ir.Expr{}, false
}

func newExpr(op ir.Opcode, t *ir.Type, operands ...ir.Constant) ir.Constant {
	return ir.NewExpr(ir.Expr{Op: op, Type: t, Operands: operands})
}

// isWellDefined reports whether no part of c can be undef or poison.
func isWellDefined(c ir.Constant) bool {
	if e, ok := c.(*ir.ConstExpr); ok {
		isTotal := e.Op().IsBinary() || e.Op().IsCast() || e.Op() == ir.OpGEP
		if !isTotal || e.Flags() != 0 {
			return false
		}
	}
	return !ir.IsUndefOrPoison(c) && everyPart(c, isWellDefined)
}

func everyPart(c ir.Constant, test func(ir.Constant) bool) bool {
	return !slices.ContainsFunc(ir.Parts(c), func(part ir.Constant) bool { return !test(part) })
}

// bitsOf returns the bits of a scalar integer or floating-point constant.
func bitsOf(c ir.Constant) (apint.Int, bool) {
	switch c := c.(type) {
	case *ir.ConstInt:
		return c.Value(), true
	case *ir.ConstFloat:
		return c.Value().Bits(), true
	}
	return apint.Int{}, false
}
