// Package statemachine is jump threading for finite automata: a loop around a switch on a state that each iteration
// sets to a constant. The blocks from there to the switch are copied for each state, so that one case jumps straight
// to the next.
//
//	loop:  %s = phi [0, entry], [1, zero], [0, one]          entry: br zero
//	       switch %s [0: zero, 1: one]                 =>    zero:  work; br one
//	zero:  work; br loop                                     one:   more; br zero
//	one:   more; br loop
//
// This is code replication as in Mueller and Whalley, "Avoiding Conditional Branches by Code Replication" (PLDI 1995):
// the graph is split by what is known on each path. Every path runs the same instructions as before, less the switch.
// This file plans the copies, and thread.go makes them.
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

const (
	maxPhis     = 64   // that carry the state
	maxVersions = 2000 // that the plan looks at
	// sizePerLevel is how many instructions may be copied for each branch that is saved. It is LLVM's threshold.
	sizePerLevel = 50
)

// New returns the dfa-jump-threading pass.
func New(*pass.Params) pass.Function { return run }

func run(f *ir.Function, _ *pass.Run) {
	if f.OptimizesForSize() || target.Of(f).HasDivergence(f) {
		return // Code grows, and lanes in different states would no longer meet at the switch.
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

// machine is a switch in a loop, with the plan for threading it.
type machine struct {
	dispatch *ir.Instr   // the switch
	phis     []*ir.Instr // through which the state reaches the switch
	versions []version
	copies   map[version]*ir.Block // has a key for each of the versions
}

// machineAt finds the phis that carry a state to a switch in a loop, and unfolds the selects that feed them.
func machineAt(sw *ir.Instr) *machine {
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
			case choosesState(in, pred):
				selects = append(selects, in)
			}
		}
	}
	for _, sel := range selects {
		if !facts.At(sel).WithTree(nil).NotUndefOrPoison(sel.Cond()) {
			sel.SetOperand(0, ir.Before(sel).Freeze(sel.Cond())) // A branch on it could be undefined.
		}
		if sel.Block().Last().IsJump() {
			edit.UnfoldSelect(sel, sel.SoleUser(), "si.unfold.true")
		}
	}
	return m
}

// choosesState recognises a select of a constant state that could be the branch at the end of pred.
func choosesState(in *ir.Instr, pred *ir.Block) bool {
	endsBlock := in.Block() == pred && pred.Last().IsJump()
	return in.Is(ir.OpSelect) && in.HasOneUse() && ir.IsConstant(in.Operand(1)) && endsBlock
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
	// The holder keeps its state until control enters its block again.
	return version{to, from.holder, from.state}, from.holder != nil && from.holder.Block() != to
}

// decides reports whether a version is of the switch, with the switch's own operand known.
func (m *machine) decides(v version) bool {
	return v.block == m.dispatch.Block() && m.dispatch.Cond() == ir.Value(v.holder)
}

// explore follows known states forwards from the edges that set them. It returns the versions that decide the switch,
// and for every version those from which it is entered.
func (m *machine) explore() (deciding []version, sources map[version][]version) {
	sources = map[version][]version{}
	var all []version
	reach := func(from version, to *ir.Block) {
		canRedirect := !to.IsPad() && !from.block.Last().Is(ir.OpIndirectBr)
		if v, ok := m.entered(from, to); ok && canRedirect {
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
			deciding = append(deciding, all[i])
		} else if all[i].block != m.dispatch.Block() {
			for succ := range all[i].block.Succs {
				reach(all[i], succ)
			}
		}
	}
	return deciding, sources
}

// plan chooses the versions that lead to a decided switch, and reports whether they are legal and worth their size.
func (m *machine) plan() bool {
	if !edit.CanThreadPast(m.dispatch.Block()) {
		return false
	}
	useful, sources := m.explore()
	m.copies = map[version]*ir.Block{}
	size := 0
	for i := 0; i < len(useful); i++ {
		v := useful[i]
		if _, seen := m.copies[v]; seen || v.holder == nil {
			continue
		}
		for in := range v.block.Instrs {
			if !canCopy(in) {
				return false
			}
			size += cost.Size(in)
		}
		m.copies[v], m.versions = nil, append(m.versions, v)
		useful = append(useful, sources[v]...)
	}
	// A switch costs about one branch for each doubling of its targets.
	return size > 0 && size <= sizePerLevel*bits.Len(uint(m.dispatch.NumCases()))
}

func canCopy(in *ir.Instr) bool {
	if in.IsTerminator() {
		return in.Is(ir.OpBr) || in.Is(ir.OpSwitch) // Only their edges can be redirected freely.
	}
	if edit.DeclaredScopes(in) != nil {
		// An alias scope holds for one iteration. The copies put several in a row, with no back edge between them.
		return false
	}
	// The copies of an alloca would need a phi, which its lifetime markers cannot take.
	return edit.CanDuplicate(in) && !in.Is(ir.OpAlloca)
}
