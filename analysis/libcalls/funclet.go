package libcalls

import "github.com/lithe/lithe/ir"

// Funclet returns the catchpad or cleanuppad within which b runs, or nil if it runs in the function's own frame.
// A call there must name that pad in a "funclet" bundle, or the back end takes it for unreachable; only intrinsics
// that cannot unwind are exempt. If several funclets share b, no bundle is right and ok is false.
func Funclet(b *ir.Block) (pad ir.Value, ok bool) {
	if b.Func().Extras().Personality == nil {
		return nil, true
	}
	// Each path to b is followed backwards to where it entered its funclet.
	var found bool
	agrees := func(entered ir.Value) bool {
		if _, isPad := entered.(*ir.Instr); !isPad {
			entered = nil // The token "none" stands for the function's own frame.
		}
		same := !found || entered == pad
		pad, found = entered, true
		return same
	}
	seen := map[*ir.Block]bool{b: true}
	for work := []*ir.Block{b}; len(work) > 0; {
		at := work[len(work)-1]
		work = work[:len(work)-1]
		if entered, begins := beginsFunclet(at); begins {
			if !agrees(entered) {
				return nil, false
			}
			continue
		}
		for pred := range at.Preds {
			if exit := pred.Terminator(); exit.Is(ir.OpCatchRet) {
				// A catchret leads back to where the catchswitch of its pad stood.
				catchPad := exit.Operand(0).(*ir.Instr)
				catchSwitch := catchPad.Operand(catchPad.NumOperands() - 1).(*ir.Instr)
				if !agrees(catchSwitch.Operand(0)) {
					return nil, false
				}
			} else if !seen[pred] {
				seen[pred] = true
				work = append(work, pred)
			}
		}
	}
	return pad, true
}

// beginsFunclet reports whether b tells by itself in which funclet it runs, and returns the pad, or nil for none.
func beginsFunclet(b *ir.Block) (pad ir.Value, begins bool) {
	if first := b.FirstNonPhi(); first.Is(ir.OpCatchPad) || first.Is(ir.OpCleanupPad) {
		return first, true
	}
	return nil, b.IsEntry() || b.FirstNonPhi().Is(ir.OpLandingPad)
}
