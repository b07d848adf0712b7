package mdschema

// The operators of a DIExpression that have rules of their own.
const (
	OpDeref      = 0x06
	OpConsts     = 0x11
	OpSwap       = 0x16
	OpStackValue = 0x9f
	OpFragment   = 0x1000
	OpConvert    = 0x1001
	OpEntryValue = 0x1003
	OpArg        = 0x1005

	opReg0, opBreg0, opBreg31 = 0x50, 0x70, 0x8f
)

// OperatorLen returns how many elements an operator and its arguments take, and whether IR may use it.
func OperatorLen(op uint64) (n int, allowed bool) {
	if op >= opReg0 && op <= opBreg31 {
		if op >= opBreg0 {
			return 2, true
		}
		return 1, true
	}
	switch name := Operations.Name(op); name[min(len(name), len("DW_OP_")):] {
	case "LLVM_convert", "LLVM_fragment", "LLVM_extract_bits_sext", "LLVM_extract_bits_zext", "bregx":
		return 3, true
	case "constu", "consts", "deref_size", "plus_uconst", "LLVM_tag_offset", "LLVM_entry_value", "LLVM_arg", "regx":
		return 2, true
	case "LLVM_implicit_pointer", "plus", "minus", "mul", "div", "mod", "or", "and", "xor", "shl", "shr", "shra",
		"deref", "xderef", "lit0", "not", "dup", "push_object_address", "over", "rot", "swap", "stack_value",
		"eq", "ne", "gt", "ge", "lt", "le", "neg", "abs":
		return 1, true
	}
	return 1, false
}

// ValidExpression reports whether the elements of a DIExpression are well formed.
func ValidExpression(elems []uint64) bool {
	for i := 0; i < len(elems); {
		op := elems[i]
		n, allowed := OperatorLen(op)
		next := i + n
		switch {
		case !allowed || next > len(elems):
			return false
		case op >= opReg0 && op <= opBreg31:
			return true // LLVM looks no further than a register.
		case op == OpFragment:
			return next == len(elems)
		case op == OpEntryValue:
			return elems[i+1] == 1 && (i == 0 || i == 2 && elems[0] == OpArg && elems[1] == 0)
		case op == OpStackValue && next < len(elems) && elems[next] != OpFragment, op == OpSwap && len(elems) == 1:
			return false
		}
		i = next
	}
	return true
}
