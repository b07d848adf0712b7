package correlated

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// chooseArms gives each user of a select the arm that it is sure to see.
func (p *propagator) chooseArms(sel *ir.Instr) {
	cond := sel.Cond()
	if cond.Type().IsVector() || ir.IsConstant(cond) {
		return
	}
	yes := sel.Context().True()
	for use := range sel.Uses() {
		var holds, known bool
		if user := use.User(); user.IsPhi() {
			holds, known = p.values.CompareOnEdge(ir.IntEQ, cond, yes, use.Block(), user.Block())
		} else {
			holds, known = p.values.CompareOnEntry(ir.IntEQ, cond, yes, user)
		}
		if known && use.User() != sel {
			use.Set(arm(sel, holds))
		}
	}
	if !sel.HasUses() {
		edit.Erase(sel)
	}
}

func arm(sel *ir.Instr, holds bool) ir.Value {
	if holds {
		return sel.Operand(1)
	}
	return sel.Operand(2)
}

// simplifyPhi replaces each incoming value by what it is on its edge.
func (p *propagator) simplifyPhi(phi *ir.Instr) {
	changed := false
	for i, from := range phi.IncomingBlocks() {
		if v := phi.Operand(i); !ir.IsConstant(v) {
			if simpler := p.onEdge(v, from, phi.Block()); simpler != nil {
				phi.SetIncomingFor(from, simpler)
				changed = true
			}
		}
	}
	if v := simplify.With(p.query).Instr(phi); v != nil {
		phi.ReplaceAndErase(v)
	} else if !changed {
		p.restoreCommonValue(phi)
	}
}

// onEdge returns a constant, or an arm of a select, that v equals on an edge, or nil.
func (p *propagator) onEdge(v ir.Value, from, to *ir.Block) ir.Value {
	if c := p.values.OnEdge(v, from, to).Constant(v.Type()); c != nil {
		return c
	}
	sel := match.Op(v, ir.OpSelect)
	if sel == nil {
		return nil
	}
	if cond := sel.Cond(); !cond.Type().IsVector() {
		if holds, known := p.values.CompareOnEdge(ir.IntEQ, cond, sel.Context().True(), from, to); known {
			return arm(sel, holds)
		}
	}
	// A select that differs from its constant arm has chosen the other.
	for _, holds := range [...]bool{false, true} {
		if c, ok := arm(sel, holds).(ir.Constant); ok && (c.Type().IsInt() || c.Type().IsPtr()) &&
			!ir.IsUndefOrPoison(c) {
			if equal, known := p.values.CompareOnEdge(ir.IntEQ, sel, c, from, to); known && !equal {
				return arm(sel, !holds)
			}
		}
	}
	return nil
}

// restoreCommonValue replaces phi(x, c) by x where x equals c on c's edge.
func (p *propagator) restoreCommonValue(phi *ir.Instr) {
	var common ir.Value
	for _, v := range phi.Incoming {
		if !ir.IsConstant(v) && v != common {
			if common != nil {
				return
			}
			common = v
		}
	}
	if common == nil || !p.tree.Available(common, phi) {
		return
	}
	for from, v := range phi.Incoming {
		if v != common && v != ir.Value(p.values.OnEdge(common, from, phi.Block()).Constant(v.Type())) {
			return
		}
	}
	if p.query.At(phi).NotPoison(common) { // What is known of x says nothing of the case that it is poison.
		phi.ReplaceAndErase(common)
	}
}

// pruneSwitch removes the cases that cannot be taken, and the default if the cases cover every value.
func (p *propagator) pruneSwitch(sw *ir.Instr) {
	b, cases := sw.Block(), sw.NumCases()
	for i := 0; i < sw.NumCases(); {
		value, target := sw.Case(i)
		switch equal, known := p.values.Compare(ir.IntEQ, sw.Cond(), value, sw); {
		case !known:
			i++
		case equal:
			sw.SetOperand(0, value)
			edit.FoldTerminator(b, edit.FoldPhis)
			return
		default:
			edit.RemoveEdge(b, target, edit.FoldPhis)
			sw.RemoveCase(i)
		}
	}
	otherwise := sw.Succ(0)
	covered := sw.NumCases() > 1 && !otherwise.FirstNonPhi().Is(ir.OpUnreachable) && covers(sw, p.operand(sw, 0))
	if covered {
		never := b.Func().NewBlockBefore("default.unreachable", otherwise)
		ir.AtEnd(never).Unreachable()
		edit.RemoveEdge(b, otherwise, edit.FoldPhis)
		sw.SetSucc(0, never)
	}
	if covered || sw.NumCases() != cases {
		edit.FoldTerminator(b, edit.FoldPhis)
	}
}

// covers reports whether the switch has a case for each value in a range.
func covers(sw *ir.Instr, bounds ranges.Range) bool {
	inside := uint64(0)
	for value := range sw.Cases {
		if bounds.Contains(value.Value()) {
			inside++
		}
	}
	return !bounds.HasMoreThan(inside)
}
