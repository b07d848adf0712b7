package dse

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// isSameObject reports whether v is the object of the searched write, and not one that a later iteration has made.
func (e *eliminator) isSameObject(v ir.Value, p path) bool {
	object := e.search.write.object
	return v == object && (!p.moved || !e.aa.Varies(object))
}

// distanceTo returns how far after the write's pointer another lies.
func (e *eliminator) distanceTo(ptr ir.Value, p path) (int64, bool) {
	if p.moved {
		return 0, false
	}
	e.search.budget -= queryCost
	from := e.search.write.written.Ptr
	if distance, ok := e.aa.Distance(from, ptr); ok {
		return distance, true
	}
	return 0, !p.looped && e.aa.SameAddress(from, ptr)
}

// overwrittenBy returns the bytes of the searched write that another is sure to overwrite.
func (e *eliminator) overwrittenBy(other *event, p path) interval {
	w := e.search.write
	if other.object != w.object && (!alias.IsMerge(other.object) || !alias.IsMerge(w.object)) {
		return interval{}
	}
	size, exact := sureSize(other)
	startsObject := e.isSameObject(other.base, p) && other.offset == 0
	if exact && startsObject && e.fills(w.object, size) {
		return everything() // Wherever the first write lies in the object, this one covers it.
	}
	distance, known := other.offset-w.offset, !p.moved
	if other.base != w.base {
		distance, known = e.distanceTo(other.written.Ptr, p)
	}
	switch {
	case !known:
	case exact:
		return interval{distance, distance + size}
	case distance == 0 && writesSameExtent(w, other, p):
		return everything()
	}
	return interval{}
}

func (e *eliminator) fills(object ir.Value, size int64) bool {
	if !alias.IsIdentifiedObject(object) {
		return false
	}
	whole, ok := libcalls.ObjectSize(e.f, object, libcalls.Exactly)
	return ok && whole == size
}

// sureSize returns the number of bytes that an event is sure to write.
func sureSize(ev *event) (int64, bool) {
	if n, ok := ev.written.Size.Exact(); ok || !ev.in.IsCall() {
		return n, ok
	}
	if fn := libcalls.Of(ev.in); fn == libcalls.MemsetChk || fn == libcalls.MemcpyChk {
		return ev.written.Size.Max() // or else the program ends
	}
	return 0, false
}

// writesSameExtent reports whether the second of two writes to one address covers the first, although their sizes
// are not constants.
func writesSameExtent(first, second *event, p path) bool {
	a, b := first.in, second.in
	switch {
	case first.written.Size.IsScalable():
		return first.written.Size == second.written.Size
	case a.IsMemIntrinsic():
		return b.IsMemIntrinsic() && a.Arg(2) == b.Arg(2)
	case a.Intrinsic() == intrinsic.MaskedStore || a.Intrinsic() == intrinsic.VPStore:
		return !p.looped && a.Intrinsic() == b.Intrinsic() && slices.Equal(a.Args()[2:], b.Args()[2:]) &&
			a.Layout().ScalarBits(a.Arg(0).Type()) == a.Layout().ScalarBits(b.Arg(0).Type())
	}
	return false
}

// afterCallStarts returns the bytes that are still live once a call has ended their life, or has initialized them
// before any read.
func (e *eliminator) afterCallStarts(call *event, p path) byteSet {
	in := call.in
	if in.Intrinsic() == intrinsic.LifetimeEnd && e.isSameObject(in.Arg(0), p) {
		return nil
	}
	if in.Intrinsic() != intrinsic.None {
		return p.live
	}
	if freed := libcalls.FreedPointer(in); freed != nil && e.isSameObject(facts.StripCasts(freed), p) {
		return nil
	}
	for i := range in.NumArgs() {
		attr, ok := in.Attr(ir.Slot(i), ir.AttrInitializes)
		if !ok || !e.onlyReachesThrough(in, i) {
			continue
		}
		distance, known := e.distanceTo(in.Arg(i), p)
		for _, r := range attr.Ranges {
			if known && len(p.live) > 0 && isSmall(r.Lower) && isSmall(r.Upper) {
				p.live = p.live.without(interval{distance + r.Lower.Int64(), distance + r.Upper.Int64()})
			}
		}
	}
	return p.live
}

// onlyReachesThrough reports whether the searched bytes can be seen only through one argument of a call, until it
// returns. The initializes attribute speaks of no other way.
func (e *eliminator) onlyReachesThrough(call *ir.Instr, arg int) bool {
	w, slot := e.search.write, ir.Slot(arg)
	if call.HasAttr(slot, ir.AttrByVal) || call.HasBundles() {
		return false
	}
	// A callee that unwinds need not have initialized anything.
	unwinds := !call.HasFnAttr(ir.AttrNoUnwind) || alias.MayLongjmp(call)
	if unwinds && !call.HasAttr(slot, ir.AttrDeadOnUnwind) {
		if !call.Is(ir.OpCall) || !e.diesOnUnwind(w.object, call) {
			return false
		}
	}
	// An object that has escaped may be read by another route, or by a thread that the callee waits for.
	if call.MemoryEffects().Without(ir.ArgMem).Without(ir.InaccessibleMem) != 0 || alias.MaySynchronize(call) {
		if !alias.IsLocalObject(w.object) || e.aa.CapturedBefore(w.object, call, false)&ir.CaptureProvenance != 0 {
			return false
		}
	}
	for i, other := range call.Args() {
		if i != arg && other.Type().Scalar().IsPtr() && e.aa.MayAlias(alias.Location{Ptr: other}, w.written) {
			return false
		}
	}
	return true
}
