package rewrite

import (
	"fmt"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/intrinsic"
)

// This file chooses the types of an instance. A pattern has none, so they are drawn from the root downwards.

func (g *instance) shaped(scalar *ir.Type) *ir.Type {
	if g.Lanes > 1 {
		return g.ctx.Vector(scalar, g.Lanes)
	}
	return scalar
}

func (g *instance) integer(width int) *ir.Type { return g.shaped(g.ctx.Int(max(width, 1))) }

// float is narrow where it can be, which keeps proofs short.
func (g *instance) float() *ir.Type {
	if g.Width >= 32 {
		return g.shaped(g.ctx.Float(apfloat.Single))
	}
	return g.shaped(g.ctx.Float(apfloat.Half))
}

// typeFor chooses a type that n can have.
func (g *instance) typeFor(n *node) *ir.Type { return g.typeAmong([]*node{n}, g.integer(g.Width)) }

// typeAmong returns the type that one of the nodes insists on, if any does.
func (g *instance) typeAmong(nodes []*node, otherwise *ir.Type) *ir.Type {
	for _, n := range nodes {
		if t := g.ownType(n, otherwise); t != nil {
			return t
		}
	}
	return otherwise
}

// ownType returns a type for n, or nil if it can have the offered one as well as any.
func (g *instance) ownType(n *node, offered *ir.Type) *ir.Type {
	if n.slot != noSlot && g.bound[n.slot] != nil {
		return g.bound[n.slot].Type()
	}
	if name, ok := g.types[n.slot]; ok {
		return g.namedType(name)
	}
	var alike []*node // the operands that have the type of n
	switch n.kind {
	case nodeCompare, nodeLogical:
		return offered.WithBits(1)
	case nodeLiteral:
		if n.literal.kind == termBool {
			return offered.WithBits(1)
		}
	case nodeExtract:
		if n.index == 1 {
			return offered.WithBits(1)
		}
	case nodeBinary, nodeAddLike, nodeEither:
		alike = n.args
	case nodeSelect:
		alike = n.args[1:]
	case nodeUnary:
		if n.op == ir.OpIntToPtr {
			return g.shaped(g.ctx.Ptr(0))
		}
		if n.op == ir.OpFNeg {
			alike = n.args
		}
	case nodeIntrinsic:
		if n.id == intrinsic.IsFPClass {
			return offered.WithBits(1)
		}
		if strings.HasSuffix(n.id.String(), ".overflow") {
			return g.ctx.Struct(offered, offered.WithBits(1))
		}
		if n.id == intrinsic.PtrMask {
			return g.shaped(g.ctx.Ptr(0))
		}
		if uniform, sameResult := uniformArgs(n); sameResult {
			alike = uniform
		}
	}
	if givesFloat(n) && !offered.Scalar().IsFloat() {
		return g.typeAmong(alike, g.float())
	}
	if t := g.typeAmong(alike, offered); t != offered {
		return t
	}
	return nil
}

func givesFloat(n *node) bool {
	switch n.kind {
	case nodeLiteral:
		return n.literal.kind == termReal || n.literal.kind == termAnyZero
	case nodeIntrinsic:
		return !isIntegerIntrinsic(n.id)
	}
	return n.op == ir.OpSIToFP || n.op == ir.OpUIToFP || n.kind != nodeSelect && n.op.AllowedFlags() == ir.FastMath
}

// namedType reads i8, f32, ptr or v2i8. Unless it is a vector itself, it gets the lanes of the instance.
func (g *instance) namedType(name string) *ir.Type {
	var lanes, bits int
	if _, err := fmt.Sscanf(name, "v%di%d", &lanes, &bits); err == nil {
		return g.ctx.Vector(g.ctx.Int(bits), lanes)
	}
	if _, err := fmt.Sscanf(name, "i%d", &bits); err == nil {
		return g.integer(bits)
	}
	switch name {
	case "f16":
		return g.shaped(g.ctx.Float(apfloat.Half))
	case "f32":
		return g.shaped(g.ctx.Float(apfloat.Single))
	case "ptr":
		return g.shaped(g.ctx.Ptr(0))
	}
	panic(fmt.Sprintf("an example names the unknown type %q", name))
}

// sourceType draws a type that op may convert to t.
func (g *instance) sourceType(op ir.Opcode, t *ir.Type) *ir.Type {
	const widest = 64
	w := t.Bits()
	switch op {
	case ir.OpZExt, ir.OpSExt:
		return t.WithBits(max(pick(g, 1, w/2, w/2, w/2, w-1, g.Width), 1))
	case ir.OpTrunc:
		return t.WithBits(max(min(pick(g, w+1, 2*w, 2*w, 4*w, g.Width), widest), 1))
	case ir.OpSIToFP, ir.OpUIToFP:
		return t.WithBits(pick(g, 1, 8, 12, 16, 32))
	case ir.OpIntToPtr:
		return t.WithBits(pick(g, 32, widest))
	case ir.OpPtrToInt:
		return t.WithScalar(g.ctx.Ptr(0))
	case ir.OpFPExt:
		return t.WithScalar(g.ctx.Float(apfloat.Half))
	case ir.OpFPTrunc:
		return t.WithScalar(g.ctx.Float(apfloat.Single))
	case ir.OpFPToSI, ir.OpFPToUI:
		return t.WithScalar(g.float().Scalar())
	case ir.OpBitCast:
		if t.Scalar().IsFloat() {
			return t.WithBits(w)
		}
		return t.WithScalar(g.ctx.Float(pick(g, apfloat.Half, apfloat.Single)))
	}
	return t
}

// converts reports whether op is valid from one type to another.
func converts(op ir.Opcode, from, to *ir.Type) bool {
	if from.IsStruct() || to.IsStruct() || op.IsCast() && (from == to || resizeOp(op, from, to) != op) {
		return false
	}
	from, to = from.Scalar(), to.Scalar()
	switch op {
	case ir.OpSIToFP, ir.OpUIToFP:
		return from.IsInt() && to.IsFloat()
	case ir.OpFPToSI, ir.OpFPToUI:
		return from.IsFloat() && to.IsInt()
	case ir.OpFPExt, ir.OpFPTrunc, ir.OpFNeg:
		return from.IsFloat() && to.IsFloat()
	case ir.OpIntToPtr:
		return from.IsInt() && to.IsPtr()
	case ir.OpPtrToInt:
		return from.IsPtr() && to.IsInt()
	}
	return true
}

// takes reports whether the first argument of an intrinsic can have type t.
func takes(id intrinsic.ID, t *ir.Type) bool {
	switch {
	case id == intrinsic.PtrMask:
		return t.Scalar().IsPtr()
	case id == intrinsic.Bswap:
		return t.Scalar().IsInt() && t.Bits()%16 == 0
	case isIntegerIntrinsic(id):
		return t.Scalar().IsInt()
	}
	return t.Scalar().IsFloat()
}

func isIntegerIntrinsic(id intrinsic.ID) bool {
	switch id {
	case intrinsic.Abs, intrinsic.Bswap, intrinsic.BitReverse, intrinsic.Ctlz, intrinsic.Cttz, intrinsic.Ctpop,
		intrinsic.Fshl, intrinsic.Fshr, intrinsic.SMin, intrinsic.SMax, intrinsic.UMin, intrinsic.UMax,
		intrinsic.SCmp, intrinsic.UCmp:
		return true
	}
	return strings.HasSuffix(id.String(), ".sat") || strings.HasSuffix(id.String(), ".overflow")
}
