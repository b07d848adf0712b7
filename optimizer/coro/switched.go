package coro

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/target"
)

// switched is the switched-resume lowering, which C++ uses. One function resumes the coroutine and one destroys it,
// wherever it has stopped. The frame holds the index of that suspension, and both start with a switch on it.
type switched struct {
	*coroutine
	points []*point
	// final is a final suspension, or nil.
	final *point
	// transfers are the calls with which the coroutine resumes another as it leaves.
	transfers []*ir.Instr

	// index is nil if there is only one suspension. memory holds the start of the allocation, if the frame is not sure
	// to be aligned there.
	index, memory *field
	indexType     *ir.Type
	parts         [numRoles]*ir.Function
}

// point is a suspension of a switched-resume coroutine.
type point struct {
	// save is the call from which on the coroutine counts as suspended here.
	save  *ir.Instr
	index int
	// resume is nil for a final suspension.
	resume, destroy *ir.Block
}

func (s *switched) isolate() {
	if foreign := s.calls(intrinsic.CoroSuspendRetcon, intrinsic.CoroSuspendAsync); foreign != nil {
		refuse(s.Run, foreign[0], "with llvm.coro.id, each suspension must be an llvm.coro.suspend")
	}
	next := s.lowerAwaits()
	suspends := s.calls(intrinsic.CoroSuspend)
	s.points = make([]*point, len(suspends))
	// From the end, so that splitting a block moves each instruction once.
	for i, call := range slices.Backward(suspends) {
		pt := &point{save: s.saveOf(call), index: i}
		comebacks := []outcome{destroyed, resumed}
		if constantArg(s.Run, call, 1) != 0 {
			comebacks = comebacks[:1] // To resume at a final suspension is undefined.
		}
		postponeArithmetic(call)
		fork := forkAt(call, comebacks...)
		if pt.destroy = fork.entries[0]; len(comebacks) > 1 {
			pt.resume = fork.entries[1]
		}
		if handle := next[call]; handle != nil {
			s.transferBefore(fork.leave.Last(), handle)
		}
		s.points[i], s.suspensions = pt, append(s.suspensions, fork)
	}
	s.separateOutcomes()
	for _, call := range slices.Backward(s.transfers) {
		if !call.Erased() {
			call.Next().SplitBefore("after.transfer")
			s.stops = append(s.stops, call.Block())
		}
	}
}

// saveOf returns the llvm.coro.save of a suspension, which it makes if that is implied.
func (s *switched) saveOf(suspend *ir.Instr) *ir.Instr {
	save, _ := suspend.Arg(0).(*ir.Instr)
	switch {
	case save == nil:
		return ir.Before(suspend).CallIntrinsic(intrinsic.CoroSave, nil, s.begin)
	case save.Intrinsic() != intrinsic.CoroSave || !save.HasOneUse():
		refuse(s.Run, suspend, "each llvm.coro.suspend needs an llvm.coro.save of its own, or none")
	}
	return save
}

// separateOutcomes gives the edges of each fork code of their own, and forgets the forks that prove unreachable.
func (s *switched) separateOutcomes() {
	for _, fork := range s.suspensions {
		fork.fork = fork.leave.SinglePred() // An earlier suspension in the same block has split it.
		for _, b := range append([]*ir.Block{fork.leave}, fork.entries...) {
			threadOutcome(b)
		}
	}
	edit.EraseUnreachableBlocks(s.f, edit.FoldPhis)
	s.suspensions = slices.DeleteFunc(s.suspensions, func(fork *suspension) bool { return fork.fork.Erased() })
	s.points = slices.DeleteFunc(s.points, func(pt *point) bool { return pt.destroy.Erased() })
	if i := slices.IndexFunc(s.points, func(pt *point) bool { return pt.resume == nil }); i >= 0 {
		s.final = s.points[i]
	}
}

// lowerAwaits turns each llvm.coro.await.suspend into a call of its wrapper, which may now be inlined: its variables
// can no longer end up in the frame. It returns the handles that suspensions transfer to.
func (s *switched) lowerAwaits() (next map[*ir.Instr]ir.Value) {
	next = map[*ir.Instr]ir.Value{}
	c := s.f.Context()
	awaits := s.calls(intrinsic.CoroAwaitSuspendVoid, intrinsic.CoroAwaitSuspendBool, intrinsic.CoroAwaitSuspendHandle)
	for _, await := range awaits {
		spec, result := await.CallSpec(), await.Type()
		transfers := await.Intrinsic() == intrinsic.CoroAwaitSuspendHandle
		if transfers {
			result = c.Ptr(0)
		}
		spec.Callee, spec.Args = spec.Args[2], spec.Args[:2]
		spec.Signature, spec.Attrs = c.Func(result, []*ir.Type{c.Ptr(0), c.Ptr(0)}, false), spec.Attrs.Set(2, nil)
		if wrapper, ok := spec.Callee.(*ir.Function); ok {
			spec.CallConv = wrapper.CallConv()
		}
		call := edit.ReplaceCall(await, spec)
		if branch := call.SoleUser(); branch != nil && branch.IsCondBr() {
			splitCriticalEdges(branch) // What is loaded for the way on must not be loaded on the way out.
		}
		if !transfers {
			continue
		}
		if call.IsTerminator() {
			splitCriticalEdges(call)
		}
		if suspend := suspendAfter(call); suspend != nil {
			next[suspend] = call
		} else if call.IsTerminator() {
			s.transferBefore(call.Succ(0).InsertionPoint(), call)
		} else {
			s.transferBefore(call.Next(), call)
		}
	}
	return next
}

