package encode

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/fingerprint"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// All that an unknown callee does is an unknown function of a token, so two calls with the same token do the same.
//
// A call that may write is an event. Its token is the number of events before it, and the new function must have the
// same events in the same order. Any other call is pure. It takes the token of an earlier call that has the same
// arguments and sees the same memory, or else one of its own.
//
// An attribute never changes what a callee does. It makes it undefined behaviour if the callee does otherwise.

const (
	tokenBits      = 16
	firstPureToken = 1 << (tokenBits - 1)
	// indirectCall is the name of a callee that is not known.
	indirectCall = "an unknown function"
)

// invocation is a call of something unknown, or another event.
type invocation struct {
	side      *side
	name      string
	signature string
	details   string     // the part of the signature that says how the call is made
	target    *term.Term // the address of the callee, or nil if the name says all
	args      []value
	types     []*ir.Type

	when, token *term.Term
	calls       *term.Term // the events before it
	memory      *memory    // before it

	// other is what it does to memory that it finds by itself, and through says what it does with each pointer.
	other   deeds
	through []pointerUse
	frees   *term.Term
	// isMovable says that an optimizer may be right to drop it, or to move it past another event.
	isMovable bool
}

func (call *invocation) mayGetUndef() bool {
	return slices.ContainsFunc(slices.Concat(call.args...), scalar.mayBeUndef)
}

// atAnotherUse returns the arguments as the callee finds them when it looks again.
func (call *invocation) atAnotherUse() *invocation {
	again := &invocation{}
	for _, arg := range call.args {
		again.args = append(again.args, call.side.anotherUse(arg))
	}
	return again
}

// deeds says whether something is read, and whether it is written.
type deeds struct{ reads, writes *term.Term }

func (d deeds) include(kind ir.Access) *term.Term {
	if kind.Writes() {
		return d.writes
	}
	return d.reads
}

type pointerUse struct {
	deeds
	ptr scalar
}

// callKind is how one function has treated the calls of a callee.
type callKind struct{ isPure, isEvent bool }

// reaches returns whether a call reads, or whether it writes, some of a block.
func (w *world) reaches(call *invocation, m *memory, block *term.Term, kind ir.Access) *term.Term {
	if call.other.reads == nil {
		return w.no
	}
	isFound := w.ask(block, func(_ *term.Term, o *object) *term.Term {
		if o != nil && o.isLocal {
			return w.hasEscapedIn(m, o)
		}
		return w.yes
	})
	reaches := call.other.include(kind).And(isFound)
	for _, use := range call.through {
		reaches = reaches.Or(use.include(kind).And(use.ptr.poison.Not(), w.sameBlock(use.ptr.block, block)))
	}
	return reaches
}

// record makes a call the next event, and returns its token.
func (s *side) record(e *invocation) *term.Term {
	e.side, e.when, e.token, e.calls, e.memory = s, s.here(), s.calls, s.calls, s.memory
	s.events, s.calls = append(s.events, e), s.calls.Plus(1)
	if len(s.events) >= firstPureToken {
		unsupported("a function with so many calls")
	}
	return e.token
}

func (s *side) callUnknown(c *site) value {
	call := s.describeCall(c)
	isPure := !c.effects().Access().Writes()
	kind := s.callees[call.name]
	s.callees[call.name] = callKind{kind.isPure || isPure, kind.isEvent || !isPure}
	outcome := s.firstOutcome()
	if isPure {
		outcome = s.outcomeOf(call, c)
		s.identify(call, c)
	} else {
		call.isMovable = c.has(ir.AttrWillReturn) || c.effects().On(ir.InaccessibleMem) != ir.ModRef
		s.record(call)
		s.tieToNewEvent(call)
	}
	s.act(call, c)
	s.holdCallToPromises(call, c)
	s.holdCallToFlags(call, c)
	if !isPure {
		s.change(memory{kind: callChange, call: call})
	}
	s.end(call, c, isPure)
	result := s.answer(c.in.Type(), call.token, outcome)
	for i, arg := range c.args {
		if has(c.sets(ir.Slot(i)), ir.AttrReturned) {
			result = s.passBack(call, c, i, arg)
		}
	}
	if len(result) > 0 {
		s.notes = append(s.notes, note{when: s.here(), callee: call.name, typ: c.in.Type(), value: result})
	}
	return result
}

