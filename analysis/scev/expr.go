package scev

import (
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// Kind is the operator of an expression. Commutative operators sort their operands in this order.
type Kind uint8

// The kinds.
const (
	Constant Kind = iota
	VScale
	Trunc
	ZExt
	SExt
	Add
	Mul
	UDiv
	Rec // {start,+,step,...}<loop>
	UMax
	SMax
	UMin
	SMin
	SeqUMin // a umin that stops at the first zero, so that later operands may be poison
	PtrToInt
	Unknown // an IR value that is not analyzed further
)

// isMinMax reports whether k is one of the four commutative minima and maxima.
func (k Kind) isMinMax() bool { return k >= UMax && k <= SMin }

// Flags say which kinds of overflow a sum, product or recurrence is free of.
type Flags uint8

// The flags.
const (
	NUW Flags = 1 << iota
	NSW
	NoSelfWrap // a recurrence never comes round to its start; either of the others implies it

	allFlags = NUW | NSW | NoSelfWrap
)

// Has reports whether all the wanted flags are set.
func (f Flags) Has(wanted Flags) bool { return f&wanted == wanted }

func (f Flags) when(cond bool) Flags {
	if cond {
		return f
	}
	return 0
}

// wrapFlag returns NSW or NUW.
func wrapFlag(signed bool) Flags { return NSW.when(signed) | NUW.when(!signed) }

// Expr is an immutable expression over the integers of one width, or a pointer plus such an expression.
// A nil *Expr stands for "cannot be computed".
//
// Flags belong to the one derivation that earned them, and never spread to equal expressions.
// So compare expressions with [Expr.Same], not with ==.
type Expr struct {
	kind     Kind
	flags    Flags
	hasRec   bool
	size     int32 // nodes in the tree, shared ones counted each time
	width    int
	typ      *ir.Type
	operands []*Expr
	value    ir.Value // of an Unknown
	number   apint.Int
	loop     *loops.Loop
	shape    uint64 // hash of everything but the flags
	identity uint64 // hash of everything
	owner    *function
	notes    [tiers]*notes
}

// maxSize bounds the expression of a value, and with it the cost of every walk over one.
const maxSize = 600

// Kind returns the operator.
func (e *Expr) Kind() Kind { return e.kind }

// Type returns the integer or pointer type.
func (e *Expr) Type() *ir.Type { return e.typ }

// Width returns the number of bits of an integer, or of a pointer's offsets.
func (e *Expr) Width() int { return e.width }

// Flags returns the no-wrap facts.
func (e *Expr) Flags() Flags { return e.flags }

// Operands returns the operands. The caller must not change them.
func (e *Expr) Operands() []*Expr { return e.operands }

// Value returns the IR value of an Unknown, and nil for other kinds.
func (e *Expr) Value() ir.Value { return e.value }

// Loop returns the loop of a recurrence, and nil for other kinds.
func (e *Expr) Loop() *loops.Loop { return e.loop }

// Start returns a recurrence's value in the first iteration.
func (e *Expr) Start() *Expr { return e.operands[0] }

// Int returns the number, if e is a constant. It accepts nil.
func (e *Expr) Int() (n apint.Int, ok bool) {
	if !e.Is(Constant) {
		return n, false
	}
	return e.number, true
}

// Is reports whether e is of that kind. It accepts nil.
func (e *Expr) Is(kind Kind) bool { return e != nil && e.kind == kind }

// IsZero reports whether e is the constant 0. It accepts nil.
func (e *Expr) IsZero() bool { return e.Is(Constant) && e.number.IsZero() }

// IsOne reports whether e is the constant 1. It accepts nil.
func (e *Expr) IsOne() bool { return e.Is(Constant) && e.number.IsOne() }

// IsAllOnes reports whether e is the constant -1. It accepts nil.
func (e *Expr) IsAllOnes() bool { return e.Is(Constant) && e.number.IsAllOnes() }

// IsAffine reports whether e is a recurrence with an invariant step. It accepts nil.
func (e *Expr) IsAffine() bool { return e.isPair(Rec) }

// IsAffineIn reports whether e is a recurrence of l with an invariant step. It accepts nil.
func (e *Expr) IsAffineIn(l *loops.Loop) bool { return e.IsAffine() && e.loop == l }

func (e *Expr) isPair(kind Kind) bool { return e.Is(kind) && len(e.operands) == 2 }

// hasConstant reports whether e is a commutative operation of that kind with a constant operand, which comes first.
func (e *Expr) hasConstant(kind Kind) bool { return e.kind == kind && e.operands[0].kind == Constant }

func isPowerOfTwoConstant(e *Expr) bool { return e.kind == Constant && e.number.IsPowerOf2() }

// Same reports whether two expressions are equal apart from their flags. Either may be nil.
func (e *Expr) Same(other *Expr) bool {
	if e == other {
		return true
	}
	return e != nil && other != nil && e.shape == other.shape && e.sameNode(other) &&
		slices.EqualFunc(e.operands, other.operands, (*Expr).Same)
}

// Hash is equal for expressions that are the [Expr.Same].
func (e *Expr) Hash() uint64 { return e.shape }

// Identical reports whether two expressions are equal, flags included.
func (e *Expr) Identical(other *Expr) bool { return e.identity == other.identity && e.Same(other) }

func (e *Expr) sameNode(other *Expr) bool {
	return e.kind == other.kind && e.typ == other.typ && e.number == other.number &&
		e.value == other.value && e.loop == other.loop
}

// Contains reports whether e or any expression inside it is chosen.
func (e *Expr) Contains(chosen func(*Expr) bool) bool {
	if chosen(e) {
		return true
	}
	for _, operand := range e.operands {
		if operand.Contains(chosen) {
			return true
		}
	}
	return false
}

// PointerBase returns the pointer that a pointer expression is an offset from.
func (e *Expr) PointerBase() *Expr {
	for e.typ.IsPtr() && (e.kind == Rec || e.kind == Add) {
		e = e.operands[slices.IndexFunc(e.operands, isPointer)]
	}
	return e
}

func isPointer(e *Expr) bool { return e.typ.IsPtr() }

func indexOf(list []*Expr, e *Expr) int { return slices.IndexFunc(list, e.Same) }

func without(list []*Expr, i int) []*Expr { return slices.Concat(list[:i], list[i+1:]) }

func mapped(list []*Expr, change func(*Expr) *Expr) []*Expr {
	result := make([]*Expr, len(list))
	for i, e := range list {
		result[i] = change(e)
	}
	return result
}

func all(list []*Expr, holds func(*Expr) bool) bool {
	return !slices.ContainsFunc(list, func(e *Expr) bool { return !holds(e) })
}

func anyHuge(list []*Expr) bool {
	return slices.ContainsFunc(list, func(e *Expr) bool { return e.size > maxSize })
}

// widthOf returns the [Expr.Width] of an integer or pointer type.
func (a *Analysis) widthOf(t *ir.Type) int {
	if t.IsPtr() {
		return a.layout.IndexBits(t.AddrSpace())
	}
	return t.Bits()
}

// Describes reports whether values of type t have expressions.
func Describes(t *ir.Type) bool { return t.IsInt() || t.IsPtr() }
