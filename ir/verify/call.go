package verify

// Calls of anything: arguments, their attributes, inline assembly and musttail.

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

func (v *verifier) call(in *ir.Instr) {
	v.arguments(in)
	kind := plainCallee
	switch callee := in.Callee().(type) {
	case *ir.Function:
		if callee.IsIntrinsic() {
			kind = intrinsicCallee
			v.require(callee.Signature() == in.Signature(), "a call of an intrinsic must have the intrinsic's type")
		}
	case *ir.InlineAsm:
		kind = asmCallee
		v.inlineAsm(in, callee.Spec())
	}
	v.callAttrs(in, kind)
	if in.HasBundles() {
		v.bundles(in)
	}
	if kind == intrinsicCallee {
		v.intrinsicCall(in)
	} else {
		v.ordinaryCall(in, kind)
	}
	switch {
	case in.Is(ir.OpInvoke):
		v.require(in.UnwindDest().IsPad(), "an invoke must unwind to a block that starts with a pad")
	case in.Is(ir.OpCallBr):
		v.require(kind != plainCallee, "callbr can only call inline assembly or an intrinsic")
	case in.TailKind() == ir.MustTail:
		v.require(kind != asmCallee, "inline assembly cannot be a musttail call")
		v.mustTail(in)
	}
}

func (v *verifier) arguments(in *ir.Instr) {
	signature := in.Signature()
	params := signature.Params()
	v.require(in.Callee().Type().IsPtr(), "the callee must be a pointer")
	v.require(in.Type() == signature.Result() && in.Type().Kind() != ir.MetadataKind,
		"the result does not have the type that the callee returns")
	v.require(in.NumArgs() == len(params) || signature.IsVariadic() && in.NumArgs() > len(params),
		"the call has the wrong number of arguments")
	for i, t := range params {
		if in.Arg(i).Type() != t {
			v.failf("argument %d must have type %s", i+1, v.printer().Type(t))
		}
	}
}

func (v *verifier) ordinaryCall(in *ir.Instr, kind calleeKind) {
	switch in.CallConv() {
	case ir.CallConvAMDGPUKernel, ir.CallConvSPIRKernel, ir.CallConvAMDGPUCSChain, ir.CallConvAMDGPUCSChainPreserve,
		ir.CallConvAMDGPUVS, ir.CallConvAMDGPUGS, ir.CallConvAMDGPUPS, ir.CallConvAMDGPUCS, ir.CallConvAMDGPUHS,
		ir.CallConvAMDGPULS, ir.CallConvAMDGPUES, ir.CallConvAMDGPUGfxWholeWave:
		v.failf("a function with the convention %s cannot be called", in.CallConv())
	}
	signature := in.Signature()
	if in.CalledFunction() == nil {
		t := in.Type()
		v.require(!t.IsTokenLike() && t.Kind() != ir.AMXKind, "an indirect call cannot return this type")
	}
	v.passable(in.Type())
	for _, t := range signature.Params() {
		v.require(t.Kind() != ir.MetadataKind && !t.IsTokenLike(), "only an intrinsic can take metadata or a token")
		v.require(t.Kind() != ir.LabelKind || kind == asmCallee, "a label cannot be an argument")
		v.passable(t)
	}
}

func (v *verifier) passable(t *ir.Type) {
	if (t.IsVector() || t.IsAggregate()) && t.IsSized() {
		v.require(v.module.Layout().Align(t) <= maxAlign, "a type aligned to over 2^32 cannot be passed or returned")
	}
}

func (v *verifier) callAttrs(in *ir.Instr, kind calleeKind) {
	attrs, signature := in.Attrs(), in.Signature()
	if fixed := len(signature.Params()); int(attrs.End()) > fixed {
		v.variadicAttrs(in, fixed)
		declared := make([]*ir.AttrSet, fixed)
		for i := range declared {
			declared[i] = attrs.Param(i)
		}
		attrs = in.Context().AttrList(attrs.Fn(), attrs.Ret(), declared...)
	}
	v.attrList(attrs, signature, kind)
	callee, _ := in.Callee().(*ir.Function)
	if attrs.Fn().Has(ir.AttrSpeculatable) {
		v.require(callee != nil && callee.HasFnAttr(ir.AttrSpeculatable),
			"a call can be speculatable only if its callee is")
	}
	v.require(!attrs.Fn().Has(ir.AttrPreallocated) || in.Intrinsic() == intrinsic.CallPreallocatedArg,
		"preallocated applies only to calls of llvm.call.preallocated.arg")
	end := attrs.End()
	if callee != nil {
		end = max(end, callee.Attrs().End())
	}
	for slot := range min(end, ir.Slot(len(in.Signature().Params()))) {
		v.argumentAttrs(in, slot, callee)
	}
}

func (v *verifier) variadicAttrs(in *ir.Instr, fixed int) {
	v.require(int(in.Attrs().End()) <= in.NumArgs(), "there are attributes after the last argument")
	for i := fixed; i < in.NumArgs(); i++ {
		set := in.Attrs().Param(i)
		v.valueAttrs(set, ir.Slot(i), in.Arg(i).Type())
		v.require(!set.Has(ir.AttrSRet) || in.Intrinsic() == intrinsic.GCStatepoint,
			"a variadic argument cannot be sret")
		v.require(!set.Has(ir.AttrInAlloca) || i == in.NumArgs()-1, "inalloca must be on the last argument")
		v.require(!set.Has(ir.AttrReturned) || in.Arg(i).Type() == in.Type(),
			"a returned argument must have the type of the result")
	}
}

