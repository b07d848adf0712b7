package sroa

import (
	"slices"
	"strconv"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// rewriter points the accesses of one piece at its alloca.
type rewriter struct {
	*splitter
	*piece
	whole *ir.Instr
	// promotable stays true while every access becomes a load or store of the piece's own type.
	promotable bool
	// freezes says that what is written must not be poison: see [piece.couldSpreadPoison].
	freezes bool
	merges  []*ir.Instr
	made    []*ir.Instr // the addresses given to merges

	// These describe the access in hand.
	b     *ir.Builder
	slice slice
	part  span // of the whole alloca: what the access and the piece have in common
}

func (r *rewriter) rewrite(s slice) {
	r.slice, r.part = s, s.clip(r.span)
	r.b = fold.Before(s.user)
	switch in := s.user; {
	case in.Is(ir.OpLoad):
		r.load(in)
	case in.Is(ir.OpStore):
		r.store(in)
	case in.IsLifetimeMarker():
		if r.alloca != r.whole {
			r.b.CallIntrinsic(in.Intrinsic(), []*ir.Type{r.alloca.Type()}, r.alloca)
			r.dead = append(r.dead, in)
		}
	case !in.IsCall():
		r.merge(in)
	case !s.cuttable:
		r.repoint(in)
	case isMemset(in):
		r.memset(in)
	default:
		r.copy(in)
	}
}

func (r *rewriter) named(suffix string) *ir.Builder {
	return r.b.Name(r.alloca.Name() + "." + strconv.FormatInt(r.slice.begin, 10) + "." + suffix)
}

// offset is the position of the access in the piece.
func (r *rewriter) offset() int64 { return r.part.begin - r.begin }

// skipped is the number of bytes of the access that earlier pieces have.
func (r *rewriter) skipped() int64 { return r.part.begin - r.slice.begin }

func (r *rewriter) align() int64 { return ir.CommonAlign(r.alloca.Align(), r.offset()) }

func (r *rewriter) oldAddress() ir.Value { return r.slice.user.Operand(r.slice.operand) }

// address returns where the access now starts, as a pointer of the old type.
func (r *rewriter) address() ir.Value {
	ptr := r.advance(r.alloca, r.offset())
	return r.named("sroa_cast").Cast(ir.OpAddrSpaceCast, ptr, r.oldAddress().Type())
}

func (r *rewriter) advance(ptr ir.Value, offset int64) ir.Value {
	if offset == 0 {
		return ptr
	}
	return r.named("sroa_idx").PtrAdd(ptr, ir.Int(r.layout.IndexType(ptr.Type()), offset), ir.InBounds)
}

// base returns the piece's address; a volatile access must keep its address space.
func (r *rewriter) base() ir.Value {
	if r.slice.user.IsVolatile() {
		return r.b.Cast(ir.OpAddrSpaceCast, r.alloca, r.oldAddress().Type())
	}
	return r.alloca
}

func (r *rewriter) partInteger() *ir.Type { return r.b.Context().Int(int(8 * r.part.size())) }

// elements returns the first element and the number of elements of a vector piece that the access has.
func (r *rewriter) elements() (first, n int) {
	size := r.size() / int64(r.typ.Len())
	return int(r.offset() / size), int(r.part.size() / size)
}

// partType returns the type in which read and write handle the access, which must be [rewriter.inRegister].
func (r *rewriter) partType() *ir.Type {
	switch {
	case r.part == r.span:
		return r.typ
	case r.form == asVector:
		_, n := r.elements()
		return elementsOf(r.typ, n)
	}
	return r.partInteger()
}

// inRegister reports whether an access of type t needs only loads and stores of the whole piece.
func (r *rewriter) inRegister(t *ir.Type) bool {
	return r.form != inMemory || r.part == r.span && canConvert(r.layout, r.typ, t)
}

func (r *rewriter) loadPiece(name string) *ir.Instr {
	ptr := r.base()
	return r.named(name).Load(r.typ, ptr, r.alloca.Align())
}

// read returns the accessed part of the piece, and the load that it comes from.
func (r *rewriter) read() (ir.Value, *ir.Instr) {
	load := r.loadPiece("load")
	switch {
	case r.part == r.span:
		return load, load
	case r.form == asVector:
		first, n := r.elements()
		return r.extractElements(load, first, n), load
	}
	return r.extractBits(r.convert(load, r.b.Context().Int(int(8*r.size()))), r.partInteger(), r.offset()), load
}

// write changes the accessed part of the piece.
func (r *rewriter) write(v ir.Value) *ir.Instr {
	if r.freezes && !facts.At(r.slice.user).WithTree(nil).NotPoison(v) {
		v = r.named("frozen").Freeze(v)
	}
	switch v = r.convert(v, r.partType()); {
	case r.part == r.span:
	case r.form == asVector:
		first, _ := r.elements()
		v = r.insertElements(r.loadPiece("load"), v, first)
	default:
		old := r.convert(r.loadPiece("oldload"), r.b.Context().Int(int(8*r.size())))
		v = r.convert(r.insertBits(old, v, r.offset()), r.typ)
	}
	return r.b.Store(v, r.base(), r.alloca.Align())
}

// inherit gives a new load or store what it may keep of the old access.
func (r *rewriter) inherit(access *ir.Instr) {
	old := r.slice.user
	shared := edit.AliasTags | edit.AccessHints | edit.ParallelAccess
	sameBytes := r.part == r.slice.span && r.layout.StoreSize(access.Type()) == r.part.size()
	if access.Is(ir.OpLoad) && old.Is(ir.OpLoad) && sameBytes {
		if shared |= edit.Definedness; access.Type() == old.Type() {
			shared |= edit.Result
		}
	}
	edit.Inherit(access, old, shared)
	if !old.IsVolatile() {
		return // No other thread can see the alloca, so its accesses need no ordering.
	}
	r.promotable = false
	access.SetMark(ir.MarkVolatile, true)
	if old.IsAtomic() {
		access.SetOrdering(old.Ordering())
		access.SetSyncScope(old.SyncScope())
		access.SetAlign(old.Align())
	}
}

// keeps reports whether a load or store is already as it should be.
func (r *rewriter) keeps(in *ir.Instr) bool {
	if in.Pointer() != ir.Value(r.alloca) || in.AccessType() != r.typ || in.IsAtomic() {
		return false
	}
	if r.freezes && in.Is(ir.OpStore) && !in.IsVolatile() {
		return false
	}
	in.SetAlign(r.alloca.Align())
	r.promotable = r.promotable && !in.IsVolatile()
	return true
}

func (r *rewriter) load(in *ir.Instr) {
	if r.keeps(in) {
		return
	}
	t, cut := in.Type(), r.part != r.slice.span
	if cut {
		t = r.partInteger()
	}
	var v ir.Value
	var load *ir.Instr
	switch overhangs := t.IsInt() && r.layout.StoreSize(t) > r.part.size(); {
	case overhangs && !in.IsVolatile() && r.inRegister(r.partInteger()): // The bytes past the end are undefined.
		v, load = r.read()
		v = r.insertBits(ir.Zero(t), r.convert(v, r.partInteger()), 0)
	case r.inRegister(t) && (!in.IsAtomic() || !in.IsVolatile()):
		v, load = r.read()
		v = r.convert(v, t)
	default:
		ptr := r.address()
		load = r.named(in.Name()).Load(t, ptr, r.align())
		v, r.promotable = load, false
	}
	r.inherit(load)
	r.dead = append(r.dead, in)
	if cut {
		r.contribute(in, v)
	} else {
		in.ReplaceAllUsesWith(v)
	}
}

// contribute hands the piece's part of a load that has been cut to the load's users.
func (r *rewriter) contribute(in *ir.Instr, v ir.Value) {
	stores := ir.UserList(in)
	if r.isOnlyCopied(in) && !slices.ContainsFunc(stores, r.accessesStack) {
		for _, store := range stores {
			r.accessPart(store, v)
			r.dead = append(r.dead, store)
		}
		return
	}
	// Each piece puts its bits into the old load, which in the end is replaced by undef.
	placeholder := ir.NewInstr(ir.OpFreeze, in.Type(), ir.Poison(in.Type()))
	r.b.MoveBefore(in.Next())
	in.ReplaceAllUsesWith(r.insertBits(placeholder, v, r.skipped()))
	placeholder.ReplaceAndErase(in)
}

func (r *rewriter) store(in *ir.Instr) {
	if r.keeps(in) {
		return
	}
	v := in.Operand(0)
	if v.Type().IsPtr() {
		r.exposed.pushObject(v)
	}
	source, cut := match.Op(v, ir.OpLoad), r.part != r.slice.span
	if cut && r.isOnlyCopied(source) && !r.accessesStack(source) {
		v = r.accessPart(source, nil)
	} else if cut {
		v = r.extractBits(v, r.partInteger(), r.skipped())
	}
	if r.inRegister(v.Type()) && (!in.IsAtomic() || !in.IsVolatile()) {
		r.inherit(r.write(v))
	} else {
		r.inherit(r.b.Store(v, r.address(), r.align()))
		r.promotable = false
	}
	r.dead = append(r.dead, in)
}

// isOnlyCopied reports whether a load just feeds stores. Such a copy is better done piece by piece than through one
// wide integer.
func (r *rewriter) isOnlyCopied(load *ir.Instr) bool {
	if load == nil || !load.IsSimple() || r.layout.StoreSize(load.Type()) != r.slice.size() {
		return false
	}
	for user := range load.Users() {
		if !user.Is(ir.OpStore) || !user.IsSimple() {
			return false
		}
	}
	return true
}

// accessesStack reports whether the other end of a copy must stay whole. In this alloca it is rewritten for its own
// pieces, and parts of it would be left behind in the old memory. In another alloca it is cut when that is split.
func (r *rewriter) accessesStack(other *ir.Instr) bool {
	return r.accesses[other] || match.Op(facts.UnderlyingObject(other.Pointer()), ir.OpAlloca) != nil
}

// accessPart does this piece's part of the other end of a copy: it stores v, or loads if v is nil.
func (r *rewriter) accessPart(other *ir.Instr, v ir.Value) (part *ir.Instr) {
	defer r.b.MoveBefore(r.slice.user)
	r.b.MoveBefore(other)
	ptr, align := r.advance(other.Pointer(), r.skipped()), ir.CommonAlign(other.Align(), r.skipped())
	if v == nil {
		part = r.b.Load(r.partInteger(), ptr, align)
	} else {
		part = r.b.Store(v, ptr, align)
	}
	edit.Inherit(part, other, edit.AliasTags|edit.ParallelAccess)
	return part
}

// merge points a phi or select at the piece.
func (r *rewriter) merge(in *ir.Instr) {
	old := match.Instr(r.oldAddress())
	if old != r.alloca && !slices.Contains(r.made, old) {
		if in.IsPhi() { // The new address must be available on the edge.
			if r.b.MoveBefore(old); old.IsPhi() {
				r.b.MoveBefore(old.Block().InsertionPoint())
			} else if old == r.whole {
				r.b.MoveBefore(old.Next())
			}
		}
		address := r.address()
		r.made = append(r.made, match.Instr(address))
		if in.ReplaceOperand(old, address); !old.HasUses() {
			r.dead = append(r.dead, old)
		}
	}
	// The piece may be less aligned than the whole was.
	forEachAccess(in, func(access *ir.Instr) bool {
		access.SetAlign(min(access.Align(), r.align()))
		return true
	})
	if !slices.Contains(r.merges, in) {
		r.merges = append(r.merges, in)
	}
}
