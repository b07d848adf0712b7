package rewrite

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
)

// This file builds random code in the shape of a pattern. It does not look at the rule's conditions: the caller tries
// instances until the rule applies. Where that would take too long, the rule carries an example.

// Variant narrows the instances of a rule. Its zero value leaves everything to chance.
type Variant struct {
	// Width is that of the integers, unless an example of the rule asks for another.
	Width int
	// Lanes is 1 for scalars, and otherwise the length of all vectors.
	Lanes int
	// Holes puts poison and undef lanes into some of the constants of a vector instance.
	Holes bool
}

// example steers instances towards what a rule's conditions ask for.
type example struct {
	width  int
	types  map[int8]string // by slot, as in the name of an intrinsic: i8, f32, v2i8
	shapes map[int8]*node  // by slot, the pattern of the value
}

// instance is the state of one attempt, which gives up by setting failed.
type instance struct {
	*rand.Rand
	Variant
	example
	ctx    *ir.Context
	b      *ir.Builder
	failed bool

	bound      [maxSlots]ir.Value
	predicates map[int8]ir.Predicate
	constants  []apint.Int
	params     []parameter
	shared     []ir.Value // the values that get a second use
	shares     int        // of 4, how many of the values that may have a second use do
}

// Instance makes an empty function return a random value in the shape of the rule's pattern, and gives it the type
// that this needs. The root is nil if the types that were drawn do not fit. To the shared values the caller may give a
// second use, without which an earlier rule would often take the case.
func (r *Rule) Instance(f *ir.Function, seed uint64, v Variant) (root *ir.Instr, shared []ir.Value) {
	g := &instance{Rand: rand.New(rand.NewPCG(seed, 1)), Variant: v, ctx: f.Context()}
	g.predicates, g.shares = map[int8]ir.Predicate{}, pick(g, 0, 0, 1, 2, 4)
	if examples := r.body().examples; len(examples) > 0 && !g.oneIn(4) {
		g.example = pick(g, examples...)
	}
	if g.width != 0 {
		g.Width = g.width
	} else if g.Width == 0 {
		g.Width = pick(g, 4, 4, 4, 5, 8, 8, 8, 1, 2, 16, 16, 32)
	}
	if g.Lanes == 0 {
		g.Lanes = pick(g, 1, 1, 1, 2)
	}
	g.b = ir.AtEnd(f.NewBlock(""))
	root, _ = g.build(r.pattern, g.typeFor(r.pattern)).(*ir.Instr)
	if g.failed || root == nil {
		return nil, nil
	}
	g.finish(f, root)
	return root, slices.DeleteFunc(g.shared, func(v ir.Value) bool { return v == ir.Value(root) })
}

func pick[T any](g *instance, choices ...T) T { return choices[g.IntN(len(choices))] }

// oneIn reports true once in n times.
func (g *instance) oneIn(n int) bool { return g.IntN(n) == 0 }

// finish ends the function, and gives it the parameters for which placeholders have stood so far.
func (g *instance) finish(f *ir.Function, root *ir.Instr) {
	types := make([]*ir.Type, len(g.params))
	for i, p := range g.params {
		types[i] = p.placeholder.Type()
	}
	f.SetSignature(g.ctx.Func(root.Type(), types, false))
	g.b.Ret(root)
	for i, p := range g.params {
		p.placeholder.ReplaceAndErase(f.Arg(i))
		f.AddAttrs(ir.Slot(i), p.attrs...)
	}
}

// build makes a value of type t in the shape of n, or the value that its name already has.
func (g *instance) build(n *node, t *ir.Type) ir.Value {
	var v ir.Value
	switch {
	case g.failed:
	case n.slot != noSlot && g.bound[n.slot] != nil:
		v = g.bound[n.slot]
	case n.slot != noSlot && g.shapes[n.slot] != nil:
		v = g.build(g.shapes[n.slot], t)
	default:
		v = g.buildShape(n, t)
		if mayShare(n, v) && g.IntN(4) < g.shares {
			g.shared = append(g.shared, v)
		}
	}
	if v == nil || v.Type() != t {
		g.failed = true
		return ir.Poison(t)
	}
	if n.slot != noSlot {
		g.bound[n.slot] = v
	}
	return v
}

