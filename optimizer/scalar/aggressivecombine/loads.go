package aggressivecombine

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/target"
)

// Portable code reads an integer byte by byte. Where it puts the bytes in the machine's own order, one load does that.
//
//	zext(load i8 p) << 8 | x | zext(load i8 p+1) << 16    =>    x | zext(load i16 p) << 8
//
// A poison byte makes both forms poison, and an undef bit stays in its place.

// maxTerms bounds the operands of a tree of ors that is searched for loads.
const maxTerms = 32

// piece is a term zext(load(base + offset)) << shift.
type piece struct {
	term   ir.Value
	load   *ir.Instr
	base   ir.Value
	offset int64
	shift  int
}

func (p piece) bits() int { return p.load.Type().Bits() }

// mergeLoads returns a replacement for a tree of ors in which neighbouring loads are one, or nil.
func mergeLoads(root *ir.Instr) ir.Value {
	if !root.Type().IsInt() || isInnerOr(root) {
		return nil
	}
	terms := appendTerms(make([]ir.Value, 0, maxTerms), root, maxTerms)
	var pieces []piece
	for _, term := range terms {
		if p, ok := pieceOf(term); ok {
			pieces = append(pieces, p)
		}
	}
	// Pieces that one load can replace are neighbours in the result too.
	slices.SortStableFunc(pieces, func(p, q piece) int { return cmp.Compare(p.shift, q.shift) })
	before := len(terms)
	for len(pieces) > 1 {
		run := longestRun(pieces)
		if len(run) > 1 {
			terms = slices.DeleteFunc(terms, func(term ir.Value) bool {
				return slices.ContainsFunc(run, func(p piece) bool { return p.term == term })
			})
			terms = append(terms, loadAtOnce(run, root))
		}
		pieces = pieces[len(run):]
	}
	if len(terms) == before {
		return nil
	}
	// The terms are grouped anew, so what the old ors said about disjoint operands is not carried over.
	b, result := ir.Before(root), terms[0]
	for _, term := range terms[1:] {
		result = b.Or(result, term)
	}
	return result
}

// isInnerOr reports whether in is an or that serves only another or of its block.
func isInnerOr(in *ir.Instr) bool {
	if !in.Is(ir.OpOr) || !in.HasOneUse() {
		return false
	}
	user := in.SoleUser()
	return user.Is(ir.OpOr) && user.Block() == in.Block()
}

// appendTerms appends the operands of a tree of ors. What lies beyond the limits on depth and number stays whole.
func appendTerms(terms []ir.Value, or *ir.Instr, depth int) []ir.Value {
	for _, v := range or.Operands {
		if in := match.Instr(v); isInnerOr(in) && depth > 0 && len(terms) < maxTerms {
			terms = appendTerms(terms, in, depth-1)
		} else {
			terms = append(terms, v)
		}
	}
	return terms
}

// pieceOf accepts only a term whose instructions have no other use, so that they go away.
func pieceOf(term ir.Value) (piece, bool) {
	p, extended := piece{term: term}, term
	if x, amount, ok := match.Shift(match.OneUse(term), ir.OpShl); ok {
		extended, p.shift = x, amount
	}
	loaded, _ := match.Unary(match.OneUse(extended), ir.OpZExt)
	p.load = match.Op(match.OneUse(loaded), ir.OpLoad)
	if p.load == nil || !p.load.IsSimple() || p.bits()%8 != 0 || p.shift+p.bits() > term.Type().Bits() {
		return p, false
	}
	base, offset := facts.StripOffsets(p.load.Layout(), p.load.Pointer(), 0)
	if !offset.FitsInt64() {
		return p, false
	}
	p.base, p.offset = base, offset.Int64()
	return p, true
}

// longestRun returns the most pieces from the first on that one load can replace, or the first alone.
func longestRun(pieces []piece) []piece {
	n := 1
	for n < len(pieces) && continues(pieces[n-1], pieces[n]) {
		n++
	}
	for n > 1 && (!isCheapLoad(pieces[:n]) || lastOfUndisturbed(pieces[:n]) == nil) {
		n--
	}
	return pieces[:n]
}

// continues reports whether high holds the next more significant bits after low, in the result and in memory.
func continues(low, high piece) bool {
	first, second := low, high
	if low.load.Layout().BigEndian() {
		first, second = high, low
	}
	areAdjacent := first.base == second.base && second.offset == first.offset+int64(first.bits()/8)
	return areAdjacent && high.shift == low.shift+low.bits() && high.load.Block() == low.load.Block()
}

// extentOf returns the piece of a run that has the lowest address, and the width of the run in bits.
func extentOf(run []piece) (lowest piece, width int) {
	low, high := run[0], run[len(run)-1]
	width = high.shift + high.bits() - low.shift
	if low.load.Layout().BigEndian() {
		return high, width
	}
	return low, width
}

// isCheapLoad reports whether the machine reads a run with one instruction.
func isCheapLoad(run []piece) bool {
	lowest, width := extentOf(run)
	fitsRegister := bits.OnesCount(uint(width)) == 1 && width <= lowest.load.Layout().LargestLegalInt()
	isAligned := lowest.load.Align() >= int64(width/8)
	return fitsRegister && (isAligned || target.Of(lowest.load.Func()).HasFastUnalignedLoads())
}

// lastOfUndisturbed returns the load of a run that comes last, or nil if memory may be written after the first.
func lastOfUndisturbed(run []piece) *ir.Instr {
	const maxScanned = 128
	first, last := run[0].load, run[0].load
	for _, p := range run[1:] {
		if p.load.ComesBefore(first) {
			first = p.load
		} else if last.ComesBefore(p.load) {
			last = p.load
		}
	}
	for in, n := first, 0; in != last; in, n = in.Next(), n+1 {
		if n == maxScanned || in.MayWriteMemory() {
			return nil
		}
	}
	return last
}

// loadAtOnce returns one term that equals the or of a run. Its load stands where the last of the run did: by then the
// program has read all the other bytes, so the load cannot trap, and none of them has changed since.
func loadAtOnce(run []piece, root *ir.Instr) ir.Value {
	lowest, width := extentOf(run)
	b, address := ir.Before(lastOfUndisturbed(run)), lowest.base
	if lowest.offset != 0 {
		// The piece's own pointer may be confined to its bytes by inrange.
		address = b.PtrAdd(address, ir.Int(root.Layout().IndexType(address.Type()), lowest.offset))
	}
	whole := b.Load(b.Context().Int(width), address, lowest.load.Align())
	var parts []*ir.Instr
	for _, p := range run {
		parts = append(parts, p.load)
	}
	edit.InheritCommon(whole, parts, edit.AliasTags|edit.AccessHints)

	b = ir.Before(root)
	term := b.IntCast(whole, root.Type(), false)
	if shift := run[0].shift; shift != 0 {
		term = b.Shl(term, ir.Int(root.Type(), int64(shift)))
	}
	return term
}
