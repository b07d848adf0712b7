// Package constraints decides comparisons from the conditions that dominate them, read as linear inequalities:
// from i < n and n <= len it follows that i + 1 <= len.
//
//	  br i1 (%i u< %n), label %a, ...
//	a:
//	  br i1 (%n u<= %len), label %b, ...
//	b:                                             b:
//	  %ok = icmp ult i64 %i, %len           =>       ret i1 true
//	  ret i1 %ok
//
// The pass walks the dominator tree with a stack of the inequalities that hold. It has one system for values read as
// unsigned and one for signed, and in both they are mathematical integers: so an operation is taken apart only if a
// flag or a known fact says that it does not wrap. A comparison holds if its negation has no solution, which
// Fourier-Motzkin elimination decides.
//
// premises.go finds what holds on entry to each block, decompose.go writes values as sums, knowledge.go keeps the two
// systems, and internal/linear solves them.
package constraints

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/branch/constraints/internal/linear"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the constraint-elimination pass.
func New(*pass.Params) pass.Function { return run }

type eliminator struct {
	knowledge
	tree     *dom.Tree
	onEntry  [][]premise // by block ID
	obsolete []*ir.Instr // are erased at the end if they are unused
}

func run(f *ir.Function, r *pass.Run) {
	e := eliminator{tree: dom.Of(f), onEntry: make([][]premise, f.NumBlockIDs())}
	e.layout, e.query, e.variables = f.Module().Layout(), facts.In(f), map[ir.Value]linear.Variable{}
	e.unsigned.NonNegative = true
	order := e.tree.Preorder()
	for _, b := range order {
		e.collectPremises(b)
	}
	type scope struct {
		block  *ir.Block
		before mark
	}
	var scopes []scope
	for _, b := range order {
		r.Poll()
		// What was learned outside b's dominators does not hold here.
		for len(scopes) > 0 && scopes[len(scopes)-1].block != e.tree.Idom(b) {
			e.backTo(scopes[len(scopes)-1].before)
			scopes = scopes[:len(scopes)-1]
		}
		scopes = append(scopes, scope{b, e.mark()})
		e.enter(b)
		for in := range b.Instrs {
			e.visit(in)
		}
	}
	for _, in := range slices.Backward(e.obsolete) {
		if !in.Erased() && !in.HasUses() {
			edit.Erase(in)
		}
	}
}

func (e *eliminator) visit(in *ir.Instr) {
	if in.IsPhi() {
		return
	}
	if in.Intrinsic() != intrinsic.Assume { // An assumption would prove itself, and be lost.
		for i := range in.NumOperands() {
			e.decideUse(in.Use(i))
		}
	}
	if in.Is(ir.OpCall) {
		e.visitIntrinsic(in)
	}
	// A phi uses its operand at the end of the predecessor.
	for i := range in.NumSuccs() {
		for phi := range in.Succ(i).Phis {
			if !phi.Type().IsBool() {
				continue
			}
			use := phi.Use(phi.IncomingIndex(in.Block()))
			before := use.Value()
			if e.decideUse(use); use.Value() != before {
				phi.SetIncomingFor(in.Block(), use.Value())
			}
		}
	}
}

func (e *eliminator) replace(in *ir.Instr, v ir.Value) {
	in.ReplaceAllUsesWith(v)
	e.obsolete = append(e.obsolete, in)
}

// decideUse works on uses, since more may be known there than where the comparison stands.
func (e *eliminator) decideUse(use *ir.Use) {
	compare := match.Op(use.Value(), ir.OpICmp)
	if compare == nil {
		return
	}
	if result, known := e.decide(compare.Predicate(), compare.Operand(0), compare.Operand(1)); known {
		use.Set(ir.Bool(compare.Type(), result))
		e.obsolete = append(e.obsolete, compare)
	} else {
		e.decideFromSibling(use, compare)
	}
}

