package inline

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// expansion is one call on its way to being replaced by a copy of its callee.
type expansion struct {
	call           *ir.Instr
	caller, callee *ir.Function
	mapping        edit.Mapping
	// blocks is the copy, in the callee's order. Only what can run with these arguments is copied.
	blocks []*ir.Block
	copies []copied
	// allocas are those of fixed size that have joined the caller's entry block.
	allocas []*ir.Instr
}

type copied struct{ original, clone *ir.Instr }

// expand inlines a call for which canExpand holds, and returns the instructions that the caller has gained.
func expand(call *ir.Instr) []copied {
	e := &expansion{call: call, caller: call.Func(), callee: call.CalledFunction(), mapping: edit.Mapping{}}
	mergeFunctionAttrs(e.caller, e.callee)
	e.bindArguments()
	e.copyBody()
	e.simplifyCopy()
	e.relocate()
	e.scopeAliases()
	e.adjustCalls()
	e.keepResultPromises()
	e.hoistAllocas()
	if call.Is(ir.OpInvoke) {
		e.forwardExceptions()
	}
	e.connect()
	return e.live()
}

func (e *expansion) live() []copied {
	e.copies = slices.DeleteFunc(e.copies, func(c copied) bool { return c.clone.Erased() })
	return e.copies
}

// bindArguments gives the callee a copy of each byval argument, unless it could not tell the difference.
func (e *expansion) bindArguments() {
	layout := e.caller.Layout()
	for i, arg := range e.callee.Args() {
		actual := e.call.Arg(i)
		attr, byValue := e.call.Attr(ir.Slot(i), ir.AttrByVal)
		align := int64(arg.Attrs().Int(ir.AttrAlign))
		if e.mapping[arg] = actual; !byValue || !e.callee.MemoryEffects().Access().Writes() && facts.At(e.call).WithTree(nil).Align(actual) >= align {
			continue
		}
		own := ir.Before(e.caller.Entry().First()).WithLoc(nil).Name(actual.Name()).Alloca(attr.Type, max(align, layout.PreferredAlign(attr.Type)))
		e.mapping[arg], e.allocas = own, append(e.allocas, own)
		b, size := ir.Before(e.call), e.caller.Context().I64(layout.StoreSize(attr.Type))
		b.CallIntrinsic(intrinsic.LifetimeStart, []*ir.Type{own.Type()}, own)
		transfer := b.CallIntrinsic(intrinsic.Memcpy, []*ir.Type{own.Type(), actual.Type(), size.Type()}, own, actual, size, e.caller.Context().False())
		transfer.AddAttrs(0, ir.AttrAlign.With(uint64(own.Align())))
		if align > 0 {
			transfer.AddAttrs(1, ir.AttrAlign.With(uint64(align)))
		}
	}
}

// copyBody follows the edges that the known arguments leave, which meets each definition before its uses other than phis.
func (e *expansion) copyBody() {
	var pending []*ir.Block
	reach := func(b *ir.Block) {
		if e.mapping[b] == nil {
			e.mapping[b], pending = e.caller.NewUnplacedBlock(suffixed(b.Name())), append(pending, b)
		}
	}
	for reach(e.callee.Entry()); len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		to, term := e.mapping.Block(b), b.Last()
		for in := b.First(); in != term; in = in.Next() {
			e.copyInstr(in, to)
		}
		if term.IsCondBr() || term.Is(ir.OpSwitch) {
			if known, ok := e.mapping.Value(term.Cond()).(*ir.ConstInt); ok {
				reach(term.TargetFor(known))
				jump := ir.AtEnd(to).WithLoc(term.Loc()).Br(e.mapping.Block(term.TargetFor(known)))
				e.copies = append(e.copies, copied{term, jump})
				continue
			}
		}
		for succ := range b.Succs {
			reach(succ)
		}
		e.copyInstr(term, to)
	}
	for b := range e.callee.Blocks {
		if clone := e.mapping[b]; clone != nil {
			e.blocks = append(e.blocks, clone.(*ir.Block))
			clone.(*ir.Block).MoveBefore(nil)
		}
	}
	e.finishCopies()
}

func suffixed(name string) string {
	if name == "" {
		return ""
	}
	return name + ".i"
}

