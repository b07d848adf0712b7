// Package jumptable is indirect call promotion for tables: a call through a small constant table of small functions
// becomes a switch over direct calls, which can be inlined.
//
//	%slot = getelementptr inbounds @table, %i        switch %i, unreachable [0: zero, 1: one]
//	%f = load %slot                            =>    zero: call @first()
//	call %f()                                        one:  call @second()
//
// An index outside the table made the load undefined, so the switch needs no default. LLVM's pass of this name is the
// model for what is done and for the limits.
package jumptable

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

const (
	maxEntries    = 10
	maxCalleeSize = 50 // in instructions; a larger function would not be inlined
)

// New returns the jump-table-to-switch pass. It is a module pass because it measures the bodies of other functions.
func New(*pass.Params) pass.Module { return run }

func run(m *ir.Module, _ *pass.Run) {
	for _, f := range m.Definitions() {
		if f.HasFnAttr(ir.AttrOptNone) {
			continue
		}
		for _, call := range slices.Collect(f.Instrs) {
			// A musttail call must stay directly before its return.
			if !call.Is(ir.OpCall) || call.TailKind() == ir.MustTail || !edit.CanDuplicate(call) {
				continue
			}
			if index, callees := tableOf(call); callees != nil && edit.CanSplitBefore(call) {
				expand(call, index, callees)
			}
		}
	}
}

// tableOf returns the functions that a call may reach, by the value of an index.
func tableOf(call *ir.Instr) (index ir.Value, callees []*ir.Function) {
	if _, authenticates := call.Bundle("ptrauth"); authenticates {
		return nil, nil // A direct call has no pointer to authenticate.
	}
	load := match.Op(call.Callee(), ir.OpLoad)
	if load == nil || !load.IsSimple() {
		return nil, nil
	}
	// Without the flag, a large index could wrap around into the table.
	gep := match.Op(match.With(load.Pointer(), ir.NUSW), ir.OpGEP)
	if gep == nil {
		return nil, nil
	}
	table, ok := gep.Operand(0).(*ir.Variable)
	if !ok || !table.IsConstant() || table.DefinitiveInit() == nil {
		return nil, nil
	}
	layout := call.Layout()
	index, stride := soleIndex(gep)
	size := layout.AllocSize(table.Init().Type())
	if stride <= 0 || size%stride != 0 || size/stride > maxEntries {
		return nil, nil
	}
	if lastEntry := uint64(size/stride - 1); index.Type().Bits() <= bits.Len64(lastEntry) {
		return nil, nil // The index is signed, so it cannot count that far.
	}
	for offset := int64(0); offset < size; offset += stride {
		callee, ok := fold.LoadAt(layout, load.Type(), table.Init(), offset).(*ir.Function)
		if !ok || callee.IsDeclaration() || callee.NumInstrs() > maxCalleeSize {
			return nil, nil
		}
		callees = append(callees, callee)
	}
	return index, callees
}

// soleIndex returns the one index of a getelementptr that is not zero, and its stride; that is 0 if there is no such
// index.
func soleIndex(gep *ir.Instr) (index ir.Value, stride int64) {
	for step := range gep.Layout().GEPSteps(gep) {
		if ir.IsZero(step.Index) {
			continue
		}
		isTruncated := step.Index.Type().Bits() > gep.Layout().IndexType(gep.Type()).Bits()
		if index != nil || ir.IsConstant(step.Index) || step.Scalable || isTruncated {
			return nil, 0
		}
		index, stride = step.Index, step.Stride
	}
	return index, stride
}

// expand replaces a call by a switch with one direct call in each case.
func expand(call *ir.Instr, index ir.Value, callees []*ir.Function) {
	head, f := call.Block(), call.Func()
	tail := call.SplitBefore(head.Name() + ".tail")
	never := f.NewBlockBefore("default.switch.case.unreachable", tail)
	ir.AtEnd(never).Unreachable()
	head.Last().Erase()
	dispatch := ir.AtEnd(head).WithLoc(call.Loc()).Switch(index, never)
	c := f.Context()
	edit.Annotate(dispatch, ir.MDProf, c.Tuple(c.MDString("unknown"), c.MDString("jump-table-to-switch")))
	var result *ir.Instr
	if !call.Type().IsVoid() {
		result = tail.NewPhi(call.Type(), "")
		call.ReplaceAllUsesWith(result)
	}
	for i, callee := range callees {
		arm, direct := f.NewBlockBefore("call."+strconv.Itoa(i), tail), call.Clone()
		direct.SetCallee(callee)
		edit.Forget(direct, edit.Odds|edit.Callees) // They describe the choice that the switch now makes.
		direct.MoveToEnd(arm)
		ir.AtEnd(arm).WithLoc(call.Loc()).Br(tail)
		dispatch.AddCase(c.ConstInt(apint.New(index.Type().Bits(), uint64(i))), arm)
		if result != nil {
			result.AddIncoming(direct, arm)
		}
	}
	call.Erase()
}
