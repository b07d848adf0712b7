package scev

import (
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// boundOnCount returns the most back edges that l takes, as the tier below knows it.
func (a *Analysis) boundOnCount(l *loops.Loop) (apint.Int, bool) {
	if a.below == nil {
		return apint.Int{}, false
	}
	return a.below.Count(l).ConstantMax.Int()
}

// flagsFromRanges returns the flags of an affine recurrence that follow from its range and its loop's count.
func (a *Analysis) flagsFromRanges(rec *Expr) Flags {
	step, flags := rec.operands[1], rec.flags
	if flags == allFlags {
		return flags
	}
	if count, ok := a.boundOnCount(rec.loop); ok && !flags.Has(NoSelfWrap) {
		r := a.SignedRange(step)
		stepBits := max(r.SMin().SignificantBits(), r.SMax().SignificantBits())
		flags |= NoSelfWrap.when(count.ActiveBits()+stepBits <= rec.width)
	}
	flags |= NSW.when(!flags.Has(NSW) && a.rangesFit(Add, true, rec, step))
	return flags | NUW.when(!flags.Has(NUW) && a.rangesFit(Add, false, rec, step))
}

// ProveFlags returns all the flags that can be shown for an affine recurrence.
func (a *Analysis) ProveFlags(rec *Expr) Flags {
	flags := rec.flags | NUW.when(a.neverWraps(rec, false)) | NSW.when(a.neverWraps(rec, true))
	return flags | NoSelfWrap.when(flags != 0)
}

func (a *Analysis) neverWraps(rec *Expr, signed bool) bool {
	flag := wrapFlag(signed)
	if rec.flags.Has(flag) || a.flagsFromRanges(rec).Has(flag) || a.endsInRange(rec, signed, signed) {
		return true
	}
	if a.below == nil {
		return false
	}
	if _, bounded := a.boundOnCount(rec.loop); bounded || a.fn.MayAssume() {
		p, limit := a.overflowLimit(rec.operands[1], signed)
		if limit != nil && a.below.holdsOnEveryBackedge(p, rec, limit) {
			return true
		}
	}
	return a.followsNeighbour(rec, signed)
}

// endsInRange reports whether an affine recurrence, computed exactly, stays within the signed or the unsigned
// numbers for as long as its loop can run.
func (a *Analysis) endsInRange(rec *Expr, signed, signedStep bool) bool {
	count, ok := a.boundOnCount(rec.loop)
	if !ok || count.ActiveBits() > rec.width {
		return false
	}
	count = count.ZExtOrTrunc(rec.width)
	within := func(room, stride apint.Int) bool {
		distance, overflow := stride.UMulOverflow(count)
		return !overflow && distance.Ule(room)
	}
	startLow, startHigh := a.bounds(rec.Start(), signed)
	stepLow, stepHigh := a.bounds(rec.operands[1], signedStep)
	onlyFalls, onlyRises := signedStep && stepHigh.IsNegative(), !signedStep || stepLow.IsNonNegative()
	return (onlyFalls || within(largest(rec.width, signed).Sub(startHigh), stepHigh)) &&
		(onlyRises || within(startLow.Sub(smallest(rec.width, signed)), stepLow.Neg()))
}

// overflowLimit returns a test that shows, for a value that passes it, that adding step does not wrap. The limit may be
// nil.
func (a *Analysis) overflowLimit(step *Expr, signed bool) (ir.Predicate, *Expr) {
	low, high := a.bounds(step, signed)
	switch {
	case !signed:
		return ir.IntULT, a.Const(high.Neg())
	case low.IsPositive():
		return ir.IntSLT, a.Const(apint.SignedMin(step.width).Sub(high))
	case high.IsNegative():
		return ir.IntSGT, a.Const(apint.SignedMax(step.width).Sub(low))
	}
	return ir.IntSLT, nil
}

// holdsOnEveryBackedge reports whether rec compares so with an invariant limit whenever its back edge is taken.
func (a *Analysis) holdsOnEveryBackedge(p ir.Predicate, rec, limit *Expr) bool {
	return a.holdsOnBackedge(rec.loop, p, rec, limit) ||
		a.HoldsOnEntry(rec.loop, p, rec.Start(), limit) && a.holdsOnBackedge(rec.loop, p, a.Next(rec), limit)
}

// soundFlags returns the flags of a header phi or its increment that equals rec, if a wrap of it would be undefined
// behaviour.
// Only then do they hold for other values with the same recurrence.
func (a *Analysis) soundFlags(rec *Expr) Flags {
	if a.below == nil {
		return 0
	}
	var flags Flags
	seen := 0
	for phi := range rec.loop.Header().Phis {
		if seen++; seen > scanLimit {
			break
		}
		if phi.Type() != rec.typ {
			continue
		}
		chain := a.chainOf(phi)
		if chain == nil || chain.increment == nil {
			continue
		}
		for _, e := range [...]*Expr{a.below.Of(phi), a.below.Of(chain.increment)} {
			flags |= e.flags.when(e.Same(rec) && a.poisonIsFatalInLoop(chain.increment, rec.loop))
		}
	}
	return flags
}

// followsNeighbour shows that rec does not wrap by a phi that runs a small constant distance from it and does not.
func (a *Analysis) followsNeighbour(rec *Expr, signed bool) bool {
	if a.soundFlags(rec).Has(wrapFlag(signed)) {
		return true
	}
	if rec.Start().kind != Constant {
		return false
	}
	for _, distance := range [...]int64{-2, -1, 1, 2} {
		neighbour := a.Rec(rec.loop, a.plus(rec.Start(), -distance), rec.operands[1])
		if flags := a.soundFlags(neighbour); flags.Has(wrapFlag(signed)) {
			p, limit := a.overflowLimit(a.Int(rec.width, distance), signed)
			if limit != nil && a.below.IsKnown(p, a.withFlags(neighbour, flags), limit) {
				return true
			}
		}
	}
	return false
}

// extendRecurrence returns the extension of an affine recurrence as a recurrence, or nil.
func (a *Analysis) extendRecurrence(rec *Expr, width int, signed bool) *Expr {
	step := rec.operands[1]
	if a.neverWraps(rec, signed) {
		flags := NSW
		if !signed {
			flags = rec.flags | NUW
		}
		return a.rec(rec.loop, flags, a.extendStart(rec, width, signed), a.Extend(step, width, signed))
	}
	if a.endsInRange(rec, signed, !signed) || !signed && a.staysAboveZero(rec) {
		start := a.extendStart(rec, width, signed)
		return a.rec(rec.loop, NoSelfWrap|(rec.flags&NSW), start, a.Extend(step, width, !signed))
	}
	return nil
}

// staysAboveZero reports whether a recurrence that counts down never passes zero.
func (a *Analysis) staysAboveZero(rec *Expr) bool {
	if _, bounded := a.boundOnCount(rec.loop); !bounded || !a.IsNegative(rec.operands[1]) {
		return false
	}
	return a.below.holdsOnEveryBackedge(ir.IntUGT, rec, a.Const(a.SignedRange(rec.operands[1]).SMin().Not()))
}

// extendStart extends the start of {x + step,+,step} term by term if it can, so that the extension of an
// incremented variable is the increment of its extension.
func (a *Analysis) extendStart(rec *Expr, width int, signed bool) *Expr {
	start, step := rec.operands[0], rec.operands[1]
	if i := indexOf(start.operands, step); start.kind == Add && i >= 0 && a.below != nil {
		before := a.add(start.flags&NUW, without(start.operands, i)...)
		p, limit := a.overflowLimit(step, signed)
		// The sum does not wrap if a guard says so, or if it is the first step of a variable that does not.
		isGuarded := limit != nil && a.below.HoldsOnEntry(rec.loop, p, before, limit)
		if isGuarded || a.soundFlags(a.Rec(rec.loop, before, step)).Has(wrapFlag(signed)) && a.below.repeats(rec.loop) {
			return a.Add(a.Extend(step, width, signed), a.Extend(before, width, signed))
		}
	}
	return a.Extend(start, width, signed)
}

// repeats reports whether l surely takes its back edge.
func (a *Analysis) repeats(l *loops.Loop) bool {
	count := a.BackedgeCount(l)
	return count != nil && a.isPositive(count)
}

// CannotOverflow reports whether an add, sub or mul of x and y stays in range. If at is not nil, the
// conditions that guard that instruction count too.
func (a *Analysis) CannotOverflow(op ir.Opcode, signed bool, x, y *Expr, at *ir.Instr) bool {
	combine := func(x, y *Expr) *Expr {
		switch op {
		case ir.OpAdd:
			return a.Add(x, y)
		case ir.OpSub:
			return a.Sub(x, y)
		}
		return a.Mul(x, y)
	}
	if a.Range(x, signed).Overflow(op, signed, a.Range(y, signed)) == ranges.NeverOverflows {
		return true
	}
	// It does not overflow if an extension passes through it.
	result, wide := combine(x, y), 2*x.width
	// Beyond what ranges show, only recurrences and sums let one pass.
	isPromising := result.hasRec || result.flags.Has(wrapFlag(signed)) || x.kind == Add || y.kind == Add
	if isPromising && a.letsExtensionIn(result, signed) &&
		a.Extend(result, wide, signed).Same(combine(a.Extend(x, wide, signed), a.Extend(y, wide, signed))) {
		return true
	}
	if at == nil || op == ir.OpMul || y.kind != Constant || signed && y.number.IsSignedMin() {
		return false
	}
	size, downwards := y.number, op == ir.OpSub
	if signed && size.IsNegative() {
		size, downwards = size.Neg(), !downwards
	}
	if downwards {
		return a.IsKnownAt(at, atMost(signed), a.Const(smallest(x.width, signed).Add(size)), x)
	}
	return a.IsKnownAt(at, atMost(signed), x, a.Const(largest(x.width, signed).Sub(size)))
}

// letsExtensionIn reports whether an extension of e may move into its operands.
func (a *Analysis) letsExtensionIn(e *Expr, signed bool) bool {
	if e.IsAffine() {
		return a.neverWraps(e, signed) || a.endsInRange(e, signed, !signed)
	}
	return e.kind == Add || e.kind == Mul || e.kind == Constant
}

// ProvenFlags returns the nuw and nsw that an add, sub or mul can have beyond its own.
func (a *Analysis) ProvenFlags(in *ir.Instr) ir.Flags {
	if op := in.Op(); op != ir.OpAdd && op != ir.OpSub && op != ir.OpMul || !in.Type().IsInt() {
		return 0
	}
	x, y := a.Of(in.Operand(0)), a.Of(in.Operand(1))
	proven := ir.NUW.If(!in.Has(ir.NUW) && a.CannotOverflow(in.Op(), false, x, y, in)) |
		ir.NSW.If(!in.Has(ir.NSW) && a.CannotOverflow(in.Op(), true, x, y, in))
	return proven.If(proven != 0 && !a.ReadsUndefTwice(in))
}
