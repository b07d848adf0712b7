package ir

import (
	"iter"
	"slices"
)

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
func (in *Instr) IncomingIndex(pred *Block) int {
	if in.rare == nil {
		return -1
	}
	if index := in.rare.entries; index != nil {
		return index.first(in.rare.incoming, pred)
	}
	return slices.Index(in.rare.incoming, pred)
}

// NumIncomingFor counts the entries for pred.
func (in *Instr) NumIncomingFor(pred *Block) int {
	if in.rare != nil && in.rare.entries != nil {
		return in.rare.entries.of[pred].count
	}
	count := 0
	for _, from := range in.IncomingBlocks() {
		if from == pred {
			count++
		}
	}
	return count
}

// entriesFor yields the position of each entry for pred. The loop may change the entry in hand.
func (in *Instr) entriesFor(pred *Block) iter.Seq[int] {
	return func(yield func(int) bool) {
		blocks := in.IncomingBlocks()
		i, left := 0, len(blocks)
		if in.rare != nil && in.rare.entries != nil {
			i, left = in.IncomingIndex(pred), in.NumIncomingFor(pred)
		}
		for ; left > 0 && i < len(blocks); i++ {
			if blocks[i] != pred {
				continue
			}
			if left--; !yield(i) {
				return
			}
		}
	}
}

// IncomingFor returns the value that arrives from pred, or nil.
func (in *Instr) IncomingFor(pred *Block) Value {
	if i := in.IncomingIndex(pred); i >= 0 {
		return in.operands[i].value
	}
	return nil
}

// SetIncomingFor changes the value of every entry for pred.
func (in *Instr) SetIncomingFor(pred *Block, v Value) {
	for i := range in.entriesFor(pred) {
		in.operands[i].Set(v)
	}
}

// SetIncomingBlock changes the block of entry i.
func (in *Instr) SetIncomingBlock(i int, pred *Block) {
	r := in.rare
	old := r.incoming[i]
	if edit(in, &r.incoming[i], pred); r.entries != nil && old != pred {
		r.entries.add(pred, i)
		r.entries.remove(r.incoming, old)
	}
}

// AddIncoming appends an entry to a phi.
func (in *Instr) AddIncoming(v Value, pred *Block) {
	r := in.extend()
	if r.incoming = append(r.incoming, pred); r.entries != nil {
		r.entries.add(pred, len(r.incoming)-1)
	} else {
		r.entries = indexEntries(r.incoming)
	}
	in.AppendOperand(v)
}

// RemoveIncoming deletes entry i and keeps the order of the others.
func (in *Instr) RemoveIncoming(i int) {
	r := in.rare
	pred := r.incoming[i]
	r.incoming = slices.Delete(r.incoming, i, i+1)
	if wasLast := i == len(r.incoming); r.entries != nil && wasLast {
		r.entries.remove(r.incoming, pred)
	} else if r.entries != nil {
		r.entries = r.entries.afterShift(r.incoming, pred)
	}
	in.RemoveOperand(i)
}

// RemoveIncomingIf deletes the entries for the chosen blocks and keeps the order of the others.
func (in *Instr) RemoveIncomingIf(chosen func(pred *Block) bool) {
	kept := 0
	var gone []*Block // if there is an index
	for i, pred := range in.IncomingBlocks() {
		if chosen(pred) {
			if in.operands[i].unlink(); in.rare.entries != nil {
				gone = append(gone, pred)
			}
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
		if gone != nil {
			in.rare.entries = in.rare.entries.afterShift(in.rare.incoming, gone...)
		}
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