func (v *verifier) argumentAttrs(in *ir.Instr, slot ir.Slot, callee *ir.Function) {
	arg, own := in.Arg(int(slot)), in.Attrs().At(slot)
	var declared *ir.AttrSet
	if callee != nil {
		declared = callee.Attrs().At(slot)
	}
	has := func(kind ir.AttrKind) bool { return own.Has(kind) || declared.Has(kind) }
	if has(ir.AttrImmArg) {
		v.require(declared.Has(ir.AttrImmArg), "a call can have immarg only where its callee has")
		v.immediate(in, slot)
	}
	if has(ir.AttrInAlloca) {
		if alloca := asInstr(stripCasts(arg)); alloca.Is(ir.OpAlloca) {
			v.require(alloca.Marked(ir.MarkInAlloca), "an inalloca argument must come from an inalloca alloca")
		}
	}
	if has(ir.AttrSwiftError) {
		param, isParam := arg.(*ir.Arg)
		alloca := asInstr(stripCasts(arg))
		fromParam := isParam && param.Attrs().Has(ir.AttrSwiftError)
		v.require(fromParam || alloca.Is(ir.OpAlloca) && alloca.Marked(ir.MarkSwiftError),
			"a swifterror argument must be a swifterror alloca or parameter")
	}
	if has(ir.AttrPreallocated) {
		_, bundled := in.Bundle("preallocated")
		v.require(bundled != (in.TailKind() == ir.MustTail),
			"a preallocated argument needs either a preallocated bundle or musttail")
	}
}

func (v *verifier) immediate(in *ir.Instr, slot ir.Slot) {
	switch c := in.Arg(int(slot)).(type) {
	case *ir.ConstFloat:
	case *ir.ConstInt:
		if a, ok := in.Attr(slot, ir.AttrRange); ok && a.Ranges[0].Lower.Width() == c.Value().Width() {
			if r := a.Ranges[0]; !c.Value().Sub(r.Lower).Ult(r.Upper.Sub(r.Lower)) {
				v.failf("argument %d is outside %s", slot+1, v.printer().Attr(a))
			}
		}
	default:
		v.failf("argument %d is immarg, so it must be a number", slot+1)
	}
}

func (v *verifier) inlineAsm(in *ir.Instr, spec ir.AsmSpec) {
	arg, labels := 0, 0
	for constraint := range strings.SplitSeq(spec.Constraints, ",") {
		indirect := strings.HasPrefix(strings.TrimPrefix(constraint, "="), "*")
		switch {
		case strings.HasPrefix(constraint, "!"):
			labels++
		case constraint == "", constraint[0] == '~', constraint[0] == '=' && !indirect:
		default:
			v.require(arg < in.NumArgs(), "there are more constraints than arguments")
			v.require(!indirect || in.Arg(arg).Type().IsPtr(),
				"the argument of an indirect constraint must be a pointer")
			v.require(indirect == in.Attrs().Param(arg).Has(ir.AttrElementType),
				"elementtype goes with indirect constraints, and only with those")
			arg++
		}
	}
	if in.Is(ir.OpCallBr) {
		v.require(labels == in.NumSuccs()-1, "callbr needs one label constraint for each indirect target")
		v.require(!spec.Unwind, "the assembly of a callbr cannot unwind")
	} else {
		v.require(labels == 0, "only callbr can have label constraints")
	}
}

func (v *verifier) mustTail(in *ir.Instr) {
	caller, callee := v.fn.Signature(), in.Signature()
	v.require(caller.IsVariadic() == callee.IsVariadic() && caller.Result() == callee.Result() &&
		v.fn.CallConv() == in.CallConv(),
		"a musttail call must match its caller in result, calling convention and being variadic")
	var result ir.Value = in
	next := in.Next()
	if next.Is(ir.OpBitCast) && next.Operand(0) == result {
		result, next = next, next.Next()
	}
	v.require(next.Is(ir.OpRet) &&
		(next.NumOperands() == 0 || next.Operand(0) == result || ir.IsUndefOrPoison(next.Operand(0))),
		"a musttail call must be followed by a ret of its result")
	if cc := in.CallConv(); cc == ir.CallConvTail || cc == ir.CallConvSwiftTail {
		v.require(!caller.IsVariadic(), "a musttail call with this convention cannot be variadic")
		for _, kind := range [...]ir.AttrKind{
			ir.AttrInAlloca, ir.AttrInReg, ir.AttrSwiftError, ir.AttrPreallocated, ir.AttrByRef,
		} {
			if anyParam(v.fn.Attrs(), kind) || anyParam(in.Attrs(), kind) {
				v.failf("a musttail call with the convention %s excludes %s parameters", cc, kind)
			}
		}
		return
	}
	intrinsicCall := in.CalledFunction() != nil && in.CalledFunction().IsIntrinsic()
	v.require(intrinsicCall || caller == callee, "a musttail call must match its caller in parameter types")
	for i := range caller.Params() {
		v.require(abiAttrs(v.fn.Attrs().Param(i)) == abiAttrs(in.Attrs().Param(i)),
			"a musttail call must match its caller in the attributes that decide how arguments are passed")
	}
}

func abiAttrs(set *ir.AttrSet) *ir.AttrSet {
	return set.RemoveIf(func(a ir.Attr) bool {
		switch a.Kind {
		case ir.AttrSRet, ir.AttrByVal, ir.AttrInAlloca, ir.AttrInReg, ir.AttrAlignStack, ir.AttrSwiftSelf,
			ir.AttrSwiftAsync, ir.AttrSwiftError, ir.AttrPreallocated, ir.AttrByRef:
			return false
		}
		return a.Kind != ir.AttrAlign || !set.Has(ir.AttrByVal) && !set.Has(ir.AttrByRef)
	})
}
