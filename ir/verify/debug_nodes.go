package verify

// What each kind of debug node may hold.

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/mdschema"
)

// kindSet is a set of kinds of node, and of two sorts of operand that are not nodes.
type kindSet uint64

const (
	constants kindSet = 1 << 62 // numbers and other constants
	texts     kindSet = 1 << 63

	types kindSet = 1<<ir.DIBasicType | 1<<ir.DIFixedPointType | 1<<ir.DIStringType | 1<<ir.DIDerivedType |
		1<<ir.DICompositeType | 1<<ir.DISubroutineType | 1<<ir.DISubrangeType
	localScopes kindSet = 1<<ir.DISubprogram | 1<<ir.DILexicalBlock | 1<<ir.DILexicalBlockFile
	scopes              = types | localScopes | 1<<ir.DIFile | 1<<ir.DICompileUnit | 1<<ir.DINamespace |
		1<<ir.DICommonBlock | 1<<ir.DIModule
	computed   kindSet = 1<<ir.DILocalVariable | 1<<ir.DIGlobalVariable | 1<<ir.DIExpression
	macros     kindSet = 1<<ir.DIMacro | 1<<ir.DIMacroFile
	tuples     kindSet = 1 << ir.MDTuple
	anything           = ^kindSet(0)
	debugNodes         = anything &^ (constants | texts | tuples | macros | 1<<ir.DILocation | 1<<ir.DIExpression |
		1<<ir.DIGlobalVariableExpression | 1<<ir.DIAssignID)
)

func (s kindSet) has(md ir.Metadata) bool {
	if kind, ok := kindOf(md); ok {
		return s&(1<<kind) != 0
	}
	if isString(md) {
		return s&texts != 0
	}
	return md != nil && s&constants != 0
}

// allowedIn returns what a field may hold and, if that is a tuple, what the tuple may hold.
func allowedIn(kind ir.MDKind, name string) (direct, elements kindSet) {
	if kind == ir.DIModule || kind == ir.DIImportedEntity && name == "file" {
		return anything, 0
	}
	switch name {
	case "file":
		return 1 << ir.DIFile, 0
	case "scope":
		return allowedScopes(kind), 0
	case "type":
		if kind == ir.DISubprogram {
			return 1 << ir.DISubroutineType, 0
		}
		if kind == ir.DILocalVariable {
			return types &^ (1 << ir.DISubroutineType), 0
		}
		return types, 0
	case "baseType", "vtableHolder", "containingType":
		return types, 0
	case "inlinedAt":
		return 1 << ir.DILocation, 0
	case "unit":
		return 1 << ir.DICompileUnit, 0
	case "var":
		return 1 << ir.DIGlobalVariable, 0
	case "expr":
		return 1 << ir.DIExpression, 0
	case "entity":
		return debugNodes, 0
	case "count", "lowerBound", "upperBound", "stride", "bias":
		if kind == ir.DISubrangeType {
			return constants | computed | 1<<ir.DIDerivedType, 0
		}
		return constants | computed, 0
	case "size":
		if kind == ir.DIBasicType {
			return constants, 0
		}
		return constants | computed, 0
	case "discriminator":
		return 1 << ir.DIDerivedType, 0
	}
	return tuples, allowedInList(name)
}

func allowedScopes(kind ir.MDKind) kindSet {
	switch kind {
	case ir.DILocation, ir.DILexicalBlock, ir.DILexicalBlockFile, ir.DILocalVariable, ir.DILabel:
		return localScopes
	}
	return scopes
}

// allowedInList returns 0 for a field that is not a list with rules.
func allowedInList(name string) kindSet {
	switch name {
	case "types", "thrownTypes":
		return types
	case "templateParams":
		return 1<<ir.DITemplateTypeParameter | 1<<ir.DITemplateValueParameter
	case "enums":
		return 1 << ir.DICompositeType
	case "retainedTypes":
		return types | 1<<ir.DISubprogram
	case "globals":
		return 1 << ir.DIGlobalVariableExpression
	case "imports":
		return 1 << ir.DIImportedEntity
	case "macros", "nodes":
		return macros
	case "retainedNodes":
		return 1<<ir.DILocalVariable | 1<<ir.DILabel | 1<<ir.DIImportedEntity
	case "elements":
		return anything
	}
	return 0
}

func (v *verifier) references(n *ir.MDNode) {
	schema := &mdschema.Nodes[n.Kind()]
	for _, i := range schema.Refs {
		operand, name := n.Operand(int(i)), schema.Fields[i].Name
		if operand == nil {
			continue
		}
		direct, elements := allowedIn(n.Kind(), name)
		isAnyList := direct == tuples && elements == 0
		isUnchecked := name == "elements" && n.Kind() != ir.DICompositeType ||
			name == "templateParams" && n.Kind() == ir.DIGlobalVariable
		if isAnyList || isUnchecked {
			continue // LLVM accepts anything there.
		}
		valid := direct.has(operand)
		if valid && elements != 0 {
			valid = every(n.NodeAt(int(i)), 0, func(list *ir.MDNode, j int) bool {
				return elements.has(list.Operand(j)) || list.Operand(j) == nil && name == "types"
			})
		}
		if !valid {
			v.failf("the field %q of a %s holds the wrong kind of metadata", name, n.Kind())
		}
	}
}

