package memssa

import "github.com/lithe/lithe/ir"

// catchUp brings the graph up to date with the instructions that have been edited since the last query. Each is taken
// out, wherever it was, and a write is then put in where it is now.
func (g *Graph) catchUp() {
	g.stamp.Check("memory SSA")
	var edited []*ir.Instr
	var emptied []*ir.Block
	for in := g.edits.Next(); in != nil; in = g.edits.Next() {
		if s := g.madeBy(in); s != nil {
			s.kind, s.writer, emptied = gone, nil, append(emptied, s.block)
		}
		if !in.Erased() {
			g.set(in, nil)
			edited = append(edited, in)
		}
	}
	for _, in := range edited {
		if !Writes(in) || g.madeBy(in) != nil || !g.tree.Reachable(in.Block()) {
			continue
		}
		if g.atEnd[in.Block().ID()] == nil {
			g.build() // The first write of a block may need new phis.
			return
		}
		g.add(in)
	}
	for _, b := range emptied {
		g.retireIfEmpty(b)
	}
}

// add links a write into the chain of its block.
func (g *Graph) add(write *ir.Instr) {
	next := write.Next()
	for next != nil && g.madeBy(next) == nil {
		next = next.Next()
	}
	later := g.atEnd[write.Block().ID()]
	if next != nil {
		later = g.madeBy(next)
	}
	added := &State{kind: written, writer: write, block: write.Block(), previous: later.previous}
	later.previous = added
	for in := write; in != next; in = in.Next() {
		g.set(in, added)
	}
}

// retireIfEmpty lets searches skip a block that has lost all its writes.
func (g *Graph) retireIfEmpty(b *ir.Block) {
	end := g.atEnd[b.ID()]
	if end == nil {
		return
	}
	if last := end.live(); last.kind != written || last.block != b {
		end.kind, g.atEnd[b.ID()] = gone, nil
	}
}

func (g *Graph) set(in *ir.Instr, s *State) {
	for len(g.states) <= in.ID() {
		g.states = append(g.states, nil)
	}
	g.states[in.ID()] = s
}
