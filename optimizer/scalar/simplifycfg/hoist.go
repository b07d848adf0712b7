package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file hoists what all arms of a branch start with:
//
//	if (c) { a; x } else { a; y }   =>   a; if (c) x else y
//
// The arms are walked in step. The instructions at one distance from their tops are a row.

// hoistCommonCode moves the rows of equal instructions to before a branch or switch.
// Without the option for that, it does so only for arms that are the same throughout.
func (s *simplifier) hoistCommonCode(term *ir.Instr) bool {
	const mostSkippedRows = 20
	if !s.hoist && term.IsCondBr() && term.Succ(0).First().Op() != term.Succ(1).First().Op() {
		return false // This is the common case, and needs no list.
	}
	row := firstRow(term)
	if len(row) < 2 || !s.hoist && !canBecomeOne(term, row) {
		return false
	}
	var crossed obstacles
	hoisted := false
	for skipped, next := 0, row; skipped <= mostSkippedRows; {
		row, next = next, rowBelow(next)
		same := areTwins(row)
		if slices.ContainsFunc(row, (*ir.Instr).IsTerminator) {
			return same && skipped == 0 && hoistTerminators(term, row) || hoisted
		}
		if !same || slices.ContainsFunc(row, crossed.block) {
			for _, in := range row {
				crossed.add(in)
			}
			skipped++
			continue
		}
		unite(row, term, crossed.mayStop)
		hoisted = true
	}
	return hoisted
}

// firstRow returns nil unless each arm runs exactly when term chooses it.
func firstRow(term *ir.Instr) (row []*ir.Instr) {
	for _, arm := range term.Block().SuccList() {
		if arm.First().Is(ir.OpUnreachable) && term.Is(ir.OpSwitch) {
			continue // It is never chosen.
		}
		if arm.UniquePred() == nil || arm.AddressTaken() || arm.HasPhis() {
			return nil
		}
		row = append(row, arm.First())
	}
	return row
}

func rowBelow(row []*ir.Instr) []*ir.Instr {
	below := make([]*ir.Instr, len(row))
	for i, in := range row {
		below[i] = in.Next()
	}
	return below
}

// canBecomeOne reports whether hoisting would leave nothing of the arms. After a branch, selects can stand for the
// phis that tell them apart.
func canBecomeOne(term *ir.Instr, firsts []*ir.Instr) bool {
	return sameThroughout(firsts) && (term.IsCondBr() || sharedSuccsAgree(firsts[0].Block(), firsts[1].Block()))
}

func sameThroughout(firsts []*ir.Instr) bool {
	for _, other := range firsts[1:] {
		for in := firsts[0]; in != nil; in, other = in.Next(), other.Next() {
			if !in.SameComputation(other) {
				return false
			}
		}
	}
	return true
}

func areTwins(row []*ir.Instr) bool {
	return !slices.ContainsFunc(row, func(in *ir.Instr) bool { return !sameUpToOrder(row[0], in) }) && canUnite(row)
}

// sameUpToOrder is SameComputation that also accepts the operands of a commutative operation or a comparison the
// other way round.
func sameUpToOrder(a, b *ir.Instr) bool {
	if a.SameComputation(b) {
		return true
	}
	if a.Op() != b.Op() {
		return false
	}
	commutes := a.Op().IsCommutative() || a.Op().IsCompare() && a.Predicate() == b.Predicate().Swapped()
	return commutes && a.Operand(0) == b.Operand(1) && a.Operand(1) == b.Operand(0)
}

// canUnite reports whether instructions with one operation, on different paths, may become one.
func canUnite(twins []*ir.Instr) bool {
	return !slices.ContainsFunc(twins[1:], func(in *ir.Instr) bool {
		// Merging would drop !mmra that differs, and the fuller synchronization costs more than a copy.
		return !edit.CanMerge(twins[0], in) || in.Metadata(ir.MDMMRA) != twins[0].Metadata(ir.MDMMRA)
	})
}

// obstacles are what an instruction would have to cross in order to leave its block at the top.
type obstacles struct{ reads, effects, mayStop bool }

func (o *obstacles) add(in *ir.Instr) {
	o.reads = o.reads || in.MayReadMemory()
	o.effects = o.effects || in.MayHaveSideEffects() || in.Is(ir.OpAlloca) // An alloca moves the stack pointer.
	o.mayStop = o.mayStop || !facts.TransfersExecution(in)
}

// block reports whether the obstacles keep in where it is.
func (o *obstacles) block(in *ir.Instr) bool {
	for _, operand := range in.Operands {
		if def := match.Instr(operand); def != nil && def.Block() == in.Block() {
			return true // It has stayed behind.
		}
	}
	switch {
	case o.reads && in.MayWriteMemory():
		return true
	case o.effects && (in.MayReadMemory() || in.MayHaveSideEffects() || in.Is(ir.OpAlloca)):
		return true
	}
	return o.mayStop && !facts.CanSpeculate(in)
}

// unite moves the first of some equal instructions, and lets it stand for all. It is speculated if the arms could
// have stopped before they reached it.
func unite(twins []*ir.Instr, position *ir.Instr, speculated bool) {
	kept := twins[0]
	kept.MoveBefore(position)
	for _, twin := range twins[1:] {
		edit.Merge(kept, twin)
		twin.ReplaceAndErase(kept)
	}
	if speculated {
		edit.DropUndefinedPromises(kept)
	}
}

// hoistTerminators replaces a branch whose two arms are now nothing but the same terminator by that terminator.
// Where a later phi told the arms apart, a select does.
func hoistTerminators(branch *ir.Instr, twins []*ir.Instr) bool {
	// The select would come before an invoke, and so cannot choose its result.
	if !branch.IsCondBr() || twins[0].HasUses() || twins[1].HasUses() || twins[0].Is(ir.OpCallBr) {
		return false
	}
	left, right := twins[0].Block(), twins[1].Block()
	for succ := range left.Succs {
		if hasUndefinedEntry(succ, left, right) {
			return false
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
