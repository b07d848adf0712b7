package sccp

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/lattice"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
)

// The transfer functions give what is known of a result from what is known of the operands. One that meets an operand
// that is still open returns notYet: the operand may become any constant, so an answer might have to be taken back.
var notYet lattice.Value

// evaluate is the transfer function of an instruction without effects.
func (u *unit) evaluate(in *ir.Instr) lattice.Value {
	switch op := in.Op(); {
	case op == ir.OpBitCast && u.guardOf(in) != nil:
		return u.guarded(u.guardOf(in))
	case op.IsBinary():
		return u.binary(in)
	case op.IsCompare():
		return u.compared(in)
	case op == ir.OpSelect:
		return u.selected(in)
	case op == ir.OpExtractValue:
		return u.extracted(in)
	case op == ir.OpAlloca:
		return lattice.Declared(u.fn, in)
	case op == ir.OpFreeze:
		return u.frozen(in.Operand(0))
	case op.IsCast() || op == ir.OpFNeg || op == ir.OpGEP:
		return u.derived(in)
	}
	return lattice.Anything()
}

// derived handles the casts, fneg and getelementptr.
func (u *unit) derived(in *ir.Instr) lattice.Value {
	if known, decided := u.folded(in, in.NumOperands()); decided {
		return known
	}
	switch op, t := in.Op(), in.Type(); op {
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt:
		return lattice.Within(u.rangeOf(in.Operand(0)).Cast(op, t.Bits(), in.Flags()&^ir.NonNeg))
	case ir.OpGEP:
		// An address that does not wrap cannot come down to null. Nor can one in an object, if none lies at null.
		avoidsNull := in.Has(ir.NUW) || in.Has(ir.InBounds) && !u.fn.NullIsValid(t.AddrSpace())
		if avoidsNull && t.IsPtr() && u.known(in.Operand(0)).IsNonNull() {
			return lattice.NonZero(t)
		}
	}
	return lattice.Anything()
}

// folded evaluates in if its first n operands are constants, and waits if one may yet become so.
func (u *unit) folded(in *ir.Instr, n int) (result lattice.Value, decided bool) {
	complete := true
	for i := range n {
		if u.isAnything(in.Operand(i)) {
			complete = false
		} else if u.known(in.Operand(i)).IsOpen() {
			return notYet, true
		}
	}
	var storage [4]ir.Constant
	operands := storage[:0]
	for i := 0; i < n && complete; i++ {
		v := in.Operand(i)
		_, isMetadata := v.(*ir.MetadataValue)
		operands = append(operands, u.known(v).Constant(v.Type()))
		complete = isMetadata || operands[i] != nil
	}
	if complete {
		if c := fold.WithOperands(in, slices.Clone(operands)); c != nil {
			return lattice.Of(c), true
		}
	}
	return notYet, false
}

func (u *unit) loaded(load *ir.Instr) lattice.Value {
	known := u.known(load.Pointer())
	switch address := known.Constant(load.Pointer().Type()); {
	case load.IsVolatile():
		return lattice.Anything()
	case known.IsOpen():
		return notYet
	case address == nil:
	case ir.IsZero(address) && !u.fn.NullIsValid(address.Type().AddrSpace()):
		return notYet // The load is undefined, so it never has a value.
	case u.variableAt(address) != nil:
		return u.variableAt(address).Value
	default:
		if c := fold.Load(u.fn.Layout(), load.Type(), address); c != nil {
			return lattice.Of(c)
		}
	}
	return lattice.Declared(u.fn, load)
}

// called handles a call of a function whose body the solver does not follow.
func (u *unit) called(call *ir.Instr) lattice.Value {
	if call.Intrinsic() == intrinsic.VScale {
		return lattice.Within(facts.VScaleRange(u.fn, call.Type().Bits()))
	}
	declared := lattice.Declared(u.fn, call)
	isIntegerIntrinsic := call.Intrinsic() != intrinsic.None && call.Type().Scalar().IsInt()
	if !isIntegerIntrinsic && !fold.CanCall(call) {
		return declared
	}
	if known, decided := u.folded(call, call.NumArgs()); decided {
		return known
	}
	if isIntegerIntrinsic {
		return lattice.Within(facts.IntrinsicRange(call, u.rangeOf)).Meet(declared)
	}
	return declared
}