// describeCall returns what must be alike for two calls to be the same.
func (s *side) describeCall(c *site) *invocation {
	in, m := c.in, s.fn.Module()
	for _, kind := range []ir.AttrKind{ir.AttrConvergent, ir.AttrReturnsTwice, ir.AttrStrictFP} {
		if c.has(kind) {
			unsupported("a call that is %s", kind)
		}
	}
	call := &invocation{name: indirectCall, target: c.target.bits, types: c.argTypes(), args: slices.Clone(c.args)}
	signature := in.Signature()
	call.signature = fmt.Sprint(in.CallConv(), shape(in.Type()), signature.IsVariadic(), len(signature.Params()))
	if code, ok := in.Callee().(*ir.InlineAsm); ok {
		spec := code.Spec()
		call.name = fmt.Sprintf("asm %q, %q", spec.Text, spec.Constraints)
		call.signature += fmt.Sprint(spec.SideEffects, spec.IntelDialect, spec.AlignStack, spec.Unwind)
		s.doubt(s.yes, "inline assembly")
	} else if c.callee != nil {
		call.name = s.byBlock[c.target.block].name
		s.doubtKnownCallee(c, s.byBlock[c.target.block])
	}
	for i, t := range call.types {
		sets := c.sets(ir.Slot(i))
		call.signature += fmt.Sprint(shape(t), withRole(m, passing, sets...))
		if has(sets, ir.AttrInAlloca) || has(sets, ir.AttrPreallocated) || has(sets, ir.AttrSwiftError) {
			unsupported("inalloca, preallocated or swifterror")
		}
		if copied, ok := in.Attr(ir.Slot(i), ir.AttrByVal); ok {
			call.types[i], call.args[i] = s.byValue(c.args[i], copied.Type, sets)
		}
	}
	if details := s.conventionDetails(c); details != nil {
		if s.approximate("how a call is made"); !s.Refuting {
			call.details = fmt.Sprint(details)
			call.signature += call.details
		}
	}
	return call
}

// conventionDetails returns what a proof needs two calls to agree on, although a target may make no difference of it.
func (s *side) conventionDetails(c *site) []string {
	details := withRole(s.fn.Module(), passing, c.sets(ir.RetSlot)...)
	for i := range c.args {
		for _, text := range placement(c.sets(ir.Slot(i))...) {
			details = append(details, fmt.Sprint(text, " at ", i))
		}
	}
	for slot := ir.FnSlot; slot < ir.Slot(len(c.args)); slot++ {
		for _, text := range stringAttributes(c.sets(slot)...) {
			details = append(details, fmt.Sprint(text, " at ", slot))
		}
	}
	if c.callee != nil && c.callee.Sym().Metadata(ir.MDCallback) != nil {
		details = append(details, fingerprint.Metadata(s.fn.Module(), c.callee.Sym().Metadata(ir.MDCallback)))
	}
	if c.isNoBuiltin() {
		details = append(details, "is not the library's")
	}
	for i, t := range append(c.argTypes(), c.in.Type()) {
		if t.IsAggregate() {
			details = append(details, fmt.Sprint(nesting(t), " at ", i))
		}
	}
	if c.in.TailKind() == ir.NoTail {
		details = append(details, "keeps its caller's frame")
	}
	if isGuaranteedTailCall(c.in) && !s.keepsFrame {
		details = append(details, "replaces its caller's frame")
	}
	if c.in.TailKind() == ir.MustTail && c.in.Func().Signature().IsVariadic() {
		details = append(details, "forwards the variable arguments")
	}
	return details
}

// doubtKnownCallee rules out counterexamples in which a callee does what an optimizer can know that it does not.
func (s *side) doubtKnownCallee(c *site, o *object) {
	old, _ := o.global[0].(*ir.Function)
	new, _ := o.global[1].(*ir.Function)
	switch {
	case isLibraryFunction(c.callee) || !c.callee.IsDeclaration():
		s.doubt(s.yes, "the behaviour of "+o.name)
	case old != nil && new != nil && old != new:
		s.doubt(s.Bool(!sameAttributes(old, new)), "a change of the attributes of "+o.name)
	}
	// A body that only one module has may do anything that the other's call of that name does not.
	if !c.callee.IsDeclaration() && (old == nil || new == nil || old.IsDeclaration() || new.IsDeclaration()) {
		s.unprovable("a call of " + o.name + ", which only one module defines,")
	}
}

