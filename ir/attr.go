package ir

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/ir/apint"
)

// Interval is the integers from Lower up to but not including Upper. It may wrap around.
type Interval struct{ Lower, Upper apint.Int }

// Attr is one attribute. Its [AttrKind] says which other field it uses.
type Attr struct {
	Kind       AttrKind
	Int        uint64
	Type       *Type
	Ranges     []Interval
	Key, Value string
}

// Attr returns the attribute of a kind that carries nothing.
func (k AttrKind) Attr() Attr { return Attr{Kind: k} }

// With returns the attribute of a kind that carries a number.
func (k AttrKind) With(n uint64) Attr { return Attr{Kind: k, Int: n} }

// StringAttr returns "key"="value".
func StringAttr(key, value string) Attr { return Attr{Kind: AttrString, Key: key, Value: value} }

// MemoryAttr returns memory(...).
func MemoryAttr(e MemoryEffects) Attr { return AttrMemory.With(uint64(e)) }

// CapturesAttr returns captures(...).
func CapturesAttr(c Captures) Attr { return AttrCaptures.With(uint64(c.Other)<<4 | uint64(c.Ret)) }

// RangeAttr returns range(lower, upper).
func RangeAttr(lower, upper apint.Int) Attr {
	return Attr{Kind: AttrRange, Ranges: []Interval{{lower, upper}}}
}

// Captures decodes a captures attribute.
func (a Attr) Captures() Captures { return Captures{Capture(a.Int >> 4), Capture(a.Int) & CaptureAll} }

// Equal reports whether two attributes are the same in kind and content.
func (a Attr) Equal(b Attr) bool {
	return compareAttrs(a, b) == 0 && a.Int == b.Int && a.Type == b.Type && a.Value == b.Value &&
		slices.EqualFunc(a.Ranges, b.Ranges, func(x, y Interval) bool {
			return x.Lower.Width() == y.Lower.Width() && x.Lower.Eq(y.Lower) && x.Upper.Eq(y.Upper)
		})
}

func compareAttrs(a, b Attr) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Key, b.Key))
}

// AttrSet is an interned, immutable set of attributes. nil is the empty set, and all methods accept it.
type AttrSet struct {
	serial
	ctx    *Context
	kinds  [2]uint64
	memory MemoryEffects
	attrs  []Attr
}

// AttrSet returns the set of these attributes. Of two with one kind or key, the later wins.
func (c *Context) AttrSet(attrs ...Attr) *AttrSet {
	if len(attrs) == 0 {
		return nil
	}
	sorted := append(make([]Attr, 0, 8), attrs...)
	slices.Reverse(sorted)
	slices.SortStableFunc(sorted, compareAttrs)
	sorted = slices.CompactFunc(sorted, func(a, b Attr) bool { return compareAttrs(a, b) == 0 })
	k := newKey(0)
	for _, a := range sorted {
		k = k.attr(a)
	}
	return c.attrSets.get(k, func() *AttrSet {
		s := &AttrSet{serial: c.nextSerial(), ctx: c, memory: AnyMemoryEffects, attrs: slices.Clone(sorted)}
		for _, a := range s.attrs {
			s.kinds[a.Kind/64] |= 1 << (a.Kind % 64)
			if a.Kind == AttrMemory {
				s.memory = MemoryEffects(a.Int)
			}
		}
		return s
	})
}

func (k key) attr(a Attr) key {
	k = append(k, byte(a.Kind))
	switch {
	case a.Kind == AttrString:
		return k.text(a.Key).text(a.Value)
	case a.Kind.HasInt():
		return k.int(a.Int)
	case a.Type != nil:
		return k.ref(a.Type.serial)
	}
	k = k.int(uint64(len(a.Ranges)))
	for _, r := range a.Ranges {
		k = k.bigInt(r.Lower).bigInt(r.Upper)
	}
	return k
}

// All returns the attributes in printing order. The caller must not change them.
func (s *AttrSet) All() []Attr {
	if s == nil {
		return nil
	}
	return s.attrs
}

// Has reports whether the set has an attribute of that kind.
func (s *AttrSet) Has(kind AttrKind) bool { return s != nil && s.kinds[kind/64%2]&(1<<(kind%64)) != 0 }

// Get returns the attribute of that kind.
func (s *AttrSet) Get(kind AttrKind) (Attr, bool) {
	if s.Has(kind) {
		for i := range s.attrs {
			if s.attrs[i].Kind == kind {
				return s.attrs[i], true
			}
		}
	}
	return Attr{}, false
}

// Int returns the number in an attribute such as align, or 0 if it is absent.
func (s *AttrSet) Int(kind AttrKind) uint64 { a, _ := s.Get(kind); return a.Int }

