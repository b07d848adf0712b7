package facts

import (
	"math"
	"math/bits"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

const (
	maxAlignBits = 32
	// maxPointerSteps also ends the cycles that unreachable code may have.
	maxPointerSteps = 32
)

// ReturnedArg returns the argument that a call is declared to return, or nil.
func ReturnedArg(call *ir.Instr) ir.Value {
	for i := range call.NumArgs() {
		if call.HasAttr(ir.Slot(i), ir.AttrReturned) {
			return call.Arg(i)
		}
	}
	return nil
}

// AliasedArg returns the argument into whose object the result of a call points, or nil.
func AliasedArg(call *ir.Instr) ir.Value { return aliasedArg(call, false) }

func aliasedArg(call *ir.Instr, sameAddress bool) ir.Value {
	switch call.Intrinsic() {
	case intrinsic.LaunderInvariantGroup, intrinsic.StripInvariantGroup:
		return call.Arg(0)
	case intrinsic.PtrMask:
		if !sameAddress {
			return call.Arg(0)
		}
	case intrinsic.ThreadLocalAddress:
		// A coroutine may resume on another thread.
		if f := call.Func(); f != nil && !f.HasFnAttr(ir.AttrPresplitCoroutine) {
			return call.Arg(0)
		}
	}
	return ReturnedArg(call)
}

// UnderlyingObject returns the pointer from which ptr is derived by offsets and casts, as far as a bounded search
// finds.
func UnderlyingObject(ptr ir.Value) ir.Value {
	for range maxPointerSteps {
		if gep := match.Op(ptr, ir.OpGEP); gep != nil && gep.Type().IsPtr() { // By far the commonest step.
			ptr = gep.Operand(0)
			continue
		}
		var source ir.Value
		switch match.Opcode(ptr) {
		case ir.OpGEP, ir.OpBitCast, ir.OpAddrSpaceCast:
			source = operator(ptr).Operand(0)
		case ir.OpPhi:
			if phi := match.Instr(ptr); phi.NumIncoming() == 1 {
				source = phi.Operand(0)
			}
		case ir.OpCall, ir.OpInvoke:
			source = AliasedArg(match.Instr(ptr))
		default:
			source = aliasTarget(ptr)
		}
		if source == nil || !source.Type().IsPtr() {
			break
		}
		ptr = source
	}
	return ptr
}

func aliasTarget(v ir.Value) ir.Value {
	if alias, ok := v.(*ir.Alias); ok && !alias.IsInterposable() && !alias.IsIFunc() {
		return alias.Target()
	}
	return nil
}

// UnderlyingObjects is [UnderlyingObject] through selects and phis too.
// Where there are too many, some of those stay in the list.
func UnderlyingObjects(ptr ir.Value) []ir.Value {
	var objects []ir.Value
	seen := make([]*ir.Instr, 0, 2*maxPointerSteps) // with nil for each object that is not an instruction
	for work := append(make([]ir.Value, 0, 2*maxPointerSteps), ptr); len(work) > 0; {
		v := UnderlyingObject(work[len(work)-1])
		work = work[:len(work)-1]
		in := match.Instr(v)
		if in != nil && slices.Contains(seen, in) || in == nil && slices.Contains(objects, v) {
			continue
		}
		switch seen = append(seen, in); {
		case len(seen) < maxPointerSteps && in.Is(ir.OpSelect):
			work = append(work, in.Operand(1), in.Operand(2))
		case len(seen) < maxPointerSteps && in.Is(ir.OpPhi) && in.NumIncoming() <= maxUsesSearched:
			for i := range in.NumOperands() {
				work = append(work, in.Operand(i))
			}
		default:
			objects = append(objects, v)
		}
	}
	return objects
}

// StripCasts returns ptr without the casts, address space casts included, and offsets of zero around it.
func StripCasts(ptr ir.Value) ir.Value {
	for range maxPointerSteps {
		v := operator(ptr)
		op := match.Opcode(ptr)
		derivesPointer := op == ir.OpGEP || op == ir.OpBitCast || op == ir.OpAddrSpaceCast
		if !derivesPointer || !v.Operand(0).Type().IsPtr() || !v.Type().IsPtr() {
			break
		}
		for i := 1; i < v.NumOperands(); i++ {
			if !ir.IsZero(v.Operand(i)) {
				return ptr
			}
		}
		ptr = v.Operand(0)
	}
	return ptr
}

// StripOffsets splits ptr into a base of the same type and a constant offset in bytes, of the index width.
// It passes only getelementptrs that have the required flags.
func StripOffsets(layout *ir.DataLayout, ptr ir.Value, required ir.Flags) (base ir.Value, offset apint.Int) {
	offset = apint.Zero(layout.IndexBits(ptr.Type().AddrSpace()))
	for range maxPointerSteps {
		source, step := aliasTarget(ptr), apint.Zero(offset.Width())
		switch v := operator(ptr); match.Opcode(ptr) {
		case ir.OpGEP:
			if n, ok := layout.GEPOffset(v); ok && v.Flags().Has(required) {
				source, step = v.Operand(0), n
			}
		case ir.OpBitCast:
			source = v.Operand(0)
		case ir.OpCall, ir.OpInvoke:
			source = ReturnedArg(match.Instr(ptr))
		}
		if source == nil || source.Type() != ptr.Type() {
			break
		}
		ptr, offset = source, offset.Add(step)
	}
	return ptr, offset
}

// AllocaSize returns the size in bytes of an alloca, if it is a constant.
func AllocaSize(layout *ir.DataLayout, alloca *ir.Instr) (int64, bool) {
	count, ok := match.Int(alloca.Operand(0))
	if !ok || !count.FitsUint64() || alloca.AllocatedType().IsScalable() {
		return 0, false
	}
	high, size := bits.Mul64(count.Uint64(), uint64(layout.AllocSize(alloca.AllocatedType())))
	return int64(size), high == 0 && size <= math.MaxInt64
}

// passedType returns the type of the memory that an argument is declared to point to, or nil.
func passedType(attrs *ir.AttrSet) *ir.Type {
	kinds := [...]ir.AttrKind{ir.AttrByVal, ir.AttrByRef, ir.AttrSRet, ir.AttrInAlloca, ir.AttrPreallocated}
	for _, kind := range kinds {
		if attrs.Has(kind) && attrs.Type(kind).IsSized() {
			return attrs.Type(kind)
		}
	}
	return nil
}

// declaredNumber reads the return attribute of a call, or the metadata that says the same of another instruction.
func declaredNumber(in *ir.Instr, attr ir.AttrKind, md ir.AttachmentKind) int64 {
	n := in.Attrs().Ret().Int(attr)
	if callee := in.CalledFunction(); callee != nil {
		n = max(n, callee.Attrs().Ret().Int(attr))
	}
	if node := in.Metadata(md); node != nil {
		c, _ := match.Int(node.ConstantAt(0))
		n = max(n, c.Uint64())
	}
	return int64(min(n, math.MaxInt64))
}

// DereferenceableBytes returns how many bytes can be read at ptr by its own definition,
// unless orNull is set and it is null.
func DereferenceableBytes(layout *ir.DataLayout, ptr ir.Value) (bytes int64, orNull bool) {
	switch v := ptr.(type) {
	case *ir.Arg:
		attrs := v.Attrs()
		bytes = int64(min(attrs.Int(ir.AttrDereferenceable), math.MaxInt64))
		if t := passedType(attrs); t != nil {
			bytes = max(bytes, layout.StoreSize(t))
		}
		if bytes == 0 {
			return int64(min(attrs.Int(ir.AttrDereferenceableOrNull), math.MaxInt64)), true
		}
	case *ir.Instr:
		if v.Is(ir.OpAlloca) {
			if size, ok := AllocaSize(layout, v); ok {
				return size, false
			}
			return 0, false
		}
		if bytes = declaredNumber(v, ir.AttrDereferenceable, ir.MDDereferenceable); bytes == 0 {
			return declaredNumber(v, ir.AttrDereferenceableOrNull, ir.MDDereferenceableOrNull), true
		}
	case *ir.Variable:
		if v.ValueType().IsSized() {
			return layout.StoreSize(v.ValueType()), v.Linkage() == ir.ExternWeak
		}
	}
	return bytes, false
}

// declaredAlign returns the alignment of ptr by its own definition.
func declaredAlign(layout *ir.DataLayout, ptr ir.Value) int64 {
	switch v := ptr.(type) {
	case *ir.Instr:
		if v.Is(ir.OpAlloca) {
			return v.Align()
		}
		if v.Is(ir.OpLoad) || v.IsCall() {
			return max(1, declaredNumber(v, ir.AttrAlign, ir.MDAlign))
		}
	case *ir.Arg:
		if t := v.Attrs().Type(ir.AttrSRet); t != nil && t.IsSized() && !v.Attrs().Has(ir.AttrAlign) {
			return layout.Align(t)
		}
		return max(1, int64(v.Attrs().Int(ir.AttrAlign)))
	case *ir.Function:
		align, followsFunction := layout.FunctionPointerAlign()
		return max(1, align, v.Props().Align*int64(btoi(followsFunction)))
	case *ir.Variable:
		return variableAlign(layout, v)
	}
	return 1
}

func variableAlign(layout *ir.DataLayout, v *ir.Variable) int64 {
	const largeAlign = 16
	t := v.ValueType()
	switch {
	case v.Props().Align != 0:
		return v.Props().Align
	case !t.IsSized():
		return 1
	case v.IsDeclaration() || v.Linkage() != ir.External && !v.Linkage().IsLocal():
		return layout.Align(t) // The linker may take another module's definition.
	case layout.AllocSize(t) > largeAlign:
		return max(largeAlign, layout.PreferredAlign(t))
	}
	return layout.PreferredAlign(t)
}

// NearOffset returns from + step, for an offset from ptr that is to be followed as a plain integer. Addresses wrap in
// the width of an index, so two offsets that are far apart may name one byte. It fails unless the sum lies within an
// eighth of the address space from ptr: an object fills less than half, so no access there gets round to another.
func NearOffset(layout *ir.DataLayout, ptr ir.Value, from int64, step apint.Int) (int64, bool) {
	const mostBits = 48 // Sums of such offsets do not overflow.
	bits := min(layout.IndexBits(ptr.Type().AddrSpace())-2, mostBits)
	if step.SignificantBits() > mostBits {
		return 0, false
	}
	sum := from + step.Int64()
	return sum, apint.NewSigned(64, sum).SignificantBits() <= bits
}
