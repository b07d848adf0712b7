package fold

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/arith"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/triple"
)

// libraryCall folds a call of C's math library.
func libraryCall(call *ir.Instr, args []ir.Constant) ir.Constant {
	kernel, same := libraryKernel(call)
	if kernel == nil || slices.ContainsFunc(args, isUndefOrPoison) || isProgramsOwn(call.CalledFunction()) {
		return nil
	}
	return kernelCall{kernel: kernel, id: same, library: true}.lane(call.Type(), args)
}

// libraryKernel returns how to compute a call of C's math library, and the intrinsic that does the same, if any.
func libraryKernel(call *ir.Instr) (arith.Kernel, intrinsic.ID) {
	callee := call.CalledFunction()
	if callee == nil || !callee.IsDeclaration() || !takesFloat(call) || call.HasFnAttr(ir.AttrStrictFP) {
		return nil, intrinsic.None
	}
	notHere := call.HasFnAttr(ir.AttrNoBuiltin) && !call.Attrs().Fn().Has(ir.AttrBuiltin)
	_, none := call.Func().Attrs().Fn().Lookup("no-builtins")
	_, notThis := call.Func().Attrs().Fn().Lookup("no-builtin-" + callee.Name())
	if none || notThis || notHere {
		return nil, intrinsic.None
	}
	return arith.Library(callee.Name(), call.Signature())
}

// disabledBuiltins is the module's setting libcalls.Disabled, which this package stands too low to name.
type disabledBuiltins interface{ Disables(name string) bool }

// isProgramsOwn reports whether f only has the name of a library function: the target has no such library, or the user
// has said so.
func isProgramsOwn(f *ir.Function) bool {
	if disabled, ok := ir.Setting[disabledBuiltins](f.Module()); ok && disabled.Disables(f.Name()) {
		return true
	}
	return !triple.Parse(f.Module().Triple()).HasCLibrary()
}
