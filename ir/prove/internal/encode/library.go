package encode

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/stdlib"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/prove/internal/fingerprint"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// model executes a function of the C library.
type model func(*side, *site) value

// maxKnownString bounds the bytes that are scanned while it is certain that the scan goes on.
const maxKnownString = 4096

func isLibraryFunction(f *ir.Function) bool { return stdlib.Has(f.Name()) && !f.Linkage().IsLocal() }

func sameAttributes(f, g *ir.Function) bool {
	return fingerprint.Attributes(f.Module(), f.Attrs()) == fingerprint.Attributes(g.Module(), g.Attrs())
}

// prototype spells a signature: p is a pointer, z a size_t, i any other integer, f a floating-point number, v void.
func (s *side) prototype(signature *ir.Type) string {
	var text strings.Builder
	for _, t := range append([]*ir.Type{signature.Result()}, signature.Params()...) {
		switch {
		case t.IsPtr() && t.AddrSpace() == 0:
			text.WriteByte('p')
		case t.IsInt() && t.Bits() == s.layout.PointerBits(0):
			text.WriteByte('z')
		case t.IsInt() && t.Bits() >= 16:
			text.WriteByte('i')
		case t.IsFloat() && t == signature.Result():
			text.WriteByte('f')
		case t.IsVoid():
			text.WriteByte('v')
		default:
			return ""
		}
	}
	return text.String()
}

// libraryModel returns what the callee does, or nil if that is not known.
func (s *side) libraryModel(c *site) model {
	f := c.callee
	if f == nil || !f.IsDeclaration() || f.Signature().IsVariadic() || c.isNoBuiltin() {
		return nil
	}
	for _, key := range []string{"no-builtins", "no-builtin-" + f.Name()} {
		if _, isOff := c.in.Func().Attrs().Fn().Lookup(key); isOff {
			return nil
		}
	}
	// An int can be as wide as a size_t.
	is := func(wanted string) bool {
		found := s.prototype(f.Signature())
		for i := range min(len(found), len(wanted)) {
			if found[i] != wanted[i] && (wanted[i] != 'i' || found[i] != 'z') {
				return false
			}
		}
		return len(found) == len(wanted)
	}
	fits := func(entry libraryFunction) bool {
		return entry.model != nil && is(entry.prototype) && (!entry.writes || c.effects().Access().Writes())
	}
	if entry := models[f.Name()]; fits(entry) {
		return entry.model
	}
	if entry := folded[f.Name()]; fits(entry) && s.isOld && !s.Refuting {
		if s.callsBodies = true; s.Inline {
			s.doubt(s.yes, "the behaviour of @"+f.Name())
			return entry.model
		}
	}
	return nil
}

type libraryFunction struct {
	prototype string
	writes    bool
	model     model
}

var models, folded map[string]libraryFunction

func init() { // The models lead back to these tables.
	folded = foldedModels()
	models = map[string]libraryFunction{
		"malloc":  {"pz", true, (*side).malloc},
		"calloc":  {"pzz", true, (*side).calloc},
		"realloc": {"ppz", true, (*side).realloc},
		"free":    {"vp", true, (*side).free},
		"memcmp":  {"ippz", false, (*side).memcmp},
		"bcmp":    {"ippz", false, (*side).memcmp},
		"strlen":  {"zp", false, (*side).strlen},
		"memset":  {"ppiz", true, (*side).memset},
		"memcpy":  {"pppz", true, (*side).memcpy},
		"memmove": {"pppz", true, (*side).memcpy},
	}
	for _, name := range []string{"ffs", "ffsl", "ffsll"} {
		models[name] = libraryFunction{"ii", false, (*side).ffs}
	}
	for _, name := range []string{"fabs", "fabsf"} {
		models[name] = libraryFunction{"ff", false, (*side).fabs}
	}
}

func isAllocator(c *site) bool { return strings.HasSuffix(c.callee.Name(), "alloc") }

func (s *side) definedArg(c *site, i int) scalar { return s.requireDefined(c.args[i])[0] }

func (s *side) usesAllocator() {
	isForbidden := s.fn.MemoryEffects().On(ir.InaccessibleMem) != ir.ModRef
	s.perhapsUndefinedIf(s.Bool(isForbidden), "an allocation under a memory attribute")
}

