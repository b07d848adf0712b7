package sroa

import (
	"cmp"
	"slices"
	"sort"

	"github.com/lithe/lithe/analysis/cycles"
	"github.com/lithe/lithe/ir"
)

// piece is a part of an alloca that gets an alloca of its own.
type piece struct {
	span
	number int     // for its name
	slices []slice // all that overlap it
	typ    *ir.Type
	form   form
	alloca *ir.Instr
}

// form says how accesses to a part of a piece are done.
type form uint8

const (
	inMemory  form = iota // through an address, which prevents promotion
	asInteger             // by shifts and masks
	asVector              // by element
)

// cutIntoPieces makes a piece of each run of overlapping slices that cannot be cut, and of each stretch between those
// that is accessed at all.
func cutIntoPieces(all []slice, size int64) []*piece {
	keepEntangledWhole(all, size)
	slices.SortStableFunc(all, func(a, b slice) int {
		if a.begin == b.begin && a.cuttable != b.cuttable {
			return boolOrder(a.cuttable)
		}
		return cmp.Or(cmp.Compare(a.begin, b.begin), cmp.Compare(b.end, a.end))
	})
	solid := union(all, false)
	spans := slices.Clone(solid)
	// What the solid spans leave of the other accesses fills the gaps.
	for _, rest := range union(all, true) {
		for _, taken := range solid[firstEndingAfter(solid, rest.begin):] {
			if taken.begin >= rest.end {
				break
			}
			if taken.begin > rest.begin {
				spans = append(spans, span{rest.begin, taken.begin})
			}
			rest.begin = taken.end
		}
		if rest.size() > 0 {
			spans = append(spans, rest)
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.begin, b.begin) })
	pieces := make([]*piece, len(spans))
	for i, s := range spans {
		earlierSlices := sort.Search(len(all), func(j int) bool { return all[j].begin >= s.begin })
		pieces[i] = &piece{span: s, number: earlierSlices}
	}
	for _, each := range all {
		for i := firstEndingAfter(spans, each.begin); i < len(spans) && spans[i].overlaps(each.span); i++ {
			pieces[i].slices = append(pieces[i].slices, each)
		}
	}
	return pieces
}

func boolOrder(later bool) int {
	if later {
		return 1
	}
	return -1
}

func firstEndingAfter(spans []span, offset int64) int {
	return sort.Search(len(spans), func(i int) bool { return spans[i].end > offset })
}

// union merges the overlapping slices of one kind, which are sorted.
func union(all []slice, cuttable bool) []span {
	var merged []span
	for _, each := range all {
		switch last := len(merged) - 1; {
		case each.cuttable != cuttable:
		case last >= 0 && merged[last].end > each.begin:
			merged[last].end = max(merged[last].end, each.end)
		default:
			merged = append(merged, each.span)
		}
	}
	return merged
}

// couldSpreadPoison reports whether holding the piece in its type could make a load poison that was not. In memory
// each byte is poison or not by itself, but an integer, or an element of a vector, is so as a whole. That matters if
// one such unit is written in smaller ones, and either read so too or overwritten.
func (p *piece) couldSpreadPoison(layout *ir.DataLayout) bool {
	if !isScalarOrVector(p.typ) {
		return false
	}
	unit := int64(layout.ScalarBits(p.typ))
	if p.form == asInteger {
		unit = 8 * p.size() // Even a vector passes through one integer.
	}
	var readsFiner, writesFiner bool
	for _, each := range p.slices {
		bits := 8 * each.clip(p.span).size()
		switch in := each.user; {
		case in.Pointer() != nil:
			if in.AccessType().IsVector() {
				bits = int64(layout.ScalarBits(in.AccessType()))
			}
			readsFiner = readsFiner || in.Is(ir.OpLoad) && bits < unit
			writesFiner = writesFiner || in.Is(ir.OpStore) && bits < unit
		case in.IsMemIntrinsic():
			readsFiner = readsFiner || each.operand == 1 // A copy goes byte by byte.
			writesFiner = writesFiner || each.operand == 0 && bits < unit
		}
	}
	return writesFiner && (readsFiner || p.form == asInteger && p.overwritesPart())
}

// overwritesPart reports whether a write to a part of the piece may replace what was written before. In memory that
// gets rid of poison, but masks on an integer do not.
func (p *piece) overwritesPart() bool {
	var writesPart, overlaps bool
	writtenUpTo := p.begin // The slices are sorted by where they begin.
	for _, each := range p.slices {
		in, part := each.user, each.clip(p.span)
		if isWrite := in.Is(ir.OpStore) || in.IsMemIntrinsic() && each.operand == 0; !isWrite {
			continue
		}
		if part != p.span {
			if mayRepeat := cycles.Of(in.Func()).Innermost(in.Block()) != nil; mayRepeat {
				return true
			}
			writesPart = true
		}
		overlaps, writtenUpTo = overlaps || part.begin < writtenUpTo, max(writtenUpTo, part.end)
	}
	return writesPart && overlaps
}

// keepEntangledWhole allows a load or store to be cut only if no other slice straddles one of its ends.
// Otherwise it is a field, and marks out a piece.
func keepEntangledWhole(all []slice, size int64) {
	const largestExamined = 1024
	var straddled []int32 // by offset: the number of slices with bytes on both sides of it
	if size <= largestExamined {
		straddled = make([]int32, size+2)
		for _, each := range all {
			straddled[each.begin+1]++
			straddled[each.end]--
		}
		for i := 1; i < len(straddled); i++ {
			straddled[i] += straddled[i-1]
		}
	}
	for i, each := range all {
		free := each.size() == size || straddled != nil && straddled[each.begin] == 0 && straddled[each.end] == 0
		if !free && each.user.Pointer() != nil {
			all[i].cuttable = false
		}
	}
}
