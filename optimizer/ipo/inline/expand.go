package inline

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// expansion is one call on its way to being replaced by a copy of its callee.
type expansion struct {
	call           *ir.Instr
	caller, callee *ir.Function
	mapping        mapping
	// blocks is the copy, in the callee's order. Only what can run with these arguments is copied.
	blocks []*ir.Block
	copies []copied
	// copiedArgs are the allocas that hold byval arguments.
	copiedArgs []*ir.Instr
}

type copied struct{ original, clone *ir.Instr }

// expand inlines a call that has no [obstacleToExpansion], and returns the instructions that the caller has gained.
func expand(call *ir.Instr) []copied {
	e := &expansion{call: call, caller: call.Func(), callee: call.CalledFunction()}
	e.mapping, e.copies = newMapping(e.callee), make([]copied, 0, e.callee.NumInstrs())
	mergeFunctionAttrs(e.caller, e.callee)
	e.bindArguments()
	e.copyBody()
	e.forgetInvariance()
	e.simplifyCopy()
	e.relocate()
	e.scopeAliases()
	e.adjustCalls()
	e.keepResultPromises()
	e.releaseFrame()
	if call.Is(ir.OpInvoke) {
		e.forwardExceptions()
	}
	e.connect()
	return e.live()
}

// live drops the copies that have been erased, and returns the others.
func (e *expansion) live() []copied {
	e.copies = slices.DeleteFunc(e.copies, func(c copied) bool { return c.clone.Erased() })
	return e.copies
}

// adjustCalls fits the copied calls to their new function. "tail" promises to leave that function's stack alone, which
// holds only if the inlined call promised it too. nounwind on the inlined call holds for all within it.
func (e *expansion) adjustCalls() {
	isTail := func(call *ir.Instr) bool { return call.TailKind() == ir.Tail || call.TailKind() == ir.MustTail }
	tail := ir.TailNone
	if isTail(e.call) && len(e.copiedArgs) == 0 {
		tail = ir.Tail
	}
	for _, c := range e.copies {
		if isTail(c.clone) {
			c.clone.SetTailKind(tail)
		}
		if c.clone.Is(ir.OpCall) && e.call.HasFnAttr(ir.AttrNoUnwind) && !c.clone.HasFnAttr(ir.AttrNoUnwind) {
			c.clone.AddAttrs(ir.FnSlot, ir.AttrNoUnwind.Attr())
		}
	}
}

// keepResultPromises hands what the call says of its result to each inner call whose result is returned at once.
func (e *expansion) keepResultPromises() {
	if e.call.Attrs().Ret() == nil || e.call.Type().IsVoid() {
		return
	}
	accesses := 0
	for _, c := range e.copies {
		if c.clone.IsCall() || c.clone.MayAccessMemory() {
			accesses++
		}
	}
	for _, ret := range e.returns() {
		if inner := match.Op(ret.Operand(0), ir.OpCall); inner != nil && inner.HasOneUse() && inner.Next() == ret {
			edit.InheritResult(inner, e.call, accesses == 1)
		}
	}
}

func (e *expansion) returns() (rets []*ir.Instr) {
	for _, b := range e.blocks {
		if b.Last().Is(ir.OpRet) {
			rets = append(rets, b.Last())
		}
	}
	return rets
}
