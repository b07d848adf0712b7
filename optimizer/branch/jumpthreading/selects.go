package jumpthreading

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// A select hides two paths in one value. Turning it into a branch lets each be threaded.

// selectFromPred returns entry i of a phi if it is a select that only the phi uses, from a block that only jumps there.
func selectFromPred(phi *ir.Instr, i int) *ir.Instr {
	sel, pred := match.Op(match.OneUse(phi.Operand(i)), ir.OpSelect), phi.IncomingBlock(i)
	if sel == nil || sel.Block() != pred || !pred.Last().IsJump() || !sel.Cond().Type().IsBool() {
		return nil
	}
	return sel
}

// unfoldComparedSelect unfolds a select that reaches b's comparison through a phi, if just one of its arms decides
// that.
func (t *threader) unfoldComparedSelect(compare *ir.Instr, c ir.Constant, b *ir.Block) bool {
	phi := match.Op(compare.Operand(0), ir.OpPhi)
	if phi == nil || phi.Block() != b || !b.Last().IsCondBr() {
		return false
	}
	for i, pred := range phi.IncomingBlocks() {
		if sel := selectFromPred(phi, i); sel != nil {
			first, firstKnown := t.values.CompareOnEdge(compare.Predicate(), sel.Operand(1), c, pred, b)
			second, secondKnown := t.values.CompareOnEdge(compare.Predicate(), sel.Operand(2), c, pred, b)
			if firstKnown != secondKnown || firstKnown && first != second {
				t.unfoldInPred(sel, phi)
				return true
			}
		}
	}
	return false
}

// unfoldSwitchedSelect unfolds a select that reaches a switch through a phi.
func (t *threader) unfoldSwitchedSelect(sw *ir.Instr) bool {
	phi := match.Op(sw.Cond(), ir.OpPhi)
	if phi == nil || phi.Block() != sw.Block() {
		return false
	}
	for i := range phi.NumIncoming() {
		if sel := selectFromPred(phi, i); sel != nil {
			t.unfoldInPred(sel, phi)
			return true
		}
	}
	return false
}

// unfoldInPred turns a select at the end of a predecessor into two edges into the phi's block.
func (t *threader) unfoldInPred(sel, phi *ir.Instr) {
	b, query := phi.Block(), t.query.At(sel)
	// A branch on undef or poison is undefined where a select is not, so the condition is frozen. But poison would
	// pass through the select to b's terminator: if that is sure to run, it was undefined already.
	poisonIsFatal := facts.BlockTransfersExecution(b) && thawed(b.Last().Operand(0)) == b.Last().Operand(0)
	canBranch := query.NotUndefOrPoison(sel.Cond()) || poisonIsFatal && query.NotUndef(sel.Cond())
	if !canBranch {
		sel.SetOperand(0, ir.Before(sel).Name("cond.fr").Freeze(sel.Cond()))
	}
	edit.UnfoldSelect(sel, phi, "select.unfold")
	t.values.Retry()
}

// unfoldSelectOfPhi unfolds a select of b whose condition some predecessors decide.
func (t *threader) unfoldSelectOfPhi(b *ir.Block) bool {
	if !b.HasPhis() || t.headers[b] {
		return false
	}
	if t.fn.HasFnAttr(ir.AttrSanitizeMemory) {
		return false // The sanitizer reports a branch on uninitialized memory, but not a select.
	}
	for phi := range b.Phis {
		if sel := selectDecidedBy(phi); sel != nil {
			t.unfoldInPlace(sel)
			return true
		}
	}
	return false
}

// selectDecidedBy returns a select in the phi's block that tests the phi, or compares it with a number.
func selectDecidedBy(phi *ir.Instr) *ir.Instr {
	isInt := func(v ir.Value) bool { _, ok := v.(*ir.ConstInt); return ok }
	if !phi.Type().IsInt() || !slices.ContainsFunc(phi.OperandList(), isInt) {
		return nil
	}
	for use := range phi.Uses() {
		cond, user := phi, use.User()
		comparesWithNumber := user.Is(ir.OpICmp) && isInt(user.Operand(1-use.Index()))
		if comparesWithNumber && user.Block() == phi.Block() && user.HasOneUse() {
			cond, user = user, user.SoleUser()
		}
		_, _, isAnd := match.LogicalAnd(user)
		_, _, isOr := match.LogicalOr(user)
		testsPhi := user.Is(ir.OpSelect) && user.Block() == phi.Block() && user.Cond() == ir.Value(cond)
		if testsPhi && !isAnd && !isOr { // Those two are threaded as they are.
			return user
		}
	}
	return nil
}

// unfoldInPlace splits the block at a select, which becomes a branch and a phi.
func (t *threader) unfoldInPlace(sel *ir.Instr) {
	head, cond := sel.Block(), sel.Cond()
	if !t.query.At(sel).NotUndefOrPoison(cond) {
		cond = ir.Before(sel).WithLoc(nil).Name("cond.fr").Freeze(cond) // A branch on it could be undefined.
	}
	tail := sel.SplitBefore("")
	chosen := t.fn.NewBlockBefore("", tail)
	ir.AtEnd(chosen).WithLoc(sel.Loc()).Br(tail)
	head.Last().Erase()
	edit.Inherit(ir.AtEnd(head).WithLoc(sel.Loc()).CondBr(cond, chosen, tail), sel, edit.Odds)
	phi := ir.Before(sel).Phi(sel.Type())
	phi.AddIncoming(sel.Operand(1), chosen)
	phi.AddIncoming(sel.Operand(2), head)
	sel.ReplaceAndErase(phi)
	t.values.ForgetBlock(head)
}
