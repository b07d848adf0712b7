package bitcode

import (
	"math"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
)

// The kinds of block.
const (
	blockModule         = 8
	blockAttrLists      = 9
	blockAttrGroups     = 10
	blockConstants      = 11
	blockFunction       = 12
	blockIdentification = 13
	blockNames          = 14
	blockMetadata       = 15
	blockAttachments    = 16
	blockTypes          = 17
	blockBundleTags     = 21
	blockMetadataKinds  = 22
	blockStringTable    = 23
	blockSyncScopes     = 26
)

// The records of the small blocks.
const (
	identificationProducer = 1  // [chars]
	identificationEpoch    = 2  // [epoch]
	attrList               = 2  // [groups]
	attrGroup              = 3  // [ID, slot, attributes]
	nameOfValue            = 1  // [value, chars]
	nameOfBlock            = 2  // [block, chars]
	kindName               = 6  // [kind, chars]
	attachment             = 11 // [instruction, unless it is for the function; (kind, node)...]
	listedName             = 1  // [chars] of a bundle tag or a sync scope
	stringTable            = 1  // a blob
)

// The records of a module. A name is an offset and a size in the string table.
const (
	moduleVersion     = 1
	moduleTriple      = 2
	moduleLayout      = 3
	moduleAsm         = 4
	moduleSection     = 5
	moduleVariable    = 7
	moduleFunction    = 8
	moduleCollector   = 11
	moduleComdat      = 12
	moduleIndexOffset = 13
	moduleAlias       = 14
	moduleSourceFile  = 16
	moduleHash        = 17
	moduleIFunc       = 18
)

// formatVersion has operands that count back from their instruction, and a string table.
const formatVersion = 2

// The records of the type table.
const (
	typeCount         = 1
	typeVoid          = 2
	typeLabel         = 5
	typeOpaque        = 6  // [0]
	typeInt           = 7  // [bits]
	typeTypedPointer  = 8  // [pointee, address space]
	typeArray         = 11 // [length, element]
	typeVector        = 12 // [length, element, scalable?]
	typeMetadata      = 16
	typeMMX           = 17
	typeLiteralStruct = 18 // [packed, fields]
	typeName          = 19 // [chars] for the next struct or target type
	typeStruct        = 20 // [packed, fields]
	typeFunction      = 21 // [variadic, result, parameters]
	typeToken         = 22
	typeAMX           = 24
	typePointer       = 25 // [address space]
	typeTarget        = 26 // [number of types, types, integers]
)

// The records of a constants block. Each but the first defines a value, of the type that was set last.
const (
	constSetType            = 1
	constZero               = 2
	constUndef              = 3
	constInt                = 4  // [signed]
	constWideInt            = 5  // [signed words]
	constFloat              = 6  // [words]
	constAggregate          = 7  // [values]
	constString             = 8  // [bytes]
	constCString            = 9  // [bytes] before a final zero
	constBinary             = 10 // [operation, value, value, flags?]
	constCast               = 11 // [operation, type, value]
	constPlainGEP           = 12 // [source type, (type, value)...]
	constSelect             = 13 // [value, value, value]
	constExtractElement     = 14 // [type, value, type, value]
	constInsertElement      = 15 // [value, value, type, value]
	constShuffle            = 16 // [value, value, mask]
	constCompare            = 17 // [type, value, value, predicate]
	constResizingShuffle    = 19 // [type, value, value, mask]
	constInBoundsGEP        = 20 // as constPlainGEP
	constBlockAddress       = 21 // [type, function, block]
	constData               = 22 // [bits of each element]
	constIndexRangeGEP      = 24 // [source type, inrange index << 1 | inbounds, (type, value)...]
	constFNeg               = 25 // [0, value]
	constPoison             = 26
	constDSOLocalEquivalent = 27 // [type, global]
	constNoCFI              = 29 // [type, global]
	constInlineAsm          = 30 // [signature, flags, length, chars, length, chars]
	constRangeGEP           = 31 // [source type, flags, width, range, (type, value)...]
	constGEP                = 32 // [source type, flags, (type, value)...]
	constShortPtrAuth       = 33 // [four values]
	constPtrAuth            = 34 // [five values]
)

// The records of a metadata block, other than the specialized nodes of nodeLayouts.
const (
	mdValue            = 2  // [type, value]
	mdTuple            = 3  // [metadata + 1, or 0]
	mdName             = 4  // [chars]
	mdDistinctTuple    = 5  // as mdTuple
	mdNamedNodes       = 10 // [nodes] for the name before
	mdStrings          = 35 // [count, offset of the characters], and a blob that starts with the lengths
	mdGlobalAttachment = 36 // [global, (kind, node)...]
	mdIndexOffset      = 38
	mdIndex            = 39
	mdArgList          = 46 // [metadata]
)