// frozen keeps a constant, which is also a valid choice where the operand is poison. A range would not hold there.
func (u *unit) frozen(v ir.Value) lattice.Value {
	source := u.known(v)
	if source.IsOpen() {
		return notYet
	}
	if c := source.Constant(v.Type()); c != nil && facts.In(u.fn).NotUndefOrPoison(c) {
		return lattice.Of(c)
	}
	return lattice.Anything()
}

func (u *unit) binary(in *ir.Instr) lattice.Value {
	x, y, t := in.Operand(0), in.Operand(1), in.Type()
	left, right := u.known(x), u.known(y)
	switch {
	case left.IsOpen() || right.IsOpen():
		return notYet
	case left.IsAnything() && right.IsAnything():
		return left
	case left.Kind() == lattice.Constant || right.Kind() == lattice.Constant:
		// One constant may be enough, as in x * NaN. For integers, the ranges below find that.
		operands := []ir.Value{cmp.Or[ir.Value](left.Constant(t), x), cmp.Or[ir.Value](right.Constant(t), y)}
		if c, ok := simplify.At(in).WithOperands(in, operands).(ir.Constant); ok {
			return lattice.Of(c)
		}
	}
	if !t.Scalar().IsInt() {
		return lattice.Anything()
	}
	return lattice.Within(rangeOf(left, t).Binary(in.Op(), rangeOf(right, t), in.Flags()&(ir.NUW|ir.NSW)))
}

func (u *unit) compared(in *ir.Instr) lattice.Value {
	left, right := u.known(in.Operand(0)), u.known(in.Operand(1))
	if result, known := left.Compare(u.fn.Layout(), in.Predicate(), right); known {
		return lattice.Of(ir.Bool(in.Type(), result))
	}
	// An undef operand gives no result, so an earlier one cannot stay.
	if known, decided := u.folded(in, 2); decided && (known != notYet || u.known(in) == notYet) {
		return known
	}
	return lattice.Anything()
}

func (u *unit) selected(in *ir.Instr) lattice.Value {
	cond, yes, no := u.known(in.Cond()), u.known(in.Operand(1)), u.known(in.Operand(2))
	switch n, decided := cond.Single(); {
	case cond.IsOpen():
		return notYet
	case decided && n.IsOne():
		return yes
	case decided:
		return no
	}
	return yes.Join(no)
}

func (u *unit) extracted(in *ir.Instr) lattice.Value {
	whole, field := in.Operand(0), in.Indices()[0]
	if len(in.Indices()) != 1 || !whole.Type().IsStruct() {
		return lattice.Anything()
	}
	op, signed, call := facts.CheckedArithmetic(whole)
	if call == nil {
		return u.field(whole, field)
	}
	// The result and the overflow bit of checked arithmetic are worked out from the call's own operands.
	x, y := call.Arg(0), call.Arg(1)
	for _, arg := range [...]ir.Value{x, y} {
		if !slices.Contains(u.dependents[idOf(arg)], in) {
			u.addDependent(arg, in)
		}
	}
	switch {
	case u.known(x).IsOpen() || u.known(y).IsOpen():
		return notYet
	case field == 0:
		return lattice.Within(u.rangeOf(x).Binary(op, u.rangeOf(y), 0))
	case u.neverWraps(op, ir.NSW.If(signed)|ir.NUW.If(!signed), x, y):
		return lattice.Of(ir.Zero(in.Type()))
	}
	return lattice.Anything()
}

func (u *unit) neverWraps(op ir.Opcode, flag ir.Flags, x, y ir.Value) bool {
	return ranges.NoWrapRegion(op, u.rangeOf(y), flag).ContainsRange(u.rangeOf(x))
}