// heapObject allocates, or fails to. The old function fails only where the new one does: an optimizer may remove an
// allocation, but not make one fail.
func (s *side) heapObject(c *site, size, overflows *term.Term) (ptr scalar, fails *term.Term) {
	s.usesAllocator()
	isTooLarge := overflows.Or(size.Sign())
	s.doubt(isTooLarge.And(s.Bool(!isTooLarge.IsConst())), "an allocation that cannot succeed")
	wanted := &object{name: "heap", size: isTooLarge.Ite(size.Int(0), size), align: 1, isHeap: true, isScoped: true}
	wanted.failed = s.no
	if !s.isOld {
		wanted.failed = s.Var(1, 0)
	}
	// Memory from the allocator suits any type of its size. A small target may align it to no more than two words.
	most := uint64(16)
	if !s.Refuting {
		most = min(most, uint64(2*size.Width/8))
	}
	for size.IsConst() && uint64(2*wanted.align) <= size.Value.Limited(most) {
		wanted.align *= 2
	}
	l := s.allocate(wanted, 0)
	fails = l.failed.Or(isTooLarge)
	ptr = s.pointerTo(l.object)
	s.change(memory{kind: lifetimeChange, at: ptr.location(), cond: fails.Not()})
	return choose(fails, s.zero(c.in.Type()), ptr), fails
}

func (s *side) malloc(c *site) value {
	ptr, _ := s.heapObject(c, s.definedArg(c, 0).bits, s.no)
	return value{ptr}
}

func (s *side) calloc(c *site) value {
	count, each := s.definedArg(c, 0).bits, s.definedArg(c, 1).bits
	ptr, fails := s.heapObject(c, count.Mul(each), term.Overflows(term.Mul, count, each, false))
	s.when(fails.Not(), func() {
		s.change(memory{kind: fillChange, at: ptr.location(), cells: []cell{s.plainCell(s.Int(8, 0))}})
	})
	return value{ptr}
}

// allocation returns where the object of ptr starts, and its size.
func (s *side) allocation(ptr scalar) (start, size *term.Term) {
	type span = [2]*term.Term
	join := func(cond *term.Term, x, y span) span { return span{cond.Ite(x[0], y[0]), cond.Ite(x[1], y[1])} }
	found := byCases(s.world, ptr.block, join, func(block *term.Term, o *object) span {
		if o != nil {
			return span{s.baseOf(o), o.size}
		}
		e := s.extentOf(block, 0)
		return span{e.start, e.end.Sub(e.start)}
	})
	return found[0], found[1]
}

func (s *side) release(ptr scalar) {
	s.usesAllocator()
	s.when(ptr.bits.NonZero(), func() {
		start, _ := s.allocation(ptr)
		s.undefinedIf(s.isHeap(ptr.block).And(s.isAliveIn(s.memory, ptr.block), start.Eq(ptr.bits)).Not())
		s.undefinedIf(s.forbids(ptr, ir.Mod).Or(s.Bool(s.fn.HasFnAttr(ir.AttrNoFree)).And(s.isLocal(ptr.block).Not())))
		s.perhapsUndefinedIf(s.isBasedOn(ptr, forbidsFree), "nofree")
		if !s.isLocal(ptr.block).IsTrue() {
			s.accessed[ptr.bits.Width] |= ir.Mod
			s.freesOutside = true
		}
		s.change(memory{kind: lifetimeChange, at: ptr.location(), cond: s.no})
	})
}

func (s *side) free(c *site) value {
	s.release(s.definedArg(c, 0))
	return nil
}

func (s *side) realloc(c *site) value {
	old, size := s.definedArg(c, 0), s.definedArg(c, 1).bits
	s.perhapsUndefinedIf(size.IsZero(), "realloc to no bytes")
	_, oldSize := s.allocation(old)
	ptr, fails := s.heapObject(c, size, s.no)
	s.when(fails.Not().And(old.bits.NonZero()), func() {
		s.holdToEffects(old, ir.Ref, s.yes)
		s.change(memory{kind: copyChange, at: ptr.location(), from: old.location(), length: size.Min(oldSize, false)})
		s.release(old)
	})
	return value{ptr}
}

