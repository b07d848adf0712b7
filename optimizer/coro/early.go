package coro

import (
	"math/bits"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// NewEarly returns coro-early. It lowers the operations on a handle, which need no knowledge of the coroutine, and
// removes from each coroutine what would mislead the passes that run before the split.
//
//	call void @llvm.coro.resume(ptr %h)     =>    %f = call ptr @llvm.coro.subfn.addr(ptr %h, i8 0)
//	                                              call fastcc void %f(ptr %h)
func NewEarly(*pass.Params) pass.Module {
	return func(m *ir.Module, run *pass.Run) {
		if !InModule(m) {
			return
		}
		e := &early{Run: run, module: m}
		for _, f := range m.Definitions() {
			calls := coroCalls(f)
			protect(run, f, calls)
			for _, call := range calls {
				e.lower(call)
			}
		}
	}
}

type early struct {
	*pass.Run
	module    *ir.Module
	noopFrame *ir.Variable
}

func (e *early) lower(call *ir.Instr) {
	b := ir.Before(call)
	switch call.Intrinsic() {
	case intrinsic.CoroResume:
		callPart(call, resumePart)
	case intrinsic.CoroDestroy:
		callPart(call, destroyPart)
	case intrinsic.CoroDone:
		resume := loadPart(b, call.Arg(0), resumePart)
		call.ReplaceAndErase(b.Name("done").Cmp(ir.IntEQ, resume, ir.Zero(resume.Type())))
	case intrinsic.CoroPromise:
		offset := promiseOffset(call.Layout(), alignmentArg(e.Run, call, 1))
		if fromPromise := constantArg(e.Run, call, 2) != 0; fromPromise {
			offset = -offset
		}
		call.ReplaceAndErase(addressIn(b, call.Arg(0), offset, ""))
	case intrinsic.CoroNoop:
		call.ReplaceAndErase(e.noop())
	case intrinsic.CoroPrepareRetcon, intrinsic.CoroPrepareAsync:
		call.ReplaceAndErase(call.Arg(0)) // It hides a coroutine from the inliner, which leaves those alone anyway.
	}
}

func callPart(call *ir.Instr, r role) {
	call.SetCallee(lookUpPart(ir.Before(call), call.Arg(0), r))
	call.SetCallConv(partConvention)
}

// noop returns the frame of the coroutine that does nothing when it is resumed or destroyed.
func (e *early) noop() *ir.Variable {
	if e.noopFrame == nil {
		c := e.module.Context()
		nothing := e.module.NewFunctionIn(0, "coro.noop", partSignature(c))
		nothing.SetLinkage(ir.Internal)
		nothing.SetCallConv(partConvention)
		ir.AtEnd(nothing.NewBlock("entry")).Ret(nil)
		header := ir.Aggregate(c.Struct(c.Ptr(0), c.Ptr(0)), nothing, nothing)
		e.noopFrame = newConstant(e.module, "coro.noop.frame", header)
	}
	return e.noopFrame
}

func newConstant(m *ir.Module, name string, init ir.Constant) *ir.Variable {
	v := m.NewVariable(name, init.Type(), 0)
	v.SetInit(init)
	v.SetConstant(true)
	v.SetLinkage(ir.Private)
	return v
}

// protect makes the function of a coroutine say what other passes must know of it.
func protect(run *pass.Run, f *ir.Function, calls []*ir.Instr) {
	for _, call := range calls {
		switch id, _ := firstArg(call).(*ir.Instr); {
		case isUnsplitID(call):
			f.AddAttrs(ir.FnSlot, ir.AttrPresplitCoroutine.Attr())
			pinThreadLocals(f)
			for i := range f.Args() {
				// These hold for a whole call. But the caller goes on while the coroutine is suspended, and may use or
				// free the memory.
				f.RemoveAttrs(ir.Slot(i), ir.AttrNoAlias, ir.AttrDereferenceable, ir.AttrDereferenceableOrNull)
			}
		case call.Intrinsic() == intrinsic.CoroBegin && id != nil && isUnsplitID(id):
			call.AddAttrs(ir.FnSlot, ir.AttrNoDuplicate.Attr()) // There is one frame.
			movePromise(run, id, call)
		case call.Intrinsic() == intrinsic.CoroSuspend && id != nil:
			call.AddAttrs(ir.FnSlot, ir.AttrNoDuplicate.Attr()) // Its llvm.coro.save says where to go on: at one place.
		}
	}
}

func firstArg(call *ir.Instr) ir.Value {
	if call.NumArgs() == 0 {
		return nil
	}
	return call.Arg(0)
}

// movePromise makes a coroutine reach its promise through its handle, as others do. If the promise stayed an alloca,
// alias analysis would take the two for different objects. The alloca is left to give its size and alignment.
func movePromise(run *pass.Run, id, begin *ir.Instr) {
	promise := promiseOf(run, id)
	if promise == nil {
		return
	}
	for _, user := range ir.UserList(promise) {
		if user.IsLifetimeMarker() {
			edit.Erase(user)
		}
	}
	if !promise.HasOneUse() {
		refuseStaleAddresses(run, begin, &local{alloca: promise})
		moveToFrame(run, promise, begin, promiseOffset(id.Layout(), promise.Align()))
	}
}

// promiseOf returns the alloca that an llvm.coro.id designates as the promise, or nil.
func promiseOf(run *pass.Run, id *ir.Instr) *ir.Instr {
	if id.Intrinsic() != intrinsic.CoroID || ir.IsZero(id.Arg(idPromise)) {
		return nil
	}
	promise, _ := id.Arg(idPromise).(*ir.Instr)
	for promise != nil && isAddressStep(promise) {
		promise, _ = promise.Operand(0).(*ir.Instr)
	}
	if promise == nil || !hasFixedSize(promise) {
		refuse(run, id, "the promise must be an alloca of constant size")
	}
	return promise
}

// refuse stops the pipeline for a coroutine that is ill-formed, or that needs something that is not built.
func refuse(run *pass.Run, at *ir.Instr, reason string) {
	run.Fail("cannot lower the coroutine code in @%s: %s", at.Func().Name(), reason)
}

func constantArg(run *pass.Run, call *ir.Instr, i int) int64 {
	n, ok := call.Arg(i).(*ir.ConstInt)
	if !ok {
		refuse(run, call, call.CalledFunction().Name()+" has a variable argument where it needs a constant")
	}
	return int64(n.Value().Uint64())
}

// alignmentArg reads an argument that is an alignment, and takes 0 for 1.
func alignmentArg(run *pass.Run, call *ir.Instr, i int) int64 {
	align := max(constantArg(run, call, i), 1)
	if bits.OnesCount64(uint64(align)) != 1 {
		refuse(run, call, call.CalledFunction().Name()+" has an alignment that is no power of two")
	}
	return align
}
