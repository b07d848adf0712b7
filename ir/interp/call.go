package interp

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/internal/stdlib"
	"github.com/lithe/lithe/ir/intrinsic"
)

// site is a call that is about to happen.
type site struct {
	*op
	frame  *frame
	callee *function // nil for inline assembly, and for a pointer that a check made up
	target Value
	values []Value
}

func (s *site) argType(i int) *ir.Type { return s.in.Arg(i).Type() }

// attrs returns the attributes of the call and of its callee.
func (s *site) attrs() [2]*ir.AttrList {
	if s.callee == nil {
		return [2]*ir.AttrList{s.in.Attrs()}
	}
	return [2]*ir.AttrList{s.in.Attrs(), s.callee.attrs}
}

func (s *site) attr(slot ir.Slot, kind ir.AttrKind) (ir.Attr, bool) {
	for _, attrs := range s.attrs() {
		if a, ok := attrs.At(slot).Get(kind); ok {
			return a, true
		}
	}
	return ir.Attr{}, false
}

func (s *site) has(slot ir.Slot, kind ir.AttrKind) bool { _, ok := s.attr(slot, kind); return ok }

func (m *Machine) prepare(f *frame, o *op) site {
	s := site{op: o, frame: f, target: f.regs[o.args[len(o.args)-1]], values: make([]Value, o.in.NumArgs())}
	for i := range s.values {
		s.values[i] = m.promise(f.regs[o.args[i]], s.argType(i), o.in.Attrs().Param(i), "a noundef argument")
	}
	if o.opcode == ir.OpCallBr {
		m.stop(Unsupported, "callbr")
	}
	if _, isAsm := o.in.Callee().(*ir.InlineAsm); isAsm {
		return s
	}
	m.requireDefined(s.target, "the callee")
	if list := o.in.Metadata(ir.MDCallees); list != nil && !m.isListed(s.target, list) {
		m.stop(Undefined, "the callee is not among those of !callees")
	}
	switch code := s.target.object; {
	case code != nil && code.kind == bufferObject:
		return s
	case code == nil || code.function == nil || code.offsetOf(s.target) != 0:
		m.stop(Undefined, "the callee is not a function")
	}
	s.callee = s.target.object.function
	if s.callee.signature != o.in.Signature() && !m.passesAlike(&s) {
		m.stop(Unsupported, "a call of @%s with another type than its own", s.callee.name)
	}
	if s.callee.callConv != o.in.CallConv() && s.callee.intrinsic == intrinsic.None {
		m.stop(Undefined, "the calling convention is not that of @%s", s.callee.name)
	}
	return s
}

func (m *Machine) isListed(callee Value, list *ir.MDNode) bool {
	for i := range list.NumOperands() {
		if c := list.ConstantAt(i); c != nil && m.constant(c).bits == callee.bits {
			return true
		}
	}
	return false
}

// passesAlike reports whether a call with the wrong type works all the same, as one without a prototype does in C.
func (m *Machine) passesAlike(s *site) bool {
	params := s.callee.signature.Params()
	for i, t := range params {
		if i >= len(s.values) || s.argType(i) != t {
			return false
		}
	}
	return m.trial == nil && (s.typ == s.callee.signature.Result() || s.typ.IsVoid())
}

func (m *Machine) call(f *frame, o *op) (result Value, unwinds bool) {
	if o.marks != intrinsic.None {
		m.markLifetime(f.regs[o.args[0]].object, o.marks)
		return Value{}, false
	}
	s := m.prepare(f, o)
	if s.callee == nil || s.callee.body == nil {
		result, unwinds = m.callDeclared(&s)
		return m.finish(&s, result, unwinds), unwinds
	}
	guards := len(m.guards)
	m.beforeDefined(&s)
	result, unwinds = m.invoke(s.callee, s.values)
	m.at, m.guards = o, m.guards[:guards]
	return m.finish(&s, result, unwinds), unwinds
}

func (fn *function) isLibraryFunction() bool { return !fn.local && stdlib.Has(fn.name) }

func (m *Machine) beforeDefined(s *site) {
	if m.choices != trackAll {
		return
	}
	if s.callee.isLibraryFunction() {
		m.doubt() // An optimizer goes by the name, not the body.
	}
	m.guard(s.in.Attrs(), s.values)
	m.checkTailCall(s)
	if s.in.HasBundles() || hasAliasMetadata(s.in) {
		m.doubt()
	}
}

// checkTailCall doubts a tail call that is handed the caller's stack.
func (m *Machine) checkTailCall(s *site) {
	if s.in.TailKind() != ir.Tail && s.in.TailKind() != ir.MustTail {
		return
	}
	for i, v := range s.values {
		if o := v.object; o != nil && o.kind == stackObject && !s.has(ir.Slot(i), ir.AttrByVal) {
			m.doubt()
		}
	}
}

func (m *Machine) finish(s *site, result Value, unwinds bool) Value {
	if result = m.leave(s.in.Attrs(), s.in.Signature(), s.values, result, unwinds); unwinds || s.typ.IsVoid() {
		return Value{}
	}
	return m.promiseLoaded(s.in, m.passFloat(s.frame, s.op, result))
}

// callDeclared calls something that has no body in the module.
func (m *Machine) callDeclared(s *site) (result Value, unwinds bool) {
	fn := s.callee
	if fn == nil {
		return m.callUnknown(s)
	}
	for i, t := range fn.signature.Params() {
		s.values[i] = m.promise(s.values[i], t, fn.attrs.Param(i), "a noundef argument")
	}
	if strings.HasPrefix(fn.name, "llvm.") {
		result = m.callIntrinsic(s)
	} else if known, ok := m.callLibrary(s); ok {
		result = known
	} else {
		result, unwinds = m.callUnknown(s)
	}
	return m.leave(fn.attrs, fn.signature, s.values, result, unwinds), unwinds
}

func (m *Machine) callUnknown(s *site) (result Value, unwinds bool) {
	switch {
	case s.callee != nil && s.callee.name == gpu.PrintfAlloc:
		m.stop(Unsupported, "printf through the host's buffer") // It is what a call of printf has become.
	case s.callee != nil && (m.trial == nil || stdlib.Has(s.callee.name) || s.has(ir.FnSlot, ir.AttrAllocKind)):
		m.stop(Unsupported, "a call of @%s", s.callee.name)
	case m.trial == nil:
		m.stop(Unsupported, "inline assembly")
	case s.callee != nil && isOpenMP(s.callee.name):
		m.stop(Unsupported, "a call of @%s", s.callee.name)
	}
	return m.trial.call(m, s)
}

// isOpenMP recognises the OpenMP runtime, of which passes know more than its declarations say.
func isOpenMP(name string) bool {
	return strings.HasPrefix(name, "omp_") || strings.HasPrefix(name, "__kmpc_")
}
