// Package entryexit adds the calls of a profiler that a function's attributes ask for at its entry and its exits, as
// GCC's manual describes them for -finstrument-functions and -pg.
//
//	define void @f() "instrument-function-entry"="mcount" {          define void @f() {
//	  ret void                                               =>        call void @mcount()
//	}                                                                  ret void
//
// The attribute goes once it is served, so that a second run adds nothing.
package entryexit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/triple"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the ee-instrument pass. With <post-inline> it serves the attributes that leave inlined calls uncounted.
func New(params *pass.Params) pass.Function {
	entryKey, exitKey := "instrument-function-entry", "instrument-function-exit"
	if params.Bool("post-inline", false) {
		entryKey, exitKey = entryKey+"-inlined", exitKey+"-inlined"
	}
	return func(f *ir.Function, run *pass.Run) {
		// A naked function has no frame to call from. Of one that is defined elsewhere, the address may not exist.
		if f.HasFnAttr(ir.AttrNaked) || f.Linkage() == ir.AvailableExternally {
			return
		}
		if hook := f.ConsumeAttr(entryKey); hook != "" {
			callHook(hook, ir.Before(f.Entry().First()).WithLoc(openingOf(f)), run)
		}
		if hook := f.ConsumeAttr(exitKey); hook != "" {
			instrumentExits(f, hook, run)
		}
	}
}

func instrumentExits(f *ir.Function, hook string, run *pass.Run) {
	for b := range f.Blocks {
		if ret := b.Last(); ret.Is(ir.OpRet) {
			exit := cmp.Or(b.ForwardedCall(), ret) // Nothing may come between such a call and its ret.
			callHook(hook, ir.Before(exit).WithLoc(cmp.Or(exit.Loc(), edit.LineZero(f.Context(), openingOf(f)))), run)
		}
	}
}

// openingOf returns the location of the line that opens a function's body, or nil without debug information.
func openingOf(f *ir.Function) *ir.MDNode {
	subprogram := f.Metadata(ir.MDDbg)
	if subprogram == nil {
		return nil
	}
	fields := make([]ir.Metadata, ir.DILocation.NumFields())
	fields[ir.DILocation.Field("scope")] = subprogram
	fields[ir.DILocation.Field("line")] = subprogram.Operand(subprogram.Field("scopeLine"))
	return f.Context().Node(ir.DILocation, fields...)
}

func callHook(name string, b *ir.Builder, run *pass.Run) {
	f, c := b.Block().Func(), b.Context()
	var params []*ir.Type
	switch {
	case name == "__cyg_profile_func_enter" || name == "__cyg_profile_func_exit":
		params = []*ir.Type{f.Type(), c.Ptr(0)} // the function, and where it was called from
	case !takesNothing(name, triple.Parse(f.Module().Triple())):
		run.Fail("the instrumentation function '%s' is not supported for this target", name)
	}
	signature := c.Func(c.Void(), params, false)
	hook := f.Module().GetOrDeclare(name, signature, nil)
	if hook == nil {
		run.Fail("the instrumentation function '%s' is the name of a variable or an alias", name)
	}
	spec := ir.CallSpec{Op: ir.OpCall, Signature: signature, Callee: hook}
	if params != nil {
		spec.Args = []ir.Value{f, b.CallIntrinsic(intrinsic.ReturnAddress, nil, c.I32(0))}
	}
	run.Remark(pass.Passed, b.Insert(ir.NewCall(spec)), "Instrumented", "call of '{Hook}' added", name)
}

// takesNothing reports whether a hook is known to be called without arguments. Some platforms' mcount takes a counter
// or the return address, or is called by the back end.
func takesNothing(name string, t triple.Triple) bool {
	switch strings.TrimLeft(name, "\x01._") {
	case "cyg_profile_func_enter_bare":
		return true
	case "mcount", "llvm.arm.gnu.eabi.mcount":
		return slices.Contains([]triple.Arch{"", triple.X86, triple.X8664, triple.ARM}, t.Arch)
	}
	return false
}
