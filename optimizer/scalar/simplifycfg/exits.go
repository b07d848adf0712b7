package simplifycfg

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// mergeExits leaves a function with one ret and one resume, so that the code before them can be merged.
func mergeExits(f *ir.Function) {
	for _, op := range [...]ir.Opcode{ir.OpRet, ir.OpResume} {
		if op == ir.OpResume && f.Extras().Personality == nil {
			return // A resume needs one.
		}
		var exits []*ir.Instr
		for b := range f.Blocks {
			if exit := b.Last(); exit.Is(op) && canLeaveElsewhere(exit) {
				exits = append(exits, exit)
			}
		}
		if len(exits) > 1 {
			mergeInto(f.NewBlockBefore("common."+op.String(), exits[0].Block()), exits)
		}
	}
}

// canLeaveElsewhere is false for the return after a musttail call, and for a token, which no phi can carry.
func canLeaveElsewhere(exit *ir.Instr) bool {
	return exit.Block().ForwardedCall() == nil && (exit.NumOperands() == 0 || !exit.Operand(0).Type().IsToken())
}

func mergeInto(common *ir.Block, exits []*ir.Instr) {
	merged := exits[0].Clone()
	merged.MoveToEnd(common)
	if merged.NumOperands() > 0 {
		phi := common.NewPhi(merged.Operand(0).Type(), common.Name()+".op")
		for _, exit := range exits {
			phi.AddIncoming(exit.Operand(0), exit.Block())
		}
		merged.SetOperand(0, phi)
	}
	for _, exit := range exits {
		merged.SetLoc(edit.MergedLoc(exit.Context(), merged.Loc(), exit.Loc()))
		ir.Before(exit).Br(common)
		exit.Erase()
	}
}