// identify gives a pure call its token. One of the old function may behave as a call with more defined arguments.
func (s *side) identify(call *invocation, c *site) {
	if len(s.pureCalls) == firstPureToken-1 {
		unsupported("a function with so many calls")
	}
	call.side, call.when, call.calls, call.memory = s, s.here(), s.calls, s.memory
	call.token = cmp.Or(s.tokenByChoices(call), s.Int(tokenBits, int64(firstPureToken+len(s.pureCalls))))
	s.doubt(s.Bool(s.isOld).And(s.poisonOf(slices.Concat(call.args...)...)), "poison in a call without side effects")
	// For this purpose it reads all that it may.
	effects := c.effects()
	call.other = deeds{s.Bool(effects.Without(ir.ArgMem).Access().Reads()), s.no}
	// Any event may change the kinds of memory that the module cannot look at.
	readsHiddenState := effects.Without(ir.ArgMem).Without(ir.OtherMem).Without(ir.ErrnoMem).Access().Reads()
	s.eachPointer(c, func(i, _ int, ptr scalar) {
		reads := (effects.On(ir.ArgMem) & allowedAccess(c.sets(ir.Slot(i))...)).Reads()
		call.through = append(call.through, pointerUse{deeds{s.Bool(reads), s.no}, ptr})
	})
	for _, earlier := range slices.Backward(s.pureCalls) {
		s.Spend(1)
		same := s.sameCallee(call, earlier)
		if same.IsFalse() {
			continue
		}
		same = same.And(s.argumentsRefine(call, earlier), s.memoryDiffers(call, earlier, 0).Not())
		if earlier.side == s {
			same = same.And(s.argumentsRefine(earlier, call), s.memoryDiffers(earlier, call, 0).Not())
		}
		if earlier.side != s && s.needsSecondLook(earlier.mayGetUndef()) {
			same = same.And(s.argumentsRefine(call.atAnotherUse(), earlier.atAnotherUse()))
		}
		if readsHiddenState {
			same = same.And(call.calls.Eq(earlier.calls))
		}
		if call.token = same.Ite(earlier.token, call.token); earlier.side != s && !call.token.IsConst() {
			s.likely[call.token] = earlier.token
		}
	}
	s.doubt(s.Bool(effects.Access().Reads() && len(s.pureCalls) > 0), "which memory a call reads")
	identified := *call
	s.pureCalls = append(s.pureCalls, &identified)
	// Nothing says that the callee is defined for these arguments, so the new function cannot just add the call.
	if c.has(ir.AttrSpeculatable) {
		return
	}
	s.undefinedIf(s.did(call.token, "is undefined"))
}

// eachPointer yields the pointers that a callee is handed, with the numbers of the argument and of its scalar.
func (s *side) eachPointer(c *site, yield func(arg, n int, ptr scalar)) {
	for i, arg := range c.args {
		for n, x := range arg {
			if x.isPointer() && !has(c.sets(ir.Slot(i)), ir.AttrByVal) {
				yield(i, n, x)
			}
		}
	}
}

// act finds out what a call does to memory.
func (s *side) act(call *invocation, c *site) {
	effects, own, token := c.effects(), s.fn.MemoryEffects(), call.token
	call.other, call.through = deeds{s.no, s.no}, nil
	for kind := range ir.NumMemoryKinds {
		if kind == ir.ArgMem {
			continue
		}
		allowed, isWriteOnly := effects.On(kind), own.On(kind) == ir.Mod
		if !isWriteOnly { // Or else the callee may read back what has been written.
			allowed &= own.On(kind)
		}
		d := s.does(allowed, token, fmt.Sprint(kind))
		s.perhapsUndefinedIf(s.Bool(isWriteOnly).And(d.reads), readUnderWriteOnly)
		// The module can see errno, but not the other kinds.
		if kind == ir.OtherMem || kind == ir.ErrnoMem {
			call.other = deeds{call.other.reads.Or(d.reads), call.other.writes.Or(d.writes)}
			s.doubt(s.Bool(kind == ir.ErrnoMem).And(d.reads.Or(d.writes)), "errno")
		}
	}
	s.eachPointer(c, func(i, n int, ptr scalar) {
		sets, what := c.sets(ir.Slot(i)), fmt.Sprint("pointer ", i, ".", n)
		use := pointerUse{s.does(effects.On(ir.ArgMem)&allowedAccess(sets...), token, what), ptr}
		if has(sets, ir.AttrDeadOnReturn) && use.writes.IsFalse() && !s.isOld { // It leaves poison without a write.
			s.unprovable("dead_on_return on an argument that is not written")
		}
		s.holdToEffects(ptr, ir.Ref, use.reads)
		s.holdToEffects(ptr, ir.Mod, use.writes)
		if mustStay := s.isBasedOnNew(ptr, forbidsFree); !mustStay.IsFalse() && !has(sets, ir.AttrNoFree) {
			s.perhapsUndefinedIf(mustStay.And(use.writes, s.did(token, "frees")), "nofree")
		}
		call.through = append(call.through, use)
		s.actOnPointer(call, c, i, what, ptr)
	})
	s.actOnEscaped(call, c)
	call.frees = s.may(!c.has(ir.AttrNoFree) && !s.fn.HasFnAttr(ir.AttrNoFree), token, "frees")
}

// captureParts are the four things that a callee can keep of a pointer, each without those that it implies.
var captureParts = [...]ir.Capture{
	ir.CaptureAddressIsNull, ir.CaptureAddress &^ ir.CaptureAddressIsNull, ir.CaptureReadProvenance, writeProvenance,
}

