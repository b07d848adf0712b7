package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file removes phis that are unused, or that say what another value says already.

// maxPhiWeb is the most phis that are looked at together.
const maxPhiWeb = 16

// A phi that only feeds itself, through other phis or one operation, is unused.
func (c *combiner) deadPhiCycle(in *ir.Instr) ir.Value {
	user := in.FirstUse().User()
	isPure := user.Op().IsBinary() || user.Is(ir.OpFNeg) || user.Is(ir.OpGEP)
	if in.HasOneUse() && isPure && user.HasOneUse() && user.FirstUse().User() == in {
		return ir.Poison(in.Type())
	}
	if !user.IsPhi() {
		return nil
	}
	web := append(make([]*ir.Instr, 0, maxPhiWeb+1), in)
	for i := 0; i < len(web); i++ {
		for user := range web[i].Users() {
			if !user.IsPhi() || len(web) > maxPhiWeb {
				return nil
			}
			if !slices.Contains(web, user) {
				web = append(web, user)
			}
		}
	}
	return ir.Poison(in.Type())
}

// Phis that merge only each other and one value are that value. Every path to them comes through it, so it dominates.
func (c *combiner) redundantPhiWeb(in *ir.Instr) ir.Value {
	var sole ir.Value
	for _, v := range in.Operands { // Most phis fail this quick test.
		if match.Opcode(v) != ir.OpPhi {
			if sole != nil && sole != v {
				return nil
			}
			sole = v
		}
	}
	web := append(make([]*ir.Instr, 0, maxPhiWeb), in)
	for i := 0; i < len(web); i++ {
		for _, v := range web[i].Operands {
			phi := match.Op(v, ir.OpPhi)
			switch {
			case v == sole || slices.Contains(web, phi):
			case phi != nil && len(web) < maxPhiWeb:
				web = append(web, phi)
			case phi == nil && sole == nil:
				sole = v
			default:
				return nil
			}
		}
	}
	return sole
}

// An entry that is not zero may as well be a constant, if the phi is only compared with zero.
func (c *combiner) phiComparedWithZero(in *ir.Instr) ir.Value {
	if !in.Type().IsInt() || in.HasMoreUsesThan(2) {
		return nil
	}
	for user := range in.Users() {
		if pred, _, n, ok := match.ICmpInt(user); !ok || !pred.IsEquality() || !n.IsZero() {
			return nil
		}
	}
	var nonZero ir.Value = ir.Int(in.Type(), 1)
	for _, v := range in.Operands {
		if _, isInt := v.(*ir.ConstInt); isInt && !ir.IsZero(v) {
			nonZero = v
			break
		}
	}
	changed := false
	for i, pred := range in.IncomingBlocks() {
		if v := in.Operand(i); v != nonZero && c.q.At(pred.Terminator()).IsNonZero(v) {
			c.setOperand(in, i, nonZero)
			changed = true
		}
	}
	if !changed {
		return nil
	}
	for user := range in.Users() {
		edit.DropPoisonPromises(user) // The constant may have another sign, which samesign would notice.
	}
	return in
}

// The phis of a block list their predecessors in one order, and of two equal ones only one stays.
func (c *combiner) duplicatePhi(in *ir.Instr) ir.Value {
	if order := in.Block().First().IncomingBlocks(); len(order) <= maxPhiEntries {
		sortEntries(in, order)
	}
	isTwin := func(other *ir.Instr) bool {
		return other != in && other.Block() == in.Block() && other.SameComputation(in) && other.Flags() == in.Flags()
	}
	// An equal phi uses the same values, so the search is short unless they are all constants.
	for _, v := range in.Operands {
		for use, budget := v.FirstUse(), maxScan; use != nil && budget > 0; use, budget = use.Next(), budget-1 {
			if isTwin(use.User()) {
				return use.User()
			}
		}
		if !ir.IsConstant(v) {
			return nil
		}
	}
	for other, n := in.Block().First(), 0; other.IsPhi() && n < maxScan; other, n = other.Next(), n+1 {
		if isTwin(other) {
			return other
		}
	}
	return nil
}

