package rewrite

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
)

// instance builds a random function that has the shape of a pattern. It gives up by setting failed.
type instance struct {
	*rand.Rand
	b         *ir.Builder
	ctx       *ir.Context
	width     int
	bound     [maxSlots]ir.Value
	preds     map[int8]ir.Predicate
	constants []apint.Int
	args      int
	failed    bool
}

const instanceArgs = 8

// newInstance returns the root, or nil. Each parameter is an i32 that is cut down to the type that its variable needs.
func newInstance(m *ir.Module, r *rule, seed uint64) (root *ir.Instr, args int) {
	g := &instance{Rand: rand.New(rand.NewPCG(seed, 1)), ctx: m.Context(), preds: map[int8]ir.Predicate{}}
	g.width = pick(g, 4, 4, 4, 4, 3, 8, 8, 1, 2, 16, 32)
	t := g.typeFor(r.pattern)
	params := make([]*ir.Type, instanceArgs)
	for i := range params {
		params[i] = g.ctx.Int(32)
	}
	f := m.NewFunction("", g.ctx.Func(t, params, false))
	g.b = ir.AtEnd(f.NewBlock(""))
	v := g.build(r.pattern, t)
	if g.failed {
		return nil, 0
	}
	g.b.Ret(v)
	return v.(*ir.Instr), g.args
}

func pick[T any](g *instance, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *instance) fail(t *ir.Type) ir.Value { g.failed = true; return ir.Poison(t) }

func isFloatNode(n *node) bool {
	switch n.kind {
	case nodeLiteral:
		return n.literal.kind == termReal || n.literal.kind == termAnyZero
	case nodeSelect:
		return isFloatNode(n.args[1]) || isFloatNode(n.args[2])
	case nodeEither:
		return isFloatNode(n.args[0])
	case nodeIntrinsic:
		return n.id != intrinsic.IsFPClass && takesFloats(n.id)
	}
	return n.op == ir.OpSIToFP || n.op == ir.OpUIToFP || n.op.AllowedFlags() == ir.FastMath && n.op != ir.OpFCmp
}

func takesFloats(id intrinsic.ID) bool {
	switch id {
	case intrinsic.Fabs, intrinsic.CopySign, intrinsic.Floor, intrinsic.Ceil, intrinsic.Trunc, intrinsic.Sqrt, intrinsic.FMA,
		intrinsic.Minimum, intrinsic.Maximum, intrinsic.IsFPClass:
		return true
	}
	return false
}

// typeFor chooses a type that n can have.
func (g *instance) typeFor(n *node) *ir.Type {
	switch {
	case n.slot != noSlot && g.bound[n.slot] != nil:
		return g.bound[n.slot].Type()
	case n.kind == nodeCompare, n.kind == nodeLogical, n.kind == nodeExtract && n.index == 1:
		return g.ctx.Bool()
	case isFloatNode(n):
		return g.ctx.Float(pick(g, apfloat.Half, apfloat.Single))
	case n.kind == nodeBinary && n.op.IsBitwise() && (n.args[0].kind == nodeCompare || n.args[1].kind == nodeCompare):
		return g.ctx.Bool()
	case n.kind == nodeSelect && (isBoolLiteral(n.args[1]) || isBoolLiteral(n.args[2])):
		return g.ctx.Bool()
	}
	return g.ctx.Int(g.width)
}

func isBoolLiteral(n *node) bool { return n.kind == nodeLiteral && n.literal.kind == termBool }

func (g *instance) build(n *node, t *ir.Type) ir.Value {
	if n.slot != noSlot && g.bound[n.slot] != nil {
		if g.bound[n.slot].Type() != t {
			return g.fail(t)
		}
		return g.bound[n.slot]
	}
	v := g.buildShape(n, t)
	if v == nil || v.Type() != t {
		return g.fail(t)
	}
	if n.slot != noSlot {
		g.bound[n.slot] = v
	}
	return v
}

