package scev

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
)

// scanLimit bounds the instructions that are looked at to show that one follows another.
const scanLimit = 32

// trustedFlags returns the flags of an operation that its expression may carry.
func (a *Analysis) trustedFlags(v ir.Operator, b binary) Flags {
	return b.flags.when(b.flags != 0 && !b.certain && a.neverPoisonInScope(v))
}

// neverPoisonInScope reports whether v runs whenever its operands' expressions get new values, and must not be
// poison then. Only so does a flag on v hold wherever v's expression can be written, such as in a preheader.
func (a *Analysis) neverPoisonInScope(v ir.Operator) bool {
	in, ok := v.(*ir.Instr)
	if !ok || !facts.UndefinedIfPoison(in) {
		return false
	}
	var operands []*Expr
	for _, operand := range in.Operands {
		operands = append(operands, a.Of(operand))
	}
	return a.alwaysReaches(a.scopeStart(operands), in)
}

// scopeStart returns the first instruction at which all the expressions have their values.
func (a *Analysis) scopeStart(list []*Expr) *ir.Instr {
	start := a.fn.Entry().First()
	for _, e := range list {
		e.Contains(func(x *Expr) bool {
			in, _ := x.value.(*ir.Instr)
			if x.kind == Rec {
				in = x.loop.Header().First()
			}
			if in != nil && a.precedes(start, in) {
				start = in
			}
			return false
		})
	}
	return start
}

func (a *Analysis) precedes(first, second *ir.Instr) bool {
	if first.Block() == second.Block() {
		return first.ComesBefore(second)
	}
	return a.dom().Dominates(first.Block(), second.Block())
}

// alwaysReaches reports whether to follows from, in the same block or from a preheader into its header.
func (a *Analysis) alwaysReaches(from, to *ir.Instr) bool {
	if from.Block() == to.Block() {
		return from == to || facts.Reaches(from, to, scanLimit)
	}
	l := a.loopOf(to.Block())
	return l != nil && l.Header() == to.Block() && l.Preheader() == from.Block() &&
		facts.Reaches(from, from.Block().Terminator(), scanLimit) && facts.Reaches(to.Block().First(), to, scanLimit)
}

// poisonIsFatalInLoop reports whether in runs in every iteration of l, and poison in it is undefined behaviour.
func (a *Analysis) poisonIsFatalInLoop(in *ir.Instr, l *loops.Loop) bool {
	if a.alwaysReaches(l.Header().First(), in) && facts.UndefinedIfPoison(in) {
		return true
	}
	if isVast(l) || len(l.Exiting()) != 1 {
		return false
	}
	if !a.PoisonIsFatalBefore(in, l, l.Exiting()[0]) || a.leavesAbnormally(l) {
		return false
	}
	// Nor may an inner cycle hold the iteration up for ever. The lowest tier has no counts to tell, and need not: its
	// flags stay with what is computed from in, and are never lent to an equal value.
	return a.below == nil || a.MustEnd(l) || a.below.InnerCyclesEnd(l)
}

// PoisonIsFatalBefore reports whether poison in an instruction of l is undefined behaviour by the end of a block of l.
func (a *Analysis) PoisonIsFatalBefore(in *ir.Instr, l *loops.Loop, block *ir.Block) bool {
	poisoned := []*ir.Instr{in}
	for i := 0; i < min(len(poisoned), scanLimit); i++ {
		for use := range poisoned[i].Uses() {
			switch user := use.User(); {
			case facts.MustNotBePoison(use) && a.dom().Dominates(user.Block(), block):
				return true
			case facts.PropagatesPoison(use) && l.Contains(user.Block()) && !slices.Contains(poisoned, user):
				poisoned = append(poisoned, user)
			}
		}
	}
	return false
}

func (a *Analysis) mayBePoison(e *Expr) bool {
	return e.kind == Unknown && !facts.In(a.fn).NotPoison(e.value)
}

// Delay says how late poison in one value reaches another: once Loop has taken so many back edges. The zero Delay
// means at once. Poison in the step of a recurrence spares its start, and so has a delay of one.
type Delay struct {
	Loop      *loops.Loop
	BackEdges int
}

// Covers reports whether d is surely over when other is.
func (d Delay) Covers(other Delay) bool {
	return d.BackEdges == 0 || d.Loop == other.Loop && d.BackEdges <= other.BackEdges
}

// IsPoisonIf reports whether e is surely poison, after a delay, if v is.
func (e *Expr) IsPoisonIf(v ir.Value, after Delay) bool {
	for i, operand := range e.operands {
		isRead := e.kind != Rec || Delay{e.loop, i}.Covers(after)
		if isRead && (e.kind != SeqUMin || i == 0) && operand.IsPoisonIf(v, after) {
			return true
		}
	}
	return e.value == v
}

// poisonSpreads reports whether one of the targets is poison whenever from is, supposing that a delay is over.
func (a *Analysis) poisonSpreads(from *Expr, after Delay, targets ...*Expr) bool {
	for i, operand := range from.operands {
		if from.kind == Rec && i > 0 {
			after = Delay{from.loop, i}
		}
		if !a.poisonSpreads(operand, after, targets...) {
			return false
		}
	}
	return !a.mayBePoison(from) ||
		slices.ContainsFunc(targets, func(to *Expr) bool { return to.IsPoisonIf(from.value, after) })
}

// ExposesStep reports whether [Analysis.AtIteration] may be poison where the recurrence is not: it multiplies operand
// k by zero until iteration k, whereas the loop has not read that operand by then.
func (a *Analysis) ExposesStep(rec, iteration *Expr) bool {
	for k, step := range rec.operands {
		if k > 0 && !a.poisonSpreads(step, Delay{}, rec.Start(), iteration) &&
			a.UnsignedRange(iteration).UMin().Limited(uint64(k)) < uint64(k) {
			return true
		}
	}
	return false
}
