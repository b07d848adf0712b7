package edit

import "github.com/lithe/lithe/ir"

// This file is the one table of what happens to each flag, attribute and metadata kind. The rows follow LangRef's
// account of what it means to break each promise.

// A fate is what one edit does to one promise.
type fate uint8

const (
	noRow fate = iota
	keep
	drop
	// meet keeps what both instructions promise.
	meet
	// meetUnlessDefined is meet, but keep on an instruction with !noundef: were the promise false, that instruction
	// would have been undefined behaviour already.
	meetUnlessDefined
	// keepIfDeclared keeps an attribute that the callee's declaration has too, and so holds for every call.
	keepIfDeclared
	// agree forbids the edit unless both instructions say the same.
	agree
)

// A treatment gives the fate of a promise in each kind of edit.
type treatment struct {
	replaced   fate // the instruction stays where it is, and takes over the uses of another
	merged     fate // it runs in the place of itself and another
	speculated fate // it runs where it did not
	otherRound fate // it no longer belongs to one round of its loop
	poisons    bool // breaking the promise gives poison
}

var (
	// Broken, these give poison. That does no harm until the value is used, so they may run anywhere.
	poisonIfBroken     = treatment{meet, meet, keep, keep, true}
	poisonUnlessProven = treatment{meetUnlessDefined, meet, keep, keep, true}

	// Broken, these are undefined behaviour, so they hold only where the instruction ran.
	undefinedIfBroken = treatment{meet, meet, drop, keep, false}
	holdsAtItsPlace   = treatment{keep, meet, drop, keep, false}
	holdsInItsRound   = treatment{keep, meet, drop, drop, false}
	holdsForItsCall   = treatment{meet, meet, keepIfDeclared, keep, false}

	// These cannot be broken. A licence allows another result, and advice guides code generation.
	licence = treatment{meet, meet, keep, keep, false}
	advice  = treatment{meet, meet, drop, keep, false}

	// These say where the instruction came from, or how often it ran.
	provenance = treatment{keep, keep, drop, keep, false}
	statistics = treatment{keep, keep, keep, keep, false}

	// These are part of what the instruction means, so no edit removes them.
	binding = treatment{agree, agree, keep, keep, false}

	unknownKind = treatment{drop, drop, drop, drop, false}
)

// Subject is a set of the things that metadata can be about. A pass names subjects, never kinds, so that it need not
// change when there is a new kind.
type Subject uint16

// The subjects.
const (
	// AliasTags tell which other accesses the memory is apart from. They hold for any part of the access.
	AliasTags Subject = 1 << iota
	// AccessHints tell how the memory behaves or is to be reached. They hold for any part of the access.
	AccessHints
	// ParallelAccess says that the access carries no dependence from one round of its loop to the next.
	ParallelAccess
	// Extent describes exactly the bytes that are accessed, from exactly that pointer.
	Extent
	// Result bounds the value, in its own type.
	Result
	// Definedness says that the value has no undef or poison bit, in whatever type it is read.
	Definedness
	// Odds tell how a branch, switch or select tends to go, or how often a call runs.
	Odds
	// NullCheck marks a branch that may become a trap handler.
	NullCheck
	// LoopID holds the options of the loop that a terminator closes.
	LoopID
	// Callees tell what an indirect call may reach.
	Callees
	// Assignment links a store to its debug records.
	Assignment
	// Remarks are for tools that report on the code.
	Remarks
	// identity is about the very instruction or global, and is inherited only with [Everything].
	identity

	// Everything is for an instruction that takes another's place in all respects. It includes unknown kinds.
	Everything = identity<<1 - 1
)

type metadataRule struct {
	treatment
	about Subject
}

