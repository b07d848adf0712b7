package reassociate

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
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

// inner returns v if it can be an inner node of a tree of op, or nil.
func inner(v ir.Value, op ir.Opcode) *ir.Instr {
	in := match.Op(match.OneUse(v), op)
	if in == nil || in.IsFloatOp() && !in.Has(regroupable) {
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
			if op == opsFor(v.Type()).mul && v.HasOneUse() && negated(v) != nil && (op == ir.OpMul || match.Flags(v).Has(regroupable)) {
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
	t.keepWrapFlags(facts.In(r.f), distinct)
	return t
}

// keepWrapFlags keeps a promise not to wrap only if no partial result can be larger than the whole.
func (t *tree) keepWrapFlags(q facts.Query, leaves []ir.Value) {
	all := func(test func(ir.Value) bool) bool {
		return !slices.ContainsFunc(leaves, func(v ir.Value) bool { return !test(v) })
	}
	if t.flags&(ir.NUW|ir.NSW) == ir.NSW && !all(q.IsNonNegative) || t.root.Is(ir.OpMul) && t.flags != 0 && !all(q.IsNonZero) {
		t.flags = 0
	}
}

// rebuild gives the tree the shape of its list. Nodes that are in place already stay untouched, with their flags.
func (r *reassociator) rebuild(t *tree) {
	op := t.root.Op()
	isLeaf := map[ir.Value]bool{}
	for _, leaf := range t.leaves {
		isLeaf[leaf] = true
	}
	nodeAt := func(v ir.Value) *ir.Instr {
		if isLeaf[v] {
			return nil
		}
		return inner(v, op)
	}
	var spine, spare []*ir.Instr
	firstChanged, lastChanged := len(t.leaves), -1
	set := func(node *ir.Instr, i int, v ir.Value) {
		if node.Operand(i) == v {
			return
		}
		if displaced := nodeAt(node.Operand(i)); displaced != nil {
			spare = append(spare, displaced)
		}
		node.SetOperand(i, v)
		firstChanged, lastChanged = min(firstChanged, len(spine)-1), len(spine)-1
	}
	node, rest := t.root, t.leaves
	for ; len(rest) > 2; rest = rest[1:] {
		spine = append(spine, node)
		if node.Operand(1) != rest[0] && node.Operand(0) == rest[0] {
			node.SwapOperands()
		}
		set(node, 1, rest[0])
		if nodeAt(node.Operand(0)) == nil {
			if len(spare) == 0 {
				poison := ir.Poison(node.Type())
				spare = append(spare, ir.Before(t.root).Insert(ir.NewInstr(op, node.Type(), poison, poison)))
			}
			child := spare[len(spare)-1]
			spare = spare[:len(spare)-1]
			set(node, 0, child)
		}
		node = node.Operand(0).(*ir.Instr)
	}
	spine = append(spine, node)
	if node.Operand(0) == rest[1] && node.Operand(1) == rest[0] && rest[0] != rest[1] {
		node.SwapOperands()
	}
	set(node, 0, rest[0])
	set(node, 1, rest[1])
	t.settle(spine[:lastChanged+1], firstChanged)
	for _, unused := range spare {
		r.revisit(unused)
	}
}

// settle moves the nodes down to the root, where all leaves are available. Those from firstChanged on have other operands now.
func (t *tree) settle(spine []*ir.Instr, firstChanged int) {
	for i, node := range slices.Backward(spine) {
		if i >= firstChanged {
			node.SetFlags(t.flags)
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
