package encode

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// A block is the number of an object. Block 0 is that of null, and holds nothing. The globals follow. A block with the
// highest bit set is local: one of the two functions allocates it. All others belong to the caller, and where they
// lie and whether they can be written are unknown functions of the number.
//
// A term for a block is a tree of choices whose leaves are constants, or terms that are certainly not local.
const (
	externalBits = 9
	blockBits    = externalBits + 1
	firstLocal   = 1 << externalBits
	maxGlobals   = firstLocal / 2
	// maxPlaced bounds the objects that are said to be disjoint, which takes a condition for each pair.
	maxPlaced = 48
	// roomForOthers is how many bits narrower than an address the size of an object is, if all of those are to fit.
	roomForOthers = 8
)

// object is a global, or a local allocation. One with the same block in both functions is the same to the outside.
type object struct {
	name       string
	block      *term.Term
	base, size *term.Term
	align      int64

	isLocal, isHeap, isReadOnly bool
	// isAnonymous says that an optimizer may put another object with the same contents in its place.
	isAnonymous bool
	// isScoped says that it can be dead while the function runs, and another object can then have its address.
	isScoped bool
	// mayBeAtNull is for the address spaces in which the first variable or stack slot can have the address 0.
	mayBeAtNull bool

	global   versions
	failed   *term.Term // whether a heap allocation has returned null
	isShared bool       // both functions have this local
}

// mayStartAt returns whether an address is possible for the object, whatever else there is.
func (o *object) mayStartAt(base *term.Term) *term.Term {
	return base.NonZero().Or(base.Builder().Bool(o.mayBeAtNull)).And(o.size.Ule(base.Not()))
}

// local is a local object as one function has it.
type local struct {
	*object
	base    *term.Term // differs from the object's if the old function chooses its addresses
	align   int64
	escapes *term.Term // at any time
}

// extent is where an external block lies.
type extent struct {
	block, start, end *term.Term
}

type objects struct {
	byBlock      map[*term.Term]*object
	globals      map[versions]*object
	ordered      []*object
	extents      []extent
	isKnown      map[*term.Term]bool
	accessed     map[int]ir.Access // the external memory, by the width of its addresses
	spaces       map[int]int       // by the width of their addresses
	mixesSpaces  bool              // two address spaces have one width
	freesOutside bool              // a function frees an object of its caller
	// seesAddress says that some address is compared or converted, so that it matters where objects lie.
	seesAddress, seesLocalAddress bool
	// losesIdentity says that some global has unnamed_addr only in the new module, and may be merged with another.
	losesIdentity bool
	// choosesAddresses makes the addresses of the old function's locals choices of its own.
	choosesAddresses bool
}

func newObjects() objects {
	return objects{
		byBlock: map[*term.Term]*object{}, globals: map[versions]*object{},
		isKnown: map[*term.Term]bool{}, accessed: map[int]ir.Access{},
	}
}

func externalBlock(number *term.Term) *term.Term { return number.ZExt(blockBits) }

// hasKnownObject reports whether some leaf of a block is a global or a local.
func (w *world) hasKnownObject(block *term.Term) bool {
	known, ok := w.isKnown[block]
	if !ok && block.Op == term.Ite {
		known = w.hasKnownObject(block.Args[1]) || w.hasKnownObject(block.Args[2])
		w.isKnown[block] = known
	}
	return known || w.byBlock[block] != nil
}

// byCases answers a question about a block for each of its leaves. The object is nil for an external block.
func byCases[T any](w *world, block *term.Term, join func(*term.Term, T, T) T, answer func(*term.Term, *object) T) T {
	done := map[*term.Term]T{}
	var visit func(block *term.Term) T
	visit = func(block *term.Term) T {
		if block.Op != term.Ite || !w.hasKnownObject(block) {
			return answer(block, w.byBlock[block])
		}
		if _, ok := done[block]; !ok {
			done[block] = join(block.Args[0], visit(block.Args[1]), visit(block.Args[2]))
		}
		return done[block]
	}
	return visit(block)
}

