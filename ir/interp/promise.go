package interp

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
)

// poisonUnless turns each scalar of v for which a promise does not hold into poison.
func (m *Machine) poisonUnless(v Value, t *ir.Type, holds func(Value) bool) Value {
	return mapScalars(v, t, func(v Value, t *ir.Type) Value {
		uncertain := v.isUndef() || v.object != nil && !t.IsPtr()
		if uncertain && m.choices == trackAll || !uncertain && !holds(v) {
			return Poison(v.bits.Width())
		}
		return v
	})
}

func (m *Machine) poisonOutside(v Value, t *ir.Type, ranges []ir.Interval) Value {
	return m.poisonUnless(v, t, func(v Value) bool {
		return slices.ContainsFunc(ranges, func(r ir.Interval) bool { return inInterval(v.bits, r.Lower, r.Upper) })
	})
}

func (m *Machine) isNonNull(v Value) bool {
	return !v.bits.IsZero() && (!m.floats(v) || v.object.spans(v))
}

func (m *Machine) isAligned(v Value, align uint64) bool {
	return v.bits.Uint64()&(align-1) == 0 && (!m.floats(v) || uint64(v.object.align) >= align)
}

func inInterval(n, lower, upper apint.Int) bool { return n.Sub(lower).Ult(upper.Sub(lower)) }

func (m *Machine) requireDereferenceable(ptr Value, size uint64, orNull bool) {
	m.requireDefined(ptr, "a dereferenceable pointer")
	if size == 0 || orNull && ptr.bits.IsZero() || ptr.Elems() != nil {
		return
	}
	if o, at := m.resolve(ptr, int64(size), 1); o.dead && o.kind != stackObject {
		m.stop(Undefined, "%s is not dereferenceable after its lifetime", o.describe(at))
	}
}

// promise holds an argument or a result to its attributes.
func (m *Machine) promise(v Value, t *ir.Type, attrs *ir.AttrSet, role string) Value {
	if attrs == nil {
		return v
	}
	for i := range attrs.All() {
		switch a := &attrs.All()[i]; a.Kind {
		case ir.AttrNonNull:
			v = m.poisonUnless(v, t, m.isNonNull)
		case ir.AttrAlign:
			// The original of a byval argument must be aligned as well, but C front ends do not always see to it.
			if !attrs.Has(ir.AttrByVal) || m.choices == trackAll {
				v = m.poisonUnless(v, t, func(v Value) bool { return m.isAligned(v, a.Int) })
			}
		case ir.AttrRange:
			v = m.poisonOutside(v, t, a.Ranges)
		case ir.AttrNoFPClass:
			v = mapScalars(v, t, func(v Value, t *ir.Type) Value {
				return m.poisonUnless(v, t, func(v Value) bool {
					return uint64(apfloat.FromBits(t.Format(), v.bits).Class())&a.Int == 0
				})
			})
		case ir.AttrDereferenceable, ir.AttrDereferenceableOrNull:
			m.requireDereferenceable(v, a.Int, a.Kind == ir.AttrDereferenceableOrNull)
		case ir.AttrInAlloca, ir.AttrPreallocated:
			m.stop(Unsupported, "inalloca and preallocated")
		}
	}
	if v.rare != nil && attrs.Has(ir.AttrNoUndef) {
		m.requireDefined(v, role)
	}
	return v
}

// promiseLoaded holds the result of a load or a call to its metadata.
func (m *Machine) promiseLoaded(in *ir.Instr, v Value) Value {
	for _, a := range in.Attachments() {
		switch a.Kind {
		case ir.MDNonNull:
			v = m.poisonUnless(v, in.Type(), m.isNonNull)
		case ir.MDAlign:
			v = m.poisonUnless(v, in.Type(), func(v Value) bool { return m.isAligned(v, a.Node.IntAt(0)) })
		case ir.MDRange:
			v = m.poisonOutside(v, in.Type(), a.Node.Intervals())
		case ir.MDDereferenceable, ir.MDDereferenceableOrNull:
			m.requireDereferenceable(v, a.Node.IntAt(0), a.Kind == ir.MDDereferenceableOrNull)
		}
	}
	if in.Metadata(ir.MDNoUndef) != nil {
		m.requireDefined(v, "a !noundef value")
	}
	return v
}

// receive returns what a parameter holds when its function starts.
func (m *Machine) receive(v Value, t *ir.Type, attrs *ir.AttrSet) Value {
	if attrs == nil {
		return v
	}
	if v = m.promise(v, t, attrs, "a noundef argument"); attrs.Has(ir.AttrByVal) {
		copied := attrs.Type(ir.AttrByVal)
		size := m.layout.AllocSize(copied)
		own := m.push(t, size, max(int64(attrs.Int(ir.AttrAlign)), m.layout.Align(copied)))
		own.object.name = "byval"
		m.copyBytes(own, v, size, false)
		return own
	}
	return v
}

