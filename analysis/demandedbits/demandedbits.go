// Package demandedbits finds which bits of each integer can affect what a function does.
//
//	%sum = add i32 %x, %y        ; demands bits 0-7 of %x and %y, since carries only go up
//	%low = trunc i32 %sum to i8  ; demands bits 0-7 of %sum
//	ret i8 %low                  ; demands everything
//
// It is liveness analysis with one fact for each bit: a backward dataflow problem on SSA form, which starts from the
// instructions with effects and adds bits until nothing changes.
//
// It disregards flags such as nsw: whoever changes bits that are not demanded must drop the flags of the users.
package demandedbits

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// Result holds the demanded bits of a function. A query panics if the function has been edited since.
type Result struct {
	q     facts.Query
	stamp ir.Stamp
	// demanded has width 0 for an instruction that nothing live uses,
	// and is not zero for a live one that is no integer.
	demanded []apint.Int
	deadUses map[*ir.Use]bool
}

func isInteger(v ir.Value) bool { return v.Type().Scalar().IsInt() }

func isAlwaysLive(in *ir.Instr) bool {
	return in.IsTerminator() || in.IsPad() || in.MayHaveSideEffects()
}

// Compute analyses f.
func Compute(f *ir.Function) *Result {
	r := &Result{facts.In(f), f.Stamp(), make([]apint.Int, f.NumValueIDs()), map[*ir.Use]bool{}}
	var work []*ir.Instr
	queued := make([]bool, f.NumValueIDs())
	demand := func(in *ir.Instr, bits apint.Int) {
		old := &r.demanded[in.ID()]
		if old.Width() != 0 {
			bits = bits.Or(*old)
		}
		if bits != *old && !queued[in.ID()] {
			work, queued[in.ID()] = append(work, in), true
		}
		*old = bits
	}
	for in := range f.Instrs {
		if isAlwaysLive(in) {
			demand(in, everything(in))
		}
	}
	for len(work) > 0 {
		user := work[len(work)-1]
		work, queued[user.ID()] = work[:len(work)-1], false
		needsAll := !isInteger(user) || isAlwaysLive(user)
		for i, v := range user.Operands {
			in := match.Instr(v)
			if _, isArg := v.(*ir.Arg); in == nil && !isArg {
				continue
			}
			bits := everything(v)
			if !needsAll && isInteger(v) {
				bits = r.operandBits(user, i, bits)
			}
			if bits.IsZero() {
				r.deadUses[user.Use(i)] = true
			} else if len(r.deadUses) > 0 {
				delete(r.deadUses, user.Use(i))
			}
			if in != nil {
				demand(in, bits)
			}
		}
	}
	return r
}

// Snapshot returns r so that it may be queried after edits. It stays right under those that change no demanded bit.
func (r *Result) Snapshot() *Result {
	kept := *r
	kept.stamp = ir.Stamp{}
	return &kept
}

func (r *Result) check() { r.stamp.Check("demanded bits") }

func everything(v ir.Value) apint.Int { return apint.AllOnes(max(1, v.Type().Bits())) }

// Bits returns the demanded bits of an integer instruction; of a vector, those demanded of any element.
func (r *Result) Bits(in *ir.Instr) apint.Int {
	if r.IsDead(in) || in.ID() >= len(r.demanded) {
		return everything(in)
	}
	return r.demanded[in.ID()]
}

// IsDead reports whether in has no effect, and nothing that has one uses it, even indirectly.
func (r *Result) IsDead(in *ir.Instr) bool {
	r.check()
	return in.ID() < len(r.demanded) && r.demanded[in.ID()].Width() == 0
}

// IsUseDead reports whether no bit of an integer operand is demanded.
func (r *Result) IsUseDead(use *ir.Use) bool {
	r.check()
	return len(r.deadUses) > 0 && r.deadUses[use]
}

