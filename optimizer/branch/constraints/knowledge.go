package constraints

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/branch/constraints/internal/linear"
)

// knowledge is the comparisons that hold at one point, in one system for values read as unsigned and one for signed.
type knowledge struct {
	layout           *ir.DataLayout
	query            facts.Query
	unsigned, signed linear.System
	variables        map[ir.Value]linear.Variable
	unused           linear.Variable
	nesting          int // of questions that are asked to read a value
}

// mark is an earlier state of the knowledge.
type mark struct{ unsigned, signed int }

func (k *knowledge) mark() mark { return mark{k.unsigned.Len(), k.signed.Len()} }

func (k *knowledge) backTo(m mark) {
	k.unsigned.Truncate(m.unsigned)
	k.signed.Truncate(m.signed)
}

func (k *knowledge) system(signed bool) *linear.System {
	if signed {
		return &k.signed
	}
	return &k.unsigned
}

func (k *knowledge) variable(v ir.Value) linear.Variable {
	variable, ok := k.variables[v]
	if !ok || ir.IsUndefOrPoison(v) { // Each undef is another value.
		variable, k.variables[v] = k.unused, k.unused
		k.unused++
	}
	return variable
}

// difference returns x - y.
func (k *knowledge) difference(x, y ir.Value, signed bool) linear.Sum {
	r := reader{k, signed, maxOperations}
	return r.sum(x).Minus(r.sum(y))
}

// atMostZero returns the sum that is at most zero when "x pred y" holds, given x - y.
func atMostZero(pred ir.Predicate, difference linear.Sum) linear.Sum {
	if pred.IsGreater() {
		difference = difference.Times(-1)
	}
	if pred.IsStrict() { // Among integers, d < 0 is d + 1 <= 0.
		return difference.Offset(1)
	}
	return difference
}

func isScalar(v ir.Value) bool { return v.Type().IsInt() || v.Type().IsPtr() }

// learn adds a comparison, and what follows from it for the other way of reading its operands.
func (k *knowledge) learn(c facts.Comparison) {
	switch {
	case !isScalar(c.X):
	case c.Pred == ir.IntEQ:
		for _, pred := range [...]ir.Predicate{ir.IntULE, ir.IntUGE, ir.IntSLE, ir.IntSGE} {
			k.push(pred, c.X, c.Y)
		}
	case c.Pred == ir.IntNE:
		if ir.IsZero(c.Y) { // No other inequality is linear.
			k.push(ir.IntUGT, c.X, c.Y)
		}
	default:
		k.push(c.Pred, c.X, c.Y)
		if c.Pred.IsGreater() {
			c = c.Swapped()
		}
		k.transfer(c)
	}
}

func (k *knowledge) push(pred ir.Predicate, x, y ir.Value) {
	k.system(pred.IsSigned()).Push(atMostZero(pred, k.difference(x, y, pred.IsSigned())))
}

// transfer reads x < y, or x <= y, the other way if both are known to have one sign.
func (k *knowledge) transfer(c facts.Comparison) {
	switch {
	case c.SameSign:
		k.push(c.Pred.Unsigned(), c.X, c.Y)
		k.push(c.Pred.Signed(), c.X, c.Y)
	case !c.X.Type().IsInt():
	case c.Pred.IsUnsigned() && k.isNonNegative(c.Y):
		k.push(ir.IntSGE, c.X, ir.Zero(c.X.Type()))
		k.push(c.Pred.Signed(), c.X, c.Y)
	case c.Pred.IsSigned() && k.isNonNegative(c.X):
		k.push(c.Pred.Unsigned(), c.X, c.Y)
	}
}

func (k *knowledge) isNonNegative(v ir.Value) bool {
	return k.isPlainlyNonNegative(v) || k.holds(ir.IntSGE, v, ir.Zero(v.Type()))
}

func (k *knowledge) isPlainlyNonNegative(v ir.Value) bool {
	return v.Type().IsInt() && k.query.IsNonNegative(v)
}

// holds reports whether an ordering is known to hold.
func (k *knowledge) holds(pred ir.Predicate, x, y ir.Value) bool {
	const maxNesting = 2
	if k.nesting == maxNesting {
		return false
	}
	k.nesting++
	defer func() { k.nesting-- }()
	return k.system(pred.IsSigned()).Implies(atMostZero(pred, k.difference(x, y, pred.IsSigned())))
}

// decide returns the result of "x pred y", if it is known.
func (k *knowledge) decide(pred ir.Predicate, x, y ir.Value) (result, known bool) {
	if !isScalar(x) {
		return false, false
	}
	if result, known = k.decideIn(pred.IsSigned(), pred, x, y); known {
		return result, true
	}
	// For numbers that are not negative, the two orders agree.
	if pred.IsSigned() && k.isPlainlyNonNegative(y) && k.isPlainlyNonNegative(x) {
		return k.decideIn(false, pred, x, y)
	}
	return false, false
}

func (k *knowledge) decideIn(signed bool, pred ir.Predicate, x, y ir.Value) (result, known bool) {
	system, difference := k.system(signed), k.difference(x, y, signed)
	follows := func(p ir.Predicate) bool { return system.Implies(atMostZero(p, difference)) }
	switch {
	case !pred.IsEquality() && follows(pred):
		return true, true
	case !pred.IsEquality():
		return false, follows(pred.Inverse())
	case follows(ir.IntULE) && follows(ir.IntUGE):
		return pred == ir.IntEQ, true
	}
	return pred == ir.IntNE, follows(ir.IntULT) || follows(ir.IntUGT)
}
