package functionattrs

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// inferBehaviour proves the attributes of a function as a whole. alone means that it is an SCC by itself.
func (g group) inferBehaviour(alone bool) {
	if !g.anyInstr(func(in *ir.Instr) bool { return in.IsConvergent() && !g.calledBy(in) }) && g.exact() {
		for _, f := range g {
			f.RemoveAttrs(ir.FnSlot, ir.AttrConvergent)
		}
	}
	for _, f := range g {
		if isInexact(f) {
			continue
		}
		grant(f, ir.AttrNoReturn, !canReturn(f, func(in *ir.Instr) bool { return in.Is(ir.OpCall) && in.HasFnAttr(ir.AttrNoReturn) }))
		grant(f, ir.AttrCold, !f.HasFnAttr(ir.AttrHot) && isAlwaysCold(f))
		grant(f, ir.AttrWillReturn, willReturn(f))
	}
	g.grantUnless(ir.AttrNoUnwind, mayUnwind)
	g.grantUnless(ir.AttrNoFree, func(in *ir.Instr) bool { return in.IsCall() && !in.HasFnAttr(ir.AttrNoFree) })
	g.grantUnless(ir.AttrNoSync, maySynchronize)
	if alone && g.exact() {
		grant(g[0], ir.AttrNoRecurse, !g.anyInstr(mayCallBack))
	}
	for _, f := range g {
		grant(f, ir.AttrNoSync, f.MemoryEffects() == 0 && !f.HasFnAttr(ir.AttrConvergent))
		grant(f, ir.AttrNoFree, !f.MemoryEffects().Access().Writes())
		grant(f, ir.AttrMustProgress, f.HasFnAttr(ir.AttrWillReturn))
	}
}

func grant(f *ir.Function, kind ir.AttrKind, proven bool) {
	if proven && !f.HasFnAttr(kind) {
		f.AddAttrs(ir.FnSlot, kind.Attr())
	}
}

// grantUnless gives all functions an attribute, unless an instruction other than a call within the group breaks it.
func (g group) grantUnless(kind ir.AttrKind, breaks func(*ir.Instr) bool) {
	open := slices.DeleteFunc(slices.Clone(g), func(f *ir.Function) bool { return f.HasFnAttr(kind) })
	if open.exact() && !open.anyInstr(func(in *ir.Instr) bool {
		return breaks(in) && (!g.calledBy(in) || in.Is(ir.OpInvoke) && kind == ir.AttrNoUnwind)
	}) {
		for _, f := range open {
			grant(f, kind, true)
		}
	}
}

// mayUnwind counts an invoke whose pad does not catch everything, since the search for a handler then goes on past the function.
func mayUnwind(in *ir.Instr) bool {
	if !in.Is(ir.OpInvoke) || in.HasFnAttr(ir.AttrNoUnwind) {
		return in.MayThrow() || in.Is(ir.OpCleanupPad)
	}
	pad := in.UnwindDest().FirstNonPhi()
	catchesAll := func(clause ir.Value) bool { return ir.IsZero(clause) && clause.Type().Len() == 0 }
	return pad.Is(ir.OpLandingPad) && !slices.ContainsFunc(pad.OperandList(), catchesAll)
}

func maySynchronize(in *ir.Instr) bool {
	switch {
	case in.IsVolatile():
		return true
	case in.Is(ir.OpFence):
		return in.SyncScope() != "singlethread"
	case in.IsCall():
		return !in.HasFnAttr(ir.AttrNoSync) && !in.IsMemIntrinsic()
	}
	return in.Ordering() > ir.Unordered
}

func mayCallBack(in *ir.Instr) bool {
	callee := in.CalledFunction()
	return in.IsCall() && (callee == nil || callee == in.Func() ||
		!callee.HasFnAttr(ir.AttrNoRecurse) && (!callee.IsDeclaration() || !callee.HasFnAttr(ir.AttrNoCallback)))
}

// blocksBefore returns the blocks that can run to their ends without passing an instruction that stops.
func blocksBefore(f *ir.Function, stops func(*ir.Instr) bool) (passed []*ir.Block) {
	seen := make([]bool, f.NumBlockIDs())
	for pending := []*ir.Block{f.Entry()}; len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		in := b.First()
		for in != nil && !stops(in) {
			in = in.Next()
		}
		if in != nil {
			continue
		}
		passed = append(passed, b)
		for succ := range b.Succs {
			if !seen[succ.ID()] {
				seen[succ.ID()], pending = true, append(pending, succ)
			}
		}
	}
	return passed
}

func canReturn(f *ir.Function, stops func(*ir.Instr) bool) bool {
	return slices.ContainsFunc(blocksBefore(f, stops), func(b *ir.Block) bool { return b.Last().Is(ir.OpRet) })
}

func isAlwaysCold(f *ir.Function) bool {
	isCold := func(in *ir.Instr) bool { return in.HasFnAttr(ir.AttrCold) }
	return group{f}.anyInstr(isCold) && !f.CFG().HasCycle() && !slices.ContainsFunc(blocksBefore(f, isCold), func(b *ir.Block) bool { return b.NumSuccs() == 0 })
}

func willReturn(f *ir.Function) bool {
	if f.HasFnAttr(ir.AttrMustProgress) && !f.MemoryEffects().Access().Writes() {
		return true // It has no way to make progress but to return.
	}
	return !f.CFG().HasCycle() && !(group{f}).anyInstr(func(in *ir.Instr) bool { return !in.WillReturn() })
}
