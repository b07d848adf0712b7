package functionattrs

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
)

// treatment is what a function does with a pointer that it is given.
type treatment struct {
	captures ir.Captures
	access   ir.Access
}

// assumptions hold the treatment of the group's pointer parameters. They start at nothing and grow until the bodies
// agree.
type assumptions map[*ir.Arg]treatment

func (g group) inferParameters(withInitializes bool) {
	assumed := assumptions{}
	var pointers []*ir.Arg
	for _, f := range g.without(isInexact) {
		inheritNonNull(f)
		for _, arg := range f.Args() {
			if arg.Type().IsPtr() {
				assumed[arg], pointers = treatment{}, append(pointers, arg)
			}
		}
	}
	assumed.settle(pointers)
	for _, arg := range pointers {
		record(arg, assumed[arg])
		if withInitializes && assumed[arg].access.Writes() {
			inferInitializes(arg)
		}
	}
}

// settle examines the parameters until no assumption grows. When one does, the parameters that are passed to it are
// examined again: once, however many calls pass them and however many assumptions have grown meanwhile.
func (a assumptions) settle(pointers []*ir.Arg) {
	passedFrom, upToDate := map[*ir.Arg][]*ir.Arg{}, map[*ir.Arg]bool{}
	for pending := slices.Clone(pointers); len(pending) > 0; pending = pending[1:] {
		arg := pending[0]
		found, passedTo := a.examine(arg)
		upToDate[arg] = true
		for _, param := range passedTo {
			passedFrom[param] = append(passedFrom[param], arg)
		}
		if found == a[arg] {
			continue
		}
		a[arg] = found
		for _, source := range passedFrom[arg] {
			if upToDate[source] {
				upToDate[source], pending = false, append(pending, source)
			}
		}
		delete(passedFrom, arg)
	}
}

// inheritNonNull marks a parameter that the function is sure to pass on where null is undefined.
func inheritNonNull(f *ir.Function) {
	for in := range f.Entry().Instrs {
		for i := 0; in.CalledFunction() != nil && i < in.NumArgs(); i++ {
			slot := ir.Slot(i)
			arg, ok := in.Arg(i).(*ir.Arg)
			forbidsNull := in.CalledFunction().Attrs().At(slot).Has(ir.AttrNonNull) && in.HasAttr(slot, ir.AttrNoUndef)
			if ok && forbidsNull {
				f.AddAttrs(ir.Slot(arg.Index()), ir.AttrNonNull.Attr())
			}
		}
		if !facts.TransfersExecution(in) {
			return
		}
	}
}

// examine follows a parameter and the pointers derived from it. The result includes what was assumed before, and
// rests on the assumptions about the parameters in passedTo.
func (a assumptions) examine(arg *ir.Arg) (t treatment, passedTo []*ir.Arg) {
	const mostDerived = 256
	t = a[arg]
	derived := []ir.Value{arg}
	for i := 0; i < len(derived); i++ {
		for use := range ir.Uses(derived[i]) {
			var derives bool
			if param := a.receiverOf(use); param != nil {
				inner := a[param]
				t.captures.Other, t.access = t.captures.Other|inner.captures.Other, t.access|inner.access
				passedTo, derives = append(passedTo, param), inner.captures.Ret != ir.CaptureNone
			} else {
				derives = t.add(use)
			}
			if derives && !slices.Contains(derived, ir.Value(use.User())) {
				derived = append(derived, use.User())
			}
			if len(derived) > mostDerived {
				return treatment{ir.Captures{Other: ir.CaptureAll, Ret: ir.CaptureAll}, ir.ModRef}, nil
			}
		}
	}
	t.captures.Ret |= t.captures.Other
	return t, passedTo
}

// receiverOf returns the parameter within the group that a use passes its pointer to, or nil.
func (a assumptions) receiverOf(use *ir.Use) *ir.Arg {
	call, i := use.User(), use.Index()
	callee := call.CalledFunction()
	if callee == nil || i >= len(callee.Args()) || call.HasAttr(ir.Slot(i), ir.AttrByVal) {
		return nil
	}
	if _, inGroup := a[callee.Arg(i)]; !inGroup {
		return nil
	}
	return callee.Arg(i)
}

// add counts one use of the pointer, and reports whether the user's result may be derived from it.
func (t *treatment) add(use *ir.Use) bool {
	user := use.User()
	if user.Is(ir.OpRet) {
		t.captures.Ret = ir.CaptureAll
		return false
	}
	effect := capture.OfUse(use)
	t.captures.Other |= effect.Captured
	escapes := effect.Captured&ir.CaptureProvenance != 0
	switch {
	case user.IsVolatile() && !user.IsCall(), user.Is(ir.OpVAArg), user.Is(ir.OpAtomicRMW), user.Is(ir.OpCmpXchg):
		t.access = ir.ModRef
	case user.Is(ir.OpLoad) || use.IsCallee():
		t.access |= ir.Ref
	case user.Is(ir.OpStore) && use.Index() == 1:
		t.access |= ir.Mod
	case user.IsCall() && use.Index() < user.NumArgs() && (!escapes || canOnlyReturnCaptured(user)):
		t.access |= alias.ArgAccess(user, use.Index()) & alias.Effects(user).On(ir.ArgMem)
		return escapes || effect.Passed != ir.CaptureNone
	case escapes || user.IsCall() && user.MayAccessMemory():
		t.access = ir.ModRef // Anything may be done through a copy of the pointer.
	}
	return effect.Passed != ir.CaptureNone
}

// canOnlyReturnCaptured reports whether its result is the only way in which a call can give a pointer back to its
// function: it can neither store it nor throw it to a landing pad.
func canOnlyReturnCaptured(call *ir.Instr) bool {
	return !call.MayWriteMemory() && (!call.Is(ir.OpInvoke) || call.HasFnAttr(ir.AttrNoUnwind))
}

// record writes what has been found as attributes.
func record(arg *ir.Arg, t treatment) {
	f, slot, attrs := arg.Func(), ir.Slot(arg.Index()), arg.Attrs()
	alwaysReturns := f.HasFnAttr(ir.AttrNoUnwind) && f.HasFnAttr(ir.AttrWillReturn)
	if alwaysReturns && f.ReturnType().IsVoid() && !f.MemoryEffects().Access().Writes() {
		t.captures = ir.Captures{} // It has no way to tell anyone.
	}
	old := attrs.Captures()
	if both := (ir.Captures{Other: old.Other & t.captures.Other, Ret: old.Ret & t.captures.Ret}); both != old {
		f.AddAttrs(slot, ir.CapturesAttr(both))
	}
	isClobbered := attrs.Has(ir.AttrInAlloca) || attrs.Has(ir.AttrPreallocated) // by the call itself
	if isClobbered || attrs.Has(ir.AttrReadNone) || t.access == ir.ModRef {
		return
	}
	kind := [...]ir.AttrKind{ir.NoAccess: ir.AttrReadNone, ir.Ref: ir.AttrReadOnly, ir.Mod: ir.AttrWriteOnly}[t.access]
	if attrs.Has(kind) {
		return
	}
	if f.RemoveAttrs(slot, ir.AttrReadOnly, ir.AttrWriteOnly); !t.access.Writes() {
		f.RemoveAttrs(slot, ir.AttrWritable)
	}
	f.AddAttrs(slot, kind.Attr())
}