var metadataRules = [...]metadataRule{
	ir.MDRange:   {poisonUnlessProven, Result},
	ir.MDNonNull: {poisonUnlessProven, Result},
	ir.MDAlign:   {poisonUnlessProven, Result},
	ir.MDFPMath:  {licence, Result},

	ir.MDNoUndef:               {holdsAtItsPlace, Definedness},
	ir.MDDereferenceable:       {holdsAtItsPlace, Result},
	ir.MDDereferenceableOrNull: {holdsAtItsPlace, Result},
	ir.MDNoFree:                {undefinedIfBroken, Result},
	ir.MDCaptures:              {undefinedIfBroken, identity},

	ir.MDTBAA:               {holdsAtItsPlace, AliasTags},
	ir.MDNoAliasAddrSpace:   {holdsAtItsPlace, AliasTags},
	ir.MDAliasScope:         {holdsInItsRound, AliasTags},
	ir.MDNoAlias:            {holdsInItsRound, AliasTags},
	ir.MDAccessGroup:        {holdsInItsRound, ParallelAccess},
	ir.MDParallelLoopAccess: {holdsInItsRound, ParallelAccess},
	ir.MDTBAAStruct:         {undefinedIfBroken, Extent},
	ir.MDInvariantGroup:     {holdsAtItsPlace, Extent},
	ir.MDInvariantLoad:      {holdsAtItsPlace, AccessHints},
	ir.MDNonTemporal:        {advice, AccessHints},
	// !mmra exempts an operation from some synchronization. Without it the operation orders more, which is safe.
	ir.MDMMRA: {advice, AccessHints},

	ir.MDProf:          {statistics, Odds},
	ir.MDUnpredictable: {advice, Odds},
	ir.MDMakeImplicit:  {advice, NullCheck},
	ir.MDLoop:          {provenance, LoopID},
	ir.MDIrrLoop:       {advice, identity},

	ir.MDCallees:    {undefinedIfBroken, Callees},
	ir.MDCalleeType: {undefinedIfBroken, Callees},

	ir.MDDbg:        {statistics, identity}, // The location has edits of its own: see MergedLoc and DropLoc.
	ir.MDAssignID:   {provenance, Assignment},
	ir.MDMemProf:    {provenance, identity},
	ir.MDCallsite:   {provenance, identity},
	ir.MDAnnotation: {licence, Remarks},
	ir.MDNoSanitize: {advice, identity},
	ir.MDPCSections: {advice, identity},
	ir.MDAllocToken: {advice, identity},

	ir.MDPreserveAccessIndex: {binding, identity},
	ir.MDCoroOutsideFrame:    {binding, identity},

	// These belong on globals, and mean nothing on an instruction.
	ir.MDType:            {advice, identity},
	ir.MDSectionPrefix:   {advice, identity},
	ir.MDAbsoluteSymbol:  {advice, identity},
	ir.MDAssociated:      {advice, identity},
	ir.MDCallback:        {advice, identity},
	ir.MDVCallVisibility: {advice, identity},
	ir.MDFuncSanitize:    {advice, identity},
	ir.MDExclude:         {advice, identity},
	ir.MDKCFIType:        {advice, identity},
	ir.MDImplicitRef:     {advice, identity},
}

// flagRules has the flags by treatment.
var flagRules = [...]struct {
	flags ir.Flags
	treatment
}{
	{ir.NUW | ir.NSW | ir.Exact | ir.Disjoint | ir.NonNeg | ir.SameSign | ir.InBounds | ir.NUSW, poisonIfBroken},
	{ir.NoNaNs | ir.NoInfs, poisonIfBroken},
	{ir.Reassoc | ir.NoSignedZeros | ir.AllowReciprocal | ir.AllowContract | ir.ApproxFunc, licence},
}

