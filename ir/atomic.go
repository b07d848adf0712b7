package ir

// Ordering is the memory ordering of an atomic operation. Acquire and Release are not comparable;
// otherwise a greater value is stronger.
type Ordering uint8

// The orderings.
const (
	NotAtomic Ordering = iota
	Unordered
	Monotonic
	Acquire
	Release
	AcquireRelease
	SequentiallyConsistent
)

var orderingNames = [...]string{"notatomic", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"}

// String returns the keyword.
func (o Ordering) String() string { return orderingNames[o] }

// RMWOp is the operation of an atomicrmw.
type RMWOp uint8

// The operations of atomicrmw.
const (
	RMWXchg RMWOp = iota
	RMWAdd
	RMWSub
	RMWAnd
	RMWNand
	RMWOr
	RMWXor
	RMWMax
	RMWMin
	RMWUMax
	RMWUMin
	RMWFAdd
	RMWFSub
	RMWFMax
	RMWFMin
	RMWFMaximum
	RMWFMinimum
	RMWUIncWrap
	RMWUDecWrap
	RMWUSubCond
	RMWUSubSat
	NumRMWOps
)

var rmwNames = [NumRMWOps]string{
	"xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin",
	"fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat",
}

// String returns the keyword.
func (op RMWOp) String() string { return rmwNames[op] }

// IsFloat reports whether op works on floating-point values.
func (op RMWOp) IsFloat() bool { return op >= RMWFAdd && op <= RMWFMinimum }

// Ordering returns the ordering of a memory operation; for cmpxchg, the one on success.
func (in *Instr) Ordering() Ordering { return in.ordering }

// SetOrdering sets what Ordering returns.
func (in *Instr) SetOrdering(o Ordering) { edit(in, &in.ordering, o) }

// FailureOrdering returns the ordering of a cmpxchg that fails.
func (in *Instr) FailureOrdering() Ordering {
	if in.rare == nil {
		return NotAtomic
	}
	return in.rare.failure
}

// SetFailureOrdering sets what FailureOrdering returns.
func (in *Instr) SetFailureOrdering(o Ordering) {
	if o != in.FailureOrdering() {
		edit(in, &in.extend().failure, o)
	}
}

// RMWOp returns the operation of an atomicrmw.
func (in *Instr) RMWOp() RMWOp { return RMWOp(in.variant) }

// SetRMWOp sets what RMWOp returns.
func (in *Instr) SetRMWOp(op RMWOp) { edit(in, &in.variant, uint8(op)) }

// SyncScope returns the name of an atomic operation's scope; it is empty for the whole system.
func (in *Instr) SyncScope() string {
	if in.rare == nil {
		return ""
	}
	return in.rare.syncScope
}

// SetSyncScope sets what SyncScope returns.
func (in *Instr) SetSyncScope(scope string) {
	if scope != in.SyncScope() {
		edit(in, &in.extend().syncScope, scope)
	}
}

// IsAtomic reports whether in is an atomic memory operation or a fence.
func (in *Instr) IsAtomic() bool { return in.ordering != NotAtomic }

// IsSimple reports whether a load or store is neither volatile nor atomic.
func (in *Instr) IsSimple() bool { return in.ordering == NotAtomic && !in.IsVolatile() }

// IsUnordered reports whether a load or store is not volatile and at most unordered.
func (in *Instr) IsUnordered() bool { return in.ordering <= Unordered && !in.IsVolatile() }
