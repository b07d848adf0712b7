package target

import "github.com/lithe/lithe/ir"

// FlatMemory is a [Target] with one address space, the flat one, through which the others can be reached at a higher
// cost.
type FlatMemory interface {
	// FlatAddrSpace returns the flat address space.
	FlatAddrSpace() int
	// IsFreeCast reports whether an addrspacecast between two spaces keeps the pointer's bits.
	IsFreeCast(from, to int) bool
	// AssumedAddrSpace returns the space that a flat pointer lies in because of where it comes from.
	AssumedAddrSpace(ptr ir.Value) (space int, ok bool)
	// AddrSpaceIf returns the flat pointer that lies in a known space if cond holds, or nil.
	AddrSpaceIf(cond ir.Value) (ptr ir.Value, space int)
	// FlatArg returns the argument through which one of the target's intrinsics can take a pointer into another space.
	FlatArg(call *ir.Instr) (index int, ok bool)
	// WithPointer gives such a call that pointer. It returns the call, a value to replace it, or nil if the space does
	// not suit.
	WithPointer(call *ir.Instr, ptr ir.Value) ir.Value
}
