package encode

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// role is what an attribute means to the prover.
type role uint8

const (
	// opaque is a promise that is not modelled. It is the role of every attribute that is not listed.
	opaque      role = iota
	hint             // it has no bearing on behaviour
	passing          // it says how a value is passed, so both functions must agree
	aboutValue       // see [side.holdToAttributes]
	aboutEffect      // it limits what a function does
)

var roles = func() map[ir.AttrKind]role {
	table := map[ir.AttrKind]role{}
	for r, kinds := range map[role][]ir.AttrKind{
		hint: {
			ir.AttrAlwaysInline, ir.AttrInlineHint, ir.AttrNoInline, ir.AttrCold, ir.AttrHot,
			ir.AttrMinSize, ir.AttrOptSize, ir.AttrOptDebug, ir.AttrOptForFuzzing, ir.AttrOptNone,
			ir.AttrBuiltin, ir.AttrNoBuiltin, ir.AttrNoDuplicate, ir.AttrNoMerge, ir.AttrImmArg,
			ir.AttrNoImplicitFloat, ir.AttrNoRedZone, ir.AttrNonLazyBind, ir.AttrUWTable, ir.AttrAlignStack,
			ir.AttrSSP, ir.AttrSSPReq, ir.AttrSSPStrong, ir.AttrNoProfile, ir.AttrSkipProfile,
			ir.AttrSanitizeAddress, ir.AttrSanitizeHWAddress, ir.AttrSanitizeMemory, ir.AttrSanitizeThread,
			ir.AttrVScaleRange,
			ir.AttrString, // see [stringAttributes]
		},
		passing: {
			ir.AttrZeroExt, ir.AttrSignExt, ir.AttrNoExt, ir.AttrInReg, ir.AttrByVal, ir.AttrNest, ir.AttrElementType,
		},
		aboutValue: {
			ir.AttrNoUndef, ir.AttrNonNull, ir.AttrAlign, ir.AttrRange, ir.AttrNoFPClass,
			ir.AttrDereferenceable, ir.AttrDereferenceableOrNull,
		},
		aboutEffect: {
			ir.AttrMemory, ir.AttrReadNone, ir.AttrReadOnly, ir.AttrWriteOnly, ir.AttrCaptures, ir.AttrReturned,
			ir.AttrNoUnwind, ir.AttrWillReturn, ir.AttrNoReturn, ir.AttrMustProgress,
			ir.AttrNoFree, ir.AttrNoSync, ir.AttrNoRecurse, ir.AttrNoCallback,
		},
	} {
		for _, kind := range kinds {
			table[kind] = r
		}
	}
	return table
}()

