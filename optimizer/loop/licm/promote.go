package licm

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/reach"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
	"github.com/lithe/lithe/optimizer/pass"
)

// Register promotion loads a location once before the loop, carries its value in phis, and stores it in the exits.
// It follows Cooper and Lu, "Register Promotion in C Programs" (1997). Three things must hold: nothing else in the
// loop writes the location, the early load cannot trap, and nobody can see that the store comes late. If only the
// last fails, the stores stay where they are and the loads still go.

// cell is an invariant address with all the loop's loads and stores of it.
type cell struct {
	accesses []*ir.Instr
	// pointer and align are those of accesses that are valid before the loop. Another's pointer may be poison there.
	pointer ir.Value
	align   int64
	// storesSink says that memory need not be up to date until the loop ends.
	storesSink bool
	// alwaysLoaded and alwaysStored say that such an access runs whenever the loop is entered.
	alwaysLoaded, alwaysStored bool
}

func (c *cell) has(op ir.Opcode) bool {
	return slices.ContainsFunc(c.accesses, func(in *ir.Instr) bool { return in.Is(op) })
}

// promoteAll keeps each cell that nothing else writes in a register. That can make further addresses invariant.
func (m *mover) promoteAll() {
	exits := m.loop.Exits()
	hasNoRoom := func(exit *ir.Block) bool { return exit.InsertionPoint() == nil }
	// One way out of a suspension runs when the coroutine's frame may be gone, so nothing may be stored there.
	if len(m.writers) == 0 || slices.ContainsFunc(m.writers, alias.Suspends) || slices.ContainsFunc(exits, hasNoRoom) {
		return
	}
	starts := make([]*ir.Instr, len(exits))
	for i, exit := range exits {
		starts[i] = exit.InsertionPoint()
	}
	for again := true; again; {
		again = false
		tried := map[ir.Value]bool{}
		for _, store := range m.writers {
			if !m.startsCell(store) || tried[store.Pointer()] {
				continue
			}
			m.run.Poll()
			tried[store.Pointer()] = true
			if c := m.promotableCell(store, exits); c != nil {
				again = again || store.AccessType().IsPtr()
				m.promote(c, starts)
			}
		}
	}
}

func (m *mover) startsCell(in *ir.Instr) bool {
	return in.Is(ir.OpStore) && m.holds(in) && m.loop.IsInvariant(in.Pointer()) && !ir.IsZero(in.Pointer())
}

// promotableCell returns the cell of a store if some of its accesses can go, or nil.
func (m *mover) promotableCell(store *ir.Instr, exits []*ir.Block) *cell {
	c := m.cellOf(store)
	if c == nil || !c.isUniform() || !m.canLoadEarly(c) || !m.isPrivate(c) {
		return nil
	}
	c.storesSink = c.storesSink && m.canStoreLate(c, exits) && m.hasLastWord(c)
	if !c.storesSink && !c.has(ir.OpLoad) {
		return nil
	}
	return c
}

// cellOf gathers the accesses to the address of a store. It returns nil early if another write may touch that.
func (m *mover) cellOf(store *ir.Instr) *cell {
	belongs := func(in *ir.Instr) bool {
		return isLoadOrStore(in) && m.loop.IsInvariant(in.Pointer()) && m.aa.SameAddress(in.Pointer(), store.Pointer())
	}
	loc := m.locationOf(store)
	interferes := func(other *ir.Instr) bool { return m.effectAt(other, loc).Writes() && !belongs(other) }
	if m.someOf(m.writers, interferes) {
		return nil
	}
	c := &cell{align: 1}
	m.queries += len(m.accesses)
	for _, in := range m.accesses {
		if m.holds(in) && belongs(in) {
			c.accesses = append(c.accesses, in)
		}
	}
	return c
}

// isUniform reports whether all accesses move one type in one way.
func (c *cell) isUniform() bool {
	first := c.accesses[0]
	return !slices.ContainsFunc(c.accesses, func(in *ir.Instr) bool {
		sameTypes := in.AccessType() == first.AccessType() && in.Pointer().Type() == first.Pointer().Type()
		return !sameTypes || in.AccessType().IsTokenLike() || !in.IsUnordered() || in.IsAtomic() != first.IsAtomic()
	})
}

