package target

import "github.com/lithe/lithe/ir"

// Generic is an ordinary processor.
type Generic struct{}

// HasDivergence returns false.
func (Generic) HasDivergence(*ir.Function) bool { return false }

// Classify returns [FollowsOperands].
func (Generic) Classify(ir.Local) Class { return FollowsOperands }

// StaysUniform returns false.
func (Generic) StaysUniform(*ir.Instr, func(*ir.Use) bool) bool { return false }

// WaveSize returns 1.
func (Generic) WaveSize(*ir.Function) int { return 1 }

// RegisterBits returns 64.
func (Generic) RegisterBits() int { return 64 }

// HasScaledAddressing returns true.
func (Generic) HasScaledAddressing() bool { return true }

// TruncatesForFree returns true.
func (Generic) TruncatesForFree() bool { return true }

// HasDivRem returns false.
func (Generic) HasDivRem() bool { return false }

// HasFastUnalignedLoads returns false.
func (Generic) HasFastUnalignedLoads() bool { return false }

// HasLoopBuffer returns false.
func (Generic) HasLoopBuffer(*ir.Function) bool { return false }

// AddrSpacesMayAlias returns true.
func (Generic) AddrSpacesMayAlias(_, _ int) bool { return true }

// CanInline returns true.
func (Generic) CanInline(_, _ *ir.Function) bool { return true }

// GuaranteesTailCalls returns true.
func (Generic) GuaranteesTailCalls(*ir.Function) bool { return true }

// IsTuning returns false.
func (Generic) IsTuning(string) bool { return false }

// CombineIntrinsic returns nil.
func (Generic) CombineIntrinsic(*ir.Instr, *ir.Builder) ir.Value { return nil }

// NarrowIntrinsic returns nil.
func (Generic) NarrowIntrinsic(*ir.Instr, uint64, *ir.Builder) ir.Value { return nil }
