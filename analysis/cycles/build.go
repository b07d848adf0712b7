package cycles

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// search is a depth-first search that takes a block's last successor first, which decides the headers as LLVM does.
type search struct {
	preorder, postorder []int32
	enter, leave        []int32 // a block's descendants enter in (enter, leave]; 0 for an unreachable block
}

func depthFirst(g *ir.CFG) *search {
	s := &search{enter: make([]int32, g.Len()), leave: make([]int32, g.Len())}
	type frame struct {
		block int32
		left  []int32
	}
	var stack []frame
	open := func(b int32) {
		s.preorder = append(s.preorder, b)
		s.enter[b] = int32(len(s.preorder))
		stack = append(stack, frame{b, g.Succs(b)})
	}
	for open(g.Entry()); len(stack) > 0; {
		top := &stack[len(stack)-1]
		if len(top.left) == 0 {
			s.leave[top.block] = int32(len(s.preorder))
			s.postorder = append(s.postorder, top.block)
			stack = stack[:len(stack)-1]
			continue
		}
		next := top.left[len(top.left)-1]
		top.left = top.left[:len(top.left)-1]
		if s.enter[next] == 0 {
			open(next)
		}
	}
	return s
}

func (s *search) isAncestor(a, b int32) bool {
	return s.enter[a] <= s.enter[b] && s.enter[b] <= s.leave[a]
}

func build(g *ir.CFG) *Info {
	info := &Info{stamp: g.Stamp(), graph: g, innermost: make([]*Cycle, g.Len())}
	s := depthFirst(g)
	outermost := make([]*Cycle, g.Len())
	// Inner cycles come first, so that an outer one can swallow them whole.
	for _, header := range slices.Backward(s.preorder) {
		var latches []int32
		for _, pred := range g.Preds(header) {
			if s.isAncestor(header, pred) {
				latches = append(latches, pred)
			}
		}
		if len(latches) > 0 {
			c := info.grow(s, outermost, header, latches)
			c.index, info.top = len(info.top), append(info.top, c)
		}
	}
	info.number(info.top, 1)
	info.arrange(s)
	info.findExits()
	return info
}

// grow walks backwards from the latches through the header's descendants.
func (i *Info) grow(s *search, outermost []*Cycle, header int32, work []int32) *Cycle {
	g := i.graph
	c := &Cycle{info: i, entries: []*ir.Block{g.Block(header)}, blocks: []*ir.Block{g.Block(header)}}
	i.innermost[header], outermost[header] = c, c
	followPreds := func(b int32) {
		entered := false
		for _, pred := range g.Preds(b) {
			if s.isAncestor(header, pred) {
				work = append(work, pred)
			} else if s.enter[pred] != 0 {
				entered = true
			}
		}
		if entered {
			c.entries = append(c.entries, g.Block(b))
		}
	}
	for len(work) > 0 {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		switch child := outermost[b]; child {
		case c:
		case nil:
			i.innermost[b], outermost[b] = c, c
			c.blocks = append(c.blocks, g.Block(b))
			followPreds(b)
		default:
			i.dropFromTop(child)
			child.parent = c
			c.children = append(c.children, child)
			c.blocks = append(c.blocks, child.blocks...)
			for _, member := range child.blocks {
				outermost[member.ID()] = c
			}
			for _, entry := range child.entries {
				followPreds(int32(entry.ID()))
			}
		}
	}
	return c
}

// dropFromTop fills c's place with the last cycle. Until the cycles are numbered, index is that place.
func (i *Info) dropFromTop(c *Cycle) {
	last := i.top[len(i.top)-1]
	i.top[c.index], last.index = last, c.index
	i.top = i.top[:len(i.top)-1]
}

func (i *Info) number(siblings []*Cycle, depth int) {
	for _, c := range siblings {
		c.index, c.depth = len(i.all), depth
		i.all = append(i.all, c)
		i.number(c.children, depth+1)
	}
}

// arrange deals the reverse postorder out to the cycles. A header precedes its cycle's other blocks, and reserves their
// room.
func (i *Info) arrange(s *search) {
	i.order = make([]*ir.Block, len(s.postorder))
	i.position = slices.Repeat([]int32{-1}, i.graph.Len())
	var topEnd int32
	nextFree := func(c *Cycle) *int32 {
		if c == nil {
			return &topEnd
		}
		return &c.end
	}
	for _, id := range slices.Backward(s.postorder) {
		b, c := i.graph.Block(id), i.innermost[id]
		if c != nil && c.entries[0] == b {
			room := nextFree(c.parent)
			c.start, c.end = *room, *room
			*room += int32(len(c.blocks))
		}
		at := nextFree(c)
		i.order[*at], i.position[id] = b, *at
		*at++
	}
}

func (i *Info) findExits() {
	listedIn := make([]*Cycle, i.graph.Len())
	for _, c := range i.all {
		for _, b := range c.blocks {
			for _, succ := range i.graph.Succs(int32(b.ID())) {
				if at := i.position[succ]; (at < c.start || at >= c.end) && listedIn[succ] != c {
					listedIn[succ] = c
					c.exits = append(c.exits, i.graph.Block(succ))
				}
			}
		}
	}
}
