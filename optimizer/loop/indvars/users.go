package indvars

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
)

// variableUse is an instruction and the operand through which it depends on an induction variable.
type variableUse struct{ user, operand *ir.Instr }

// simplifyUsers simplifies what is computed from a header phi, as far as that is itself a recurrence. It returns the
// widening that its extensions ask for.
func (s *simplifier) simplifyUsers(phi *ir.Instr) widening {
	wanted := widening{phi: phi}
	if !scev.Describes(phi.Type()) {
		return wanted
	}
	var work []variableUse
	seen := map[*ir.Instr]bool{phi: true}
	pushUsers := func(def *ir.Instr) {
		for user := range def.Users() {
			if !seen[user] && s.loop.Contains(user.Block()) {
				seen[user], work = true, append(work, variableUse{user, def})
			}
		}
	}
	for pushUsers(phi); len(work) > 0; {
		s.run.Poll()
		use := work[len(work)-1]
		user := use.user
		work = work[:len(work)-1]
		switch {
		case edit.IsDead(user):
			s.replaced = append(s.replaced, user)
		case s.isPlainAddress(use):
		case s.replaceByInvariant(user):
		case s.eliminate(use):
			pushUsers(use.operand)
		case user.Is(ir.OpZExt) || user.Is(ir.OpSExt):
			wanted.consider(user)
		case user.Is(ir.OpPtrToInt) || user.Is(ir.OpTrunc):
			for _, next := range slices.Collect(user.Users()) {
				if s.loop.Contains(next.Block()) && s.replaceByInvariant(next) {
					break
				}
			}
		case s.bypassFloat(user):
			pushUsers(use.operand)
		default:
			s.unproven = append(s.unproven, user)
			if e := s.Of(user); e != nil && e.Loop() == s.loop {
				pushUsers(user)
			}
		}
	}
	return wanted
}

// isPlainAddress reports whether a use only offsets a variable to load or store there, so that nothing simplifies.
func (s *simplifier) isPlainAddress(use variableUse) bool {
	gep := use.user
	if !gep.Is(ir.OpGEP) || gep.NumOperands() != 2 || !s.loop.IsInvariant(otherOperand(gep, use.operand)) {
		return false
	}
	for user := range gep.Users() {
		if !user.Is(ir.OpLoad) && !user.Is(ir.OpStore) {
			return false
		}
	}
	e := s.Of(use.operand)
	return e != nil && e.Loop() == s.loop
}

func (s *simplifier) replaceByInvariant(in *ir.Instr) bool {
	e := s.Of(in)
	if e == nil || !in.HasUses() || !s.IsInvariant(e, s.loop) || !s.isCheapBefore(e) {
		return false
	}
	s.replace(in, s.expander.Before(e, s.beforeLoop()))
	return true
}

// eliminate replaces or simplifies a user, and reports whether there is no more to do for it.
func (s *simplifier) eliminate(use variableUse) bool {
	user := use.user
	switch user.Op() {
	case ir.OpICmp:
		s.simplifyCompare(use)
		return true
	case ir.OpURem, ir.OpSRem:
		s.simplifyRemainder(use)
		return true
	case ir.OpSDiv:
		s.makeUnsigned(user, ir.OpUDiv)
		return true
	case ir.OpCall:
		if s.dropOverflowCheck(user) || s.dropSaturation(user) {
			return true
		}
	case ir.OpTrunc:
		if s.widenTruncatedCompares(user) {
			return true
		}
	case ir.OpUDiv, ir.OpLShr:
		s.bypassLowBits(use)
	}
	return s.dropIdentity(use)
}

