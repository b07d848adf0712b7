package sccp

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
)

func (u *unit) visit(in *ir.Instr) {
	if in.IsCall() {
		u.visitCall(in)
	}
	switch {
	case in.IsTerminator():
		u.visitTerminator(in)
	case in.Is(ir.OpStore):
		u.visitStore(in)
	case in.IsCall() || in.Type().IsVoid() || !in.Type().IsStruct() && u.cells[in.ID()].kind == varying:
	case in.IsPhi():
		u.visitPhi(in)
	case in.Type().IsStruct():
		u.visitStruct(in)
	case in.Is(ir.OpLoad):
		u.mergeField(in, 0, u.loaded(in), maxExtensions)
	default:
		u.mergeAll(in, u.evaluate(in))
	}
}

func (u *unit) visitTerminator(term *ir.Instr) {
	b := term.Block()
	switch {
	case term.Is(ir.OpRet):
		u.visitReturn(term)
	case term.Is(ir.OpCatchSwitch):
		u.mergeAll(term, cell{kind: varying})
	case term.IsCondBr() || term.Is(ir.OpSwitch) || term.Is(ir.OpIndirectBr):
		cond := u.cell(term.Operand(0))
		if cond.isOpen() {
			return
		}
		if u.followKnown(term, cond) {
			return
		}
	}
	for succ := range b.Succs {
		u.markFeasible(b, succ)
	}
}

// followKnown marks the edges that a condition allows, and reports whether it could tell.
func (u *unit) followKnown(term *ir.Instr, cond cell) bool {
	b := term.Block()
	if address, ok := cond.value.(*ir.BlockAddress); ok && cond.kind == constant {
		if term.OperandIndex(address.Block()) >= 0 {
			u.markFeasible(b, address.Block())
		}
		return true
	}
	if cond.kind != inRange {
		return false
	}
	n, single := cond.span.Single()
	switch {
	case term.Is(ir.OpBr):
		u.markFeasible(b, term.Succ(int(1-n.Uint64())))
	case !single && cond.maybeUndef:
		return false
	default:
		covered := uint64(0)
		for value := range term.Cases {
			if cond.span.Contains(value.Value()) {
				covered++
			}
		}
		if cond.span.HasMoreThan(covered) {
			u.markFeasible(b, term.Succ(0))
		}
		for value, target := range term.Cases {
			if cond.span.Contains(value.Value()) {
				u.markFeasible(b, target)
			}
		}
	}
	return true
}

func (u *unit) visitReturn(ret *ir.Instr) {
	changed := false
	for i := range u.result {
		changed = u.result[i].merge(u.field(ret.Operand(0), i), unlimited) || changed
	}
	if changed {
		for _, call := range u.calls {
			call.push(call.in)
		}
	}
}

func (u *unit) variableAt(ptr ir.Value) *variable {
	global, _ := ptr.(*ir.Variable)
	return u.variables[global]
}

func (u *unit) visitStore(store *ir.Instr) {
	if v := u.variableAt(store.Pointer()); v != nil && v.merge(u.cell(store.Operand(0)), unlimited) {
		for _, access := range v.accesses {
			access.push(access.in)
		}
	}
}

func (u *unit) loaded(load *ir.Instr) cell {
	switch address := u.cell(load.Pointer()); {
	case load.IsVolatile():
		return cell{kind: varying}
	case address.isOpen():
		return cell{}
	case address.kind != constant:
	case ir.IsZero(address.value) && !u.fn.NullIsValid(address.value.Type().AddrSpace()):
		return cell{}
	case u.variableAt(address.value) != nil:
		return u.variableAt(address.value).cell
	default:
		if c := fold.Load(u.fn.Layout(), load.Type(), address.value); c != nil {
			return cellOf(c)
		}
	}
	return declaredCell(load)
}

func (u *unit) visitPhi(phi *ir.Instr) {
	if phi.NumIncoming() > maxPhiIncoming {
		u.mergeAll(phi, cell{kind: varying})
		return
	}
	for field := range numCells(phi.Type()) {
		all, edges := u.field(phi, field), 0
		for i := 0; i < phi.NumIncoming() && all.kind != varying; i++ {
			if u.feasible[edge{phi.IncomingBlock(i), phi.Block()}] {
				all.merge(u.field(phi.Operand(i), field), unlimited)
				edges++
			}
		}
		// The range may grow once for each edge, and once more.
		u.mergeField(phi, field, all, edges+1)
		own := &u.cellsOf(phi)[field]
		own.extensions = max(own.extensions, uint8(edges))
	}
}

