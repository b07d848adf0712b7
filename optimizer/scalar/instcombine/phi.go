package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

const maxPhiWeb = 16

// phi(op(a, z), op(b, z)) => op(phi(a, b), z)
func (c *combiner) phiOfLikeOperations(in *ir.Instr) ir.Value {
	first := match.Instr(in.Operand(0))
	if first == nil || in.NumIncoming() < 2 || !c.canFollowPhi(in, first) {
		return nil
	}
	flags := first.Flags()
	differs := make([]bool, first.NumOperands())
	for _, v := range in.Operands {
		other := match.Instr(v)
		if other == nil || !other.SameOperation(first) || other.SoleUser() != in {
			return nil
		}
		flags &= other.Flags()
		for i := range differs {
			differs[i] = differs[i] || other.Operand(i) != first.Operand(i)
		}
	}
	if !c.paysToMerge(in, first, differs) {
		return nil
	}
	merged := first.Clone()
	for i, needed := range differs {
		if !needed {
			continue
		}
		phi := c.newPhi(in, first.Operand(i).Type())
		if first.NumOperands() == 1 && in.Name() != "" {
			phi.SetName(in.Name() + ".in")
		} else if name := first.Operand(i).Name(); name != "" {
			phi.SetName(name + ".pn")
		}
		for pred, v := range in.Incoming {
			phi.AddIncoming(v.(*ir.Instr).Operand(i), pred)
		}
		merged.SetOperand(i, phi)
	}
	c.b.Insert(merged)
	for _, v := range in.Operands {
		edit.Merge(merged, v.(*ir.Instr))
	}
	merged.SetFlags(flags)
	return merged
}

// canFollowPhi reports whether an operation that feeds a phi could come after it instead.
func (c *combiner) canFollowPhi(phi, op *ir.Instr) bool {
	switch {
	case op.Op().IsCast():
		from := op.Operand(0).Type()
		return !from.IsInt() || !phi.Type().IsInt() || c.shouldResize(phi.Type(), from)
	case op.Is(ir.OpLoad):
		for pred, v := range phi.Incoming {
			if load := match.Op(v, ir.OpLoad); load == nil || load.Block() != pred || !canSinkLoad(load) {
				return false
			}
		}
		return true
	}
	return op.Op().IsBinary() || op.Op().IsCompare() || op.Is(ir.OpGEP) || op.Is(ir.OpInsertValue) || op.Is(ir.OpExtractValue)
}

// canSinkLoad reports whether a load can move to the end of its block, and is not better left to be promoted.
func canSinkLoad(load *ir.Instr) bool {
	if !load.IsSimple() || isSwiftError(load.Pointer()) {
		return false
	}
	for later, n := load.Next(), 0; later != nil; later, n = later.Next(), n+1 {
		if n == maxScan || later.MayWriteMemory() {
			return false
		}
	}
	ptr := match.Instr(load.Pointer())
	if ptr.Is(ir.OpGEP) {
		base := match.Op(ptr.Operand(0), ir.OpAlloca)
		return base == nil || !base.IsStaticAlloca() || !hasConstantIndices(ptr)
	}
	if !ptr.Is(ir.OpAlloca) || !ptr.IsStaticAlloca() {
		return true
	}
	for use := range ptr.Uses() {
		if user := use.User(); !user.Is(ir.OpLoad) && (!user.Is(ir.OpStore) || use.Index() != 1) {
			return true
		}
	}
	return false
}

// paysToMerge reports whether the operands that differ can become phis, and few enough of them have to.
func (c *combiner) paysToMerge(phi, first *ir.Instr, differs []bool) bool {
	for i, differ := range differs {
		// An operand that stays must have the same value before the edge and after it.
		if def := match.Instr(first.Operand(i)); !differ && def != nil && def.Block() == phi.Block() {
			return false
		}
	}
	if count(differs...) > 1 && !first.Is(ir.OpInsertValue) {
		return false
	}
	if !first.Is(ir.OpGEP) {
		return true
	}
	allOfAllocas := true
	for _, v := range phi.Operands {
		gep := v.(*ir.Instr)
		allOfAllocas = allOfAllocas && match.Opcode(gep.Operand(0)) == ir.OpAlloca && hasConstantIndices(gep)
		if at := slices.Index(differs, true); at > 0 && ir.IsConstant(gep.Operand(at)) {
			return false
		}
	}
	return !allOfAllocas
}

