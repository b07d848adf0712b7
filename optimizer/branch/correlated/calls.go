package correlated

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

func (p *propagator) simplifyCall(call *ir.Instr) {
	switch call.Intrinsic() {
	case intrinsic.Abs:
		p.simplifyAbs(call)
	case intrinsic.SCmp:
		p.decideOrder(call, ir.IntSLT)
	case intrinsic.UCmp:
		p.decideOrder(call, ir.IntULT)
	case intrinsic.SMin, intrinsic.SMax, intrinsic.UMin, intrinsic.UMax:
		p.simplifyMinMax(call)
	case intrinsic.UAddSat:
		p.dropSaturation(call, ir.OpAdd, ir.NUW)
	case intrinsic.SAddSat:
		p.dropSaturation(call, ir.OpAdd, ir.NSW)
	case intrinsic.USubSat:
		p.dropSaturation(call, ir.OpSub, ir.NUW)
	case intrinsic.SSubSat:
		p.dropSaturation(call, ir.OpSub, ir.NSW)
	default:
		if op, signed, checked := facts.CheckedArithmetic(call); checked != nil {
			p.dropOverflowCheck(call, op, ir.NSW.If(signed)|ir.NUW.If(!signed))
			return
		}
		p.foldDeoptState(call)
		p.markNonNullArgs(call)
	}
}

// simplifyAbs uses a known sign. The least value is its own magnitude, so it counts as having either.
func (p *propagator) simplifyAbs(call *ir.Instr) {
	x, bounds, minIsPoison := call.Arg(0), p.operand(call, 0), match.IsOne(call.Arg(1))
	least := apint.SignedMin(bounds.Width())
	switch {
	case bounds.Always(ir.IntULE, ranges.Of(least)):
		call.ReplaceAndErase(x)
	case !bounds.SMax().IsPositive():
		negated := fold.Before(call).Neg(x, ir.NSW.If(minIsPoison))
		replace(call, negated)
		p.revisit(negated)
	case !minIsPoison && !bounds.Contains(least):
		call.SetOperand(1, call.Context().True())
	}
}

// decideOrder folds a three-way comparison to -1, 0 or 1.
func (p *propagator) decideOrder(call *ir.Instr, less ir.Predicate) {
	x, y := p.operand(call, 0), p.operand(call, 1)
	for i, pred := range [...]ir.Predicate{less, ir.IntEQ, less.Swapped()} {
		if x.Always(pred, y) {
			call.ReplaceAndErase(ir.Int(call.Type(), int64(i-1)))
			return
		}
	}
}

// simplifyMinMax picks the operand that always wins, or makes the call unsigned if both have one sign.
func (p *propagator) simplifyMinMax(call *ir.Instr) {
	pred, x, y, _ := match.MinMax(call)
	left, right := p.operand(call, 0), p.operand(call, 1)
	switch {
	case left.Always(pred.NonStrict(), right):
		call.ReplaceAndErase(x)
	case right.Always(pred.NonStrict(), left):
		call.ReplaceAndErase(y)
	case pred.IsSigned() && left.SameSign(right):
		id := intrinsic.UMax
		if pred.IsLess() {
			id = intrinsic.UMin
		}
		replace(call, ir.Before(call).CallIntrinsic(id, []*ir.Type{call.Type()}, x, y))
	}
}

// plainOperation returns the operation of a call with that flag, if it never wraps, and otherwise nil.
func (p *propagator) plainOperation(call *ir.Instr, op ir.Opcode, flag ir.Flags) ir.Value {
	if !ranges.NoWrapRegion(op, p.operand(call, 1), flag).ContainsRange(p.operand(call, 0)) {
		return nil
	}
	return fold.Before(call).Name(call.Name()).Binary(op, call.Arg(0), call.Arg(1), flag)
}

func (p *propagator) dropSaturation(call *ir.Instr, op ir.Opcode, flag ir.Flags) {
	if plain := p.plainOperation(call, op, flag); plain != nil {
		call.ReplaceAndErase(plain)
		p.revisit(plain)
	}
}

func (p *propagator) dropOverflowCheck(call *ir.Instr, op ir.Opcode, flag ir.Flags) {
	if plain := p.plainOperation(call, op, flag); plain != nil {
		t := call.Type()
		noOverflow := ir.Aggregate(t, ir.Poison(t.At(0)), ir.Zero(t.At(1)))
		call.ReplaceAndErase(fold.Before(call).InsertValue(noOverflow, plain, 0))
		p.revisit(plain)
	}
}

// foldDeoptState puts constants in a "deopt" bundle, where they need no register.
func (p *propagator) foldDeoptState(call *ir.Instr) {
	first := call.NumArgs()
	for _, bundle := range call.Bundles() {
		for i, v := range bundle.Inputs {
			if bundle.Tag == "deopt" && !v.Type().IsVector() {
				p.foldOperand(call.Use(first + i))
			}
		}
		first += len(bundle.Inputs)
	}
}

func (p *propagator) markNonNullArgs(call *ir.Instr) {
	for i := range call.NumArgs() {
		v := call.Arg(i)
		if !v.Type().IsPtr() || ir.IsConstant(v) || call.HasAttr(ir.Slot(i), ir.AttrNonNull) {
			continue
		}
		if isNull, known := p.values.CompareOnEntry(ir.IntEQ, v, ir.Zero(v.Type()), call); known && !isNull {
			call.AddAttrs(ir.Slot(i), ir.AttrNonNull.Attr())
		}
	}
}
