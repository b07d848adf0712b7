package ir

import (
	"math/bits"
	"slices"

	"github.com/lithe/lithe/ir/intrinsic"
)

// Instr is an instruction of any [Opcode]. A [Builder] makes well-formed ones.
//
// Instructions are most of a module's memory, so the fields are packed: see TestInstructionsStaySmall.
type Instr struct {
	local
	op       Opcode
	variant  uint8  // Predicate, RMWOp or TailKind
	detail   uint16 // a call's CallConv; for the others, the logarithm of the alignment
	flags    Flags
	marks    Mark
	ordering Ordering
	block    *Block
	prev     *Instr
	next     *Instr
	operands []Use
	auxType  *Type // what an alloca allocates, a getelementptr indexes or a call calls
	attrs    *AttrList
	loc      *MDNode
	metadata *[]Attachment // nil if there are none
	rare     *rareFields
}

// rareFields are kept apart so that most instructions do not pay for them.
type rareFields struct {
	incoming  []*Block
	entries   *entryIndex // of a wide phi
	indices   []int
	bundles   []bundleSpan
	syncScope string
	records   *recordList
	numLabels int32    // the targets of a callbr
	failure   Ordering // of a cmpxchg
}

// NewInstr returns an instruction that is in no block, with its operands in the order that its [Opcode] gives.
func NewInstr(op Opcode, t *Type, operands ...Value) *Instr {
	in := allocateInstr(len(operands))
	in.op, in.typ, in.id = op, t, -1
	for i, v := range operands {
		u := &in.operands[i]
		u.user, u.index = in, int32(i)
		u.link(v)
	}
	return in
}

// allocateInstr puts a few operands in the instruction's own allocation.
func allocateInstr(operands int) *Instr {
	var in *Instr
	var storage []Use
	switch operands {
	case 1:
		whole := new(instrWith[[1]Use])
		in, storage = &whole.Instr, whole.storage[:]
	case 2:
		whole := new(instrWith[[2]Use])
		in, storage = &whole.Instr, whole.storage[:]
	case 3:
		whole := new(instrWith[[3]Use])
		in, storage = &whole.Instr, whole.storage[:]
	default:
		in, storage = new(Instr), make([]Use, operands)
	}
	in.operands = storage
	return in
}

type instrWith[Storage any] struct {
	Instr
	storage Storage
}

func (in *Instr) extend() *rareFields {
	if in.rare == nil {
		in.rare = &rareFields{}
	}
	return in.rare
}

func (in *Instr) touch() {
	if in.block != nil {
		f := in.block.fn
		if f.edits++; f.log != nil {
			f.logEdit(in)
		}
	}
}

func (in *Instr) touchCFG() {
	if in.block != nil {
		in.touch()
		in.block.fn.touchCFG()
	}
}

// edit sets a field, and counts an edit only if that changes it.
func edit[T comparable](in *Instr, field *T, value T) {
	if *field != value {
		*field = value
		in.touch()
	}
}

// Op returns the operation.
func (in *Instr) Op() Opcode { return in.op }

// Is reports whether in is not nil and has that operation.
func (in *Instr) Is(op Opcode) bool { return in != nil && in.op == op }

// Context returns the context of the instruction's type.
func (in *Instr) Context() *Context { return in.typ.ctx }

// Layout returns the data layout of the module that holds in.
func (in *Instr) Layout() *DataLayout { return in.block.fn.module.layout }

// MutateType changes the result type in place. The caller must bring every user into line.
func (in *Instr) MutateType(t *Type) { edit(in, &in.typ, t) }

// NumOperands returns the number of operands.
func (in *Instr) NumOperands() int { return len(in.operands) }

// Operand returns operand i.
func (in *Instr) Operand(i int) Value { return in.operands[i].value }

// Use returns the slot of operand i.
func (in *Instr) Use(i int) *Use { return &in.operands[i] }

