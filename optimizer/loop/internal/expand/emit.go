package expand

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// emit makes the instructions for e's own operator.
func (x *Expander) emit(e *scev.Expr, at *ir.Instr) ir.Value {
	operand := func(i int) ir.Value { return x.expand(e.Operands()[i], at) }
	switch e.Kind() {
	case scev.VScale:
		return x.builder(at).CallIntrinsic(intrinsic.VScale, []*ir.Type{e.Type()})
	case scev.Trunc:
		return x.builder(at).Trunc(operand(0), e.Type())
	case scev.ZExt:
		return x.builder(at).ZExt(operand(0), e.Type(), ir.NonNeg.If(x.SE.IsNonNegative(e.Operands()[0])))
	case scev.SExt:
		return x.builder(at).SExt(operand(0), e.Type())
	case scev.PtrToInt:
		return x.address(operand(0), e.Type(), at)
	case scev.Add:
		return x.sum(e, at)
	case scev.Mul:
		return x.product(e, at)
	case scev.UDiv:
		dividend := operand(0)
		if n, ok := e.Operands()[1].Int(); ok && n.IsPowerOf2() {
			return x.binary(ir.OpLShr, dividend, ir.Int(e.Type(), int64(n.Log2())), 0, at)
		}
		return x.binary(ir.OpUDiv, dividend, operand(1), 0, at)
	case scev.Rec:
		return x.NewInduction(e, nil)
	}
	return x.extreme(e, at)
}

// address converts a pointer as early as it can, so that later expansions find the result.
func (x *Expander) address(ptr ir.Value, t *ir.Type, at *ir.Instr) ir.Value {
	switch def := ptr.(type) {
	case *ir.Arg:
		at = x.fn.Entry().First()
	case *ir.Instr:
		if def.IsPhi() && def.Block().InsertionPoint() != nil {
			at = def.Block().InsertionPoint()
		} else if !def.IsPhi() && !def.IsTerminator() {
			at = def.Next()
		}
	}
	return x.builder(at).Name(ptr.Name()).Cast(ir.OpPtrToInt, ptr, t)
}

// lookBack is how many instructions before the insertion point are searched for an identical one.
const lookBack = 6

// binary makes an operation that cannot trap.
func (x *Expander) binary(op ir.Opcode, left, right ir.Value, flags ir.Flags, at *ir.Instr) ir.Value {
	if op.IsCommutative() && ir.IsConstant(left) {
		left, right = right, left
	}
	for in, n := at.Prev(), 0; in != nil && n < lookBack; in, n = in.Prev(), n+1 {
		if in.Is(op) && in.Operand(0) == left && in.Operand(1) == right && in.Flags() == flags {
			return x.borrow(in)
		}
	}
	return x.builder(Hoist(at, left, right)).WithLoc(at.Loc()).Binary(op, left, right, flags)
}

// innermost returns the last loop that e's value depends on, or nil.
func (x *Expander) innermost(e *scev.Expr) *loops.Loop {
	var last *loops.Loop
	e.Contains(func(part *scev.Expr) bool {
		l := part.Loop()
		if in, ok := part.Value().(*ir.Instr); ok {
			l = x.loopOf(in)
		}
		if x.compareLoops(last, l) < 0 {
			last = l
		}
		return false
	})
	return last
}

// compareLoops orders the loops that one expression depends on. They are all entered before it can be computed, so
// the header of one dominates that of the other.
func (x *Expander) compareLoops(first, second *loops.Loop) int {
	switch {
	case first == second:
		return 0
	case first == nil || second != nil && dom.Of(x.fn).Dominates(first.Header(), second.Header()):
		return -1
	}
	return 1
}

// ordered returns e's operands so that partial results can leave as many loops as possible.
// A pointer comes first; constants and subtractions come last among their equals.
func (x *Expander) ordered(e *scev.Expr) []*scev.Expr {
	rank := func(b bool) int {
		if b {
			return 1
		}
		return 0
	}
	operands := slices.Clone(e.Operands())
	slices.Reverse(operands)
	slices.SortStableFunc(operands, func(p, q *scev.Expr) int {
		return cmp.Or(
			rank(q.Type().IsPtr())-rank(p.Type().IsPtr()),
			x.compareLoops(x.innermost(p), x.innermost(q)),
			rank(isNegated(p))-rank(isNegated(q)),
		)
	})
	return operands
}

func isNegated(e *scev.Expr) bool {
	if !e.Is(scev.Mul) {
		return false
	}
	n, ok := e.Operands()[0].Int()
	return ok && n.IsNegative() && !n.IsSignedMin()
}

// partialFlags returns the flags for each of the binary operations that compute e. That a whole sum or product
// does not overflow says less about its parts.
func (x *Expander) partialFlags(e *scev.Expr) ir.Flags {
	if len(e.Operands()) == 2 {
		return e.Flags().IR()
	}
	if e.Is(scev.Mul) {
		return 0
	}
	// A negative term may bring back a partial sum that has overflowed.
	mayBeNegative := func(term *scev.Expr) bool { return !x.SE.IsNonNegative(term) }
	return e.Flags().IR() &^ ir.NSW.If(slices.ContainsFunc(e.Operands(), mayBeNegative))
}

