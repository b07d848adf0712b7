// Package packed is the amdgpu-pack-pairs pass, which lets packed instructions do two operations at once.
//
//	store (fadd %a, %b), %p               store (fadd <%a, %c>, <%b, %d>), %p
//	store (fadd %c, %d), %p + 4     =>
//
// It is superword-level parallelism (Larsen and Amarasinghe, PLDI 2000) for two lanes, from the bottom up: stores to
// neighbouring places are the seeds, and their operands are paired for as long as both sides do the same. An
// operation is taken only if nothing else uses it, so that no value has to be extracted again. None of them has an
// effect, so all can wait for the later store. The earlier store moves there too, if nothing on the way can tell.
package packed

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

const (
	// maxApart is how many instructions may lie between two stores, which keeps the search linear.
	maxApart = 48
	maxDepth = 32
)

// Pairs returns the amdgpu-pack-pairs pass.
func Pairs(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		p := packer{alias.New(f), gpu.SubtargetOf(f)}
		var seeds []*ir.Instr
		for in := range f.Instrs {
			if p.isSeed(in) {
				seeds = append(seeds, in)
			}
		}
		for _, store := range seeds {
			if run.Poll(); !store.Erased() {
				p.packStore(store)
			}
		}
	}
}

type packer struct {
	aa        *alias.Analysis
	subtarget gpu.Subtarget
}

func (p packer) isSeed(in *ir.Instr) bool {
	return in.Is(ir.OpStore) && in.IsSimple() && p.operation(in.Operand(0), in.Block()) != nil
}

// operation returns v if it is computed in b for its one user alone, and the machine has it in packed form.
func (p packer) operation(v ir.Value, b *ir.Block) *ir.Instr {
	in, t := match.Instr(v), v.Type()
	if in == nil || in.Block() != b || !in.HasOneUse() || t.IsVector() {
		return nil
	}
	if !hasPackedForm(in) || !p.hasPackedType(t) {
		return nil
	}
	return in
}

func hasPackedForm(in *ir.Instr) bool {
	switch in.Op() {
	case ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpAdd, ir.OpSub, ir.OpMul:
		return true
	}
	id := in.Intrinsic()
	return (id == intrinsic.FMA || id == intrinsic.FMulAdd) && !in.HasBundles()
}

func (p packer) hasPackedType(t *ir.Type) bool {
	if t.IsFloat() && t.Format() == apfloat.Single {
		return p.subtarget.HasPackedFloats()
	}
	isHalfWord := t.IsFloat() && t.Format() == apfloat.Half || t.IsInt() && t.Bits() == 16
	return isHalfWord && p.subtarget.HasPackedHalves()
}

// neighbour returns a later store right beside the first, if the first can wait until then.
func (p packer) neighbour(first *ir.Instr) (second *ir.Instr, isAbove bool) {
	size, written := first.Layout().StoreSize(first.AccessType()), alias.LocationOf(first)
	for in, n := first.Next(), 0; in != nil && n < maxApart; in, n = in.Next(), n+1 {
		if p.isSeed(in) && in.AccessType() == first.AccessType() {
			distance, ok := p.distance(first, in)
			if ok && (distance == size || distance == -size) {
				return in, distance > 0
			}
		}
		if !facts.TransfersExecution(in) || p.aa.StopsWrite(in, written) {
			break
		}
	}
	return nil, false
}

func (p packer) distance(from, to *ir.Instr) (int64, bool) {
	if from.Pointer().Type() != to.Pointer().Type() {
		return 0, false
	}
	return p.aa.Distance(from.Pointer(), to.Pointer())
}

func (p packer) packStore(first *ir.Instr) {
	second, isAbove := p.neighbour(first)
	if second == nil {
		return
	}
	low, high := first, second
	if !isAbove {
		low, high = second, first
	}
	tree := p.pair(low.Operand(0), high.Operand(0), first.Block(), maxDepth)
	if tree.saved <= 0 {
		return
	}
	b := fold.Before(second)
	both := b.Store(tree.build(b), low.Pointer(), low.Align())
	edit.InheritCommon(both, []*ir.Instr{low, high}, edit.AccessHints)
	edit.EraseWithOperands(first)
	edit.EraseWithOperands(second)
}

// pair is two values that go in the halves of a vector. Without operands, they are only put side by side.
type pair struct {
	low, high ir.Value
	operands  []*pair
	// saved is how many instructions fewer it takes than the scalar code.
	saved int
}

