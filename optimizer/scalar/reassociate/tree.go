package reassociate

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// regroupable are the flags that let floating-point operations be regrouped.
const regroupable = ir.Reassoc | ir.NoSignedZeros

// arithmetic names the operations of integers, or of floating-point numbers.
type arithmetic struct{ add, sub, mul ir.Opcode }

func opsFor(t *ir.Type) arithmetic {
	if t.Scalar().IsFloat() {
		return arithmetic{ir.OpFAdd, ir.OpFSub, ir.OpFMul}
	}
	return arithmetic{ir.OpAdd, ir.OpSub, ir.OpMul}
}

func number(t *ir.Type, n int) ir.Constant {
	if t.Scalar().IsFloat() {
		return ir.Float(t, float64(n))
	}
	return ir.Int(t, int64(n))
}

func minusOne(t *ir.Type) ir.Value { return number(t, -1) }

// inner returns v if it can be an inner node of a tree of op, or nil. Only the tree uses such a node, so it may be
// given other operands and moved down to the root.
func inner(v ir.Value, op ir.Opcode) *ir.Instr {
	in := match.Op(match.OneUse(v), op)
	if in == nil || in.IsFloatOp() && !in.Has(regroupable) || !edit.CanMove(in) {
		return nil
	}
	return in
}

// tree is an expression as a list of operands. The last two are combined first, and the first one last.
type tree struct {
	root   *ir.Instr
	leaves []ir.Value
	// flags hold for any grouping of the leaves.
	flags ir.Flags
	// noNaNs says that the expression, as it was written, is poison if it is a NaN.
	noNaNs bool
	// foldedConstants says that one constant now stands for several.
	foldedConstants bool
}

// flatten lists the leaves under root, equal ones side by side.
func (r *reassociator) flatten(root *ir.Instr) *tree {
	t := &tree{root: root, flags: root.Flags()}
	op := root.Op()
	var distinct []ir.Value
	counts := map[ir.Value]int{}
	for work := []*ir.Instr{root}; len(work) > 0; {
		node := work[len(work)-1]
		work = work[:len(work)-1]
		t.flags &= node.Flags()
		for i := range 2 {
			v := node.Operand(i)
			if op == opsFor(v.Type()).mul && isNegatedFactor(v) {
				v = r.negationToMultiply(v.(*ir.Instr))
			}
			if child := inner(v, op); child != nil {
				work = append(work, child)
			} else if counts[v]++; counts[v] == 1 {
				distinct = append(distinct, v)
			}
		}
	}
	for _, v := range distinct {
		for range counts[v] {
			t.leaves = append(t.leaves, v)
		}
	}
	t.noNaNs, t.flags = t.flags.Has(ir.NoNaNs), edit.Regrouped(t.flags)
	t.keepWrapFlags(facts.In(r.f), distinct)
	return t
}

// isNegatedFactor reports whether an operand of a product is a negation that can join it as a factor of -1.
func isNegatedFactor(v ir.Value) bool {
	if !v.HasOneUse() || negated(v) == nil {
		return false
	}
	return !v.Type().Scalar().IsFloat() || match.Flags(v).Has(regroupable)
}

// keepWrapFlags keeps a promise not to wrap only if no partial result can be larger than the whole. That is so for an
// unsigned sum. Signed terms could cancel, unless nuw leaves at most one negative; and a factor could be zero.
func (t *tree) keepWrapFlags(q facts.Query, leaves []ir.Value) {
	all := func(test func(ir.Value) bool) bool {
		return !slices.ContainsFunc(leaves, func(v ir.Value) bool { return !test(v) })
	}
	if t.flags&(ir.NUW|ir.NSW) == ir.NSW && !all(q.IsNonNegative) {
		t.flags = 0
	}
	if t.root.Is(ir.OpMul) && t.flags != 0 && !all(q.IsNonZero) {
		t.flags = 0
	}
}