// decideFromSibling decides an operand of "and" for the case that the other is true, and of "or" that it is false.
func (e *eliminator) decideFromSibling(use *ir.Use, compare *ir.Instr) {
	join := use.User()
	x, y, isAnd := match.LogicalAnd(join)
	if !isAnd {
		x, y, _ = match.LogicalOr(join)
	}
	// The second operand of a select may be poison when the first decides.
	if x == nil || !join.HasUses() || join.Is(ir.OpSelect) && use.Index() == 0 {
		return
	}
	other := x
	if use.Index() == 0 {
		other = y
	}
	before := e.mark()
	for _, c := range comparisonsOf(other, isAnd) {
		e.learn(c)
	}
	if e.mark() == before {
		return // Nothing was learned.
	}
	result, known := e.decide(compare.Predicate(), compare.Operand(0), compare.Operand(1))
	if e.backTo(before); known && result == isAnd {
		e.replace(join, other)
	} else if known {
		e.replace(join, ir.Bool(join.Type(), result))
	}
}

func (e *eliminator) visitIntrinsic(call *ir.Instr) {
	switch call.Intrinsic() {
	case intrinsic.Assume:
		if c, ok := facts.ComparisonOf(call.Arg(0), true); ok && !isHoistedAssume(call) {
			e.learn(c)
		}
	case intrinsic.Abs:
		e.learnMagnitude(call)
	case intrinsic.SMin, intrinsic.SMax, intrinsic.UMin, intrinsic.UMax:
		pred, x, y, _ := match.MinMax(call)
		first, known := e.decide(pred.NonStrict(), x, y)
		winner := y
		if first {
			winner = x
		}
		if known && !readsUndefTwice(winner) {
			e.replace(call, winner)
		} else {
			e.learnBounds(call, pred.NonStrict(), x, y)
		}
	case intrinsic.UAddSat:
		e.learnBounds(call, ir.IntUGE, call.Arg(0), call.Arg(1))
	case intrinsic.USubSat:
		e.learnBounds(call, ir.IntULE, call.Arg(0))
	case intrinsic.SCmp:
		e.decideOrder(call, ir.IntSLT)
	case intrinsic.UCmp:
		e.decideOrder(call, ir.IntULT)
	case intrinsic.SSubWithOverflow:
		e.dropOverflowCheck(call)
	}
}

// readsUndefTwice reports whether v may lie outside the bounds of its sum, in which all reads of a value agree.
func readsUndefTwice(v ir.Value) bool {
	in := match.Instr(v)
	return in != nil && !in.IsPhi() && scev.Of(in.Func()).ReadsUndefTwice(in)
}

// learnBounds needs a result that is not poison: the bounds would otherwise lend the operands' flags to other values.
func (e *eliminator) learnBounds(call *ir.Instr, pred ir.Predicate, bounds ...ir.Value) {
	if e.query.NotPoison(call) {
		for _, bound := range bounds {
			e.learn(facts.Comparison{Pred: pred, X: call, Y: bound})
		}
	}
}

// learnMagnitude bounds the result from below only, so that no fact about other values follows if it is poison.
func (e *eliminator) learnMagnitude(abs *ir.Instr) {
	if abs.Type().IsInt() {
		e.learn(facts.Comparison{Pred: ir.IntSGE, X: abs, Y: abs.Arg(0)})
		if match.IsOne(abs.Arg(1)) {
			e.push(ir.IntSGE, abs, ir.Zero(abs.Type()))
		}
	}
}

// decideOrder folds a three-way comparison to -1, 0 or 1.
func (e *eliminator) decideOrder(call *ir.Instr, less ir.Predicate) {
	for i, pred := range [...]ir.Predicate{less, ir.IntEQ, less.Swapped()} {
		if result, known := e.decide(pred, call.Arg(0), call.Arg(1)); known && result {
			e.replace(call, ir.Int(call.Type(), int64(i-1)))
			return
		}
	}
}

// x - y cannot overflow if x >= y >= 0.
func (e *eliminator) dropOverflowCheck(call *ir.Instr) {
	x, y := call.Arg(0), call.Arg(1)
	if !x.Type().IsInt() || !e.holds(ir.IntSGE, x, y) || !e.isNonNegative(y) {
		return
	}
	if readsUndefTwice(x) || readsUndefTwice(y) {
		return
	}
	e.obsolete = append(e.obsolete, call)
	var difference ir.Value
	for _, user := range ir.UserList(call) {
		switch {
		case !user.Is(ir.OpExtractValue):
		case user.Indices()[0] == 1:
			e.replace(user, ir.Zero(user.Type()))
		default:
			if difference == nil {
				difference = ir.Before(call).Sub(x, y, ir.NSW)
			}
			e.replace(user, difference)
		}
	}
}
