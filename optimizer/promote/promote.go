// Package promote is SSA construction: it turns allocas that are only loaded and stored into values.
//
//	store i32 1, ptr %x                 loop:
//	loop:                                 %x.0 = phi i32 [ 1, %entry ], [ %next, %loop ]
//	  %v = load i32, ptr %x        =>     %next = add i32 %x.0, 1
//	  %next = add i32 %v, 1
//	  store i32 %next, ptr %x
//
// It follows Cytron, Ferrante, Rosen, Wegman and Zadeck, "Efficiently Computing Static Single Assignment Form and the
// Control Dependence Graph": phis go to the iterated dominance frontier of the stores, pruned to where the variable is
// live (phis.go), and one walk then gives each load the value that reaches it (rename.go). Most variables have one
// store, or live in one block, and need neither step.
package promote

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// Possible reports whether an alloca is only loaded and stored whole, apart from hints about it.
func Possible(alloca *ir.Instr) bool {
	for use := range alloca.Uses() {
		switch user := use.User(); user.Op() {
		case ir.OpLoad, ir.OpStore:
			escapes := user.Is(ir.OpStore) && use.Index() == 0
			if escapes || user.IsVolatile() || user.AccessType() != alloca.AllocatedType() {
				return false
			}
			if user.Is(ir.OpStore) && user.AccessType().IsTokenLike() && !user.Block().IsEntry() {
				return false // Its value might meet another, and no phi can carry them.
			}
			if alias.DependsOnThread(user) {
				return false // The address of a thread-local variable would be taken anew after a suspension.
			}
		default:
			if !isHint(user) {
				return false
			}
		}
	}
	return true
}

// isHint reports whether a user of an address says something about it that can be forgotten.
func isHint(user *ir.Instr) bool {
	switch user.Op() {
	case ir.OpGEP:
		if offset, ok := user.Layout().GEPOffset(user); !ok || !offset.IsZero() {
			return false
		}
	case ir.OpBitCast, ir.OpAddrSpaceCast:
	default:
		return user.IsLifetimeMarker() || user.Intrinsic() == intrinsic.Assume || user.Intrinsic() == intrinsic.FakeUse
	}
	for next := range user.Users() {
		if !next.IsCall() || !isHint(next) {
			return false
		}
	}
	return true
}

// DropHint removes a hint's mentions of an address.
func DropHint(user *ir.Instr, address ir.Value) {
	if user.Intrinsic() != intrinsic.Assume {
		for _, next := range ir.UserList(user) {
			DropHint(next, user)
		}
		user.Erase()
		return
	}
	spec := user.CallSpec()
	for i, bundle := range spec.Bundles {
		for j, input := range bundle.Inputs {
			if input == address {
				spec.Bundles[i].Tag, bundle.Inputs[j] = "ignore", ir.Poison(input.Type())
			}
		}
	}
	edit.ReplaceCall(user, spec)
}

// variable is one alloca on its way into registers.
type variable struct {
	alloca        *ir.Instr
	loads, stores []*ir.Instr
	declarations  []*ir.DebugRecord
	current       ir.Value
	loc           *ir.MDNode // of the store that gave the current value
}

// Allocas promotes allocas of one function, for each of which that is [Possible]. It changes no control flow.
func Allocas(allocas []*ir.Instr) {
	if len(allocas) == 0 {
		return
	}
	f := allocas[0].Func()
	tree := dom.Of(f)
	var r *renamer // Most functions need none.
	// Taking the last in the place of each that is done gives phis the order that they have in LLVM.
	pending := slices.Clone(allocas)
	for i := 0; i < len(pending); {
		v := gather(pending[i])
		if v.forwardOnlyStore(tree) || v.forwardInOneBlock() {
			v.erase()
			pending[i], pending = pending[len(pending)-1], pending[:len(pending)-1]
			continue
		}
		if r == nil {
			r = newRenamer(f)
		}
		r.placePhis(v)
		i++
	}
	if r == nil {
		return
	}
	r.rename(f)
	for _, alloca := range pending {
		r.variables[alloca.ID()].erase()
	}
	r.finishPhis()
}