// withRole returns the text of each attribute in the sets that has a role, sorted.
func withRole(m *ir.Module, r role, sets ...*ir.AttrSet) (texts []string) {
	for _, set := range sets {
		for _, a := range set.All() {
			switch {
			case roles[a.Kind] != r:
			case a.Kind.HasType():
				texts = append(texts, fmt.Sprint(a.Kind, m.Layout().AllocSize(a.Type)))
			case a.Kind.HasInt() || a.Ranges != nil:
				texts = append(texts, asm.NewPrinter(m).Attr(a))
			default:
				texts = append(texts, a.Kind.String())
			}
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// placement returns what decides the register or the stack slot of a parameter, among the attributes whose role is not
// [passing] because they promise something too.
func placement(sets ...*ir.AttrSet) (texts []string) {
	for _, kind := range []ir.AttrKind{ir.AttrSRet, ir.AttrByRef, ir.AttrSwiftSelf, ir.AttrSwiftAsync} {
		if has(sets, kind) {
			texts = append(texts, kind.String())
		}
	}
	for _, set := range sets {
		if has(sets, ir.AttrByVal) && set.Has(ir.AttrAlign) {
			texts = append(texts, fmt.Sprint("align ", set.Int(ir.AttrAlign)))
		}
		if set.Has(ir.AttrAlignStack) {
			texts = append(texts, fmt.Sprint("alignstack ", set.Int(ir.AttrAlignStack)))
		}
	}
	return slices.Compact(texts)
}

// stringAttributes returns the text of those in the sets, sorted. What they mean is mostly the target's business, so a
// proof needs them to stay as they are. It leaves out the fast-math attributes, which may be dropped.
func stringAttributes(sets ...*ir.AttrSet) (texts []string) {
	for _, set := range sets {
		for _, a := range set.All() {
			if a.Kind == ir.AttrString && !slices.Contains(fastMathKeys, a.Key) {
				texts = append(texts, fmt.Sprintf("%q=%q", a.Key, a.Value))
			}
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

var fastMathKeys = []string{
	"no-nans-fp-math", "no-infs-fp-math", "no-signed-zeros-fp-math", "unsafe-fp-math", "approx-func-fp-math",
}

// fastMathAttributes returns a bit for each fast-math attribute that is on.
func fastMathAttributes(fn *ir.Function) (on uint) {
	for i, key := range fastMathKeys {
		if setting, _ := fn.Attrs().Fn().Lookup(key); setting == "true" {
			on |= 1 << i
		}
	}
	return on
}

func hasFastMathAttribute(fn *ir.Function) bool { return fastMathAttributes(fn) != 0 }

// newlyPromises reports whether this function has an attribute that the old one lacks.
func (s *side) newlyPromises(kind ir.AttrKind) bool {
	return s.fn.HasFnAttr(kind) && !s.old.fn.HasFnAttr(kind)
}

func has(sets []*ir.AttrSet, kind ir.AttrKind) bool {
	return slices.ContainsFunc(sets, func(set *ir.AttrSet) bool { return set.Has(kind) })
}

func isInInterval(x *term.Term, r ir.Interval) *term.Term {
	b := x.Builder()
	return x.Sub(b.Const(r.Lower)).Ult(b.Const(r.Upper.Sub(r.Lower)))
}

// holdToAttributes applies the attributes of a parameter or a result. Those that give poison come first, since
// noundef then turns that into undefined behaviour.
func (s *side) holdToAttributes(v value, t *ir.Type, sets ...*ir.AttrSet) value {
	var attrs []ir.Attr
	for _, set := range sets {
		attrs = append(attrs, set.All()...)
	}
	for _, a := range attrs {
		types := scalarTypes(t)
		if roles[a.Kind] == aboutValue && (a.Kind != ir.AttrAlign || !has(sets, ir.AttrByVal)) {
			v = generate(len(v), func(i int) scalar { return v[i].poisonIf(s.breaks(a, v[i], types[i])) })
		}
	}
	if has(sets, ir.AttrNoUndef) || has(sets, ir.AttrDereferenceable) || has(sets, ir.AttrDereferenceableOrNull) {
		v = s.requireDefined(v)
	}
	for _, a := range attrs {
		if a.Kind == ir.AttrDereferenceable || a.Kind == ir.AttrDereferenceableOrNull {
			isExcused := s.Bool(a.Kind == ir.AttrDereferenceableOrNull).And(v[0].bits.IsZero())
			s.undefinedIf(isExcused.Or(s.isDereferenceable(v[0], s.Int(64, int64(a.Int)))).Not())
		}
	}
	return v
}

// breaks returns whether an attribute makes x poison.
func (s *side) breaks(a ir.Attr, x scalar, t *ir.Type) *term.Term {
	switch a.Kind {
	case ir.AttrNonNull:
		return x.bits.IsZero()
	case ir.AttrAlign:
		return s.isAligned(x, int64(a.Int)).Not()
	case ir.AttrRange:
		inRange := s.no
		for _, r := range a.Ranges {
			inRange = inRange.Or(isInInterval(x.bits, r))
		}
		return inRange.Not()
	case ir.AttrNoFPClass:
		return formatOf(t).InClass(x.bits, apfloat.Class(a.Int))
	}
	return s.no
}

// staysAllocated is for a pointer that enters the function as dereferenceable. Optimizers take that to last.
func (s *side) staysAllocated(v value, sets ...*ir.AttrSet) {
	if has(sets, ir.AttrDereferenceable) || has(sets, ir.AttrDereferenceableOrNull) {
		s.doubt(s.isHeap(v[0].block).And(s.isLocal(v[0].block).Not()), "a dereferenceable object that can be freed")
	}
}

// metadataAttrs are the kinds of metadata that say what an attribute does.
var metadataAttrs = map[ir.AttachmentKind]ir.AttrKind{
	ir.MDRange: ir.AttrRange, ir.MDNonNull: ir.AttrNonNull, ir.MDAlign: ir.AttrAlign, ir.MDNoUndef: ir.AttrNoUndef,
	ir.MDDereferenceable: ir.AttrDereferenceable, ir.MDDereferenceableOrNull: ir.AttrDereferenceableOrNull,
}

var (
	// harmlessMetadata has no bearing on a run that ends, or is read where it has.
	harmlessMetadata = []ir.AttachmentKind{
		ir.MDDbg, ir.MDProf, ir.MDAnnotation, ir.MDUnpredictable, ir.MDNonTemporal, ir.MDLoop, ir.MDIrrLoop,
		ir.MDAssignID, ir.MDNoSanitize, ir.MDPCSections, ir.MDMakeImplicit, ir.MDFPMath, ir.MDCallees,
	}
	aliasMetadata = []ir.AttachmentKind{ir.MDTBAA, ir.MDAliasScope, ir.MDNoAlias, ir.MDInvariantLoad}
)

// holdToMetadata applies the metadata of an instruction to its result.
func (s *side) holdToMetadata(in *ir.Instr, v value) value {
	var attrs []ir.Attr
	for _, a := range in.Attachments() {
		kind, isAttr := metadataAttrs[a.Kind]
		isAccess := in.Is(ir.OpLoad) || in.Is(ir.OpStore)
		switch {
		case isAttr && kind == ir.AttrRange:
			attrs = append(attrs, ir.Attr{Kind: kind, Ranges: a.Node.Intervals()})
		case isAttr && kind.HasInt():
			attrs = append(attrs, kind.With(a.Node.IntAt(0)))
		case isAttr:
			attrs = append(attrs, kind.Attr())
		case slices.Contains(harmlessMetadata, a.Kind), isAccess && slices.Contains(aliasMetadata, a.Kind):
		default:
			what := "!" + in.Context().AttachmentName(a.Kind)
			s.unprovable(what)
			s.doubt(s.Bool(s.isOld), what)
		}
	}
	if attrs == nil {
		return v
	}
	set := in.Context().AttrSet(attrs...)
	s.staysAllocated(v, set)
	return s.holdToAttributes(v, in.Type(), set)
}
