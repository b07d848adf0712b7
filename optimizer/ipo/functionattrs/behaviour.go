package functionattrs

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// inferBehaviour proves the attributes of a function as a whole. alone means that it is an SCC by itself.
func (g group) inferBehaviour(alone bool) {
	g.dropConvergent()
	neverReturns := func(in *ir.Instr) bool { return in.Is(ir.OpCall) && in.HasFnAttr(ir.AttrNoReturn) }
	mustEnd := g.mustEnd()
	for _, f := range g.without(isInexact) {
		grant(f, ir.AttrNoReturn, !canReturn(f, neverReturns))
		grant(f, ir.AttrCold, !f.HasFnAttr(ir.AttrHot) && g.isAlwaysCold(f))
		grant(f, ir.AttrWillReturn, !f.HasFnAttr(ir.AttrWillReturn) && (mustEnd || willReturn(f)))
	}
	noUnwind := g.holdsUnless(ir.AttrNoUnwind, mayUnwind)
	noFree := g.holdsUnless(ir.AttrNoFree, mayFree)
	noSync := g.holdsUnless(ir.AttrNoSync, breaksNoSync)
	for _, f := range g.functions {
		// None of these depends on another, and each new set of attributes costs, so they are added at once.
		added := make([]ir.Attr, 0, 5)
		add := func(kind ir.AttrKind, proven bool) {
			if proven && !f.HasFnAttr(kind) {
				added = append(added, kind.Attr())
			}
		}
		add(ir.AttrNoUnwind, noUnwind)
		add(ir.AttrNoRecurse, alone && !isInexact(f) && !g.anyCall(mayCallBack, f))
		// These also follow from other attributes, whatever the body is.
		add(ir.AttrNoSync, noSync || f.MemoryEffects() == 0 && !f.HasFnAttr(ir.AttrConvergent))
		add(ir.AttrNoFree, noFree || !f.MemoryEffects().Access().Writes())
		if add(ir.AttrMustProgress, f.HasFnAttr(ir.AttrWillReturn)); len(added) > 0 {
			f.AddAttrs(ir.FnSlot, added...)
		}
	}
}

// dropConvergent removes convergent from a group that has no convergent operation but its own calls.
func (g group) dropConvergent() {
	if edit.UsesConvergenceTokens(g.functions[0].Module()) {
		return // A call may pass a token, which is valid only if the callee is convergent.
	}
	isCause := func(in *ir.Instr) bool { return in.IsConvergent() && !g.calledBy(in) }
	if slices.ContainsFunc(g.functions, isInexact) || g.anyCall(isCause, g.functions...) {
		return
	}
	for _, f := range g.functions {
		f.RemoveAttrs(ir.FnSlot, ir.AttrConvergent)
	}
}

func grant(f *ir.Function, kind ir.AttrKind, proven bool) {
	if proven && !f.HasFnAttr(kind) {
		f.AddAttrs(ir.FnSlot, kind.Attr())
	}
}

// holdsUnless reports whether all functions may have an attribute: no instruction breaks it, other than a call within
// the group.
func (g group) holdsUnless(kind ir.AttrKind, breaks func(*ir.Instr) bool) bool {
	open := g.without(func(f *ir.Function) bool { return f.HasFnAttr(kind) })
	contradicts := func(in *ir.Instr) bool {
		isAssumed := g.calledBy(in) && (kind != ir.AttrNoUnwind || !in.Is(ir.OpInvoke))
		return !isAssumed && breaks(in)
	}
	return !slices.ContainsFunc(open, isInexact) && !anyInstr(contradicts, open...)
}

func mayFree(in *ir.Instr) bool { return in.IsCall() && !in.HasFnAttr(ir.AttrNoFree) }

// mayUnwind counts an invoke whose pad does not catch everything, since the search for a handler then goes on past the
// function.
func mayUnwind(in *ir.Instr) bool {
	if !in.Is(ir.OpInvoke) || in.HasFnAttr(ir.AttrNoUnwind) {
		return in.MayThrow() || in.Is(ir.OpCleanupPad)
	}
	pad := in.UnwindDest().FirstNonPhi()
	return pad.Is(ir.OpLandingPad) && !pad.CatchesAll()
}

// breaksNoSync follows LangRef, for which volatile and monotonic accesses count as communication too.
func breaksNoSync(in *ir.Instr) bool {
	switch {
	case in.IsVolatile():
		return true
	case in.Is(ir.OpFence):
		return in.SyncScope() != "singlethread"
	case in.IsCall():
		if in.HasFnAttr(ir.AttrNoSync) || in.IsMemIntrinsic() {
			return false
		}
		return libcalls.Of(in) == libcalls.None || in.IsConvergent() || alias.MaySynchronize(in)
	}
	return in.Ordering() > ir.Unordered
}

// mayCallBack reports whether in may lead to another call of its own function.
func mayCallBack(in *ir.Instr) bool {
	callee := in.CalledFunction()
	if callee == nil || callee == in.Func() {
		return in.IsCall()
	}
	staysOutside := callee.IsDeclaration() && callee.HasFnAttr(ir.AttrNoCallback)
	return !callee.HasFnAttr(ir.AttrNoRecurse) && !staysOutside
}

// reachesEnd reports whether a block that passes a test can run to its end without passing a call that stops.
func reachesEnd(f *ir.Function, isGoal func(*ir.Block) bool, stops func(*ir.Instr) bool) bool {
	seen := make([]bool, f.NumBlockIDs())
	for pending := []*ir.Block{f.Entry()}; len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		in := b.First()
		for in != nil && (!in.IsCall() || !stops(in)) {
			in = in.Next()
		}
		if in != nil {
			continue
		}
		if isGoal(b) {
			return true
		}
		for succ := range b.Succs {
			if !seen[succ.ID()] {
				seen[succ.ID()], pending = true, append(pending, succ)
			}
		}
	}
	return false
}

func canReturn(f *ir.Function, stops func(*ir.Instr) bool) bool {
	return reachesEnd(f, func(b *ir.Block) bool { return b.Last().Is(ir.OpRet) }, stops)
}

// isAlwaysCold reports whether every path through f passes a cold call.
func (g group) isAlwaysCold(f *ir.Function) bool {
	isCold := func(in *ir.Instr) bool { return in.HasFnAttr(ir.AttrCold) }
	isExit := func(b *ir.Block) bool { return b.NumSuccs() == 0 }
	return g.anyCall(isCold, f) && !f.CFG().HasCycle() && !reachesEnd(f, isExit, isCold)
}

// mustEnd reports whether all functions of the group must make progress, and have no way to but by returning.
// mustprogress does not bind a callee, so it lets a function wait for ever for one that lacks the attribute.
func (g group) mustEnd() bool {
	mayGoOn := func(f *ir.Function) bool {
		return isInexact(f) || !f.HasFnAttr(ir.AttrMustProgress) || f.MemoryEffects().Access().Writes()
	}
	mayWait := func(call *ir.Instr) bool { return !call.WillReturn() && !g.calledBy(call) }
	return !slices.ContainsFunc(g.functions, mayGoOn) && !g.anyCall(mayWait, g.functions...)
}

func willReturn(f *ir.Function) bool {
	return !f.CFG().HasCycle() && !anyInstr(func(in *ir.Instr) bool { return !in.WillReturn() }, f)
}
