// Package dependence finds in which rounds of an innermost loop two of its loads and stores touch the same memory.
//
//	for (i = 0; i < n; i++)
//	    a[i+1] = a[i] + b[i];        the store reaches the load of a[i] at distance 1; b is apart, or must be checked
//
// Addresses are the recurrences of scalar evolution. Two with the same step and a constant difference get the strong
// SIV test of Goff, Kennedy and Tseng, "Practical Dependence Testing" (1991). Other pairs are apart if alias analysis
// says so, and otherwise unknown.
package dependence

import (
	"errors"
	"fmt"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
)

// maxAccesses bounds the loads and stores of a loop, since passes ask about every pair.
const maxAccesses = 64

// Access is a plain load or store of the loop.
type Access struct {
	*ir.Instr
	// Order is its place in [Info.Accesses]. Within a round, it cannot run after one with a greater number.
	Order int
	// InEveryRound says that no path round the loop misses it.
	InEveryRound bool
	// Address is the expression of its pointer, and Size the bytes that it touches.
	Address *scev.Expr
	size    int64
	// stride is the bytes from one round's address to the next, if isRegular: constant, and without wrapping around.
	stride    int64
	isRegular bool
}

// IsStore reports whether the access writes.
func (a *Access) IsStore() bool { return a.Is(ir.OpStore) }

// Info describes one loop. A query panics once the function has been edited.
type Info struct {
	Accesses []*Access
	loop     *loops.Loop
	se       *scev.Analysis
	aa       *alias.Analysis
	stamp    ir.Stamp
}

// Of analyzes a loop, or says why it cannot. The loop must hold no other cycle, be left only from its latch, and have
// no effects but plain loads and stores. So each round that starts also ends.
func Of(l *loops.Loop) (*Info, error) {
	if err := checkShape(l); err != nil {
		return nil, err
	}
	f := l.Func()
	info := &Info{loop: l, se: scev.Of(f), aa: alias.New(f), stamp: f.Stamp()}
	for in := range l.Instrs {
		switch isAccess := in.Is(ir.OpLoad) || in.Is(ir.OpStore); {
		case isAccess && in.IsSimple() && !in.AccessType().IsScalable():
			info.Accesses = append(info.Accesses, &Access{Instr: in, Order: len(info.Accesses)})
		case in.Intrinsic() == intrinsic.Assume:
		case in.MayAccessMemory() || in.MayHaveSideEffects() || in.Is(ir.OpAlloca) || alias.CopiesArgs(in):
			return nil, fmt.Errorf("the effects of a %s are not understood", in.Op())
		}
	}
	if len(info.Accesses) > maxAccesses {
		return nil, errors.New("it has too many loads and stores")
	}
	for _, a := range info.Accesses {
		info.describe(a)
	}
	return info, nil
}

func checkShape(l *loops.Loop) error {
	if len(l.Children()) > 0 || !l.IsSimplified() {
		return errors.New("it is not an innermost loop in simplified form")
	}
	if exiting := l.Exiting(); len(exiting) != 1 || exiting[0] != l.Latch() || !l.Latch().Last().IsCondBr() {
		return errors.New("it is not left by one test at its end")
	}
	seen := map[*ir.Block]bool{}
	for _, b := range l.Blocks() { // in reverse postorder
		seen[b] = true
		for succ := range b.Succs {
			if seen[succ] && succ != l.Header() {
				return errors.New("it holds an irreducible cycle")
			}
		}
	}
	return nil
}

func (info *Info) describe(a *Access) {
	a.Address, a.size = info.se.Of(a.Pointer()), a.Layout().StoreSize(a.AccessType())
	a.InEveryRound = dom.Of(a.Func()).Dominates(a.Block(), info.loop.Latch())
	if !a.Address.IsAffineIn(info.loop) {
		a.isRegular = info.se.IsInvariant(a.Address, info.loop)
		return
	}
	// An object fills less than half of the address space. So an address that is accessed at each of its small steps
	// cannot get round to where it has been.
	step, isConstant := info.se.Step(a.Address).Int()
	if isConstant && isSmall(step) && (a.InEveryRound || a.Address.Flags() != 0) {
		a.stride, a.isRegular = step.Int64(), true
	}
}