func (u *unit) visitStruct(in *ir.Instr) {
	for i := range in.Type().Len() {
		c := cell{kind: varying}
		if in.Is(ir.OpInsertValue) && in.Indices()[0] != i {
			c = u.field(in.Operand(0), i)
		} else if in.Is(ir.OpInsertValue) && len(in.Indices()) == 1 {
			c = u.cell(in.Operand(1))
		}
		u.mergeField(in, i, c, unlimited)
	}
}

func (u *unit) visitCall(call *ir.Instr) {
	if callee := u.units[call.CalledFunction()]; callee != nil && callee.onlyCalled {
		callee.markLive(callee.fn.Entry())
		for i, param := range callee.fn.Args() {
			for field := range numCells(param.Type()) {
				passed := u.field(call.Arg(i), field).narrowed(declaredCell(param))
				if attrs := param.Attrs(); attrs.Has(ir.AttrByVal) && callee.fn.MemoryEffects().Access().Writes() ||
					attrs.Has(ir.AttrInAlloca) || attrs.Has(ir.AttrPreallocated) {
					passed = cell{kind: varying}
				}
				callee.mergeField(param, field, passed, maxExtensions)
			}
		}
	}
	switch callee := u.trackedCallee(call); {
	case callee != nil:
		for i, c := range callee.result {
			u.mergeField(call, i, c, maxExtensions)
		}
	case call.Type().IsStruct():
		u.mergeAll(call, cell{kind: varying})
	case !call.Type().IsVoid():
		u.mergeAll(call, u.called(call))
	}
}

func (u *unit) called(call *ir.Instr) cell {
	if call.Intrinsic() == intrinsic.VScale {
		return rangeCell(facts.VScaleRange(u.fn, call.Type().Bits()))
	}
	isInteger := call.Intrinsic() != intrinsic.None && call.Type().Scalar().IsInt()
	if !isInteger && !fold.CanCall(call) {
		return declaredCell(call)
	}
	if c, decided := u.folded(call, call.NumArgs()); decided {
		return c
	}
	if isInteger {
		return rangeCell(facts.IntrinsicRange(call, u.rangeOf)).narrowed(declaredCell(call))
	}
	return declaredCell(call)
}

// folded evaluates in if its first n operands are constants, and waits if one may yet become so.
func (u *unit) folded(in *ir.Instr, n int) (result cell, decided bool) {
	var storage [4]ir.Constant
	operands, complete := storage[:0], true
	for i := range n {
		v := in.Operand(i)
		c := u.cell(v)
		if c.isOpen() {
			return cell{}, true
		}
		_, isMetadata := v.(*ir.MetadataValue)
		operands = append(operands, c.constant(v.Type()))
		complete = complete && (isMetadata || operands[i] != nil)
	}
	if complete {
		if c := fold.WithOperands(in, slices.Clone(operands)); c != nil {
			return cellOf(c), true
		}
	}
	return cell{}, false
}

// evaluate returns the cell of an instruction without effects.
func (u *unit) evaluate(in *ir.Instr) cell {
	switch op := in.Op(); {
	case op == ir.OpBitCast && u.guards[in] != nil:
		return u.guarded(u.guards[in])
	case op.IsBinary():
		return u.binary(in)
	case op.IsCompare():
		return u.compared(in)
	case op == ir.OpSelect:
		return u.selected(in)
	case op == ir.OpExtractValue:
		return u.extracted(in)
	case op == ir.OpAlloca && !u.fn.NullIsValid(in.Type().AddrSpace()):
		return nonNullCell(in.Type())
	case op == ir.OpFreeze:
		return u.frozen(in.Operand(0))
	case op.IsCast() || op == ir.OpFNeg || op == ir.OpGEP:
		if c, decided := u.folded(in, in.NumOperands()); decided {
			return c
		}
		source := u.cell(in.Operand(0))
		if op == ir.OpTrunc || op == ir.OpZExt || op == ir.OpSExt {
			return rangeCell(u.rangeOf(in.Operand(0)).Cast(op, in.Type().Bits(), in.Flags()&^ir.NonNeg))
		}
		if op == ir.OpGEP && source.isNonNull() && in.Type().IsPtr() && (in.Has(ir.NUW) || in.Has(ir.InBounds) && !u.fn.NullIsValid(in.Type().AddrSpace())) {
			return nonNullCell(in.Type())
		}
	}
	return cell{kind: varying}
}

