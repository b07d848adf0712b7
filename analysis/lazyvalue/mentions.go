package lazyvalue

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/lattice"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// mentions are the kinds of instruction that may say something about a value.
type mentions uint8

const (
	byBranch mentions = 1 << iota
	byAssumption
	byAccess
)

// maxUsesSearched bounds the search for conditions on a value.
const maxUsesSearched = 64

// mentionsOf looks through the users of v, and of the operands through which a condition can reach it.
// Its answer only saves work: one that is out of date loses facts and invents none.
func (a *Analysis) mentionsOf(v variable) mentions {
	known := a.value(v.id)
	if known.mentionTime < a.retryFrom {
		known.mentions, known.mentionTime = a.findMentions(v.Value), a.clock
	}
	return known.mentions
}

func (a *Analysis) findMentions(v ir.Value) (found mentions) {
	possible := byBranch
	if a.fn.MayAssume() {
		possible |= byAssumption
	}
	if v.Type().IsPtr() {
		// Paths are walked for any kind of mention, so a branch would add nothing.
		if found, possible = byAccess, possible&^byBranch; possible == 0 {
			return found
		}
	}
	budget := maxUsesSearched
	note := func(user *ir.Instr) {
		if user.IsTerminator() {
			found |= byBranch
		} else {
			found |= byAssumption
		}
		if found&possible == possible {
			budget = 0
		}
	}
	visitTests(v, 1, &budget, note)
	if isFoldable(v) {
		for _, operand := range match.Instr(v).Operands {
			if ptr, ok := match.Unary(operand, ir.OpPtrToInt); ok {
				operand = ptr
			}
			visitTests(operand, 1, &budget, note)
		}
	}
	if budget <= 0 {
		found |= possible
	}
	return found
}

// visitTests calls visit for the branches, assumptions and guards on v,
// through at most hops operations that give no boolean.
func visitTests(v ir.Value, hops int, budget *int, visit func(*ir.Instr)) {
	for use := v.FirstUse(); use != nil && *budget > 0; use = use.Next() {
		*budget--
		switch user := use.User(); {
		case user.Is(ir.OpBr), user.Is(ir.OpSwitch),
			user.Intrinsic() == intrinsic.Assume, user.Intrinsic() == intrinsic.Guard:
			visit(user)
		case user.IsPhi() || user.Is(ir.OpLoad) || user.IsCall() && user.Intrinsic() == intrinsic.None:
		case user.Type().IsBool():
			visitTests(user, 0, budget, visit)
		case hops > 0 && (user.Op().IsBinary() || user.Is(ir.OpTrunc) || user.Is(ir.OpCall)):
			visitTests(user, hops-1, budget, visit)
		}
	}
}

// narrow adds to a fact what the assumptions, guards and accesses of an instruction's own block say about v.
func (a *Analysis) narrow(fact *lattice.Value, v variable, at *ir.Instr) {
	mentioned := a.mentionsOf(v)
	if mentioned&byAssumption != 0 {
		budget := maxUsesSearched
		visit := func(test *ir.Instr) {
			if test.Block() == at.Block() && !test.IsTerminator() {
				*fact = fact.Meet(a.assumed(v.Value, test, at))
			}
		}
		visitTests(v.Value, 1, &budget, visit)
		if base, _, _, ok := match.AddLike(v.Value); ok {
			visitTests(base, 0, &budget, visit)
		}
	}
	if mentioned&byAccess != 0 && fact.IsAnything() && at.IsTerminator() && a.isAccessedIn(v.Value, at.Block()) {
		*fact = lattice.NonZero(v.Type())
	}
}

func (a *Analysis) assumed(v ir.Value, test, at *ir.Instr) lattice.Value {
	// A guard that fails leaves the function in a defined way, so unlike an assumption it says nothing about the past.
	isGuard := test.Intrinsic() == intrinsic.Guard
	if isGuard && !test.ComesBefore(at) || !isGuard && !a.query.At(at).AssumeHolds(test) {
		return lattice.Anything()
	}
	if v.Type().IsPtr() && test.HasBundles() && test.Intrinsic() == intrinsic.Assume {
		for _, bundle := range test.Bundles() {
			if len(bundle.Inputs) > 0 && bundle.Inputs[0] == v && a.excludesNull(bundle) {
				return lattice.NonZero(v.Type())
			}
		}
	}
	return a.given(v, facts.Condition{Value: test.Arg(0), Holds: true}, constantsOnly)
}

func (a *Analysis) excludesNull(bundle ir.Bundle) bool {
	if bundle.Tag == "dereferenceable" && len(bundle.Inputs) == 2 {
		size, ok := match.Int(bundle.Inputs[1])
		return ok && !size.IsZero() && !a.fn.NullIsValid(bundle.Inputs[0].Type().AddrSpace())
	}
	return bundle.Tag == "nonnull"
}

// isAccessedIn reports whether b does something that would be undefined if ptr were null.
func (a *Analysis) isAccessedIn(ptr ir.Value, b *ir.Block) bool {
	if b.First() == b.Last() && !b.Last().IsCall() || a.fn.NullIsValid(ptr.Type().AddrSpace()) {
		return false
	}
	const maxObjects = 32
	known := a.block(b)
	if known.accessTime < max(a.resetAt, known.forgotten) {
		known.accessed, known.accessTime = nil, a.clock
		for in := range b.Instrs {
			visitNonNullOperands(in, func(ptr ir.Value) {
				base := inBoundsBase(ptr)
				if len(known.accessed) < maxObjects && !slices.Contains(known.accessed, base) {
					known.accessed = append(known.accessed, base)
				}
			})
		}
	}
	return slices.Contains(known.accessed, inBoundsBase(ptr))
}

// inBoundsBase strips offsets that can lead neither to null nor away from it.
func inBoundsBase(ptr ir.Value) ir.Value {
	const longestChain = 8
	for range longestChain {
		gep := match.Op(match.With(ptr, ir.InBounds), ir.OpGEP)
		if gep == nil {
			break
		}
		ptr = gep.Operand(0)
	}
	return ptr
}

func visitNonNullOperands(in *ir.Instr, visit func(ir.Value)) {
	switch {
	case in.IsVolatile():
	case in.Is(ir.OpLoad) || in.Is(ir.OpStore):
		if in.Layout().StoreSize(in.AccessType()) > 0 {
			visit(in.Pointer())
		}
	case in.IsMemIntrinsic():
		if size, ok := match.Int(in.Arg(2)); ok && !size.IsZero() {
			visit(in.Arg(0))
			visit(in.Arg(1))
		}
	case in.IsCall():
		for i := range in.NumArgs() {
			slot := ir.Slot(i)
			// With nonnull alone, null would only be poison.
			forbidsNull := in.HasAttr(slot, ir.AttrNonNull) && in.HasAttr(slot, ir.AttrNoUndef)
			if in.Arg(i).Type().IsPtr() && (forbidsNull || facts.NeedsObjectAt(in, slot)) {
				visit(in.Arg(i))
			}
		}
	}
}
