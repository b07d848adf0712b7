package gvn

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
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
		return // They still say something.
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
		// Only a constant or an argument is available throughout the scope, as a leader must be.
		if match.Instr(y) == nil && canReplace(g.f, x, y) && !mayBeApproximate(x) {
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

// mayBeApproximate reports whether a fast-math flag lets v differ from the other values of its class.
func mayBeApproximate(v ir.Value) bool {
	const licences = ir.FastMath &^ (ir.NoNaNs | ir.NoInfs)
	return v.Type().Scalar().IsFloat() && match.Flags(v)&licences != 0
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
		wide := cond.Operand(0) // It has no other bits.
		return append(work, [2]ir.Value{wide, fold.IntCast(g.layout, truth, wide.Type(), false)})
	}
	if !cond.Op().IsCompare() {
		return work
	}
	x, y := cond.Operand(0), cond.Operand(1)
	// In a coroutine, the address of a thread-local variable may be another by the time of a use.
	if provesIdentity(cond, holds) && !alias.DependsOnThread(cond) {
		work = append(work, [2]ir.Value{x, y})
	}
	// The inverse comparison has the opposite result, whether it has been computed already or comes later.
	key := g.keys.Comparison(cond.Op(), cond.Predicate().Inverse(), cond.Type(), g.numberOf(x), g.numberOf(y))
	inverse := g.numberOfKey(key)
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
		return p == ir.IntEQ && !isWiderThanAddress(compare.Layout(), compare.Operand(0).Type().Scalar())
	}
	if hasRedundantEncodings(compare.Operand(0).Type().Scalar()) {
		return false
	}
	// The two zeros are equal, and so may a denormal be to them.
	return slices.ContainsFunc(compare.OperandList(), func(v ir.Value) bool {
		n, ok := match.Float(v)
		return ok && ir.FPClass(n.Class())&(ir.FPZero|ir.FPSubnormal) == 0
	})
}

// isWiderThanAddress reports whether t is a pointer with further bits beside its address, which icmp ignores.
func isWiderThanAddress(layout *ir.DataLayout, t *ir.Type) bool {
	return t.IsPtr() && layout.IndexBits(t.AddrSpace()) < layout.ScalarBits(t)
}

// hasRedundantEncodings reports whether equal numbers of a type, other than zero, can differ in their bits.
func hasRedundantEncodings(t *ir.Type) bool { return t.Format() == apfloat.PPCDoubleDouble }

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

// replaceIn gives the uses of x within a scope the equal value y, as far as they cannot tell the two apart.
func (g *numberer) replaceIn(s scope, x, y ir.Value) {
	everywhere := canReplace(g.f, x, y)
	replace := func(use *ir.Use) {
		user := use.User()
		if user.IsLifetimeMarker() || user.Intrinsic() == intrinsic.FakeUse || !g.covers(s, use) {
			return
		}
		if everywhere || seesOnlyAddress(user, maxMergeDepth) || g.readsConstantAt(user, y) {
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

// canReplace reports whether a value may be replaced by an equal one. Equal pointers may differ in their provenance:
// the end of one object may be the start of the next, and only one of the two pointers may access each.
func canReplace(f *ir.Function, x, y ir.Value) bool {
	t := x.Type().Scalar()
	if !t.IsPtr() {
		return true
	}
	if ir.IsZero(y) && facts.NullStandsAlone(f, t) {
		return true
	}
	if facts.UnderlyingObject(x) == facts.UnderlyingObject(y) {
		return true
	}
	p, q := facts.UnderlyingObjects(x), facts.UnderlyingObjects(y)
	return len(p) == 1 && len(q) == 1 && p[0] == q[0]
}

// readsConstantAt reports whether in, with the equal ptr for its address, would only load from constant memory such as
// a table of virtual functions. A pointer that may be loaded from belongs to the object that lies there, and without
// writes, noalias does not mind which pointer is used.
func (g *numberer) readsConstantAt(in *ir.Instr, ptr ir.Value) bool {
	global, ok := facts.UnderlyingObject(ptr).(*ir.Variable)
	if !ok || !global.IsConstant() {
		return false
	}
	if in.Is(ir.OpGEP) && in.HasOneUse() && hasConstantIndices(in) {
		operands := in.OperandList()
		operands[0] = ptr
		entry := simplify.With(facts.In(g.f)).WithOperands(in, operands)
		return entry != nil && in.SoleUser().Is(ir.OpLoad) && g.readsConstantAt(in.SoleUser(), entry)
	}
	return in.Is(ir.OpLoad) && facts.In(g.f).CanAccess(ptr, in.Type(), 1)
}

// These bound the phis and selects that [seesOnlyAddress] follows.
const (
	maxMergeDepth = 3
	maxMergeUses  = 4
)

// seesOnlyAddress reports whether nothing is accessed with the provenance of an instruction's pointer operands.
func seesOnlyAddress(in *ir.Instr, depth int) bool {
	switch in.Op() {
	case ir.OpICmp, ir.OpPtrToAddr:
		return true
	case ir.OpPtrToInt:
		return isOnlyMeasured(in)
	case ir.OpPhi, ir.OpSelect:
		if depth == 0 || in.HasMoreUsesThan(maxMergeUses) {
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

// isOnlyMeasured reports whether the result of a ptrtoint is only compared, or subtracted to give the distance between
// two pointers. Any other use may lead to an inttoptr, which needs the provenance that the ptrtoint exposes.
func isOnlyMeasured(number *ir.Instr) bool {
	if number.HasMoreUsesThan(maxMergeUses) {
		return false
	}
	for user := range number.Users() {
		isDistance := user.Is(ir.OpSub) &&
			match.Opcode(user.Operand(0)) == ir.OpPtrToInt && match.Opcode(user.Operand(1)) == ir.OpPtrToInt
		if !isDistance && !user.Is(ir.OpICmp) {
			return false
		}
	}
	return true
}
