package interp

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/arith"
	"github.com/lithe/lithe/ir/intrinsic"
)

func (m *Machine) callIntrinsic(s *site) Value {
	id := s.callee.intrinsic
	if m.memoryIntrinsic(s) || m.controlIntrinsic(s) {
		return Value{}
	}
	if kernel := arith.Intrinsic(id); kernel != nil {
		return m.kernelCall(s, id, kernel).whole(s.values, s.typ)
	}
	if combine := arith.Reduction(id); combine != nil {
		return m.reduce(s, combine)
	}
	if source := arith.Permutation(id); source != nil {
		return m.permute(s, source)
	}
	if v, ok := m.valueIntrinsic(s); ok {
		return v
	}
	return m.gpuIntrinsic(s)
}

// memoryIntrinsic runs an intrinsic that only changes memory, and reports whether it was one.
func (m *Machine) memoryIntrinsic(s *site) bool {
	args := s.values
	switch id := s.callee.intrinsic; id {
	case intrinsic.Memcpy, intrinsic.MemcpyInline, intrinsic.MemcpyElementUnorderedAtomic:
		m.copyBytes(args[0], args[1], m.byteCount(args[2]), false)
	case intrinsic.Memmove, intrinsic.MemmoveElementUnorderedAtomic:
		m.copyBytes(args[0], args[1], m.byteCount(args[2]), true)
	case intrinsic.Memset, intrinsic.MemsetInline, intrinsic.MemsetElementUnorderedAtomic:
		m.setBytes(args[0], args[1], m.byteCount(args[2]))
	case intrinsic.MemsetPattern:
		for i, t := int64(0), s.argType(1); i < m.byteCount(args[2]); i++ {
			m.spend(1)
			m.store(advance(args[0], i*m.layout.AllocSize(t)), args[1], t, m.storeSize(t), 1)
		}
	case intrinsic.LifetimeStart, intrinsic.LifetimeEnd:
		m.markLifetime(args[0].object, id)
	case intrinsic.StackRestore:
		mark := slices.Index(m.stack, args[0].object)
		if mark < 0 {
			m.stop(Undefined, "the stack was not saved at that pointer")
		}
		if m.wave == nil { // The lanes share one stack.
			m.popStack(mark + 1)
		}
	case intrinsic.MaskedStore, intrinsic.MaskedScatter:
		for i, v := range args[0].Elems() {
			if t := s.argType(0).Elem(); m.number(args[2].lane(i), "the mask").IsOne() {
				m.store(m.laneAddress(args[1], s.argType(0), i), v, t, m.storeSize(t), 1)
			}
		}
	case intrinsic.VAStart:
		m.startVariadic(s)
	case intrinsic.VACopy:
		_, size := m.cursor(args[1])
		m.copyBytes(args[0], args[1], size, true)
	default:
		return false
	}
	return true
}

func (m *Machine) markLifetime(o *object, marker intrinsic.ID) {
	if o != nil && o.kind == stackObject {
		m.discard(o)
		o.dead = marker == intrinsic.LifetimeEnd
	}
}

// laneAddress returns where lane i of a masked access goes, given a pointer or a vector of them.
func (m *Machine) laneAddress(ptr Value, vector *ir.Type, i int) Value {
	if ptr.Elems() != nil {
		return ptr.lane(i)
	}
	if m.isPacked(vector) {
		m.stop(Unsupported, "a masked access to lanes that are not whole bytes")
	}
	return advance(ptr, m.elementOffset(vector, i))
}

// controlIntrinsic runs an intrinsic that at most ends the run, and reports whether it was one.
func (m *Machine) controlIntrinsic(s *site) bool {
	switch s.callee.intrinsic {
	case intrinsic.Assume:
		if m.number(s.values[0], "the assumption").IsZero() {
			m.stop(Undefined, "the assumption is false")
		}
		m.assumeBundles(s)
	case intrinsic.Guard:
		if m.number(s.values[0], "the guard").IsZero() {
			m.stop(Unsupported, "deoptimization")
		}
		m.doubt() // A guard may fail for no reason.
	case intrinsic.Trap, intrinsic.UBSanTrap:
		m.stop(Trapped, "the program traps")
	case intrinsic.DoNothing, intrinsic.SideEffect, intrinsic.FakeUse, intrinsic.PseudoProbe,
		intrinsic.Prefetch, intrinsic.NoAliasScopeDecl,
		intrinsic.VarAnnotation, intrinsic.VAEnd, intrinsic.InvariantEnd,
		intrinsic.ConvergenceEntry, intrinsic.ConvergenceAnchor, intrinsic.ConvergenceLoop,
		intrinsic.DbgValue, intrinsic.DbgDeclare, intrinsic.DbgAssign, intrinsic.DbgLabel:
	default:
		return false
	}
	return true
}

