package ir

// Predicate is the relation that an icmp or fcmp tests.
type Predicate uint8

// The predicates. Those of fcmp are sets of outcomes: equal 1, greater 2, less 4, unordered 8.
const (
	FloatFalse Predicate = iota
	FloatOEQ
	FloatOGT
	FloatOGE
	FloatOLT
	FloatOLE
	FloatONE
	FloatORD
	FloatUNO
	FloatUEQ
	FloatUGT
	FloatUGE
	FloatULT
	FloatULE
	FloatUNE
	FloatTrue
	IntEQ
	IntNE
	IntUGT
	IntUGE
	IntULT
	IntULE
	IntSGT
	IntSGE
	IntSLT
	IntSLE
)

var predicateNames = [...]string{
	"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
	"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
}

// String returns the keyword.
func (p Predicate) String() string { return predicateNames[p] }

// IsInt reports whether p belongs to icmp.
func (p Predicate) IsInt() bool { return p >= IntEQ }

// IsEquality reports whether p is icmp's eq or ne.
func (p Predicate) IsEquality() bool { return p == IntEQ || p == IntNE }

// IsSigned reports whether p orders signed integers.
func (p Predicate) IsSigned() bool { return p >= IntSGT }

// IsUnsigned reports whether p orders unsigned integers.
func (p Predicate) IsUnsigned() bool { return p >= IntUGT && p <= IntULE }

// IsOrdered reports whether p is one of fcmp's oeq to ord, which are false on a NaN.
func (p Predicate) IsOrdered() bool { return p >= FloatOEQ && p <= FloatORD }

// IsUnordered reports whether p is one of fcmp's uno to une, which are true on a NaN.
func (p Predicate) IsUnordered() bool { return p >= FloatUNO && p <= FloatUNE }

// outcomes returns which of equal, greater and less make p true, in fcmp's bits.
func (p Predicate) outcomes() Predicate {
	switch {
	case !p.IsInt():
		return p & FloatORD
	case p == IntEQ:
		return FloatOEQ
	case p == IntNE:
		return FloatONE
	}
	return FloatOGT + (p-IntUGT)&3
}

// withOutcomes returns the predicate of p's family for other outcomes, which keep an ordering an ordering.
func (p Predicate) withOutcomes(outcomes Predicate) Predicate { return p - p.outcomes() + outcomes }

// IsLess reports whether p is a < or a <=.
func (p Predicate) IsLess() bool { return p.outcomes()&FloatONE == FloatOLT }

// IsGreater reports whether p is a > or a >=.
func (p Predicate) IsGreater() bool { return p.outcomes()&FloatONE == FloatOGT }

// IsStrict reports whether p is a < or a >.
func (p Predicate) IsStrict() bool { return p.outcomes() == FloatOLT || p.outcomes() == FloatOGT }

// TrueWhenEqual reports whether p holds for equal operands (that are not NaN).
func (p Predicate) TrueWhenEqual() bool { return p.outcomes()&FloatOEQ != 0 }

// Inverse returns the predicate that holds exactly when p does not.
func (p Predicate) Inverse() Predicate {
	switch {
	case !p.IsInt():
		return p ^ FloatTrue
	case p.IsEquality():
		return p ^ 1
	}
	return p.withOutcomes(p.outcomes() ^ FloatORD)
}

// Swapped returns the predicate that gives the same answer with the operands exchanged.
func (p Predicate) Swapped() Predicate {
	if !p.IsLess() && !p.IsGreater() {
		return p
	}
	return p.withOutcomes(p.outcomes() ^ FloatONE)
}

// Strict turns <= into < and >= into >, and leaves other predicates.
func (p Predicate) Strict() Predicate {
	if !p.IsLess() && !p.IsGreater() {
		return p
	}
	return p.withOutcomes(p.outcomes() &^ FloatOEQ)
}

// NonStrict turns < into <= and > into >=, and leaves other predicates.
func (p Predicate) NonStrict() Predicate {
	if !p.IsStrict() {
		return p
	}
	return p.withOutcomes(p.outcomes() | FloatOEQ)
}

// Signed turns an unsigned ordering into the signed one, and leaves other predicates.
func (p Predicate) Signed() Predicate {
	if p.IsUnsigned() {
		return p + (IntSGT - IntUGT)
	}
	return p
}

// Unsigned turns a signed ordering into the unsigned one, and leaves other predicates.
func (p Predicate) Unsigned() Predicate {
	if p.IsSigned() {
		return p - (IntSGT - IntUGT)
	}
	return p
}

// FlipSign turns a signed ordering into the unsigned one, and the other way round.
func (p Predicate) FlipSign() Predicate {
	if p.IsSigned() {
		return p.Unsigned()
	}
	return p.Signed()
}