// phi(zext(a), zext(b), K) => zext(phi(a, b, K'))
func (c *combiner) phiOfExtensions(in *ir.Instr) ir.Value {
	var narrow *ir.Type
	extensions := 0
	for _, v := range in.Operands {
		if x, ok := match.Unary(v, ir.OpZExt); ok && v.(*ir.Instr).SoleUser() == in && (narrow == nil || narrow == x.Type()) {
			narrow, extensions = x.Type(), extensions+1
		} else if !ir.IsConstant(v) {
			return nil
		}
	}
	if extensions < 2 || extensions == in.NumIncoming() {
		return nil
	}
	values := make([]ir.Value, in.NumIncoming())
	for i, v := range in.Operands {
		if x, ok := match.Unary(v, ir.OpZExt); ok {
			values[i] = x
		} else if values[i] = rewrite.Narrowed(c.layout, v, narrow, false); values[i] == nil {
			return nil
		}
	}
	phi := c.newPhi(in, narrow)
	for i, pred := range in.IncomingBlocks() {
		phi.AddIncoming(values[i], pred)
	}
	return c.b.ZExt(phi, in.Type())
}

// A phi that only feeds itself, through other phis or one operation, is unused.
func (c *combiner) deadPhiCycle(in *ir.Instr) ir.Value {
	if in.HasOneUse() {
		user := in.FirstUse().User()
		if (user.Op().IsBinary() || user.Is(ir.OpFNeg) || user.Is(ir.OpGEP)) && user.HasOneUse() && user.FirstUse().User() == in {
			return ir.Poison(in.Type())
		}
	}
	if !in.FirstUse().User().IsPhi() {
		return nil
	}
	web := append(make([]*ir.Instr, 0, maxPhiWeb+1), in)
	for i := 0; i < len(web); i++ {
		for user := range web[i].Users() {
			if !user.IsPhi() || len(web) > maxPhiWeb {
				return nil
			}
			if !slices.Contains(web, user) {
				web = append(web, user)
			}
		}
	}
	return ir.Poison(in.Type())
}

// Phis that merge only each other and one value are that value.
func (c *combiner) redundantPhiWeb(in *ir.Instr) ir.Value {
	var sole ir.Value
	for _, v := range in.Operands {
		if match.Opcode(v) != ir.OpPhi {
			if sole != nil && sole != v {
				return nil
			}
			sole = v
		}
	}
	web := append(make([]*ir.Instr, 0, maxPhiWeb), in)
	for i := 0; i < len(web); i++ {
		for _, v := range web[i].Operands {
			phi := match.Op(v, ir.OpPhi)
			switch {
			case v == sole || slices.Contains(web, phi):
			case phi != nil && len(web) < maxPhiWeb:
				web = append(web, phi)
			case phi == nil && sole == nil:
				sole = v
			default:
				return nil
			}
		}
	}
	return sole
}

// An entry that is not zero may as well be a constant, if the phi is only compared with zero.
func (c *combiner) phiComparedWithZero(in *ir.Instr) ir.Value {
	if !in.Type().IsInt() || in.HasMoreUsesThan(2) {
		return nil
	}
	for user := range in.Users() {
		if pred, _, n, ok := match.ICmpInt(user); !ok || !pred.IsEquality() || !n.IsZero() {
			return nil
		}
	}
	var nonZero ir.Value = ir.Int(in.Type(), 1)
	for _, v := range in.Operands {
		if _, isInt := v.(*ir.ConstInt); isInt && !ir.IsZero(v) {
			nonZero = v
			break
		}
	}
	changed := false
	for i, pred := range in.IncomingBlocks() {
		if v := in.Operand(i); v != nonZero && c.q.At(pred.Terminator()).IsNonZero(v) {
			c.setOperand(in, i, nonZero)
			changed = true
		}
	}
	return changedIf(changed, in)
}

