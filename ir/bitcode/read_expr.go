package bitcode

// Constants that are made of others.

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/reading"
)

// constantBuilder decodes the record of one pending constant.
type constantBuilder struct {
	*reader
	pending *pendingConstant
	depth   int
}

// nextPart takes the ID of a constant or an *oldExpr.
func (b *constantBuilder) nextPart() ir.Value {
	v, height := b.buildConstant(b.next(), b.depth+1)
	b.pending.height = max(b.pending.height, height+1)
	if _, old := v.(*oldExpr); !old {
		b.asConstant(v)
	}
	return v
}

// nextTypedPart steps over the type before a part, which the part knows by itself.
func (b *constantBuilder) nextTypedPart() ir.Value {
	b.nextType()
	return b.nextPart()
}

func (b *constantBuilder) restAsParts(nextPart func() ir.Value) []ir.Value {
	parts := make([]ir.Value, 0, b.left())
	for b.more() {
		parts = append(parts, nextPart())
	}
	return parts
}

func (b *constantBuilder) build() ir.Value {
	switch b.Code {
	case constAggregate:
		return b.aggregate(b.pending.typ, b.restAsParts(b.nextPart))
	case constBlockAddress:
		f, ok := b.nextTypedPart().(*ir.Function)
		b.check(ok, "a blockaddress needs a function")
		return b.addressedBlock(f, b.next()).Address()
	case constDSOLocalEquivalent, constNoCFI:
		g, ok := b.nextTypedPart().(ir.Global)
		b.check(ok, "dso_local_equivalent and no_cfi need a global")
		if b.Code == constNoCFI {
			return reading.GlobalWrapper(ir.OpNoCFI, g, b.Offset)
		}
		return reading.GlobalWrapper(ir.OpDSOLocalEquivalent, g, b.Offset)
	case constShortPtrAuth, constPtrAuth:
		operands, ok := asConstants(b.restAsParts(b.nextPart))
		b.check(ok && len(operands) >= 4 && len(operands) <= 5, "a ptrauth needs four or five constants")
		return reading.PtrAuth(operands, b.Offset)
	}
	e := b.expression()
	operands, ok := asConstants(e.parts)
	if !ok || !isConstantOperation(e.op) {
		return e
	}
	return reading.Fold(b.module.Layout(), ir.Expr{
		Op: e.op, Type: e.typ, Operands: operands, Flags: e.flags,
		SourceType: e.source, InRange: e.inRange, Mask: e.mask,
	}, b.Offset)
}

func asConstants(values []ir.Value) ([]ir.Constant, bool) {
	constants := make([]ir.Constant, len(values))
	for i, v := range values {
		var ok bool
		if constants[i], ok = v.(ir.Constant); !ok {
			return nil, false
		}
	}
	return constants, true
}

// isConstantOperation reports whether LLVM 22 has a constant expression for op.
func isConstantOperation(op ir.Opcode) bool {
	switch op {
	case ir.OpAdd, ir.OpSub, ir.OpXor, ir.OpGEP, ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector,
		ir.OpTrunc, ir.OpBitCast, ir.OpAddrSpaceCast, ir.OpIntToPtr, ir.OpPtrToInt, ir.OpPtrToAddr:
		return true
	}
	return false
}

func (b *constantBuilder) aggregate(t *ir.Type, parts []ir.Value) ir.Value {
	b.check((t.IsAggregate() || t.IsFixedVector()) && t.Len() == len(parts), "an aggregate does not fit its type")
	for i, part := range parts {
		b.check(part.Type() == t.At(i), "an element of an aggregate has the wrong type")
	}
	if elems, ok := asConstants(parts); ok {
		return ir.Aggregate(t, elems...)
	}
	return &oldExpr{stub: stub{t}, parts: parts}
}

