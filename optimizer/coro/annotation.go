package coro

import (
	"slices"
	"strconv"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// NewAnnotationElide returns coro-annotation-elide. With coro_elide_safe, the front end promises that a coroutine is
// destroyed before the coroutine that calls it goes on. The callee's frame can then be a part of the caller's, without
// proof and without inlining.
//
//	%task = call ptr @g(i32 %n) coro_elide_safe    =>    %frame = alloca [24 x i8]
//	                                                     %task = call ptr @g.noalloc(i32 %n, ptr %frame)
//
// It works from the callee, just after that is split: the size of its frame is then known, and its callers are yet to
// be split. Coroutines that call each other are split together, so that no frame comes to hold itself.
func NewAnnotationElide(p *pass.Params) pass.SCC {
	largest := largestElidedFrame(p)
	return func(unit *pass.SCCUnit) {
		if unit.Functions[0].Module().Function("llvm.coro.alloc") == nil {
			return
		}
		e := &embedding{SCCUnit: unit, largest: largest, callees: map[*ir.Function]*embeddable{}}
		for _, f := range unit.Functions {
			e.callee(f)
		}
		// A caller is read once for all its callees, and those lead to their other callers.
		done := map[*ir.Function]bool{}
		for i := 0; i < len(e.callers); i++ {
			if caller := e.callers[i]; !done[caller] {
				done[caller] = true
				e.embedIn(caller)
			}
		}
	}
}

type embedding struct {
	*pass.SCCUnit
	largest int64
	callees map[*ir.Function]*embeddable
	callers []*ir.Function
}

// embeddable is a split coroutine whose frame can lie in another.
type embeddable struct {
	ramp        *instance
	size, align int64
	// noAlloc is the ramp that takes the frame as a last argument. It is made for the first call that needs it.
	noAlloc *ir.Function
}

// callee returns nil if f is not embeddable. The first time, it notes the coroutines that may call f.
func (e *embedding) callee(f *ir.Function) *embeddable {
	if known, ok := e.callees[f]; ok {
		return known
	}
	if e.callees[f] = embeddableOf(f); e.callees[f] != nil {
		for _, referrer := range e.References.Referrers(f) {
			caller, ok := referrer.(*ir.Function)
			if ok && caller.HasFnAttr(ir.AttrPresplitCoroutine) && !caller.HasFnAttr(ir.AttrOptNone) {
				e.callers = append(e.callers, caller)
			}
		}
	}
	return e.callees[f]
}

func embeddableOf(f *ir.Function) *embeddable {
	// The call will run a copy of this body, which must be as good as the one that the linker picks.
	if f.IsDeclaration() || f.IsInterposable() || f.Signature().IsVariadic() || f.ForwardsCalls() {
		return nil
	}
	ids := slices.DeleteFunc(coroCalls(f), func(call *ir.Instr) bool {
		return !isSplitID(call) || call.Arg(idCoroutine) != ir.Value(f)
	})
	if len(ids) != 1 {
		return nil
	}
	ramp := instanceOf(ids[0])
	size, align, movable := ramp.frameExtent()
	if !movable {
		return nil
	}
	return &embeddable{ramp: ramp, size: size, align: align}
}

func (e *embedding) embedIn(caller *ir.Function) {
	hasNewFrames := false
	for call := range caller.Instrs {
		f := call.CalledFunction()
		if f == nil || !call.Attrs().Fn().Has(ir.AttrCoroElideSafe) || call.TailKind() == ir.MustTail {
			continue
		}
		callee := e.callee(f)
		if callee == nil {
			continue
		}
		kind, verb := pass.Passed, "elided"
		if callee.size > e.largest {
			kind, verb = pass.Missed, "not elided"
		}
		e.Remark(kind, call, "CoroAnnotationElide", "'{callee}' "+verb+" in '{caller}' (frame_size={frame_size})",
			f.Name(), caller.Name(), strconv.FormatInt(callee.size, 10))
		if kind == pass.Passed {
			e.embed(call, callee)
			hasNewFrames = true
		}
	}
	if hasNewFrames {
		unmarkTailCalls(caller)
	}
	e.References.Update(caller)
}

// unmarkTailCalls withdraws the promise that f's calls reach none of its allocas: a handle may now point to one.
func unmarkTailCalls(f *ir.Function) {
	for in := range f.Instrs {
		if in.TailKind() == ir.Tail {
			in.SetTailKind(ir.TailNone)
		}
	}
}

func (e *embedding) embed(call *ir.Instr, callee *embeddable) {
	if callee.noAlloc == nil {
		callee.noAlloc = callee.copyRamp()
		e.References.Update(callee.noAlloc)
		e.Revisit(callee.noAlloc)
	}
	// The alloca escapes into the call, so the split of the caller puts it into the caller's frame.
	_, handle := newFrameIn(call.Func(), callee.size, callee.align)
	spec := call.CallSpec()
	spec.Callee, spec.Signature, spec.Args = callee.noAlloc, callee.noAlloc.Signature(), append(spec.Args, handle)
	spec.Attrs, spec.Tail = spec.Attrs.Remove(ir.FnSlot, ir.AttrCoroElideSafe, ir.AttrMemory), ir.TailNone
	spec.Attrs = spec.Attrs.Remove(ir.RetSlot, ir.AttrNoAlias)
	edit.ReplaceCall(call, spec)
}

func (e *embeddable) copyRamp() *ir.Function {
	f, c := e.ramp.id.Func(), e.ramp.id.Context()
	params := append(slices.Clone(f.Signature().Params()), c.Ptr(0))
	twin := newSibling(f, ".noalloc", c.Func(f.ReturnType(), params, false))
	twin.SetCallConv(f.CallConv())
	// It writes through its new argument, and a handle that it returns is that argument, not fresh memory.
	addAttrs(twin, f.Attrs().Remove(ir.FnSlot, ir.AttrMemory).Remove(ir.RetSlot, ir.AttrNoAlias))
	frame := twin.Arg(len(params) - 1)
	frame.SetName("frame")
	twin.AddAttrs(ir.Slot(frame.Index()), framePromises(e.size, e.align)...)

	mapping := edit.Mapping{}
	for i, arg := range f.Args() {
		mapping[arg] = twin.Arg(i)
		twin.Arg(i).SetName(arg.Name())
	}
	mapping.CloneBlocks(slices.Collect(f.Blocks), "", twin, nil)
	giveOwnScopes(twin, f)
	instanceOf(mapping[e.ramp.id].(*ir.Instr)).placeAt(frame)
	foldKnownBranches(twin)
	return twin
}
