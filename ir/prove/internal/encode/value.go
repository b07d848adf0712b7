package encode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// Larger values are not supported.
const (
	maxScalars = 1 << 12
	maxBits    = 1 << 13
)

// scalar is an integer, a floating-point number or a pointer.
type scalar struct {
	bits   *term.Term // for a pointer, the address
	poison *term.Term

	// block and via are the provenance of a pointer. It may access only the object that block names.
	// via is 1 more than the number of the parameter that it is based on, or 0.
	block, via *term.Term
	// number, if it is set, is the bits of a floating-point number but for which NaN it is. It has no choice of payload
	// in it, so both functions get the same term for the same arithmetic.
	number *term.Term
}

// value is the scalars of a value of any type, in order.
type value []scalar

func (x scalar) isPointer() bool { return x.block != nil }

// float returns the bits that arithmetic needs.
func (x scalar) float() *term.Term {
	if x.number != nil {
		return x.number
	}
	return x.bits
}

func (x scalar) poisonIf(cond *term.Term) scalar {
	x.poison = x.poison.Or(cond)
	return x
}

func (x scalar) rewritten(r *term.Rewriter) scalar {
	return scalar{r.Rewrite(x.bits), r.Rewrite(x.poison), r.Rewrite(x.block), r.Rewrite(x.via), r.Rewrite(x.number)}
}

func (x scalar) mayBeUndef() bool {
	return (x.bits.Tags|x.poison.Tags)&term.Undef != 0 || x.isPointer() && x.block.Tags&term.Undef != 0
}

func (v value) each(change func(scalar) scalar) value {
	return generate(len(v), func(i int) scalar { return change(v[i]) })
}

func (v value) rewritten(r *term.Rewriter) value {
	if !slices.ContainsFunc(v, scalar.mayBeUndef) {
		return v
	}
	return v.each(func(x scalar) scalar { return x.rewritten(r) })
}

// lane returns scalar i of a vector, or the scalar that stands for all lanes.
func (v value) lane(i int) scalar { return v[min(i, len(v)-1)] }

func generate(n int, make func(i int) scalar) (v value) {
	for i := range n {
		v = append(v, make(i))
	}
	return v
}

// choose returns x if cond holds, and otherwise y.
func choose(cond *term.Term, x, y scalar) scalar {
	chosen := scalar{bits: cond.Ite(x.bits, y.bits), poison: cond.Ite(x.poison, y.poison)}
	if x.isPointer() {
		chosen.block, chosen.via = cond.Ite(x.block, y.block), cond.Ite(x.via, y.via)
	}
	if x.number != nil || y.number != nil {
		chosen.number = cond.Ite(x.float(), y.float())
	}
	return chosen
}

func chooseValue(cond *term.Term, x, y value) value {
	return generate(len(x), func(i int) scalar { return choose(cond, x[i], y[i]) })
}

// plain returns a number that is not poison.
func (w *world) plain(bits *term.Term) scalar { return scalar{bits: bits, poison: w.no} }

// poisonOf returns whether any of the scalars is poison.
func (w *world) poisonOf(v ...scalar) *term.Term {
	poison := w.no
	for _, x := range v {
		poison = poison.Or(x.poison)
	}
	return poison
}

func (w *world) zero(t *ir.Type) scalar {
	bits := w.Int(w.width(t), 0)
	if t.IsPtr() {
		return w.pointerFrom(bits, t.AddrSpace())
	}
	return w.plain(bits)
}

func (w *world) poison(t *ir.Type) scalar { return w.zero(t).poisonIf(w.yes) }

func (w *world) width(t *ir.Type) int { return w.layout.ScalarBits(t) }

// scalarTypes returns the type of each scalar in a value of type t.
func scalarTypes(t *ir.Type) (types []*ir.Type) {
	switch {
	case t.IsVoid():
	case t.IsInt() && t.Bits() <= maxBits, t.IsFloat(), t.IsPtr():
		types = []*ir.Type{t}
	case t.IsStruct() && !t.IsOpaque():
		for _, field := range t.Fields() {
			if types = append(types, scalarTypes(field)...); len(types) > maxScalars {
				unsupported("a value of over %d elements", maxScalars)
			}
		}
	case t.IsArray(), t.IsFixedVector():
		each := scalarTypes(t.Elem())
		if t.Count() > maxScalars || int(t.Count())*len(each) > maxScalars {
			unsupported("a value of over %d elements", maxScalars)
		}
		types = slices.Repeat(each, t.Len())
	default:
		unsupported("the type %s", asm.TypeString(t))
	}
	return types
}

// fill returns the value of type t whose scalars the function makes.
func fill(t *ir.Type, make func(*ir.Type) scalar) value {
	types := scalarTypes(t)
	return generate(len(types), func(i int) scalar { return make(types[i]) })
}

// member returns where the member of an aggregate at a path of indices starts and ends.
func member(t *ir.Type, path []int) (start, end int) {
	for _, index := range path {
		for i := range index {
			start += len(scalarTypes(t.At(i)))
		}
		t = t.At(index)
	}
	return start, start + len(scalarTypes(t))
}

// shape describes a type in words that do not depend on the names that its module gives to structs.
func shape(t *ir.Type) string {
	var text strings.Builder
	for _, part := range scalarTypes(t) {
		text.WriteString(asm.TypeString(part) + " ")
	}
	return fmt.Sprintf("%d(%s)", t.Kind(), text.String())
}

// nesting describes what [shape] leaves out of a type or a signature: how its scalars are grouped. A target may pass
// { <2 x i32> } in other registers than { i32, i32 }.
func nesting(t *ir.Type) string {
	var parts []*ir.Type
	switch {
	case t.IsFunc():
		parts = append([]*ir.Type{t.Result()}, t.Params()...)
	case t.IsStruct():
		parts = t.Fields()
	case t.IsArray():
		return fmt.Sprintf("[%d x %s]", t.Count(), nesting(t.Elem()))
	default:
		return asm.TypeString(t)
	}
	var texts []string
	for _, part := range parts {
		texts = append(texts, nesting(part))
	}
	return fmt.Sprint(t.IsStruct() && t.IsPacked(), texts)
}
