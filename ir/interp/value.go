package interp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
)

// Value is an immutable run-time value: a scalar, or the elements of a vector or an aggregate.
type Value struct {
	bits apint.Int
	// object is what a pointer may access. On an integer, it says that the integer is an address in
	// an object that could as well lie elsewhere; only a run that tracks every choice keeps that.
	object *object
	rare   *rare
}

type rare struct {
	poison bool
	undef  apint.Int // the bits that could be otherwise; Value.bits holds one possibility
	elems  []Value
}

var justPoison = rare{poison: true}

// Int returns an integer.
func Int(n apint.Int) Value { return Value{bits: n} }

// Float returns a floating-point number.
func Float(x apfloat.Float) Value { return Value{bits: x.Bits()} }

// Poison returns a scalar of that many bits that is poison.
func Poison(width int) Value { return Value{bits: apint.Zero(width), rare: &justPoison} }

// Aggregate returns a vector, an array or a struct. It keeps elems.
func Aggregate(elems []Value) Value {
	if elems == nil {
		elems = []Value{}
	}
	return Value{rare: &rare{elems: elems}}
}

func boolean(b bool) Value { return Value{bits: apint.FromBool(b)} }

// partlyUndef returns a scalar whose bits under the mask are not determined.
func partlyUndef(bits, mask apint.Int) Value {
	if mask.IsZero() {
		return Value{bits: bits}
	}
	return Value{bits: bits, rare: &rare{undef: mask}}
}

func whollyUndef(bits apint.Int) Value { return partlyUndef(bits, apint.AllOnes(bits.Width())) }

// Bits returns the bits of a scalar; for a pointer, its address.
func (v Value) Bits() apint.Int { return v.bits }

// IsPoison reports whether v is a scalar that is poison.
func (v Value) IsPoison() bool { return v.rare != nil && v.rare.poison }

// UndefBits returns the bits of a scalar that may depend on undef. It can name too many.
func (v Value) UndefBits() apint.Int {
	if v.isUndef() {
		return v.rare.undef
	}
	return apint.Zero(v.bits.Width())
}

func (v Value) isUndef() bool { return v.rare != nil && !v.rare.undef.IsZero() }

// Elems returns the elements of a vector or an aggregate, and nil for a scalar. The caller must not change them.
func (v Value) Elems() []Value {
	if v.rare == nil {
		return nil
	}
	return v.rare.elems
}

// IsDefined reports whether no part of v is poison or undef.
func (v Value) IsDefined() bool {
	isOpen := func(e Value) bool { return !e.IsDefined() }
	return v.rare == nil || v.rare.elems != nil && !slices.ContainsFunc(v.rare.elems, isOpen)
}

func (v Value) hasPoison() bool {
	return v.IsPoison() || slices.ContainsFunc(v.Elems(), Value.hasPoison)
}

func (v Value) hasKnownBit() bool {
	return !v.IsPoison() && !v.UndefBits().IsAllOnes() || slices.ContainsFunc(v.Elems(), Value.hasKnownBit)
}

// isPlain reports whether v is a scalar that is nothing but its bits.
func (v *Value) isPlain() bool { return v.rare == nil && v.object == nil }

// asNumber turns an address that could be otherwise into undetermined bits.
func (v Value) asNumber() Value {
	if v.object == nil || v.rare != nil {
		return v
	}
	return partlyUndef(v.bits, apint.New(v.bits.Width(), uint64(v.object.align-1)).Not())
}

// lane returns element i of a vector, or a scalar itself.
func (v Value) lane(i int) Value {
	if elems := v.Elems(); elems != nil {
		return elems[i]
	}
	return v
}

func generate(n int, elem func(i int) Value) Value {
	elems := make([]Value, n)
	for i := range elems {
		elems[i] = elem(i)
	}
	return Aggregate(elems)
}

// mapScalars applies change to each scalar in a value of type t.
func mapScalars(v Value, t *ir.Type, change func(Value, *ir.Type) Value) Value {
	if elems := v.Elems(); elems != nil {
		return generate(len(elems), func(i int) Value { return mapScalars(elems[i], t.At(i), change) })
	}
	return change(v, t)
}

// Text returns v, which has type t, much as a constant is written. A pointer is shown as its object and offset.
func (v Value) Text(t *ir.Type) string {
	switch {
	case v.Elems() != nil:
		parts := make([]string, len(v.Elems()))
		for i, elem := range v.Elems() {
			parts[i] = elem.Text(t.At(i))
		}
		brackets := "[]"
		if t.IsVector() {
			brackets = "<>"
		} else if t.IsStruct() {
			brackets = "{}"
		}
		return brackets[:1] + strings.Join(parts, ", ") + brackets[1:]
	case v.IsPoison():
		return "poison"
	case v.isUndef() && v.rare.undef.IsAllOnes():
		return "undef"
	case v.isUndef():
		return fmt.Sprintf("%s (undef in bits %#x)", Int(v.bits).Text(t), v.rare.undef.Big())
	case v.object != nil:
		return v.object.describe(v.object.offsetOf(v))
	case t.IsPtr() && v.bits.IsZero():
		return "null"
	case t.IsPtr():
		return fmt.Sprintf("%#x", v.bits.Big())
	case t.IsFloat():
		return apfloat.FromBits(t.Format(), v.bits).String()
	case t.IsBool():
		return fmt.Sprint(v.bits.IsOne())
	}
	return v.bits.String()
}
