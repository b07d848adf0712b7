package licm

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/memssa"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
)

// mostQueries bounds the alias queries for one loop, which would otherwise grow with the square of its size.
const mostQueries = 60_000

// memory answers what a loop does to memory.
type memory struct {
	loop *loops.Loop
	aa   *alias.Analysis
	// accesses and writers may hold instructions that have since left the loop.
	accesses, writers []*ir.Instr
	// scopes are the alias scopes declared in the loop, which say nothing about different iterations.
	scopes  []ir.Metadata
	queries int
}

func newMemory(l *loops.Loop, aa *alias.Analysis) *memory {
	m := &memory{loop: l, aa: aa}
	for in := range l.Instrs {
		m.scopes = append(m.scopes, edit.DeclaredScopes(in).Operands()...)
		if in.MayAccessMemory() && !memssa.IsHint(in) {
			if m.accesses = append(m.accesses, in); in.MayWriteMemory() {
				m.writers = append(m.writers, in)
			}
		}
	}
	return m
}

// holds reports whether in is still in the loop.
func (m *memory) holds(in *ir.Instr) bool { return !in.Erased() && m.loop.Contains(in.Block()) }

// someOf reports whether one of the listed instructions that is still in the loop passes a test. It says yes when
// the budget is spent.
func (m *memory) someOf(list []*ir.Instr, test func(*ir.Instr) bool) bool {
	return slices.ContainsFunc(list, func(in *ir.Instr) bool {
		m.queries++
		return m.queries > mostQueries || m.holds(in) && test(in)
	})
}

func (m *memory) hasLocalScope(in *ir.Instr) bool {
	return len(m.scopes) > 0 && body.MentionsScope(in, m.scopes)
}

// locationOf returns what a load or store accesses, in terms that hold across iterations.
func (m *memory) locationOf(in *ir.Instr) alias.Location {
	loc := alias.LocationOf(in)
	if m.hasLocalScope(in) {
		loc.Tags.Scope, loc.Tags.NoAlias = nil, nil
	}
	loc.OtherIteration = !m.loop.IsInvariant(loc.Ptr)
	return loc
}

// effectOn returns what other may do, in any iteration, to the memory of a load, store or call.
func (m *memory) effectOn(other, in *ir.Instr) ir.Access {
	switch {
	case !in.IsCall():
		return m.effectAt(other, m.locationOf(in))
	case m.hasLocalScope(in):
		return ir.ModRef
	case m.loop.HasInvariantOperands(in):
		return m.aa.ModRefCall(other, in)
	}
	return m.aa.ModRefCallAcross(other, in)
}

// effectAt lets ordinary accesses pass a monotonic one, which orders only its own address.
func (m *memory) effectAt(other *ir.Instr, loc alias.Location) ir.Access {
	if isLoadOrStore(other) && other.Ordering() == ir.Monotonic && !m.aa.MayAlias(alias.LocationOf(other), loc) {
		return ir.NoAccess
	}
	return m.aa.ModRef(other, loc)
}

func isLoadOrStore(in *ir.Instr) bool { return in.Is(ir.OpLoad) || in.Is(ir.OpStore) }

// isOverwritten reports whether another instruction of the loop may write what in accesses.
func (m *memory) isOverwritten(in *ir.Instr) bool {
	return m.someOf(m.writers, func(writer *ir.Instr) bool {
		return writer != in && m.effectOn(writer, in).Writes()
	})
}

// mayRetype reports whether a writer may overwrite what a store or call has written, whatever their type tags say. Two
// such writes must keep their order, for the later gives the memory its type.
func (m *memory) mayRetype(writer, in *ir.Instr) bool {
	if in.Metadata(ir.MDTBAA) == nil || writer.Metadata(ir.MDTBAA) == nil {
		return false // Tags have played no part.
	}
	return in.IsCall() || m.effectAt(writer, m.locationOf(in).Untyped()).Writes()
}

// someWriteAfter reports whether a write that passes a test may run between the last run of in and the loop's end.
func (m *memory) someWriteAfter(in *ir.Instr, test func(*ir.Instr) bool) bool {
	return m.someOf(m.writers, func(writer *ir.Instr) bool {
		return (writer.Block() != in.Block() || in.ComesBefore(writer)) && test(writer)
	})
}

func (m *memory) isOnlyAccess(in *ir.Instr) bool {
	return !m.someOf(m.accesses, func(other *ir.Instr) bool { return other != in })
}

// canWriteOnce reports whether an invariant store, or call that only writes, can run once before the loop instead.
func (m *memory) canWriteOnce(in *ir.Instr) bool {
	tree := dom.Of(in.Func())
	return !m.isOverwritten(in) && !m.someOf(m.accesses, func(other *ir.Instr) bool {
		switch {
		case other == in:
			return false
		case other.MayWriteMemory():
			isOrderedLoad := other.Is(ir.OpLoad)
			return isOrderedLoad || m.effectOn(other, in) != ir.NoAccess || m.mayRetype(other, in)
		}
		// Only a reader that always comes after the write cannot notice that it has moved up.
		follows := tree.StrictlyDominates(in.Block(), other.Block()) ||
			in.Block() == other.Block() && in.ComesBefore(other)
		return !follows || m.isOverwritten(other)
	})
}

// readsConstant reports whether nothing at all changes what a load reads while the loop runs.
func (m *memory) readsConstant(load *ir.Instr) bool {
	if load.Metadata(ir.MDInvariantLoad) != nil || m.aa.IsConstant(alias.LocationOf(load)) {
		return true
	}
	const mostUses = 8
	seen := 0
	for start := range ir.Users(load.Pointer()) {
		if seen++; seen > mostUses {
			break
		}
		if start.Intrinsic() != intrinsic.InvariantStart || start.HasUses() || load.Type().IsScalable() {
			continue
		}
		// Without a use, nothing ends it.
		size, sized := alias.ArgLocation(start, 1).Size.Exact()
		covers := sized && size >= load.Layout().StoreSize(load.Type())
		if covers && dom.Of(load.Func()).StrictlyDominates(start.Block(), m.loop.Header()) {
			return true
		}
	}
	return false
}