func (e *expansion) copyInstr(in *ir.Instr, to *ir.Block) {
	var clone *ir.Instr
	switch {
	case in.Intrinsic() == intrinsic.ConvergenceEntry:
		token, _ := e.call.Bundle("convergencectrl")
		e.mapping[in] = token[0]
		return
	case in.IsPhi():
		clone = ir.NewInstr(ir.OpPhi, in.Type())
		clone.SetFlags(in.Flags())
		clone.CopyMetadata(in)
	default:
		clone = in.CloneMapped(e.mapping.Value)
	}
	if clone.MoveToEnd(to); !in.IsPhi() && !in.IsTerminator() {
		if known := fold.Instr(clone); known != nil && edit.IsDead(clone) {
			clone.Erase()
			e.mapping[in] = known
			return
		}
	}
	clone.SetName(suffixed(in.Name()))
	e.mapping[in], e.copies = clone, append(e.copies, copied{in, clone})
}

// finishCopies fills in what may refer forward: the entries of phis, and debug records.
func (e *expansion) finishCopies() {
	for _, c := range e.copies {
		for _, r := range c.original.DebugRecords() {
			c.clone.AddDebugRecord(r.Clone(func(v ir.Value) ir.Value {
				if _, local := v.(ir.Local); local && e.mapping[v] == nil {
					return ir.Poison(v.Type())
				}
				return e.mapping.Value(v)
			}))
		}
		if !c.original.IsPhi() {
			continue
		}
		for pred, v := range c.original.Incoming {
			from, reached := e.mapping[pred].(*ir.Block)
			if !reached || from.Last().OperandIndex(c.clone.Block()) < 0 || from.NumSuccs() == 1 && c.clone.IncomingIndex(from) >= 0 {
				continue
			}
			c.clone.AddIncoming(e.mapping.Value(v), from)
		}
	}
}

// simplifyCopy folds what the arguments have made redundant, and joins the blocks that are left in a row.
func (e *expansion) simplifyCopy() {
	// The copy is not connected yet, so nothing may be concluded from its place in the caller.
	simplifier := simplify.With(facts.In(e.caller).WithTree(nil))
	for _, c := range e.copies {
		if c.clone.IsTerminator() || c.clone.Type().IsVoid() {
			continue
		}
		if v := simplifier.Instr(c.clone); v != nil && v != ir.Value(c.clone) {
			if c.clone.ReplaceAllUsesWith(v); edit.IsDead(c.clone) {
				c.clone.Erase()
			}
		}
	}
	folded := false
	for _, b := range e.blocks {
		if term := b.Last(); (term.IsCondBr() || term.Is(ir.OpSwitch)) && ir.IsConstant(term.Cond()) {
			folded = edit.FoldTerminator(b, edit.KeepPhis) || folded
		}
	}
	if folded {
		e.eraseUnreachable()
	}
	for _, b := range e.blocks[1:] {
		if !b.Erased() && b.HasOneUse() && edit.CanMergeIntoPred(b) {
			b.MergeIntoPred()
		}
	}
	e.blocks = slices.DeleteFunc(e.blocks, (*ir.Block).Erased)
	e.live()
}

func (e *expansion) eraseUnreachable() {
	reached := map[*ir.Block]bool{e.blocks[0]: true}
	for order := e.blocks[:1:1]; len(order) > 0; order = order[1:] {
		for succ := range order[0].Succs {
			if !reached[succ] {
				reached[succ], order = true, append(order, succ)
			}
		}
	}
	edit.EraseDeadBlocks(slices.DeleteFunc(slices.Clone(e.blocks), func(b *ir.Block) bool { return reached[b] }), edit.KeepPhis)
}