func gather(alloca *ir.Instr) *variable {
	v := &variable{alloca: alloca, current: ir.Undef(alloca.AllocatedType())}
	var hints []*ir.Instr
	v.loads = make([]*ir.Instr, 0, alloca.NumUses())
	for user := range alloca.Users() {
		switch user.Op() {
		case ir.OpLoad:
			v.loads = append(v.loads, user)
		case ir.OpStore:
			v.stores = append(v.stores, user)
		default:
			hints = append(hints, user)
		}
	}
	for _, hint := range hints {
		if !hint.Erased() {
			DropHint(hint, alloca)
		}
	}
	v.declarations = edit.Declarations(alloca)
	return v
}

// forwardOnlyStore gives loads the value of a variable's only store, and reports whether none is left.
func (v *variable) forwardOnlyStore(tree *dom.Tree) bool {
	if len(v.stores) != 1 {
		return len(v.loads) == 0
	}
	store := v.stores[0]
	// Before the store the variable is undef, for which any constant or argument that is not poison will do.
	// That must hold everywhere: a branch or an assumption on the way to the store says nothing of other paths.
	_, computed := store.Operand(0).(*ir.Instr)
	anywhere := !computed && facts.In(store.Func()).NotPoison(store.Operand(0))
	v.loads = slices.DeleteFunc(v.loads, func(load *ir.Instr) bool {
		if !anywhere && !tree.Available(store, load) {
			return false
		}
		replaceLoad(load, store.Operand(0))
		return true
	})
	return len(v.loads) == 0
}

// forwardInOneBlock handles a variable that has loads, and lives within one block.
func (v *variable) forwardInOneBlock() bool {
	isElsewhere := func(in *ir.Instr) bool { return in.Block() != v.loads[0].Block() }
	if slices.ContainsFunc(v.loads, isElsewhere) || slices.ContainsFunc(v.stores, isElsewhere) {
		return false
	}
	accesses := slices.Concat(v.loads, v.stores)
	slices.SortFunc(accesses, func(a, b *ir.Instr) int {
		if a.ComesBefore(b) {
			return -1
		}
		return 1
	})
	if accesses[0].Is(ir.OpLoad) && len(v.stores) > 0 {
		return false // In a loop it reads the last store.
	}
	for _, in := range accesses {
		if in.Is(ir.OpStore) {
			v.current = in.Operand(0)
		} else {
			replaceLoad(in, v.current)
		}
	}
	return true
}

// replaceLoad keeps what the load's metadata promised, as far as breaking it was undefined behaviour.
func replaceLoad(load *ir.Instr, value ir.Value) {
	if value == ir.Value(load) {
		value = ir.Poison(load.Type()) // Only unreachable code stores what it is about to load.
	}
	if c := load.Context(); load.Metadata(ir.MDNoUndef) != nil {
		b := ir.Before(load)
		if ir.IsUndefOrPoison(value) {
			b.Store(c.True(), ir.Poison(c.Ptr(0)), 1) // This stands for unreachable, without changing control flow.
		} else if load.Metadata(ir.MDNonNull) != nil && !facts.At(load).IsNonZero(value) {
			b.CallIntrinsic(intrinsic.Assume, nil, b.Cmp(ir.IntNE, value, ir.Zero(value.Type())))
		}
	}
	load.ReplaceAndErase(value)
}

// erase removes the stores, the loads that are left in unreachable code, and the alloca.
func (v *variable) erase() {
	for v.alloca.HasUses() {
		user := v.alloca.FirstUse().User()
		if user.Is(ir.OpStore) {
			v.describe(user.Operand(0), user)
		}
		user.ReplaceAndErase(ir.Poison(user.Type()))
	}
	for _, r := range v.declarations {
		r.Erase()
	}
	v.alloca.Erase()
}

// describe tells the debugger that the variable has a value from this point on.
func (v *variable) describe(value ir.Value, before *ir.Instr) {
	for _, declaration := range v.declarations {
		if before != nil {
			before.AddDebugRecord(edit.ValueRecord(declaration, value, before.Layout()))
		}
	}
}