// isPrivate reports whether nothing else in the loop writes the cell, and notes whether anything reads it.
func (m *mover) isPrivate(c *cell) bool {
	var locations []alias.Location
	for _, in := range c.accesses {
		if loc := m.locationOf(in); !slices.Contains(locations, loc) {
			locations = append(locations, loc)
		}
	}
	c.storesSink = true
	return !m.someOf(m.accesses, func(other *ir.Instr) bool {
		return !slices.Contains(c.accesses, other) && slices.ContainsFunc(locations, func(loc alias.Location) bool {
			effect := m.effectAt(other, loc)
			c.storesSink = c.storesSink && effect == ir.NoAccess && !m.aa.Publishes(other, loc)
			return effect.Writes()
		})
	})
}

// canLoadEarly reports whether the cell can be read in the preheader, and finds its pointer and alignment there.
func (m *mover) canLoadEarly(c *cell) bool {
	entry := facts.At(m.preheader.Last())
	for _, in := range c.accesses {
		always := m.AlwaysRuns(in)
		c.alwaysLoaded = c.alwaysLoaded || always && in.Is(ir.OpLoad)
		c.alwaysStored = c.alwaysStored || always && in.Is(ir.OpStore)
		switch {
		case always || in.Is(ir.OpLoad) && m.canRunEarly(in):
			c.pointer, c.align = cmp.Or(c.pointer, in.Pointer()), max(c.align, in.Align())
		case in.Is(ir.OpStore) && c.pointer == nil && entry.CanAccess(in.Pointer(), in.AccessType(), in.Align()):
			c.pointer = in.Pointer()
		}
	}
	first := c.accesses[0]
	return c.pointer != nil && (!first.IsAtomic() || c.align >= first.Layout().StoreSize(first.AccessType()))
}

// canStoreLate reports whether a store in each exit shows nothing new to an exception handler or another thread.
func (m *mover) canStoreLate(c *cell, exits []*ir.Block) bool {
	object := facts.UnderlyingObject(c.pointer)
	if body.Has(m.loop.Blocks(), alias.MayUnwind) {
		// An exception or a longjmp leaves the loop without passing an exit.
		if dies, unlessCaptured := alias.DiesOnUnwind(object); !dies || unlessCaptured && m.isCaptured(object) {
			return false
		}
	}
	return c.alwaysStored || c.storesBeforeEach(exits) || m.canInventStore(c, object)
}

// hasLastWord reports whether each write of another type that may hit the cell is followed by a store of the cell
// before the loop ends. Otherwise a store in the exit would undo that write.
func (m *mover) hasLastWord(c *cell) bool {
	exiting := m.loop.Exiting()
	return !m.someOf(m.writers, func(writer *ir.Instr) bool {
		undoesIt := func(in *ir.Instr) bool {
			if in.Block() == writer.Block() {
				return in.Is(ir.OpStore) && writer.ComesBefore(in)
			}
			return in.Is(ir.OpStore) && len(exiting) == 1 && in.Block() == exiting[0]
		}
		isHitBy := func(in *ir.Instr) bool { return in.Is(ir.OpStore) && m.mayRetype(writer, in) }
		return !slices.Contains(c.accesses, writer) && !slices.ContainsFunc(c.accesses, undoesIt) &&
			slices.ContainsFunc(c.accesses, isHitBy)
	})
}

func (m *mover) isCaptured(object ir.Value) bool {
	return m.aa.CapturedBefore(object, m.loop.Header().Last(), true)&ir.CaptureProvenance != 0
}

// storesBeforeEach reports whether one of the cell's stores has run whenever the loop comes to an exit.
func (c *cell) storesBeforeEach(exits []*ir.Block) bool {
	return slices.ContainsFunc(c.accesses, func(in *ir.Instr) bool {
		misses := func(exit *ir.Block) bool { return !dom.Of(in.Func()).Dominates(in.Block(), exit) }
		return in.Is(ir.OpStore) && !slices.ContainsFunc(exits, misses)
	})
}

