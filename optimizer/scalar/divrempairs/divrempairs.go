// Package divrempairs finds a division and a remainder of the same operands. Where one machine instruction gives
// both it puts them side by side, and elsewhere it computes the remainder from the quotient: x % y => x - x / y * y.
package divrempairs

import (
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

// New returns the div-rem-pairs pass.
func New(*pass.Params) pass.Function { return run }

type division struct {
	signed bool
	x, y   ir.Value
}

func divisionOf(in *ir.Instr) division {
	return division{in.Is(ir.OpSDiv) || in.Is(ir.OpSRem), in.Operand(0), in.Operand(1)}
}

func run(f *ir.Function, _ *pass.Run) {
	quotients := map[division]*ir.Instr{}
	var remainders []*ir.Instr
	for in := range f.Instrs {
		if in.Is(ir.OpSDiv) || in.Is(ir.OpUDiv) {
			quotients[divisionOf(in)] = in
		} else if in.Op().IsIntDivRem() {
			remainders = append(remainders, in)
		}
	}
	for _, rem := range remainders {
		div, tree := quotients[divisionOf(rem)], dom.Of(f)
		if div == nil || divisionOf(div) != divisionOf(rem) {
			continue // There is none, or its operands have been frozen for another remainder.
		}
		if !tree.Reachable(div.Block()) || !tree.Reachable(rem.Block()) || !edit.CanMove(div) {
			continue
		}
		// Either traps when the other does, so the later one can move up to the earlier.
		first, second := div, rem
		if !tree.Available(div, rem) {
			first, second = rem, div
		}
		switch {
		case !tree.Available(first, second):
		case !hasDivRem(rem):
			decompose(div, rem, first == rem)
		case first.Block() != second.Block():
			edit.Speculate(second, first.Next())
		}
	}
}

func hasDivRem(in *ir.Instr) bool {
	fitsRegister := in.Type().IsInt() && in.Layout().IsLegalInt(in.Type().Bits())
	return fitsRegister && target.Of(in.Func()).HasDivRem()
}

// decompose computes rem from div. With hoist, div has yet to be moved before it.
func decompose(div, rem *ir.Instr, hoist bool) {
	if hoist {
		edit.Speculate(div, rem)
	}
	edit.DropPoisonPromises(div)           // An exact division is poison whenever there is a remainder.
	for i, operand := range div.Operands { // Each operand is now used twice, and must be the same both times.
		if !facts.At(div).NotUndef(operand) {
			div.SetOperand(i, ir.Before(div).Name(operand.Name()+".frozen").Freeze(operand))
		}
	}
	b := ir.Before(rem)
	product := b.Mul(div, div.Operand(1))
	rem.ReplaceAndErase(b.Name(rem.Name()+".decomposed").Sub(div.Operand(0), product))
}