// SetOperand changes operand i.
func (in *Instr) SetOperand(i int, v Value) { in.operands[i].Set(v) }

// Operands yields each operand with its index: for i, v := range in.Operands.
func (in *Instr) Operands(yield func(int, Value) bool) {
	for i := 0; i < len(in.operands); i++ {
		if !yield(i, in.operands[i].value) {
			return
		}
	}
}

// OperandList returns the operands in a new slice.
func (in *Instr) OperandList() []Value { return in.operandRange(0, len(in.operands)) }

func (in *Instr) operandRange(from, to int) []Value {
	values := make([]Value, to-from)
	for i := range values {
		values[i] = in.operands[from+i].value
	}
	return values
}

// OperandIndex returns the first position at which v is an operand, or -1.
func (in *Instr) OperandIndex(v Value) int {
	for i := range in.operands {
		if in.operands[i].value == v {
			return i
		}
	}
	return -1
}

// ReplaceOperand changes every operand that is old.
func (in *Instr) ReplaceOperand(old, replacement Value) {
	for i := range in.operands {
		if in.operands[i].value == old {
			in.operands[i].Set(replacement)
		}
	}
}

// SwapOperands exchanges the first two operands. A comparison's predicate is swapped with them.
func (in *Instr) SwapOperands() {
	in.swapOperands(0, 1)
	if in.op.IsCompare() {
		in.SetPredicate(in.Predicate().Swapped())
	}
}

func (in *Instr) swapOperands(i, j int) {
	var spare Use
	spare.moveFrom(&in.operands[i], i)
	in.operands[i].moveFrom(&in.operands[j], i)
	in.operands[j].moveFrom(&spare, j)
	in.touchOperands()
}

func (in *Instr) touchOperands() {
	if in.op.IsTerminator() {
		in.touchCFG()
	} else {
		in.touch()
	}
}

// AppendOperand adds a clause to a landingpad, or a target to an indirectbr or catchswitch.
func (in *Instr) AppendOperand(v Value) {
	n := len(in.operands)
	if n == cap(in.operands) {
		grown := make([]Use, n, max(2, 2*n))
		for i := range in.operands {
			grown[i].moveFrom(&in.operands[i], i)
		}
		in.operands = grown
	}
	in.operands = append(in.operands, Use{user: in, index: int32(n)})
	in.operands[n].link(v)
	in.touchOperands()
}

// RemoveOperand undoes an AppendOperand, and keeps the order of the other operands.
func (in *Instr) RemoveOperand(i int) {
	in.operands[i].unlink()
	for ; i+1 < len(in.operands); i++ {
		in.operands[i].moveFrom(&in.operands[i+1], i)
	}
	in.operands = in.operands[:i]
	in.touchOperands()
}

// Flags returns the optional flags.
func (in *Instr) Flags() Flags { return in.flags }

// Has reports whether all of these flags are set.
func (in *Instr) Has(flags Flags) bool { return in.flags&flags == flags }

// SetFlags replaces the flags by those of the given ones that the instruction can carry.
func (in *Instr) SetFlags(flags Flags) {
	flags &= in.op.AllowedFlags()
	if flags&FastMath != 0 && !in.IsFloatOp() {
		flags = 0
	}
	edit(in, &in.flags, flags|NUSW.If(flags.Has(InBounds)))
}

// AddFlags sets these flags, as far as the instruction can carry them.
func (in *Instr) AddFlags(flags Flags) { in.SetFlags(in.flags | flags) }

// ClearFlags drops these flags.
func (in *Instr) ClearFlags(flags Flags) {
	in.SetFlags(in.flags &^ (flags | InBounds.If(flags.Has(NUSW))))
}

// IsFloatOp reports whether the instruction can carry fast-math flags.
func (in *Instr) IsFloatOp() bool {
	if in.op != OpPhi && in.op != OpSelect && in.op != OpCall {
		return in.op.AllowedFlags() == FastMath
	}
	return in.typ.CarriesFastMath()
}