// bypassLowBits turns (i + c) / d into i / d where the constant never changes the quotient.
func (s *simplifier) bypassLowBits(use variableUse) {
	user, sum := use.user, use.operand
	adjustsDividend := user.Operand(0) == sum && sum.Op().IsBinary() && ir.IsConstant(sum.Operand(1))
	if !adjustsDividend || sum.Op().IsIntDivRem() {
		return
	}
	quotient := s.Of(user)
	if !quotient.Is(scev.UDiv) && !quotient.Is(scev.Rec) {
		return
	}
	divisor, ok := s.Of(user.Operand(1)).Int()
	if ok && user.Is(ir.OpLShr) {
		divisor = apint.One(divisor.Width()).Shl(divisor.ShiftAmount())
	}
	if ok && s.UDiv(s.Of(sum.Operand(0)), s.Const(divisor)).Same(quotient) && !s.ReadsUndefTwice(sum) {
		user.SetOperand(0, sum.Operand(0))
		edit.Restate(user, 0)
		s.replaced = append(s.replaced, sum)
	}
}

// dropIdentity replaces a user that always equals its operand.
func (s *simplifier) dropIdentity(use variableUse) bool {
	user, operand := use.user, use.operand
	if user.Type() != operand.Type() || !s.Of(user).Same(s.Of(operand)) || s.ReadsUndefTwice(operand) {
		return false
	}
	if !dom.Of(s.fn).Available(operand, user) || !loopform.CanReplace(loops.Of(s.fn), user, operand) {
		return false
	}
	if !facts.ImpliesPoison(operand, user) && !s.expander.MakeNoWorse(operand, s.Of(user)) {
		return false
	}
	s.replace(user, operand)
	return true
}

// strengthen adds the flags that the ranges of the operands prove to the users that have stayed. It proves them all
// before it adds any, since scalar evolution starts afresh after an edit.
func (s *simplifier) strengthen() {
	type proof struct {
		in    *ir.Instr
		flags ir.Flags
	}
	var proofs []proof
	for _, in := range s.unproven {
		s.run.Poll()
		switch {
		case !in.HasUses():
		case in.Is(ir.OpICmp):
			proofs = append(proofs, proof{in, ir.SameSign.If(s.comparesOneSign(in) && !s.ReadsUndefTwice(in))})
		case in.Is(ir.OpShl):
			for user := range in.Users() {
				proofs = append(proofs, proof{user, ir.Exact.If(s.undoesShift(user, in))})
			}
		default:
			proofs = append(proofs, proof{in, s.ProvenFlags(in)})
		}
	}
	s.unproven = s.unproven[:0]
	for _, p := range proofs {
		if p.flags == ir.SameSign && p.in.Is(ir.OpICmp) {
			p.in.SetPredicate(p.in.Predicate().Unsigned())
		}
		p.in.AddFlags(p.flags)
	}
}

// undoesShift reports whether user is (x << i) >> c for an i of at least c, which loses no bits.
func (s *simplifier) undoesShift(user, left *ir.Instr) bool {
	if !user.Is(ir.OpLShr) && !user.Is(ir.OpAShr) || user.Operand(0) != left || !left.Type().IsInt() {
		return false
	}
	amount, ok := s.Of(user.Operand(1)).Int()
	return ok && amount.Ule(s.UnsignedRange(s.Of(left.Operand(1))).UMin()) && !s.ReadsUndefTwice(left)
}

// simplifyRemainder does without a division for a variable that gets no further than the divisor.
func (s *simplifier) simplifyRemainder(use variableUse) {
	rem := use.user
	if !rem.Type().IsInt() || s.ReadsUndefTwice(rem) {
		return
	}
	x, y := rem.Operand(0), rem.Operand(1)
	dividend, divisor, below := s.scoped(x, rem), s.scoped(y, rem), ir.IntULT
	if rem.Is(ir.OpSRem) {
		below = ir.IntSLT
	}
	switch {
	case rem.Is(ir.OpSRem) && !s.IsNonNegative(dividend):
	case x == use.operand && s.IsKnown(below, dividend, divisor):
		s.replace(rem, x)
	case x == use.operand && s.IsKnown(below, s.Add(dividend, s.Int(dividend.Width(), -1)), divisor):
		// i % n => i == n ? 0 : i
		b := ir.Before(rem)
		mayBeUndef := func(e *scev.Expr) bool { return e.Value() != nil && !facts.At(rem).NotUndef(e.Value()) }
		if dividend.Contains(mayBeUndef) { // It is about to be used twice.
			x = b.Name(x.Name() + ".frozen").Freeze(x)
		}
		atEnd := b.Cmp(ir.IntEQ, x, y)
		s.replace(rem, b.Name("iv.rem").Select(atEnd, ir.Zero(rem.Type()), x))
	case rem.Is(ir.OpSRem):
		s.makeUnsigned(rem, ir.OpURem)
	}
}

