package inline

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// forwardExceptions sends whatever would have left the callee to the landing pad of the invoke.
func (e *expansion) forwardExceptions() {
	landing, from := e.call.UnwindDest(), e.call.Block()
	outer := landing.FirstNonPhi()
	var resumes []*ir.Instr
	continuation := map[*ir.Block]*ir.Block{} // for each block that an invoke now ends
	for i, c := range e.live() {
		switch in := c.clone; {
		case in.Is(ir.OpLandingPad): // It must now stop for all that the outer one would catch.
			for _, clause := range outer.Operands {
				in.AppendOperand(clause)
			}
			in.SetMark(ir.MarkCleanup, in.Marked(ir.MarkCleanup) || outer.Marked(ir.MarkCleanup))
		case in.Is(ir.OpResume):
			resumes = append(resumes, in)
		case in.Is(ir.OpCall) && mayBeInvoked(in):
			b := in.Block()
			rest := in.Next().SplitBefore(in.Name() + ".noexc")
			continuation[b] = rest
			b.Last().Erase()
			spec := in.CallSpec()
			spec.Op, spec.Targets = ir.OpInvoke, []*ir.Block{rest, landing}
			e.copies[i].clone = edit.ReplaceCall(in, spec)
			landing.CopyPhiEdge(b, from)
		}
	}
	var blocks []*ir.Block
	for _, b := range e.blocks {
		for ; b != nil; b = continuation[b] {
			blocks = append(blocks, b)
		}
	}
	e.blocks = blocks
	if resumes != nil {
		resumeAt(outer, resumes, e.call)
	}
}

// mayBeInvoked reports whether an exception can come out of a call. Few intrinsics run the program's own code.
func mayBeInvoked(call *ir.Instr) bool {
	if code, ok := call.Callee().(*ir.InlineAsm); ok {
		return code.Spec().Unwind
	}
	switch call.Intrinsic() {
	case intrinsic.CoroResume, intrinsic.CoroDestroy, intrinsic.CoroAwaitSuspendVoid, intrinsic.CoroAwaitSuspendBool,
		intrinsic.CoroAwaitSuspendHandle, intrinsic.Patchpoint, intrinsic.PatchpointVoid:
		return call.MayThrow()
	}
	callee := call.CalledFunction()
	return call.MayThrow() && (callee == nil || !callee.IsIntrinsic() || strings.HasPrefix(callee.Name(), "llvm.wasm."))
}

// resumeAt turns resumes into jumps to just after a landing pad, whose phis take what they take from an invoke.
func resumeAt(pad *ir.Instr, resumes []*ir.Instr, invoke *ir.Instr) {
	landing := pad.Block()
	body := pad.Next().SplitBefore(landing.Name() + ".body")
	like := invoke.Block() // The split has moved an invoke that unwinds to its own block.
	b := ir.Before(body.First()).WithLoc(nil)
	for _, old := range append(slices.Collect(landing.Phis), pad) {
		name := old.Name() + ".lpad-body"
		if old == pad {
			name = "eh.lpad-body"
		}
		phi := b.Name(name).Phi(old.Type())
		old.ReplaceAllUsesWith(phi)
		phi.AddIncoming(old, landing)
		for _, resume := range resumes {
			if old == pad {
				phi.AddIncoming(resume.Operand(0), resume.Block())
			} else {
				phi.AddIncoming(old.IncomingFor(like), resume.Block())
			}
		}
	}
	for _, resume := range resumes {
		ir.Before(resume).Br(body)
		resume.Erase()
	}
}
