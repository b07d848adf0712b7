package scev

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
)

// Of returns the expression of a value, or nil if it is neither an integer nor a pointer.
// The expression and its flags describe the value whenever that is not poison.
func (a *Analysis) Of(v ir.Value) *Expr {
	if !Describes(v.Type()) {
		return nil
	}
	switch v := v.(type) {
	case *ir.Instr:
		known := &a.notesAbout(v).exprs[a.tier]
		if *known == nil {
			*known = a.ofInstr(v)
		}
		return *known
	case *ir.ConstExpr:
		return a.memo().constantExprs.get(v, func() *Expr { return a.orOpaque(a.describe(v), v) })
	}
	return a.Opaque(v)
}

func (a *Analysis) ofInstr(in *ir.Instr) *Expr {
	switch {
	case !a.dom().Reachable(in.Block()):
		return a.Opaque(ir.Poison(in.Type()))
	case a.endsLongChain(in):
		return a.Opaque(in)
	case alias.DependsOnThread(in): // Computed at another place, it might have another value.
		return a.Opaque(in)
	}
	e := a.orOpaque(a.describe(in), in)
	if e.IsAffine() {
		return a.withFlags(e, a.incrementFlags(in, e))
	}
	return e
}

// orOpaque returns the description of v, unless there is none or it is too large.
func (a *Analysis) orOpaque(description *Expr, v ir.Value) *Expr {
	if description == nil || description.size > maxSize {
		return a.Opaque(v)
	}
	return description
}

// describe returns the expression of an operation, or nil.
func (a *Analysis) describe(v ir.Operator) *Expr {
	if b, ok := a.asBinary(v); ok {
		return a.describeBinary(v, b)
	}
	width := a.widthOf(v.Type())
	switch v.Op() {
	case ir.OpTrunc:
		return a.Trunc(a.Of(v.Operand(0)), width)
	case ir.OpZExt:
		return a.ZExt(a.Of(v.Operand(0)), width)
	case ir.OpSExt:
		// A difference loses its nsw when it becomes a sum with a negation.
		if b, ok := a.asBinary(v.Operand(0)); ok && b.op == ir.OpSub && b.flags.Has(NSW) {
			return a.sub(NSW, a.SExt(a.Of(b.x), width), a.SExt(a.Of(b.y), width))
		}
		return a.SExt(a.Of(v.Operand(0)), width)
	case ir.OpBitCast:
		return a.Of(v.Operand(0))
	case ir.OpPtrToInt:
		if address := a.asInteger(a.Of(v.Operand(0))); address != nil {
			return a.Resize(address, width)
		}
	case ir.OpGEP:
		return a.describeGEP(v)
	case ir.OpPhi:
		return a.describePhi(v.(*ir.Instr))
	case ir.OpSelect:
		return a.describeChoice(v.Operand(0), v.Operand(1), v.Operand(2))
	case ir.OpCall, ir.OpInvoke:
		return a.describeCall(v.(*ir.Instr))
	}
	return nil
}

// binary is an integer operation, however the IR spells it.
type binary struct {
	op      ir.Opcode
	x, y    ir.Value
	flags   Flags
	certain bool // the flags are proved, not promised on pain of poison
}

func flagsOf(flags ir.Flags) Flags { return NUW.when(flags.Has(ir.NUW)) | NSW.when(flags.Has(ir.NSW)) }

// IR returns the nuw and nsw of an instruction with these flags.
func (f Flags) IR() ir.Flags { return ir.NUW.If(f.Has(NUW)) | ir.NSW.If(f.Has(NSW)) }

func (a *Analysis) asBinary(value ir.Value) (binary, bool) {
	v, ok := value.(ir.Operator)
	switch {
	case !ok:
	case v.Op() == ir.OpOr && v.Flags().Has(ir.Disjoint):
		return binary{op: ir.OpAdd, x: v.Operand(0), y: v.Operand(1), flags: NUW | NSW}, true
	case v.Op().IsBinary():
		return binary{op: v.Op(), x: v.Operand(0), y: v.Operand(1), flags: flagsOf(v.Flags())}, true
	case v.Op() == ir.OpExtractValue && v.(*ir.Instr).Indices()[0] == 0:
		if op, signed, call := facts.CheckedArithmetic(v.Operand(0)); call != nil {
			checked := op != ir.OpMul && a.usedOnlyWithoutOverflow(v.(*ir.Instr), call)
			flags := wrapFlag(signed).when(checked)
			return binary{op: op, x: call.Arg(0), y: call.Arg(1), flags: flags, certain: true}, true
		}
	}
	return binary{}, false
}

