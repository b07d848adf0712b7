package inline

import (
	"fmt"
	"sync"

	"github.com/lithe/lithe/analysis/frequency"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

// Costs and thresholds are on LLVM's scale, on which an instruction is 5, so that its flags mean the same here.
const (
	instrCost   = 5
	callPenalty = 25

	speedThreshold   = 250 // at -O3
	optSizeThreshold = 50
	minSizeThreshold = 5
	// hotDepth is the number of loops around a call that make it hot.
	hotDepth = 2
	// divergentFactor raises thresholds on targets with lanes, where a call saves and restores hundreds of registers.
	divergentFactor = 11
)

// policy holds the settings that say how much a caller may grow.
type policy struct {
	onlyMandatory bool
	// The thresholds: in general, for a callee that is inlinehint or cold, and for a call that is rare or hot.
	general, hinted, coldCallee, coldCall, hotCall int
	// obeysSize lets optsize and minsize lower the threshold, and favoursHot lets loops raise it.
	obeysSize, favoursHot bool
	// lastCallBonus is for the only call of a local function, whose body moves instead of being copied.
	lastCallBonus int
	// hotFrequency is how often a call in a single loop must run, for each call of its function, to be hot.
	hotFrequency int
}

func newPolicy(p *pass.Params) policy {
	const defaultLevel, levelO3 = 1, 2
	ordinary := p.Threshold("default-threshold", "inlinedefault-threshold", 225,
		"The threshold of -O1, -O2 and plain inline")
	level := p.Choice(defaultLevel, "O1", "O2", "O3", "Os", "Oz")
	chosen, isChosen := p.OptionalThreshold("threshold", "inline-threshold",
		"Inline calls that cost less than this, at any level. Of the other defaults only hint-threshold then applies")

	// A threshold that the user has chosen gives way to no default for cold or hot code.
	special := func(param, flag string, value int, help string) int {
		help = fmt.Sprintf("%s; %d unless threshold is set", help, value)
		if n, given := p.OptionalThreshold(param, flag, help); given {
			return n
		}
		if isChosen {
			return chosen
		}
		return value
	}
	result := policy{
		onlyMandatory: p.Bool("only-mandatory", false),
		general:       [...]int{ordinary, ordinary, speedThreshold, optSizeThreshold, minSizeThreshold}[level],
		hinted: p.Threshold("hint-threshold", "inlinehint-threshold", 325,
			"The least threshold for an inlinehint callee"),
		coldCallee: special("cold-threshold", "inlinecold-threshold", 45, "The highest threshold for a cold callee"),
		coldCall: special("cold-callsite-threshold", "inline-cold-callsite-threshold", 45,
			"The highest threshold for a call that is rarely reached"),
		hotCall: special("hot-callsite-threshold", "locally-hot-callsite-threshold", 525,
			"The least threshold at -O3 for a hot call, such as one within two loops"),
		hotFrequency: p.Threshold("hot-frequency", "hot-callsite-rel-freq", 60,
			"A call within one loop is hot if it runs this often for each call of its function"),
		obeysSize:  !isChosen,
		favoursHot: level == levelO3,
		lastCallBonus: p.Threshold("last-call-bonus", "inline-last-call-bonus", 15000,
			"What the only call of a local function may cost on top of the threshold"),
	}
	if isChosen {
		result.general = chosen
	}
	return result
}

func (p *policy) loopDepth(in *ir.Instr) int {
	if !p.favoursHot || in.Block().IsEntry() {
		return 0
	}
	return loops.Of(in.Func()).Depth(in.Block())
}

// frequencyIn estimates how often each block of a caller runs, on first use.
func frequencyIn(caller *ir.Function) func() *frequency.Estimates {
	return sync.OnceValue(func() *frequency.Estimates { return frequency.Of(caller) })
}

// siteOf describes one of a caller's own calls. A loop that runs long counts as a nest: its branch weights may say so,
// or a switch that goes round again for most of its cases, as in a scanner or an interpreter.
func (p *policy) siteOf(call *ir.Instr, estimates func() *frequency.Estimates) site {
	s := site{call: call, depth: p.loopDepth(call)}
	if 0 < s.depth && s.depth < hotDepth && estimates().Block(call.Block()) >= float64(p.hotFrequency) {
		s.depth = hotDepth
	}
	return s
}

// isMandatory reports whether a call is to be inlined whatever it costs. noinline on the call itself wins.
func isMandatory(call *ir.Instr) bool {
	return call.HasFnAttr(ir.AttrAlwaysInline) && !call.Attrs().Fn().Has(ir.AttrNoInline)
}

// vetoByAttributes returns what rules out a call that is not mandatory, without a look at the callee's body.
func vetoByAttributes(call *ir.Instr) obstacle {
	switch caller, callee := call.Func(), call.CalledFunction(); {
	case call.Attrs().Fn().Has(ir.AttrNoInline):
		return "noinline call site attribute"
	case callee.HasFnAttr(ir.AttrNoInline):
		return "noinline function attribute"
	case caller.HasFnAttr(ir.AttrOptNone):
		return "optnone attribute"
	case callee.IsInterposable():
		return "interposable" // The linker may choose another body.
	case !areCompatible(caller, callee):
		return "conflicting attributes"
	}
	return none
}

// allowance is what one call may cost.
type allowance struct {
	threshold int
	// straightBonus raises the threshold for as long as the body has no branch left.
	straightBonus int
	// credit is taken off the cost.
	credit int
	// ground says in words which rule has set the threshold.
	ground string
}

func (p *policy) allowanceAt(s site, lastCall bool) allowance {
	caller, after := s.call.Func(), s.call.Block()
	if s.call.Is(ir.OpInvoke) {
		after = s.call.Succ(0)
	}
	if after.Last().Is(ir.OpUnreachable) {
		return allowance{ground: "the call leads to an unreachable"} // It runs at most once, so code should not grow.
	}
	var a allowance
	if lastCall {
		a.credit = p.lastCallBonus
	}
	if caller.HasFnAttr(ir.AttrMinSize) && p.obeysSize {
		a.threshold, a.ground = min(p.general, minSizeThreshold), "the caller is minsize"
		return a
	}
	if a.threshold, a.ground = p.thresholdAt(s); target.Of(caller).HasDivergence(caller) {
		a.threshold *= divergentFactor
	}
	if !caller.HasFnAttr(ir.AttrMinSize) {
		a.straightBonus = a.threshold / 2
	}
	return a
}

func (p *policy) thresholdAt(s site) (threshold int, ground string) {
	caller, callee := s.call.Func(), s.call.CalledFunction()
	threshold, ground = p.general, "the general threshold"
	if caller.HasFnAttr(ir.AttrOptSize) && p.obeysSize && threshold > optSizeThreshold {
		threshold, ground = optSizeThreshold, "the caller is optsize"
	}
	switch {
	case s.depth >= hotDepth && !caller.OptimizesForSize() && p.hotCall > threshold:
		return p.hotCall, "the call is in nested loops, or in one that runs long"
	case callee.HasFnAttr(ir.AttrCold):
		return min(threshold, p.coldCallee), "the callee is cold"
	case isRarelyRun(s.call.Block()):
		return min(threshold, p.coldCall), "the call is rarely reached"
	case callee.HasFnAttr(ir.AttrInlineHint):
		return max(threshold, p.hinted), "the callee is inlinehint"
	}
	return threshold, ground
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
