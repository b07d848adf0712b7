// Package bdce is bit-tracking dead code elimination: it removes computations of bits that nothing reads.
//
//	%high = shl i32 %costly, 8
//	%both = or i32 %x, %high          =>     %both = or i32 %x, 0
//	%low = trunc i32 %both to i8             %low = trunc i32 %both to i8
//
// Package demandedbits says which bits are read. The others may change freely, but a flag further on, such as nsw,
// may have relied on them and is dropped.
package bdce

import (
	"slices"

	"github.com/lithe/lithe/analysis/demandedbits"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the bdce pass.
func New(*pass.Params) pass.Function { return run }

func run(f *ir.Function, _ *pass.Run) {
	demand := demandedbits.Compute(f).Snapshot() // No edit below changes a demanded bit.
	var dead []*ir.Instr
	weakened := map[*ir.Instr]bool{}
	for in := range f.Instrs {
		integer := in.Type().Scalar().IsInt()
		if demand.IsDead(in) || integer && demand.Bits(in).IsZero() && edit.IsRemovable(in) {
			dead = append(dead, in)
			continue
		}
		if v := cheaper(in, demand); v != nil {
			dropPromisesOfUsers(in, demand, weakened)
			in.ReplaceAllUsesWith(v)
			dead = append(dead, in)
			continue
		}
		for i, v := range in.Operands {
			// Zero, unlike undef or poison, cannot spoil the bits that are demanded.
			if integer && demand.IsUseDead(in.Use(i)) && !ir.IsConstant(v) {
				edit.DropPoisonPromises(in)
				dropPromisesOfUsers(in, demand, weakened)
				in.SetOperand(i, ir.Zero(v.Type()))
			}
		}
	}
	for _, in := range slices.Backward(dead) {
		edit.SalvageDebugInfo(in)
	}
	for _, in := range dead {
		if in.HasUses() {
			in.ReplaceAllUsesWith(ir.Poison(in.Type()))
		}
		in.Erase()
	}
}

// cheaper returns a value that has the demanded bits of in, or nil.
func cheaper(in *ir.Instr, demand *demandedbits.Result) ir.Value {
	if in.Is(ir.OpSExt) && demand.Bits(in).ActiveBits() <= in.Operand(0).Type().Bits() {
		return ir.Before(in).Name(in.Name()).ZExt(in.Operand(0), in.Type())
	}
	if !in.Op().IsBitwise() || demand.Bits(in).IsAllOnes() || in.Operand(0) == ir.Value(in) {
		return nil
	}
	// An and, or or xor with a constant that changes no demanded bit is its other operand.
	mask, ok := match.Int(in.Operand(1))
	if ok && in.Is(ir.OpAnd) {
		mask = mask.Not()
	}
	if ok && !mask.Intersects(demand.Bits(in)) && !demand.IsUseDead(in.Use(0)) {
		return in.Operand(0)
	}
	return nil
}

// dropPromisesOfUsers removes the flags that may have relied on bits of in that are about to change.
// It adds to weakened the instructions that it has passed, beyond which no later call has anything to do.
func dropPromisesOfUsers(in *ir.Instr, demand *demandedbits.Result, weakened map[*ir.Instr]bool) {
	for work := []*ir.Instr{in}; len(work) > 0; {
		changed := work[len(work)-1]
		if work = work[:len(work)-1]; demand.Bits(changed).IsAllOnes() {
			continue // All its bits are demanded, so none has changed.
		}
		for user := range changed.Users() {
			if user.Type().Scalar().IsInt() && !weakened[user] {
				edit.DropPoisonPromises(user)
				work, weakened[user] = append(work, user), true
			}
		}
	}
}
