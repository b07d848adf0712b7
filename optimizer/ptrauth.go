package optimizer

import (
	"github.com/lithe/lithe/ir"
)

// Any pass that finds a value to be a constant may make a call direct, but a direct call cannot have a ptrauth bundle.
// Nor may the bundle go: the address of a function is not signed, so the call must still fail to authenticate it.
// So in a module that has such bundles, the pass manager hides the callee again after each pass:
//
//	call void @f() [ "ptrauth"(i32 0, i64 7) ]    =>    %callee = freeze ptr @f
//	                                                    call void %callee() [ "ptrauth"(i32 0, i64 7) ]

func authenticates(in *ir.Instr) bool {
	if !in.HasBundles() {
		return false
	}
	_, found := in.Bundle("ptrauth")
	return found
}

// keepAuthenticatedCallsIndirect is a [Hook]. It must be the innermost, so that the others see valid IR.
func keepAuthenticatedCallsIndirect(step *Step, run func()) {
	run()
	functions := step.Functions
	if step.Unit == ModuleUnit {
		functions = step.Module.Definitions()
	}
	for _, f := range functions {
		for in := range f.Instrs {
			if authenticates(in) && in.CalledFunction() != nil {
				hidden := ir.NewInstr(ir.OpFreeze, in.Callee().Type(), in.Callee())
				in.SetCallee(ir.Before(in).Name("callee").Insert(hidden))
			}
		}
	}
}
