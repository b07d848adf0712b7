package indvars

import (
	"cmp"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/loop/internal/expand"
	"github.com/lithe/lithe/target"
)

// Widening gives a variable a twin in the type that it is extended to. That is right if scalar evolution shows that
// the extension is itself a recurrence, which is to say that the narrow variable never wraps. Each user then moves to
// the twin: an extension goes away, arithmetic gets a wide copy, and anything else gets a truncation.
//
//	i = phi i32 0, i + 1            w = phi i64 0, w + 1
//	p[sext i]                 =>    p[w]

// widening is the wish to compute a header phi in a wider type, so that extensions of it go away.
type widening struct {
	phi    *ir.Instr
	typ    *ir.Type // nil if nothing asks for it
	signed bool
}

// consider notes an extension of the variable. The widest one wins, if the target computes in that type natively.
func (w *widening) consider(extension *ir.Instr) {
	t, registers := extension.Type(), target.Of(extension.Func()).RegisterBits()
	switch {
	case !w.phi.Type().IsInt() || t.Bits() <= w.phi.Type().Bits() || !extension.Layout().IsLegalInt(t.Bits()):
	case t.Bits() > registers && w.phi.Type().Bits() <= registers:
	case w.typ == nil || t.Bits() > w.typ.Bits():
		w.typ, w.signed = t, extension.Is(ir.OpSExt)
	default:
		w.signed = w.signed || extension.Is(ir.OpSExt)
	}
}

// widePair is a narrow value, and the wide one that is its extension whenever the narrow one is not poison.
type widePair struct {
	narrow, wide *ir.Instr
	signed       bool
}

// wideUse is a use of a narrow value that has yet to be moved to the wide one.
type wideUse struct {
	widePair
	user        *ir.Instr
	nonNegative bool // either extension gives the wide value
}

func (u wideUse) serves(signed bool) bool { return u.nonNegative || u.signed == signed }

type widener struct {
	*simplifier
	widening
	increment, wideIncrement *ir.Instr
	provenFlags              ir.Flags // of wideIncrement, without those that it took from increment
	work                     []wideUse
	seen                     map[*ir.Instr]bool
}

// widen returns the wide phi, or nil if the extension of the variable is not a recurrence.
func (s *simplifier) widen(wanted widening) *ir.Instr {
	rec := s.Extend(s.Of(wanted.phi), wanted.typ.Bits(), wanted.signed)
	if !rec.IsAffineIn(s.loop) || !s.expander.CanExpand(rec, s.loop.Header().InsertionPoint()) {
		return nil
	}
	if s.ReadsUndefTwice(wanted.phi) {
		return nil
	}
	w := &widener{simplifier: s, widening: wanted, seen: map[*ir.Instr]bool{wanted.phi: true}}
	w.increment, _ = w.phi.IncomingFor(s.loop.Latch()).(*ir.Instr)
	wide, nonNegative := s.wideTwin(rec), w.isNonNegative(w.phi)
	if wide == nil {
		wide = s.expander.NewInduction(rec, nil)
		w.wideIncrement = wide.IncomingFor(s.loop.Latch()).(*ir.Instr)
		w.provenFlags = w.wideIncrement.Flags()
		w.inheritFromIncrement()
	}
	w.pushUsers(widePair{w.phi, wide, w.signed}, nonNegative)
	for len(w.work) > 0 {
		s.run.Poll()
		use := w.work[len(w.work)-1]
		w.work = w.work[:len(w.work)-1]
		w.moveUse(use)
		s.replaced = append(s.replaced, use.narrow)
	}
	for _, record := range ir.RecordsOf(w.phi) {
		record.MapValues(func(v ir.Value) ir.Value {
			if v == w.phi {
				return wide
			}
			return v
		})
	}
	return wide
}

// wideTwin returns a header phi that has the recurrence already and is never poison, or nil.
func (s *simplifier) wideTwin(rec *scev.Expr) *ir.Instr {
	const mostPhis = 32 // Twins that this misses are merged later, with all congruent variables.
	seen := 0
	for phi := range s.loop.Header().Phis {
		if seen++; seen > mostPhis {
			break
		}
		if phi.Type() == rec.Type() && s.Of(phi).Same(rec) && s.expander.MakeNoWorse(phi, rec) {
			return phi
		}
	}
	return nil
}

func (w *widener) inheritFromIncrement() {
	if w.increment == nil {
		return
	}
	w.wideIncrement.SetLoc(w.increment.Loc())
	if w.increment.Is(ir.OpAdd) && w.wideIncrement.Is(ir.OpAdd) && w.increment.OperandIndex(w.phi) >= 0 {
		w.wideIncrement.AddFlags(w.carriedFlags(w.increment, w.signed))
	}
}

