package instcombine

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
)

// Searches are bounded, so that the pass stays near linear.
const (
	maxDepth      = 6   // levels of an expression
	maxUsers      = 32  // users of one value
	maxScan       = 256 // neighbouring instructions, or users where each is cheap to judge
	maxPhiEntries = 256
)

func isPowerOfTwo(n apint.Int) bool   { return n.IsPowerOf2() }
func isNotSignedMin(n apint.Int) bool { return !n.IsSignedMin() }

func negativeZero(t *ir.Type) ir.Constant { return ir.FloatOf(t, apfloat.Zero(t.Format(), true)) }

// call makes, or folds, a call of an intrinsic that is overloaded on its first argument and returns that type.
func (c *combiner) call(id intrinsic.ID, args ...ir.Value) ir.Value {
	t := args[0].Type()
	constants := make([]ir.Constant, 0, len(args))
	for _, arg := range args {
		if k, ok := arg.(ir.Constant); ok {
			constants = append(constants, k)
		}
	}
	if len(constants) == len(args) {
		if folded := fold.Intrinsic(c.layout, id, t, constants...); folded != nil {
			return folded
		}
	}
	return c.b.CallIntrinsic(id, []*ir.Type{t}, args...)
}

// compareInt makes x pred n.
func (c *combiner) compareInt(pred ir.Predicate, x ir.Value, n apint.Int) ir.Value {
	return c.b.Cmp(pred, x, ir.IntOf(x.Type(), n))
}

// mask makes x & n.
func (c *combiner) mask(x ir.Value, n apint.Int) ir.Value {
	if n.IsAllOnes() {
		return x
	}
	return c.b.And(x, ir.IntOf(x.Type(), n))
}

// offset makes x + n.
func (c *combiner) offset(x ir.Value, n apint.Int) ir.Value {
	if n.IsZero() {
		return x
	}
	return c.b.Add(x, ir.IntOf(x.Type(), n))
}

// shift makes a shift by a constant.
func (c *combiner) shift(op ir.Opcode, x ir.Value, amount int, flags ...ir.Flags) ir.Value {
	if amount == 0 {
		return x
	}
	return c.b.Binary(op, x, ir.Int(x.Type(), int64(amount)), flags...)
}

// named gives the next instruction the name of v with a suffix, if v has a name.
func (c *combiner) named(v ir.Value, suffix string) *ir.Builder {
	if v.Name() == "" {
		return c.b
	}
	return c.b.Name(v.Name() + suffix)
}
