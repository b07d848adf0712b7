package libcall

import (
	"math"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// A call that stays may still tell later passes that it accesses memory through a pointer, which must then be valid.

// accesses marks arguments as pointers to at least that many bytes.
func (s *site) accesses(bytes int, args ...int) {
	for _, i := range args {
		annotateAccessed(s.Instr, i, uint64(bytes))
	}
}

// AnnotateAccessed marks the first arguments of a call as pointers to at least length bytes, if length is not zero.
func AnnotateAccessed(call *ir.Instr, length ir.Value, pointers int) {
	if call.IsVolatile() {
		return // It may access what is no object, even at null.
	}
	var least uint64
	if n, ok := match.Int(length); ok {
		least = n.Limited(math.MaxUint64)
	} else if facts.In(call.Func()).IsNonZero(length) {
		least = 1
		if _, x, y, ok := match.Select(length); ok && ir.IsConstant(x) && ir.IsConstant(y) {
			least = max(facts.In(call.Func()).Range(length, false).UMin().Limited(math.MaxInt64), 1)
		}
	}
	for i := 0; i < pointers && least > 0; i++ {
		annotateAccessed(call, i, least)
	}
}

func annotateAccessed(call *ir.Instr, i int, bytes uint64) {
	slot := ir.Slot(i)
	if !call.HasAttr(slot, ir.AttrNoUndef) {
		call.AddAttrs(slot, ir.AttrNoUndef.Attr())
	}
	if !call.HasAttr(slot, ir.AttrNonNull) && !call.Func().NullIsValid(call.Arg(i).Type().AddrSpace()) {
		call.AddAttrs(slot, ir.AttrNonNull.Attr())
	}
	attrs := call.Attrs().Param(i)
	if call.HasAttr(slot, ir.AttrNonNull) {
		bytes = max(bytes, attrs.Int(ir.AttrDereferenceableOrNull))
		call.RemoveAttrs(slot, ir.AttrDereferenceableOrNull)
	}
	if attrs.Int(ir.AttrDereferenceable) < bytes {
		call.AddAttrs(slot, ir.AttrDereferenceable.With(bytes))
	}
}
