package uniformity

import (
	"container/heap"
	"slices"

	"github.com/lithe/lithe/analysis/cycles"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
)

// maxExactBlocks bounds the cycles for which each divergent branch is followed out of the cycle, which is quadratic.
// Once a larger cycle has one divergent exit, all of its exits count as such.
const maxExactBlocks = 256

// pathFinder follows the groups of lanes that one branch makes. A group is named after the block at which it formed:
// a successor of the branch, or a block in which two groups met.
type pathFinder struct {
	cycles *cycles.Info
	// ranked lists the blocks so that a header follows the rest of its cycle: there it stands for all later iterations.
	ranked []*ir.Block
	rank   []int // by block ID
	// frontiers lets a group skip the blocks that only it can reach. It is nil if a cycle is irreducible.
	frontiers     *dom.Frontiers
	lastDominated []int // by block ID: the greatest position of a block that it dominates
	// scattered marks, by index, the large cycles at each of whose exits a group has been started.
	scattered []bool

	branch       *ir.Block
	fence        *cycles.Cycle // the smallest scattered cycle around the branch: beyond it there is nothing new to find
	visits       []visit       // by block ID
	touched      []*ir.Block
	pending      rankHeap
	joins, exits []*ir.Block
}

type visit struct {
	group                     *ir.Block
	isPending, isJoin, isExit bool
}

func newPathFinder(f *ir.Function, info *cycles.Info) *pathFinder {
	p := &pathFinder{
		cycles: info, rank: make([]int, f.NumBlockIDs()), visits: make([]visit, f.NumBlockIDs()),
		scattered: make([]bool, len(info.All())),
	}
	if info.IsReducible() {
		p.frontiers, p.lastDominated = dom.FrontiersOf(f), make([]int, f.NumBlockIDs())
		tree := dom.Of(f)
		for at, b := range slices.Backward(info.Order()) {
			p.lastDominated[b.ID()] = max(p.lastDominated[b.ID()], at)
			if idom := tree.Idom(b); idom != nil {
				p.lastDominated[idom.ID()] = max(p.lastDominated[idom.ID()], p.lastDominated[b.ID()])
			}
		}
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
	p.joins, p.exits, p.branch, p.fence = p.joins[:0], p.exits[:0], branch, nil
	home := p.cycles.Innermost(branch)
	for c := home; c != nil && p.fence == nil; c = c.Parent() {
		if p.scattered[c.Index()] {
			p.fence = c
		}
	}
	p.walk(branch.SuccList())
	for c := home; c != p.fence; c = c.Parent() {
		switch {
		case !c.IsReducible():
			p.compareExitsWithHeader(c)
		case p.frontiers != nil && len(c.Blocks()) > maxExactBlocks &&
			slices.ContainsFunc(p.exits, func(b *ir.Block) bool { return !c.Contains(b) }):
			p.scattered[c.Index()] = true
			p.walk(c.Exits())
		}
	}
	return p.joins, p.exits
}

// scatter is follow for lanes that may take any exit of a cycle, in any iteration. The cycles around it are reducible.
func (p *pathFinder) scatter(c *cycles.Cycle) (joins, exits []*ir.Block) {
	p.joins, p.exits, p.branch, p.fence = p.joins[:0], p.exits[:0], c.Header(), nil
	p.scattered[c.Index()] = true
	p.walk(c.Exits())
	return p.joins, p.exits
}

// walk starts a group at each of the blocks, and moves them on until only one is left.
func (p *pathFinder) walk(starts []*ir.Block) {
	for _, b := range p.touched {
		p.visits[b.ID()] = visit{}
	}
	p.touched, p.pending = p.touched[:0], p.pending[:0]
	home := p.cycles.Innermost(p.branch)
	var tangle *cycles.Cycle // in it, one group alone can still come round to a block that another has passed
	for c := home; c != nil && !c.IsReducible(); c = c.Parent() {
		tangle = c
	}
	for _, b := range starts {
		p.arrive(b, b)
		if home != nil && !home.Contains(b) && !p.isFencedOff(b) {
			p.noteExit(b)
		}
	}
	for len(p.pending) > 0 {
		b := p.ranked[heap.Pop(&p.pending).(int)]
		if len(p.pending) == 0 && (tangle == nil || !tangle.Contains(b)) {
			return
		}
		p.visits[b.ID()].isPending = false
		p.advance(b)
	}
}

func (p *pathFinder) isFencedOff(b *ir.Block) bool { return p.fence != nil && !p.fence.Contains(b) }

// advance moves the group at b on to where it can next meet another.
func (p *pathFinder) advance(b *ir.Block) {
	group, shared := p.visits[b.ID()].group, p.cycles.Innermost(b)
	for shared != nil && !shared.Contains(p.branch) {
		shared = shared.Parent()
	}
	switch {
	case shared != nil && shared.Header() == b && shared.IsReducible():
		// The group has come round to the header. In a later iteration it can take any exit.
		for _, exit := range shared.Exits() {
			if p.meets(exit, group) {
				p.noteExit(exit)
			}
		}
	case b == p.branch:
	case p.frontiers != nil && (shared == p.fence || shared.Contains(p.cycles.Order()[p.lastDominated[b.ID()]])):
		// No exit is skipped, at which the group would meet later iterations.
		for _, next := range p.frontiers.Of(b) {
			p.arrive(next, group)
		}
	default:
		for succ := range b.Succs {
			p.arrive(succ, group)
		}
	}
}

// compareExitsWithHeader notes the exits of an irreducible cycle that another group takes than the one that goes round.
func (p *pathFinder) compareExitsWithHeader(c *cycles.Cycle) {
	for _, exit := range c.Exits() {
		if p.visits[exit.ID()].group != p.visits[c.Header().ID()].group {
			p.noteExit(exit)
		}
	}
}

// arrive moves a group to b, which is a join if another group is there.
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
	switch {
	case before == group || p.isFencedOff(b):
		return false
	case before == nil:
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
