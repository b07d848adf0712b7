// Package lattice is the lattice of what is known about a value, which sparse conditional constant propagation and
// lazy value analysis share. It is Wegman and Zadeck's lattice of constants ("Constant Propagation with Conditional
// Branches", 1991), with ranges of integers and with undef. From the most known to the least:
//
//	Unreached     no path gives the value, or only as poison
//	Undef         the constant undef, which may still be chosen to fit whatever it meets
//	Constant      one constant that is not an integer or a splat of one
//	NotConstant   anything but one constant, as a pointer that is not null
//	Range         an integer in a range, which may hold a single number; of a vector, each element
//	Overdefined   anything
//
// The three in the middle are not ordered among themselves. No element says anything of a value that is poison.
package lattice

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
)

// Kind is a level of the lattice.
type Kind uint8

// The kinds, as the package's comment describes them.
const (
	Unreached Kind = iota
	Undef
	Constant
	NotConstant
	Range
	Overdefined
)

// Value is an element of the lattice. The zero Value is [Unreached]. Two are equal if they say the same.
type Value struct {
	kind Kind
	// mayBeUndef says that the value is undef on some paths, where it can be chosen to fit the rest.
	mayBeUndef bool
	// byAddress says that a pointer only compared equal to the constant, so that it may belong to another object.
	byAddress bool
	constant  ir.Constant
	bounds    ranges.Range
}

// Anything returns the top of the lattice.
func Anything() Value { return Value{kind: Overdefined} }

// Of returns the element for a constant.
func Of(c ir.Constant) Value {
	switch n, ok := match.Int(c); {
	case ok:
		return Within(ranges.Of(n))
	case ir.IsUndefOrPoison(c):
		return Value{kind: Undef}
	}
	return Value{kind: Constant, constant: c}
}

// Within returns the element for a range.
func Within(r ranges.Range) Value {
	switch {
	case r.IsFull():
		return Anything()
	case r.IsEmpty():
		return Value{}
	}
	return Value{kind: Range, bounds: r}
}

// NonZero returns the element for an integer that is not zero, or a pointer that is not null.
func NonZero(t *ir.Type) Value {
	if t.Scalar().IsInt() {
		return Within(ranges.Of(apint.Zero(t.Bits())).Inverse())
	}
	return Value{kind: NotConstant, constant: ir.Zero(t)}
}

// ComparedPointer returns the element for a pointer in f for which "pointer pred c" holds.
func ComparedPointer(f *ir.Function, pred ir.Predicate, c ir.Constant) Value {
	switch {
	case !pred.IsEquality() || !c.Type().IsPtr() || ir.IsUndefOrPoison(c):
		return Anything()
	case pred == ir.IntNE:
		return Value{kind: NotConstant, constant: c}
	}
	// A pointer just past one object may equal a pointer to the next, and yet only the former may step back.
	return Value{kind: Constant, constant: c, byAddress: !ir.IsZero(c) || !facts.NullStandsAlone(f, c.Type())}
}

// Declared returns what attributes and metadata say about a value of f.
func Declared(f *ir.Function, v ir.Value) Value {
	switch t := v.Type(); {
	case t.Scalar().IsInt() && !facts.DeclaredRange(v).IsEmpty():
		return Within(facts.DeclaredRange(v))
	case t.IsPtr() && facts.In(f).DeclaredNonZero(v):
		return NonZero(t)
	}
	return Anything()
}

// Kind returns v's level.
func (v Value) Kind() Kind { return v.kind }

// IsAnything reports whether nothing is known.
func (v Value) IsAnything() bool { return v.kind == Overdefined }

// IsOpen reports whether any constant may still be chosen for the value.
func (v Value) IsOpen() bool { return v.kind <= Undef }

// IsExact reports whether the value's bits are known.
func (v Value) IsExact() bool {
	_, single := v.Single()
	return single || v.kind == Constant
}

// IsNonNull reports whether the value is a pointer that is not null.
func (v Value) IsNonNull() bool { return v.kind == NotConstant && ir.IsZero(v.constant) }

// Reference returns the constant that a value of kind Constant equals or one of kind NotConstant differs from, and
// otherwise nil.
func (v Value) Reference() ir.Constant { return v.constant }

// MayBeUndef reports whether the value is undef on some paths.
func (v Value) MayBeUndef() bool { return v.mayBeUndef }

// OrUndef returns v for a value that is undef on some paths, if that is so.
func (v Value) OrUndef(isSo bool) Value {
	if isSo {
		return v.Join(Value{kind: Undef})
	}
	return v
}

// Single returns the integer that the value is, if there is only one.
func (v Value) Single() (apint.Int, bool) {
	if v.kind != Range {
		return apint.Int{}, false
	}
	return v.bounds.Single()
}

