package gvn

import (
	"iter"
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/exprkey"
)

// completePartialRedundancies makes a computation that all predecessors of its block but one already have
// run in that one instead, and merges the results. It reports whether it changed anything.
//
//	a: x1 = p + q              a: x1 = p + q
//	b:                    =>   b: x2 = p + q
//	join: x = p + q            join: x = phi x1, x2
func (g *numberer) completePartialRedundancies() bool {
	edits := g.f.Edits()
	var critical [][2]*ir.Block
	for _, b := range g.order() {
		if g.info(b).dead || !g.isForwardJoin(b) {
			continue
		}
		for in := range b.Instrs {
			if pred := g.complete(in); pred != nil {
				critical = append(critical, [2]*ir.Block{pred, b})
			}
		}
	}
	for _, edge := range critical {
		g.splitEdge(edge[0], edge[1])
	}
	return g.f.Edits() != edits
}

// isForwardJoin reports whether several edges lead to b, none of them a back edge or that of an exception.
func (g *numberer) isForwardJoin(b *ir.Block) bool {
	const maxPreds = 100
	if b.IsEntry() || b.IsPad() || b.HasMoreUsesThan(maxPreds) {
		return false
	}
	for pred := range b.Preds {
		if !g.tree.Reachable(pred) || g.info(pred).position >= g.info(b).position {
			return false
		}
	}
	return b.SinglePred() == nil
}

// suitsPRE reports whether in may be computed in a predecessor instead, and whether that can pay.
func suitsPRE(in *ir.Instr) bool {
	if !exprkey.IsPure(in) || in.Type().IsVoid() || in.MayHaveSideEffects() || !edit.CanMove(in) {
		return false
	}
	if in.IsCall() {
		return in.CalledFunction() != nil
	}
	// A phi of comparisons or of addresses would cost more than it saves: they fold into their users.
	return !in.Op().IsCompare() && !in.Is(ir.OpGEP)
}

// complete does that for one instruction. It returns the predecessor whose edge must be split first, or nil.
func (g *numberer) complete(in *ir.Instr) (blocked *ir.Block) {
	if !suitsPRE(in) {
		return nil
	}
	b, n := in.Block(), g.numberOf(in)
	var lacking *ir.Block
	values := make([]ir.Value, 0, 4)
	for pred := range b.Preds {
		v := g.availableIn(pred, b, n)
		if v == nil && lacking != nil {
			return nil // Two copies would make the code grow.
		}
		if v != nil && (!canStandFor(v, in) || !g.hasCounterparts(in, pred)) {
			return nil
		}
		if values = append(values, v); v == nil {
			lacking = pred
		}
	}
	var added ir.Value
	if lacking != nil {
		switch {
		case g.mayBeSkipped(in) && !facts.CanSpeculate(in):
			return nil // It would run before a call that may not return.
		case lacking.NumSuccs() > 1:
			return lacking
		case !lacking.Last().IsJump() || !g.hasCounterparts(in, lacking):
			return nil
		}
		if added = g.copyInto(lacking, in); added == nil {
			return nil
		}
	}
	g.replaceByPhi(in, values, added)
	return nil
}

// replaceByPhi merges the values that in has in each predecessor, where nil stands for the added one.
func (g *numberer) replaceByPhi(in *ir.Instr, values []ir.Value, added ir.Value) {
	b, n := in.Block(), g.numberOf(in)
	phi := b.NewPhi(in.Type(), in.Name()+".pre-phi")
	phi.SetLoc(in.Loc())
	for pred := range b.Preds {
		v := values[phi.NumIncoming()]
		if v == nil {
			v = added
		} else {
			g.weaken(v, in)
		}
		// The phi will stand for further values of the class. Then [numberer.weaken] reaches the flags of its
		// inputs, but not their attributes or their operands, which therefore lose their promises now.
		if in.IsCall() {
			g.dropPoisonPromises(v)
		}
		for counterpart := range g.counterparts(in, pred) {
			g.dropPoisonPromises(counterpart)
		}
		phi.AddIncoming(v, pred)
	}
	g.setNumber(phi.ID(), n)
	g.classes[n].phi, g.promised[phi] = phi, in.Flags()
	g.addLeader(n, phi, b)
	in.ReplaceAndErase(phi)
}

// counterparts yields, for each operation of in's block that in is computed from, the value that stands for it at the
// end of pred, or nil. Equal numbers do not mean equal promises: a counterpart may be poison where the operation is
// not.
func (g *numberer) counterparts(in *ir.Instr, pred *ir.Block) iter.Seq[ir.Value] {
	return func(yield func(ir.Value) bool) {
		const maxOperations = 16
		work := append(make([]*ir.Instr, 0, maxOperations), in)
		for i := 0; i < len(work); i++ {
			for _, operand := range work[i].Operands {
				def := match.Instr(operand)
				if def == nil || def.Block() != in.Block() || def.IsPhi() || slices.Contains(work, def) {
					continue
				}
				if len(work) == maxOperations {
					yield(nil)
					return
				}
				if work = append(work, def); !yield(g.availableIn(pred, in.Block(), g.numberOf(def))) {
					return
				}
			}
		}
	}
}

func (g *numberer) hasCounterparts(in *ir.Instr, pred *ir.Block) bool {
	for counterpart := range g.counterparts(in, pred) {
		if counterpart == nil {
			return false
		}
	}
	return true
}

// dropPoisonPromises is [edit.DropPoisonPromises] that also reaches the computations behind a phi.
func (g *numberer) dropPoisonPromises(v ir.Value) {
	in := match.Instr(v)
	if in == nil {
		return
	}
	if edit.DropPoisonPromises(in); g.promised[in] != 0 {
		delete(g.promised, in)
		for _, incoming := range in.Operands {
			g.dropPoisonPromises(incoming)
		}
	}
}

// weaken is [edit.Weaken] that also reaches the computations behind a phi which stands for them.
func (g *numberer) weaken(v ir.Value, redundant *ir.Instr) {
	edit.Weaken(v, redundant)
	if phi := match.Op(v, ir.OpPhi); phi != nil && g.promised[phi]&^redundant.Flags() != 0 {
		g.promised[phi] &= redundant.Flags()
		for _, incoming := range phi.Operands {
			g.weaken(incoming, redundant)
		}
	}
}

// availableIn returns a value at the end of pred that class n would have in b, or nil.
func (g *numberer) availableIn(pred, b *ir.Block, n exprkey.Number) ir.Value {
	if n = g.translate(n, pred, b, maxTranslationDepth); n == 0 {
		return nil
	}
	return g.leader(n, pred)
}

// copyInto puts a copy of in at the end of a predecessor of its block, if its operands are available there.
func (g *numberer) copyInto(pred *ir.Block, in *ir.Instr) ir.Value {
	operands := in.OperandList()
	for i, v := range operands {
		switch def := match.Instr(v); {
		case def == nil || def.Block() != in.Block():
		case def.IsPhi():
			operands[i] = def.IncomingFor(pred)
		default:
			operands[i] = g.availableIn(pred, in.Block(), g.numberOf(def))
		}
		if !g.tree.Available(operands[i], pred.Last()) {
			return nil
		}
	}
	added := in.Clone()
	for i, v := range operands {
		added.SetOperand(i, v)
	}
	added.MoveBefore(pred.Last())
	if g.mayBeSkipped(in) {
		edit.DropUndefinedPromises(added)
	}
	added.SetName(".pre")
	g.addLeader(g.numberOf(added), added, pred)
	return added
}
