package term

import (
	"encoding/binary"
	"slices"

	"github.com/lithe/lithe/ir/apint"
)

// A polynomial that would pass these limits is not kept: its term becomes an atom.
const (
	maxMonomials = 16
	maxDegree    = 6
)

// polynomial is the normal form of a term in the ring of integers modulo 2^width. Its monomials are sorted by their
// atoms, so a constant comes first, and no coefficient is 0.
type polynomial []monomial

type monomial struct {
	coefficient apint.Int
	atoms       []*Term // sorted by ID; a power repeats its atom
}

func byID(x, y *Term) int { return x.ID - y.ID }

func byAtoms(m, n monomial) int { return slices.CompareFunc(m.atoms, n.atoms, byID) }

func (t *Term) polynomial() polynomial {
	switch {
	case t.poly != nil:
		return t.poly
	case t.IsFalse():
		return polynomial{}
	case t.IsConst():
		return polynomial{{coefficient: t.Value}}
	case t.Op == Not: // ^x = -1 - x
		return t.Int(-1).polynomial().minus(t.Args[0].polynomial())
	}
	return polynomial{{apint.One(t.Width), []*Term{t}}}
}

func normalize(monomials polynomial) polynomial {
	slices.SortStableFunc(monomials, byAtoms)
	merged := monomials[:0]
	for _, m := range monomials {
		if last := len(merged) - 1; last >= 0 && byAtoms(merged[last], m) == 0 {
			merged[last].coefficient = merged[last].coefficient.Add(m.coefficient)
		} else {
			merged = append(merged, m)
		}
	}
	return slices.DeleteFunc(merged, func(m monomial) bool { return m.coefficient.IsZero() })
}

func (p polynomial) plus(q polynomial) polynomial { return normalize(slices.Concat(p, q)) }

func (p polynomial) minus(q polynomial) polynomial { return p.plus(q.negated()) }

func (p polynomial) negated() polynomial {
	negated := slices.Clone(p)
	for i := range negated {
		negated[i].coefficient = negated[i].coefficient.Neg()
	}
	return negated
}

func (p polynomial) times(q polynomial) polynomial {
	product := make(polynomial, 0, len(p)*len(q))
	for _, m := range p {
		for _, n := range q {
			atoms := slices.Concat(m.atoms, n.atoms)
			slices.SortFunc(atoms, byID)
			product = append(product, monomial{m.coefficient.Mul(n.coefficient), atoms})
		}
	}
	return normalize(product)
}

func (p polynomial) degree() (degree int) {
	for _, m := range p {
		degree = max(degree, len(m.atoms))
	}
	return degree
}

// variables counts the monomials that are not constant.
func (p polynomial) variables() int {
	if len(p) > 0 && len(p[0].atoms) == 0 {
		return len(p) - 1
	}
	return len(p)
}

func (p polynomial) key(b *Builder) string {
	var text []byte
	for _, m := range p {
		text = binary.AppendUvarint(text, uint64(b.Const(m.coefficient).ID))
		for _, atom := range m.atoms {
			text = binary.AppendUvarint(text, uint64(atom.ID))
		}
		text = append(text, 0)
	}
	return string(text)
}

// spell returns a term for p, and makes it from the monomials if there is none yet.
func (p polynomial) spell(b *Builder, width int) *Term {
	switch {
	case len(p) == 0:
		return b.Int(width, 0)
	case len(p) == 1:
		return p[0].spell(b)
	}
	// The constant is added last, so that p+1 and p+2 share p.
	first, rest := p[0], p[1:].spell(b, width)
	if len(first.atoms) == 0 && first.coefficient.IsAllOnes() && len(p) == 2 && p[1].coefficient.IsAllOnes() {
		return p[1:].negated().spell(b, width).Not()
	}
	if len(first.atoms) > 0 && first.coefficient.IsNegative() {
		return b.representative(p, Sub, rest, p[:1].negated().spell(b, width))
	}
	return b.representative(p, Add, rest, first.spell(b))
}

func (m monomial) spell(b *Builder) *Term {
	last := len(m.atoms) - 1
	switch {
	case last < 0:
		return b.Const(m.coefficient)
	case !m.coefficient.IsOne():
		product := monomial{apint.One(m.coefficient.Width()), m.atoms}.spell(b)
		return b.representative(polynomial{m}, Mul, product, b.Const(m.coefficient))
	case last == 0:
		return m.atoms[0]
	}
	return b.representative(polynomial{m}, Mul, monomial{m.coefficient, m.atoms[:last]}.spell(b), m.atoms[last])
}
