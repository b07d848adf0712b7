package encode

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/arith"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

func (s *side) intrinsic(c *site) value {
	id, args := c.in.Intrinsic(), c.args
	if s.effectIntrinsic(c) {
		return nil
	}
	switch id {
	case intrinsic.Expect, intrinsic.ExpectWithProbability, intrinsic.SSACopy:
		return s.passFloats(c.in, args[0])
	case intrinsic.PtrMask:
		return generate(len(args[0]), func(i int) scalar { return s.maskPointer(args[0][i], args[1][i]) })
	case intrinsic.IsConstant:
		return value{s.plain(s.anyBits(1, "constant"))}
	case intrinsic.VScale:
		return value{s.vscale(s.width(c.in.Type()))}
	case intrinsic.StepVector:
		t := c.in.Type()
		return generate(len(scalarTypes(t)), func(i int) scalar { return s.plain(s.Int(s.width(t), int64(i))) })
	case intrinsic.MaskedLoad, intrinsic.MaskedGather:
		return s.passFloats(c.in, s.maskedLoad(c))
	}
	if source := arith.Permutation(id); source != nil {
		return s.permute(c, source)
	}
	if arith.Reduction(id) != nil {
		return value{s.reduce(c)}
	}
	if arith.Intrinsic(id) == nil {
		unsupported("@%s", c.callee.Name())
	}
	return s.laneIntrinsic(c, id)
}

// vscale returns the machine's factor for scalable vectors, of which the function may promise bounds.
func (s *side) vscale(width int) scalar {
	const bits = 32
	n, bounds := s.Apply("vscale", bits), s.fn.Attrs().Fn().Int(ir.AttrVScaleRange)
	least, most := int64(bounds>>bits), int64(uint32(bounds))
	s.assume(n.NonZero())
	s.undefinedIf(n.Ult(n.Int(least)).Or(s.Bool(most != 0).And(n.Int(most).Ult(n))))
	s.doubt(s.yes, "vscale") // An optimizer also knows what the target allows.
	return scalar{bits: n.ZExt(width), poison: n.Fits(width, false).Not()}
}

// effectIntrinsic executes an intrinsic that has no result, and reports whether it was one.
func (s *side) effectIntrinsic(c *site) bool {
	switch id := c.in.Intrinsic(); id {
	case intrinsic.Assume:
		s.undefinedIf(s.requireDefined(c.args[0])[0].bits.Not())
		for _, bundle := range c.in.Bundles() {
			s.assumeBundle(bundle)
		}
	case intrinsic.Memcpy, intrinsic.MemcpyInline, intrinsic.Memmove:
		s.refuseVolatile(c)
		s.copyBytes(c.args[0][0], c.args[1][0], c.args[2][0], id == intrinsic.Memmove)
	case intrinsic.Memset, intrinsic.MemsetInline:
		s.refuseVolatile(c)
		s.setBytes(c.args[0][0], c.args[1][0], c.args[2][0])
	case intrinsic.LifetimeStart, intrinsic.LifetimeEnd:
		s.markLifetime(c.args[0][0], id == intrinsic.LifetimeStart)
	case intrinsic.MaskedStore, intrinsic.MaskedScatter:
		s.maskedStore(c)
	case intrinsic.Trap, intrinsic.UBSanTrap:
		s.writesInaccessibleMemory(c)
		token := s.record(&invocation{name: "@" + c.callee.Name(), args: c.args, types: c.argTypes()})
		s.halt(s.yes, s.no, token, "traps")
	case intrinsic.SideEffect:
		// It keeps a loop from being removed, but does nothing itself.
		if c.in.MayWriteMemory() {
			s.writesInaccessibleMemory(c)
			s.record(&invocation{name: "@" + c.callee.Name()})
		}
	case intrinsic.DoNothing, intrinsic.Prefetch:
	default:
		return false
	}
	return true
}

// writesInaccessibleMemory is for an intrinsic whose effect is declared as such a write. A function that newly
// promises to have none lets its callers drop it.
func (s *side) writesInaccessibleMemory(c *site) {
	isForbidden := (s.old.fn.MemoryEffects() &^ s.fn.MemoryEffects()).On(ir.InaccessibleMem).Writes()
	s.perhapsUndefinedIf(s.Bool(isForbidden), "@"+c.callee.Name()+" under a memory attribute")
}

func (s *side) refuseVolatile(c *site) {
	if c.in.IsVolatile() {
		unsupported("a volatile @%s", c.callee.Name())
	}
}

