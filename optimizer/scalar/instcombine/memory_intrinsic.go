package instcombine

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/libcall"
)

// This file simplifies memcpy, memmove and memset. memcpyopt does what needs more than one instruction.

// maxScalarCopyLog2 makes a copy or a fill of up to 8 bytes one access.
const maxScalarCopyLog2 = 3

// Such a call goes if it does nothing, learns its alignment, and becomes a load and a store if it is small.
func (c *combiner) memoryIntrinsic(in *ir.Instr) ir.Value {
	to, from, isCopy := in.Arg(0), in.Arg(1), in.Arg(1).Type().IsPtr()
	pointers := choose(isCopy, 2, 1)
	length, fixed := match.Int(in.Arg(2))
	switch {
	case fixed && length.IsZero():
		return c.erase(in)
	case in.IsVolatile():
		return nil
	case to == from, !isCopy && ir.IsPoison(from), isConstantMemory(to):
		return c.erase(in)
	case c.isNull(to), isCopy && c.isNull(from): // That is defined only for a length of zero.
		c.b.CallIntrinsic(intrinsic.Assume, nil, c.b.Cmp(ir.IntEQ, in.Arg(2), ir.Zero(in.Arg(2).Type())))
		return c.erase(in)
	case in.Intrinsic() == intrinsic.Memmove && isConstantMemory(from): // It cannot overlap what is written.
		in.SetCallee(c.fn.Module().Intrinsic(intrinsic.Memcpy, to.Type(), from.Type(), in.Arg(2).Type()))
		return in
	}
	for i := range pointers {
		if known := c.q.Align(in.Arg(i)); known > argAlign(in, i) {
			in.AddAttrs(ir.Slot(i), ir.AttrAlign.With(uint64(known)))
			return in
		}
	}
	isScalarSize := fixed && length.IsPowerOf2() && length.Log2() <= maxScalarCopyLog2
	if isScalarSize && c.asScalarAccess(in, int(length.Uint64())) {
		return c.erase(in)
	}
	old := in.Attrs()
	if in.Intrinsic() != intrinsic.MemcpyInline && in.Intrinsic() != intrinsic.MemsetInline {
		libcall.AnnotateAccessed(in, in.Arg(2), pointers)
	}
	return changedIf(in.Attrs() != old, in)
}

func argAlign(call *ir.Instr, i int) int64 { return int64(call.Attrs().Param(i).Int(ir.AttrAlign)) }

// asScalarAccess builds the store, and for a copy the load, that do the work of in. The load comes first, so the two
// places may overlap.
func (c *combiner) asScalarAccess(in *ir.Instr, bytes int) bool {
	t, from := c.ctx.Int(8*bytes), in.Arg(1)
	like := func(access *ir.Instr) *ir.Instr {
		edit.Inherit(access, in, edit.AliasTags|edit.ParallelAccess)
		// !tbaa.struct lists an offset, a size and a tag for each field. If one covers it all, that is the tag.
		fields := in.Metadata(ir.MDTBAAStruct)
		if fields.NumOperands() == 3 && fields.IntAt(0) == 0 && fields.IntAt(1) == uint64(bytes) {
			edit.Annotate(access, ir.MDTBAA, fields.NodeAt(2))
		}
		return access
	}
	var v ir.Value
	if fill, ok := match.Int(from); ok {
		v = ir.IntOf(t, fill.Splat(t.Bits()))
	} else if from.Type().IsPtr() && c.spreadsNoPoison(t, from) {
		v = like(c.b.Load(t, from, argAlign(in, 1)))
	} else {
		return false
	}
	edit.Inherit(like(c.b.Store(v, in.Arg(0), argAlign(in, 0))), in, edit.Assignment)
	return true
}

// spreadsNoPoison reports whether an integer carries the bytes at an address as a copy does. One poison byte would make
// all of it poison.
func (c *combiner) spreadsNoPoison(t *ir.Type, from ir.Value) bool {
	if t.Bits() == 8 {
		return true
	}
	address, isConstant := from.(ir.Constant)
	if !isConstant {
		return false
	}
	content := fold.Load(c.layout, t, address)
	return content != nil && c.q.NotPoison(content)
}