// attrRules is for attributes that are written on a call.
var attrRules = [ir.AttrString + 1]treatment{
	ir.AttrNonNull:   poisonIfBroken,
	ir.AttrAlign:     poisonIfBroken, // but see attrRule
	ir.AttrRange:     poisonIfBroken,
	ir.AttrNoFPClass: poisonIfBroken,

	ir.AttrNoUndef:               undefinedIfBroken,
	ir.AttrDereferenceable:       undefinedIfBroken,
	ir.AttrDereferenceableOrNull: undefinedIfBroken,

	// What the callee does with an argument.
	ir.AttrAllocAlign:   holdsForItsCall,
	ir.AttrAllocPtr:     holdsForItsCall,
	ir.AttrCaptures:     holdsForItsCall,
	ir.AttrDeadOnReturn: holdsForItsCall,
	ir.AttrDeadOnUnwind: holdsForItsCall,
	ir.AttrInitializes:  holdsForItsCall,
	ir.AttrNoAlias:      holdsForItsCall,
	ir.AttrReadNone:     holdsForItsCall,
	ir.AttrReadOnly:     holdsForItsCall,
	ir.AttrReturned:     holdsForItsCall,
	ir.AttrWritable:     holdsForItsCall,
	ir.AttrWriteOnly:    holdsForItsCall,

	// What the callee does as a whole.
	ir.AttrMemory:                holdsForItsCall,
	ir.AttrMustProgress:          holdsForItsCall,
	ir.AttrNoCallback:            holdsForItsCall,
	ir.AttrNoCreateUndefOrPoison: holdsForItsCall,
	ir.AttrNoDivergenceSource:    holdsForItsCall,
	ir.AttrNoFree:                holdsForItsCall,
	ir.AttrNoRecurse:             holdsForItsCall,
	ir.AttrNoReturn:              holdsForItsCall,
	ir.AttrNoSync:                holdsForItsCall,
	ir.AttrNoUnwind:              holdsForItsCall,
	ir.AttrSpeculatable:          holdsForItsCall,
	ir.AttrWillReturn:            holdsForItsCall,

	ir.AttrCold:       licence,
	ir.AttrHot:        licence,
	ir.AttrInlineHint: licence,

	// How values are passed.
	ir.AttrAlignStack:   binding,
	ir.AttrByRef:        binding,
	ir.AttrByVal:        binding,
	ir.AttrElementType:  binding,
	ir.AttrImmArg:       binding,
	ir.AttrInAlloca:     binding,
	ir.AttrInReg:        binding,
	ir.AttrNest:         binding,
	ir.AttrNoExt:        binding,
	ir.AttrPreallocated: binding,
	ir.AttrSRet:         binding,
	ir.AttrSignExt:      binding,
	ir.AttrSwiftAsync:   binding,
	ir.AttrSwiftError:   binding,
	ir.AttrSwiftSelf:    binding,
	ir.AttrZeroExt:      binding,

	// What the call means, and what an optimizer may do with it.
	ir.AttrAllocKind:                   binding,
	ir.AttrAllocSize:                   binding,
	ir.AttrAlwaysInline:                binding,
	ir.AttrBuiltin:                     binding,
	ir.AttrConvergent:                  binding,
	ir.AttrCoroElideSafe:               binding,
	ir.AttrCoroOnlyDestroyWhenComplete: binding,
	ir.AttrMinSize:                     binding,
	ir.AttrNoBuiltin:                   binding,
	ir.AttrNoDuplicate:                 binding,
	ir.AttrNoInline:                    binding,
	ir.AttrNoMerge:                     binding,
	ir.AttrNullPointerIsValid:          binding,
	ir.AttrOptDebug:                    binding,
	ir.AttrOptForFuzzing:               binding,
	ir.AttrOptNone:                     binding,
	ir.AttrOptSize:                     binding,
	ir.AttrPresplitCoroutine:           binding,
	ir.AttrReturnsTwice:                binding,
	ir.AttrStrictFP:                    binding,
	ir.AttrVScaleRange:                 binding,
	ir.AttrString:                      binding, // Nothing says that an unknown one is a mere promise.

	// Code generation and instrumentation.
	ir.AttrDisableSanitizerInstrumentation: binding,
	ir.AttrFnRetThunkExtern:                binding,
	ir.AttrHybridPatchable:                 binding,
	ir.AttrJumpTable:                       binding,
	ir.AttrNaked:                           binding,
	ir.AttrNoCFCheck:                       binding,
	ir.AttrNoImplicitFloat:                 binding,
	ir.AttrNoProfile:                       binding,
	ir.AttrNoRedZone:                       binding,
	ir.AttrNoSanitizeBounds:                binding,
	ir.AttrNoSanitizeCoverage:              binding,
	ir.AttrNonLazyBind:                     binding,
	ir.AttrSSP:                             binding,
	ir.AttrSSPReq:                          binding,
	ir.AttrSSPStrong:                       binding,
	ir.AttrSafeStack:                       binding,
	ir.AttrSanitizeAddress:                 binding,
	ir.AttrSanitizeAllocToken:              binding,
	ir.AttrSanitizeHWAddress:               binding,
	ir.AttrSanitizeMemTag:                  binding,
	ir.AttrSanitizeMemory:                  binding,
	ir.AttrSanitizeNumericalStability:      binding,
	ir.AttrSanitizeRealtime:                binding,
	ir.AttrSanitizeRealtimeBlocking:        binding,
	ir.AttrSanitizeThread:                  binding,
	ir.AttrSanitizeType:                    binding,
	ir.AttrShadowCallStack:                 binding,
	ir.AttrSkipProfile:                     binding,
	ir.AttrSpeculativeLoadHardening:        binding,
	ir.AttrUWTable:                         binding,
}

// ruleFor returns the row of a metadata kind. A kind that a front end made up has none.
func ruleFor(kind ir.AttachmentKind) metadataRule {
	if int(kind) < len(metadataRules) && metadataRules[kind].replaced != noRow {
		return metadataRules[kind]
	}
	return metadataRule{unknownKind, identity}
}

// attrRule returns the row of an attribute in a set. Where the call passes memory itself, align places that memory.
func attrRule(set *ir.AttrSet, kind ir.AttrKind) treatment {
	if kind == ir.AttrAlign && (set.Has(ir.AttrByVal) || set.Has(ir.AttrInAlloca) || set.Has(ir.AttrPreallocated)) {
		return binding
	}
	return attrRules[kind]
}

// flagsWhere returns the flags whose treatment is chosen.
func flagsWhere(chosen func(treatment) bool) (flags ir.Flags) {
	for i := range flagRules {
		flags |= flagRules[i].flags.If(chosen(flagRules[i].treatment))
	}
	return flags
}
