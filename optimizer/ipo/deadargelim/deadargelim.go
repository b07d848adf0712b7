// Package deadargelim is dead argument elimination. It removes the parameters and results of local functions that
// nothing needs, and passes poison for the unused parameters of other functions.
//
//	define internal i32 @f(i32 %used, i32 %dead)        define internal void @f(i32 %used)
//	call i32 @f(i32 1, i32 2)                      =>   call void @f(i32 1)
//
// The analysis is optimistic (liveness.go): a value is dead until a real use is found, so that parameters and results
// that only feed each other go too. A dead value is replaced by poison, which then flows only into what is removed.
package deadargelim

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the deadargelim pass.
func New(*pass.Params) pass.Module { return run }

func run(m *ir.Module, r *pass.Run) {
	calls, onlyCalled := callgraph.AllCalls(m)
	var candidates, others []*ir.Function
	for _, f := range m.Definitions() {
		if onlyCalled(f) && edit.CanReshape(f, calls[f]) && !readsVariadicArguments(f) {
			candidates = append(candidates, f)
		} else {
			others = append(others, f)
		}
	}
	live := findLive(candidates, calls)
	for _, f := range others {
		poisonUnused(f, calls[f])
	}
	for _, f := range candidates {
		r.Poll()
		shrink(f, calls[f], live)
	}
}

func readsVariadicArguments(f *ir.Function) bool {
	if !f.Signature().IsVariadic() {
		return false
	}
	for in := range f.Instrs {
		if in.Intrinsic() == intrinsic.VAStart {
			return true
		}
	}
	return false
}

// shrink gives f a signature with only its live channels, and no "...".
func shrink(f *ir.Function, calls []*ir.Instr, live map[channel]bool) {
	r := edit.Reshaping{Result: f.ReturnType(), Replaced: map[int][]*ir.Type{}}
	for i := range f.Args() {
		if !live[paramChannel(f, i)] {
			r.Replaced[i] = nil
		}
	}
	result := narrowing{full: f.ReturnType()}
	for _, c := range resultChannels(f, whole) {
		if live[c] {
			result.kept = append(result.kept, c.member)
		}
	}
	if len(result.kept) < numMembers(f) {
		r.Result, r.Restore = result.narrowType(), result.widen
	}
	changesResult := r.Result != f.ReturnType()
	if !changesResult && len(r.Replaced) == 0 && !f.Signature().IsVariadic() {
		return
	}
	for b := range f.Blocks {
		if ret := b.Last(); ret.Is(ir.OpRet) && changesResult {
			ir.Before(ret).Ret(result.narrow(ret))
			ret.Erase()
		}
	}
	r.Apply(f, calls, func(*ir.Arg, []*ir.Arg) {})
}

// hasKnownMeaning reports whether a call is understood by its callee's name or attributes, whatever the body does.
func hasKnownMeaning(call *ir.Instr) bool {
	return libcalls.Of(call) != libcalls.None || call.HasFnAttr(ir.AttrAllocSize) || call.HasFnAttr(ir.AttrAllocKind)
}

// poisonUnused saves callers the work of computing what a function ignores, where its signature must stay.
func poisonUnused(f *ir.Function, calls []*ir.Instr) {
	// Another body, or assembly, may read what this one does not.
	if !f.HasExactDefinition() || f.HasFnAttr(ir.AttrNaked) || f.HasFnAttr(ir.AttrOptNone) || len(calls) == 0 {
		return
	}
	if slices.ContainsFunc(calls, hasKnownMeaning) {
		return // The callers' analyses read the arguments.
	}
	passesMemory := []ir.AttrKind{
		ir.AttrByVal, ir.AttrByRef, ir.AttrSRet, ir.AttrInAlloca, ir.AttrPreallocated, ir.AttrSwiftError,
	}
	for i, arg := range f.Args() {
		if arg.HasUses() || slices.ContainsFunc(passesMemory, arg.Attrs().Has) {
			continue
		}
		arg.ReplaceAllUsesWith(ir.Poison(arg.Type())) // in debug records
		edit.AllowPoison(f, calls, ir.Slot(i))
		for _, call := range calls {
			call.SetOperand(i, ir.Poison(arg.Type()))
		}
	}
}
