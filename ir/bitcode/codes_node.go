package bitcode

import (
	"strings"
	"sync"

	"github.com/lithe/lithe/ir"
)

// nodeLayout is the record for one kind of specialized node. Its first operand has the bit nodeIsDistinct,
// and above it bits that tell the layouts of different producers apart.
type nodeLayout struct {
	code uint64
	// marks are the bits of the first operand that are always written. Every readable producer sets the required ones.
	marks, required uint64
	// sizesAreMetadata is the mark that says so. Before LLVM 21, sizes and offsets are plain numbers.
	sizesAreMetadata uint64
	// fields names the operands after the first. An older producer may stop early. A "-" is not a field of the node
	// as it stands; it is left to code for that kind of node.
	fields string
}

const nodeIsDistinct = 1

// The marks that hold a field.
const (
	enumeratorIsUnsigned    = 2
	namespaceExportsSymbols = 2
	labelIsArtificial       = 2
)

// languageIsName marks a compile unit's language as a sourceLanguageName.
const languageIsName = 1 << 63

// macinfoStartFile is the type of every DIMacroFile.
const macinfoStartFile = 3

// ptrAuthFields are packed into one operand of a derived type, from the lowest bit.
var ptrAuthFields = [...]struct {
	name string
	bits uint64
}{
	{"ptrAuthKey", 4}, {"ptrAuthIsAddressDiscriminated", 1}, {"ptrAuthExtraDiscriminator", 16},
	{"ptrAuthIsaPointer", 1}, {"ptrAuthAuthenticatesNullValues", 1},
}

var nodeLayouts = [...]nodeLayout{
	ir.DILocation:        {code: 7, fields: "line column - inlinedAt isImplicitCode atomGroup atomRank"},
	ir.DIExpression:      {code: 29, marks: 6, required: 6},
	ir.DIAssignID:        {code: 47},
	ir.GenericDINode:     {code: 12, fields: "tag - header"},
	ir.DISubrange:        {code: 13, marks: 4, required: 4, fields: "count lowerBound upperBound stride"},
	ir.DIGenericSubrange: {code: 45, fields: "count lowerBound upperBound stride"},
	ir.DISubrangeType: {code: 48, sizesAreMetadata: 2,
		fields: "name file line scope size align flags baseType lowerBound upperBound stride bias"},
	ir.DIEnumerator: {code: 14, marks: 4, required: 4, fields: "- name"},
	ir.DIBasicType: {code: 15, sizesAreMetadata: 2,
		fields: "tag name size align encoding flags num_extra_inhabitants dataSize"},
	ir.DIFixedPointType: {code: 49, sizesAreMetadata: 2, fields: "tag name size align encoding flags kind factor"},
	ir.DIStringType: {code: 41, sizesAreMetadata: 2,
		fields: "tag name stringLength stringLengthExpression stringLocationExpression size align encoding"},
	ir.DIDerivedType: {code: 17, sizesAreMetadata: 2,
		fields: "tag name file line scope baseType size align offset flags extraData - annotations -"},
	ir.DICompositeType: {code: 18, marks: 2, sizesAreMetadata: 4,
		fields: `tag name file line scope baseType size align offset flags elements runtimeLang vtableHolder
			templateParams identifier discriminator dataLocation associated allocated rank annotations
			num_extra_inhabitants specification enumKind bitStride`},
	ir.DISubroutineType: {code: 19, marks: 2, fields: "flags types cc"},
	ir.DIFile:           {code: 16, fields: "filename directory checksumkind checksum source"},
	ir.DICompileUnit: {code: 20,
		fields: `- file producer isOptimized flags runtimeVersion splitDebugFilename emissionKind enums retainedTypes
			- globals imports dwoId macros splitDebugInlining debugInfoForProfiling nameTableKind rangesBaseAddress
			sysroot sdk sourceLanguageVersion`},
	ir.DISubprogram: {code: 21, marks: 6, required: 6,
		fields: `scope name linkageName file line type scopeLine containingType spFlags virtualIndex flags unit
			templateParams declaration retainedNodes thisAdjustment thrownTypes annotations targetFuncName
			keyInstructions`},
	ir.DILexicalBlock:           {code: 22, fields: "scope file line column"},
	ir.DILexicalBlockFile:       {code: 23, fields: "scope file discriminator"},
	ir.DINamespace:              {code: 24, fields: "scope name"},
	ir.DICommonBlock:            {code: 44, fields: "scope declaration name file line"},
	ir.DIMacro:                  {code: 33, fields: "type line name value"},
	ir.DIMacroFile:              {code: 34, fields: "- line file nodes"},
	ir.DIModule:                 {code: 32, fields: "file scope name configMacros includePath apinotes line isDecl"},
	ir.DITemplateTypeParameter:  {code: 25, fields: "name type defaulted"},
	ir.DITemplateValueParameter: {code: 26, fields: "tag name type defaulted value"},
	ir.DIGlobalVariable: {code: 27, marks: 4, required: 4,
		fields: `scope name linkageName file line type isLocal isDefinition declaration templateParams align
			annotations`},
	ir.DILocalVariable: {code: 28, marks: 2, required: 2,
		fields: "scope name file line type arg flags align annotations"},
	ir.DILabel:                    {code: 40, fields: "scope name file line column coroSuspendIdx"},
	ir.DIGlobalVariableExpression: {code: 37, fields: "var expr"},
	ir.DIObjCProperty:             {code: 30, fields: "name file line setter getter attributes type"},
	ir.DIImportedEntity:           {code: 31, fields: "tag scope entity line name file elements"},
}

// Where the operands marked "-" stand in their records.
const (
	locationScopeAt   = 3 // never null, so it has no 1 added
	enumeratorWidthAt = 1
	derivedSpaceAt    = 12 // plus 1, or 0
	derivedPtrAuthAt  = 14
	unitLanguageAt    = 1
	macroFileTypeAt   = 1
)

// nodeFields returns, for each kind, the index in the node of each of its layout's fields; -1 for a "-".
var nodeFields = sync.OnceValue(func() [][]int {
	all := make([][]int, len(nodeLayouts))
	for kind, layout := range &nodeLayouts {
		for name := range strings.FieldsSeq(layout.fields) {
			all[kind] = append(all[kind], ir.MDKind(kind).Field(name))
		}
	}
	return all
})

func nodeKindOf(code uint64) (ir.MDKind, bool) {
	for kind := range nodeLayouts {
		if nodeLayouts[kind].code == code {
			return ir.MDKind(kind), code != 0
		}
	}
	return ir.MDTuple, false
}
