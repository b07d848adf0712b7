package sccp

import (
	"slices"

	"github.com/lithe/lithe/analysis/lattice"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// rewrite applies the solution to the function.
func (u *unit) rewrite() {
	var dead []*ir.Block
	for b := range u.fn.Blocks {
		if !u.live[b.ID()] {
			dead = append(dead, b)
			continue
		}
		for in := range b.Instrs {
			if !in.Type().IsVoid() {
				u.rewriteInstr(in)
			}
		}
	}
	u.removeGuards()
	var unreachable *ir.Block
	for _, b := range slices.Collect(u.fn.Blocks) {
		if u.live[b.ID()] {
			u.removeInfeasibleEdges(b, &unreachable)
		}
	}
	if entry := u.fn.Entry(); !u.live[entry.ID()] {
		edit.MakeUnreachable(entry.First(), edit.FoldPhis)
		dead = dead[1:]
	}
	edit.EraseDeadBlocks(dead, edit.FoldPhis)
}

// solved returns the constant that a value is, or nil.
func (u *unit) solved(v ir.Value) ir.Constant {
	if id := idOf(v); id < len(u.table.places) && u.table.isAtTop(id) {
		return nil
	}
	t := v.Type()
	one := func(known lattice.Value, t *ir.Type) ir.Constant {
		if known.IsOpen() {
			return ir.Undef(t)
		}
		return known.Constant(t)
	}
	if !t.IsStruct() {
		return one(u.known(v), t)
	}
	fields := make([]ir.Constant, t.Len())
	for i := range fields {
		if fields[i] = one(u.field(v, i), t.At(i)); fields[i] == nil {
			return nil
		}
	}
	return ir.Aggregate(t, fields...)
}

// needsItsResult reports whether a call's result is used in a way that no constant can serve.
func needsItsResult(in *ir.Instr) bool {
	if !in.IsCall() {
		return false
	}
	return in.HasHiddenUse() || in.TailKind() == ir.MustTail && !edit.IsRemovable(in)
}

func (u *unit) rewriteInstr(in *ir.Instr) {
	if c := u.solved(in); c != nil && !needsItsResult(in) {
		// Memory that only ever holds one value orders nothing, so even an atomic load of it can go. A load whose
		// value follows from its own !range may still acquire.
		readsFixedMemory := in.Is(ir.OpLoad) && !lattice.Declared(u.fn, in).IsExact()
		if in.ReplaceAllUsesWith(c); edit.IsRemovable(in) || readsFixedMemory {
			in.Erase()
		}
		return
	}
	if v := u.unsignedForm(in); v != nil {
		in.ReplaceAndErase(v)
	} else if v := u.simplerForm(in); v != nil {
		in.ReplaceAndErase(v)
	} else if flags := u.provenFlags(in); flags != 0 {
		in.AddFlags(flags)
	}
}

func (u *unit) isNonNegative(v ir.Value) bool { return u.rangeOf(v).IsAllNonNegative() }

// unsignedForm replaces a signed operation whose operands are not negative, for which the two agree.
func (u *unit) unsignedForm(in *ir.Instr) ir.Value {
	var op ir.Opcode
	switch in.Op() {
	case ir.OpSExt:
		op = ir.OpZExt
	case ir.OpSIToFP:
		op = ir.OpUIToFP
	case ir.OpAShr:
		op = ir.OpLShr
	case ir.OpSDiv:
		op = ir.OpUDiv
	case ir.OpSRem:
		op = ir.OpURem
	default:
		return nil
	}
	if !u.isNonNegative(in.Operand(0)) || op.IsIntDivRem() && !u.isNonNegative(in.Operand(1)) {
		return nil
	}
	name := in.Name()
	in.SetName("")
	unsigned := ir.Before(in).Name(name).Insert(ir.NewInstr(op, in.Type(), in.OperandList()...))
	unsigned.AddFlags(in.Flags() | ir.NonNeg)
	return unsigned
}

// simplerForm drops a mask or an offset that the range of the operand makes needless.
func (u *unit) simplerForm(in *ir.Instr) ir.Value {
	if !in.Is(ir.OpAnd) && !in.Is(ir.OpICmp) {
		return nil
	}
	if x, mask, ok := match.BinaryInt(in, ir.OpAnd); ok && mask.IsMask() && u.rangeOf(x).UMax().Ule(mask) {
		return x
	}
	// A test for an interval needs no offset if the value is known to be on the right side of one end.
	pred, sum, limit, ok := match.ICmpInt(in)
	x, offset, isSum := match.BinaryInt(match.OneUse(sum), ir.OpAdd)
	if !ok || !isSum || pred.IsEquality() || u.rangeOf(x).IsFull() {
		return nil
	}
	tested, known := ranges.ExactRegion(pred, limit).Offset(offset.Neg()), u.rangeOf(x)
	plainTest := func(region ranges.Range, isExact bool) ir.Value {
		if pred, n, offset := region.AsCompare(); isExact && offset.IsZero() {
			return ir.Before(in).Cmp(pred, x, ir.IntOf(x.Type(), n))
		}
		return nil
	}
	// The values that x cannot have may all be counted as outside, or all as inside.
	if v := plainTest(tested.ExactIntersect(known)); v != nil {
		return v
	}
	return plainTest(tested.ExactUnion(known.Inverse()))
}

func (u *unit) provenFlags(in *ir.Instr) ir.Flags {
	switch op := in.Op(); op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl:
		proven := func(flag ir.Flags) ir.Flags {
			return flag.If(!in.Has(flag) && u.neverWraps(op, flag, in.Operand(0), in.Operand(1)))
		}
		return proven(ir.NUW) | proven(ir.NSW)
	case ir.OpZExt, ir.OpUIToFP:
		return ir.NonNeg.If(u.isNonNegative(in.Operand(0)))
	case ir.OpTrunc:
		source, width := u.rangeOf(in.Operand(0)), in.Type().Bits()
		return ir.NUW.If(source.ActiveBits() <= width) | ir.NSW.If(source.SignificantBits() <= width)
	case ir.OpGEP:
		// An offset that is not negative is the same read as signed and as unsigned.
		holds := in.Has(ir.NUSW) && !in.Has(ir.NUW)
		for i := 1; i < in.NumOperands() && holds; i++ {
			holds = u.isNonNegative(in.Operand(i))
		}
		return ir.NUW.If(holds)
	}
	return 0
}

// removeInfeasibleEdges shares one block, made on demand, among the switches whose default is never taken.
func (u *unit) removeInfeasibleEdges(b *ir.Block, unreachable **ir.Block) {
	var taken *ir.Block
	var several, infeasible bool
	for succ := range b.Succs {
		if u.feasible.has(b, succ) {
			taken, several = succ, several || taken != nil && taken != succ
		} else {
			infeasible = true
		}
	}
	switch term := b.Terminator(); {
	case !infeasible:
	case taken == nil: // It branches on undef.
		edit.MakeUnreachable(term, edit.FoldPhis)
	case !several:
		edit.JumpTo(b, taken, edit.FoldPhis)
	default:
		if otherwise := term.Succ(0); !u.feasible.has(b, otherwise) {
			if *unreachable == nil {
				*unreachable = u.fn.NewBlockBefore("default.unreachable", otherwise)
				ir.AtEnd(*unreachable).Unreachable()
			}
			edit.RemoveEdge(b, otherwise, edit.FoldPhis)
			term.SetSucc(0, *unreachable)
		}
		isNeverTaken := func(_ *ir.ConstInt, target *ir.Block) bool { return !u.feasible.has(b, target) }
		edit.RemoveCases(term, edit.FoldPhis, isNeverTaken)
	}
}
