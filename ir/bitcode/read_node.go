package bitcode

// The records of metadata nodes, by the layouts in codes_node.go.

import (
	"math"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/mdschema"
	"github.com/lithe/lithe/ir/internal/reading"
)

func (r *reader) defineNodes() {
	drafts := make([]*ir.MDNode, len(r.nodes))
	for i, pending := range r.nodes {
		r.record, drafts[i] = pending.record, pending.draft
		r.defineNode(pending.draft, &drafts)
	}
	r.ctx.FinishDrafts(drafts)
}

// defineNode adds to drafts any node that has no record of its own.
func (r *reader) defineNode(draft *ir.MDNode, drafts *[]*ir.MDNode) {
	if r.Code == mdTuple || r.Code == mdDistinctTuple {
		draft.Define(ir.MDTuple, r.Code == mdDistinctTuple, r.restAsMetadata(r.mdBuffer[:0]))
		return
	}
	kind, ok := nodeKindOf(r.Code)
	if !ok {
		r.failUnknown("metadata")
	}
	marks, layout := r.next(), &nodeLayouts[kind]
	if marks&layout.required != layout.required {
		r.fail("a %s has the layout of a release before LLVM %d", kind, oldestLLVM)
	}
	r.sawDebugInfo = true
	r.mdBuffer = append(r.mdBuffer[:0], make([]ir.Metadata, kind.NumFields())...)
	n := nodeBuilder{r, kind, marks}
	for _, index := range nodeFields()[kind] {
		if !r.more() {
			break
		}
		if op := r.next(); index >= 0 {
			r.mdBuffer[index] = n.field(&mdschema.Nodes[kind].Fields[index], op)
		}
	}
	n.complete(drafts)
	if kind != ir.DICompositeType || !r.defineODRType(draft) {
		draft.Define(kind, marks&nodeIsDistinct != 0, r.mdBuffer)
	}
}

func (r *reader) restAsMetadata(operands []ir.Metadata) []ir.Metadata {
	for _, op := range r.rest() {
		operands = append(operands, r.metadataOrNull(op))
	}
	return operands
}

// defineODRType reports whether the composite type in mdBuffer falls under the one-definition rule.
func (r *reader) defineODRType(draft *ir.MDNode) bool {
	id := reading.Identifier(r.mdBuffer)
	if id == nil || r.opts.AsWritten {
		return false
	}
	types := r.odrTypes
	if r.concurrent { // A type that only one function uses is in that function's block.
		if types[id] != nil {
			r.needOrder()
		}
		types = r.ownODRTypes
	}
	return types.Define(r.ctx, draft, r.mdBuffer) != nil
}

// nodeBuilder fills the reader's mdBuffer with the operands of a specialized node, in the canonical form of mdschema.
type nodeBuilder struct {
	*reader
	kind  ir.MDKind
	marks uint64
}

func (n nodeBuilder) field(field *mdschema.Field, op uint64) ir.Metadata {
	switch field.Type {
	case mdschema.Ref, mdschema.ExprBound:
		return n.metadataOrNull(op)
	case mdschema.String:
		s, ok := n.metadataOrNull(op).(*ir.MDString)
		n.check(ok || op == 0, "expected a metadata string")
		if !ok || s.Text() == "" && !field.KeepsEmpty {
			return nil
		}
		return s
	case mdschema.Size, mdschema.Bound:
		if field.Type == mdschema.Bound || n.marks&nodeLayouts[n.kind].sizesAreMetadata != 0 {
			return n.numbers.SizeOrBound(n.ctx, field, n.metadataOrNull(op))
		}
	case mdschema.Int:
		op = uint64(int32(op))
	case mdschema.Bool:
		op = min(op, 1)
	case mdschema.Uint:
		op &= 1<<field.Bits - 1
	}
	return n.numbers.Field(n.ctx, field, op)
}

func (n nodeBuilder) operand(name string) *ir.Metadata { return &n.mdBuffer[n.kind.Field(name)] }

func (n nodeBuilder) number(name string) uint64 { return reading.NumberOf(*n.operand(name)) }

func (n nodeBuilder) set(name string, op uint64) {
	*n.operand(name) = n.field(&mdschema.Nodes[n.kind].Fields[n.kind.Field(name)], op)
}

// setPrinted sets a number that is printed even if it is 0.
func (n nodeBuilder) setPrinted(name string, number uint64) {
	*n.operand(name) = n.numbers.Int(n.ctx, number)
}

// at returns an operand of the record, or 0 if an older producer stops before it.
func (n nodeBuilder) at(i int) uint64 {
	if i >= len(n.Ops) {
		return 0
	}
	return n.Ops[i]
}

// complete decodes what the layout leaves to code.
func (n nodeBuilder) complete(drafts *[]*ir.MDNode) {
	switch n.kind {
	case ir.DILocation:
		*n.operand("scope") = n.metadataByID(n.at(locationScopeAt))
	case ir.DIExpression:
		for _, element := range n.rest() {
			n.mdBuffer = append(n.mdBuffer, n.numbers.Int(n.ctx, element))
		}
	case ir.GenericDINode:
		if n.more() {
			list := n.ctx.DraftNode()
			list.Define(ir.MDTuple, false, n.restAsMetadata(nil))
			*n.operand("operands"), *drafts = list, append(*drafts, list)
		}
	case ir.DIEnumerator:
		value := n.nextWideInt(n.width(n.at(enumeratorWidthAt)), uint64(n.left()))
		*n.operand("value") = ir.MDValueOf(n.ctx.ConstInt(value))
		n.set("isUnsigned", n.marks&enumeratorIsUnsigned)
	case ir.DIFixedPointType:
		n.completeFixedPoint()
	case ir.DIDerivedType:
		n.set("dwarfAddressSpace", n.at(derivedSpaceAt)-1) // 0 wraps to the number that stands for none.
		n.unpackPtrAuth(n.at(derivedPtrAuthAt))
	case ir.DICompileUnit:
		if language := n.at(unitLanguageAt); language&languageIsName != 0 {
			n.setPrinted("sourceLanguageName", language&math.MaxUint16)
		} else {
			n.setPrinted("language", language&math.MaxUint16)
		}
	case ir.DISubprogram:
		if n.number("spFlags")&mdschema.SPVirtuality != 0 {
			n.setPrinted("virtualIndex", n.number("virtualIndex"))
		}
	case ir.DINamespace:
		n.set("exportSymbols", n.marks&namespaceExportsSymbols)
	case ir.DILabel:
		n.set("isArtificial", n.marks&labelIsArtificial)
	}
}

// completeFixedPoint reads two integers, each after an operand with its count of words and its width.
func (n nodeBuilder) completeFixedPoint() {
	const signedFixed = 0x0d // DW_ATE_signed_fixed
	for _, name := range [...]string{"numerator", "denominator"} {
		shape := n.next()
		value := n.nextWideInt(n.width(shape&math.MaxUint32), shape>>32)
		if value.Width() < 64 && n.number("encoding") != signedFixed { // The printer takes these fields to be signed.
			value = value.ZExt(64)
		}
		if n.number("kind") == mdschema.Rational {
			*n.operand(name), *n.operand("factor") = ir.MDValueOf(n.ctx.ConstInt(value)), nil
		}
	}
}

func (n nodeBuilder) unpackPtrAuth(packed uint64) {
	if packed == 0 {
		return
	}
	for _, field := range ptrAuthFields {
		if value := packed & (1<<field.bits - 1); field.bits == 1 {
			n.setPrinted(field.name, value)
		} else {
			n.set(field.name, value)
		}
		packed >>= field.bits
	}
}