func (x *Expander) sum(e *scev.Expr, at *ir.Instr) ir.Value {
	terms, flags := x.ordered(e), x.partialFlags(e)
	total := x.expand(terms[0], at)
	for terms = terms[1:]; len(terms) > 0; {
		used := 1
		switch {
		case e.Type().IsPtr():
			for used < len(terms) && x.innermost(terms[used]) == x.innermost(terms[0]) {
				used++
			}
			offset := x.expand(x.SE.Add(terms[:used]...), at)
			total = x.builder(Hoist(at, total, offset)).Name("scevgep").PtrAdd(total, offset, flags&ir.NUW)
		case isNegated(terms[0]):
			total = x.binary(ir.OpSub, total, x.expand(x.SE.Neg(terms[0]), at), 0, at)
		default:
			total = x.binary(ir.OpAdd, total, x.expand(terms[0], at), flags, at)
		}
		terms = terms[used:]
	}
	return total
}

func (x *Expander) product(e *scev.Expr, at *ir.Instr) ir.Value {
	factors, flags := x.ordered(e), x.partialFlags(e)
	total := x.expand(factors[0], at)
	for _, factor := range factors[1:] {
		next := x.expand(factor, at)
		if _, ok := total.(*ir.ConstInt); ok {
			total, next = next, total
		}
		switch c, ok := next.(*ir.ConstInt); {
		case ok && c.Value().IsAllOnes() && factor.IsAllOnes():
			total = x.binary(ir.OpSub, ir.Zero(e.Type()), total, 0, at)
		case ok && c.Value().IsPowerOf2():
			// As a factor the sign bit is negative, so its nsw is not that of a shift.
			amount := ir.Int(e.Type(), int64(c.Value().Log2()))
			total = x.binary(ir.OpShl, total, amount, flags&^ir.NSW.If(c.Value().IsSignedMin()), at)
		default:
			total = x.binary(ir.OpMul, total, next, flags, at)
		}
	}
	return total
}

func (x *Expander) extreme(e *scev.Expr, at *ir.Instr) ir.Value {
	id, wins, name := intrinsic.UMin, ir.IntULT, "umin"
	switch e.Kind() {
	case scev.UMax:
		id, wins, name = intrinsic.UMax, ir.IntUGT, "umax"
	case scev.SMax:
		id, wins, name = intrinsic.SMax, ir.IntSGT, "smax"
	case scev.SMin:
		id, wins, name = intrinsic.SMin, ir.IntSLT, "smin"
	}
	var best ir.Value
	for i, operand := range slices.Backward(e.Operands()) {
		v, b := x.expand(operand, at), x.builder(at)
		if e.Is(scev.SeqUMin) && i > 0 {
			v = b.Freeze(v) // Poison in it must not matter if an earlier operand is zero.
		} else if e.Type().IsPtr() && !facts.At(at).NotUndef(v) {
			v = b.Freeze(v) // The comparison and the select must see one value.
		}
		switch {
		case best == nil:
			best = v
		case e.Type().IsPtr():
			better := b.Cmp(wins, best, v)
			best = b.Name(name).Select(better, best, v)
		default:
			best = b.Name(name).CallIntrinsic(id, []*ir.Type{e.Type()}, best, v)
		}
	}
	return best
}

// NewInduction returns a new phi for a recurrence. Its increment goes before an instruction that dominates
// the latch, or at the end of the latch for nil.
func (x *Expander) NewInduction(rec *scev.Expr, incrementAt *ir.Instr) *ir.Instr {
	l, step := rec.Loop(), x.SE.Step(rec)
	start := x.Before(rec.Start(), l.Preheader().Terminator())
	op, flags := ir.OpAdd, ir.Flags(0)
	if isNegated(step) && rec.Type().IsInt() {
		op, step = ir.OpSub, x.SE.Neg(step)
	} else if rec.Type().IsInt() {
		flags = ir.NUW.If(x.SE.CannotOverflow(op, false, rec, step, nil)) |
			ir.NSW.If(x.SE.CannotOverflow(op, true, rec, step, nil))
	}
	stride := x.Before(step, l.Header().InsertionPoint())
	phi := l.Header().NewPhi(rec.Type(), "indvars.iv")
	b := x.builder(cmp.Or(incrementAt, l.Latch().Terminator())).Name("indvars.iv.next")
	var next ir.Value
	if rec.Type().IsPtr() {
		next = b.PtrAdd(phi, stride)
	} else {
		next = b.Binary(op, phi, stride, flags)
	}
	for pred := range l.Header().Preds {
		if l.Contains(pred) {
			phi.AddIncoming(next, pred)
		} else {
			phi.AddIncoming(start, pred)
		}
	}
	x.made = append(x.made, phi)
	return phi
}