// usedOnlyWithoutOverflow reports whether a branch on the overflow bit of call guards every use of its result.
func (a *Analysis) usedOnlyWithoutOverflow(result, call *ir.Instr) bool {
	for bit := range call.Users() {
		if !bit.Is(ir.OpExtractValue) || bit.Indices()[0] != 1 {
			continue
		}
		for branch := range bit.Users() {
			guards := branch.IsCondBr()
			for use := range result.Uses() {
				guards = guards && a.dom().EdgeDominatesUse(branch.Block(), branch.Succ(1), use)
			}
			if guards && branch.Succ(0) != branch.Succ(1) {
				return true
			}
		}
	}
	return false
}

func (a *Analysis) describeBinary(v ir.Operator, b binary) *Expr {
	x, y := a.Of(b.x), a.Of(b.y)
	switch b.op {
	case ir.OpAdd:
		return a.add(a.trustedFlags(v, b), x, y)
	case ir.OpMul:
		return a.mul(a.trustedFlags(v, b), x, y)
	case ir.OpSub:
		return a.sub(a.trustedFlags(v, b), x, y)
	case ir.OpUDiv:
		return a.UDiv(x, y)
	case ir.OpURem:
		return a.urem(x, y)
	case ir.OpSDiv, ir.OpSRem:
		if !a.IsNonNegative(x) || !a.IsNonNegative(y) {
			return nil
		} else if b.op == ir.OpSDiv {
			return a.UDiv(x, y)
		}
		return a.urem(x, y)
	case ir.OpAnd, ir.OpOr, ir.OpXor:
		return a.describeBitwise(b, x, y)
	}
	amount, ok := literal(b.y)
	if !ok || amount.ShiftAmount() >= x.width {
		return nil
	}
	shift := amount.ShiftAmount()
	switch b.op {
	case ir.OpShl:
		// Shifting into the sign bit is a product with a negative number, for which nsw means something else.
		flags := a.trustedFlags(v, b)
		return a.mul(flags&^NSW.when(shift == x.width-1 && !flags.Has(NUW)), x, a.powerOfTwo(x.width, shift))
	case ir.OpLShr:
		return a.UDiv(x, a.powerOfTwo(x.width, shift))
	}
	return a.describeAShr(b.x, shift)
}

func literal(v ir.Value) (n apint.Int, ok bool) {
	if c, ok := v.(*ir.ConstInt); ok {
		return c.Value(), true
	}
	return n, false
}

func (a *Analysis) describeBitwise(b binary, x, y *Expr) *Expr {
	mask, isLiteral := literal(b.y)
	switch {
	case !isLiteral && x.width == 1 && b.op != ir.OpXor:
		return a.MinMax(extremeKind(false, b.op == ir.OpOr), x, y)
	case !isLiteral:
		return nil
	case b.op == ir.OpAnd:
		return a.describeMask(b.x, mask)
	case b.op == ir.OpOr && x.width == 1:
		return a.MinMax(UMax, x, y)
	case b.op == ir.OpOr:
		return nil
	case mask.IsAllOnes():
		return a.not(x)
	case mask.IsSignedMin():
		return a.Add(x, y)
	case x.kind == ZExt && mask.IsMask() && mask.ActiveBits() == x.operands[0].width:
		if inner, ok := a.asBinary(b.x); ok && inner.op == ir.OpAnd {
			return a.ZExt(a.not(x.operands[0]), x.width)
		}
	}
	return nil
}

