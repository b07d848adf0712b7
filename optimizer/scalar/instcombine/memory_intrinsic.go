package instcombine

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/libcall"
)

// A memcpy, memmove or memset goes if it does nothing, learns its alignment, and becomes a load and a store if it is small.
func (c *combiner) memoryIntrinsic(in *ir.Instr) ir.Value {
	to, from, isCopy := in.Arg(0), in.Arg(1), in.Arg(1).Type().IsPtr()
	length, fixed := match.Int(in.Arg(2))
	if fixed && length.IsZero() {
		return c.erase(in)
	}
	if !in.IsVolatile() && (to == from || ir.IsUndefOrPoison(from) && !isCopy || isConstantMemory(to) || isCopy && isNeverWritten(from)) {
		return c.erase(in)
	}
	if in.IsVolatile() {
		return nil
	}
	if c.isNull(to) || isCopy && c.isNull(from) {
		c.b.CallIntrinsic(intrinsic.Assume, nil, c.b.Cmp(ir.IntEQ, in.Arg(2), ir.Zero(in.Arg(2).Type())))
		return c.erase(in)
	}
	if in.Intrinsic() == intrinsic.Memmove && isConstantMemory(from) {
		in.SetCallee(c.fn.Module().Intrinsic(intrinsic.Memcpy, to.Type(), from.Type(), in.Arg(2).Type()))
		return in
	}
	var aligns [2]int64
	for i := range 1 + count(isCopy) {
		if aligns[i] = int64(in.Attrs().Param(i).Int(ir.AttrAlign)); c.q.Align(in.Arg(i)) > aligns[i] {
			in.AddAttrs(ir.Slot(i), ir.AttrAlign.With(uint64(c.q.Align(in.Arg(i)))))
			return in
		}
	}
	if !fixed || !length.IsPowerOf2() || length.Log2() > 3 {
		return annotateAccessedBytes(in, 1+count(isCopy))
	}
	t := c.ctx.Int(8 << length.Log2())
	like := func(access *ir.Instr) *ir.Instr {
		access.CopyMetadata(in, ir.MDTBAA, ir.MDAliasScope, ir.MDNoAlias, ir.MDParallelLoopAccess, ir.MDAccessGroup)
		if fields := in.Metadata(ir.MDTBAAStruct); fields.NumOperands() == 3 && fields.IntAt(0) == 0 && fields.IntAt(1) == length.Uint64() {
			access.SetMetadata(ir.MDTBAA, fields.NodeAt(2))
		}
		return access
	}
	var v ir.Value
	if fill, ok := match.Int(from); ok {
		v = ir.IntOf(t, apint.Int.Splat(fill, t.Bits()))
	} else if isCopy {
		v = like(c.b.Load(t, from, aligns[1]))
	} else {
		return annotateAccessedBytes(in, 1)
	}
	like(c.b.Store(v, to, aligns[0])).CopyMetadata(in, ir.MDAssignID)
	return c.erase(in)
}

// isNeverWritten reports whether ptr leads, by no other use, into an alloca.
func isNeverWritten(ptr ir.Value) bool {
	for match.Op(match.OneUse(ptr), ir.OpGEP) != nil {
		ptr = ptr.(*ir.Instr).Operand(0)
	}
	return match.Op(match.OneUse(ptr), ir.OpAlloca) != nil
}

// annotateAccessedBytes marks the first arguments of a memory intrinsic as pointers to as many bytes as it moves.
func annotateAccessedBytes(call *ir.Instr, pointers int) ir.Value {
	old := call.Attrs()
	if call.Intrinsic() != intrinsic.MemcpyInline && call.Intrinsic() != intrinsic.MemsetInline {
		libcall.AnnotateAccessed(call, call.Arg(2), pointers)
	}
	return changedIf(call.Attrs() != old, call)
}