// The records of a function. A "value" counts back from the instruction's own number.
// An "operand" is a value, followed by its type if it is not defined yet.
const (
	instrDeclareBlocks  = 1  // [count]
	instrBinary         = 2  // [operand, value, operation, flags?]
	instrCast           = 3  // [operand, type, operation, flags?]
	instrExtractElement = 6  // [operand, operand]
	instrInsertElement  = 7  // [operand, value, operand]
	instrShuffle        = 8  // [operand, value, operand]
	instrRet            = 10 // [operand?]
	instrBr             = 11 // [block] or [block, block, value]
	instrSwitch         = 12 // [type, value, block, (absolute value, block)...]
	instrInvoke         = 13 // [attributes, convention, block, block, signature, operand, arguments]
	instrUnreachable    = 15
	instrPhi            = 16 // [type, (signed value, block)..., flags?]
	instrAlloca         = 19 // [type, type, absolute value, alignment and marks, address space?]
	instrLoad           = 20 // [operand, type, alignment, volatile]
	instrVAArg          = 23 // [type, value, type]
	instrExtractValue   = 26 // [operand, indices]
	instrInsertValue    = 27 // [operand, operand, indices]
	instrCompare        = 28 // [operand, value, predicate, flags?]
	instrSelect         = 29 // [operand, value, condition operand, flags?]
	instrIndirectBr     = 31 // [type, value, blocks]
	instrSameLocation   = 33
	instrCall           = 34 // [attributes, convention and marks, flags?, signature, operand, arguments]
	instrLocation       = 35 // [line, column, scope + 1, inlinedAt + 1, implicit, atom group, atom rank]
	instrFence          = 36 // [ordering, scope]
	instrResume         = 39 // [operand]
	instrAtomicLoad     = 41 // as instrLoad, then [ordering, scope]
	instrGEP            = 43 // [flags, source type, operands]
	instrStore          = 44 // [pointer operand, operand, alignment, volatile]
	instrAtomicStore    = 45 // as instrStore, then [ordering, scope]
	instrCmpXchg        = 46 // [operand, operand, value, volatile, ordering, scope, ordering, weak, alignment]
	instrLandingPad     = 47 // [type, cleanup, count, (is a filter, operand)...]
	instrCleanupRet     = 48 // [value, block?]
	instrCatchRet       = 49 // [value, block]
	instrCatchPad       = 50 // [value, count, operands]
	instrCleanupPad     = 51 // as instrCatchPad
	instrCatchSwitch    = 52 // [value, count, blocks, block?]
	instrBundle         = 55 // [tag, operands] for the call that follows
	instrFNeg           = 56 // [operand, 0, flags?]
	instrCallBr         = 57 // [attributes, convention, block, count, blocks, signature, operand, arguments]
	instrFreeze         = 58 // [operand]
	instrAtomicRMW      = 59 // [operand, operand, operation, volatile, ordering, scope, alignment]
	instrAddressUsers   = 60 // who takes the addresses of this function's blocks
	instrSimpleDbgValue = 64 // [location, variable, expression, operand]
)

// The bits beside the calling convention of a call, which is shifted by one, and of an invoke, which is not.
const (
	callTail           = 1 << 0
	callMustTail       = 1 << 14
	callHasSignature   = 1 << 15
	callNoTail         = 1 << 16
	callHasFlags       = 1 << 17
	invokeHasSignature = 1 << 13
)

// The marks of an alloca lie between the low five and the high three bits of its alignment.
const (
	allocaLowAlignBits = 5
	allocaInAlloca     = 1 << 5
	allocaHasType      = 1 << 6
	allocaSwiftError   = 1 << 7
	allocaHighAlign    = 8
)

// The second operand of a variable: two bits, then the address space.
const (
	variableIsConstant = 1 << 0
	variableHasType    = 1 << 1
	variableSpaceShift = 2
)

// The flags of inline assembly.
const (
	asmSideEffects = 1 << iota
	asmAlignStack
	asmIntelDialect
	asmUnwind
)

// stringLengthChunk is the chunk of the lengths in mdStrings.
const stringLengthChunk = 6

// metadataInput marks the next input of an operand bundle as metadata.
const metadataInput = 1 << 31

// firstIntPredicate is the code of icmp eq. Those of fcmp are the numbers of package ir.
const firstIntPredicate = 32

// A codeTable gives the code for each value of an enumeration of package ir. The values are its indices.
type codeTable[T ~uint8] []uint64

// decode returns the first value that has a code.
func (t codeTable[T]) decode(code uint64) (T, bool) {
	i := slices.Index(t, code)
	return T(i), i >= 0
}