func (g *instance) buildShape(n *node, t *ir.Type) ir.Value {
	if n.needed&ir.FastMath&^ir.PoisonFlags != 0 {
		return nil // The result may differ by design.
	}
	flags := n.needed
	if g.IntN(2) == 0 {
		flags |= ir.Flags(g.Uint32()) & ir.PoisonFlags
	}
	switch n.kind {
	case nodeAny, nodeName:
		return g.leaf(n, t)
	case nodeLiteral, nodeComputed:
		return g.fixed(n, t)
	case nodeEither:
		return g.build(pick(g, n.args...), t)
	case nodeBinary, nodeAddLike:
		if t.IsFloat() != isFloatNode(n) || t.IsStruct() {
			return nil
		}
		if n.kind == nodeAddLike && g.IntN(3) == 0 {
			return g.b.Or(g.build(n.args[0], t), g.build(n.args[1], t), ir.Disjoint)
		}
		return g.b.Binary(n.op, g.build(n.args[0], t), g.build(n.args[1], t), flags)
	case nodeLogical:
		return g.logical(n)
	case nodeCompare:
		return g.compare(n, flags)
	case nodeSelect:
		return g.b.Select(g.build(n.args[0], g.ctx.Bool()), g.build(n.args[1], t), g.build(n.args[2], t), flags)
	case nodeUnary:
		return g.unary(n, t, flags)
	case nodeExtract:
		return g.b.ExtractValue(g.build(n.args[0], g.ctx.Struct(g.ctx.Int(g.width), g.ctx.Bool())), int(n.index))
	}
	return g.call(n, t, flags)
}

func (g *instance) logical(n *node) ir.Value {
	x, y := g.build(n.args[0], g.ctx.Bool()), g.build(n.args[1], g.ctx.Bool())
	switch g.IntN(3) {
	case 0:
		return g.b.Binary(n.op, x, y)
	case 1:
		x, y = y, x
	}
	if n.op == ir.OpAnd {
		return g.b.LogicalAnd(x, y)
	}
	return g.b.LogicalOr(x, y)
}

func (g *instance) compare(n *node, flags ir.Flags) ir.Value {
	t, relation := g.typeFor(n.args[0]), n.args[2]
	if n.op == ir.OpFCmp && !t.IsFloat() {
		t = g.ctx.Float(apfloat.Single)
	}
	pred, known := g.preds[relation.slot]
	if relation.kind == nodeLiteral {
		pred, known = relation.literal.predicate(), true
	}
	for !known {
		pred = ir.Predicate(1 + g.IntN(int(ir.IntSLE)))
		known = pred.IsInt() == (n.op == ir.OpICmp) && inPredicateClass(pred, relation.class) && pred != ir.FloatTrue
		g.preds[relation.slot] = pred
	}
	if t.IsFloat() == pred.IsInt() {
		return nil
	}
	return g.b.Cmp(pred, g.build(n.args[0], t), g.build(n.args[1], t), flags&^ir.SameSign.If(g.IntN(3) > 0))
}

func (g *instance) unary(n *node, t *ir.Type, flags ir.Flags) ir.Value {
	w, from := t.Bits(), t
	switch n.op {
	case ir.OpZExt, ir.OpSExt:
		from = g.ctx.Int(max(pick(g, 1, w/2, w/2, w-1), 1))
	case ir.OpTrunc:
		from = g.ctx.Int(min(pick(g, w+1, 2*w, 2*w, 4*w), 32))
	case ir.OpSIToFP, ir.OpUIToFP:
		from = g.ctx.Int(pick(g, 1, 8, 12, 16, 32))
	case ir.OpFPExt:
		from = g.ctx.Float(apfloat.Half)
	case ir.OpFPTrunc, ir.OpFPToSI, ir.OpFPToUI:
		from = g.ctx.Float(apfloat.Single)
	case ir.OpBitCast:
		if from = g.ctx.Int(w); t.IsInt() {
			from = g.ctx.Float(pick(g, apfloat.Half, apfloat.Single))
		}
	case ir.OpPtrToInt, ir.OpIntToPtr:
		return nil
	}
	if arg := n.args[0]; arg.slot != noSlot && g.bound[arg.slot] != nil && g.bound[arg.slot].Type().Kind() == from.Kind() {
		from = g.bound[arg.slot].Type()
	}
	if t.IsFloat() != isFloatNode(n) && n.op != ir.OpBitCast || n.op.IsCast() && (from == t || resizeOp(n.op, from, t) != n.op) {
		return nil
	}
	return g.b.InsertFolded(ir.NewInstr(n.op, t, g.build(n.args[0], from)), flags)
}

