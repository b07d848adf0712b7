package ir

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// defaultLayout returns the layout of a module that names none.
func defaultLayout() *DataLayout {
	return &DataLayout{
		ints:       []alignment{{8, 1, 1}, {16, 2, 2}, {32, 4, 4}, {64, 4, 8}},
		floats:     []alignment{{16, 2, 2}, {32, 4, 4}, {64, 8, 8}, {128, 16, 16}},
		vectors:    []alignment{{64, 8, 8}, {128, 16, 16}},
		aggregates: alignment{abi: 1, preferred: 8},
		pointers:   []pointerLayout{{alignment: alignment{64, 8, 8}, indexBits: 64}},
	}
}

// ParseLayout reads the text of a target datalayout.
func ParseLayout(text string) (*DataLayout, error) {
	p := layoutParser{DataLayout: defaultLayout()}
	if p.text = text; text == "" {
		return p.DataLayout, nil
	}
	for spec := range strings.SplitSeq(text, "-") {
		if p.parse(spec); p.err != nil {
			return nil, fmt.Errorf("data layout entry %q: %w", spec, p.err)
		}
	}
	for _, space := range p.nonIntegral {
		pointer := *p.pointer(space)
		pointer.space, pointer.nonIntegral = space, true
		p.setPointer(pointer)
	}
	return p.DataLayout, nil
}

type layoutParser struct {
	*DataLayout
	nonIntegral []int
	err         error // the first one
}

func (p *layoutParser) require(ok bool, problem string) bool {
	if !ok && p.err == nil {
		p.err = errors.New(problem)
	}
	return ok
}

func (p *layoutParser) number(text, what string) int {
	n, err := strconv.ParseUint(text, 10, 24)
	p.require(err == nil, what+" must be a 24-bit integer")
	return int(n)
}

func (p *layoutParser) size(text string) int {
	n := p.number(text, "a size")
	p.require(n != 0, "a size must not be zero")
	return n
}

func (p *layoutParser) align(text string, allowZero bool) int64 {
	n := p.number(text, "an alignment")
	p.require(n%8 == 0 && n&(n-1) == 0 && n < 1<<16 && (n != 0 || allowZero),
		"an alignment must be a power of two times the byte width")
	return int64(max(n/8, 1))
}

func (p *layoutParser) alignments(bits int, fields []string, allowZero bool) alignment {
	a := alignment{bits: bits, abi: p.align(fields[0], allowZero)}
	if a.preferred = a.abi; len(fields) > 1 {
		a.preferred = p.align(fields[1], false)
	}
	p.require(a.preferred >= a.abi, "the preferred alignment cannot be less than the ABI alignment")
	return a
}

func (p *layoutParser) parse(spec string) {
	if !p.require(spec != "", "an empty entry is not allowed") {
		return
	}
	rest := spec[1:]
	fields := strings.Split(rest, ":")
	switch spec[0] {
	case 'e', 'E':
		p.require(rest == "", "expected just 'e' or 'E'")
		p.bigEndian = spec[0] == 'E'
	case 's': // Obsolete, and still accepted.
	case 'm':
		p.require(len(rest) == 2 && rest[0] == ':' && strings.Contains("elomxwa", rest[1:]), "expected m:<mangling>")
	case 'S':
		p.stackAlign = p.align(rest, false)
	case 'P':
		p.programSpace = p.number(rest, "an address space")
	case 'A':
		p.allocaSpace = p.number(rest, "an address space")
	case 'G':
		p.globalSpace = p.number(rest, "an address space")
	case 'F':
		if p.require(strings.HasPrefix(rest, "i") || strings.HasPrefix(rest, "n"), "expected Fi<abi> or Fn<abi>") {
			p.functionAlignFollows, p.functionAlign = rest[0] == 'n', p.align(rest[1:], false)
		}
	case 'n':
		p.parseNative(fields)
	case 'p':
		p.parsePointer(fields)
	case 'i', 'f', 'v', 'a':
		p.parseType(spec[0], fields)
	default:
		p.require(false, "unknown specifier")
	}
}

func (p *layoutParser) parseNative(fields []string) {
	if fields[0] != "i" {
		for _, field := range fields {
			p.nativeInts = append(p.nativeInts, p.size(field))
		}
		return
	}
	p.require(len(fields) > 1, "expected ni:<address space>")
	for _, field := range fields[1:] {
		space := p.number(field, "an address space")
		p.require(space != 0, "address space 0 cannot be non-integral")
		p.nonIntegral = append(p.nonIntegral, space)
	}
}

func (p *layoutParser) parseType(letter byte, fields []string) {
	if !p.require(len(fields) == 2 || len(fields) == 3, "expected <size>:<abi>[:<preferred>]") {
		return
	}
	if letter == 'a' {
		p.require(strings.Trim(fields[0], "0") == "", "an aggregate's size must be zero")
		p.aggregates = p.alignments(0, fields[1:], true)
		return
	}
	a, table := p.alignments(p.size(fields[0]), fields[1:], false), &p.ints
	switch letter {
	case 'f':
		table = &p.floats
	case 'v':
		table = &p.vectors
	default:
		p.require(a.bits != 8 || a.abi == 1, "i8 must be 8-bit aligned")
	}
	*table = append(slices.DeleteFunc(*table, func(old alignment) bool { return old.bits == a.bits }), a)
	slices.SortFunc(*table, func(x, y alignment) int { return x.bits - y.bits })
}

func (p *layoutParser) parsePointer(fields []string) {
	if !p.require(len(fields) >= 3 && len(fields) <= 5,
		"expected p[<space>]:<size>:<abi>[:<preferred>[:<index size>]]") {
		return
	}
	space := strings.TrimLeft(fields[0], "ue")
	pointer := pointerLayout{
		alignment: p.alignments(p.size(fields[1]), fields[2:], false), nonIntegral: space != fields[0],
	}
	if space != "" {
		pointer.space = p.number(space, "an address space")
	}
	if pointer.indexBits = pointer.bits; len(fields) == 5 {
		pointer.indexBits = p.size(fields[4])
	}
	p.require(pointer.indexBits <= pointer.bits, "the index size cannot be larger than the pointer size")
	p.setPointer(pointer)
}

func (p *layoutParser) setPointer(pointer pointerLayout) {
	if old := p.pointer(pointer.space); old.space == pointer.space {
		*old = pointer
	} else {
		p.pointers = append(p.pointers, pointer)
	}
}
