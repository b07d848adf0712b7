package verify

// The shape of a function's body: terminators, phis, and that definitions dominate their uses.

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// body is the state of the checks of one function's body. Its slices are reused for the next.
type body struct {
	dominance
	positions []int32 // by value ID: 1 + the place in the text of an instruction already seen, or 0
	edges     []edgeCount

	exceptionType *ir.Type
	hasFunclets   bool
	hasTokens     bool
}

// edgeCount tallies, for one predecessor, the edges into a block and the entries of one phi.
type edgeCount struct {
	target         *ir.Block
	phi            *ir.Instr
	edges, entries int
	value          ir.Value
}

func cleared[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func (v *verifier) checkBody(f *ir.Function) {
	v.body = body{positions: cleared(v.positions, f.NumValueIDs()), edges: cleared(v.edges, f.NumBlockIDs())}
	for b := f.Entry(); b != nil; b = b.Next() {
		v.terminated(b)
	}
	v.instr = nil
	v.require(!f.Entry().HasUses(), "the entry block cannot have predecessors")
	v.dominance = newDominance(f)
	position := int32(0)
	for b := f.Entry(); b != nil; b = b.Next() {
		v.phis(b)
		for in := b.First(); in != nil; in = in.Next() {
			v.instr = in
			v.poll.Step()
			v.operands(in)
			v.instruction(in)
			if list := in.Attachments(); len(list) > 0 {
				v.attachments(in, list)
			}
			position++
			v.positions[in.ID()] = position
		}
	}
	if v.hasFunclets {
		v.funclets(f)
	}
	if v.hasTokens {
		v.convergence(f)
	}
	v.instr = nil
}

// terminated checks what the control-flow graph relies on.
func (v *verifier) terminated(b *ir.Block) {
	if v.instr = b.Last(); b.Terminator() == nil {
		v.failf("block %s does not end in a terminator", v.printer().Operand(b))
	}
	for i := range v.instr.NumSuccs() {
		target, ok := v.instr.SuccUse(i).Value().(*ir.Block)
		v.require(ok && target.Func() == v.fn && !target.Erased(), "a branch must go to a block of its own function")
	}
	for u := b.FirstUse(); u != nil; u = u.Next() {
		if v.instr = u.User(); v.instr.Func() != v.fn {
			v.fail("an instruction outside the function refers to one of its blocks")
		}
	}
}

func (v *verifier) phis(b *ir.Block) {
	if !b.HasPhis() {
		return
	}
	preds := 0
	for pred := range b.Preds {
		if count := &v.edges[pred.ID()]; count.target != b {
			*count = edgeCount{target: b, edges: 1}
		} else {
			count.edges++
		}
		preds++
	}
	const mismatch = "a phi must have one entry for each edge into its block"
	for phi := range b.Phis {
		v.instr = phi
		v.require(phi.NumIncoming() == preds, mismatch)
		for i, pred := range phi.IncomingBlocks() {
			v.require(pred != nil && pred.Func() == v.fn && !pred.Erased() && v.edges[pred.ID()].target == b, mismatch)
			count := &v.edges[pred.ID()]
			if count.phi != phi {
				count.phi, count.entries, count.value = phi, 0, phi.Operand(i)
			}
			count.entries++
			v.require(count.entries <= count.edges, mismatch)
			v.require(count.value == phi.Operand(i), "a phi must have one value for all edges from one block")
		}
	}
}

func (v *verifier) operands(in *ir.Instr) {
	for i := range in.NumOperands() {
		switch operand := in.Operand(i).(type) {
		case *ir.Instr:
			v.require(operand.Func() == v.fn, "an operand was erased or is in another function")
			v.require(!operand.Type().IsVoid(), "an operand has no value")
			if !v.available(operand, in, i) {
				v.fail("a definition does not dominate its use", operand)
			}
		case *ir.Arg:
			args := v.fn.Args()
			v.require(operand.Index() < len(args) && args[operand.Index()] == operand,
				"an operand is an argument of another function")
		case *ir.ConstInt, *ir.ConstFloat, *ir.ConstZero, *ir.ConstUndef, *ir.ConstPoison:
		case *ir.Block:
			v.require(in.IsTerminator(), "only a terminator can refer to a block")
		case *ir.Function:
			v.referTo(operand.Sym())
			v.require(!operand.IsIntrinsic() || in.Use(i).IsCallee() || isAttachedCall(in, operand),
				"an intrinsic cannot have its address taken")
		case *ir.InlineAsm:
			v.require(in.Use(i).IsCallee(), "inline assembly can only be called")
		case *ir.MetadataValue:
			v.localMetadata(operand.Metadata())
		case ir.Constant:
			v.constant(operand)
		default:
			v.fail("an operand is missing")
		}
	}
	for u := in.FirstUse(); u != nil; u = u.Next() {
		if u.User().Erased() {
			v.fail("the result is used by an instruction that is in no block", u.User())
		}
	}
}

func isAttachedCall(in *ir.Instr, f *ir.Function) bool {
	inputs, _ := in.Bundle("clang.arc.attachedcall")
	return len(inputs) > 0 && inputs[0] == f
}

func (v *verifier) localMetadata(md ir.Metadata) {
	switch md := md.(type) {
	case *ir.MDValue:
		if local, ok := md.Value().(ir.Local); ok {
			v.require(local.Func() == v.fn, "metadata refers to a value of another function")
		}
	case *ir.MDArgList:
		for _, arg := range md.Args() {
			v.localMetadata(arg)
		}
	}
}

// available reports whether def has run whenever user reads it as operand i.
func (v *verifier) available(def, user *ir.Instr, i int) bool {
	from, at := def.Block(), user.Block()
	if user.IsPhi() {
		at = user.IncomingBlock(i)
	} else if from == at && v.positions[def.ID()] != 0 {
		return true
	}
	if !v.reachable(at) {
		return true
	}
	if def.Is(ir.OpInvoke) {
		normal := def.Succ(0)
		onNormalEdge := user.IsPhi() && at == from && user.Block() == normal
		return onNormalEdge || v.dominates(normal, at) && v.soleEntry(normal) == from
	}
	return v.dominates(from, at) && (from != at || user.IsPhi())
}