// CarriesFastMath reports whether t is floating-point, or a vector, array or uniform literal struct of such.
func (t *Type) CarriesFastMath() bool {
	if t.IsStruct() && !t.identified && len(t.fields) > 0 &&
		!slices.ContainsFunc(t.fields, func(f *Type) bool { return f != t.fields[0] }) {
		t = t.fields[0]
	}
	for t.IsArray() {
		t = t.elem
	}
	return t.Scalar().IsFloat()
}

// Mark is a keyword that changes what an instruction means, so that, unlike [Flags], it cannot be dropped.
type Mark uint8

// The marks.
const (
	MarkVolatile   Mark = 1 << iota // load, store, cmpxchg, atomicrmw
	MarkWeak                        // cmpxchg
	MarkInAlloca                    // alloca
	MarkSwiftError                  // alloca
	MarkCleanup                     // landingpad
	MarkUnwinds                     // catchswitch: operand 1 is the unwind target
)

// Marked reports whether the instruction has that mark.
func (in *Instr) Marked(mark Mark) bool { return in.marks&mark != 0 }

// SetMark sets or clears a mark.
func (in *Instr) SetMark(mark Mark, on bool) {
	if on {
		edit(in, &in.marks, in.marks|mark)
	} else {
		edit(in, &in.marks, in.marks&^mark)
	}
}

// IsVolatile reports whether in is a volatile access, or calls an intrinsic such as memcpy with that flag set.
func (in *Instr) IsVolatile() bool {
	if in.op == OpCall {
		switch in.Intrinsic() {
		case intrinsic.MatrixColumnMajorLoad:
			return !IsZero(in.Arg(2))
		case intrinsic.MatrixColumnMajorStore, intrinsic.MemsetPattern:
			return !IsZero(in.Arg(3))
		}
		return in.IsMemIntrinsic() && !IsZero(in.Arg(3))
	}
	return in.marks&MarkVolatile != 0
}

// IsMemIntrinsic reports whether in calls llvm.memcpy, llvm.memmove or llvm.memset, or an inline form of one.
func (in *Instr) IsMemIntrinsic() bool {
	switch in.Intrinsic() {
	case intrinsic.Memcpy, intrinsic.MemcpyInline, intrinsic.Memmove, intrinsic.Memset, intrinsic.MemsetInline:
		return true
	}
	return false
}

// Predicate returns the relation that a comparison tests.
func (in *Instr) Predicate() Predicate { return Predicate(in.variant) }

// SetPredicate sets what Predicate returns.
func (in *Instr) SetPredicate(p Predicate) { edit(in, &in.variant, uint8(p)) }

// Align returns the alignment in bytes of an alloca or a memory access.
func (in *Instr) Align() int64 {
	if in.op.IsCall() {
		return 1
	}
	return 1 << in.detail
}

// SetAlign sets the alignment, which is a power of two. A call has none.
func (in *Instr) SetAlign(bytes int64) {
	if !in.op.IsCall() {
		edit(in, &in.detail, uint16(bits.TrailingZeros64(uint64(max(bytes, 1)))))
	}
}

// SourceType returns the type that a getelementptr indexes.
func (in *Instr) SourceType() *Type { return in.auxType }

// SetSourceType sets what SourceType returns.
func (in *Instr) SetSourceType(t *Type) { edit(in, &in.auxType, t) }

// AllocatedType returns the type of one element of an alloca.
func (in *Instr) AllocatedType() *Type { return in.auxType }

// SetAllocatedType sets what AllocatedType returns.
func (in *Instr) SetAllocatedType(t *Type) { edit(in, &in.auxType, t) }

// IsStaticAlloca reports whether in is an alloca of constant size in the entry block.
func (in *Instr) IsStaticAlloca() bool {
	if in.op != OpAlloca {
		return false
	}
	_, fixed := in.Operand(0).(*ConstInt)
	return fixed && in.block.IsEntry() && !in.Marked(MarkInAlloca)
}

