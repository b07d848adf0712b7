package blast

import (
	"context"
	"slices"

	"github.com/lithe/lithe/ir/prove/internal/term"
)

// maxGates bounds the memory of one problem: a gate costs about 400 bytes in all.
const maxGates = 1 << 20

// blaster turns terms into words.
type blaster struct {
	*circuit
	words map[*term.Term]word
	// unknowns are the variables and applications, each after those in its arguments.
	unknowns []*term.Term
	// abstract makes the terms that are [Hard] uninterpreted.
	abstract bool
	applied  map[function][]*term.Term
	// consistent says that equal arguments give equal results.
	consistent wire
}

// function is an uninterpreted function, or an operation that is treated as one.
type function struct {
	f     *term.Func
	op    term.Op
	width int
}

func newBlaster(ctx context.Context, abstract bool) *blaster {
	const pollEvery = 1 << 12
	grow := func(gates int) {
		if gates > maxGates || gates%pollEvery == 0 && ctx.Err() != nil {
			panic(term.Exhausted{})
		}
	}
	return &blaster{
		circuit: newCircuit(grow), words: map[*term.Term]word{}, applied: map[function][]*term.Term{},
		abstract: abstract, consistent: high,
	}
}

// Hard reports whether t is a multiplication or a division that a SAT solver can hardly reason about.
func Hard(t *term.Term) bool {
	const easyWidth = 8
	switch t.Op {
	case term.Mul:
		return t.Width > easyWidth && !t.Args[1].IsConst()
	case term.UDiv, term.URem, term.SDiv, term.SRem:
		return t.Width > easyWidth
	}
	return false
}

func (b *blaster) word(t *term.Term) word {
	if b.words[t] == nil {
		b.words[t] = b.translate(t)
	}
	return b.words[t]
}

func (b *blaster) translate(t *term.Term) word {
	if t.Op == term.Var || t.Op == term.Apply || b.abstract && Hard(t) {
		return b.unknown(t)
	}
	var args [3]word
	for i, arg := range t.Args {
		args[i] = b.word(arg)
	}
	x, y := args[0], args[1]
	switch t.Op {
	case term.Const:
		return constant(t.Value)
	case term.Not:
		return x.not()
	case term.And:
		return bitwise(b.and, x, y)
	case term.Or:
		return bitwise(b.or, x, y)
	case term.Xor:
		return bitwise(b.xor, x, y)
	case term.Concat:
		return slices.Concat(y, x)
	case term.Extract:
		return x[t.Low : t.Low+t.Width]
	case term.SExt:
		return slices.Concat(x, repeat(x.sign(), t.Width-len(x)))
	case term.Ite:
		return b.choose(x[0], y, args[2])
	case term.Eq:
		return word{b.equal(x, y)}
	case term.Ult:
		return word{b.less(x, y)}
	}
	return b.arithmetic(t, x, y)
}

func (b *blaster) arithmetic(t *term.Term, x, y word) word {
	var quotient, remainder word
	switch t.Op {
	case term.Add:
		return b.sum(x, y, low)
	case term.Sub:
		return b.difference(x, y)
	case term.Mul:
		if factor := t.Args[1]; factor.IsConst() {
			return b.scaled(x, factor.Value)
		}
		return b.product(x, y)
	case term.Shl:
		return b.shift(x, y, -1, low)
	case term.LShr:
		return b.shift(x, y, 1, low)
	case term.AShr:
		return b.shift(x, y, 1, x.sign())
	case term.UDiv, term.URem:
		quotient, remainder = b.divide(x, y)
	default:
		quotient, remainder = b.divideSigned(x, y)
	}
	if t.Op == term.UDiv || t.Op == term.SDiv {
		return quotient
	}
	return remainder
}

// unknown returns new inputs for t. If t applies a function, they must equal those of each earlier application
// that has equal arguments (Ackermann's reduction).
func (b *blaster) unknown(t *term.Term) word {
	for _, arg := range t.Args {
		b.word(arg)
	}
	result := generate(t.Width, func(int) wire { return b.input() })
	b.unknowns = append(b.unknowns, t)
	if t.Op == term.Var {
		return result
	}
	f := function{t.Func, t.Op, t.Width}
	for _, earlier := range b.applied[f] {
		if same := b.word(sameArguments(t, earlier))[0]; same != low {
			b.consistent = b.and(b.consistent, b.or(same.Not(), b.equal(result, b.words[earlier])))
		}
	}
	b.applied[f] = append(b.applied[f], t)
	return result
}

func sameArguments(x, y *term.Term) *term.Term {
	same := x.Builder().Bool(true)
	for i := 0; i < len(x.Args) && !same.IsFalse(); i++ {
		same = same.And(x.Args[i].Eq(y.Args[i]))
	}
	if x.Op == term.Mul {
		return same.Or(x.Args[0].Eq(y.Args[1]).And(x.Args[1].Eq(y.Args[0])))
	}
	return same
}
