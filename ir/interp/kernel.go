package interp

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/arith"
	"github.com/lithe/lithe/ir/intrinsic"
)

// kernelCall is a call of an intrinsic or a library function that is arithmetic on lanes.
type kernelCall struct {
	m      *Machine
	f      *frame
	id     intrinsic.ID
	kernel arith.Kernel
	flags  ir.Flags
	params []*ir.Type
}

func (m *Machine) kernelCall(s *site, id intrinsic.ID, kernel arith.Kernel) kernelCall {
	return kernelCall{m, s.frame, id, kernel, s.flags, s.callee.signature.Params()}
}

func (k kernelCall) whole(args []Value, t *ir.Type) Value {
	if args[0].Elems() == nil {
		return k.lane(args, t)
	}
	scalar, lane := t.Scalar(), make([]Value, len(args))
	if t.IsStruct() {
		scalar = t.Context().Struct(t.At(0).Elem(), t.At(1).Elem())
	}
	r := generate(len(args[0].Elems()), func(i int) Value {
		for j, arg := range args {
			lane[j] = arg.lane(i)
		}
		return k.lane(lane, scalar)
	})
	if !t.IsStruct() {
		return r
	}
	return generate(2, func(field int) Value {
		return generate(len(r.Elems()), func(i int) Value { return r.lane(i).lane(field) })
	})
}

func (k kernelCall) lane(args []Value, t *ir.Type) Value {
	p := k.m.floatOp(k.f, k.flags)
	in := arith.Lane{Args: make([]apint.Int, len(args)), Operand: k.params[0].Scalar(), Result: t}
	zeros, undef := 0, false
	for i, arg := range args {
		in.Args[i], undef = arg.bits, undef || arg.asNumber().isUndef()
		if param := k.params[i].Scalar(); !param.IsFloat() {
			p.poison, p.unknown = p.poison || arg.IsPoison(), p.unknown || arg.asNumber().isUndef()
		} else if p.operand(arg, param).IsZero() {
			zeros++
		}
	}
	r := k.kernel(in)
	if w := k.m.wave; w != nil && r.Approximate && k.id != intrinsic.None {
		// One GPU has one way to compute the function. That holds for as long as the new code uses the same ones.
		w.approximations[k.id], r.Approximate = true, false
	}
	if r.Open && k.m.trial == nil && t.IsFloat() {
		k.m.stop(Unsupported, "this function for the type %s, or for this argument", t.Format())
	}
	p.poison = p.poison || r.Poison || p.unknown && k.m.choices == trackAll && k.canMakePoison(args)
	p.unknown = p.unknown || k.m.choices == trackAll && (r.Approximate || r.Open)
	switch k.id {
	case intrinsic.Fabs, intrinsic.CopySign, intrinsic.IsFPClass:
		// These look at the sign or the payload of a NaN, and keep them.
		if p.unknown = p.unknown || undef; k.id != intrinsic.IsFPClass && !p.poison && !p.unknown && !p.signOpen {
			return Int(r.Value)
		}
	case intrinsic.MinNum, intrinsic.MaxNum:
		p.signOpen = p.signOpen || zeros == 2 && in.Args[0] != in.Args[1]
	case intrinsic.Bswap, intrinsic.BitReverse:
		if !p.poison {
			in.Args[0] = args[0].asNumber().UndefBits()
			return partlyUndef(r.Value, k.kernel(in).Value)
		}
	}
	if t.IsStruct() {
		return Aggregate([]Value{p.typed(r.Value, t.At(0)), p.typed(r.Second, t.At(1))})
	}
	return p.typed(r.Value, t)
}

func (k kernelCall) canMakePoison(args []Value) bool {
	switch k.id {
	case intrinsic.Abs, intrinsic.Ctlz, intrinsic.Cttz:
		return args[1].bits.IsOne()
	}
	return k.id == intrinsic.SShlSat || k.id == intrinsic.UShlSat
}

func (p *floatOp) typed(bits apint.Int, t *ir.Type) Value {
	if t.IsFloat() {
		return p.result(apfloat.FromBits(t.Format(), bits))
	}
	return p.other(bits)
}

func (m *Machine) reduce(s *site, combine arith.Kernel) Value {
	k := kernelCall{m, s.frame, intrinsic.None, combine, s.flags, []*ir.Type{s.typ, s.typ}}
	if id := s.callee.intrinsic; id == intrinsic.VectorReduceFMin || id == intrinsic.VectorReduceFMax {
		k.id = intrinsic.MinNum
	}
	lanes := s.values[len(s.values)-1].Elems()
	total := s.values[0]
	if len(s.values) == 1 {
		total, lanes = lanes[0], lanes[1:]
	}
	for _, lane := range lanes {
		total = k.lane([]Value{total, lane}, s.typ)
	}
	return total
}

func (m *Machine) permute(s *site, source arith.LaneSource) Value {
	shape := arith.Shape{Args: len(s.values), First: len(s.values[0].Elems())}
	for i, arg := range s.values {
		if arg.Elems() == nil {
			shape.Index = m.number(arg, "the index").ShiftAmount()
		} else if i == 1 {
			shape.Second = len(arg.Elems())
		}
	}
	extractsScalable := s.callee.intrinsic == intrinsic.VectorExtract && s.typ.IsScalable()
	insertsScalable := s.callee.intrinsic == intrinsic.VectorInsert && s.argType(1).IsScalable()
	if extractsScalable || insertsScalable {
		shape.Index *= m.vscale
	}
	vector := func(t *ir.Type, field int) Value {
		return generate(m.length(t), func(i int) Value {
			if arg, lane := source(shape, field, i); lane >= 0 && lane < len(s.values[arg].Elems()) {
				return s.values[arg].lane(lane)
			}
			return m.poison(t.Elem())
		})
	}
	if s.typ.IsStruct() {
		shape.Fields = s.typ.Len()
		return generate(shape.Fields, func(field int) Value { return vector(s.typ.At(field), field) })
	}
	return vector(s.typ, 0)
}
