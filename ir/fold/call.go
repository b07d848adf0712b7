package fold

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/arith"
	"github.com/lithe/lithe/ir/intrinsic"
)

// CanCall reports whether [Call] may fold a call, given constant arguments.
func CanCall(call *ir.Instr) bool {
	id := call.Intrinsic()
	if id == intrinsic.None {
		kernel, _ := libraryKernel(call)
		return kernel != nil
	}
	return arith.Intrinsic(id) != nil || arith.Reduction(id) != nil || wholeValueRule(id) != nil || isConstrained(id)
}

// Call returns the result of a call to an intrinsic, or to C's math library, with these arguments.
// It does not fold a call that would set errno. Arguments that are metadata may be nil.
func Call(call *ir.Instr, args []ir.Constant) ir.Constant {
	id := call.Intrinsic()
	switch {
	case !ignoresDenormalMode(id) && mayReadAsZero(call, args):
		return nil
	case id == intrinsic.None:
		return libraryCall(call, args)
	case isConstrained(id):
		return constrained(call, args)
	case id == intrinsic.Canonicalize:
		return canonicalize(call.Func(), args[0])
	case call.HasFnAttr(ir.AttrStrictFP) && takesFloat(call) && !ignoresEnvironment(id):
		return nil // The rounding mode is not known, and exceptions can be seen.
	}
	return Intrinsic(call.Layout(), id, call.Type(), args...)
}

func takesFloat(call *ir.Instr) bool {
	return call.NumArgs() > 0 && call.Arg(0).Type().Scalar().IsFloat()
}

// ignoresDenormalMode is true of the intrinsics that only look at bits, and of canonicalize, which applies the mode.
func ignoresDenormalMode(id intrinsic.ID) bool {
	switch id {
	case intrinsic.Fabs, intrinsic.CopySign, intrinsic.IsFPClass, intrinsic.IsConstant, intrinsic.Canonicalize:
		return true
	}
	return false
}

// ignoresEnvironment is true of the intrinsics whose result is the same in every rounding mode.
func ignoresEnvironment(id intrinsic.ID) bool {
	switch id {
	case intrinsic.Fabs, intrinsic.CopySign, intrinsic.IsFPClass, intrinsic.IsConstant,
		intrinsic.Floor, intrinsic.Ceil, intrinsic.Trunc, intrinsic.Round, intrinsic.RoundEven:
		return true
	}
	return false
}

// Intrinsic returns the result, of type t, of an intrinsic in the default floating-point environment.
func Intrinsic(dl *ir.DataLayout, id intrinsic.ID, t *ir.Type, args ...ir.Constant) ir.Constant {
	if slices.Contains(args, nil) {
		return nil
	}
	if rule := wholeValueRule(id); rule != nil {
		return rule(dl, t, args)
	}
	if kernel := arith.Reduction(id); kernel != nil {
		return reduce(kernel, t, args)
	}
	if id == intrinsic.Canonicalize {
		return canonicalize(nil, args[0])
	}
	if kernel := arith.Intrinsic(id); kernel != nil {
		return kernelCall{kernel: kernel, id: id}.whole(t, args)
	}
	return nil
}

// kernelCall applies scalar arithmetic to constants, lane by lane.
type kernelCall struct {
	kernel  arith.Kernel
	id      intrinsic.ID
	library bool
}

func (k kernelCall) whole(t *ir.Type, args []ir.Constant) ir.Constant {
	switch {
	case t.IsVector():
		return lanewise(t, args, func(lane []ir.Constant) ir.Constant { return k.lane(t.Elem(), lane) })
	case t.IsStruct() && t.At(0).IsVector():
		scalar := t.Context().Struct(t.At(0).Elem(), t.At(1).Elem())
		return build(t, func(field int) ir.Constant {
			return lanewise(t.At(field), args, func(lane []ir.Constant) ir.Constant {
				if pair := k.lane(scalar, lane); pair != nil {
					return ir.Element(pair, field)
				}
				return nil
			})
		})
	}
	return k.lane(t, args)
}

func (k kernelCall) lane(t *ir.Type, args []ir.Constant) ir.Constant {
	if slices.ContainsFunc(args, isPoison) && !k.id.IsTargetSpecific() {
		return ir.Poison(t)
	}
	if slices.ContainsFunc(args, isUndefOrPoison) {
		return k.withUndef(t, args)
	}
	lane := arith.Lane{Args: make([]apint.Int, len(args)), Operand: args[0].Type(), Result: t}
	for i, arg := range args {
		var known bool
		if lane.Args[i], known = bitsOf(arg); !known {
			return nil
		}
	}
	switch r := k.kernel(lane); {
	case r.Open, r.Error && (k.library || r.Approximate || k.id == intrinsic.Sqrt):
		return nil // The call must set errno, or the result is best left to the target's library.
	case r.Poison:
		return ir.Poison(t)
	case t.IsStruct():
		return ir.Aggregate(t, fromBits(t.At(0), r.Value), fromBits(t.At(1), r.Second))
	default:
		return fromBits(t, r.Value)
	}
}

