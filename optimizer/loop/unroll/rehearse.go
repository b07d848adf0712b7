package unroll

import (
	"slices"

	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
)

// rehearse runs a short loop on what is constant in it. It returns the size of the code that full unrolling would
// leave, and that of the instructions that the loop executes. It gives up once the first passes limit.
func rehearse(l *loops.Loop, trips, limit int) (unrolled, rolled int, ok bool) {
	if l.NumChildren() > 0 || body.Has(l.Blocks(), isRealCall) {
		return 0, 0, false
	}
	known, from := edit.Mapping{}, l.Preheader()
	for range trips {
		next := edit.Mapping{}
		for phi := range l.Header().Phis {
			if v := known.Value(phi.IncomingFor(from)); ir.IsConstant(v) {
				next[phi] = v
			}
		}
		known, from = next, l.Latch()
		left, executed := rehearseIteration(l, known)
		if unrolled, rolled = unrolled+left, rolled+executed; unrolled > limit || unrolled == rolled {
			return 0, 0, false
		}
	}
	return unrolled, rolled, true
}

// rehearseIteration returns the size of what would be left of one iteration, and of all that it executes.
func rehearseIteration(l *loops.Loop, known edit.Mapping) (left, executed int) {
	live := map[*ir.Block]bool{l.Header(): true}
	for _, b := range l.Blocks() {
		if !live[b] {
			continue
		}
		for in := range b.Instrs {
			if executed += cost.Size(in); !folds(in, known) {
				left += cost.Size(in)
			}
		}
		taken := takenEdge(b.Last(), known)
		for succ := range b.Succs {
			live[succ] = live[succ] || taken == nil || taken == succ
		}
	}
	return left, executed
}

func takenEdge(term *ir.Instr, known edit.Mapping) *ir.Block {
	if term.IsCondBr() || term.Is(ir.OpSwitch) {
		if cond, ok := known.Value(term.Cond()).(*ir.ConstInt); ok {
			return term.TargetFor(cond)
		}
	}
	return nil
}

// folds reports whether in would go away, given the known constants, and adds its own value to those.
func folds(in *ir.Instr, known edit.Mapping) bool {
	if in.IsTerminator() {
		return in.IsJump() || takenEdge(in, known) != nil
	}
	if in.IsPhi() || in.MayHaveSideEffects() {
		return false
	}
	operands := in.OperandList()
	for i, v := range operands {
		operands[i] = known.Value(v)
	}
	if slices.Equal(operands, in.OperandList()) {
		return false
	}
	v := simplify.At(in).WithOperands(in, operands)
	if v != nil && ir.IsConstant(v) {
		known[in] = v
	}
	return v != nil
}
