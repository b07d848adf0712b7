// Package lazyvalue is demand-driven value range analysis. It finds the range or the constant that a value has at one
// place, from its definition and from the conditions on the paths between the two:
//
//	entry:
//	  %small = icmp ult i8 %x, 10
//	  br i1 %small, label %then, label %else
//	then:                                      ; %x is in [0, 10)
//	  %y = add i8 %x, 1                        ; %y is in [1, 11)
//
// What holds in a block is the join, in package lattice, of what holds on each edge into it. What holds on an edge is
// the meet of its condition with what holds in the block before. The analysis works backwards from each question,
// for a bounded number of steps. A cycle that leads back to the same question learns nothing, so no fixed point and
// no dominator tree is needed.
package lazyvalue

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/lattice"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// maxSteps bounds the pairs of a value and a block that one question may look into.
const maxSteps = 400

// Analysis answers for one function. Any edit of the function makes it forget what it has worked out.
type Analysis struct {
	fn     *ir.Function
	layout *ir.DataLayout
	query  facts.Query
	steps  int
	stamp  ir.Stamp // of the function that the memo describes; the zero stamp of a snapshot is always fresh

	*memo
}

// New returns the analysis of f. It does no work yet.
func New(f *ir.Function) *Analysis {
	a := &Analysis{fn: f, layout: f.Layout(), query: facts.In(f).WithTree(nil), stamp: f.Stamp(), memo: newMemo(f)}
	a.Reset()
	return a
}

// Snapshot returns an analysis of f that keeps its answers across edits, for a pass that would otherwise take
// quadratic time. They stay right through edits that keep what each instruction computes and give no block a new way of
// being reached; copying a block for some of its paths is one. After any other, the pass must call
// [Analysis.ForgetBlock] or [Analysis.Reset].
func Snapshot(f *ir.Function) *Analysis {
	kept := New(f)
	kept.stamp = ir.Stamp{}
	return kept
}

// begin starts a question.
func (a *Analysis) begin() {
	a.steps = maxSteps
	if !a.stamp.Fresh() {
		a.stamp = a.fn.Stamp()
		a.Reset()
	}
}

// At returns what is known about v just before an instruction.
func (a *Analysis) At(v ir.Value, at *ir.Instr) lattice.Value {
	a.begin()
	return a.before(v, at)
}

// OnEdge returns what is known about v when control passes from one block to another.
func (a *Analysis) OnEdge(v ir.Value, from, to *ir.Block) lattice.Value {
	a.begin()
	return a.onEdge(v, from, to)
}

// AtUse is [Analysis.At] for an operand, narrowed to the cases in which its user's result matters.
func (a *Analysis) AtUse(use *ir.Use) lattice.Value {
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
			return fact.Meet(a.edgeCondition(v, use.Block(), user.Block(), constantsOnly))
		}
		if user.Is(ir.OpSelect) && use.Index() > 0 {
			fact = fact.Meet(a.inArm(v, user, use.Index() == 1))
		}
		if !user.HasOneUse() || !isHarmlessLanewise(use) {
			break
		}
		use = user.FirstUse()
	}
	return fact
}

// isHarmlessLanewise reports whether a wrong operand can spoil nothing but the same element of its user's result.
func isHarmlessLanewise(use *ir.Use) bool {
	in := use.User()
	if in.Is(ir.OpLoad) || in.Op().IsIntDivRem() && !hasSafeDivisor(in) {
		return false // A wrong operand could make it undefined.
	}
	if in.IsCall() && (in.HasAttr(ir.RetSlot, ir.AttrNoUndef) || in.Attrs().End() > 0) {
		return false // So could an attribute.
	}
	return facts.CanSpeculate(in) && (!use.Value().Type().IsVector() || facts.IsLanewise(in))
}

// hasSafeDivisor reports whether a division is by a constant with which no dividend overflows.
func hasSafeDivisor(div *ir.Instr) bool {
	signed := div.Is(ir.OpSDiv) || div.Is(ir.OpSRem)
	return match.EveryInt(div.Operand(1), func(n apint.Int) bool { return !signed || !n.IsAllOnes() })
}

// CompareOnEdge returns the result of "v pred c" when control passes from one block to another, if it is known.
func (a *Analysis) CompareOnEdge(
	pred ir.Predicate, v ir.Value, c ir.Constant, from, to *ir.Block,
) (result, known bool) {
	return a.OnEdge(v, from, to).Compare(a.layout, pred, lattice.Of(c))
}