// Constant returns the constant of type t that can replace the value, or nil.
func (v Value) Constant(t *ir.Type) ir.Constant {
	if n, ok := v.Single(); ok {
		return ir.IntOf(t, n)
	}
	if v.kind == Constant && !v.byAddress {
		return v.constant
	}
	return nil
}

// Range returns the range that every use of an integer of type t sees.
func (v Value) Range(t *ir.Type) ranges.Range {
	if v.mayBeUndef {
		return ranges.Full(t.Bits())
	}
	return v.RangeChoosingUndef(t)
}

// RangeChoosingUndef is [Value.Range] for a caller whose rewrite is right even if undef later falls outside it.
func (v Value) RangeChoosingUndef(t *ir.Type) ranges.Range {
	switch v.kind {
	case Range:
		return v.bounds
	case Constant:
		return facts.ConstantRange(v.constant)
	case Unreached:
		return ranges.Empty(t.Bits())
	}
	return ranges.Full(t.Bits())
}

// AsRange widens a vector of different integers to the range of its elements.
func (v Value) AsRange() Value {
	if v.kind != Constant || !v.constant.Type().Scalar().IsInt() {
		return v
	}
	return Within(facts.ConstantRange(v.constant)).OrUndef(v.mayBeUndef)
}

// Join returns what holds of a value that v or w describes, as where two paths meet.
func (v Value) Join(w Value) Value {
	switch { // These are the common cases.
	case v.kind == Unreached || w.kind == Overdefined:
		return w
	case v.kind == Range && w.kind == Range:
		return Within(v.bounds.Union(w.bounds)).OrUndef(v.mayBeUndef || w.mayBeUndef)
	case w.kind < v.kind:
		v, w = w, v
	}
	switch {
	case v.kind == Unreached || w.kind == Overdefined || w.kind == Undef:
		return w
	case v.kind == Undef:
		return w.absorbingUndef()
	case v.kind == w.kind && v.kind != Range && v.constant == w.constant:
		v.byAddress, v.mayBeUndef = v.byAddress || w.byAddress, v.mayBeUndef || w.mayBeUndef
		return v
	}
	if v, w = v.AsRange(), w.AsRange(); v.kind != Range || w.kind != Range {
		return Anything()
	}
	return Within(v.bounds.Union(w.bounds)).OrUndef(v.mayBeUndef || w.mayBeUndef)
}

// absorbingUndef joins a Constant, a NotConstant or a Range with undef.
func (v Value) absorbingUndef() Value {
	// Undef may be chosen to be any number, but not poison. And nobody would make a choice for "not null".
	if v.kind == NotConstant || v.kind == Constant && !facts.Anywhere().NotPoison(v.constant) {
		return Anything()
	}
	v.mayBeUndef = true
	return v
}

// Meet returns what holds of a value that both v and w describe. Where no element says both, it is one of the two.
func (v Value) Meet(w Value) Value {
	switch {
	case v.kind == Unreached || w.kind == Overdefined:
		return v
	case w.kind == Unreached || v.kind == Overdefined:
		return w
	case v.IsExact():
		return v
	case w.IsExact():
		return w
	case v.kind != Range || w.kind != Range:
		return v
	}
	return Within(v.bounds.Intersect(w.bounds)).OrUndef(v.mayBeUndef || w.mayBeUndef)
}

// Compare returns the result of "v pred w", if the two elements decide it.
func (v Value) Compare(layout *ir.DataLayout, pred ir.Predicate, w Value) (result, known bool) {
	if w.kind < v.kind {
		v, pred, w = w, pred.Swapped(), v
	}
	switch {
	case v.kind == Range && w.kind == Range:
		return v.bounds.Compare(pred, w.bounds)
	case v.kind != Constant || !v.isComparable():
	case w.kind == Range:
		return facts.ConstantRange(v.constant).Compare(pred, w.bounds)
	case w.kind == NotConstant:
		return pred == ir.IntNE, pred.IsEquality() && v.constant == w.constant
	case w.kind == Constant && w.isComparable():
		n, ok := match.Int(fold.Compare(layout, pred, v.constant, w.constant))
		return ok && n.IsOne(), ok
	}
	return false, false
}

// isComparable is false for a denormal, which the function may read as zero, and for a pointer that may be undef,
// which a comparison with null must not lead to being marked nonnull.
func (v Value) isComparable() bool {
	t := v.constant.Type().Scalar()
	if t.IsFloat() {
		return facts.Anywhere().Floats(v.constant).Never(ir.FPSubnormal)
	}
	return !t.IsPtr() || !v.mayBeUndef
}
