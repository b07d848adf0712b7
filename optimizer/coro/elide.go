package coro

import (
	"slices"
	"strconv"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/pass"
)

// NewElide returns coro-elide, the heap allocation elision of Smith and Nishanov's "Halo" (P0981). Where the ramp of a
// coroutine has been inlined, its parts are known and can be called directly. If the function also destroys the
// coroutine on every path, the frame can be one of its allocas.
//
//	%frame = call ptr @llvm.coro.begin(token %id, ptr %heap)          %frame = alloca [24 x i8]
//	%f = call ptr @llvm.coro.subfn.addr(ptr %frame, i8 1)       =>
//	call fastcc void %f(ptr %frame)                                   call fastcc void @g.cleanup(ptr %frame)
func NewElide(p *pass.Params) pass.Function {
	largest := largestElidedFrame(p)
	return func(f *ir.Function, run *pass.Run) {
		if m := f.Module(); m.Function("llvm.coro.id") == nil && m.Function("llvm.coro.subfn.addr") == nil {
			return
		}
		calls := coroCalls(f)
		for _, call := range calls {
			if !call.Erased() && call.Intrinsic() == intrinsic.CoroSubfnAddr && isOnStack(call.Arg(0)) {
				lowerLookUp(call) // The frame was elided before this call was seen to be about it.
			}
		}
		for _, call := range calls {
			if !call.Erased() && isSplitID(call) {
				elide(instanceOf(call), largest, run)
			}
		}
	}
}

// largestElidedFrame bounds what one call adds to a stack, or to another frame: those would otherwise double with each
// level of coroutines that await two others.
func largestElidedFrame(p *pass.Params) int64 {
	return int64(p.Threshold("max-frame-size", "coro-elide-max-frame-size", 32768,
		"The size in bytes above which a coroutine's frame stays on the heap"))
}

func isOnStack(handle ir.Value) bool {
	object, _ := facts.UnderlyingObject(handle).(*ir.Instr)
	return object.Is(ir.OpAlloca)
}

func elide(i *instance, largest int64, run *pass.Run) {
	f := i.id.Func()
	size, align, movable := i.frameExtent()
	var code *life
	if movable && size <= largest {
		code = lifeOf(i)
	}
	switch {
	case code != nil:
		run.Remark(pass.Passed, i.id, "CoroElide",
			"'{callee}' elided in '{caller}' (frame_size={frame_size}, align={align})",
			i.name(), f.Name(), strconv.FormatInt(size, 10), strconv.FormatInt(align, 10))
		alloca, handle := newFrameIn(f, size, align)
		code.moveTo(alloca)
		i.placeAt(handle)
	case len(i.lookUps(destroyPart)) > 0:
		// A direct call of the destroy part frees the frame, so it must never be elided afterwards.
		run.Remark(pass.Missed, i.id, "CoroElide", "'{callee}' not elided in '{caller}'", i.name(), f.Name())
		i.keepOnHeap()
	default:
		i.resolve(resumePart, resumePart) // More inlining may yet show where it is destroyed.
	}
}

// life is the code that may run between the beginning of a frame and its end.
type life struct {
	begin    *ir.Instr
	destroys []*ir.Instr
	// tailCalls promise not to reach the function's allocas.
	tailCalls []*ir.Instr
}

// longestLife bounds the instructions that are looked at for one frame.
const longestLife = 10000

// lifeOf returns nil unless the frame is sure to end before the function is left, and before it begins again.
func lifeOf(i *instance) *life {
	l := &life{begin: i.begins[0]}
	for _, lookUp := range i.lookUps(destroyPart) {
		for _, call := range ir.UserList(lookUp) {
			if call.IsCall() && call.Callee() == ir.Value(lookUp) && firstArg(call) == ir.Value(l.begin) {
				l.destroys = append(l.destroys, call)
			}
		}
	}
	ends := map[*ir.Instr]bool{}
	for _, end := range slices.Concat(l.destroys, i.frees) {
		ends[end] = true
	}
	if len(ends) == 0 {
		return nil
	}
	seen, budget := map[*ir.Block]bool{}, longestLife
	for pending := []*ir.Instr{l.begin.Next()}; len(pending) > 0; pending = pending[1:] {
		for in := pending[0]; in != nil; in = in.Next() {
			if budget--; budget < 0 || in == l.begin || in.TailKind() == ir.MustTail {
				return nil
			}
			if in.TailKind() == ir.Tail {
				l.tailCalls = append(l.tailCalls, in)
			}
			if ends[in] {
				break
			}
			if in.Is(ir.OpRet) || in.MayThrow() {
				return nil // The handle may have been stored where the caller finds it.
			}
			for _, succ := range continuations(in) {
				if !seen[succ] {
					seen[succ], pending = true, append(pending, succ.First())
				}
			}
		}
	}
	return l
}

// continuations returns the blocks in which the function goes on after in, if that is a terminator. A function that
// is itself a coroutine keeps its allocas while it is suspended, so its way out at a suspension is none of them.
func continuations(in *ir.Instr) []*ir.Block {
	if !in.IsTerminator() {
		return nil
	}
	if in.Is(ir.OpSwitch) {
		if cond, ok := in.Cond().(*ir.Instr); ok && cond.Intrinsic() == intrinsic.CoroSuspend {
			c := in.Context()
			return []*ir.Block{in.TargetFor(resumed.value(c)), in.TargetFor(destroyed.value(c))}
		}
	}
	return in.Block().SuccList()
}

// moveTo prepares the code for a frame that is an alloca.
func (l *life) moveTo(alloca *ir.Instr) {
	for _, call := range l.tailCalls {
		call.SetTailKind(ir.TailNone)
	}
	overloads := []*ir.Type{alloca.Type()}
	ir.Before(l.begin).CallIntrinsic(intrinsic.LifetimeStart, overloads, alloca)
	for _, call := range l.destroys {
		after := call.Next()
		if call.IsTerminator() && call.Succ(0).SinglePred() != nil {
			after = call.Succ(0).InsertionPoint()
		}
		if after != nil {
			ir.Before(after).CallIntrinsic(intrinsic.LifetimeEnd, overloads, alloca)
		}
	}
}
