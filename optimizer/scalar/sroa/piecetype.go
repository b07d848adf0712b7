package sroa

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/ir"
)

// chooseType gives the piece the type in which it is most likely to be promoted, with the fewest casts. Any type that
// is large enough is correct. A type that the accesses use comes before one that the alloca declares.
func (p *piece) chooseType(layout *ir.DataLayout, whole *ir.Type) {
	fitting := func(t *ir.Type) *ir.Type {
		if t == nil || layout.AllocSize(t) < p.size() {
			return nil
		}
		return t
	}
	common, widest := p.accessTypes()
	common, widest = fitting(common), fitting(widest)
	vector := p.vectorType(layout)

	// Floating-point elements are best left in their vector, whatever else is known.
	if vector != nil && (common != nil || vector.Elem().IsFloat() && vector.Len() > 1) {
		p.typ, p.form = vector, asVector
		return
	}
	if common != nil {
		p.typ, p.form = common, p.formIn(layout, common)
		return
	}

	var register *ir.Type // the integer of the piece's size, if the target has one
	if bits := int(8 * p.size()); layout.IsLegalInt(bits) {
		register = whole.Context().Int(bits)
	}
	declared := typeAt(layout, whole, p.span)
	if declared != nil && declared.IsArray() && declared.Elem().IsInt() && register != nil {
		declared = register // An array is never promoted.
	}
	switch {
	case declared != nil && p.widens(layout, declared):
		p.typ, p.form = declared, asInteger
	case vector != nil:
		p.typ, p.form = vector, asVector
	case widest != nil && p.widens(layout, widest):
		p.typ, p.form = widest, asInteger
	case declared != nil || widest != nil:
		p.typ, p.form = cmp.Or(declared, widest), inMemory
	case register != nil:
		p.typ, p.form = register, p.formIn(layout, register)
	default:
		p.typ, p.form = whole.Context().Array(whole.Context().Int(8), uint64(p.size())), inMemory
	}
}

// formIn returns how parts of the piece are accessed if it has a type that is no vector.
func (p *piece) formIn(layout *ir.DataLayout, t *ir.Type) form {
	if p.widens(layout, t) {
		return asInteger
	}
	return inMemory
}

// accessTypes returns the type in which all loads and stores of the whole piece agree, and the widest integer among
// them.
func (p *piece) accessTypes() (common, widest *ir.Type) {
	agree := true
	for _, each := range p.slices {
		if each.span != p.span || each.user.IsCall() {
			continue
		}
		if each.user.Pointer() == nil {
			agree = false
			continue
		}
		t := each.user.AccessType()
		if t.IsInt() && (t.Bits()%8 != 0 || int64(t.Bits()) > 8*p.size()) {
			continue
		}
		if t.IsInt() && (widest == nil || t.Bits() > widest.Bits()) {
			widest = t
		}
		agree, common = agree && (common == nil || common == t), t
	}
	if !agree {
		return nil, widest
	}
	return common, widest
}

// typeAt returns the member of t, or the run of members, that fills a span exactly, or nil.
func typeAt(layout *ir.DataLayout, t *ir.Type, s span) *ir.Type {
	size := layout.AllocSize(t)
	switch {
	case s == span{0, size}:
		return unwrap(layout, t)
	case s.end > size:
		return nil
	case t.IsStruct():
		return fieldsAt(layout, t, s)
	case !t.IsArray() && !t.IsVector():
		return nil
	}
	stride := layout.AllocSize(t.Elem())
	if stride == 0 || s.begin/stride >= int64(t.Len()) {
		return nil
	}
	if start := s.begin % stride; start > 0 || s.size() <= stride {
		return typeAt(layout, t.Elem(), span{start, start + s.size()})
	}
	if s.size()%stride != 0 {
		return nil
	}
	return t.Context().Array(t.Elem(), uint64(s.size()/stride))
}

// fieldsAt is typeAt for a struct.
func fieldsAt(layout *ir.DataLayout, t *ir.Type, s span) *ir.Type {
	first := layout.FieldAt(t, s.begin)
	start := s.begin - layout.FieldOffset(t, first)
	if start > 0 || s.size() <= layout.AllocSize(t.At(first)) {
		return typeAt(layout, t.At(first), span{start, start + s.size()})
	}
	end := t.Len()
	if s.end < layout.StoreSize(t) {
		if end = layout.FieldAt(t, s.end); layout.FieldOffset(t, end) != s.end {
			return nil
		}
	}
	part := t.Context().Struct(t.Fields()[first:end]...)
	if t.IsPacked() {
		part = t.Context().PackedStruct(t.Fields()[first:end]...)
	}
	if layout.StoreSize(part) != s.size() {
		return nil
	}
	return part
}

// unwrap looks through aggregates with one member that fills them.
func unwrap(layout *ir.DataLayout, t *ir.Type) *ir.Type {
	for t.IsAggregate() && t.Len() > 0 {
		inner := t.At(0)
		if t.IsStruct() {
			inner = t.At(layout.FieldAt(t, 0))
		}
		if layout.AllocSize(inner) < layout.AllocSize(t) || layout.SizeInBits(inner) < layout.SizeInBits(t) {
			break
		}
		t = inner
	}
	return t
}

