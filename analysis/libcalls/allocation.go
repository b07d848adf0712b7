package libcalls

import (
	"math"
	"math/bits"
	"strings"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// The bits of the allockind attribute.
const (
	allocates = 1 << iota
	reallocates
	frees
	uninitialized
	zeroed
	aligned
)

const (
	noCount      = math.MaxUint32
	familyKey    = "alloc-family"
	mallocFamily = "malloc"

	// The Itanium C++ ABI starts the names of operator new and operator delete so.
	newPrefix    = "_Zn"
	deletePrefix = "_Zd"
)

// IsNew reports whether fn is a form of operator new.
func (fn Func) IsNew() bool { return strings.HasPrefix(fn.String(), newPrefix) }

// isDelete reports whether fn is a form of operator delete.
func (fn Func) isDelete() bool { return strings.HasPrefix(fn.String(), deletePrefix) }

func calleeStartsWith(call *ir.Instr, prefix string) bool {
	return strings.HasPrefix(call.Callee().Name(), prefix)
}

// asCall returns v if it is a call, and the content of its allockind attribute. C's allocators get that from
// inferattrs.
func asCall(v ir.Value) (call *ir.Instr, kind uint64) {
	if call = match.Instr(v); call == nil || !call.IsCall() {
		return nil, 0
	}
	if !call.HasFnAttr(ir.AttrAllocKind) {
		return call, 0
	}
	attr, _ := call.Attr(ir.FnSlot, ir.AttrAllocKind)
	return call, attr.Int
}

// IsAllocation reports whether v is a call that gives new memory and has no other effect, so that it can go if the
// memory is unused.
func IsAllocation(v ir.Value) bool {
	call, kind := asCall(v)
	if call == nil || kind != 0 || !call.Type().IsPtr() {
		return kind&allocates != 0
	}
	fn := Of(call)
	return fn.IsNew() || fn == Strdup || fn == Strndup
}

// ThrowsOnFailure reports whether fn is a form of operator new that never returns null.
func (fn Func) ThrowsOnFailure() bool { return fn.IsNew() && !strings.Contains(fn.String(), "nothrow") }

func argWith(call *ir.Instr, kind ir.AttrKind) ir.Value {
	for i := range call.NumArgs() {
		if call.HasAttr(ir.Slot(i), kind) {
			return call.Arg(i)
		}
	}
	return nil
}

// FreedPointer returns the pointer that in frees, if it is a call like free or operator delete, or nil.
func FreedPointer(in *ir.Instr) ir.Value {
	switch call, kind := asCall(in); {
	case kind&frees != 0 && Of(call) == Free:
		return call.Arg(0)
	case kind&frees != 0:
		return argWith(call, ir.AttrAllocPtr)
	case call != nil && calleeStartsWith(call, deletePrefix) && Of(call).isDelete():
		return call.Arg(0)
	}
	return nil
}

// ReallocatedPointer returns the pointer that in resizes, if it is a call like realloc, or nil.
func ReallocatedPointer(in *ir.Instr) ir.Value {
	if call, kind := asCall(in); kind&reallocates != 0 {
		return argWith(call, ir.AttrAllocPtr)
	}
	return nil
}

// AlignmentArg returns the argument that gives the alignment of an allocation, or nil.
func AlignmentArg(call *ir.Instr) ir.Value {
	if calleeStartsWith(call, newPrefix) && strings.Contains(Of(call).String(), "align_val_t") {
		return call.Arg(1)
	}
	return argWith(call, ir.AttrAllocAlign)
}

// Family returns a name that an allocation shares with the calls that may free or resize it, or "".
func Family(v ir.Value) string {
	call, kind := asCall(v)
	if call == nil {
		return ""
	}
	switch fn := Of(call); {
	case fn == Strdup || fn == Strndup:
		return mallocFamily
	case fn.IsNew() || fn.isDelete():
		isArray, isAligned := fn.String()[3] == 'a', strings.Contains(fn.String(), "align_val_t")
		switch {
		case isArray && isAligned:
			return NewArrayAligned.String()
		case isAligned:
			return NewAligned.String()
		case isArray:
			return NewArray.String()
		}
		return New.String()
	case kind == 0:
		return ""
	}
	family, ok := call.Attrs().Fn().Lookup(familyKey)
	if callee := call.CalledFunction(); !ok && callee != nil {
		family, _ = callee.Attrs().Fn().Lookup(familyKey)
	}
	return family
}

// InitialValue returns what a load of type t gives from a fresh alloca or allocation: undef, zero, or nil if that
// is not known.
func InitialValue(object ir.Value, t *ir.Type) ir.Constant {
	switch call, kind := asCall(object); {
	case kind&reallocates != 0:
		return nil // It keeps the old contents.
	case match.Op(object, ir.OpAlloca) != nil, kind&uninitialized != 0, call != nil && Of(call).IsNew():
		return ir.Undef(t)
	case kind&zeroed != 0:
		return ir.Zero(t)
	}
	return nil
}

// sizeArgs returns the arguments whose product is the size of the memory that a call gives. Either may be nil.
func sizeArgs(call *ir.Instr) (size, count ir.Value) {
	attr, ok := call.Attr(ir.FnSlot, ir.AttrAllocSize)
	switch i, j := int(attr.Int>>32), int(attr.Int&noCount); {
	case !ok && calleeStartsWith(call, newPrefix) && Of(call).IsNew():
		return call.Arg(0), nil
	case !ok || i >= call.NumArgs():
		return nil, nil
	case j < call.NumArgs():
		return call.Arg(i), call.Arg(j)
	default:
		return call.Arg(i), nil
	}
}

// AllocatedBytes returns the size of the memory that a call gives, if it is a constant.
func AllocatedBytes(call *ir.Instr) (int64, bool) {
	if calleeStartsWith(call, Strdup.String()) && Of(call) == Strdup {
		text, ok := facts.ConstantString(call.Layout(), call.Arg(0))
		return int64(len(text)) + 1, ok
	}
	sizeArg, countArg := sizeArgs(call)
	size, ok := match.Int(sizeArg)
	count := uint64(1)
	if countArg != nil {
		n, constant := match.Int(countArg)
		count, ok = n.Limited(math.MaxUint64), ok && constant
	}
	high, total := bits.Mul64(size.Limited(math.MaxUint64), count)
	return int64(total), ok && high == 0 && bits.Len64(total) < min(64, call.Layout().IndexBits(0))
}
