package ir

// Access says whether memory may be read, written, both or neither.
type Access uint8

// The accesses. Combine them with | and &.
const (
	NoAccess Access = iota
	Ref
	Mod
	ModRef
)

// Reads reports whether a includes [Ref].
func (a Access) Reads() bool { return a&Ref != 0 }

// Writes reports whether a includes [Mod].
func (a Access) Writes() bool { return a&Mod != 0 }

// MemoryKind is one of the kinds of memory that the memory attribute tells apart.
type MemoryKind uint8

// The kinds of memory.
const (
	ArgMem MemoryKind = iota
	InaccessibleMem
	ErrnoMem
	OtherMem
	TargetMem0
	TargetMem1
	NumMemoryKinds
)

// MemoryEffects holds an [Access] for each [MemoryKind]. Zero is memory(none). Combine them with | and &.
type MemoryEffects uint16

// AnyMemoryEffects is what a function without a memory attribute has.
const AnyMemoryEffects MemoryEffects = 1<<(2*NumMemoryKinds) - 1

// Only returns the effects of that access to one kind of memory and none to the others.
func Only(kind MemoryKind, a Access) MemoryEffects { return MemoryEffects(a) << (2 * kind) }

// Everywhere returns the effects of that access to all kinds of memory.
func Everywhere(a Access) MemoryEffects { return AnyMemoryEffects / 3 * MemoryEffects(a) }

// On returns the access to one kind of memory.
func (e MemoryEffects) On(kind MemoryKind) Access { return Access(e>>(2*kind)) & ModRef }

// Without returns e with no access to one kind of memory.
func (e MemoryEffects) Without(kind MemoryKind) MemoryEffects { return e &^ Only(kind, ModRef) }

// Access returns the access to any memory at all.
func (e MemoryEffects) Access() Access {
	a := NoAccess
	if e&Everywhere(Ref) != 0 {
		a |= Ref
	}
	if e&Everywhere(Mod) != 0 {
		a |= Mod
	}
	return a
}

// Capture is the part of a pointer that may be captured. Combine them with | and &.
type Capture uint8

// The parts of a pointer.
const (
	CaptureNone           Capture = 0
	CaptureAddressIsNull  Capture = 1
	CaptureAddress        Capture = 2 | CaptureAddressIsNull
	CaptureReadProvenance Capture = 4
	CaptureProvenance     Capture = 8 | CaptureReadProvenance
	CaptureAll                    = CaptureAddress | CaptureProvenance
)

// Captures is the content of a captures attribute: what escapes through the return value, and what in any other way.
type Captures struct{ Other, Ret Capture }

// IsNone reports whether c is captures(none).
func (c Captures) IsNone() bool { return c == Captures{} }

// FPClass is a set of floating-point classes, as in nofpclass and llvm.is.fpclass.
type FPClass uint16

// The floating-point classes.
const (
	FPSignalingNaN FPClass = 1 << iota
	FPQuietNaN
	FPNegInf
	FPNegNormal
	FPNegSubnormal
	FPNegZero
	FPPosZero
	FPPosSubnormal
	FPPosNormal
	FPPosInf

	FPNaN       = FPSignalingNaN | FPQuietNaN
	FPInf       = FPNegInf | FPPosInf
	FPNormal    = FPNegNormal | FPPosNormal
	FPSubnormal = FPNegSubnormal | FPPosSubnormal
	FPZero      = FPNegZero | FPPosZero
	FPFinite    = FPNormal | FPSubnormal | FPZero
	FPNegative  = FPNegInf | FPNegNormal | FPNegSubnormal | FPNegZero
	FPPositive  = FPPosInf | FPPosNormal | FPPosSubnormal | FPPosZero
	FPAll       = FPNaN | FPInf | FPFinite
)
