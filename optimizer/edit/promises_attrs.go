package edit

import (
	"slices"

	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
)

// AllowPoison prepares a function and all its calls for poison in a parameter, or in the result or a part of it.
// It removes the promises that poison would turn into undefined behaviour.
func AllowPoison(f *ir.Function, calls []*ir.Instr, slot ir.Slot) {
	f.SetAttrs(allowingPoison(f.Attrs(), slot))
	for _, call := range calls {
		call.SetAttrs(allowingPoison(call.Attrs(), slot))
		if slot == ir.RetSlot {
			dropMetadata(call, func(r metadataRule) bool {
				return r.about&(Result|Definedness) != 0 && r.speculated == drop
			})
		}
	}
}

// RemoveStringAttr takes an attribute of the form "key"="value" from a function.
func RemoveStringAttr(f *ir.Function, key string) {
	others := f.Attrs().Fn().RemoveIf(func(a ir.Attr) bool { return a.Key == key })
	f.SetAttrs(f.Attrs().Set(ir.FnSlot, others))
}

// RemoveCallStringAttr takes an attribute of the form "key"="value" from a call.
func RemoveCallStringAttr(call *ir.Instr, key string) {
	if _, present := call.Attrs().Fn().Lookup(key); present {
		others := call.Attrs().Fn().RemoveIf(func(a ir.Attr) bool { return a.Key == key })
		call.SetAttrs(call.Attrs().Set(ir.FnSlot, others))
	}
}

// GivesPoison reports whether a parameter or result that breaks an attribute of this kind is poison.
func GivesPoison(kind ir.AttrKind) bool { return attrRules[kind].poisons }

// forbidPoison reports whether a parameter or a result with these attributes is undefined behaviour if it is poison.
// noundef says so, and dereferenceable implies it.
func forbidPoison(set *ir.AttrSet) bool { return slices.ContainsFunc(set.All(), forbidsPoison) }

func forbidsPoison(a ir.Attr) bool { return attrRules[a.Kind] == undefinedIfBroken }

// InheritResult hands what a call promises about its result to another call that gives that result, at once and for
// no other use: as when a wrapper is inlined. noalias sets the result apart only from what is outside the outer
// call, so it is handed on only if inner isOnlyAccess within that: any other may have reached the memory by another
// pointer.
func InheritResult(inner, outer *ir.Instr, isOnlyAccess bool) {
	promised := outer.Attrs().Ret()
	if !isOnlyAccess {
		promised = promised.Remove(ir.AttrNoAlias)
	}
	strict := forbidPoison(inner.Attrs().Ret())
	if callee, ok := inner.Callee().(*ir.Function); ok {
		strict = strict || forbidPoison(callee.Attrs().Ret())
	}
	for _, a := range promised.All() {
		rule := attrRules[a.Kind]
		// A broken promise that gave poison must not become undefined behaviour.
		hardens := rule.poisons && strict && !forbidPoison(promised)
		if rule != binding && !hardens && !inner.Attrs().Ret().Has(a.Kind) {
			inner.AddAttrs(ir.RetSlot, a)
		}
	}
}

func allowingPoison(attrs *ir.AttrList, slot ir.Slot) *ir.AttrList {
	attrs = attrs.Set(slot, attrs.At(slot).RemoveIf(forbidsPoison))
	// An argument and the result are no longer equal if either becomes poison.
	for param := ir.Slot(0); param < attrs.End(); param++ {
		if slot == ir.RetSlot || slot == param {
			attrs = attrs.Remove(param, ir.AttrReturned)
		}
	}
	return attrs
}

// withoutAttrs returns a call's attributes without those whose treatment is chosen.
func withoutAttrs(attrs *ir.AttrList, chosen func(treatment) bool) *ir.AttrList {
	for slot := ir.FnSlot; slot < attrs.End(); slot++ {
		set := attrs.At(slot)
		attrs = attrs.Set(slot, set.RemoveIf(func(a ir.Attr) bool { return chosen(attrRule(set, a.Kind)) }))
	}
	return attrs
}

