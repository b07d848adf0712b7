package facts

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// Condition is a boolean whose value is known: on an edge, after an assumption, or in an arm of a select.
//
// Every analysis that learns from conditions takes them apart here. [Condition.Parts] is for one that collects what
// is certain; [Logic.Learn] is for one that can also use "a or b".
type Condition struct {
	Value ir.Value
	Holds bool
}

// EdgeCondition returns the condition of the branch that leads from one block to another, if there is one.
func EdgeCondition(from, to *ir.Block) (Condition, bool) {
	branch := from.Terminator()
	if !branch.IsCondBr() {
		return Condition{}, false
	}
	if ifTrue := branch.Succ(0); ifTrue != branch.Succ(1) {
		return Condition{branch.Cond(), ifTrue == to}, true
	}
	return Condition{}, false
}

// Comparison returns the comparison that c makes true, if c is an icmp.
func (c Condition) Comparison() (Comparison, bool) { return ComparisonOf(c.Value, c.Holds) }

// connective says how a condition follows from its operands.
type connective uint8

const (
	atom      connective = iota // It has none that are conditions.
	negation                    // It says what its one operand, with the opposite value, says.
	bothHold                    // It is a true "and", or a false "or".
	someHolds                   // It is a true "or", or a false "and".
)

// split takes off one "not", "and" or "or". The latter two may be written as selects.
func (c Condition) split() (how connective, x, y Condition) {
	if op := match.Opcode(c.Value); !op.IsBitwise() && op != ir.OpSelect {
		return atom, x, y
	}
	if inner, ok := match.Not(c.Value); ok {
		return negation, Condition{inner, !c.Holds}, Condition{}
	}
	left, right, isAnd := match.LogicalAnd(c.Value)
	if !isAnd {
		var isOr bool
		if left, right, isOr = match.LogicalOr(c.Value); !isOr {
			return atom, x, y
		}
	}
	if how = someHolds; isAnd == c.Holds {
		how = bothHold
	}
	return how, Condition{left, c.Holds}, Condition{right, c.Holds}
}

// Parts yields c, and then, from left to right, each condition inside it that must hold too. For a true
// "a && !(b || c)" they are: the whole, a, !(b || c), and then b || c, b and c as false.
func (c Condition) Parts(yield func(Condition) bool) { c.parts(maxDepth, yield) }

func (c Condition) parts(depth int, yield func(Condition) bool) (more bool) {
	if more = yield(c); !more || depth == 0 {
		return more
	}
	switch how, x, y := c.split(); how {
	case negation:
		return x.parts(depth-1, yield)
	case bothHold:
		return x.parts(depth-1, yield) && y.parts(depth-1, yield)
	}
	return true
}

// Logic says how facts of type T combine: it is the top, the meet and the join of their lattice.
type Logic[T comparable] struct {
	Nothing      T
	Both, Either func(x, y T) T
}

// Learn returns what follows from c. It asks direct what a condition says by itself, and where that is nothing,
// looks into the operands of "not", "and" and "or".
func (l Logic[T]) Learn(c Condition, direct func(Condition) T) T { return l.learn(c, maxDepth, direct) }

func (l Logic[T]) learn(c Condition, depth int, direct func(Condition) T) T {
	if fact := direct(c); fact != l.Nothing || depth == 0 {
		return fact
	}
	how, x, y := c.split()
	if how == atom {
		return l.Nothing
	}
	first := l.learn(x, depth-1, direct)
	switch {
	case how == bothHold:
		return l.Both(first, l.learn(y, depth-1, direct))
	case how == someHolds && first != l.Nothing:
		return l.Either(first, l.learn(y, depth-1, direct))
	}
	return first
}

// on returns the predicate and the other operand of c, if it is an icmp of v with something.
func (c Condition) on(v ir.Value) (pred ir.Predicate, other ir.Value, ok bool) {
	in := match.Op(c.Value, ir.OpICmp)
	switch {
	case in == nil:
	case in.Operand(1) == v:
		return predicateIf(in, c.Holds).Swapped(), in.Operand(0), true
	case in.Operand(0) == v:
		return predicateIf(in, c.Holds), in.Operand(1), true
	}
	return 0, nil, false
}
