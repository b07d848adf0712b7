package inline

import (
	"cmp"
	"slices"
	"sync"

	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// estimate is the cost of one call, beside what it may cost.
type estimate struct {
	allowance
	cost      int
	tooCostly bool
}

// estimator adds up what would be left of a callee at one call, once the arguments are known. It propagates constants
// through the body, skips the blocks that they rule out, and stops as soon as the threshold is passed. It decides only
// whether inlining pays, so it may guess.
//
// It keeps its tables from one call to the next, and clears only the entries that it has set. So turning down a large
// callee takes as little time as turning down a small one.
type estimator struct {
	estimate
	call                 *ir.Instr
	lastCall, smallStack bool
	// thorough goes on past the threshold, so that a remark can give the whole cost.
	thorough bool

	layout    *ir.DataLayout
	facts     []fact
	places    []int32 // by value ID: the place in facts, where 0 knows nothing
	blocks    []blockState
	learned   []int32           // the IDs that have an entry in places
	reached   []int32           // the IDs that have an entry in blocks
	loaded    map[ir.Value]bool // addresses read since the last write
	hasLocals bool              // some argument points into an alloca
	stackSize int64
	operands  []ir.Constant
}

// estimators lets one caller after another use the same tables.
var estimators = sync.Pool{New: func() any { return new(estimator) }}

type blockState struct {
	reached bool
	// onlySucc is where the block goes, if its branch is known.
	onlySucc *ir.Block
}

func (s blockState) leadsTo(succ *ir.Block) bool { return s.onlySucc == nil || s.onlySucc == succ }

// fact is what is known of one of the callee's values.
type fact struct {
	constant ir.Constant
	// An address is offset bytes from base, one of the caller's values.
	base   ir.Value
	offset int64
	local  *local
}

// local is an alloca of the caller that sroa could remove after inlining, and with it the accesses that saved counts.
type local struct {
	saved   int
	escaped bool
}

func (e *estimator) factOf(v ir.Value) fact {
	switch v := v.(type) {
	case *ir.Instr:
		return e.facts[e.places[v.ID()]]
	case *ir.Arg:
		return e.facts[e.places[v.ID()]]
	case *ir.ConstInt: // This is quicker than the next case.
		return fact{constant: v}
	case ir.Constant:
		return fact{constant: v}
	}
	return fact{}
}

func (e *estimator) learn(v ir.Local, f fact) {
	if f.constant != nil || f.base != nil || f.offset != 0 || f.local != nil {
		e.places[v.ID()], e.facts = int32(len(e.facts)), append(e.facts, f)
		e.learned = append(e.learned, int32(v.ID()))
	}
}

func (e *estimator) reach(b *ir.Block) {
	if state := &e.blocks[b.ID()]; !state.reached {
		state.reached, e.reached = true, append(e.reached, int32(b.ID()))
	}
}

// reset forgets the last callee, and makes room for the next.
func (e *estimator) reset(callee *ir.Function) {
	for _, id := range e.learned {
		e.places[id] = 0
	}
	for _, id := range e.reached {
		e.blocks[id] = blockState{}
	}
	if len(e.places) < callee.NumValueIDs() {
		e.places = make([]int32, callee.NumValueIDs())
	}
	if len(e.blocks) < callee.NumBlockIDs() {
		e.blocks = make([]blockState, callee.NumBlockIDs())
	}
	if clear(e.loaded); e.loaded == nil {
		e.loaded = map[ir.Value]bool{}
	}
	e.facts, e.learned, e.reached = append(e.facts[:0], fact{}), e.learned[:0], e.reached[:0]
	e.layout, e.stackSize = callee.Layout(), 0
}

// run fills in the estimate for a call, unless it meets an obstacle first.
func (e *estimator) run(call *ir.Instr, a allowance) obstacle {
	callee := call.CalledFunction()
	e.call, e.estimate = call, estimate{allowance: a, cost: -a.credit}
	e.reset(callee)
	e.bindArguments(callee)
	e.reach(callee.Entry())

	g := callee.CFG()
	for _, id := range slices.Backward(g.Postorder()) {
		if !e.blocks[id].reached {
			continue
		}
		b := g.Block(id)
		for in := b.First(); in != nil; in = in.Next() {
			if found := e.visit(in); found != none {
				return found
			}
			if e.checkThreshold(); e.tooCostly && !e.thorough {
				return none
			}
		}
		e.leave(b)
	}
	e.checkThreshold()
	return none
}

// leave follows the edges out of a block that can be taken.
func (e *estimator) leave(b *ir.Block) {
	state := e.blocks[b.ID()]
	for i := range b.NumSuccs() {
		if state.leadsTo(b.Succ(i)) {
			e.reach(b.Succ(i))
		}
	}
	if b.NumSuccs() > 1 && state.onlySucc == nil {
		e.straightBonus = 0
	}
}

// checkThreshold accepts what costs nothing, whatever the threshold.
func (e *estimator) checkThreshold() {
	e.tooCostly = e.tooCostly || e.cost >= max(1, e.threshold+e.straightBonus)
}

// bindArguments credits what the call itself costs, and learns what is known of the arguments.
func (e *estimator) bindArguments(callee *ir.Function) {
	const coldConventionPenalty, mostCopiedWords = 2000, 8
	e.cost -= instrCost + callPenalty
	if callee.CallConv() == ir.CallConvCold {
		e.cost += coldConventionPenalty
	}
	locals := map[ir.Value]*local{}
	for i, arg := range callee.Args() {
		actual, f := e.call.Arg(i), fact{}
		if t := arg.Attrs().Type(ir.AttrByVal); t != nil {
			words := (e.layout.AllocSize(t) + 7) / 8
			e.cost -= 2 * instrCost * int(min(words, mostCopiedWords)) // a load and a store for each
		} else {
			e.cost -= instrCost
			f.constant, _ = actual.(ir.Constant)
		}
		if actual.Type().IsPtr() {
			base, offset := facts.StripOffsets(e.layout, actual, ir.InBounds)
			if f.base, f.offset = base, offset.Int64(); match.Op(base, ir.OpAlloca) != nil && locals[base] == nil {
				locals[base] = &local{}
			}
			f.local = locals[base]
		}
		e.learn(arg, f)
	}
	e.hasLocals = len(locals) > 0
}

// visit adds an instruction's cost, or returns how it rules inlining out.
func (e *estimator) visit(in *ir.Instr) obstacle {
	switch {
	case in.IsPhi():
		e.phi(in)
	case in.CalledFunction() == in.Func():
		return "recursive" // That would only peel one level off the recursion.
	case in.IsCall() && in.HasFnAttr(ir.AttrNoDuplicate) && !e.lastCall:
		return "noduplicate"
	case in.Is(ir.OpAlloca):
		return e.alloca(in)
	case e.folds(in) || e.isAbsorbed(in) || cost.OnlyFeedsAssume(in):
	default:
		for i := 0; i < in.NumOperands() && e.hasLocals; i++ {
			e.escape(e.factOf(in.Operand(i)).local)
		}
		e.cost += e.price(in)
	}
	return none
}

// escape takes back what was saved on an alloca, which will now stay in memory.
func (e *estimator) escape(l *local) {
	if l != nil && !l.escaped {
		e.cost, l.escaped = e.cost+l.saved, true
	}
}

// phi keeps what the edges that can be taken agree on. Nothing is known yet of a value that comes round a loop.
func (e *estimator) phi(phi *ir.Instr) {
	var common fact
	first, agree := true, true
	for pred, v := range phi.Incoming {
		state := e.blocks[pred.ID()]
		isDead := !state.reached && !dom.Of(phi.Func()).Dominates(phi.Block(), pred)
		if isDead || !state.leadsTo(phi.Block()) {
			continue
		}
		agree = agree && (first || e.factOf(v) == common)
		common, first = e.factOf(v), false
	}
	if agree {
		e.learn(phi, common)
	}
}

// alloca rules out what would grow the caller's stack without bound, or by much for each level of a recursion.
func (e *estimator) alloca(in *ir.Instr) obstacle {
	const mostInRecursion, mostFromArgument = 1024, 1 << 16
	count, fixed := e.factOf(in.Operand(0)).constant.(*ir.ConstInt)
	if !fixed || !in.Block().IsEntry() {
		return "dynamic alloca"
	}
	size := e.layout.AllocSize(in.AllocatedType()) * int64(count.Value().Limited(1<<31))
	e.stackSize += size
	switch {
	case !in.IsStaticAlloca() && size > mostFromArgument:
		return "dynamic alloca"
	case e.smallStack && e.stackSize > mostInRecursion:
		return "recursive and allocates too much stack space"
	}
	return none
}

// folds reports whether an instruction becomes a constant, or a branch a jump.
func (e *estimator) folds(in *ir.Instr) bool {
	if in.IsCondBr() || in.Is(ir.OpSwitch) {
		known, ok := e.factOf(in.Cond()).constant.(*ir.ConstInt)
		if ok {
			e.blocks[in.Block().ID()].onlySucc = in.TargetFor(known)
		}
		return ok
	}
	result, gone := e.evaluate(in)
	e.learn(in, result)
	return gone || result.constant != nil
}

// evaluate returns what is known of an instruction's result. gone says that it becomes one of its operands.
func (e *estimator) evaluate(in *ir.Instr) (result fact, gone bool) {
	e.operands = e.operands[:0]
	allKnown, someLearned := in.NumOperands() > 0, false
	for _, operand := range in.Operands {
		c := e.factOf(operand).constant
		e.operands = append(e.operands, c)
		allKnown = allKnown && c != nil
		someLearned = someLearned || c != nil && ir.Value(c) != operand
	}
	switch {
	case in.Intrinsic() == intrinsic.IsConstant:
		result.constant = ir.Bool(in.Type(), allKnown)
	case allKnown && !in.Type().IsVoid() && !in.IsTerminator() && !in.IsPad():
		result.constant = fold.WithOperands(in, e.operands)
	case in.Is(ir.OpSelect) && e.operands[0] != nil && !in.Cond().Type().IsVector():
		if ir.IsZero(e.operands[0]) {
			return e.factOf(in.Operand(2)), true
		}
		return e.factOf(in.Operand(1)), true
	case in.Is(ir.OpICmp):
		result.constant = e.compareAddresses(in)
	case someLearned && in.Op().IsBinary():
		known := func(i int) ir.Value { return cmp.Or[ir.Value](e.operands[i], in.Operand(i)) }
		simpler := simplify.With(facts.In(in.Func()).WithTree(nil)).Binary(in.Op(), known(0), known(1), in.Flags())
		result.constant, _ = simpler.(ir.Constant)
		gone = simpler != nil
	}
	return result, gone
}

func (e *estimator) compareAddresses(compare *ir.Instr) ir.Constant {
	x, y, p := e.factOf(compare.Operand(0)), e.factOf(compare.Operand(1)), compare.Predicate()
	switch {
	case x.base != nil && x.base == y.base:
		left, right := apint.NewSigned(64, x.offset), apint.NewSigned(64, y.offset)
		return ir.Bool(compare.Type(), fold.IntCompare(p.Signed(), left, right))
	case x.base != nil && p.IsEquality() && ir.IsZero(y.constant) && facts.At(e.call).WithTree(nil).IsNonZero(x.base):
		return ir.Bool(compare.Type(), p == ir.IntNE)
	}
	return nil
}

// isAbsorbed reports whether an instruction goes away with an alloca of the caller, or repeats a load.
func (e *estimator) isAbsorbed(in *ir.Instr) bool {
	switch {
	case in.Is(ir.OpGEP):
		address := e.factOf(in.Operand(0))
		for step := range e.layout.GEPSteps(in) {
			index, ok := e.factOf(step.Index).constant.(*ir.ConstInt)
			if !ok {
				return false
			}
			address.offset += step.Offset + step.Stride*index.Value().Int64()
		}
		address.constant = nil
		e.learn(in, address)
		return true
	case in.Is(ir.OpLoad) || in.Is(ir.OpStore):
		if in.Is(ir.OpStore) {
			e.escape(e.factOf(in.Operand(0)).local)
		}
		if l := e.factOf(in.Pointer()).local; l != nil && !l.escaped && in.IsSimple() {
			l.saved += instrCost
			return true
		}
		repeated := in.Is(ir.OpLoad) && in.IsUnordered() && e.loaded[in.Pointer()]
		e.loaded[in.Pointer()] = true
		return repeated
	}
	return in.IsLifetimeMarker()
}

func (e *estimator) price(in *ir.Instr) int {
	if in.MayWriteMemory() && len(e.loaded) > 0 {
		clear(e.loaded)
	}
	switch {
	case cost.IsFree(in) || in.IsJump() || in.Is(ir.OpRet):
		return 0
	case in.Is(ir.OpSwitch):
		return switchPrice(in)
	case !in.IsCall() || in.Intrinsic() != intrinsic.None:
		return instrCost
	}
	price := instrCost*(1+in.NumArgs()) + callPenalty
	if _, resolved := e.factOf(in.Callee()).constant.(*ir.Function); resolved && in.CalledFunction() == nil {
		const directCallBonus = 100 // It can then be inlined in turn.
		return price - directCallBonus
	}
	return price
}

// switchPrice is that of a few comparisons, of a tree of them, or of a jump table, whichever a back end would pick.
func switchPrice(sw *ir.Instr) int {
	const mostChained, tableOverhead = 3, 4
	const testCost = 2 * instrCost // a comparison and a branch
	n := sw.NumCases()
	if n <= mostChained {
		return testCost * n
	}
	treeTests := 3*n/2 - 1
	return min(testCost*treeTests, instrCost*(n+tableOverhead))
}
