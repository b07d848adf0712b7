package verify

// Allocas, getelementptr, and plain and atomic accesses.

import (
	"math/bits"
	"strings"

	"github.com/lithe/lithe/ir"
)

func (v *verifier) memoryInstr(in *ir.Instr) {
	v.require(in.Align() <= maxAlign, "the alignment is over 2^32")
	switch in.Op() {
	case ir.OpAlloca:
		v.alloca(in)
	case ir.OpGEP:
		v.gep(in)
	case ir.OpFence:
		v.require(in.Ordering() >= ir.Acquire, "a fence must be acquire or stronger")
	case ir.OpLoad, ir.OpStore:
		v.access(in)
	case ir.OpCmpXchg:
		v.cmpXchg(in)
	case ir.OpAtomicRMW:
		v.atomicRMW(in)
	}
}

func (v *verifier) alloca(in *ir.Instr) {
	const amdgpuPrivate = 5
	t := in.AllocatedType()
	v.require(t.IsSized() && v.fitsOnStack(t), "this type cannot be allocated")
	v.require(in.Type().IsPtr() && in.Operand(0).Type().IsInt(), "alloca takes an integer count and gives a pointer")
	if in.Marked(ir.MarkSwiftError) {
		count, ok := in.Operand(0).(*ir.ConstInt)
		v.require(t.IsPtr() && ok && count.Value().IsOne(), "a swifterror alloca must hold one pointer")
		v.swiftErrorUses(in)
	}
	if triple := v.module.Triple(); strings.HasPrefix(triple, "amdgcn") || strings.HasPrefix(triple, "r600") {
		v.require(in.Type().AddrSpace() == amdgpuPrivate, "on AMDGPU, an alloca must be in address space 5")
	}
}

func (v *verifier) gep(in *ir.Instr) {
	base, result, t := in.Operand(0).Type(), in.Type(), in.SourceType()
	v.require(isPointers(base) && base.Scalar() == result.Scalar(),
		"getelementptr takes and gives pointers of one address space")
	v.require(t.IsSized() && (!t.IsStruct() || !t.IsScalable()), "getelementptr cannot index this type")
	anyVector := false
	for i := range in.NumOperands() {
		operand := in.Operand(i)
		if operand.Type().IsVector() {
			anyVector = true
			v.require(sameLanes(operand.Type(), result), "all vectors must have the length of the result")
		}
		v.require(i == 0 || isInts(operand.Type()), "an index must be an integer")
		if i > 1 {
			t = v.indexInto(t, operand)
		}
	}
	v.require(anyVector == result.IsVector(), "only a vector operand makes a vector of pointers")
}

func (v *verifier) indexInto(t *ir.Type, index ir.Value) *ir.Type {
	if !t.IsStruct() {
		v.require(t.IsArray() || t.IsVector(), "there are more indices than the type has levels")
		return t.Elem()
	}
	if c, ok := index.(ir.Constant); ok && c.Type().IsVector() {
		index = ir.SplatValue(c)
	}
	field, ok := index.(*ir.ConstInt)
	v.require(ok && field.Type().Bits() == 32 && field.Value().Uint64() < t.Count(),
		"an index into a struct must be an i32 constant that names a field")
	return t.At(int(field.Value().Uint64()))
}

func (v *verifier) access(in *ir.Instr) {
	t := in.AccessType()
	v.require(in.Pointer().Type().IsPtr(), "the address must be a pointer")
	v.require(t.IsSized(), "a type without a size cannot be loaded or stored")
	if !in.IsAtomic() {
		v.require(in.SyncScope() == "", "only an atomic access has a syncscope")
		return
	}
	wrong := ir.Release
	if in.Is(ir.OpStore) {
		wrong = ir.Acquire
	}
	if in.Ordering() == wrong || in.Ordering() == ir.AcquireRelease {
		v.failf("a %s cannot be %s", in.Op(), in.Ordering())
	}
	v.require(isInts(t) || isFloats(t) || isPointers(t), "an atomic access needs integers, floats or pointers")
	v.atomicSize(t)
}

func (v *verifier) atomicSize(t *ir.Type) {
	size := v.module.Layout().SizeInBits(t)
	v.require(size >= 8 && bits.OnesCount64(uint64(size)) == 1 && !t.IsScalable(),
		"an atomic access must cover a power of two of bytes")
}

func (v *verifier) cmpXchg(in *ir.Instr) {
	t, failure := in.AccessType(), in.FailureOrdering()
	v.require(in.Pointer().Type().IsPtr(), "the address must be a pointer")
	v.require((t.IsInt() || t.IsPtr()) && in.Operand(2).Type() == t,
		"cmpxchg takes two integers or two pointers of one type")
	v.require(in.Type() == t.Context().Struct(t, t.Context().Bool()), "cmpxchg gives the old value and an i1")
	failureReleases := failure == ir.Release || failure == ir.AcquireRelease
	v.require(in.Ordering() >= ir.Monotonic && failure >= ir.Monotonic && !failureReleases,
		"cmpxchg cannot have these orderings")
	v.atomicSize(t)
}

func (v *verifier) atomicRMW(in *ir.Instr) {
	t, op := in.Type(), in.RMWOp()
	v.require(in.Pointer().Type().IsPtr() && in.Operand(1).Type() == t,
		"atomicrmw takes a pointer and a value of the result's type")
	v.require(in.Ordering() >= ir.Monotonic, "atomicrmw must be monotonic or stronger")
	valid := t.IsInt() || op == ir.RMWXchg && (t.IsFloat() || t.IsPtr())
	if op.IsFloat() {
		valid = isFloats(t)
	}
	v.require(valid, "this atomicrmw operation does not apply to the value's type")
	v.atomicSize(t)
}
