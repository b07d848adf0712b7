package uniformity

import (
	"container/heap"

	"github.com/lithe/lithe/analysis/cycles"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
)

// pathFinder follows the groups of lanes that one branch makes. A group is named after the block at which it formed:
// a successor of the branch, or a block in which two groups met.
type pathFinder struct {
	cycles *cycles.Info
	// ranked lists the blocks so that a header follows the rest of its cycle: there it stands for all later iterations.
	ranked []*ir.Block
	rank   []int // by block ID
	// frontiers lets a group skip the blocks that only it can reach. It is nil if a cycle is irreducible.
	frontiers *dom.Frontiers

	visits       []visit // by block ID
	touched      []*ir.Block
	pending      rankHeap
	joins, exits []*ir.Block
}

type visit struct {
	group                     *ir.Block
	isPending, isJoin, isExit bool
}

func newPathFinder(f *ir.Function, info *cycles.Info) *pathFinder {
	p := &pathFinder{cycles: info, rank: make([]int, f.NumBlockIDs()), visits: make([]visit, f.NumBlockIDs())}
	if info.IsReducible() {
		p.frontiers = dom.FrontiersOf(f)
	}
	add := func(b *ir.Block) {
		p.rank[b.ID()] = len(p.ranked)
		p.ranked = append(p.ranked, b)
	}
	for at, b := range info.Order() {
		c := info.Innermost(b)
		if c == nil || c.Header() != b {
			add(b)
		}
		for ; c != nil && at == info.Position(c.Header())+len(c.Blocks())-1; c = c.Parent() {
			add(c.Header())
		}
	}
	return p
}

// follow returns the blocks in which lanes that part at branch can meet, and the exits of cycles around it
// that they can take in different iterations. The slices are valid until the next call.
func (p *pathFinder) follow(branch *ir.Block) (joins, exits []*ir.Block) {
	for _, b := range p.touched {
		p.visits[b.ID()] = visit{}
	}
	p.touched, p.pending, p.joins, p.exits = p.touched[:0], p.pending[:0], p.joins[:0], p.exits[:0]
	home := p.cycles.Innermost(branch)
	var tangle, outermost *cycles.Cycle // in a tangle, one group alone can still come round to a block that another has passed
	for c := home; c != nil && !c.IsReducible(); c = c.Parent() {
		tangle = c
	}
	for c := home; c != nil; c = c.Parent() {
		outermost = c
	}
	for succ := range branch.Succs {
		p.arrive(succ, succ)
		if home != nil && !home.Contains(succ) {
			p.noteExit(succ)
		}
	}
	for len(p.pending) > 0 {
		b := p.ranked[heap.Pop(&p.pending).(int)]
		if len(p.pending) == 0 && (tangle == nil || !tangle.Contains(b)) {
			break
		}
		p.visits[b.ID()].isPending = false
		p.advance(b, branch, outermost)
	}
	for c := home; c != nil; c = c.Parent() {
		if !c.IsReducible() {
			p.compareExitsWithHeader(c)
		}
	}
	return p.joins, p.exits
}

func (p *pathFinder) advance(b, branch *ir.Block, outermost *cycles.Cycle) {
	group := p.visits[b.ID()].group
	switch c := p.cycles.Innermost(b); {
	case c != nil && c.Header() == b && c.IsReducible() && c.Contains(branch):
		for _, exit := range c.Exits() {
			if p.meets(exit, group) {
				p.noteExit(exit)
			}
		}
	case b == branch:
	case p.frontiers != nil && (outermost == nil || !outermost.Contains(b)):
		for _, next := range p.frontiers.Of(b) {
			p.arrive(next, group)
		}
	default:
		for succ := range b.Succs {
			p.arrive(succ, group)
		}
	}
}

func (p *pathFinder) compareExitsWithHeader(c *cycles.Cycle) {
	for _, exit := range c.Exits() {
		if p.visits[exit.ID()].group != p.visits[c.Header().ID()].group {
			p.noteExit(exit)
		}
	}
}

func (p *pathFinder) arrive(b, group *ir.Block) {
	if v := &p.visits[b.ID()]; p.meets(b, group) && !v.isJoin {
		v.isJoin = true
		p.joins = append(p.joins, b)
	}
}

// meets moves a group to b, and reports whether another is there.
func (p *pathFinder) meets(b, group *ir.Block) bool {
	v := &p.visits[b.ID()]
	before := v.group
	switch before {
	case group:
		return false
	case nil:
		p.touched = append(p.touched, b)
		v.group = group
	default:
		v.group = b
	}
	if v.group != before && !v.isPending {
		v.isPending = true
		heap.Push(&p.pending, p.rank[b.ID()])
	}
	return before != nil
}

func (p *pathFinder) noteExit(b *ir.Block) {
	if v := &p.visits[b.ID()]; !v.isExit {
		v.isExit = true
		p.touched, p.exits = append(p.touched, b), append(p.exits, b)
	}
}

type rankHeap []int

func (h rankHeap) Len() int           { return len(h) }
func (h rankHeap) Less(i, j int) bool { return h[i] < h[j] }
func (h rankHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *rankHeap) Push(rank any)     { *h = append(*h, rank.(int)) }
func (h *rankHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
