// Package lowerswitch turns each switch into a binary search, for passes and targets that know only branches.
//
//	switch x { 1, 2, 3: a; 7: b; default: c }   =>   x < 7 ? (x - 1 <=u 2 ? a : c) : (x == 7 ? b : c)
//
// Neighbouring cases with one target are a cluster. Each node of the tree halves the clusters and narrows the bounds
// of x, and a leaf tests only those ends of its cluster that the bounds leave open. A switch on undef or poison is
// undefined behaviour, so all the comparisons see one value.
package lowerswitch

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/lazyvalue"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the lower-switch pass.
func New(*pass.Params) pass.Function { return run }

// cluster is the consecutive values, in signed order, that go to one block.
type cluster struct {
	low, high apint.Int
	dest      *ir.Block
	// afterGap says that no value between the cluster before and this one can occur.
	afterGap bool
}

// lowering is the work on one switch.
type lowering struct {
	home      *ir.Block
	value     ir.Value
	loc       *ir.MDNode
	otherwise *ir.Block
}

func run(f *ir.Function, _ *pass.Run) {
	// All ranges are found first, while no path has become longer.
	values, possible := lazyvalue.New(f), map[*ir.Instr]ranges.Range{}
	var switches []*ir.Instr
	for b := range f.Blocks {
		if sw := b.Last(); sw.Is(ir.OpSwitch) {
			switches = append(switches, sw)
			fromBits := ranges.FromBits(facts.At(sw).Bits(sw.Cond()), false)
			possible[sw] = fromBits.Intersect(values.At(sw.Cond(), sw).RangeChoosingUndef(sw.Cond().Type()))
		}
	}
	var abandoned []*ir.Block
	for _, sw := range switches {
		b, otherwise := sw.Block(), sw.Succ(0)
		if isOrphan := !b.HasUses() || b.UniquePred() == b; isOrphan && !b.IsEntry() {
			edit.MakeUnreachable(sw, edit.FoldPhis)
			abandoned = append(abandoned, b)
		} else if lower(sw, possible[sw]) && !otherwise.HasUses() {
			abandoned = append(abandoned, otherwise)
		}
	}
	for _, b := range abandoned {
		if !b.Erased() {
			edit.EraseOrphan(b)
		}
	}
}

// clustersOf also counts the values that do not go to the default.
func clustersOf(sw *ir.Instr) (clusters []cluster, values uint64) {
	var cases []cluster
	for value, dest := range sw.Cases {
		if dest != sw.Succ(0) {
			cases = append(cases, cluster{low: value.Value(), high: value.Value(), dest: dest})
		}
	}
	slices.SortFunc(cases, func(x, y cluster) int { return x.low.SCompare(y.low) })
	for _, c := range cases {
		last := len(clusters) - 1
		if last >= 0 && clusters[last].dest == c.dest && clusters[last].high.Inc() == c.low {
			clusters[last].high = c.low
		} else {
			clusters = append(clusters, c)
		}
	}
	return clusters, uint64(len(cases))
}

// lower reports whether it has made a tree; a switch that can go only one way becomes a jump.
func lower(sw *ir.Instr, possible ranges.Range) bool {
	l := lowering{sw.Block(), sw.Cond(), sw.Loc(), sw.Succ(0)}
	clusters, values := clustersOf(sw)
	if len(clusters) == 0 {
		edit.JumpTo(l.home, l.otherwise, edit.KeepPhis)
		return false
	}
	least, most := clusters[0].low, clusters[len(clusters)-1].high
	// A switch is complete if its default cannot be taken.
	complete := l.otherwise.FirstNonPhi().Is(ir.OpUnreachable)
	if !complete {
		if !possible.IsEmpty() {
			least, most = least.SMin(possible.SMin()), most.SMax(possible.SMax())
		}
		complete = !ranges.Inclusive(least, most).HasMoreThan(values)
	}
	if complete {
		clusters = l.adoptDefault(clusters)
	}
	if len(clusters) == 0 {
		edit.JumpTo(l.home, l.otherwise, edit.FoldPhis)
		return false
	}
	if complete {
		for i := range sw.NumSuccs() {
			if sw.Succ(i) == sw.Succ(0) {
				edit.RemoveEdge(l.home, sw.Succ(0), edit.FoldPhis)
			}
		}
		l.value = sw.Cond() // It may have been one of the folded phis.
	}
	root, old := l.tree(clusters, least, most), l.home.SuccList()
	ir.Before(sw).Br(root)
	sw.Erase()
	// The new blocks have their entries in the phis. Those for the switch go, unless it has become a jump there.
	for _, succ := range old {
		for phi := range succ.Phis {
			v := phi.IncomingFor(l.home)
			if phi.RemoveIncomingIf(func(pred *ir.Block) bool { return pred == l.home }); succ == root {
				phi.AddIncoming(v, l.home)
			}
		}
	}
	return true
}