func (p packer) pair(low, high ir.Value, b *ir.Block, depth int) *pair {
	leaf := &pair{low: low, high: high, saved: -p.gatherCost(low, high)}
	x, y := p.operation(low, b), p.operation(high, b)
	if depth == 0 || x == nil || y == nil || !isSameOperation(x, y) {
		return leaf
	}
	left, right := operandsOf(x), operandsOf(y)
	// The first two operands of a sum, a product and a fused multiply-add commute.
	commutes := !x.Is(ir.OpFSub) && !x.Is(ir.OpSub)
	inOrder := p.likeness(left[0], right[0]) + p.likeness(left[1], right[1])
	if commutes && p.likeness(left[0], right[1])+p.likeness(left[1], right[0]) > inOrder {
		right[0], right[1] = right[1], right[0]
	}
	node := &pair{low: low, high: high, saved: 1}
	if isFused(x) && isFused(y) {
		node.saved = 0
	}
	for i := range left {
		operand := p.pair(left[i], right[i], b, depth-1)
		node.operands, node.saved = append(node.operands, operand), node.saved+operand.saved
	}
	if node.saved < leaf.saved {
		return leaf
	}
	return node
}

func isSameOperation(x, y *ir.Instr) bool { return x.Op() == y.Op() && x.Intrinsic() == y.Intrinsic() }

func operandsOf(in *ir.Instr) []ir.Value {
	if in.Is(ir.OpCall) {
		return in.Args()
	}
	return []ir.Value{in.Operand(0), in.Operand(1)}
}

// isFused reports whether in is a product that becomes part of the sum that uses it.
func isFused(in *ir.Instr) bool {
	return in.Is(ir.OpFMul) && in.Has(ir.AllowContract) && (in.SoleUser().Is(ir.OpFAdd) || in.SoleUser().Is(ir.OpFSub))
}

// likeness says how well two values pair, without looking at their operands.
func (p packer) likeness(low, high ir.Value) int {
	x, y := match.Instr(low), match.Instr(high)
	switch {
	case low == high, p.areNeighbouringLoads(x, y):
		return 2
	case x != nil && y != nil && isSameOperation(x, y):
		return 1
	}
	return 0
}

func (p packer) areNeighbouringLoads(x, y *ir.Instr) bool {
	if !x.Is(ir.OpLoad) || !y.Is(ir.OpLoad) {
		return false
	}
	distance, ok := p.distance(x, y)
	return ok && distance == x.Layout().StoreSize(x.Type())
}

// gatherCost returns the number of moves that put two values side by side. An instruction can read one register for
// both halves, and the code generator merges neighbouring loads. A float for one user can be computed in its place.
func (p packer) gatherCost(low, high ir.Value) int {
	x, y := match.Instr(low), match.Instr(high)
	// A register has one neighbour, and a value with many users is wanted beside several.
	isContested := func(in *ir.Instr) bool { return in.Is(ir.OpLoad) && hasManyUsers(in) }
	switch {
	case isFused(x) || isFused(y):
		return 2 // A product that stays scalar is no longer part of its sum.
	case isContested(x) || isContested(y):
		return 1
	case low == high || p.areNeighbouringLoads(x, y):
		return 0
	}
	isPlaceable := func(in *ir.Instr) bool { return in != nil && in.HasOneUse() && !in.Is(ir.OpLoad) }
	if low.Type().Bits() == 32 && isPlaceable(x) && isPlaceable(y) {
		return 0
	}
	return 1
}

func hasManyUsers(in *ir.Instr) bool {
	const many = 5
	count := 0
	for range in.Uses() {
		if count++; count == many {
			return true
		}
	}
	return false
}

func (n *pair) build(b *ir.Builder) ir.Value {
	c := b.Context()
	t := c.Vector(n.low.Type(), 2)
	if n.operands == nil {
		return b.InsertElement(b.InsertElement(ir.Poison(t), n.low, c.I64(0)), n.high, c.I64(1))
	}
	var operands []ir.Value
	for _, operand := range n.operands {
		operands = append(operands, operand.build(b))
	}
	flags := edit.CommonFlags(n.low, n.high)
	scalar := n.low.(*ir.Instr)
	if !scalar.Is(ir.OpCall) {
		return b.Binary(scalar.Op(), operands[0], operands[1], flags)
	}
	call := b.CallIntrinsic(scalar.Intrinsic(), []*ir.Type{t}, operands...)
	call.AddFlags(flags)
	return call
}