// isSmall reports whether a number of bytes is so far below the size of the address space that it reads the same as
// an integer and modulo that size, also when another is added.
func isSmall(n apint.Int) bool { return n.SignificantBits() <= min(n.Width(), 64)-2 }

// Kind is how much is known of a pair of accesses.
type Kind uint8

// The kinds.
const (
	// None means that the two never touch the same byte, or both only read.
	None Kind = iota
	// Constant means that they start at the same address at one distance, and are apart at every other.
	Constant
	// Checkable means that nothing is known, but that [Info.Extent] gives bounds which can be compared at run time.
	Checkable
	// Unknown means that they may overlap in any rounds.
	Unknown
)

// Dependence relates two accesses.
type Dependence struct {
	Kind Kind
	// Distance is for [Constant]: what the first touches in round i, the second touches in round i + Distance.
	Distance int64
}

// Between compares two accesses, over all pairs of rounds in one run of the loop.
func (info *Info) Between(a, b *Access) Dependence {
	info.stamp.Check("loop dependence")
	if !a.IsStore() && !b.IsStore() {
		return Dependence{Kind: None}
	}
	areRegular := a.isRegular && b.isRegular && a.Address.Type() == b.Address.Type()
	if areRegular && a.stride == b.stride && a.stride != 0 {
		if apart, ok := info.se.Sub(a.Address, b.Address).Int(); ok && isSmall(apart) {
			return strongSIV(apart.Int64(), a, b)
		}
	}
	if !info.aa.MayAlias(anyRound(a), anyRound(b)) {
		return Dependence{Kind: None}
	}
	// Two accesses from one base are likely to overlap, so that a check would be in vain.
	if areRegular && info.hasExtent(a) && info.hasExtent(b) && !a.Address.PointerBase().Same(b.Address.PointerBase()) {
		return Dependence{Kind: Checkable}
	}
	return Dependence{Kind: Unknown}
}

// anyRound returns all that an access may touch while the loop runs. It has no type, since a store may change that.
func anyRound(a *Access) alias.Location {
	return alias.Location{Ptr: a.Pointer(), Tags: alias.TagsOf(a.Instr), OtherIteration: true}.Untyped()
}

// strongSIV compares accesses with one stride, of which a lies a number of bytes after b in every round.
func strongSIV(apart int64, a, b *Access) Dependence {
	period := max(a.stride, -a.stride)
	phase := (apart%period + period) % period // how far each a lies after the nearest b below it
	switch {
	case phase == 0 && max(a.size, b.size) <= period:
		return Dependence{Constant, apart / a.stride}
	case phase >= b.size && phase+a.size <= period:
		return Dependence{Kind: None} // a fits into the gaps.
	}
	return Dependence{Kind: Unknown}
}

// hasExtent needs an access in every round: only then are the addresses of the first and the last sure to be valid.
func (info *Info) hasExtent(a *Access) bool {
	return a.InEveryRound && !a.Layout().IsNonIntegral(a.Address.Type()) && info.se.BackedgeCount(info.loop) != nil
}

// Extent returns the lowest address that one of a [Checkable] pair touches in a run of the loop, and the one after the
// highest.
func (info *Info) Extent(a *Access) (low, high *scev.Expr) {
	info.stamp.Check("loop dependence")
	se, width := info.se, a.Address.Width()
	first, last := a.Address, a.Address
	if a.stride != 0 {
		first = a.Address.Start()
		last = se.Add(first, se.Mul(se.Resize(se.BackedgeCount(info.loop), width), se.Int(width, a.stride)))
	}
	if a.stride < 0 {
		first, last = last, first
	}
	return first, se.Add(last, se.Int(width, a.size))
}
