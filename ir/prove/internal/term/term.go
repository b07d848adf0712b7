// Package term is the prover's logic: bit-vector terms with uninterpreted functions, as in SMT-LIB's QF_UFBV.
// A truth value is a term of one bit.
//
// Terms are hash-consed and simplified as they are made, so what two functions compute alike is one term,
// and never reaches the SAT solver:
//
//	x.Add(y).Sub(y)                       => x
//	x.Mul(y.Add(z)).Eq(x*y + x*z)         => true
package term

import (
	"context"

	"github.com/lithe/lithe/ir/apint"
)

// Op is the operation of a term. All are total: see [Compute] for division by zero and for long shifts.
type Op uint8

// The operations.
const (
	Const Op = iota
	Var
	Apply // an uninterpreted function
	Not
	And
	Or
	Xor
	Add
	Sub
	Mul
	UDiv
	URem
	SDiv
	SRem
	Shl
	LShr
	AShr
	Concat // the high part comes first
	Extract
	SExt
	Ite
	Eq
	Ult
)

// Tags classify variables. A term has the tags of all variables in it, so a search for some can skip the rest.
type Tags uint8

// The tags.
const (
	// Universal marks a variable for all of whose values a formula must hold.
	Universal Tags = 1 << iota
	// Witness marks an existential variable whose value may depend on the universal ones.
	Witness
	// Undef marks a variable that each use of a value replaces by a new one.
	Undef
)

// Term is an immutable bit vector. Terms of one [Builder] that are made alike are ==. Do not change its fields.
type Term struct {
	Op    Op
	Tags  Tags
	Width int
	ID    int // counts from 1 in the order of making, so operands come before their users
	Args  []*Term
	Value apint.Int // of a Const
	Low   int       // the first bit of an Extract
	Func  *Func     // of an Apply

	builder *Builder
	poly    polynomial // nil if the term is an atom
}

// Func is an uninterpreted function: all that is known is that equal arguments give equal results.
type Func struct {
	ID, Width int
	Name      string
}

// maxArgs is the most operands that a term has.
const maxArgs = 3

type key struct {
	op           Op
	width, param int32
	args         [maxArgs]int32
}

// Builder makes terms. It belongs to one goroutine.
type Builder struct {
	ctx       context.Context
	limit     int
	count     int
	constants map[apint.Int]*Term
	nodes     map[key]*Term
	byPoly    map[string]*Term
	funcs     map[string]*Func
}

// Exhausted is what a builder panics with when it has made too many terms, or when its context has ended.
type Exhausted struct{}

// NewBuilder returns a builder that makes at most limit terms.
func NewBuilder(ctx context.Context, limit int) *Builder {
	return &Builder{
		ctx: ctx, limit: limit, constants: map[apint.Int]*Term{}, nodes: map[key]*Term{},
		byPoly: map[string]*Term{}, funcs: map[string]*Func{},
	}
}

// Builder returns the builder that made t.
func (t *Term) Builder() *Builder { return t.builder }

// Spend counts work that is done on behalf of terms, as if it were the making of n of them.
func (b *Builder) Spend(n int) {
	const pollEvery = 1024
	before := b.count
	b.count += n
	if b.count > b.limit || before/pollEvery != b.count/pollEvery && b.ctx.Err() != nil {
		panic(Exhausted{})
	}
}

// Spent returns the sum of all that has been spent.
func (b *Builder) Spent() int { return b.count }

func (b *Builder) make(op Op, width int, args ...*Term) *Term {
	const bitsPerUnit = 1024 // A wide term takes the memory and the time of several.
	b.Spend(1 + width/bitsPerUnit)
	t := &Term{Op: op, Width: width, ID: b.count, Args: args, builder: b}
	for _, arg := range args {
		t.Tags |= arg.Tags
	}
	return t
}

func keyOf(op Op, width, param int, args ...*Term) key {
	k := key{op: op, width: int32(width), param: int32(param)}
	for i, arg := range args {
		k.args[i] = int32(arg.ID)
	}
	return k
}

// node returns the term with exactly this operation and these operands, or its value if they are constants.
func (b *Builder) node(op Op, width, low int, args ...*Term) *Term {
	if allConst(args) {
		var values [maxArgs]apint.Int
		for i, arg := range args {
			values[i] = arg.Value
		}
		return b.Const(Compute(op, width, low, values))
	}
	k := keyOf(op, width, low, args...)
	t := b.nodes[k]
	if t == nil {
		t = b.make(op, width, args...)
		t.Low, b.nodes[k] = low, t
	}
	return t
}

func allConst(args []*Term) bool {
	for _, arg := range args {
		if arg.Op != Const {
			return false
		}
	}
	return true
}

// Const returns a constant.
func (b *Builder) Const(n apint.Int) *Term {
	t := b.constants[n]
	if t == nil {
		t = b.make(Const, n.Width())
		t.Value, b.constants[n] = n, t
	}
	return t
}

// Int returns n, sign-extended or truncated.
func (b *Builder) Int(width int, n int64) *Term { return b.Const(apint.NewSigned(width, n)) }

// Bool returns true or false.
func (b *Builder) Bool(truth bool) *Term { return b.Const(apint.FromBool(truth)) }

// Var returns a new variable.
func (b *Builder) Var(width int, tags Tags) *Term {
	t := b.make(Var, width)
	t.Tags = tags
	return t
}

// Apply applies the uninterpreted function of that name to at most three arguments.
// All applications of one name must agree in their widths.
func (b *Builder) Apply(name string, width int, args ...*Term) *Term {
	f := b.funcs[name]
	if f == nil {
		f = &Func{ID: len(b.funcs), Width: width, Name: name}
		b.funcs[name] = f
	}
	k := keyOf(Apply, width, f.ID, args...)
	t := b.nodes[k]
	if t == nil {
		t = b.make(Apply, width, args...)
		t.Func, b.nodes[k] = f, t
	}
	return t
}

// Int returns a constant as wide as t.
func (t *Term) Int(n int64) *Term { return t.builder.Int(t.Width, n) }

// IsConst reports whether t is a constant.
func (t *Term) IsConst() bool { return t.Op == Const }

// IsFalse reports whether t is the constant whose bits are all 0.
func (t *Term) IsFalse() bool { return t.Op == Const && t.Value.IsZero() }

// IsTrue reports whether t is the constant whose bits are all 1.
func (t *Term) IsTrue() bool { return t.Op == Const && t.Value.IsAllOnes() }

// ordered sorts the operands of a commutative operation: a constant comes last.
func ordered(x, y *Term) (first, second *Term) {
	if x.IsConst() || !y.IsConst() && y.ID < x.ID {
		return y, x
	}
	return x, y
}
