package gvn

import (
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
		if b.IsEntry() || b.IsPad() || g.info(b).dead || !g.onlyEnteredFromAbove(b) {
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

func (g *numberer) onlyEnteredFromAbove(b *ir.Block) bool {
	const maxPreds = 100
	for pred := range b.Preds {
		if !g.tree.Reachable(pred) || g.info(pred).position >= g.info(b).position {
			return false
		}
	}
	return b.SinglePred() == nil && !b.HasMoreUsesThan(maxPreds)
}

const maxTranslationDepth = 4

// complete does that for one instruction. It returns the predecessor whose edge must be split first, or nil.
func (g *numberer) complete(in *ir.Instr) (blocked *ir.Block) {
	// A phi of comparisons or of addresses would cost more than it saves.
	if !exprkey.IsPure(in) || in.Type().IsVoid() || in.MayHaveSideEffects() || in.Op().IsCompare() || in.Is(ir.OpGEP) {
		return nil
	}
	if in.IsCall() && in.CalledFunction() == nil {
		return nil
	}
	b, n := in.Block(), g.numberOf(in)
	var lacking *ir.Block
	values := make([]ir.Value, 0, 4)
	for pred := range b.Preds {
		v := g.availableIn(pred, b, n)
		if v == nil && lacking != nil || v != nil && !canStandFor(v, in) {
			return nil
		}
		if values = append(values, v); v == nil {
			lacking = pred
		}
	}
	var added ir.Value
	if lacking != nil {
		if g.mayBeSkipped(in) && !facts.CanSpeculate(in) {
			return nil
		}
		if lacking.NumSuccs() > 1 {
			return lacking
		}
		if added = g.copyInto(lacking, in); added == nil {
			return nil
		}
	}
	phi := b.NewPhi(in.Type(), in.Name()+".pre-phi")
	phi.SetLoc(in.Loc())
	for pred := range b.Preds {
		v := values[phi.NumIncoming()]
		if v == nil {
			v = added
		} else {
			g.weaken(v, in)
		}
		phi.AddIncoming(v, pred)
	}
	g.setNumber(phi.ID(), n)
	g.classes[n].phi, g.promised[phi] = phi, in.Flags()
	if !in.IsCall() { // Its attributes could not be weakened through the phi.
		g.addLeader(n, phi, b)
	}
	in.ReplaceAndErase(phi)
	return nil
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
			if operands[i] = g.availableIn(pred, in.Block(), g.numberOf(def)); operands[i] == nil {
				return nil
			}
			g.weaken(operands[i], def)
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
