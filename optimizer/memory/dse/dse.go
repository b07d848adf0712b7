// Package dse is dead store elimination: it removes writes that nothing can read, and writes that change nothing.
//
//	store 1, p
//	store 2, q       =>    store 2, q
//	store 3, p             store 3, p
//
// It is a liveness analysis of bytes, run on demand. From each write, search.go follows every path forwards until
// the bytes are overwritten, read, or out of life (overwrite.go). A write with no live byte is erased, and one with
// few is cut down (partial.go). A second walk asks memory SSA what memory holds before each write (noop.go).
package dse

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/memssa"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the dse pass.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		e := &eliminator{
			run: run, f: f, layout: f.Layout(), tree: dom.Of(f), aa: alias.New(f),
			blocks: make([]blockInfo, f.NumBlockIDs()),
		}
		order := f.ReversePostorder()
		e.collect(order)
		// Backwards, because a write that goes may take with it the read that kept an earlier one.
		for _, b := range slices.Backward(order) {
			e.removeDeadWrites(e.blocks[b.ID()].events)
		}
		for _, b := range order {
			e.removeIdleWrites(e.blocks[b.ID()].events)
		}
	}
}

// eliminator is the state of the pass in one function.
type eliminator struct {
	run    *pass.Run
	f      *ir.Function
	layout *ir.DataLayout
	tree   *dom.Tree
	aa     *alias.Analysis
	memory *memssa.Graph     // built on first use
	blocks []blockInfo       // by ID
	filled map[ir.Value]bool // the objects that a memset writes to
	search search
}

type blockInfo struct {
	events   []event
	position int // in reverse postorder
	// These say how one write's search has entered the block.
	searched int
	entered  path
}

// event is an instruction that touches memory or may throw.
type event struct {
	in            *ir.Instr
	reads, throws bool
	// written is all that it writes; Ptr is nil if that is not one location.
	// The pointer is base + offset, and points into object.
	written      alias.Location
	base, object ir.Value
	offset       int64
}

// collect lists the events of each block, so that a search need not look at other instructions.
func (e *eliminator) collect(order []*ir.Block) {
	count := 0
	for in := range e.f.Instrs {
		if isEvent(in) {
			count++
		}
	}
	events := make([]event, 0, count)
	e.filled = map[ir.Value]bool{}
	for i, b := range order {
		start := len(events)
		for in := b.First(); in != nil; in = in.Next() {
			if isEvent(in) {
				if events = append(events, e.eventOf(in)); in.Intrinsic() == intrinsic.Memset {
					e.filled[events[len(events)-1].object] = true
				}
			}
		}
		e.blocks[b.ID()] = blockInfo{events: events[start:], position: i}
	}
}

func isEvent(in *ir.Instr) bool { return in.IsCall() || in.MayAccessMemory() || in.MayThrow() }

func (e *eliminator) eventOf(in *ir.Instr) event {
	ev := event{in: in, throws: alias.MayUnwind(in), written: writtenBy(in)}
	switch id := in.Intrinsic(); {
	case in.Is(ir.OpStore):
		ev.reads = alias.MaySynchronize(in) // A release lets other threads read.
	case in.IsLifetimeMarker() || id == intrinsic.InvariantEnd || id == intrinsic.LaunderInvariantGroup:
		// These are declared to read only so that they keep their place.
	default:
		ev.reads = in.IsCall() || in.MayReadMemory()
	}
	if ev.written.Ptr != nil {
		ev.base, ev.object = ev.written.Ptr, facts.UnderlyingObject(ev.written.Ptr)
		if base, offset := facts.StripOffsets(e.layout, ev.base, 0); isSmall(offset) {
			ev.base, ev.offset = base, offset.Int64()
		}
	}
	return ev
}

// writtenBy returns the one location that a store or a call writes.
func writtenBy(in *ir.Instr) (loc alias.Location) {
	if in.Is(ir.OpStore) {
		return alias.LocationOf(in)
	}
	if in.IsMemIntrinsic() {
		return alias.ArgLocation(in, 0)
	}
	if !in.Is(ir.OpCall) || in.IsLifetimeMarker() || !writesOnlyThroughArgs(in) {
		return loc
	}
	for i := range in.NumArgs() {
		switch arg := in.Arg(i); {
		case !arg.Type().Scalar().IsPtr() || !alias.ArgAccess(in, i).Writes():
		case !arg.Type().IsPtr() || loc.Ptr != nil && loc.Ptr != arg:
			return alias.Location{}
		case loc.Ptr == nil:
			loc = alias.ArgLocation(in, i)
		default:
			loc.Size = alias.Anywhere()
		}
	}
	return loc
}

// writesOnlyThroughArgs reports whether writing to what its arguments point to is all that a call changes.
func writesOnlyThroughArgs(call *ir.Instr) bool {
	effects := call.MemoryEffects()
	return effects.On(ir.ArgMem).Writes() && !effects.Without(ir.ArgMem).Access().Writes() &&
		!call.HasBundles() && !alias.MaySynchronize(call)
}

// isRemovable reports whether an event may go once nothing needs what it writes.
func (w *event) isRemovable() bool {
	switch in := w.in; {
	case w.written.Ptr == nil || in.Erased():
		return false
	case in.Is(ir.OpStore):
		return in.IsUnordered()
	case in.IsMemIntrinsic():
		return !in.IsVolatile()
	case in.Intrinsic() == intrinsic.InvariantStart || in.Intrinsic() == intrinsic.InvariantEnd:
		return false
	default:
		// Other lanes may need a convergent call, even if this one does not.
		return !in.HasUses() && in.WillReturn() && !w.throws && !in.IsConvergent()
	}
}

func (e *eliminator) removeDeadWrites(events []event) {
	for i := len(events) - 1; i >= 0; i-- {
		w, following := &events[i], events[i+1:]
		if !w.isRemovable() {
			continue
		}
		e.run.Poll()
		switch needed := e.neededBytes(w, following); {
		case needed.isEmpty():
			edit.EraseWithOperands(w.in)
		case w.in.Is(ir.OpStore):
			e.absorbConstants(w, following)
		default:
			e.shorten(w, needed)
		}
	}
}

func (e *eliminator) removeIdleWrites(events []event) {
	for i := range events {
		e.run.Poll()
		if w := &events[i]; w.isRemovable() && (e.changesNothing(w) || e.foldIntoCalloc(w.in)) {
			edit.EraseWithOperands(w.in)
		}
	}
}

func (e *eliminator) graph() *memssa.Graph {
	if e.memory == nil {
		e.memory = memssa.Build(e.f, e.aa)
	}
	return e.memory
}
