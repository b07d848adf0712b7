// Package statemachine threads a loop around a switch on a state that each iteration sets to a constant.
// The blocks from there to the switch are copied for each state, so that one case jumps straight to the next.
package statemachine

import (
	"math/bits"
	"slices"

	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

// New returns the dfa-jump-threading pass.
func New(*pass.Params) pass.Function { return run }

func run(f *ir.Function, _ *pass.Run) {
	if f.OptimizesForSize() || target.Of(f).HasDivergence(f) {
		return
	}
	// The copies make the loops irreducible, so one machine in a function is threaded.
	for _, b := range f.ReversePostorder() {
		if m := machineAt(b.Last()); m != nil && m.plan() {
			m.thread()
			edit.EraseUnreachableBlocks(f, edit.FoldPhis)
			return
		}
	}
}

// version is a block for the case that one of the machine's phis holds a known state when it runs.
type version struct {
	block  *ir.Block
	holder *ir.Instr
	state  *ir.ConstInt
}

type machine struct {
	dispatch *ir.Instr
	phis     []*ir.Instr // through which the state reaches the switch
	versions []version
	copies   map[version]*ir.Block // has a key for each of the versions
}

func machineAt(sw *ir.Instr) *machine {
	const maxPhis = 64
	if !sw.Is(ir.OpSwitch) || sw.NumCases() < 1 {
		return nil
	}
	l, first := loops.Of(sw.Func()).For(sw.Block()), match.Op(sw.Cond(), ir.OpPhi)
	if l == nil || first == nil {
		return nil
	}
	l = l.Outermost()
	m := &machine{dispatch: sw, phis: []*ir.Instr{first}}
	var selects []*ir.Instr
	for i := 0; i < len(m.phis) && i < maxPhis; i++ {
		for pred, v := range m.phis[i].Incoming {
			switch in := match.Instr(v); {
			case in == nil || !l.Contains(in.Block()):
			case in.IsPhi() && !slices.Contains(m.phis, in):
				m.phis = append(m.phis, in)
			case in.Is(ir.OpSelect) && in.HasOneUse() && in.Block() == pred && pred.Last().IsJump() && ir.IsConstant(in.Operand(1)):
				selects = append(selects, in)
			}
		}
	}
	for _, sel := range selects {
		if !facts.At(sel).WithTree(nil).NotUndefOrPoison(sel.Cond()) {
			sel.SetOperand(0, ir.Before(sel).Freeze(sel.Cond()))
		}
		if sel.Block().Last().IsJump() {
			edit.UnfoldSelect(sel, sel.SoleUser(), "si.unfold.true")
		}
	}
	return m
}

// entered returns the version of a block that an edge leads to from a version of another, if the state is known there.
func (m *machine) entered(from version, to *ir.Block) (version, bool) {
	if from.block == m.dispatch.Block() {
		from.holder = nil // The state has been used.
	}
	for _, phi := range m.phis {
		if phi.Block() != to {
			continue
		}
		v := phi.IncomingFor(from.block)
		if state, ok := v.(*ir.ConstInt); ok {
			return version{to, phi, state}, true
		}
		if from.holder != nil && v == ir.Value(from.holder) {
			return version{to, phi, from.state}, true
		}
	}
	return version{to, from.holder, from.state}, from.holder != nil && from.holder.Block() != to
}

func (m *machine) decides(v version) bool {
	return v.block == m.dispatch.Block() && m.dispatch.Cond() == ir.Value(v.holder)
}

// plan chooses the versions that lead to a decided switch, and reports whether they are worth their size.
func (m *machine) plan() bool {
	const maxVersions, sizePerLevel = 2000, 50
	sources := map[version][]version{}
	var all, useful []version
	reach := func(from version, to *ir.Block) {
		if v, ok := m.entered(from, to); ok && !to.IsPad() && !from.block.Last().Is(ir.OpIndirectBr) {
			if sources[v] = append(sources[v], from); len(sources[v]) == 1 {
				all = append(all, v)
			}
		}
	}
	for _, phi := range m.phis {
		for pred := range phi.Block().Preds {
			reach(version{block: pred}, phi.Block())
		}
	}
	for i := 0; i < len(all) && i < maxVersions; i++ {
		if m.decides(all[i]) {
			useful = append(useful, all[i])
		} else if all[i].block != m.dispatch.Block() {
			for succ := range all[i].block.Succs {
				reach(all[i], succ)
			}
		}
	}
	m.copies = map[version]*ir.Block{}
	size := 0
	for i := 0; i < len(useful); i++ {
		v := useful[i]
		if _, seen := m.copies[v]; seen || v.holder == nil {
			continue
		}
		for in := range v.block.Instrs {
			if size += cost.Size(in); !edit.CanDuplicate(in) || in.Is(ir.OpAlloca) || in.IsTerminator() && !in.Is(ir.OpBr) && !in.Is(ir.OpSwitch) {
				return false
			}
		}
		m.copies[v], m.versions, useful = nil, append(m.versions, v), append(useful, sources[v]...)
	}
	// A switch costs about one branch for each doubling of its targets.
	return size > 0 && size <= sizePerLevel*bits.Len(uint(m.dispatch.NumCases()))
}
