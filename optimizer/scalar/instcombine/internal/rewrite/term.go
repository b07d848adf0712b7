package rewrite

import (
	"math"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

type termKind uint8

const (
	termInvalid termKind = iota // unbound, or the result of something impossible
	termValue
	termInt // an integer constant that is not interned until a result needs it
	termNumber
	termReal
	termBool
	termPredicate
	termFlags
	termAnyZero
	termPoison
)

// term is what an expression evaluates to.
type term struct {
	kind  termKind
	num   int64
	typ   *ir.Type // of a value or an integer
	value ir.Value
	bits  apint.Int
}

func numberTerm(n int) term                { return term{kind: termNumber, num: int64(n)} }
func realTerm(x float64) term              { return term{kind: termReal, num: int64(math.Float64bits(x))} }
func predicateTerm(p ir.Predicate) term    { return term{kind: termPredicate, num: int64(p)} }
func flagsTerm(f ir.Flags) term            { return term{kind: termFlags, num: int64(f)} }
func intTerm(t *ir.Type, n apint.Int) term { return term{kind: termInt, typ: t, bits: n} }
func (t term) real() float64               { return math.Float64frombits(uint64(t.num)) }
func (t term) predicate() ir.Predicate     { return ir.Predicate(t.num) }
func (t term) isTrue() bool                { return t.kind == termBool && t.num != 0 }

func boolTerm(b bool) term {
	if b {
		return term{kind: termBool, num: 1}
	}
	return term{kind: termBool}
}

func valueTerm(v ir.Value) term {
	if v == nil {
		return term{}
	}
	return term{kind: termValue, typ: v.Type(), value: v}
}

func (t term) negated() term {
	if t.kind == termReal {
		return realTerm(-t.real())
	}
	return numberTerm(-int(t.num))
}

// as gives a literal the type want, and turns a value that is an integer constant into an integer.
func (t term) as(want *ir.Type) term {
	switch {
	case t.kind == termValue:
		if c, ok := splatOf(t.value, false).(*ir.ConstInt); ok {
			return intTerm(t.typ, c.Value())
		}
		return t
	case t.kind == termInt:
		return t
	case want == nil:
	case t.kind == termPoison:
		return valueTerm(ir.Poison(want))
	case t.kind == termReal && want.Scalar().IsFloat():
		return valueTerm(ir.Float(want, t.real()))
	case t.kind != termNumber && t.kind != termBool:
	case want.Scalar().IsInt():
		return intTerm(want, apint.NewSigned(want.Bits(), t.num))
	case t.num == 0:
		return valueTerm(ir.Zero(want))
	}
	return term{}
}

// asValue returns the term as an operand, or nil.
func (t term) asValue(want *ir.Type) ir.Value {
	if t.kind == termValue {
		return t.value
	}
	if t = t.as(want); t.kind == termInt {
		return ir.IntOf(t.typ, t.bits)
	}
	return t.value
}

// asNumber reads an integer as unsigned, and caps it far above any width.
func (t term) asNumber() (int, bool) {
	if t.kind == termNumber || t.kind == termBool {
		return int(t.num), true
	}
	if t = t.as(nil); t.kind != termInt {
		return 0, false
	}
	return int(t.bits.Limited(1 << 28)), true
}

// asFlags reads true as every flag, and a disjoint or as an addition that cannot wrap.
func (t term) asFlags() ir.Flags {
	switch t.kind {
	case termFlags:
		return ir.Flags(t.num)
	case termBool:
		return (^ir.Flags(0)).If(t.num != 0)
	}
	if in, ok := t.value.(*ir.Instr); ok {
		return flagsOf(in)
	}
	return 0
}

func flagsOf(in *ir.Instr) ir.Flags { return in.Flags() | (ir.NUW | ir.NSW).If(in.Has(ir.Disjoint)) }

// splatOf returns a scalar constant itself, the constant in every lane of a vector, or nil.
func splatOf(v ir.Value, skipPoison bool) ir.Constant {
	switch c := v.(type) {
	case *ir.Instr, *ir.Arg:
	case *ir.ConstInt:
		return c
	case *ir.ConstFloat:
		return c
	case *ir.ConstSplat:
		return c.Elem()
	case *ir.ConstZero:
		return ir.Zero(c.Type().Scalar())
	case *ir.ConstAggregate:
		if skipPoison && c.Type().IsVector() {
			return soleLane(c.Elems())
		}
	}
	return nil
}

func soleLane(lanes []ir.Constant) ir.Constant {
	var sole ir.Constant
	for _, lane := range lanes {
		if ir.IsPoison(lane) {
			continue
		}
		if sole != nil && sole != lane {
			return nil
		}
		sole = lane
	}
	return sole
}

// IsImmediate reports whether v is a constant that holds no expression, whose value the linker would decide.
func IsImmediate(v ir.Value) bool {
	switch c := v.(type) {
	case *ir.ConstInt, *ir.ConstFloat, *ir.ConstZero, *ir.ConstUndef, *ir.ConstPoison:
		return true
	case *ir.ConstSplat:
		return IsImmediate(c.Elem())
	case *ir.ConstAggregate:
		for _, elem := range c.Elems() {
			if !IsImmediate(elem) {
				return false
			}
		}
		return true
	}
	return false
}
