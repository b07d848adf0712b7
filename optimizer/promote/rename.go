package promote

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// renamer walks the function once, for all variables that need phis.
type renamer struct {
	tree      *dom.Tree
	variables []*variable // by the ID of an alloca or a new phi
	phis      []*ir.Instr
	// By block ID: the last variable found to be live on entry, or stored; and the place in the text.
	liveIn, defines []*variable
	position        []int
	firstStores     []*ir.Instr // by block ID: of the variable in defines
	preorder        []int       // the place in the dominator tree's preorder
	undo            []assignment
	work            []*ir.Block // room for markLive
}

func newRenamer(f *ir.Function) *renamer {
	return &renamer{
		tree:        dom.Of(f),
		variables:   make([]*variable, f.NumValueIDs(), f.NumValueIDs()+f.NumBlocks()), // with room for some phis
		liveIn:      make([]*variable, f.NumBlockIDs()),
		firstStores: make([]*ir.Instr, f.NumBlockIDs()),
		defines:     make([]*variable, f.NumBlockIDs()),
	}
}

// own notes that an alloca or a new phi belongs to a variable.
func (r *renamer) own(v *variable, in *ir.Instr) {
	for in.ID() >= len(r.variables) {
		r.variables = append(r.variables, nil)
	}
	r.variables[in.ID()] = v
}

type assignment struct {
	variable *variable
	previous ir.Value
	loc      *ir.MDNode
}

func (r *renamer) sortInTextOrder(blocks []*ir.Block) {
	if len(blocks) > 1 && r.position == nil {
		r.position = make([]int, len(r.liveIn))
		for i, id := range blocks[0].Func().CFG().TextOrder() {
			r.position[id] = i
		}
	}
	slices.SortFunc(blocks, func(a, b *ir.Block) int { return r.position[a.ID()] - r.position[b.ID()] })
}

func (r *renamer) assign(v *variable, value ir.Value, loc *ir.MDNode) {
	r.undo = append(r.undo, assignment{v, v.current, v.loc})
	v.current, v.loc = value, loc
}

// locate gives a phi the location that its entries, of which the last is new, have in common.
func locate(phi *ir.Instr, loc *ir.MDNode) {
	if phi.NumIncoming() > 1 {
		loc = edit.MergedLoc(phi.Context(), phi.Loc(), loc)
	}
	phi.SetLoc(loc)
}

// rename searches the control-flow graph depth first, with each variable's current value. Every edge gives the phis
// at its end an entry. Going back to an earlier edge undoes the assignments that were made since.
func (r *renamer) rename(f *ir.Function) {
	type edge struct {
		from, to    *ir.Block
		assignments int
	}
	visited := make([]bool, f.NumBlockIDs())
	for stack := []edge{{to: f.Entry()}}; len(stack) > 0; {
		e := stack[len(stack)-1]
		for stack = stack[:len(stack)-1]; len(r.undo) > e.assignments; r.undo = r.undo[:len(r.undo)-1] {
			last := r.undo[len(r.undo)-1]
			last.variable.current, last.variable.loc = last.previous, last.loc
		}
		for phi := e.to.First(); phi.IsPhi() && r.variables[phi.ID()] != nil; phi = phi.Next() {
			v := r.variables[phi.ID()]
			phi.AddIncoming(v.current, e.from)
			locate(phi, v.loc)
			r.assign(v, phi, phi.Loc())
		}
		if !visited[e.to.ID()] {
			visited[e.to.ID()] = true
			r.renameBlock(e.to)
			for i := e.to.NumSuccs() - 1; i >= 0; i-- {
				stack = append(stack, edge{e.to, e.to.Succ(i), len(r.undo)})
			}
		}
	}
}

func (r *renamer) renameBlock(b *ir.Block) {
	for in := range b.Instrs {
		if !in.Is(ir.OpLoad) && !in.Is(ir.OpStore) {
			continue
		}
		alloca, ok := in.Pointer().(*ir.Instr)
		if !ok || !alloca.Is(ir.OpAlloca) {
			continue
		}
		if v := r.variables[alloca.ID()]; v != nil && in.Is(ir.OpLoad) {
			replaceLoad(in, v.current)
		} else if v != nil {
			r.assign(v, in.Operand(0), in.Loc())
		}
	}
}

// finishPhis gives edges from unreachable blocks their entries, and removes the phis that merge one value.
func (r *renamer) finishPhis() {
	for changed := true; changed; {
		changed = false
		for _, phi := range r.phis {
			if phi.Erased() {
				continue
			}
			if v := r.commonValue(phi); v != nil {
				phi.ReplaceAndErase(v)
				changed = true
			}
		}
	}
	for _, phi := range r.phis {
		if !phi.Erased() && phi.NumIncoming() < phi.Block().NumPreds() {
			dead := slices.DeleteFunc(slices.Collect(phi.Block().Preds), r.tree.Reachable)
			r.sortInTextOrder(dead)
			for _, pred := range dead {
				phi.AddIncoming(ir.Poison(phi.Type()), pred)
			}
		}
	}
}

// commonValue returns the one value that a phi merges with itself, undef and poison, if it can stand for the phi.
func (r *renamer) commonValue(phi *ir.Instr) ir.Value {
	var common ir.Value
	undef := false
	for _, v := range phi.Operands {
		switch {
		case v == ir.Value(phi) || ir.IsUndefOrPoison(v):
			undef = undef || ir.IsUndef(v)
		case common != nil && v != common:
			return nil
		default:
			common = v
		}
	}
	switch {
	case common == nil && undef:
		return ir.Undef(phi.Type())
	case common == nil:
		return ir.Poison(phi.Type())
	case !r.tree.Available(common, phi):
		return nil
	case undef && !facts.At(phi).NotPoison(common):
		return nil // Poison cannot stand for undef.
	}
	return common
}
