package sroa

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// load (phi p, q) => phi (load p), (load q), and likewise for a select, after which p and q can be promoted.

func (s *splitter) cannotSpeculate(merge *ir.Instr) bool {
	if merge.IsPhi() {
		return !canLoadOnEdges(merge)
	}
	for use := range merge.Uses() {
		access := use.User()
		if access.Pointer() != ir.Value(merge) || !isAddress(use) || access.IsVolatile() {
			return true
		}
		needsBranch := !canLoadArm(access, merge, 1) || !canLoadArm(access, merge, 2)
		if needsBranch && (s.keepCFG || !edit.CanSplitBefore(access)) {
			return true
		}
	}
	return false
}

func canLoadArm(access, choice *ir.Instr, arm int) bool {
	if !access.Is(ir.OpLoad) || !access.IsSimple() || access.Type().IsTokenLike() {
		return false
	}
	return facts.At(access).CanLoad(choice.Operand(arm), access.Type(), access.Align())
}

// canLoadOnEdges reports whether a phi is only loaded from, in one type and before anything is written, and its
// predecessors can do that.
func canLoadOnEdges(phi *ir.Instr) bool {
	if !phi.HasUses() {
		return false
	}
	first, align := phi.FirstUse().User(), int64(1)
	for load := range phi.Users() {
		isPlainLoad := load.Is(ir.OpLoad) && load.IsSimple() && !load.Type().IsTokenLike()
		if !isPlainLoad || load.Block() != phi.Block() || load.Type() != first.Type() {
			return false
		}
		for in := phi; in != load; in = in.Next() {
			if in.MayHaveSideEffects() {
				return false
			}
		}
		align = max(align, load.Align())
	}
	for pred, ptr := range phi.Incoming {
		branch := pred.Last()
		if branch.IsCall() || branch.IsPad() || branch.MayHaveSideEffects() {
			return false // The load cannot go before it.
		}
		if isSpeculative := pred.NumSuccs() > 1; isSpeculative && !facts.At(branch).CanLoad(ptr, first.Type(), align) {
			return false
		}
	}
	return true
}

func (s *splitter) speculate() {
	for _, merge := range s.speculations {
		switch {
		case merge.Erased() || s.cannotSpeculate(merge):
			continue
		case merge.IsPhi():
			loadOnEdges(merge)
		case merge.Operand(1) == merge.Operand(2):
			// The condition may be undef here, so it must not be branched on.
			merge.ReplaceAllUsesWith(merge.Operand(1))
		default:
			for _, access := range ir.UserList(merge) {
				accessEachArm(access, merge)
			}
		}
		edit.EraseIfDead(merge)
	}
	s.speculations = s.speculations[:0]
}

func loadOnEdges(phi *ir.Instr) {
	model := phi.FirstUse().User()
	t, align := model.Type(), model.Align()
	merged := ir.Before(phi).Name(phi.Name() + ".sroa.speculated").Phi(t)
	for _, load := range ir.UserList(phi) {
		load.ReplaceAndErase(merged)
	}
	for pred, ptr := range phi.Incoming {
		v := merged.IncomingFor(pred)
		if v == nil {
			v = ir.Before(pred.Last()).Name(phi.Name()+".sroa.speculate.load."+pred.Name()).Load(t, ptr, align)
		}
		merged.AddIncoming(v, pred)
	}
}

// accessEachArm loads from both arms of a select where that is safe, and otherwise branches on its condition.
func accessEachArm(access, choice *ir.Instr) {
	b, name := ir.Before(access), access.Name()
	through := func(arm int, name string) *ir.Instr {
		clone := access.Clone()
		clone.SetOperand(access.NumOperands()-1, choice.Operand(arm))
		return b.Name(name).Insert(clone)
	}
	// The access is undefined if the condition is poison or undef, so selecting or branching on it adds no risk.
	safe := [...]bool{1: canLoadArm(access, choice, 1), 2: canLoadArm(access, choice, 2)}
	if safe[1] && safe[2] {
		then, otherwise := through(1, name+".sroa.speculate.load.true"), through(2, name+".sroa.speculate.load.false")
		edit.DropUndefinedPromises(then)
		edit.DropUndefinedPromises(otherwise)
		access.ReplaceAndErase(b.Name(name+".sroa.speculated").Select(choice.Cond(), then, otherwise))
		return
	}
	head := access.Block()
	tail := access.SplitBefore(head.Name() + ".cont")
	head.Last().Erase()
	branch := ir.AtEnd(head).WithLoc(access.Loc()).CondBr(choice.Cond(), tail, tail)
	edit.Inherit(branch, choice, edit.Odds)
	var phi *ir.Instr
	if access.Is(ir.OpLoad) {
		phi = tail.NewPhi(access.Type(), "")
	}
	for i, suffix := range [...]string{".then", ".else"} {
		from := head
		if !safe[i+1] {
			from = head.Func().NewBlockBefore(head.Name()+suffix, tail)
			branch.SetSucc(i, from)
			ir.AtEnd(from).WithLoc(access.Loc()).Br(tail)
		}
		b.MoveBefore(from.Last())
		clone := through(i+1, name+suffix+".val")
		if safe[i+1] {
			edit.DropUndefinedPromises(clone)
		}
		if phi != nil {
			phi.AddIncoming(clone, from)
		}
	}
	if phi != nil {
		ir.TakeName(phi, access)
		access.ReplaceAllUsesWith(phi)
	}
	access.Erase()
}
