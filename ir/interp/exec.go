package interp

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/arith"
)

// activation is what one machine keeps for a function between its calls.
type activation struct {
	constants []Value
	idle      []*frame
}

type frame struct {
	*body
	regs       []Value
	home       *activation
	stackDepth int
	guardDepth int
	variadic   []typedValue
}

type typedValue struct {
	Value
	typ *ir.Type
}

// open starts a call of fn.
func (m *Machine) open(fn *function, args []Value) *frame {
	b := fn.body
	home := m.activations[b]
	if home == nil {
		home = &activation{constants: make([]Value, len(b.constants))}
		for i, c := range b.constants {
			home.constants[i] = m.constant(c)
		}
		m.activations[b] = home
	}
	var f *frame
	if n := len(home.idle); n > 0 {
		f, home.idle = home.idle[n-1], home.idle[:n-1]
	} else {
		f = &frame{body: b, home: home, regs: make([]Value, b.firstConstant+len(b.constants))}
		copy(f.regs[b.firstConstant:], home.constants)
		m.reserve(int64(len(f.regs)) * registerCost)
		m.spend(int64(len(f.regs)) / 8)
	}
	f.stackDepth, f.guardDepth, f.variadic = len(m.stack), len(m.guards), m.variadic(fn, args)
	if m.choices == trackAll && Aggregate(args).hasPoison() && fn.isLibraryFunction() {
		m.doubt() // An optimizer knows that the library's functions need defined arguments.
	}
	for i, t := range fn.signature.Params() {
		f.regs[i] = m.receive(args[i], t, fn.attrs.Param(i))
	}
	m.guard(fn.attrs, f.regs[:len(fn.signature.Params())])
	return f
}

// close ends a call, and holds its result to the function's promises.
func (m *Machine) close(fn *function, f *frame, result Value, unwinds bool) Value {
	result = m.leave(fn.attrs, fn.signature, f.regs, result, unwinds)
	m.popStack(f.stackDepth)
	if o := result.object; o != nil && o.dead && fn.attrs.Ret().Has(ir.AttrDereferenceable) {
		m.doubt() // It is the function's own stack, which the caller finds dead.
	}
	m.guards = m.guards[:min(f.guardDepth, len(m.guards))]
	f.home.idle = append(f.home.idle, f)
	return result
}

func (m *Machine) deepen() {
	if m.depth++; m.depth > maxCallDepth {
		m.stop(Limit, "the limit of %d nested calls is reached", maxCallDepth)
	}
}

func (m *Machine) invoke(fn *function, args []Value) (result Value, unwinds bool) {
	m.deepen()
	f := m.open(fn, args)
	result, unwinds = m.run(f)
	m.depth--
	return m.close(fn, f, result, unwinds), unwinds
}

func (m *Machine) run(f *frame) (result Value, unwinds bool) {
	for b := &f.blocks[0]; ; {
		m.spend(int64(len(b.ops)))
		var o *op
		for i := range b.ops {
			o = &b.ops[i]
			m.at = o
			if o.opcode.IsCall() {
				if f.regs[o.dest], unwinds = m.call(f, o); unwinds {
					break
				}
			} else if !o.opcode.IsTerminator() {
				m.step(f, o)
			}
			if m.Observe != nil && !o.typ.IsVoid() {
				m.Observe(o.origin, f.regs[o.dest])
			}
		}
		e := m.successor(f, o, unwinds)
		if e == nil {
			return m.outcome(f, o, unwinds)
		}
		if b, unwinds = &f.blocks[e.to], false; len(b.phis) > 0 {
			m.enter(f, e)
		}
	}
}

// outcome returns what a function gives back when it ends at o.
func (m *Machine) outcome(f *frame, o *op, unwinds bool) (Value, bool) {
	if o.opcode == ir.OpRet && len(o.args) > 0 {
		if t := o.in.Operand(0).Type(); f.fastMath != 0 {
			return m.passFloat(f, &op{typ: t}, f.regs[o.args[0]]), false
		}
		return f.regs[o.args[0]], false
	}
	return Value{}, unwinds || o.opcode == ir.OpResume
}

