package edit

import "github.com/lithe/lithe/ir"

// UnfoldSelect turns a select into a branch. Its only user is a phi of the block that its own block jumps to,
// and its condition is fit to branch on. The first arm arrives through a new block, which is returned.
func UnfoldSelect(sel, phi *ir.Instr, name string) *ir.Block {
	from, to := sel.Block(), phi.Block()
	jump, detour := from.Last(), to.Func().NewBlockBefore(name, to)
	ir.Before(jump).CondBr(sel.Cond(), detour, to).CopyMetadata(sel, ir.MDProf)
	jump.MoveToEnd(detour)
	to.CopyPhiEdge(detour, from)
	phi.SetIncomingFor(detour, sel.Operand(1))
	phi.SetIncomingFor(from, sel.Operand(2))
	Erase(sel)
	return detour
}