// mayShare reports whether the value for a node can have a second use. A zero that nsz leaves open does not get one:
// its sign is insignificant, so a rule may let two users disagree on it.
func mayShare(n *node, v ir.Value) bool {
	in, computed := v.(*ir.Instr)
	return computed && n.opcodes() != nil && n.uses != oneUse && !in.Has(ir.NoSignedZeros)
}

func (g *instance) buildShape(n *node, t *ir.Type) ir.Value {
	flags := n.needed
	if g.oneIn(2) {
		flags |= ir.Flags(g.Uint32()) & (ir.PoisonFlags | ir.NoSignedZeros)
		flags |= ir.AllowReciprocal.If(g.oneIn(8) && n.op == ir.OpFDiv)
	}
	switch n.kind {
	case nodeAny, nodeName:
		return g.leaf(n, t)
	case nodeLiteral, nodeComputed:
		return g.withHoles(g.fixed(n, t))
	case nodeEither:
		return g.build(pick(g, n.args...), t)
	case nodeBinary, nodeAddLike:
		return g.binary(n, t, flags)
	case nodeLogical:
		return g.logical(n)
	case nodeCompare:
		return g.compare(n, t, flags)
	case nodeSelect:
		return g.b.Select(g.build(n.args[0], t.WithBits(1)), g.build(n.args[1], t), g.build(n.args[2], t), flags)
	case nodeUnary:
		return g.unary(n, t, flags)
	case nodeExtract:
		result := t
		if n.index == 1 {
			result = g.typeAmong(n.args, g.integer(g.Width))
		}
		if result.IsStruct() {
			result = result.At(0)
		}
		return g.b.ExtractValue(g.build(n.args[0], g.ctx.Struct(result, result.WithBits(1))), int(n.index))
	}
	return g.call(n, t, flags)
}

func (g *instance) binary(n *node, t *ir.Type, flags ir.Flags) ir.Value {
	if !appliesTo(n.op, t) {
		return nil
	}
	x, y := g.build(n.args[0], t), g.build(n.args[1], t)
	if n.op.IsCommutative() && !ir.IsConstant(y) && g.oneIn(4) {
		x, y = y, x
	}
	if n.kind == nodeAddLike && g.oneIn(3) {
		return g.b.Or(x, y, ir.Disjoint)
	}
	return g.b.Binary(n.op, x, y, flags)
}

func (g *instance) logical(n *node) ir.Value {
	x, y := g.build(n.args[0], g.integer(1)), g.build(n.args[1], g.integer(1))
	if g.oneIn(4) {
		x, y = y, x
	}
	switch {
	case g.oneIn(3):
		return g.b.Binary(n.op, x, y)
	case n.op == ir.OpAnd:
		return g.b.LogicalAnd(x, y)
	}
	return g.b.LogicalOr(x, y)
}

func (g *instance) compare(n *node, result *ir.Type, flags ir.Flags) ir.Value {
	operands := g.integer(g.Width)
	if n.op == ir.OpFCmp {
		operands = g.float()
	}
	t := g.typeAmong(n.args[:2], operands)
	if t.Scalar().IsFloat() != (n.op == ir.OpFCmp) || t.IsStruct() || t.WithBits(1) != result {
		return nil
	}
	flags &^= ir.SameSign.If(!g.oneIn(4))
	return g.b.Cmp(g.predicate(n), g.build(n.args[0], t), g.build(n.args[1], t), flags)
}

