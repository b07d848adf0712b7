package bitcode

import (
	"math"

	"github.com/lithe/lithe/ir"
)

// What follows the key of an attribute in a group.
const (
	attrPlain       = 0
	attrWithInt     = 1
	attrString      = 3 // the key is characters that end in a zero
	attrStringValue = 4 // and so is the value
	attrWithType    = 6
	attrWithRange   = 7 // [width, range]
	attrWithRanges  = 8 // [count, width, ranges]
)

// functionSlot is where a group for the function as a whole goes. The result is 0, and parameters count from 1.
const functionSlot = math.MaxUint32

// The top byte of a memory attribute is a version. Version 0 has no errnomem, which was part of the other memory.
const (
	memoryVersionShift = 56
	memoryVersion      = 1
)

// The keys that only older producers write. The first three stand for memory(...) only on a function.
var oldMemoryKeys = map[uint64]string{
	20: "readnone", 21: "readonly", 52: "writeonly",
	45: "argmemonly", 49: "inaccessiblememonly", 50: "inaccessiblemem_or_argmemonly",
}

const oldNoCaptureKey = 11

var attrKeys = codeTable[ir.AttrKind]{
	ir.AttrAlign: 1, ir.AttrAlwaysInline: 2, ir.AttrByVal: 3, ir.AttrInlineHint: 4,
	ir.AttrInReg: 5, ir.AttrMinSize: 6, ir.AttrNaked: 7, ir.AttrNest: 8, ir.AttrNoAlias: 9,
	ir.AttrNoBuiltin: 10, ir.AttrNoDuplicate: 12, ir.AttrNoImplicitFloat: 13, ir.AttrNoInline: 14,
	ir.AttrNonLazyBind: 15, ir.AttrNoRedZone: 16, ir.AttrNoReturn: 17, ir.AttrNoUnwind: 18,
	ir.AttrOptSize: 19, ir.AttrReadNone: 20, ir.AttrReadOnly: 21, ir.AttrReturned: 22,
	ir.AttrReturnsTwice: 23, ir.AttrSignExt: 24, ir.AttrAlignStack: 25, ir.AttrSSP: 26,
	ir.AttrSSPReq: 27, ir.AttrSSPStrong: 28, ir.AttrSRet: 29, ir.AttrSanitizeAddress: 30,
	ir.AttrSanitizeThread: 31, ir.AttrSanitizeMemory: 32, ir.AttrUWTable: 33, ir.AttrZeroExt: 34,
	ir.AttrBuiltin: 35, ir.AttrCold: 36, ir.AttrOptNone: 37, ir.AttrInAlloca: 38,
	ir.AttrNonNull: 39, ir.AttrJumpTable: 40, ir.AttrDereferenceable: 41,
	ir.AttrDereferenceableOrNull: 42, ir.AttrConvergent: 43, ir.AttrSafeStack: 44,
	ir.AttrSwiftSelf: 46, ir.AttrSwiftError: 47, ir.AttrNoRecurse: 48, ir.AttrAllocSize: 51,
	ir.AttrWriteOnly: 52, ir.AttrSpeculatable: 53, ir.AttrStrictFP: 54, ir.AttrSanitizeHWAddress: 55,
	ir.AttrNoCFCheck: 56, ir.AttrOptForFuzzing: 57, ir.AttrShadowCallStack: 58,
	ir.AttrSpeculativeLoadHardening: 59, ir.AttrImmArg: 60, ir.AttrWillReturn: 61, ir.AttrNoFree: 62,
	ir.AttrNoSync: 63, ir.AttrSanitizeMemTag: 64, ir.AttrPreallocated: 65, ir.AttrNoMerge: 66,
	ir.AttrNullPointerIsValid: 67, ir.AttrNoUndef: 68, ir.AttrByRef: 69, ir.AttrMustProgress: 70,
	ir.AttrNoCallback: 71, ir.AttrHot: 72, ir.AttrNoProfile: 73, ir.AttrVScaleRange: 74,
	ir.AttrSwiftAsync: 75, ir.AttrNoSanitizeCoverage: 76, ir.AttrElementType: 77,
	ir.AttrDisableSanitizerInstrumentation: 78, ir.AttrNoSanitizeBounds: 79, ir.AttrAllocAlign: 80,
	ir.AttrAllocPtr: 81, ir.AttrAllocKind: 82, ir.AttrPresplitCoroutine: 83,
	ir.AttrFnRetThunkExtern: 84, ir.AttrSkipProfile: 85, ir.AttrMemory: 86, ir.AttrNoFPClass: 87,
	ir.AttrOptDebug: 88, ir.AttrWritable: 89, ir.AttrCoroOnlyDestroyWhenComplete: 90,
	ir.AttrDeadOnUnwind: 91, ir.AttrRange: 92, ir.AttrSanitizeNumericalStability: 93,
	ir.AttrInitializes: 94, ir.AttrHybridPatchable: 95, ir.AttrSanitizeRealtime: 96,
	ir.AttrSanitizeRealtimeBlocking: 97, ir.AttrCoroElideSafe: 98, ir.AttrNoExt: 99,
	ir.AttrNoDivergenceSource: 100, ir.AttrSanitizeType: 101, ir.AttrCaptures: 102,
	ir.AttrDeadOnReturn: 103, ir.AttrSanitizeAllocToken: 104, ir.AttrNoCreateUndefOrPoison: 105,
}