// transferBefore resumes another coroutine. An exception from that is none of this coroutine's, which is suspended.
func (s *switched) transferBefore(in *ir.Instr, handle ir.Value) {
	b := ir.Before(in)
	s.transfers = append(s.transfers, b.Insert(ir.NewCall(ir.CallSpec{
		Op: ir.OpCall, Signature: partSignature(s.f.Context()), Callee: lookUpPart(b, handle, resumePart),
		Args: []ir.Value{handle}, CallConv: partConvention,
	})))
}

func (s *switched) reserve(fr *frame) {
	c := s.f.Context()
	fr.append(&field{size: headerSize(fr.layout), align: fr.layout.Align(c.Ptr(0))})
	if promise := promiseOf(s.Run, s.id); promise != nil {
		fr.fields[promise] = fr.append(fieldOf(promise))
	}
	if len(s.points) > 1 {
		const indicesInByte = 256
		if s.indexType = c.Int(8); s.points[len(s.points)-1].index >= indicesInByte {
			s.indexType = c.Int(32)
		}
		s.index = fr.addFor(s.indexType)
	}
}

// allocatedAlign returns the alignment that the front end promises of the memory for the frame.
func (s *switched) allocatedAlign() int64 {
	if ir.IsZero(s.id.Arg(idAlign)) {
		return headerSize(s.f.Layout())
	}
	return alignmentArg(s.Run, s.id, idAlign)
}

func (s *switched) outline() []*ir.Function {
	c, fr := s.f.Context(), s.frame
	slack := fr.slack(s.allocatedAlign())
	if slack > 0 {
		s.memory = fr.append(&field{size: pointerSize(fr.layout), align: fr.layout.Align(c.Ptr(0))})
	}
	for _, call := range s.calls(intrinsic.CoroSize) {
		call.ReplaceAndErase(ir.Int(call.Type(), fr.size+slack))
	}
	for _, call := range s.calls(intrinsic.CoroAlign) {
		call.ReplaceAndErase(ir.Int(call.Type(), fr.align))
	}
	for _, pt := range s.points {
		s.markSuspended(ir.Before(pt.save), s.begin, pt)
	}
	for _, save := range s.calls(intrinsic.CoroSave) {
		save.Erase()
	}
	roles := []role{resumePart, destroyPart}
	if len(s.calls(intrinsic.CoroAlloc)) > 0 {
		roles = append(roles, cleanupPart)
	}
	for _, r := range roles {
		s.parts[r] = newSibling(s.f, [...]string{".resume", ".destroy", ".cleanup"}[r], partSignature(c))
		s.parts[r].SetCallConv(partConvention)
		s.parts[r].AddAttrs(ir.FnSlot, bodyAttrs(s.f)...)
		s.parts[r].AddAttrs(0, framePromises(fr.size, fr.align)...)
	}
	for _, r := range roles {
		s.fill(r)
	}
	return slices.Clone(s.parts[:len(roles)])
}

// markSuspended records where the coroutine stops. A nil point is a final suspension that has been optimized away.
func (s *switched) markSuspended(b *ir.Builder, handle ir.Value, pt *point) {
	if pt == nil || pt.resume == nil {
		b.Store(ir.Zero(handle.Type()), headerField(b, handle, resumePart), 0)
	}
	if pt != nil && s.index != nil {
		s.index.store(b, handle, ir.Int(s.indexType, int64(pt.index)), "index")
	}
}

// entriesOf returns the suspensions from which a part goes on, and where.
func (s *switched) entriesOf(r role) (points []*point, entries []*ir.Block) {
	onlyWhenComplete := s.f.HasFnAttr(ir.AttrCoroOnlyDestroyWhenComplete) && s.final != nil
	for _, pt := range s.points {
		entry := pt.destroy
		if r == resumePart {
			entry = pt.resume
		} else if onlyWhenComplete && pt.resume != nil {
			entry = nil
		}
		if entry != nil {
			points, entries = append(points, pt), append(entries, entry)
		}
	}
	return points, entries
}