func (m *Machine) assumeBundles(s *site) {
	next := len(s.values)
	for _, bundle := range s.in.Bundles() {
		first := next
		next += len(bundle.Inputs)
		input := func(i int) Value { return s.frame.regs[s.args[first+i]] }
		holds := true
		switch bundle.Tag {
		case "ignore", "cold":
		case "noundef":
			m.requireDefined(input(0), "the assumed value")
		case "nonnull":
			holds = input(0).IsDefined() && m.isNonNull(input(0))
		case "align":
			ptr, align := input(0), m.number(input(1), "the alignment")
			if len(bundle.Inputs) > 2 {
				ptr = advance(ptr, -m.number(input(2), "the offset").Int64())
			}
			holds = !align.IsPowerOf2() || ptr.IsDefined() && m.isAligned(ptr, align.Uint64())
		case "dereferenceable":
			m.requireDereferenceable(input(0), uint64(m.byteCount(input(1))), false)
		case "separate_storage":
			holds = input(0).object == nil || input(0).object != input(1).object
		default:
			m.doubt()
		}
		if !holds {
			m.stop(Undefined, "the %q assumption is false", bundle.Tag)
		}
	}
}

func (m *Machine) valueIntrinsic(s *site) (Value, bool) {
	args, width := s.values, m.layout.ScalarBits(s.typ)
	switch s.callee.intrinsic {
	case intrinsic.Expect, intrinsic.ExpectWithProbability, intrinsic.SSACopy,
		intrinsic.ThreadLocalAddress, intrinsic.ArithmeticFence,
		intrinsic.LaunderInvariantGroup, intrinsic.StripInvariantGroup, intrinsic.Annotation, intrinsic.PtrAnnotation:
		return args[0], true
	case intrinsic.IsConstant:
		return m.either(apint.Zero(1)), true
	case intrinsic.WidenableCondition, intrinsic.AllowRuntimeCheck, intrinsic.AllowUbsanCheck:
		return m.either(apint.One(1)), true
	case intrinsic.ObjectSize:
		return m.either(apint.NewSigned(width, int64(args[1].bits.Uint64())-1)), true
	case intrinsic.VScale:
		return orPoison(apint.New(width, uint64(m.vscale)), apint.New(64, uint64(m.vscale)).ActiveBits() > width), true
	case intrinsic.StepVector:
		return generate(m.length(s.typ), func(i int) Value { return Int(apint.New(width, uint64(i))) }), true
	case intrinsic.EHTypeidFor:
		m.doubt()
		return Int(apint.One(width)), true
	case intrinsic.InvariantStart:
		if m.trial != nil && args[1].object != nil {
			m.trial.noteAccess(m, args[1].object, 0, args[1].object.size, ir.Ref)
		}
		if m.choices == trackAll {
			return Poison(width), true // It serves only to name the region.
		}
		return m.undef(width), true
	case intrinsic.StackSave:
		return m.push(s.typ, 0, 1), true
	case intrinsic.PtrMask:
		if s.typ.IsVector() {
			masked := func(i int) Value { return m.maskPointer(args[0].lane(i), args[1].lane(i)) }
			return generate(m.length(s.typ), masked), true
		}
		return m.maskPointer(args[0], args[1]), true
	case intrinsic.MaskedLoad, intrinsic.MaskedGather:
		return generate(m.length(s.typ), func(i int) Value {
			if m.number(args[1].lane(i), "the mask").IsZero() {
				return args[2].lane(i)
			}
			return m.load(m.laneAddress(args[0], s.typ, i), s.typ.Elem(), m.storeSize(s.typ.Elem()), 1)
		}), true
	}
	return Value{}, false
}

func (m *Machine) maskPointer(ptr, mask Value) Value {
	cleared := mask.bits.Not().ZExt(ptr.bits.Width())
	switch {
	case ptr.IsPoison() || mask.IsPoison():
		return Poison(ptr.bits.Width())
	case ptr.isUndef() || !mask.isPlain() || m.floats(ptr) && cleared.Limited(1<<62) >= uint64(ptr.object.align):
		return whollyUndef(ptr.bits)
	}
	return Value{bits: ptr.bits.AndNot(cleared), object: ptr.object}
}