func (s *side) memset(c *site) value {
	s.setBytes(c.args[0][0], scalar{bits: c.args[1][0].bits.Trunc(8), poison: c.args[1][0].poison}, c.args[2][0])
	return s.anotherUse(c.args[0])
}

func (s *side) memcpy(c *site) value {
	s.copyBytes(c.args[0][0], c.args[1][0], c.args[2][0], c.callee.Name() == "memmove")
	return s.anotherUse(c.args[0])
}

// scan calls step with 0, 1, 2 and so on, in the runs in which each step before has returned true.
func (s *side) scan(starts *term.Term, step func(i int64) (goesOn *term.Term)) {
	goesOn, uncertain := starts, 0
	for i := int64(0); !goesOn.IsFalse(); i++ {
		// A string is short for a loop's body, so it gets more iterations.
		const bytesPerIteration = 4
		if uncertain > bytesPerIteration*s.Unroll || i > maxKnownString {
			s.cutOffIf(goesOn)
			return
		}
		next := s.no
		if s.when(goesOn, func() { next = step(i) }); !next.IsConst() {
			uncertain++
		}
		goesOn = goesOn.And(next)
	}
}

func (s *side) byteAt(ptr scalar, offset int64) scalar {
	ptr.bits = ptr.bits.Plus(offset)
	return s.load(ptr, s.fn.Context().Int(8), 1)[0]
}

func (s *side) strlen(c *site) value { return value{s.plain(s.stringLength(s.definedArg(c, 0)))} }

func (s *side) stringLength(ptr scalar) *term.Term {
	length := ptr.bits.Int(0)
	s.scan(s.yes, func(i int64) *term.Term {
		length = s.reached.Ite(length.Int(i), length)
		return s.character(ptr, i).NonZero()
	})
	return length
}

// memcmp gives some number of the right sign. bcmp does not even fix the sign.
func (s *side) memcmp(c *site) value {
	n, width := s.definedArg(c, 2).bits, c.in.Type().Bits()
	var pointers [2]scalar
	for i := range pointers {
		at, _ := s.rangeAt(c.args[i][0], n, ir.Ref)
		pointers[i] = scalar{bits: at.address, poison: s.no, block: at.block, via: c.args[i][0].via}
	}
	isLess, differs, poison := s.no, s.no, s.no
	s.scan(n.NonZero(), func(i int64) *term.Term {
		x, y := s.byteAt(pointers[0], i), s.byteAt(pointers[1], i)
		// It may compare whole words, which one byte of poison spoils. No counterexample rests on stopping early.
		s.doubt(s.Bool(s.isOld).And(differs, s.poisonOf(x, y)), "poison in the bytes that memcmp need not read")
		counts := s.reached.And(differs.Not())
		isLess, poison = counts.Ite(x.bits.Ult(y.bits), isLess), poison.Or(counts.And(s.poisonOf(x, y)))
		differs = differs.Or(counts.And(x.bits.Ne(y.bits)))
		return n.Int(i + 1).Ult(n)
	})
	if c.callee.Name() == "bcmp" {
		isLess = nil
	}
	return value{{bits: s.order(width, differs, isLess), poison: poison}}
}

// order returns 0, or any other number if two things differ. Unless isLess is nil, that gives its sign.
func (s *side) order(width int, differs, isLess *term.Term) *term.Term {
	chosen := s.anyBits(width, "order")
	if isLess == nil {
		isLess = chosen.Sign()
	}
	isRight := chosen.NonZero().And(chosen.Sign().Eq(isLess))
	return differs.Ite(isRight.Ite(chosen, isLess.Ite(chosen.Int(-1), chosen.Int(1))), chosen.Int(0))
}

func (s *side) fabs(c *site) value { return s.laneIntrinsic(c, intrinsic.Fabs) }

func (s *side) ffs(c *site) value {
	x, width := c.args[0][0], c.in.Type().Bits()
	position := x.bits.IsZero().Ite(s.Int(width, 0), x.bits.Reverse(1).LeadingZeros(width).Plus(1))
	return value{{bits: position, poison: x.poison}}
}