const writeProvenance = ir.CaptureProvenance &^ ir.CaptureReadProvenance

// actOnPointer finds out whether a call captures a pointer in one of its arguments.
func (s *side) actOnPointer(call *invocation, c *site, arg int, what string, ptr scalar) {
	allowed := ir.Captures{Other: ir.CaptureAll, Ret: ir.CaptureAll}
	for _, set := range c.sets(ir.Slot(arg)) {
		allowed.Other, allowed.Ret = allowed.Other&set.Captures().Other, allowed.Ret&set.Captures().Ret
	}
	escapes := s.no
	for _, part := range captureParts {
		isKept := s.may(allowed.Other&part != 0, call.token, fmt.Sprint("keeps ", part, " of ", what))
		isReturned := s.may(allowed.Ret&part != 0, call.token, fmt.Sprint("returns ", part, " of ", what))
		// A proof must allow for any part leading back to the object. A counterexample needs the whole pointer kept.
		if !s.Refuting {
			escapes = escapes.Or(isKept, isReturned)
		} else if part == writeProvenance && c.effects().Access().Writes() {
			escapes = isKept
		}
		s.capture(ptr, isKept.Or(isReturned), what, call.token)
	}
	s.escape(ptr, escapes)
}

// holdCallToPromises is for the promises whose being kept is just one more unknown fact about a call.
func (s *side) holdCallToPromises(call *invocation, c *site) {
	token := call.token
	for _, kind := range []ir.AttrKind{ir.AttrNoSync, ir.AttrNoCallback, ir.AttrNoRecurse, ir.AttrMustProgress} {
		isImplied := (kind == ir.AttrNoSync || kind == ir.AttrNoCallback) && s.fn.HasFnAttr(kind)
		s.may(!c.has(kind) && !isImplied, token, "breaks "+kind.String())
		// An optimizer can infer these from one another, and from the rest of the module.
		if c.has(kind) || isImplied {
			s.doubt(s.did(token, "breaks "+kind.String()), kind.String())
		}
	}
	// The callee of a function that does not recurse may call itself, but not that function.
	if s.fn.HasFnAttr(ir.AttrNoRecurse) {
		reenters := s.did(token, "breaks norecurse").And(s.did(token, "calls its caller"))
		s.undefinedIf(reenters)
		s.doubt(s.did(token, "breaks norecurse"), "norecurse")
	}
	for slot := ir.FnSlot; slot < ir.Slot(len(c.args)); slot++ {
		promises := withRole(s.fn.Module(), opaque, c.sets(slot)...)
		if slot >= 0 && has(c.sets(slot), ir.AttrNoFree) {
			promises = append(promises, "nofree")
		}
		for _, text := range promises {
			s.may(false, token, fmt.Sprint("breaks ", text, " at ", slot))
			// A speculatable callee has no effects, even if its memory attribute does not say so.
			s.doubt(s.Bool(text != "speculatable" || c.effects() != 0), text)
		}
	}
	for _, arg := range s.fn.Args() {
		s.doubt(s.Bool(arg.Attrs().Has(ir.AttrNoAlias)), "noalias in a function with calls")
	}
	for _, l := range s.outOfReach(c.in) {
		s.undefinedIf(s.reaches(call, s.memory, l.block, ir.Ref).Or(s.reaches(call, s.memory, l.block, ir.Mod)))
	}
}

// end lets a call unwind, or never return.
func (s *side) end(call *invocation, c *site, isPure bool) {
	unwinds := s.may(!c.has(ir.AttrNoUnwind), call.token, "unwinds")
	hangs := s.may(!c.has(ir.AttrWillReturn), call.token, "never ends")
	// A call that must make progress, and cannot by writing, has to end.
	if isPure && (c.has(ir.AttrMustProgress) || s.fn.HasFnAttr(ir.AttrMustProgress)) {
		s.perhapsUndefinedIf(hangs.And(s.Bool(s.isOld || !s.old.fn.HasFnAttr(ir.AttrMustProgress))), "mustprogress")
	}
	if s.newlyPromises(ir.AttrMustProgress) && !c.has(ir.AttrMustProgress) { // It binds the function's calls too.
		s.perhapsUndefinedIf(hangs, "mustprogress")
	}
	s.halt(unwinds.Or(hangs), unwinds, call.token, "does not come back from "+call.name)
}

// passBack returns the result of a call that promises to return argument i.
func (s *side) passBack(call *invocation, c *site, i int, arg value) value {
	if c.in.Arg(i).Type() != c.in.Type() {
		unsupported("returned on a parameter of another type")
	}
	s.may(false, call.token, fmt.Sprint("returns something else than argument ", i))
	s.doubt(s.Bool(c.in.Attrs().Param(i).Has(ir.AttrReturned)), "returned on a call")
	return s.anotherUse(arg)
}
