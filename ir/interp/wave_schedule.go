package interp

import "slices"

// schedule orders the blocks of a function so that each follows its predecessors, back edges apart,
// and those of a cycle are together. A cycle's header has a second turn after them, for the lanes
// that go round: they wait there for the others of their iteration, and ahead of those that have left.
type schedule struct {
	blocks       []int32 // by turn
	first, again []int   // the turns of each block
	body         *body
}

func newSchedule(b *body) *schedule {
	n := len(b.blocks)
	s := &schedule{first: make([]int, n), again: make([]int, n), body: b}
	all := make([]bool, n)
	for i := range all {
		all[i] = true
	}
	s.arrange(0, all)
	return s
}

func (s *schedule) turn(from, to int32) int {
	if s.first[to] <= s.first[from] {
		return s.again[to]
	}
	return s.first[to]
}

func (s *schedule) edges(b int32) []edge { ops := s.body.blocks[b].ops; return ops[len(ops)-1].edges }

// arrange gives turns to a header and then to the other members of its region.
func (s *schedule) arrange(header int32, member []bool) {
	s.first[header], s.blocks = len(s.blocks), append(s.blocks, header)
	member[header] = false
	for _, component := range slices.Backward(s.components(header, member)) {
		b := component[0]
		if len(component) == 1 && !slices.ContainsFunc(s.edges(b), func(e edge) bool { return e.to == b }) {
			s.first[b], s.blocks = len(s.blocks), append(s.blocks, b)
			continue
		}
		inner := make([]bool, len(member))
		for _, b := range component {
			inner[b] = true
		}
		s.arrange(component[0], inner)
	}
	s.again[header], s.blocks = len(s.blocks), append(s.blocks, header)
}

// components returns the strongly connected components of the members that the header reaches,
// later ones first, each starting with the block by which it was entered. It is Tarjan's algorithm.
// Successors are tried last to first, which decides the header of an irreducible cycle as cycle analysis does.
func (s *schedule) components(header int32, member []bool) (components [][]int32) {
	const unseen, done = 0, 1 << 30
	low := make([]int, len(member))
	var stack []int32
	var visit func(b int32) int
	visitSuccessors := func(b int32, least int) int {
		for _, e := range slices.Backward(s.edges(b)) {
			if member[e.to] {
				least = min(least, visit(e.to))
			}
		}
		return least
	}
	visit = func(b int32) int {
		if low[b] != unseen {
			return low[b]
		}
		stack = append(stack, b)
		depth := len(stack)
		low[b] = depth
		if low[b] = visitSuccessors(b, depth); low[b] == depth {
			components = append(components, slices.Clone(stack[depth-1:]))
			for _, finished := range stack[depth-1:] {
				low[finished] = done
			}
			stack = stack[:depth-1]
		}
		return low[b]
	}
	visitSuccessors(header, done)
	return components
}