// Type returns the type in an attribute such as byval, or nil if it is absent.
func (s *AttrSet) Type(kind AttrKind) *Type { a, _ := s.Get(kind); return a.Type }

// Lookup returns the value of a string attribute.
func (s *AttrSet) Lookup(key string) (value string, ok bool) {
	attrs := s.All()
	for i := len(attrs) - 1; i >= 0 && attrs[i].Kind == AttrString; i-- {
		if attrs[i].Key == key {
			return attrs[i].Value, true
		}
	}
	return "", false
}

// MemoryEffects returns the content of the memory attribute, or [AnyMemoryEffects].
func (s *AttrSet) MemoryEffects() MemoryEffects {
	if s == nil {
		return AnyMemoryEffects
	}
	return s.memory
}

// Captures returns the content of the captures attribute; without one, everything may be captured.
func (s *AttrSet) Captures() Captures {
	if a, ok := s.Get(AttrCaptures); ok {
		return a.Captures()
	}
	return Captures{CaptureAll, CaptureAll}
}

// Add returns the set with these attributes too, in place of any of the same kind or key.
func (s *AttrSet) Add(c *Context, attrs ...Attr) *AttrSet {
	return c.AttrSet(slices.Concat(s.All(), attrs)...)
}

// Remove returns the set without attributes of these kinds.
func (s *AttrSet) Remove(kinds ...AttrKind) *AttrSet {
	if !slices.ContainsFunc(kinds, s.Has) {
		return s
	}
	return s.RemoveIf(func(a Attr) bool { return slices.Contains(kinds, a.Kind) })
}

// RemoveIf returns the set without the chosen attributes.
func (s *AttrSet) RemoveIf(chosen func(Attr) bool) *AttrSet {
	if !slices.ContainsFunc(s.All(), chosen) {
		return s
	}
	return s.ctx.AttrSet(slices.DeleteFunc(slices.Clone(s.attrs), chosen)...)
}

// Slot is a place for attributes: [FnSlot], [RetSlot], or Slot(i) for parameter i.
type Slot int

// The slots that are not parameters.
const (
	FnSlot  Slot = -2
	RetSlot Slot = -1
)

// AttrList is the interned, immutable attributes of a function or call. nil is the empty list, and all methods accept
// it.
type AttrList struct {
	ctx  *Context
	sets []*AttrSet // from FnSlot on, with no empty set at the end
}

// AttrList returns the list with these sets.
func (c *Context) AttrList(fn, ret *AttrSet, params ...*AttrSet) *AttrList {
	return c.attrList(append(append(make([]*AttrSet, 0, 8), fn, ret), params...))
}

func (c *Context) attrList(sets []*AttrSet) *AttrList {
	for len(sets) > 0 && sets[len(sets)-1] == nil {
		sets = sets[:len(sets)-1]
	}
	if len(sets) == 0 {
		return nil
	}
	k := newKey(0)
	for _, s := range sets {
		if s == nil {
			k = k.ref(0)
		} else {
			k = k.ref(s.serial)
		}
	}
	return c.attrLists.get(k, func() *AttrList { return &AttrList{c, slices.Clone(sets)} })
}

// At returns the attributes in a slot.
func (l *AttrList) At(slot Slot) *AttrSet {
	if l == nil || int(slot-FnSlot) >= len(l.sets) {
		return nil
	}
	return l.sets[slot-FnSlot]
}

// Fn returns the attributes of the function as a whole.
func (l *AttrList) Fn() *AttrSet { return l.At(FnSlot) }

// Ret returns the attributes of the result.
func (l *AttrList) Ret() *AttrSet { return l.At(RetSlot) }

// Param returns the attributes of parameter i.
func (l *AttrList) Param(i int) *AttrSet { return l.At(Slot(i)) }

// End returns the slot after the last one that has attributes.
func (l *AttrList) End() Slot {
	if l == nil {
		return FnSlot
	}
	return FnSlot + Slot(len(l.sets))
}

// Set returns the list with another set in one slot.
func (l *AttrList) Set(slot Slot, s *AttrSet) *AttrList {
	if l.At(slot) == s {
		return l
	}
	sets := make([]*AttrSet, max(l.End(), slot+1)-FnSlot)
	sets[slot-FnSlot] = s
	if l == nil {
		return s.ctx.attrList(sets)
	}
	copy(sets, l.sets)
	sets[slot-FnSlot] = s
	return l.ctx.attrList(sets)
}

// Add returns the list with more attributes in one slot.
func (l *AttrList) Add(c *Context, slot Slot, attrs ...Attr) *AttrList {
	return l.Set(slot, l.At(slot).Add(c, attrs...))
}

// Remove returns the list without attributes of these kinds in one slot.
func (l *AttrList) Remove(slot Slot, kinds ...AttrKind) *AttrList {
	return l.Set(slot, l.At(slot).Remove(kinds...))
}
