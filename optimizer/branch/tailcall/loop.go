package tailcall

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// loop is the loop that a function's recursive calls become.
type loop struct {
	fn      *ir.Function
	aliases *alias.Analysis
	header  *ir.Block
	args    []*ir.Instr // a phi for each parameter
	// forwards means that some ret must return its call's result as it is, so that none can be fixed or accumulated.
	forwards bool

	// A call whose result is not returned fixes the result of the whole: result, once known is true.
	result, known *ir.Instr
	fixes         []*ir.Instr // the selects that keep the first such result

	total       *ir.Instr // the phi of what has been accumulated
	accumulator *ir.Instr
}

// makeHeader turns the entry block into the loop's header.
func (l *loop) makeHeader() {
	l.header = l.fn.Entry()
	entry := l.fn.NewBlockBefore("", l.header)
	ir.TakeName(entry, l.header)
	l.header.SetName("tailrecurse")
	jump := ir.AtEnd(entry).Br(l.header)
	for in := range l.header.Instrs {
		if in.Is(ir.OpAlloca) {
			in.MoveBefore(jump) // One slot serves all rounds, since no round sees the slots of another.
		}
	}
	b := ir.Before(l.header.First()).WithLoc(nil)
	phi := func(name string, initial ir.Value) *ir.Instr {
		phi := b.Name(name).Phi(initial.Type())
		phi.AddIncoming(initial, entry)
		return phi
	}
	for _, arg := range l.fn.Args() {
		current := phi(arg.Name()+".tr", ir.Poison(arg.Type()))
		arg.ReplaceAllUsesWith(current)
		current.SetOperand(0, arg)
		l.args = append(l.args, current)
	}
	if t := l.fn.ReturnType(); !t.IsVoid() {
		l.result, l.known = phi("ret.tr", ir.Poison(t)), phi("ret.known.tr", l.fn.Context().False())
	}
}

// replaceByJump turns a call, and the return after it, into a back edge. accumulator may be nil.
func (l *loop) replaceByJump(call, accumulator *ir.Instr) {
	if l.header == nil {
		l.makeHeader()
	}
	b := call.Block()
	for in := call.Next(); !in.IsTerminator(); in = in.Next() {
		edit.DropUndefinedPromises(in) // It now runs before the work of the call, which may not return.
	}
	l.passArgs(call)
	if accumulator != nil {
		l.startTotal(accumulator)
		accumulator.ReplaceOperand(call, l.total)
		edit.DropPoisonPromises(accumulator) // The operands are now combined in another order.
	}
	ret := b.Last()
	if l.result != nil {
		result, known := ir.Value(l.result), ir.Value(l.known)
		if accumulator == nil && ret.Operand(0) != ir.Value(call) {
			result, known = l.firstResult(ret), l.fn.Context().True()
		}
		l.result.AddIncoming(result, b)
		l.known.AddIncoming(known, b)
	}
	if accumulator != nil {
		l.total.AddIncoming(accumulator, b)
	} else if l.total != nil {
		l.total.AddIncoming(l.total, b)
	}
	ir.Before(ret).WithLoc(call.Loc()).Br(l.header)
	ret.Erase()
	call.Erase()
}

// passArgs feeds a call's arguments to the header. Those passed by value are copied twice, since they may be the
// parameters themselves.
func (l *loop) passArgs(call *ir.Instr) {
	type pending struct {
		temporary, param ir.Value
		size, align      int64
	}
	var copies []pending
	b := ir.Before(call.Block().Last())
	for i, param := range l.fn.Args() {
		v := call.Arg(i)
		if t := param.Attrs().Type(ir.AttrByVal); t != nil {
			align := max(int64(param.Attrs().Int(ir.AttrAlign)), 1)
			temporary := ir.Before(l.fn.Entry().First()).WithLoc(nil).Name(v.Name()).Alloca(t, align)
			copies = append(copies, pending{temporary, param, call.Layout().AllocSize(t), align})
			copyBytes(ir.Before(call), temporary, v, call.Layout().AllocSize(t), align)
			v = param
		}
		l.args[i].AddIncoming(v, call.Block())
	}
	for _, c := range copies {
		copyBytes(b, c.param, c.temporary, c.size, c.align)
	}
}