// enter gives the phis of a block their values, all at once.
func (m *Machine) enter(f *frame, e *edge) {
	m.scratch = m.scratch[:0]
	for _, source := range e.sources {
		m.scratch = append(m.scratch, f.regs[source])
	}
	for i, v := range m.scratch {
		phi := &f.blocks[e.to].phis[i]
		if f.regs[phi.dest] = m.passFloat(f, phi, v); m.Observe != nil && m.wave == nil {
			m.Observe(phi.origin, f.regs[phi.dest])
		}
	}
}

// successor returns the edge that leaves a block at o, or nil if the function ends there.
func (m *Machine) successor(f *frame, o *op, unwinds bool) *edge {
	switch o.opcode {
	case ir.OpBr:
		if len(o.edges) == 1 || m.number(f.regs[o.args[0]], "the branch condition").IsOne() {
			return &o.edges[0]
		}
		return &o.edges[1]
	case ir.OpSwitch:
		n := m.number(f.regs[o.args[0]], "the switch condition")
		for i := 1; i < len(o.edges); i++ {
			if f.regs[o.args[2*i]].bits == n {
				return &o.edges[i]
			}
		}
		return &o.edges[0]
	case ir.OpIndirectBr:
		return m.computedEdge(f, o)
	case ir.OpInvoke:
		if unwinds {
			return &o.edges[1]
		}
		return &o.edges[0]
	case ir.OpResume:
		m.exception = f.regs[o.args[0]].lane(0)
	case ir.OpRet, ir.OpCall:
	case ir.OpUnreachable:
		m.stop(Undefined, "unreachable is reached")
	default:
		m.stop(Unsupported, "%s", o.opcode)
	}
	return nil
}

func (m *Machine) computedEdge(f *frame, o *op) *edge {
	target := f.regs[o.args[0]]
	m.requireDefined(target, "the branch address")
	at := -1
	if target.object != nil && target.object.offsetOf(target) == 0 {
		if to, ok := f.labels[target.object.label]; ok {
			at = slices.IndexFunc(o.edges, func(e edge) bool { return e.to == to })
		}
	}
	if at < 0 {
		m.stop(Undefined, "the address is not one of the listed blocks")
	}
	return &o.edges[at]
}

// step runs an instruction that is neither a call nor a terminator. It takes the commonest cases itself.
func (m *Machine) step(f *frame, o *op) {
	regs := f.regs
	switch o.opcode {
	case ir.OpLoad:
		if regs[o.dest] = m.load(regs[o.args[0]], o.typ, m.scaled(o.size, o.typ), o.in.Align()); o.promises {
			regs[o.dest] = m.promiseLoaded(o.in, regs[o.dest])
		}
	case ir.OpStore:
		t := o.in.AccessType()
		m.store(regs[o.args[1]], regs[o.args[0]], t, m.scaled(o.size, t), o.in.Align())
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpShl, ir.OpLShr, ir.OpAShr:
		if x, y := &regs[o.args[0]], &regs[o.args[1]]; x.isPlain() && y.isPlain() {
			regs[o.dest] = orPoison(arith.Int(o.opcode, o.flags, x.bits, y.bits))
			return
		}
		regs[o.dest] = m.compute(f, o)
	case ir.OpICmp:
		x, y := &regs[o.args[0]], &regs[o.args[1]]
		if x.isPlain() && y.isPlain() && o.flags == 0 && o.in.Operand(0).Type().IsInt() {
			regs[o.dest] = boolean(arith.IntCompare(o.in.Predicate(), x.bits, y.bits))
			return
		}
		regs[o.dest] = m.compute(f, o)
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt:
		if x := &regs[o.args[0]]; x.isPlain() {
			regs[o.dest] = orPoison(arith.Cast(o.opcode, o.flags, x.bits, nil, o.typ))
			return
		}
		regs[o.dest] = m.compute(f, o)
	case ir.OpAlloca:
		regs[o.dest] = m.alloca(o, regs[o.args[0]])
	case ir.OpCmpXchg:
		regs[o.dest] = m.compareExchange(o, regs[o.args[0]], regs[o.args[1]], regs[o.args[2]])
	case ir.OpAtomicRMW:
		regs[o.dest] = m.readModifyWrite(f, o, regs[o.args[0]], regs[o.args[1]])
	case ir.OpVAArg:
		regs[o.dest] = m.nextVariadic(regs[o.args[0]], o)
	case ir.OpLandingPad:
		regs[o.dest] = m.landingPad(o)
	case ir.OpFence:
	default:
		regs[o.dest] = m.compute(f, o)
	}
}