// describeMask describes v & mask, if that picks one run of the bits that v can have.
func (a *Analysis) describeMask(v ir.Value, mask apint.Int) *Expr {
	x := a.Of(v)
	switch {
	case mask.IsZero():
		return a.Const(mask)
	case mask.IsAllOnes():
		return x
	}
	low := mask.TrailingZeros()
	length := mask.ActiveBits() - low
	holes := apint.LowBits(x.width, length).Shl(low).AndNot(mask)
	if length == x.width || !holes.IsZero() && !holes.IsSubsetOf(a.factsOf(v).known.Zero) {
		return nil
	}
	shifted := a.UDiv(x, a.powerOfTwo(x.width, low))
	if x.kind == Mul && x.operands[0].kind == Constant {
		// The bits that the product loses at the top are masked away, so powers of two may cancel.
		common := min(x.operands[0].number.TrailingZeros(), low)
		factors := append([]*Expr{a.Const(x.operands[0].number.AShr(common))}, x.operands[1:]...)
		reduced := a.mul(x.flags.when(x.operands[0].number.IsPositive()), factors...)
		shifted = a.UDiv(reduced, a.powerOfTwo(x.width, low-common))
	}
	return a.Mul(a.ZExt(a.Trunc(shifted, length), x.width), a.powerOfTwo(x.width, low))
}

// describeAShr describes ((x << n) + c) >> shift, for n no less than shift, as a sign extension.
func (a *Analysis) describeAShr(v ir.Value, shift int) *Expr {
	if shift == 0 {
		return a.Of(v)
	}
	width := v.Type().Bits()
	added := apint.Zero(width)
	b, _ := a.asBinary(v)
	if c, ok := literal(b.y); ok && b.op == ir.OpAdd {
		added = c
		b, _ = a.asBinary(b.x)
	}
	left, ok := literal(b.y)
	if !ok || b.op != ir.OpShl || left.ShiftAmount() >= width || left.ShiftAmount() < shift {
		return nil
	}
	kept := width - shift
	scaled := a.Mul(a.Trunc(a.Of(b.x), kept), a.powerOfTwo(kept, left.ShiftAmount()-shift))
	return a.SExt(a.Add(scaled, a.Const(added.AShr(shift).Trunc(kept))), width)
}

func (a *Analysis) describeGEP(gep ir.Operator) *Expr {
	promised := gep.Flags()
	if promised != 0 && !a.neverPoisonInScope(gep) {
		promised = 0
	}
	offset := a.gepOffset(gep, NUW.when(promised.Has(ir.NUW))|NSW.when(promised.Has(ir.NUSW)))
	return a.add(a.addressFlags(promised, offset), a.Of(gep.Operand(0)), offset)
}

// addressFlags returns what the flags of a getelementptr say about the sum of its base and its offset.
func (a *Analysis) addressFlags(promised ir.Flags, offset *Expr) Flags {
	return NUW.when(promised.Has(ir.NUW) || promised.Has(ir.NUSW) && a.IsNonNegative(offset))
}

func (a *Analysis) gepOffset(gep ir.Operator, flags Flags) *Expr {
	width := a.widthOf(gep.Type())
	terms := []*Expr{a.Int(width, 0)}
	for step := range a.layout.GEPSteps(gep) {
		size := a.Int(width, step.Offset+step.Stride)
		if step.Scalable {
			size = a.Mul(size, a.vscale(width))
		}
		if step.Struct == nil {
			size = a.mul(flags, a.resize(a.Of(step.Index), width, true), size)
		}
		terms = append(terms, size)
	}
	return a.add(flags, terms...)
}

func (a *Analysis) describeCall(call *ir.Instr) *Expr {
	if returned := facts.ReturnedArg(call); returned != nil && returned.Type() == call.Type() {
		return a.Of(returned)
	}
	arg := func(i int) *Expr { return a.Of(call.Arg(i)) }
	switch id := call.Intrinsic(); id {
	case intrinsic.Abs:
		return a.MinMax(SMax, arg(0), a.mul(NSW.when(!arg(1).IsZero()), a.Int(arg(0).width, -1), arg(0)))
	case intrinsic.UMax, intrinsic.UMin, intrinsic.SMax, intrinsic.SMin:
		signed, greatest := id == intrinsic.SMax || id == intrinsic.SMin, id == intrinsic.SMax || id == intrinsic.UMax
		return a.MinMax(extremeKind(signed, greatest), arg(0), arg(1))
	case intrinsic.USubSat:
		return a.Sub(arg(0), a.MinMax(UMin, arg(0), arg(1)))
	case intrinsic.UAddSat:
		return a.add(NUW, a.MinMax(UMin, arg(0), a.not(arg(1))), arg(1))
	case intrinsic.VScale:
		return a.vscale(call.Type().Bits())
	}
	return nil
}