// Pointer returns the address of a load, store, cmpxchg or atomicrmw, and nil for other instructions.
func (in *Instr) Pointer() Value {
	switch in.op {
	case OpLoad, OpCmpXchg, OpAtomicRMW:
		return in.Operand(0)
	case OpStore:
		return in.Operand(1)
	}
	return nil
}

// AccessType returns the type that a load, store, cmpxchg or atomicrmw moves.
func (in *Instr) AccessType() *Type {
	switch in.op {
	case OpStore:
		return in.Operand(0).Type()
	case OpCmpXchg:
		return in.Operand(1).Type()
	}
	return in.typ
}

// Indices returns the path of an extractvalue or insertvalue. The caller must not change it.
func (in *Instr) Indices() []int { return in.rare.indices }

// SetIndices sets what Indices returns, from a copy.
func (in *Instr) SetIndices(indices []int) {
	in.extend().indices = slices.Clone(indices)
	in.touch()
}

// PoisonLane marks an element of a shuffle mask that selects nothing.
const PoisonLane = -1

// Mask returns the mask of a shufflevector. The caller must not change it.
func (in *Instr) Mask() []int { return in.rare.indices }

// SetMask sets what Mask returns, from a copy of the same length.
func (in *Instr) SetMask(mask []int) { in.SetIndices(mask) }

// Clone returns a nameless copy, in no block, with the same operands and metadata and no debug records.
func (in *Instr) Clone() *Instr { return in.CloneMapped(func(v Value) Value { return v }) }

// CloneMapped is Clone with each operand passed through mapped, which never touches the originals' use lists.
func (in *Instr) CloneMapped(mapped func(Value) Value) *Instr {
	c := allocateInstr(len(in.operands))
	operands := c.operands
	*c = *in
	c.local, c.block, c.prev, c.next = local{typ: in.typ, id: -1}, nil, nil, nil
	c.operands, c.rare = operands, nil
	for i := range operands {
		operands[i].user, operands[i].index = c, int32(i)
		operands[i].link(mapped(in.operands[i].value))
	}
	if r := in.rare; r != nil {
		rare := *r
		rare.incoming, rare.entries, rare.records = slices.Clone(r.incoming), indexEntries(r.incoming), nil
		c.rare = &rare
	}
	return c
}

// SameOperation reports whether two instructions do the same to operands of the same types. It
// disregards what can be weakened to fit both: flags, alignment, call attributes and metadata.
func (in *Instr) SameOperation(other *Instr) bool {
	sameKind := in.op == other.op && in.variant == other.variant && in.marks == other.marks
	sameTypes := in.typ == other.typ && in.auxType == other.auxType && len(in.operands) == len(other.operands)
	sameOrdering := in.ordering == other.ordering && in.FailureOrdering() == other.FailureOrdering()
	if !sameKind || !sameTypes || !sameOrdering || in.CallConv() != other.CallConv() {
		return false
	}
	for i := range in.operands {
		if in.Operand(i).Type() != other.Operand(i).Type() {
			return false
		}
	}
	var a, b rareFields
	if in.rare != nil {
		a = *in.rare
	}
	if other.rare != nil {
		b = *other.rare
	}
	return a.syncScope == b.syncScope && slices.Equal(a.indices, b.indices) && slices.Equal(a.bundles, b.bundles)
}

// SameComputation reports whether two instructions have the [Instr.SameOperation] and the same operands.
func (in *Instr) SameComputation(other *Instr) bool {
	if !in.SameOperation(other) {
		return false
	}
	for i := range in.operands {
		if in.Operand(i) != other.Operand(i) {
			return false
		}
	}
	return in.op != OpPhi || slices.Equal(in.IncomingBlocks(), other.IncomingBlocks())
}
