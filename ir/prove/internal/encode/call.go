package encode

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/prove/internal/fingerprint"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// maxInlineDepth bounds the calls that are executed inside one another.
const maxInlineDepth = 8

// site is a call whose arguments have been computed.
type site struct {
	in     *ir.Instr
	callee *ir.Function // nil if it is not known
	target scalar       // of a call that is not assembly or an intrinsic
	args   []value
}

// lists returns the attributes of the call and of its callee.
func (c *site) lists() []*ir.AttrList {
	if c.callee == nil {
		return []*ir.AttrList{c.in.Attrs()}
	}
	return []*ir.AttrList{c.in.Attrs(), c.callee.Attrs()}
}

func (c *site) sets(slot ir.Slot) (sets []*ir.AttrSet) {
	for _, list := range c.lists() {
		sets = append(sets, list.At(slot))
	}
	return sets
}

func (c *site) has(kind ir.AttrKind) bool { return has(c.sets(ir.FnSlot), kind) }

func (c *site) isNoBuiltin() bool { return c.has(ir.AttrNoBuiltin) && !c.has(ir.AttrBuiltin) }

func (c *site) effects() ir.MemoryEffects {
	effects := ir.AnyMemoryEffects
	for _, set := range c.sets(ir.FnSlot) {
		effects &= set.MemoryEffects()
	}
	return effects
}

func (c *site) argTypes() (types []*ir.Type) {
	for _, arg := range c.in.Args() {
		types = append(types, arg.Type())
	}
	return types
}

func (s *side) call(in *ir.Instr) value {
	if in.Intrinsic() == intrinsic.NoAliasScopeDecl {
		s.declareScopes(in.Arg(0).(*ir.MetadataValue).Metadata().(*ir.MDNode))
		return nil
	}
	c := &site{in: in, callee: in.CalledFunction()}
	isIntrinsic := c.callee != nil && c.callee.IsIntrinsic()
	if _, isAsm := in.Callee().(*ir.InlineAsm); !isAsm && !isIntrinsic {
		s.resolve(c)
	}
	if in.HasBundles() && in.Intrinsic() != intrinsic.Assume {
		unsupported("an operand bundle")
	}
	for i, arg := range in.Args() {
		if _, isMetadata := arg.(*ir.MetadataValue); isMetadata && isIntrinsic {
			unsupported("@%s", c.callee.Name())
		}
		c.args = append(c.args, s.holdToAttributes(s.use(arg), arg.Type(), s.argumentSets(c, i)...))
	}
	var result value
	outer := s.offLimits
	s.offLimits = s.outOfReach(in)
	switch model := s.libraryModel(c); {
	case isIntrinsic:
		s.holdToOwnAttributes(c)
		result = s.intrinsic(c)
	case model != nil:
		s.holdToOwnAttributes(c)
		result = model(s, c)
	case s.isInlined(c):
		result = s.passFloats(in, s.inline(c))
	default:
		s.offLimits = outer // It is the caller that copies a byval argument.
		result = s.passFloats(in, s.callUnknown(c))
		s.staysAllocated(result, c.sets(ir.RetSlot)...)
	}
	s.offLimits = outer
	return s.leave(result, in.Type(), nil, c.lists()...)
}

// outOfReach returns the stack objects that a call must not access. A tail call leaves those of its caller alone.
func (s *side) outOfReach(call *ir.Instr) []*local {
	if tail := call.TailKind(); tail != ir.Tail && tail != ir.MustTail {
		return s.offLimits
	}
	isHeap := func(l *local) bool { return l.isHeap }
	return slices.DeleteFunc(slices.Concat(s.offLimits, s.locals[s.frameStart:]), isHeap)
}

// isGuaranteedTailCall reports whether a program can rely on a call not to grow the stack.
func isGuaranteedTailCall(call *ir.Instr) bool {
	hasTailConvention := call.CallConv() == ir.CallConvTail || call.CallConv() == ir.CallConvSwiftTail
	return call.TailKind() == ir.MustTail || call.TailKind() == ir.Tail && hasTailConvention
}

