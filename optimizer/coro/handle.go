package coro

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// This file holds what all switched-resume coroutines have in common, so that a handle can be used without knowing
// its coroutine. A handle points to
//
//	{ ptr resume, ptr destroy, padding, promise, the rest of the frame }
//
// and resume is null once the coroutine is done.

// role names a part of a switched-resume coroutine. Its value is the index that llvm.coro.subfn.addr takes, and the
// part's place in the table that llvm.coro.id names after the split.
type role int64

const (
	resumePart role = iota
	destroyPart
	cleanupPart // destroyPart for a frame that is not on the heap
	numRoles
)

// The arguments of llvm.coro.id.
const (
	idAlign = iota
	idPromise
	idCoroutine
	idParts
)

// partConvention is the calling convention of the functions in a frame's header.
const partConvention = ir.CallConvFast

func partSignature(c *ir.Context) *ir.Type { return c.Func(c.Void(), []*ir.Type{c.Ptr(0)}, false) }

func pointerSize(layout *ir.DataLayout) int64 { return int64(layout.PointerBits(0) / 8) }

func headerSize(layout *ir.DataLayout) int64 { return 2 * pointerSize(layout) }

func promiseOffset(layout *ir.DataLayout, align int64) int64 {
	return ir.AlignUp(headerSize(layout), align)
}

// addressIn returns the address that lies offset bytes into a frame.
func addressIn(b *ir.Builder, frame ir.Value, offset int64, name string) ir.Value {
	if offset == 0 {
		return frame
	}
	index := ir.Int(b.Module().Layout().IndexType(frame.Type()), offset)
	return b.Name(name).PtrAdd(frame, index, ir.InBounds|ir.NUSW)
}

// headerField returns the address at which a frame holds its resume or destroy function.
func headerField(b *ir.Builder, frame ir.Value, r role) ir.Value {
	return addressIn(b, frame, int64(r)*pointerSize(b.Module().Layout()), "destroy.addr")
}

func loadPart(b *ir.Builder, frame ir.Value, r role) ir.Value {
	return b.Load(b.Context().Ptr(0), headerField(b, frame, r), 0)
}

// lookUpPart is loadPart in a form that coro-elide can resolve, whatever has written to memory meanwhile.
func lookUpPart(b *ir.Builder, frame ir.Value, r role) ir.Value {
	return b.CallIntrinsic(intrinsic.CoroSubfnAddr, nil, frame, ir.Int(b.Context().Int(8), int64(r)))
}

// roleOf returns the part that a call of llvm.coro.subfn.addr asks for.
func roleOf(lookUp *ir.Instr) role {
	if ir.IsZero(lookUp.Arg(1)) {
		return resumePart
	}
	return destroyPart
}

// isUnsplitID reports whether in identifies the coroutine that it stands in, and not one whose ramp was inlined.
func isUnsplitID(in *ir.Instr) bool {
	switch in.Intrinsic() {
	case intrinsic.CoroID:
		return ir.IsZero(in.Arg(idParts))
	case intrinsic.CoroIDRetcon, intrinsic.CoroIDRetconOnce, intrinsic.CoroIDAsync:
		return true
	}
	return false
}

// isSplitID reports whether v identifies a coroutine that has been split.
func isSplitID(v ir.Value) bool {
	in, ok := v.(*ir.Instr)
	return ok && in.Intrinsic() == intrinsic.CoroID && !isUnsplitID(in)
}

func isCoroIntrinsic(f *ir.Function) bool {
	return f != nil && strings.HasPrefix(f.Name(), "llvm.coro.")
}

// InModule reports whether a module declares any coroutine intrinsic. That is the condition of coro-cond(...).
func InModule(m *ir.Module) bool { return slices.ContainsFunc(m.Functions(), isCoroIntrinsic) }

// coroCalls lists the calls of coroutine intrinsics in f.
func coroCalls(f *ir.Function) (calls []*ir.Instr) {
	for in := range f.Instrs {
		if isCoroIntrinsic(in.CalledFunction()) {
			calls = append(calls, in)
		}
	}
	return calls
}

// usersOf returns the users of v that call an intrinsic.
func usersOf(v ir.Value, id intrinsic.ID) []*ir.Instr {
	return slices.DeleteFunc(ir.UserList(v), func(user *ir.Instr) bool { return user.Intrinsic() != id })
}
