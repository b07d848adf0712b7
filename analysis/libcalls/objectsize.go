package libcalls

import (
	"math/bits"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
)

// Bound says which answer about a size is wanted where a pointer can lead to objects of different sizes.
type Bound uint8

// The bounds.
const (
	Exactly Bound = iota
	AtLeast
	AtMost
)

// span is how many bytes of an object lie before and after a pointer. One is negative outside the object.
type span struct{ before, after int64 }

type sizer struct {
	fn          *ir.Function
	bound       Bound
	nullIsEmpty bool
	budget      int
}

// maxSizeSteps bounds the selects and phis that one question follows, and so ends their cycles.
const maxSizeSteps = 64

// ObjectSize returns the number of bytes from ptr, a value in f, to the end of its object. A null that f may not access
// has size 0.
func ObjectSize(f *ir.Function, ptr ir.Value, bound Bound) (int64, bool) {
	s := sizer{f, bound, !f.NullIsValid(ptr.Type().AddrSpace()), maxSizeSteps}
	return s.remaining(ptr)
}

// FoldObjectSize returns the result of a call of llvm.objectsize. If the size is not known, it
// returns nil, or with final the answer that stands for unknown.
func FoldObjectSize(call *ir.Instr, final bool) ir.Constant {
	wantsMin := !ir.IsZero(call.Arg(1))
	nullIsEmpty := ir.IsZero(call.Arg(2)) && !call.Func().NullIsValid(call.Arg(0).Type().AddrSpace())
	s := sizer{call.Func(), Exactly, nullIsEmpty, maxSizeSteps}
	unknown := ir.AllOnes(call.Type())
	if wantsMin {
		unknown = ir.Zero(call.Type())
	}
	if final {
		if s.bound = AtMost; wantsMin {
			s.bound = AtLeast
		}
	}
	if size, ok := s.remaining(call.Arg(0)); ok && bits.Len64(uint64(size)) <= call.Type().Bits() {
		return ir.Int(call.Type(), size)
	}
	if final {
		return unknown
	}
	return nil
}

func (s *sizer) remaining(ptr ir.Value) (int64, bool) {
	found, ok := s.spanOf(ptr)
	if found.before < 0 {
		return 0, ok
	}
	return max(0, found.after), ok
}

func (s *sizer) spanOf(ptr ir.Value) (span, bool) {
	const maxOffsetBits = 56 // so that the sum of all steps fits
	if s.budget--; s.budget < 0 || !ptr.Type().IsPtr() {
		return span{}, false
	}
	base, offset := facts.StripOffsets(s.fn.Layout(), ptr, 0)
	found, ok := s.spanOfBase(base)
	moved := span{found.before + offset.Int64(), found.after - offset.Int64()}
	return moved, ok && offset.SignificantBits() <= maxOffsetBits
}

func (s *sizer) spanOfBase(base ir.Value) (span, bool) {
	layout := s.fn.Layout()
	var size int64
	var ok bool
	switch v := base.(type) {
	case *ir.ConstZero:
		ok = s.nullIsEmpty
	case *ir.ConstUndef, *ir.ConstPoison:
		ok = true
	case *ir.Variable:
		// Another module's definition may be larger than this one says.
		isFinal := !v.IsDeclaration() && !v.IsInterposable()
		if ok = v.ValueType().IsSized() && v.Linkage() != ir.ExternWeak && (isFinal || s.bound == AtLeast); ok {
			size = layout.AllocSize(v.ValueType())
		}
	case *ir.Arg:
		if t := v.Attrs().Type(ir.AttrByVal); t != nil {
			size, ok = layout.AllocSize(t), true
		}
	case *ir.Instr:
		switch v.Op() {
		case ir.OpAlloca:
			size, ok = facts.AllocaSize(layout, v)
		case ir.OpCall, ir.OpInvoke:
			size, ok = AllocatedBytes(v)
		case ir.OpAddrSpaceCast:
			if !ir.IsZero(v.Operand(0)) {
				return s.spanOf(v.Operand(0))
			}
		case ir.OpSelect:
			return s.spanOfChoices(v, 1)
		case ir.OpPhi:
			return s.spanOfChoices(v, 0)
		}
	}
	return span{0, size}, ok
}

// spanOfChoices combines the operands of a select or phi, from the first on.
func (s *sizer) spanOfChoices(in *ir.Instr, first int) (span, bool) {
	var all span
	for i := first; i < in.NumOperands(); i++ {
		switch one, ok := s.spanOf(in.Operand(i)); {
		case !ok || i > first && s.bound == Exactly && one != all:
			return span{}, false
		case i == first:
			all = one
		case s.bound == AtLeast:
			all = span{min(all.before, one.before), min(all.after, one.after)}
		default:
			all = span{max(all.before, one.before), max(all.after, one.after)}
		}
	}
	return all, true
}
