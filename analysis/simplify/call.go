package simplify

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

func (s Simplifier) call(call *ir.Instr, args []ir.Value, callee ir.Value) ir.Value {
	switch {
	case call.TailKind() == ir.MustTail || call.Type().IsVoid():
		return nil // The result of a musttail call must be returned as it is.
	case ir.IsUndefOrPoison(callee), ir.IsZero(callee) && !s.q.Func().NullIsValid(callee.Type().AddrSpace()):
		return poisonLike(call) // The call is undefined.
	case callee != call.Callee():
		return nil
	}
	isComputed := func(v ir.Value) bool { return match.Instr(v) != nil }
	if call.Block() != nil && !slices.ContainsFunc(args, isComputed) && fold.CanCall(call) {
		values := args
		for len(values) > 0 && values[len(values)-1].Type() == call.Context().MetadataType() {
			values = values[:len(values)-1]
		}
		if constants := asConstants(values); constants != nil && s.mayFold(values...) {
			if c := fold.Call(call, append(constants, make([]ir.Constant, len(args)-len(values))...)); c != nil {
				return c
			}
		}
	}
	id := call.Intrinsic()
	if op := constrainedOpcode(id); op != ir.OpInvalid {
		return s.floatBinary(binary{op, call.Flags(), args[0], args[1]}, environmentOf(call))
	}
	if id == intrinsic.ConstrainedFMA {
		return s.specialOperands(0, environmentOf(call), args[:3]...)
	}
	return s.intrinsic(id, call.Type(), args, call.Flags())
}

func constrainedOpcode(id intrinsic.ID) ir.Opcode {
	switch id {
	case intrinsic.ConstrainedFAdd:
		return ir.OpFAdd
	case intrinsic.ConstrainedFSub:
		return ir.OpFSub
	case intrinsic.ConstrainedFMul:
		return ir.OpFMul
	case intrinsic.ConstrainedFDiv:
		return ir.OpFDiv
	case intrinsic.ConstrainedFRem:
		return ir.OpFRem
	}
	return ir.OpInvalid
}

// intrinsic simplifies a call, with a result of type t, whose arguments are not all constants.
func (s Simplifier) intrinsic(id intrinsic.ID, t *ir.Type, args []ir.Value, flags ir.Flags) ir.Value {
	if facts.IsLanewiseIntrinsic(id) && slices.ContainsFunc(args, ir.IsPoison) {
		return ir.Poison(t)
	}
	switch id {
	case intrinsic.None:
		return nil
	case intrinsic.SMax, intrinsic.SMin, intrinsic.UMax, intrinsic.UMin:
		return s.minMax(id, args[0], args[1])
	case intrinsic.MaxNum, intrinsic.MinNum, intrinsic.Maximum, intrinsic.Minimum,
		intrinsic.MaximumNum, intrinsic.MinimumNum:
		return s.floatMinMax(id, args[0], args[1], flags)
	case intrinsic.SAddWithOverflow, intrinsic.UAddWithOverflow, intrinsic.SSubWithOverflow,
		intrinsic.USubWithOverflow, intrinsic.SMulWithOverflow, intrinsic.UMulWithOverflow:
		return s.checked(id, t, args[0], args[1])
	case intrinsic.UAddSat, intrinsic.SAddSat, intrinsic.USubSat, intrinsic.SSubSat:
		return s.saturating(id, args[0], args[1])
	case intrinsic.SCmp, intrinsic.UCmp:
		return s.threeWay(id == intrinsic.SCmp, t, args[0], args[1])
	case intrinsic.Fshl, intrinsic.Fshr:
		return s.funnelShift(id == intrinsic.Fshl, args[0], args[1], args[2])
	case intrinsic.SMulFix, intrinsic.SMulFixSat:
		return s.fixedProduct(args[0], args[1], args[2])
	case intrinsic.PtrMask:
		return s.pointerMask(args[0], args[1])
	case intrinsic.LoadRelative:
		return s.relativeLoad(args[0], args[1])
	case intrinsic.VScale:
		if n, ok := facts.VScaleRange(s.q.Func(), t.Bits()).Single(); ok {
			return ir.IntOf(t, n)
		}
		return nil
	case intrinsic.VectorReverse, intrinsic.VectorInsert, intrinsic.VectorExtract,
		intrinsic.MaskedLoad, intrinsic.MaskedGather:
		return s.vectorIntrinsic(id, t, args)
	case intrinsic.Abs, intrinsic.Bswap, intrinsic.BitReverse, intrinsic.Ctpop, intrinsic.Ctlz, intrinsic.Cttz:
		return s.bitIntrinsic(id, args[0])
	}
	return s.floatIntrinsic(id, t, args, flags)
}

