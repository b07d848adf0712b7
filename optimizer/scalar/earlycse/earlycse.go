// Package earlycse is common subexpression elimination by dominator-based value numbering (Briggs, Cooper and Simpson,
// "Value Numbering"). One walk of the dominator tree keeps a table of what is available, and replaces each
// computation or load that is in it.
//
//	%a = add i32 %x, %y              %a = add i32 %x, %y
//	store i32 %a, ptr %p             store i32 %a, ptr %p
//	%b = add i32 %y, %x        =>
//	%c = load i32, ptr %p            ; %b and %c are %a
//
// Memory is handled without alias analysis: every write starts a new generation, and what is known of memory holds
// within one generation (memory.go). The pass also learns the conditions of branches and assumptions, removes stores
// that change nothing or are overwritten at once, and simplifies and erases instructions on its way.
package earlycse

import (
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/memssa"
	"github.com/lithe/lithe/internal/dense"
	"github.com/lithe/lithe/internal/scratch"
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
	checksKeys := params.Switch("debug-hash", "earlycse-debug-hash", false,
		"Also compare each new computation with all available ones, and fail if an equal one has another key")
	return func(f *ir.Function, run *pass.Run) {
		c := eliminators.Get()
		*c = eliminator{
			f:             f,
			tree:          dom.Of(f),
			run:           run,
			usesMemorySSA: usesMemorySSA,
			checksKeys:    checksKeys,
			constants:     map[ir.Value]exprkey.Number{},
			computations:  c.computations,
			entries:       scratch.Zeroed(c.entries, 1),
			values:        scratch.Zeroed(c.values, 1),
			contents:      scratch.Zeroed(c.contents, 2*f.NumValueIDs()),
			invariants:    map[extent]place{},
			operands:      c.operands,
		}
		c.computations.Reset(f.NumInstrs() / 2)
		c.walk()
		eliminators.Put(c)
	}
}

var eliminators scratch.Pool[eliminator]

type eliminator struct {
	f             *ir.Function
	tree          *dom.Tree
	run           *pass.Run
	checksKeys    bool
	usesMemorySSA bool
	memory        *memssa.Graph // built on first use

	keys         exprkey.Table
	computations dense.Index[exprkey.Key]
	constants    map[ir.Value]exprkey.Number
	operands     []exprkey.Number // scratch space

	entries    []known
	values     []place          // by the ID of a computation
	contents   []place          // by the number of a pointer: its last load or store
	invariants map[extent]place // the memory that never changes again

	block       *ir.Block
	now, latest generation
	lastStore   *ir.Instr // nothing can have seen what it wrote
}

func (c *eliminator) walk() {
	atEnd := make([]generation, c.f.NumBlockIDs())
	for _, b := range c.tree.Preorder() {
		c.block, c.lastStore = b, nil
		if pred := b.SinglePred(); pred != nil {
			c.now = atEnd[pred.ID()]
			c.learnBranch(pred.Last())
		} else {
			c.advance() // Another path may have written anything.
		}
		for in := range b.Instrs {
			c.run.Poll()
			c.visit(in)
		}
		atEnd[b.ID()] = c.now
	}
}

func (c *eliminator) visit(in *ir.Instr) {
	if edit.IsDead(in) {
		edit.Erase(in)
		return
	}
	if in.Is(ir.OpCall) && c.visitHint(in) || edit.SimplifyAway(in) {
		return
	}
	if exprkey.IsPure(in) && !in.Type().IsVoid() || isQuietFloatOp(in) {
		if in.MayThrow() {
			c.lastStore = nil // A handler may read it.
		}
		c.reuse(in)
		return
	}
	c.visitAccess(in)
}

// isQuietFloatOp recognises a constrained floating-point operation that need raise no exception and has a fixed
// rounding mode. It is as good as pure.
func isQuietFloatOp(in *ir.Instr) bool {
	if id := in.Intrinsic(); id < intrinsic.ConstrainedAcos || id > intrinsic.ConstrainedUIToFP {
		return false
	}
	c := in.Context()
	return edit.IsRemovable(in) && in.OperandIndex(c.MetadataValue(c.MDString("round.dynamic"))) < 0
}

// reuse replaces a pure instruction, or a call that only reads, by an equal one; or else makes it available.
func (c *eliminator) reuse(in *ir.Instr) {
	id := c.idOf(in)
	old := c.visible(c.values[id])
	if old.value == nil && c.checksKeys {
		c.checkIsNew(in)
	}
	if old.value == nil || in.IsCall() && !c.callRepeats(old, in) {
		c.values[id] = c.over(old, in)
		return
	}
	earlier := match.Instr(old.value)
	if earlier == nil { // A branch has decided it.
		in.ReplaceAndErase(old.value)
		return
	}
	hasMoreFlags := !earlier.IsFloatOp() && earlier.Flags()&^in.Flags() != 0
	if hasMoreFlags && facts.UndefinedIfPoison(earlier) {
		in.ReplaceAndErase(earlier) // Were its flags broken, the program would be undefined already.
		return
	}
	weakenOtherForm(earlier, in)
	edit.Replace(in, earlier)
}

func (c *eliminator) callRepeats(old known, call *ir.Instr) bool {
	earlier := match.Instr(old.value)
	switch {
	case earlier == nil:
		// A branch has decided a pure call. This one may lack the attributes that made that one pure.
		return exprkey.IsPure(call)
	case !isSameCall(earlier, call):
		return false
	}
	return !call.MayReadMemory() || isQuietFloatOp(call) || c.sameMemory(old, call)
}

// isSameCall reports whether two calls with one callee and the same arguments do the same in the same state.
// Attributes on the calls can say that they do not: one that only reads has not made the writes of another.
func isSameCall(a, b *ir.Instr) bool {
	return a.MayReadMemory() == b.MayReadMemory() && a.MayWriteMemory() == b.MayWriteMemory() && edit.CanMerge(a, b)
}
