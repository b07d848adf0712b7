package ir

// Opcode names an operation. The comments give the order of the operands.
type Opcode uint8

// The operations.
const (
	OpInvalid Opcode = iota

	OpRet         // [value]
	OpBr          // target; or condition, then, else
	OpSwitch      // condition, default, (constant, target)...
	OpIndirectBr  // address, targets...
	OpInvoke      // arguments..., bundle inputs..., normal, unwind, callee
	OpResume      // exception
	OpUnreachable //
	OpCleanupRet  // pad, [unwind]
	OpCatchRet    // pad, target
	OpCatchSwitch // parent pad, [unwind], handlers...
	OpCallBr      // arguments..., bundle inputs..., default, indirect targets..., callee

	OpFNeg

	OpAdd
	OpFAdd
	OpSub
	OpFSub
	OpMul
	OpFMul
	OpUDiv
	OpSDiv
	OpFDiv
	OpURem
	OpSRem
	OpFRem
	OpShl
	OpLShr
	OpAShr
	OpAnd
	OpOr
	OpXor

	OpAlloca    // element count
	OpLoad      // pointer
	OpStore     // value, pointer
	OpGEP       // pointer, indices...
	OpFence     //
	OpCmpXchg   // pointer, expected, new
	OpAtomicRMW // pointer, value

	OpTrunc
	OpZExt
	OpSExt
	OpFPToUI
	OpFPToSI
	OpUIToFP
	OpSIToFP
	OpFPTrunc
	OpFPExt
	OpPtrToInt
	OpPtrToAddr
	OpIntToPtr
	OpBitCast
	OpAddrSpaceCast

	OpCleanupPad // arguments..., parent pad
	OpCatchPad   // arguments..., catchswitch

	OpICmp
	OpFCmp
	OpPhi            // incoming values; the blocks are not operands
	OpCall           // arguments..., bundle inputs..., callee
	OpSelect         // condition, then, else
	OpVAArg          // list
	OpExtractElement // vector, index
	OpInsertElement  // vector, element, index
	OpShuffleVector  // vector, vector; the mask is not an operand
	OpExtractValue   // aggregate; the indices are not operands
	OpInsertValue    // aggregate, value
	OpLandingPad     // clauses...; a filter has an array type
	OpFreeze

	// These occur only in a [ConstExpr].
	OpDSOLocalEquivalent // function
	OpNoCFI              // function
	OpPtrAuth            // pointer, key, discriminator, address discriminator, deactivation symbol

	// NumOpcodes sizes tables that are indexed by opcode.
	NumOpcodes
)

type opcodeTraits uint8

const (
	commutative opcodeTraits = 1 << iota
	associative
	exceptionPad
)

var opcodes = [NumOpcodes]struct {
	name   string
	flags  Flags
	traits opcodeTraits
}{
	OpInvalid: {name: "<invalid>"},
	OpRet:     {name: "ret"}, OpBr: {name: "br"}, OpSwitch: {name: "switch"}, OpIndirectBr: {name: "indirectbr"},
	OpInvoke: {name: "invoke"}, OpResume: {name: "resume"}, OpUnreachable: {name: "unreachable"},
	OpCleanupRet: {name: "cleanupret"}, OpCatchRet: {name: "catchret"}, OpCallBr: {name: "callbr"},
	OpCatchSwitch: {"catchswitch", 0, exceptionPad},
	OpCleanupPad:  {"cleanuppad", 0, exceptionPad},
	OpCatchPad:    {"catchpad", 0, exceptionPad},
	OpLandingPad:  {"landingpad", 0, exceptionPad},

	OpFNeg: {"fneg", FastMath, 0},
	OpAdd:  {"add", NUW | NSW, commutative | associative},
	OpFAdd: {"fadd", FastMath, commutative},
	OpSub:  {"sub", NUW | NSW, 0},
	OpFSub: {"fsub", FastMath, 0},
	OpMul:  {"mul", NUW | NSW, commutative | associative},
	OpFMul: {"fmul", FastMath, commutative},
	OpUDiv: {"udiv", Exact, 0},
	OpSDiv: {"sdiv", Exact, 0},
	OpFDiv: {"fdiv", FastMath, 0},
	OpURem: {"urem", 0, 0},
	OpSRem: {"srem", 0, 0},
	OpFRem: {"frem", FastMath, 0},
	OpShl:  {"shl", NUW | NSW, 0},
	OpLShr: {"lshr", Exact, 0},
	OpAShr: {"ashr", Exact, 0},
	OpAnd:  {"and", 0, commutative | associative},
	OpOr:   {"or", Disjoint, commutative | associative},
	OpXor:  {"xor", 0, commutative | associative},

	OpAlloca: {name: "alloca"}, OpLoad: {name: "load"}, OpStore: {name: "store"}, OpFence: {name: "fence"},
	OpCmpXchg: {name: "cmpxchg"}, OpAtomicRMW: {name: "atomicrmw"},
	OpGEP: {"getelementptr", InBounds | NUSW | NUW, 0},

	OpTrunc:   {"trunc", NUW | NSW, 0},
	OpZExt:    {"zext", NonNeg, 0},
	OpUIToFP:  {"uitofp", NonNeg, 0},
	OpFPTrunc: {"fptrunc", FastMath, 0},
	OpFPExt:   {"fpext", FastMath, 0},
	OpSExt:    {name: "sext"}, OpFPToUI: {name: "fptoui"}, OpFPToSI: {name: "fptosi"}, OpSIToFP: {name: "sitofp"},
	OpPtrToInt: {name: "ptrtoint"}, OpPtrToAddr: {name: "ptrtoaddr"}, OpIntToPtr: {name: "inttoptr"},
	OpBitCast: {name: "bitcast"}, OpAddrSpaceCast: {name: "addrspacecast"},

	OpICmp:   {"icmp", SameSign, 0},
	OpFCmp:   {"fcmp", FastMath, 0},
	OpPhi:    {"phi", FastMath, 0},
	OpCall:   {"call", FastMath, 0},
	OpSelect: {"select", FastMath, 0},
	OpVAArg:  {name: "va_arg"}, OpFreeze: {name: "freeze"},
	OpExtractElement: {name: "extractelement"}, OpInsertElement: {name: "insertelement"},
	OpShuffleVector: {name: "shufflevector"},
	OpExtractValue:  {name: "extractvalue"}, OpInsertValue: {name: "insertvalue"},

	OpDSOLocalEquivalent: {name: "dso_local_equivalent"}, OpNoCFI: {name: "no_cfi"}, OpPtrAuth: {name: "ptrauth"},
}

