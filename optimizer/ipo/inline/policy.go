package inline

import (
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

// Costs and thresholds are on LLVM's scale, on which an instruction is 5, so that -inline-threshold means the same.
const (
	instrCost   = 5
	callPenalty = 25

	defaultThreshold = 225
	speedThreshold   = 250
	optSizeThreshold = 50
	minSizeThreshold = 5
	hintThreshold    = 325
	coldThreshold    = 45
	// hotThreshold applies at -O3 to a call within hotDepth loops.
	hotDepth             = 2
	hotThreshold         = 525
	defaultLastCallBonus = 15000
	// divergentFactor raises thresholds on targets with lanes, where a call saves and restores hundreds of registers.
	divergentFactor = 11
)

type policy struct {
	onlyMandatory bool
	threshold     int
	// fixed means that the user chose the threshold, so that attributes do not lower it.
	fixed     bool
	favourHot bool
	// lastCallBonus is for the only call of a local function, whose body moves instead of being copied.
	lastCallBonus int
}

func newPolicy(p *pass.Params) policy {
	const defaultLevel = 1
	thresholds := [...]int{defaultThreshold, defaultThreshold, speedThreshold, optSizeThreshold, minSizeThreshold}
	threshold := thresholds[p.Choice(defaultLevel, "O1", "O2", "O3", "Os", "Oz")]
	result := policy{
		onlyMandatory: p.Bool("only-mandatory", false),
		threshold:     threshold,
		favourHot:     threshold == speedThreshold,
		lastCallBonus: p.Int("last-call-bonus", defaultLastCallBonus),
	}
	if chosen := p.Options.InlineThreshold; chosen != nil {
		result.threshold, result.fixed = *chosen, true
	}
	return result
}

func (p policy) loopDepth(in *ir.Instr) int {
	if !p.favourHot {
		return 0
	}
	return loops.Of(in.Func()).Depth(in.Block())
}

func (p policy) accepts(s site, lastCall, callerIsRecursive bool) bool {
	call, caller, callee := s.call, s.call.Func(), s.call.CalledFunction()
	switch {
	case call.Attrs().Fn().Has(ir.AttrNoInline):
		return false
	case call.HasFnAttr(ir.AttrAlwaysInline):
		return canExpand(call) && !callsItself(callee)
	case p.onlyMandatory || callee.HasFnAttr(ir.AttrNoInline) || caller.HasFnAttr(ir.AttrOptNone):
		return false
	case callee.IsInterposable():
		return false // The linker may choose another body.
	case !areCompatible(caller, callee):
		return false
	}
	threshold, grows := p.thresholdAt(s)
	e := estimator{call: call, threshold: threshold, lastCall: lastCall, smallStack: callerIsRecursive}
	if grows && lastCall {
		e.cost -= p.lastCallBonus
	}
	if grows && !caller.HasFnAttr(ir.AttrMinSize) {
		e.straightBonus = threshold / 2
	}
	return e.isCheap() && canExpand(call)
}

// thresholdAt returns the threshold, and false for a call on the way to an unreachable, where code should not grow at
// all.
func (p policy) thresholdAt(s site) (int, bool) {
	caller, callee, after := s.call.Func(), s.call.CalledFunction(), s.call.Block()
	if s.call.Is(ir.OpInvoke) {
		after = s.call.Succ(0)
	}
	if after.Last().Is(ir.OpUnreachable) {
		return 0, false
	}
	threshold := p.threshold
	switch {
	case caller.HasFnAttr(ir.AttrMinSize) && !p.fixed:
		return min(threshold, minSizeThreshold), true
	case caller.HasFnAttr(ir.AttrOptSize) && !p.fixed:
		threshold = min(threshold, optSizeThreshold)
	}
	switch {
	case s.depth >= hotDepth && !caller.OptimizesForSize() && !p.fixed:
		threshold = hotThreshold
	case (callee.HasFnAttr(ir.AttrCold) || isRarelyRun(s.call.Block())) && !p.fixed:
		threshold = min(threshold, coldThreshold)
	case callee.HasFnAttr(ir.AttrInlineHint):
		threshold = max(threshold, hintThreshold)
	}
	if target.Of(caller).HasDivergence(caller) {
		threshold *= divergentFactor
	}
	return threshold, true
}

// isRarelyRun recognises a block that only an exception, or an edge with under 2% of its branch's weight, leads to.
func isRarelyRun(b *ir.Block) bool {
	const farthest, odds = 8, 49
	for range farthest {
		pred := b.SinglePred()
		if pred == nil || b.IsPad() {
			return b.IsPad()
		}
		if weights := pred.Last().BranchWeights(); pred.Last().IsCondBr() && len(weights) == 2 {
			if edge := pred.Last().OperandIndex(b) - 1; odds*weights[edge] < weights[1-edge] {
				return true
			}
		}
		b = pred
	}
	return false
}
