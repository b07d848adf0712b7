package globalopt

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// improveVariable applies the first rule that fits a local variable whose address does not escape.
func (s *sweep) improveVariable(v *ir.Variable, u *usage) bool {
	stored, once := storedValue(v, u)
	switch {
	case s.localize(v, u):
		return true
	case !u.read:
		return eraseWrites(v, u)
	case !u.written || once && stored == nil:
		return makeConstant(v, u)
	case split(v, u):
		return true
	}
	c, isConstant := stored.(ir.Constant)
	switch {
	case !once || !isConstant || alias.MentionsThreadLocal(c):
		return false
	case canStartAs(v, c):
		v.SetInit(c)
		return true
	}
	return forwardToCalls(v, u, c) || shrinkToBool(v, u, c)
}

// canStartAs reports whether a variable may have c from the start, since any value will do until c is stored.
func canStartAs(v *ir.Variable, c ir.Constant) bool {
	if !allowsInitializer(v) || !edit.IsRelocatable(c) {
		return false
	}
	return ir.IsPoison(v.Init()) || ir.IsUndef(v.Init()) && !hasPoison(c)
}

// allowsInitializer reports whether v may be given a defined initializer. Some address spaces, such as a GPU's shared
// memory, allow none, so outside the default one v must have one already.
func allowsInitializer(v *ir.Variable) bool {
	return v.Type().AddrSpace() == 0 || !ir.IsUndefOrPoison(v.Init())
}

func hasPoison(c ir.Constant) bool {
	return ir.IsPoison(c) || slices.ContainsFunc(ir.Parts(c), hasPoison)
}

func isWhole(v *ir.Variable, access *ir.Instr) bool {
	return access.Pointer() == ir.Value(v) && access.AccessType() == v.ValueType()
}

// storedValue returns the one value other than its initializer that is ever stored to v. It is nil if there is none.
func storedValue(v *ir.Variable, u *usage) (stored ir.Value, ok bool) {
	for _, store := range u.stores {
		value := store.Operand(0)
		load := match.Op(value, ir.OpLoad)
		switch {
		case !isWhole(v, store):
			return nil, false
		case value == ir.Value(v.Init()):
		case load != nil && isWhole(v, load): // It is one of the values that v has had.
		case stored != nil && stored != value:
			return nil, false
		default:
			stored = value
		}
	}
	return stored, u.copies == nil || !u.written
}

// eraseWrites drops the writes that surely go to v, which nothing reads.
func eraseWrites(v *ir.Variable, u *usage) (erased bool) {
	for _, in := range slices.Concat(u.stores, u.copies) {
		if in.Erased() || alias.MaySynchronize(in) && !in.IsCall() {
			continue
		}
		if in.Is(ir.OpStore) && in.AccessType().IsPtr() && !ir.IsConstant(in.Operand(0)) {
			continue // A leak checker looks for such pointers.
		}
		if facts.UnderlyingObject(cmp.Or(in.Pointer(), in.Operand(0))) == ir.Value(v) {
			edit.EraseWithOperands(in)
			erased = true
		}
	}
	return erased
}

// makeConstant is for a variable that always holds its initializer.
func makeConstant(v *ir.Variable, u *usage) bool {
	if u.atomic {
		return false // An atomic load may be done with an instruction that writes.
	}
	for _, store := range u.stores {
		edit.EraseWithOperands(store)
	}
	v.SetConstant(true)
	for _, load := range u.loads {
		if load.Erased() {
			continue
		}
		var known ir.Constant
		if offset, ok := offsetIn(v, load); ok {
			known = fold.LoadAt(v.Layout(), load.Type(), v.Init(), offset)
		} else if facts.UnderlyingObject(load.Pointer()) == ir.Value(v) {
			known = fold.LoadUniform(v.Layout(), load.Type(), v.Init())
		}
		if known != nil {
			load.ReplaceAllUsesWith(known)
			edit.EraseWithOperands(load)
		}
	}
	return true
}

// forwardToCalls handles a pointer that is null or c: where null would be undefined, it is c.
func forwardToCalls(v *ir.Variable, u *usage, c ir.Constant) (forwarded bool) {
	if !v.ValueType().IsPtr() || !ir.IsZero(v.Init()) || u.atomic {
		return false
	}
	for _, load := range u.loads {
		if !isWhole(v, load) || load.Func().NullIsValid(v.ValueType().AddrSpace()) {
			continue
		}
		replaced := load.ReplaceUsesIf(c, func(use *ir.Use) bool {
			user := use.User()
			isAddress := user.Is(ir.OpLoad) || user.Is(ir.OpStore) && use.Index() == 1
			// An access of no bytes is defined at null too.
			return use.IsCallee() || isAddress && !user.IsVolatile() && v.Layout().StoreSize(user.AccessType()) > 0
		})
		forwarded = forwarded || replaced > 0
		edit.EraseIfDead(load)
	}
	return forwarded
}

// shrinkToBool replaces an integer with only two values by a flag for which of them it has.
func shrinkToBool(v *ir.Variable, u *usage, other ir.Constant) bool {
	t, c := v.ValueType(), v.Context()
	if !t.IsInt() || t.IsBool() || v.Type().AddrSpace() != 0 {
		return false
	}
	isUnfit := func(in *ir.Instr) bool { return !isWhole(v, in) || in.Is(ir.OpStore) && !ir.IsConstant(in.Operand(0)) }
	if u.atomic || u.compared || len(u.derived) > 0 || slices.ContainsFunc(u.accesses(), isUnfit) {
		return false
	}
	name := v.Name()
	v.SetName("")
	flag := sibling(v, name, c.False(), 0)
	for _, a := range v.Attachments() {
		if a.Kind != ir.MDDbg { // The debugger would show the flag as the variable's value.
			flag.AddMetadata(a.Kind, a.Node)
		}
	}
	for _, store := range u.stores {
		ir.Before(store).Store(ir.Bool(c.Bool(), store.Operand(0) == ir.Value(other)), flag, 1)
		store.Erase()
	}
	for _, load := range u.loads {
		b := ir.Before(load)
		var value ir.Value = b.Name(load.Name()+".b").Load(c.Bool(), flag, 1)
		if ir.IsZero(v.Init()) && match.IsOne(other) {
			value = b.ZExt(value, t)
		} else {
			value = b.Select(value, other, v.Init())
		}
		ir.TakeName(value, load)
		load.ReplaceAndErase(value)
	}
	return true
}
