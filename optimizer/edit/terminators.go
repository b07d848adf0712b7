package edit

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// JumpTo replaces b's br, switch or indirectbr by a jump to one of its targets, updates the phis of the
// others, and erases the condition if that leaves it dead.
func JumpTo(b, target *ir.Block, policy PhiPolicy) {
	old, kept := b.Last(), false
	for succ := range b.Succs {
		if succ == target && !kept {
			kept = true
		} else {
			RemoveEdge(b, succ, policy)
		}
	}
	ir.Before(old).Br(target).CopyMetadata(old, ir.MDLoop, ir.MDAnnotation)
	EraseWithOperands(old)
}

// FoldTerminator simplifies a terminator whose target is known, and a switch with cases that go to the default
// or with only one case. It reports whether it did.
func FoldTerminator(b *ir.Block, policy PhiPolicy) bool {
	term := b.Last()
	if !term.IsCondBr() && !term.Is(ir.OpSwitch) && !term.Is(ir.OpIndirectBr) {
		return false
	}
	var target *ir.Block
	switch known := term.Operand(0).(type) {
	case *ir.ConstInt:
		target = term.TargetFor(known)
	case *ir.BlockAddress:
		if target = known.Block(); term.OperandIndex(target) < 0 {
			MakeUnreachable(term, policy)
			return true
		}
	default:
		if !term.Is(ir.OpIndirectBr) {
			target = b.UniqueSucc()
		}
	}
	if target != nil {
		JumpTo(b, target, policy)
		return true
	}
	return term.Is(ir.OpSwitch) && foldSwitch(term, policy)
}

func foldSwitch(sw *ir.Instr, policy PhiPolicy) bool {
	b, otherwise := sw.Block(), sw.Succ(0)
	removed := RemoveCases(sw, KeepPhis, func(_ *ir.ConstInt, succ *ir.Block) bool { return succ == otherwise })
	if otherwise.FirstNonPhi().Is(ir.OpUnreachable) {
		if targets := b.SuccList(); len(targets) == 2 {
			JumpTo(b, targets[1], policy)
			return true
		}
	}
	if sw.NumCases() != 1 {
		return removed
	}
	value, target := sw.Case(0)
	build := ir.Before(sw)
	branch := build.CondBr(build.Name("cond").Cmp(ir.IntEQ, sw.Cond(), value), target, otherwise)
	weights := sw.BranchWeights()
	slices.Reverse(weights)
	branch.SetBranchWeights(weights)
	branch.CopyMetadata(sw, ir.MDMakeImplicit, ir.MDLoop)
	sw.Erase()
	return true
}

// MakeUnreachable replaces in, which is no phi or pad, and the rest of its block by unreachable.
func MakeUnreachable(in *ir.Instr, policy PhiPolicy) {
	b := in.Block()
	for succ := range b.Succs {
		RemoveEdge(b, succ, policy)
	}
	end := ir.Before(in).Unreachable()
	for b.Last() != end {
		dead := b.Last()
		for _, r := range dead.DebugRecords() {
			r.Erase()
		}
		dead.ReplaceAndErase(ir.Poison(dead.Type()))
	}
}

// ReplaceCall puts a new call in the place of an old one, with its name, flags, metadata and, if the type is the same,
// its uses.
func ReplaceCall(old *ir.Instr, spec ir.CallSpec) *ir.Instr {
	call := ir.Before(old).Insert(ir.NewCall(spec))
	Inherit(call, old, Everything)
	ir.TakeName(call, old)
	if call.Type() == old.Type() {
		old.ReplaceAndErase(call)
	} else {
		old.Erase()
	}
	return call
}

// InvokeToCall turns an invoke that cannot throw into a call and a jump.
func InvokeToCall(invoke *ir.Instr) *ir.Instr {
	b, spec := invoke.Block(), invoke.CallSpec()
	normal := spec.Targets[0]
	RemoveEdge(b, spec.Targets[1], FoldPhis)
	spec = invoke.CallSpec() // Folding phis may have replaced arguments.
	spec.Op, spec.Targets = ir.OpCall, nil
	call := ReplaceCall(invoke, spec)
	if call.BranchWeights() != nil {
		call.SetMetadata(ir.MDProf, nil)
	}
	ir.AtEnd(b).WithLoc(call.Loc()).Br(normal)
	return call
}

// RemoveUnwindEdge makes b's invoke, cleanupret or catchswitch unwind to the caller.
func RemoveUnwindEdge(b *ir.Block) {
	term := b.Last()
	if term.Is(ir.OpInvoke) {
		InvokeToCall(term)
		return
	}
	RemoveEdge(b, term.UnwindDest(), FoldPhis)
	term.RemoveOperand(1)
	term.SetMark(ir.MarkUnwinds, false)
}

// EraseDeadBlocks erases blocks that only they themselves can reach, and updates the phis of the blocks that they
// branch to.
func EraseDeadBlocks(dead []*ir.Block, policy PhiPolicy) {
	for _, b := range dead {
		for succ := range b.Succs {
			RemoveEdge(b, succ, policy)
		}
	}
	ir.EraseBlocks(dead...)
}

// EraseUnreachableBlocks erases the blocks that no path from the entry reaches, and reports whether there were any.
func EraseUnreachableBlocks(f *ir.Function, policy PhiPolicy) bool {
	postorder := f.CFG().Postorder()
	if len(postorder) == f.NumBlocks() {
		return false
	}
	reachable := make([]bool, f.NumBlockIDs())
	for _, id := range postorder {
		reachable[id] = true
	}
	dead := slices.DeleteFunc(slices.Collect(f.Blocks), func(b *ir.Block) bool { return reachable[b.ID()] })
	EraseDeadBlocks(dead, policy)
	return true
}

// EraseOrphan erases a block that no other branches to, unless others use one of its tokens, for which poison cannot
// stand.
func EraseOrphan(b *ir.Block) {
	for in := range b.Instrs {
		if in.Type().IsTokenLike() && in.IsUsedOutsideBlock() {
			return
		}
	}
	EraseDeadBlocks([]*ir.Block{b}, FoldPhis)
}
