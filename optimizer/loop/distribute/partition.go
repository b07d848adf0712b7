package distribute

import (
	"iter"
	"maps"
	"slices"

	"github.com/lithe/lithe/analysis/dependence"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
)

// part is what one of the new loops does: some of the stores, all of the control flow, and what those need. A store
// belongs to one part, and any other instruction may belong to several.
type part struct {
	needs    map[*ir.Instr]bool
	accesses []*dependence.Access
}

type partitioner struct {
	loop *loops.Loop
	info *dependence.Info
	// dependences holds the answer for each pair of accesses, by their order.
	dependences [][]dependence.Dependence
}

// partition starts with a part for each store, and joins neighbours until the parts can run one after the other.
func partition(l *loops.Loop, info *dependence.Info) []*part {
	p := partitioner{loop: l, info: info}
	for _, a := range info.Accesses {
		var row []dependence.Dependence
		for _, b := range info.Accesses {
			row = append(row, info.Between(a, b))
		}
		p.dependences = append(p.dependences, row)
	}
	var parts []*part
	for _, next := range p.seeds() {
		// The new part joins the first earlier one that it cannot follow, and all between. Those before that one can
		// precede each of the joined parts, and so their union.
		first := slices.IndexFunc(parts, func(earlier *part) bool { return !p.canPrecede(earlier, next) })
		if parts = append(parts, next); first >= 0 {
			parts = append(parts[:first], p.union(parts[first:]...))
		}
	}
	// Only cycles are to be set apart from the rest.
	var joined []*part
	for _, next := range parts {
		if last := len(joined) - 1; last >= 0 && p.hasCycle(joined[last]) == p.hasCycle(next) {
			joined[last] = p.union(joined[last], next)
		} else {
			joined = append(joined, next)
		}
	}
	return joined
}

// seeds returns a part for each store, and a last one if code after the loop needs a value or an assumption is made.
func (p *partitioner) seeds() (parts []*part) {
	var control, results []*ir.Instr
	for in := range p.loop.Instrs {
		if in.IsTerminator() {
			control = append(control, in)
		} else if body.IsUsedOutside(p.loop, in) || in.Intrinsic() == intrinsic.Assume {
			results = append(results, in)
		}
	}
	for _, a := range p.info.Accesses {
		if a.IsStore() {
			parts = append(parts, p.closure(append(slices.Clone(control), a.Instr)))
		}
	}
	if results != nil {
		parts = append(parts, p.closure(append(control, results...)))
	}
	return parts
}

// closure returns the part that holds some instructions and their operands in the loop.
func (p *partitioner) closure(pending []*ir.Instr) *part {
	needs := map[*ir.Instr]bool{}
	for i := 0; i < len(pending); i++ {
		if needs[pending[i]] {
			continue
		}
		needs[pending[i]] = true
		for _, operand := range pending[i].Operands {
			if in, ok := operand.(*ir.Instr); ok && p.loop.Contains(in.Block()) {
				pending = append(pending, in)
			}
		}
	}
	return p.partOf(needs)
}

func (p *partitioner) union(parts ...*part) *part {
	needs := map[*ir.Instr]bool{}
	for _, one := range parts {
		maps.Copy(needs, one.needs)
	}
	return p.partOf(needs)
}

func (p *partitioner) partOf(needs map[*ir.Instr]bool) *part {
	isForeign := func(a *dependence.Access) bool { return !needs[a.Instr] }
	return &part{needs, slices.DeleteFunc(slices.Clone(p.info.Accesses), isForeign)}
}

// pairsOf yields each access of one part with each of another.
func pairsOf(first, second *part) iter.Seq2[*dependence.Access, *dependence.Access] {
	return func(yield func(a, b *dependence.Access) bool) {
		for _, a := range first.accesses {
			for _, b := range second.accesses {
				if !yield(a, b) {
					return
				}
			}
		}
	}
}

// canPrecede reports whether all rounds of one part may run before any of another: whether no access of the second
// came, in the original loop, before one of the first that it conflicts with. Checkable pairs will be checked.
func (p *partitioner) canPrecede(first, second *part) bool {
	for a, b := range pairsOf(first, second) {
		d := p.dependences[a.Order][b.Order]
		secondRanEarlier := d.Distance < 0 || d.Distance == 0 && b.Order < a.Order
		if d.Kind == dependence.Unknown || d.Kind == dependence.Constant && secondRanEarlier {
			return false
		}
	}
	return true
}

// hasCycle reports whether a dependence of a part runs backwards: from an access to one that stands before it, in a
// later round. That is what keeps several rounds from running side by side.
func (p *partitioner) hasCycle(one *part) bool {
	for a, b := range pairsOf(one, one) {
		d := p.dependences[a.Order][b.Order]
		if d.Kind == dependence.Unknown || d.Kind == dependence.Constant && d.Distance > 0 && b.Order < a.Order {
			return true
		}
	}
	return false
}
