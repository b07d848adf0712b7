package scev

import (
	"math"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
)

// SimulatedIterations is the setting (see [ir.Configure]) for the most iterations of a loop that are run to learn what
// has no closed form.
type SimulatedIterations int

// DefaultSimulatedIterations holds for a module without that setting.
const DefaultSimulatedIterations = 100

func simulatedIterations(l *loops.Loop) int {
	if n, ok := ir.Setting[SimulatedIterations](l.Func().Module()); ok {
		return min(int(n), math.MaxInt32)
	}
	return DefaultSimulatedIterations
}

// maxSimulatedDepth bounds the chain of operations that a simulation follows.
const maxSimulatedDepth = 32

// simulation runs the part of a loop that depends only on constants.
type simulation struct {
	loop   *loops.Loop
	phis   []*ir.Instr // the header phis that the watched value needs
	values table[*ir.Instr, ir.Constant]
}

// newSimulation returns the first iteration of a simulation that can compute watched, or nil.
func newSimulation(l *loops.Loop, watched *ir.Instr) *simulation {
	s := &simulation{loop: l, values: table[*ir.Instr, ir.Constant]{}}
	if l.Latch() == nil || !s.collect(watched, 0) || len(s.phis) == 0 {
		return nil
	}
	clear(s.values)
	for _, phi := range s.phis {
		s.values[phi] = phi.Operand(1 - phi.IncomingIndex(l.Latch())).(ir.Constant)
	}
	return s
}

// collect finds the phis that v needs, and reports whether it needs nothing else but constants.
func (s *simulation) collect(v ir.Value, depth int) bool {
	in, ok := v.(*ir.Instr)
	if !ok {
		return ir.IsConstant(v) && !ir.IsUndefOrPoison(v)
	}
	if _, seen := s.values[in]; seen {
		return true
	}
	if depth > maxSimulatedDepth || !s.loop.Contains(in.Block()) {
		return false
	}
	s.values[in] = nil
	if in.IsPhi() {
		if in.Block() != s.loop.Header() || in.NumIncoming() != 2 {
			return false
		}
		if start := in.Operand(1 - in.IncomingIndex(s.loop.Latch())); !ir.IsConstant(start) {
			return false
		}
		s.phis = append(s.phis, in)
	} else if !isFoldable(in) {
		return false
	}
	for _, operand := range in.Operands {
		if !s.collect(operand, depth+1) {
			return false
		}
	}
	return true
}

// isFoldable reports whether constant operands fix in's result. They leave a NaN's bits open, and fast-math results.
func isFoldable(in *ir.Instr) bool {
	switch {
	case in.Flags()&ir.FastMath != 0:
		return false
	case in.Is(ir.OpCall):
		return fold.CanCall(in)
	case in.Is(ir.OpLoad):
		return in.IsSimple()
	}
	isArithmetic := in.Op().IsBinary() || in.Op().IsCast() || in.Op().IsCompare()
	return isArithmetic || in.Is(ir.OpSelect) || in.Is(ir.OpGEP) || in.Is(ir.OpExtractValue)
}

// evaluate returns v in the current iteration, or nil.
func (s *simulation) evaluate(v ir.Value) ir.Constant {
	in, ok := v.(*ir.Instr)
	if !ok {
		return v.(ir.Constant)
	}
	return s.values.get(in, func() ir.Constant { return foldWith(in, s.evaluate) })
}

// foldWith returns in's value for the operands that valueOf gives, or nil if it is not one definite constant.
func foldWith(in *ir.Instr, valueOf func(ir.Value) ir.Constant) ir.Constant {
	operands := make([]ir.Constant, in.NumOperands())
	for i, operand := range in.Operands {
		if operands[i] = valueOf(operand); operands[i] == nil {
			return nil
		}
	}
	result := fold.WithOperands(in, operands)
	number, isFloat := result.(*ir.ConstFloat)
	if isFloat && number.Value().IsNaN() || result != nil && ir.IsUndefOrPoison(result) {
		return nil
	}
	return result
}

func (s *simulation) advance() {
	next := make([]ir.Constant, len(s.phis))
	for i, phi := range s.phis {
		next[i] = s.evaluate(phi.IncomingFor(s.loop.Latch()))
	}
	clear(s.values)
	for i, phi := range s.phis {
		s.values[phi] = next[i]
	}
}

// simulate counts the iterations in which cond is stay by running them, or returns nil.
func (t exitTest) simulate(cond *ir.Instr, stay bool) *Expr {
	s := newSimulation(t.loop, cond)
	if s == nil {
		return nil
	}
	for n := range int64(simulatedIterations(t.loop)) {
		result, ok := s.evaluate(cond).(*ir.ConstInt)
		if !ok {
			break
		}
		if result.Value().IsOne() != stay {
			return t.Int(32, n)
		}
		s.advance()
	}
	return nil
}

// simulatedValue returns a header phi's value after some back edges, or nil.
func simulatedValue(l *loops.Loop, phi *ir.Instr, backedges *Expr) ir.Constant {
	trips := backedges.Trips()
	if trips == 0 || trips > simulatedIterations(l)+1 {
		return nil
	}
	s := newSimulation(l, phi)
	if s == nil {
		return nil
	}
	for range trips - 1 {
		s.advance()
	}
	return s.values[phi]
}
