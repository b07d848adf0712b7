package verify

// A function's header.

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

func (v *verifier) function(f *ir.Function) {
	attrs := f.Attrs()
	if f.IsIntrinsic() {
		v.attrList(attrs, f.Signature(), intrinsicCallee)
		v.intrinsicDeclaration(f)
	} else {
		v.attrList(attrs, f.Signature(), plainCallee)
		v.ordinarySignature(f.Signature())
	}
	v.require(f.ReturnType().IsVoid() || !anyParam(attrs, ir.AttrSRet),
		"a function with an sret parameter must return void")
	v.require(!f.HasFnAttr(ir.AttrBuiltin), "builtin applies only to calls")
	v.require(!f.HasFnAttr(ir.AttrJumpTable) || f.Props().UnnamedAddr == ir.GlobalUnnamedAddr,
		"jumptable needs unnamed_addr")
	_, undefinedZT0 := attrs.Fn().Lookup("aarch64_zt0_undef")
	v.require(!undefinedZT0, `"aarch64_zt0_undef" applies only to calls`)
	v.convention(f)
	v.zeroedVariant(f)
	extras := f.Extras()
	for _, c := range [...]ir.Constant{extras.Personality, extras.Prefix, extras.Prologue} {
		v.constant(c)
	}
	if f.IsDeclaration() {
		v.require(extras.Personality == nil, "a declaration cannot have a personality")
		return
	}
	for _, arg := range f.Args() {
		v.require(!f.HasFnAttr(ir.AttrNaked) || !arg.HasUses(), "a naked function cannot use its arguments")
		if arg.Attrs().Has(ir.AttrSwiftError) {
			v.swiftErrorUses(arg)
		}
	}
	v.checkBody(f)
}

// ordinarySignature refuses the types that only intrinsics may take or return.
func (v *verifier) ordinarySignature(signature *ir.Type) {
	check := func(t *ir.Type) {
		if kind := t.Kind(); t.IsTokenLike() || kind == ir.MetadataKind || kind == ir.AMXKind || kind == ir.LabelKind {
			v.failf("only an intrinsic can take or return %s", v.printer().Type(t))
		}
	}
	check(signature.Result())
	for _, t := range signature.Params() {
		check(t)
	}
}

func (v *verifier) intrinsicDeclaration(f *ir.Function) {
	v.require(f.IsDeclaration(), "an intrinsic cannot be defined")
	id := f.Intrinsic()
	if id == intrinsic.Deoptimize {
		v.require(v.deoptimize == nil || v.deoptimize.CallConv() == f.CallConv(),
			"all declarations of llvm.experimental.deoptimize must have one calling convention")
		v.deoptimize = f
	}
}

func (v *verifier) convention(f *ir.Function) {
	attrs := f.Attrs()
	switch f.CallConv() {
	case ir.CallConvX86Intr:
		v.require(len(f.Args()) == 0 || attrs.Param(0).Has(ir.AttrByVal),
			"the first parameter of an interrupt handler must be byval")
	case ir.CallConvAMDGPUKernel, ir.CallConvSPIRKernel, ir.CallConvAMDGPUCSChain, ir.CallConvAMDGPUCSChainPreserve:
		v.require(f.ReturnType().IsVoid(), "this calling convention must return void")
		fallthrough
	case ir.CallConvAMDGPUVS, ir.CallConvAMDGPUHS, ir.CallConvAMDGPUGS, ir.CallConvAMDGPUPS, ir.CallConvAMDGPUCS:
		v.require(!anyParam(attrs, ir.AttrSRet), "this calling convention does not allow sret")
		if f.CallConv() != ir.CallConvSPIRKernel {
			v.noStackArguments(f)
		}
		fallthrough
	case ir.CallConvFast, ir.CallConvCold, ir.CallConvIntelOCLBI, ir.CallConvPTXKernel, ir.CallConvPTXDevice:
		v.require(!f.Signature().IsVariadic(), "this calling convention cannot be variadic")
	case ir.CallConvAMDGPUGfxWholeWave:
		takesActiveBit := len(f.Args()) > 0 && f.Arg(0).Type().IsBool() && !attrs.Param(0).Has(ir.AttrInReg)
		v.require(takesActiveBit && !f.Signature().IsVariadic(),
			"a whole-wave function takes an i1 first, not inreg, and cannot be variadic")
	}
}

func (v *verifier) noStackArguments(f *ir.Function) {
	for _, arg := range f.Args() {
		set := arg.Attrs()
		onStack := set.Has(ir.AttrByRef) && arg.Type().AddrSpace() == f.Layout().AllocaAddrSpace()
		v.require(!onStack && !set.Has(ir.AttrByVal) && !set.Has(ir.AttrPreallocated) && !set.Has(ir.AttrInAlloca),
			"this calling convention cannot take arguments on the stack")
	}
}

func (v *verifier) entryCount(f *ir.Function, n *ir.MDNode) {
	v.require(!f.IsDeclaration(), "a declaration cannot have a !prof attachment")
	v.require(f.Metadata(ir.MDProf) == n, "a function can have only one !prof attachment")
	if n.StringAt(0) == "unknown" {
		v.unknownProfile(n)
		return
	}
	v.require(strings.TrimPrefix(n.StringAt(0), "synthetic_") == "function_entry_count" && n.ConstantAt(1) != nil,
		"a function's !prof must be a function_entry_count with a number")
}

// swiftErrorUses checks that the slot of a swifterror value is only loaded, stored to and passed on.
func (v *verifier) swiftErrorUses(slot ir.Value) {
	owner := v.instr
	for u := range ir.Uses(slot) {
		v.instr = u.User()
		passed := v.instr.IsCall() &&
			(u.Index() >= v.instr.NumArgs() || v.instr.HasAttr(ir.Slot(u.Index()), ir.AttrSwiftError))
		v.require(passed || v.instr.Is(ir.OpLoad) || v.instr.Is(ir.OpStore) && u.Index() == 1,
			"a swifterror value can only be loaded from, stored to or passed as swifterror")
	}
	v.instr = owner
}
