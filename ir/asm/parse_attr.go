package asm

// Attributes and attribute groups.

import (
	"math"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/reading"
	"github.com/lithe/lithe/ir/internal/upgrade"
)

// attrText is the source of a set of attributes. Most sets are written many times, and are sorted and interned once.
type attrText struct {
	text       string
	onFunction bool
}

// pendingAttrs are function attributes whose groups may not have been read yet.
type pendingAttrs struct {
	text   string
	attrs  []ir.Attr
	groups []uint64
}

func (a pendingAttrs) isEmpty() bool { return a.text == "" }

func (p *parser) parseAttrGroup() {
	id, pos := p.num, p.pos
	p.take(tokGroupID, "attribute group id")
	p.expect('=')
	p.expect('{')
	group := p.parseFnAttrList(true)
	check(p.eat('}'), p.pos, "unterminated attribute group")
	p.groups[id] = group.attrs
	check(len(group.attrs) > 0, pos, "attribute group has no attributes")
}

func (p *parser) parseFnAttrs() pendingAttrs { return p.parseFnAttrList(false) }

func (p *parser) parseFnAttrList(inGroup bool) pendingAttrs {
	var list pendingAttrs
	start, memory := p.pos, ir.AnyMemoryEffects
	for {
		if p.kind == tokGroupID {
			check(!inGroup, p.pos, "cannot have an attribute group reference in an attribute group")
			list.groups = append(list.groups, p.num)
			p.next()
		} else if p.kind == tokString {
			list.attrs = append(list.attrs, p.parseStringAttr())
		} else if effects, ok := p.parseOldMemoryAttr(); ok {
			memory &= effects
		} else if kind := p.keyword().attr; kind != ir.AttrNone {
			check(kind.AllowedAt(ir.FnSlot) || kind == ir.AttrAlign, p.pos,
				"this attribute does not apply to functions")
			list.attrs = append(list.attrs, p.parseAttr(kind, inGroup))
		} else {
			break
		}
	}
	if memory != ir.AnyMemoryEffects {
		list.attrs = append(list.attrs, ir.MemoryAttr(memory))
	}
	list.text = p.src[start:max(start, p.prevEnd)]
	return list
}

// resolveAttrs adds the content of the groups. As in LLVM, an undefined group is empty.
func (p *parser) resolveAttrs(list pendingAttrs) *ir.AttrSet {
	if list.isEmpty() {
		return nil
	}
	key := attrText{list.text, true}
	set, known := p.attrSets[key]
	if !known {
		attrs := slices.Clip(list.attrs)
		for _, id := range list.groups {
			attrs = append(attrs, p.groups[id]...)
		}
		set = p.attrSet(key, attrs)
	}
	return set
}

// attrSet leaves out what is written like an attribute and says nothing.
func (p *parser) attrSet(key attrText, attrs []ir.Attr) *ir.AttrSet {
	set := p.ctx.AttrSet(slices.DeleteFunc(attrs, func(a ir.Attr) bool { return a.Kind == ir.AttrNone })...)
	if p.attrSets == nil {
		p.attrSets = map[attrText]*ir.AttrSet{}
	}
	p.attrSets[key] = set
	return set
}

func (p *parser) parseOldMemoryAttr() (ir.MemoryEffects, bool) {
	if p.kind != tokWord {
		return 0, false
	}
	effects, ok := upgrade.MemoryAttr(p.text)
	if ok {
		p.next()
	}
	return effects, ok
}

// parseValueAttrs reads the attributes of a parameter or a result.
func (p *parser) parseValueAttrs(slot ir.Slot) *ir.AttrSet {
	start, base := p.pos, len(p.attrStack)
	for p.kind == tokWord || p.kind == tokString {
		var attr ir.Attr
		if p.kind == tokString {
			attr = p.parseStringAttr()
		} else if kind := p.keyword().attr; kind != ir.AttrNone {
			check(kind.AllowedAt(slot) || slot == ir.RetSlot, p.pos, "this attribute does not apply to parameters")
			check(kind.AllowedAt(slot), p.pos, "this attribute does not apply to return values")
			attr = p.parseAttr(kind, false)
		} else if p.eatWord("nocapture") {
			attr = ir.CapturesAttr(ir.Captures{})
		} else {
			break
		}
		p.attrStack = append(p.attrStack, attr)
	}
	if len(p.attrStack) == base {
		return nil
	}
	key := attrText{text: p.src[start:p.prevEnd]}
	set, known := p.attrSets[key]
	if !known {
		set = p.attrSet(key, p.attrStack[base:])
	}
	p.attrStack = p.attrStack[:base]
	return set
}

