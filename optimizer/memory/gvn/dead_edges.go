package gvn

import "github.com/lithe/lithe/ir"

// cutOff marks what only an edge that is never taken leads to. The blocks stay, but their values no longer count in phis.
func (g *numberer) cutOff(from, to *ir.Block) {
	if g.info(to).dead {
		return
	}
	if to.SinglePred() == nil {
		if to = g.splitEdge(from, to); to == nil {
			return
		}
	}
	var frontier []*ir.Block
	for work := []*ir.Block{to}; len(work) > 0; {
		root := work[len(work)-1]
		if work = work[:len(work)-1]; g.info(root).dead || !g.tree.Reachable(root) {
			continue
		}
		dead := g.tree.Subtree(root)
		for _, b := range dead {
			g.info(b).dead = true
		}
		for _, b := range dead {
			for succ := range b.Succs {
				if g.hasLivePred(succ) {
					frontier = append(frontier, succ)
				} else {
					work = append(work, succ)
				}
			}
		}
	}
	for _, b := range frontier {
		g.poisonDeadEdges(b)
	}
}

func (g *numberer) hasLivePred(b *ir.Block) bool {
	for pred := range b.Preds {
		if !g.info(pred).dead {
			return true
		}
	}
	return false
}

func (g *numberer) poisonDeadEdges(b *ir.Block) {
	if g.info(b).dead {
		return
	}
	for _, pred := range b.PredList() {
		if !g.info(pred).dead {
			continue
		}
		for phi := range b.Phis {
			if !ir.IsPoison(phi.IncomingFor(pred)) {
				phi.SetIncomingFor(pred, ir.Poison(phi.Type()))
			}
		}
		if pred.NumSuccs() > 1 {
			g.splitEdge(pred, b)
		}
	}
}
