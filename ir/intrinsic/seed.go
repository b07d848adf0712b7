// Package intrinsic names LLVM's intrinsics.
package intrinsic

// ID names an intrinsic.
type ID uint16

// The intrinsics that package ir names.
const (
	None ID = iota
	Assume
	Memcpy
	MemcpyInline
	Memmove
	Memset
	MemsetInline
	LifetimeStart
	LifetimeEnd
	SMax
	SMin
	UMax
	UMin
	SAddSat
	UAddSat
	SAddWithOverflow
	UAddWithOverflow
	SMulWithOverflow
	UMulWithOverflow
	MaxNum
	MinNum
	Maximum
	Minimum
	MaximumNum
	MinimumNum
	Fma
	FMulAdd
	SMulFix
	UMulFix
	SMulFixSat
	UMulFixSat
)

// Lookup finds an intrinsic by name.
func Lookup(string) ID { return None }