// adoptDefault makes the commonest target the default of a switch that needs none, and returns the other clusters.
func (l *lowering) adoptDefault(clusters []cluster) (rest []cluster) {
	counts, best := map[*ir.Block]uint64{}, uint64(0)
	for _, c := range clusters {
		if counts[c.dest] += c.high.Sub(c.low).Uint64() + 1; counts[c.dest] > best {
			best, l.otherwise = counts[c.dest], c.dest
		}
	}
	for i, c := range clusters {
		if c.dest != l.otherwise {
			c.afterGap = i > 0 && clusters[i-1].dest != l.otherwise
			rest = append(rest, c)
		}
	}
	return rest
}

// tree returns the block that chooses among clusters for a value from least to most.
func (l *lowering) tree(clusters []cluster, least, most apint.Int) *ir.Block {
	if c := clusters[0]; len(clusters) == 1 && c.low == least && c.high == most {
		return c.dest
	} else if len(clusters) == 1 {
		return l.leaf(c, least, most)
	}
	half := len(clusters) / 2
	pivot := clusters[half].low
	below := pivot.Dec()
	if clusters[half].afterGap {
		below = clusters[half-1].high
	}
	left, right := l.tree(clusters[:half], least, below), l.tree(clusters[half:], pivot, most)
	b := l.newBlock("NodeBlock")
	return l.branch(b, b.Name("Pivot").Cmp(ir.IntSLT, l.value, l.constant(pivot)), left, right)
}

// leaf returns the block that tests for one cluster, given that the value lies from least to most.
func (l *lowering) leaf(c cluster, least, most apint.Int) *ir.Block {
	b := l.newBlock("LeafBlock")
	pred, x, bound := ir.IntULE, l.value, c.high
	switch {
	case c.low == c.high:
		pred = ir.IntEQ
	case c.low == least:
		pred = ir.IntSLE
	case c.high == most:
		pred, bound = ir.IntSGE, c.low
	case !c.low.IsZero():
		x, bound = b.Name(x.Name()+".off").Add(x, l.constant(c.low.Neg())), c.high.Sub(c.low)
	}
	return l.branch(b, b.Name("SwitchLeaf").Cmp(pred, x, l.constant(bound)), c.dest, l.otherwise)
}

func (l *lowering) constant(n apint.Int) ir.Value { return ir.IntOf(l.value.Type(), n) }

func (l *lowering) newBlock(name string) *ir.Builder {
	return ir.AtEnd(l.home.Func().NewBlockBefore(name, l.home.Next())).WithLoc(l.loc)
}

// branch ends a new block. In a case's phis it takes the place of the first entry for the switch, which moves to the
// end.
func (l *lowering) branch(b *ir.Builder, cond ir.Value, yes, no *ir.Block) *ir.Block {
	b.CondBr(cond, yes, no)
	for succ := range b.Block().Succs {
		for phi := range succ.Phis {
			i := phi.IncomingIndex(l.home)
			if succ == l.otherwise {
				phi.AddIncoming(phi.Operand(i), b.Block())
			} else {
				phi.AddIncoming(phi.Operand(i), l.home)
				phi.SetIncomingBlock(i, b.Block())
			}
		}
	}
	return b.Block()
}
