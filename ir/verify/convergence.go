package verify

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
	liveIn := map[*ir.Block][]*ir.Instr{}
	for _, b := range f.ReversePostorder() {
		live := v.tokenRegions(b, slices.Clone(liveIn[b]))
		for succ := range b.Succs {
			known, seen := liveIn[succ]
			if !seen {
				known = slices.Clone(live)
			}
			liveIn[succ] = slices.DeleteFunc(known, func(token *ir.Instr) bool { return !slices.Contains(live, token) })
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

// tokenRegions follows the stack of live tokens through a block: a use ends the regions of all newer tokens.
func (v *verifier) tokenRegions(b *ir.Block, live []*ir.Instr) []*ir.Instr {
	var checked *ir.Instr
	for v.instr = range b.Instrs {
		if token := controllingToken(v.instr); token != nil {
			at := slices.Index(live, token)
			v.require(at >= 0, "the regions of convergence tokens must nest")
			live = live[:at+1]
			if token != checked && token.Block() != b {
				v.tokenInCycle(v.instr, token.Block())
			}
			if v.instr.Intrinsic() != intrinsic.ConvergenceLoop {
				checked = token
			}
		}
		if makesConvergenceToken(v.instr) {
			live = append(live, v.instr)
		}
	}
	return live
}

// tokenInCycle checks a use that may run again without its token being defined again.
func (v *verifier) tokenInCycle(user *ir.Instr, def *ir.Block) {
	home := user.Block()
	before := reachAvoiding(home, def, (*ir.Block).PredList)
	if !before[home] {
		return
	}
	v.require(user.Intrinsic() == intrinsic.ConvergenceLoop,
		"only convergence.loop can use a token from outside its cycle")
	for b := range reachAvoiding(home, def, (*ir.Block).SuccList) {
		v.require(!before[b] || v.dominates(home, b), "convergence.loop must dominate every block of its cycle")
	}
}

func reachAvoiding(start, avoid *ir.Block, neighbours func(*ir.Block) []*ir.Block) map[*ir.Block]bool {
	reached := map[*ir.Block]bool{}
	for work := []*ir.Block{start}; len(work) > 0; work = work[1:] {
		for _, b := range neighbours(work[0]) {
			if b != avoid && once(reached, b) {
				work = append(work, b)
			}
		}
	}
	return reached
}
