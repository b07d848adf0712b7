package loopidiom

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// stream is the bytes that some instructions access, one piece in each iteration.
type stream struct {
	instrs  []*ir.Instr
	address *scev.Expr // an affine recurrence of the loop
	size    *scev.Expr // of one piece
	align   int64
}

// asWrite returns the stream of a plain store, or of the destination of a memset or memcpy.
func (r *recognizer) asWrite(in *ir.Instr) (stream, bool) {
	switch id := in.Intrinsic(); {
	case in.Is(ir.OpStore):
		return r.asAccess(in)
	case (id == intrinsic.Memset || id == intrinsic.Memcpy) && !in.IsVolatile():
		return r.asArgument(in, 0)
	}
	return stream{}, false
}

// asAccess returns the stream of a load or a store whose value is just its bytes. A call would lose the hint of
// a !nontemporal one.
func (r *recognizer) asAccess(in *ir.Instr) (stream, bool) {
	t := in.AccessType()
	isWholeBytes := !t.IsScalable() && !r.layout.IsNonIntegral(t) && r.layout.SizeInBits(t)%8 == 0
	if !isWholeBytes || !in.IsSimple() || in.Metadata(ir.MDNonTemporal) != nil {
		return stream{}, false
	}
	address := r.Of(in.Pointer())
	s := stream{[]*ir.Instr{in}, address, r.Int(address.Width(), r.layout.StoreSize(t)), in.Align()}
	return s, address.IsAffineIn(r.loop) && !s.size.IsZero()
}

// asArgument returns the stream at argument i of a memset or memcpy: 0 for the destination, 1 for the source.
func (r *recognizer) asArgument(call *ir.Instr, i int) (stream, bool) {
	address := r.Of(call.Arg(i))
	align, _ := call.Attr(ir.Slot(i), ir.AttrAlign)
	s := stream{[]*ir.Instr{call}, address, r.Of(call.Arg(2)), int64(align.Int)}
	if s.size.Width() > address.Width() && !s.size.Is(scev.Constant) {
		return s, false // Truncation might change it. A constant that does not fit makes the call undefined.
	}
	s.size = r.Resize(s.size, address.Width())
	return s, address.IsAffineIn(r.loop) && r.IsInvariant(s.size, r.loop)
}

// direction returns 1 or -1 if each piece lies directly after or before the one before, and otherwise 0.
func (r *recognizer) direction(s stream) int {
	step, size := r.Step(s.address), r.Guarded(s.size, r.loop)
	switch {
	case r.Guarded(step, r.loop).Same(size):
		return 1
	case r.Guarded(r.Neg(step), r.loop).Same(size):
		return -1
	}
	return 0
}

// extent returns the lowest address and the number of bytes of a stream without gaps, or nil twice.
func (r *recognizer) extent(s stream) (low, length *scev.Expr) {
	width, direction := s.address.Width(), r.direction(s)
	count := r.count
	if count.Width() > width {
		count = r.Trunc(count, width) // There cannot be more pieces than addresses.
	}
	low, length = s.address.Start(), r.BytesOf(r.TripsOf(r.loop, count, width), s.size)
	if direction < 0 { // The last piece is the lowest.
		low = r.Sub(low, r.BytesOf(r.ZExt(count, width), s.size))
	}
	if direction == 0 || !r.expander.CanExpand(low, r.at) || !r.expander.CanExpand(length, r.at) {
		return nil, nil
	}
	return low, length
}

// location returns the length bytes at ptr, or all from ptr onwards if their number is unknown.
func location(ptr ir.Value, length *scev.Expr) alias.Location {
	const maxSizeBits = 62 // Two such sizes add up within an int64.
	if n, ok := length.Int(); ok && n.ActiveBits() <= maxSizeBits {
		return alias.Location{Ptr: ptr, Size: alias.Exactly(int64(n.Uint64()))}
	}
	return alias.Location{Ptr: ptr, Size: alias.Onwards()}
}

// touches reports whether the loop, apart from some instructions, may access the bytes at ptr in the given way.
func (r *recognizer) touches(ptr ir.Value, length *scev.Expr, access ir.Access, except ...*ir.Instr) bool {
	loc := location(ptr, length)
	for in := range r.loop.Instrs {
		if in.MayAccessMemory() && !slices.Contains(except, in) && r.aa.ModRef(in, loc)&access != 0 {
			return true
		}
	}
	return false
}

// finish gives a new call the alignments and the type of the accesses that it stands for, and erases the writes.
// The streams are those of its pointer arguments, in order. The call starts at a piece, and so is aligned like one.
func (r *recognizer) finish(call *ir.Instr, streams ...stream) {
	tag := streams[0].instrs[0].Metadata(ir.MDTBAA)
	for i, s := range streams {
		if s.align != 0 {
			call.AddAttrs(ir.Slot(i), ir.AttrAlign.With(uint64(s.align)))
		}
		for _, in := range s.instrs {
			tag = edit.CommonMetadata(call.Context(), ir.MDTBAA, tag, in.Metadata(ir.MDTBAA))
		}
	}
	edit.Annotate(call, ir.MDTBAA, resizedTag(tag, call))
	call.SetLoc(streams[0].instrs[0].Loc())
	r.expander.Finish()
	for _, in := range streams[0].instrs {
		in.Erase()
	}
}

// resizedTag returns a !tbaa tag for all that a call accesses, or nil. Only tags of the newer format have a size:
// they are (base type, access type, offset, size), and their types start with a parent node where older ones have
// a name. The fourth operand of an older tag says that the memory is constant.
func resizedTag(tag *ir.MDNode, call *ir.Instr) *ir.MDNode {
	const sizeOperand = 3
	if tag.NumOperands() <= sizeOperand {
		return tag
	}
	if access, ok := tag.Operand(1).(*ir.MDNode); ok && access.NumOperands() > 0 {
		if _, isNewFormat := access.Operand(0).(*ir.MDNode); !isNewFormat {
			return tag
		}
	}
	length, ok := call.Arg(2).(*ir.ConstInt)
	if !ok {
		return nil
	}
	operands := slices.Clone(tag.Operands())
	operands[sizeOperand] = ir.MDValueOf(call.Context().ConstInt(length.Value().ZExtOrTrunc(64)))
	return call.Context().Tuple(operands...)
}
