package indvars

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// wideResult returns the expression of the user's operation on the wide value and the extension of its other
// operand, or nil.
func (w *widener) wideResult(u wideUse, signed bool) *scev.Expr {
	operand := func(i int) *scev.Expr {
		if u.user.Operand(i) == u.narrow {
			return w.Of(u.wide)
		}
		return w.Extend(w.Of(u.user.Operand(i)), w.typ.Bits(), signed)
	}
	switch op := u.user.Op(); {
	case op == ir.OpAdd || u.user.Has(ir.Disjoint):
		return w.Add(operand(0), operand(1))
	case op == ir.OpSub:
		return w.Sub(operand(0), operand(1))
	case op == ir.OpMul:
		return w.Mul(operand(0), operand(1))
	case op == ir.OpUDiv:
		return w.UDiv(operand(0), operand(1))
	case op == ir.OpShl:
		if amount, ok := match.Int(u.user.Operand(1)); ok && amount.ShiftAmount() < u.user.Type().Bits() {
			return w.Mul(operand(0), w.Const(apint.OneBit(w.typ.Bits(), amount.ShiftAmount())))
		}
	}
	return nil
}

// commutingExtension returns the extension that the user's flags let through to its operands, if there is one.
func commutingExtension(u wideUse) (signed, ok bool) {
	for _, signed := range [...]bool{u.signed, !u.signed} {
		if u.serves(signed) && (u.user.Has(ir.NSW.If(signed)|ir.NUW.If(!signed)) || u.user.Has(ir.Disjoint)) {
			return signed, true
		}
	}
	return false, false
}

// wideRecurrence returns an extension of the user that is a recurrence of the loop, or nil.
func (w *widener) wideRecurrence(u wideUse) (rec *scev.Expr, signed bool) {
	if signed, ok := commutingExtension(u); ok {
		if rec := w.wideResult(u, signed); rec.IsAffineIn(w.loop) {
			return rec, signed
		}
	}
	for _, signed := range [...]bool{true, false} {
		if rec := w.Extend(w.Of(u.user), w.typ.Bits(), signed); u.serves(signed) && rec.IsAffineIn(w.loop) {
			return rec, signed
		}
	}
	return nil, false
}

// widenRecurrence gives a user that is itself a recurrence a wide copy, and goes on to its users.
func (w *widener) widenRecurrence(u wideUse) bool {
	if !u.user.Op().IsBinary() {
		return false
	}
	rec, signed := w.wideRecurrence(u)
	if rec == nil || w.ReadsUndefTwice(u.user) {
		return false
	}
	nonNegative := w.isNonNegative(u.user) // Asked before the edits, it costs no fresh analysis.
	wide := w.sharedIncrement(u, rec)
	for _, otherSigned := range [...]bool{u.signed, !u.signed} {
		if wide == nil && w.wideResult(u, otherSigned).Same(rec) {
			wide = w.wideCopy(u, otherSigned, otherSigned == signed)
		}
	}
	if wide != nil {
		w.pushUsers(widePair{u.user, wide, signed}, nonNegative)
	}
	return wide != nil
}

// wideCopy repeats the user on wide operands. Its flags carry over if all is extended in one way.
func (w *widener) wideCopy(u wideUse, otherSigned, uniform bool) *ir.Instr {
	operands, op, flags := w.wideOperands(u, otherSigned), u.user.Op(), w.carriedFlags(u.user, otherSigned)
	if other := otherOperand(u.user, u.narrow); !uniform && !w.IsNonNegative(w.Of(other)) {
		flags &= ir.NSW.If(op != ir.OpMul)
	}
	if op == ir.OpOr && !flags.Has(ir.Disjoint) {
		op = ir.OpAdd
	}
	return ir.Before(u.user).Binary(op, operands[0], operands[1], flags).(*ir.Instr)
}

// sharedIncrement returns the wide increment if it can stand for the user, and moves it up as far as that needs.
func (w *widener) sharedIncrement(u wideUse, rec *scev.Expr) *ir.Instr {
	next := w.wideIncrement
	if next == nil || !w.Of(next).Same(rec) {
		return nil
	}
	if tree := dom.Of(w.fn); !tree.Available(next, u.user) {
		comesFirst := tree.Dominates(u.user.Block(), next.Block()) && w.loopOf(u.user.Block()) == w.loop
		if !comesFirst || !tree.Available(next.Operand(1), u.user) {
			return nil
		}
		next.MoveBefore(u.user)
	}
	// Flags that came from the narrow increment must not make another user poison, unless that had them too.
	unearned := next.Flags() &^ w.provenFlags
	promisesAsMuch := u.user == w.increment || u.narrow == w.phi && u.user.Is(ir.OpAdd) && u.user.Has(unearned)
	if !promisesAsMuch {
		next.ClearFlags(unearned)
	}
	return next
}

// widenExtendedOperation widens an add, sub or mul that is no recurrence, if its result is only extended, compared or
// left to the code after the loop. Its flag says that the extension may as well come first.
func (w *widener) widenExtendedOperation(u wideUse) bool {
	user := u.user
	isArithmetic := user.Is(ir.OpAdd) || user.Is(ir.OpSub) || user.Is(ir.OpMul)
	if !isArithmetic || !user.Has(ir.NSW.If(u.signed)|ir.NUW.If(!u.signed)) {
		return false
	}
	extensions := 0
	for next := range user.Users() {
		switch {
		case next.Type() == w.typ && (next.Is(ir.OpSExt) && u.signed || next.Is(ir.OpZExt) && !u.signed):
			extensions++
		case next == u.narrow:
		case next.IsPhi() && next.NumIncoming() == 1 && !w.loop.Contains(next.Block()):
		case next.Is(ir.OpICmp) && (next.Predicate().IsEquality() || next.Predicate().IsSigned() == u.signed):
		default:
			return false
		}
	}
	if extensions == 0 {
		return false
	}
	pair := widePair{user, w.wideCopy(u, u.signed, true), u.signed}
	for _, next := range slices.Collect(user.Users()) {
		switch use := (wideUse{widePair: pair, user: next}); {
		case next.OperandIndex(user) < 0:
		case next.Is(ir.OpICmp):
			for i, operand := range w.wideOperands(use, u.signed) {
				next.SetOperand(i, operand)
			}
		case next != u.narrow:
			w.moveUse(use)
		}
	}
	w.replaced = append(w.replaced, user)
	return true
}
