package blast

import (
	"math/bits"
	"slices"

	"github.com/lithe/lithe/ir/apint"
)

// word is a bit vector, lowest bit first.
type word []wire

func generate(width int, bit func(i int) wire) word {
	w := make(word, width)
	for i := range w {
		w[i] = bit(i)
	}
	return w
}

func constant(n apint.Int) word {
	return generate(n.Width(), func(i int) wire {
		if n.Bit(i) {
			return high
		}
		return low
	})
}

func repeat(bit wire, width int) word { return slices.Repeat(word{bit}, width) }

func (w word) not() word { return generate(len(w), func(i int) wire { return w[i].Not() }) }

func (w word) sign() wire { return w[len(w)-1] }

func bitwise(op func(a, b wire) wire, x, y word) word {
	return generate(len(x), func(i int) wire { return op(x[i], y[i]) })
}

func (c *circuit) choose(cond wire, x, y word) word {
	return generate(len(x), func(i int) wire { return c.mux(cond, x[i], y[i]) })
}

func (c *circuit) any(w word) wire {
	result := low
	for _, bit := range w {
		result = c.or(result, bit)
	}
	return result
}

func (c *circuit) equal(x, y word) wire { return c.any(bitwise(c.xor, x, y)).Not() }

// less is the borrow of x - y, so a comparison shares its gates with the subtraction.
func (c *circuit) less(x, y word) wire {
	carry := high
	for i := range x {
		carry = c.majority(x[i], y[i].Not(), carry)
	}
	return carry.Not()
}

// sum is a ripple-carry adder.
func (c *circuit) sum(x, y word, carry wire) word {
	return generate(len(x), func(i int) wire {
		bit := c.xor(c.xor(x[i], y[i]), carry)
		carry = c.majority(x[i], y[i], carry)
		return bit
	})
}

func (c *circuit) difference(x, y word) word { return c.sum(x, y.not(), high) }

func (c *circuit) negateIf(cond wire, x word) word {
	return c.sum(bitwise(c.xor, x, repeat(cond, len(x))), repeat(low, len(x)), cond)
}

// product adds a shifted x for each bit of y.
func (c *circuit) product(x, y word) word {
	// With the operands in an order that their low bits decide, a narrow product is part of the wide one.
	if slices.Compare(x, y) < 0 {
		x, y = y, x
	}
	result := repeat(low, len(x))
	for i, bit := range y {
		if bit != low {
			copy(result[i:], c.sum(result[i:], bitwise(c.and, x[:len(x)-i], repeat(bit, len(x))), low))
		}
	}
	return result
}

// scaled multiplies by a constant. A run of ones costs one addition and one subtraction (Booth's recoding).
func (c *circuit) scaled(x word, factor apint.Int) word {
	result := repeat(low, len(x))
	for !factor.IsZero() {
		i := factor.TrailingZeros()
		step := apint.OneBit(len(x), i)
		if startsRun := i+1 < len(x) && factor.Bit(i+1); startsRun {
			copy(result[i:], c.difference(result[i:], x))
			factor = factor.Add(step)
		} else {
			copy(result[i:], c.sum(result[i:], x, low))
			factor = factor.Sub(step)
		}
	}
	return result
}

// divide is long division. After k steps the remainder has k bits, so only that many are subtracted.
func (c *circuit) divide(x, y word) (quotient, remainder word) {
	quotient = make(word, len(x))
	// The remainder is below the divisor, so it needs none of the divisor's leading zeros, unless that is 0.
	significant := len(y)
	for slices.Contains(y, high) && y[significant-1] == low {
		significant--
	}
	for i := len(x) - 1; i >= 0; i-- {
		remainder = slices.Concat(word{x[i]}, remainder)
		n := len(remainder)
		quotient[i] = c.or(c.any(y[n:]), c.less(remainder, y[:n])).Not()
		remainder = c.choose(quotient[i], c.difference(remainder, y[:n]), remainder)[:min(n, significant)]
	}
	return quotient, slices.Concat(remainder, repeat(low, len(x)-len(remainder)))
}

func (c *circuit) divideSigned(x, y word) (quotient, remainder word) {
	quotient, remainder = c.divide(c.negateIf(x.sign(), x), c.negateIf(y.sign(), y))
	return c.negateIf(c.xor(x.sign(), y.sign()), quotient), c.negateIf(x.sign(), remainder)
}

// shift is a barrel shifter. The direction is 1 towards the low bits, and -1 towards the high ones.
func (c *circuit) shift(x, amount word, direction int, fill wire) word {
	stages := min(bits.Len(uint(len(x)-1)), len(amount))
	for stage := range stages {
		x = c.choose(amount[stage], generate(len(x), func(i int) wire {
			if from := i + direction<<stage; from >= 0 && from < len(x) {
				return x[from]
			}
			return fill
		}), x)
	}
	return c.choose(c.any(amount[stages:]), repeat(fill, len(x)), x)
}
