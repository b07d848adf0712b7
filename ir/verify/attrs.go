package verify

// The attributes of parameters and results.

import (
	"github.com/lithe/lithe/ir"
)

// typedAttrs is all that the validity of an attribute list depends on.
type typedAttrs struct {
	attrs     *ir.AttrList
	signature *ir.Type
	callee    calleeKind
}

type calleeKind uint8

const (
	plainCallee calleeKind = iota
	intrinsicCallee
	asmCallee
)

// anyParam reports whether any parameter has an attribute.
func anyParam(attrs *ir.AttrList, kind ir.AttrKind) bool {
	for slot := range attrs.End() {
		if attrs.At(slot).Has(kind) {
			return true
		}
	}
	return false
}

var onOneParamOnly = [...]ir.AttrKind{
	ir.AttrNest, ir.AttrReturned, ir.AttrSRet, ir.AttrSwiftSelf, ir.AttrSwiftAsync, ir.AttrSwiftError,
}

// attrList checks attributes against the types of the result and of the parameters or arguments.
func (v *verifier) attrList(attrs *ir.AttrList, signature *ir.Type, callee calleeKind) {
	key := typedAttrs{attrs, signature, callee}
	if attrs == nil || v.attrLists[key] {
		return
	}
	params := signature.Params()
	v.require(int(attrs.End()) <= len(params), "there are attributes after the last parameter")
	v.valueAttrs(attrs.Ret(), ir.RetSlot, signature.Result())
	for i, t := range params {
		set := attrs.Param(i)
		v.valueAttrs(set, ir.Slot(i), t)
		v.require(!set.Has(ir.AttrImmArg) || callee == intrinsicCallee, "immarg applies only to intrinsics")
		v.require(!set.Has(ir.AttrElementType) || callee != plainCallee,
			"elementtype applies only to intrinsics and inline assembly")
		fitsResult := t == signature.Result() || t.IsVector() && canBitCast(t, signature.Result())
		v.require(!set.Has(ir.AttrReturned) || fitsResult, "a returned parameter must have the type of the result")
		v.require(!set.Has(ir.AttrSRet) || i < 2, "sret must be on the first or second parameter")
		v.require(!set.Has(ir.AttrInAlloca) || i == len(params)-1, "inalloca must be on the last parameter")
	}
	for _, kind := range onOneParamOnly {
		count := 0
		for i := range params {
			if attrs.Param(i).Has(kind) {
				count++
			}
		}
		if count > 1 {
			v.failf("only one parameter can be %s", kind)
		}
	}
	v.functionAttrs(attrs, signature)
	v.attrLists[key] = true
}

// exclusive allows at most one of the kinds.
func (v *verifier) exclusive(set *ir.AttrSet, kinds ...ir.AttrKind) {
	found := ir.AttrNone
	for _, kind := range kinds {
		if !set.Has(kind) {
			continue
		}
		if found != ir.AttrNone {
			v.failf("the attributes %s and %s exclude each other", found, kind)
		}
		found = kind
	}
}

func (v *verifier) valueAttrs(set *ir.AttrSet, slot ir.Slot, t *ir.Type) {
	if set == nil {
		return
	}
	for _, a := range set.All() {
		if !a.Kind.AllowedAt(slot) {
			v.failf("the attribute %s does not apply to this parameter or result", a.Kind)
		}
		if !fitsType(a, t) {
			v.failf("the attribute %s does not apply to type %s", v.printer().Attr(a), v.printer().Type(t))
		}
		v.attrContent(a)
	}
	v.require(!set.Has(ir.AttrImmArg) || len(set.Remove(ir.AttrRange).All()) == 1,
		"immarg excludes every attribute but range")
	v.exclusive(set, ir.AttrByVal, ir.AttrInAlloca, ir.AttrPreallocated, ir.AttrNest, ir.AttrByRef, ir.AttrSRet)
	v.exclusive(set, ir.AttrByVal, ir.AttrInAlloca, ir.AttrPreallocated, ir.AttrNest, ir.AttrByRef, ir.AttrInReg)
	v.exclusive(set, ir.AttrInAlloca, ir.AttrReadOnly)
	v.exclusive(set, ir.AttrSRet, ir.AttrReturned)
	v.exclusive(set, ir.AttrZeroExt, ir.AttrSignExt)
	v.exclusive(set, ir.AttrReadNone, ir.AttrReadOnly, ir.AttrWriteOnly)
	v.exclusive(set, ir.AttrWritable, ir.AttrReadNone, ir.AttrReadOnly)
}

func fitsType(a ir.Attr, t *ir.Type) bool {
	switch a.Kind {
	case ir.AttrAllocAlign, ir.AttrZeroExt, ir.AttrSignExt:
		return t.IsInt()
	case ir.AttrRange:
		return isInts(t) && a.Ranges[0].Lower.Width() == t.Bits()
	case ir.AttrNoAlias, ir.AttrNonNull, ir.AttrReadNone, ir.AttrReadOnly, ir.AttrDereferenceable,
		ir.AttrDereferenceableOrNull, ir.AttrWritable, ir.AttrDeadOnUnwind, ir.AttrDeadOnReturn, ir.AttrInitializes,
		ir.AttrCaptures, ir.AttrNest, ir.AttrSwiftError, ir.AttrAllocPtr:
		return t.IsPtr()
	case ir.AttrAlign:
		return isPointers(t)
	case ir.AttrNoFPClass:
		return t.CarriesFastMath()
	case ir.AttrNoUndef:
		return !t.IsVoid()
	}
	return !a.Kind.HasType() || t.IsPtr()
}

func (v *verifier) attrContent(a ir.Attr) {
	switch a.Kind {
	case ir.AttrByVal, ir.AttrByRef, ir.AttrInAlloca, ir.AttrPreallocated:
		if !a.Type.IsSized() || uint64(v.module.Layout().AllocSize(a.Type)) >= 1<<32 {
			v.failf("%s needs a sized type of under 4 GiB", a.Kind)
		}
		v.require(a.Kind != ir.AttrByVal || v.fitsOnStack(a.Type), "byval cannot hold this target type")
	case ir.AttrAlign:
		v.require(a.Int <= maxAlign, "the alignment is over 2^32")
	case ir.AttrNoFPClass:
		v.require(a.Int != 0 && a.Int <= uint64(ir.FPAll), "nofpclass must name at least one class, and no unknown one")
	case ir.AttrInitializes:
		v.require(len(a.Ranges) > 0, "initializes needs a range")
		for i, r := range a.Ranges {
			v.require(r.Lower.Slt(r.Upper) && (i == 0 || a.Ranges[i-1].Upper.Slt(r.Lower)),
				"the ranges of initializes must rise and not touch")
		}
	case ir.AttrString:
		v.booleanAttr(a)
	}
}