// carriedFlags returns the flags of a narrow operation that its wide copy may have: the one that matches the
// extension, and with twice the bits both.
func (w *widener) carriedFlags(narrow *ir.Instr, signed bool) ir.Flags {
	if w.typ.Bits() >= 2*narrow.Type().Bits() {
		return narrow.Flags()
	}
	return narrow.Flags() &^ (ir.NSW.If(!signed) | ir.NUW.If(signed))
}

func (w *widener) isNonNegative(narrow *ir.Instr) bool {
	return w.IsKnown(ir.IntSGE, w.Of(narrow), w.Int(narrow.Type().Bits(), 0))
}

func (w *widener) pushUsers(def widePair, nonNegative bool) {
	for user := range def.narrow.Users() {
		if !w.seen[user] {
			// Behind the exit test, an increment is often known to be non-negative where the variable is not.
			guarded := !nonNegative && !user.IsPhi() && def.narrow == w.increment &&
				w.IsKnownAt(user, ir.IntSGE, w.Of(def.narrow), w.Int(def.narrow.Type().Bits(), 0))
			w.seen[user], w.work = true, append(w.work, wideUse{def, user, nonNegative || guarded})
		}
	}
}

func (w *widener) moveUse(u wideUse) {
	user := u.user
	switch {
	case user.OperandIndex(u.narrow) < 0:
	case user.IsPhi() && w.loopOf(user.Block()) != w.loop:
		w.movePhiUse(u)
	case user.Is(ir.OpSExt) && u.serves(true) || user.Is(ir.OpZExt) && (u.serves(false) || user.Has(ir.NonNeg)):
		if user.Type().Bits() > w.typ.Bits() {
			user.SetOperand(0, u.wide)
		} else {
			w.replace(user, ir.Before(user).Trunc(u.wide, user.Type(), truncFlags(u)))
		}
	case w.widenRecurrence(u) || w.widenCompare(u) || w.widenExtendedOperation(u):
	default:
		w.truncateFor(u)
	}
}

func truncFlags(u wideUse) ir.Flags { return ir.NUW.If(u.serves(false)) | ir.NSW.If(u.serves(true)) }

// movePhiUse truncates after the loop, not in it, where it can.
func (w *widener) movePhiUse(u wideUse) {
	b := u.user.Block()
	if u.user.NumIncoming() != 1 || !edit.CanDefineIn(b, u.user) {
		w.truncateFor(u)
		return
	}
	wide := ir.Before(u.user).Name(u.user.Name() + ".wide").Phi(w.typ)
	wide.AddIncoming(u.wide, u.user.IncomingBlock(0))
	w.replace(u.user, ir.Before(b.InsertionPoint()).Trunc(wide, u.user.Type(), truncFlags(u)))
}

// truncateFor gives a user a truncation of the wide value. For a phi it goes above all the edges that bring the value.
func (w *widener) truncateFor(u wideUse) {
	at := u.user
	if at.IsPhi() {
		var common *ir.Block
		for pred, v := range u.user.Incoming {
			if v == u.narrow {
				common = dom.Of(w.fn).Common(cmp.Or(common, pred), pred)
			}
		}
		for common != nil && w.loopOf(common) != w.loopOf(u.narrow.Block()) {
			common = dom.Of(w.fn).Idom(common)
		}
		if common == nil {
			return
		}
		at = common.Terminator()
	}
	if !at.IsPad() && dom.Of(w.fn).Available(u.wide, at) {
		u.user.ReplaceOperand(u.narrow, ir.Before(at).Trunc(u.wide, u.narrow.Type(), truncFlags(u)))
	}
}

// wideOperands returns the operands for the wide copy of a user, with the other operand extended as signed says.
func (w *widener) wideOperands(u wideUse, signed bool) (operands [2]ir.Value) {
	for i := range operands {
		if operands[i] = u.wide; u.user.Operand(i) != u.narrow {
			other := u.user.Operand(i)
			operands[i] = extend(other, w.typ, signed, u.user, expand.Hoist(u.user, other))
		}
	}
	return operands
}

// widenCompare compares the extensions instead, if they are of the kind that keeps the predicate's order.
func (w *widener) widenCompare(u wideUse) bool {
	if !u.user.Is(ir.OpICmp) {
		return false
	}
	signed := u.user.Predicate().IsSigned()
	if u.user.Has(ir.SameSign) {
		signed = u.signed
	}
	if !u.serves(signed) {
		return false
	}
	if u.user.Has(ir.SameSign) && !signed {
		// Zero extension keeps only the unsigned order.
		u.user.SetPredicate(u.user.Predicate().Unsigned())
	}
	for i, operand := range w.wideOperands(u, signed) {
		u.user.SetOperand(i, operand)
	}
	return true
}
