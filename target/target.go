// Package target is what analyses and passes ask about the machine, so that none of them names one.
package target

import "github.com/lithe/lithe/ir"

// Class says how a value can differ between the lanes of a wave.
type Class uint8

// The classes of values.
const (
	// FollowsOperands is uniform unless an operand is divergent where it is used.
	FollowsOperands Class = iota
	// Divergent may differ between lanes whatever its operands are.
	Divergent
	// UniformPerIteration is the same in all active lanes, but lanes that leave a cycle at different times keep
	// different values.
	UniformPerIteration
	// LaneMask is the wave's own bookkeeping: there is one value for all lanes, also after they have left a cycle.
	LaneMask
)

// Target answers for one machine. An implementation embeds [Generic] and overrides what differs.
// Its methods are called from several goroutines at once.
type Target interface {
	Lanes
	Costs
	// AddrSpacesMayAlias reports whether pointers into two address spaces can refer to the same memory.
	AddrSpacesMayAlias(a, b int) bool
	// CanInline reports whether the callee's code means the same in the caller, as far as the machine's modes go.
	CanInline(caller, callee *ir.Function) bool
	// GuaranteesTailCalls reports whether the back end can compile an indirect musttail call in f.
	GuaranteesTailCalls(f *ir.Function) bool
	// IsTuning reports whether a feature, without its sign, has no bearing on which instructions a function may use.
	IsTuning(feature string) bool
	// CombineIntrinsic may return a simpler value for a call of one of the target's intrinsics, made with b,
	// or the call itself if it has changed it in place. It returns nil if it has done nothing.
	CombineIntrinsic(call *ir.Instr, b *ir.Builder) ir.Value
	// NarrowIntrinsic is CombineIntrinsic for a call that gives a vector of which only some elements are used:
	// those whose bits are set in wanted. The others may become poison.
	NarrowIntrinsic(call *ir.Instr, wanted uint64, b *ir.Builder) ir.Value
}

// Lanes is the part of a [Target] that describes threads which run in lockstep.
type Lanes interface {
	// HasDivergence reports whether f runs as lanes that can take different branches.
	HasDivergence(f *ir.Function) bool
	// Classify returns the class of an argument or an instruction of a function that has divergence.
	Classify(v ir.Local) Class
	// StaysUniform reports whether an instruction of class [FollowsOperands] is uniform although an operand is
	// divergent. Once it is false, it must stay so as more operands become divergent.
	StaysUniform(in *ir.Instr, isDivergent func(*ir.Use) bool) bool
	// WaveSize returns the number of lanes that run f together.
	WaveSize(f *ir.Function) int
}

// Costs is the part of a [Target] that decides whether a legal transformation pays.
type Costs interface {
	// RegisterBits returns the width above which integer arithmetic takes more than one instruction.
	RegisterBits() int
	// HasScaledAddressing reports whether an address can add a constant, and an index times 2, 4 or 8, at no cost.
	HasScaledAddressing() bool
	// TruncatesForFree reports whether the low part of a register can be used as a narrower integer at no cost.
	TruncatesForFree() bool
	// HasDivRem reports whether one instruction gives both the quotient and the remainder of two registers.
	HasDivRem() bool
	// HasFastUnalignedLoads reports whether one instruction loads a register from any address.
	HasFastUnalignedLoads() bool
	// HasLoopBuffer reports whether f's processor replays short loops from a buffer, which unrolling should fill.
	HasLoopBuffer(f *ir.Function) bool
}

// Set chooses the target of a module.
func Set(m *ir.Module, t Target) { ir.Configure(m, t) }

// Of returns the target of f's module: the one that was [Set], or else what its triple alone tells.
func Of(f *ir.Function) Target {
	if t, ok := ir.Setting[Target](f.Module()); ok {
		return t
	}
	return ForTriple(f.Module().Triple())
}