// isPlainBulk reports whether a slice is a memset or a copy that can become loads and stores.
func (s slice) isPlainBulk() bool {
	return s.user.IsMemIntrinsic() && s.cuttable && !s.user.IsVolatile()
}

// widens reports whether the piece, of type t, can be held as one integer from which accesses take their bits.
func (p *piece) widens(layout *ir.DataLayout, t *ir.Type) bool {
	const widestInteger = 1 << 23
	bits := layout.SizeInBits(t)
	if bits > widestInteger || bits != 8*p.size() || !canConvert(layout, t, t.Context().Int(int(bits))) {
		return false
	}
	// Without an access to the whole, cutting it further is better.
	startsHere := func(s slice) bool { return s.begin >= p.begin }
	usedWhole := layout.IsLegalInt(int(bits)) && !slices.ContainsFunc(p.slices, startsHere)
	for _, each := range p.slices {
		switch in := each.user; {
		case in.IsLifetimeMarker():
		case each.end > p.end:
			return false
		case in.Pointer() == nil:
			if !each.isPlainBulk() {
				return false
			}
		case !p.isBitField(layout, t, each):
			return false
		case each.span == p.span && !in.AccessType().IsVector():
			usedWhole = true
		}
	}
	return usedWhole
}

// isBitField reports whether a load or store can be done by shifts and masks on the piece, of type t.
func (p *piece) isBitField(layout *ir.DataLayout, t *ir.Type, s slice) bool {
	accessed := s.user.AccessType()
	switch {
	case s.user.IsVolatile() || s.begin < p.begin || layout.StoreSize(accessed) > p.size():
		return false
	case accessed.IsInt():
		return accessed.Bits()%8 == 0
	}
	return s.span == p.span && canConvert(layout, t, accessed)
}

// vectorType returns a vector type in which every access is to whole elements, or nil.
func (p *piece) vectorType(layout *ir.DataLayout) *ir.Type {
	var candidates, scalars []*ir.Type
	for _, each := range p.slices {
		if each.user.Pointer() == nil {
			continue
		}
		switch t := each.user.AccessType(); {
		case t.IsFixedVector() && each.span == p.span && layout.SizeInBits(t) == 8*p.size():
			if !slices.Contains(candidates, t) {
				candidates = append(candidates, t)
			}
		case (t.IsInt() || t.IsFloat() || t.IsPtr()) && !slices.Contains(scalars, t):
			scalars = append(scalars, t)
		}
	}
	if candidates == nil {
		return nil
	}
	for _, scalar := range scalars { // A vector of what is accessed singly may suit better.
		bits := layout.SizeInBits(scalar)
		if bits < 8*p.size() && 8*p.size()%bits == 0 && bits != int64(layout.ScalarBits(candidates[0])) {
			candidates = append(candidates, scalar.Context().Vector(scalar, int(8*p.size()/bits)))
		}
	}
	for _, t := range rankVectors(candidates) {
		if p.isElementwise(layout, t) {
			return t
		}
	}
	return nil
}

// rankVectors keeps pointers if there are any; failing agreement on the element, it tries integers, the fewest first.
func rankVectors(candidates []*ir.Type) []*ir.Type {
	if i := slices.IndexFunc(candidates, func(t *ir.Type) bool { return t.Elem().IsPtr() }); i >= 0 {
		return candidates[i : i+1]
	}
	if len(candidates) > 1 {
		for i, t := range candidates {
			candidates[i] = t.WithBits(t.Bits())
		}
		slices.SortStableFunc(candidates, func(a, b *ir.Type) int { return a.Len() - b.Len() })
	}
	return candidates
}

// isElementwise reports whether every access is to whole elements of a vector.
func (p *piece) isElementwise(layout *ir.DataLayout, vector *ir.Type) bool {
	const longestVector = 1<<16 - 1
	bits := int64(layout.ScalarBits(vector))
	if bits%8 != 0 || vector.Len() > longestVector {
		return false
	}
	for _, each := range p.slices {
		part, in := each.clip(p.span), each.user
		if 8*(part.begin-p.begin)%bits != 0 || 8*part.size()%bits != 0 {
			return false
		}
		if in.Pointer() == nil {
			if !in.IsLifetimeMarker() && !each.isPlainBulk() {
				return false
			}
			continue
		}
		accessed := in.AccessType()
		if part != each.span {
			accessed = in.Context().Int(int(8 * part.size()))
		}
		if in.IsVolatile() || !canConvert(layout, elementsOf(vector, int(8*part.size()/bits)), accessed) {
			return false
		}
	}
	return true
}

// elementsOf returns the type of n elements of a vector: a scalar for one.
func elementsOf(vector *ir.Type, n int) *ir.Type {
	if n == 1 {
		return vector.Elem()
	}
	return vector.Context().Vector(vector.Elem(), n)
}
