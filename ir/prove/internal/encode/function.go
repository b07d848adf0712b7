package encode

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// ending is a way for a run to end.
type ending struct {
	when    *term.Term
	calls   *term.Term
	memory  *memory
	result  value      // of a return
	token   *term.Term // of the call that unwinds or never ends
	unwinds *term.Term
	text    string
}

// access is a read or a write, which a later one may show to have broken noalias.
type access struct {
	when, size *term.Term
	ptr        scalar
	kind       ir.Access
}

// checkInterfaces makes sure that the two functions can stand in for each other.
func (w *world) checkInterfaces() {
	old, new := w.old.fn, w.new.fn
	if old.Layout().String() != new.Layout().String() {
		unsupported("a change of the data layout")
	}
	describe := func(fn *ir.Function) string {
		text := fmt.Sprint(shape(fn.ReturnType()), fn.Signature().IsVariadic(), fn.NullIsValid(0))
		for _, arg := range fn.Args() {
			text += fmt.Sprint(shape(arg.Type()), arg.Attrs().Has(ir.AttrByVal))
		}
		return text
	}
	if describe(old) != describe(new) {
		unsupported("a change of the function's type")
	}
	if old.CallConv() != new.CallConv() || hasFastMathAttribute(new) && !hasFastMathAttribute(old) {
		w.unprovable("a change of the calling convention, or a new fast-math attribute,")
	}
	for slot := ir.FnSlot; slot < ir.Slot(len(old.Args())); slot++ {
		w.checkAttributes(slot, old.Attrs().At(slot), new.Attrs().At(slot))
	}
	w.findAddressSpaces()
}

func (w *world) checkAttributes(slot ir.Slot, old, new *ir.AttrSet) {
	oldModule, newModule := w.old.fn.Module(), w.new.fn.Module()
	if !slices.Equal(withRole(oldModule, passing, old), withRole(newModule, passing, new)) {
		w.unprovable("a change of how values are passed")
	}
	for _, kind := range []ir.AttrKind{ir.AttrNaked, ir.AttrPresplitCoroutine, ir.AttrInAlloca, ir.AttrPreallocated, ir.AttrSwiftError} {
		if old.Has(kind) || new.Has(kind) {
			unsupported("%s", kind)
		}
	}
	promised := withRole(oldModule, opaque, old)
	for _, text := range withRole(newModule, opaque, new) {
		if !slices.Contains(promised, text) {
			w.unprovable("a new attribute " + text)
		}
	}
	isModelled := func(text string) bool {
		return slot >= 0 && text == "noalias" || slices.Contains([]string{"writable", "null_pointer_is_valid"}, text)
	}
	for _, text := range slices.DeleteFunc(promised, isModelled) {
		w.doubtWhere(w.yes, text)
	}
}

// findAddressSpaces notes which address space the pointers of each width are in. The bytes at an address are kept by
// its width, so two spaces of one width cannot be told apart.
func (w *world) findAddressSpaces() {
	w.spaces = map[int]int{}
	note := func(t *ir.Type) {
		if t = t.Scalar(); t.IsPtr() {
			space, ok := w.spaces[w.width(t)]
			w.mixesSpaces = w.mixesSpaces || ok && space != t.AddrSpace()
			w.spaces[w.width(t)] = max(space, t.AddrSpace())
		}
	}
	for _, fn := range []*ir.Function{w.old.fn, w.new.fn} {
		for in := range fn.Instrs {
			for _, operand := range in.Operands {
				if in.CalledFunction() == nil || operand != in.Callee() {
					note(operand.Type())
				}
			}
		}
	}
}

// checkAddressSpaces gives up where external memory may be written in one address space and seen in another.
func (w *world) checkAddressSpaces() {
	var kinds ir.Access
	for _, kind := range w.accessed {
		kinds |= kind
	}
	if kinds.Writes() && (len(w.accessed) > 1 || w.mixesSpaces) {
		unsupported("writing memory in a function with several address spaces")
	}
	if w.mixesSpaces {
		w.doubtWhere(w.Bool(len(w.extents) > 0), "several address spaces")
	}
}

// tracksParameters reports whether it matters which parameter a pointer is based on.
func (w *world) tracksParameters() bool {
	return slices.ContainsFunc([]*ir.Function{w.old.fn, w.new.fn}, func(fn *ir.Function) bool {
		return fn.MemoryEffects() != ir.AnyMemoryEffects || slices.ContainsFunc(fn.Args(), func(arg *ir.Arg) bool {
			attrs := arg.Attrs()
			return allowedAccess(attrs) != ir.ModRef || attrs.Has(ir.AttrNoAlias) || attrs.Has(ir.AttrCaptures)
		})
	})
}

func allowedAccess(sets ...*ir.AttrSet) ir.Access {
	allowed := ir.ModRef
	if has(sets, ir.AttrReadOnly) || has(sets, ir.AttrReadNone) {
		allowed &^= ir.Mod
	}
	if has(sets, ir.AttrWriteOnly) || has(sets, ir.AttrReadNone) {
		allowed &^= ir.Ref
	}
	return allowed
}

