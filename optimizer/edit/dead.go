package edit

import (
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// IsDead reports whether in is unused and can be erased.
func IsDead(in *ir.Instr) bool { return !in.HasUses() && IsRemovable(in) }

// IsRemovable reports whether in could be erased if nothing used it.
func IsRemovable(in *ir.Instr) bool {
	switch {
	case in.IsTerminator() || in.IsPad():
		return false
	case in.Is(ir.OpCall):
		return isRemovableCall(in)
	case in.Is(ir.OpLoad) && !in.IsVolatile() && in.IsAtomic():
		global, ok := in.Pointer().(*ir.Variable)
		return in.IsUnordered() || ok && global.IsConstant()
	}
	return !in.MayHaveSideEffects()
}

func isRemovableCall(call *ir.Instr) bool {
	switch call.Intrinsic() {
	case intrinsic.None:
		if isRemovableLibraryCall(call) {
			return true
		}
	case intrinsic.StackSave, intrinsic.LaunderInvariantGroup:
		return true
	case intrinsic.Guard:
		return match.IsOne(call.Arg(0))
	case intrinsic.Assume:
		return match.IsOne(call.Arg(0)) && onlyIgnoredBundles(call)
	case intrinsic.LifetimeStart, intrinsic.LifetimeEnd:
		for user := range ir.Users(call.Arg(0)) {
			if !user.IsLifetimeMarker() {
				return false
			}
		}
		return true
	}
	return !call.MayHaveSideEffects() || mayLoseExceptions(call)
}

// mayLoseExceptions recognises a constrained floating-point operation whose exceptions need not be raised.
func mayLoseExceptions(call *ir.Instr) bool {
	if id := call.Intrinsic(); id < intrinsic.ConstrainedAcos || id > intrinsic.ConstrainedUIToFP {
		return false
	}
	behavior, ok := call.Arg(call.NumArgs() - 1).(*ir.MetadataValue)
	return ok && behavior.Metadata() != ir.Metadata(call.Context().MDString("fpexcept.strict"))
}

func onlyIgnoredBundles(assume *ir.Instr) bool {
	for _, bundle := range assume.Bundles() {
		if bundle.Tag != "ignore" {
			return false
		}
	}
	return true
}

// isRemovableLibraryCall recognises an allocation, and freeing null.
func isRemovableLibraryCall(call *ir.Instr) bool {
	isNull := func(v ir.Value) bool { return ir.IsZero(v) || ir.IsUndefOrPoison(v) }
	for i := range call.NumArgs() {
		if isNull(call.Arg(i)) { // That is quicker to see than what the callee is.
			if freed := libcalls.FreedPointer(call); freed != nil {
				return isNull(freed)
			}
		}
	}
	return !call.Type().IsVoid() && libcalls.IsAllocation(call) && libcalls.FreedPointer(call) == nil
}

// Erase erases an unused instruction, and lets debug records describe its value from its operands where they can.
func Erase(in *ir.Instr) {
	SalvageDebugInfo(in)
	in.Erase()
}

// SimplifyAway replaces the uses of in by a simpler value that exists already, and reports whether it could then
// erase in. A call may be needed for its effects all the same.
func SimplifyAway(in *ir.Instr) bool {
	if in.Type().IsVoid() || in.TailKind() == ir.MustTail { // The ret must take the result of a musttail call.
		return false
	}
	v := simplify.Instruction(in)
	if v == nil {
		return false
	}
	if in.ReplaceAllUsesWith(v); !IsDead(in) {
		return false
	}
	Erase(in)
	return true
}

// EraseIfDead erases v if it is a dead instruction, and then whatever that leaves dead. It reports whether it did.
func EraseIfDead(v ir.Value) bool {
	in, ok := v.(*ir.Instr)
	if !ok || in.Erased() || !IsDead(in) {
		return false
	}
	EraseWithOperands(in)
	return true
}

// EraseWithOperands erases an unused instruction, whatever its effects, and then whatever that leaves dead.
func EraseWithOperands(in *ir.Instr) {
	pending := make([]*ir.Instr, 0, 8)
	for {
		for _, operand := range in.Operands {
			if def, ok := operand.(*ir.Instr); ok {
				pending = append(pending, def)
			}
		}
		Erase(in)
		for in.Erased() || !IsDead(in) {
			if len(pending) == 0 {
				return
			}
			in, pending = pending[len(pending)-1], pending[:len(pending)-1]
		}
	}
}

// EraseDeadPhis erases the phis of b that are unused, or that only feed a chain of removable instructions that leads
// back to itself.
func EraseDeadPhis(b *ir.Block) {
	for phi := range b.Phis {
		EraseIfDeadCycle(phi)
	}
}

// EraseIfDeadCycle is [EraseDeadPhis] for one phi. It reports whether it erased anything.
func EraseIfDeadCycle(phi *ir.Instr) bool {
	const longestChain = 64
	var chain [longestChain]*ir.Instr
	for n, in := 0, phi; n < longestChain && in != nil && IsRemovable(in); n, in = n+1, in.SoleUser() {
		for _, earlier := range chain[:n] {
			if earlier == in {
				in.ReplaceAllUsesWith(ir.Poison(in.Type()))
			}
		}
		if chain[n] = in; !in.HasUses() {
			return EraseIfDead(in)
		}
	}
	return false
}