func orPoison(bits apint.Int, poison bool) Value {
	if poison {
		return Poison(bits.Width())
	}
	return Int(bits)
}

// landingPad receives an exception of a type that no clause names.
func (m *Machine) landingPad(o *op) Value {
	for _, clause := range o.in.Operands {
		if clause.Type().IsArray() || ir.IsZero(clause) {
			m.doubt() // The selector depends on the personality.
		}
	}
	return m.fill(o.typ, func(t *ir.Type) Value {
		if width := m.layout.ScalarBits(t); !t.IsPtr() || width != m.exception.bits.Width() {
			return Int(apint.Zero(width))
		}
		return m.exception
	})
}

// compute returns the result of an operation that depends on nothing but its operands.
func (m *Machine) compute(f *frame, o *op) Value {
	arg := func(i int) Value { return f.regs[o.args[i]] }
	switch o.opcode {
	case ir.OpSelect:
		return m.passFloat(f, o, m.choose(arg(0), arg(1), arg(2), o.typ))
	case ir.OpFreeze:
		return mapScalars(arg(0), o.typ, m.freeze)
	case ir.OpBitCast:
		return m.bitCast(arg(0), o.in.Operand(0).Type(), o.typ)
	case ir.OpExtractElement:
		return m.extractElement(arg(0), arg(1), o.typ)
	case ir.OpInsertElement:
		return m.insertElement(arg(0), arg(1), arg(2), o.typ)
	case ir.OpShuffleVector:
		return m.shuffle(arg(0), arg(1), o)
	case ir.OpExtractValue:
		v := arg(0)
		for _, i := range o.in.Indices() {
			v = v.Elems()[i]
		}
		return v
	case ir.OpInsertValue:
		return insertValue(arg(0), arg(1), o.in.Indices())
	}
	if o.typ.IsVector() {
		return generate(m.length(o.typ), func(i int) Value { return m.computeLane(f, o, i) })
	}
	return m.computeLane(f, o, 0)
}

func (m *Machine) computeLane(f *frame, o *op, lane int) Value {
	if o.opcode == ir.OpGEP {
		return m.offsetPointer(f, o, lane)
	}
	if len(o.args) == 0 || o.opcode.IsPad() {
		m.stop(Unsupported, "%s", o.opcode)
	}
	x, from := f.regs[o.args[0]].lane(lane), o.in.Operand(0).Type().Scalar()
	switch {
	case o.opcode.IsCast():
		return m.cast(f, o, x, from)
	case o.opcode == ir.OpFNeg:
		return m.negate(f, o, x)
	}
	y := f.regs[o.args[1]].lane(lane)
	switch {
	case from.IsPtr():
		return m.comparePointers(o.in.Predicate(), o.flags, m.compared(x, from), m.compared(y, from))
	case o.opcode == ir.OpICmp:
		return m.compareInts(o.in.Predicate(), o.flags, x.asNumber(), y.asNumber())
	case from.IsFloat():
		return m.floatBinary(f, o, x, y, from)
	}
	return m.intBinary(o.opcode, o.flags, x, y)
}