// leave holds the end of a call to the attributes of the function or of the call.
func (m *Machine) leave(attrs *ir.AttrList, signature *ir.Type, args []Value, result Value, unwinds bool) Value {
	switch {
	case attrs == nil:
		return result
	case unwinds && attrs.Fn().Has(ir.AttrNoUnwind):
		m.stop(Undefined, "an exception leaves a nounwind function")
	case unwinds:
		return result
	case attrs.Fn().Has(ir.AttrNoReturn):
		m.stop(Undefined, "a noreturn function returns")
	}
	args = args[:len(signature.Params())]
	for i, align := range args {
		isPromised := attrs.Param(i).Has(ir.AttrAllocAlign) && signature.Result().IsPtr()
		if isPromised && align.IsDefined() && align.bits.IsPowerOf2() {
			isAligned := func(v Value) bool { return m.isAligned(v, align.bits.Uint64()) }
			result = m.poisonUnless(result, signature.Result(), isAligned)
		}
	}
	if m.choices == trackAll {
		if i := returnedParam(attrs, signature); i >= 0 && result != args[i] {
			m.doubt()
		}
		for i, arg := range args {
			if result.mayBeBasedOn(signature.Result(), arg) && attrs.Param(i).Captures().Ret != ir.CaptureAll {
				m.doubt()
			}
		}
	}
	return m.promise(result, signature.Result(), attrs.Ret(), "a noundef result")
}

func returnedParam(attrs *ir.AttrList, signature *ir.Type) int {
	for i := range signature.Params() {
		if attrs.Param(i).Has(ir.AttrReturned) {
			return i
		}
	}
	return -1
}

// guard is what a running function has promised about the memory that it did not allocate itself.
type guard struct {
	attrs      *ir.AttrList
	args       []Value
	lastSerial int64
}

func (m *Machine) guard(attrs *ir.AttrList, args []Value) {
	if attrs.Fn().MemoryEffects() != ir.AnyMemoryEffects || m.choices == trackAll && attrs != nil {
		m.guards = append(m.guards, guard{attrs, args, m.serials})
	}
}

// mustReturn reports whether a running function has promised to come back.
func (m *Machine) mustReturn() bool {
	return slices.ContainsFunc(m.guards, func(g guard) bool { return g.attrs.Fn().Has(ir.AttrWillReturn) })
}

// pointsInto reports whether v is, or holds, a pointer into o.
func (v Value) pointsInto(o *object) bool {
	return o != nil && v.object == o || slices.ContainsFunc(v.Elems(), func(e Value) bool { return e.pointsInto(o) })
}

// mayBeBasedOn reports whether v, which has type t, may hold a pointer that is derived from an argument.
func (v Value) mayBeBasedOn(t *ir.Type, arg Value) bool {
	return v.pointsInto(arg.object) || arg.object == nil && v.object == nil && t.Scalar().IsPtr()
}

// checkCapture doubts a copy of v that may outlive a function which has promised not to capture it.
// The copy goes into an object, or becomes an integer if that is nil.
func (m *Machine) checkCapture(v Value, t *ir.Type, into *object) {
	for _, g := range m.innermostGuards() {
		if isOwnStack := into != nil && into.kind == stackObject && into.serial > g.lastSerial; isOwnStack {
			continue
		}
		for i, arg := range g.args {
			if v.mayBeBasedOn(t, arg) && g.attrs.Param(i).Captures().Other != ir.CaptureAll {
				m.doubt()
			}
		}
	}
}

func (m *Machine) innermostGuards() []guard {
	const most = 8 // keeps deep recursion linear
	return m.guards[max(len(m.guards)-most, 0):]
}

// paramAccess returns what a parameter's own attributes allow.
func paramAccess(attrs *ir.AttrSet) ir.Access {
	allowed := ir.ModRef
	if attrs.Has(ir.AttrReadOnly) || attrs.Has(ir.AttrReadNone) {
		allowed &^= ir.Mod
	}
	if attrs.Has(ir.AttrWriteOnly) || attrs.Has(ir.AttrReadNone) {
		allowed &^= ir.Ref
	}
	return allowed
}

// checkGuards reports an access that certainly breaks a promise, and doubts one that may.
// A pointer does not remember which argument it came from, so many cases are only doubts.
func (m *Machine) checkGuards(o *object, kind ir.Access) {
	for _, g := range m.innermostGuards() {
		if o.readOnly || o.serial > g.lastSerial && o.kind != globalObject {
			continue
		}
		effects := g.attrs.Fn().MemoryEffects()
		allowed, passed, exclusive, own := effects.On(ir.OtherMem)|effects.On(ir.ErrnoMem)&ir.Mod, 0, false, false
		for i, arg := range g.args {
			if arg.pointsInto(o) {
				attrs := g.attrs.Param(i)
				allowed |= effects.On(ir.ArgMem)
				passed++
				exclusive, own = exclusive || attrs.Has(ir.AttrNoAlias), own || attrs.Has(ir.AttrByVal)
				if kind&^(paramAccess(attrs)&effects.On(ir.ArgMem)) != 0 {
					m.doubt()
				}
			}
		}
		if kind.Writes() && !allowed.Writes() && !own {
			m.stop(Undefined, "the write to %s breaks a memory attribute", o.name)
		}
		if kind&^allowed != 0 || exclusive && kind.Writes() && (passed > 1 || o.kind == globalObject) {
			m.doubt()
		}
	}
}