func (s *side) runFunction() {
	s.state = &state{reached: s.yes, running: s.yes, calls: s.Int(tokenBits, 0)}
	for _, arg := range s.fn.Args() {
		s.args = append(s.args, s.argument(arg))
	}
	for i, arg := range s.fn.Args() {
		s.params = append(s.params, s.receive(arg, s.args[i]))
	}
	result := s.runBody(s.fn, s.params)
	for _, l := range s.locals {
		if !l.isHeap && len(result) == 1 && result[0].isPointer() { // The caller finds it dead.
			attrs := s.fn.Attrs().Ret()
			isPromised := attrs.Has(ir.AttrDereferenceable) || attrs.Has(ir.AttrDereferenceableOrNull)
			s.undefinedIf(s.Bool(isPromised).And(s.sameBlock(result[0].block, l.block)))
		}
	}
	result = s.leave(result, s.fn.ReturnType(), s.params, s.fn.Attrs())
	for i, x := range result {
		if x.isPointer() {
			result = slices.Clone(result)
			result[i] = x.poisonIf(s.isBasedOn(x, func(attrs *ir.AttrSet) bool { return attrs.Captures().IsNone() }))
			s.perhapsUndefinedIf(s.isNewlyRestricted(x, false), "a new promise about a pointer that is returned")
		}
	}
	s.returned = ending{when: s.here(), calls: s.calls, memory: s.memory, result: result}
}

func (s *side) argument(arg *ir.Arg) value {
	types, isDefined := scalarTypes(arg.Type()), s.old.fn.Attrs().Param(arg.Index()).Has(ir.AttrNoUndef)
	if isLibraryFunction(s.old.fn) { // An optimizer knows that the library's functions need defined arguments.
		s.isInexact, isDefined = true, isDefined || s.Refuting
	}
	return generate(len(types), func(i int) scalar {
		x := s.input(fmt.Sprint("argument ", arg.Index(), ".", i), types[i], isDefined)
		if isDefined {
			x.poison = s.no
		}
		if x.isPointer() && s.tracksParameters() {
			if arg.Index() >= 1<<viaBits-1 {
				unsupported("a function with so many parameters")
			}
			x.via = s.Int(viaBits, int64(arg.Index()+1))
		}
		return x
	})
}

// receive returns what a parameter holds when the function starts.
func (s *side) receive(arg *ir.Arg, v value) value {
	attrs := arg.Attrs()
	v = s.holdToAttributes(v, arg.Type(), attrs)
	s.staysAllocated(v, attrs)
	if attrs.Has(ir.AttrWritable) {
		s.undefinedIf(s.Bool(attrs.Has(ir.AttrDereferenceable)).And(s.isReadOnly(v[0].block)))
	}
	t := attrs.Type(ir.AttrByVal)
	if t == nil {
		return v
	}
	// The caller has made a copy that nothing else points to.
	space := arg.Type().AddrSpace()
	o := &object{name: "%" + arg.Name(), size: s.constantSize(s.layout.AllocSize(t), space)}
	if o.align = int64(attrs.Int(ir.AttrAlign)); o.align == 0 {
		o.align = s.layout.Align(t)
	}
	own := s.pointerTo(s.allocate(o, space).object)
	own.via = v[0].via
	original := location{externalBlock(s.Apply("original", externalBits, s.Int(32, int64(arg.Index())))), own.bits.Int(0)}
	s.change(memory{kind: lifetimeChange, at: own.location(), cond: s.yes})
	s.change(memory{kind: copyChange, at: own.location(), from: original, length: o.size})
	return value{own}
}

// leave holds the return from a function or a call to its attributes.
func (s *side) leave(result value, t *ir.Type, args []value, lists ...*ir.AttrList) value {
	var sets []*ir.AttrSet
	for _, list := range lists {
		sets = append(sets, list.Ret())
		s.undefinedIf(s.Bool(list.Fn().Has(ir.AttrNoReturn)))
		for i, arg := range args {
			if list.Param(i).Has(ir.AttrReturned) && len(s.stack) == 0 {
				s.requireReturned(result, arg)
			}
		}
	}
	return s.holdToAttributes(result, t, sets...)
}

// requireReturned makes it undefined to return anything but the argument that is promised.
func (s *side) requireReturned(result, arg value) {
	if len(result) != len(arg) || result[0].bits.Width != arg[0].bits.Width {
		unsupported("returned on a parameter of another type")
	}
	for i, x := range result {
		s.undefinedIf(arg[i].poison.Not().And(x.poison.Or(x.bits.Ne(arg[i].bits))))
	}
}

