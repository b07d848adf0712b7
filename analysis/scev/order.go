package scev

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
)

// fewOperands is room for the operands of most expressions, on the stack.
type fewOperands [4]*Expr

// sorted returns a copy of the operands of a commutative operator, in canonical order and if possible in some room.
func (a *Analysis) sorted(room *fewOperands, unsorted []*Expr) []*Expr {
	operands := append(room[:0], unsorted...)
	slices.SortStableFunc(operands, func(x, y *Expr) int {
		if order := a.compareExprs(x, y, false); order != 0 {
			return order
		}
		return a.compareExprs(x, y, true)
	})
	return operands
}

// compareExprs orders by structure, as LLVM's text does. With byPosition it tells apart values that look alike.
func (a *Analysis) compareExprs(x, y *Expr, byPosition bool) int {
	switch {
	case x == y:
		return 0
	case x.kind != y.kind:
		return cmp.Compare(x.kind, y.kind)
	case x.kind == Unknown && byPosition:
		return cmp.Compare(hashValue(x.value), hashValue(y.value))
	case x.kind == Unknown:
		return a.compareValues(x.value, y.value, 0)
	case x.kind == Constant && x.width == y.width:
		return x.number.UCompare(y.number)
	case x.kind == Constant || x.kind == VScale:
		return cmp.Compare(x.width, y.width)
	case x.loop != y.loop:
		// Inner and later loops come first, so that the others can be folded into their starts.
		switch first, second := x.loop.Header(), y.loop.Header(); {
		case a.dom().Dominates(first, second):
			return 1
		case a.dom().Dominates(second, first):
			return -1
		default:
			return cmp.Compare(first.ID(), second.ID())
		}
	case len(x.operands) != len(y.operands):
		return cmp.Compare(len(x.operands), len(y.operands))
	}
	return slices.CompareFunc(x.operands, y.operands, func(p, q *Expr) int { return a.compareExprs(p, q, byPosition) })
}

func (a *Analysis) compareValues(x, y ir.Value, depth int) int {
	if depth > 2 || x == y {
		return 0
	}
	if order := cmp.Compare(valueRank(x), valueRank(y)); order != 0 {
		return order
	}
	switch x := x.(type) {
	case *ir.Arg:
		return cmp.Compare(x.Index(), y.(*ir.Arg).Index())
	case ir.Global:
		if other := y.(ir.Global); !x.Sym().Linkage().IsLocal() && !other.Sym().Linkage().IsLocal() {
			return strings.Compare(x.Name(), other.Name())
		}
	case *ir.Instr:
		other := y.(*ir.Instr)
		order := cmp.Or(a.loopDepth(x)-a.loopDepth(other), x.NumOperands()-other.NumOperands())
		for i := 0; order == 0 && i < min(x.NumOperands(), 8); i++ {
			order = a.compareValues(x.Operand(i), other.Operand(i), depth+1)
		}
		return order
	}
	return 0
}

func (a *Analysis) loopDepth(in *ir.Instr) int {
	if in.Erased() {
		return 0
	}
	if l := a.loopOf(in.Block()); l != nil {
		return l.Depth()
	}
	return 0
}

// valueRank puts integers before pointers, and among each constants before globals, arguments and instructions.
func valueRank(v ir.Value) int {
	rank := 2
	switch v := v.(type) {
	case *ir.ConstUndef:
		rank = 0
	case *ir.ConstPoison:
		rank = 1
	case *ir.ConstExpr:
		rank = 3
	case *ir.Function:
		rank = 4
	case *ir.Alias:
		rank = 5
	case *ir.Variable:
		rank = 6
	case *ir.Arg:
		rank = 7
	case *ir.Instr:
		rank = 8 + int(v.Op())
	}
	if v.Type().IsPtr() {
		rank += 8 + int(ir.NumOpcodes)
	}
	return rank
}