func sortEntries(phi *ir.Instr, order []*ir.Block) {
	for i, pred := range order {
		if j := i + slices.Index(phi.IncomingBlocks()[i:], pred); j > i {
			x, y := phi.Operand(i), phi.Operand(j)
			phi.SetIncomingBlock(j, phi.IncomingBlock(i))
			phi.SetIncomingBlock(i, pred)
			phi.SetOperand(j, x)
			phi.SetOperand(i, y)
		}
	}
}

// phi(true, false) => c, if the branch on c above decides the edge; likewise for a switch
func (c *combiner) phiOfCondition(in *ir.Instr) ir.Value {
	for _, v := range in.Operands {
		if _, isInt := v.(*ir.ConstInt); !isInt {
			return nil
		}
	}
	above := c.q.Tree().Idom(in.Block())
	if above == nil || in.NumIncoming() > maxPhiEntries {
		return nil
	}
	term := above.Terminator()
	if !term.IsCondBr() && !term.Is(ir.OpSwitch) || term.Cond().Type() != in.Type() {
		return nil
	}
	follows := func(view func(ir.Value) ir.Value) bool {
		for pred, v := range in.Incoming {
			succ := soleTargetFor(term, view(v).(*ir.ConstInt))
			if succ == nil || !c.edgeLeadsTo(edge{above, succ}, edge{pred, in.Block()}) {
				return false
			}
		}
		return true
	}
	switch {
	case follows(func(v ir.Value) ir.Value { return v }):
		return term.Cond()
	case follows(c.b.Not):
		return c.b.Not(term.Cond())
	}
	return nil
}

// soleTargetFor returns the block to which a branch or a switch goes for n and for no other value, or nil.
func soleTargetFor(term *ir.Instr, n *ir.ConstInt) *ir.Block {
	succ, edges := term.TargetFor(n), 0
	for other := range term.Block().Succs {
		edges += count(other == succ)
	}
	isDefault := term.Is(ir.OpSwitch) && succ == term.Succ(0)
	return choose(edges == 1 && !isDefault, succ, nil)
}

// edgeLeadsTo reports whether the later edge can be reached only by way of the first.
func (c *combiner) edgeLeadsTo(first, later edge) bool {
	return first == later || c.q.Tree().EdgeDominates(first.from, first.to, later.from)
}

// phi(start, next op start) => iv op start, where the recurrence iv starts at the identity and becomes next
//
// In the first round that is the identity op start, which an integer operation gives back as it is. That breaks no
// flag, except in i1, where the factor 1 is also -1 and a signed product can overflow.
func (c *combiner) dependentRecurrence(in *ir.Instr) ir.Value {
	if in.NumIncoming() != 2 {
		return nil
	}
	for i := range 2 {
		start, step := in.Operand(i), match.Instr(in.Operand(1-i))
		next, neutral := offsetFrom(start, step)
		if next == nil || !next.Op().IsBinary() || !c.q.Tree().Available(start, in) {
			continue
		}
		for _, v := range next.Operands {
			r, ok := facts.RecurrenceOf(match.Instr(v))
			if !ok || r.Next != next || r.Start != neutral {
				continue
			}
			switch {
			case r.Phi.Block() != in.Block() || r.Entry != in.IncomingBlock(i):
			case step.Is(ir.OpGEP):
				return c.b.GEP(step.SourceType(), start, []ir.Value{r.Phi}, step.Flags())
			default:
				return c.b.Binary(step.Op(), r.Phi, start, step.Flags()&^ir.NSW.If(isBoolean(in)))
			}
		}
	}
	return nil
}

// offsetFrom matches base op offset, and returns also the offset for which that is base.
func offsetFrom(base ir.Value, in *ir.Instr) (offset *ir.Instr, neutral ir.Value) {
	switch {
	case in.Is(ir.OpGEP) && in.NumOperands() == 2 && in.Operand(0) == base:
		return match.Instr(in.Operand(1)), ir.Zero(in.Operand(1).Type())
	case in != nil && in.Op().IsAssociative(): // the commutative operations on integers
		other, _ := match.Other(in, in.Op(), base)
		return match.Instr(other), identity(in.Op(), in.Type())
	}
	return nil, nil
}