func (s Simplifier) bitIntrinsic(id intrinsic.ID, x ir.Value) ir.Value {
	inner := match.Intrinsic(x, id)
	switch id {
	case intrinsic.Abs:
		return when(inner != nil, x)
	case intrinsic.Bswap, intrinsic.BitReverse:
		if inner != nil {
			return inner.Arg(0)
		}
	case intrinsic.Ctpop:
		if s.q.IsPowerOfTwo(x, false) {
			return ir.Int(x.Type(), 1)
		}
		return when(s.q.Bits(x).MaxActiveBits() <= 1, x)
	case intrinsic.Cttz:
		one, amount, ok := match.Binary(x, ir.OpShl)
		return when(ok && match.IsOne(one), amount)
	case intrinsic.Ctlz:
		// The top bit of a negative number is set, so it has as many leading zeros as are shifted in.
		in := match.Instr(x)
		if (in.Is(ir.OpLShr) || in.Is(ir.OpAShr)) && match.EveryInt(in.Operand(0), apint.Int.IsNegative) {
			return either(in.Is(ir.OpLShr), in.Operand(1), zeroLike(x))
		}
	}
	return nil
}

func (s Simplifier) minMax(id intrinsic.ID, x, y ir.Value) ir.Value {
	order := choose(id == intrinsic.UMax || id == intrinsic.SMax, ir.IntUGE, ir.IntULE)
	if id == intrinsic.SMax || id == intrinsic.SMin {
		order = order.Signed()
	}
	if ir.IsConstant(x) {
		x, y = y, x
	}
	if s.isUndef(y) { // It can be the value that always wins.
		least := choose(order.IsSigned(), apint.SignedMin, apint.Zero)(x.Type().Bits())
		return ir.IntOf(x.Type(), choose(order.IsGreater(), least.Not(), least))
	}
	// max(max(a, y), y) => max(a, y) and max(min(a, y), y) => y
	for x, y := range match.Orders(x, y) {
		inner, a, b, ok := facts.MinMax(x)
		_, p, q, both := facts.MinMax(y)
		isAmongOperands := y == a || y == b || both && isPair(p, q, a, b)
		if ok && match.Op(x, ir.OpCall) != nil && inner.IsSigned() == order.IsSigned() && isAmongOperands {
			return either(inner == order.Strict(), x, y)
		}
	}
	if n, ok := match.IntOrPoison(y); ok && ranges.ExactRegion(order.Strict(), n).IsEmpty() {
		return ir.IntOf(x.Type(), n)
	}
	if s.noUndef = true; s.nest() {
		for x, y := range match.Orders(x, y) {
			if s.holds(order, x, y) {
				return x
			}
		}
	}
	return nil
}

// checked simplifies arithmetic that also reports overflow. An undef operand is chosen so that none occurs.
func (s Simplifier) checked(id intrinsic.ID, t *ir.Type, x, y ir.Value) ir.Value {
	undef := s.isUndef(x) || s.isUndef(y)
	switch {
	case ir.IsPoison(x) || ir.IsPoison(y):
		return ir.Poison(t)
	case id == intrinsic.SAddWithOverflow || id == intrinsic.UAddWithOverflow:
		if undef {
			return ir.Aggregate(t, ir.AllOnes(t.At(0)), ir.Zero(t.At(1)))
		}
		return nil
	case id == intrinsic.SSubWithOverflow || id == intrinsic.USubWithOverflow:
		return when(undef || x == y, ir.Zero(t))
	}
	return when(undef || match.IsZero(x) || match.IsZero(y), ir.Zero(t))
}

func (s Simplifier) saturating(id intrinsic.ID, x, y ir.Value) ir.Value {
	undef := s.isUndef(x) || s.isUndef(y)
	if id == intrinsic.UAddSat || id == intrinsic.SAddSat {
		if undef || id == intrinsic.UAddSat && (match.IsAllOnes(x) || match.IsAllOnes(y)) {
			return onesLike(x)
		}
		return either(match.IsZero(y), x, when(match.IsZero(x), y))
	}
	if undef || x == y || id == intrinsic.USubSat && (match.IsZero(x) || match.IsAllOnes(y)) {
		return zeroLike(x)
	}
	return when(match.IsZero(y), x)
}

func (s Simplifier) threeWay(signed bool, t *ir.Type, x, y ir.Value) ir.Value {
	less := choose(signed, ir.IntSLT, ir.IntULT)
	if s.nest() {
		for i, pred := range [...]ir.Predicate{ir.IntEQ, less.Swapped(), less} {
			if s.holds(pred, x, y) {
				return ir.Int(t, [...]int64{0, 1, -1}[i])
			}
		}
	}
	return nil
}

