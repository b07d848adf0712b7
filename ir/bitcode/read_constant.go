package bitcode

// Blocks of constants.

import (
	"math"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/bitstream"
	"github.com/lithe/lithe/ir/internal/reading"
)

// pendingConstant stands in the table of values for a constant that is made of others, which may come after it.
type pendingConstant struct {
	stub
	record     record
	inProgress bool
	height     int
	built      ir.Value
}

// stub has what an ir.Value needs, for the stand-ins that never become operands.
type stub struct{ typ *ir.Type }

func (s *stub) Type() *ir.Type  { return s.typ }
func (*stub) Name() string      { return "" }
func (*stub) FirstUse() *ir.Use { return nil }
func (*stub) HasOneUse() bool   { return false }

// saveRecord returns a copy of the record in hand that lasts until r.saved is emptied.
func (r *reader) saveRecord() record {
	saved, start := r.record, len(r.saved)
	r.saved = append(r.saved, r.Ops...)
	saved.Ops = r.saved[start:]
	return saved
}

// readConstants defines simple constants at once, and the others at the end of the block, each after its parts.
func (r *reader) readConstants(block *bitstream.Block) {
	t, first := r.ctx.Int(32), r.values.len()
	r.saved = r.saved[:0]
	for r.nextRecord(block) {
		if r.Code == constSetType {
			t = r.nextValueType()
		} else if v := r.simpleConstant(t); v != nil {
			r.values.add(v)
		} else {
			r.values.add(&pendingConstant{stub: stub{t}, record: r.saveRecord()})
		}
	}
	inHand := r.record
	for id := first; id < r.values.len(); id++ {
		r.buildConstant(id, 0)
	}
	for id := first; id < r.values.len(); id++ {
		if pending, ok := (*r.values.at(id)).(*pendingConstant); ok {
			*r.values.at(id) = pending.built
		}
	}
	r.record = inHand
}

// simpleConstant returns nil for a record that refers to other values.
func (r *reader) simpleConstant(t *ir.Type) ir.Value {
	switch r.Code {
	case constZero:
		r.check(reading.HasZero(t), "invalid type for null constant")
		return ir.Zero(t)
	case constUndef:
		return ir.Undef(t)
	case constPoison:
		return ir.Poison(t)
	case constInt, constWideInt:
		r.check(t.Scalar().IsInt() && r.more(), "integer constant must have integer type")
		if r.Code == constInt {
			return ir.Int(t, decodeSigned(r.next()))
		}
		return ir.IntOf(t, r.nextWideInt(t.Bits(), uint64(r.left())))
	case constFloat:
		r.check(t.Scalar().IsFloat(), "floating point constant invalid for type")
		return ir.FloatOf(t, r.nextFloat(t.Format()))
	case constString, constCString:
		data := r.restAsText()
		if r.Code == constCString {
			data += "\x00"
		}
		c := r.ctx.Bytes(data)
		r.check(c.Type() == t, "a string does not have the length of its type")
		return c
	case constData:
		return r.restAsData(t)
	case constInlineAsm:
		r.check(t.IsPtr(), "inline assembly must have pointer type")
		return r.nextInlineAsm()
	}
	return nil
}

func (r *reader) nextFloat(format apfloat.Format) apfloat.Float {
	raw := apint.New(format.Bits(), r.next())
	switch {
	case format == apfloat.X87: // The upper 64 bits come first.
		raw = raw.Shl(16).Or(apint.New(format.Bits(), r.next()&math.MaxUint16))
	case format.Bits() > 64:
		raw = raw.Or(apint.New(format.Bits(), r.next()).Shl(64))
	}
	return apfloat.FromBits(format, raw)
}

// isDataElement reports whether constData can hold elements of type t.
func isDataElement(t *ir.Type) bool {
	width := t.Bits()
	return !t.IsVector() && (width == 8 || width == 16 || width == 32 || width == 64)
}

func (r *reader) restAsData(t *ir.Type) ir.Constant {
	isSequence := t.IsArray() || t.IsFixedVector()
	r.check(isSequence && isDataElement(t.Elem()) && t.Len() == r.left(), "constant data does not fit its type")
	r.elemBuffer = slices.Grow(r.elemBuffer[:0], t.Len())
	elems := r.elemBuffer[:t.Len()]
	for i := range elems {
		if elem := t.Elem(); elem.IsFloat() {
			elems[i] = ir.FloatOf(elem, r.nextFloat(elem.Format()))
		} else {
			elems[i] = ir.Int(elem, int64(r.next()))
		}
	}
	return ir.Aggregate(t, elems...)
}

func (r *reader) nextInlineAsm() *ir.InlineAsm {
	spec := ir.AsmSpec{Signature: r.nextSignature().typ}
	flags := r.next()
	spec.SideEffects, spec.AlignStack = flags&asmSideEffects != 0, flags&asmAlignStack != 0
	spec.IntelDialect, spec.Unwind = flags&asmIntelDialect != 0, flags&asmUnwind != 0
	spec.Text = text(r.take(r.next()))
	spec.Constraints = text(r.take(r.next()))
	reading.CheckConstraints(spec, r.Offset)
	return r.ctx.InlineAsm(spec)
}

// buildConstant returns a constant or an *oldExpr, and how deeply it nests within this block.
func (r *reader) buildConstant(id uint64, depth int) (v ir.Value, height int) {
	if id >= r.values.len() {
		r.fail("a constant refers to value %d, which is not defined", id)
	}
	pending, ok := (*r.values.at(id)).(*pendingConstant)
	if !ok {
		return *r.values.at(id), 0
	}
	if pending.built == nil {
		r.check(!pending.inProgress, "a constant contains itself")
		reading.CheckNesting(depth, r.Offset)
		outer := r.record
		r.record, pending.inProgress = pending.record, true
		built := (&constantBuilder{reader: r, pending: pending, depth: depth}).build()
		r.check(built.Type() == pending.typ, "a constant does not have the type that was set for it")
		reading.CheckNesting(pending.height, r.Offset)
		r.record, pending.built = outer, built
	}
	return pending.built, pending.height
}

// constant returns the value with an ID, where nothing but a constant will do.
func (r *reader) constant(id uint64) ir.Constant {
	v, _ := r.buildConstant(id, 0)
	return r.asConstant(v)
}

func (r *reader) asConstant(v ir.Value) ir.Constant {
	if old, ok := v.(*oldExpr); ok {
		r.fail("%s constexprs are no longer supported, and this one is not an operand of an instruction", old.culprit())
	}
	c, ok := v.(ir.Constant)
	r.check(ok, "expected a constant")
	return c
}