// holdAccessToTailCalls is for an access by a callee whose meaning is known. No counterexample rests on it.
func (s *side) holdAccessToTailCalls(ptr scalar) {
	for _, l := range s.offLimits {
		isBroken := s.sameBlock(ptr.block, l.block)
		if s.doubt(isBroken, "a tail call that accesses its caller's stack"); !s.Refuting {
			s.undefinedIf(isBroken)
		}
	}
}

// argumentSets returns the attributes that an argument is held to.
func (s *side) argumentSets(c *site, i int) []*ir.AttrSet {
	sets := c.sets(ir.Slot(i))
	isScattered := c.in.Intrinsic() == intrinsic.MaskedGather || c.in.Intrinsic() == intrinsic.MaskedScatter
	if isScattered && has(sets, ir.AttrAlign) {
		unsupported("the alignment of @%s", c.callee.Name())
	}
	return sets
}

// resolve computes the callee, and finds out which function it is if it can.
func (s *side) resolve(c *site) {
	if c.callee != nil && c.callee.Linkage() == ir.ExternWeak {
		unsupported("a call of a function whose address may be null")
	}
	if direct, ok := c.in.Callee().(*ir.Function); ok {
		c.target = s.addressOf(direct)
	} else {
		c.target = s.useDefined(c.in.Callee())
	}
	s.undefinedIf(s.Bool(!s.nullIsValid(c.in.Callee().Type().AddrSpace())).And(c.target.bits.IsZero()))
	if o := s.byBlock[c.target.block]; o != nil && c.target.bits == o.base {
		c.callee, _ = o.global[s.index()].(*ir.Function)
	}
	if c.callee != nil && (c.callee.Signature() != c.in.Signature() || c.callee.CallConv() != c.in.CallConv()) {
		unsupported("a call with another type or convention than its callee's")
	}
	if c.callee == nil {
		s.doubt(s.Bool(s.hasKnownObject(c.target.block)), "a call that may have another type than its callee")
	}
	if node := c.in.Metadata(ir.MDCallees); node != nil {
		isListed := s.no
		for i := range node.NumOperands() {
			isListed = isListed.Or(s.constant(node.ConstantAt(i))[0].bits.Eq(c.target.bits))
		}
		s.undefinedIf(isListed.Not())
	}
}

// holdToOwnAttributes is for a call whose meaning is known. What its declaration promises is true, but what the call
// promises beyond that is not checked.
func (s *side) holdToOwnAttributes(c *site) {
	for slot := ir.FnSlot; slot < ir.Slot(len(c.args)); slot++ {
		for _, a := range c.in.Attrs().At(slot).All() {
			declared, _ := c.callee.Attrs().At(slot).Get(a.Kind)
			isPromise := roles[a.Kind] == opaque || roles[a.Kind] == aboutEffect
			saysFresh := slot == ir.RetSlot && a.Kind == ir.AttrNoAlias
			isTrue := slices.Contains(alwaysKept, a.Kind) || saysFresh && isAllocator(c)
			if isPromise && !isTrue && !a.Equal(declared) {
				s.perhapsUndefinedIf(s.yes, fmt.Sprintf("%s on a call of @%s", a.Kind, c.callee.Name()))
			}
		}
	}
}

// alwaysKept are the promises that no modelled function breaks.
var alwaysKept = []ir.AttrKind{ir.AttrNoUnwind, ir.AttrNoSync, ir.AttrNoCallback, ir.AttrMustProgress, ir.AttrAllocSize}

func (s *side) isInlined(c *site) bool {
	if c.callee == nil || c.callee.IsDeclaration() {
		return false
	}
	s.callsBodies = true
	isPlain := !c.callee.Signature().IsVariadic() && !c.callee.IsInterposable() && !isLibraryFunction(c.callee)
	isRecursive := slices.ContainsFunc(s.stack, func(f *ir.Function) bool { return f.Name() == c.callee.Name() })
	return s.Inline && isPlain && len(s.stack) < maxInlineDepth && !isRecursive && !s.mayRunAnotherCopy(c.callee)
}

