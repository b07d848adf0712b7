package ir

import "slices"

// Region is the result of [Function.ReshapeRegion]: a graph whose nodes are positions in Blocks.
type Region struct {
	// Blocks are those that the region has now, in postorder: its entry is last.
	Blocks []*Block
	// Former are those that it had, in the same order.
	Former []*Block
	// Exits are the nodes whose terminators leave the region. FormerExits held those terminators before.
	Exits       []int32
	FormerExits []*Block
	// Before is a stamp that the edit has made stale.
	Before       Stamp
	nodes        map[*Block]int32
	succs, preds [][]int32
}

// Len returns the number of nodes.
func (r *Region) Len() int { return len(r.Blocks) }

// Entry returns the node through which the region is entered.
func (r *Region) Entry() int32 { return int32(len(r.Blocks) - 1) }

// Node returns the position of a block in Blocks, if it is there.
func (r *Region) Node(b *Block) (node int32, ok bool) {
	node, ok = r.nodes[b]
	return node, ok
}

// Succs returns the target of each edge inside the region that leaves a node.
func (r *Region) Succs(node int32) []int32 { return r.succs[node] }

// Preds returns the source of each edge inside the region that enters a node.
func (r *Region) Preds(node int32) []int32 { return r.preds[node] }

// ReshapeRegion runs an edit of the control flow between some blocks, and keeps cached dominators and loops valid at a
// cost that depends little on the rest of the function. All paths into the region must pass entry, and all paths out
// of it must pass the terminator of an exit. The edit keeps those terminators, changes no edge into entry, and asks
// for no analysis. Loops inside the region must be looked up again.
func (f *Function) ReshapeRegion(entry *Block, exits []*Block, edit func()) {
	ends, isEnd := make([]*Instr, len(exits)), make(map[*Instr]bool, len(exits))
	for i, exit := range exits {
		ends[i], isEnd[exit.last] = exit.last, true
	}
	r := &Region{FormerExits: exits, Before: f.CFGStamp(), nodes: map[*Block]int32{}}
	r.Former = r.postorder(entry, isEnd)
	intact := false
	f.reshape(func() {
		f.touchCFG() // No observer follows the single steps.
		if edit(); !entry.Erased() {
			r.Blocks = r.postorder(entry, isEnd)
			intact = r.link(ends, isEnd)
		}
	}, func(o ShapeObserver) bool { return intact && o.RegionReshaped(r) })
}

// postorder numbers and returns the blocks that entry reaches without passing an end.
func (r *Region) postorder(entry *Block, isEnd map[*Instr]bool) []*Block {
	const unfinished = -1
	type visit struct {
		block       *Block
		edge, edges int
	}
	order, stack := make([]*Block, 0, len(r.nodes)), make([]visit, 0, 16)
	enter := func(b *Block) {
		if r.nodes[b] = unfinished; isEnd[b.last] {
			stack = append(stack, visit{block: b})
		} else {
			stack = append(stack, visit{block: b, edges: b.NumSuccs()})
		}
	}
	clear(r.nodes)
	for enter(entry); len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.edge == top.edges {
			r.nodes[top.block] = int32(len(order))
			stack, order = stack[:len(stack)-1], append(order, top.block)
			continue
		}
		succ := top.block.Succ(top.edge)
		top.edge++
		if _, seen := r.nodes[succ]; !seen {
			enter(succ)
		}
	}
	return order
}

// link records the edges. It reports whether every end is still reached, and with it all that lies beyond.
func (r *Region) link(ends []*Instr, isEnd map[*Instr]bool) bool {
	r.Exits = slices.Grow(r.Exits, len(ends))
	for _, end := range ends {
		node, reached := r.nodes[end.block]
		if !reached {
			return false
		}
		r.Exits = append(r.Exits, node)
	}
	r.succs, r.preds = make([][]int32, r.Len()), make([][]int32, r.Len())
	for i, b := range r.Blocks {
		if isEnd[b.last] {
			continue
		}
		for succ := range b.Succs {
			to := r.nodes[succ]
			r.succs[i], r.preds[to] = append(r.succs[i], to), append(r.preds[to], int32(i))
		}
	}
	return true
}