// operandBits is the transfer function: which of all bits of operand i the demanded bits of user depend on.
// Both are integers, and user has no effect.
func (r *Result) operandBits(user *ir.Instr, i int, all apint.Int) apint.Int {
	out := r.demanded[user.ID()]
	switch {
	case out.IsZero():
		return all.Not()
	case user.IsCall() && user.Attrs().Param(i) != nil:
		return all // An attribute such as range looks at every bit.
	}
	width := all.Width()
	switch user.Op() {
	case ir.OpAdd, ir.OpSub, ir.OpMul:
		return apint.LowBits(width, out.ActiveBits())
	case ir.OpXor, ir.OpPhi, ir.OpShuffleVector:
		return out
	case ir.OpAnd, ir.OpOr:
		return r.bitwiseBits(user, i, out)
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		if i == 0 {
			return r.shiftedBits(user, out)
		}
	case ir.OpTrunc, ir.OpZExt:
		return out.ZExtOrTrunc(width)
	case ir.OpSExt:
		if out.ActiveBits() > width { // The new bits are copies of the sign.
			return out.Trunc(width).SetBit(width - 1)
		}
		return out.Trunc(width)
	case ir.OpSelect:
		if i != 0 {
			return out
		}
	case ir.OpExtractElement, ir.OpInsertElement:
		if i != user.NumOperands()-1 {
			return out
		}
	case ir.OpCall:
		return r.intrinsicBits(user, i, out, all)
	}
	return all
}

// bitwiseBits leaves out the bits that the other operand decides. Where both would, the first operand's are left out.
func (r *Result) bitwiseBits(user *ir.Instr, i int, out apint.Int) apint.Int {
	deciding := func(i int) apint.Int {
		known := r.q.At(user).Bits(user.Operand(i))
		if user.Is(ir.OpAnd) {
			return known.Zero
		}
		return known.One
	}
	if i == 0 {
		return out.AndNot(deciding(1))
	}
	return out.AndNot(deciding(0).AndNot(deciding(1)))
}

// shiftedBits moves the demanded bits back by every amount that the shift can have.
func (r *Result) shiftedBits(shift *ir.Instr, out apint.Int) apint.Int {
	width, amount := out.Width(), r.q.At(shift).Bits(shift.Operand(1))
	least, most := int(amount.UMin().Limited(uint64(width-1))), int(amount.UMax().Limited(uint64(width-1)))
	move := apint.Int.Shl
	if shift.Is(ir.OpShl) {
		move = apint.Int.LShr
	}
	bits := move(out, least)
	for covered := 1; covered <= most-least; covered *= 2 {
		bits = bits.Or(move(bits, min(covered, most-least+1-covered)))
	}
	// The flags make a promise about the bits that leave.
	switch {
	case shift.Has(ir.NSW):
		bits = bits.Or(apint.HighBits(width, most+1))
	case shift.Has(ir.NUW):
		bits = bits.Or(apint.HighBits(width, most))
	case shift.Has(ir.Exact):
		bits = bits.Or(apint.LowBits(width, most))
	}
	if shift.Is(ir.OpAShr) && out.LeadingZeros() < most {
		return bits.SetBit(width - 1)
	}
	return bits
}

func (r *Result) intrinsicBits(call *ir.Instr, i int, out, all apint.Int) apint.Int {
	width := all.Width()
	switch id := call.Intrinsic(); {
	case id == intrinsic.Bswap:
		return out.ByteSwap()
	case id == intrinsic.BitReverse:
		return out.ReverseBits()
	case id == intrinsic.Ctlz && i == 0: // Nothing behind a known one counts.
		return apint.HighBits(width, min(width, r.q.At(call).Bits(call.Arg(0)).MaxLeadingZeros()+1))
	case id == intrinsic.Cttz && i == 0:
		return apint.LowBits(width, min(width, r.q.At(call).Bits(call.Arg(0)).MaxTrailingZeros()+1))
	case id == intrinsic.UMax, id == intrinsic.UMin, id == intrinsic.SMax, id == intrinsic.SMin:
		// The bits below the lowest demanded one only decide between operands that agree in all the demanded ones.
		return apint.HighBits(width, width-out.TrailingZeros())
	case id == intrinsic.Fshl, id == intrinsic.Fshr:
		switch left, constant := facts.FunnelAmount(call); {
		case i == 2 && width > 1 && width&(width-1) == 0:
			return apint.New(width, uint64(width-1))
		case i == 0 && constant:
			return out.LShr(left)
		case i == 1 && constant:
			return out.Shl(width - left)
		}
	}
	return all
}
