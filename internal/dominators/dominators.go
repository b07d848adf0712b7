// Package dominators computes immediate dominators with the Semi-NCA algorithm of Georgiadis, Tarjan and Werneck.
package dominators

// None is the dominator of the root and of unreachable nodes.
const None = -1

// Graph has nodes numbered from 0 to Len()-1. An *ir.CFG is one.
type Graph interface {
	Len() int
	Entry() int32
	Succs(node int32) []int32
	Preds(node int32) []int32
}

// Compute returns each node's immediate dominator, and the reachable nodes in depth-first preorder.
func Compute(g Graph) (idom, preorder []int32) {
	n := g.Len()
	scratch := make([]int32, 5*n)
	s := search{
		number: scratch[:n], parent: scratch[n : 2*n], ancestor: scratch[2*n : 3*n], semi: scratch[3*n : 4*n],
		least: scratch[4*n:],
	}
	preorder = s.depthFirst(g)
	for w := int32(len(preorder)) - 1; w > 0; w-- {
		semi := s.parent[w]
		for _, pred := range g.Preds(preorder[w]) {
			if v := s.number[pred] - 1; v >= 0 {
				semi = min(semi, s.leastSemi(v, w))
			}
		}
		s.semi[w], s.least[w] = semi, semi
	}
	idom = make([]int32, n)
	for i := range idom {
		idom[i] = None
	}
	for w := 1; w < len(preorder); w++ {
		for s.parent[w] > s.semi[w] {
			s.parent[w] = s.parent[s.parent[w]]
		}
		idom[preorder[w]] = preorder[s.parent[w]]
	}
	return idom, preorder
}

// search is indexed by preorder number, except number itself, which holds 1 + that number for each node.
type search struct {
	number, parent, ancestor, semi, least []int32
	path                                  []int32
}

func (s *search) depthFirst(g Graph) []int32 {
	type visit struct{ node, from int32 }
	preorder := make([]int32, 0, g.Len())
	for stack := append(make([]visit, 0, 32), visit{g.Entry(), 0}); len(stack) > 0; {
		top := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; s.number[top.node] != 0 {
			continue
		}
		w := int32(len(preorder))
		preorder = append(preorder, top.node)
		s.number[top.node], s.parent[w], s.ancestor[w] = w+1, top.from, top.from
		succs := g.Succs(top.node)
		for i := len(succs) - 1; i >= 0; i-- {
			if s.number[succs[i]] == 0 {
				stack = append(stack, visit{succs[i], w})
			}
		}
	}
	return preorder
}

// leastSemi returns the least semidominator among v and its ancestors that are numbered above w, compressing that path.
func (s *search) leastSemi(v, w int32) int32 {
	if v <= w {
		return v
	}
	s.path = s.path[:0]
	for u := v; s.ancestor[u] > w; u = s.ancestor[u] {
		s.path = append(s.path, u)
	}
	for i := len(s.path) - 1; i >= 0; i-- {
		u := s.path[i]
		above := s.ancestor[u]
		s.least[u], s.ancestor[u] = min(s.least[u], s.least[above]), s.ancestor[above]
	}
	return s.least[v]
}
