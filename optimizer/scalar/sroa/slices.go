package sroa

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/promote"
)

// span is the bytes from begin up to end.
type span struct{ begin, end int64 }

func (s span) size() int64              { return s.end - s.begin }
func (s span) overlaps(other span) bool { return s.begin < other.end && other.begin < s.end }
func (s span) clip(other span) span     { return span{max(s.begin, other.begin), min(s.end, other.end)} }

// slice is one access to an alloca.
type slice struct {
	span
	user    *ir.Instr
	operand int
	// cuttable is true if the access can be done piece by piece.
	cuttable bool
}

// slicer follows an alloca's address to its accesses. It edits nothing, since the address may yet escape.
type slicer struct {
	layout    *ir.DataLayout
	size      int64
	slices    []slice
	pending   []address
	dead      []*ir.Instr // accesses that are undefined or do nothing
	deadUses  []*ir.Use   // addresses that no access can go through
	hints     []*ir.Use
	transfers map[*ir.Instr]int // the slice of a copy's first operand found, or -1 if the copy is dead
}

// address is a pointer into the alloca, at an offset if that is known.
type address struct {
	value  ir.Value
	offset int64
	known  bool
}

// findSlices returns the accesses of an alloca, or false if it cannot see them all.
func (s *splitter) findSlices(alloca *ir.Instr, size int64) ([]slice, bool) {
	w := &slicer{layout: s.layout, size: size, pending: []address{{alloca, 0, true}}}
	for len(w.pending) > 0 {
		at := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		for _, use := range slices.Backward(slices.Collect(ir.Uses(at.value))) {
			if !w.visit(use, at) {
				return nil, false
			}
		}
	}
	// The address does not escape, so the edits may begin.
	for _, use := range w.deadUses {
		s.dead = append(s.dead, deadAfter(use, ir.Poison(use.Value().Type()))...)
	}
	for _, in := range w.dead {
		in.ReplaceAllUsesWith(ir.Poison(in.Type()))
		s.dead = append(s.dead, in)
	}
	for _, use := range w.hints {
		if address := use.Value(); address != nil {
			promote.DropHint(use.User(), address)
			if in := match.Instr(address); !in.HasUses() && in != alloca {
				s.dead = append(s.dead, in)
			}
		}
	}
	return slices.DeleteFunc(w.slices, func(each slice) bool { return each.user == nil }), true
}

// deadAfter changes an operand, and returns the old one if that leaves it unused.
func deadAfter(use *ir.Use, replacement ir.Value) []*ir.Instr {
	old := match.Instr(use.Value())
	if use.Set(replacement); old.HasUses() {
		return nil
	}
	return []*ir.Instr{old}
}

func (w *slicer) visit(use *ir.Use, at address) bool {
	switch user := use.User(); user.Op() {
	case ir.OpLoad, ir.OpStore:
		return at.known && isAddress(use) && w.access(use, at.offset)
	case ir.OpGEP:
		offset, ok := w.layout.GEPOffset(user)
		if ok { // Offsets wrap in the width of an index, so a detour out of the alloca may come back the other way.
			offset = offset.Add(apint.NewSigned(offset.Width(), at.offset))
		}
		w.derive(user, offset.Int64(), at.known && ok && offset.FitsInt64())
		return !user.Type().IsVector()
	case ir.OpBitCast, ir.OpAddrSpaceCast:
		// Outside the alloca, an offset may wrap in one address space and not in the other.
		keepsOffset := user.Is(ir.OpBitCast) || at.offset >= 0 && at.offset <= w.size
		w.derive(user, at.offset, at.known && keepsOffset)
		return true
	case ir.OpPhi, ir.OpSelect:
		return w.merge(use, at)
	case ir.OpCall:
		return w.call(use, at)
	}
	return false
}

// isAddress is for an operand of a load or store. Storing the pointer itself lets it escape.
func isAddress(use *ir.Use) bool { return use.Index() == use.User().NumOperands()-1 }

func (w *slicer) derive(in *ir.Instr, offset int64, known bool) {
	if in.HasUses() {
		w.pending = append(w.pending, address{in, offset, known})
	} else {
		w.dead = append(w.dead, in)
	}
}

func (w *slicer) inBounds(offset int64) bool { return offset >= 0 && offset < w.size }

// add records an access, and returns false for one that is empty or starts out of bounds.
func (w *slicer) add(use *ir.Use, offset, size int64, cuttable bool) bool {
	if size == 0 || !w.inBounds(offset) {
		w.dead = append(w.dead, use.User())
		return false
	}
	bytes := span{offset, offset + min(size, w.size-offset)}
	w.slices = append(w.slices, slice{bytes, use.User(), use.Index(), cuttable})
	return true
}