func (v *verifier) specializedNode(n *ir.MDNode) {
	v.references(n)
	switch n.Kind() {
	case ir.DILocation, ir.DILexicalBlock, ir.DILexicalBlockFile:
		scope := nodeField(n, "scope")
		v.require(isLocalScope(scope) && (!is(scope, ir.DISubprogram) || isDefinition(scope)),
			"the scope must be in the definition of a subprogram")
	case ir.DIExpression:
		v.require(mdschema.ValidExpression(n.Ints()), "the DIExpression is malformed")
	case ir.DIAssignID:
		v.require(n.IsDistinct(), "a DIAssignID must be distinct")
	case ir.DISubrange, ir.DIGenericSubrange:
		v.subrange(n)
	case ir.DIBasicType:
		v.require(hasTag(n, "", "base_type", "unspecified_type", "string_type"), "a DIBasicType cannot have this tag")
	case ir.DIDerivedType:
		v.derivedType(n)
	case ir.DICompositeType:
		v.compositeType(n)
	case ir.DIFile:
		v.checksum(n)
	case ir.DICompileUnit:
		v.compileUnit(n)
	case ir.DISubprogram:
		v.subprogram(n)
	case ir.DIGlobalVariable:
		v.require(field(n, "type") != nil || intField(n, "isDefinition") == 0,
			"the definition of a DIGlobalVariable needs a type")
		v.require(field(n, "declaration") == nil || is(field(n, "declaration"), ir.DIDerivedType),
			"the declaration of a DIGlobalVariable must be a member")
	case ir.DIGlobalVariableExpression:
		v.require(field(n, "var") != nil, "a DIGlobalVariableExpression needs a variable")
		v.fragment(nodeField(n, "var"), nodeField(n, "expr"))
	case ir.DIImportedEntity:
		v.require(hasTag(n, "imported_module", "imported_declaration"), "a DIImportedEntity cannot have this tag")
	case ir.DITemplateValueParameter:
		v.require(hasTag(n, "", "template_value_parameter", "GNU_template_template_param",
			"GNU_template_parameter_pack"), "a DITemplateValueParameter cannot have this tag")
	default:
		v.rareNode(n)
	}
}

func (v *verifier) rareNode(n *ir.MDNode) {
	switch n.Kind() {
	case ir.GenericDINode:
		v.require(intField(n, "tag") != 0, "a GenericDINode needs a tag")
	case ir.DIStringType:
		v.require(hasTag(n, "", "string_type"), "a DIStringType cannot have this tag")
	case ir.DIFixedPointType:
		v.require(strings.HasSuffix(mdschema.Encoding.Enum().Name(intField(n, "encoding")), "_fixed"),
			"a DIFixedPointType needs a fixed-point encoding")
	case ir.DISubroutineType:
		v.referenceFlags(n)
	case ir.DICommonBlock:
		v.require(field(n, "declaration") == nil || is(field(n, "declaration"), ir.DIGlobalVariable),
			"a common block must be declared by a DIGlobalVariable")
	case ir.DIMacro:
		kind := mdschema.Macinfo.Enum().Name(intField(n, "type"))
		v.require(kind == "DW_MACINFO_define" || kind == "DW_MACINFO_undef", "a DIMacro must define or undefine")
		fallthrough
	case ir.DIModule:
		v.require(n.StringAt(n.Field("name")) != "", "this node needs a name")
	}
}

// hasTag takes names without "DW_TAG_". The empty name stands for the node's default tag.
func hasTag(n *ir.MDNode, names ...string) bool {
	if field(n, "tag") == nil {
		return slices.Contains(names, "")
	}
	name, known := strings.CutPrefix(mdschema.Tag.Enum().Name(intField(n, "tag")), "DW_TAG_")
	return known && slices.Contains(names, name)
}

func hasFlag(n *ir.MDNode, name string) bool {
	flag, _ := mdschema.DIFlags.Enum().Value(name)
	return intField(n, "flags")&flag != 0
}

func isDefinition(subprogram *ir.MDNode) bool {
	return intField(subprogram, "spFlags")&mdschema.SPDefinition != 0
}

func (v *verifier) subrange(n *ir.MDNode) {
	v.require(field(n, "count") == nil || field(n, "upperBound") == nil,
		"a subrange cannot have both a count and an upper bound")
	v.require(int64(intField(n, "count")) >= -1, "the count of a subrange cannot be below -1")
	v.require(n.Kind() == ir.DISubrange || field(n, "lowerBound") != nil && field(n, "stride") != nil,
		"a DIGenericSubrange needs a lower bound and a stride")
}

