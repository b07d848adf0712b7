package globalopt

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// improveVariable applies the first rule that fits a local variable whose address does not escape.
func improveVariable(v *ir.Variable, u *usage) bool {
	stored, once := storedValue(v, u)
	switch {
	case localize(v, u):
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
	case !once || !isConstant || dependsOnThread(c):
		return false
	case ir.IsUndefOrPoison(v.Init()) && v.Type().AddrSpace() == 0:
		v.SetInit(c)
		return true
	}
	return forwardToCalls(v, u, c) || shrinkToBool(v, u, c)
}

func dependsOnThread(c ir.Constant) bool {
	g, ok := c.(ir.Global)
	return ok && g.Sym().Props().TLS != ir.NotThreadLocal || slices.ContainsFunc(ir.Parts(c), dependsOnThread)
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
		case value == ir.Value(v.Init()) || load != nil && isWhole(v, load):
		case stored != nil && stored != value:
			return nil, false
		default:
			stored = value
		}
	}
	return stored, u.copies == nil || !u.written
}

// eraseWrites drops the writes that surely go to v. Those of pointers stay: a leak checker looks for them.
func eraseWrites(v *ir.Variable, u *usage) (erased bool) {
	for _, in := range slices.Concat(u.stores, u.copies) {
		if in.Erased() || in.Is(ir.OpStore) && (in.AccessType().IsPtr() && !ir.IsConstant(in.Operand(0)) || in.Ordering() > ir.Monotonic) {
			continue
		}
		if facts.UnderlyingObject(cmp.Or(in.Pointer(), in.Operand(0))) == ir.Value(v) {
			edit.EraseWithOperands(in)
			erased = true
		}
	}
	return erased
}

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

// localize turns a scalar that one function, which is never active twice, always writes before it reads, into an alloca.
func localize(v *ir.Variable, u *usage) bool {
	const mostPairs = 100
	accesses := u.accesses()
	if len(accesses) == 0 || len(u.loads)*len(u.stores) > mostPairs || u.compared || u.atomic || v.ValueType().IsAggregate() ||
		v.Type().AddrSpace() != v.Layout().AllocaAddrSpace() {
		return false
	}
	f := accesses[0].Func()
	if !f.HasFnAttr(ir.AttrNoRecurse) || len(u.seen) > 0 || slices.ContainsFunc(accesses, func(in *ir.Instr) bool { return in.Func() != f || !isWhole(v, in) }) {
		return false
	}
	for _, load := range u.loads {
		if !slices.ContainsFunc(u.stores, func(store *ir.Instr) bool { return dom.Of(f).Available(store, load) }) {
			return false
		}
	}
	b := ir.Before(f.Entry().First()).WithLoc(nil)
	local := b.Name(v.Name()).Alloca(v.ValueType(), max(v.Props().Align, v.Layout().PreferredAlign(v.ValueType())))
	if !ir.IsUndefOrPoison(v.Init()) {
		b.Store(v.Init(), local, 0)
	}
	for _, in := range accesses {
		in.ReplaceOperand(v, local)
	}
	return true
}

// part is a stretch of a variable that is always accessed whole, in one type.
type part struct {
	offset int64
	typ    *ir.Type
}

// split gives each field of an aggregate that is accessed only at fixed offsets a variable of its own.
func split(v *ir.Variable, u *usage) bool {
	const mostParts = 16
	if !v.ValueType().IsAggregate() || u.copies != nil || u.compared || u.merged || v.Props().Section != "" {
		return false
	}
	layout := v.Layout()
	var parts []part
	for _, in := range u.accesses() {
		offset, ok := offsetIn(v, in)
		if p := (part{offset, in.AccessType()}); ok && !slices.Contains(parts, p) {
			parts = append(parts, p)
		}
		if !ok || len(parts) > mostParts {
			return false
		}
	}
	slices.SortFunc(parts, func(a, b part) int { return cmp.Compare(a.offset, b.offset) })
	inits, end := make([]ir.Constant, len(parts)), int64(0)
	for i, p := range parts {
		if inits[i] = fold.LoadAt(layout, p.typ, v.Init(), p.offset); inits[i] == nil || p.offset < end || p.typ == v.ValueType() {
			return false
		}
		end = p.offset + layout.AllocSize(p.typ)
	}
	if end > layout.AllocSize(v.ValueType()) {
		return false
	}
	variables := map[part]*ir.Variable{}
	for i, p := range parts {
		variables[p] = sibling(v, v.Name()+"."+strconv.Itoa(i), inits[i], p.offset)
	}
	for _, in := range u.accesses() {
		offset, _ := offsetIn(v, in)
		old, own := in.Pointer(), variables[part{offset, in.AccessType()}]
		in.SetOperand(in.NumOperands()-1, own)
		in.SetAlign(max(own.Props().Align, layout.Align(in.AccessType())))
		edit.EraseIfDead(old)
	}
	return true
}

// sibling makes a variable like v, for what lay at an offset in it.
func sibling(v *ir.Variable, name string, init ir.Constant, offset int64) *ir.Variable {
	own, props := v.Module().NewVariable(name, init.Type(), v.Type().AddrSpace()), v.Props()
	props.Align = ir.CommonAlign(cmp.Or(props.Align, v.Layout().Align(v.ValueType())), offset)
	if props.Align <= v.Layout().Align(init.Type()) {
		props.Align = 0
	}
	own.SetInit(init)
	own.SetProps(props)
	return own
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
			return use.IsCallee() || !user.IsVolatile() && (user.Is(ir.OpLoad) || user.Is(ir.OpStore) && use.Index() == 1)
		})
		forwarded = forwarded || replaced > 0
		edit.EraseIfDead(load)
	}
	return forwarded
}

// shrinkToBool replaces an integer with only two values by a flag for which of them it has.
func shrinkToBool(v *ir.Variable, u *usage, other ir.Constant) bool {
	t, c := v.ValueType(), v.Context()
	if !t.IsInt() || t.IsBool() || u.atomic || u.compared || len(u.seen) > 0 || v.Type().AddrSpace() != 0 ||
		slices.ContainsFunc(u.accesses(), func(in *ir.Instr) bool { return !isWhole(v, in) || in.Is(ir.OpStore) && !ir.IsConstant(in.Operand(0)) }) {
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
