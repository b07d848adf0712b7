package sccp

import (
	"slices"

	"github.com/lithe/lithe/analysis/lattice"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/internal/scratch"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// unit is the solver's state for one function.
type unit struct {
	*solver
	fn            *ir.Function
	table         table
	queued        []bool // by value ID
	live          []bool // by block ID
	feasible      edgeSet
	guards        []*guard            // those that have a copy, in the order of its ID
	firstCopy     int                 // the ID
	dependents    map[int][]*ir.Instr // by value ID: besides the users
	hasDependents []bool              // by value ID
	// changesThread says that the function is a coroutine, which may be resumed on another thread.
	changesThread bool

	// These are set only across functions.
	onlyCalled bool   // so that its arguments are those of calls
	result     []cell // one for each field; nil unless calls may rely on it
	calls      []site
}

// edgeSet holds edges by their two ends.
type edgeSet struct {
	// firstTwo has, by block ID, the first two targets that were added. Only a switch has more.
	firstTwo [][2]*ir.Block
	others   map[[2]*ir.Block]bool
}

func (s *edgeSet) has(from, to *ir.Block) bool {
	targets := &s.firstTwo[from.ID()]
	return targets[0] == to || targets[1] == to || s.others != nil && s.others[[2]*ir.Block{from, to}]
}

// add is for an edge that the set lacks.
func (s *edgeSet) add(from, to *ir.Block) {
	if free := slices.Index(s.firstTwo[from.ID()][:], nil); free >= 0 {
		s.firstTwo[from.ID()][free] = to
		return
	}
	if s.others == nil {
		s.others = map[[2]*ir.Block]bool{}
	}
	s.others[[2]*ir.Block{from, to}] = true
}

// site is an instruction together with the state of its function.
type site struct {
	*unit
	in *ir.Instr
}

// variable is a global that is only loaded and stored.
type variable struct {
	cell
	accesses []site
}

// solver holds the two worklists: of instructions whose operands have changed, and of blocks that have become live.
type solver struct {
	run       *pass.Run
	units     map[*ir.Function]*unit
	variables map[*ir.Variable]*variable
	instrs    []site
	blocks    []site    // by their first instructions
	waiting   []site    // the instructions that had no value after their first visit
	current   *ir.Instr // in a block that is being visited for the first time
}

// start makes u the state of f before solving. Of an earlier state it keeps only the room.
func (u *unit) start(s *solver, f *ir.Function) {
	old := *u
	*u = unit{solver: s, fn: f, changesThread: f.HasFnAttr(ir.AttrPresplitCoroutine), table: old.table}
	u.placeGuards()
	values, blocks := f.NumValueIDs(), f.NumBlockIDs()
	u.table.reset(f)
	u.queued, u.hasDependents = scratch.Zeroed(old.queued, values), scratch.Zeroed(old.hasDependents, values)
	u.live, u.feasible.firstTwo = scratch.Zeroed(old.live, blocks), scratch.Zeroed(old.feasible.firstTwo, blocks)
	for _, g := range u.guards {
		u.addDependent(g.other, g.copy)
	}
}

// enterFromOutside starts the function with arguments of which only the attributes are known.
func (u *unit) enterFromOutside() {
	u.markLive(u.fn.Entry())
	for _, arg := range u.fn.Args() {
		u.raiseAll(arg, lattice.Declared(u.fn, arg))
	}
}

// idOf returns the ID of an instruction or argument, and -1 for any other value.
func idOf(v ir.Value) int {
	switch v := v.(type) {
	case *ir.Instr:
		return v.ID()
	case *ir.Arg:
		return v.ID()
	}
	return -1
}

// numCells returns how many cells describe a value of type t.
func numCells(t *ir.Type) int {
	if t.IsStruct() {
		return t.Len()
	}
	return 1
}

// field returns what is known of field i of a struct, or with 0 of any other value.
func (u *unit) field(v ir.Value, i int) lattice.Value {
	if id := idOf(v); id >= 0 && id < len(u.table.places) {
		return u.table.get(id, i)
	}
	c, _ := v.(ir.Constant)
	if c != nil && c.Type().IsStruct() {
		c = ir.Element(c, i)
	}
	if c == nil {
		return lattice.Anything()
	}
	return lattice.Of(c)
}

// known returns what is known of a value, which for a whole struct is nothing.
func (u *unit) known(v ir.Value) lattice.Value {
	switch v := v.(type) { // The first two cases only save time.
	case *ir.ConstInt:
		return lattice.Within(ranges.Of(v.Value()))
	case *ir.Instr:
		if v.ID() < len(u.table.places) && !v.Type().IsStruct() {
			return u.table.get(v.ID(), 0)
		}
	}
	if v.Type().IsStruct() {
		return lattice.Anything()
	}
	return u.field(v, 0)
}

// isAnything reports whether v is an instruction or argument that has reached the top of the lattice, and no struct
// of several fields.
func (u *unit) isAnything(v ir.Value) bool {
	id := idOf(v)
	return id >= 0 && u.table.isAtTop(id)
}

func (u *unit) rangeOf(v ir.Value) ranges.Range { return rangeOf(u.known(v), v.Type()) }

// addDependent has in visited again whenever what is known of v changes.
func (u *unit) addDependent(v ir.Value, in *ir.Instr) {
	if id := idOf(v); id >= 0 {
		if u.dependents == nil {
			u.dependents = map[int][]*ir.Instr{}
		}
		u.dependents[id], u.hasDependents[id] = append(u.dependents[id], in), true
	}
}

// isFinal reports whether a visit of in can change nothing any more. A call also passes on its arguments.
func (u *unit) isFinal(in *ir.Instr) bool {
	return u.table.isAtTop(in.ID()) && !in.IsCall() && !in.IsTerminator()
}

// push queues an instruction, unless its block is not live or is about to reach it anyway.
func (u *unit) push(in *ir.Instr) {
	if u.queued[in.ID()] || !u.live[in.Block().ID()] || u.isFinal(in) {
		return
	}
	if comesSoon := u.current != nil && in.Block() == u.current.Block() && u.current.ComesBefore(in); !comesSoon {
		u.instrs, u.queued[in.ID()] = append(u.instrs, site{u, in}), true
	}
}

// raiseField joins more into what is known of a field, and queues the users if that changes it.
func (u *unit) raiseField(v ir.Value, i int, known lattice.Value, limit int) {
	if u.changesThread {
		known = onAnyThread(known)
	}
	id := idOf(v)
	if !u.table.raise(id, i, numCells(v.Type()), &known, limit) {
		return
	}
	for use := v.FirstUse(); use != nil; use = use.Next() {
		u.push(use.User())
	}
	if u.hasDependents[id] {
		for _, in := range u.dependents[id] {
			u.push(in)
		}
	}
}

func (u *unit) raiseAll(v ir.Value, known lattice.Value) {
	for i := range numCells(v.Type()) {
		u.raiseField(v, i, known, unlimited)
	}
}

func (u *unit) markLive(b *ir.Block) bool {
	if u.live[b.ID()] {
		return false
	}
	u.blocks, u.live[b.ID()] = append(u.blocks, site{u, b.First()}), true
	return true
}

func (u *unit) markFeasible(from, to *ir.Block) {
	if !u.feasible.has(from, to) {
		if u.feasible.add(from, to); !u.markLive(to) {
			for phi := range to.Phis {
				u.push(phi)
			}
		}
	}
}

func pop(stack *[]site) site {
	last := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return last
}

// solve runs until no cell changes, and none waits for an operand that is undefined.
func (s *solver) solve() {
	for len(s.instrs)+len(s.blocks) > 0 {
		for len(s.instrs) > 0 {
			s.run.Poll()
			next := pop(&s.instrs)
			next.queued[next.in.ID()] = false
			next.visit(next.in)
		}
		for len(s.blocks) > 0 {
			s.run.Poll()
			next := pop(&s.blocks)
			for s.current = next.in; s.current != nil; s.current = s.current.Next() {
				if next.visit(s.current); next.isWaiting(s.current) {
					s.waiting = append(s.waiting, site{next.unit, s.current})
				}
			}
		}
		if len(s.instrs) == 0 {
			s.giveUpWaiting()
		}
	}
}

// isWaiting reports whether an instruction may lack a value that it must get.
func (u *unit) isWaiting(in *ir.Instr) bool {
	if in.Type().IsVoid() || !in.Type().IsStruct() && u.table.isReached(in.ID()) {
		return false
	}
	// A call that has no value does not return, and a load that has none is undefined.
	// An insertvalue only passes on its fields.
	passesFields := in.Is(ir.OpInsertValue) && in.Type().IsStruct()
	return u.trackedCallee(in) == nil && !in.Is(ir.OpLoad) && !passesFields
}

// giveUpWaiting ends the wait of instructions whose operand has stayed undef. Their result need not be undef, as in
// "undef & 1", so nothing is assumed of it.
func (s *solver) giveUpWaiting() {
	for _, each := range s.waiting {
		for i := range numCells(each.in.Type()) {
			if each.field(each.in, i).Kind() == lattice.Unreached {
				each.raiseField(each.in, i, lattice.Anything(), unlimited)
			}
		}
	}
	s.waiting = s.waiting[:0]
}

// trackedCallee returns the function that in calls, if the solver follows its result.
func (u *unit) trackedCallee(in *ir.Instr) *unit {
	if f := in.CalledFunction(); f != nil {
		if callee := u.units[f]; callee != nil && callee.result != nil {
			return callee
		}
	}
	return nil
}