func (w *slicer) access(use *ir.Use, offset int64) bool {
	in := use.User()
	t := in.AccessType()
	size := w.layout.StoreSize(t)
	if in.Is(ir.OpStore) && size > w.size-offset {
		size = 0 // It is undefined.
	}
	w.add(use, offset, size, t.IsInt() && t.Bits()%8 == 0 && !in.IsVolatile())
	return !t.IsScalable()
}

func (w *slicer) call(use *ir.Use, at address) bool {
	call := use.User()
	switch {
	case call.Intrinsic() == intrinsic.Assume || call.Intrinsic() == intrinsic.FakeUse:
		w.hints = append(w.hints, use)
		return true
	case !at.known:
		return false
	case call.IsLifetimeMarker():
		w.add(use, 0, w.size, true)
		return true
	case !call.IsMemIntrinsic() || use.Index() > 1:
		return false
	}
	size := w.size
	length, fixed := match.Int(call.Arg(2))
	if fixed {
		size = int64(length.Limited(uint64(w.size)))
	}
	if isMemset(call) {
		w.add(use, at.offset, size, fixed)
	} else {
		w.transfer(use, at.offset, size, fixed)
	}
	return true
}

func isMemset(call *ir.Instr) bool { return !call.Arg(1).Type().IsPtr() }

// transfer handles a copy, both ends of which may be in this alloca.
func (w *slicer) transfer(use *ir.Use, offset, size int64, fixed bool) {
	call := use.User()
	first, seen := w.transfers[call]
	switch {
	case !seen:
		if w.transfers == nil {
			w.transfers = map[*ir.Instr]int{}
		}
		if w.transfers[call] = len(w.slices); !w.add(use, offset, size, fixed) {
			w.transfers[call] = -1
		}
	case first < 0:
	case w.slices[first].begin == offset && !call.IsVolatile(): // It copies bytes onto themselves.
		w.slices[first].user, w.dead = nil, append(w.dead, call)
	case w.add(use, offset, size, false): // Its ends could not be cut at the same places.
		w.slices[first].cuttable = false
	default: // This end is out of bounds.
		w.slices[first].user = nil
	}
}

// merge handles a phi or select of addresses, as one access as large as the largest that goes through it.
func (w *slicer) merge(use *ir.Use, at address) bool {
	in := use.User()
	if in.IsPhi() && in.Block().InsertionPoint() == nil {
		return false
	}
	if only := onlyChoice(in); only != nil && only != use.Value() {
		w.deadUses = append(w.deadUses, use)
		return true
	} else if only != nil || !in.HasUses() {
		if in.OperandIndex(use.Value()) == use.Index() {
			w.derive(in, at.offset, at.known)
		}
		return true
	}
	size, ok := w.largestAccess(in)
	switch {
	case !ok || !at.known:
		return false
	case w.inBounds(at.offset):
		w.add(use, at.offset, size, false)
	default:
		w.deadUses = append(w.deadUses, use)
	}
	return true
}

// onlyChoice returns the value that a phi or select always gives, or nil.
func onlyChoice(in *ir.Instr) ir.Value {
	if in.IsPhi() {
		if in.OperandIndex(in) >= 0 {
			return nil // Following it would lead back to it.
		}
		return in.SoleIncoming()
	}
	switch cond, fixed := match.Int(in.Cond()); {
	case fixed && cond.IsZero():
		return in.Operand(2)
	case fixed || in.Operand(1) == in.Operand(2):
		return in.Operand(1)
	}
	return nil
}

// largestAccess returns false unless the merged address is only loaded from and stored to.
func (w *slicer) largestAccess(merge *ir.Instr) (size int64, ok bool) {
	ok = forEachAccess(merge, func(access *ir.Instr) bool {
		bytes := w.layout.StoreSize(access.AccessType())
		size = max(size, bytes)
		// An empty access belongs to no piece, and yet its address must not become poison.
		return bytes > 0 && !access.AccessType().IsScalable()
	})
	return size, ok
}

// forEachAccess visits the loads and stores of an address. It returns false if a visit does, or there is another use.
func forEachAccess(merge *ir.Instr, visit func(*ir.Instr) bool) bool {
	copies := []*ir.Instr{merge}
	for i := 0; i < len(copies); i++ {
		for use := range copies[i].Uses() {
			switch user := use.User(); user.Op() {
			case ir.OpLoad, ir.OpStore:
				if !isAddress(use) || !visit(user) {
					return false
				}
				continue
			case ir.OpGEP:
				if offset, ok := user.Layout().GEPOffset(user); !ok || !offset.IsZero() {
					return false
				}
			case ir.OpBitCast, ir.OpAddrSpaceCast, ir.OpPhi, ir.OpSelect:
			default:
				return false
			}
			if !slices.Contains(copies, use.User()) {
				copies = append(copies, use.User())
			}
		}
	}
	return true
}
