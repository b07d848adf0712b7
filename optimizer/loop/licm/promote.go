package licm

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// cell is an invariant address with all the loop's loads and stores of it.
type cell struct {
	accesses []*ir.Instr
	align    int64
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
	suspends := func(in *ir.Instr) bool { return in.Intrinsic() == intrinsic.CoroSuspend }
	if len(m.writers) == 0 || slices.ContainsFunc(m.writers, suspends) || slices.ContainsFunc(exits, func(b *ir.Block) bool { return b.InsertionPoint() == nil }) {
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
			if !store.Is(ir.OpStore) || !m.holds(store) || !m.loop.IsInvariant(store.Pointer()) || ir.IsZero(store.Pointer()) || tried[store.Pointer()] {
				continue
			}
			tried[store.Pointer()] = true
			if c := m.cellOf(store); c != nil && c.isUniform() && m.isPrivate(c) && m.canLoadEarly(c) {
				if c.storesSink = c.storesSink && m.canStoreLate(c, exits); c.storesSink || c.has(ir.OpLoad) {
					again = again || store.AccessType().IsPtr()
					m.promote(c, starts)
				}
			}
		}
	}
}

// cellOf gathers the accesses to the address of a store. It returns nil early if another write may touch that.
func (m *mover) cellOf(store *ir.Instr) *cell {
	belongs := func(in *ir.Instr) bool {
		return (in.Is(ir.OpLoad) || in.Is(ir.OpStore)) && m.loop.IsInvariant(in.Pointer()) && m.aa.SameAddress(in.Pointer(), store.Pointer())
	}
	loc := m.locationOf(store)
	if m.someOf(m.writers, func(other *ir.Instr) bool { return m.effectAt(other, loc).Writes() && !belongs(other) }) {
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
		return !in.IsUnordered() || in.AccessType() != first.AccessType() || in.IsAtomic() != first.IsAtomic() || in.Pointer().Type() != first.Pointer().Type()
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
			c.storesSink = c.storesSink && effect == ir.NoAccess
			return effect.Writes()
		})
	})
}

// canLoadEarly reports whether the cell can be read in the preheader, and finds its alignment there.
func (m *mover) canLoadEarly(c *cell) bool {
	readable, entry := false, facts.At(m.preheader.Last())
	for _, in := range c.accesses {
		always := m.AlwaysRuns(in)
		c.alwaysLoaded = c.alwaysLoaded || always && in.Is(ir.OpLoad)
		c.alwaysStored = c.alwaysStored || always && in.Is(ir.OpStore)
		switch {
		case always || in.Is(ir.OpLoad) && m.canRunEarly(in):
			readable, c.align = true, max(c.align, in.Align())
		case in.Is(ir.OpStore) && !readable:
			readable = entry.CanAccess(in.Pointer(), in.AccessType(), in.Align())
		}
	}
	first := c.accesses[0]
	return readable && (!first.IsAtomic() || c.align >= first.Layout().StoreSize(first.AccessType()))
}

// canStoreLate reports whether a store in each exit shows nothing new to an exception handler or another thread.
func (m *mover) canStoreLate(c *cell, exits []*ir.Block) bool {
	first := c.accesses[0]
	object := facts.UnderlyingObject(first.Pointer())
	captured := func() bool { return capture.Before(object, m.loop.Header().Last(), true)&ir.CaptureProvenance != 0 }
	for in := range m.loop.Instrs {
		if in.MayThrow() {
			if dies, unlessCaptured := alias.DiesOnUnwind(object); !dies || unlessCaptured && captured() {
				return false
			}
			break
		}
	}
	tree := dom.Of(first.Func())
	if c.alwaysStored || slices.ContainsFunc(c.accesses, func(in *ir.Instr) bool {
		return in.Is(ir.OpStore) && !slices.ContainsFunc(exits, func(exit *ir.Block) bool { return !tree.Dominates(in.Block(), exit) })
	}) {
		return true
	}
	writable, onlyDereferenceable := alias.IsWritableObject(object)
	return writable && (!onlyDereferenceable || facts.In(first.Func()).CanAccess(first.Pointer(), first.AccessType(), 1)) &&
		alias.IsLocalObject(object) && !captured()
}

// promote stores the final value before the given instruction of each exit.
func (m *mover) promote(c *cell, exitStarts []*ir.Instr) {
	first := c.accesses[0]
	ptr, t := first.Pointer(), first.AccessType()
	variable := edit.NewVariable(t, first.Name())
	initial := ir.Before(m.preheader.Last()).WithLoc(nil).Name(ptr.Name()+".promoted").Load(t, ptr, c.align)
	m.describe(initial, c, c.alwaysLoaded)
	if c.alwaysStored && !c.has(ir.OpLoad) {
		variable.Define(m.preheader, ir.Poison(t))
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
	m.aa.ForgetCaptures()
}

// describe gives a new access the ordering of the old ones and, if one like it was sure to run, what they all say about aliasing.
func (m *mover) describe(in *ir.Instr, c *cell, withTags bool) {
	in.SetOrdering(c.accesses[0].Ordering())
	if !withTags {
		return
	}
	for _, kind := range [...]ir.AttachmentKind{ir.MDTBAA, ir.MDAliasScope, ir.MDNoAlias} {
		common := c.accesses[0].Metadata(kind)
		for _, other := range c.accesses[1:] {
			common = edit.CommonMetadata(in.Context(), kind, common, other.Metadata(kind))
		}
		in.SetMetadata(kind, common)
	}
	if m.hasLocalScope(in) {
		edit.DropScopes(in)
	}
}
