package ir

import "slices"

// IsPhi reports whether in is a phi.
func (in *Instr) IsPhi() bool { return in.op == OpPhi }

// NumIncoming returns the number of a phi's entries: one for each edge into its block.
func (in *Instr) NumIncoming() int { return len(in.operands) }

// IncomingBlock returns the block of entry i. Its value is operand i.
func (in *Instr) IncomingBlock(i int) *Block { return in.rare.incoming[i] }

// IncomingBlocks returns the block of each entry. The caller must not change the slice.
func (in *Instr) IncomingBlocks() []*Block {
	if in.rare == nil {
		return nil
	}
	return in.rare.incoming
}

// Incoming yields a phi's entries: for pred, v := range phi.Incoming.
func (in *Instr) Incoming(yield func(*Block, Value) bool) {
	for i := 0; i < len(in.operands); i++ {
		if !yield(in.rare.incoming[i], in.operands[i].value) {
			return
		}
	}
}

// IncomingIndex returns the first entry for pred, or -1.
func (in *Instr) IncomingIndex(pred *Block) int { return slices.Index(in.IncomingBlocks(), pred) }

// IncomingFor returns the value that arrives from pred, or nil.
func (in *Instr) IncomingFor(pred *Block) Value {
	if i := in.IncomingIndex(pred); i >= 0 {
		return in.operands[i].value
	}
	return nil
}

// SetIncomingFor changes the value of every entry for pred.
func (in *Instr) SetIncomingFor(pred *Block, v Value) {
	for i, from := range in.IncomingBlocks() {
		if from == pred {
			in.operands[i].Set(v)
		}
	}
}

// SetIncomingBlock changes the block of entry i.
func (in *Instr) SetIncomingBlock(i int, pred *Block) { edit(in, &in.rare.incoming[i], pred) }

// AddIncoming appends an entry to a phi.
func (in *Instr) AddIncoming(v Value, pred *Block) {
	in.extend().incoming = append(in.IncomingBlocks(), pred)
	in.AppendOperand(v)
}

// RemoveIncoming deletes entry i and keeps the order of the others.
func (in *Instr) RemoveIncoming(i int) {
	in.rare.incoming = slices.Delete(in.rare.incoming, i, i+1)
	in.RemoveOperand(i)
}

// RemoveIncomingIf deletes the entries for the chosen blocks and keeps the order of the others.
func (in *Instr) RemoveIncomingIf(chosen func(pred *Block) bool) {
	kept := 0
	for i, pred := range in.IncomingBlocks() {
		if chosen(pred) {
			in.operands[i].unlink()
			continue
		}
		if kept != i {
			in.operands[kept].moveFrom(&in.operands[i], kept)
			in.rare.incoming[kept] = pred
		}
		kept++
	}
	if kept != len(in.operands) {
		in.operands, in.rare.incoming = in.operands[:kept], in.rare.incoming[:kept]
		in.touch()
	}
}

// SoleIncoming returns the one value other than itself that a phi merges, poison if there is none, or nil if there are
// several.
func (in *Instr) SoleIncoming() Value {
	var sole Value
	for i := range in.operands {
		if v := in.operands[i].value; v != in && v != sole {
			if sole != nil {
				return nil
			}
			sole = v
		}
	}
	if sole == nil {
		return Poison(in.typ)
	}
	return sole
}
