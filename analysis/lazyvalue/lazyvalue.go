// Package lazyvalue finds the range or the constant that a value has at one place, from its definition and from
// the conditions on the paths between the two. It works backwards from each question, for a bounded number of steps,
// and needs no dominator tree.
package lazyvalue

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// maxSteps bounds the pairs of a value and a block that one question may look into.
const maxSteps = 400

// Analysis answers for one function, for the length of a pass. Its answers stay right through edits that keep what
// each instruction computes and give no block a new way of being reached; copying a block for some of its paths is one.
// After other edits, call [Analysis.ForgetBlock] or [Analysis.Reset].
type Analysis struct {
	fn     *ir.Function
	layout *ir.DataLayout
	query  facts.Query
	steps  int

	memo
}

// New returns the analysis of f. It does no work yet.
func New(f *ir.Function) *Analysis {
	return &Analysis{fn: f, layout: f.Module().Layout(), query: facts.In(f).WithTree(nil), memo: memo{clock: 1, retryFrom: 1, resetAt: 1}}
}

// At returns what is known about v just before an instruction.
func (a *Analysis) At(v ir.Value, at *ir.Instr) Fact {
	a.steps = maxSteps
	return a.before(v, at)
}

// OnEdge returns what is known about v when control passes from one block to another.
func (a *Analysis) OnEdge(v ir.Value, from, to *ir.Block) Fact {
	a.steps = maxSteps
	return a.onEdge(v, from, to)
}

// AtUse is [Analysis.At] for an operand, narrowed to the cases in which its user's result matters.
func (a *Analysis) AtUse(use *ir.Use) Fact {
	const longestChain = 3
	v := use.Value()
	fact := a.At(v, use.User())
	if ir.IsConstant(v) {
		return fact
	}
	for range longestChain {
		user := use.User()
		if user.IsPhi() {
			// Beyond a phi, v may be that of another iteration.
			return fact.and(a.edgeCondition(v, use.Block(), user.Block(), false))
		}
		if user.Is(ir.OpSelect) && use.Index() > 0 {
			chosen := a.condition(v, user.Cond(), use.Index() == 1, false, 0)
			if chosen.kind != anything && a.query.At(user).NotUndef(user.Cond()) {
				fact = fact.and(chosen)
			}
		}
		if !user.HasOneUse() || !isHarmlessLanewise(user) {
			break
		}
		use = user.FirstUse()
	}
	return fact
}

// isHarmlessLanewise reports whether a wrong operand can spoil nothing but the same element of in's result.
func isHarmlessLanewise(in *ir.Instr) bool {
	if in.Op().IsIntDivRem() && !ir.IsConstant(in.Operand(1)) || in.Is(ir.OpLoad) || in.Op().IsIntDivRem() && !isSafeDivisor(in) {
		return false
	}
	if in.IsCall() && (in.HasAttr(ir.RetSlot, ir.AttrNoUndef) || in.Attrs().End() > 0) {
		return false
	}
	return facts.CanSpeculate(in) && (!in.Operand(0).Type().IsVector() || facts.IsLanewise(in))
}

func isSafeDivisor(div *ir.Instr) bool {
	return div.Is(ir.OpUDiv) || div.Is(ir.OpURem) || match.EveryInt(div.Operand(1), func(n apint.Int) bool { return !n.IsAllOnes() })
}

// CompareOnEdge returns the result of "v pred c" when control passes from one block to another, if it is known.
func (a *Analysis) CompareOnEdge(pred ir.Predicate, v ir.Value, c ir.Constant, from, to *ir.Block) (result, known bool) {
	return a.OnEdge(v, from, to).compare(a.layout, pred, c)
}

