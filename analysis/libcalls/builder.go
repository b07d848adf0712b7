package libcalls

import (
	"math"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/triple"
)

// This file is the only place where a pass gets a new call of a library function:
//
//	strlen := libcalls.Request{Func: libcalls.Strlen, Before: at}.Plan() // changes nothing
//	if strlen == nil {
//		return // There may be no such call here.
//	}
//	length := strlen.Emit(ir.Before(at), text)

// Request describes a call of a library function that a pass wants to add.
type Request struct {
	Func Func
	// Before is the instruction in whose block the call will stand.
	Before *ir.Instr
	// Replaces is the call whose work the new one takes over, if there is one. Only such a call shows which type
	// long double is, and only one that may set errno can give way to another that may.
	Replaces *ir.Instr
	// Align is the alignment that the pointer arguments are known to have. It matters to wide strings only.
	Align int64
}

// Plan is a call that has been found legal, but not yet made.
type Plan struct {
	fn        Func
	signature *ir.Type
	bundles   []ir.Bundle
	// pure says that the program was compiled for a math library that leaves errno alone.
	pure bool
}

// Plan returns how to make the call, or nil if it may not be made. It changes nothing.
func (r Request) Plan() *Plan {
	caller := r.Before.Func()
	m := caller.Module()
	if !r.Func.CanCall(caller) || !r.isAligned(m) {
		return nil
	}
	signature := r.Func.signature(m, r.longDouble())
	if signature == nil {
		return nil
	}
	declared := m.Function(r.Func.String())
	if declared != nil && declared.Signature() != signature {
		return nil
	}
	if declared == nil && r.Replaces != nil && !HasDefaultABI(r.Replaces) {
		return nil // This library is called in a way of its own, which only a declaration could tell.
	}
	plan := &Plan{fn: r.Func, signature: signature}
	if r.Func.maySetErrnoOnly() {
		if r.Replaces == nil || Of(r.Replaces) == None {
			return nil // The program did not expect errno to change here.
		}
		plan.pure = !r.Replaces.MayWriteMemory()
	}
	pad, ok := r.funclet()
	if !ok {
		return nil
	}
	if pad != nil {
		plan.bundles = []ir.Bundle{{Tag: "funclet", Inputs: []ir.Value{pad}}}
	}
	return plan
}

// isAligned reports whether the pointer arguments are aligned for the C type that they point to.
func (r Request) isAligned(m *ir.Module) bool {
	if r.Func != Wcslen {
		return true
	}
	bits := WideCharBits(m)
	return bits != 0 && r.Align >= int64(bits/8)
}

// longDouble returns the type of long double, if the replaced call shows it, or nil.
func (r Request) longDouble() *ir.Type {
	if r.Replaces != nil && strings.HasPrefix(table[Of(r.Replaces)].prototype, "x") {
		return r.Replaces.Type()
	}
	return nil
}

// funclet returns the pad that the new call must name, or nil if it needs none.
func (r Request) funclet() (pad ir.Value, ok bool) {
	if r.Replaces == nil || r.Replaces.Block() != r.Before.Block() || Of(r.Replaces) == None {
		return Funclet(r.Before.Block())
	}
	if inputs, ok := r.Replaces.Bundle("funclet"); ok {
		return inputs[0], true
	}
	return nil, true
}

// Signature returns the type of the function that p calls.
func (p *Plan) Signature() *ir.Type { return p.signature }