// speculatedAttrs returns the attributes that hold wherever a call runs.
func speculatedAttrs(call *ir.Instr) *ir.AttrList {
	attrs := call.Attrs()
	if attrs == nil {
		return nil
	}
	var declared *ir.AttrList
	if callee := call.CalledFunction(); callee != nil {
		declared = callee.Attrs()
	}
	for slot := ir.FnSlot; slot < attrs.End(); slot++ {
		set := attrs.At(slot)
		attrs = attrs.Set(slot, set.RemoveIf(func(a ir.Attr) bool {
			rule := attrRule(set, a.Kind)
			if same, _ := declared.At(slot).Get(a.Kind); same.Equal(a) {
				return rule.speculated == drop
			}
			// The callee's own noundef cannot be dropped, and turns poison into undefined behaviour.
			traps := rule.poisons && forbidPoison(declared.At(slot))
			return rule.speculated != keep || traps
		}))
	}
	return attrs
}

// meetCallAttrs leaves a call the attributes that promise no more than theirs.
func meetCallAttrs(call *ir.Instr, theirs *ir.AttrList) {
	if attrs, ok := meetAttrLists(call.Context(), call.Attrs(), theirs); ok {
		call.SetAttrs(attrs)
	} else {
		call.SetAttrs(withoutAttrs(call.Attrs(), poisons))
	}
}

// mayBeCommuted reports whether two equal calls may take their first two arguments in opposite orders. Attributes in
// one position are then about different values.
//
//	umax(range(0, 9) %x, %y)    ; is poison for other inputs than
//	umax(range(0, 9) %y, %x)
func mayBeCommuted(a, b *ir.Instr) bool {
	return a.IsCall() && a.IsCommutative() && b.IsCommutative() && a.Arg(0) != b.Arg(0) && a.Arg(1) != b.Arg(1)
}

// meetAttrLists returns the attributes that promise only what both lists do. It fails if binding ones differ.
func meetAttrLists(c *ir.Context, a, b *ir.AttrList) (*ir.AttrList, bool) {
	if a == b {
		return a, true
	}
	var both *ir.AttrList
	for slot := ir.FnSlot; slot < max(a.End(), b.End()); slot++ {
		set, ok := meetAttrSets(c, a.At(slot), b.At(slot))
		if !ok {
			return nil, false
		}
		both = both.Set(slot, set)
	}
	return both, true
}

func meetAttrSets(c *ir.Context, a, b *ir.AttrSet) (*ir.AttrSet, bool) {
	if a == b {
		return a, true
	}
	isPromise := func(attr ir.Attr) bool { return attrRule(a, attr.Kind).merged == meet }
	bindings := a.RemoveIf(isPromise)
	if bindings != b.RemoveIf(isPromise) {
		return nil, false
	}
	var common []ir.Attr
	for _, x := range a.All() {
		if y, ok := b.Get(x.Kind); ok && isPromise(x) {
			if weaker, ok := meetAttrs(x, y); ok {
				common = append(common, weaker)
			}
		}
	}
	return bindings.Add(c, common...), true
}

// meetAttrs returns what two attributes of one kind both promise, if that is anything.
func meetAttrs(x, y ir.Attr) (ir.Attr, bool) {
	switch x.Kind {
	case ir.AttrMemory, ir.AttrCaptures: // Each bit allows something.
		return x.Kind.With(x.Int | y.Int), true
	case ir.AttrNoFPClass: // Each bit forbids something.
		return x.Kind.With(x.Int & y.Int), x.Int&y.Int != 0
	case ir.AttrAlign, ir.AttrDereferenceable, ir.AttrDereferenceableOrNull:
		return x.Kind.With(min(x.Int, y.Int)), true
	case ir.AttrRange:
		a, b := x.Ranges[0], y.Ranges[0]
		union := ranges.New(a.Lower, a.Upper).Union(ranges.New(b.Lower, b.Upper))
		return ir.RangeAttr(union.Lower(), union.Upper()), !union.IsFull()
	}
	return x, x.Equal(y)
}