// adjustCalls keeps "tail" only where the inlined call had it too: otherwise the copy may touch the caller's stack.
func (e *expansion) adjustCalls() {
	for _, c := range e.copies {
		if kind := c.clone.TailKind(); kind == ir.Tail || kind == ir.MustTail {
			c.clone.SetTailKind(ir.TailNone)
			if outer := e.call.TailKind(); (outer == ir.Tail || outer == ir.MustTail) && len(e.allocas) == 0 {
				c.clone.SetTailKind(ir.Tail)
			}
		}
		if c.clone.Is(ir.OpCall) && e.call.HasFnAttr(ir.AttrNoUnwind) && !c.clone.HasFnAttr(ir.AttrNoUnwind) {
			c.clone.AddAttrs(ir.FnSlot, ir.AttrNoUnwind.Attr())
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

// hoistAllocas moves allocas of fixed size to the caller's entry, with markers for the life that they had. The others are freed on return.
func (e *expansion) hoistAllocas() {
	start, position, dynamic := e.blocks[0], e.caller.Entry().First(), false
	ending, starting := e.allocas, []*ir.Instr(nil)
	for _, c := range e.copies {
		switch alloca := c.clone; {
		case !alloca.Is(ir.OpAlloca):
		case !alloca.HasUses():
			alloca.Erase()
		case !c.original.Block().IsEntry() || !ir.IsConstant(alloca.Operand(0)) || alloca.Marked(ir.MarkInAlloca):
			dynamic = true
		default:
			if alloca.MoveBefore(position); !alloca.Marked(ir.MarkSwiftError) && !slices.ContainsFunc(ir.UserList(alloca), (*ir.Instr).IsLifetimeMarker) {
				starting = append(starting, alloca)
			}
		}
	}
	b := ir.Before(start.First()).WithLoc(e.call.Loc())
	for _, alloca := range slices.Backward(starting) {
		b.CallIntrinsic(intrinsic.LifetimeStart, []*ir.Type{alloca.Type()}, alloca)
	}
	var stack ir.Value
	if dynamic {
		pointer := e.caller.Context().Ptr(e.caller.Layout().AllocaAddrSpace())
		stack = b.MoveBefore(start.First()).Name("savedstack").CallIntrinsic(intrinsic.StackSave, []*ir.Type{pointer})
	}
	for _, ret := range e.returns() {
		for _, alloca := range slices.Concat(ending, starting) {
			b.MoveBefore(ret).CallIntrinsic(intrinsic.LifetimeEnd, []*ir.Type{alloca.Type()}, alloca)
		}
		if dynamic {
			b.MoveBefore(ret).CallIntrinsic(intrinsic.StackRestore, []*ir.Type{stack.Type()}, stack)
		}
	}
}

// connect puts the copy in the place of the call.
func (e *expansion) connect() {
	call, rets, start := e.call, e.returns(), e.blocks[0]
	if len(e.blocks) == 1 && len(rets) == 1 {
		e.splice(rets[0])
		return
	}
	head := call.Block()
	if call.Is(ir.OpInvoke) {
		call.UnwindDest().RemovePhiEdge(head)
	}
	after := call.SplitBefore(e.callee.Name() + ".exit")
	head.Last().SetSucc(0, start)
	for _, b := range e.blocks {
		b.MoveBefore(after)
	}
	var result ir.Value = ir.Poison(call.Type())
	if call.HasUses() && len(rets) == 1 {
		result = rets[0].Operand(0)
	} else if call.HasUses() && len(rets) > 1 {
		phi := after.NewPhi(call.Type(), "")
		for _, ret := range rets {
			phi.AddIncoming(ret.Operand(0), ret.Block())
		}
		ir.TakeName(phi, call)
		result = phi
	}
	for _, ret := range rets {
		ir.Before(ret).Br(after)
		ret.Erase()
	}
	e.removeCall(result)
	if len(rets) == 1 {
		last := after.SinglePred()
		for in := range last.Backward {
			if !in.IsTerminator() {
				moveWithRecords(in, after.First())
			}
		}
		last.ReplaceAllUsesWith(after)
		last.Erase()
		if last == start {
			start = after
		}
	}
	if edit.CanMergeIntoPred(start) {
		start.MergeIntoPred()
	}
}

// splice is connect for a copy of one block.
func (e *expansion) splice(ret *ir.Instr) {
	var result ir.Value = ir.Poison(e.call.Type())
	if ret.NumOperands() > 0 {
		result = ret.Operand(0)
	}
	for in := range ret.Block().Instrs {
		records := in.DebugRecords()
		for _, r := range records {
			e.call.AddDebugRecord(r)
		}
		if in != ret {
			loc := in.Loc()
			ir.Before(e.call).Insert(in).SetLoc(loc)
		}
	}
	ret.Block().Erase()
	if e.call.Is(ir.OpInvoke) {
		e.call.UnwindDest().RemovePhiEdge(e.call.Block())
	}
	e.removeCall(result)
}

func (e *expansion) removeCall(result ir.Value) {
	if e.call.Is(ir.OpInvoke) {
		unwind := e.call.UnwindDest()
		ir.Before(e.call).Br(e.call.Succ(0))
		defer func() {
			if !unwind.HasUses() {
				edit.FoldSinglePredPhis(unwind)
			}
		}()
	}
	if result == ir.Value(e.call) {
		result = ir.Poison(result.Type()) // Only unreachable code passes a call its own result.
	}
	e.call.ReplaceAndErase(result)
}

func moveWithRecords(in, before *ir.Instr) {
	records := in.DebugRecords()
	in.MoveBefore(before)
	for _, r := range records {
		in.AddDebugRecord(r)
	}
}
