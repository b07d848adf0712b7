package facts

import (
	"math"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// TransfersExecution reports whether in, once started, always goes on to the next instruction or to a successor.
func TransfersExecution(in *ir.Instr) bool {
	switch in.Op() {
	case ir.OpRet, ir.OpUnreachable, ir.OpCatchPad:
		return false
	}
	return !in.MayThrow() && in.WillReturn()
}

// BlockTransfersExecution reports whether [TransfersExecution] holds for every instruction of b.
func BlockTransfersExecution(b *ir.Block) bool {
	for in := range b.Instrs {
		if !TransfersExecution(in) {
			return false
		}
	}
	return true
}

// Reaches reports whether execution that arrives at from is sure to arrive at to,
// at most limit instructions later in its block.
func Reaches(from, to *ir.Instr, limit int) bool {
	for ; from != nil && from != to && limit > 0 && TransfersExecution(from); limit-- {
		from = from.Next()
	}
	return from == to
}

// CanSpeculate reports whether in has no effect and no undefined behaviour if it is executed at q's point, even
// where it would not have been. It may give poison there, so the caller must drop what makes poison undefined,
// such as noundef. Whether memory changes on the way is the caller's concern too.
func (q Query) CanSpeculate(in *ir.Instr) bool {
	switch op := in.Op(); op {
	case ir.OpUDiv, ir.OpURem, ir.OpSDiv, ir.OpSRem:
		divisor, ok := match.Int(in.Operand(1))
		if !ok || divisor.IsZero() {
			return false
		}
		dividend, constant := match.Int(in.Operand(0))
		return op == ir.OpUDiv || op == ir.OpURem || !divisor.IsAllOnes() || constant && !dividend.IsSignedMin()
	case ir.OpLoad:
		return in.IsUnordered() && !isSanitized(q.fn) && q.CanAccess(in.Pointer(), in.Type(), in.Align())
	case ir.OpCall:
		callee := in.CalledFunction()
		return callee != nil && callee.HasFnAttr(ir.AttrSpeculatable) && !in.IsConvergent() && takesAnyArguments(callee)
	case ir.OpFNeg, ir.OpGEP, ir.OpICmp, ir.OpFCmp, ir.OpSelect, ir.OpExtractElement, ir.OpInsertElement,
		ir.OpShuffleVector, ir.OpExtractValue, ir.OpInsertValue, ir.OpFreeze:
		return true
	default:
		return op.IsBinary() || op.IsCast()
	}
}

// takesAnyArguments reports whether the declaration of a speculatable function leaves a call defined whatever it
// passes. speculatable speaks of the function's body; the attributes bind its callers, and moving a call cannot drop
// them. A promise about the result is broken by an argument too, when that is poison.
func takesAnyArguments(callee *ir.Function) bool {
	attrs, params := callee.Attrs(), len(callee.Signature().Params())
	for i := range params {
		if slices.ContainsFunc(attrs.Param(i).All(), restrictsValue) {
			return false
		}
	}
	hasArguments := params > 0 || callee.Signature().IsVariadic()
	return !hasArguments || !slices.ContainsFunc(attrs.Ret().All(), restrictsValue)
}

// restrictsValue reports whether an attribute makes it undefined behaviour to pass or return some values.
func restrictsValue(attr ir.Attr) bool {
	switch attr.Kind {
	case ir.AttrNoUndef, ir.AttrDereferenceable, ir.AttrDereferenceableOrNull,
		ir.AttrByVal, ir.AttrByRef, ir.AttrSRet, ir.AttrInAlloca, ir.AttrPreallocated: // These imply dereferenceable.
		return true
	}
	return false
}

// CanSpeculate is [Query.CanSpeculate] for any point at which in's operands are available.
func CanSpeculate(in *ir.Instr) bool { return In(in.Func()).WithTree(nil).CanSpeculate(in) }

// A sanitizer would report a load that the program does not make.
func isSanitized(f *ir.Function) bool {
	return f.HasFnAttr(ir.AttrSanitizeThread) || f.HasFnAttr(ir.AttrSanitizeAddress) ||
		f.HasFnAttr(ir.AttrSanitizeHWAddress)
}

// CanAccess is [Query.Dereferenceable] for a value of type t.
func (q Query) CanAccess(ptr ir.Value, t *ir.Type, align int64) bool {
	return t.IsSized() && !t.IsScalable() && q.Dereferenceable(ptr, q.Layout().StoreSize(t), align)
}

// CanLoad is [Query.CanAccess], or else the same address is accessed shortly before q's point.
func (q Query) CanLoad(ptr ir.Value, t *ir.Type, align int64) bool {
	const maxScanned = 64
	if isSanitized(q.fn) || t.IsScalable() {
		return false
	}
	if known := q.CanAccess(ptr, t, align); known || q.at == nil {
		return known
	}
	layout := q.Layout()
	for in, n := q.at.Prev(), 0; in != nil && n < maxScanned; in, n = in.Prev(), n+1 {
		if in.IsCall() && in.MayWriteMemory() && !in.IsLifetimeMarker() {
			return false // It may have freed the memory.
		}
		if in.IsAtomic() && in.Ordering() > ir.Monotonic {
			return false // It may have let another thread do so.
		}
		isAccess := (in.Is(ir.OpLoad) || in.Is(ir.OpStore)) && !in.IsVolatile()
		covers := isAccess && in.Align() >= align && layout.StoreSize(in.AccessType()) >= layout.StoreSize(t)
		if covers && sameAddress(in.Pointer(), ptr) {
			return true
		}
	}
	return false
}

func sameAddress(a, b ir.Value) bool {
	x, y := match.Op(a, ir.OpGEP), match.Op(b, ir.OpGEP)
	return a == b || x != nil && y != nil && x.SameComputation(y) && x.Flags() == y.Flags()
}

// Dereferenceable reports whether size bytes at ptr can be read at q's point, and ptr has that alignment.
func (q Query) Dereferenceable(ptr ir.Value, size, align int64) bool {
	if q.depth >= 2*maxDepth || size < 0 || !ptr.Type().IsPtr() {
		return false
	}
	next := q.deeper()
	switch v := operator(ptr); match.Opcode(ptr) {
	case ir.OpGEP:
		offset, ok := q.Layout().GEPOffset(v)
		if !ok || !offset.FitsInt64() || offset.IsNegative() || offset.Int64()%align != 0 {
			return false
		}
		// A detour out of the object, or round the address space, may break a flag and so give poison.
		keepsFlags := v.Flags() == 0 || goesStraightTo(q.Layout(), v, offset.Int64())
		return keepsFlags && next.Dereferenceable(v.Operand(0), offset.Int64()+size, align)
	case ir.OpBitCast, ir.OpAddrSpaceCast:
		mayCutAddress := q.Layout().ScalarBits(ptr.Type()) < q.Layout().ScalarBits(v.Operand(0).Type())
		return !mayCutAddress && next.Dereferenceable(v.Operand(0), size, align)
	case ir.OpSelect:
		next = next.deeper()
		if !next.Dereferenceable(v.Operand(1), size, align) || !next.Dereferenceable(v.Operand(2), size, align) {
			return false
		}
		q.depth = 0
		return q.NotPoison(v.Operand(0)) // A poison condition gives neither arm.
	case ir.OpCall, ir.OpInvoke:
		call := match.Instr(ptr)
		arg := aliasedArg(call, true)
		if arg != nil && !hasUncheckedPromise(call) && next.Dereferenceable(arg, size, align) {
			return true
		}
	}
	q.depth = 0
	if declaredAlign(q.Layout(), ptr) < align && (q.at == nil || q.assumedAlign(ptr) < align) {
		return false
	}
	bytes, orNull := DereferenceableBytes(q.Layout(), ptr)
	if bytes > 0 && bytes >= size && (!orNull || q.IsNonZero(ptr)) && q.promiseLasts(ptr) {
		return true
	}
	return q.at != nil && q.assumedDereferenceable(ptr, size)
}

// goesStraightTo reports whether no step of a getelementptr with constant indices goes backwards, or beyond offset.
func goesStraightTo(layout *ir.DataLayout, gep ir.Operator, offset int64) bool {
	for step := range layout.GEPSteps(gep) {
		if step.Stride != 0 {
			n, ok := match.Int(step.Index)
			if !ok || n.IsNegative() || n.Limited(math.MaxInt64) > uint64(offset/step.Stride) {
				return false
			}
			offset -= int64(n.Uint64()) * step.Stride
		}
		if offset -= step.Offset; offset < 0 {
			return false
		}
	}
	return true
}

// hasUncheckedPromise reports whether an attribute may make a call's result poison, without undefined behaviour.
// The alignment of a thread-local address is the variable's own.
func hasUncheckedPromise(call *ir.Instr) bool {
	if call.Intrinsic() == intrinsic.ThreadLocalAddress || mustBeDefined(call, ir.RetSlot) {
		return false
	}
	return call.HasAttr(ir.RetSlot, ir.AttrAlign) || call.HasAttr(0, ir.AttrAlign)
}

func (q Query) assumedDereferenceable(ptr ir.Value, size int64) (found bool) {
	q.assumedBundles(ptr, "dereferenceable", func(assume *ir.Instr, inputs []ir.Value) {
		isEnough := func(n apint.Int) bool { return n.Limited(math.MaxInt64) >= uint64(size) }
		if len(inputs) == 1 && match.EveryInt(inputs[0], isEnough) {
			found = found || q.staysAllocated(UnderlyingObject(ptr)) || isLiveOnEveryPath(ptr, assume, q.at)
		}
	})
	return found
}