func copyBytes(b *ir.Builder, to, from ir.Value, size, align int64) {
	length := b.Context().I64(size)
	call := b.CallIntrinsic(intrinsic.Memcpy, []*ir.Type{
		to.Type(), from.Type(), length.Type(),
	}, to, from, length, b.Context().False())
	call.AddAttrs(0, ir.AttrAlign.With(uint64(align)))
	call.AddAttrs(1, ir.AttrAlign.With(uint64(align)))
}

// startTotal makes the phi of the accumulator. It starts as the operation's identity.
func (l *loop) startTotal(accumulator *ir.Instr) {
	l.accumulator, l.total = accumulator, l.header.NewPhi(accumulator.Type(), "accumulator.tr")
	for pred := range l.header.Preds {
		if pred.IsEntry() {
			l.total.AddIncoming(identity(accumulator), pred)
		} else {
			l.total.AddIncoming(l.total, pred)
		}
	}
}

// firstResult returns what ret returns, unless an outer call has fixed the result already.
func (l *loop) firstResult(ret *ir.Instr) ir.Value {
	fix := ir.Before(ret).Name("current.ret.tr").Select(l.known, l.result, ret.Operand(0))
	l.fixes = append(l.fixes, match.Instr(fix))
	return fix
}

// finish removes the phis that turned out to be needless, and makes each return allow for the calls that are gone.
func (l *loop) finish() {
	if l.header == nil {
		return
	}
	l.dropScopesOfCall()
	l.dropInvarianceOfFrame()
	for _, phi := range l.args {
		if v := phi.SoleIncoming(); v != nil {
			phi.ReplaceAndErase(v)
		}
	}
	if l.result == nil {
		return
	}
	fixed := len(l.fixes) > 0
	for b := range l.fn.Blocks {
		if ret := b.Last(); ret.Is(ir.OpRet) && fixed {
			ret.SetOperand(0, l.firstResult(ret))
		} else if ret.Is(ir.OpRet) {
			l.addTotal(ret.Use(0))
		}
	}
	for _, fix := range l.fixes {
		l.addTotal(fix.Use(2))
	}
	if !fixed {
		l.result.ReplaceAndErase(ir.Poison(l.result.Type()))
		l.known.ReplaceAndErase(ir.Poison(l.known.Type()))
	}
}

// dropScopesOfCall removes the alias scopes that have no declaration. Those hold within one call of the function,
// which is now one round of the loop. A declared scope starts anew in each round by itself.
func (l *loop) dropScopesOfCall() {
	declared := map[ir.Metadata]bool{}
	for in := range l.fn.Instrs {
		for _, scope := range edit.DeclaredScopes(in).Operands() {
			declared[scope] = true
		}
	}
	isUndeclared := func(scope ir.Metadata) bool { return !declared[scope] }
	for in := range l.fn.Instrs {
		scopes := slices.Concat(in.Metadata(ir.MDAliasScope).Operands(), in.Metadata(ir.MDNoAlias).Operands())
		if slices.ContainsFunc(scopes, isUndeclared) {
			edit.LeaveRound(in)
		}
	}
}

// dropInvarianceOfFrame removes the promises that memory keeps its value, if they may be about the frame. That was
// new for each call, and is now written again in each round. !invariant.load rules out even a first store, so of the
// frame it can concern only a byval copy.
func (l *loop) dropInvarianceOfFrame() {
	hasCopies := slices.ContainsFunc(l.fn.Args(), isInFrame)
	if hasSlots := l.fn.Entry().First().Is(ir.OpAlloca); !hasSlots && !hasCopies {
		return
	}
	for in := range l.fn.Instrs {
		edit.Annotate(in, ir.MDInvariantGroup, nil)
		if hasCopies {
			edit.Annotate(in, ir.MDInvariantLoad, nil)
		}
	}
}

// addTotal combines a result with what the outer calls have accumulated.
func (l *loop) addTotal(result *ir.Use) {
	if l.total == nil {
		return
	}
	last := l.accumulator.Clone()
	last.SetName("accumulator.ret.tr")
	last.SetOperand(1-last.OperandIndex(l.total), result.Value())
	last.MoveBefore(result.User())
	edit.DropLoc(last)
	result.Set(last)
}
