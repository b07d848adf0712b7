package functionattrs

import (
	"slices"

	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

func returns(f *ir.Function) (rets []*ir.Instr) {
	for b := range f.Blocks {
		if b.Last().Is(ir.OpRet) {
			rets = append(rets, b.Last())
		}
	}
	return rets
}

func (g group) inferResults() {
	for _, f := range g.without(isInexact) {
		if f.ReturnType().IsVoid() {
			continue
		}
		markReturnedArgument(f)
		// MemorySanitizer would check the result of a noundef function.
		isWanted := !f.HasFnAttr(ir.AttrSanitizeMemory) && !f.Attrs().Ret().Has(ir.AttrNoUndef)
		if isWanted && !slices.ContainsFunc(returns(f), mayReturnUndefined) {
			f.AddAttrs(ir.RetSlot, ir.AttrNoUndef.Attr())
		}
	}
	g.grantResult(ir.AttrNoAlias, g.isFresh)
	g.grantResult(ir.AttrNonNull, func(source ir.Value, ret *ir.Instr) bool {
		call := match.Instr(source)
		return call != nil && g.calledBy(call) || facts.In(ret.Func()).IsNonZero(source)
	})
}

// isFresh reports whether a pointer leads to no memory, or to memory that only the return makes known.
func (g group) isFresh(source ir.Value, ret *ir.Instr) bool {
	in := match.Instr(source)
	if in == nil {
		return ir.IsUndefOrPoison(source) || ir.IsZero(source) && !ret.Func().NullIsValid(source.Type().AddrSpace())
	}
	allocates := in.Is(ir.OpAlloca) || in.HasAttr(ir.RetSlot, ir.AttrNoAlias) || g.calledBy(in)
	return allocates && capture.Of(source).Other == ir.CaptureNone
}

// throughReturned looks through calls that return an argument. In unreachable code those can form a circle.
func throughReturned(v ir.Value) ir.Value {
	const longestChain = 16
	for range longestChain {
		call := match.Instr(v)
		if call == nil || !call.IsCall() || facts.ReturnedArg(call) == nil {
			break
		}
		v = facts.ReturnedArg(call)
	}
	return v
}

// passesMemory reports whether a parameter points to a copy, and not to what the caller has passed.
func passesMemory(arg *ir.Arg) bool {
	return arg.Attrs().Has(ir.AttrByVal) || arg.Attrs().Has(ir.AttrInAlloca) || arg.Attrs().Has(ir.AttrPreallocated)
}

func markReturnedArgument(f *ir.Function) {
	var only ir.Value
	for _, ret := range returns(f) {
		v := throughReturned(ret.Operand(0))
		if only != nil && only != v {
			return
		}
		only = v
	}
	arg, ok := only.(*ir.Arg)
	isMarked := func(a *ir.Arg) bool { return a.Attrs().Has(ir.AttrReturned) }
	if ok && arg.Type() == f.ReturnType() && !passesMemory(arg) && !slices.ContainsFunc(f.Args(), isMarked) {
		f.AddAttrs(ir.Slot(arg.Index()), ir.AttrReturned.Attr())
	}
}

// mayReturnUndefined also counts a value that the result's own attributes could turn into poison.
func mayReturnUndefined(ret *ir.Instr) bool {
	v, attrs, q := ret.Operand(0), ret.Func().Attrs().Ret(), facts.In(ret.Func())
	keeps := func(a ir.Attr) bool {
		switch a.Kind {
		case ir.AttrRange:
			return ranges.New(a.Ranges[0].Lower, a.Ranges[0].Upper).ContainsRange(q.Range(v, false))
		case ir.AttrNonNull:
			return q.IsNonZero(v)
		case ir.AttrAlign:
			return v.Type().IsPtr() && uint64(q.Align(v)) >= a.Int
		case ir.AttrNoFPClass:
			return !v.Type().IsAggregate() && q.Floats(v).Never(ir.FPClass(a.Int))
		}
		return !edit.GivesPoison(a.Kind)
	}
	return !q.NotUndefOrPoison(v) || slices.ContainsFunc(attrs.All(), func(a ir.Attr) bool { return !keeps(a) })
}

// grantResult gives the group's pointer results an attribute if it holds of every source of every one.
func (g group) grantResult(kind ir.AttrKind, holds func(source ir.Value, ret *ir.Instr) bool) {
	open := g.without(func(f *ir.Function) bool { return !f.ReturnType().IsPtr() || f.Attrs().Ret().Has(kind) })
	contradicts := func(ret *ir.Instr) bool { return !everySource(ret, kind, holds) }
	for _, f := range open {
		if isInexact(f) || slices.ContainsFunc(returns(f), contradicts) {
			return
		}
	}
	for _, f := range open {
		f.AddAttrs(ir.RetSlot, kind.Attr())
	}
}

func staysNonNull(gep *ir.Instr) bool {
	return gep.Has(ir.InBounds) && !gep.Func().NullIsValid(gep.Type().AddrSpace())
}

// everySource looks through the choices and offsets that keep an attribute.
func everySource(ret *ir.Instr, kind ir.AttrKind, holds func(ir.Value, *ir.Instr) bool) bool {
	const mostSources = 64
	sources := []ir.Value{ret.Operand(0)}
	for i := 0; i < len(sources); i++ {
		var next []ir.Value
		switch in := match.Instr(sources[i]); {
		case holds(sources[i], ret):
		case in.Is(ir.OpPhi):
			next = in.OperandList()
		case in.Is(ir.OpSelect):
			next = in.OperandList()[1:]
		case in.Is(ir.OpGEP) && (kind == ir.AttrNoAlias || staysNonNull(in)):
			next = in.OperandList()[:1]
		default:
			return false
		}
		for _, v := range next {
			if !slices.Contains(sources, v) {
				sources = append(sources, v)
			}
		}
		if len(sources) > mostSources {
			return false
		}
	}
	return true
}
