package edit

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// Reshaping describes a new signature for a function that is only called directly. The new signature is
// never variadic: calls lose their further arguments.
type Reshaping struct {
	Result *ir.Type
	// Replaced holds, for each parameter that goes, the types of those that take its place: perhaps none.
	Replaced map[int][]*ir.Type
	// Supply returns the arguments that a call passes in the place of a parameter. It may be nil if there never are
	// any.
	Supply func(call *ir.Instr, param int) []ir.Value
	// Restore makes a value of the old result type from a new call. It is needed if the result changes.
	Restore func(call *ir.Instr) ir.Value
}

// CanReshape reports whether a function that has only these calls may be given another signature.
func CanReshape(f *ir.Function, calls []*ir.Instr) bool {
	if !f.Linkage().IsLocal() || f.IsDeclaration() || f.HasFnAttr(ir.AttrOptNone) {
		return false
	}
	// Assembly, the lowering of coroutines and !callback all count on the parameters' positions.
	if f.HasFnAttr(ir.AttrNaked) || f.HasFnAttr(ir.AttrPresplitCoroutine) || f.Metadata(ir.MDCallback) != nil {
		return false
	}
	fixesLayout := func(arg *ir.Arg) bool {
		return arg.Attrs().Has(ir.AttrInAlloca) || arg.Attrs().Has(ir.AttrPreallocated)
	}
	// The two ends of a musttail call must have one signature.
	fixesSignature := func(call *ir.Instr) bool { return call.TailKind() == ir.MustTail || call.HasHiddenUse() }
	return !slices.ContainsFunc(f.Args(), fixesLayout) && !f.ForwardsCalls() &&
		!slices.ContainsFunc(calls, fixesSignature)
}

// Apply changes f and its calls. For each replaced parameter, rewire gets the old one, whose uses it must
// remove, and the new ones. If the result changes, the returns are the caller's to update. Each call in the list
// is replaced by its successor.
func (r Reshaping) Apply(f *ir.Function, calls []*ir.Instr, rewire func(old *ir.Arg, parts []*ir.Arg)) {
	var params []*ir.Type
	for i, t := range f.Signature().Params() {
		if parts, replaced := r.Replaced[i]; replaced {
			params = append(params, parts...)
		} else {
			params = append(params, t)
		}
	}
	signature, old := f.Context().Func(r.Result, params, false), f.Args()
	for n, call := range calls {
		spec := call.CallSpec()
		spec.Signature, spec.Attrs, spec.Args = signature, r.attrs(f, spec.Attrs, call.NumArgs()), nil
		for i, arg := range call.Args() {
			if parts, replaced := r.Replaced[i]; len(parts) > 0 {
				spec.Args = append(spec.Args, r.Supply(call, i)...)
			} else if !replaced && i < len(old) {
				spec.Args = append(spec.Args, arg)
			}
		}
		if r.Result == call.Type() {
			calls[n] = ReplaceCall(call, spec)
		} else {
			calls[n] = r.replaceWithOtherResult(call, spec)
		}
	}
	f.SetAttrs(r.attrs(f, f.Attrs(), len(old)))
	f.SetSignature(signature)
	fresh := f.Args()
	for i, arg := range old {
		if parts, replaced := r.Replaced[i]; replaced {
			rewire(arg, fresh[:len(parts)])
			arg.ReplaceAllUsesWith(ir.Poison(arg.Type()))
			fresh = fresh[len(parts):]
			continue
		}
		fresh[0].SetName(arg.Name())
		arg.ReplaceAllUsesWith(fresh[0])
		fresh = fresh[1:]
	}
}

func (r Reshaping) replaceWithOtherResult(call *ir.Instr, spec ir.CallSpec) *ir.Instr {
	uses := ir.NewInstr(ir.OpFreeze, call.Type(), ir.Poison(call.Type())) // It holds the old uses meanwhile.
	call.ReplaceAllUsesWith(uses)
	call.ClearFlags(ir.PoisonFlags)
	Forget(call, Result|Definedness)
	var restored ir.Value = ir.Poison(call.Type())
	if call = ReplaceCall(call, spec); uses.HasUses() {
		restored = r.Restore(call)
	}
	uses.ReplaceAndErase(restored)
	return call
}

// attrs adapts the attributes of f, which still has its old signature, or of a call with that many arguments.
func (r Reshaping) attrs(f *ir.Function, old *ir.AttrList, args int) *ir.AttrList {
	const lastSRet = 1 // Only the first two parameters can be sret.
	var params []*ir.AttrSet
	for i := range args {
		if parts, replaced := r.Replaced[i]; replaced {
			params = append(params, make([]*ir.AttrSet, len(parts))...)
		} else if i < len(f.Args()) {
			params = append(params, old.Param(i))
			if last := len(params) - 1; last > lastSRet && params[last].Has(ir.AttrSRet) {
				params[last] = params[last].Remove(ir.AttrSRet)
			}
		}
	}
	ret := old.Ret()
	if r.Result != f.ReturnType() {
		ret = nil
		for i := range params {
			params[i] = params[i].Remove(ir.AttrReturned)
		}
	}
	// These two speak of parameters and a result that may be gone.
	fn := old.Fn().Remove(ir.AttrAllocSize, ir.AttrAllocKind)
	if effects := fn.MemoryEffects(); r.addsPointers() {
		// What was reached through a loaded pointer is now reached through an argument.
		if widened := effects | ir.Only(ir.ArgMem, effects.Without(ir.InaccessibleMem).Access()); widened != effects {
			fn = fn.Add(f.Context(), ir.MemoryAttr(widened))
		}
	}
	return f.Context().AttrList(fn, ret, params...)
}

func (r Reshaping) addsPointers() bool {
	for _, parts := range r.Replaced {
		if slices.ContainsFunc(parts, func(t *ir.Type) bool { return t.Scalar().IsPtr() }) {
			return true
		}
	}
	return false
}
