package sccp

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// NewInterprocedural returns the ipsccp pass, which also follows arguments, results and internal variables.
func NewInterprocedural(p *pass.Params) pass.Module {
	if p.Bool("func-spec", false) {
		p.Reject("func-spec is not built: ipsccp does not clone functions")
	}
	return func(m *ir.Module, run *pass.Run) {
		s := &solver{run: run, units: map[*ir.Function]*unit{}, variables: map[*ir.Variable]*variable{}}
		units := s.track(m)
		s.solve(units)
		for _, u := range units {
			u.replaceArguments()
			u.rewrite()
		}
		for _, u := range units {
			u.annotate()
			u.dropResult()
		}
		s.eraseVariables(m)
	}
}

// isTrackable reports whether the pass may read and edit f's body.
func isTrackable(f *ir.Function) bool {
	return !f.HasFnAttr(ir.AttrOptNone) && !f.HasFnAttr(ir.AttrNaked)
}

// track finds the functions and variables of which every use is known.
func (s *solver) track(m *ir.Module) (units []*unit) {
	for _, f := range m.Definitions() {
		if !isTrackable(f) {
			continue
		}
		u := s.newUnit(f)
		u.onlyCalled = f.Linkage().IsLocal()
		if f.HasExactDefinition() && !f.ReturnType().IsVoid() && !f.HasFnAttr(ir.AttrPresplitCoroutine) {
			u.result = make([]cell, numCells(f.ReturnType()))
		}
		s.units[f], units = u, append(units, u)
	}
	for _, v := range m.Variables() {
		if t := v.ValueType(); v.Linkage().IsLocal() && !v.IsConstant() && v.DefinitiveInit() != nil && !t.IsAggregate() {
			s.variables[v] = &variable{cell: cellOf(v.Init())}
		}
	}
	for _, g := range m.Globals() {
		callgraph.Visit(g, s.noteMention)
	}
	for _, u := range units {
		if !u.onlyCalled {
			u.enterFromOutside()
		}
	}
	return units
}

func (s *solver) noteMention(target ir.Global, use *ir.Use) {
	var user site
	if use != nil && use.Value() == ir.Value(target) {
		user = site{s.units[use.User().Func()], use.User()}
	}
	switch target := target.(type) {
	case *ir.Function:
		if callee := s.units[target]; callee != nil && user.unit != nil && use.IsCallee() && user.in.CalledFunction() == target {
			callee.calls = append(callee.calls, user)
		} else if callee != nil {
			callee.onlyCalled = false
		}
	case *ir.Variable:
		isAccess := user.unit != nil && (user.in.Is(ir.OpLoad) || user.in.Is(ir.OpStore) && use.Index() == 1)
		if v := s.variables[target]; v != nil && isAccess && !user.in.IsVolatile() && user.in.AccessType() == target.ValueType() {
			v.accesses = append(v.accesses, user)
		} else {
			delete(s.variables, target)
		}
	}
}

func (u *unit) isEntered() bool { return u.live[u.fn.Entry().ID()] }

func (u *unit) liveCalls(yield func(*ir.Instr) bool) {
	for _, call := range u.calls {
		if !call.in.Erased() && !yield(call.in) {
			return
		}
	}
}

func (u *unit) replaceArguments() {
	replacedPointer := false
	for _, arg := range u.fn.Args() {
		if c := u.solved(arg); c != nil && arg.HasUses() && u.isEntered() {
			arg.ReplaceAllUsesWith(c)
			replacedPointer = replacedPointer || arg.Type().IsPtr()
		}
	}
	if !replacedPointer {
		return
	}
	// What was argument memory is now reached through a global.
	widened := func(attrs *ir.AttrList) *ir.AttrList {
		effects := attrs.Fn().MemoryEffects()
		if effects == ir.AnyMemoryEffects {
			return attrs
		}
		return attrs.Add(u.fn.Context(), ir.FnSlot, ir.MemoryAttr(effects|ir.Only(ir.OtherMem, effects.On(ir.ArgMem))))
	}
	u.fn.SetAttrs(widened(u.fn.Attrs()))
	for call := range u.liveCalls {
		call.SetAttrs(widened(call.Attrs()))
	}
}

// annotate records ranges and nonnull as attributes.
func (u *unit) annotate() {
	add := func(slot ir.Slot, c cell) {
		if c.isNonNull() && c.value.Type().IsPtr() {
			u.fn.AddAttrs(slot, ir.AttrNonNull.Attr())
		}
		if c.kind != inRange || c.maybeUndef || !c.span.HasMoreThan(1) {
			return
		}
		if old, ok := u.fn.Attrs().At(slot).Get(ir.AttrRange); ok {
			c.span = c.span.Intersect(ranges.New(old.Ranges[0].Lower, old.Ranges[0].Upper))
		}
		u.fn.AddAttrs(slot, ir.RangeAttr(c.span.Lower(), c.span.Upper()))
	}
	if u.result != nil && !u.fn.ReturnType().IsStruct() {
		add(ir.RetSlot, u.result[0])
	}
	if u.onlyCalled && u.isEntered() {
		for i, arg := range u.fn.Args() {
			add(ir.Slot(i), u.cell(arg))
		}
	}
}

// dropResult makes a function return poison once all its callers have the constant that it returned.
func (u *unit) dropResult() {
	if !u.onlyCalled || u.result == nil {
		return
	}
	for _, c := range u.result {
		if !c.isOpen() && c.kind != constant && (c.kind != inRange || c.span.HasMoreThan(1)) {
			return
		}
	}
	for call := range u.liveCalls {
		if call.HasUses() || needsItsResult(call) {
			return
		}
	}
	var returns []*ir.Instr
	for b := range u.fn.Blocks {
		if ret := b.Terminator(); b.ForwardedCall() != nil {
			return
		} else if ret.Is(ir.OpRet) && !ir.IsUndefOrPoison(ret.Operand(0)) {
			returns = append(returns, ret)
		}
	}
	if len(returns) == 0 {
		return
	}
	for _, ret := range returns {
		ret.SetOperand(0, ir.Poison(u.fn.ReturnType()))
	}
	u.fn.SetAttrs(withoutResultPromises(u.fn.Attrs()))
	for call := range u.liveCalls {
		call.SetAttrs(withoutResultPromises(call.Attrs()))
	}
}

func withoutResultPromises(attrs *ir.AttrList) *ir.AttrList {
	for slot := ir.Slot(0); slot < attrs.End(); slot++ {
		attrs = attrs.Remove(slot, ir.AttrReturned)
	}
	return attrs.Remove(ir.RetSlot, ir.AttrNoUndef, ir.AttrDereferenceable, ir.AttrDereferenceableOrNull)
}

// eraseVariables erases the variables that only ever hold one value, which their loads have been replaced by.
func (s *solver) eraseVariables(m *ir.Module) {
	var erased []ir.Global
	for _, global := range m.Variables() {
		v := s.variables[global]
		if v == nil || !v.isOpen() && v.constant(global.ValueType()) == nil ||
			slices.ContainsFunc(v.accesses, func(a site) bool { return !a.in.Erased() && a.in.HasUses() }) {
			continue
		}
		for _, access := range v.accesses {
			if !access.in.Erased() {
				access.in.Erase()
			}
		}
		erased = append(erased, global)
	}
	m.EraseGlobals(erased...)
}
