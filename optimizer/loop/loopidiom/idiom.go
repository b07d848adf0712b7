// Package loopidiom is idiom recognition: it replaces loops that fill, copy or measure memory by calls.
//
//	for i < n: p[i] = 0      =>  memset(p, 0, n * size)       fill.go
//	for i < n: p[i] = q[i]   =>  memcpy or memmove            copy.go
//	while p[i] != 0: i++     =>  i = strlen(p), or wcslen     strlen.go
//
// Scalar evolution shows that an address moves by exactly the size of the access, so that the iterations together
// cover one range of bytes (stream.go). The call goes in the preheader, which is right if the loop is sure to write
// all of the range, and nothing else in it touches that. The emptied loop is left to loop-deletion.
package loopidiom

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/loop/internal/expand"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the loop-idiom pass.
func New(*pass.Params) pass.Loop {
	return func(unit *pass.LoopUnit) {
		l := unit.Loop()
		if l.Preheader() == nil || l.Latch() == nil || implementsIdiom(unit.Func) || !hasCandidate(l) {
			return
		}
		x := expand.New(unit.Func)
		r := &recognizer{
			Analysis: x.SE, expander: x, aa: alias.New(unit.Func),
			fn: unit.Func, layout: unit.Func.Layout(), loop: l, at: l.Preheader().Terminator(),
		}
		if r.count = r.BackedgeCount(l); r.count == nil {
			r.measureString()
		} else if !r.count.IsZero() && r.runsToItsEnd() {
			for _, b := range l.Blocks() {
				if unit.Poll(); r.runsInEveryIteration(b) {
					r.replaceWrites(b)
				}
			}
		}
	}
}

// implementsIdiom reports whether f is one of the functions that the pass would call. Its loop would become
// an endless recursion.
func implementsIdiom(f *ir.Function) bool {
	called := []libcalls.Func{libcalls.Memset, libcalls.Memcpy, libcalls.Memmove, libcalls.Strlen, libcalls.Wcslen}
	return slices.ContainsFunc(called, func(fn libcalls.Func) bool { return fn.String() == f.Name() })
}

// hasCandidate looks for an instruction that an idiom could start from, which is cheaper than counting the loop.
func hasCandidate(l *loops.Loop) bool {
	tree, info := dom.Of(l.Func()), loops.Of(l.Func())
	for b := l.Latch(); b != nil && l.Contains(b); b = tree.Idom(b) {
		if info.For(b) != l {
			continue
		}
		for in := range b.Instrs {
			if isCandidate(l, in) {
				return true
			}
		}
	}
	return false
}

// isCandidate reports whether in may be the write of a fill or a copy, or the test for the end of a string.
func isCandidate(l *loops.Loop, in *ir.Instr) bool {
	if in.Is(ir.OpStore) {
		v, computed := in.Operand(0).(*ir.Instr)
		return !l.IsInvariant(in.Pointer()) && (!computed || l.IsInvariant(v) || v.Is(ir.OpLoad))
	}
	mayEndString := in.Is(ir.OpICmp) && len(l.Blocks()) == 1 && ir.IsZero(in.Operand(1))
	return mayEndString || in.IsMemIntrinsic()
}

// recognizer is the state of the pass in one loop.
type recognizer struct {
	*scev.Analysis
	aa       *alias.Analysis
	expander *expand.Expander
	fn       *ir.Function
	layout   *ir.DataLayout
	loop     *loops.Loop
	at       *ir.Instr  // the end of the preheader
	count    *scev.Expr // of back edges
}

// runsToItsEnd reports whether nothing stops the loop short of its count. Otherwise it need not touch all that the
// call would.
func (r *recognizer) runsToItsEnd() bool {
	for _, b := range r.loop.Blocks() {
		if !facts.BlockTransfersExecution(b) {
			return false
		}
	}
	return r.InnerCyclesEnd(r.loop)
}

// runsInEveryIteration reports whether b runs exactly once in each iteration, that is, count + 1 times.
func (r *recognizer) runsInEveryIteration(b *ir.Block) bool {
	skips := func(last *ir.Block) bool { return !dom.Of(r.fn).Dominates(b, last) }
	if loops.Of(r.fn).For(b) != r.loop || skips(r.loop.Latch()) {
		return false
	}
	return !slices.ContainsFunc(r.loop.Exiting(), skips) // The last iteration too.
}

// replaceWrites replaces the fills and the copies of a block that runs in every iteration.
func (r *recognizer) replaceWrites(b *ir.Block) {
	var fills []fill
	var copies []*ir.Instr
	for in := range b.Instrs {
		w, ok := r.asWrite(in)
		if !ok {
			continue
		}
		if value := r.filledByte(in); value != nil {
			fills = append(fills, fill{w, value})
		} else if in.Intrinsic() != intrinsic.Memset {
			copies = append(copies, in)
		}
	}
	// A call is larger than a store, so it pays in size only if the loop goes away.
	isOutermostWithBranches := len(r.loop.Blocks()) > 1 && r.loop.Parent() == nil
	if r.fn.OptimizesForSize() && isOutermostWithBranches {
		fills, copies = slices.DeleteFunc(fills, func(f fill) bool { return f.instrs[0].Is(ir.OpStore) }), nil
	}
	for _, f := range r.joinFills(fills) {
		r.replaceFill(f)
	}
	for _, in := range copies {
		r.replaceCopy(in)
	}
}
