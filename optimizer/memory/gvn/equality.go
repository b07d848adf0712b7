package gvn

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/internal/exprkey"
)

// scope is where a condition is known: beyond an edge, or after an assumption.
type scope struct {
	from, to *ir.Block
	assume   *ir.Instr
}

func (g *numberer) visitBranch(branch *ir.Instr) {
	b, yes, no := branch.Block(), branch.Succ(0), branch.Succ(1)
	switch cond := branch.Cond(); {
	case yes == no:
	case match.IsOne(cond):
		g.cutOff(b, no)
	case match.IsZero(cond):
		g.cutOff(b, yes)
	case !ir.IsConstant(cond):
		g.propagate(cond, branch.Context().True(), scope{from: b, to: yes})
		g.propagate(cond, branch.Context().False(), scope{from: b, to: no})
	}
}

func (g *numberer) visitSwitch(sw *ir.Instr) {
	edges := make(map[*ir.Block]int, sw.NumSuccs())
	for succ := range sw.Block().Succs {
		edges[succ]++
	}
	for value, to := range sw.Cases {
		if edges[to] == 1 {
			g.propagate(sw.Cond(), value, scope{from: sw.Block(), to: to})
		}
	}
}

func (g *numberer) visitAssume(assume *ir.Instr) {
	c, cond := assume.Context(), assume.Arg(0)
	if _, isInt := cond.(*ir.ConstInt); !isInt {
		if !ir.IsConstant(cond) {
			g.propagate(cond, c.True(), scope{assume: assume})
		}
		return
	}
	if assume.HasBundles() {
		return
	}
	if match.IsZero(cond) {
		if g.f.NullIsValid(0) {
			return
		}
		// This says "unreachable" without changing control flow.
		ir.Before(assume).Store(ir.Poison(c.Int(8)), ir.Zero(c.Ptr(0)), 1)
	}
	assume.Erase()
}

// propagate uses the equality of two values, and all that follows from it, within a scope.
func (g *numberer) propagate(x, y ir.Value, s scope) {
	const maxEqualities = 64
	work := append(make([][2]ir.Value, 0, 8), [2]ir.Value{x, y})
	for n := 0; len(work) > 0 && n < maxEqualities; n++ {
		x, y := g.orient(work[len(work)-1][0], work[len(work)-1][1])
		if work = work[:len(work)-1]; x == y || ir.IsConstant(x) {
			continue
		}
		if match.Instr(y) == nil && canReplace(g.f, x, y) {
			g.lead(g.numberOf(x), y, s)
		}
		if !x.HasOneUse() {
			g.replaceIn(s, x, y)
		}
		if truth, ok := y.(*ir.ConstInt); ok && y.Type().IsBool() && match.Instr(x) != nil {
			work = g.consequences(work, match.Instr(x), truth.Value().IsOne(), s)
		}
	}
}

// orient puts the value that lives longer on the right.
func (g *numberer) orient(x, y ir.Value) (replaced, kept ir.Value) {
	_, xIsArg := x.(*ir.Arg)
	_, yIsArg := y.(*ir.Arg)
	if ir.IsConstant(y) {
		return x, y
	}
	if ir.IsConstant(x) || xIsArg && !yIsArg || xIsArg == yIsArg && g.numberOf(x) < g.numberOf(y) {
		return y, x
	}
	return x, y
}

// consequences appends the equalities that follow from the value of a condition.
func (g *numberer) consequences(work [][2]ir.Value, cond *ir.Instr, holds bool, s scope) [][2]ir.Value {
	truth, opposite, split := ir.Bool(cond.Type(), holds), ir.Bool(cond.Type(), !holds), match.LogicalOr
	if holds {
		split = match.LogicalAnd
	}
	if x, y, ok := split(cond); ok {
		return append(work, [2]ir.Value{x, truth}, [2]ir.Value{y, truth})
	}
	if x, ok := match.Not(cond); ok {
		return append(work, [2]ir.Value{x, opposite})
	}
	if cond.Is(ir.OpTrunc) && cond.Has(ir.NUW) {
		return append(work, [2]ir.Value{cond.Operand(0), fold.IntCast(g.layout, truth, cond.Operand(0).Type(), false)})
	}
	if !cond.Op().IsCompare() {
		return work
	}
	x, y := cond.Operand(0), cond.Operand(1)
	if provesIdentity(cond, holds) {
		work = append(work, [2]ir.Value{x, y})
	}
	inverse := g.numberOfKey(g.keys.Comparison(cond.Op(), cond.Predicate().Inverse(), cond.Type(), g.numberOf(x), g.numberOf(y)))
	at := s.to
	if s.assume != nil {
		at = s.assume.Block()
	}
	if existing := match.Instr(g.leader(inverse, at)); existing != nil {
		g.replaceIn(s, existing, opposite)
	}
	g.lead(inverse, opposite, s)
	return work
}