func (g *instance) predicate(compare *node) ir.Predicate {
	relation := compare.args[2]
	if relation.kind == nodeLiteral {
		return relation.literal.predicate()
	}
	pred, chosen := g.predicates[relation.slot]
	for !chosen {
		pred = ir.IntEQ + ir.Predicate(g.IntN(int(ir.IntSLE-ir.IntEQ)+1))
		if compare.op == ir.OpFCmp {
			pred = ir.FloatOEQ + ir.Predicate(g.IntN(int(ir.FloatUNE-ir.FloatOEQ)+1))
		}
		g.predicates[relation.slot], chosen = pred, inPredicateClass(pred, relation.class)
	}
	return pred
}

func (g *instance) unary(n *node, t *ir.Type, flags ir.Flags) ir.Value {
	from := g.typeAmong(n.args, g.sourceType(n.op, t))
	if !converts(n.op, from, t) {
		return nil
	}
	return g.b.InsertFolded(ir.NewInstr(n.op, t, g.build(n.args[0], from)), flags)
}

func (g *instance) call(n *node, t *ir.Type, flags ir.Flags) ir.Value {
	uniform, sameResult := uniformArgs(n)
	operand := t
	switch {
	case t.IsStruct():
		operand = t.At(0)
	case n.id == intrinsic.IsFPClass:
		operand = g.typeAmong(uniform, g.float())
	case !sameResult:
		operand = g.typeAmong(uniform, g.integer(g.Width))
	}
	if !takes(n.id, operand) || !sameResult && n.id != intrinsic.IsFPClass && t.Bits() == 1 {
		return nil
	}
	var args []ir.Value
	for _, arg := range uniform {
		args = append(args, g.build(arg, operand))
	}
	if len(args) < len(n.args) {
		args = append(args, g.extraArg(n, operand))
	}
	types := make([]*ir.Type, len(args))
	for i, arg := range args {
		types[i] = arg.Type()
	}
	overloads, ok := ir.IntrinsicOverloads(n.id, g.ctx.Func(t, types, false))
	if !ok || !sameResult && !t.IsStruct() && t.Len() != operand.Len() {
		return nil
	}
	call := g.b.CallIntrinsic(n.id, overloads, args...)
	call.AddFlags(flags)
	return call
}

// extraArg makes the last argument of an intrinsic, if that has a type of its own.
func (g *instance) extraArg(call *node, first *ir.Type) ir.Value {
	n, t := call.args[1], extraArgType(g.ctx, call.id)
	switch call.id {
	case intrinsic.Ldexp:
		return g.build(n, first.WithBits(32))
	case intrinsic.PtrMask:
		return g.build(n, first.WithBits(64))
	case intrinsic.Powi:
		return g.build(n, t)
	}
	if n.kind == nodeLiteral || n.slot != noSlot && g.bound[n.slot] != nil {
		return g.build(n, t)
	}
	// The argument must be a constant: a flag, or a set of the ten classes of number.
	v := ir.Int(t, int64(g.IntN(1<<min(t.Bits(), 10))))
	if n.slot != noSlot {
		g.bound[n.slot] = v
	}
	return v
}

// fixed makes the constant that the pattern spells out.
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

// withHoles sometimes turns the last lane of a constant vector into poison or undef.
func (g *instance) withHoles(v ir.Value) ir.Value {
	if v == nil || !g.Holes || !v.Type().IsVector() || !g.oneIn(2) {
		return v
	}
	t := v.Type()
	lanes := slices.Repeat([]ir.Constant{ir.Element(v.(ir.Constant), 0)}, t.Len())
	lanes[t.Len()-1] = pick(g, ir.Poison(t.Elem()), ir.Poison(t.Elem()), ir.Undef(t.Elem()))
	return ir.Vector(lanes...)
}