func (g *instance) call(n *node, t *ir.Type, flags ir.Flags) ir.Value {
	uniform, sameResult := uniformArgs(n)
	if !sameResult {
		t = g.ctx.Int(g.width)
	}
	overloads := []*ir.Type{t}
	if n.id == intrinsic.SCmp || n.id == intrinsic.UCmp {
		overloads = append(overloads, t)
	}
	if t.IsFloat() != takesFloats(n.id) || !t.IsFloat() && !takesIntegers(n.id) || n.id == intrinsic.Bswap && t.Bits()%16 != 0 ||
		len(overloads) == 2 && t.Bits() < 2 {
		return nil
	}
	var args []ir.Value
	for _, arg := range uniform {
		args = append(args, g.build(arg, t))
	}
	if len(uniform) < len(n.args) {
		var flag ir.Value = ir.Bool(g.ctx.Bool(), g.IntN(2) == 0)
		if last := n.args[1]; last.kind == nodeLiteral || last.slot != noSlot && g.bound[last.slot] != nil {
			flag = g.build(last, g.ctx.Bool())
		} else if last.slot != noSlot {
			g.bound[last.slot] = flag
		}
		args = append(args, flag)
	}
	call := g.b.CallIntrinsic(n.id, overloads, args...)
	call.SetFlags(flags)
	return call
}

func (g *instance) fixed(n *node, t *ir.Type) ir.Value {
	if n.kind == nodeLiteral && n.literal.kind == termAnyZero {
		return realTerm(pick(g, 0, math.Copysign(0, -1))).asValue(t)
	}
	m := Machine{working: t}
	for i, v := range g.bound {
		m.slots[i] = valueTerm(v)
	}
	if n.kind == nodeComputed {
		n = n.args[0]
	}
	return m.eval(n, t).asValue(t)
}

// leaf makes a constant or a parameter, about which something is sometimes known.
func (g *instance) leaf(n *node, t *ir.Type) ir.Value {
	if t.IsStruct() || g.args == instanceArgs {
		return nil
	}
	if isConstantClass(n.class) || g.IntN(12) == 0 {
		if t.IsFloat() {
			return ir.Float(t, pick(g, 0, 1, -1, 2, -2, 0.5, 3, math.Inf(1), math.Copysign(0, -1)))
		}
		return g.constant(t)
	}
	v := g.b.Trunc(g.b.Block().Func().Arg(g.args), g.ctx.Int(t.Bits()))
	if g.args++; t.IsFloat() {
		return g.b.BitCast(v, t)
	}
	switch g.IntN(14) {
	case 0, 1:
		return g.b.And(v, g.constant(t))
	case 2:
		return g.b.Or(v, g.constant(t))
	case 3:
		return g.b.Shl(ir.Int(t, 1), v)
	case 4:
		return g.b.LShr(ir.AllOnes(t), v)
	case 5:
		return g.b.Not(v)
	}
	return v
}

// constant prefers the values, and the relations to earlier ones, that conditions ask for.
func (g *instance) constant(t *ir.Type) ir.Value {
	w := t.Bits()
	k := g.IntN(w)
	n := pick(g, apint.New(w, g.Uint64()), apint.New(w, uint64(k)), apint.New(w, uint64(k)), apint.OneBit(w, k), apint.LowBits(w, k+1), apint.HighBits(w, k+1))
	if len(g.constants) > 0 && g.IntN(2) == 0 {
		old := pick(g, g.constants...).SExtOrTrunc(w)
		n = pick(g, old, old.Neg(), old.Not(), old.Inc(), old.Dec(), old.Shl(1), apint.One(w).Shl(old.ShiftAmount()), apint.AllOnes(w).LShr(old.ShiftAmount()))
	}
	g.constants = append(g.constants, n)
	return ir.IntOf(t, n)
}

func takesIntegers(id intrinsic.ID) bool {
	name := strings.TrimPrefix(id.String(), "llvm.")
	return strings.HasSuffix(name, ".sat") || strings.HasSuffix(name, ".overflow") ||
		slices.Contains(strings.Fields("abs bswap bitreverse ctlz cttz ctpop fshl fshr smin smax umin umax scmp ucmp"), name)
}
