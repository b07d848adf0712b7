package structure

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// UnifyLoopExits returns the unify-loop-exits pass, after which each loop has at most one exit block. All edges
// out of the loop enter a [hub], which then tests which of the old exits was meant. The exception is an edge that
// cannot be redirected, that of an exception or an indirectbr: it keeps its own exit.
func UnifyLoopExits(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		var headers []*ir.Block
		for _, l := range loops.Of(f).Preorder() {
			headers = append(headers, l.Header())
		}
		for _, header := range headers {
			run.Poll()
			unifyExits(loops.Of(f).HeadedBy(header), run)
		}
	}
}

func unifyExits(l *loops.Loop, run *pass.Run) {
	f, blocks := l.Header().Func(), slices.Clone(l.Blocks())
	inside := blockSet(blocks)
	exits, bypassesHub := map[*ir.Block]bool{}, false
	for _, b := range blocks {
		for i := range b.NumSuccs() {
			switch succ := b.Succ(i); {
			case inside[succ]:
			case edit.CanSplitEdge(b.Last(), i):
				exits[succ] = true
			default:
				bypassesHub = true
			}
		}
	}
	if len(exits) < 2 {
		return
	}
	h := newHub(run)
	for _, b := range blocks {
		if !b.Last().Is(ir.OpIndirectBr) {
			h.add(b, func(succ *ir.Block) bool { return exits[succ] })
		}
	}
	exit := h.build(f, "loop.exit.guard")
	if bypassesHub {
		repairSSA(f, run) // The hub does not dominate all the code after the loop.
		return
	}
	// A value that dominated only some of the old exits does not dominate the new one.
	tree := dom.Of(f)
	for _, b := range blocks {
		for def := range b.Instrs {
			var escaping []*ir.Use
			for use := range def.Uses() {
				// An edge that got a block of its own still counts as the loop's.
				if at := use.Block(); !inside[at] && tree.Dominates(exit, at) {
					escaping = append(escaping, use)
				}
			}
			if len(escaping) > 0 {
				carryOut(def, escaping, exit, tree, run)
			}
		}
	}
}

// carryOut makes a value leave its loop through a phi in the one exit block.
func carryOut(def *ir.Instr, uses []*ir.Use, exit *ir.Block, tree *dom.Tree, run *pass.Run) {
	if def.Type().IsTokenLike() {
		if !tree.Dominates(def.Block(), exit) {
			run.Fail("a token is used after its loop, and no phi can carry it")
		}
		return
	}
	phi := exit.NewPhi(def.Type(), def.Name()+".moved")
	for _, pred := range phi.Next().IncomingBlocks() {
		if tree.Available(def, pred.Last()) {
			phi.AddIncoming(def, pred)
		} else {
			phi.AddIncoming(ir.Poison(def.Type()), pred)
		}
	}
	for _, use := range prepareForPhi(def, uses) {
		use.Set(phi)
	}
}

func blockSet(blocks []*ir.Block) map[*ir.Block]bool {
	set := make(map[*ir.Block]bool, len(blocks))
	for _, b := range blocks {
		set[b] = true
	}
	return set
}
