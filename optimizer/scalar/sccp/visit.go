package sccp

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/lattice"
	"github.com/lithe/lithe/ir"
)

// visit passes on what is known of in's operands: to its result, along its edges, into its callee or into a variable.
func (u *unit) visit(in *ir.Instr) {
	if in.IsCall() {
		u.visitCall(in)
	}
	switch t := in.Type(); {
	case in.IsTerminator():
		u.visitTerminator(in)
	case in.Is(ir.OpStore):
		u.visitStore(in)
	case in.IsCall() || t.IsVoid():
	case u.isFinal(in):
	case in.IsPhi():
		u.visitPhi(in)
	case t.IsStruct():
		u.visitStruct(in)
	case in.Is(ir.OpLoad):
		u.raiseField(in, 0, u.loaded(in), maxExtensions)
	default:
		u.raiseField(in, 0, u.evaluate(in), unlimited)
	}
}

func (u *unit) visitTerminator(term *ir.Instr) {
	b := term.Block()
	switch {
	case term.Is(ir.OpRet):
		u.visitReturn(term)
	case term.Is(ir.OpCatchSwitch):
		u.raiseAll(term, lattice.Anything())
	case term.IsCondBr() || term.Is(ir.OpSwitch) || term.Is(ir.OpIndirectBr):
		// A branch on undef is undefined, so it need take no edge.
		if cond := u.known(term.Operand(0)); cond.IsOpen() || u.followKnown(term, cond) {
			return
		}
	}
	for succ := range b.Succs {
		u.markFeasible(b, succ)
	}
}

// followKnown marks the edges that a condition allows, and reports whether it could tell.
func (u *unit) followKnown(term *ir.Instr, cond lattice.Value) bool {
	b, t := term.Block(), term.Operand(0).Type()
	if address, ok := cond.Constant(t).(*ir.BlockAddress); ok {
		if term.OperandIndex(address.Block()) >= 0 {
			u.markFeasible(b, address.Block())
		}
		return true
	}
	if cond.Kind() != lattice.Range {
		return false
	}
	possible := rangeOf(cond, t)
	if term.Is(ir.OpBr) { // The range of an i1 that is not full is one value.
		if n, _ := cond.Single(); n.IsOne() {
			u.markFeasible(b, term.Succ(0))
		} else {
			u.markFeasible(b, term.Succ(1))
		}
		return true
	}
	covered := uint64(0)
	for value := range term.Cases {
		if possible.Contains(value.Value()) {
			covered++
		}
	}
	if possible.HasMoreThan(covered) {
		u.markFeasible(b, term.Succ(0))
	}
	for value, target := range term.Cases {
		if possible.Contains(value.Value()) {
			u.markFeasible(b, target)
		}
	}
	return true
}

// visitPhi joins what comes along the edges that are known to be taken. Leaving out the others is what makes the
// propagation conditional.
func (u *unit) visitPhi(phi *ir.Instr) {
	if phi.NumIncoming() > maxPhiIncoming {
		u.raiseAll(phi, lattice.Anything())
		return
	}
	for field := range numCells(phi.Type()) {
		all, edges := u.field(phi, field), 0
		for i := 0; i < phi.NumIncoming() && !all.IsAnything(); i++ {
			if !u.feasible.has(phi.IncomingBlock(i), phi.Block()) {
				continue
			}
			if edges++; u.isAnything(phi.Operand(i)) {
				all = lattice.Anything()
			} else {
				all = all.Join(u.field(phi.Operand(i), field))
			}
		}
		// The range may grow once for each edge, and once more.
		u.raiseField(phi, field, all, edges+1)
		if own := u.table.cell(phi.ID(), field, numCells(phi.Type())); own != nil {
			own.extensions = max(own.extensions, uint8(edges))
		}
	}
}

// visitStruct follows the fields of a struct, one level deep, through insertvalue.
func (u *unit) visitStruct(in *ir.Instr) {
	for i := range in.Type().Len() {
		known := lattice.Anything()
		if in.Is(ir.OpInsertValue) && in.Indices()[0] != i {
			known = u.field(in.Operand(0), i)
		} else if in.Is(ir.OpInsertValue) && len(in.Indices()) == 1 {
			known = u.known(in.Operand(1))
		}
		u.raiseField(in, i, known, unlimited)
	}
}

func (u *unit) visitCall(call *ir.Instr) {
	callee := u.units[call.CalledFunction()]
	if callee != nil && callee.onlyCalled {
		u.passArguments(call, callee)
	}
	switch {
	case u.table.isAtTop(call.ID()):
	case callee != nil && callee.result != nil:
		for i, c := range callee.result {
			u.raiseField(call, i, c.Value, maxExtensions)
		}
	case call.Type().IsStruct():
		u.raiseAll(call, lattice.Anything())
	case !call.Type().IsVoid():
		u.raiseAll(call, u.called(call))
	}
}

// passArguments treats a parameter as a phi of the arguments of all calls.
func (u *unit) passArguments(call *ir.Instr, callee *unit) {
	callee.markLive(callee.fn.Entry())
	for i, param := range callee.fn.Args() {
		if callee.table.isAtTop(param.ID()) {
			continue
		}
		// The parameter then points to a copy, which has another address and alignment than the original.
		attrs := param.Attrs()
		isCopy := attrs.Has(ir.AttrByVal) || attrs.Has(ir.AttrInAlloca) || attrs.Has(ir.AttrPreallocated)
		for field := range numCells(param.Type()) {
			passed := lattice.Anything()
			if !isCopy {
				passed = u.field(call.Arg(i), field).Meet(lattice.Declared(callee.fn, param))
			}
			callee.raiseField(param, field, passed, maxExtensions)
		}
	}
}

func (u *unit) visitReturn(ret *ir.Instr) {
	changed := false
	for i := range u.result {
		returned := u.field(ret.Operand(0), i)
		changed = u.result[i].raise(&returned, unlimited) || changed
	}
	if changed {
		for _, call := range u.calls {
			call.push(call.in)
		}
	}
}

// onAnyThread returns what another thread knows of a value. There, a thread-local constant means another address.
func onAnyThread(known lattice.Value) lattice.Value {
	if c := known.Reference(); c != nil && alias.MentionsThreadLocal(c) {
		return lattice.Anything()
	}
	return known
}

func (u *unit) variableAt(ptr ir.Value) *variable {
	if global, ok := ptr.(*ir.Variable); ok {
		return u.variables[global]
	}
	return nil
}

// visitStore treats a variable as a phi of its initializer and of all that is stored in it.
func (u *unit) visitStore(store *ir.Instr) {
	v := u.variableAt(store.Pointer())
	if v == nil {
		return
	}
	if stored := onAnyThread(u.known(store.Operand(0))); v.raise(&stored, unlimited) {
		for _, access := range v.accesses {
			access.push(access.in)
		}
	}
}
