package verify

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

func (v *verifier) amdgpuIntrinsic(in *ir.Instr, id intrinsic.ID) {
	switch id {
	case intrinsic.AMDGCNCsChain:
		v.chainCall(in)
	case intrinsic.AMDGCNSetInactiveChainArg:
		cc := v.fn.CallConv()
		v.require(cc == ir.CallConvAMDGPUCSChain || cc == ir.CallConvAMDGPUCSChainPreserve,
			"this intrinsic needs a chain function")
		arg, ok := in.Arg(1).(*ir.Arg)
		v.require(ok && !arg.Attrs().Has(ir.AttrInReg) && !in.HasAttr(1, ir.AttrInReg),
			"the inactive value must be a parameter that is not inreg")
	case intrinsic.AMDGCNInitExecFromInput:
		arg, ok := in.Arg(0).(*ir.Arg)
		v.require(ok && arg.Attrs().Has(ir.AttrInReg), "the input must be an inreg parameter")
	case intrinsic.AMDGCNCallWholeWave:
		f, ok := in.Arg(0).(*ir.Function)
		v.require(ok && f.CallConv() == ir.CallConvAMDGPUGfxWholeWave && len(f.Args()) == in.NumArgs(),
			"the callee must be a whole-wave function that takes these arguments")
		for i := 1; i < in.NumArgs(); i++ {
			sameRegisters := f.Arg(i).Attrs().Has(ir.AttrInReg) == in.HasAttr(ir.Slot(i), ir.AttrInReg)
			v.require(f.Arg(i).Type() == v.argType(i) && sameRegisters,
				"an argument differs from its parameter in type or in inreg")
		}
	case intrinsic.AMDGCNSPrefetchData:
		const region, local, private, firstBuffer, lastBuffer = 2, 3, 5, 7, 9
		space := v.argType(0).AddrSpace()
		isBuffer := space >= firstBuffer && space <= lastBuffer
		v.require(space != region && space != local && space != private && !isBuffer,
			"only flat, global and constant memory can be prefetched")
	case intrinsic.AMDGCNMFMAScaleF3216x16x128F8f6f4, intrinsic.AMDGCNMFMAScaleF3232x32x64F8f6f4:
		v.packedMatrix(v.argType(0), v.number(3), 1)
		v.packedMatrix(v.argType(1), v.number(4), 1)
	case intrinsic.AMDGCNWMMAF3216x16x128F8f6f4, intrinsic.AMDGCNWMMAScaleF3216x16x128F8f6f4,
		intrinsic.AMDGCNWMMAScale16F3216x16x128F8f6f4:
		v.packedMatrix(v.argType(1), v.number(0), 2)
		v.packedMatrix(v.argType(3), v.number(2), 2)
	}
}

func (v *verifier) chainCall(in *ir.Instr) {
	callers := []ir.CallConv{
		ir.CallConvAMDGPUCS, ir.CallConvAMDGPUCSChain, ir.CallConvAMDGPUCSChainPreserve,
		ir.CallConvAMDGPUES, ir.CallConvAMDGPUGS, ir.CallConvAMDGPUHS, ir.CallConvAMDGPULS, ir.CallConvAMDGPUVS,
	}
	v.require(slices.Contains(callers, v.fn.CallConv()), "a function with this calling convention cannot chain")
	v.require(in.HasAttr(2, ir.AttrInReg) && !in.HasAttr(3, ir.AttrInReg),
		"the scalar arguments must be inreg, and the vector arguments not")
	next := in.Next()
	v.require(next.Is(ir.OpUnreachable) || next.Intrinsic() == intrinsic.AMDGCNUnreachable,
		"a chain call must be followed by unreachable")
}

// packedMatrix checks that a vector of i32 can hold a matrix of 8-, 6- or 4-bit floats.
func (v *verifier) packedMatrix(t *ir.Type, format uint64, wordsPerBit int) {
	formatBits := []int{8, 8, 6, 6, 4}
	v.require(format < uint64(len(formatBits)), "the matrix format must be from 0 to 4")
	isWords, bits := t.IsFixedVector() && isInt(t.Elem(), 32) && t.Len()%wordsPerBit == 0, t.Len()/wordsPerBit
	v.require(isWords && slices.Contains(formatBits, bits) && bits >= formatBits[format],
		"the vector does not fit the matrix format")
}
