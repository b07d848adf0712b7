package encode

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// instruction executes an instruction that is neither a phi nor a terminator.
func (s *side) instruction(in *ir.Instr) value {
	switch in.Op() {
	case ir.OpAlloca:
		return value{s.alloca(in)}
	case ir.OpLoad:
		return s.loadInstruction(in)
	case ir.OpStore:
		s.storeInstruction(in)
		return nil
	case ir.OpCall:
		return s.call(in)
	case ir.OpFreeze:
		return s.freeze(s.use(in.Operand(0)), in.Type())
	case ir.OpICmp:
		t := in.Operand(0).Type().Scalar()
		return s.lanewise(in, func(x []scalar) scalar {
			return s.compare(in.Predicate(), in.Flags(), s.comparedPart(x[0], t), s.comparedPart(x[1], t))
		})
	case ir.OpFCmp, ir.OpFNeg, ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem,
		ir.OpFPToUI, ir.OpFPToSI, ir.OpUIToFP, ir.OpSIToFP, ir.OpFPTrunc, ir.OpFPExt:
		return s.floatInstruction(in)
	case ir.OpSelect:
		cond, x, y := s.use(in.Operand(0)), s.use(in.Operand(1)), s.use(in.Operand(2))
		return s.passFloats(in, generate(len(x), func(i int) scalar {
			return choose(cond.lane(i).bits, x[i], y[i]).poisonIf(cond.lane(i).poison)
		}))
	case ir.OpShuffleVector:
		return s.shuffle(in, in.Mask())
	case ir.OpExtractValue:
		start, end := member(in.Operand(0).Type(), in.Indices())
		return s.use(in.Operand(0))[start:end]
	case ir.OpInsertValue:
		whole := s.use(in.Operand(0))
		start, end := member(in.Type(), in.Indices())
		return slices.Concat(whole[:start], s.use(in.Operand(1)), whole[end:])
	}
	return s.operator(in)
}

// operator executes what may be an instruction or a constant expression.
func (s *side) operator(op ir.Operator) value {
	switch opcode := op.Op(); {
	case opcode.IsBinary():
		return s.lanewise(op, func(x []scalar) scalar { return s.binary(opcode, op.Flags(), x[0], x[1]) })
	case opcode == ir.OpBitCast:
		s.requireIntegerLayout(op.Operand(0).Type())
		s.requireIntegerLayout(op.Type())
		return s.bitCast(s.use(op.Operand(0)), op.Type())
	case opcode.IsCast():
		return s.lanewise(op, func(x []scalar) scalar { return s.cast(op, x[0]) })
	case opcode == ir.OpGEP:
		return s.lanewise(op, func(x []scalar) scalar { return s.offsetPointer(op, x) })
	case opcode == ir.OpExtractElement:
		vector, index := s.use(op.Operand(0)), s.use(op.Operand(1))[0]
		element := vector[len(vector)-1]
		for i := len(vector) - 2; i >= 0; i-- {
			element = choose(isIndex(index, i), vector[i], element)
		}
		return value{element.poisonIf(isNoIndex(index, len(vector)))}
	case opcode == ir.OpInsertElement:
		vector, element, index := s.use(op.Operand(0)), s.use(op.Operand(1))[0], s.use(op.Operand(2))[0]
		return generate(len(vector), func(i int) scalar {
			return choose(isIndex(index, i), element, vector[i]).poisonIf(isNoIndex(index, len(vector)))
		})
	}
	unsupported("%s", op.Op())
	return nil
}

// lanewise computes each lane of the result from that lane of each operand.
func (s *side) lanewise(op ir.Operator, compute func([]scalar) scalar) value {
	operands := make([]value, op.NumOperands())
	for i := range operands {
		operands[i] = s.use(op.Operand(i))
	}
	return generate(len(scalarTypes(op.Type())), func(lane int) scalar {
		for i, operand := range operands {
			if lane > 0 && len(operand) == 1 { // A scalar is used once for each lane, as if it were a splat.
				operands[i] = s.anotherUse(operand)
			}
		}
		return compute(lanes(operands, lane))
	})
}

func lanes(operands []value, lane int) []scalar {
	return generate(len(operands), func(i int) scalar { return operands[i].lane(lane) })
}

// wide returns an index in a width that any number of lanes fits in.
func wide(index scalar) *term.Term { return index.bits.ZExt(max(index.bits.Width, 32)) }

func isIndex(index scalar, i int) *term.Term { return wide(index).Eq(wide(index).Int(int64(i))) }

func isNoIndex(index scalar, length int) *term.Term {
	return index.poison.Or(wide(index).Int(int64(length)).Ule(wide(index)))
}

func (s *side) shuffle(op ir.Operator, mask []int) value {
	both := slices.Concat(s.use(op.Operand(0)), s.use(op.Operand(1)))
	isTaken := make([]bool, len(both))
	return generate(len(mask), func(i int) scalar {
		switch from := mask[i]; {
		case from == ir.PoisonLane:
			return s.poison(op.Type().Scalar())
		case isTaken[from]: // Two copies of an undef lane need not agree.
			return s.anotherUse(both[from : from+1])[0]
		default:
			isTaken[from] = true
			return both[from]
		}
	})
}

// bitCast regroups the bits of v, as a store and a load would. A lane is poison if any of its bits was.
func (s *side) bitCast(v value, to *ir.Type) value {
	if len(scalarTypes(to)) == len(v) {
		return v.each(func(x scalar) scalar { x.number = nil; return x })
	}
	if v = slices.Clone(v); s.layout.BigEndian() {
		slices.Reverse(v)
	}
	from, width := v[0].bits.Width, s.width(to)
	result := generate(len(v)*from/width, func(i int) scalar {
		first, last := i*width/from, ((i+1)*width-1)/from
		bits := v[first].bits
		for _, x := range v[first+1 : last+1] {
			bits = x.bits.Concat(bits)
		}
		return scalar{bits: bits.Extract(i*width-first*from, width), poison: s.poisonOf(v[first : last+1]...)}
	})
	if s.layout.BigEndian() {
		slices.Reverse(result)
	}
	return result
}

func (s *side) constant(c ir.Constant) value {
	switch c := c.(type) {
	case *ir.ConstInt:
		scalarTypes(c.Type())
		return value{s.plain(s.Const(c.Value()))}
	case *ir.ConstFloat:
		return value{s.plain(s.Const(c.Value().Bits()))}
	case *ir.ConstZero:
		return fill(c.Type(), s.zero)
	case *ir.ConstPoison:
		return fill(c.Type(), s.poison)
	case *ir.ConstUndef:
		return fill(c.Type(), s.undef)
	case *ir.ConstSplat:
		return fill(c.Type(), func(*ir.Type) scalar { return s.constant(c.Elem())[0] })
	case *ir.ConstBytes, *ir.ConstAggregate:
		var v value
		for i, scalars := 0, len(scalarTypes(c.Type())); len(v) < scalars; i++ {
			v = append(v, s.constant(ir.Element(c, i))...)
		}
		return v
	case *ir.ConstExpr:
		if c.Expr().InRange != nil {
			s.perhapsUndefinedIf(s.yes, "inrange")
		}
		if c.Op() == ir.OpShuffleVector {
			return s.shuffle(c, c.Expr().Mask)
		}
		return s.operator(c)
	case ir.Global:
		s.checkIndirectUse(c)
		return value{s.addressOf(c)}
	}
	unsupported("the address of a block")
	return nil
}
