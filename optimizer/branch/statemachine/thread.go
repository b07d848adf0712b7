package statemachine

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// thread makes the planned copies. They refer to the originals' values until all edges are in place.
func (m *machine) thread() {
	f := m.dispatch.Func()
	mappings := map[*ir.Block]edit.Mapping{}
	var originals []*ir.Block
	copiesOf := map[*ir.Block][]*ir.Block{}
	for _, v := range m.versions {
		clone := f.NewBlockBefore(v.block.Name()+".jt"+v.state.Value().UnsignedString(), v.block.Next())
		m.copies[v], mappings[clone] = clone, m.fill(clone, v)
		if copiesOf[v.block] = append(copiesOf[v.block], clone); len(copiesOf[v.block]) == 1 {
			originals = append(originals, v.block)
		}
	}
	// redirect sends the edges of source, which is from's block or its copy, to the versions that they enter.
	redirect := func(from version, source *ir.Block) {
		for i := range source.NumSuccs() {
			to := source.Succ(i)
			v, known := m.entered(from, to)
			dest := to
			if known && m.copies[v] != nil && !source.Last().Is(ir.OpIndirectBr) {
				dest = m.copies[v]
			} else if source == from.block {
				continue
			}
			for phi := range to.Phis {
				match.Instr(mappings[dest].Value(phi)).AddIncoming(phi.IncomingFor(from.block), source)
			}
			source.Last().SetSucc(i, dest)
			if source == from.block {
				to.RemovePhiEdge(source)
			}
		}
	}
	for _, v := range m.versions {
		redirect(v, m.copies[v])
	}
	for _, b := range originals {
		for _, pred := range b.PredList() {
			if mappings[pred] == nil {
				redirect(version{block: pred}, pred)
			}
		}
	}
	for _, b := range originals {
		for in := range b.Instrs {
			definitions := map[*ir.Block]ir.Value{}
			for _, clone := range copiesOf[b] {
				if copied := mappings[clone][in]; copied != nil {
					definitions[clone] = copied
				}
			}
			edit.MergeCopies(in, definitions)
		}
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
	edit.RenewScopes([]*ir.Block{clone})
	return mapping
}
