; One malformed debug node on each declaration. Dropping the debug information would keep them, so they are errors.
; RUN: not opt -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=error:

; CHECK: error: the field "file" of a DIDerivedType holds the wrong kind
declare !node !DIDerivedType(tag: DW_TAG_typedef, baseType: null, file: !0) void @n0()

; CHECK: error: the field "types" of a DISubroutineType holds the wrong kind
declare !node !DISubroutineType(types: !{!1}) void @n1()

; CHECK: error: the field "size" of a DIBasicType holds the wrong kind
declare !node !DIBasicType(size: !"long") void @n2()

; CHECK: error: the field "count" of a DISubrange holds the wrong kind
declare !node !DISubrange(count: !0) void @n3()

; CHECK: error: the field "nodes" of a DIMacroFile holds the wrong kind
declare !node !DIMacroFile(file: !1, nodes: !{!0}) void @n4()

; CHECK: error: the field "templateParams" of a DISubprogram holds the wrong kind
declare !node !DISubprogram(templateParams: !{!0}, spFlags: 0) void @n5()

; CHECK: error: the scope must be in the definition of a subprogram
declare !node !DILexicalBlock(scope: !DISubprogram(spFlags: 0)) void @n6()

; CHECK: error: a DILocation cannot be reached from this attachment
declare !node !{!DILocation(scope: !1)} void @n7()

; CHECK: error: the DIExpression is malformed
declare !node !{!DIExpression(DW_OP_plus_uconst)} void @n8()

; CHECK: error: a DIGenericSubrange needs a lower bound and a stride
declare !node !DIGenericSubrange(count: 1) void @n9()

; CHECK: error: a DIBasicType cannot have this tag
declare !node !DIBasicType(tag: DW_TAG_member) void @n10()

; CHECK: error: a DIStringType cannot have this tag
declare !node !DIStringType(tag: DW_TAG_member) void @n11()

; CHECK: error: a DIDerivedType cannot have this tag
declare !node !DIDerivedType(tag: DW_TAG_variable, baseType: null) void @n12()

; CHECK: error: a DICompositeType cannot have this tag
declare !node !DICompositeType(tag: DW_TAG_member) void @n13()

; CHECK: error: a DIImportedEntity cannot have this tag
declare !node !DIImportedEntity(tag: DW_TAG_member, scope: !1) void @n14()

; CHECK: error: a DITemplateValueParameter cannot have this tag
declare !node !DITemplateValueParameter(tag: DW_TAG_member, value: i8 0) void @n15()

; CHECK: error: a GenericDINode needs a tag
declare !node !GenericDINode(tag: 0) void @n16()

; CHECK: error: a DIFixedPointType needs a fixed-point encoding
declare !node !DIFixedPointType(encoding: DW_ATE_float) void @n17()

; CHECK: error: only a pointer or a reference has a dwarfAddressSpace
declare !node !DIDerivedType(tag: DW_TAG_typedef, baseType: null, dwarfAddressSpace: 1) void @n18()

; CHECK: error: a pointer to a member needs the type of its class
declare !node !DIDerivedType(tag: DW_TAG_ptr_to_member_type, baseType: null, extraData: !1) void @n19()

; CHECK: error: the extraData of a member must be
declare !node !DIDerivedType(tag: DW_TAG_member, baseType: null, extraData: !1) void @n20()

; CHECK: error: a set must be of an ordinal type
declare !node !DIDerivedType(tag: DW_TAG_set_type, baseType: !0) void @n21()

; CHECK: error: an array type needs a base type
declare !node !DICompositeType(tag: DW_TAG_array_type) void @n22()

; CHECK: error: only an array type has the field "rank"
declare !node !DICompositeType(tag: DW_TAG_union_type, rank: 1) void @n23()

; CHECK: error: a vector type must have one subrange
declare !node !DICompositeType(tag: DW_TAG_array_type, baseType: !0, flags: DIFlagVector) void @n24()

; CHECK: error: a node cannot be both kinds of reference
declare !node !DISubroutineType(types: null, flags: DIFlagLValueReference | DIFlagRValueReference) void @n25()

; CHECK: error: the checksum does not have the hexadecimal digits
declare !node !DIFile(filename: "a", directory: "", checksumkind: CSK_MD5, checksum: "00") void @n26()

; CHECK: error: a subprogram with a line needs a file
declare !node !DISubprogram(line: 1, spFlags: 0) void @n27()

; CHECK: error: the declaration of a subprogram must be one
declare !node !DISubprogram(declaration: !0, spFlags: 0) void @n28()

; CHECK: error: the definition of a DIGlobalVariable needs a type
declare !node !DIGlobalVariable(name: "g") void @n29()

; CHECK: error: a fragment must be a proper part of its variable
declare !node !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "g", type: !DIDerivedType(tag: DW_TAG_typedef, baseType: !0)), expr: !DIExpression(DW_OP_LLVM_fragment, 8, 32)) void @n30()

; CHECK: error: a common block must be declared by a DIGlobalVariable
declare !node !DICommonBlock(scope: null, declaration: !0) void @n31()

; CHECK: error: a DIMacro must define or undefine
declare !node !DIMacro(type: DW_MACINFO_start_file, name: "M") void @n32()

; CHECK: error: this node needs a name
declare !node !DIModule(scope: null, name: "") void @n33()

!0 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!1 = !DIFile(filename: "a.c", directory: "")
