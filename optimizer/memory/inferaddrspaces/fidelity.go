package inferaddrspaces

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// A specific pointer reaches the same memory as the flat one that it replaces. Where there is no memory, the two may
// differ: a cast takes null to the null of the other space, which can have other bits, and an offset wraps sooner in
// a shorter pointer. A use that looks at the address itself must allow for that.

// fidelity says how closely a counterpart follows its flat pointer. A lower one allows all that a higher one does.
type fidelity uint8

const (
	exact       fidelity = iota // the flat pointer lies in the space
	exactOrNull                 // it may be null instead, which is equal only to itself, but lies in no space
	accessOnly                  // it may lie anywhere, but only where the two agree can it be accessed
)

// findFidelities spreads the loss of fidelity from the sources of each pointer, until nothing changes.
func (n *inference) findFidelities() {
	n.propagate(func(v ir.Value) (changed bool) {
		old := n.fidelities[v]
		n.fidelities[v] = max(old, n.fidelityOf(v))
		return n.fidelities[v] != old
	})
}

func (n *inference) fidelityOf(v ir.Value) fidelity {
	if n.spaces[v] == n.flat {
		return exact // It has no counterpart.
	}
	worst, isFree := exact, n.memory.IsFreeCast(n.flat, n.spaces[v])
	for _, source := range n.sources(v) {
		isFlatNull := n.isInEverySpace(source) && ir.IsZero(source)
		if isFlatNull || !n.isFlat(source) && !isFree && !isInObject(source) {
			worst = max(worst, exactOrNull)
		}
		worst = max(worst, n.fidelities[source])
	}
	if isFree {
		return worst // The bits are the same, so arithmetic is too.
	}
	masksNull := match.Intrinsic(v, intrinsic.PtrMask) != nil && worst == exactOrNull
	// With inbounds, an offset from null or out of the object is poison, which any result may replace.
	if gep := match.Operator(v, ir.OpGEP); masksNull || gep != nil && !gep.Flags().Has(ir.InBounds) {
		return accessOnly
	}
	return worst
}

// isInObject reports whether a specific pointer is sure not to be the null of its space.
func isInObject(ptr ir.Value) bool {
	switch object := facts.UnderlyingObject(ptr).(type) {
	case *ir.Variable:
		return true
	case *ir.Arg:
		return object.Attrs().Has(ir.AttrDereferenceable)
	default:
		return match.Opcode(object) == ir.OpAlloca
	}
}

// asksWhere reports whether a call only looks at the place of its pointer, as llvm.amdgcn.is.shared does.
func (n *inference) asksWhere(user *ir.Instr) bool {
	_, own := n.memory.FlatArg(user)
	return own && !user.MayAccessMemory() || user.Intrinsic() == intrinsic.ObjectSize
}

// canCompare reports whether the counterparts of a comparison's operands, in one space, give the same result.
func (n *inference) canCompare(compare *ir.Instr, space int) bool {
	p := compare.Predicate()
	if p.IsSigned() {
		return false // The sign of a flat address is not that of an offset in a space.
	}
	for _, v := range compare.Operands {
		if n.isInEverySpace(v) {
			if !p.IsEquality() {
				return false
			}
			continue
		}
		known, ok := n.spaces[v]
		if !ok || known != space || n.fidelities[v] == accessOnly || n.fidelities[v] != exact && !p.IsEquality() {
			return false
		}
	}
	return true
}
