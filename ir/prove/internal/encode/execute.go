package encode

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// maxIterations bounds a loop that certainly goes round. It may well never end, so the bound starts low.
func (m Mode) maxIterations() int { return 4 * m.Unroll * m.Unroll }

// state is where all runs stand that have come to one point of a function.
type state struct {
	// reached holds if the branches lead here, and running if no call on the way has ended the run.
	reached, running *term.Term
	memory           *memory
	calls            *term.Term // how many events there have been
	registers        []*register
}

type register struct {
	value value
	// isUsed says that the undef choices in the value have been handed out, so that further uses need their own.
	isUsed bool
}

// here returns whether a run gets to this point.
func (st *state) here() *term.Term { return st.reached.And(st.running) }

// frame is one execution of a function's body.
type frame struct {
	waiting  map[*ir.Block]*state
	returned *state // its only register is the result
}

// join returns the state of the runs that are in either. The first may be nil.
func (w *world) join(x, y *state) *state {
	if x == nil {
		return y
	}
	cond := x.reached
	joined := &state{
		reached: cond.Or(y.reached), running: cond.Ite(x.running, y.running), calls: cond.Ite(x.calls, y.calls),
		memory: joinMemories(cond, x.memory, y.memory), registers: x.registers,
	}
	for i, other := range y.registers {
		switch own := x.registers[i]; {
		case own == other:
		case own == nil || other == nil: // Its definition does not dominate this point.
			joined.registers[i] = nil
		default:
			joined.registers[i] = &register{chooseValue(cond, own.value, other.value), own.isUsed || other.isUsed}
		}
	}
	return joined
}

// runBody executes a function from the present state. It leaves the state of the runs that return, in which
// reached is false if there are none, and returns their result.
func (s *side) runBody(fn *ir.Function, params []value) value {
	entry, outer := *s.state, s.registers
	entry.registers = make([]*register, fn.NumValueIDs())
	for i, arg := range fn.Args() {
		entry.registers[arg.ID()] = &register{value: params[i]}
	}
	f := &frame{waiting: map[*ir.Block]*state{fn.Entry(): &entry}}
	s.stack = append(s.stack, fn)
	s.runRegions(f, regions(fn.ReversePostorder(), 0))
	s.stack = s.stack[:len(s.stack)-1]
	result := fill(fn.ReturnType(), s.poison)
	if f.returned == nil {
		s.state = &state{reached: s.no, running: s.no, memory: entry.memory, calls: entry.calls}
	} else {
		s.state, result = f.returned, f.returned.registers[0].value
	}
	s.registers = outer
	return result
}

func (s *side) runRegions(f *frame, order []region) {
	for _, r := range order {
		if r.isCycle {
			s.runCycle(f, r)
		} else {
			s.runBlock(f, r.head)
		}
	}
}

// runCycle unrolls a loop. An iteration that all runs of the one before go on to is not counted against the bound.
func (s *side) runCycle(f *frame, r region) {
	var previous *term.Term
	for iterations, uncertain := 0, 0; iterations == 0 || f.waiting[r.head] != nil; iterations++ {
		if next := f.waiting[r.head]; next != nil {
			if previous != nil && next.reached != previous {
				uncertain++
			}
			if previous = next.reached; uncertain > s.Unroll || iterations > s.maxIterations() {
				s.state = next
				s.cutOffIf(s.yes)
				delete(f.waiting, r.head)
				return
			}
		}
		s.runBlock(f, r.head)
		s.runRegions(f, r.body)
	}
}

func (s *side) runBlock(f *frame, b *ir.Block) {
	if f.waiting[b] == nil {
		return
	}
	s.state = f.waiting[b]
	delete(f.waiting, b)
	for in := range b.Instrs {
		s.Spend(1)
		switch {
		case s.here().IsFalse():
			return
		case in.IsTerminator():
			s.terminate(f, in)
		case !in.IsPhi():
			s.define(in, s.instruction(in))
		}
	}
}

func (s *side) define(in *ir.Instr, v value) {
	s.registers[in.ID()] = &register{value: s.holdToMetadata(in, v)}
}

// use returns the value of an operand.
func (s *side) use(operand ir.Value) value {
	switch operand := operand.(type) {
	case ir.Constant:
		return s.constant(operand)
	case *ir.Instr, *ir.Arg:
		r := s.registers[operand.(ir.Local).ID()]
		if r.isUsed {
			return s.anotherUse(r.value)
		}
		r.isUsed = true
		return r.value
	}
	unsupported("an operand that is metadata or assembly")
	return nil
}

// useDefined returns an operand that must be neither poison nor undef, which later uses can then rely on.
func (s *side) useDefined(operand ir.Value) scalar {
	v := s.requireDefined(s.use(operand))
	if local, ok := operand.(ir.Local); ok && slices.ContainsFunc(s.registers[local.ID()].value, scalar.mayBeUndef) {
		s.registers[local.ID()] = &register{value: v}
	}
	return v[0]
}

func (s *side) terminate(f *frame, in *ir.Instr) {
	s.holdToMetadata(in, nil)
	switch {
	case in.Is(ir.OpRet):
		result := &register{}
		if in.NumOperands() > 0 {
			result.value = s.use(in.Operand(0))
		}
		s.registers = []*register{result}
		f.returned = s.join(f.returned, s.state)
	case in.Is(ir.OpUnreachable):
		s.undefinedIf(s.yes)
	case in.IsJump():
		s.follow(f, in.Block(), in.Succ(0), s.yes)
	case in.IsCondBr():
		cond := s.useDefined(in.Cond()).bits
		s.follow(f, in.Block(), in.Succ(0), cond)
		s.follow(f, in.Block(), in.Succ(1), cond.Not())
	case in.Is(ir.OpSwitch):
		x, unmatched := s.useDefined(in.Operand(0)).bits, s.yes
		for n, target := range in.Cases {
			matches := x.Eq(s.Const(n.Value()))
			s.follow(f, in.Block(), target, matches)
			unmatched = unmatched.And(matches.Not())
		}
		s.follow(f, in.Block(), in.Succ(0), unmatched)
	default:
		unsupported("%s", in.Op())
	}
}

// follow sends the runs for which cond holds along an edge.
func (s *side) follow(f *frame, from, to *ir.Block, cond *term.Term) {
	before := s.state
	next := *before
	if next.reached = next.reached.And(cond); next.reached.IsFalse() {
		return
	}
	const registersPerTerm = 32
	s.Spend(len(next.registers) / registersPerTerm)
	next.registers = slices.Clone(next.registers)
	// All phis read their operands before any is written.
	var incoming []value
	for phi := range to.Phis {
		incoming = append(incoming, s.use(phi.IncomingFor(from)))
	}
	s.state = &next
	for phi := range to.Phis {
		s.define(phi, s.passFloats(phi, incoming[0]))
		incoming = incoming[1:]
	}
	s.state, f.waiting[to] = before, s.join(f.waiting[to], &next)
}