func (s *side) assumeBundle(bundle ir.Bundle) {
	input := func(i int) scalar { return s.useDefined(bundle.Inputs[i]) }
	switch bundle.Tag {
	case "ignore", "cold":
	case "noundef":
		s.requireDefined(s.use(bundle.Inputs[0]))
	case "nonnull":
		s.undefinedIf(input(0).bits.IsZero())
	case "dereferenceable":
		s.undefinedIf(s.isDereferenceable(input(0), input(1).bits).Not())
	case "align":
		ptr, stated := input(0), input(1).bits
		align := stated.ZExt(ptr.bits.Width)
		if s.seeAddress(ptr); len(bundle.Inputs) > 2 {
			ptr.bits = ptr.bits.Sub(input(2).bits.SExt(align.Width))
		}
		// With an alignment that is not a power of two, the pointer must be null.
		isPowerOfTwo := align.NonZero().And(align.And(align.Plus(-1)).IsZero(), stated.Fits(align.Width, false))
		s.undefinedIf(isPowerOfTwo.And(ptr.bits.And(align.Plus(-1)).NonZero()))
		s.perhapsUndefinedIf(isPowerOfTwo.Not().And(ptr.bits.NonZero()), "an alignment that is not a power of two")
	default:
		s.perhapsUndefinedIf(s.yes, fmt.Sprintf("the assumption %q", bundle.Tag))
	}
}

// laneIntrinsic executes an intrinsic that works lane by lane, and is poison where an operand is.
func (s *side) laneIntrinsic(c *site, id intrinsic.ID) value {
	result, operand, fields := c.in.Type(), c.in.Arg(0).Type().Scalar(), 1
	if result.IsStruct() {
		result, fields = result.At(0), len(result.Fields())
	}
	count := len(scalarTypes(result))
	v := make(value, count*fields)
	for i := range count {
		var parts []scalar
		args := lanes(c.args, i)
		if operand.IsFloat() {
			parts = s.floatIntrinsic(c.in, id, operand, args)
		} else {
			parts = s.integerIntrinsic(id, args, s.width(result))
		}
		if parts == nil && fields == 1 {
			parts = []scalar{s.uninterpreted(c, id, args)}
		} else if parts == nil {
			unsupported("@%s", c.callee.Name())
		}
		for field, part := range parts {
			v[field*count+i] = part.poisonIf(s.poisonOf(args...))
		}
	}
	return v
}

// uninterpreted computes a lane of an intrinsic such as llvm.sin, of which all that is known is that it is a function.
func (s *side) uninterpreted(c *site, id intrinsic.ID, args []scalar) scalar {
	operand, result := c.in.Arg(0).Type().Scalar(), c.in.Type().Scalar()
	all, constants := args[0].float(), []apint.Int{args[0].float().Value}
	for _, arg := range args[1:] {
		all, constants = all.Concat(arg.float()), append(constants, arg.float().Value)
	}
	name := fmt.Sprint("intrinsic ", id, shape(operand), shape(result), all.Width)
	computed := scalar{bits: s.Apply(name, s.width(result), all), poison: s.no}
	if !result.IsFloat() {
		computed.poison = s.Apply(name+" is poison", 1, all)
	}
	isExact := false
	if all.IsConst() {
		r := arith.Intrinsic(id)(arith.Lane{Args: constants, Operand: operand, Result: result})
		if isExact = !r.Approximate && !r.Open; isExact {
			computed = scalar{bits: s.Const(r.Value), poison: s.Bool(r.Poison)}
		}
	}
	s.doubt(s.Bool(!isExact || id == intrinsic.Canonicalize), "@"+c.callee.Name())
	switch id {
	case intrinsic.SMulFix, intrinsic.UMulFix, intrinsic.SMulFixSat, intrinsic.UMulFixSat:
		computed = s.plain(s.fixedProduct(id, args))
	case intrinsic.LRint, intrinsic.LLRint, intrinsic.LRound, intrinsic.LLRound:
		// Where the result does not fit, it is no poison but any number, and each call may give another.
		computed = s.plain(computed.poison.Ite(s.anyBits(computed.bits.Width, "rounded"), computed.bits))
	}
	if operand != result || !result.IsFloat() {
		return s.passFloats(c.in, value{computed})[0]
	}
	isFloat := func(i int) bool { return c.in.Arg(i).Type().Scalar() == operand }
	var operands []scalar
	for i, arg := range args {
		if isFloat(i) {
			operands = append(operands, arg)
		}
	}
	p := s.floatOp(c.in, operand, operands...)
	if p.flags.Has(ir.NoSignedZeros) && !s.isOld { // The sign of a zero operand may decide the whole result.
		s.rewritable = append(s.rewritable, rewritable{computed.bits, leeway{flags: ir.NoSignedZeros}})
	}
	x := p.computed(computed.bits)
	if id == intrinsic.Canonicalize { // Unlike other arithmetic, it never passes on a signaling NaN.
		x.bits = p.IsNaN(x.float()).Ite(x.bits.Or(p.NaN(p.Builder)), x.bits)
	}
	return x
}

func (s *side) permute(c *site, source arith.LaneSource) value {
	form, result := arith.Shape{Args: len(c.args), First: len(c.args[0]), Fields: 1}, c.in.Type()
	for i, arg := range c.args {
		switch {
		case c.in.Arg(i).Type().IsVector():
			form.Second = len(c.args[min(i, 1)])
		case arg[0].bits.IsConst():
			form.Index = int(arg[0].bits.Value.Limited(maxScalars))
		default:
			unsupported("@%s with a variable index", c.callee.Name())
		}
	}
	if result.IsStruct() {
		result, form.Fields = result.At(0), len(result.Fields())
	}
	count := len(scalarTypes(result))
	return s.passFloats(c.in, generate(count*form.Fields, func(i int) scalar {
		arg, lane := source(form, i/count, i%count)
		if lane < 0 || lane >= len(c.args[arg]) {
			return s.poison(result.Scalar())
		}
		return c.args[arg][lane]
	}))
}

