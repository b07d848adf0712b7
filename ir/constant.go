package ir

import (
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
)

// Constant is a [*ConstInt], [*ConstFloat], [*ConstZero], [*ConstUndef], [*ConstPoison], [*ConstSplat],
// [*ConstAggregate], [*ConstBytes], [*ConstExpr], [*BlockAddress] or a [Global].
// Each constant has one representation, so equal constants are ==.
type Constant interface {
	Value
	identity() serial
	isConstant()
}

type constant struct{ shared }

func (*constant) isConstant() {}

func newConstant(t *Type) constant { return constant{shared{t, t.ctx.nextSerial()}} }

// ConstInt is a scalar integer.
type ConstInt struct {
	constant
	value apint.Int
}

// Value returns the integer.
func (c *ConstInt) Value() apint.Int { return c.value }

// ConstFloat is a scalar floating-point number.
type ConstFloat struct {
	constant
	value apfloat.Float
}

// Value returns the number.
func (c *ConstFloat) Value() apfloat.Float { return c.value }

// ConstZero is a null pointer, the token none, or zeroinitializer of a vector, an aggregate or a target type.
type ConstZero struct{ constant }

// ConstUndef is undef.
type ConstUndef struct{ constant }

// ConstPoison is poison.
type ConstPoison struct{ constant }

// ConstSplat is a vector whose elements are all one constant, other than zero, undef and poison.
type ConstSplat struct {
	constant
	elem Constant
}

// Elem returns the repeated element.
func (c *ConstSplat) Elem() Constant { return c.elem }

// ConstAggregate is a struct, an array or a vector that no more special constant can represent.
type ConstAggregate struct {
	constant
	elems    []Constant
	symbolic bool // see [IsSymbolic]
}

// Elems returns the elements. The caller must not change them.
func (c *ConstAggregate) Elems() []Constant { return c.elems }

// ConstBytes is an array of i8 integers, not all zero.
type ConstBytes struct {
	constant
	data string
}

// Data returns the bytes.
func (c *ConstBytes) Data() string { return c.data }

// Expr describes a constant expression.
type Expr struct {
	Op         Opcode
	Type       *Type
	Operands   []Constant
	Flags      Flags
	SourceType *Type     // of a getelementptr
	InRange    *Interval // of a getelementptr, or nil
	Mask       []int     // of a shufflevector
}

// ConstExpr is an operation on constants whose result only the linker knows.
type ConstExpr struct {
	constant
	expr Expr
}

// Expr returns the expression's parts. The caller must not change the slices in it.
func (c *ConstExpr) Expr() Expr { return c.expr }

// Op returns the operation.
func (c *ConstExpr) Op() Opcode { return c.expr.Op }

// Flags returns the wrap flags.
func (c *ConstExpr) Flags() Flags { return c.expr.Flags }

// SourceType returns the type that a getelementptr indexes.
func (c *ConstExpr) SourceType() *Type { return c.expr.SourceType }

// NumOperands returns the number of operands.
func (c *ConstExpr) NumOperands() int { return len(c.expr.Operands) }

// Operand returns operand i, which is a [Constant].
func (c *ConstExpr) Operand(i int) Value { return c.expr.Operands[i] }

// Operator is what an [*Instr] and a [*ConstExpr] have in common.
type Operator interface {
	Value
	Op() Opcode
	Flags() Flags
	SourceType() *Type
	NumOperands() int
	Operand(i int) Value
}

// BlockAddress is the address of a block. Once that block is erased, it stands for inttoptr (i32 1).
type BlockAddress struct {
	constant
	block *Block
}

// Block returns the block.
func (c *BlockAddress) Block() *Block { return c.block }

// IsConstant reports whether v is a [Constant]. Globals are.
func IsConstant(v Value) bool {
	switch v.(type) { // These are the commonest answers, and quicker than an assertion to an interface.
	case *Instr, *Arg:
		return false
	case *ConstInt:
		return true
	}
	_, ok := v.(Constant)
	return ok
}

// IsZero reports whether v is a constant whose bits are all zero.
func IsZero(v Value) bool {
	switch c := v.(type) {
	case *ConstInt:
		return c.value.IsZero()
	case *ConstFloat:
		return c.value.Bits().IsZero()
	case *ConstZero:
		return true
	}
	return false
}

// IsPoison reports whether v is the constant poison.
func IsPoison(v Value) bool { _, ok := v.(*ConstPoison); return ok }

// IsUndef reports whether v is the constant undef, and not poison.
func IsUndef(v Value) bool { _, ok := v.(*ConstUndef); return ok }

// IsUndefOrPoison reports whether v is the constant undef or poison.
func IsUndefOrPoison(v Value) bool { return IsPoison(v) || IsUndef(v) }

// Element returns element i of a constant struct, array or vector, or nil if it is out of range or not known.
func Element(c Constant, i int) Constant {
	t := c.Type()
	if i < 0 || i >= t.Len() {
		return nil
	}
	switch c := c.(type) {
	case *ConstAggregate:
		return c.elems[i]
	case *ConstSplat:
		return c.elem
	case *ConstBytes:
		return Int(t.elem, int64(c.data[i]))
	case *ConstZero:
		return Zero(t.At(i))
	case *ConstUndef:
		return Undef(t.At(i))
	case *ConstPoison:
		return Poison(t.At(i))
	}
	return nil
}

// SplatValue returns the constant in every element of a constant vector, or nil.
func SplatValue(c Constant) Constant {
	if _, varied := c.(*ConstAggregate); varied || !c.Type().IsVector() {
		return nil
	}
	return Element(c, 0)
}

// Parts returns the constants that c is made of: the elements of an aggregate or splat, or the
// operands of an expression. The caller must not change them.
func Parts(c Constant) []Constant {
	switch c := c.(type) {
	case *ConstAggregate:
		return c.elems
	case *ConstExpr:
		return c.expr.Operands
	case *ConstSplat:
		return []Constant{c.elem}
	}
	return nil
}

// WithParts returns the constant like c that is made of other [Parts]. It does not fold.
func WithParts(c Constant, parts []Constant) Constant {
	switch c := c.(type) {
	case *ConstExpr:
		expr := c.expr
		expr.Operands = parts
		return NewExpr(expr)
	case *ConstSplat:
		return Splat(c.typ, parts[0])
	case *ConstAggregate:
		return Aggregate(c.typ, parts...)
	}
	return c
}