func (u *unit) frozen(v ir.Value) cell {
	source := u.cell(v)
	if source.isOpen() {
		return cell{}
	}
	if c := source.constant(v.Type()); c != nil && facts.In(u.fn).NotUndefOrPoison(c) {
		return cellOf(c)
	}
	return cell{kind: varying}
}

func (u *unit) binary(in *ir.Instr) cell {
	x, y := in.Operand(0), in.Operand(1)
	left, right := u.cell(x), u.cell(y)
	if left.isOpen() || right.isOpen() {
		return cell{}
	}
	if left.kind == varying && right.kind == varying {
		return left
	}
	if left.kind == constant || right.kind == constant {
		operands := []ir.Value{cmp.Or[ir.Value](left.constant(x.Type()), x), cmp.Or[ir.Value](right.constant(y.Type()), y)}
		if c, ok := simplify.At(in).WithOperands(in, operands).(ir.Constant); ok {
			return cellOf(c)
		}
	}
	if !in.Type().Scalar().IsInt() {
		return cell{kind: varying}
	}
	return rangeCell(left.rangeOf(x.Type(), false).Binary(in.Op(), right.rangeOf(y.Type(), false), in.Flags()&(ir.NUW|ir.NSW)))
}

func (u *unit) compared(in *ir.Instr) cell {
	left, right, pred := u.cell(in.Operand(0)), u.cell(in.Operand(1)), in.Predicate()
	if left.kind == inRange && right.kind == inRange {
		if result, known := left.span.Compare(pred, right.span); known {
			return cellOf(ir.Bool(in.Type(), result))
		}
		return cell{kind: varying}
	}
	if left.value != nil && left.value == right.value && left.kind != right.kind && pred.IsEquality() {
		return cellOf(ir.Bool(in.Type(), pred == ir.IntNE))
	}
	// An undef operand gives no result, so an earlier one cannot stay.
	if c, decided := u.folded(in, 2); decided && (c.kind != unreached || u.cell(in).kind == unreached) {
		return c
	}
	return cell{kind: varying}
}

func (u *unit) selected(in *ir.Instr) cell {
	cond := u.cell(in.Operand(0))
	if cond.isOpen() {
		return cell{}
	}
	if n, ok := cond.constant(in.Operand(0).Type()).(*ir.ConstInt); ok {
		return u.cell(in.Operand(int(2 - n.Value().Uint64())))
	}
	either := u.cell(in.Operand(1))
	either.merge(u.cell(in.Operand(2)), unlimited)
	return either
}

func (u *unit) extracted(in *ir.Instr) cell {
	whole, field := in.Operand(0), in.Indices()[0]
	if len(in.Indices()) != 1 || !whole.Type().IsStruct() {
		return cell{kind: varying}
	}
	op, signed, call := facts.CheckedArithmetic(whole)
	if call == nil {
		return u.field(whole, field)
	}
	x, y := call.Arg(0), call.Arg(1)
	u.addDependent(x, in)
	u.addDependent(y, in)
	switch left, right := u.cell(x), u.cell(y); {
	case left.isOpen() || right.isOpen():
		return cell{}
	case field == 0:
		return rangeCell(u.rangeOf(x).Binary(op, u.rangeOf(y), 0))
	case u.neverWraps(op, ir.NSW.If(signed)|ir.NUW.If(!signed), x, y):
		return cellOf(ir.Zero(in.Type()))
	}
	return cell{kind: varying}
}

func (u *unit) neverWraps(op ir.Opcode, flag ir.Flags, x, y ir.Value) bool {
	return ranges.NoWrapRegion(op, u.rangeOf(y), flag).ContainsRange(u.rangeOf(x))
}