// A rebuilder gives a tree the shape of its list: a spine of nodes, each with the next node on the left and a leaf on
// the right. It reuses the old nodes, and leaves those that are in place already untouched, with their flags.
type rebuilder struct {
	*tree
	isLeaf map[ir.Value]bool
	spine  []*ir.Instr // from the root down
	spare  []*ir.Instr // old nodes that have been pushed out
	// firstChanged and lastChanged are places in spine.
	firstChanged, lastChanged int
}

func (r *reassociator) rebuild(t *tree) {
	b := rebuilder{tree: t, isLeaf: t.leafSet(), firstChanged: len(t.leaves), lastChanged: -1}
	node, rest := t.root, t.leaves
	for ; len(rest) > 2; rest = rest[1:] {
		b.spine = append(b.spine, node)
		if node.Operand(1) != rest[0] && node.Operand(0) == rest[0] {
			node.SwapOperands()
		}
		b.set(1, rest[0])
		if t.foldedConstants && ir.IsConstant(rest[0]) {
			// The constant may look the same although the rest has lost a factor to it: in i8, 129 * 2 is 2.
			b.noteChange()
		}
		if b.asNode(node.Operand(0)) == nil {
			b.set(0, b.takeSpare())
		}
		node = node.Operand(0).(*ir.Instr)
	}
	b.spine = append(b.spine, node)
	if node.Operand(0) == rest[1] && node.Operand(1) == rest[0] && rest[0] != rest[1] {
		node.SwapOperands()
	}
	b.set(0, rest[0])
	b.set(1, rest[1])
	t.settle(b.spine[:b.lastChanged+1], b.firstChanged)
	for _, unused := range b.spare {
		r.revisit(unused)
	}
}

func (b *rebuilder) asNode(v ir.Value) *ir.Instr {
	if b.isLeaf[v] {
		return nil
	}
	return inner(v, b.root.Op())
}

// set gives the lowest node so far an operand.
func (b *rebuilder) set(i int, v ir.Value) {
	node := b.spine[len(b.spine)-1]
	if node.Operand(i) == v {
		return
	}
	if displaced := b.asNode(node.Operand(i)); displaced != nil {
		b.spare = append(b.spare, displaced)
	}
	node.SetOperand(i, v)
	b.noteChange()
}

// noteChange records that the lowest node so far has other values as operands.
func (b *rebuilder) noteChange() {
	place := len(b.spine) - 1
	b.firstChanged, b.lastChanged = min(b.firstChanged, place), place
}

func (b *rebuilder) takeSpare() *ir.Instr {
	if len(b.spare) == 0 {
		poison := ir.Poison(b.root.Type())
		return ir.Before(b.root).Insert(ir.NewInstr(b.root.Op(), b.root.Type(), poison, poison))
	}
	node := b.spare[len(b.spare)-1]
	b.spare = b.spare[:len(b.spare)-1]
	return node
}

// settle moves the nodes down to the root, where all leaves are available. Those from firstChanged on have other
// operands now.
func (t *tree) settle(spine []*ir.Instr, firstChanged int) {
	for i, node := range slices.Backward(spine) {
		if i >= firstChanged {
			edit.Restate(node, t.flags)
		}
		if i > firstChanged {
			forgetDebugValue(node)
		}
		if node != t.root {
			node.MoveBefore(t.root)
		}
	}
}

// forgetDebugValue is for an instruction that computes something else now.
func forgetDebugValue(in *ir.Instr) {
	for _, record := range ir.RecordsOf(in) {
		record.MapValues(func(v ir.Value) ir.Value {
			if v == ir.Value(in) {
				return ir.Poison(in.Type())
			}
			return v
		})
	}
}

// builder inserts before the root, with the tree's fast-math flags.
func (t *tree) builder() *ir.Builder {
	b := ir.Before(t.root)
	b.FastMath = t.flags & ir.FastMath
	return b
}