var (
	reducingOps = map[intrinsic.ID]term.Op{
		intrinsic.VectorReduceAdd: term.Add, intrinsic.VectorReduceMul: term.Mul,
		intrinsic.VectorReduceAnd: term.And, intrinsic.VectorReduceOr: term.Or, intrinsic.VectorReduceXor: term.Xor,
	}
	reducingIntrinsics = map[intrinsic.ID]intrinsic.ID{
		intrinsic.VectorReduceSMin: intrinsic.SMin, intrinsic.VectorReduceSMax: intrinsic.SMax,
		intrinsic.VectorReduceUMin: intrinsic.UMin, intrinsic.VectorReduceUMax: intrinsic.UMax,
		intrinsic.VectorReduceFMin: intrinsic.MinNum, intrinsic.VectorReduceFMax: intrinsic.MaxNum,
		intrinsic.VectorReduceFMinimum: intrinsic.Minimum, intrinsic.VectorReduceFMaximum: intrinsic.Maximum,
	}
)

// reduce combines the start value, if there is one, and the lanes from the first to the last.
func (s *side) reduce(c *site) scalar {
	id, t, all := c.in.Intrinsic(), c.in.Type(), slices.Concat(c.args...)
	total := all[0]
	if len(all) == 1 && t.IsFloat() {
		p := s.floatOp(c.in, t, total)
		return p.computed(total.float())
	}
	for _, x := range all[1:] {
		pair := []scalar{total, x}
		switch op, isOp := reducingOps[id]; {
		case isOp:
			total = s.plain(term.Binary(op, total.bits, x.bits))
		case t.IsInt():
			total = s.integerIntrinsic(reducingIntrinsics[id], pair, t.Bits())[0]
		case id == intrinsic.VectorReduceFAdd:
			p := s.floatOp(c.in, t, pair...)
			total = p.computed(p.Add(total.float(), x.float()))
		case id == intrinsic.VectorReduceFMul:
			p := s.floatOp(c.in, t, pair...)
			total = p.computed(p.Mul(total.float(), x.float()))
		default:
			total = s.floatIntrinsic(c.in, reducingIntrinsics[id], t, pair)[0]
		}
		total = total.poisonIf(s.poisonOf(pair...))
	}
	// An infinite partial product may end as a NaN. LangRef does not say whether ninf binds it, so a proof has to hold
	// either way.
	if id == intrinsic.VectorReduceFMul && c.in.Has(ir.NoInfs) && !s.Refuting {
		s.approximate("ninf on a reduction")
		p := s.floatOp(c.in, t, all...)
		byStep := total.poison.And(s.Apply("ninf binds each step", 1))
		total.poison = p.operandPoison().Or(p.breaks(total.float()), byStep)
	}
	return total
}

// eachEnabledLane runs an access for each lane of a masked intrinsic, in the runs in which the mask enables it.
func (s *side) eachEnabledLane(c *site, pointers int, vector *ir.Type, access func(lane int, ptr scalar)) {
	if s.width(vector)%8 != 0 {
		unsupported("a masked access to lanes that are not whole bytes")
	}
	mask := c.args[pointers+1]
	// LangRef does not say what a lane of the mask does that is poison or undef.
	isDoubtful := s.poisonOf(mask...).Or(s.Bool(slices.ContainsFunc(mask, scalar.mayBeUndef)))
	s.doubt(isDoubtful, "a mask that is poison or undef")
	for i, enabled := range s.requireDefined(mask) {
		ptr := c.args[pointers].lane(i)
		if !c.in.Arg(pointers).Type().IsVector() {
			ptr.bits = ptr.bits.Plus(int64(i) * s.layout.StoreSize(vector.Elem()))
		}
		s.when(enabled.bits, func() { access(i, s.requireDefined(value{ptr})[0]) })
	}
}

func (s *side) maskedLoad(c *site) value {
	t, v := c.in.Type().Elem(), slices.Clone(c.args[2])
	s.eachEnabledLane(c, 0, c.in.Type(), func(i int, ptr scalar) {
		v[i] = choose(c.args[1][i].bits, s.load(ptr, t, 1)[0], v[i])
	})
	return generate(len(v), func(i int) scalar { return v[i].poisonIf(c.args[1][i].poison) })
}

func (s *side) maskedStore(c *site) {
	vector := c.in.Arg(0).Type()
	s.eachEnabledLane(c, 1, vector, func(i int, ptr scalar) { s.store(ptr, c.args[0][i:i+1], vector.Elem(), 1) })
}

// when does something to memory in the runs for which cond holds.
func (s *side) when(cond *term.Term, do func()) {
	if cond.IsFalse() {
		return
	}
	reached, before := s.reached, s.memory
	s.reached = reached.And(cond)
	do()
	s.reached, s.memory = reached, joinMemories(cond, s.memory, before)
}
