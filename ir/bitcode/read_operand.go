package bitcode

// How an instruction refers to a value: by its distance from the next ID, which may be negative.

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/reading"
)

// rawValue returns the value with an ID, or a stand-in if it is not defined yet. It may be an *oldExpr.
func (r *reader) rawValue(id uint64, t *ir.Type) ir.Value {
	var v ir.Value
	if id < r.values.len() {
		v = *r.values.at(id)
	} else if standIn := r.forward[id]; standIn != nil {
		v = standIn
	} else {
		r.check(reading.CanBeValue(t), "invalid use of a non-first-class type")
		r.forward[id] = ir.NewInstr(ir.OpInvalid, t)
		return r.forward[id]
	}
	if v.Type() != t {
		r.fail("value %d does not have the type with which it is used", id)
	}
	return v
}

// usable returns what an instruction that is about to be appended can have as an operand.
func (r *reader) usable(v ir.Value) ir.Value {
	switch v.(type) {
	case *oldExpr:
		return r.expand(v, r.block, map[*oldExpr]ir.Value{})
	case *ir.InlineAsm:
		r.fail("inline assembly can only be called")
	}
	return v
}

// nextID takes an ID that counts back from the next value's, in 32 bits, so that it wraps for one that comes later.
func (r *reader) nextID() uint64 { return uint64(uint32(r.values.len() - r.next())) }

// nextValue takes a value whose type is known.
func (r *reader) nextValue(t *ir.Type) ir.Value {
	if t.Kind() == ir.MetadataKind {
		return r.ctx.MetadataValue(r.argumentMetadata(r.nextID()))
	}
	return r.usable(r.rawValue(r.nextID(), t))
}

// nextOperand takes a value, and its type if it is not defined yet.
func (r *reader) nextOperand() ir.Value { return r.usable(r.nextRawOperand()) }

func (r *reader) nextRawOperand() ir.Value {
	id := r.nextID()
	if id < r.values.len() {
		return *r.values.at(id)
	}
	return r.rawValue(id, r.nextType())
}

func (r *reader) nextPointer() ir.Value {
	v := r.nextOperand()
	r.check(v.Type().IsPtr(), "expected a pointer")
	return v
}

func (r *reader) nextBlock() *ir.Block { return nextIn(&r.record, r.blocks, "block") }
