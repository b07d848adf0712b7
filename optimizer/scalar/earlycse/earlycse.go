// Package earlycse removes computations and memory accesses that repeat one in a dominating position,
// in one walk of the dominator tree.
package earlycse

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/memssa"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/exprkey"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the early-cse pass. With <memssa> it also looks past writes to other memory.
func New(params *pass.Params) pass.Function {
	usesMemorySSA := params.Bool("memssa", false)
	return func(f *ir.Function, _ *pass.Run) {
		c := &eliminator{
			f: f, tree: dom.Of(f), usesMemorySSA: usesMemorySSA,
			constants: map[ir.Value]exprkey.Number{}, values: make(map[exprkey.Key]known, f.NumInstrs()/2),
			contents: map[ir.Value]known{}, invariants: map[extent]known{},
		}
		atEnd := make([]generation, f.NumBlockIDs())
		for _, b := range c.tree.Preorder() {
			if pred := b.SinglePred(); pred != nil {
				c.now = atEnd[pred.ID()]
				c.learnBranch(pred.Last(), b)
			} else {
				c.advance()
			}
			c.block, c.lastStore = b, nil
			for in := range b.Instrs {
				c.visit(in)
			}
			atEnd[b.ID()] = c.now
		}
	}
}

// generation changes wherever memory may have. It grows along each path of the dominator tree.
type generation uint32

// known is a value that is available in the blocks that one block dominates.
type known struct {
	value ir.Value
	block *ir.Block
	when  generation
	// hidden is the entry that this one has replaced, which counts again once the walk has left block.
	hidden *known
}

type eliminator struct {
	f             *ir.Function
	tree          *dom.Tree
	usesMemorySSA bool
	memory        *memssa.Graph // built on first use

	keys      exprkey.Table
	constants map[ir.Value]exprkey.Number
	operands  []exprkey.Number

	values     map[exprkey.Key]known
	contents   map[ir.Value]known // the last load or store of each pointer
	invariants map[extent]known

	block       *ir.Block
	now, latest generation
	lastStore   *ir.Instr // nothing can have seen what it wrote
}

func (c *eliminator) advance() {
	c.latest++
	c.now = c.latest
}

// visible returns the newest entry of a chain that holds in the current block. Its value is nil if there is none.
func (c *eliminator) visible(entry known) known {
	for entry.value != nil && !c.tree.Dominates(entry.block, c.block) {
		if entry.hidden == nil {
			return known{}
		}
		entry = *entry.hidden
	}
	return entry
}

// over returns the entry for v that takes the place of a visible one.
func (c *eliminator) over(old known, v ir.Value) known {
	entry := known{value: v, block: c.block, when: c.now, hidden: old.hidden}
	if old.value != nil && old.block != c.block {
		entry.hidden = new(old)
	}
	return entry
}

func (c *eliminator) learnBranch(branch *ir.Instr, b *ir.Block) {
	if !branch.IsCondBr() {
		return
	}
	cond := match.Instr(branch.Cond())
	if cond == nil || !exprkey.IsPure(cond) {
		return
	}
	c.block = b
	holds := branch.Succ(0) == b
	truth, split := ir.Bool(cond.Type(), holds), match.LogicalOr
	if holds {
		split = match.LogicalAnd
	}
	const maxConditions = 64
	for work, i := []*ir.Instr{cond}, 0; i < min(len(work), maxConditions); i++ {
		c.learn(work[i], truth)
		if x, y, ok := split(work[i]); ok {
			for _, part := range [...]*ir.Instr{match.Instr(y), match.Instr(x)} {
				if part != nil && exprkey.IsPure(part) && !slices.Contains(work, part) {
					work = append(work, part)
				}
			}
		}
		const maxUses = 256
		if !work[i].HasOneUse() && !work[i].HasMoreUsesThan(maxUses) {
			work[i].ReplaceUsesIf(truth, func(use *ir.Use) bool { return c.tree.EdgeDominatesUse(branch.Block(), b, use) })
		}
	}
}