// Emit declares the function if need be, and calls it at b's place, which is in the block that was asked for.
// If the arguments are not of the parameters' types, it changes nothing and returns nil.
func (p *Plan) Emit(b *ir.Builder, args ...ir.Value) *ir.Instr {
	hasType := func(arg ir.Value, t *ir.Type) bool { return arg.Type() == t }
	if !slices.EqualFunc(args, p.signature.Params(), hasType) {
		return nil
	}
	m := b.Module()
	callee := m.GetOrDeclare(p.fn.String(), p.signature, func(f *ir.Function) {
		p.fn.Describe(f)
		for slot, attr := range p.extensions(m) {
			f.AddAttrs(slot, attr)
		}
		markRegisterParameters(m, f)
	})
	if callee.Signature() != p.signature {
		return nil // Another function has just declared it, with another idea of long double.
	}
	call := ir.NewCall(ir.CallSpec{
		Op: ir.OpCall, Signature: p.signature, Callee: callee, Args: args, Bundles: p.bundles,
		CallConv: callee.CallConv(),
	})
	call.SetFlags(b.FastMath)
	if !p.signature.Result().IsVoid() {
		b.Name(p.fn.String())
	}
	b.Insert(call)
	for slot, attr := range p.extensions(m) {
		// A declaration that was written by hand may lack what the ABI demands.
		if !call.HasAttr(slot, ir.AttrSignExt) && !call.HasAttr(slot, ir.AttrZeroExt) {
			call.AddAttrs(slot, attr)
		}
	}
	if p.pure && call.MayWriteMemory() {
		call.AddAttrs(ir.FnSlot, ir.MemoryAttr(noMemory))
	}
	return call
}

// extensions yields the signext and zeroext attributes that the ABI demands of the parameters.
func (p *Plan) extensions(m *ir.Module) func(yield func(ir.Slot, ir.Attr) bool) {
	return func(yield func(ir.Slot, ir.Attr) bool) {
		words := strings.Fields(table[p.fn].prototype)[1:]
		for i, t := range p.signature.Params() {
			kind, needed := platformOf(m).extension(words[i][0] != 'z')
			if needed && t == m.Context().Int(32) && !yield(ir.Slot(i), kind.Attr()) {
				return
			}
		}
	}
}

// registerParameters returns how many registers carry arguments on 32-bit x86, as set by the option -mregparm.
func registerParameters(m *ir.Module) int {
	if platformOf(m).Arch != triple.X86 {
		return 0
	}
	return int(min(m.FlagInt("NumRegisterParameters"), math.MaxInt16))
}

// markRegisterParameters gives the first integers and pointers of a declaration the registers of -mregparm.
func markRegisterParameters(m *ir.Module, f *ir.Function) {
	const registerBytes = 4
	if f.Signature().IsVariadic() {
		return
	}
	free := int64(registerParameters(m))
	for i, t := range f.Signature().Params() {
		if t.IsFloat() {
			continue
		}
		if free -= ir.AlignUp(m.Layout().StoreSize(t), registerBytes) / registerBytes; free < 0 {
			return
		}
		f.AddAttrs(ir.Slot(i), ir.AttrInReg.Attr())
	}
}

// HasDefaultABI reports whether a call passes its arguments as a new declaration of the same type would.
// Only then may it become a call of another function, or an intrinsic that the back end turns into one.
func HasDefaultABI(call *ir.Instr) bool {
	m := call.Func().Module()
	for i := range call.NumArgs() {
		if call.HasAttr(ir.Slot(i), ir.AttrInReg) && registerParameters(m) == 0 {
			return false
		}
	}
	switch call.CallConv() {
	case ir.CallConvC:
		return true
	case ir.CallConvARMAPCS, ir.CallConvARMAAPCS, ir.CallConvARMAAPCSVFP:
		// ARM's conventions differ only in floats and in how values of two words are aligned.
		isWord := func(t *ir.Type) bool { return t.IsVoid() || t.IsPtr() || t.IsInt() && t.Bits() <= 32 }
		isWider := func(t *ir.Type) bool { return !isWord(t) }
		return isWord(call.Type()) && !slices.ContainsFunc(call.Signature().Params(), isWider)
	}
	return false
}

// CanCall reports whether caller may come to call fn. A pass asks this before it adds an intrinsic, such as
// llvm.memset, that the back end may turn into such a call. For a call of fn itself, see [Request].
func (fn Func) CanCall(caller *ir.Function) bool {
	m := caller.Module()
	if !fn.existsFor(m) || !fn.allowedIn(caller) {
		return false
	}
	if caller.Name() == fn.String() {
		return false // A call in the function's own definition would never return.
	}
	existing := m.Lookup(fn.String())
	f, isFunction := existing.(*ir.Function)
	return existing == nil || isFunction && OfFunction(f) == fn
}