func (v *verifier) derivedType(n *ir.MDNode) {
	pointer := hasTag(n, "pointer_type", "reference_type", "rvalue_reference_type")
	qualifier := hasTag(n, "const_type", "immutable_type", "volatile_type", "restrict_type", "atomic_type",
		"LLVM_ptrauth_type")
	member := hasTag(n, "member", "inheritance", "friend") || hasTag(n, "variable") && hasFlag(n, "DIFlagStaticMember")
	other := hasTag(n, "typedef", "ptr_to_member_type", "set_type", "template_alias")
	v.require(pointer || qualifier || member || other, "a DIDerivedType cannot have this tag")
	v.require(pointer || field(n, "dwarfAddressSpace") == nil, "only a pointer or a reference has a dwarfAddressSpace")
	if extra := field(n, "extraData"); extra != nil && hasTag(n, "ptr_to_member_type") {
		v.require(types.has(extra), "a pointer to a member needs the type of its class")
	} else if extra != nil && hasTag(n, "member", "inheritance", "variable") {
		v.require((constants | texts | tuples | 1<<ir.DIObjCProperty).has(extra),
			"the extraData of a member must be a constant, a string, a tuple or a property")
	}
	if base := nodeField(n, "baseType"); base != nil && hasTag(n, "set_type") {
		v.require(isOrdinal(base), "a set must be of an ordinal type")
	}
}

func isOrdinal(t *ir.MDNode) bool {
	if !is(t, ir.DIBasicType) {
		return is(t, ir.DISubrangeType) || hasTag(t, "enumeration_type")
	}
	encoding := mdschema.Encoding.Enum().Name(intField(t, "encoding"))
	return encoding == "DW_ATE_boolean" || strings.Contains(encoding, "signed") && !strings.HasSuffix(encoding, "fixed")
}

func (v *verifier) compositeType(n *ir.MDNode) {
	array := hasTag(n, "array_type")
	record := hasTag(n, "structure_type", "union_type", "class_type", "variant_part", "variant")
	v.require(array || record || hasTag(n, "enumeration_type", "namelist"), "a DICompositeType cannot have this tag")
	v.require(!array || field(n, "baseType") != nil, "an array type needs a base type")
	for _, name := range [...]string{"dataLocation", "associated", "allocated", "rank"} {
		if !array && field(n, name) != nil {
			v.failf("only an array type has the field %q", name)
		}
	}
	v.require(field(n, "discriminator") == nil || hasTag(n, "variant_part"), "only a variant part has a discriminator")
	v.require(!hasFlag(n, "DIFlagReservedBit4"), "DIFlagReservedBit4 cannot be set")
	v.referenceFlags(n)
	if elements := nodeField(n, "elements"); hasFlag(n, "DIFlagVector") {
		v.require(elements.NumOperands() == 1 && is(elements.Operand(0), ir.DISubrange),
			"a vector type must have one subrange")
	}
}

func (v *verifier) referenceFlags(n *ir.MDNode) {
	v.require(!hasFlag(n, "DIFlagLValueReference") || !hasFlag(n, "DIFlagRValueReference"),
		"a node cannot be both kinds of reference")
}

func (v *verifier) checksum(file *ir.MDNode) {
	if kind := intField(file, "checksumkind"); kind != 0 {
		sum, digits := file.StringAt(file.Field("checksum")), [...]int{1: 32, 2: 40, 3: 64}
		isHex := strings.Trim(sum, "0123456789abcdefABCDEF") == ""
		v.require(kind < uint64(len(digits)) && len(sum) == digits[kind] && isHex,
			"the checksum does not have the hexadecimal digits that its kind calls for")
	}
}

func (v *verifier) compileUnit(n *ir.MDNode) {
	file, retained := nodeField(n, "file"), nodeField(n, "retainedTypes")
	v.require(n.IsDistinct() && file.StringAt(file.Field("filename")) != "",
		"a compile unit must be distinct and name a file")
	v.require(every(nodeField(n, "enums"), 0, func(list *ir.MDNode, i int) bool {
		return hasTag(list.NodeAt(i), "enumeration_type")
	}), "the enums of a compile unit must be enumerations")
	v.require(every(retained, 0, func(list *ir.MDNode, i int) bool {
		return !isDefinition(list.NodeAt(i))
	}), "a compile unit cannot retain a definition")
}

func (v *verifier) subprogram(n *ir.MDNode) {
	v.require(field(n, "file") != nil || intField(n, "line") == 0, "a subprogram with a line needs a file")
	v.referenceFlags(n)
	declaration := field(n, "declaration")
	v.require(declaration == nil || is(declaration, ir.DISubprogram) && !isDefinition(nodeField(n, "declaration")),
		"the declaration of a subprogram must be one that is no definition")
	if isDefinition(n) {
		v.require(n.IsDistinct() && field(n, "unit") != nil,
			"the definition of a subprogram must be distinct and have a unit")
	} else {
		v.require(field(n, "unit") == nil && declaration == nil && !hasFlag(n, "DIFlagAllCallsDescribed"),
			"the declaration of a subprogram cannot have a unit, a declaration or DIFlagAllCallsDescribed")
	}
	v.require(every(nodeField(n, "retainedNodes"), 0, func(list *ir.MDNode, i int) bool {
		return v.subprogramOf(nodeField(list.NodeAt(i), "scope")) == n
	}), "a subprogram can retain only nodes in its own scope")
}
