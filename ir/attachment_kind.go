package ir

// AttachmentKind names the role of attached metadata, such as !tbaa. Attachments are printed in this order.
type AttachmentKind uint32

// The kinds that every context has. [Context.AttachmentKind] adds others.
const (
	MDDbg AttachmentKind = iota
	MDTBAA
	MDProf
	MDFPMath
	MDRange
	MDTBAAStruct
	MDInvariantLoad
	MDAliasScope
	MDNoAlias
	MDNonTemporal
	MDParallelLoopAccess
	MDNonNull
	MDDereferenceable
	MDDereferenceableOrNull
	MDMakeImplicit
	MDUnpredictable
	MDInvariantGroup
	MDAlign
	MDLoop
	MDType
	MDSectionPrefix
	MDAbsoluteSymbol
	MDAssociated
	MDCallees
	MDIrrLoop
	MDAccessGroup
	MDCallback
	MDPreserveAccessIndex
	MDVCallVisibility
	MDNoUndef
	MDAnnotation
	MDNoSanitize
	MDFuncSanitize
	MDExclude
	MDMemProf
	MDCallsite
	MDKCFIType
	MDPCSections
	MDAssignID
	MDCoroOutsideFrame
	MDMMRA
	MDNoAliasAddrSpace
	MDCalleeType
	MDNoFree
	MDCaptures
	MDAllocToken
	MDImplicitRef
)

var fixedAttachmentNames = [...]string{
	MDDbg:                   "dbg",
	MDTBAA:                  "tbaa",
	MDProf:                  "prof",
	MDFPMath:                "fpmath",
	MDRange:                 "range",
	MDTBAAStruct:            "tbaa.struct",
	MDInvariantLoad:         "invariant.load",
	MDAliasScope:            "alias.scope",
	MDNoAlias:               "noalias",
	MDNonTemporal:           "nontemporal",
	MDParallelLoopAccess:    "llvm.mem.parallel_loop_access",
	MDNonNull:               "nonnull",
	MDDereferenceable:       "dereferenceable",
	MDDereferenceableOrNull: "dereferenceable_or_null",
	MDMakeImplicit:          "make.implicit",
	MDUnpredictable:         "unpredictable",
	MDInvariantGroup:        "invariant.group",
	MDAlign:                 "align",
	MDLoop:                  "llvm.loop",
	MDType:                  "type",
	MDSectionPrefix:         "section_prefix",
	MDAbsoluteSymbol:        "absolute_symbol",
	MDAssociated:            "associated",
	MDCallees:               "callees",
	MDIrrLoop:               "irr_loop",
	MDAccessGroup:           "llvm.access.group",
	MDCallback:              "callback",
	MDPreserveAccessIndex:   "llvm.preserve.access.index",
	MDVCallVisibility:       "vcall_visibility",
	MDNoUndef:               "noundef",
	MDAnnotation:            "annotation",
	MDNoSanitize:            "nosanitize",
	MDFuncSanitize:          "func_sanitize",
	MDExclude:               "exclude",
	MDMemProf:               "memprof",
	MDCallsite:              "callsite",
	MDKCFIType:              "kcfi_type",
	MDPCSections:            "pcsections",
	MDAssignID:              "DIAssignID",
	MDCoroOutsideFrame:      "coro.outside.frame",
	MDMMRA:                  "mmra",
	MDNoAliasAddrSpace:      "noalias.addrspace",
	MDCalleeType:            "callee_type",
	MDNoFree:                "nofree",
	MDCaptures:              "captures",
	MDAllocToken:            "alloc_token",
	MDImplicitRef:           "implicit.ref",
}

// AttachmentKind returns the kind with that name, and adds it if it is new.
func (c *Context) AttachmentKind(name string) AttachmentKind {
	for kind, fixed := range &fixedAttachmentNames {
		if name == fixed {
			return AttachmentKind(kind)
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	kind, ok := c.attachmentKinds[name]
	if !ok {
		if c.attachmentKinds == nil {
			c.attachmentKinds = map[string]AttachmentKind{}
		}
		kind = AttachmentKind(len(fixedAttachmentNames) + len(c.attachmentNames))
		c.attachmentKinds[name] = kind
		c.attachmentNames = append(c.attachmentNames, name)
	}
	return kind
}

// AttachmentName returns the name of a kind, without the "!".
func (c *Context) AttachmentName(kind AttachmentKind) string {
	if int(kind) < len(fixedAttachmentNames) {
		return fixedAttachmentNames[kind]
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.attachmentNames[int(kind)-len(fixedAttachmentNames)]
}
