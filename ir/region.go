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
func (f *Function) ReshapeRegion(entry, exit *Block, edit func()) {
	r, end := &Region{Former: postorderUpTo(entry, exit), FormerExit: exit, Before: f.CFGStamp()}, exit.last
	whole := false
	f.reshape(func() {
		f.touchCFG() // No observer follows the single steps.
		edit()
		if r.Exit = end.block; r.Exit != nil && !entry.Erased() {
			r.Blocks = postorderUpTo(entry, r.Exit)
			whole = r.link()
		}
	}, func(o ShapeObserver) bool { return whole && o.RegionReshaped(r) })
}

func postorderUpTo(entry, exit *Block) []*Block {
	var order []*Block
	edges := map[*Block]int{entry: 0}
	for stack := []*Block{entry}; len(stack) > 0; {
		top := stack[len(stack)-1]
		edge := edges[top]
		if top == exit || edge == top.NumSuccs() {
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

// link records the edges. It reports whether every block leads to the exit, so that the loops around the region are
// unchanged.
func (r *Region) link() bool {
	nodes := make(map[*Block]int32, r.Len())
	for i, b := range r.Blocks {
		nodes[b] = int32(i)
	}
	r.succs, r.preds = make([][]int32, r.Len()), make([][]int32, r.Len())
	for i, b := range r.Blocks {
		for succ := range b.Succs {
			if to := nodes[succ]; b != r.Exit {
				r.succs[i], r.preds[to] = append(r.succs[i], to), append(r.preds[to], int32(i))
			}
		}
	}
	exit, found := nodes[r.Exit]
	leads := make([]bool, r.Len())
	for pending := []int32{exit}; found && len(pending) > 0; pending = pending[1:] {
		if node := pending[0]; !leads[node] {
			leads[node], pending = true, append(pending, r.preds[node]...)
		}
	}
	return !slices.Contains(leads, false)
}