var (
	floatCodes = codeTable[apfloat.Format]{
		apfloat.Half: 10, apfloat.BFloat: 23, apfloat.Single: 3, apfloat.Double: 4,
		apfloat.X87: 13, apfloat.Quad: 14, apfloat.PPCDoubleDouble: 15,
	}
	linkageCodes = codeTable[ir.Linkage]{
		ir.External: 0, ir.Appending: 2, ir.Internal: 3, ir.ExternWeak: 7, ir.Common: 8, ir.Private: 9,
		ir.AvailableExternally: 12, ir.Weak: 16, ir.WeakODR: 17, ir.LinkOnce: 18, ir.LinkOnceODR: 19,
	}
	unnamedAddrCodes = codeTable[ir.UnnamedAddr]{ir.SignificantAddr: 0, ir.GlobalUnnamedAddr: 1, ir.LocalUnnamedAddr: 2}
	comdatCodes      = codeTable[ir.ComdatKind]{
		ir.ComdatAny: 1, ir.ComdatExactMatch: 2, ir.ComdatLargest: 3, ir.ComdatNoDeduplicate: 4, ir.ComdatSameSize: 5,
	}
	rmwCodes = codeTable[ir.RMWOp]{
		ir.RMWXchg: 0, ir.RMWAdd: 1, ir.RMWSub: 2, ir.RMWAnd: 3, ir.RMWNand: 4, ir.RMWOr: 5, ir.RMWXor: 6,
		ir.RMWMax: 7, ir.RMWMin: 8, ir.RMWUMax: 9, ir.RMWUMin: 10, ir.RMWFAdd: 11, ir.RMWFSub: 12, ir.RMWFMax: 13,
		ir.RMWFMin: 14, ir.RMWUIncWrap: 15, ir.RMWUDecWrap: 16, ir.RMWUSubCond: 17, ir.RMWUSubSat: 18,
		ir.RMWFMaximum: 19, ir.RMWFMinimum: 20,
	}
	// A debug record is [location, variable], then [expression, value] unless it is a label,
	// then [ID, address expression, address] if it is an assignment.
	debugRecordCodes = codeTable[ir.RecordKind]{
		ir.RecordValue: 61, ir.RecordDeclare: 62, ir.RecordAssign: 63, ir.RecordLabel: 65, ir.RecordDeclareValue: 66,
	}
)

// These lists are indexed by code. The type of the operands tells a floating-point operation from an integer one.
var (
	intOps = []ir.Opcode{
		ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem,
		ir.OpShl, ir.OpLShr, ir.OpAShr, ir.OpAnd, ir.OpOr, ir.OpXor,
	}
	floatOps = []ir.Opcode{ir.OpFAdd, ir.OpFSub, ir.OpFMul, 4: ir.OpFDiv, 6: ir.OpFRem}
	castOps  = []ir.Opcode{
		ir.OpTrunc, ir.OpZExt, ir.OpSExt, ir.OpFPToUI, ir.OpFPToSI, ir.OpUIToFP, ir.OpSIToFP, ir.OpFPTrunc,
		ir.OpFPExt, ir.OpPtrToInt, ir.OpIntToPtr, ir.OpBitCast, ir.OpAddrSpaceCast, ir.OpPtrToAddr,
	}
	codeModels = []string{"", "tiny", "small", "kernel", "medium", "large"}
)

// operationCode returns the code of a cast or a binary operation.
func operationCode(op ir.Opcode) uint64 {
	return uint64(max(slices.Index(intOps, op), slices.Index(floatOps, op), slices.Index(castOps, op)))
}

// The flags that each bit stands for. The first bit of fast-math is the "fast" of older producers, and is not written.
var (
	wrapBits     = []ir.Flags{ir.NUW, ir.NSW}
	gepBits      = []ir.Flags{ir.InBounds, ir.NUSW, ir.NUW}
	fastMathBits = []ir.Flags{
		ir.FastMath, ir.NoNaNs, ir.NoInfs, ir.NoSignedZeros, ir.AllowReciprocal, ir.AllowContract, ir.ApproxFunc,
		ir.Reassoc,
	}
)

func decodeFlags(op ir.Opcode, code uint64) (flags ir.Flags) {
	for bit, flag := range flagBits(op.AllowedFlags()) {
		flags |= flag.If(code>>bit&1 != 0)
	}
	return flags | ir.NUSW.If(flags.Has(ir.InBounds))
}

func encodeFlags(op ir.Opcode, flags ir.Flags) (code uint64) {
	for bit, flag := range flagBits(op.AllowedFlags()) {
		if flag != ir.FastMath && flags.Has(flag) {
			code |= 1 << bit
		}
	}
	return code
}

// flagBits returns the meaning of the bits for an operation that allows these flags.
func flagBits(allowed ir.Flags) []ir.Flags {
	switch {
	case allowed == 0:
		return nil
	case allowed == ir.FastMath:
		return fastMathBits
	case allowed.Has(ir.InBounds):
		return gepBits
	case allowed.Has(ir.NUW):
		return wrapBits
	}
	return []ir.Flags{allowed} // The other operations have one flag.
}

// encodeSigned moves the sign to the lowest bit, so that a small negative number is short.
func encodeSigned(n int64) uint64 {
	if n < 0 {
		return uint64(-n)<<1 | 1
	}
	return uint64(n) << 1
}

func decodeSigned(code uint64) int64 {
	switch {
	case code&1 == 0:
		return int64(code >> 1)
	case code == 1: // There is no negative zero, so this is the one number without a magnitude that fits.
		return math.MinInt64
	}
	return -int64(code >> 1)
}

// bit returns 1 for true.
func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