func (w *world) ask(block *term.Term, answer func(*term.Term, *object) *term.Term) *term.Term {
	return byCases(w, block, (*term.Term).Ite, answer)
}

// is returns whether a block is a global or a local with some property.
func (w *world) is(block *term.Term, has func(*object) bool) *term.Term {
	return w.ask(block, func(_ *term.Term, o *object) *term.Term { return w.Bool(o != nil && has(o)) })
}

func (w *world) isLocal(block *term.Term) *term.Term {
	return w.is(block, func(o *object) bool { return o.isLocal })
}

func (w *world) sameBlock(x, y *term.Term) *term.Term {
	if x == y {
		return w.yes
	}
	return w.ask(x, func(x *term.Term, first *object) *term.Term {
		return w.ask(y, func(y *term.Term, second *object) *term.Term {
			if first != nil && first.isLocal || second != nil && second.isLocal {
				return w.Bool(first == second)
			}
			return x.Eq(y)
		})
	})
}

func (w *world) isReadOnly(block *term.Term) *term.Term {
	return w.ask(block, func(block *term.Term, o *object) *term.Term {
		if o != nil {
			return w.Bool(o.isReadOnly)
		}
		return w.Apply("is constant", 1, block)
	})
}

func (w *world) isHeap(block *term.Term) *term.Term {
	return w.ask(block, func(block *term.Term, o *object) *term.Term {
		if o != nil {
			return w.Bool(o.isHeap)
		}
		return w.Apply("is heap", 1, block).And(w.isReadOnly(block).Not())
	})
}

// nullIsValid reports whether an object may lie at address 0.
func (w *world) nullIsValid(space int) bool { return w.old.fn.NullIsValid(space) }

func (w *world) bounds(block *term.Term, width int) (start, end *term.Term) {
	return w.Apply(fmt.Sprint("start ", width), width, block), w.Apply(fmt.Sprint("end ", width), width, block)
}

// extentOf returns where an external block lies. No object wraps around, or takes half of the address space.
func (w *world) extentOf(block *term.Term, space int) extent {
	e := extent{block: block}
	if e.start, e.end = w.bounds(block, w.layout.PointerBits(space)); block.IsFalse() {
		return extent{block, e.start.Int(0), e.end.Int(0)}
	}
	if !slices.Contains(w.extents, e) {
		w.extents = append(w.extents, e)
		isPlaced := w.fits(e.start, e.end.Sub(e.start), space).And(e.start.Ule(e.end))
		w.assume(block.IsZero().Ite(e.start.IsZero().And(e.end.IsZero()), isPlaced))
		if w.nullIsValid(space) { // Null may then access the object that lies there.
			isNulls := block.Eq(w.pointerFrom(e.start.Int(0), space).block)
			w.doubtWhere(e.start.IsZero().And(e.end.NonZero(), isNulls.Not()), "the object at null")
		}
	}
	return e
}

func (w *world) fits(base, size *term.Term, space int) *term.Term {
	return size.Sign().Not().And(w.Bool(w.nullIsValid(space)).Or(base.NonZero()))
}

// baseOf returns where an object starts for this function.
func (s *side) baseOf(o *object) *term.Term {
	for _, l := range s.locals {
		if l.object == o {
			return l.base
		}
	}
	return o.base
}

// holds returns whether the size bytes at ptr lie in its object.
func (s *side) holds(ptr scalar, space int, size *term.Term) *term.Term {
	address := ptr.bits
	return s.ask(ptr.block, func(block *term.Term, o *object) *term.Term {
		if o != nil && o.base.Width != address.Width {
			unsupported("a pointer that is read as one of another size")
		}
		if o != nil {
			return size.Ule(o.size).And(address.Sub(s.baseOf(o)).Ule(o.size.Sub(size)))
		}
		e, after := s.extentOf(block, space), address.Add(size)
		return e.start.Ule(address).And(address.Ule(after), after.Ule(e.end))
	})
}

