package fold

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/arith"
	"github.com/lithe/lithe/ir/intrinsic"
)

type rule func(dl *ir.DataLayout, t *ir.Type, args []ir.Constant) ir.Constant

// wholeValueRule returns the rule for an intrinsic that is not arithmetic on lanes, or nil.
func wholeValueRule(id intrinsic.ID) rule {
	switch id {
	case intrinsic.IsConstant:
		return func(_ *ir.DataLayout, t *ir.Type, args []ir.Constant) ir.Constant {
			if isManifest(args[0]) {
				return ir.Bool(t, true)
			}
			return nil
		}
	case intrinsic.LaunderInvariantGroup, intrinsic.StripInvariantGroup:
		return func(_ *ir.DataLayout, _ *ir.Type, args []ir.Constant) ir.Constant {
			if isUndefOrPoison(args[0]) {
				return args[0]
			}
			return nil
		}
	case intrinsic.AMDGCNWaveReduceUMin, intrinsic.AMDGCNWaveReduceUMax, intrinsic.AMDGCNWaveReduceMin,
		intrinsic.AMDGCNWaveReduceMax, intrinsic.AMDGCNWaveReduceAnd, intrinsic.AMDGCNWaveReduceOr:
		// Every lane has the same constant, which these leave as it is.
		return func(_ *ir.DataLayout, _ *ir.Type, args []ir.Constant) ir.Constant {
			if isExpr(args[0]) {
				return nil
			}
			return args[0]
		}
	case intrinsic.MaskedLoad:
		return maskedLoad
	case intrinsic.GetActiveLaneMask:
		return activeLanes
	}
	if source := arith.Permutation(id); source != nil {
		return func(_ *ir.DataLayout, t *ir.Type, args []ir.Constant) ir.Constant { return permute(source, t, args) }
	}
	return nil
}

// isManifest reports whether c is known before the program is linked.
func isManifest(c ir.Constant) bool {
	switch c.(type) {
	case ir.Global, *ir.BlockAddress:
		return false
	}
	return everyPart(c, isManifest)
}

func maskedLoad(dl *ir.DataLayout, t *ir.Type, args []ir.Constant) ir.Constant {
	loaded, mask, otherwise := Load(dl, t, args[0]), args[1], args[2]
	return lanewise(t, []ir.Constant{mask, loaded, otherwise}, func(lane []ir.Constant) ir.Constant {
		switch {
		case isExpr(lane[0]):
			return nil
		case ir.IsZero(lane[0]) || isUndefOrPoison(lane[0]):
			return lane[2]
		}
		return lane[1]
	})
}

func activeLanes(_ *ir.DataLayout, t *ir.Type, args []ir.Constant) ir.Constant {
	base, baseKnown := bitsOf(args[0])
	limit, limitKnown := bitsOf(args[1])
	switch {
	case limitKnown && limit.IsZero():
		return ir.Zero(t)
	case !baseKnown || !limitKnown:
		return nil
	}
	active := limit.USubSat(base).Limited(maxRebuilt)
	return build(t, func(i int) ir.Constant { return ir.Bool(t.Elem(), uint64(i) < active) })
}

func permute(source arith.LaneSource, t *ir.Type, args []ir.Constant) ir.Constant {
	allAlike := !slices.ContainsFunc(args, func(arg ir.Constant) bool { return arg != args[0] })
	if elem := ir.SplatValue(args[0]); elem != nil && allAlike {
		if t.IsStruct() {
			return build(t, func(field int) ir.Constant { return ir.Splat(t.At(field), elem) })
		}
		return ir.Splat(t, elem)
	}
	shape := arith.Shape{Args: len(args), First: args[0].Type().Len()}
	for i, arg := range args {
		switch n, isInt := bitsOf(arg); {
		case arg.Type().IsScalable():
			return nil
		case isInt:
			shape.Index = n.ShiftAmount()
		case !arg.Type().IsVector():
			return nil
		case i == 1:
			shape.Second = arg.Type().Len()
		}
	}
	vector := func(t *ir.Type, field int) ir.Constant {
		return build(t, func(i int) ir.Constant {
			arg, lane := source(shape, field, i)
			if lane < 0 || lane >= args[arg].Type().Len() {
				return ir.Poison(t.Elem())
			}
			return ir.Element(args[arg], lane)
		})
	}
	if t.IsStruct() {
		shape.Fields = t.Len()
		return build(t, func(field int) ir.Constant { return vector(t.At(field), field) })
	}
	return vector(t, 0)
}

func reduce(combine arith.Kernel, t *ir.Type, args []ir.Constant) ir.Constant {
	vector := args[len(args)-1]
	switch {
	case ir.IsPoison(vector) || slices.ContainsFunc(ir.Parts(vector), isPoison):
		return ir.Poison(t)
	case !t.IsInt():
		return nil
	case vector.Type().IsScalable():
		// Only a value that combines with itself to itself is the result at every length.
		x, known := bitsOf(ir.SplatValue(vector))
		if known && combine(arith.Lane{Args: []apint.Int{x, x}}).Value == x {
			return ir.IntOf(t, x)
		}
		return nil
	}
	var total apint.Int
	for i := range vector.Type().Len() {
		x, known := bitsOf(ir.Element(vector, i))
		if !known {
			return nil
		}
		if i > 0 {
			x = combine(arith.Lane{Args: []apint.Int{total, x}}).Value
		}
		total = x
	}
	return ir.IntOf(t, total)
}
