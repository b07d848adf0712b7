// Package loopform puts loops in the two forms that loop passes rely on, as LLVM's "Loop Terminology" defines them.
//
// In simplified form (simplify.go) a loop has a preheader, one back edge, and exit blocks that only it leads to.
// In loop-closed SSA form, LCSSA (lcssa.go), a value leaves its loop only through a phi in an exit block.
// keep.go restores both after a pass.
package loopform

import (
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// Simplify gives the given loops and those inside them a preheader, one back edge and dedicated exits,
// wherever their edges can be redirected. With [edit.KeepPhis] it keeps LCSSA form, unless it takes a loop apart into
// two.
func Simplify(roots []*loops.Loop, policy edit.PhiPolicy) { simplifyNests(roots, policy, func() {}) }

func simplifyNests(roots []*loops.Loop, policy edit.PhiPolicy, poll func()) {
	var pending []*ir.Block
	for _, root := range roots {
		if !isNestSimplified(root) {
			pending = append(pending, headers(root)...)
		}
	}
	for len(pending) > 0 {
		poll()
		header := pending[len(pending)-1]
		if outer := simplifyLoop(header, policy); outer != nil {
			pending = append(pending[:len(pending)-1], outer, header)
		} else {
			pending = pending[:len(pending)-1]
		}
	}
}

// isNestSimplified reports whether root and the loops inside it surely need no work. It looks at each edge once,
// however deep the nest.
func isNestSimplified(root *loops.Loop) bool {
	info := loops.Of(root.Func())
	for _, b := range root.Blocks() {
		l := info.For(b)
		if b == l.Header() {
			// A preheader has no other successor, so it leaves no loop; a latch may.
			if latch := l.Latch(); latch == nil || l.Preheader() == nil || info.For(latch) != l {
				return false
			}
		} else if !hasPredsInOneLoop(info, b) {
			return false
		}
	}
	return !slices.ContainsFunc(root.Exits(), func(exit *ir.Block) bool { return !hasPredsInOneLoop(info, exit) })
}

func hasPredsInOneLoop(info *loops.Info, b *ir.Block) bool {
	var common *loops.Loop
	for pred := range b.Preds {
		l := info.For(pred)
		if l == nil || common != nil && l != common {
			return false
		}
		common = l
	}
	return true
}

func headers(root *loops.Loop) []*ir.Block {
	var all []*ir.Block
	for _, l := range root.Preorder() {
		all = append(all, l.Header())
	}
	return all
}

// simplifyLoop returns the header of a new outer loop if it had to make one, and must then be called again.
func simplifyLoop(header *ir.Block, policy edit.PhiPolicy) *ir.Block {
	current := func() *loops.Loop { return loops.Of(header.Func()).HeadedBy(header) }
	if l := current(); l == nil || l.IsSimplified() && !hasDeadEntries(l) {
		return nil
	}
	cutDeadEntries(current(), policy)
	if l := current(); l.Preheader() == nil {
		insertPreheader(l)
	}
	DedicateExits(current(), policy)
	if l := current(); l.Latch() == nil && l.Preheader() != nil && !header.IsPad() {
		if outer := separateOuterLoop(l); outer != nil {
			return outer
		}
		joinBackEdges(l)
	}
	return nil
}

// deadEntries returns the blocks that branch into the middle of a loop, which only unreachable ones can.
func deadEntries(l *loops.Loop) []*ir.Block {
	var dead []*ir.Block
	for _, b := range l.Blocks()[1:] {
		for pred := range b.Preds {
			if !l.Contains(pred) && !slices.Contains(dead, pred) {
				dead = append(dead, pred)
			}
		}
	}
	return dead
}

func hasDeadEntries(l *loops.Loop) bool { return deadEntries(l) != nil }

func cutDeadEntries(l *loops.Loop, policy edit.PhiPolicy) {
	for _, b := range deadEntries(l) {
		edit.MakeUnreachable(b.Last(), policy)
	}
}

func insertPreheader(l *loops.Loop) {
	outside := slices.DeleteFunc(l.Header().PredList(), l.Contains)
	if preheader := edit.SplitPreds(l.Header(), outside, ".preheader", edit.FoldPhis); preheader != nil {
		placeAfterOneOf(preheader, outside, l.Contains)
	}
}

// placeAfterOneOf lets a predecessor fall through into b, rather than leaving b in the middle of the loop's text.
func placeAfterOneOf(b *ir.Block, preds []*ir.Block, inLoop func(*ir.Block) bool) {
	if slices.Contains(preds, b.Prev()) {
		return
	}
	precedesLoop := func(pred *ir.Block) bool { return pred.Next() != nil && inLoop(pred.Next()) }
	b.MoveAfter(preds[max(0, slices.IndexFunc(preds, precedesLoop))])
}

// DedicateExits gives the loop an exit block of its own wherever it shares one.
func DedicateExits(l *loops.Loop, policy edit.PhiPolicy) {
	f, header := l.Func(), l.Header()
	for _, exit := range l.Exits() {
		dedicateExit(loops.Of(f).HeadedBy(header), exit, policy)
	}
}

func dedicateExit(l *loops.Loop, exit *ir.Block, policy edit.PhiPolicy) {
	if isCrowded(exit) {
		dedicateAll(exit, policy)
		return
	}
	preds := exit.PredList()
	inside := slices.DeleteFunc(slices.Clone(preds), func(p *ir.Block) bool { return !l.Contains(p) })
	if len(inside) == 0 || len(inside) == len(preds) {
		return
	}
	outer := loops.Of(l.Func()).HeadedBy(exit)
	closes := outer != nil && outer.Latch() == inside[0]
	if joint := edit.SplitPreds(exit, inside, ".loopexit", policy); joint != nil && closes {
		moveLoopID(inside[0], joint)
	}
}

// isCrowded reports whether a block has so many edges that splitting them loop by loop would take quadratic time,
// and whether they are all plain edges that close no loop.
func isCrowded(exit *ir.Block) bool {
	const manyEdges = 32
	jumpsIndirectly := func(pred *ir.Block) bool { return pred.Last().Is(ir.OpIndirectBr) }
	return exit.HasMoreUsesThan(manyEdges) && !exit.IsPad() && loops.Of(exit.Func()).HeadedBy(exit) == nil &&
		!slices.ContainsFunc(exit.PredList(), jumpsIndirectly)
}

// dedicateAll gives each loop that leaves to a block an exit of its own, with one sweep over the block's phis.
func dedicateAll(exit *ir.Block, policy edit.PhiPolicy) {
	info, shared := loops.Of(exit.Func()), false
	var leaving []*loops.Loop
	edges := map[*loops.Loop][]*ir.Use{}
	for edge := range exit.Uses() {
		l := info.For(edge.User().Block())
		if l == nil || l.Contains(exit) {
			shared = true
			continue
		}
		if edges[l] == nil {
			leaving = append(leaving, l)
		}
		edges[l] = append(edges[l], edge)
	}
	if !shared && len(leaving) == 1 {
		return
	}
	jointOf := map[*ir.Block]*ir.Block{}
	for _, l := range leaving {
		joint := exit.JoinEdges(edges[l], exit.Name()+".loopexit")
		joint.Last().SetLoc(exit.FirstNonPhi().Loc())
		for pred := range joint.Preds {
			jointOf[pred] = joint
		}
	}
	for phi := range exit.Phis {
		splitPhi(phi, jointOf, policy)
	}
}

// splitPhi moves the entries of a phi to the blocks that some of its predecessors now go through.
func splitPhi(phi *ir.Instr, jointOf map[*ir.Block]*ir.Block, policy edit.PhiPolicy) {
	var parts []*ir.Instr
	partIn := map[*ir.Block]*ir.Instr{}
	for pred, v := range phi.Incoming {
		joint := jointOf[pred]
		if joint == nil {
			continue
		}
		if partIn[joint] == nil {
			partIn[joint] = ir.Before(joint.Last()).WithLoc(nil).Name(phi.Name() + ".ph").Phi(phi.Type())
			parts = append(parts, partIn[joint])
		}
		partIn[joint].AddIncoming(v, pred)
	}
	phi.RemoveIncomingIf(func(pred *ir.Block) bool { return jointOf[pred] != nil })
	for _, part := range parts {
		phi.AddIncoming(part, part.Block())
		if v := part.SoleIncoming(); v != nil && policy == edit.FoldPhis {
			part.ReplaceAndErase(v)
		}
	}
}

// moveLoopID follows a loop to its new latch. The old one keeps the ID if it closes an inner loop too.
func moveLoopID(from, to *ir.Block) {
	edit.Inherit(to.Last(), from.Last(), edit.LoopID)
	if loops.Of(from.Func()).For(from).Latch() != from {
		edit.Forget(from.Last(), edit.LoopID)
	}
}

// separateOuterLoop notices two loops that share a header by a phi that only some back edges change.
func separateOuterLoop(l *loops.Loop) *ir.Block {
	const mostBackEdges = 8
	header := l.Header()
	if header.NumPreds() > mostBackEdges {
		return nil
	}
	for in := range l.Instrs {
		if in.IsConvergent() { // Lanes would meet in it at different iterations.
			return nil
		}
	}
	for phi := range header.Phis {
		if v := simplify.Instruction(phi); v != nil {
			phi.ReplaceAndErase(v)
			continue
		}
		if phi.OperandIndex(phi) < 0 {
			continue
		}
		var outer []*ir.Block
		for pred, v := range phi.Incoming {
			if (v != ir.Value(phi) || !l.Contains(pred)) && !slices.Contains(outer, pred) {
				outer = append(outer, pred)
			}
		}
		body := l.Blocks()
		if joint := edit.SplitPreds(header, outer, ".outer", edit.FoldPhis); joint != nil {
			placeAfterOneOf(joint, outer, func(b *ir.Block) bool { return slices.Contains(body, b) })
			return joint
		}
	}
	return nil
}

// joinBackEdges leads all back edges through one new latch, which takes over the loop's options.
func joinBackEdges(l *loops.Loop) {
	header, latches, unanimous := l.Header(), l.Latches(), l.ID() != nil
	latch := edit.SplitPreds(header, latches, ".backedge", edit.FoldPhis)
	if latch == nil {
		return
	}
	latch.MoveAfter(latches[len(latches)-1])
	for phi := range header.Phis {
		if merged, ok := phi.IncomingFor(latch).(*ir.Instr); ok && merged.Block() == latch {
			merged.SetName(phi.Name() + ".be")
			reverseIncoming(merged)
		}
	}
	for _, old := range slices.Backward(latches) {
		edit.Inherit(latch.Last(), old.Last(), edit.LoopID)
		edit.Forget(old.Last(), edit.LoopID)
	}
	// Options that only some back edges had will do as hints. But a run along the others may well go on for ever, or
	// depend on an earlier round.
	l = loops.Of(header.Func()).HeadedBy(header)
	for _, promise := range [...]string{"llvm.loop.mustprogress", "llvm.loop.parallel_accesses"} {
		if !unanimous && l.Option(promise) != nil {
			l.ReplaceOptions(promise)
		}
	}
}

func reverseIncoming(phi *ir.Instr) {
	values, blocks := phi.OperandList(), slices.Clone(phi.IncomingBlocks())
	for i := range values {
		phi.SetOperand(len(values)-1-i, values[i])
		phi.SetIncomingBlock(len(values)-1-i, blocks[i])
	}
}