func (s Simplifier) funnelShift(left bool, high, low, amount ir.Value) ir.Value {
	n, constant := match.Int(amount)
	switch {
	case s.isUndef(high) && s.isUndef(low):
		return ir.Undef(high.Type())
	case s.isUndef(amount), constant && n.URem(apint.New(n.Width(), uint64(n.Width()))).IsZero():
		return either(left, high, low)
	case match.IsZero(high) && match.IsZero(low):
		return zeroLike(high)
	}
	return when(match.IsAllOnes(high) && match.IsAllOnes(low), onesLike(high))
}

// fixedProduct simplifies a product of fixed-point numbers by 0 or by 1.
func (s Simplifier) fixedProduct(x, y, scale ir.Value) ir.Value {
	if ir.IsConstant(x) {
		x, y = y, x
	}
	if match.IsZero(y) || s.isUndef(y) {
		return zeroLike(x)
	}
	n, ok := match.Int(y)
	return when(ok && n.IsPositive() && n.IsPowerOf2() && match.IsInt(scale, uint64(n.Log2())), x)
}

func (s Simplifier) pointerMask(ptr, mask ir.Value) ir.Value {
	own, _ := addressOf(mask)
	switch inner := match.Intrinsic(ptr, intrinsic.PtrMask); {
	case ir.IsPoison(ptr) || ir.IsPoison(mask):
		return poisonLike(ptr)
	case s.isUndef(ptr) || match.IsZero(ptr):
		return zeroLike(ptr)
	case own == ptr || s.isUndef(mask) || inner != nil && inner.Arg(1) == mask:
		return ptr
	}
	// The mask may clear only bits that are zero already.
	zeros := s.q.Bits(ptr).Zero.Trunc(mask.Type().Bits())
	return when(match.EveryInt(mask, func(n apint.Int) bool { return n.Or(zeros).IsAllOnes() }), ptr)
}

// relativeLoad reads an entry of a constant table that holds the distance from the table to a pointer.
func (s Simplifier) relativeLoad(table, offset ir.Value) ir.Value {
	layout := s.q.Layout()
	n, constant := match.Int(offset)
	base, start := facts.StripOffsets(layout, table, 0)
	global, ok := base.(*ir.Variable)
	if !ok || !constant || !global.IsConstant() || global.DefinitiveInit() == nil || n.Int64()%4 != 0 {
		return nil
	}
	var entry ir.Value = fold.LoadAt(layout, table.Type().Context().Int(32), global.Init(), start.Int64()+n.Int64())
	if narrowed := match.Operator(entry, ir.OpTrunc); narrowed != nil {
		entry = narrowed.Operand(0)
	}
	distance := match.Operator(entry, ir.OpSub)
	if distance == nil {
		return nil
	}
	to, _ := addressOf(distance.Operand(0))
	from, at, ok := fold.GlobalOffset(layout, distance.Operand(1).(ir.Constant))
	return when(ok && from == ir.Global(global) && at == start && to != nil && to.Type() == table.Type(), to)
}

func (s Simplifier) vectorIntrinsic(id intrinsic.ID, t *ir.Type, args []ir.Value) ir.Value {
	switch id {
	case intrinsic.VectorReverse:
		if inner := match.Intrinsic(args[0], id); inner != nil {
			return inner.Arg(0)
		}
		shuffle := match.Op(args[0], ir.OpShuffleVector)
		if shuffle != nil {
			return when(isUniform(shuffle.Mask()), args[0])
		}
		return when(facts.SplatOf(args[0]) != nil, args[0])
	case intrinsic.VectorExtract:
		insert := match.Intrinsic(args[0], intrinsic.VectorInsert)
		if insert != nil && ir.IsZero(args[1]) && ir.IsZero(insert.Arg(2)) && insert.Arg(1).Type() == t {
			return insert.Arg(1)
		}
	case intrinsic.VectorInsert:
		extract := match.Intrinsic(args[1], intrinsic.VectorExtract)
		if extract != nil && ir.IsZero(args[2]) && ir.IsZero(extract.Arg(1)) && extract.Arg(0).Type() == t {
			return when(args[0] == extract.Arg(0) || s.canStandFor(extract.Arg(0), args[0]), extract.Arg(0))
		}
	default: // A masked load that reads no element gives its fallback.
		return when(match.IsZero(args[1]) || s.isUndef(args[1]), args[2])
	}
	return nil
}
