package ir

// AttrKind names an attribute. The order is the one in which attributes are printed.
type AttrKind uint8

// The attributes.
const (
	AttrNone AttrKind = iota
	AttrAllocAlign
	AttrAllocPtr
	AttrAlwaysInline
	AttrBuiltin
	AttrCold
	AttrConvergent
	AttrCoroOnlyDestroyWhenComplete
	AttrCoroElideSafe
	AttrDeadOnReturn
	AttrDeadOnUnwind
	AttrDisableSanitizerInstrumentation
	AttrFnRetThunkExtern
	AttrHot
	AttrHybridPatchable
	AttrImmArg
	AttrInReg
	AttrInlineHint
	AttrJumpTable
	AttrMinSize
	AttrMustProgress
	AttrNaked
	AttrNest
	AttrNoAlias
	AttrNoBuiltin
	AttrNoCallback
	AttrNoCFCheck
	AttrNoCreateUndefOrPoison
	AttrNoDivergenceSource
	AttrNoDuplicate
	AttrNoExt
	AttrNoFree
	AttrNoImplicitFloat
	AttrNoInline
	AttrNoMerge
	AttrNoProfile
	AttrNoRecurse
	AttrNoRedZone
	AttrNoReturn
	AttrNoSanitizeBounds
	AttrNoSanitizeCoverage
	AttrNoSync
	AttrNoUndef
	AttrNoUnwind
	AttrNonLazyBind
	AttrNonNull
	AttrNullPointerIsValid
	AttrOptForFuzzing
	AttrOptDebug
	AttrOptSize
	AttrOptNone
	AttrPresplitCoroutine
	AttrReadNone
	AttrReadOnly
	AttrReturned
	AttrReturnsTwice
	AttrSignExt
	AttrSafeStack
	AttrSanitizeAddress
	AttrSanitizeAllocToken
	AttrSanitizeHWAddress
	AttrSanitizeMemTag
	AttrSanitizeMemory
	AttrSanitizeNumericalStability
	AttrSanitizeRealtime
	AttrSanitizeRealtimeBlocking
	AttrSanitizeThread
	AttrSanitizeType
	AttrShadowCallStack
	AttrSkipProfile
	AttrSpeculatable
	AttrSpeculativeLoadHardening
	AttrSSP
	AttrSSPReq
	AttrSSPStrong
	AttrStrictFP
	AttrSwiftAsync
	AttrSwiftError
	AttrSwiftSelf
	AttrWillReturn
	AttrWritable
	AttrWriteOnly
	AttrZeroExt
	AttrByRef // from here to AttrSRet: Attr.Type
	AttrByVal
	AttrElementType
	AttrInAlloca
	AttrPreallocated
	AttrSRet
	AttrAlign     // from here to AttrVScaleRange: Attr.Int
	AttrAllocKind // alloc 1, realloc 2, free 4, uninitialized 8, zeroed 16, aligned 32
	AttrAllocSize // size argument << 32 | count argument, which is 0xFFFFFFFF if absent
	AttrCaptures  // see CapturesAttr
	AttrDereferenceable
	AttrDereferenceableOrNull
	AttrMemory    // a MemoryEffects
	AttrNoFPClass // an FPClass
	AttrAlignStack
	AttrUWTable     // sync 1, async 2
	AttrVScaleRange // minimum << 32 | maximum, which is 0 if unbounded
	AttrRange       // Attr.Ranges, one of them
	AttrInitializes // Attr.Ranges
	AttrString      // Attr.Key and Attr.Value
)

type attrPlaces uint8

const (
	onFunction attrPlaces = 1 << iota
	onParam
	onReturn
)

