package callsplit

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// split moves a call, and what precedes it in its block, onto each of the edges into that block.
func split(call *ir.Instr, edges []edge) {
	tail := call.Block()
	// A musttail call must be followed by its ret, so all of the block goes.
	end, takesAll := call.Next(), call.TailKind() == ir.MustTail
	if takesAll {
		end = nil
	}
	var moved []*ir.Instr
	for in := tail.FirstNonPhi(); in != end; in = in.Next() {
		moved = append(moved, in)
	}
	oldPhis := slices.Collect(tail.Phis)
	blocks, copies := make([]*ir.Block, len(edges)), make([]edit.Mapping, len(edges))
	for i, e := range edges {
		blocks[i] = edit.SplitPreds(tail, []*ir.Block{e.pred}, ".split", edit.FoldPhis)
		blocks[i].MoveAfter(e.pred)
		blocks[i].SetName(e.pred.Name() + ".split")
		copies[i] = copyOnto(blocks[i], moved)
		e.specialize(copies[i][call].(*ir.Instr))
	}
	if takesAll {
		tail.Erase()
		return
	}
	for _, in := range slices.Backward(moved) {
		for _, record := range slices.Clone(in.DebugRecords()) {
			record.Erase() // The copies have their own.
		}
		if in.HasUses() {
			phi := tail.NewPhi(in.Type(), "")
			if phi.SetLoc(in.Loc()); in == call {
				phi.SetName("phi.call")
			}
			for i, b := range blocks {
				phi.AddIncoming(copies[i][in], b)
			}
			in.ReplaceAllUsesWith(phi)
		}
		in.Erase()
	}
	for _, phi := range oldPhis {
		if !phi.HasUses() {
			phi.Erase()
		}
	}
}

// copyOnto copies the first instructions of a block into a predecessor that holds only the jump there.
func copyOnto(b *ir.Block, instrs []*ir.Instr) edit.Mapping {
	jump, copies := b.Last(), edit.Mapping{}
	for phi := range b.SingleSucc().Phis {
		copies[phi] = phi.IncomingFor(b)
	}
	for _, in := range instrs {
		copies.CloneInstr(in, b, "")
	}
	if b.Last().IsTerminator() {
		jump.Erase()
	} else {
		jump.MoveToEnd(b)
	}
	return copies
}
