// Package unswitch is loop unswitching, from Allen and Cocke, "A Catalogue of Optimizing Transformations" (1971): it
// takes a branch on an invariant condition out of its loop.
//
//	loop { if (c) break; a }     =>   if (!c) loop { a }                trivial.go
//	loop { if (c) a else b }     =>   if (c) loop { a } else loop { b }   choose.go, duplicate.go
//
// The first form is called trivial, because nothing is copied. reloaded.go extends the second to a condition that is
// loaded in each iteration. A branch on poison is undefined, so a condition is frozen unless the loop was sure to
// branch on it.
package unswitch

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the simple-loop-unswitch pass.
func New(params *pass.Params) pass.Loop {
	trivial := params.Bool("trivial", true)
	nontrivial := params.Switch("nontrivial", "enable-nontrivial-unswitch", false,
		"Copy a loop for each outcome of an invariant test")
	mostGrowth := params.Threshold("threshold", "unswitch-threshold", 50,
		"The size below which a loop is copied, weighted by how far the loop has multiplied")
	// Each step removes an edge or an invariant operand from the loop, or is charged for its copies, so revisiting
	// ends.
	return func(unit *pass.LoopUnit) {
		if unit.Loop().IsSimplified() {
			unit.Revisit = trivial && moveExitTests(unit.Loop()) || nontrivial && duplicateBest(unit.Loop(), mostGrowth)
		}
	}
}

// NewExtra returns extra-simple-loop-unswitch-passes, which moves the exit tests that indvars has made invariant.
func NewExtra(*pass.Params) pass.Loop {
	return func(unit *pass.LoopUnit) { unit.Revisit = unit.Loop().IsSimplified() && moveExitTests(unit.Loop()) }
}

// condition returns what a branch, switch or select tests, without the "c ? true : false" that earlier steps leave
// around it.
func condition(in *ir.Instr) ir.Value {
	cond := in.Cond()
	for {
		inner, yes, no, ok := match.Select(cond)
		if !ok || !cond.Type().IsBool() || !match.IsOne(yes) || !match.IsZero(no) {
			return cond
		}
		cond = inner
	}
}

// test is the invariant part of a condition.
type test struct {
	// parts are invariant. The condition has the value decides if any of them has.
	parts   []ir.Value
	decides bool
	// whole says that the one part is the condition itself.
	whole bool
}

// invariantTest finds the invariant operands, if any, of a condition that is a tree of only "and" or only "or".
func invariantTest(l *loops.Loop, cond ir.Value) test {
	if ir.IsConstant(cond) {
		return test{}
	}
	if l.IsInvariant(cond) {
		return test{parts: []ir.Value{cond}, decides: true, whole: true}
	}
	var t test
	join := match.LogicalOr
	if _, _, t.decides = join(cond); !t.decides {
		join = match.LogicalAnd
	}
	seen := map[ir.Value]bool{}
	for pending := []ir.Value{cond}; len(pending) > 0; {
		x, y, ok := join(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		for _, v := range [...]ir.Value{x, y} {
			switch {
			case !ok || ir.IsConstant(v) || seen[v]:
			case l.IsInvariant(v):
				t.parts = append(t.parts, v)
			default:
				pending = append(pending, v)
			}
			seen[v] = true
		}
	}
	return t
}

// combine computes the parts before an instruction. In the loop, another operand may have hidden poison in each.
func (t test) combine(at *ir.Instr) ir.Value {
	parts := slices.Clone(t.parts)
	for i, v := range parts {
		parts[i] = frozen(v, at)
	}
	op := ir.OpAnd
	if t.decides {
		op = ir.OpOr
	}
	result := parts[0]
	for _, v := range parts[1:] {
		result = ir.Before(at).Binary(op, result, v)
	}
	return result
}

func frozen(v ir.Value, at *ir.Instr) ir.Value {
	if facts.At(at).NotUndefOrPoison(v) {
		return v
	}
	return ir.Before(at).WithLoc(nil).Name(v.Name() + ".fr").Freeze(v)
}

// assume replaces the parts by a constant in some blocks.
func (t test) assume(value bool, blocks []*ir.Block) {
	known := edit.Mapping{}
	for _, part := range t.parts {
		known[part] = ir.Bool(part.Type(), value)
	}
	substitute(known, blocks)
}

// substitute replaces some conditions by their values in some blocks.
func substitute(known edit.Mapping, blocks []*ir.Block) {
	for _, b := range blocks {
		for in := range b.Instrs {
			for i, v := range in.Operands {
				if v.Type().IsBool() && known[v] != nil {
					in.SetOperand(i, known[v])
				}
			}
		}
	}
}

// splitPreheader returns the old preheader, whose terminator the caller replaces, and the loop's new one.
func splitPreheader(preheader *ir.Block) (guard, entry *ir.Block) {
	return preheader, preheader.Last().SplitBefore(preheader.Name() + ".split")
}

// branchOn ends guard with a branch that goes to decided if cond has the given value.
func branchOn(guard *ir.Block, cond ir.Value, value bool, decided, otherwise *ir.Block) *ir.Instr {
	old := guard.Last()
	if !value {
		decided, otherwise = otherwise, decided
	}
	branch := ir.Before(old).CondBr(cond, decided, otherwise)
	old.Erase()
	return branch
}

// jumpInstead replaces b's terminator and leaves all phis to the caller.
func jumpInstead(b, target *ir.Block) {
	old := b.Last()
	edit.Inherit(ir.Before(old).Br(target), old, edit.LoopID)
	old.Erase()
}
