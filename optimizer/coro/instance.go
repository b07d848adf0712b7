package coro

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// instance is the ramp of a split coroutine, in its own function or inlined into another. Until it is settled by
// keepOnHeap or placeAt, its frame may still go either way.
type instance struct {
	id                    *ir.Instr
	allocs, begins, frees []*ir.Instr
	// parts is empty if the id's table is not as coro-split makes it.
	parts []*ir.Function
}

func instanceOf(id *ir.Instr) *instance {
	return &instance{
		id: id, parts: partsOf(id), allocs: usersOf(id, intrinsic.CoroAlloc), begins: usersOf(id, intrinsic.CoroBegin),
		frees: usersOf(id, intrinsic.CoroFree),
	}
}

func partsOf(id *ir.Instr) (parts []*ir.Function) {
	table, ok := id.Arg(idParts).(*ir.Variable)
	for r := resumePart; ok && r < numRoles; r++ {
		part, isFunction := ir.Element(table.Init(), int(r)).(*ir.Function)
		if !isFunction || part.Type() != id.Context().Ptr(0) {
			return nil
		}
		parts = append(parts, part)
	}
	return parts
}

// frameExtent returns the size and alignment of the frame, which the parts promise of their parameter. It reports
// false if they are not known, or if the front end has given no way to leave the allocation out.
func (i *instance) frameExtent() (size, align int64, movable bool) {
	if len(i.parts) == 0 || len(i.allocs) == 0 || len(i.begins) != 1 {
		return 0, 0, false
	}
	promises := i.parts[resumePart].Attrs().Param(0)
	size, align = int64(promises.Int(ir.AttrDereferenceable)), int64(promises.Int(ir.AttrAlign))
	return size, align, size > 0 && align > 0
}

// lookUps returns the calls that ask this instance's frame for one of its parts.
func (i *instance) lookUps(r role) (calls []*ir.Instr) {
	for _, begin := range i.begins {
		for _, call := range usersOf(begin, intrinsic.CoroSubfnAddr) {
			if roleOf(call) == r {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// resolve answers the look-ups of one role with a part. A frame's functions never change, but for the null that marks
// it as done, and to resume it then is undefined.
func (i *instance) resolve(asked, answer role) {
	if len(i.parts) > 0 {
		for _, call := range i.lookUps(asked) {
			call.ReplaceAndErase(i.parts[answer])
		}
	}
}

// keepOnHeap settles that the frame lies in the memory which the ramp allocates.
func (i *instance) keepOnHeap() {
	i.resolve(resumePart, resumePart)
	i.resolve(destroyPart, destroyPart)
	for _, call := range i.frees {
		call.ReplaceAndErase(call.Arg(1))
	}
	for _, call := range i.begins {
		call.ReplaceAndErase(call.Arg(1))
	}
	i.settle(i.id.Context().True())
}

// placeAt settles that the frame lies at an address of the caller's, so that it is neither allocated nor freed.
func (i *instance) placeAt(frame ir.Value) {
	i.resolve(resumePart, resumePart)
	i.resolve(destroyPart, cleanupPart)
	for _, call := range i.frees {
		call.ReplaceAndErase(ir.Zero(call.Type()))
	}
	for _, call := range i.begins {
		call.ReplaceAndErase(frame)
	}
	i.settle(i.id.Context().False())
}

func (i *instance) settle(allocates ir.Value) {
	for _, call := range i.allocs {
		call.ReplaceAndErase(allocates)
	}
	i.id.ReplaceAndErase(ir.Zero(i.id.Type()))
}

// name returns the name of the coroutine, for remarks.
func (i *instance) name() string { return i.id.Arg(idCoroutine).Name() }

// newFrameIn makes room for a frame among the allocas of f. It returns the alloca, and its address as a handle.
func newFrameIn(f *ir.Function, size, align int64) (alloca *ir.Instr, handle ir.Value) {
	c, b := f.Context(), ir.Before(f.Entry().First()).WithLoc(nil)
	alloca = b.Name("frame").Alloca(c.Array(c.Int(8), uint64(size)), align)
	return alloca, b.Cast(ir.OpAddrSpaceCast, alloca, c.Ptr(0))
}