// The phis of a block list their predecessors in one order, and of two equal ones only one stays.
func (c *combiner) duplicatePhi(in *ir.Instr) ir.Value {
	if order := in.Block().First().IncomingBlocks(); !slices.Equal(order, in.IncomingBlocks()) && len(order) <= maxPhiEntries {
		for i, pred := range order {
			if j := i + slices.Index(in.IncomingBlocks()[i:], pred); j > i {
				x, y := in.Operand(i), in.Operand(j)
				in.SetIncomingBlock(j, in.IncomingBlock(i))
				in.SetIncomingBlock(i, pred)
				in.SetOperand(j, x)
				in.SetOperand(i, y)
			}
		}
	}
	// An equal phi uses the same values, so the search is short unless they are all constants.
	equal := func(other *ir.Instr) bool {
		return other != in && other.Block() == in.Block() && other.SameComputation(in) && other.Flags() == in.Flags()
	}
	for _, v := range in.Operands {
		for use, budget := v.FirstUse(), maxScan; use != nil && budget > 0; use, budget = use.Next(), budget-1 {
			if equal(use.User()) {
				return use.User()
			}
		}
		if !ir.IsConstant(v) {
			return nil
		}
	}
	for other, budget := in.Block().First(), maxScan; other.IsPhi() && budget > 0; other, budget = other.Next(), budget-1 {
		if equal(other) {
			return other
		}
	}
	return nil
}

// phi(true, false) => c, if the branch on c above decides the edge; likewise for a switch
func (c *combiner) phiOfCondition(in *ir.Instr) ir.Value {
	for _, v := range in.Operands {
		if _, isInt := v.(*ir.ConstInt); !isInt {
			return nil
		}
	}
	tree := c.q.Tree()
	above := tree.Idom(in.Block())
	if above == nil || in.NumIncoming() > maxPhiEntries {
		return nil
	}
	term := above.Terminator()
	if !term.IsCondBr() && !term.Is(ir.OpSwitch) || term.Cond().Type() != in.Type() {
		return nil
	}
	follows := func(inverted bool) bool {
		for pred, v := range in.Incoming {
			if inverted {
				v = c.b.Not(v)
			}
			succ := term.TargetFor(v.(*ir.ConstInt))
			edges := 0
			for other := range above.Succs {
				edges += count(other == succ)
			}
			if edges > 1 || term.Is(ir.OpSwitch) && succ == term.Succ(0) ||
				(pred != above || succ != in.Block()) && !tree.EdgeDominates(above, succ, pred) {
				return false
			}
		}
		return true
	}
	switch {
	case follows(false):
		return term.Cond()
	case follows(true):
		return c.b.Not(term.Cond())
	}
	return nil
}

// phi(start, next op base) => base op iv, where iv starts at the identity and becomes next
func (c *combiner) dependentRecurrence(in *ir.Instr) ir.Value {
	if in.NumIncoming() != 2 {
		return nil
	}
	for i := range 2 {
		start, step := in.Operand(i), match.Instr(in.Operand(1-i))
		if step == nil || !step.IsCommutative() && !step.Is(ir.OpGEP) || !step.Op().IsBinary() && !step.Is(ir.OpGEP) || step.NumOperands() != 2 {
			continue
		}
		at := step.OperandIndex(start)
		if at < 0 || at == 1 && step.Is(ir.OpGEP) || !c.q.Tree().Available(start, in) {
			continue
		}
		next := match.Instr(step.Operand(1 - at))
		if next == nil || !next.Op().IsBinary() {
			continue
		}
		neutral := ir.Zero(next.Type())
		if !step.Is(ir.OpGEP) {
			neutral = identity(step.Op(), next.Type())
		}
		for _, v := range next.Operands {
			r, ok := facts.RecurrenceOf(match.Instr(v))
			if ok && r.Next == next && r.Phi.Block() == in.Block() && r.Start == ir.Value(neutral) && r.Entry == in.IncomingBlock(i) {
				if step.Is(ir.OpGEP) {
					return c.b.GEP(step.SourceType(), start, []ir.Value{r.Phi}, step.Flags())
				}
				return c.b.Binary(step.Op(), r.Phi, start, step.Flags())
			}
		}
	}
	return nil
}
