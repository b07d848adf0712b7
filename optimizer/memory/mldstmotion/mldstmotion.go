// Package mldstmotion is tail merging for stores. A diamond is a branch with two arms of one block each, which meet in
// its foot. The pass sinks stores to one address from both arms into the foot. The arms may then be empty, so that
// simplifycfg can turn the branch into a select. Despite the name, "merged load-store motion", it moves no loads.
//
//	left:  store a, p
//	right: store b, p    =>    foot: store (phi a, b), p
//
// Exactly one arm runs before the foot, and the phi picks that arm's value. So all that changes is that each store
// runs later, which is legal if the rest of its arm cannot tell: see [diamond.canLeave].
package mldstmotion

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

const (
	maxPairs   = 250 // of instructions that are compared in search of the next two stores to sink
	maxCrossed = 250 // instructions that one store sinks past
)

// New returns the mldst-motion pass. With <split-footer-bb> it also handles a foot that other blocks lead to.
func New(params *pass.Params) pass.Function {
	maySplitFoot := params.Bool("split-footer-bb", false)
	return func(f *ir.Function, run *pass.Run) {
		aa := alias.New(f)
		for head := range f.Blocks {
			run.Poll()
			if foot := footOf(head); foot != nil && (maySplitFoot || foot.NumPreds() == 2) {
				d := diamond{aa: aa, left: head.Succ(0), right: head.Succ(1), foot: foot}
				d.sinkStores()
			}
		}
	}
}

// footOf returns the block in which the two arms of head's branch meet, if each is one block of its own; or nil.
func footOf(head *ir.Block) *ir.Block {
	if !head.Last().IsCondBr() {
		return nil
	}
	isArm := func(b *ir.Block) bool { return b.SinglePred() != nil && b.Last().IsJump() }
	left, right := head.Succ(0), head.Succ(1)
	if !isArm(left) || !isArm(right) || left.Succ(0) != right.Succ(0) || left.Succ(0) == head {
		return nil
	}
	return left.Succ(0)
}

// diamond is the two arms of a branch, and the block in which they meet.
type diamond struct {
	aa                *alias.Analysis
	left, right, foot *ir.Block
}

// sinkStores works upwards through the left arm. Each store goes to the top of the foot, so they keep their order.
// Volatile and atomic stores stay, since others may observe when they happen.
func (d *diamond) sinkStores() {
	pairs := 0
	for in := d.left.Last(); in != nil; in = in.Prev() {
		if !in.Is(ir.OpStore) || !in.IsSimple() {
			continue
		}
		if pairs += d.right.Len(); pairs >= maxPairs {
			return
		}
		if partner := d.partnerOf(in); partner != nil && addressesMerge(in, partner) {
			d.sink(in, partner)
			in, pairs = d.left.Last(), 0 // Start again: the pair may have been in the way of another.
		}
	}
}

// partnerOf returns the store of the right arm with which one of the left can sink, or nil.
func (d *diamond) partnerOf(store *ir.Instr) *ir.Instr {
	for other := range d.right.Backward {
		if !other.Is(ir.OpStore) || !storeAlike(store, other) {
			continue
		}
		if d.aa.SameAddress(store.Pointer(), other.Pointer()) && d.canLeave(store) && d.canLeave(other) {
			return other
		}
	}
	return nil
}

// storeAlike reports whether one store can do the work of two, perhaps after a bitcast of a's value to the type
// of b's. A bitcast is defined as a store and a load, so it keeps the bytes.
func storeAlike(a, b *ir.Instr) bool {
	if !b.IsSimple() || a.Align() != b.Align() || !edit.CanMerge(a, b) {
		return false
	}
	s, t, layout := a.AccessType(), b.AccessType(), a.Layout()
	isNumber := func(t *ir.Type) bool { return t.Scalar().IsInt() || t.Scalar().IsFloat() }
	if s == t || !isNumber(s) || !isNumber(t) {
		return s == t
	}
	// A bitcast to wider lanes would spread the poison of one lane to its neighbours.
	keepsLanes := layout.ScalarBits(s)%layout.ScalarBits(t) == 0
	return keepsLanes && s.IsScalable() == t.IsScalable() && layout.SizeInBits(s) == layout.SizeInBits(t)
}

// canLeave reports whether a store can move to the end of its block: nothing on the way may see that it is missing.
func (d *diamond) canLeave(store *ir.Instr) bool {
	loc := alias.LocationOf(store)
	// After unwinding the caller may read the location, and after a release another thread. A call that runs for ever
	// is no obstacle in itself: if it does not read the location, nothing will.
	needsStore := func(in *ir.Instr) bool {
		return alias.MayUnwind(in) || d.aa.StopsWrite(in, loc) || d.aa.Publishes(in, loc)
	}
	for in, n := store.Next(), 0; in != nil; in, n = in.Next(), n+1 {
		if n == maxCrossed || needsStore(in) {
			return false
		}
	}
	return true
}

// addressesMerge reports whether two stores have one pointer, or equal addresses that can sink with them.
// What both arms use is defined above the branch, and so is available in the foot.
func addressesMerge(a, b *ir.Instr) bool {
	if a.Pointer() == b.Pointer() {
		return true
	}
	p, q := ownAddress(a), ownAddress(b)
	return p != nil && q != nil && p.SameComputation(q) && edit.CanMerge(p, q)
}

// ownAddress returns the getelementptr in a store's block that only the store uses, or nil.
func ownAddress(store *ir.Instr) *ir.Instr {
	if gep := match.Op(match.OneUse(store.Pointer()), ir.OpGEP); gep != nil && gep.Block() == store.Block() {
		return gep
	}
	return nil
}

// sink moves a, of the left arm, to the foot, and erases b.
func (d *diamond) sink(a, b *ir.Instr) {
	if d.foot.NumPreds() > 2 { // The other paths to the foot must not run the store.
		d.foot = edit.SplitPreds(d.foot, []*ir.Block{d.left, d.right}, ".sink.split", edit.FoldPhis)
	}
	edit.Merge(a, b) // a now runs on both paths, so it keeps only the metadata that holds for both.
	fromLeft, fromRight := ir.Before(a).BitCast(a.Operand(0), b.AccessType()), b.Operand(0)
	if fromLeft != fromRight {
		phi := d.foot.NewPhi(fromRight.Type(), fromRight.Name()+".sink")
		phi.AddIncoming(fromLeft, d.left)
		phi.AddIncoming(fromRight, d.right)
		phi.SetLoc(a.Loc())
		a.SetOperand(0, phi)
	}
	a.MoveBefore(d.foot.InsertionPoint())
	p, q := match.Instr(a.Pointer()), match.Instr(b.Pointer())
	b.Erase()
	if p != q { // Each arm has its own getelementptr: see addressesMerge.
		edit.Merge(p, q)
		p.MoveBefore(a)
		edit.Erase(q)
	}
}
