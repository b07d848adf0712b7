// Package lowerexpect turns llvm.expect, which is what __builtin_expect compiles to, into branch weights. The call
// returns its first argument, so weights are all that is lost by removing it.
//
//	%e = call i1 @llvm.expect(i1 %c, i1 true)
//	br i1 %e, label %a, label %b         =>      br i1 %c, label %a, label %b, !prof !{2000, 1}
package lowerexpect

import (
	"cmp"
	"math"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// These are LLVM's weights, which the thresholds of later passes assume.
const likelyWeight, unlikelyWeight = 2000, 1

// New returns the lower-expect pass.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, _ *pass.Run) {
		var calls []*ir.Instr
		for in := range f.Instrs {
			switch {
			case in.IsCondBr() || in.Is(ir.OpSelect):
				weighCondition(in)
			case in.Is(ir.OpSwitch):
				weighSwitch(in)
			case asExpect(in) != nil:
				calls = append(calls, in)
			}
		}
		for _, call := range calls {
			weighPhi(call)
			if call.Arg(0) != ir.Value(call) {
				call.ReplaceAndErase(call.Arg(0))
			}
		}
	}
}

func asExpect(v ir.Value) *ir.Instr {
	return cmp.Or(match.Intrinsic(v, intrinsic.Expect), match.Intrinsic(v, intrinsic.ExpectWithProbability))
}

// setWeights gives edge likely, of that many, the weight that the call asks for.
func setWeights(in, expect *ir.Instr, likely, edges int) {
	high, low := int64(likelyWeight), int64(unlikelyWeight)
	if expect.Intrinsic() == intrinsic.ExpectWithProbability {
		probability, _ := match.Float(expect.Arg(2))
		weight := func(p float64) int64 { return int64(math.Ceil(float64(p*(math.MaxInt32-1)) + 1)) }
		high, low = weight(probability.Float64()), weight((1-probability.Float64())/float64(max(1, edges-1)))
	}
	c := in.Context()
	operands := []ir.Metadata{c.MDString("branch_weights"), c.MDString("expected")}
	for i := range edges {
		weight := low
		if i == likely {
			weight = high
		}
		operands = append(operands, ir.MDValueOf(ir.Int(c.Int(32), weight)))
	}
	edit.Annotate(in, ir.MDProf, c.Tuple(operands...))
}

func edgeFor(taken bool) int {
	if taken {
		return 0
	}
	return 1
}

// weighCondition handles a branch or select on the call itself, or on its comparison with a constant.
func weighCondition(in *ir.Instr) {
	pred, tested, n, ok := match.ICmpInt(in.Operand(0))
	if !ok {
		pred, tested, n = ir.IntNE, in.Operand(0), apint.Zero(1)
	}
	if expect := asExpect(tested); expect != nil && pred.IsEquality() {
		if expected, ok := expect.Arg(1).(*ir.ConstInt); ok {
			setWeights(in, expect, edgeFor(fold.IntCompare(pred, expected.Value(), n)), 2)
		}
	}
}

func weighSwitch(in *ir.Instr) {
	expect := asExpect(in.Cond())
	if expect == nil || !ir.IsConstant(expect.Arg(1)) {
		return
	}
	likely := 0
	for i := range in.NumCases() {
		if value, _ := in.Case(i); ir.Value(value) == expect.Arg(1) {
			likely = i + 1
		}
	}
	setWeights(in, expect, likely, in.NumSuccs())
}

// weighPhi handles the expectation of a && b, where a branch leads straight to a constant that is not the expected one.
func weighPhi(expect *ir.Instr) {
	const maxSteps = 8
	expected, ok := match.Int(expect.Arg(1))
	var steps []*ir.Instr
	phi := match.Instr(expect.Arg(0))
	for len(steps) < maxSteps && isReversible(phi) {
		steps, phi = append(steps, phi), match.Instr(phi.Operand(0))
	}
	if !ok || !phi.Is(ir.OpPhi) {
		return
	}
	probable := true
	if expect.Intrinsic() == intrinsic.ExpectWithProbability {
		probability, _ := match.Float(expect.Arg(2))
		probable = probability.Float64() > 0.5
	}
	for from, v := range phi.Incoming {
		if n, ok := match.Int(applied(steps, v)); !ok || (n == expected) == probable {
			continue
		}
		branch, towards := from.Terminator(), phi.Block()
		if !branch.IsCondBr() && from.SinglePred() != nil {
			branch, towards = from.SinglePred().Terminator(), from
		}
		if branch.IsCondBr() {
			setWeights(branch, expect, edgeFor((branch.Succ(1) == towards) == probable), 2)
		}
	}
}

// isReversible recognises the conversions and negations that a front end puts between a condition and llvm.expect.
func isReversible(in *ir.Instr) bool {
	return in.Is(ir.OpZExt) || in.Is(ir.OpSExt) || in.Is(ir.OpXor) && ir.IsConstant(in.Operand(1))
}

// applied returns the result of the steps, last first, on a constant; for any other value, nil.
func applied(steps []*ir.Instr, v ir.Value) ir.Constant {
	c, _ := v.(ir.Constant)
	for _, step := range slices.Backward(steps) {
		if c == nil {
			break
		}
		if step.Is(ir.OpXor) {
			c = fold.Binary(step.Layout(), ir.OpXor, c, step.Operand(1).(ir.Constant))
		} else {
			c = fold.Cast(step.Layout(), step.Op(), c, step.Type())
		}
	}
	return c
}
