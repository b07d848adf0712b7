package ir

// IsTerminator reports whether in ends a block.
func (in *Instr) IsTerminator() bool { return in.op.IsTerminator() }

// IsCondBr reports whether in is a br with a condition.
func (in *Instr) IsCondBr() bool { return in.Is(OpBr) && len(in.operands) == 3 }

// IsJump reports whether in is a br with one target.
func (in *Instr) IsJump() bool { return in.Is(OpBr) && len(in.operands) == 1 }

// Cond returns the condition of a conditional br, a switch or a select.
func (in *Instr) Cond() Value { return in.operands[0].value }

// NumSuccs returns the number of a terminator's edges. It is 0 for other instructions.
func (in *Instr) NumSuccs() int {
	n := len(in.operands)
	switch in.op {
	case OpBr:
		return (n + 1) / 2
	case OpSwitch:
		return n / 2
	case OpInvoke:
		return 2
	case OpIndirectBr, OpCleanupRet, OpCatchRet, OpCatchSwitch:
		return n - 1
	case OpCallBr:
		return int(in.rare.numLabels)
	}
	return 0
}

// SuccUse returns the operand that holds the target of edge i.
func (in *Instr) SuccUse(i int) *Use {
	switch in.op {
	case OpBr:
		return &in.operands[len(in.operands)/2+i]
	case OpSwitch:
		return &in.operands[2*i+1]
	case OpInvoke, OpCallBr:
		return &in.operands[len(in.operands)-1-in.NumSuccs()+i]
	}
	return &in.operands[i+1]
}

// Succ returns the target of edge i. Edge 0 is the true edge of a br, the default of a switch and the normal edge of an
// invoke.
func (in *Instr) Succ(i int) *Block { return in.SuccUse(i).value.(*Block) }

// SetSucc redirects edge i. It leaves phis to the caller.
func (in *Instr) SetSucc(i int, target *Block) { in.SuccUse(i).Set(target) }

// SwapArms exchanges the targets of a conditional br or the values of a select, and their branch weights.
func (in *Instr) SwapArms() {
	if in.op == OpBr && in.block != nil {
		in.block.fn.reshape(func() { in.swapOperands(1, 2) }, ShapeObserver.EdgesSwapped)
	} else {
		in.swapOperands(1, 2)
	}
	if weights := in.BranchWeights(); len(weights) == 2 {
		profile := in.Metadata(MDProf)
		operands := append([]Metadata(nil), profile.operands...)
		n := len(operands)
		operands[n-2], operands[n-1] = operands[n-1], operands[n-2]
		in.SetMetadata(MDProf, in.Context().Tuple(operands...))
	}
}

// UnwindDest returns where an invoke, cleanupret or catchswitch unwinds to, or nil for the caller.
func (in *Instr) UnwindDest() *Block {
	switch {
	case in.op == OpInvoke:
		return in.Succ(1)
	case in.op == OpCleanupRet && len(in.operands) == 2, in.op == OpCatchSwitch && in.Marked(MarkUnwinds):
		return in.Succ(0)
	}
	return nil
}

// NumCases returns the number of a switch's cases, not counting the default. Case i is edge i+1.
func (in *Instr) NumCases() int { return len(in.operands)/2 - 1 }

// Case returns the constant and the target of case i.
func (in *Instr) Case(i int) (*ConstInt, *Block) {
	return in.operands[2*i+2].value.(*ConstInt), in.Succ(i + 1)
}

// Cases yields a switch's cases: for value, target := range sw.Cases.
func (in *Instr) Cases(yield func(*ConstInt, *Block) bool) {
	for i := 0; i < in.NumCases(); i++ {
		if !yield(in.Case(i)) {
			return
		}
	}
}

// SetCaseValue changes the constant of case i.
func (in *Instr) SetCaseValue(i int, value *ConstInt) { in.SetOperand(2*i+2, value) }

// TargetFor returns the block that a switch or conditional br goes to when its condition is value.
func (in *Instr) TargetFor(value *ConstInt) *Block {
	if in.op == OpBr {
		return in.Succ(1 - int(value.value.Uint64()))
	}
	for c, target := range in.Cases {
		if c == value {
			return target
		}
	}
	return in.Succ(0)
}

// AddCase appends a case to a switch, with a branch weight of 0 if the switch has weights.
func (in *Instr) AddCase(value *ConstInt, target *Block) {
	weights := in.BranchWeights()
	in.AppendOperand(value)
	in.AppendOperand(target)
	if weights != nil {
		in.SetBranchWeights(append(weights, 0))
	}
}

// RemoveCase deletes case i and its branch weight by moving the last case into its place. It leaves phis to the caller.
func (in *Instr) RemoveCase(i int) {
	weights, last := in.BranchWeights(), in.NumCases()-1
	if i != last {
		value, target := in.Case(last)
		in.SetCaseValue(i, value)
		in.SetSucc(i+1, target)
	}
	in.RemoveOperand(len(in.operands) - 1)
	in.RemoveOperand(len(in.operands) - 1)
	if len(weights) == last+2 {
		weights[i+1] = weights[last+1]
		in.SetBranchWeights(weights[:last+1])
	}
}
