package coro

import (
	"slices"
	"strconv"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// continuation is the returned-continuation lowering. Each suspension has a part of its own, which the coroutine
// returns together with the values that it yields. The frame lies in a buffer of the caller's if it fits; if not, the
// buffer points to it.
//
//	%abort = call i1 (...) @llvm.coro.suspend.retcon.i1(i32 %n)    =>    ret { ptr @f.resume.0, i32 %n }
//	                                                                     define @f.resume.0(ptr %buffer, i1 %abort)
type continuation struct {
	*coroutine
	// once means that the coroutine suspends exactly once, and that its part returns ordinary results.
	once                         bool
	prototype, allocate, release *ir.Function
	bufferSize, bufferAlign      int64
	parts                        []*ir.Function
}

// The arguments of llvm.coro.id.retcon and llvm.coro.id.retcon.once.
const (
	retconSize = iota
	retconAlign
	retconBuffer
	retconPrototype
	retconAllocate
	retconRelease
)

func newContinuation(c *coroutine) *continuation {
	k := &continuation{
		coroutine: c, once: c.id.Intrinsic() == intrinsic.CoroIDRetconOnce,
		bufferSize: constantArg(c.Run, c.id, retconSize), bufferAlign: alignmentArg(c.Run, c.id, retconAlign),
	}
	pointer := c.f.Context().Ptr(0)
	k.prototype = k.helper(retconPrototype, "prototype", func(t *ir.Type) bool {
		return t.Params()[0] == pointer && (k.once || t.Result() == c.f.ReturnType())
	})
	k.allocate = k.helper(retconAllocate, "allocation function", func(t *ir.Type) bool {
		return len(t.Params()) == 1 && t.Params()[0].IsInt() && t.Result() == pointer
	})
	k.release = k.helper(retconRelease, "deallocation function", func(t *ir.Type) bool {
		return slices.Equal(t.Params(), []*ir.Type{pointer})
	})
	if results := sequenceOf(c.f.ReturnType()); len(results) == 0 || results[0] != pointer {
		refuse(c.Run, c.id, "the first result must be a pointer, for the continuation")
	}
	return k
}

// helper returns an argument of the id that is a function with parameters, and has a type that fits.
func (k *continuation) helper(arg int, what string, fits func(signature *ir.Type) bool) *ir.Function {
	f, ok := k.id.Arg(arg).(*ir.Function)
	if !ok || len(f.Args()) == 0 || !fits(f.Signature()) {
		refuse(k.Run, k.id, "the "+what+" of "+k.id.Intrinsic().String()+" is no function of the right type")
	}
	return f
}

// sequenceOf returns the types that a result stands for: none for void, and the fields for a struct.
func sequenceOf(t *ir.Type) []*ir.Type {
	switch {
	case t.IsVoid():
		return nil
	case t.IsStruct():
		return t.Fields()
	}
	return []*ir.Type{t}
}

// pack makes a result of type t from its sequence of values. It returns nil for void.
func (k *continuation) pack(b *ir.Builder, t *ir.Type, values []ir.Value) ir.Value {
	if len(values) == 1 && values[0].Type() == t {
		return values[0]
	}
	if !slices.EqualFunc(sequenceOf(t), values, func(t *ir.Type, v ir.Value) bool { return v.Type() == t }) {
		refuse(k.Run, k.id, "the values that are yielded, received or returned do not have the types of the prototype")
	}
	if t.IsVoid() {
		return nil
	}
	var packed ir.Value = ir.Poison(t)
	for i, v := range values {
		packed = b.InsertValue(packed, v, i)
	}
	return packed
}

func (k *continuation) isolate() {
	foreign := k.calls(intrinsic.CoroSuspend, intrinsic.CoroSuspendAsync, intrinsic.CoroSave, intrinsic.CoroAlloc,
		intrinsic.CoroFree, intrinsic.CoroSize, intrinsic.CoroAlign, intrinsic.CoroAwaitSuspendVoid,
		intrinsic.CoroAwaitSuspendBool, intrinsic.CoroAwaitSuspendHandle)
	if foreign != nil {
		refuse(k.Run, foreign[0], foreign[0].Intrinsic().String()+" cannot be used with returned continuations")
	}
	c := k.f.Context()
	for i, call := range k.calls(intrinsic.CoroSuspendRetcon) {
		part := newSibling(k.f, ".resume."+strconv.Itoa(i), k.prototype.Signature())
		part.SetCallConv(k.prototype.CallConv())
		part.AddAttrs(ir.FnSlot, bodyAttrs(k.f)...)
		addAttrs(part, k.prototype.Attrs())
		k.parts = append(k.parts, part)

		// The call stays at the entry, where it stands for the part's arguments.
		s := &suspension{call: call, fork: call.Block()}
		entry := call.SplitBefore("resumed")
		s.leave, s.entries = k.f.NewBlockBefore("suspended", entry), []*ir.Block{entry}
		s.fork.Last().Erase()
		ir.AtEnd(s.fork).CondBr(ir.Poison(c.Bool()), s.leave, entry)
		b := ir.AtEnd(s.leave).WithLoc(call.Loc())
		b.Ret(k.pack(b, k.f.ReturnType(), append([]ir.Value{part}, call.Args()...)))
		for i, yielded := range call.Args() {
			edit.SetArg(call, i, ir.Poison(yielded.Type()))
		}
		k.suspensions = append(k.suspensions, s)
	}
}

func (k *continuation) reserve(*frame) {}

func (k *continuation) fitsBuffer() bool {
	return k.frame.size <= k.bufferSize && k.frame.align <= k.bufferAlign
}

// frameIn returns the frame that lies in some allocated memory, which is taken to be aligned as the buffer is.
func (k *continuation) frameIn(b *ir.Builder, memory ir.Value) ir.Value {
	if k.frame.slack(k.bufferAlign) == 0 {
		return memory
	}
	return k.frame.alignedIn(b, memory)
}

func (k *continuation) outline() []*ir.Function {
	for i, s := range k.suspensions {
		f := k.parts[i]
		f.Arg(0).SetName("buffer")
		b := ir.AtEnd(f.NewBlock("entry"))
		var handle, memory ir.Value = f.Arg(0), nil
		if !k.fitsBuffer() {
			memory = b.Name("memory").Load(handle.Type(), handle, k.bufferAlign)
			handle = k.frameIn(b, memory)
		}
		p := k.copyPart(f, handle, s.entries, func(p *part) { b.Br(p.mapping.Block(s.entries[0])) })

		var received []ir.Value
		for _, arg := range f.Args()[1:] {
			received = append(received, arg)
		}
		if call := p.mapping[s.call].(*ir.Instr); call.HasUses() {
			call.ReplaceAndErase(k.pack(ir.Before(call), call.Type(), received))
		} else {
			call.Erase()
		}
		k.lowerEnds(f, memory)
		giveOwnScopes(f, k.f)
	}
	return k.parts
}

// lowerEnds makes the ramp or a part free the frame and return. memory is nil if the frame is in the buffer.
func (k *continuation) lowerEnds(f *ir.Function, memory ir.Value) {
	ends, tree := ownCalls(f, intrinsic.CoroEnd), dom.Of(f)
	for _, end := range ends {
		if memory != nil && tree.Available(memory, end) {
			spec := ir.CallSpec{Op: ir.OpCall, Signature: k.release.Signature(), Callee: k.release}
			spec.Args, spec.Bundles, spec.CallConv = []ir.Value{memory}, end.Bundles(), k.release.CallConv()
			ir.Before(end).Insert(ir.NewCall(spec))
		}
	}
	for _, end := range ends {
		results, _ := end.Arg(2).(*ir.Instr)
		switch {
		case k.unwinds(end) && f != k.f:
			leaveFunclet(end)
		case k.unwinds(end):
		case k.once && f == k.f:
			leaveAfter(end).Unreachable() // It has not suspended.
		default:
			b := leaveAfter(end)
			b.Ret(k.pack(b, f.ReturnType(), k.lastResults(results)))
		}
		if end.Erase(); results != nil && !results.HasUses() {
			results.Erase()
		}
	}
}

// lastResults returns what a finished coroutine returns. results is its llvm.coro.end.results, or nil.
func (k *continuation) lastResults(results *ir.Instr) (values []ir.Value) {
	if k.once {
		if results != nil && results.Intrinsic() == intrinsic.CoroEndResults {
			return results.Args()
		}
		return nil
	}
	for _, t := range sequenceOf(k.f.ReturnType()) {
		values = append(values, ir.Undef(t))
	}
	values[0] = ir.Zero(values[0].Type()) // There is no continuation.
	return values
}

func (k *continuation) finishRamp() {
	var handle, memory ir.Value = k.id.Arg(retconBuffer), nil
	if !k.fitsBuffer() {
		if k.bufferSize < pointerSize(k.f.Layout()) {
			refuse(k.Run, k.id, "the buffer has room for neither the frame nor a pointer")
		}
		b := ir.Before(k.begin)
		size := ir.Int(k.allocate.Arg(0).Type(), k.frame.size+k.frame.slack(k.bufferAlign))
		memory = b.Name("memory").Call(k.allocate, size)
		b.Store(memory, handle, k.bufferAlign)
		handle = k.frameIn(b, memory)
	}
	k.begin.ReplaceAndErase(handle)
	k.lowerEnds(k.f, memory)
	k.id.ReplaceAndErase(ir.Zero(k.id.Type()))
	// As it was written, the function never returned.
	k.f.RemoveAttrs(ir.FnSlot, ir.AttrNoReturn)
	k.f.RemoveAttrs(ir.RetSlot, ir.AttrNoAlias, ir.AttrNonNull, ir.AttrNoUndef)
}
