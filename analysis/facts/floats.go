package facts

import (
	"math/bits"
	"strings"

	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// Floats is what is known about a floating-point value.
type Floats struct {
	// Classes are those that the value may have.
	Classes ir.FPClass
	// nanSign is the sign bit that the value has if it is a NaN:
	// ir.FPPositive, ir.FPNegative, or both if it is not known.
	nanSign ir.FPClass
}

const (
	eitherSign = ir.FPPositive | ir.FPNegative
	belowZero  = ir.FPNegative &^ ir.FPNegZero
	aboveZero  = ir.FPPositive &^ ir.FPPosZero

	finiteNonZero = ir.FPNormal | ir.FPSubnormal
)

func classes(c ir.FPClass) Floats { return Floats{c, eitherSign} }

// Never reports whether the value is in none of these classes.
func (f Floats) Never(c ir.FPClass) bool { return f.Classes&c == 0 }

// Always reports whether the value is in one of these classes.
func (f Floats) Always(c ir.FPClass) bool { return f.Classes&^c == 0 }

// NeverBelowZero reports whether the value is a NaN, -0.0, or positive.
func (f Floats) NeverBelowZero() bool { return f.Never(belowZero) }

// SignBit returns the sign bit, if it is known.
func (f Floats) SignBit() (negative, known bool) {
	signs := f.Classes&eitherSign | f.nanSigns()
	return signs&ir.FPNegative != 0, signs&ir.FPNegative == 0 || signs&ir.FPPositive == 0
}

func (f Floats) nanSigns() ir.FPClass { return only(f.nanSign, !f.Never(ir.FPNaN)) }

// only returns c if it is possible, and otherwise no class.
func only(c ir.FPClass, possible bool) ir.FPClass {
	if possible {
		return c
	}
	return 0
}

func (f Floats) union(g Floats) Floats {
	return Floats{f.Classes | g.Classes, f.nanSigns() | g.nanSigns()}
}

func (f Floats) within(c ir.FPClass) Floats { return Floats{f.Classes & c, f.nanSign} }

func (f Floats) negated() Floats { return Floats{NegatedClasses(f.Classes), NegatedClasses(f.nanSign)} }

func (f Floats) magnitude() Floats {
	return Floats{(f.Classes | NegatedClasses(f.Classes)) &^ ir.FPNegative, ir.FPPositive}
}

// NegatedClasses returns the classes of -x for an x in c.
func NegatedClasses(c ir.FPClass) ir.FPClass {
	return c&ir.FPNaN | ir.FPClass(bits.Reverse8(uint8(c>>2)))<<2
}

// bits describes the value's encoding.
func (f Floats) bits(format apfloat.Format) knownbits.Bits {
	known := knownbits.Unknown(format.Bits())
	if format > apfloat.Double && format != apfloat.Quad || f.Classes == 0 {
		return known
	}
	if f.Always(ir.FPZero | ir.FPInf) {
		exponent := apfloat.Inf(format, false).Bits()
		known = known.WithZeros(exponent.Not().ClearBit(format.Bits() - 1))
		if f.Always(ir.FPZero) {
			known = known.WithZeros(exponent)
		} else if f.Always(ir.FPInf) {
			known = known.WithOnes(exponent)
		}
	}
	if negative, ok := f.SignBit(); ok && negative {
		return known.WithLeadingOnes(1)
	} else if ok {
		return known.WithLeadingZeros(1)
	}
	return known
}

// FlushesDenormals reports whether f may read, and whether it may write, a denormal number of type t as zero.
func FlushesDenormals(f *ir.Function, t *ir.Type) (inputs, outputs bool) {
	input, output := denormalModes(f, t)
	return input != "" && input != "ieee", output != "" && output != "ieee"
}

// ReadsExactly reports whether arithmetic sees x as it is. LangRef demands that a function whose denormal mode flushes
// inputs reads a denormal as zero in each operation, so there x * 1.0 is not x. It only permits flushing a result.
// An integer is always read as it is.
func (q Query) ReadsExactly(x ir.Value) bool {
	if !x.Type().Scalar().IsFloat() {
		return true
	}
	flushes, _ := FlushesDenormals(q.fn, x.Type())
	return !flushes || q.Floats(x).Never(ir.FPSubnormal)
}

// ReadsDenormalsAsZero reports whether f is sure to read a denormal number of type t as zero.
func ReadsDenormalsAsZero(f *ir.Function, t *ir.Type) bool {
	input, _ := denormalModes(f, t)
	return input == "preserve-sign" || input == "positive-zero"
}

func denormalModes(f *ir.Function, t *ir.Type) (input, output string) {
	attrs := f.Attrs().Fn()
	mode, ok := attrs.Lookup("denormal-fp-math-f32")
	if !ok || t.Format() != apfloat.Single {
		mode, _ = attrs.Lookup("denormal-fp-math")
	}
	output, input, both := strings.Cut(mode, ",")
	if !both {
		input = output
	}
	return input, output
}

// flushed adds the zeros that denormals may turn into, in any mode.
func flushed(c ir.FPClass) ir.FPClass {
	return c | only(ir.FPPosZero, c&ir.FPSubnormal != 0) | only(ir.FPNegZero, c&ir.FPNegSubnormal != 0)
}

// withEitherZero describes an operand or a result of an operation with nsz, where a zero may have either sign.
func withEitherZero(c ir.FPClass) ir.FPClass { return c | only(ir.FPZero, c&ir.FPZero != 0) }

// asOperand returns the classes that arithmetic may see in v.
func (q Query) asOperand(v ir.Value) Floats {
	f := q.Floats(v)
	if inputs, _ := FlushesDenormals(q.fn, v.Type()); inputs {
		f.Classes = flushed(f.Classes)
	}
	return f
}

// asResult describes the result of arithmetic, which is exactly in one of these classes before it is flushed.
func (q Query) asResult(t *ir.Type, c ir.FPClass) Floats {
	if _, outputs := FlushesDenormals(q.fn, t); outputs {
		c = flushed(c)
	}
	return classes(c)
}

// flagClasses returns the classes that an operation with these fast-math flags can take and give.
func flagClasses(flags ir.Flags) ir.FPClass {
	return ir.FPAll &^ only(ir.FPNaN, flags.Has(ir.NoNaNs)) &^ only(ir.FPInf, flags.Has(ir.NoInfs))
}

// FloatsWith is [Query.Floats] for an operand of an operation with these fast-math flags.
func (q Query) FloatsWith(v ir.Value, flags ir.Flags) Floats {
	return q.Floats(v).within(flagClasses(flags))
}

// Floats returns what is known about a floating-point value.
func (q Query) Floats(v ir.Value) Floats {
	known := classes(ir.FPAll)
	switch v := v.(type) {
	case *ir.ConstFloat:
		negative := v.Value().IsNegative()
		return Floats{ir.FPClass(v.Value().Class()), only(ir.FPNegative, negative) | only(ir.FPPositive, !negative)}
	case *ir.ConstZero:
		return classes(ir.FPPosZero)
	case *ir.ConstPoison:
		return Floats{}
	case *ir.ConstSplat:
		return q.Floats(v.Elem())
	case *ir.ConstAggregate:
		var all Floats
		if q.everyElement(v, func(elem ir.Constant) bool { all = all.union(q.Floats(elem)); return true }) {
			return all
		}
	case *ir.Arg:
		known.Classes &^= ir.FPClass(v.Attrs().Int(ir.AttrNoFPClass))
	case *ir.Instr:
		if !q.exhausted() {
			known = q.instrFloats(v)
		}
		if v.Has(ir.NoSignedZeros) && v.IsFloatOp() {
			known.Classes = withEitherZero(known.Classes)
		}
		known.Classes &= flagClasses(v.Flags()) &^ ir.FPClass(v.Attrs().Ret().Int(ir.AttrNoFPClass))
		if callee := v.CalledFunction(); callee != nil {
			known.Classes &^= ir.FPClass(callee.Attrs().Ret().Int(ir.AttrNoFPClass))
		}
	}
	q.conditionsOn(v, func(c Condition) { known = q.floatsGiven(known, v, c) })
	return known
}

// floatsGiven narrows what is known about v by a condition.
func (q Query) floatsGiven(known Floats, v ir.Value, given Condition) Floats {
	for c := range given.Parts {
		if x, ifTrue, ifFalse := ClassTest(q.fn, c.Value); x == v {
			known = known.within(only(ifTrue, c.Holds) | only(ifFalse, !c.Holds))
		}
		if ifNegative, ok := signBitTest(c.Value, v); ok {
			sign := only(ir.FPNegative, ifNegative == c.Holds) | only(ir.FPPositive, ifNegative != c.Holds)
			known = Floats{known.Classes & (sign | ir.FPNaN), sign}
		}
	}
	return known
}

// signBitTest recognises an icmp that tests the sign bit of the float v, by way of a bitcast.
func signBitTest(cond, v ir.Value) (ifNegative, ok bool) {
	pred, encoding, n, ok := match.ICmpInt(cond)
	x, _ := match.Unary(encoding, ir.OpBitCast)
	if !ok || x != v || n.Width() != v.Type().Bits() || v.Type().Format() > apfloat.Double {
		return false, false
	}
	return SignTest(pred, n)
}

// ClassTest returns the value x that an fcmp with a constant, or llvm.is.fpclass, tests, with the
// classes that x may have for each result. For any other condition x is nil.
func ClassTest(f *ir.Function, cond ir.Value) (x ir.Value, ifTrue, ifFalse ir.FPClass) {
	if call := match.Intrinsic(cond, intrinsic.IsFPClass); call != nil {
		mask, _ := match.Int(call.Arg(1))
		return call.Arg(0), ir.FPClass(mask.Uint64()), ir.FPAll &^ ir.FPClass(mask.Uint64())
	}
	pred, x, y, ok := match.FCmp(cond)
	if !ok {
		return nil, 0, 0
	}
	if x == y {
		ifTrue = only(ir.FPNaN, pred&ir.FloatUNO != 0) | only(eitherSign, pred&ir.FloatOEQ != 0)
		return x, ifTrue, ir.FPAll &^ ifTrue
	}
	n, ok := match.Float(y)
	if !ok {
		return nil, 0, 0
	}
	ifTrue, ifFalse = CompareClasses(f, pred, x.Type(), n)
	if abs := match.Intrinsic(x, intrinsic.Fabs); abs != nil {
		widen := func(c ir.FPClass) ir.FPClass { c &^= ir.FPNegative; return c | NegatedClasses(c) }
		return abs.Arg(0), widen(ifTrue), widen(ifFalse)
	}
	return x, ifTrue, ifFalse
}

// CompareClasses returns the classes that an x of type t may have if "x pred n" is true, and if it is false.
// Where the two do not overlap, the comparison is a test of classes.
func CompareClasses(f *ir.Function, pred ir.Predicate, t *ir.Type, n apfloat.Float) (ifTrue, ifFalse ir.FPClass) {
	flushes, _ := FlushesDenormals(f, t)
	if flushes && n.IsDenormal() {
		return ir.FPAll, ir.FPAll
	}
	for class := ir.FPSignalingNaN; class <= ir.FPPosInf; class <<= 1 {
		possible := outcomes(class, n)
		if flushes && class&ir.FPSubnormal != 0 {
			possible |= outcomes(ir.FPPosZero, n)
		}
		ifTrue |= only(class, possible&pred != 0)
		ifFalse |= only(class, possible&^pred != 0)
	}
	return ifTrue, ifFalse
}

// outcomes returns the results, as the bits of a predicate, of comparing a member of one class with n.
func outcomes(class ir.FPClass, n apfloat.Float) ir.Predicate {
	own := ir.FPClass(n.Class())
	switch {
	case (class|own)&ir.FPNaN != 0:
		return ir.FloatUNO
	case (class|own)&^ir.FPZero == 0, class == own && class&ir.FPInf != 0:
		return ir.FloatOEQ
	case class < own: // The classes are numbered in the order of their members.
		return ir.FloatOLT
	case class > own:
		return ir.FloatOGT
	}
	format, negative := n.Format(), n.IsNegative()
	near, far := apfloat.SmallestNormal(format, negative), apfloat.Largest(format, negative)
	if class&ir.FPSubnormal != 0 {
		near, far = apfloat.Smallest(format, negative), near.Abs().NextDown().WithSign(negative)
	}
	// The class has members on both sides of n, unless n is one of its ends.
	return ir.FloatOEQ | ir.Predicate(near.Compare(n)|far.Compare(n))
}
