package sccp

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/lattice"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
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
		s.solve()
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
		u := new(unit)
		u.start(s, f)
		// A speculatable function must stay defined for any arguments: a call may be hoisted above its condition.
		u.onlyCalled = f.Linkage().IsLocal() && !f.HasFnAttr(ir.AttrSpeculatable)
		// The linker may put another body in the place of one that is not exact.
		if f.HasExactDefinition() && !f.ReturnType().IsVoid() && !f.HasFnAttr(ir.AttrPresplitCoroutine) {
			u.result = make([]cell, numCells(f.ReturnType()))
		}
		s.units[f], units = u, append(units, u)
	}
	for _, v := range m.Variables() {
		isOwnScalar := v.Linkage().IsLocal() && v.DefinitiveInit() != nil && !v.ValueType().IsAggregate()
		if isOwnScalar && !v.IsConstant() {
			s.variables[v] = &variable{cell: cell{Value: lattice.Of(v.Init())}}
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

// noteMention gives up on a function that is mentioned other than by a call, and on a variable that is mentioned
// other than by a load or store of its whole value. The use is nil for a mention outside any instruction.
func (s *solver) noteMention(target ir.Global, use *ir.Use) {
	var user site
	if use != nil && use.Value() == ir.Value(target) {
		user = site{s.units[use.User().Func()], use.User()}
	}
	switch target := target.(type) {
	case *ir.Function:
		isCall := user.unit != nil && use.IsCallee() && user.in.CalledFunction() == target
		if callee := s.units[target]; callee != nil && isCall {
			callee.calls = append(callee.calls, user)
		} else if callee != nil {
			callee.onlyCalled = false
		}
	case *ir.Variable:
		isAccess := user.unit != nil && (user.in.Is(ir.OpLoad) || user.in.Is(ir.OpStore) && use.Index() == 1)
		isPlain := isAccess && !user.in.IsVolatile() && user.in.AccessType() == target.ValueType()
		if v := s.variables[target]; v != nil && isPlain {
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

// replaceArguments puts in the constants that all calls pass.
func (u *unit) replaceArguments() {
	replacedPointer, reachesErrno := false, false
	for i, arg := range u.fn.Args() {
		if c := u.solved(arg); c != nil && arg.HasUses() && u.isEntered() {
			arg.ReplaceAllUsesWith(c)
			replacedPointer = replacedPointer || arg.Type().Scalar().IsPtr()
			reachesErrno = reachesErrno || arg.Type().Scalar().IsPtr() && mayPointToErrno(c)
			// Only writes through the parameter count as initializing it.
			u.fn.RemoveAttrs(ir.Slot(i), ir.AttrInitializes)
			for call := range u.liveCalls {
				call.RemoveAttrs(ir.Slot(i), ir.AttrInitializes)
			}
		}
	}
	if !replacedPointer {
		return
	}
	// What was argument memory is now reached through a global.
	widen := func(attrs *ir.AttrList, add func(ir.Slot, ...ir.Attr)) {
		if effects := attrs.Fn().MemoryEffects(); effects != ir.AnyMemoryEffects {
			access := effects.On(ir.ArgMem)
			if reachesErrno {
				effects |= ir.Only(ir.ErrnoMem, access)
			}
			add(ir.FnSlot, ir.MemoryAttr(effects|ir.Only(ir.OtherMem, access)))
		}
	}
	widen(u.fn.Attrs(), u.fn.AddAttrs)
	for call := range u.liveCalls {
		widen(call.Attrs(), call.AddAttrs)
	}
}

// mayPointToErrno reports whether a constant may be the address of errno: a variable that the library can write.
func mayPointToErrno(c ir.Constant) bool {
	switch object := facts.UnderlyingObject(c).(type) {
	case *ir.Function:
		return false
	case *ir.Variable:
		return !object.Linkage().IsLocal() && !object.IsConstant()
	}
	return !ir.IsZero(c) && !ir.IsUndefOrPoison(c)
}

// annotate records ranges and nonnull as attributes.
func (u *unit) annotate() {
	add := func(slot ir.Slot, t *ir.Type, known lattice.Value) {
		if known.IsNonNull() {
			u.fn.AddAttrs(slot, ir.AttrNonNull.Attr())
		}
		// The attribute would make poison of an undef that falls outside it.
		if known.Kind() != lattice.Range || known.MayBeUndef() || known.IsExact() {
			return
		}
		bounds := known.Range(t)
		if old, ok := u.fn.Attrs().At(slot).Get(ir.AttrRange); ok {
			bounds = bounds.Intersect(ranges.New(old.Ranges[0].Lower, old.Ranges[0].Upper))
		}
		if !bounds.IsEmpty() {
			u.fn.AddAttrs(slot, ir.RangeAttr(bounds.Lower(), bounds.Upper()))
		}
	}
	if u.result != nil && !u.fn.ReturnType().IsStruct() {
		add(ir.RetSlot, u.fn.ReturnType(), u.result[0].Value)
	}
	if u.onlyCalled && u.isEntered() {
		for i, arg := range u.fn.Args() {
			add(ir.Slot(i), arg.Type(), u.known(arg))
		}
	}
}

// dropResult makes a function return poison once all its callers have the constant that it returned.
func (u *unit) dropResult() {
	if !u.onlyCalled || u.result == nil {
		return
	}
	for _, c := range u.result {
		if !c.IsOpen() && !c.IsExact() {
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
	edit.AllowPoison(u.fn, slices.Collect(u.liveCalls), ir.RetSlot)
}

// eraseVariables erases the variables that only ever hold one value, which their loads have been replaced by.
func (s *solver) eraseVariables(m *ir.Module) {
	var erased []ir.Global
	isRead := func(access site) bool { return !access.in.Erased() && access.in.HasUses() }
	for _, global := range m.Variables() {
		v := s.variables[global]
		if v == nil || !v.IsOpen() && !v.IsExact() || slices.ContainsFunc(v.accesses, isRead) {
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
