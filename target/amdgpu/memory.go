package amdgpu

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// AddrSpacesMayAlias knows that local, private and region memory are apart from each other and from global memory,
// and that a flat pointer reaches all but region memory.
func (*machine) AddrSpacesMayAlias(a, b int) bool {
	if a > gpu.BufferStrided || b > gpu.BufferStrided {
		return true
	}
	if a == gpu.Flat || b == gpu.Flat {
		return a != gpu.Region && b != gpu.Region
	}
	return memoryOf(a) == memoryOf(b)
}

// memoryOf returns the address space that stands for all those that are views of the same memory.
func memoryOf(addrSpace int) int {
	switch addrSpace {
	case gpu.Region, gpu.Local, gpu.Private:
		return addrSpace
	}
	return gpu.Global
}

// gcn is a machine with flat pointers, which the older r600 lacks.
type gcn struct{ machine }

func (*gcn) FlatAddrSpace() int { return gpu.Flat }

func (*gcn) IsFreeCast(from, to int) bool { return hasFlatBits(from) && hasFlatBits(to) }

// hasFlatBits reports whether a pointer into the space has the same bits as the flat pointer to the same place.
func hasFlatBits(space int) bool {
	return space == gpu.Flat || space == gpu.Global || space == gpu.Constant || space > gpu.BufferStrided
}

// AssumedAddrSpace knows that the host, which fills a kernel's arguments and constant memory, has only global pointers.
func (*gcn) AssumedAddrSpace(ptr ir.Value) (int, bool) {
	if arg, ok := ptr.(*ir.Arg); ok {
		return gpu.Global, gpu.IsKernel(arg.Func()) && !arg.Attrs().Has(ir.AttrByRef)
	}
	load := match.Op(ptr, ir.OpLoad)
	return gpu.Global, load != nil && load.Pointer().Type().AddrSpace() == gpu.Constant
}

// AddrSpaceIf reads is.shared(p), is.private(p), and !is.shared(p) && !is.private(p), which leaves global memory.
func (*gcn) AddrSpaceIf(cond ir.Value) (ir.Value, int) {
	if call := match.Instr(cond); call != nil {
		if space, ok := testedSpace(call); ok {
			return call.Arg(0), space
		}
	}
	for x, y := range match.Commuted(cond, ir.OpAnd) {
		x, _ = match.Not(x)
		y, _ = match.Not(y)
		shared, private := match.Intrinsic(x, intrinsic.AMDGCNIsShared), match.Intrinsic(y, intrinsic.AMDGCNIsPrivate)
		if shared != nil && private != nil && shared.Arg(0) == private.Arg(0) {
			return shared.Arg(0), gpu.Global
		}
	}
	return nil, gpu.Flat
}

func testedSpace(call *ir.Instr) (space int, ok bool) {
	switch call.Intrinsic() {
	case intrinsic.AMDGCNIsShared:
		return gpu.Local, true
	case intrinsic.AMDGCNIsPrivate:
		return gpu.Private, true
	}
	return gpu.Flat, false
}

func (*gcn) FlatArg(call *ir.Instr) (int, bool) {
	switch call.Intrinsic() {
	case intrinsic.AMDGCNIsShared, intrinsic.AMDGCNIsPrivate,
		intrinsic.AMDGCNFlatAtomicFMaxNum, intrinsic.AMDGCNFlatAtomicFMinNum,
		intrinsic.AMDGCNLoadToLDS, intrinsic.AMDGCNMakeBufferRsrc:
		return 0, true
	}
	return 0, false
}

func (*gcn) WithPointer(call *ir.Instr, ptr ir.Value) ir.Value {
	if space, ok := testedSpace(call); ok {
		return ir.Bool(call.Type(), ptr.Type().AddrSpace() == space)
	}
	if !hasFlatBits(ptr.Type().AddrSpace()) {
		return nil
	}
	call.SetOperand(0, ptr)
	call.Redeclare()
	return call
}
