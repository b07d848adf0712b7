package verify

// Convergence tokens, by the static rules of "Convergent Operation Semantics".

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

func makesConvergenceToken(in *ir.Instr) bool {
	id := in.Intrinsic()
	return id == intrinsic.ConvergenceEntry || id == intrinsic.ConvergenceAnchor || id == intrinsic.ConvergenceLoop
}

func controllingToken(in *ir.Instr) *ir.Instr {
	if inputs, ok := in.Bundle("convergencectrl"); ok {
		return asInstr(inputs[0])
	}
	return nil
}

// convergence checks a function that makes or uses convergence tokens.
func (v *verifier) convergence(f *ir.Function) {
	for b := range f.Blocks {
		first := true
		for v.instr = range b.Instrs {
			v.convergentOperation(v.instr, first)
			first = first && !v.instr.IsConvergent()
		}
	}
	order := f.ReversePostorder()
	uses := v.tokenRegions(order)
	rank := make([]int, f.NumBlockIDs())
	for i, b := range order {
		rank[b.ID()] = i
	}
	for _, def := range order {
		if len(uses[def]) > 0 {
			v.tokenInCycles(def, uses[def], rank)
		}
	}
}

func (v *verifier) convergentOperation(in *ir.Instr, first bool) {
	controlled := controllingToken(in) != nil
	switch in.Intrinsic() {
	case intrinsic.ConvergenceEntry:
		v.require(v.fn.HasFnAttr(ir.AttrConvergent) && in.Block().IsEntry() && first,
			"convergence.entry must be the first convergent operation in the entry block of a convergent function")
		fallthrough
	case intrinsic.ConvergenceAnchor:
		v.require(!controlled, "convergence.entry and convergence.anchor take no token")
	case intrinsic.ConvergenceLoop:
		v.require(controlled && first,
			"convergence.loop needs a token and must be the first convergent operation in its block")
	default:
		v.require(controlled || !in.IsConvergent(),
			"in a function with convergence tokens, every convergent call needs one")
	}
}

// liveToken is the top of a stack of the tokens that may still be used. The empty stack is nil.
type liveToken struct {
	token *ir.Instr
	below *liveToken
	depth int
}

func (s *liveToken) size() int {
	if s == nil {
		return 0
	}
	return s.depth
}

// common returns the tokens that are live on both stacks.
func common(a, b *liveToken) *liveToken {
	for a != b {
		if a.size() < b.size() {
			a, b = b, a
		}
		a = a.below
	}
	return a
}

// tokenRegions follows the stack of live tokens through the blocks: a use ends the regions of all newer tokens.
// It returns, for each block that defines tokens, their uses in other blocks.
func (v *verifier) tokenRegions(reversePostorder []*ir.Block) map[*ir.Block][]*ir.Instr {
	liveIn, uses := map[*ir.Block]*liveToken{}, map[*ir.Block][]*ir.Instr{}
	for _, b := range reversePostorder {
		live := liveIn[b]
		for v.instr = range b.Instrs {
			if token := controllingToken(v.instr); token != nil {
				for live != nil && live.token != token {
					live = live.below
				}
				v.require(live != nil, "the regions of convergence tokens must nest")
				if def := token.Block(); def != b {
					uses[def] = append(uses[def], v.instr)
				}
			}
			if makesConvergenceToken(v.instr) {
				live = &liveToken{v.instr, live, live.size() + 1}
			}
		}
		for succ := range b.Succs {
			if known, seen := liveIn[succ]; seen {
				liveIn[succ] = common(known, live)
			} else {
				liveIn[succ] = live
			}
		}
	}
	return uses
}

// tokenInCycles checks the uses that may run again without their token, from block def, being defined again.
// Those lie on a cycle of the region between def and the uses. rank has each block's place in reverse postorder.
func (v *verifier) tokenInCycles(def *ir.Block, uses []*ir.Instr, rank []int) {
	var region []*ir.Block
	inRegion := map[*ir.Block]bool{}
	for _, use := range uses {
		region = append(region, climb(use.Block(), func(b *ir.Block) bool {
			return b != def && v.reachable(b) && once(inRegion, b)
		})...)
	}
	// Kosaraju's algorithm: in reverse postorder, each climb finds one strongly connected component.
	slices.SortFunc(region, func(a, b *ir.Block) int { return rank[a.ID()] - rank[b.ID()] })
	cycleOf, seen := map[*ir.Block][]*ir.Block{}, map[*ir.Block]bool{}
	for _, first := range region {
		component := climb(first, func(b *ir.Block) bool { return inRegion[b] && once(seen, b) })
		if len(component) > 1 || len(component) == 1 && slices.Contains(first.SuccList(), first) {
			for _, b := range component {
				cycleOf[b] = component
			}
		}
	}
	for _, v.instr = range uses {
		home := v.instr.Block()
		v.require(cycleOf[home] == nil || v.instr.Intrinsic() == intrinsic.ConvergenceLoop,
			"only convergence.loop can use a token from outside its cycle")
		for _, b := range cycleOf[home] {
			v.require(v.dominates(home, b), "convergence.loop must dominate every block of its cycle")
		}
	}
}

// climb returns the blocks that reach start, itself included, through blocks that admit accepts. It must accept
// each only once.
func climb(start *ir.Block, admit func(*ir.Block) bool) []*ir.Block {
	if !admit(start) {
		return nil
	}
	reached := []*ir.Block{start}
	for i := 0; i < len(reached); i++ {
		for pred := range reached[i].Preds {
			if admit(pred) {
				reached = append(reached, pred)
			}
		}
	}
	return reached
}
