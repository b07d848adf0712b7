package sroa

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file rewrites memset, memcpy and memmove.

// repoint changes the address of a memset or copy that must stay whole.
func (r *rewriter) repoint(call *ir.Instr) {
	r.promotable = false
	if r.alloca != r.whole {
		r.dead = append(r.dead, deadAfter(call.Use(r.slice.operand), r.address())...)
	}
	// What the call says of the bytes behind its address was true of the whole, and the piece may end sooner.
	slot, left := r.slice.operand, uint64(r.size()-r.offset())
	attrs := call.Attrs().Param(slot)
	if max(attrs.Int(ir.AttrDereferenceable), attrs.Int(ir.AttrDereferenceableOrNull)) > left {
		edit.SetArg(call, slot, call.Arg(slot))
	}
	call.AddAttrs(ir.Slot(slot), ir.AttrAlign.With(uint64(r.align())))
}

// bulkInRegister reports whether a memset or copy can become a load or store of the piece.
func (r *rewriter) bulkInRegister() bool {
	if r.form != inMemory {
		return true
	}
	// A load and a store of a type with padding would lose those bits.
	return r.part == r.span && isScalarOrVector(r.typ) && r.layout.SizeInBits(r.typ) == 8*r.size()
}

// shorten replaces a memset or copy by one of the part in this piece.
func (r *rewriter) shorten(call *ir.Instr, id intrinsic.ID, other ir.Value, otherAlign int64) {
	r.promotable = false
	args := call.Args()
	args[r.slice.operand], args[1-r.slice.operand], args[2] = r.address(), other, ir.Int(args[2].Type(), r.part.size())
	overloads := []*ir.Type{args[0].Type(), args[1].Type(), args[2].Type()}
	if isMemset(call) {
		overloads = []*ir.Type{args[0].Type(), args[2].Type()}
	}
	part := r.b.CallIntrinsic(id, overloads, args...)
	part.AddAttrs(ir.Slot(r.slice.operand), ir.AttrAlign.With(uint64(r.align())))
	if !isMemset(call) {
		part.AddAttrs(ir.Slot(1-r.slice.operand), ir.AttrAlign.With(uint64(otherAlign)))
	}
	edit.Inherit(part, call, edit.AliasTags)
}

// isFinal reports whether a memset or copy that stays in memory is already as it should be, apart from its alignment.
func (r *rewriter) isFinal() bool { return r.alloca == r.whole && r.part == r.slice.span }

func (r *rewriter) memset(call *ir.Instr) {
	inRegister := r.bulkInRegister() && !r.layout.IsNonIntegral(r.typ) // No bytes make such a pointer.
	if inRegister && r.form == inMemory {
		inRegister = r.layout.IsLegalInt(r.layout.ScalarBits(r.typ)) // The byte is repeated in an integer.
	}
	switch {
	case !inRegister && r.isFinal():
		r.repoint(call)
		return
	case !inRegister:
		r.shorten(call, call.Intrinsic(), call.Arg(1), 0)
	case r.partType().IsVector() && r.layout.ScalarBits(r.typ)%8 == 0:
		t := r.partType()
		elem := r.convert(r.repeatByte(call.Arg(1), r.part.size()/int64(t.Len())), t.Elem())
		r.inherit(r.write(r.named("vsplat").Splat(t, elem)))
	default:
		r.inherit(r.write(r.repeatByte(call.Arg(1), r.part.size())))
	}
	r.dead = append(r.dead, call)
}

// copy handles a memcpy or memmove whose other end is outside this alloca.
func (r *rewriter) copy(call *ir.Instr) {
	if !r.bulkInRegister() && r.isFinal() {
		r.repoint(call)
		return
	}
	r.dead = append(r.dead, call)
	otherSlot := 1 - r.slice.operand
	r.pending.pushObject(call.Arg(otherSlot))
	other := r.advance(call.Arg(otherSlot), r.skipped())
	otherAlign := ir.CommonAlign(max(1, int64(call.Attrs().Param(otherSlot).Int(ir.AttrAlign))), r.skipped())
	if !r.bulkInRegister() {
		id := call.Intrinsic()
		if id == intrinsic.Memmove {
			id = intrinsic.Memcpy // The two ends cannot overlap.
		}
		r.shorten(call, id, other, otherAlign)
		return
	}
	var load, store *ir.Instr
	if r.slice.operand == 0 {
		load = r.named("copyload").Load(r.partType(), other, otherAlign)
		store = r.write(load)
	} else {
		var v ir.Value
		v, load = r.read()
		store = r.b.Store(v, other, otherAlign)
	}
	for _, access := range [...]*ir.Instr{load, store} {
		r.inherit(access)
		if tag := fieldTag(call, r.skipped(), r.part.size()); tag != nil {
			edit.Annotate(access, ir.MDTBAA, tag)
		}
	}
}

// fieldTag finds the type-based alias tag of one field in a copy's !tbaa.struct, which lists offset, size and tag for
// each.
func fieldTag(call *ir.Instr, offset, size int64) *ir.MDNode {
	fields := call.Metadata(ir.MDTBAAStruct)
	for i := 0; i+2 < fields.NumOperands(); i += 3 {
		if fields.IntAt(i) == uint64(offset) && fields.IntAt(i+1) == uint64(size) {
			return fields.NodeAt(i + 2)
		}
	}
	return nil
}
