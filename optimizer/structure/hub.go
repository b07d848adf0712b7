package structure

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// hub sends a set of edges through one new block, from which a chain of tests leads to their old targets.
//
//	A: br X              A, B: br guard
//	B: br Y        =>    guard: br phi(true from A, false from B), X, Y
type hub struct {
	run     *pass.Run
	sources []*ir.Block
	routed  map[*ir.Block][2]*ir.Block // for each source, the target of its edges 0 and 1 if they go through the hub
	targets []*ir.Block
}

func newHub(run *pass.Run) *hub { return &hub{run: run, routed: map[*ir.Block][2]*ir.Block{}} }

// add takes the edges from b to the chosen blocks. An edge of anything but a br gets a block of its own first.
func (h *hub) add(b *ir.Block, chosen func(*ir.Block) bool) {
	term := b.Last()
	for i := range term.NumSuccs() {
		source, edge, target := b, i, term.Succ(i)
		if !chosen(target) {
			continue
		}
		if !term.Is(ir.OpBr) {
			if !edit.CanSplitEdge(term, i) {
				h.run.Fail("the edges of this %s cannot be redirected", term.Op())
			}
			source, edge = edit.SplitEdge(term, i), 0
		}
		pair, known := h.routed[source]
		if !known {
			h.sources = append(h.sources, source)
		}
		pair[edge] = target
		h.routed[source] = pair
		if !slices.Contains(h.targets, target) {
			h.targets = append(h.targets, target)
		}
	}
}

// build makes the chain for two or more targets and returns its first block. Dominance is the caller's to repair.
func (h *hub) build(f *ir.Function, name string) *ir.Block {
	guards := make([]*ir.Block, len(h.targets)-1)
	for i := range guards {
		guards[i] = f.NewBlock(name)
	}
	first, tests := guards[0], make([]*ir.Instr, len(guards))
	for i := range guards {
		tests[i] = ir.AtEnd(first).Name("Guard." + h.targets[i].Name()).Phi(f.Context().Bool())
	}
	for _, source := range h.sources {
		h.redirect(source, first, tests)
	}
	for i, guard := range guards {
		next := h.targets[i+1]
		if i+1 < len(guards) {
			next = guards[i+1]
		}
		ir.AtEnd(guard).CondBr(tests[i], h.targets[i], next)
	}
	for i, target := range h.targets {
		h.movePhis(target, first, guards[min(i, len(guards)-1)])
	}
	return first
}

// redirect sends source's edges to the first guard, and tells each test whether source was going to its target.
func (h *hub) redirect(source, first *ir.Block, tests []*ir.Instr) {
	c, br, pair := source.Func().Context(), source.Last(), h.routed[source]
	both := pair[0] != nil && pair[1] != nil
	undecided := both && pair[0] != pair[1]
	for i, test := range tests {
		var taken ir.Value = ir.Bool(c.Bool(), slices.Contains(pair[:], h.targets[i]))
		if undecided && taken == ir.Value(c.True()) {
			// The later of the two tests is reached only if this one has failed.
			if taken, undecided = br.Cond(), false; h.targets[i] == pair[1] {
				taken = invert(taken, br)
			}
		}
		test.AddIncoming(taken, source)
	}
	switch {
	case both:
		ir.Before(br).Br(first)
		br.Erase()
	case pair[0] != nil:
		br.SetSucc(0, first)
	default:
		br.SetSucc(1, first)
	}
}

// movePhis merges, in the first guard, the values that target's phis had on the routed edges. On an edge that was going
// elsewhere the value is poison, which is never used.
func (h *hub) movePhis(target, first, guard *ir.Block) {
	for phi := range target.Phis {
		moved, isDefined := first.NewPhi(phi.Type(), phi.Name()+".moved"), false
		for _, source := range h.sources {
			var v ir.Value = ir.Poison(phi.Type())
			if pair := h.routed[source]; slices.Contains(pair[:], target) {
				v = phi.IncomingFor(source)
			}
			moved.AddIncoming(v, source)
			isDefined = isDefined || !ir.IsPoison(v)
		}
		phi.RemoveIncomingIf(func(pred *ir.Block) bool {
			pair := h.routed[pred]
			return slices.Contains(pair[:], target)
		})
		var arriving ir.Value = moved
		if !isDefined {
			moved.Erase()
			arriving = ir.Poison(phi.Type())
		}
		if phi.AddIncoming(arriving, guard); phi.NumIncoming() == 1 {
			phi.ReplaceAndErase(arriving)
		}
	}
}

// invert returns !cond, which is available at a user of cond.
func invert(cond ir.Value, user *ir.Instr) ir.Value {
	if x, ok := match.Not(cond); ok {
		return x
	}
	if c, ok := cond.(ir.Constant); ok {
		if folded := fold.Binary(user.Layout(), ir.OpXor, c, user.Context().True()); folded != nil {
			return folded
		}
	}
	place := user
	switch def := cond.(type) {
	case *ir.Arg:
		place = def.Func().Entry().InsertionPoint()
	case *ir.Instr:
		if def.IsPhi() {
			place = def.Block().InsertionPoint()
		} else if !def.IsTerminator() {
			place = def.Next()
		}
	}
	if match.IsNot(place, cond) {
		return place
	}
	return ir.Before(place).WithLoc(nil).Name(cond.Name() + ".inv").Not(cond)
}
