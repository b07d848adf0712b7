package scev

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
)

func extremeKind(signed, greatest bool) Kind {
	switch {
	case signed && greatest:
		return SMax
	case signed:
		return SMin
	case greatest:
		return UMax
	}
	return UMin
}

func oppositeExtreme(kind Kind) Kind {
	return extremeKind(kind == SMax || kind == SMin, kind == UMin || kind == SMin)
}

// winsBy returns the relation of a minimum or maximum to each of its operands.
func winsBy(kind Kind) ir.Predicate {
	switch kind {
	case SMax:
		return ir.IntSGE
	case SMin:
		return ir.IntSLE
	case UMax:
		return ir.IntUGE
	}
	return ir.IntULE
}

// MinMax returns the UMax, SMax, UMin or SMin of one or more expressions of one type.
func (a *Analysis) MinMax(kind Kind, operands ...*Expr) *Expr {
	wins := winsBy(kind)
	operands = a.sorted(new(fewOperands), flatten(kind, operands))
	operands = a.foldConstants(operands, func(x, y apint.Int) apint.Int {
		if fold.IntCompare(wins, x, y) {
			return x
		}
		return y
	})
	for i := 0; i+1 < len(operands); {
		switch x, y := operands[i], operands[i+1]; {
		case a.isEvident(wins, x, y):
			operands = slices.Delete(operands, i+1, i+2)
		case a.isEvident(wins, y, x):
			operands = slices.Delete(operands, i, i+1)
		default:
			i++
		}
	}
	if len(operands) == 1 {
		return operands[0]
	}
	return a.node(kind, 0, operands...)
}

// flatten replaces each operand of a kind by its own operands. The caller must not change the result.
func flatten(kind Kind, operands []*Expr) []*Expr {
	if !slices.ContainsFunc(operands, func(e *Expr) bool { return e.kind == kind }) {
		return operands
	}
	var flat []*Expr
	for _, e := range operands {
		if e.kind == kind {
			flat = append(flat, e.operands...)
		} else {
			flat = append(flat, e)
		}
	}
	return flat
}

// seqUMin returns the unsigned minimum that looks no further than the first operand that is zero.
func (a *Analysis) seqUMin(operands ...*Expr) *Expr {
	var seen []*Expr
	operands = slices.Clone(flatten(SeqUMin, a.dropRepeats(operands, &seen)))
	for i := 1; i < len(operands); i++ {
		earlier, later := operands[i-1], operands[i]
		// The order does not matter if the later operand is always looked at, or can do no harm of its own.
		isNeverZero := func() bool { return a.isEvident(ir.IntNE, earlier, a.Int(earlier.width, 0)) }
		if !a.MayTrap(later) && (a.poisonSpreads(later, Delay{}, earlier) || isNeverZero()) {
			operands[i-1] = a.MinMax(UMin, earlier, later)
			return a.seqUMin(without(operands, i)...)
		}
		if a.isEvident(ir.IntULE, earlier, later) {
			return a.seqUMin(without(operands, i)...)
		}
	}
	if len(operands) == 1 {
		return operands[0]
	}
	return a.node(SeqUMin, 0, operands...)
}

// dropRepeats keeps the first occurrence of each operand in a nest of unsigned minima.
func (a *Analysis) dropRepeats(operands []*Expr, seen *[]*Expr) []*Expr {
	var kept []*Expr
	for _, e := range operands {
		if indexOf(*seen, e) >= 0 {
			continue
		}
		*seen = append(*seen, e)
		if e.kind == UMin || e.kind == SeqUMin {
			inner := a.dropRepeats(e.operands, seen)
			if len(inner) == 0 {
				continue
			}
			if !slices.Equal(inner, e.operands) {
				e = a.rebuild(e, 0, inner)
			}
		}
		kept = append(kept, e)
	}
	return kept
}

// WidestUMin returns the unsigned minimum of integers that it first extends to one width.
// A sequential one is not poison for poison in an operand after one that is zero.
func (a *Analysis) WidestUMin(sequential bool, operands ...*Expr) *Expr {
	width := 0
	for _, e := range operands {
		width = max(width, e.width)
	}
	operands = mapped(operands, func(e *Expr) *Expr { return a.ZExt(e, width) })
	if sequential {
		return a.seqUMin(operands...)
	}
	return a.MinMax(UMin, operands...)
}

// MayTrap reports whether computing e may divide by zero or by poison.
func (a *Analysis) MayTrap(e *Expr) bool {
	return e.Contains(func(x *Expr) bool {
		return x.kind == UDiv && (!a.IsNonZero(x.operands[1]) || x.operands[1].Contains(a.mayBePoison))
	})
}