// provesIdentity reports whether a comparison with this result has operands that nothing can tell apart.
func provesIdentity(compare *ir.Instr, holds bool) bool {
	p := compare.Predicate()
	if !holds {
		p = p.Inverse()
	}
	if p != ir.FloatOEQ && (p != ir.FloatUEQ || !compare.Has(ir.NoNaNs)) {
		return p == ir.IntEQ
	}
	// The two zeros are equal, and so may a denormal be to them.
	return slices.ContainsFunc(compare.OperandList(), func(v ir.Value) bool {
		n, ok := match.Float(v)
		return ok && ir.FPClass(n.Class())&(ir.FPZero|ir.FPSubnormal) == 0
	})
}

// lead makes v stand for a class within a scope.
func (g *numberer) lead(n exprkey.Number, v ir.Value, s scope) {
	if s.assume != nil {
		// The rest of the assumption's block is visited next, and all that comes before has been.
		for _, child := range g.tree.Children(s.assume.Block()) {
			g.addLeader(n, v, child)
		}
	} else if s.to.SinglePred() != nil {
		g.addLeader(n, v, s.to)
	}
}

func (g *numberer) covers(s scope, use *ir.Use) bool {
	if s.assume != nil {
		return g.tree.AvailableAtUse(s.assume, use)
	}
	return g.tree.EdgeDominatesUse(s.from, s.to, use)
}

func (g *numberer) replaceIn(s scope, x, y ir.Value) {
	everywhere := canReplace(g.f, x, y)
	replace := func(use *ir.Use) {
		user := use.User()
		if g.covers(s, use) && !user.IsLifetimeMarker() && user.Intrinsic() != intrinsic.FakeUse && (everywhere || seesOnlyAddress(user, 3)) {
			use.Set(y)
		}
	}
	const maxUses, maxInstrs = 256, 256
	if x.(interface{ HasMoreUsesThan(int) bool }).HasMoreUsesThan(maxUses) {
		// A value that many branches test would be searched once for each, so only the start of the scope is.
		in := s.assume
		if in == nil {
			in = s.to.FirstNonPhi()
		}
		for n := 0; in != nil && n < maxInstrs; in, n = in.Next(), n+1 {
			if i := in.OperandIndex(x); i >= 0 {
				replace(in.Use(i))
			}
		}
		return
	}
	for use := range ir.Uses(x) {
		replace(use)
	}
}

// canReplace reports whether a value may be replaced by an equal one. Equal pointers may differ in what they can access.
func canReplace(f *ir.Function, x, y ir.Value) bool {
	if !x.Type().Scalar().IsPtr() {
		return true
	}
	if ir.IsZero(y) || ir.IsConstant(y) && facts.In(f).Dereferenceable(y, 1, 1) {
		return true
	}
	if facts.UnderlyingObject(x) == facts.UnderlyingObject(y) {
		return true
	}
	p, q := facts.UnderlyingObjects(x), facts.UnderlyingObjects(y)
	return len(p) == 1 && len(q) == 1 && p[0] == q[0]
}

// seesOnlyAddress reports whether nothing is accessed through the pointer operands of an instruction.
func seesOnlyAddress(in *ir.Instr, depth int) bool {
	switch in.Op() {
	case ir.OpICmp, ir.OpPtrToInt, ir.OpPtrToAddr:
		return true
	case ir.OpPhi, ir.OpSelect:
		if depth == 0 || in.HasMoreUsesThan(4) {
			return false
		}
		for user := range in.Users() {
			if user != in && !seesOnlyAddress(user, depth-1) {
				return false
			}
		}
		return true
	}
	return false
}

// cutOff marks what only an edge that is never taken leads to. The blocks stay, but their values no longer count in phis.
func (g *numberer) cutOff(from, to *ir.Block) {
	if g.info(to).dead {
		return
	}
	if to.SinglePred() == nil {
		if to = g.splitEdge(from, to); to == nil {
			return
		}
	}
	var frontier []*ir.Block
	for work := []*ir.Block{to}; len(work) > 0; {
		root := work[len(work)-1]
		if work = work[:len(work)-1]; g.info(root).dead || !g.tree.Reachable(root) {
			continue
		}
		dead := g.tree.Subtree(root)
		for _, b := range dead {
			g.info(b).dead = true
		}
		for _, b := range dead {
			for succ := range b.Succs {
				if g.hasLivePred(succ) {
					frontier = append(frontier, succ)
				} else {
					work = append(work, succ)
				}
			}
		}
	}
	for _, b := range frontier {
		g.poisonDeadEdges(b)
	}
}

func (g *numberer) hasLivePred(b *ir.Block) bool {
	for pred := range b.Preds {
		if !g.info(pred).dead {
			return true
		}
	}
	return false
}

func (g *numberer) poisonDeadEdges(b *ir.Block) {
	if g.info(b).dead {
		return
	}
	for _, pred := range b.PredList() {
		if !g.info(pred).dead {
			continue
		}
		for phi := range b.Phis {
			if !ir.IsPoison(phi.IncomingFor(pred)) {
				phi.SetIncomingFor(pred, ir.Poison(phi.Type()))
			}
		}
		if pred.NumSuccs() > 1 {
			g.splitEdge(pred, b)
		}
	}
}