func (p *parser) parseStringAttr() ir.Attr {
	attr := ir.StringAttr(p.stringLiteral(), "")
	if p.eat('=') {
		attr.Value = p.stringLiteral()
	}
	return attr
}

func (p *parser) parseAttr(kind ir.AttrKind, inGroup bool) ir.Attr {
	p.next()
	attr := ir.Attr{Kind: kind}
	switch {
	case kind < ir.AttrByRef: // These take no argument.
	case inGroup && (kind == ir.AttrAlign || kind == ir.AttrAlignStack):
		p.expect('=')
		attr.Int = uint64(p.parseAlignValue())
	case kind == ir.AttrAlign && p.kind != '(':
		attr.Int = uint64(p.parseAlignValue())
	case kind == ir.AttrUWTable && p.kind != '(':
		const async = 2
		attr.Int = async
	default:
		p.expect('(')
		p.parseAttrArgument(&attr)
		p.expect(')')
	}
	return attr
}

func (p *parser) parseAttrArgument(attr *ir.Attr) {
	pos := p.pos
	switch attr.Kind {
	case ir.AttrAlign, ir.AttrAlignStack:
		attr.Int = uint64(p.parseAlignValue())
	case ir.AttrDereferenceable, ir.AttrDereferenceableOrNull:
		attr.Int = p.unsigned(64)
		check(attr.Int != 0, pos, "dereferenceable bytes must be non-zero")
	case ir.AttrUWTable:
		attr.Int = uint64(p.eatOneOf("sync", "async"))
		check(attr.Int != 0, pos, "expected unwind table kind")
	case ir.AttrAllocKind:
		attr.Int = p.parseAllocKind()
	case ir.AttrAllocSize:
		size, count := p.unsigned(32), uint64(math.MaxUint32)
		if p.eat(',') {
			count = p.unsigned(32)
			check(count != size, pos, "'allocsize' indices can't refer to the same parameter")
		}
		attr.Int = size<<32 | count
	case ir.AttrVScaleRange:
		least := p.unsigned(32)
		if attr.Int = least<<32 | least; p.eat(',') {
			attr.Int = least<<32 | p.unsigned(32)
		}
		if attr.Int == 0 {
			attr.Kind = ir.AttrNone
		}
	case ir.AttrCaptures:
		*attr = ir.CapturesAttr(p.parseCaptures())
	case ir.AttrMemory:
		attr.Int = uint64(p.parseMemoryEffects())
	case ir.AttrNoFPClass:
		attr.Int = uint64(p.parseFPClass())
	case ir.AttrRange:
		attr.Ranges = []ir.Interval{p.parseRange()}
	case ir.AttrInitializes:
		attr.Ranges = p.parseInitializes()
	default:
		attr.Type = p.parseType()
	}
}

// parseAlign reads "align N".
func (p *parser) parseAlign() int64 {
	p.expectWord("align")
	return p.parseAlignValue()
}

func (p *parser) parseAlignValue() int64 {
	pos := p.pos
	n := p.unsigned(64)
	check(n != 0 && n&(n-1) == 0, pos, "alignment is not a power of two")
	check(n <= 1<<reading.MaxAlignLog2, pos, "huge alignments are not supported yet")
	return int64(n)
}

func (p *parser) parseAllocKind() (kinds uint64) {
	pos := p.pos
	for word := range strings.SplitSeq(p.stringLiteral(), ",") {
		bit := slices.Index([]string{"alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"}, word)
		if bit < 0 {
			failAt(pos, "unknown allockind %q", word)
		}
		kinds |= 1 << bit
	}
	return kinds
}

// eatLocation consumes "name:", which may have a space before the colon.
func (p *parser) eatLocation(name string) bool {
	if p.kind == tokLabel && p.text == name {
		p.next()
		return true
	}
	if !p.eatWord(name) {
		return false
	}
	p.expect(':')
	return true
}

