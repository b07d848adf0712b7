// Package memcpyopt is copy propagation and coalescing for blocks of memory. Front ends pass and return aggregates
// through temporaries, and each file removes one kind of copy:
//
//	copies.go      memcpy(b, a); memcpy(c, b)     =>  memcpy(b, a); memcpy(c, a)
//	arguments.go   memcpy(tmp, a); f(byval tmp)   =>  memcpy(tmp, a); f(byval a)
//	callslot.go    f(tmp); memcpy(p, tmp)         =>  f(p)
//	stackmove.go   memcpy(b, a), both allocas     =>  one alloca
//	stores.go      store (load a), b              =>  memcpy(b, a)
//	fills.go       store 0, p; store 0, p+4; ...  =>  memset(p, 0, n)
//
// Memory SSA finds the last write to a source. A copy that nothing reads any more is left to dse.
package memcpyopt

import (
	"slices"
	"sync"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/memssa"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/pass"
)

// maxRounds bounds the walks over a function, and how often one instruction's replacement is looked at again.
const maxRounds = 8

// maxScan bounds the instructions that are looked at between two others.
const maxScan = 500

// New returns the memcpyopt pass.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		o := &optimizer{f: f, layout: f.Layout(), tree: dom.Of(f), aa: alias.New(f)}
		o.callsSetjmp = sync.OnceValue(func() bool { return callsReturnsTwice(f) })
		for round, edits := 0, f.Edits()-1; round < maxRounds && edits != f.Edits(); round++ {
			edits = f.Edits()
			for b := range f.Blocks {
				if o.tree.Reachable(b) {
					o.visitBlock(b, run)
				}
			}
		}
	}
}

// optimizer is the state of the pass in one function.
type optimizer struct {
	f            *ir.Function
	layout       *ir.DataLayout
	tree         *dom.Tree
	aa           *alias.Analysis
	memory       *memssa.Graph // built on first use
	blockHasFill bool
	// callsSetjmp says that a call may go back to an earlier place, by an edge that the control flow does not show.
	callsSetjmp func() bool
	// triedFills holds the writes that the last long attempt at a memset has looked at.
	triedFills map[*ir.Instr]bool
}

func callsReturnsTwice(f *ir.Function) bool {
	for in := range f.Instrs {
		if in.IsCall() && in.HasFnAttr(ir.AttrReturnsTwice) {
			return true
		}
	}
	return false
}

func (o *optimizer) graph() *memssa.Graph {
	if o.memory == nil {
		o.memory = memssa.Build(o.f, o.aa)
	}
	return o.memory
}

func (o *optimizer) visitBlock(b *ir.Block, run *pass.Run) {
	var writes []*ir.Instr
	for in := b.First(); in != nil; in = in.Next() {
		if in.Is(ir.OpStore) || in.IsCall() {
			writes = append(writes, in)
		}
	}
	o.blockHasFill = slices.ContainsFunc(writes, isFill)
	for _, in := range writes {
		run.Poll()
		for n := 0; in != nil && !in.Erased() && n < maxRounds; n++ {
			in = o.visit(in)
		}
	}
}

// visit returns what has taken the place of in, if that deserves a look too.
func (o *optimizer) visit(in *ir.Instr) *ir.Instr {
	switch {
	case in.Is(ir.OpStore):
		return o.visitStore(in)
	case !in.IsMemIntrinsic():
		o.forwardArguments(in)
	case in.IsVolatile():
	case in.Intrinsic() == intrinsic.Memmove:
		return o.visitMove(in)
	case isCopy(in):
		return o.visitCopy(in)
	case in.Intrinsic() == intrinsic.Memset && ir.IsConstant(in.Arg(2)):
		o.formMemsets(in, in.Arg(1))
	}
	return nil
}

func isCopy(in *ir.Instr) bool {
	return in != nil && (in.Intrinsic() == intrinsic.Memcpy || in.Intrinsic() == intrinsic.MemcpyInline)
}

func isFill(in *ir.Instr) bool {
	return in != nil && (in.Intrinsic() == intrinsic.Memset || in.Intrinsic() == intrinsic.MemsetInline)
}

// place is a pointer and its alignment, which is 0 if nothing is said.
type place struct {
	ptr   ir.Value
	align int64
}

func argPlace(call *ir.Instr, i int) place {
	return place{call.Arg(i), int64(call.Attrs().Param(i).Int(ir.AttrAlign))}
}

func accessPlace(access *ir.Instr) place { return place{access.Pointer(), access.Align()} }

func (p place) stripped() place { return place{stripCasts(p.ptr), p.align} }

// stripCasts removes the offsets of zero around a pointer, as far as it keeps its type.
func stripCasts(ptr ir.Value) ir.Value {
	if base := facts.StripCasts(ptr); base.Type() == ptr.Type() {
		return base
	}
	return ptr
}

func lengthOf(call *ir.Instr) (int64, bool) { return alias.ArgLocation(call, 0).Size.Exact() }

// emit adds a call of llvm.memset, memcpy or memmove.
func (o *optimizer) emit(b *ir.Builder, id intrinsic.ID, to, from place, length ir.Value) *ir.Instr {
	overloads := []*ir.Type{to.ptr.Type(), from.ptr.Type(), length.Type()}
	if !from.ptr.Type().IsPtr() {
		overloads = slices.Delete(overloads, 1, 2)
	}
	call := b.CallIntrinsic(id, overloads, to.ptr, from.ptr, length, b.Context().False())
	for i, p := range [...]place{to, from} {
		if p.align != 0 {
			call.AddAttrs(ir.Slot(i), ir.AttrAlign.With(uint64(p.align)))
		}
	}
	o.blockHasFill = o.blockHasFill || isFill(call)
	return call
}

// anyBetween reports whether an instruction between two of one block passes a test, or there are too many to tell.
func anyBetween(first, last *ir.Instr, test func(*ir.Instr) bool) bool {
	for in, n := first.Next(), 0; in != last; in, n = in.Next(), n+1 {
		if n == maxScan || test(in) {
			return true
		}
	}
	return false
}

// seenByUnwinding reports whether unwinding from first, or from an instruction before last, lets the caller see
// what ptr points to.
func (o *optimizer) seenByUnwinding(ptr ir.Value, first, last *ir.Instr) bool {
	dies, unlessCaptured := alias.DiesOnUnwind(facts.UnderlyingObject(ptr))
	if dies && !unlessCaptured {
		return false
	}
	unwinds := alias.MayUnwind
	if o.f.HasFnAttr(ir.AttrNoUnwind) {
		unwinds = alias.MayLongjmp
	}
	return unwinds(first) || anyBetween(first, last, unwinds)
}
