package structure

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// arrival is the value that a variable has at the end of a block.
// Once an edge of the old graph is taken, no node runs before its target: so no later arrival can spoil an earlier one.
type arrival struct {
	from  *ir.Block
	value ir.Value
}

// signal is a boolean variable that nodes set for a later test.
type signal []setting

type setting struct {
	by    *node
	value ir.Value
}

func (s signal) has(by *node) bool {
	return slices.ContainsFunc(s, func(each setting) bool { return each.by == by })
}

// isCertain reports whether the signal is true at the point that the layout has reached.
func (s signal) isCertain() bool {
	return !slices.ContainsFunc(s, func(each setting) bool { return !match.IsOne(each.value) }) &&
		slices.ContainsFunc(s, func(each setting) bool { return !each.by.isBehind })
}

// comesFrom reports whether only nodes from a position on set the signal.
func (s signal) comesFrom(position int) bool {
	return !slices.ContainsFunc(s, func(each setting) bool { return each.by.position < position })
}

// readEdges turns each edge of the region into a setting of its target's signals.
func (l *layout) readEdges() {
	c := l.f.Context()
	at := map[*ir.Block]*node{}
	for _, n := range l.order {
		at[n.entry] = n
	}
	for _, n := range l.order {
		// Which edge is read as an else follows the order of the block's predecessors, as in LLVM.
		blocks := n.entry.PredList()
		slices.SortStableFunc(n.preds, func(a, b *node) int {
			return slices.Index(blocks, a.entry) - slices.Index(blocks, b.entry)
		})
		for _, pred := range n.preds {
			other := at[otherTarget(pred, n)]
			followsOther := other != nil && other.loopEnd == 0 && other.position < n.position
			switch {
			case pred.position >= n.position:
				// A back edge: the loop ends unless it is taken.
				n.leave = append(n.leave, setting{pred, l.edgeCondition(pred, n, false)})
			case followsOther && !n.enter.has(other) && !n.enter.has(pred):
				// n is the else of other: it runs if other has not, which needs no copy of the condition.
				n.enter = append(n.enter, setting{pred, c.True()}, setting{other, c.False()})
			default:
				n.enter = slices.DeleteFunc(n.enter, func(old setting) bool { return old.by == pred })
				n.enter = append(n.enter, setting{pred, l.edgeCondition(pred, n, true)})
			}
		}
	}
}

// otherTarget returns where pred goes if not to n, or nil.
func otherTarget(pred, n *node) *ir.Block {
	for _, succ := range pred.successors() {
		if succ != n.entry {
			return succ
		}
	}
	return nil
}

// edgeCondition returns the value that equals whenTaken exactly if pred goes to n.
func (l *layout) edgeCondition(pred, n *node, whenTaken bool) ir.Value {
	if otherTarget(pred, n) == nil {
		return ir.Bool(l.f.Context().Bool(), whenTaken)
	}
	br := pred.entry.Last()
	if (br.Succ(0) == n.entry) == whenTaken {
		return br.Cond()
	}
	opposite := invert(br.Cond(), br)
	l.inverted = append(l.inverted, opposite)
	return opposite
}

func (l *layout) fillConditions(tree *outline) {
	c := l.f.Context()
	for _, guard := range l.guards {
		fillCondition(tree, guard.br, guard.node.enter, guard.br.Block(), c.False())
	}
	for _, latch := range l.latches {
		fillCondition(tree, latch.br, latch.node.leave, latch.node.entry, c.True())
	}
}

// fillCondition makes br test a signal, which goes back to its idle value at the end of the block reset.
func fillCondition(tree *outline, br *ir.Instr, s signal, reset *ir.Block, idle ir.Value) {
	var arrivals []arrival
	for _, each := range s {
		if each.by.entry == br.Block() {
			br.SetOperand(0, each.value)
			return
		}
		arrivals = append(arrivals, arrival{each.by.entry, each.value})
	}
	br.SetOperand(0, variableOf(tree, arrivals, br.Block(), reset, idle).AtStart(br.Block()))
}

// variableOf returns the variable with these arrivals, which is read at a block. It is idle before them, and after
// reset.
func variableOf(tree *outline, arrivals []arrival, read, reset *ir.Block, idle ir.Value) *edit.Variable {
	variable, above := edit.NewVariable(idle.Type(), ""), read
	variable.Initial = idle
	for _, each := range arrivals {
		variable.Define(each.from, each.value)
		above = tree.common(above, each.from)
	}
	idleAfter := []*ir.Block{reset, above}
	if above == nil {
		// The variable is set only inside the region, so it is idle on every way in.
		isInside := func(b *ir.Block) bool { _, inside := tree.index[b]; return inside }
		idleAfter = append(slices.DeleteFunc(tree.entry.PredList(), isInside), reset)
	}
	for _, b := range idleAfter {
		if !variable.DefinedIn(b) {
			variable.Define(b, idle)
		}
	}
	return variable
}

// fillPhis gives each phi, on its new edges, the value of whichever old edge was taken.
func (l *layout) fillPhis(tree *outline) {
	var phis []*ir.Instr
	for _, b := range l.entered {
		for phi := range b.Phis {
			if l.cut[phi] != nil {
				phis = append(phis, phi)
			}
		}
	}
	shared := l.shareVariables(phis)
	for _, phi := range phis {
		b := phi.Block()
		variable := variableOf(tree, *shared[phi], b, b, ir.Poison(phi.Type()))
		for _, pred := range l.added[b] {
			phi.AddIncoming(variable.AtEnd(pred), pred)
		}
	}
}

// shareVariables pools the arrivals of a phi and of the phis that feed it, where they agree. Then one chain of new phis
// serves them all.
func (l *layout) shareVariables(phis []*ir.Instr) map[*ir.Instr]*[]arrival {
	shared := map[*ir.Instr]*[]arrival{}
	for _, phi := range phis {
		own := slices.Clone(l.cut[phi])
		shared[phi] = &own
	}
	for _, phi := range phis {
		for _, each := range l.cut[phi] {
			mine, theirs := shared[phi], shared[match.Instr(each.value)]
			if theirs == nil || theirs == mine || conflict(*mine, *theirs) {
				continue
			}
			*mine = append(*mine, *theirs...)
			for _, member := range phis {
				if shared[member] == theirs {
					shared[member] = mine
				}
			}
		}
	}
	return shared
}

func conflict(a, b []arrival) bool {
	return slices.ContainsFunc(a, func(x arrival) bool {
		return slices.ContainsFunc(b, func(y arrival) bool { return x.from == y.from && x.value != y.value })
	})
}

// foldInversions turns !(x < y) into x >= y where nothing wants the comparison itself any more.
func (l *layout) foldInversions() {
	for _, v := range l.inverted {
		not := match.Instr(v)
		if not == nil || not.Erased() || !not.HasUses() {
			continue
		}
		if x, ok := match.Not(not); ok && x.HasOneUse() && match.Opcode(x).IsCompare() && !ir.IsConstant(x) {
			compare := x.(*ir.Instr)
			edit.InvertCompare(compare)
			not.ReplaceAndErase(compare)
		}
	}
}
