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

// assumptions hold the treatment of the group's pointer parameters. They start at nothing and grow until the bodies agree.
type assumptions map[*ir.Arg]treatment

func (g group) inferParameters(withInitializes bool) {
	assumed := assumptions{}
	var pointers []*ir.Arg
	for _, f := range g {
		if isInexact(f) {
			continue
		}
		inheritNonNull(f)
		for _, arg := range f.Args() {
			if arg.Type().IsPtr() {
				assumed[arg], pointers = treatment{}, append(pointers, arg)
			}
		}
	}
	recursive := g.anyInstr(g.calledBy)
	for changed := true; changed; {
		changed = false
		for _, arg := range pointers {
			if found := assumed.examine(arg); found != assumed[arg] {
				assumed[arg], changed = found, recursive
			}
		}
	}
	for _, arg := range pointers {
		record(arg, assumed[arg])
		if withInitializes && assumed[arg].access.Writes() {
			inferInitializes(arg)
		}
	}
}

// inheritNonNull marks a parameter that the function is sure to pass on where null is undefined.
func inheritNonNull(f *ir.Function) {
	for in := range f.Entry().Instrs {
		for i := 0; in.CalledFunction() != nil && i < in.NumArgs(); i++ {
			slot := ir.Slot(i)
			arg, ok := in.Arg(i).(*ir.Arg)
			if ok && in.CalledFunction().Attrs().At(slot).Has(ir.AttrNonNull) && in.HasAttr(slot, ir.AttrNoUndef) && !arg.Attrs().Has(ir.AttrNonNull) {
				f.AddAttrs(ir.Slot(arg.Index()), ir.AttrNonNull.Attr())
			}
		}
		if !facts.TransfersExecution(in) {
			return
		}
	}
}

// examine follows a parameter and the pointers derived from it. The result includes what was assumed before.
func (a assumptions) examine(arg *ir.Arg) treatment {
	const mostDerived = 256
	t := a[arg]
	derived := []ir.Value{arg}
	for i := 0; i < len(derived); i++ {
		for use := range ir.Uses(derived[i]) {
			if user := use.User(); a.addUse(&t, use) && !slices.Contains(derived, ir.Value(user)) {
				derived = append(derived, user)
			}
			if len(derived) > mostDerived {
				return treatment{ir.Captures{Other: ir.CaptureAll, Ret: ir.CaptureAll}, ir.ModRef}
			}
		}
	}
	t.captures.Ret |= t.captures.Other
	return t
}

// addUse reports whether the user's result may be derived from the pointer.
func (a assumptions) addUse(t *treatment, use *ir.Use) bool {
	user := use.User()
	if user.Is(ir.OpRet) {
		t.captures.Ret = ir.CaptureAll
		return false
	}
	if callee := user.CalledFunction(); callee != nil && use.Index() < len(callee.Args()) && !user.HasAttr(ir.Slot(use.Index()), ir.AttrByVal) {
		if inner, ok := a[callee.Arg(use.Index())]; ok {
			t.captures.Other, t.access = t.captures.Other|inner.captures.Other, t.access|inner.access
			return inner.captures.Ret != ir.CaptureNone
		}
	}
	effect := capture.OfUse(use)
	t.captures.Other |= effect.Captured
	escapes := effect.Captured&ir.CaptureProvenance != 0
	switch {
	case user.IsVolatile() && !user.IsCall() || user.Is(ir.OpVAArg) || user.Is(ir.OpAtomicRMW) || user.Is(ir.OpCmpXchg):
		t.access = ir.ModRef
	case user.Is(ir.OpLoad) || use.IsCallee():
		t.access |= ir.Ref
	case user.Is(ir.OpStore) && use.Index() == 1:
		t.access |= ir.Mod
	case user.IsCall() && use.Index() < user.NumArgs() && (!escapes || !user.MayWriteMemory()):
		t.access |= alias.ArgAccess(user, use.Index()) & user.MemoryEffects().On(ir.ArgMem)
		return escapes || effect.Passed != ir.CaptureNone // A call that writes nothing can only return what it captures.
	case escapes || user.IsCall() && user.MayAccessMemory():
		t.access = ir.ModRef
	}
	return effect.Passed != ir.CaptureNone
}

func record(arg *ir.Arg, t treatment) {
	f, slot, attrs := arg.Func(), ir.Slot(arg.Index()), arg.Attrs()
	if !f.MemoryEffects().Access().Writes() && f.HasFnAttr(ir.AttrNoUnwind) && f.HasFnAttr(ir.AttrWillReturn) && f.ReturnType().IsVoid() {
		t.captures = ir.Captures{} // It has no way to tell anyone.
	}
	old := attrs.Captures()
	if both := (ir.Captures{Other: old.Other & t.captures.Other, Ret: old.Ret & t.captures.Ret}); both != old {
		f.AddAttrs(slot, ir.CapturesAttr(both))
	}
	if attrs.Has(ir.AttrInAlloca) || attrs.Has(ir.AttrPreallocated) || attrs.Has(ir.AttrReadNone) || t.access == ir.ModRef {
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