// newObject registers an object at an unknown address.
func (w *world) newObject(o *object, number, space int) *object {
	width := w.layout.PointerBits(space)
	zeros := min(w.Int(64, o.align).Value.Log2(), width-1)
	// On so small a machine the objects might not fit, and all could be proved of a world that cannot be.
	const leastWidth = 16
	if width < leastWidth {
		unsupported("an object in an address space of under %d bits", leastWidth)
	}
	o.block, o.base = w.Int(blockBits, int64(number)), w.Var(width-zeros, 0).Pad(zeros)
	w.byBlock[o.block], w.ordered = o, append(w.ordered, o)
	if space != 0 {
		w.approximate("an object at address 0")
		o.mayBeAtNull = !w.Refuting
	}
	w.assume(w.fits(o.base, o.size, space).And(o.mayStartAt(o.base)))
	return o
}

// constantSize returns the size of an object as a term.
func (w *world) constantSize(size int64, space int) *term.Term {
	width := w.layout.PointerBits(space)
	if size < 0 || w.Int(64, size).Value.ActiveBits() > width-roomForOthers {
		unsupported("an object of %d bytes", uint64(size))
	}
	return w.Int(width, size)
}

func (s *side) pointerTo(o *object) scalar {
	return scalar{bits: s.baseOf(o), poison: s.no, block: o.block, via: s.noParameter()}
}

// allocate returns a new local. One of the old function takes the place of a like one of the new function if it can:
// the old function is free to put it there, and callees then see the same pointer.
func (s *side) allocate(wanted *object, space int) *local {
	s.approximate("the address of a local object")
	l := &local{object: s.counterpart(wanted), align: wanted.align, escapes: s.no}
	if l.object == nil {
		if len(s.ordered) == firstLocal {
			unsupported("a function with over %d objects", firstLocal)
		}
		wanted.isLocal = true
		l.object = s.newObject(wanted, firstLocal+len(s.ordered), space)
	}
	if l.base = l.object.base; s.isOld && s.choosesAddresses {
		zeros := min(s.Int(64, l.align).Value.Log2(), l.base.Width-1)
		high := l.base.Extract(zeros, l.base.Width-zeros)
		l.base = s.newChoice(high.Width, 0, choice{guess: high}).Pad(zeros)
	}
	s.locals = append(s.locals, l)
	return l
}

func (s *side) counterpart(wanted *object) (found *object) {
	if !s.isOld {
		return nil
	}
	for _, l := range s.new.locals {
		hasLikeMemory := l.size == wanted.size && l.isHeap == wanted.isHeap && l.align >= wanted.align
		// An object that is always alive cannot be where one is that shares its address with others.
		isAddressSeen := s.seesLocalAddress || !s.Refuting && !l.escapes.IsFalse()
		endsWithCallee := len(s.stack) > 1
		hasLikeLife := wanted.isScoped || endsWithCallee && !s.Refuting || !l.isScoped || !isAddressSeen
		isAlike := hasLikeMemory && hasLikeLife && l.isAnonymous == wanted.isAnonymous
		isBetter := found == nil || l.name == wanted.name && found.name != wanted.name
		if isAlike && isBetter && !l.isShared {
			found = l.object
		}
	}
	if found != nil {
		found.isShared = true
	}
	return found
}

// seeAddress notes that the run depends on where the object of ptr lies.
func (s *side) seeAddress(ptr scalar) {
	s.seesAddress = true
	s.seesLocalAddress = s.seesLocalAddress || !s.isLocal(ptr.block).IsFalse()
}

