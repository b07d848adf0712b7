package memcpyopt

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// stretch is adjacent bytes that stores and memsets fill with one byte.
type stretch struct {
	start, end int64
	first      place
	writes     []*ir.Instr
}

// formMemsets merges a store or memset with those that follow it into as few memsets as pays. Each goes after the
// last of the writes. It reports whether first is gone.
func (o *optimizer) formMemsets(first *ir.Instr, fill ir.Value) bool {
	if o.triedFills[first] {
		return false
	}
	origin, _, _ := o.filledBy(first)
	var pieces []stretch
	in := first
	for skipped := 0; !in.IsTerminator() && skipped < maxScan; in = in.Next() {
		at, size, value := o.filledBy(in)
		if value == nil {
			if skipped++; blocksFilling(in) {
				break
			}
			continue
		}
		offset, ok := o.aa.Distance(origin.ptr, at.ptr)
		if !ok || at.ptr.Type() != origin.ptr.Type() || !refines(value, fill, in) {
			break
		}
		fill = value
		pieces, skipped = append(pieces, stretch{offset, offset + size, at, []*ir.Instr{in}}), 0
	}
	if len(pieces) > maxScan {
		// Starting again from each of so many would take quadratic time.
		o.triedFills = make(map[*ir.Instr]bool, len(pieces))
		for _, piece := range pieces {
			o.triedFills[piece.writes[0]] = true
		}
	}
	for _, s := range join(pieces) {
		if o.pays(s) {
			b := ir.Before(in).WithLoc(s.writes[0].Loc())
			o.emit(b, intrinsic.Memset, s.first, place{ptr: fill}, b.Context().I64(s.end-s.start))
			for _, write := range s.writes {
				write.Erase()
			}
		}
	}
	return first.Erased()
}

// refines reports whether one byte may be written in the place of another. Anything may stand for poison, and all but
// poison for undef.
func refines(value, old ir.Value, at *ir.Instr) bool {
	return value == old || ir.IsPoison(old) || ir.IsUndef(old) && facts.At(at).NotPoison(value)
}

// blocksFilling reports whether an earlier write cannot move below in.
func blocksFilling(in *ir.Instr) bool {
	if !in.IsCall() {
		return in.MayAccessMemory()
	}
	seesMemory := in.MemoryEffects().Without(ir.InaccessibleMem) != 0 || alias.CopiesArgs(in)
	return seesMemory || in.MayThrow() || in.IsVolatile() || alias.MaySynchronize(in)
}

// filledBy returns what a plain store or memset writes, if that is a constant number of copies of one byte.
func (o *optimizer) filledBy(in *ir.Instr) (at place, size int64, fill ir.Value) {
	if o.isPlainStore(in) {
		return accessPlace(in), o.layout.StoreSize(in.AccessType()), facts.RepeatedByte(o.layout, in.Operand(0))
	}
	if in.Intrinsic() == intrinsic.Memset && !in.IsVolatile() {
		if size, ok := lengthOf(in); ok {
			return argPlace(in, 0).stripped(), size, in.Arg(1)
		}
	}
	return place{}, 0, nil
}

// join merges the pieces that touch or overlap.
func join(pieces []stretch) []stretch {
	slices.SortStableFunc(pieces, func(a, b stretch) int { return cmp.Compare(a.start, b.start) })
	joined := pieces[:0]
	for _, piece := range pieces {
		if n := len(joined); n > 0 && piece.start <= joined[n-1].end {
			last := &joined[n-1]
			last.end, last.writes = max(last.end, piece.end), append(last.writes, piece.writes...)
		} else {
			joined = append(joined, piece)
		}
	}
	return joined
}

// pays reports whether a memset is likely to need fewer machine stores than the writes of a stretch.
func (o *optimizer) pays(s stretch) bool {
	// These are LLVM's thresholds. Below them, a back end merges neighbouring stores itself.
	const manyStores, manyBytes = 4, 16
	count, size := int64(len(s.writes)), s.end-s.start
	switch {
	case count < 2:
		return false
	case count >= manyStores || size >= manyBytes:
		return true
	case slices.ContainsFunc(s.writes, (*ir.Instr).IsCall):
		return true // A memset that exists grows at no cost.
	}
	word := max(1, int64(o.layout.LargestLegalInt()/8))
	wordsAndBytes := size/word + size%word
	return count > 2 && count > wordsAndBytes
}
