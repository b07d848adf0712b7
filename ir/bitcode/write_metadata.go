package bitcode

import (
	"math"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/bitstream"
	"github.com/lithe/lithe/ir/internal/mdschema"
)

// writeKinds names the kinds of attachment in their own order, which a reader keeps, and which shows in the text.
func (w *writer) writeKinds() {
	if len(w.kinds.all) == 0 {
		return
	}
	w.Enter(blockMetadataKinds, abbrevWidth)
	for _, kind := range slices.Sorted(slices.Values(w.kinds.all)) {
		w.add(w.kinds.id(kind))
		w.text(kindName, w.ctx.AttachmentName(kind))
	}
	w.Exit()
}

func (w *writer) writeMetadata() {
	if w.numMetadata() == 0 && len(w.module.NamedMetadata()) == 0 {
		return
	}
	w.Enter(blockMetadata, abbrevWidth)
	w.writeStrings()
	for _, v := range w.mdValues.all {
		w.Record(mdValue, w.types.id(v.Type()), w.values.id(v))
	}
	for _, n := range w.nodes {
		w.emit(w.addNodeRecord(n))
	}
	for _, named := range w.module.NamedMetadata() {
		w.text(mdName, named.Name)
		for _, n := range named.Nodes {
			w.add(w.metadataID(n))
		}
		w.emit(mdNamedNodes)
	}
	for id, v := range w.values.all[:w.numGlobals] {
		f, _ := v.(*ir.Function)
		hasBody := f != nil && !f.IsDeclaration() // Its attachments are in its own block.
		if attachments := v.(ir.Global).Sym().Attachments(); len(attachments) > 0 && !hasBody {
			w.add(uint64(id))
			w.addAttachmentIDs(attachments...)
			w.emit(mdGlobalAttachment)
		}
	}
	w.Exit()
}

func (w *writer) addAttachmentIDs(attachments ...ir.Attachment) {
	for _, a := range attachments {
		w.add(w.kinds.id(a.Kind), w.metadataID(a.Node))
	}
}

func (w *writer) writeStrings() {
	if len(w.mdStrings.all) == 0 {
		return
	}
	var lengths bitstream.Writer
	for _, s := range w.mdStrings.all {
		lengths.VBR(uint64(len(s.Text())), stringLengthChunk)
	}
	var blob strings.Builder
	offset, _ := blob.Write(lengths.Bytes())
	for _, s := range w.mdStrings.all {
		blob.WriteString(s.Text())
	}
	layout := w.Define(literal(mdStrings), vbr(6), vbr(6), bitstream.Op{Encoding: bitstream.Blob})
	w.Abbreviated(layout, blob.String(), mdStrings, uint64(len(w.mdStrings.all)), uint64(offset))
}

func (w *writer) addOperandIDs(n *ir.MDNode) {
	for i := range n.NumOperands() {
		w.add(w.metadataIDPlusOne(n.Operand(i)))
	}
}

// addNodeRecord adds the operands of a node, and returns its code.
func (w *writer) addNodeRecord(n *ir.MDNode) uint64 {
	if n.Kind() == ir.MDTuple {
		if w.addOperandIDs(n); n.IsDistinct() {
			return mdDistinctTuple
		}
		return mdTuple
	}
	layout := &nodeLayouts[n.Kind()]
	w.add(layout.marks | layout.sizesAreMetadata | bit(n.IsDistinct())*nodeIsDistinct)
	for _, index := range nodeFields()[n.Kind()] {
		if index < 0 {
			w.add(0)
		} else {
			w.add(w.field(n, index))
		}
	}
	w.completeNodeRecord(n)
	return layout.code
}

func (w *writer) field(n *ir.MDNode, index int) uint64 {
	switch operand := n.Operand(index); {
	case holdsMetadata(n.Kind(), index):
		return w.metadataIDPlusOne(operand)
	case operand == nil:
		return mdschema.Nodes[n.Kind()].Fields[index].Implied()
	}
	return n.IntAt(index)
}

// completeNodeRecord encodes what the layout leaves to code.
func (w *writer) completeNodeRecord(n *ir.MDNode) {
	field := func(name string) uint64 { return w.field(n, n.Field(name)) }
	isSet := func(name string) bool { return n.Operand(n.Field(name)) != nil }
	last := len(w.ops) - 1
	switch n.Kind() {
	case ir.DILocation:
		w.ops[locationScopeAt] = w.metadataID(n.Operand(n.Field("scope")))
	case ir.DIExpression:
		w.add(n.Ints()...)
	case ir.GenericDINode:
		w.addOperandIDs(n.NodeAt(n.Field("operands")))
	case ir.DIEnumerator:
		value, isUnsigned := bigField(n, "value"), field("isUnsigned") != 0
		if isUnsigned && value.Width() == 65 && value.FitsUint64() { // Text gives it a bit for a sign.
			value = value.Trunc(64)
		}
		w.ops[0] |= bit(isUnsigned) * enumeratorIsUnsigned
		w.ops[enumeratorWidthAt] = uint64(value.Width())
		w.addWords(value)
	case ir.DIFixedPointType:
		for _, name := range [...]string{"numerator", "denominator"} {
			value, at := bigField(n, name), len(w.ops)
			w.add(0)
			count := w.addWords(value)
			w.ops[at] = count<<32 | uint64(value.Width())
		}
	case ir.DIDerivedType:
		w.ops[derivedSpaceAt] = uint64(uint32(field("dwarfAddressSpace") + 1)) // None wraps to 0.
		for _, part := range slices.Backward(ptrAuthFields[:]) {
			w.ops[derivedPtrAuthAt] = w.ops[derivedPtrAuthAt]<<part.bits | field(part.name)
		}
	case ir.DIFile:
		if !isSet("source") {
			w.ops = w.ops[:last]
		}
	case ir.DICompileUnit:
		if w.ops[unitLanguageAt] = field("language"); isSet("sourceLanguageName") {
			w.ops[unitLanguageAt] = field("sourceLanguageName") | languageIsName
		}
	case ir.DINamespace:
		w.ops[0] |= field("exportSymbols") * namespaceExportsSymbols
	case ir.DIMacroFile:
		w.ops[macroFileTypeAt] = macinfoStartFile
	case ir.DILabel:
		if w.ops[0] |= field("isArtificial") * labelIsArtificial; !isSet("coroSuspendIdx") {
			w.ops[last] = math.MaxUint64
		}
	}
}

// bigField returns a field that holds an integer of any width; if it is absent, 0.
func bigField(n *ir.MDNode, name string) apint.Int {
	if c, ok := n.ConstantAt(n.Field(name)).(*ir.ConstInt); ok {
		return c.Value()
	}
	return apint.New(64, n.IntAt(n.Field(name)))
}