// Compare returns the result of "x pred y" just before an instruction, if it is known.
func (a *Analysis) Compare(pred ir.Predicate, x, y ir.Value, at *ir.Instr) (result, known bool) {
	if ir.IsConstant(x) && !ir.IsConstant(y) {
		pred, x, y = pred.Swapped(), y, x
	}
	left := a.At(x, at)
	if c, ok := y.(ir.Constant); ok {
		if result, known = left.compare(a.layout, pred, c); known {
			return result, true
		}
		return a.CompareOnEntry(pred, x, c, at)
	}
	if left.kind == anything {
		return false, false
	}
	right := a.At(y, at)
	switch {
	case right.kind == equal:
		return left.compare(a.layout, pred, right.constant)
	case left.kind == equal:
		return right.compare(a.layout, pred.Swapped(), left.constant)
	case left.kind == bounded && right.kind == bounded:
		return left.bounds.Compare(pred, right.bounds)
	}
	return false, false
}

// CompareOnEntry returns the result of "v pred c" just before an instruction, if v's attributes or the assumptions
// of that block decide it, or each edge into the block does so alike.
func (a *Analysis) CompareOnEntry(pred ir.Predicate, v ir.Value, c ir.Constant, at *ir.Instr) (result, known bool) {
	if pred.IsEquality() && v.Type().IsPtr() && ir.IsZero(c) && a.query.IsNonZero(v) {
		return pred == ir.IntNE, true
	}
	if own, ok := v.(ir.Constant); ok {
		return factOf(own).compare(a.layout, pred, c)
	}
	if result, known = a.narrowed(a.declared(v), v, at).compare(a.layout, pred, c); known {
		return result, true
	}
	b, def := at.Block(), match.Instr(v)
	isLocal := def != nil && def.Block() == b
	if isLocal && !def.IsPhi() || b.HasMoreUsesThan(maxSteps) {
		return false, false
	}
	for from := range b.Preds {
		arriving := v
		if isLocal {
			arriving = def.IncomingFor(from)
		}
		onEdge, ok := a.CompareOnEdge(pred, arriving, c, from, b)
		if !ok || known && onEdge != result {
			return false, false
		}
		result, known = onEdge, true
	}
	return result, known
}

func (a *Analysis) before(v ir.Value, at *ir.Instr) Fact {
	if c, ok := v.(ir.Constant); ok {
		return factOf(c)
	}
	return a.narrowed(a.inBlock(v, at.Block()), v, at)
}

func (a *Analysis) onEdge(v ir.Value, from, to *ir.Block) Fact {
	if c, ok := v.(ir.Constant); ok {
		return factOf(c)
	}
	taken := a.edgeCondition(v, from, to, true)
	if taken.isExact() {
		return taken
	}
	return taken.and(a.before(v, from.Last()))
}

// inBlock returns what holds of v throughout a block.
func (a *Analysis) inBlock(v ir.Value, b *ir.Block) Fact {
	local, ok := v.(ir.Local)
	if !ok {
		return Fact{}
	}
	home, def := a.fn.Entry(), match.Instr(v)
	if def != nil {
		home = def.Block()
	}
	if b != home && a.mentionsOf(v) == 0 {
		b = home // No path can add anything, so none is walked.
	}
	id := local.ID()
	if fact, ok := a.recall(id, b, b == home); ok {
		return fact
	}
	if a.steps--; a.steps < 0 {
		return Fact{}
	}
	a.remember(id, b, b == home, nil) // A cycle that comes back here learns nothing.
	var fact Fact
	switch {
	case b == home && def != nil:
		fact = a.defined(def)
	case b.IsEntry():
		fact = a.declared(v)
	default:
		fact = a.onEveryEdge(v, b)
	}
	if fact.kind != anything {
		kept := fact
		a.remember(id, b, b == home, &kept)
	}
	return fact
}

func (a *Analysis) onEveryEdge(v ir.Value, b *ir.Block) Fact {
	fact := Fact{kind: impossible}
	for from := range b.Preds {
		if from == b {
			continue
		}
		if fact = fact.or(a.onEdge(v, from, b)); fact.kind == anything {
			break
		}
	}
	return fact
}
