// Package match recognises small shapes of IR. Each function tests one level and returns its parts, so a
// rule reads as a chain of ifs and allocates nothing. A constant operand is expected on the right, as is canonical.
// All functions accept a nil value.
//
// A match may pass over the poison lanes of a constant. [Solid] makes such a value safe to use again.
package match

import (
	"iter"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// Instr returns v if it is an instruction, or nil.
func Instr(v ir.Value) *ir.Instr { in, _ := v.(*ir.Instr); return in }

// Op returns v if it is an instruction with that operation, or nil.
func Op(v ir.Value, op ir.Opcode) *ir.Instr {
	if in, _ := v.(*ir.Instr); in.Is(op) {
		return in
	}
	return nil
}

// Opcode returns the operation of an instruction or a constant expression, or [ir.OpInvalid].
func Opcode(v ir.Value) ir.Opcode {
	switch v := v.(type) {
	case *ir.Instr:
		return v.Op()
	case *ir.ConstExpr:
		return v.Op()
	}
	return ir.OpInvalid
}

// Operator returns v if it is an instruction or a constant expression with that operation, or nil.
func Operator(v ir.Value, op ir.Opcode) ir.Operator {
	if Opcode(v) != op {
		return nil
	}
	return v.(ir.Operator)
}

// OneUse returns v if it has exactly one use, or nil, as in Binary(OneUse(v), op).
func OneUse(v ir.Value) ir.Value {
	if v != nil && v.HasOneUse() {
		return v
	}
	return nil
}

// With returns v if it is an instruction with all of these flags, or nil, as in Binary(With(v, ir.NSW), op).
func With(v ir.Value, flags ir.Flags) ir.Value {
	if Flags(v).Has(flags) {
		return v
	}
	return nil
}

// Flags returns the flags of an instruction, and none for any other value.
func Flags(v ir.Value) ir.Flags {
	if in := Instr(v); in != nil {
		return in.Flags()
	}
	return 0
}

// Unary matches op x, such as a cast, fneg or freeze.
func Unary(v ir.Value, op ir.Opcode) (x ir.Value, ok bool) {
	if in := Op(v, op); in != nil {
		return in.Operand(0), true
	}
	return nil, false
}

// Ext matches zext x or sext x.
func Ext(v ir.Value) (x ir.Value, signed, ok bool) {
	if in := Instr(v); in.Is(ir.OpZExt) || in.Is(ir.OpSExt) {
		return in.Operand(0), in.Is(ir.OpSExt), true
	}
	return nil, false, false
}

// Binary matches x op y.
func Binary(v ir.Value, op ir.Opcode) (x, y ir.Value, ok bool) {
	if in := Op(v, op); in != nil {
		return in.Operand(0), in.Operand(1), true
	}
	return nil, nil, false
}

// Other matches known op y, or y op known if op is commutative.
func Other(v ir.Value, op ir.Opcode, known ir.Value) (y ir.Value, ok bool) {
	switch x, y, ok := Binary(v, op); {
	case ok && x == known:
		return y, true
	case ok && y == known && op.IsCommutative():
		return x, true
	}
	return nil, false
}

// IsBinary reports whether v is x op y, in either order if op is commutative.
func IsBinary(v ir.Value, op ir.Opcode, x, y ir.Value) bool {
	other, ok := Other(v, op, x)
	return ok && other == y
}

// Orders yields (x, y) and then (y, x).
func Orders(x, y ir.Value) iter.Seq2[ir.Value, ir.Value] {
	return func(yield func(ir.Value, ir.Value) bool) { _ = yield(x, y) && yield(y, x) }
}

// Commuted yields the operands of x op y in both orders, and nothing if v is something else.
func Commuted(v ir.Value, op ir.Opcode) iter.Seq2[ir.Value, ir.Value] {
	return func(yield func(ir.Value, ir.Value) bool) {
		x, y, ok := Binary(v, op)
		_ = ok && yield(x, y) && yield(y, x)
	}
}

// Not matches x ^ -1.
func Not(v ir.Value) (x ir.Value, ok bool) {
	switch in := Op(v, ir.OpXor); {
	case in == nil:
	case IsAllOnes(in.Operand(1)):
		return in.Operand(0), true
	case IsAllOnes(in.Operand(0)):
		return in.Operand(1), true
	}
	return nil, false
}

// IsNot reports whether v is x ^ -1.
func IsNot(v, x ir.Value) bool { inner, ok := Not(v); return ok && inner == x }

// Neg matches 0 - x.
func Neg(v ir.Value) (x ir.Value, ok bool) {
	if zero, x, ok := Binary(v, ir.OpSub); ok && IsZero(zero) {
		return x, true
	}
	return nil, false
}

// IsNeg reports whether v is 0 - x.
func IsNeg(v, x ir.Value) bool { inner, ok := Neg(v); return ok && inner == x }

// AddLike matches x + y, or x | y with no bit in common. The flags are those that hold for the sum.
func AddLike(v ir.Value) (x, y ir.Value, flags ir.Flags, ok bool) {
	switch in := Instr(v); {
	case in.Is(ir.OpAdd):
		return in.Operand(0), in.Operand(1), in.Flags(), true
	case in.Is(ir.OpOr) && in.Has(ir.Disjoint):
		return in.Operand(0), in.Operand(1), ir.NUW | ir.NSW, true
	}
	return nil, nil, 0, false
}

// ICmp matches an integer or pointer comparison.
func ICmp(v ir.Value) (p ir.Predicate, x, y ir.Value, ok bool) { return compare(Op(v, ir.OpICmp)) }

// FCmp matches a floating-point comparison.
func FCmp(v ir.Value) (p ir.Predicate, x, y ir.Value, ok bool) { return compare(Op(v, ir.OpFCmp)) }

func compare(in *ir.Instr) (p ir.Predicate, x, y ir.Value, ok bool) {
	if in == nil {
		return 0, nil, nil, false
	}
	return in.Predicate(), in.Operand(0), in.Operand(1), true
}

// Select matches cond ? x : y.
func Select(v ir.Value) (cond, x, y ir.Value, ok bool) {
	if in := Op(v, ir.OpSelect); in != nil {
		return in.Operand(0), in.Operand(1), in.Operand(2), true
	}
	return nil, nil, nil, false
}

// LogicalAnd matches x & y on booleans, or x ? y : false.
// The latter hides poison in y, so its operands cannot be swapped.
func LogicalAnd(v ir.Value) (x, y ir.Value, ok bool) {
	if cond, y, no, ok := Select(v); ok && cond.Type() == y.Type() && ir.IsZero(no) {
		return cond, y, true
	}
	return boolean(v, ir.OpAnd)
}

// LogicalOr matches x | y on booleans, or x ? true : y, with the caveat of [LogicalAnd].
func LogicalOr(v ir.Value) (x, y ir.Value, ok bool) {
	if cond, yes, y, ok := Select(v); ok && cond.Type() == y.Type() {
		if c, ok := Int(yes); ok && c.IsOne() {
			return cond, y, true
		}
	}
	return boolean(v, ir.OpOr)
}

func boolean(v ir.Value, op ir.Opcode) (x, y ir.Value, ok bool) {
	if x, y, ok := Binary(v, op); ok && x.Type().Scalar().IsBool() {
		return x, y, true
	}
	return nil, nil, false
}

// Intrinsic returns v if it is a call of that intrinsic, or nil.
func Intrinsic(v ir.Value, id intrinsic.ID) *ir.Instr {
	if in := Op(v, ir.OpCall); in != nil && in.Intrinsic() == id {
		return in
	}
	return nil
}

// MinMax matches llvm.smin, smax, umin and umax. The result is x if x p y holds, and p is strict.
func MinMax(v ir.Value) (p ir.Predicate, x, y ir.Value, ok bool) {
	in := Op(v, ir.OpCall)
	if in == nil {
		return 0, nil, nil, false
	}
	switch in.Intrinsic() {
	case intrinsic.SMin:
		p = ir.IntSLT
	case intrinsic.SMax:
		p = ir.IntSGT
	case intrinsic.UMin:
		p = ir.IntULT
	case intrinsic.UMax:
		p = ir.IntUGT
	default:
		return 0, nil, nil, false
	}
	return p, in.Arg(0), in.Arg(1), true
}

// OnEdge returns what v, seen in block, is at the end of pred: its incoming value if v is a phi of block, or else v.
func OnEdge(v ir.Value, block, pred *ir.Block) ir.Value {
	if phi := Op(v, ir.OpPhi); phi != nil && phi.Block() == block {
		return phi.IncomingFor(pred)
	}
	return v
}

// IsOnlyComparedWithZero reports whether each user of an instruction compares it with zero, so that only its sign
// matters.
func IsOnlyComparedWithZero(in *ir.Instr) bool {
	for user := range in.Users() {
		if !user.Is(ir.OpICmp) || !ir.IsZero(user.Operand(1)) {
			return false
		}
	}
	return true
}
