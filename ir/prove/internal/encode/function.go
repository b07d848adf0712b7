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
		if arg.Type().Scalar().IsPtr() && s.tracksParameters() { // A pointer in an aggregate is no pointer argument.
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
	source := s.Apply(fmt.Sprint("original of argument ", arg.Index()), externalBits)
	original := location{externalBlock(source), own.bits.Int(0)}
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
				s.requireReturned(result, arg, !s.old.fn.Attrs().Param(i).Has(ir.AttrReturned))
			}
		}
	}
	return s.holdToAttributes(result, t, sets...)
}

// requireReturned makes it undefined to return anything but the argument that is promised.
func (s *side) requireReturned(result, arg value, isNewPromise bool) {
	if len(result) != len(arg) || result[0].bits.Width != arg[0].bits.Width {
		unsupported("returned on a parameter of another type")
	}
	// Two uses of an argument that depends on undef can differ, so they are compared at the same choices.
	if slices.ContainsFunc(arg, scalar.mayBeUndef) {
		alike := term.NewRewriter(term.Undef, func(t *term.Term) *term.Term {
			if t.Op != term.Var {
				return t
			}
			return t.Int(0)
		})
		result, arg = result.rewritten(alike), arg.rewritten(alike)
	}
	for i, x := range result {
		s.undefinedIf(arg[i].poison.Not().And(x.poison.Or(x.bits.Ne(arg[i].bits))))
		// Callers use the argument in place of the result, so it must not be poison, or have another provenance.
		if isNewPromise {
			s.perhapsUndefinedIf(s.refines(x, arg[i]).Not(), "a new promise to return an argument")
		}
	}
}

// halt ends the runs that get here with cond, in the call that has the token.
func (s *side) halt(cond, unwinds, token *term.Term, text string) {
	if s.here().And(cond).IsFalse() {
		return
	}
	breaksPromise := unwinds.Ite(s.Bool(s.fn.HasFnAttr(ir.AttrNoUnwind)), s.Bool(s.fn.HasFnAttr(ir.AttrWillReturn)))
	s.undefinedIf(cond.And(breaksPromise))
	s.halts = append(s.halts, ending{
		when: s.here().And(cond), calls: s.calls, memory: s.memory, token: token, unwinds: unwinds, text: text,
	})
	s.running = s.running.And(cond.Not())
}