// placeObjects says that objects do not overlap, where that can matter. It returns whether the addresses that the old
// function has chosen are possible.
func (w *world) placeObjects() (isPossible *term.Term) {
	w.relateGlobals()
	if !w.seesAddress {
		return w.yes
	}
	if w.approximate("the addresses of objects"); len(w.ordered)+len(w.extents) > maxPlaced {
		w.doubtWhere(w.yes, "the addresses of so many objects")
		return w.yes
	}
	outside := w.placeOutside()
	isPossible = w.yes
	for _, s := range []*side{w.new, w.old} {
		w.assume(s.placeLocals(outside, func(l *local) *term.Term { return l.object.base }))
	}
	if w.choosesAddresses {
		isPossible = w.old.placeLocals(outside, func(l *local) *term.Term { return l.base })
	}
	return isPossible
}

// disjoint returns whether two objects can lie where they do. A proof allows for one of no bytes inside another.
func (w *world) disjoint(x, y extent) *term.Term {
	hasEmpty := x.start == x.end || y.start == y.end
	if x.start.Width != y.start.Width || hasEmpty && !w.Refuting {
		return w.yes
	}
	return x.end.Ule(y.start).Or(y.end.Ule(x.start))
}

// placeOutside separates the globals and the caller's objects, and returns them. A dead object may lie anywhere.
func (w *world) placeOutside() []extent {
	outside := slices.Clone(w.extents)
	for _, o := range w.ordered {
		if !o.isLocal {
			outside = append(outside, extent{o.block, o.base, o.base.Add(o.size)})
		}
	}
	isAnonymous := func(e extent) *term.Term { return w.is(e.block, func(o *object) bool { return o.isAnonymous }) }
	for i, x := range outside {
		for _, y := range outside[:i] {
			areConstants := w.isReadOnly(x.block).And(w.isReadOnly(y.block))
			mayBeMerged := w.Bool(!w.Refuting).And(areConstants, isAnonymous(x).Or(isAnonymous(y)))
			mayOverlap := w.sameBlock(x.block, y.block).Or(w.isGone(x.block), w.isGone(y.block), mayBeMerged)
			w.assume(mayOverlap.Or(w.disjoint(x, y)))
		}
	}
	return outside
}

// isGone returns whether the address of an external block may have been given to another object.
func (w *world) isGone(block *term.Term) *term.Term {
	mayBeFreed := w.Bool(w.freesOutside || len(w.new.events) > 0).And(w.isHeap(block))
	return w.Bool(!w.Refuting).And(w.isAliveIn(nil, block).Not().Or(mayBeFreed))
}

// placedSizes returns how much of each local is said to overlap nothing. One object of any size fits, but several
// huge ones do not, and to assume that they do would leave their sizes out of a proof.
func (s *side) placedSizes() map[*local]*term.Term {
	sizes, mayBeFull := map[*local]*term.Term{}, false
	for _, l := range s.locals {
		if sizes[l] = l.size; mayBeFull && !s.Refuting {
			sizes[l] = l.size.Fits(l.size.Width-roomForOthers, false).Ite(l.size, l.size.Int(1))
		}
		mayBeFull = mayBeFull || !l.size.Fits(l.size.Width-roomForOthers, false).IsTrue()
	}
	return sizes
}

func (s *side) placeLocals(outside []extent, base func(*local) *term.Term) *term.Term {
	isPossible := s.yes
	sizes := s.placedSizes()
	extentOf := func(l *local) extent { return extent{l.block, base(l), base(l).Add(sizes[l])} }
	for i, l := range s.locals {
		isPossible = isPossible.And(l.mayStartAt(base(l)))
		for _, other := range outside {
			isPossible = isPossible.And(s.isGone(other.block).Or(s.disjoint(extentOf(l), other)))
		}
		for _, other := range s.locals[:i] {
			// The old function may always keep two objects apart, unless it follows the new one with both.
			isForced := !s.isOld || l.isShared && other.isShared
			mayOverlap := l.isScoped && other.isScoped && (isForced && !s.Refuting || base(l) != l.object.base)
			if !mayOverlap {
				isPossible = isPossible.And(s.disjoint(extentOf(l), extentOf(other)))
			}
		}
	}
	return isPossible
}
