package reassociate

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// negated returns x if v is -x, or nil.
func negated(v ir.Value) ir.Value {
	if x, ok := match.Neg(v); ok {
		return x
	}
	if x, ok := match.Unary(v, ir.OpFNeg); ok {
		return x
	}
	if zero, x, ok := match.Binary(v, ir.OpFSub); ok {
		if c, ok := match.Float(zero); ok && (c.IsNegZero() || c.IsZero() && match.Flags(v).Has(ir.NoSignedZeros)) {
			return x
		}
	}
	return nil
}

func newNegation(b *ir.Builder, v ir.Value, flags ir.Flags) ir.Value {
	if v.Type().Scalar().IsFloat() {
		return b.FNeg(v, flags)
	}
	return b.Neg(v)
}

func negatedConstant(layout *ir.DataLayout, c ir.Constant) ir.Constant {
	if c.Type().Scalar().IsFloat() {
		return fold.FNeg(c)
	}
	return fold.Binary(layout, ir.OpSub, ir.Zero(c.Type()), c)
}

func suffixed(v ir.Value) string { return v.Name() + ".neg" }

// deepestNegation is the depth for [reassociator.negate], and is beyond that of any sum that is written by hand.
const deepestNegation = 32

// negate returns -v for use at an instruction. It pushes the sign down into sums, whose terms may then cancel.
// flags are the fast-math flags that hold for v.
//
// It goes down at most depth nodes. In x1 - (x2 - (x3 - ...)) each subtraction negates all that lies below it.
func (r *reassociator) negate(v ir.Value, at *ir.Instr, flags ir.Flags, depth int) ir.Value {
	if in := match.Instr(v); in != nil && !r.isKnown(in) && negated(in) != nil {
		r.revisit(in) // An earlier subtraction has made it.
		return negated(in)
	}
	if c, ok := v.(ir.Constant); ok {
		if folded := negatedConstant(r.f.Layout(), c); folded != nil {
			return folded
		}
	}
	result := inner(v, opsFor(v.Type()).add)
	if result != nil && depth > 0 {
		// A term may be infinite although the sum is not, so the sum must make each promise too.
		flags &= result.Flags()
		result.SetOperand(0, r.negate(result.Operand(0), at, flags, depth-1))
		result.SetOperand(1, r.negate(result.Operand(1), at, flags, depth-1))
		edit.Restate(result, result.Flags()&ir.FastMath)
		forgetDebugValue(result)
		result.MoveBefore(at)
		result.SetName(suffixed(result))
	} else if result = r.shareNegation(v, flags); result == nil {
		result = newNegation(ir.Before(at).Name(suffixed(v)), v, flags).(*ir.Instr)
	}
	r.revisit(result)
	return result
}

// shareNegation moves an existing -v up to v, where it serves every use, and returns it. It returns nil if there is
// none.
func (r *reassociator) shareNegation(v ir.Value, flags ir.Flags) *ir.Instr {
	for user := range ir.Users(v) {
		if negated(user) != v {
			continue
		}
		if isSub := user.NumOperands() == 2; isSub && v.Type().IsVector() {
			if ir.SplatValue(user.Operand(0).(ir.Constant)) == nil {
				continue // Its zero has a poison lane.
			}
		}
		place := r.f.Entry().InsertionPoint()
		if def := match.Instr(v); def.Is(ir.OpPhi) {
			place = def.Block().InsertionPoint()
		} else if def != nil {
			place = def.Next()
		}
		if place == nil {
			return nil // v is an invoke, or a phi before a catchswitch.
		}
		if user.Block() != place.Block() {
			edit.DropLoc(user)
		}
		if place != user {
			user.MoveBefore(place)
		}
		edit.Restate(user, user.Flags()&flags)
		return user
	}
	return nil
}

// liftNegativeConstants turns x + y * -c into x - y * c and the like, so that equal products look equal. That is exact.
func (r *reassociator) liftNegativeConstants(in *ir.Instr) *ir.Instr {
	if in.Is(ir.OpFAdd) {
		in = r.liftFrom(in, 1)
	}
	if in.Is(ir.OpFAdd) {
		in = r.liftFrom(in, 0)
	}
	if in.Is(ir.OpFSub) {
		in = r.liftFrom(in, 1)
	}
	return in
}

func (r *reassociator) liftFrom(in *ir.Instr, side int) *ir.Instr {
	term, other := in.Operand(side), in.Operand(1-side)
	constants := negativeFactors(term, nil)
	flips := len(constants)%2 == 1
	wouldBreakUp := func(v ir.Value) bool { return isInnerOf(v, ir.OpFAdd, ir.OpFSub) }
	nextToSum := wouldBreakUp(other) || feedsInnerOf(in, ir.OpFAdd, ir.OpFSub)
	if flips && in.Is(ir.OpFAdd) && nextToSum {
		return in // The subtraction would be turned back, without end.
	}
	for _, use := range constants {
		use.Set(fold.FNeg(use.Value().(ir.Constant)))
		forgetDebugValue(use.User())
	}
	switch {
	case !flips:
		return in
	case in.Is(ir.OpFAdd):
		return r.replace(in, ir.OpFSub, other, term, in.Flags())
	}
	return r.replace(in, ir.OpFAdd, other, term, in.Flags())
}

// negativeFactors appends the negative constants of a tree of products and quotients that nothing else uses.
func negativeFactors(v ir.Value, found []*ir.Use) []*ir.Use {
	in := match.Instr(match.OneUse(v))
	if !in.Is(ir.OpFMul) && !in.Is(ir.OpFDiv) {
		return found
	}
	if ir.IsConstant(in.Operand(0)) && (in.Is(ir.OpFMul) || ir.IsConstant(in.Operand(1))) {
		return found // It has yet to be put in order, or folded.
	}
	for i, operand := range in.Operands {
		if c, ok := match.Float(operand); ok && c.IsNegative() {
			found = append(found, in.Use(i))
		}
		found = negativeFactors(operand, found)
	}
	return found
}