// mayRunAnotherCopy reports whether a proof must leave the body of a callee closed, because the linker may take a copy
// that is less defined, as it may for linkonce_odr. To inline one is right, so the old function can look into it,
// unless it needs the call to match one that the new function keeps.
func (s *side) mayRunAnotherCopy(callee *ir.Function) bool {
	if s.Refuting || callee.HasExactDefinition() {
		return false
	}
	if !s.isOld {
		return true
	}
	kept := fingerprint.Counterpart(callee, s.new.fn.Module())
	for in := range s.new.fn.Instrs {
		if kept != nil && in.IsCall() && in.Callee() == ir.Value(kept) {
			return true
		}
	}
	return false
}

// inline executes the body of the callee. What the callee promises about its effects is not checked.
func (s *side) inline(c *site) value {
	for slot := ir.FnSlot; slot < ir.Slot(len(c.args)); slot++ {
		m, sets := s.fn.Module(), c.sets(slot)
		if has(sets, ir.AttrByVal) {
			unsupported("byval on a function whose body is needed")
		}
		promises := slices.Concat(withRole(m, opaque, sets...), withRole(m, aboutEffect, sets...))
		var own []string
		if s.isOld || s.Refuting || s.hasOwnVerdict(c.callee) || isLeaf(c.callee) {
			own = withRole(m, aboutEffect, c.callee.Attrs().At(slot))
		}
		isKept := func(text string) bool {
			return slices.Contains([]string{"norecurse", "mustprogress", "nosync"}, text) && slices.Contains(own, text)
		}
		unchecked := slices.DeleteFunc(promises, isKept)
		s.perhapsUndefinedIf(s.Bool(len(unchecked) > 0), "the attributes of @"+c.callee.Name())
	}
	isFaster := fastMathAttributes(c.callee)&^fastMathAttributes(s.old.fn) != 0
	if isFaster && !s.isOld && !s.hasOwnVerdict(c.callee) {
		s.unprovable("a fast-math attribute of @" + c.callee.Name())
	}
	if c.callee.NullIsValid(0) != s.fn.NullIsValid(0) {
		unsupported("null_pointer_is_valid on only one of a caller and a callee whose body is needed")
	}
	first, outer := len(s.locals), s.frameStart
	keptFrame := s.keepsFrame
	s.frameStart, s.keepsFrame = first, keptFrame || !isGuaranteedTailCall(c.in)
	result := s.runBody(c.callee, c.args)
	s.frameStart, s.keepsFrame = outer, keptFrame
	for _, l := range s.locals[first:] {
		if !l.isHeap {
			l.isScoped = true
			s.markLifetime(s.pointerTo(l.object), false)
		}
	}
	return result
}

// hasOwnVerdict reports whether what a callee of the new function promises is judged against an old version of it.
func (w *world) hasOwnVerdict(callee *ir.Function) bool {
	old, _ := fingerprint.Counterpart(callee, w.old.fn.Module()).(*ir.Function)
	return old != nil && old != callee && !old.IsDeclaration()
}

// isLeaf reports whether a body has no way to recurse or to synchronize. It makes progress too if its run ends.
func isLeaf(fn *ir.Function) bool {
	for in := range fn.Instrs {
		if in.IsVolatile() || in.IsCall() && in.Intrinsic() == intrinsic.None {
			return false
		}
	}
	return true
}

// did returns whether the call with that token does something. It is the same in both functions.
func (w *world) did(token *term.Term, what string) *term.Term { return w.Apply("call "+what, 1, token) }

// may returns whether a call does something. Doing it is undefined if it is not allowed.
func (s *side) may(isAllowed bool, token *term.Term, what string) *term.Term {
	if !isAllowed {
		s.undefinedIf(s.did(token, what))
		return s.no
	}
	return s.did(token, what)
}

// does returns whether a call reads something, and whether it writes it.
func (s *side) does(allowed ir.Access, token *term.Term, what string) deeds {
	return deeds{s.may(allowed.Reads(), token, "reads "+what), s.may(allowed.Writes(), token, "writes "+what)}
}

// answer returns the result of the call with that token. outcome tells apart the results that one pure call can have.
func (s *side) answer(t *ir.Type, token, outcome *term.Term) value {
	types := scalarTypes(t)
	return generate(len(types), func(i int) scalar {
		return s.input(fmt.Sprint("result ", i), types[i], false, token, outcome)
	})
}