var attrKinds = [AttrString + 1]struct {
	keyword string
	places  attrPlaces
}{
	AttrAllocAlign:                      {"allocalign", onParam},
	AttrAllocPtr:                        {"allocptr", onParam},
	AttrAlwaysInline:                    {"alwaysinline", onFunction},
	AttrBuiltin:                         {"builtin", onFunction},
	AttrCold:                            {"cold", onFunction},
	AttrConvergent:                      {"convergent", onFunction},
	AttrCoroOnlyDestroyWhenComplete:     {"coro_only_destroy_when_complete", onFunction},
	AttrCoroElideSafe:                   {"coro_elide_safe", onFunction},
	AttrDeadOnReturn:                    {"dead_on_return", onParam},
	AttrDeadOnUnwind:                    {"dead_on_unwind", onParam},
	AttrDisableSanitizerInstrumentation: {"disable_sanitizer_instrumentation", onFunction},
	AttrFnRetThunkExtern:                {"fn_ret_thunk_extern", onFunction},
	AttrHot:                             {"hot", onFunction},
	AttrHybridPatchable:                 {"hybrid_patchable", onFunction},
	AttrImmArg:                          {"immarg", onParam},
	AttrInReg:                           {"inreg", onParam | onReturn},
	AttrInlineHint:                      {"inlinehint", onFunction},
	AttrJumpTable:                       {"jumptable", onFunction},
	AttrMinSize:                         {"minsize", onFunction},
	AttrMustProgress:                    {"mustprogress", onFunction},
	AttrNaked:                           {"naked", onFunction},
	AttrNest:                            {"nest", onParam},
	AttrNoAlias:                         {"noalias", onParam | onReturn},
	AttrNoBuiltin:                       {"nobuiltin", onFunction},
	AttrNoCallback:                      {"nocallback", onFunction},
	AttrNoCFCheck:                       {"nocf_check", onFunction},
	AttrNoCreateUndefOrPoison:           {"nocreateundeforpoison", onFunction},
	AttrNoDivergenceSource:              {"nodivergencesource", onFunction},
	AttrNoDuplicate:                     {"noduplicate", onFunction},
	AttrNoExt:                           {"noext", onParam | onReturn},
	AttrNoFree:                          {"nofree", onFunction | onParam},
	AttrNoImplicitFloat:                 {"noimplicitfloat", onFunction},
	AttrNoInline:                        {"noinline", onFunction},
	AttrNoMerge:                         {"nomerge", onFunction},
	AttrNoProfile:                       {"noprofile", onFunction},
	AttrNoRecurse:                       {"norecurse", onFunction},
	AttrNoRedZone:                       {"noredzone", onFunction},
	AttrNoReturn:                        {"noreturn", onFunction},
	AttrNoSanitizeBounds:                {"nosanitize_bounds", onFunction},
	AttrNoSanitizeCoverage:              {"nosanitize_coverage", onFunction},
	AttrNoSync:                          {"nosync", onFunction},
	AttrNoUndef:                         {"noundef", onParam | onReturn},
	AttrNoUnwind:                        {"nounwind", onFunction},
	AttrNonLazyBind:                     {"nonlazybind", onFunction},
	AttrNonNull:                         {"nonnull", onParam | onReturn},
	AttrNullPointerIsValid:              {"null_pointer_is_valid", onFunction},
	AttrOptForFuzzing:                   {"optforfuzzing", onFunction},
	AttrOptDebug:                        {"optdebug", onFunction},
	AttrOptSize:                         {"optsize", onFunction},
	AttrOptNone:                         {"optnone", onFunction},
	AttrPresplitCoroutine:               {"presplitcoroutine", onFunction},
	AttrReadNone:                        {"readnone", onParam},
	AttrReadOnly:                        {"readonly", onParam},
	AttrReturned:                        {"returned", onParam},
	AttrReturnsTwice:                    {"returns_twice", onFunction},
	AttrSignExt:                         {"signext", onParam | onReturn},
	AttrSafeStack:                       {"safestack", onFunction},
	AttrSanitizeAddress:                 {"sanitize_address", onFunction},
	AttrSanitizeAllocToken:              {"sanitize_alloc_token", onFunction},
	AttrSanitizeHWAddress:               {"sanitize_hwaddress", onFunction},
	AttrSanitizeMemTag:                  {"sanitize_memtag", onFunction},
	AttrSanitizeMemory:                  {"sanitize_memory", onFunction},
	AttrSanitizeNumericalStability:      {"sanitize_numerical_stability", onFunction},
	AttrSanitizeRealtime:                {"sanitize_realtime", onFunction},
	AttrSanitizeRealtimeBlocking:        {"sanitize_realtime_blocking", onFunction},
	AttrSanitizeThread:                  {"sanitize_thread", onFunction},
	AttrSanitizeType:                    {"sanitize_type", onFunction},
	AttrShadowCallStack:                 {"shadowcallstack", onFunction},
	AttrSkipProfile:                     {"skipprofile", onFunction},
	AttrSpeculatable:                    {"speculatable", onFunction},
	AttrSpeculativeLoadHardening:        {"speculative_load_hardening", onFunction},
	AttrSSP:                             {"ssp", onFunction},
	AttrSSPReq:                          {"sspreq", onFunction},
	AttrSSPStrong:                       {"sspstrong", onFunction},
	AttrStrictFP:                        {"strictfp", onFunction},
	AttrSwiftAsync:                      {"swiftasync", onParam},
	AttrSwiftError:                      {"swifterror", onParam},
	AttrSwiftSelf:                       {"swiftself", onParam},
	AttrWillReturn:                      {"willreturn", onFunction},
	AttrWritable:                        {"writable", onParam},
	AttrWriteOnly:                       {"writeonly", onParam},
	AttrZeroExt:                         {"zeroext", onParam | onReturn},
	AttrByRef:                           {"byref", onParam},
	AttrByVal:                           {"byval", onParam},
	AttrElementType:                     {"elementtype", onParam},
	AttrInAlloca:                        {"inalloca", onParam},
	AttrPreallocated:                    {"preallocated", onFunction | onParam},
	AttrSRet:                            {"sret", onParam},
	AttrAlign:                           {"align", onParam | onReturn},
	AttrAllocKind:                       {"allockind", onFunction},
	AttrAllocSize:                       {"allocsize", onFunction},
	AttrCaptures:                        {"captures", onParam},
	AttrDereferenceable:                 {"dereferenceable", onParam | onReturn},
	AttrDereferenceableOrNull:           {"dereferenceable_or_null", onParam | onReturn},
	AttrMemory:                          {"memory", onFunction},
	AttrNoFPClass:                       {"nofpclass", onParam | onReturn},
	AttrAlignStack:                      {"alignstack", onFunction | onParam | onReturn},
	AttrUWTable:                         {"uwtable", onFunction},
	AttrVScaleRange:                     {"vscale_range", onFunction},
	AttrRange:                           {"range", onParam | onReturn},
	AttrInitializes:                     {"initializes", onParam},
	AttrString:                          {"", onFunction | onParam | onReturn},
}

// String returns the keyword.
func (k AttrKind) String() string { return attrKinds[k].keyword }

// HasType reports whether the attribute carries a type.
func (k AttrKind) HasType() bool { return k >= AttrByRef && k <= AttrSRet }

// HasInt reports whether the attribute carries a number.
func (k AttrKind) HasInt() bool { return k >= AttrAlign && k <= AttrVScaleRange }

// AllowedAt reports whether the attribute means anything in that slot.
func (k AttrKind) AllowedAt(slot Slot) bool {
	place := onParam
	switch slot {
	case FnSlot:
		place = onFunction
	case RetSlot:
		place = onReturn
	}
	return attrKinds[k].places&place != 0
}
