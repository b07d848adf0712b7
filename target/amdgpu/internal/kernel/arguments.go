// Package kernel holds the passes that use what is known about how a kernel is launched, and about its registers.
package kernel

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/reach"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// PromoteArguments returns the amdgpu-promote-kernel-arguments pass. The host has only global pointers, so a kernel's
// flat arguments are global, and so is what it loads through them before anything can have overwritten it.
// A cast there and back tells infer-address-spaces.
//
//	load %p  =>  load (addrspacecast (addrspacecast %p to ptr addrspace(1)) to ptr)
func PromoteArguments(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		if f.CallConv() != ir.CallConvAMDGPUKernel {
			return
		}
		for _, ptr := range hostPointers(f, run) {
			place := f.Entry().First()
			if load, ok := ptr.(*ir.Instr); ok {
				edit.Annotate(load, f.Context().AttachmentKind("amdgpu.noclobber"), f.Context().Tuple())
				place = load.Next()
			}
			for place.IsStaticAlloca() {
				place = place.Next()
			}
			if ptr.Type().AddrSpace() == gpu.Flat {
				castThroughGlobal(ptr, ir.Before(place))
			}
		}
	}
}

func mayComeFromHost(v ir.Value) bool {
	return v.Type().IsPtr() && v.FirstUse() != nil &&
		slices.Contains([]int{gpu.Flat, gpu.Global, gpu.Constant}, v.Type().AddrSpace())
}

// hostPointers returns the arguments and loads whose value the host has written.
func hostPointers(f *ir.Function, run *pass.Run) []ir.Value {
	var found []ir.Value
	for _, arg := range f.Args() {
		// A flat byref argument points to the argument itself.
		if mayComeFromHost(arg) && (arg.Type().AddrSpace() != gpu.Flat || !arg.Attrs().Has(ir.AttrByRef)) {
			found = append(found, arg)
		}
	}
	var writers []*ir.Instr
	for in := range f.Instrs {
		if in.MayWriteMemory() {
			writers = append(writers, in)
		}
	}
	aa := alias.New(f)
	// Another wave's store can be seen only after an instruction that synchronizes, which counts as a write itself.
	isOverwritten := func(load *ir.Instr) bool {
		run.Poll()
		return slices.ContainsFunc(writers, func(w *ir.Instr) bool {
			return aa.ModRef(w, alias.LocationOf(load)).Writes() && reach.Of(f).After(w, load)
		})
	}
	for work := slices.Clone(found); len(work) > 0; work = work[1:] {
		for _, user := range ir.UserList(work[0]) {
			switch {
			case user.Is(ir.OpAddrSpaceCast), user.Is(ir.OpGEP) && user.Has(ir.InBounds):
				work = append(work, user)
			case user.Is(ir.OpLoad) && user.IsSimple() && mayComeFromHost(user) && !isOverwritten(user):
				found, work = append(found, user), append(work, user)
			}
		}
	}
	return found
}

func castThroughGlobal(ptr ir.Value, b *ir.Builder) {
	uses := slices.Collect(ir.Uses(ptr))
	global := b.Name(ptr.Name()+".global").Cast(ir.OpAddrSpaceCast, ptr, b.Context().Ptr(gpu.Global))
	flat := b.Name(ptr.Name()+".flat").Cast(ir.OpAddrSpaceCast, global, ptr.Type())
	for _, use := range uses {
		use.Set(flat)
	}
}
