package coro

import (
	"slices"
	"strconv"

	"github.com/lithe/lithe/analysis/cycles"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// NewSplit returns coro-split. For each coroutine it
//
//  1. gives every suspension an edge on which the coroutine leaves, and edges on which it comes back (suspend.go);
//  2. finds the code that can run after it has come back (resumed.go), and the values (crossing.go) and allocas
//     (locals.go) which that code needs from before;
//  3. lays those out in a frame (frame.go), and stores each value there when it is computed (spill.go);
//  4. copies the resumed code into the parts, with loads for those values (part.go);
//  5. deletes the edges that come back, which leaves the ramp.
//
// What differs between the ways of resuming is in switched.go and continuation.go.
func NewSplit(p *pass.Params) pass.SCC {
	shareSlots := p.Switch("reuse-storage", "coro-reuse-storage", true,
		"Let variables of a coroutine that never live at once share a place in its frame")
	return func(unit *pass.SCCUnit) {
		for _, f := range unit.Functions {
			if !f.HasFnAttr(ir.AttrPresplitCoroutine) {
				continue
			}
			// A debugger expects each variable of unoptimized code to keep its value.
			c := &coroutine{Run: unit.Run, f: f, shareSlots: shareSlots && !f.HasFnAttr(ir.AttrOptNone)}
			parts := c.split()
			if !f.HasFnAttr(ir.AttrPresplitCoroutine) {
				for _, changed := range append(parts, f) {
					unit.References.Update(changed)
					unit.Revisit(changed)
				}
			}
		}
	}
}

// lowering is a way to resume a coroutine.
type lowering interface {
	// isolate gives each suspension its edges.
	isolate()
	// reserve puts the lowering's own fields into an empty frame.
	reserve(fr *frame)
	// outline makes the parts.
	outline() []*ir.Function
	// finishRamp lowers what is left in the ramp, which no longer has the edges that come back.
	finishRamp()
}

// coroutine is the work on one function.
type coroutine struct {
	*pass.Run
	f          *ir.Function
	shareSlots bool

	id, begin   *ir.Instr
	suspensions []*suspension
	// handsOver means that other code may resume or destroy the coroutine before the ramp has returned.
	handsOver bool
	// stops are the blocks at whose end a part is left, although the ramp goes on.
	stops []*ir.Block
	// parameterCopies are the variables that stand for byval arguments.
	parameterCopies []*ir.Instr

	code  *resumedCode
	frame *frame
}

func (c *coroutine) split() []*ir.Function {
	pinThreadLocals(c.f)
	edit.EraseUnreachableBlocks(c.f, edit.FoldPhis)
	if !c.findBegin() {
		c.lowerWithoutFrame()
		return nil
	}
	how := c.chooseLowering()
	for _, call := range c.calls(intrinsic.CoroFrame) {
		call.ReplaceAndErase(c.begin)
	}
	c.gatherAllocas()
	c.handsOver = c.calls(intrinsic.CoroSave, intrinsic.CoroAwaitSuspendVoid, intrinsic.CoroAwaitSuspendBool,
		intrinsic.CoroAwaitSuspendHandle) != nil
	how.isolate()
	c.separateEnds()
	c.separateResults()

	c.code = resumedCodeOf(c)
	c.frame = newFrame(c.f.Layout())
	how.reserve(c.frame)
	values, locals := c.crossingValues(), c.crossingLocals()
	c.frame.layOut(values, locals, c.shareSlots)
	c.spill(values)
	parts := how.outline()
	c.Remark(pass.Passed, c.begin, "CoroSplit", "Split '{function}' (frame_size={frame_size}, align={align})",
		c.f.Name(), strconv.FormatInt(c.frame.size, 10), strconv.FormatInt(c.frame.align, 10))

	c.reduceToRamp(locals)
	how.finishRamp()
	c.f.RemoveAttrs(ir.FnSlot, ir.AttrPresplitCoroutine, ir.AttrCoroOnlyDestroyWhenComplete)
	for _, f := range append(parts, c.f) {
		tidy(f)
	}
	return parts
}

// calls returns the calls of some intrinsics that belong to this coroutine, and not to an inlined ramp.
func (c *coroutine) calls(ids ...intrinsic.ID) []*ir.Instr { return ownCalls(c.f, ids...) }

func ownCalls(f *ir.Function, ids ...intrinsic.ID) (calls []*ir.Instr) {
	for in := range f.Instrs {
		if slices.Contains(ids, in.Intrinsic()) && !isSplitID(in) && !isSplitID(firstArg(in)) {
			calls = append(calls, in)
		}
	}
	return calls
}

func (c *coroutine) findBegin() bool {
	unbuilt := c.calls(intrinsic.CoroIDAsync, intrinsic.CoroBeginCustomAbi, intrinsic.CoroAllocaAlloc)
	if len(unbuilt) > 0 {
		refuse(c.Run, unbuilt[0], unbuilt[0].Intrinsic().String()+" is not implemented in lithe")
	}
	begins := c.calls(intrinsic.CoroBegin)
	if len(begins) == 0 {
		return false
	}
	c.begin = begins[0]
	if c.id, _ = c.begin.Arg(0).(*ir.Instr); len(begins) > 1 || c.id == nil || !isUnsplitID(c.id) {
		refuse(c.Run, c.begin, "there must be one llvm.coro.begin, which takes the token of an llvm.coro.id")
	}
	return true
}

func (c *coroutine) chooseLowering() lowering {
	if c.id.Intrinsic() == intrinsic.CoroID {
		return &switched{coroutine: c}
	}
	return newContinuation(c)
}

// lowerWithoutFrame is for a coroutine that never begins, as when its allocation is known to fail.
func (c *coroutine) lowerWithoutFrame() {
	suspends := c.calls(intrinsic.CoroSuspend, intrinsic.CoroSuspendRetcon, intrinsic.CoroSuspendAsync)
	if suspends != nil {
		c.Remark(pass.Missed, suspends[0], "CoroSplit", "'{function}' not split: it has no llvm.coro.begin", c.f.Name())
		return
	}
	calls := c.calls(intrinsic.CoroID, intrinsic.CoroAlloc, intrinsic.CoroSize, intrinsic.CoroAlign, intrinsic.CoroFree,
		intrinsic.CoroIsInRamp, intrinsic.CoroEnd, intrinsic.CoroIDRetcon, intrinsic.CoroIDRetconOnce)
	for _, call := range calls {
		switch t := call.Type(); {
		case t.IsVoid():
			call.Erase()
		case t.IsInt():
			call.ReplaceAndErase(ir.Int(t, 1)) // It allocates, as little as can be, and never leaves the ramp.
		default:
			call.ReplaceAndErase(ir.Zero(t))
		}
	}
	c.f.RemoveAttrs(ir.FnSlot, ir.AttrPresplitCoroutine)
}

// gatherAllocas puts all variables of fixed size at the start of the entry block, where splitting blocks leaves them.
// A byval argument is such a variable too, but lies in memory that ends with the ramp, so it gets a copy.
func (c *coroutine) gatherAllocas() {
	var allocas []*ir.Instr
	loops := cycles.Of(c.f)
	for in := range c.f.Instrs {
		if hasFixedSize(in) && loops.Innermost(in.Block()) == nil {
			allocas = append(allocas, in)
		}
	}
	for _, alloca := range slices.Backward(allocas) {
		if first := c.f.Entry().First(); first != alloca {
			alloca.MoveBefore(first)
		}
	}
	for _, arg := range c.f.Args() {
		if t := arg.Attrs().Type(ir.AttrByVal); t != nil && arg.HasUses() {
			b := ir.Before(c.f.Entry().First()).WithLoc(nil)
			align := max(int64(arg.Attrs().Int(ir.AttrAlign)), c.f.Layout().Align(t))
			own := b.Name(suffixed(arg.Name(), ".copy")).Alloca(t, align)
			arg.ReplaceAllUsesWith(b.Cast(ir.OpAddrSpaceCast, own, arg.Type()))
			copyMemory(b, own, arg, allocaSize(own))
			c.parameterCopies = append(c.parameterCopies, own)
		}
	}
	if !edit.CanSplitBefore(c.begin) {
		refuse(c.Run, c.begin, "an intrinsic that must stay in the entry block follows llvm.coro.begin")
	}
}

// separateEnds makes each llvm.coro.end the last thing in its block, and each llvm.coro.free the first, so that all of
// a block runs in the same parts, and either with the frame or without.
func (c *coroutine) separateEnds() {
	for _, call := range slices.Backward(c.calls(intrinsic.CoroFree)) {
		call.SplitBefore("frame.free")
	}
	for _, end := range slices.Backward(c.calls(intrinsic.CoroEnd)) {
		end.Next().SplitBefore("after.end")
	}
	for _, end := range c.calls(intrinsic.CoroEnd) {
		if _, inFunclet := end.Bundle("funclet"); inFunclet || !c.unwinds(end) {
			c.stops = append(c.stops, end.Block())
		}
	}
}

// unwinds reports whether an llvm.coro.end is reached by an exception.
func (c *coroutine) unwinds(end *ir.Instr) bool { return constantArg(c.Run, end, 1) != 0 }

// separateResults gives the result of each invoke and callbr blocks of its own, in which it can be stored.
func (c *coroutine) separateResults() {
	for b := range c.f.Blocks {
		if term := b.Last(); term.IsCall() && term.HasUses() {
			splitCriticalEdges(term)
		}
	}
}

func splitCriticalEdges(term *ir.Instr) {
	for i := range term.NumSuccs() {
		if edit.IsCritical(term, i) && edit.CanSplitEdge(term, i) {
			edit.SplitEdge(term, i)
		}
	}
}

// reduceToRamp makes the coroutine's own function leave at its first suspension.
func (c *coroutine) reduceToRamp(locals []*local) {
	for _, s := range c.suspensions {
		s.fork.Last().Erase()
		ir.AtEnd(s.fork).Br(s.leave)
	}
	for _, call := range c.calls(intrinsic.CoroIsInRamp) {
		call.ReplaceAndErase(c.f.Context().True())
	}
	edit.EraseUnreachableBlocks(c.f, edit.FoldPhis)
	for _, l := range locals {
		address := moveToFrame(c.Run, l.alloca, c.begin, c.frame.fields[l.alloca].offset)
		for _, record := range ir.RecordsOf(l.alloca) {
			record.MapValues(edit.Mapping{l.alloca: address}.Value)
		}
		edit.EraseIfDead(address)
	}
}

// tidy removes the blocks and allocas that the split has left without a purpose.
func tidy(f *ir.Function) {
	foldKnownBranches(f)
	for b := range f.Blocks {
		edit.MergeIntoPred(b)
	}
	for in := range f.Entry().Instrs {
		if in.Is(ir.OpAlloca) && !in.HasUses() && ir.RecordsOf(in) == nil {
			in.Erase()
		}
	}
}
