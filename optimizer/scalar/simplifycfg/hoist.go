package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// canUnite reports whether instructions with one operation, on different paths, may become one.
func canUnite(twins []*ir.Instr) bool {
	return !slices.ContainsFunc(twins, func(in *ir.Instr) bool {
		return in.IsConvergent() || in.HasFnAttr(ir.AttrNoMerge) || in.TailKind() == ir.MustTail || in.Intrinsic() == intrinsic.Deoptimize ||
			in.Metadata(ir.MDMMRA) != twins[0].Metadata(ir.MDMMRA) || !edit.CanMerge(twins[0], in)
	})
}

// sameUpToOrder is SameComputation that also accepts the operands of a commutative operation or a comparison the other way round.
func sameUpToOrder(a, b *ir.Instr) bool {
	if a.SameComputation(b) {
		return true
	}
	swapped := a.Op() == b.Op() && a.NumOperands() == 2 && b.NumOperands() == 2 && a.Operand(0) == b.Operand(1) && a.Operand(1) == b.Operand(0)
	return swapped && (a.Op().IsCommutative() || a.Op().IsCompare() && a.Predicate() == b.Predicate().Swapped())
}

// obstacles are what an instruction would have to cross in order to leave its block at the top.
type obstacles struct{ reads, effects, mayStop bool }

func (o *obstacles) add(in *ir.Instr) {
	o.reads = o.reads || in.MayReadMemory()
	o.effects = o.effects || in.MayHaveSideEffects() || in.Is(ir.OpAlloca)
	o.mayStop = o.mayStop || !facts.TransfersExecution(in)
}

func (o obstacles) allow(in *ir.Instr) bool {
	for _, operand := range in.Operands {
		if def := match.Instr(operand); def != nil && def.Block() == in.Block() {
			return false
		}
	}
	conflicts := o.reads && in.MayWriteMemory() || o.effects && (in.MayReadMemory() || in.MayHaveSideEffects() || in.Is(ir.OpAlloca))
	return !conflicts &&
		(!o.mayStop || facts.CanSpeculate(in))
}

// hoistCommonCode moves the instructions with which all arms of a branch or switch start to before it.
// Without the option for that, it does so only for arms that are the same throughout.
func (s *simplifier) hoistCommonCode(term *ir.Instr) bool {
	const mostSkipped = 20
	var row []*ir.Instr
	for _, arm := range term.Block().SuccList() {
		if arm.First().Is(ir.OpUnreachable) && term.Is(ir.OpSwitch) {
			continue
		}
		if arm.UniquePred() == nil || arm.AddressTaken() || arm.HasPhis() {
			return false
		}
		row = append(row, arm.First())
	}
	if !s.hoist && (len(row) < 2 || !sameThroughout(row)) {
		return false
	}
	var crossed obstacles
	hoisted := false
	for skipped := 0; len(row) > 1 && skipped <= mostSkipped; {
		same := !slices.ContainsFunc(row, func(in *ir.Instr) bool { return !sameUpToOrder(row[0], in) }) && canUnite(row)
		if slices.ContainsFunc(row, (*ir.Instr).IsTerminator) {
			return same && skipped == 0 && hoistTerminators(term, row) || hoisted
		}
		twins := slices.Clone(row)
		for i := range row {
			row[i] = row[i].Next()
		}
		if !same || slices.ContainsFunc(twins, func(in *ir.Instr) bool { return !crossed.allow(in) }) {
			for _, in := range twins {
				crossed.add(in)
			}
			skipped++
			continue
		}
		unite(twins, term)
		hoisted = true
	}
	return hoisted
}

func sameThroughout(firsts []*ir.Instr) bool {
	for _, other := range firsts[1:] {
		for in := firsts[0]; in != nil; in, other = in.Next(), other.Next() {
			if !in.SameComputation(other) {
				return false
			}
		}
	}
	return sharedSuccsAgree(firsts[0].Block(), firsts[1].Block())
}

// unite moves the first of some equal instructions, and lets it stand for all.
func unite(twins []*ir.Instr, position *ir.Instr) {
	twins[0].MoveBefore(position)
	for _, twin := range twins[1:] {
		edit.Merge(twins[0], twin)
		twin.ReplaceAndErase(twins[0])
	}
}

// hoistTerminators replaces a branch whose two arms are now nothing but the same terminator by that terminator.
func hoistTerminators(branch *ir.Instr, twins []*ir.Instr) bool {
	if !branch.IsCondBr() || twins[0].IsCall() && twins[0].HasUses() || twins[0].Is(ir.OpCallBr) || twins[1].HasUses() {
		return false
	}
	left, right := twins[0].Block(), twins[1].Block()
	for succ := range left.Succs {
		for phi := range succ.Phis {
			if x, y := phi.IncomingFor(left), phi.IncomingFor(right); x != y && (leadsToUndefined(x, phi) || leadsToUndefined(y, phi)) {
				return false
			}
		}
	}
	for _, succ := range left.SuccList() {
		for phi := range succ.Phis {
			if x, y := phi.IncomingFor(left), phi.IncomingFor(right); x != y {
				phi.SetIncomingFor(left, selectFor(branch, x.Name()+"."+y.Name(), x, y, phi.Flags()))
			}
		}
	}
	edit.Merge(ir.Before(branch).Insert(twins[0].Clone()), twins[1])
	retarget(branch, left)
	return true
}
