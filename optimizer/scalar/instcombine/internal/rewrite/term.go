package rewrite

import (
	"math"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

type termKind uint8

const (
	termInvalid termKind = iota // unbound, or the result of something impossible
	termValue
	termInt    // an integer constant that is not interned until a result needs it
	termNumber // a plain number, which takes a type from its neighbours
	termReal   // the same for floating point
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
		if n, ok := match.Int(t.value); ok {
			return intTerm(t.typ, n)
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

// asNumber reads an integer as unsigned.
func (t term) asNumber() (int, bool) {
	if t.kind == termNumber || t.kind == termBool {
		return int(t.num), true
	}
	if t = t.as(nil); t.kind != termInt {
		return 0, false
	}
	const farAboveAnyWidth = 1 << 28
	return int(t.bits.Limited(farAboveAnyWidth)), true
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