func (c *eliminator) learn(cond *ir.Instr, truth ir.Constant) {
	key := c.keyOf(cond)
	c.values[key] = c.over(c.visible(c.values[key]), truth)
}

func (c *eliminator) visit(in *ir.Instr) {
	if edit.IsDead(in) {
		edit.Erase(in)
		return
	}
	if in.Is(ir.OpCall) && c.visitHint(in) {
		return
	}
	if !in.Type().IsVoid() {
		if v := simplify.Instruction(in); v != nil {
			if in.ReplaceAllUsesWith(v); edit.IsDead(in) {
				edit.Erase(in)
				return
			}
		}
	}
	if exprkey.IsPure(in) && !in.Type().IsVoid() || isQuietFloatOp(in) {
		if in.MayThrow() {
			c.lastStore = nil
		}
		c.reuse(in)
		return
	}
	c.visitAccess(in)
}

// isQuietFloatOp recognises a constrained floating-point operation that need raise no exception and has a fixed rounding mode.
func isQuietFloatOp(in *ir.Instr) bool {
	if id := in.Intrinsic(); id < intrinsic.ConstrainedAcos || id > intrinsic.ConstrainedUIToFP || !edit.IsRemovable(in) {
		return false
	}
	return in.OperandIndex(in.Context().MetadataValue(in.Context().MDString("round.dynamic"))) < 0
}

// visitHint handles the intrinsics that write no memory although they say so. It reports whether call is one.
func (c *eliminator) visitHint(call *ir.Instr) bool {
	switch call.Intrinsic() {
	case intrinsic.Assume:
		if cond := match.Instr(call.Arg(0)); cond != nil && exprkey.IsPure(cond) {
			c.learn(cond, call.Context().True())
		}
	case intrinsic.Guard:
		if cond := match.Instr(call.Arg(0)); cond != nil && exprkey.IsPure(cond) {
			if truth, ok := c.visible(c.values[c.keyOf(cond)]).value.(*ir.ConstInt); ok {
				call.SetOperand(0, truth)
			}
			if edit.IsDead(call) {
				call.Erase()
				return true
			}
			c.learn(cond, call.Context().True())
		}
		c.lastStore = nil
	case intrinsic.InvariantStart:
		if !call.HasUses() {
			c.markInvariant(alias.ArgLocation(call, 1))
		}
	case intrinsic.NoAliasScopeDecl, intrinsic.SideEffect, intrinsic.PseudoProbe:
	default:
		return false
	}
	return true
}

// reuse replaces a pure instruction, or a call that only reads, by an equal one; or else makes it available.
func (c *eliminator) reuse(in *ir.Instr) {
	key := c.keyOf(in)
	old := c.visible(c.values[key])
	if old.value == nil || in.IsCall() && !c.callRepeats(old, in) {
		c.values[key] = c.over(old, in)
		return
	}
	switch earlier := match.Instr(old.value); {
	case in.Type().IsVoid():
		in.Erase()
	case in.Is(ir.OpSelect) && earlier != nil:
		if cond := match.Instr(plainCondition(in)); cond != nil && ir.Value(cond) != plainCondition(earlier) {
			edit.Weaken(plainCondition(earlier), cond)
		}
		edit.Replace(in, earlier)
	case earlier != nil && !earlier.IsFloatOp() && earlier.Flags()&^in.Flags() != 0 && facts.UndefinedIfPoison(earlier):
		in.ReplaceAndErase(earlier) // Its flags are sure to hold.
	default:
		edit.Replace(in, old.value)
	}
}

func (c *eliminator) callRepeats(old known, call *ir.Instr) bool {
	earlier := match.Instr(old.value)
	if earlier == nil {
		return true
	}
	if call.IsConvergent() && earlier.Block() != call.Block() || !edit.CanMerge(earlier, call) {
		return false
	}
	return !call.MayReadMemory() || isQuietFloatOp(call) || c.sameMemory(old, call)
}