// Compare returns the result of "x pred y" just before an instruction, if it is known.
func (a *Analysis) Compare(pred ir.Predicate, x, y ir.Value, at *ir.Instr) (result, known bool) {
	if ir.IsConstant(x) && !ir.IsConstant(y) {
		pred, x, y = pred.Swapped(), y, x
	}
	left := a.At(x, at)
	if c, ok := y.(ir.Constant); ok {
		if result, known = left.Compare(a.layout, pred, lattice.Of(c)); known {
			return result, true
		}
		return a.CompareOnEntry(pred, x, c, at)
	}
	if left.IsAnything() {
		return false, false
	}
	return left.Compare(a.layout, pred, a.At(y, at))
}

// CompareOnEntry returns the result of "v pred c" just before an instruction, if v's attributes or the assumptions
// of that block decide it, or each edge into the block does so alike.
func (a *Analysis) CompareOnEntry(pred ir.Predicate, v ir.Value, c ir.Constant, at *ir.Instr) (result, known bool) {
	a.begin()
	if pred.IsEquality() && v.Type().IsPtr() && ir.IsZero(c) && a.query.IsNonZero(v) {
		return pred == ir.IntNE, true
	}
	if own, ok := v.(ir.Constant); ok {
		return lattice.Of(own).Compare(a.layout, pred, lattice.Of(c))
	}
	inBlock := lattice.Declared(a.fn, v)
	if local, ok := a.variableOf(v); ok {
		a.narrow(&inBlock, local, at)
	}
	if result, known = inBlock.Compare(a.layout, pred, lattice.Of(c)); known {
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

// variable is an instruction or an argument. A walk over the paths to it finds these parts once.
type variable struct {
	ir.Value
	id   int
	home *ir.Block // where it is defined
}

func (a *Analysis) variableOf(v ir.Value) (variable, bool) {
	switch local := v.(type) {
	case *ir.Instr:
		return variable{v, local.ID(), local.Block()}, true
	case *ir.Arg:
		return variable{v, local.ID(), a.fn.Entry()}, true
	}
	return variable{}, false
}

// everywhere returns what is known of a value that is no variable.
func everywhere(v ir.Value) lattice.Value {
	if c, ok := v.(ir.Constant); ok {
		return lattice.Of(c)
	}
	return lattice.Anything()
}

func (a *Analysis) before(v ir.Value, at *ir.Instr) (fact lattice.Value) {
	local, ok := a.variableOf(v)
	if !ok {
		return everywhere(v)
	}
	fact = *a.inBlock(local, at.Block())
	a.narrow(&fact, local, at)
	return fact
}

func (a *Analysis) onEdge(v ir.Value, from, to *ir.Block) (fact lattice.Value) {
	local, ok := a.variableOf(v)
	if !ok {
		return everywhere(v)
	}
	a.findOnEdge(&fact, local, from, to)
	return fact
}

// findOnEdge stores its result, since the innermost loop of the analysis would spend its time copying it.
func (a *Analysis) findOnEdge(fact *lattice.Value, v variable, from, to *ir.Block) {
	term := from.Last()
	if !mayConcern(term, v.Value) {
		*fact = *a.inBlock(v, from)
		a.narrow(fact, v, term)
		return
	}
	if *fact = a.edgeCondition(v.Value, from, to, anyRange); !fact.IsExact() {
		*fact = fact.Meet(a.before(v.Value, term))
	}
}

// inBlock returns what holds of v throughout a block. The caller must not change it.
func (a *Analysis) inBlock(v variable, b *ir.Block) *lattice.Value {
	if b != v.home && a.mentionsOf(v) == 0 {
		b = v.home // No path can add anything, so none is walked.
	}
	if fact := a.recall(v, b); fact != nil {
		return fact
	}
	if a.steps--; a.steps < 0 {
		return &anything
	}
	a.remember(v, b, nil) // A cycle that comes back here learns nothing.
	var fact lattice.Value
	switch def := match.Instr(v.Value); {
	case b == v.home && def != nil:
		fact = a.defined(def)
	case b.IsEntry():
		fact = lattice.Declared(a.fn, v.Value)
	default:
		a.joinEdges(&fact, v, b)
	}
	if fact.IsAnything() {
		return &anything
	}
	a.facts = append(a.facts, fact)
	kept := &a.facts[len(a.facts)-1]
	a.remember(v, b, kept)
	return kept
}

// joinEdges joins into a fact what holds of v on each edge into b.
func (a *Analysis) joinEdges(fact *lattice.Value, v variable, b *ir.Block) {
	var arriving lattice.Value
	for from := range b.Preds {
		if from == b {
			continue // v is not defined in b, so going round b brings no new value.
		}
		if a.findOnEdge(&arriving, v, from, b); arriving.IsAnything() {
			*fact = arriving
			return
		}
		if *fact = fact.Join(arriving); fact.IsAnything() {
			return
		}
	}
}
