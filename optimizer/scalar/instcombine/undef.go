package instcombine

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// This file keeps every step from adding a use of a value that may be undef.
//
// Each use of such a value may see another number, so an identity that holds for all numbers need not hold for it:
//
//	((x ^ y) & ~m) ^ y    =>    ((x ^ y) & m) ^ x
//
// For m = -1 the left side is y. The right side is that only if both uses of x agree. So after each step the driver
// counts how often the result reads each value. It freezes one that is read more often than before, unless it is known
// not to be undef.
//
// A result that reads a value several times, but no more often than before, is not always right either: |x| * |x| is
// never negative, and x * x may be. The proofs find such rules, which then ask for a freeze themselves.

const (
	// maxReusedDepth is how far the count follows old instructions that the result uses. No pattern goes deeper.
	maxReusedDepth = 3
	// maxOldDepth is how far it follows the old expression. If that is too short, there is only a needless freeze.
	maxOldDepth = 7
	// maxCountedInstrs leaves out the steps that copy a large expression as it is, and so add no use.
	maxCountedInstrs = 16
)

// freezeRepeatedReads mends the result of a step on in, which may be in itself.
func (c *combiner) freezeRepeatedReads(in *ir.Instr, result ir.Value) {
	top := match.Instr(result)
	if top == nil || !isExpression(top) || len(c.built) > maxCountedInstrs {
		return
	}
	if top == in && hasOperands(in, c.oldOperands) || top != in && !c.isNew(top) {
		return // No use is new.
	}
	for i := -1; i < len(c.built); i++ {
		user := top
		if i >= 0 {
			user = c.built[i]
		}
		for j := 0; !user.Erased() && j < user.NumOperands(); j++ {
			if v := user.Operand(j); c.needsFreeze(v, in, top) {
				c.freezeWithin(top, v)
			}
		}
	}
}

// needsFreeze reports whether top, the result for in, reads a value that may be undef more often than in did.
func (c *combiner) needsFreeze(v ir.Value, in, top *ir.Instr) bool {
	if ir.IsConstant(v) && !match.HasUndef(v) {
		return false
	}
	now := c.readsBy(top, v, maxReusedDepth+1)
	if now < 2 {
		return false
	}
	oldReads := func(i int) int { return c.reads(c.oldOperands[i], v, maxOldDepth) }
	if now <= combinedReads(in, len(c.oldOperands), oldReads) || c.q.NotUndef(v) {
		return false
	}
	// A value may stand for reads that were spelled out before, as m = a | b does in
	// x&a == a && x&b == b => x&m == m.
	made := match.Instr(v)
	isOtherView := made.Is(ir.OpBitCast) && match.Opcode(made.Operand(0)) != ir.OpBitCast
	if isOtherView || c.isNew(made) && isExpression(made) {
		return slices.ContainsFunc(made.OperandList(), func(part ir.Value) bool { return c.needsFreeze(part, in, top) })
	}
	return true
}

func (c *combiner) isNew(in *ir.Instr) bool { return in != nil && slices.Contains(c.built, in) }

func hasOperands(in *ir.Instr, operands []ir.Value) bool {
	for i, v := range in.Operands {
		if i >= len(operands) || operands[i] != v {
			return false
		}
	}
	return true
}

// isExpression reports whether each use of in may in effect compute it anew from its operands.
func isExpression(in *ir.Instr) bool {
	return !in.IsPhi() && !in.Is(ir.OpFreeze) && !in.IsTerminator() && !in.MayAccessMemory() && !in.Type().IsVoid()
}

// reads counts the uses of v on which one evaluation of expr can depend.
func (c *combiner) reads(expr, v ir.Value, depth int) int {
	if expr == v {
		return 1
	}
	in := match.Instr(expr)
	if in == nil || in.Erased() || !isExpression(in) {
		return 0
	}
	return c.readsBy(in, v, depth)
}

func (c *combiner) readsBy(in *ir.Instr, v ir.Value, depth int) int {
	if !c.isNew(in) {
		if depth--; depth < 0 {
			return 0
		}
	}
	return combinedReads(in, in.NumOperands(), func(i int) int { return c.reads(in.Operand(i), v, depth) })
}

// combinedReads adds up the reads of n operands. Of those between which in chooses, only one counts.
func combinedReads(in *ir.Instr, n int, reads func(operand int) int) int {
	firstChoice := n
	if in.Is(ir.OpSelect) || in.IsPhi() {
		firstChoice = firstMergedOperand(in)
	}
	always, chosen := 0, 0
	for i := range n {
		if i < firstChoice {
			always += reads(i)
		} else {
			chosen = max(chosen, reads(i))
		}
	}
	return always + chosen
}

// freezeWithin makes the expression top read one frozen copy of v. That only removes outcomes, so an old instruction
// within it may change too, whoever else uses it.
func (c *combiner) freezeWithin(top *ir.Instr, v ir.Value) {
	users := c.appendUsers(nil, top, v, maxReusedDepth+1)
	// They all dominate top, so one of them dominates the others.
	first := users[0]
	for _, user := range users[1:] {
		if c.q.Tree().Available(user, first) {
			first = user
		}
	}
	frozen := c.at(first, func() ir.Value { return c.named(v, ".fr").Freeze(v) })
	for _, user := range users {
		user.ReplaceOperand(v, frozen)
	}
}

// appendUsers appends the instructions at which readsBy finds v.
func (c *combiner) appendUsers(users []*ir.Instr, in *ir.Instr, v ir.Value, depth int) []*ir.Instr {
	if !c.isNew(in) {
		if depth--; depth < 0 {
			return users
		}
	}
	for _, operand := range in.Operands {
		if operand == v {
			users = append(users, in)
		} else if inner := match.Instr(operand); inner != nil && isExpression(inner) {
			users = c.appendUsers(users, inner, v, depth)
		}
	}
	return users
}