// withUndef picks the value of an undef argument that gives the simplest result.
func (k kernelCall) withUndef(t *ir.Type, args []ir.Constant) ir.Constant {
	both := len(args) > 1 && args[0] == args[1]
	switch k.id {
	case intrinsic.Bswap, intrinsic.BitReverse:
		return args[0]
	case intrinsic.Ctlz, intrinsic.Cttz, intrinsic.Abs:
		if !ir.IsZero(args[1]) {
			return ir.Poison(t)
		}
		return ir.Zero(t)
	case intrinsic.Cos:
		return ir.Float(t, 1)
	case intrinsic.Ctpop, intrinsic.FPToSISat, intrinsic.FPToUISat, intrinsic.SCmp, intrinsic.UCmp,
		intrinsic.USubWithOverflow, intrinsic.SSubWithOverflow, intrinsic.UMulWithOverflow,
		intrinsic.SMulWithOverflow, intrinsic.SMulFix, intrinsic.SMulFixSat, intrinsic.UMulFix, intrinsic.UMulFixSat:
		return ir.Zero(t)
	case intrinsic.UAddWithOverflow, intrinsic.SAddWithOverflow:
		return ir.Aggregate(t, ir.AllOnes(t.At(0)), ir.Zero(t.At(1)))
	case intrinsic.MinNum, intrinsic.MaxNum, intrinsic.Minimum, intrinsic.Maximum,
		intrinsic.MinimumNum, intrinsic.MaximumNum:
		if ir.IsUndef(args[0]) {
			return args[1]
		}
		return args[0]
	case intrinsic.Fshl, intrinsic.Fshr:
		return k.funnelWithUndef(t, args)
	case intrinsic.AMDGCNPerm:
		return k.permuteWithUndef(t, args)
	}
	if extreme, ok := saturation(k.id, t.Bits()); ok {
		if both {
			return args[0]
		}
		return ir.IntOf(t, extreme)
	}
	return nil
}

// saturation returns a result that one argument can force, whatever the other is.
func saturation(id intrinsic.ID, width int) (apint.Int, bool) {
	switch id {
	case intrinsic.SMax:
		return apint.SignedMax(width), true
	case intrinsic.SMin:
		return apint.SignedMin(width), true
	case intrinsic.UMax, intrinsic.UAddSat, intrinsic.SAddSat:
		return apint.AllOnes(width), true
	case intrinsic.UMin, intrinsic.USubSat, intrinsic.SSubSat:
		return apint.Zero(width), true
	}
	return apint.Int{}, false
}

func (k kernelCall) funnelWithUndef(t *ir.Type, args []ir.Constant) ir.Constant {
	unshifted := args[0]
	if k.id == intrinsic.Fshr {
		unshifted = args[1]
	}
	amount, known := bitsOf(args[2])
	movesNothing := known && amount.URem(apint.New(t.Bits(), uint64(t.Bits()))).IsZero()
	if ir.IsUndef(args[2]) || args[0] == args[1] || movesNothing {
		return unshifted
	}
	return k.lane(t, undefAsZero(args))
}

func (k kernelCall) permuteWithUndef(t *ir.Type, args []ir.Constant) ir.Constant {
	// Bit n of each says whether selector n takes its byte from that argument.
	const fromSecond, fromFirst = 0b0011_0000_1111, 0b1100_1111_0000
	selectors, known := bitsOf(args[2])
	undefined := 0
	for i, selected := range [...]int{fromFirst, fromSecond} {
		for at := 0; known && at < 32; at += 8 {
			if isUndefOrPoison(args[i]) {
				undefined += selected >> selectors.Extract(8, at).Uint64() & 1
			}
		}
	}
	if undefined == 4 || isUndefOrPoison(args[2]) {
		return ir.Undef(t)
	}
	return k.lane(t, undefAsZero(args))
}

func undefAsZero(args []ir.Constant) []ir.Constant {
	args = slices.Clone(args)
	for i, arg := range args {
		if isUndefOrPoison(arg) {
			args[i] = ir.Zero(arg.Type())
		}
	}
	return args
}

func isPoison(c ir.Constant) bool        { return ir.IsPoison(c) }
func isUndefOrPoison(c ir.Constant) bool { return ir.IsUndefOrPoison(c) }

// canonicalize needs the function that it runs in only for denormals.
func canonicalize(f *ir.Function, x ir.Constant) ir.Constant {
	switch t := x.Type(); {
	case t.IsVector():
		return lanewise(t, []ir.Constant{x}, func(lane []ir.Constant) ir.Constant { return canonicalize(f, lane[0]) })
	case ir.IsUndef(x):
		return ir.Zero(t)
	}
	return mapFloats(x, func(v apfloat.Float) (apfloat.Float, bool) {
		switch format := v.Format(); {
		case v.IsZero():
			return apfloat.Zero(format, v.IsNegative()), true
		case format == apfloat.X87, format == apfloat.PPCDoubleDouble, v.IsNaN():
			return v, false // Their canonical form is the target's.
		case v.IsDenormal() && f == nil:
			return v, false
		case !v.IsDenormal():
			return v, true
		}
		result, operand := arith.DenormalMode(f, v.Format())
		v, known := operand.Apply(v)
		v, alsoKnown := result.Apply(v)
		return v, known && alsoKnown
	})
}