// halt ends the runs that get here with cond, in the call that has the token.
func (s *side) halt(cond, unwinds, token *term.Term, text string) {
	if s.here().And(cond).IsFalse() {
		return
	}
	s.undefinedIf(cond.And(unwinds.Ite(s.Bool(s.fn.HasFnAttr(ir.AttrNoUnwind)), s.Bool(s.fn.HasFnAttr(ir.AttrWillReturn)))))
	s.halts = append(s.halts, ending{
		when: s.here().And(cond), calls: s.calls, memory: s.memory, token: token, unwinds: unwinds, text: text,
	})
	s.running = s.running.And(cond.Not())
}

// isBasedOn returns whether ptr is based on a parameter with certain attributes.
func (s *side) isBasedOn(ptr scalar, chosen func(*ir.AttrSet) bool) *term.Term {
	isBased := s.no
	for i, arg := range s.fn.Args() {
		if arg.Type().Scalar().IsPtr() && chosen(arg.Attrs()) {
			isBased = isBased.Or(ptr.via.Eq(ptr.via.Int(int64(i + 1))))
		}
	}
	return isBased
}

// isNewlyRestricted returns whether ptr is based on a parameter about which only the new function promises something:
// that it is not captured, or also, if it can come back from outside, how it is accessed.
func (s *side) isNewlyRestricted(ptr scalar, canComeBack bool) *term.Term {
	isNew := s.no
	for i, arg := range s.fn.Args() {
		old, own := s.old.fn.Attrs().Param(i), arg.Attrs()
		limitsAccess := allowedAccess(old)&^allowedAccess(own) != 0 || s.old.fn.MemoryEffects()&^s.fn.MemoryEffects() != 0
		limitsCapture := old.Captures() != own.Captures() && (canComeBack || own.Captures().Ret != ir.CaptureAll)
		if limitsCapture && own.Has(ir.AttrCaptures) || canComeBack && limitsAccess {
			isNew = isNew.Or(ptr.via.Eq(ptr.via.Int(int64(i + 1))))
		}
	}
	return isNew
}

// capture is for a copy of ptr that, if cond holds, outlives the function. how and where tell it from other copies.
func (s *side) capture(ptr scalar, cond *term.Term, how string, where *term.Term) {
	mustNot := s.isBasedOn(ptr, func(attrs *ir.AttrSet) bool { return attrs.Captures().Other != ir.CaptureAll })
	s.doubt(cond.And(mustNot), "captures")
	cond = cond.And(ptr.poison.Not())
	// The copy may yet be overwritten or go unused, so it is not known whether it breaks the promise. A proof then
	// needs the old function to have made the same copy.
	if !s.Refuting && !mustNot.IsFalse() {
		s.undefinedIf(cond.And(mustNot, s.Apply(fmt.Sprint("captures by ", how, where.Width), 1, ptr.via, where)))
	}
	s.perhapsUndefinedIf(cond.And(s.isNewlyRestricted(ptr, true)), "a new promise about a pointer that escapes")
}

// perhapsCapture is for a use that reveals the address of ptr.
func (s *side) perhapsCapture(ptr scalar) {
	s.mayEscape(ptr)
	s.capture(ptr, s.yes, "its address", s.yes)
}

// forbids returns whether the function has promised not to access memory through ptr in that way.
func (s *side) forbids(ptr scalar, kind ir.Access) *term.Term {
	effects := s.fn.MemoryEffects()
	byParameter := s.isBasedOn(ptr, func(attrs *ir.AttrSet) bool {
		return kind&^(allowedAccess(attrs)&effects.On(ir.ArgMem)) != 0
	})
	if kind&^effects.On(ir.OtherMem) == 0 {
		return byParameter
	}
	// Reading a constant is no effect.
	isOther := ptr.via.IsZero().And(s.isLocal(ptr.block).Not(), s.isReadOnly(ptr.block).Not())
	return byParameter.And(s.isReadOnly(ptr.block).Not()).Or(isOther)
}

func (s *side) holdAccessToPromises(ptr scalar, size *term.Term, kind ir.Access) {
	s.undefinedIf(s.forbids(ptr, kind))
	isExclusive := func(attrs *ir.AttrSet) bool { return attrs.Has(ir.AttrNoAlias) }
	if !slices.ContainsFunc(s.fn.Args(), func(arg *ir.Arg) bool { return isExclusive(arg.Attrs()) }) {
		return
	}
	// A byte that is written must be accessed through a noalias parameter always, or never.
	for _, earlier := range s.accesses {
		other := earlier.ptr
		if !(kind | earlier.kind).Writes() || other.bits.Width != ptr.bits.Width {
			continue
		}
		isMixed := ptr.via.Ne(other.via).And(s.isBasedOn(ptr, isExclusive).Or(s.isBasedOn(other, isExclusive)))
		overlaps := ptr.bits.Sub(other.bits).Ult(earlier.size).Or(other.bits.Sub(ptr.bits).Ult(size))
		s.undefinedIf(earlier.when.And(isMixed, s.sameBlock(ptr.block, other.block), overlaps))
	}
	s.accesses = append(s.accesses, access{s.here(), size, ptr, kind})
}
