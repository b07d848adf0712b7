package ir

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
)

// Int returns n, sign-extended or truncated, in an integer type or in every element of a vector of integers.
func Int(t *Type, n int64) Constant { return IntOf(t, apint.NewSigned(t.Bits(), n)) }

// IntOf returns n in an integer type of its width, or in every element of a vector of those.
func IntOf(t *Type, n apint.Int) Constant { return Splat(t, t.Scalar().constInt(n)) }

// Bool returns true or false in i1, or in every element of a vector of i1.
func Bool(t *Type, b bool) Constant { return IntOf(t, apint.FromBool(b)) }

// AllOnes returns -1 in an integer type, or in every element of a vector of integers.
func AllOnes(t *Type) Constant { return Int(t, -1) }

// ConstInt returns n as a scalar of its own width.
func (c *Context) ConstInt(n apint.Int) *ConstInt { return c.Int(n.Width()).constInt(n) }

// True returns i1 true.
func (c *Context) True() *ConstInt { return c.ConstInt(apint.FromBool(true)) }

// False returns i1 false.
func (c *Context) False() *ConstInt { return c.ConstInt(apint.FromBool(false)) }

// I32 returns an i32 constant.
func (c *Context) I32(n int) *ConstInt { return c.ConstInt(apint.NewSigned(32, int64(n))) }

// I64 returns an i64 constant.
func (c *Context) I64(n int64) *ConstInt { return c.ConstInt(apint.NewSigned(64, n)) }

func (t *Type) constInt(n apint.Int) *ConstInt {
	if t.kind != IntKind || int(t.n) != n.Width() {
		panic("ir: an integer constant must have the width of its type")
	}
	create := func() *ConstInt { return &ConstInt{newConstant(t), n} }
	if t.n > 64 {
		return t.ctx.constants.get(newKey('i').bigInt(n), func() Constant { return create() }).(*ConstInt)
	}
	memo, bits := t.memo, n.Uint64()
	if bits < uint64(len(memo.smallInts)) {
		if memo.smallInts[bits].Load() == nil {
			memo.smallInts[bits].CompareAndSwap(nil, create())
		}
		return memo.smallInts[bits].Load()
	}
	memo.mu.Lock()
	defer memo.mu.Unlock()
	c := memo.ints[bits]
	if c == nil {
		if memo.ints == nil {
			memo.ints = map[uint64]*ConstInt{}
		}
		c = create()
		memo.ints[bits] = c
	}
	return c
}

func (k key) bigInt(n apint.Int) key {
	if k = k.int(uint64(n.Width())); n.Width() <= 64 {
		return k.int(n.Uint64())
	}
	return k.text(string(n.Big().Bytes()))
}

// Float returns x, rounded, in a floating-point type or in every element of a vector of floats.
func Float(t *Type, x float64) Constant { return FloatOf(t, apfloat.FromFloat64(t.Format(), x)) }

// FloatOf returns x in the type of its format, or in every element of a vector of those.
func FloatOf(t *Type, x apfloat.Float) Constant {
	scalar := t.Scalar()
	if scalar != t.ctx.Float(x.Format()) {
		panic("ir: a floating-point constant must have the format of its type")
	}
	k := newKey('f').ref(scalar.serial).bigInt(x.Bits())
	return Splat(t, t.ctx.constants.get(k, func() Constant { return &ConstFloat{newConstant(scalar), x} }))
}

// Zero returns the constant of type t whose bits are all zero.
func Zero(t *Type) Constant {
	switch t.kind {
	case IntKind:
		return t.constInt(apint.Zero(int(t.n)))
	case FloatKind:
		return FloatOf(t, apfloat.FromBits(t.format, apint.Zero(t.Bits())))
	}
	return &t.memo.zero
}

// Undef returns undef of type t.
func Undef(t *Type) Constant { return &t.memo.undef }

// Poison returns poison of type t.
func Poison(t *Type) Constant { return &t.memo.poison }

// Splat returns the vector of type t with elem in every element. If t is a scalar type, it returns elem.
func Splat(t *Type, elem Constant) Constant {
	if t.kind != VectorKind {
		return elem
	}
	if whole := uniformly(t, []Constant{elem}); whole != nil {
		return whole
	}
	k := newKey('s').ref(t.serial).ref(elem.identity())
	return t.ctx.constants.get(k, func() Constant { return &ConstSplat{newConstant(t), elem} })
}

// uniformly returns zero, poison or undef of type t if every element is that, or else nil.
func uniformly(t *Type, elems []Constant) Constant {
	zero, poison, undef := true, true, true
	for _, elem := range elems {
		zero, poison, undef = zero && IsZero(elem), poison && IsPoison(elem), undef && IsUndef(elem)
		if !zero && !poison && !undef {
			return nil
		}
	}
	switch {
	case zero:
		return Zero(t)
	case poison:
		return Poison(t)
	}
	return Undef(t)
}

// Vector returns the fixed vector of these elements, of which there is at least one.
func Vector(elems ...Constant) Constant {
	t := elems[0].Type()
	return Aggregate(t.ctx.Vector(t, len(elems)), elems...)
}

// Aggregate returns the struct, array or fixed vector of type t with these elements.
func Aggregate(t *Type, elems ...Constant) Constant {
	if whole := uniformly(t, elems); whole != nil {
		return whole
	}
	if t.kind == VectorKind && !slices.ContainsFunc(elems, func(e Constant) bool { return e != elems[0] }) {
		return Splat(t, elems[0])
	}
	if t.kind == ArrayKind && t.elem == t.ctx.Int(8) {
		if data, ok := asBytes(elems); ok {
			return t.ctx.Bytes(data)
		}
	}
	k := newKey('a').ref(t.serial)
	for _, elem := range elems {
		k = k.ref(elem.identity())
	}
	return t.ctx.constants.get(k, func() Constant {
		symbolic := slices.ContainsFunc(elems, func(elem Constant) bool { return IsSymbolic(elem) })
		return &ConstAggregate{newConstant(t), slices.Clone(elems), symbolic}
	})
}

func asBytes(elems []Constant) (string, bool) {
	data := make([]byte, len(elems))
	for i, elem := range elems {
		n, ok := elem.(*ConstInt)
		if !ok {
			return "", false
		}
		data[i] = byte(n.value.Uint64())
	}
	return string(data), true
}

// Bytes returns the array of i8 that holds data. It adds no terminating zero.
func (c *Context) Bytes(data string) Constant {
	t := c.Array(c.Int(8), uint64(len(data)))
	if strings.Trim(data, "\x00") == "" {
		return Zero(t)
	}
	return c.constants.get(newKey('b').text(data), func() Constant { return &ConstBytes{newConstant(t), data} })
}

// NewExpr returns the interned expression. It does not fold: package fold does.
func NewExpr(e Expr) *ConstExpr {
	k := newKey('e').int(uint64(e.Op)).ref(e.Type.serial).int(uint64(e.Flags)).int(uint64(len(e.Operands)))
	for _, operand := range e.Operands {
		k = k.ref(operand.identity())
	}
	if e.SourceType != nil {
		k = k.ref(e.SourceType.serial)
	}
	if e.InRange != nil {
		k = k.bigInt(e.InRange.Lower).bigInt(e.InRange.Upper)
	}
	for _, lane := range e.Mask {
		k = k.int(uint64(lane + 1))
	}
	return e.Type.ctx.constants.get(k, func() Constant {
		e.Operands, e.Mask = slices.Clone(e.Operands), slices.Clone(e.Mask)
		return &ConstExpr{newConstant(e.Type), e}
	}).(*ConstExpr)
}