// String returns the keyword.
func (op Opcode) String() string { return opcodes[op].name }

// AllowedFlags returns the flags that the operation can carry.
func (op Opcode) AllowedFlags() Flags { return opcodes[op].flags }

// IsTerminator reports whether op ends a block.
func (op Opcode) IsTerminator() bool { return op >= OpRet && op <= OpCallBr }

// IsBinary reports whether op is one of add to xor, on integers or floats.
func (op Opcode) IsBinary() bool { return op >= OpAdd && op <= OpXor }

// IsCast reports whether op is a conversion.
func (op Opcode) IsCast() bool { return op >= OpTrunc && op <= OpAddrSpaceCast }

// IsCompare reports whether op is icmp or fcmp.
func (op Opcode) IsCompare() bool { return op == OpICmp || op == OpFCmp }

// IsCall reports whether op is call, invoke or callbr.
func (op Opcode) IsCall() bool { return op == OpCall || op == OpInvoke || op == OpCallBr }

// IsShift reports whether op is shl, lshr or ashr.
func (op Opcode) IsShift() bool { return op >= OpShl && op <= OpAShr }

// IsBitwise reports whether op is and, or or xor.
func (op Opcode) IsBitwise() bool { return op >= OpAnd && op <= OpXor }

// IsIntDivRem reports whether op is an integer division or remainder, which can trap.
func (op Opcode) IsIntDivRem() bool {
	return op == OpUDiv || op == OpSDiv || op == OpURem || op == OpSRem
}

// IsCommutative reports whether the two operands can be swapped.
func (op Opcode) IsCommutative() bool { return opcodes[op].traits&commutative != 0 }

// IsAssociative reports whether op can be regrouped without fast-math flags.
func (op Opcode) IsAssociative() bool { return opcodes[op].traits&associative != 0 }

// IsPad reports whether op must come first in a block that exceptions reach.
func (op Opcode) IsPad() bool { return opcodes[op].traits&exceptionPad != 0 }

// Flags are the optional promises of an operation. Dropping any of them is always correct.
type Flags uint16

// The flags.
const (
	NUW Flags = 1 << iota
	NSW
	Exact
	Disjoint
	NonNeg
	SameSign
	InBounds // implies NUSW
	NUSW
	Reassoc
	NoNaNs
	NoInfs
	NoSignedZeros
	AllowReciprocal
	AllowContract
	ApproxFunc

	FastMath = Reassoc | NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal | AllowContract | ApproxFunc
	// PoisonFlags are the flags whose violation gives poison.
	PoisonFlags = NUW | NSW | Exact | Disjoint | NonNeg | SameSign | InBounds | NUSW | NoNaNs | NoInfs
)

// Has reports whether all of the wanted flags are set.
func (f Flags) Has(wanted Flags) bool { return f&wanted == wanted }

// If returns f when cond holds, and no flags otherwise.
func (f Flags) If(cond bool) Flags {
	if cond {
		return f
	}
	return 0
}