func (s *simplifier) makeUnsigned(in *ir.Instr, op ir.Opcode) {
	x, y := in.Operand(0), in.Operand(1)
	if s.IsNonNegative(s.scoped(x, in)) && s.IsNonNegative(s.scoped(y, in)) && !s.ReadsUndefTwice(in) {
		s.replace(in, ir.Before(in).Name(in.Name()+"."+op.String()).Binary(op, x, y, in.Flags()))
	}
}

// unchecked returns the plain form of a call's operation, if that cannot overflow; or nil.
func (s *simplifier) unchecked(call *ir.Instr, op ir.Opcode, signed bool) ir.Value {
	x, y := call.Arg(0), call.Arg(1)
	if !x.Type().IsInt() || !s.CannotOverflow(op, signed, s.Of(x), s.Of(y), nil) || s.ReadsUndefTwice(call) {
		return nil
	}
	return ir.Before(call).Binary(op, x, y, ir.NSW.If(signed)|ir.NUW.If(!signed))
}

func (s *simplifier) dropOverflowCheck(in *ir.Instr) bool {
	op, signed, call := facts.CheckedArithmetic(in)
	if call == nil {
		return false
	}
	result := s.unchecked(call, op, signed)
	if result == nil {
		return false
	}
	for _, part := range slices.Collect(call.Users()) {
		switch {
		case !part.Is(ir.OpExtractValue):
		case part.Indices()[0] == 0:
			s.replace(part, result)
		default:
			s.replace(part, ir.Zero(part.Type()))
		}
	}
	s.replaced = append(s.replaced, result)
	return true
}

func (s *simplifier) dropSaturation(call *ir.Instr) bool {
	var result ir.Value
	switch id := call.Intrinsic(); id {
	case intrinsic.SAddSat, intrinsic.UAddSat:
		result = s.unchecked(call, ir.OpAdd, id == intrinsic.SAddSat)
	case intrinsic.SSubSat, intrinsic.USubSat:
		result = s.unchecked(call, ir.OpSub, id == intrinsic.SSubSat)
	}
	if result != nil {
		ir.TakeName(result, call)
		s.replace(call, result)
	}
	return result != nil
}

// bypassFloat replaces the round trip of a small integer through floating point.
func (s *simplifier) bypassFloat(in *ir.Instr) bool {
	if !in.Is(ir.OpSIToFP) && !in.Is(ir.OpUIToFP) || !in.Type().IsFloat() {
		return false
	}
	source, signed, changed := in.Operand(0), in.Is(ir.OpSIToFP), false
	// The significand must hold every value exactly.
	r := s.Range(s.Of(source), signed)
	if needed := r.SignificantBits(); needed > in.Type().Format().Precision() || !signed && !r.IsAllNonNegative() {
		return false
	}
	if s.ReadsUndefTwice(in) {
		return false
	}
	for _, back := range slices.Collect(in.Users()) {
		if back.Is(ir.OpFPToSI) || back.Is(ir.OpFPToUI) {
			s.replace(back, ir.Before(back).IntCast(source, back.Type(), signed && back.Is(ir.OpFPToSI)))
			changed = true
		}
	}
	return changed
}
