package ir

// Block returns the block that holds in, or nil if it is detached or erased.
func (in *Instr) Block() *Block { return in.block }

// Func returns the function that holds in, or nil.
func (in *Instr) Func() *Function {
	if in.block == nil {
		return nil
	}
	return in.block.fn
}

// Erased reports whether in is in no block, which is how a worklist recognises an erased instruction.
func (in *Instr) Erased() bool { return in.block == nil }

// Next returns the following instruction in the block, or nil.
func (in *Instr) Next() *Instr { return in.next }

// Prev returns the preceding instruction in the block, or nil.
func (in *Instr) Prev() *Instr { return in.prev }

// MoveBefore puts in before pos. It may be new, or in any block already.
func (in *Instr) MoveBefore(pos *Instr) {
	if in != pos {
		in.place(pos.block, pos)
	}
}

// MoveAfter puts in after pos. It may be new, or in any block already.
func (in *Instr) MoveAfter(pos *Instr) {
	if in != pos && in != pos.next {
		in.place(pos.block, pos.next)
	}
}

// MoveToEnd makes in the last instruction of b. It may be new, or in any block already.
func (in *Instr) MoveToEnd(b *Block) { in.place(b, nil) }

func (in *Instr) place(b *Block, before *Instr) {
	from := in.Func()
	if from != nil {
		in.unlink()
	}
	if f := b.fn; from != f {
		if from != nil {
			from.releaseInstr(in)
		}
		in.id = f.nextValueID
		f.nextValueID++
		f.numInstrs++
		in.name = f.claimName(in.name)
	}
	in.block, in.next = b, before
	if before == nil {
		in.prev, b.last = b.last, in
		if b.trailing != nil {
			in.adoptRecords(b.trailing)
			b.trailing = nil
		}
	} else {
		in.prev, before.prev = before.prev, in
	}
	if in.prev == nil {
		b.first = in
	} else {
		in.prev.next = in
	}
	in.pickOrder()
	in.noteAssumption()
	in.touchOperands()
}

// unlink leaves the debug records where they are in the program, and in.next intact for loops in progress.
func (in *Instr) unlink() {
	in.touchOperands()
	b := in.block
	if records := in.takeRecords(); records != nil && in.next != nil {
		in.next.adoptRecords(records)
	} else if records != nil {
		b.trailing = joinRecords(records, b.trailing)
	}
	if in.prev == nil {
		b.first = in.next
	} else {
		in.prev.next = in.next
	}
	if in.next == nil {
		b.last = in.prev
	} else {
		in.next.prev = in.prev
	}
	in.block, in.prev = nil, nil
}

func (f *Function) releaseInstr(in *Instr) {
	f.numInstrs--
	f.releaseName(in.name)
}

// Erase deletes an instruction that nothing uses. Debug records that mention it get poison instead.
// It also discards an instruction that was never placed.
func (in *Instr) Erase() {
	in.dropOperands()
	if in.uses != nil {
		panic("ir: erasing an instruction that is still in use: " + in.op.String() + " %" + in.name)
	}
	in.redirectMentions(Poison(in.typ))
	if f := in.Func(); f != nil {
		in.unlink()
		f.releaseInstr(in)
	}
}

func (in *Instr) dropOperands() {
	for i := range in.operands {
		in.operands[i].unlink()
	}
	in.operands = nil
}

// ReplaceAndErase points every use of in at v and erases in.
func (in *Instr) ReplaceAndErase(v Value) {
	if in.uses != nil || in.mentions != nil {
		in.ReplaceAllUsesWith(v)
	}
	in.Erase()
}

// IsUsedOutsideBlock reports whether another block uses the instruction. A use in a phi counts as one at the end of the
// block that the value comes from.
func (in *Instr) IsUsedOutsideBlock() bool {
	for use := range in.Uses() {
		if use.Block() != in.block {
			return true
		}
	}
	return false
}