func (s *switched) fill(r role) {
	f := s.parts[r]
	f.Arg(0).SetName("frame")
	entry := ir.AtEnd(f.NewBlock("entry"))
	points, entries := s.entriesOf(r)
	p := s.copyPart(f, f.Arg(0), entries, func(p *part) {
		switch len(entries) {
		case 0:
			entry.Unreachable()
		case 1:
			entry.Br(p.mapping.Block(entries[0]))
		default: // The index is one of these, so the first can be the default.
			dispatch := entry.Switch(s.index.load(entry, p.handle, s.indexType, "index"), p.mapping.Block(entries[0]))
			for i, pt := range points[1:] {
				dispatch.AddCase(ir.Int(s.indexType, int64(pt.index)).(*ir.ConstInt), p.mapping.Block(entries[i+1]))
			}
		}
	})
	for _, call := range ownCalls(f, intrinsic.CoroFree) {
		call.ReplaceAndErase(s.memoryToFree(ir.Before(call), p.handle, r))
	}
	s.leavePart(p)
	p.describeFrame(s)
	giveOwnScopes(f, s.f)
}

// memoryToFree returns the allocation that holds the frame, or null if that was elided.
func (s *switched) memoryToFree(b *ir.Builder, handle ir.Value, r role) ir.Value {
	null := ir.Zero(handle.Type())
	if r == cleanupPart {
		return null
	}
	memory := s.allocationOf(b, handle)
	if r == resumePart && s.parts[cleanupPart] != nil {
		// The coroutine runs off its end. This part serves both kinds of frame, and the header tells which this is.
		onHeap := b.Cmp(ir.IntEQ, loadPart(b, handle, destroyPart), s.parts[destroyPart])
		return b.Select(onHeap, memory, null)
	}
	return memory
}

func (s *switched) allocationOf(b *ir.Builder, handle ir.Value) ir.Value {
	if s.memory == nil {
		return handle
	}
	return s.memory.load(b, handle, handle.Type(), "memory")
}

// leavePart gives a part its returns.
func (s *switched) leavePart(p *part) {
	for _, end := range ownCalls(p.function, intrinsic.CoroEnd) {
		if s.unwinds(end) {
			s.markSuspended(ir.Before(end), p.handle, s.final) // It is done, and is yet to be destroyed.
			leaveFunclet(end)
		} else {
			leaveAfter(end).Ret(nil)
		}
		end.Erase()
	}
	for _, transfer := range s.transfers {
		if call, ok := p.mapping[transfer].(*ir.Instr); ok {
			// Coroutines may resume each other without end, and must not use up the stack.
			if leaveAfter(call).Ret(nil); target.Of(s.f).GuaranteesTailCalls(s.f) {
				call.SetTailKind(ir.MustTail)
			}
		}
	}
	for b := range s.f.Blocks {
		if copied, ok := p.mapping[b].(*ir.Block); ok && b.Last().Is(ir.OpRet) {
			stop := copied.Last()
			ir.Before(stop).Ret(nil)
			stop.Erase()
		}
	}
}

// finishRamp keeps llvm.coro.id, alloc, begin and free, with which the frame can still be elided.
func (s *switched) finishRamp() {
	c, b := s.f.Context(), ir.Before(s.begin.Next())
	b.Store(s.parts[resumePart], headerField(b, s.begin, resumePart), 0)
	var destroy ir.Value = s.parts[destroyPart]
	if s.parts[cleanupPart] != nil {
		onHeap := b.CallIntrinsic(intrinsic.CoroAlloc, nil, s.id)
		destroy = b.Select(onHeap, destroy, s.parts[cleanupPart])
	} else {
		s.parts[cleanupPart] = s.parts[destroyPart]
	}
	b.Store(destroy, headerField(b, s.begin, destroyPart), 0)
	if memory := s.begin.Arg(1); s.memory != nil {
		s.memory.store(b, s.begin, memory, "memory")
		edit.SetArg(s.begin, 1, s.frame.alignedIn(ir.Before(s.begin), memory))
	}
	tree := dom.Of(s.f)
	for _, call := range s.calls(intrinsic.CoroFree) {
		if tree.Available(s.begin, call) {
			call.SetOperand(0, s.id)
			edit.SetArg(call, 1, s.allocationOf(ir.Before(call), s.begin))
		} else if call.Arg(0) != ir.Value(s.id) {
			call.ReplaceAndErase(call.Arg(1))
		}
	}
	for _, end := range s.calls(intrinsic.CoroEnd) {
		if s.unwinds(end) && tree.Available(s.begin, end) {
			s.markSuspended(ir.Before(end), s.begin, s.final)
		}
		end.Erase()
	}
	table := ir.Aggregate(c.Array(c.Ptr(0), uint64(numRoles)), s.parts[0], s.parts[1], s.parts[2])
	edit.SetArg(s.id, idPromise, ir.Zero(c.Ptr(0)))
	edit.SetArg(s.id, idParts, newConstant(s.f.Module(), s.f.Name()+".parts", table))
	if s.f.Type() == c.Ptr(0) {
		edit.SetArg(s.id, idCoroutine, s.f)
	}
	s.id.AddAttrs(ir.FnSlot, ir.AttrNoMerge.Attr()) // Two inlined copies are two coroutines.
	s.begin.RemoveAttrs(ir.FnSlot, ir.AttrNoDuplicate)
	s.begin.AddAttrs(ir.RetSlot, ir.AttrNonNull.Attr())
}
