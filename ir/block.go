package ir

import "slices"

// Block is a basic block. Its uses are the edges that enter it.
type Block struct {
	local
	fn          *Function
	prev, next  *Block
	first, last *Instr
	address     *BlockAddress
	trailing    *recordList // those that wait for the next instruction at the end
	ordered     bool        // the numbers of the instructions rise
	long        bool        // too long to be numbered again whenever a gap is used up
	placed      bool
}

// NewBlock appends an empty block to f.
func (f *Function) NewBlock(name string) *Block { return f.NewBlockBefore(name, nil) }

// NewBlockBefore puts an empty block before another, or at the end if that is nil.
func (f *Function) NewBlockBefore(name string, before *Block) *Block {
	b := f.NewUnplacedBlock(name)
	b.MoveBefore(before)
	return b
}

// NewUnplacedBlock returns a block that can be branched to, and that joins f's list when it is moved.
func (f *Function) NewUnplacedBlock(name string) *Block {
	f.nextBlockID++
	return &Block{
		local: local{typ: f.typ.ctx.label, name: f.claimName(name), id: f.nextBlockID - 1}, fn: f, ordered: true,
	}
}

// Func returns the function that b belongs to.
func (b *Block) Func() *Function { return b.fn }

// Erased reports whether b is not in its function's list.
func (b *Block) Erased() bool { return !b.placed }

// IsEntry reports whether b is its function's first block.
func (b *Block) IsEntry() bool { return b.fn.first == b }

// Next returns the following block in the function's text, or nil.
func (b *Block) Next() *Block { return b.next }

// Prev returns the preceding block in the function's text, or nil.
func (b *Block) Prev() *Block { return b.prev }

// MoveBefore puts b before another block of its function, or at the end if that is nil.
func (b *Block) MoveBefore(before *Block) {
	if b == before || b.placed && b.next == before {
		return
	}
	if b.placed && !b.IsEntry() && before != b.fn.first {
		// Observers do not depend on the order of the text.
		b.fn.reshape(func() { b.place(before) }, func(ShapeObserver) bool { return true })
	} else {
		b.place(before)
	}
}

func (b *Block) place(before *Block) {
	f := b.fn
	if b.placed {
		b.unlink()
	}
	b.next, b.placed = before, true
	if before == nil {
		b.prev, f.last = f.last, b
	} else {
		b.prev, before.prev = before.prev, b
	}
	if b.prev == nil {
		f.first = b
	} else {
		b.prev.next = b
	}
	f.numBlocks++
	if !f.defined {
		f.touch()
		f.defined = true
	}
	f.touchCFG()
}

// MoveAfter puts b after another block of its function.
func (b *Block) MoveAfter(after *Block) {
	if b != after {
		b.MoveBefore(after.next)
	}
}

// unlink leaves b.next intact for loops in progress.
func (b *Block) unlink() {
	f := b.fn
	if b.prev == nil {
		f.first = b.next
	} else {
		b.prev.next = b.next
	}
	if b.next == nil {
		f.last = b.prev
	} else {
		b.next.prev = b.prev
	}
	b.prev, b.placed = nil, false
	f.numBlocks--
}

// Erase deletes a block that no other block branches to. Its values become poison wherever they
// are still used. The phis of its successors are the caller's to update first.
func (b *Block) Erase() { EraseBlocks(b) }

// EraseBlocks is [Block.Erase] for blocks that may refer to each other.
func EraseBlocks(blocks ...*Block) {
	for _, b := range blocks {
		for in := b.first; in != nil; in = in.next {
			in.dropOperands()
			in.takeRecords()
		}
	}
	for _, b := range blocks {
		if b.uses != nil {
			panic("ir: erasing a block that is still branched to: %" + b.name)
		}
		for b.last != nil {
			b.last.ReplaceAndErase(Poison(b.last.typ))
		}
		if b.placed {
			b.unlink()
		}
		b.fn.releaseName(b.name)
		b.fn.touchCFG()
	}
}

// Address returns the constant blockaddress of b.
func (b *Block) Address() *BlockAddress {
	if b.address == nil {
		b.address = &BlockAddress{newConstant(b.fn.typ), b}
		b.fn.module.hasAddresses.Store(true)
	}
	return b.address
}

// AddressTaken reports whether a blockaddress of b may exist. [Module.Normalize] forgets those that are gone.
func (b *Block) AddressTaken() bool { return b.address != nil }

// First returns the first instruction, or nil.
func (b *Block) First() *Instr { return b.first }

// Last returns the last instruction, or nil.
func (b *Block) Last() *Instr { return b.last }

// Terminator returns the last instruction if it is a terminator, or nil.
func (b *Block) Terminator() *Instr {
	if b.last == nil || !b.last.op.IsTerminator() {
		return nil
	}
	return b.last
}

// HasPhis reports whether b starts with a phi.
func (b *Block) HasPhis() bool { return b.first.Is(OpPhi) }

// FirstNonPhi returns the first instruction after the phis, or nil.
func (b *Block) FirstNonPhi() *Instr {
	in := b.first
	for in.Is(OpPhi) {
		in = in.next
	}
	return in
}

// InsertionPoint returns the first instruction that ordinary ones may precede. It is nil in a catchswitch block.
func (b *Block) InsertionPoint() *Instr {
	in := b.FirstNonPhi()
	if in != nil && in.IsPad() {
		return in.next
	}
	return in
}

