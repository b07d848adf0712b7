package interp

// This file has what a launch gives its kernel: ids, the dispatch packet, the arguments in memory, and local memory.
// The layouts are those of HSA's kernel dispatch packet and of LLVM's "User Guide for AMDGPU Backend".

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/gpu"
)

// structure is a constant object that the launch fills in.
type structure string

const (
	dispatchPacket    structure = "the dispatch packet"
	implicitArguments structure = "the implicit arguments"
	kernelArguments   structure = "the kernel arguments"
)

const (
	structureAlign = 64

	packetBytes        = 64
	packetDimensionsAt = 2

	implicitBytes          = 256
	hiddenDimensionsAt     = 64
	hiddenDynamicLocalAt   = 120
	hiddenDynamicLocalSize = 4
)

// readInput runs an intrinsic that gives one of the launch's inputs.
func (w *wave) readInput(s *site, input gpu.Input) Value {
	if w.waived.Has(input) {
		w.m.stop(Undefined, "@%s is called under %q", s.callee.name, input.Waiver())
	}
	var n int
	switch input {
	case gpu.WorkItemIDX, gpu.WorkItemIDY, gpu.WorkItemIDZ:
		n = w.size.position(w.first + w.lane)[input-gpu.WorkItemIDX]
	case gpu.WorkGroupIDX, gpu.WorkGroupIDY, gpu.WorkGroupIDZ:
		n = w.group[input-gpu.WorkGroupIDX]
	case gpu.DispatchID:
	case gpu.DispatchPtr:
		return w.pointerToStructure(dispatchPacket, s.typ, w.fillPacket)
	case gpu.ImplicitArgPtr:
		return w.pointerToStructure(implicitArguments, s.typ, w.fillImplicitArguments)
	default:
		w.m.stop(Unsupported, "@%s", s.callee.name)
	}
	return Int(apint.New(s.typ.Bits(), uint64(n)))
}

func (l *launch) pointerToStructure(name structure, t *ir.Type, fill func() contents) Value {
	if l.structures[name] == nil {
		o := &object{kind: globalObject, name: string(name), align: structureAlign, readOnly: true, movable: true}
		o.contents = fill()
		o.size = int64(len(o.cells))
		l.structures[name] = l.m.place(o, t)
	}
	return l.m.pointerTo(l.structures[name], t)
}

func (l *launch) setField(c *contents, at, bytes int64, n int) {
	l.m.encodeScalar(c, at, Int(apint.New(8*int(bytes), uint64(n))))
}

func (l *launch) setTriad(c *contents, field gpu.Triad, value func(dimension int) int) {
	for d := range l.Grid {
		l.setField(c, field.Offset+int64(d)*field.Bytes, field.Bytes, value(d))
	}
}

// fillPacket leaves undefined the fields that only the code generator or the runtime could fill in.
func (l *launch) fillPacket() contents {
	c := contents{cells: make([]cell, packetBytes)}
	c.fill(0, packetBytes, l.m.uninitialized())
	l.setField(&c, packetDimensionsAt, 2, l.dimensions())
	l.setTriad(&c, gpu.PacketGroupSize, func(d int) int { return l.GroupSize[d] })
	l.setTriad(&c, gpu.PacketGridSize, func(d int) int { return l.Grid[d] })
	return c
}

func (l *launch) dimensions() int { return max(l.Grid.dimensions(), l.GroupSize.dimensions()) }

// fillImplicitArguments gives a grid that starts at 0, and null for the runtime's services.
func (l *launch) fillImplicitArguments() contents {
	c, module := contents{cells: make([]cell, implicitBytes)}, l.entry.origin.Module()
	if gpu.HasHiddenSizes(module) {
		l.setTriad(&c, gpu.HiddenGroupCount, func(d int) int { return l.Grid[d] / l.GroupSize[d] })
		l.setTriad(&c, gpu.HiddenGroupSize, func(d int) int { return l.GroupSize[d] })
		l.setTriad(&c, gpu.HiddenRemainder, func(d int) int { return l.Grid[d] % l.GroupSize[d] })
		l.setField(&c, hiddenDimensionsAt, 2, l.dimensions())
		l.setField(&c, hiddenDynamicLocalAt, hiddenDynamicLocalSize, int(l.DynamicLocal))
	}
	for input := range gpu.Waived(l.entry.attrs.Fn()).All {
		if at, ok := input.HiddenAt(module); ok {
			c.fill(at, gpu.HiddenPointerBytes, cell{state: poisonCell})
		}
	}
	return c
}

// fillKernelArguments lays the arguments out like the fields of a struct.
func (w *wave) fillKernelArguments() contents {
	m, params := w.m, w.entry.signature.Params()
	if !gpu.IsKernel(w.entry.origin) {
		m.stop(Unsupported, "the kernel arguments of a function that is not a kernel")
	}
	offsets, size := make([]int64, len(params)), int64(0)
	for i, t := range params {
		if w.entry.attrs.Param(i).Has(ir.AttrByRef) {
			m.stop(Unsupported, "a byref argument among the kernel arguments in memory")
		}
		offsets[i] = ir.AlignUp(size, m.layout.Align(t))
		size = offsets[i] + m.layout.AllocSize(t)
	}
	c := contents{cells: make([]cell, size)}
	for i, t := range params {
		m.encode(&c, offsets[i], w.args[i], t)
	}
	return c
}

// localVariable returns the object of a variable that each work-group gets afresh, or nil for any other variable.
// A function that is checked on its own may be called after others have written to local memory.
func (l *launch) localVariable(c *ir.Variable, v *variable) *object {
	m := l.m
	startsGroup := m.trial == nil || gpu.IsKernel(l.entry.origin)
	if c.Type().AddrSpace() != gpu.Local || !startsGroup || v.init != nil && !ir.IsUndefOrPoison(v.init) {
		return nil
	}
	o := &object{kind: globalObject, name: "@" + v.name, size: v.size, align: v.align, movable: true}
	if v.size > 0 || v.init != nil {
		return m.place(o, c.Type())
	}
	// All arrays without a length start at the same address.
	if l.dynamic == nil {
		o.size, o.align = l.DynamicLocal, max(o.align, structureAlign)
		l.dynamic = m.place(o, c.Type())
	}
	return l.dynamic
}

// clearLocalMemory gives the variables in local memory their initial, undefined contents again.
func (l *launch) clearLocalMemory() {
	if l.m.trial != nil && !gpu.IsKernel(l.entry.origin) || l.anyShape {
		return // The caller may look at them.
	}
	for _, o := range l.m.globals {
		if o.space == gpu.Local && o.shared == nil {
			l.m.discard(o)
			o.dead = false
		}
	}
}

// isInSpace runs llvm.amdgcn.is.shared or is.private.
func (m *Machine) isInSpace(ptr Value, space int) Value {
	switch {
	case ptr.IsPoison():
		return Poison(1)
	case ptr.isUndef():
		return m.undef(1)
	case ptr.object == nil && !ptr.bits.IsZero():
		return m.either(apint.Zero(1))
	}
	o := ptr.object
	return boolean(o != nil && (o.space == space || space == gpu.Private && o.kind == stackObject))
}
