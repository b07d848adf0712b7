// Package deadargelim removes the parameters and results of local functions that nothing needs,
// also where they only feed each other, and passes poison for the unused parameters of other functions.
package deadargelim

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the deadargelim pass.
func New(*pass.Params) pass.Module { return run }

// channel is a parameter, or one member of the result, of a function whose signature can change.
type channel struct {
	function *ir.Function
	slot     ir.Slot
	member   int
}

// numMembers counts the parts of a result that can be dropped one by one.
func numMembers(f *ir.Function) int {
	const most = 16
	if t := f.ReturnType(); t.IsAggregate() && t.Len() > 1 && t.Len() <= most {
		return t.Len()
	}
	return 1
}

// whole stands for all members of a result.
const whole = -1

func resultChannels(f *ir.Function, member int) (channels []channel) {
	for i := range numMembers(f) {
		if member == whole || member == i || numMembers(f) == 1 {
			channels = append(channels, channel{f, ir.RetSlot, i})
		}
	}
	return channels
}

type liveness struct {
	candidates map[*ir.Function]bool
	live       map[channel]bool
	// feeding holds, for a channel, those that are live if it is.
	feeding   map[channel][]channel
	following map[*ir.Instr]bool
}

func run(m *ir.Module, _ *pass.Run) {
	calls, onlyCalled := callgraph.AllCalls(m)
	l := &liveness{candidates: map[*ir.Function]bool{}, live: map[channel]bool{}, feeding: map[channel][]channel{}, following: map[*ir.Instr]bool{}}
	for _, f := range m.Definitions() {
		l.candidates[f] = onlyCalled(f) && edit.CanReshape(f, calls[f]) && !readsVariadicArguments(f)
	}
	functions := slices.DeleteFunc(m.Definitions(), func(f *ir.Function) bool { return !l.candidates[f] })
	for _, f := range functions {
		for _, arg := range f.Args() {
			l.survey([]channel{{function: f, slot: ir.Slot(arg.Index())}}, arg, whole)
		}
		for _, call := range calls[f] {
			for use := range call.Uses() {
				if user := use.User(); user.Is(ir.OpExtractValue) {
					l.survey(resultChannels(f, user.Indices()[0]), user, whole)
				} else {
					l.surveyUse(resultChannels(f, whole), use, whole)
				}
			}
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

// survey finds out what v, which comes out of some channels, is needed for. If v is an aggregate that only holds
// what came out, member says where.
func (l *liveness) survey(from []channel, v ir.Value, member int) {
	for use := range ir.Uses(v) {
		l.surveyUse(from, use, member)
	}
}

func (l *liveness) surveyUse(from []channel, use *ir.Use, member int) {
	into := []channel{{}}
	switch user := use.User(); {
	case user.Is(ir.OpInsertValue) && !l.following[user]:
		if use.Index() == 1 {
			member = user.Indices()[0]
		}
		l.following[user] = true // Unreachable code may insert a value into itself.
		l.survey(from, user, member)
		l.following[user] = false
		return
	case user.Is(ir.OpRet):
		into = resultChannels(user.Func(), member)
	case user.CalledFunction() != nil && use.Index() < min(user.NumArgs(), len(user.CalledFunction().Args())):
		into = []channel{{function: user.CalledFunction(), slot: ir.Slot(use.Index())}}
	}
	for _, c := range into {
		l.feeding[c] = append(l.feeding[c], from...)
		if !l.candidates[c.function] || l.live[c] {
			for _, source := range from {
				l.markLive(source)
			}
		}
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
	r := edit.Reshaping{Replaced: map[int][]*ir.Type{}}
	keepsResult := slices.ContainsFunc(calls, func(call *ir.Instr) bool { return call.Is(ir.OpInvoke) }) && l.needsResult(f)
	for i, arg := range f.Args() {
		if !l.live[channel{function: f, slot: ir.Slot(i)}] {
			r.Replaced[i] = nil
		} else if arg.Attrs().Has(ir.AttrReturned) {
			keepsResult = true // A back end can use it to save a register.
		}
	}
	result := narrowing{full: f.ReturnType()}
	for _, c := range resultChannels(f, whole) {
		if keepsResult || l.live[c] {
			result.kept = append(result.kept, c.member)
		}
	}
	if r.Result = f.ReturnType(); len(result.kept) < numMembers(f) {
		r.Result, r.Restore = result.narrowType(), result.widen
	}
	if r.Result == f.ReturnType() && len(r.Replaced) == 0 && !f.Signature().IsVariadic() {
		return
	}
	for b := range f.Blocks {
		if ret := b.Last(); ret.Is(ir.OpRet) && r.Result != f.ReturnType() {
			ir.Before(ret).Ret(result.narrow(ret))
			ret.Erase()
		}
	}
	r.Apply(f, calls, func(*ir.Arg, []*ir.Arg) {})
}

func (l *liveness) needsResult(f *ir.Function) bool {
	return slices.ContainsFunc(resultChannels(f, whole), func(c channel) bool { return l.live[c] })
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
