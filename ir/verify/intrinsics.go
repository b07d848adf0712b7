package verify

// The rules of intrinsics that their signatures cannot express.

import (
	"math/bits"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// number returns an argument that must be an integer constant.
func (v *verifier) number(i int) uint64 {
	c, ok := v.instr.Arg(i).(*ir.ConstInt)
	if !ok {
		v.failf("argument %d must be a constant", i+1)
	}
	return c.Value().Limited(1<<64 - 1)
}

func (v *verifier) argType(i int) *ir.Type { return v.instr.Arg(i).Type() }

func (v *verifier) metadataArg(i int) ir.Metadata {
	if wrapper, ok := v.instr.Arg(i).(*ir.MetadataValue); ok {
		return wrapper.Metadata()
	}
	return nil
}

func (v *verifier) stringArg(i int) string {
	if s, ok := v.metadataArg(i).(*ir.MDString); ok {
		return s.Text()
	}
	return ""
}

func (v *verifier) intrinsicCall(in *ir.Instr) {
	callee, id := in.CalledFunction(), in.Intrinsic()
	if id == intrinsic.None {
		for i := range in.NumArgs() {
			v.require(v.argType(i).Kind() != ir.AMXKind || !ir.IsConstant(in.Arg(i)),
				"an x86_amx argument cannot be a constant")
		}
		return
	}
	if !v.callees[callee] {
		overloads, ok := ir.IntrinsicOverloads(id, callee.Signature())
		if !ok {
			v.failf("%s cannot have the type %s", id, v.printer().Type(callee.Signature()))
		}
		if !callee.HasCanonicalName(overloads) {
			v.failf("with these types the intrinsic must be named %s", ir.IntrinsicName(id, overloads...))
		}
		v.callees[callee] = true
	}
	v.require(in.Is(ir.OpCall) || in.Is(ir.OpInvoke) && canBeInvoked(id) ||
		in.Is(ir.OpCallBr) && id == intrinsic.AMDGCNKill,
		"this intrinsic needs a plain call")
	if id.IsTargetSpecific() {
		v.amdgpuIntrinsic(in, id)
		return
	}
	v.arithmeticIntrinsic(in, id)
	v.memoryIntrinsic(in, id)
	v.controlIntrinsic(in, id)
	v.vectorIntrinsic(in, id)
	v.collectorIntrinsic(in, id)
}

func canBeInvoked(id intrinsic.ID) bool {
	switch id {
	case intrinsic.DoNothing, intrinsic.SEHTryBegin, intrinsic.SEHTryEnd, intrinsic.SEHScopeBegin,
		intrinsic.SEHScopeEnd, intrinsic.CoroResume, intrinsic.CoroDestroy, intrinsic.CoroAwaitSuspendVoid,
		intrinsic.CoroAwaitSuspendBool, intrinsic.CoroAwaitSuspendHandle, intrinsic.Patchpoint,
		intrinsic.PatchpointVoid, intrinsic.FakeUse, intrinsic.GCStatepoint:
		return true
	}
	return false
}

func (v *verifier) arithmeticIntrinsic(in *ir.Instr, id intrinsic.ID) {
	t := in.Type()
	switch id {
	case intrinsic.Bswap:
		v.require(t.Bits()%16 == 0, "bswap needs an even number of bytes")
	case intrinsic.SCmp, intrinsic.UCmp:
		v.require(t.Bits() >= 2 && sameLanes(t, v.argType(0)),
			"the result needs two bits for each lane of the operands")
	case intrinsic.SMulFix, intrinsic.SMulFixSat, intrinsic.SDivFix, intrinsic.SDivFixSat:
		v.require(v.number(2) < uint64(t.Bits()), "the scale must be less than the width")
	case intrinsic.UMulFix, intrinsic.UMulFixSat, intrinsic.UDivFix, intrinsic.UDivFixSat:
		v.require(v.number(2) <= uint64(t.Bits()), "the scale cannot be more than the width")
	case intrinsic.LRint, intrinsic.LLRint, intrinsic.LRound, intrinsic.LLRound:
		v.require(sameLanes(t, v.argType(0)), "the operand and the result must have the same lanes")
	case intrinsic.IsFPClass, intrinsic.VPIsFPClass:
		v.require(v.number(1) <= uint64(ir.FPAll), "the mask has a bit that names no class")
	case intrinsic.FPTruncRound:
		v.require(isRoundingMode(v.stringArg(1)) && v.stringArg(1) != "round.dynamic",
			"the rounding mode must be a static one")
	case intrinsic.PtrMask:
		v.require(isPointers(t) && v.argType(1) == v.module.Layout().IndexType(t),
			"ptrmask takes pointers and masks of their index type")
	}
	if id.Attrs()&intrinsic.StrictFP != 0 {
		v.constrained(in, id)
	}
}

func isRoundingMode(s string) bool {
	return slices.Contains([]string{
		"round.dynamic", "round.tonearest", "round.tonearestaway", "round.downward", "round.upward", "round.towardzero",
	}, s)
}

func isFloatPredicate(s string) bool {
	for p := ir.FloatOEQ; p <= ir.FloatUNE; p++ {
		if p.String() == s {
			return true
		}
	}
	return false
}

// constrained checks the llvm.experimental.constrained family, whose last arguments are metadata.
func (v *verifier) constrained(in *ir.Instr, id intrinsic.ID) {
	last, from, to := in.NumArgs()-1, v.argType(0), in.Type()
	v.require(slices.Contains([]string{"fpexcept.ignore", "fpexcept.maytrap", "fpexcept.strict"}, v.stringArg(last)),
		"the exception behavior is not known")
	switch {
	case id == intrinsic.ConstrainedFCmp || id == intrinsic.ConstrainedFCmps:
		v.require(isFloatPredicate(v.stringArg(last-1)), "the predicate is not known")
	case v.metadataArg(last-1) != nil:
		v.require(isRoundingMode(v.stringArg(last-1)), "the rounding mode is not known")
	}
	v.require(sameLanes(from, to), "the operand and the result must have the same lanes")
	switch id {
	case intrinsic.ConstrainedFPTrunc:
		v.cast(ir.OpFPTrunc, from, to)
	case intrinsic.ConstrainedFPExt:
		v.cast(ir.OpFPExt, from, to)
	case intrinsic.ConstrainedLRint, intrinsic.ConstrainedLLRint, intrinsic.ConstrainedLRound,
		intrinsic.ConstrainedLLRound:
		v.require(!from.IsVector(), "this intrinsic takes no vectors")
	}
}

func (v *verifier) memoryIntrinsic(in *ir.Instr, id intrinsic.ID) {
	switch id {
	case intrinsic.LifetimeStart, intrinsic.LifetimeEnd:
		v.require(asInstr(in.Arg(0)).Is(ir.OpAlloca) || ir.IsPoison(in.Arg(0)),
			"a lifetime marker applies only to an alloca or poison")
	case intrinsic.MemcpyElementUnorderedAtomic, intrinsic.MemmoveElementUnorderedAtomic:
		v.require(in.Attrs().Param(1).Int(ir.AttrAlign) >= v.number(3),
			"the source must be aligned to the element size")
		fallthrough
	case intrinsic.MemsetElementUnorderedAtomic:
		v.require(bits.OnesCount64(v.number(3)) == 1, "the element size must be a power of two")
		v.require(in.Attrs().Param(0).Int(ir.AttrAlign) >= v.number(3),
			"the destination must be aligned to the element size")
	case intrinsic.MemsetPattern:
		v.require(v.argType(1).IsSized(), "the pattern must have a size")
	case intrinsic.Prefetch:
		v.require(v.number(1) < 2 && v.number(2) < 4 && v.number(3) < 2,
			"prefetch takes an access of 0 or 1, a locality up to 3 and a cache of 0 or 1")
	case intrinsic.StackProtector:
		v.require(asInstr(stripCasts(in.Arg(1))).Is(ir.OpAlloca), "the slot must be an alloca")
	case intrinsic.ThreadLocalAddress:
		g, ok := in.Arg(0).(ir.Global)
		v.require(ok && g.Sym().Props().TLS != ir.NotThreadLocal, "the argument must be a thread-local global")
	case intrinsic.GetDynamicAreaOffset:
		layout := v.module.Layout()
		v.require(isInt(in.Type(), layout.PointerBits(layout.AllocaAddrSpace())),
			"the result must be an integer as wide as a stack pointer")
	case intrinsic.PreserveArrayAccessIndex, intrinsic.PreserveStructAccessIndex:
		v.require(in.Attrs().Param(0).Has(ir.AttrElementType), "the first argument needs elementtype")
	case intrinsic.NoAliasScopeDecl:
		list, _ := v.metadataArg(0).(*ir.MDNode)
		v.require(list.NumOperands() == 1, "the argument must be a list of one scope")
		v.scopeList(list)
	case intrinsic.InitTrampoline:
		_, ok := stripCasts(in.Arg(1)).(*ir.Function)
		v.require(ok, "the second argument must be a function")
	}
}

func (v *verifier) controlIntrinsic(in *ir.Instr, id intrinsic.ID) {
	_, deoptimizes := in.Bundle("deopt")
	switch id {
	case intrinsic.ConvergenceEntry, intrinsic.ConvergenceAnchor, intrinsic.ConvergenceLoop:
		v.hasTokens = true
	case intrinsic.VAStart:
		v.require(v.fn.Signature().IsVariadic(), "va_start needs a variadic function")
	case intrinsic.Guard:
		v.require(deoptimizes, "a guard needs a deopt bundle")
	case intrinsic.Deoptimize:
		v.require(deoptimizes && in.Type() == v.fn.ReturnType(),
			"deoptimize needs a deopt bundle and the result type of its function")
		v.require(in.Next().Is(ir.OpRet) && (in.Type().IsVoid() || in.Next().OperandIndex(in) == 0),
			"deoptimize must be followed by a ret of its result")
	case intrinsic.EHExceptionCode, intrinsic.EHExceptionPointer:
		v.require(asInstr(in.Arg(0)).Is(ir.OpCatchPad), "the argument must be a catchpad")
	case intrinsic.CallBrLandingPad:
		branch := asInstr(in.Arg(0))
		followsBranch := branch.Is(ir.OpCallBr) && in.Block().UniquePred() == branch.Block()
		v.require(followsBranch && branch.Succ(0) != in.Block() && in.Prev() == nil,
			"this must come first in an indirect target of the callbr that it takes")
	case intrinsic.CoroID:
		info, ok := stripCasts(in.Arg(3)).(*ir.Variable)
		isTable := ok && info.IsConstant() && info.DefinitiveInit() != nil && info.ValueType().IsAggregate()
		v.require(ir.IsZero(in.Arg(3)) || isTable, "the last argument must be null or a constant struct or array")
	case intrinsic.LocalEscape:
		v.localEscape(in)
	case intrinsic.LocalRecover:
		f, ok := stripCasts(in.Arg(0)).(*ir.Function)
		v.require(ok && !f.IsDeclaration(), "the first argument must be a function that is defined here")
		v.recovers = append(v.recovers, in)
	case intrinsic.CallPreallocatedSetup:
		v.preallocatedSetup(in)
	case intrinsic.CallPreallocatedArg:
		v.require(in.HasFnAttr(ir.AttrPreallocated), "this call needs the preallocated attribute")
		fallthrough
	case intrinsic.CallPreallocatedTeardown:
		setup := asInstr(in.Arg(0))
		v.require(setup != nil && setup.Intrinsic() == intrinsic.CallPreallocatedSetup,
			"the token must come from llvm.call.preallocated.setup")
	}
}

func (v *verifier) localEscape(in *ir.Instr) {
	_, again := v.escaped[v.fn]
	v.require(in.Block().IsEntry() && !again, "localescape can be called once, in the entry block")
	for _, arg := range in.Args() {
		slot := asInstr(stripCasts(arg))
		v.require(ir.IsZero(arg) || slot != nil && slot.IsStaticAlloca(), "localescape takes only static allocas")
	}
	v.escaped[v.fn] = in.NumArgs()
}

// localRecovers runs last, since a function may recover what a later one lets escape.
func (v *verifier) localRecovers() {
	for _, v.instr = range v.recovers {
		v.global = v.instr.Func()
		v.require(v.number(2) < uint64(v.escaped[stripCasts(v.instr.Arg(0)).(*ir.Function)]),
			"the index is past the arguments of the function's localescape")
	}
}

func (v *verifier) preallocatedSetup(setup *ir.Instr) {
	count, calls := v.number(0), 0
	for v.instr = range setup.Users() {
		v.require(v.instr.IsCall(), "only calls can use a preallocation token")
		switch v.instr.Intrinsic() {
		case intrinsic.CallPreallocatedArg:
			v.require(v.instr.NumArgs() == 2 && v.number(1) < count, "the index is past the preallocated arguments")
		case intrinsic.CallPreallocatedTeardown:
		default:
			preallocated := uint64(0)
			for i := range v.instr.NumArgs() {
				if v.instr.HasAttr(ir.Slot(i), ir.AttrPreallocated) {
					preallocated++
				}
			}
			_, bundled := v.instr.Bundle("preallocated")
			calls++
			v.require(calls == 1 && bundled && preallocated == count && count > 0,
				"a preallocation token goes to one call, in a bundle, "+
					"with as many preallocated arguments as were set up")
		}
	}
	v.instr = setup
}
