package statemachine

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// copier carries out a machine's plan.
type copier struct {
	*machine
	originals []*ir.Block
	copiesOf  map[*ir.Block][]*ir.Block
	mappings  map[*ir.Block]edit.Mapping // by copy
}

// thread makes the planned copies. They refer to the originals' values until all edges are in place.
func (m *machine) thread() {
	c := copier{machine: m, copiesOf: map[*ir.Block][]*ir.Block{}, mappings: map[*ir.Block]edit.Mapping{}}
	for _, v := range m.versions {
		c.copy(v)
	}
	for _, v := range m.versions {
		c.redirect(v, m.copies[v])
	}
	for _, b := range c.originals {
		for _, pred := range b.PredList() {
			if isCopy := c.mappings[pred] != nil; !isCopy {
				c.redirect(version{block: pred}, pred)
			}
		}
	}
	for _, b := range c.originals {
		c.repairSSA(b)
	}
}

func (c *copier) copy(v version) {
	clone := v.block.Func().NewBlockBefore(v.block.Name()+".jt"+v.state.Value().UnsignedString(), v.block.Next())
	c.copies[v], c.mappings[clone] = clone, c.fill(clone, v)
	if c.copiesOf[v.block] == nil {
		c.originals = append(c.originals, v.block)
	}
	c.copiesOf[v.block] = append(c.copiesOf[v.block], clone)
}

// redirect sends the edges of source, which is from's block or its copy, to the versions that they enter.
func (c *copier) redirect(from version, source *ir.Block) {
	isOriginal := source == from.block
	for i := range source.NumSuccs() {
		to := source.Succ(i)
		v, known := c.entered(from, to)
		dest := to
		if known && c.copies[v] != nil && !source.Last().Is(ir.OpIndirectBr) {
			dest = c.copies[v]
		} else if isOriginal {
			continue // The edge stays as it is.
		}
		for phi := range to.Phis {
			match.Instr(c.mappings[dest].Value(phi)).AddIncoming(phi.IncomingFor(from.block), source)
		}
		source.Last().SetSucc(i, dest)
		if isOriginal {
			to.RemovePhiEdge(source)
		}
	}
}

// repairSSA gives each use of b's values the definition that reaches it, now that each has several.
func (c *copier) repairSSA(b *ir.Block) {
	for in := range b.Instrs {
		definitions := map[*ir.Block]ir.Value{}
		for _, clone := range c.copiesOf[b] {
			if copied := c.mappings[clone][in]; copied != nil {
				definitions[clone] = copied
			}
		}
		edit.MergeCopies(in, definitions)
	}
}

// fill copies a version's instructions, with phis that have no entries yet.
func (m *machine) fill(clone *ir.Block, v version) edit.Mapping {
	mapping := edit.Mapping{}
	for in := range v.block.Instrs {
		switch {
		case in.IsPhi():
			mapping[in] = ir.AtEnd(clone).Name(in.Name()).Phi(in.Type())
		case in == m.dispatch && m.decides(v):
			ir.AtEnd(clone).WithLoc(in.Loc()).Br(in.TargetFor(v.state))
		default:
			mapping.CloneInstr(in, clone, "")
		}
	}
	return mapping
}
