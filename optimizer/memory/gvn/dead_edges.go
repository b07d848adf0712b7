package gvn

import "github.com/lithe/lithe/ir"

// cutOff marks what only an edge that is never taken leads to. The blocks stay, but their values no longer count in
// phis.
func (g *numberer) cutOff(from, to *ir.Block) {
	if g.info(to).dead {
		return
	}
	if to.SinglePred() == nil {
		if to = g.splitEdge(from, to); to == nil {
			return
		}
	}
	g.foundDeadCode = true
	var frontier [][2]*ir.Block // edges into blocks that may stay live
	for work := []*ir.Block{to}; len(work) > 0; {
		root := work[len(work)-1]
		if work = work[:len(work)-1]; g.info(root).dead || !g.tree.Reachable(root) {
			continue
		}
		dead := g.dominatedBy(root)
		for _, b := range dead {
			g.info(b).dead = true
		}
		for _, b := range dead {
			for succ := range b.Succs {
				if g.hasLivePred(succ) {
					frontier = append(frontier, [2]*ir.Block{b, succ})
				} else {
					work = append(work, succ)
				}
			}
		}
	}
	for _, edge := range frontier {
		if !g.info(edge[1]).dead {
			g.poisonEdge(edge[0], edge[1])
		}
	}
}

// dominatedBy returns a block and those that it dominates.
func (g *numberer) dominatedBy(root *ir.Block) []*ir.Block {
	blocks, seen := []*ir.Block{root}, map[*ir.Block]bool{root: true}
	for i := 0; i < len(blocks); i++ {
		for succ := range blocks[i].Succs {
			if !seen[succ] && g.tree.Dominates(root, succ) {
				seen[succ], blocks = true, append(blocks, succ)
			}
		}
	}
	return blocks
}

func (g *numberer) hasLivePred(b *ir.Block) bool {
	for pred := range b.Preds {
		if !g.info(pred).dead {
			return true
		}
	}
	return false
}

func (g *numberer) poisonEdge(from, to *ir.Block) {
	for phi := range to.Phis {
		if !ir.IsPoison(phi.IncomingFor(from)) {
			phi.SetIncomingFor(from, ir.Poison(phi.Type()))
		}
	}
	if from.NumSuccs() > 1 {
		g.splitEdge(from, to)
	}
}
