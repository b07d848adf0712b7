package structure

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
)

// region is the blocks from entry up to, but without, exit. Edges enter it only at entry and leave it only for exit.
type region struct{ entry, exit *ir.Block }

// findRegions returns the regions that are not just a sequence of smaller ones, each after those inside it.
func findRegions(f *ir.Function) []region {
	tree, post := dom.Of(f), dom.PostOf(f)
	var found []region
	// sequenceEnd is where the run of regions that starts at a block ends.
	sequenceEnd := map[*ir.Block]*ir.Block{}
	skip := func(b *ir.Block) *ir.Block {
		if end, ok := sequenceEnd[b]; ok {
			return end
		}
		return b
	}
	for _, entry := range slices.Backward(tree.Preorder()) {
		// Only a post-dominator can be an exit. Past the first that entry does not dominate, other paths have joined.
		var widest *ir.Block
		for exit := post.Idom(entry); exit != nil; exit = post.Idom(skip(exit)) {
			if isRegion(tree, entry, exit) {
				if widest = exit; entry.SingleSucc() != exit {
					found = append(found, region{entry, exit})
				}
			}
			if !tree.Dominates(entry, exit) {
				break
			}
		}
		if widest != nil {
			sequenceEnd[entry] = skip(widest)
		}
	}
	return found
}

// isRegion reports whether a block and one of its post-dominators enclose a region. Its blocks are those that entry
// dominates and exit does not, so the dominance frontiers show every edge that crosses its border (Cytron and others,
// TOPLAS 1991; the regions are those of Johnson, Pearson and Pingali, "The Program Structure Tree", PLDI 1994).
func isRegion(tree *dom.Tree, entry, exit *ir.Block) bool {
	frontiers, ownsExit := dom.FrontiersOf(entry.Func()), tree.Dominates(entry, exit)
	inside := func(b *ir.Block) bool {
		return tree.Reachable(b) && tree.Dominates(entry, b) && (!ownsExit || !tree.Dominates(exit, b))
	}
	for _, outside := range frontiers.Of(entry) {
		if outside != entry && outside != exit && slices.ContainsFunc(outside.PredList(), inside) {
			return false // An edge leaves by another way.
		}
	}
	if ownsExit && slices.ContainsFunc(frontiers.Of(exit), func(b *ir.Block) bool { return b != entry && inside(b) }) {
		return false // An edge comes back from beyond the exit.
	}
	// Half a loop is no region: lanes that come round by different edges must still meet in the header.
	latches := slices.DeleteFunc(entry.PredList(), func(pred *ir.Block) bool {
		return !tree.Reachable(pred) || !tree.Dominates(entry, pred)
	})
	return !slices.ContainsFunc(latches, func(latch *ir.Block) bool { return inside(latch) != inside(latches[0]) })
}

// node is a block, or a region that has its final shape.
type node struct {
	entry *ir.Block
	// exit and exiting are set for a region: its one successor, and the blocks that branch there.
	exit    *ir.Block
	exiting []*ir.Block

	preds    []*node
	position int
	// loopEnd is, for a loop's header, the position after the loop's last node; otherwise it is 0.
	loopEnd int
	// enter says when the node runs next. leave says, for a header, when its loop ends.
	enter, leave signal
	// isBehind says that the test that skips the node has been closed, so that the node no longer dominates what is
	// being laid out.
	isBehind bool
}

func (n *node) successors() []*ir.Block {
	if n.exit != nil {
		return []*ir.Block{n.exit}
	}
	return n.entry.SuccList()
}

// orderNodes returns a region's nodes so that each loop is one run, and all other edges lead forwards.
func orderNodes(r region, finished map[*ir.Block]*node) []*node {
	nodes := map[*ir.Block]*node{}
	var order []*node
	var visit func(b *ir.Block) *node
	visit = func(b *ir.Block) *node {
		if nodes[b] != nil {
			return nodes[b]
		}
		n := finished[b]
		if n == nil {
			n = &node{entry: b}
		}
		nodes[b] = n
		for _, succ := range n.successors() {
			if succ != r.exit {
				next := visit(succ)
				next.preds = append(next.preds, n)
			}
		}
		order = append(order, n)
		return n
	}
	visit(r.entry)
	slices.Reverse(order)
	number(order, 0)
	for at := range order {
		gatherLoop(order, at)
	}
	return order
}

func number(nodes []*node, first int) {
	for i, n := range nodes {
		n.position = first + i
	}
}

// gatherLoop moves the nodes of the loop that starts at a position, if one does, ahead of all others.
func gatherLoop(order []*node, at int) {
	header := order[at]
	work := slices.DeleteFunc(slices.Clone(header.preds), func(pred *node) bool { return pred.position < at })
	if len(work) == 0 {
		return
	}
	inLoop, last := map[*node]bool{header: true}, at
	for len(work) > 0 {
		n := work[len(work)-1]
		if work = work[:len(work)-1]; !inLoop[n] {
			inLoop[n], last = true, max(last, n.position)
			work = append(work, n.preds...)
		}
	}
	span := order[at : last+1]
	others := slices.DeleteFunc(slices.Clone(span), func(n *node) bool { return inLoop[n] })
	copy(span[len(slices.DeleteFunc(span, func(n *node) bool { return !inLoop[n] })):], others)
	number(span, at)
	header.loopEnd = at + len(inLoop)
}
