package coro

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// relocation moves an alloca of a ramp into the frame. The frame exists only from llvm.coro.begin on, so earlier
// code goes on using the alloca, and what it has written there is copied.
type relocation struct {
	*pass.Run
	begin *ir.Instr
	tree  *dom.Tree
	// start is the first instruction that runs with the variable in the frame.
	start   *ir.Instr
	seen    map[*ir.Instr]bool
	written bool
}

// moveToFrame points the uses of an alloca that come after begin at an offset in the frame, and returns that address.
func moveToFrame(run *pass.Run, alloca, begin *ir.Instr, offset int64) ir.Value {
	r := &relocation{Run: run, begin: begin, start: begin.Next(), seen: map[*ir.Instr]bool{}}
	r.tree = dom.Of(begin.Func())
	b := ir.Before(r.start)
	address := b.Cast(ir.OpAddrSpaceCast, addressIn(b, begin, offset, suffixed(alloca.Name(), ".addr")), alloca.Type())
	r.redirect(alloca, address)
	if r.written {
		copyMemory(b, address, alloca, allocaSize(alloca))
	}
	return address
}

func copyMemory(b *ir.Builder, to, from ir.Value, bytes int64) {
	c := b.Context()
	b.CallIntrinsic(intrinsic.Memcpy, []*ir.Type{to.Type(), from.Type(), c.Int(64)}, to, from, c.I64(bytes), c.False())
}

// redirect replaces old, an address in the alloca, wherever the frame exists. moved is the same address in the frame,
// or nil if that cannot be computed.
func (r *relocation) redirect(old *ir.Instr, moved ir.Value) {
	r.seen[old] = true
	var either []*ir.Use // They may run with or without the frame.
	for _, use := range slices.Collect(old.Uses()) {
		switch user := use.User(); {
		case r.tree.AvailableAtUse(r.begin, use) && moved == nil:
			refuse(r.Run, old, "an address of a variable that moves to the frame is chosen before llvm.coro.begin")
		case r.tree.AvailableAtUse(r.begin, use):
			use.Set(moved)
		case user.Intrinsic() == intrinsic.CoroID || r.seen[user]:
		case r.precedesFrame(user):
			r.useBeforeFrame(user, old, moved)
		default:
			r.written = r.written || !user.Is(ir.OpLoad)
			if either = append(either, use); derivesAddress(user) && !r.mayFollowFrame(user) {
				r.redirect(user, nil)
			}
		}
	}
	if moved != nil && len(either) > 0 && old.Block() != r.begin.Block() {
		address := edit.NewVariable(old.Type(), old.Name())
		address.Define(old.Block(), old)
		address.Define(r.begin.Block(), moved)
		for _, use := range either {
			if use.Block() != old.Block() {
				address.Rewrite(use)
			}
		}
	}
}

func (r *relocation) useBeforeFrame(user, old *ir.Instr, moved ir.Value) {
	switch {
	case isAddressStep(user) && moved != nil:
		again := ir.Before(r.start).Insert(user.CloneMapped(edit.Mapping{old: moved}.Value))
		r.redirect(user, again)
	case derivesAddress(user):
		r.redirect(user, nil)
	default:
		r.written = r.written || user.MayWriteMemory()
	}
}

// precedesFrame reports whether in runs on every path to llvm.coro.begin.
func (r *relocation) precedesFrame(in *ir.Instr) bool {
	return r.tree.Dominates(in.Block(), r.begin.Block())
}

// mayFollowFrame reports whether a path leads from llvm.coro.begin to in.
func (r *relocation) mayFollowFrame(in *ir.Instr) bool {
	return slices.Contains(walk([]*ir.Block{in.Block()}, (*ir.Block).PredList), r.begin.Block())
}

// isAddressStep reports whether in computes one address from another, which is its first operand.
func isAddressStep(in *ir.Instr) bool {
	return (in.Is(ir.OpGEP) || in.Is(ir.OpAddrSpaceCast) || in.Is(ir.OpBitCast)) && in.Type().IsPtr()
}

// derivesAddress reports whether the result of in may be, or be made of, an address among its operands.
func derivesAddress(in *ir.Instr) bool {
	return !in.Type().IsVoid() && !in.Op().IsCompare() && !in.IsCall() && !in.MayAccessMemory()
}
