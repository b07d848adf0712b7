package ir

import "github.com/lithe/lithe/ir/internal/mdschema"

// MDKind tells a plain metadata tuple from each specialized node.
//
// A specialized node has one operand for each field, in the order in which the fields are printed.
// A field that is not printed is nil. DIExpression and DIArgList have no fields: their operands are their elements.
type MDKind uint8

// The kinds of metadata node, named as in the text.
const (
	MDTuple MDKind = iota
	DILocation
	DIExpression
	DIArgList
	DIAssignID
	GenericDINode
	DISubrange
	DIGenericSubrange
	DISubrangeType
	DIEnumerator
	DIBasicType
	DIFixedPointType
	DIStringType
	DIDerivedType
	DICompositeType
	DISubroutineType
	DIFile
	DICompileUnit
	DISubprogram
	DILexicalBlock
	DILexicalBlockFile
	DINamespace
	DICommonBlock
	DIMacro
	DIMacroFile
	DIModule
	DITemplateTypeParameter
	DITemplateValueParameter
	DIGlobalVariable
	DILocalVariable
	DILabel
	DIGlobalVariableExpression
	DIObjCProperty
	DIImportedEntity
)

// String returns the name that follows "!" in the text. It is empty for MDTuple.
func (k MDKind) String() string { return mdschema.Nodes[k].Name }

// NumFields returns the number of operands of a specialized node of this kind.
func (k MDKind) NumFields() int { return len(mdschema.Nodes[k].Fields) }

// Field returns the index of the operand that holds the named field, or -1.
func (k MDKind) Field(name string) int {
	fields := mdschema.Nodes[k].Fields
	for i := range fields {
		if fields[i].Name == name {
			return i
		}
	}
	return -1
}

// LookupMDKind returns the specialized kind with the given name, such as "DILocation".
func LookupMDKind(name string) (MDKind, bool) {
	for k := 1; k < len(mdschema.Nodes); k++ {
		if mdschema.Nodes[k].Name == name {
			return MDKind(k), true
		}
	}
	return MDTuple, false
}
