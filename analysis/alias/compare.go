package alias

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// span is a location without its tags.
type span struct {
	ptr  ir.Value
	size Size
}

// openQuestion is a comparison of phis that is under way. If it leads back to itself, the answer so far is No:
// should that turn out to hold for all other inputs, it holds by induction.
type openQuestion struct {
	x, y            span
	across, assumed bool
}

// stripCopies returns ptr without the operations around it that keep its address.
func stripCopies(ptr ir.Value) ir.Value {
	for range maxLinks {
		ptr = facts.StripCasts(ptr)
		in := match.Instr(ptr)
		switch {
		case in.Is(ir.OpPhi) && in.NumIncoming() == 1:
			ptr = in.Operand(0)
		case in == nil || !in.IsCall():
			return ptr
		case in.Intrinsic() == intrinsic.LaunderInvariantGroup || in.Intrinsic() == intrinsic.StripInvariantGroup:
			ptr = in.Arg(0)
		case facts.ReturnedArg(in) != nil:
			ptr = facts.ReturnedArg(in)
		default:
			return ptr
		}
	}
	return ptr
}

// compare relates two spans by their pointers alone. With across, they may belong to different iterations of a cycle.
func (a *Analysis) compare(x, y span, across bool) Result {
	if x.size == Exactly(0) || y.size == Exactly(0) || x.size == AtMost(0) || y.size == AtMost(0) {
		return No
	}
	x.ptr, y.ptr = stripCopies(x.ptr), stripCopies(y.ptr)
	switch {
	case ir.IsUndefOrPoison(x.ptr) || ir.IsUndefOrPoison(y.ptr):
		return No
	case a.same(x.ptr, y.ptr, across):
		return Must
	}
	p, q := facts.UnderlyingObject(x.ptr), facts.UnderlyingObject(y.ptr)
	if a.isInvalidNull(p) || a.isInvalidNull(q) {
		return No
	}
	if p != q && !a.wantsNo && !IsMerge(p) && !IsMerge(q) {
		return May
	}
	if p != q && a.areDistinct(p, q, x, y) {
		return No
	}
	if x.size == Anywhere() || y.size == Anywhere() {
		// One may start before the other, so nothing follows from which is first.
		x.size, y.size = Onwards(), Onwards()
	}
	if a.budget--; a.budget < 0 {
		return May
	}
	result := a.compareParts(x, y, across)
	bothExact := x.size.kind == exactly && y.size.kind == exactly
	if result == May && bothExact && a.same(p, q, across) && (a.fills(p, x) || a.fills(p, y)) {
		return Partial // An access to all of an object meets every other access to it.
	}
	return result
}

// areDistinct reports whether x, which points into p, and y, which points into another value q, lie in two objects.
func (a *Analysis) areDistinct(p, q ir.Value, x, y span) bool {
	if IsIdentifiedObject(p) && IsIdentifiedObject(q) {
		return true
	}
	return a.cannotBe(p, q) || a.cannotBe(q, p) || a.tooSmall(p, y) || a.tooSmall(q, x)
}

// IsMerge reports whether v is a phi or a select, and so may point into the same object as a different value.
func IsMerge(v ir.Value) bool { return match.Opcode(v) == ir.OpPhi || match.Opcode(v) == ir.OpSelect }

// compareParts takes apart whichever pointer is an offset, a phi or a select.
func (a *Analysis) compareParts(x, y span, across bool) Result {
	for _, op := range [...]ir.Opcode{ir.OpGEP, ir.OpPhi, ir.OpSelect} {
		if match.Opcode(x.ptr) != op {
			if match.Opcode(y.ptr) != op {
				continue
			}
			x, y = y, x
		}
		var result Result
		switch op {
		case ir.OpGEP:
			result = a.compareOffsets(x, y, across)
		case ir.OpPhi:
			result = a.assumingApart(x, y, across)
		default:
			result = a.compareSelect(x, y, across)
		}
		if result != May {
			return result
		}
	}
	return May
}

// either returns what holds when one of two results does.
func either(r, s Result) Result {
	switch {
	case r == s:
		return r
	case r >= Partial && s >= Partial:
		return Partial
	}
	return May
}

func (a *Analysis) compareSelect(x, y span, across bool) Result {
	sel, yes, no := match.Instr(x.ptr), y, y
	if other := match.Op(y.ptr, ir.OpSelect); other != nil && a.same(sel.Cond(), other.Cond(), across) {
		yes.ptr, no.ptr = other.Operand(1), other.Operand(2)
	}
	first := a.compare(span{sel.Operand(1), x.size}, yes, across)
	if first == May {
		return May
	}
	return either(first, a.compare(span{sel.Operand(2), x.size}, no, across))
}

func (a *Analysis) assumingApart(x, y span, across bool) Result {
	for i := range a.open {
		if q := &a.open[i]; q.across == across && (q.x == x && q.y == y || q.x == y && q.y == x) {
			q.assumed = true
			return No
		}
	}
	a.open = append(a.open, openQuestion{x: x, y: y, across: across})
	result := a.comparePhi(x, y, across)
	if a.open[len(a.open)-1].assumed && result != No {
		result = May
	}
	a.open = a.open[:len(a.open)-1]
	return result
}

func (a *Analysis) comparePhi(x, y span, across bool) Result {
	phi := match.Instr(x.ptr)
	if phi.NumIncoming() > a.budget {
		return May
	}
	if other := match.Op(y.ptr, ir.OpPhi); other != nil && other.Block() == phi.Block() && !across {
		return a.compareEdgeByEdge(x, y)
	}
	sources, advances := sourcesOf(phi, make([]ir.Value, 0, 8))
	if advances {
		x.size = Anywhere()
	}
	result := May
	for i, source := range sources {
		next := a.compare(span{source, x.size}, y, true)
		if i > 0 {
			next = either(result, next)
		}
		if result = next; result == May || advances && result != No {
			return May
		}
	}
	return result
}

func (a *Analysis) compareEdgeByEdge(x, y span) Result {
	phi, other, result := match.Instr(x.ptr), match.Instr(y.ptr), May
	for i, pred := range phi.IncomingBlocks() {
		next := a.compare(span{phi.Operand(i), x.size}, span{other.IncomingFor(pred), y.size}, false)
		if i > 0 {
			next = either(result, next)
		}
		if result = next; result == May {
			break
		}
	}
	return result
}

// sourcesOf returns the inputs of a phi that are not derived from itself, and whether any is.
// It returns none where phis feed each other so that following them would seldom pay.
func sourcesOf(phi *ir.Instr, storage []ir.Value) (sources []ir.Value, advances bool) {
	sources, phis := storage, 0
	for i := range phi.NumIncoming() {
		switch v := phi.Operand(i); {
		case v == ir.Value(phi) || slices.Contains(sources, v):
		case facts.UnderlyingObject(v) == ir.Value(phi):
			advances = true
		default:
			sources = append(sources, v)
			if match.Opcode(v) == ir.OpPhi {
				phis++
			}
		}
	}
	if phis > 0 && len(sources) > 1 {
		return nil, false
	}
	return sources, advances
}