// expression decodes and checks an operation, whether or not it can still be a constant.
func (b *constantBuilder) expression() *oldExpr {
	e, pos := &oldExpr{}, b.Offset
	switch b.Code {
	case constBinary:
		code, x, y := b.next(), b.nextPart(), b.nextPart()
		b.check(x.Type() == y.Type(), "operands of constexpr must have same type")
		e.set(b.binaryOp(code, x.Type()), x.Type(), x, y)
		e.flags = decodeFlags(e.op, b.optional())
	case constFNeg:
		b.next()
		x := b.nextPart()
		reading.CheckArithmetic(ir.OpFNeg, x.Type(), pos)
		e.set(ir.OpFNeg, x.Type(), x)
	case constCast:
		op, x := nextIn(&b.record, castOps, "cast"), b.nextTypedPart()
		reading.CheckCast(op, x.Type(), b.pending.typ, pos)
		e.set(op, b.pending.typ, x)
	case constCompare:
		x, y := b.nextTypedPart(), b.nextPart()
		b.check(x.Type() == y.Type(), "operands of constexpr must have same type")
		e.op, e.predicate = b.nextPredicate()
		e.set(e.op, reading.CompareType(e.op, x.Type(), pos), x, y)
	case constSelect:
		cond, x, y := b.nextPart(), b.nextPart(), b.nextPart()
		e.set(ir.OpSelect, reading.SelectType(cond, x, y, pos), cond, x, y)
	case constExtractElement:
		vector, index := b.nextTypedPart(), b.nextTypedPart()
		e.set(ir.OpExtractElement, reading.ExtractElementType(vector, index, pos), vector, index)
	case constInsertElement:
		vector, elem, index := b.nextPart(), b.nextPart(), b.nextTypedPart()
		e.set(ir.OpInsertElement, reading.InsertElementType(vector, elem, index, pos), vector, elem, index)
	case constShuffle, constResizingShuffle:
		if b.Code == constResizingShuffle {
			b.nextType()
		}
		x, y, mask := b.nextPart(), b.nextPart(), b.nextPart()
		e.typ, e.mask = reading.ShuffleShape(x, y, mask, pos)
		e.set(ir.OpShuffleVector, e.typ, x, y)
	case constGEP, constRangeGEP, constPlainGEP, constInBoundsGEP, constIndexRangeGEP:
		b.gep(e)
	default:
		b.failUnknown("constants")
	}
	return e
}

func (b *constantBuilder) gep(e *oldExpr) {
	e.source = b.nextType()
	switch b.Code {
	case constGEP, constRangeGEP:
		e.flags = decodeFlags(ir.OpGEP, b.next())
	case constInBoundsGEP:
		e.flags = ir.InBounds | ir.NUSW
	case constIndexRangeGEP: // The older inrange, on an index, is only a promise, and is dropped.
		e.flags = decodeFlags(ir.OpGEP, b.next()&1)
	}
	if b.Code == constRangeGEP {
		bounds := b.nextRange(b.nextWidth())
		e.inRange = &bounds
	}
	parts := b.restAsParts(b.nextTypedPart)
	b.check(len(parts) > 0, "base of getelementptr must be a pointer")
	e.set(ir.OpGEP, reading.GEPType(e.source, parts, b.Offset), parts...)
}

func (r *reader) binaryOp(code uint64, t *ir.Type) ir.Opcode {
	ops := intOps
	if t.Scalar().IsFloat() {
		ops = floatOps
	}
	r.check(code < uint64(len(ops)) && ops[code] != ir.OpInvalid, "unknown binary operation")
	reading.CheckArithmetic(ops[code], t, r.Offset)
	return ops[code]
}

func (r *reader) nextPredicate() (ir.Opcode, ir.Predicate) {
	code := r.next()
	if code <= uint64(ir.FloatTrue) {
		return ir.OpFCmp, ir.Predicate(code)
	}
	r.check(code-firstIntPredicate <= uint64(ir.IntSLE-ir.IntEQ), "unknown predicate")
	return ir.OpICmp, ir.IntEQ + ir.Predicate(code-firstIntPredicate)
}