// canInventStore reports whether a run of the loop that has stored nothing may write the cell's first value back.
func (m *mover) canInventStore(c *cell, object ir.Value) bool {
	t, layout := c.accesses[0].AccessType(), c.accesses[0].Layout()
	if t.IsAggregate() || layout.SizeInBits(t)%8 != 0 {
		return false // The bits that only pad the value would be lost.
	}
	writable, onlyDereferenceable := alias.IsWritableObject(object)
	if !writable || onlyDereferenceable && !facts.In(m.loop.Func()).CanAccess(c.pointer, t, 1) {
		return false
	}
	if !alias.IsLocalObject(object) || m.isCaptured(object) {
		return false // It would race with another thread.
	}
	order := reach.Of(m.loop.Func())
	precedesLoop := func(in *ir.Instr) bool { return order.After(in, m.preheader.Last()) }
	if !alias.SurvivesWriteBack(c.accesses[0], precedesLoop) {
		return false
	}
	if c.alwaysLoaded {
		return true
	}
	// The tags of an access that has not run promise nothing, so other accesses must be apart without them.
	bare := alias.Location{Ptr: c.pointer, Size: alias.SizeOf(layout, t)}
	return !m.someOf(m.writers, func(other *ir.Instr) bool {
		return !slices.Contains(c.accesses, other) && m.effectAt(other, bare).Writes()
	})
}

// promote stores the final value before the given instruction of each exit.
func (m *mover) promote(c *cell, exitStarts []*ir.Instr) {
	first := c.accesses[0]
	m.run.Remark(pass.Passed, first, "PromoteLoopAccessesToScalar",
		"Moving accesses to memory location out of the loop")
	ptr, t := c.pointer, first.AccessType()
	variable := edit.NewVariable(t, first.Name())
	initial := ir.Before(m.preheader.Last()).WithLoc(nil).Name(ptr.Name()+".promoted").Load(t, ptr, c.align)
	m.describe(initial, c, c.alwaysLoaded)
	if c.alwaysStored && !c.has(ir.OpLoad) {
		variable.Define(m.preheader, ir.Poison(t)) // Nothing looks at the first value.
	} else {
		variable.Define(m.preheader, initial)
	}
	// A load stays until all phis are made, as it may itself be what a store defines.
	loaded := edit.Mapping{}
	for _, in := range c.accesses {
		if in.Is(ir.OpStore) {
			variable.Define(in.Block(), in.Operand(0))
		}
	}
	var stored *ir.Instr
	for _, in := range c.accesses {
		switch {
		case in.Is(ir.OpStore):
			stored = in
		case stored != nil && stored.Block() == in.Block():
			loaded[in] = stored.Operand(0)
		default:
			loaded[in] = variable.AtStart(in.Block())
		}
	}
	if c.storesSink {
		for _, start := range exitStarts {
			exit := start.Block()
			v, address := m.seenFrom(exit, variable.AtStart(exit)), m.seenFrom(exit, ptr)
			m.describe(ir.Before(start).WithLoc(stored.Loc()).Store(v, address, c.align), c, c.alwaysStored)
		}
	}
	for _, in := range c.accesses {
		if in.Is(ir.OpLoad) {
			v := loaded[in]
			for loaded[v] != nil {
				v = loaded[v]
			}
			in.ReplaceAndErase(v)
		} else if c.storesSink {
			in.Erase()
		}
	}
	edit.EraseIfDead(initial)
}

// describe gives a new access the ordering of the old ones and, if one like it was sure to run, what they all say
// about aliasing.
func (m *mover) describe(in *ir.Instr, c *cell, withTags bool) {
	in.SetOrdering(c.accesses[0].Ordering())
	if !withTags {
		return
	}
	edit.InheritCommon(in, c.accesses, edit.AliasTags)
	if m.hasLocalScope(in) {
		edit.LeaveRound(in)
	}
}