// leaf makes a constant, a parameter, or a small expression about which something is known.
func (g *instance) leaf(n *node, t *ir.Type) ir.Value {
	switch {
	case t.IsStruct():
		return nil
	case isConstantClass(n.class) || g.oneIn(16):
		return g.withHoles(g.constant(t, n.class == 'K'))
	case t.Scalar().IsBool() && g.oneIn(4):
		operands := t.WithBits(8)
		return g.b.Cmp(pick(g, ir.IntEQ, ir.IntULT, ir.IntSGT), g.parameter(operands), g.parameter(operands))
	case !t.Scalar().IsInt():
		return g.parameter(t)
	}
	switch v := g.parameter(t); g.IntN(24) {
	case 0:
		return g.b.And(v, g.constant(t, false))
	case 1:
		return g.b.Or(v, g.constant(t, false))
	case 2:
		return g.b.Shl(ir.Int(t, 1), v)
	case 3:
		return g.b.LShr(ir.AllOnes(t), v)
	case 4:
		return g.b.Not(v)
	default:
		return v
	}
}

// parameter is one of the function to be.
type parameter struct {
	placeholder *ir.Instr
	attrs       []ir.Attr
}

// parameter makes a value about which attributes sometimes say something.
func (g *instance) parameter(t *ir.Type) ir.Value {
	p := parameter{placeholder: g.b.Insert(ir.NewInstr(ir.OpFreeze, t, ir.Poison(t)))}
	if g.oneIn(3) {
		p.attrs = append(p.attrs, ir.AttrNoUndef.Attr())
	}
	switch w := t.Bits(); {
	case !g.oneIn(3):
	case t.Scalar().IsFloat():
		excluded := pick(g, ir.FPNaN, ir.FPInf, ir.FPNegZero, ir.FPNaN|ir.FPNegative, ir.FPNaN|ir.FPPositive)
		p.attrs = append(p.attrs, ir.AttrNoFPClass.With(uint64(excluded)))
	case w > 2:
		zero, one, least, small := apint.Zero(w), apint.One(w), apint.SignedMin(w), apint.OneBit(w, 1+g.IntN(w-2))
		bounds := pick(g, [][2]apint.Int{
			{zero, least}, {one, least}, {least, zero}, {one, zero}, {zero, small}, {small.Neg(), small},
		}...)
		p.attrs = append(p.attrs, ir.RangeAttr(bounds[0], bounds[1]))
	}
	g.params = append(g.params, p)
	return p.placeholder
}

func (g *instance) constant(t *ir.Type, mayVary bool) ir.Value {
	lane := func() ir.Constant {
		switch scalar := t.Scalar(); {
		case scalar.IsFloat():
			smallest := apfloat.SmallestNormal(t.Format(), false).Float64()
			negativeZero := math.Copysign(0, -1)
			return ir.Float(scalar, pick(g, 0, 1, -1, 2, -2, 2, -2, 0.5, 3, 10, smallest, math.Inf(1), negativeZero))
		case scalar.IsInt():
			return ir.IntOf(scalar, g.number(t.Bits()))
		default:
			return ir.Zero(scalar)
		}
	}
	if t.IsVector() && mayVary && g.oneIn(4) {
		lanes := make([]ir.Constant, t.Len())
		for i := range lanes {
			lanes[i] = lane()
		}
		return ir.Vector(lanes...)
	}
	return ir.Splat(t, lane())
}

// number prefers the values, and the relations to earlier ones, that conditions ask for.
func (g *instance) number(w int) apint.Int {
	k := g.IntN(w)
	amount := apint.New(w, uint64(k))
	n := pick(g, apint.New(w, g.Uint64()), amount, amount, apint.New(w, uint64(w/2)), apint.New(w, uint64(w)),
		apint.OneBit(w, k), apint.LowBits(w, k+1), apint.HighBits(w, k+1))
	if len(g.constants) > 0 && g.oneIn(2) {
		old := pick(g, g.constants...).SExtOrTrunc(w)
		power := apint.One(w).Shl(old.ShiftAmount())
		n = pick(g, old, old.Neg(), old.Not(), old.Inc(), old.Dec(), old.Shl(1), power, power.Dec(), power.Neg(),
			apint.AllOnes(w).LShr(old.ShiftAmount()))
	}
	g.constants = append(g.constants, n)
	return n
}
