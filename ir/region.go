package ir

import "slices"

// Region is the result of [Function.ReshapeRegion]: a graph whose nodes are positions in Blocks.
type Region struct {
	// Blocks are those that the region has now, in postorder: its entry is last.
	Blocks []*Block
	// Former are those that it had, in the same order.
	Former []*Block
	// Exit and FormerExit hold the terminator that leaves the region.
	Exit, FormerExit *Block
	// Before is a stamp that the edit has made stale.
	Before       Stamp
	succs, preds [][]int32
}

// Len returns the number of nodes.
func (r *Region) Len() int { return len(r.Blocks) }

// Entry returns the node through which the region is entered.
func (r *Region) Entry() int32 { return int32(len(r.Blocks) - 1) }

// Succs returns the target of each edge inside the region that leaves a node.
func (r *Region) Succs(node int32) []int32 { return r.succs[node] }

// Preds returns the source of each edge inside the region that enters a node.
func (r *Region) Preds(node int32) []int32 { return r.preds[node] }

// ReshapeRegion runs an edit of the control flow between two blocks, and keeps cached dominators and loops valid
// at a cost that depends on the region alone. All paths into the region must pass entry, and all paths out of it
// must pass exit; both must lie in the same loops. The edit changes no edge into entry, and asks for no analysis.
// Loops inside the region must be looked up again.
//
// Paths may also leave through sideExits, which lie in those loops too, if exit is the only block of the region that
// is the immediate dominator of one outside it. The edit keeps the terminators of all exits.
func (f *Function) ReshapeRegion(entry, exit *Block, edit func(), sideExits ...*Block) {
	end, ends := exit.last, map[*Instr]bool{exit.last: true}
	for _, side := range sideExits {
		ends[side.last] = true
	}
	r := &Region{Former: postorderUpTo(entry, ends), FormerExit: exit, Before: f.CFGStamp()}
	whole := false
	f.reshape(func() {
		f.touchCFG() // No observer follows the single steps.
		edit()
		if r.Exit = end.block; r.Exit != nil && !entry.Erased() {
			r.Blocks = postorderUpTo(entry, ends)
			whole = r.link(ends)
		}
	}, func(o ShapeObserver) bool { return whole && o.RegionReshaped(r) })
}

// postorderUpTo returns the blocks that entry reaches without passing one of some terminators.
func postorderUpTo(entry *Block, ends map[*Instr]bool) []*Block {
	var order []*Block
	edges := map[*Block]int{entry: 0}
	for stack := []*Block{entry}; len(stack) > 0; {
		top := stack[len(stack)-1]
		edge := edges[top]
		if edge == top.NumSuccs() || ends[top.last] {
			stack, order = stack[:len(stack)-1], append(order, top)
			continue
		}
		edges[top]++
		if _, seen := edges[top.Succ(edge)]; !seen {
			edges[top.Succ(edge)], stack = 0, append(stack, top.Succ(edge))
		}
	}
	return order
}

// link records the edges. It reports whether every exit is still reached and every block leads to one, so that the
// dominators and loops around the region are unchanged.
func (r *Region) link(ends map[*Instr]bool) bool {
	nodes := make(map[*Block]int32, r.Len())
	for i, b := range r.Blocks {
		nodes[b] = int32(i)
	}
	var exits []int32
	r.succs, r.preds = make([][]int32, r.Len()), make([][]int32, r.Len())
	for i, b := range r.Blocks {
		if ends[b.last] {
			exits = append(exits, int32(i))
			continue
		}
		for succ := range b.Succs {
			to := nodes[succ]
			r.succs[i], r.preds[to] = append(r.succs[i], to), append(r.preds[to], int32(i))
		}
	}
	if len(exits) < len(ends) {
		return false
	}
	leads := make([]bool, r.Len())
	for pending := exits; len(pending) > 0; pending = pending[1:] {
		if node := pending[0]; !leads[node] {
			leads[node], pending = true, append(pending, r.preds[node]...)
		}
	}
	return !slices.Contains(leads, false)
}
