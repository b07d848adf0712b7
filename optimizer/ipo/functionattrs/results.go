package functionattrs

import (
	"slices"

	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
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
	for _, f := range g {
		if isInexact(f) || f.ReturnType().IsVoid() {
			continue
		}
		markReturnedArgument(f)
		if !f.HasFnAttr(ir.AttrSanitizeMemory) && !f.Attrs().Ret().Has(ir.AttrNoUndef) && !slices.ContainsFunc(returns(f), mayReturnUndefined) {
			f.AddAttrs(ir.RetSlot, ir.AttrNoUndef.Attr())
		}
	}
	g.grantResult(ir.AttrNoAlias, func(source ir.Value, _ *ir.Instr) bool {
		call := match.Instr(source)
		fresh := call != nil && (call.Is(ir.OpAlloca) || call.IsCall() && (call.HasAttr(ir.RetSlot, ir.AttrNoAlias) || g.calledBy(call)))
		return ir.IsZero(source) || ir.IsUndefOrPoison(source) || fresh && capture.Of(source).Other == ir.CaptureNone
	})
	g.grantResult(ir.AttrNonNull, func(source ir.Value, ret *ir.Instr) bool {
		call := match.Instr(source)
		return call != nil && g.calledBy(call) || facts.In(ret.Func()).IsNonZero(source)
	})
}

func markReturnedArgument(f *ir.Function) {
	var only ir.Value
	for _, ret := range returns(f) {
		v := ret.Operand(0)
		for call := match.Instr(v); call != nil && call.IsCall() && facts.ReturnedArg(call) != nil && facts.ReturnedArg(call) != v; call = match.Instr(v) {
			v = facts.ReturnedArg(call)
		}
		if only != nil && only != v {
			return
		}
		only = v
	}
	arg, ok := only.(*ir.Arg)
	if ok && arg.Type() == f.ReturnType() && !arg.Attrs().Has(ir.AttrByVal) &&
		!slices.ContainsFunc(f.Args(), func(a *ir.Arg) bool { return a.Attrs().Has(ir.AttrReturned) }) {
		f.AddAttrs(ir.Slot(arg.Index()), ir.AttrReturned.Attr())
	}
}

// mayReturnUndefined also counts a value that the result's own attributes could turn into poison.
func mayReturnUndefined(ret *ir.Instr) bool {
	v, attrs, q := ret.Operand(0), ret.Func().Attrs().Ret(), facts.In(ret.Func())
	if limits, ok := attrs.Get(ir.AttrRange); ok && !ranges.New(limits.Ranges[0].Lower, limits.Ranges[0].Upper).ContainsRange(q.Range(v, false)) {
		return true
	}
	return !q.NotUndefOrPoison(v) || attrs.Has(ir.AttrNonNull) && !q.IsNonZero(v) ||
		attrs.Has(ir.AttrAlign) && (!v.Type().IsPtr() || uint64(q.Align(v)) < attrs.Int(ir.AttrAlign)) ||
		attrs.Has(ir.AttrNoFPClass) && (v.Type().IsAggregate() || !q.Floats(v).Never(ir.FPClass(attrs.Int(ir.AttrNoFPClass))))
}

// grantResult gives the group's pointer results an attribute if it holds of every source of every one.
func (g group) grantResult(kind ir.AttrKind, holds func(source ir.Value, ret *ir.Instr) bool) {
	open := slices.DeleteFunc(slices.Clone(g), func(f *ir.Function) bool { return !f.ReturnType().IsPtr() || f.Attrs().Ret().Has(kind) })
	for _, f := range open {
		if isInexact(f) || slices.ContainsFunc(returns(f), func(ret *ir.Instr) bool { return !everySource(ret, kind, holds) }) {
			return
		}
	}
	for _, f := range open {
		f.AddAttrs(ir.RetSlot, kind.Attr())
	}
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
		case in.Is(ir.OpGEP) && (kind == ir.AttrNoAlias || in.Has(ir.InBounds) && !ret.Func().NullIsValid(in.Type().AddrSpace())):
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