func (p *parser) parseCaptures() ir.Captures {
	var c ir.Captures
	current, seen, sawNone := &c.Other, false, false
	for more := true; more; more = p.eat(',') {
		if pos := p.pos; p.eatLocation("ret") {
			check(current != &c.Ret, pos, "duplicate 'ret' location")
			current, seen, sawNone = &c.Ret, false, false
		}
		pos := p.pos
		n := p.eatOneOf("none", "address_is_null", "address", "read_provenance", "provenance")
		check(n != 0, pos, "expected one of 'none', 'address', 'address_is_null', 'provenance' or 'read_provenance'")
		check(!sawNone && (n != 1 || !seen), pos, "cannot use 'none' with other component")
		*current |= [...]ir.Capture{
			0, ir.CaptureAddressIsNull, ir.CaptureAddress, ir.CaptureReadProvenance, ir.CaptureProvenance,
		}[n-1]
		seen, sawNone = true, n == 1
	}
	if current != &c.Ret {
		c.Ret = c.Other
	}
	return c
}

func (p *parser) parseMemoryEffects() ir.MemoryEffects {
	locations := [...]string{
		ir.ArgMem: "argmem", ir.InaccessibleMem: "inaccessiblemem", ir.ErrnoMem: "errnomem",
		ir.TargetMem0: "target_mem0", ir.TargetMem1: "target_mem1",
	}
	var effects ir.MemoryEffects
	sawLocation := false
	for more := true; more; more = p.eat(',') {
		kind := slices.IndexFunc(locations[:], func(name string) bool { return name != "" && p.eatLocation(name) })
		pos := p.pos
		access := p.eatOneOf("none", "read", "write", "readwrite")
		check(access != 0, pos,
			"expected memory location (argmem, inaccessiblemem, errnomem) "+
				"or access kind (none, read, write, readwrite)")
		if kind >= 0 {
			where := ir.MemoryKind(kind)
			effects, sawLocation = effects.Without(where)|ir.Only(where, ir.Access(access-1)), true
		} else {
			check(!sawLocation, pos, "default access kind must be specified first")
			effects = ir.Everywhere(ir.Access(access - 1))
		}
	}
	return effects
}

func (p *parser) parseFPClass() (classes ir.FPClass) {
	if pos := p.pos; p.isInt() {
		n := p.unsigned(64)
		check(n != 0 && n <= uint64(ir.FPAll), pos, "invalid mask value for 'nofpclass'")
		return ir.FPClass(n)
	}
	for classes == 0 || p.kind != ')' {
		if n := p.eatOneOf("snan", "qnan", "ninf", "nnorm", "nsub", "nzero", "pzero", "psub", "pnorm", "pinf"); n != 0 {
			classes |= 1 << (n - 1)
			continue
		}
		n := p.eatOneOf("all", "nan", "inf", "norm", "sub", "zero")
		check(n != 0, p.pos, "expected nofpclass test mask")
		classes |= [...]ir.FPClass{ir.FPAll, ir.FPNaN, ir.FPInf, ir.FPNormal, ir.FPSubnormal, ir.FPZero}[n-1]
	}
	return classes
}

func (p *parser) parseRange() ir.Interval {
	pos := p.pos
	t := p.parseType()
	check(t.IsInt(), pos, "the range must have integer type")
	bound := func() apint.Int {
		check(p.isInt(), p.pos, "expected integer")
		n := p.bigInt()
		fits := n.BitLen() <= t.Bits() && (n.Sign() >= 0 || apint.FromBig(t.Bits(), n).IsNegative())
		check(fits, p.pos, "integer is too large for the bit width of specified type")
		p.next()
		return apint.FromBig(t.Bits(), n)
	}
	lower := bound()
	p.expect(',')
	upper := bound()
	check(lower != upper || lower.IsZero(), pos, "the range represents the empty set but limits aren't 0")
	return ir.Interval{Lower: lower, Upper: upper}
}

func (p *parser) parseInitializes() (ranges []ir.Interval) {
	for more := true; more; more = p.eat(',') {
		pos := p.pos
		p.expect('(')
		lower := p.signed(64)
		p.expect(',')
		upper := p.signed(64)
		p.expect(')')
		check(lower != upper, pos, "the range should not represent the full or empty set")
		afterTheLast := ranges == nil || ranges[len(ranges)-1].Upper.Int64() < lower
		check(lower < upper && afterTheLast, pos, "invalid (unordered or overlapping) range list")
		ranges = append(ranges, ir.Interval{Lower: apint.NewSigned(64, lower), Upper: apint.NewSigned(64, upper)})
	}
	return ranges
}
