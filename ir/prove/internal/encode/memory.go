package encode

import (
	"fmt"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// memory is the last of the changes that have been made to memory. nil is the memory that the function starts with.
// A read goes back through the changes, so no term ever stands for memory as a whole.
type memory struct {
	kind   changeKind
	before *memory

	at     location
	cells  []cell     // of a store; the one cell of a fill
	stored scalar     // of a store of one scalar
	typ    *ir.Type   // of stored, or nil
	length *term.Term // of a fill or a copy; nil for a whole object
	from   location   // of a copy
	cond   *term.Term // of a join: whether before applies. Of an escape: whether it happens. Of a lifetime: is alive.
	other  *memory    // of a join
	call   *invocation
}

type changeKind uint8

const (
	storeChange changeKind = iota
	fillChange
	copyChange
	lifetimeChange
	escapeChange
	callChange
	joinChange
)

type location struct {
	block, address *term.Term
}

func (x scalar) location() location { return location{x.block, x.bits} }

func (l location) plus(offset int64) location { return location{l.block, l.address.Plus(offset)} }

// cell is a byte of memory.
type cell struct {
	bits          *term.Term
	poison, undef *term.Term
	// intact has the bits that are not poison although the byte is: see [side.confinePoison].
	intact *term.Term
	// isPadded marks the last byte of a value that does not fill it. It can be read only as such a byte.
	// isPaddedHere adds that the function in hand has stored it.
	isPadded, isPaddedHere *term.Term
	// isPointer marks a part of a pointer, whose block and parameter are then kept.
	isPointer, block, via *term.Term
}

func chooseCell(cond *term.Term, x, y cell) cell {
	return cell{
		bits: cond.Ite(x.bits, y.bits), poison: cond.Ite(x.poison, y.poison), undef: cond.Ite(x.undef, y.undef),
		isPadded: cond.Ite(x.isPadded, y.isPadded), isPaddedHere: cond.Ite(x.isPaddedHere, y.isPaddedHere),
		intact: cond.Ite(x.intact, y.intact), isPointer: cond.Ite(x.isPointer, y.isPointer),
		block: cond.Ite(x.block, y.block), via: cond.Ite(x.via, y.via),
	}
}

func (w *world) plainCell(bits *term.Term) cell {
	return cell{bits, w.no, w.no, bits.Int(0), w.no, w.no, w.no, w.Int(blockBits, 0), w.noParameter()}
}

func (w *world) undefCell() cell {
	c := w.plainCell(w.Int(8, 0))
	c.undef = w.yes
	return c
}

// memories remembers the answers about each state of memory.
type memories struct {
	cells      map[question]cell
	properties map[question]*term.Term
}

type question struct {
	side   *side
	memory *memory
	kind   changeKind
	location
}

func newMemories() memories { return memories{map[question]cell{}, map[question]*term.Term{}} }

func joinMemories(cond *term.Term, x, y *memory) *memory {
	if x == y || cond.IsTrue() {
		return x
	}
	return &memory{kind: joinChange, before: x, other: y, cond: cond}
}

func (s *side) change(m memory) {
	m.before = s.memory
	s.memory = &m
}

// cellIn returns the byte at a location.
func (s *side) cellIn(m *memory, at location) cell {
	return byCases(s.world, at.block, chooseCell, func(block *term.Term, o *object) cell {
		if o != nil && s.initializer(o) != nil && o.base.Width == at.address.Width {
			return s.constantCell(o, at.address.Sub(o.base))
		}
		return s.recall(m, location{block, at.address})
	})
}

// recall is cellIn for a block that is a leaf.
func (s *side) recall(m *memory, at location) cell {
	q := question{side: s, memory: m, location: at}
	c, ok := s.cells[q]
	if !ok {
		s.Spend(1)
		c = s.search(m, at)
		s.cells[q] = c
	}
	return c
}

func (s *side) search(m *memory, at location) cell {
	switch {
	case m == nil && s.isLocal(at.block).IsTrue():
		return s.undefCell()
	case m == nil:
		return s.unknownCell(nil, s.Int(tokenBits, -1), at)
	case m.kind == joinChange:
		return chooseCell(m.cond, s.recall(m.before, at), s.recall(m.other, at))
	}
	covers := s.covers(m, at)
	if covers.IsFalse() {
		return s.recall(m.before, at)
	}
	written := s.writtenCell(m, at)
	if covers.IsTrue() {
		return written
	}
	return chooseCell(covers, written, s.recall(m.before, at))
}

// covers returns whether a change writes the byte at a location.
func (s *side) covers(m *memory, at location) *term.Term {
	switch m.kind {
	case callChange:
		isReachable := s.reaches(m.call, m.before, at.block, ir.Mod).And(s.isReadOnly(at.block).Not())
		return isReachable.And(s.Apply(fmt.Sprint("writes ", at.address.Width), 1, m.call.token, at.block, at.address))
	case lifetimeChange, escapeChange:
		return s.no
	}
	same := s.sameBlock(m.at.block, at.block)
	switch {
	case same.IsFalse() || m.kind == fillChange && m.length == nil:
		return same
	case m.at.address.Width != at.address.Width: // Two address spaces: see [world.checkAddressSpaces].
		return s.no
	case m.kind != storeChange:
		return same.And(at.address.Sub(m.at.address).Ult(m.length))
	}
	isAmong := s.no
	for i := range m.cells {
		isAmong = isAmong.Or(at.address.Eq(m.at.address.Plus(int64(i))))
	}
	return same.And(isAmong)
}

// writtenCell returns what a change writes at a location that it covers.
func (s *side) writtenCell(m *memory, at location) cell {
	switch m.kind {
	case callChange:
		c := s.unknownCell(m.before, m.call.token, at)
		c.via = s.foreignBasis(fmt.Sprint("memory ", at.address.Width), m.call.token, at.block, at.address)
		return c
	case copyChange:
		offset := at.address.Sub(m.at.address).ZExt(m.from.address.Width)
		return s.cellIn(m.before, location{m.from.block, m.from.address.Add(offset)})
	}
	c := m.cells[0]
	for i, other := range m.cells[1:] {
		c = chooseCell(at.address.Eq(m.at.address.Plus(int64(i+1))), other, c)
	}
	return c
}

// unknownCell returns a byte that the caller has written, or the call with that token in memory m.
func (s *side) unknownCell(m *memory, token *term.Term, at location) cell {
	const poisonBit, paddedBit, pointerBit, firstBlockBit = 8, 9, 10, 11
	name, writer := fmt.Sprint("memory ", at.address.Width), token.Concat(at.block)
	all := s.Apply(name, firstBlockBit+blockBits, writer, at.address)
	c := s.plainCell(all.Trunc(8))
	c.poison, c.isPadded, c.isPointer = all.Bit(poisonBit), all.Bit(paddedBit), all.Bit(pointerBit)
	c.block = s.foreignBlockIn(m, all.Extract(firstBlockBit, blockBits))
	if s.Undef == AnySet {
		if s.memoryPick == nil {
			s.memoryPick = s.newPick("memory", "")
		}
		c.bits = s.memoryPick.IsZero().Ite(c.bits, s.Apply(name+" or else", 8, s.memoryPick, writer, at.address))
	}
	return c
}

// property goes back through the changes for something that is true or false of a whole object.
// update gives its value after a change from that before.
func (w *world) property(q question, initial *term.Term, update func(*memory, *term.Term) *term.Term) *term.Term {
	m := q.memory
	if m == nil {
		return initial
	}
	if w.properties[q] == nil {
		w.Spend(1)
		in := func(m *memory) *term.Term {
			return w.property(question{memory: m, kind: q.kind, location: q.location}, initial, update)
		}
		if m.kind == joinChange {
			w.properties[q] = m.cond.Ite(in(m.before), in(m.other))
		} else {
			w.properties[q] = update(m, in(m.before))
		}
	}
	return w.properties[q]
}

func (w *world) isAliveIn(m *memory, block *term.Term) *term.Term {
	return w.ask(block, func(block *term.Term, o *object) *term.Term {
		if o != nil && !o.isLocal {
			return w.yes
		}
		initial := w.no
		if o == nil {
			initial = w.Apply("is alive", 1, block)
		}
		q := question{memory: m, kind: lifetimeChange, location: location{block: block}}
		return w.property(q, initial, func(m *memory, before *term.Term) *term.Term {
			switch m.kind {
			case lifetimeChange:
				return w.sameBlock(m.at.block, block).Ite(m.cond, before)
			case callChange:
				mayFree := m.call.frees.And(w.isHeap(block), w.reaches(m.call, m.before, block, ir.Mod))
				return before.And(mayFree.And(w.Apply("frees", 1, m.call.token, block)).Not())
			}
			return before
		})
	})
}

// hasWritten returns whether the function itself has written the byte at a location since a callee last read it.
// That callee may have handed the byte to another thread.
func (s *side) hasWritten(m *memory, at location) *term.Term {
	q := question{memory: m, kind: storeChange, location: at}
	return s.property(q, s.no, func(m *memory, before *term.Term) *term.Term {
		if m.kind == callChange {
			return before.And(s.reaches(m.call, m.before, at.block, ir.Ref).Not())
		}
		return before.Or(s.covers(m, at))
	})
}

// hasEscapedIn returns whether unknown code can find a local without being handed it.
func (w *world) hasEscapedIn(m *memory, o *object) *term.Term {
	q := question{memory: m, kind: escapeChange, location: location{block: o.block}}
	return w.property(q, w.no, func(m *memory, before *term.Term) *term.Term {
		if m.kind != escapeChange {
			return before
		}
		return before.Or(m.cond.And(w.sameBlock(m.at.block, o.block)))
	})
}

// escape lets unknown code find the object of ptr from now on, if cond holds.
func (s *side) escape(ptr scalar, cond *term.Term) {
	cond = cond.And(ptr.poison.Not())
	s.expose(ptr, cond)
	if cond.And(s.isLocal(ptr.block)).IsFalse() {
		return
	}
	s.change(memory{kind: escapeChange, at: ptr.location(), cond: cond})
	for _, l := range s.locals {
		l.escapes = l.escapes.Or(s.here().And(cond, s.sameBlock(ptr.block, l.block)))
	}
}

// mayEscape is for a use of ptr that unknown code may or may not learn of. A proof must allow for it, and a
// counterexample must do without.
func (s *side) mayEscape(ptr scalar) {
	if !s.Refuting {
		s.escape(ptr, s.yes)
	}
}