// IsPad reports whether exceptions enter b.
func (b *Block) IsPad() bool {
	in := b.FirstNonPhi()
	return in != nil && in.IsPad()
}

// Len counts the instructions.
func (b *Block) Len() int {
	n := 0
	for in := b.first; in != nil; in = in.next {
		n++
	}
	return n
}

// Instrs yields the instructions: for in := range b.Instrs. The loop may erase any of them and move
// the one in hand. One inserted directly after the one in hand is skipped.
func (b *Block) Instrs(yield func(*Instr) bool) {
	for in := b.first; in != nil && in.block == b; {
		next := in.next
		if !yield(in) {
			return
		}
		if next != nil && next.block != b && in.block == b {
			next = in.next
		}
		for in = next; in != nil && in.block == nil; { // An erased instruction still knows which one followed it.
			in = in.next
		}
	}
}

// Backward yields the instructions from the last to the first. The loop may erase or move the one in hand, but not the
// one before it.
func (b *Block) Backward(yield func(*Instr) bool) {
	for in := b.last; in != nil; {
		prev := in.prev
		if !yield(in) {
			return
		}
		in = prev
	}
}

// Phis yields the phis, under the rule of Instrs.
func (b *Block) Phis(yield func(*Instr) bool) {
	for in := range b.Instrs {
		if in.op != OpPhi || !yield(in) {
			return
		}
	}
}

// NumSuccs returns the number of edges that leave b.
func (b *Block) NumSuccs() int {
	if b.last == nil {
		return 0
	}
	return b.last.NumSuccs()
}

// Succ returns the target of edge i.
func (b *Block) Succ(i int) *Block { return b.last.Succ(i) }

// Succs yields the target of each edge, so a block may come twice: for succ := range b.Succs. The loop must not change
// their number.
func (b *Block) Succs(yield func(*Block) bool) {
	for i := range b.NumSuccs() {
		if !yield(b.last.Succ(i)) {
			return
		}
	}
}

// Preds yields the source of each edge, newest first, so a block may come twice. The loop must not change edges: use
// PredList.
func (b *Block) Preds(yield func(*Block) bool) {
	for u := b.uses; u != nil; u = u.next {
		if pred := u.user.block; pred != nil && !yield(pred) {
			return
		}
	}
}

// NumPreds counts the edges that enter b.
func (b *Block) NumPreds() int { return b.NumUses() }

// PredList returns the predecessors, each once, in a new slice.
func (b *Block) PredList() []*Block {
	preds := make([]*Block, 0, b.NumPreds())
	for pred := range b.Preds {
		preds = append(preds, pred)
	}
	return distinctBlocks(preds)
}

// SuccList returns the successors, each once, in a new slice.
func (b *Block) SuccList() []*Block {
	succs := make([]*Block, b.NumSuccs())
	for i := range succs {
		succs[i] = b.Succ(i)
	}
	return distinctBlocks(succs)
}

func distinctBlocks(blocks []*Block) []*Block {
	const fewBlocks = 16
	var seen map[*Block]bool
	if len(blocks) > fewBlocks {
		seen = make(map[*Block]bool, len(blocks))
	}
	kept := blocks[:0]
	for _, b := range blocks {
		if seen[b] || seen == nil && slices.Contains(kept, b) {
			continue
		}
		if kept = append(kept, b); seen != nil {
			seen[b] = true
		}
	}
	return kept
}

// SinglePred returns the predecessor if exactly one edge enters b, or nil.
func (b *Block) SinglePred() *Block {
	if !b.HasOneUse() {
		return nil
	}
	return b.uses.user.block
}

// UniquePred returns the predecessor if all edges come from one block, or nil.
func (b *Block) UniquePred() *Block {
	if branch := b.SoleUser(); branch != nil {
		return branch.block
	}
	return nil
}

// SingleSucc returns the successor if exactly one edge leaves b, or nil.
func (b *Block) SingleSucc() *Block {
	if b.NumSuccs() != 1 {
		return nil
	}
	return b.Succ(0)
}

// UniqueSucc returns the successor if all edges go to one block, or nil.
func (b *Block) UniqueSucc() *Block {
	var unique *Block
	for succ := range b.Succs {
		if unique != nil && succ != unique {
			return nil
		}
		unique = succ
	}
	return unique
}

// ReplacePhiPred makes b's phis name replacement wherever they name old.
func (b *Block) ReplacePhiPred(old, replacement *Block) {
	for phi := range b.Phis {
		for i := range phi.entriesFor(old) {
			phi.SetIncomingBlock(i, replacement)
		}
	}
}

// RemovePhiEdge deletes one entry for pred from each of b's phis, as when one edge from pred goes away.
func (b *Block) RemovePhiEdge(pred *Block) {
	for phi := range b.Phis {
		if i := phi.IncomingIndex(pred); i >= 0 {
			phi.RemoveIncoming(i)
		}
	}
}

// CopyPhiEdge gives each of b's phis an entry for a new edge from pred, with the value that it has for like.
func (b *Block) CopyPhiEdge(pred, like *Block) {
	for phi := range b.Phis {
		phi.AddIncoming(phi.IncomingFor(like), pred)
	}
}
