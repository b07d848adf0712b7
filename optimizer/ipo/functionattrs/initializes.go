package functionattrs

import (
	"cmp"
	"math"
	"slices"

	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// span is the offsets from begin up to end.
type span struct{ begin, end int64 }

// spans are sorted, and neither overlap nor touch.
type spans []span

// with returns the union.
func (s spans) with(added span) spans {
	var result spans
	for _, each := range s {
		if each.end < added.begin || each.begin > added.end {
			result = append(result, each)
		} else {
			added = span{min(added.begin, each.begin), max(added.end, each.end)}
		}
	}
	result = append(result, added)
	slices.SortFunc(result, func(a, b span) int { return cmp.Compare(a.begin, b.begin) })
	return result
}

// within returns the intersection.
func (s spans) within(others ...span) (result spans) {
	for _, each := range s {
		for _, other := range others {
			if common := (span{max(each.begin, other.begin), min(each.end, other.end)}); common.begin < common.end {
				result = append(result, common)
			}
		}
	}
	return result
}

// access is what one instruction does through a parameter: perhaps writes, and then perhaps reads.
type access struct {
	writes spans
	reads  *span
}

var everything = span{math.MinInt64, math.MaxInt64}

// inferInitializes finds the bytes that are written through a parameter, before any read of them, on every path to a
// return.
func inferInitializes(arg *ir.Arg) {
	accesses := map[*ir.Instr]access{}
	if collectAccesses(arg, 0, accesses); passesMemory(arg) || len(accesses) > mostAccesses {
		return
	}
	found := initializedOnEntry(arg.Func(), accesses)
	if found == nil {
		return
	}
	old, _ := arg.Attrs().Get(ir.AttrInitializes)
	for _, r := range old.Ranges {
		found = found.with(span{r.Lower.Int64(), r.Upper.Int64()})
	}
	attr := ir.AttrInitializes.Attr()
	for _, each := range found {
		bounds := ir.Interval{Lower: apint.NewSigned(64, each.begin), Upper: apint.NewSigned(64, each.end)}
		attr.Ranges = append(attr.Ranges, bounds)
	}
	arg.Func().AddAttrs(ir.Slot(arg.Index()), attr)
}

// initializedOnEntry is a backward must-analysis in one pass. Nothing is assumed beyond a back edge.
func initializedOnEntry(f *ir.Function, accesses map[*ir.Instr]access) spans {
	hasAccess, isWritten := make([]bool, f.NumBlockIDs()), false
	for in, a := range accesses {
		hasAccess[in.Block().ID()], isWritten = true, isWritten || a.writes != nil
	}
	if !isWritten {
		return nil
	}
	g, onEntry := f.CFG(), make([]spans, f.NumBlockIDs())
	for _, id := range g.Postorder() {
		var initialized spans
		for i, succ := range g.Succs(id) {
			if i == 0 {
				initialized = onEntry[succ]
			} else {
				initialized = initialized.within(onEntry[succ]...)
			}
		}
		for in := g.Block(id).Last(); in != nil && hasAccess[id]; in = in.Prev() {
			a := accesses[in]
			if a.reads != nil {
				below, above := span{everything.begin, a.reads.begin}, span{a.reads.end, everything.end}
				initialized = initialized.within(below, above)
			}
			for _, written := range a.writes {
				initialized = initialized.with(written)
			}
		}
		onEntry[id] = initialized
	}
	return onEntry[f.Entry().ID()]
}

const (
	mostAccesses   = 256
	mostOffsetBits = 47 // Sums of such offsets do not overflow.
)

func isSmall(n apint.Int) bool { return n.SignificantBits() <= mostOffsetBits }

func collectAccesses(ptr ir.Value, offset int64, accesses map[*ir.Instr]access) {
	for use := range ir.Uses(ptr) {
		in := use.User()
		if in.Is(ir.OpGEP) && in.Type().IsPtr() {
			step, isConstant := in.Layout().GEPOffset(in)
			if next, isNear := facts.NearOffset(in.Layout(), ptr, offset, step); isConstant && isNear {
				collectAccesses(in, next, accesses)
				continue
			}
		}
		if _, twice := accesses[in]; twice {
			accesses[in] = access{reads: &everything}
		} else {
			accesses[in] = accessOf(use, offset)
		}
	}
}

// accessOf treats a use that it cannot follow, such as a variable offset or an escape, as a read of everything.
func accessOf(use *ir.Use, offset int64) access {
	in, size := use.User(), int64(0)
	isAddress := in.Is(ir.OpLoad) || in.Is(ir.OpStore) && use.Index() == 1
	switch {
	case isAddress && in.IsSimple() && !in.AccessType().IsScalable():
		size = in.Layout().StoreSize(in.AccessType())
	case in.IsMemIntrinsic() && !in.IsVolatile():
		if length, ok := match.Int(in.Arg(2)); ok && isSmall(length) {
			size = length.Int64()
		}
	case in.IsCall() && use.Index() < in.NumArgs() && !in.HasAttr(ir.Slot(use.Index()), ir.AttrByVal):
		return accessByCall(in, use.Index(), offset)
	}
	switch touched := (span{offset, offset + size}); {
	case size <= 0:
		return access{reads: &everything}
	case in.Is(ir.OpLoad) || in.IsCall() && use.Index() == 1:
		return access{reads: &touched}
	default:
		return access{writes: spans{touched}}
	}
}

func accessByCall(call *ir.Instr, i int, offset int64) (a access) {
	attr, _ := call.Attr(ir.Slot(i), ir.AttrInitializes)
	for _, r := range attr.Ranges {
		begin, isNear := facts.NearOffset(call.Layout(), call.Arg(i), offset, r.Lower)
		if call.Is(ir.OpCall) && isNear && isSmall(r.Upper) { // An invoke that unwinds may not have written.
			a.writes = append(a.writes, span{begin, offset + r.Upper.Int64()})
		}
	}
	if a.writes == nil || !call.HasAttr(ir.Slot(i), ir.AttrWriteOnly) || !capture.OfArg(call, i).IsNone() {
		a.reads = &everything
	}
	return a
}
