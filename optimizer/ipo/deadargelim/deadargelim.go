// Package deadargelim removes the parameters and results of local functions that nothing needs,
// also where they only feed each other, and passes poison for the unused parameters of other functions.
package deadargelim

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/internal/edit"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the deadargelim pass.
func New(*pass.Params) pass.Module { return run }

// channel is a parameter or the result of a function whose signature can change.
type channel struct {
	function *ir.Function
	slot     ir.Slot
}

type liveness struct {
	candidates map[*ir.Function]bool
	live       map[channel]bool
	// feeding holds, for a channel, those that are live if it is.
	feeding map[channel][]channel
}

func run(m *ir.Module, _ *pass.Run) {
	calls, onlyCalled := callgraph.AllCalls(m)
	l := &liveness{candidates: map[*ir.Function]bool{}, live: map[channel]bool{}, feeding: map[channel][]channel{}}
	for _, f := range m.Definitions() {
		l.candidates[f] = onlyCalled(f) && edit.CanReshape(f, calls[f]) && !readsVariadicArguments(f)
	}
	functions := slices.DeleteFunc(m.Definitions(), func(f *ir.Function) bool { return !l.candidates[f] })
	for _, f := range functions {
		for _, arg := range f.Args() {
			l.survey(channel{f, ir.Slot(arg.Index())}, arg)
		}
		for _, call := range calls[f] {
			l.survey(channel{f, ir.RetSlot}, call)
		}
	}
	for _, f := range m.Definitions() {
		if !l.candidates[f] {
			poisonUnused(f, calls[f])
		}
	}
	for _, f := range functions {
		l.shrink(f, calls[f])
	}
}

func readsVariadicArguments(f *ir.Function) bool {
	for in := range f.Instrs {
		if !f.Signature().IsVariadic() || in.Intrinsic() == intrinsic.VAStart {
			return f.Signature().IsVariadic()
		}
	}
	return false
}

// survey finds out what v, which comes out of a channel, is needed for.
func (l *liveness) survey(from channel, v ir.Value) {
	for use := range ir.Uses(v) {
		var into channel
		switch user := use.User(); {
		case user.Is(ir.OpRet):
			into = channel{user.Func(), ir.RetSlot}
		case user.CalledFunction() != nil && use.Index() < user.NumArgs():
			into = channel{user.CalledFunction(), ir.Slot(use.Index())}
		}
		if !l.candidates[into.function] || l.live[into] {
			l.markLive(from)
			return
		}
		l.feeding[into] = append(l.feeding[into], from)
	}
}

func (l *liveness) markLive(c channel) {
	if !l.live[c] {
		l.live[c] = true
		for _, source := range l.feeding[c] {
			l.markLive(source)
		}
	}
}

func (l *liveness) shrink(f *ir.Function, calls []*ir.Instr) {
	r := edit.Reshaping{Result: f.ReturnType(), Replaced: map[int][]*ir.Type{}}
	keepsResult := l.live[channel{f, ir.RetSlot}]
	for i, arg := range f.Args() {
		if !l.live[channel{f, ir.Slot(i)}] {
			r.Replaced[i] = nil
		} else if arg.Attrs().Has(ir.AttrReturned) {
			keepsResult = true // A back end can use it to save a register.
		}
	}
	if !keepsResult {
		r.Result = f.Context().Void()
	}
	if r.Result == f.ReturnType() && len(r.Replaced) == 0 && !f.Signature().IsVariadic() {
		return
	}
	for b := range f.Blocks {
		if ret := b.Last(); ret.Is(ir.OpRet) && r.Result != f.ReturnType() {
			ir.Before(ret).Ret(nil)
			ret.Erase()
		}
	}
	r.Apply(f, calls, func(*ir.Arg, []*ir.Arg) {})
}

// poisonUnused saves callers the work of computing what the function ignores.
func poisonUnused(f *ir.Function, calls []*ir.Instr) {
	if !f.HasExactDefinition() || f.HasFnAttr(ir.AttrNaked) || f.HasFnAttr(ir.AttrOptNone) || len(calls) == 0 {
		return
	}
	passesMemory := []ir.AttrKind{ir.AttrByVal, ir.AttrInAlloca, ir.AttrPreallocated, ir.AttrSwiftError}
	forbidPoison := []ir.AttrKind{ir.AttrNoUndef, ir.AttrDereferenceable, ir.AttrDereferenceableOrNull}
	for i, arg := range f.Args() {
		if arg.HasUses() || slices.ContainsFunc(passesMemory, arg.Attrs().Has) {
			continue
		}
		arg.ReplaceAllUsesWith(ir.Poison(arg.Type()))
		f.RemoveAttrs(ir.Slot(i), forbidPoison...)
		for _, call := range calls {
			call.SetOperand(i, ir.Poison(arg.Type()))
			call.RemoveAttrs(ir.Slot(i), forbidPoison...)
		}
	}
}
