package aggressivecombine

import (
	"cmp"
	"math/bits"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// maxChain bounds the instructions of a chain of ands or ors.
const maxChain = 64

// bitChain gathers the bits of one value that a tree of ands or ors moves to the lowest position.
type bitChain struct {
	op      ir.Opcode
	root    ir.Value
	mask    apint.Int
	onlyLow bool // the tree has a mask of 1
	budget  int
}

func (c *bitChain) add(v ir.Value) bool {
	if c.budget--; c.budget < 0 {
		return false
	}
	if x, y, ok := match.Binary(v, c.op); ok && c.op == ir.OpAnd && match.IsOne(y) {
		c.onlyLow = true
		return c.add(x)
	} else if ok {
		return c.add(x) && c.add(y)
	}
	x, bit, ok := match.Shift(v, ir.OpLShr)
	if !ok {
		x = v
	}
	c.root, c.mask = cmp.Or(c.root, x), c.mask.SetBit(bit)
	return c.root == x
}

// bitTests turns ((x >> 3) | (x >> 5)) & 1 into x & 40 != 0, and the same with and into x & 40 == 40.
func bitTests(in *ir.Instr) ir.Value {
	t := in.Type()
	chain, tree := bitChain{op: ir.OpAnd, mask: apint.Zero(t.Bits()), budget: maxChain}, ir.Value(in)
	continuesWith := func(op ir.Opcode, i int) bool { return match.Op(match.OneUse(in.Operand(i)), op) != nil }
	if !continuesWith(ir.OpAnd, 0) && !continuesWith(ir.OpAnd, 1) {
		if !continuesWith(ir.OpOr, 0) || !match.IsOne(in.Operand(1)) {
			return nil
		}
		chain.op, chain.onlyLow, tree = ir.OpOr, true, in.Operand(0)
	}
	if !chain.add(tree) || !chain.onlyLow {
		return nil
	}
	b, mask := fold.Before(in), ir.IntOf(t, chain.mask)
	if chain.op == ir.OpAnd {
		return b.ZExt(b.Cmp(ir.IntEQ, b.And(chain.root, mask), mask), t)
	}
	return b.ZExt(b.Cmp(ir.IntNE, b.And(chain.root, mask), ir.Zero(t)), t)
}

// zeroTestOfShifts turns ((a <<nuw n) | b) == 0 into (a | b) == 0. A shift that loses no bit keeps zero and
// non-zero apart.
func zeroTestOfShifts(in *ir.Instr) ir.Value {
	if !in.Predicate().IsEquality() || !match.IsZero(in.Operand(1)) || match.Op(in.Operand(0), ir.OpOr) == nil {
		return nil
	}
	b := fold.Before(in)
	if v := withoutShifts(b, in.Operand(0), maxChain); v != in.Operand(0) {
		return b.Cmp(in.Predicate(), v, in.Operand(1))
	}
	return nil
}

func withoutShifts(b *ir.Builder, v ir.Value, depth int) ir.Value {
	switch in := match.Instr(match.OneUse(v)); {
	case in.Is(ir.OpShl) && in.Flags() != 0:
		return in.Operand(0)
	case in.Is(ir.OpOr) && depth > 0:
		x, y := withoutShifts(b, in.Operand(0), depth-1), withoutShifts(b, in.Operand(1), depth-1)
		if x != in.Operand(0) || y != in.Operand(1) {
			return b.Or(x, y)
		}
	}
	return v
}

// funnelShift matches (high << n) | (low >> (width - n)), or the same to the right.
func funnelShift(v ir.Value) (id intrinsic.ID, high, low, amount ir.Value) {
	for left, right := range match.Commuted(match.OneUse(v), ir.OpOr) {
		high, m, ok := match.Binary(left, ir.OpShl)
		low, n, both := match.Binary(right, ir.OpLShr)
		width := ir.Int(v.Type(), int64(v.Type().Bits()))
		switch {
		case ok && both && match.IsBinary(n, ir.OpSub, width, m):
			return intrinsic.Fshl, high, low, m
		case ok && both && match.IsBinary(m, ir.OpSub, width, n):
			return intrinsic.Fshr, high, low, n
		}
	}
	return intrinsic.None, nil, nil, nil
}

// guardedFunnelShift finds a funnel shift behind a branch that avoids the shift by the whole width:
//
//	phi [ high, if n == 0 ], [ high << n | low >> (width - n), otherwise ]   =>   fshl(high, low, n)
func guardedFunnelShift(phi *ir.Instr) ir.Value {
	if phi.NumIncoming() != 2 || !phi.Type().IsInt() || bits.OnesCount(uint(phi.Type().Bits())) != 1 {
		return nil
	}
	for shifted := range 2 {
		id, high, low, amount := funnelShift(phi.Operand(shifted))
		kept, other := &high, &low
		if id == intrinsic.Fshr {
			kept, other = other, kept
		}
		guard, arm := phi.IncomingBlock(1-shifted).Terminator(), phi.IncomingBlock(shifted)
		if *kept != phi.Operand(1-shifted) || !skipsIfZero(guard, amount, arm, phi.Block()) {
			continue
		}
		// The call will stand behind the phi. Its operands must exist there, and not be those of the next round.
		isRedefined := isIn(phi.Block(), high) || isIn(phi.Block(), low) || isIn(phi.Block(), amount)
		if isRedefined || !dom.Of(phi.Func()).Available(*other, guard) {
			continue
		}
		b := ir.Before(phi.Block().InsertionPoint())
		// The branch kept the poison of the other operand from the result.
		if high != low && !facts.In(phi.Func()).NotPoison(*other) {
			*other = b.Freeze(*other)
		}
		return b.CallIntrinsic(id, []*ir.Type{phi.Type()}, high, low, amount)
	}
	return nil
}

// skipsIfZero reports whether a branch goes straight to join if amount is zero, and otherwise, alone, to arm.
func skipsIfZero(branch *ir.Instr, amount ir.Value, arm, join *ir.Block) bool {
	if !branch.IsCondBr() || branch.Succ(0) != join || branch.Succ(1) != arm || arm.SinglePred() == nil {
		return false
	}
	pred, tested, zero, ok := match.ICmp(branch.Cond())
	return ok && pred == ir.IntEQ && tested == amount && ir.IsZero(zero)
}

func isIn(b *ir.Block, v ir.Value) bool { in := match.Instr(v); return in != nil && in.Block() == b }

// populationCount recognises the count of bits by sums of pairs, nibbles and bytes. In 32 bits:
//
//	pairs   = x - (x >> 1 & 0x55555555)
//	nibbles = (pairs & 0x33333333) + (pairs >> 2 & 0x33333333)
//	bytes   = (nibbles + nibbles >> 4) & 0x0f0f0f0f
//	count   = bytes * 0x01010101 >> 24
func populationCount(in *ir.Instr) ir.Value {
	width := in.Type().Bits()
	if width <= 8 || width > 128 || width%8 != 0 || !match.IsInt(in.Operand(1), uint64(width-8)) {
		return nil
	}
	repeated := func(v ir.Value, op ir.Opcode, pattern uint64) ir.Value {
		if x, n, ok := match.BinaryInt(v, op); ok && n == apint.New(8, pattern).Splat(width) {
			return x
		}
		return nil
	}
	isShifted := func(v, x ir.Value, by int) bool {
		inner, n, ok := match.Shift(v, ir.OpLShr)
		return ok && inner == x && n == by
	}
	bytes := repeated(repeated(in.Operand(0), ir.OpMul, 0x01), ir.OpAnd, 0x0f)
	for shifted, nibbles := range match.Commuted(bytes, ir.OpAdd) {
		for low, high := range match.Commuted(nibbles, ir.OpAdd) {
			pairs := repeated(low, ir.OpAnd, 0x33)
			x, odd, ok := match.Binary(pairs, ir.OpSub)
			addsNibbles := isShifted(shifted, nibbles, 4)
			addsPairs := isShifted(repeated(high, ir.OpAnd, 0x33), pairs, 2)
			if ok && addsNibbles && addsPairs && isShifted(repeated(odd, ir.OpAnd, 0x55), x, 1) {
				return ir.Before(in).CallIntrinsic(intrinsic.Ctpop, []*ir.Type{in.Type()}, x)
			}
		}
	}
	return nil
}
