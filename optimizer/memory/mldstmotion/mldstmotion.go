// Package mldstmotion sinks stores to one address from both arms of a diamond into its foot.
//
//	left:  store a, p
//	right: store b, p    =>    foot: store (phi a, b), p
package mldstmotion

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// maxPairs bounds the pairs of instructions that are compared in one diamond.
const maxPairs = 250

// New returns the mldst-motion pass. With <split-footer-bb> it also handles a foot that other blocks lead to.
func New(params *pass.Params) pass.Function {
	splits := params.Bool("split-footer-bb", false)
	return func(f *ir.Function, _ *pass.Run) {
		aa := alias.New(f)
		for head := range f.Blocks {
			if !head.Last().IsCondBr() {
				continue
			}
			d := diamond{aa: aa, left: head.Succ(0), right: head.Succ(1), foot: head.Succ(0).SingleSucc()}
			if d.foot == nil || d.foot != d.right.SingleSucc() || d.left.SinglePred() == nil || d.right.SinglePred() == nil {
				continue
			}
			if d.left.Last().IsJump() && d.right.Last().IsJump() && d.foot != head && (splits || d.foot.NumPreds() == 2) {
				d.sinkStores()
			}
		}
	}
}

type diamond struct {
	aa                *alias.Analysis
	left, right, foot *ir.Block
}

func (d *diamond) sinkStores() {
	cost := 0
	for in := d.left.Last(); in != nil; in = in.Prev() {
		if !in.Is(ir.OpStore) || !in.IsSimple() {
			continue
		}
		if cost += d.right.Len(); cost >= maxPairs {
			return
		}
		if partner := d.partnerOf(in); partner != nil && addressesMerge(in, partner) {
			d.sink(in, partner)
			in, cost = d.left.Last(), 0
		}
	}
}

func (d *diamond) partnerOf(store *ir.Instr) *ir.Instr {
	layout := store.Layout()
	for other := range d.right.Backward {
		if other.Is(ir.OpStore) && other.IsSimple() && other.Align() == store.Align() && sameBits(layout, store.AccessType(), other.AccessType()) &&
			d.aa.SameAddress(store.Pointer(), other.Pointer()) && d.canLeave(store) && d.canLeave(other) {
			return other
		}
	}
	return nil
}

// sameBits reports whether a bitcast converts between two types.
func sameBits(layout *ir.DataLayout, s, t *ir.Type) bool {
	isNumber := func(t *ir.Type) bool { return t.Scalar().IsInt() || t.Scalar().IsFloat() }
	return s == t || isNumber(s) && isNumber(t) && s.IsScalable() == t.IsScalable() && layout.SizeInBits(s) == layout.SizeInBits(t)
}

// canLeave reports whether a store can move to the end of its block.
func (d *diamond) canLeave(store *ir.Instr) bool {
	loc := alias.LocationOf(store)
	for in, n := store.Next(), 0; in != nil; in, n = in.Next(), n+1 {
		if n == maxPairs || in.MayThrow() || d.aa.ModRef(in, loc) != ir.NoAccess {
			return false
		}
	}
	return true
}

// addressesMerge reports whether two stores have one pointer, or equal getelementptrs of their own that can sink with them.
func addressesMerge(a, b *ir.Instr) bool {
	p, q := match.Op(match.OneUse(a.Pointer()), ir.OpGEP), match.Op(match.OneUse(b.Pointer()), ir.OpGEP)
	return a.Pointer() == b.Pointer() || p != nil && q != nil && p.Block() == a.Block() && q.Block() == b.Block() && p.SameComputation(q)
}

func (d *diamond) sink(a, b *ir.Instr) {
	if d.foot.NumPreds() > 2 {
		d.foot = edit.SplitPreds(d.foot, []*ir.Block{d.left, d.right}, ".sink.split", edit.FoldPhis)
	}
	edit.Merge(a, b)
	x, y := ir.Before(a).BitCast(a.Operand(0), b.AccessType()), b.Operand(0)
	if x != y {
		phi := d.foot.NewPhi(y.Type(), y.Name()+".sink")
		phi.AddIncoming(x, d.left)
		phi.AddIncoming(y, d.right)
		phi.SetLoc(a.Loc())
		a.SetOperand(0, phi)
	}
	a.MoveBefore(d.foot.InsertionPoint())
	p, q := match.Instr(a.Pointer()), match.Instr(b.Pointer())
	if b.Erase(); p != q {
		edit.Merge(p, q)
		p.MoveBefore(a)
		edit.Erase(q)
	}
}
