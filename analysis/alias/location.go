package alias

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// Size says which bytes around a pointer are meant. The zero Size is [Anywhere].
type Size struct {
	bytes int64
	kind  sizeKind
}

type sizeKind uint8

const (
	anywhere sizeKind = iota
	onwards
	atMost
	exactly
	scaled // exactly bytes times vscale
)

// Anywhere is any bytes of the object, also before the pointer.
func Anywhere() Size { return Size{} }

// Onwards is any number of bytes from the pointer on.
func Onwards() Size { return Size{kind: onwards} }

// Exactly is n bytes from the pointer on.
func Exactly(n int64) Size { return sized(n, exactly) }

// AtMost is some of the n bytes from the pointer on.
func AtMost(n int64) Size { return sized(n, atMost) }

func sized(n int64, kind sizeKind) Size {
	const limit = 1 << 60 // so that sums of sizes and offsets do not overflow
	if n < 0 || n > limit {
		return Onwards()
	}
	return Size{n, kind}
}

// SizeOf is the bytes that a load or store of type t touches.
func SizeOf(layout *ir.DataLayout, t *ir.Type) Size {
	if t.IsScalable() {
		return sized(layout.StoreSize(t), scaled)
	}
	return Exactly(layout.StoreSize(t))
}

// Exact returns the number of bytes, if all of them are meant and it is a constant.
func (s Size) Exact() (int64, bool) { return s.bytes, s.kind == exactly }

// Max returns a constant bound on the number of bytes.
func (s Size) Max() (int64, bool) { return s.bytes, s.kind == exactly || s.kind == atMost }

// IsScalable reports whether the size is an exact multiple of vscale.
func (s Size) IsScalable() bool { return s.kind == scaled }

func (s Size) min() int64 {
	if s.kind < exactly {
		return 0
	}
	return s.bytes
}

// Tags are the promises that metadata makes about an access.
type Tags struct{ TBAA, Scope, NoAlias *ir.MDNode }

// TagsOf returns the tags of an instruction.
func TagsOf(in *ir.Instr) (tags Tags) {
	for _, attached := range in.Attachments() {
		switch attached.Kind {
		case ir.MDTBAA:
			tags.TBAA = attached.Node
		case ir.MDAliasScope:
			tags.Scope = attached.Node
		case ir.MDNoAlias:
			tags.NoAlias = attached.Node
		}
	}
	return tags
}

// Location is some memory. Location{Ptr: p} is all of the object that p points into.
type Location struct {
	Ptr  ir.Value
	Size Size
	Tags Tags
	// OtherIteration says that a cycle may have gone round between this location and what it is compared with,
	// so that one instruction need not have one value in both.
	OtherIteration bool
}

// Untyped returns the location without its type tag. A store may give memory a new type, as placement new does, so
// differing tags show only that a read does not take its value from an earlier write. They do not show that a write
// misses what an earlier access has touched: a pass that relies on that must ask about the untyped location.
func (loc Location) Untyped() Location {
	loc.Tags.TBAA = nil
	return loc
}

// Postponed returns the location to ask about if its read is to move later. A write on the way may change the type of
// the memory, and a call may free it even if its tag says that it is immutable.
func (loc Location) Postponed() Location { return loc.Untyped() }

// LocationOf returns what a load, store, cmpxchg, atomicrmw or va_arg accesses. For any other instruction Ptr is nil.
func LocationOf(in *ir.Instr) Location {
	if ptr := in.Pointer(); ptr != nil {
		return Location{Ptr: ptr, Size: SizeOf(in.Layout(), in.AccessType()), Tags: TagsOf(in)}
	}
	if in.Is(ir.OpVAArg) {
		return Location{Ptr: in.Operand(0), Size: Onwards(), Tags: TagsOf(in)}
	}
	return Location{}
}

// ArgLocation returns what a call may access through pointer argument i, such as 0 and 1 of llvm.memcpy.
func ArgLocation(call *ir.Instr, i int) Location {
	return Location{Ptr: call.Arg(i), Size: argSize(call, i), Tags: TagsOf(call)}
}

func argSize(call *ir.Instr, i int) Size {
	layout := call.Layout()
	switch call.Intrinsic() {
	case intrinsic.None:
		return libraryArgSize(call, i)
	case intrinsic.Memcpy, intrinsic.MemcpyInline, intrinsic.Memmove, intrinsic.Memset, intrinsic.MemsetInline,
		intrinsic.MemcpyElementUnorderedAtomic, intrinsic.MemmoveElementUnorderedAtomic,
		intrinsic.MemsetElementUnorderedAtomic:
		return lengthIn(call.Arg(2), exactly)
	case intrinsic.MemsetPattern:
		const maxCount = 1 << 32 // so that the product fits
		count, isConstant := lengthIn(call.Arg(2), exactly).Exact()
		if isConstant && count < maxCount && i == 0 && !call.Arg(1).Type().IsScalable() {
			return Exactly(count * layout.AllocSize(call.Arg(1).Type()))
		}
		return Onwards()
	case intrinsic.LifetimeStart, intrinsic.LifetimeEnd:
		if alloca := match.Op(call.Arg(i), ir.OpAlloca); alloca != nil {
			if n, ok := facts.AllocaSize(layout, alloca); ok {
				return Exactly(n)
			}
		}
		return Onwards()
	case intrinsic.InvariantStart:
		return lengthIn(call.Arg(0), exactly)
	case intrinsic.InvariantEnd:
		if i == 0 {
			return Exactly(0)
		}
		return lengthIn(call.Arg(1), exactly)
	case intrinsic.MaskedLoad, intrinsic.VPLoad:
		return someOf(SizeOf(layout, call.Type()))
	case intrinsic.MaskedStore, intrinsic.VPStore:
		return someOf(SizeOf(layout, call.Arg(0).Type()))
	}
	return Anywhere()
}

func libraryArgSize(call *ir.Instr, i int) Size {
	switch libcalls.Of(call) {
	case libcalls.Strcpy, libcalls.Strcat, libcalls.Strncat:
		return Onwards()
	case libcalls.MemsetChk, libcalls.MemcpyChk, libcalls.Memchr:
		return lengthIn(call.Arg(2), atMost)
	case libcalls.Strncpy:
		if i == 1 {
			return lengthIn(call.Arg(2), atMost)
		}
		return lengthIn(call.Arg(2), exactly)
	case libcalls.MemsetPattern16:
		if i == 1 {
			return Exactly(16)
		}
		return lengthIn(call.Arg(2), exactly)
	case libcalls.Memcmp, libcalls.Bcmp:
		return lengthIn(call.Arg(2), exactly)
	case libcalls.Memccpy:
		return lengthIn(call.Arg(3), atMost)
	}
	return Anywhere()
}

func lengthIn(length ir.Value, kind sizeKind) Size {
	if n, ok := match.Int(length); ok && n.FitsUint64() {
		return sized(int64(n.Uint64()), kind)
	}
	return Onwards()
}

func someOf(size Size) Size {
	if n, ok := size.Max(); ok {
		return AtMost(n)
	}
	return Onwards()
}
