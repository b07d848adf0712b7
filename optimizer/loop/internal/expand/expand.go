// Package expand turns expressions of scalar evolution back into instructions.
//
//	(4 * %n + {%p,+,8}<%loop>)   =>   preheader: %a = shl %n, 2; %start = ptradd %p, %a
//	                                  loop:      %iv = phi %start, (ptradd %iv, 8)
//
// An expression is arithmetic on definite numbers, and the IR is not. So an expansion reuses an instruction only if
// that is poison no more often than the expression (reuse.go), and freezes a value that may be undef if it needs it
// twice (undef.go).
package expand

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/optimizer/internal/loopform"
)

// Expander writes expressions into one function. It hoists each part out of the loops that it does not vary in,
// and reuses values that the function already has. Its user may add instructions between calls, but changes
// no edge and erases nothing until it has called [Expander.Finish].
type Expander struct {
	// SE is the analysis whose expressions are expanded.
	SE *scev.Analysis

	fn       *ir.Function
	made     []*ir.Instr            // oldest first
	borrowed []*ir.Instr            // existing instructions in loops, which may have gained a use outside them
	known    map[uint64][]expansion // by the hash of the expression
	frozen   map[ir.Value]ir.Value
	weakened map[*ir.Instr]ir.Flags // the flags that were dropped for the sake of reuse
}

type expansion struct {
	e     *scev.Expr
	value ir.Value
}

// New returns an expander for f.
func New(f *ir.Function) *Expander {
	return &Expander{
		SE: scev.Of(f), fn: f,
		known: map[uint64][]expansion{}, frozen: map[ir.Value]ir.Value{}, weakened: map[*ir.Instr]ir.Flags{},
	}
}

// Finish erases what was made and not used, and restores LCSSA form. The expander can then be used again.
func (x *Expander) Finish() {
	for _, in := range slices.Backward(x.made) {
		if !in.Erased() && !in.HasUses() {
			in.Erase()
		}
	}
	loopform.CloseValues(slices.DeleteFunc(append(x.borrowed, x.made...), (*ir.Instr).Erased)...)
	x.made, x.borrowed = nil, nil
	clear(x.known)
	clear(x.weakened)
	clear(x.frozen)
}

// Abandon is Finish for a caller that has used none of the expansions. It gives back the flags that they cost.
func (x *Expander) Abandon() {
	for in, flags := range x.weakened {
		in.AddFlags(flags)
	}
	x.Finish()
}

// CanExpand reports whether e can be computed before an instruction, without the risk of a trap.
func (x *Expander) CanExpand(e *scev.Expr, at *ir.Instr) bool {
	tree := dom.Of(x.fn)
	return !x.SE.MayTrap(e) && !e.Contains(func(part *scev.Expr) bool {
		if l := part.Loop(); l != nil {
			canTakePhi := l.Preheader() != nil && l.Latch() != nil && l.Header().InsertionPoint() != nil
			return !canTakePhi || !tree.Dominates(l.Header(), at.Block())
		}
		return part.Value() != nil && !tree.Available(part.Value(), at)
	})
}

// Before returns e's value, computed before an instruction that is not a phi or a pad.
// [Expander.CanExpand] must hold.
func (x *Expander) Before(e *scev.Expr, at *ir.Instr) ir.Value {
	return x.expand(x.freezeRepeated(e, at), at)
}

func (x *Expander) expand(e *scev.Expr, at *ir.Instr) ir.Value {
	if n, ok := e.Int(); ok {
		return ir.IntOf(e.Type(), n)
	}
	if v := e.Value(); v != nil {
		return x.borrow(v)
	}
	at = x.hoisted(e, at)
	for _, earlier := range x.known[e.Hash()] {
		if earlier.e.Identical(e) && dom.Of(x.fn).Available(earlier.value, at) {
			return earlier.value
		}
	}
	v := x.reuse(e, at)
	if v == nil {
		v = x.emit(e, at)
	}
	x.known[e.Hash()] = append(x.known[e.Hash()], expansion{e, v})
	return v
}

// borrow notes that an existing value gets a new use, which may need a phi for LCSSA form.
func (x *Expander) borrow(v ir.Value) ir.Value {
	if in, ok := v.(*ir.Instr); ok && x.loopOf(in) != nil {
		x.borrowed = append(x.borrowed, in)
	}
	return v
}

func (x *Expander) loopOf(in *ir.Instr) *loops.Loop { return loops.Of(x.fn).For(in.Block()) }

// hoisted returns the point that runs least often at which e has the value that it has before at.
func (x *Expander) hoisted(e *scev.Expr, at *ir.Instr) *ir.Instr {
	if x.SE.MayTrap(e) {
		return at
	}
	for l := x.loopOf(at); l != nil && l.Preheader() != nil; l = l.Parent() {
		if x.SE.IsAvailableAtEntry(e, l) {
			at = l.Preheader().Terminator()
			continue
		}
		top := l.Header().InsertionPoint()
		for top != nil && top != at && slices.Contains(x.made, top) {
			top = top.Next()
		}
		if top != nil && x.SE.IsComputable(e, l) && x.CanExpand(e, top) {
			return top
		}
		break
	}
	return at
}

// Hoist returns the point that runs least often, no later than at, where all the values are available.
func Hoist(at *ir.Instr, values ...ir.Value) *ir.Instr {
	for l := loops.Of(at.Func()).For(at.Block()); l != nil && l.Preheader() != nil; l = l.Parent() {
		if slices.ContainsFunc(values, func(v ir.Value) bool { return !l.IsInvariant(v) }) {
			break
		}
		at = l.Preheader().Terminator()
	}
	return at
}

func (x *Expander) builder(at *ir.Instr) *ir.Builder {
	b := ir.Before(at)
	b.Fold, b.Inserted = fold.Value, func(in *ir.Instr) { x.made = append(x.made, in) }
	return b
}
