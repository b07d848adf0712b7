package encode

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/internal/arith"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/prove/internal/floats"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// floatOp is one lane of an operation on floating-point numbers.
type floatOp struct {
	*side
	floats.Format
	flags    ir.Flags
	operands []scalar // those in the format
	leeway   leeway
}

func formatOf(t *ir.Type) floats.Format {
	format, ok := floats.Of(t.Scalar().Format())
	if !ok {
		unsupported("arithmetic on %s", t.Scalar().Format())
	}
	return format
}

func (s *side) floatOp(in *ir.Instr, t *ir.Type, operands ...scalar) floatOp {
	fn := in.Func()
	result, operand := arith.DenormalMode(fn, t.Scalar().Format())
	if result != arith.KeepDenormal || operand != result {
		unsupported("a function that flushes denormals")
	}
	if hasFastMathAttribute(fn) {
		s.doubt(s.yes, "a fast-math attribute")
	}
	flags := in.Flags() & ir.FastMath
	return floatOp{s, formatOf(t), flags | ir.ApproxFunc.If(in.Metadata(ir.MDFPMath) != nil), operands, leewayOf(in)}
}

// choice returns bits that the operation is free to settle. With an operand that depends on undef, each use of the
// result stands for another execution, so no counterexample may rest on the uses of the old result choosing alike.
func (p floatOp) choice(width int, what string) *term.Term {
	bits := p.anyBits(width, what)
	if slices.ContainsFunc(p.operands, scalar.mayBeUndef) {
		return p.forEachUse(bits)
	}
	return bits
}

// forEachUse lets each use of the old function's result make a choice anew, where a counterexample is sought.
func (p floatOp) forEachUse(choice *term.Term) *term.Term {
	if p.Refuting && p.isOld {
		return p.newChoice(choice.Width, term.Undef, p.choiceOf[choice])
	}
	return choice
}

// breaks returns whether x is what the flags promise that no operand and no result is.
func (p floatOp) breaks(x *term.Term) *term.Term {
	return p.Bool(p.flags.Has(ir.NoNaNs)).And(p.IsNaN(x)).Or(p.Bool(p.flags.Has(ir.NoInfs)).And(p.IsInf(x)))
}

func (p floatOp) anyOperand(holds func(*term.Term) *term.Term) *term.Term {
	some := p.no
	for _, x := range p.operands {
		some = some.Or(holds(x.float()))
	}
	return some
}

func (p floatOp) operandPoison() *term.Term {
	return p.poisonOf(p.operands...).Or(p.anyOperand(p.breaks))
}

// loosenZero lets x have either sign if it is zero and the operation is nsz.
func (p floatOp) loosenZero(x scalar) scalar {
	if !p.flags.Has(ir.NoSignedZeros) {
		return x
	}
	isOpen := floats.IsZero(x.float())
	// LangRef can be read to free only the signs of operands. A counterexample must hold under that reading too.
	if p.approximate("nsz"); p.Refuting && !p.isOld {
		isOpen = isOpen.And(p.anyOperand(floats.IsZero))
	}
	sign := p.forEachUse(p.anyBits(1, "zero")) // The sign is insignificant, so optimizers let each use have its own.
	return x.withSign(func(old *term.Term) *term.Term { return isOpen.Ite(sign, old) })
}

func (x scalar) withSign(change func(sign *term.Term) *term.Term) scalar {
	if x.bits = floats.WithSign(x.bits, change(x.bits.Sign())); x.number != nil {
		x.number = floats.WithSign(x.number, change(x.number.Sign()))
	}
	return x
}

// moved finishes an operation that at most changes the sign of x, and so keeps the payload of a NaN.
func (p floatOp) moved(x scalar) scalar {
	if p.isOld && p.flags&rewriteFlags != 0 {
		p.doubt(p.yes, "reassoc, arcp or afn")
	}
	return p.loosenZero(x.poisonIf(p.operandPoison()))
}

// computed finishes arithmetic whose result has the operands' format.
func (p floatOp) computed(number *term.Term) scalar { return p.converted(number, p.Format) }

func (p floatOp) converted(number *term.Term, to floats.Format) scalar {
	p.rewritable = append(p.rewritable, rewritable{number, p.leeway})
	if p.isOld && p.flags&rewriteFlags != 0 {
		p.doubt(p.yes, "reassoc, arcp or afn")
	}
	inResult := floatOp{side: p.side, Format: to, flags: p.flags}
	result := scalar{bits: number, poison: p.operandPoison().Or(inResult.breaks(number))}
	if isNaN := to.IsNaN(number); !isNaN.IsFalse() && !p.flags.Has(ir.NoNaNs) {
		result.number, result.bits = number, isNaN.Ite(p.anyNaN(to), number)
	}
	return p.loosenZero(result)
}

// anyNaN chooses among the NaNs that an operation may give: either sign, and no payload or that of an operand,
// quieted or not. A target may have further payloads, so no counterexample rests on the old function lacking one.
func (p floatOp) anyNaN(to floats.Format) *term.Term {
	preferred := to.NaN(p.Builder)
	chosen := p.choice(preferred.Width, "NaN")
	if to != p.Format { // Optimizers look through a conversion for one use, while another may see the NaN quieted.
		chosen = p.forEachUse(chosen)
	}
	fraction, quiet := to.Fraction(chosen), to.Fraction(preferred)
	p.approximate("the payload of a NaN")
	isAllowed := p.Bool(p.isOld && p.Refuting).And(fraction.Sign())
	if !p.Refuting {
		isAllowed = p.isExtraPayload(fraction)
	}
	for _, x := range p.operands {
		// The highest bits of a payload survive a conversion.
		payload := p.Fraction(x.bits).Pad(fraction.Width).Extract(p.FractionBits(), fraction.Width)
		isPassedOn := fraction.Eq(payload.Or(quiet)).Or(fraction.Eq(payload).And(payload.NonZero()))
		isAllowed = isAllowed.Or(p.IsNaN(x.float()).And(isPassedOn))
	}
	exponent := floats.Magnitude(preferred).Extract(fraction.Width, preferred.Width-1-fraction.Width)
	return chosen.Sign().Concat(exponent, isAllowed.Ite(fraction, quiet))
}

// isExtraPayload returns whether the target may give a NaN this fraction by itself, for those that LangRef names.
func (p floatOp) isExtraPayload(fraction *term.Term) *term.Term {
	switch target := p.fn.Module().Triple(); {
	case strings.HasPrefix(target, "sparc"):
		return fraction.Not().IsZero()
	case strings.HasPrefix(target, "wasm"):
		hasPayload := p.no
		for _, x := range p.operands {
			isPreferred := floats.Magnitude(x.bits).Eq(floats.Magnitude(p.NaN(p.Builder)))
			hasPayload = hasPayload.Or(p.IsNaN(x.float()).And(isPreferred.Not()))
		}
		return hasPayload.And(fraction.Sign())
	}
	return p.no
}

// passFloats applies the fast-math flags of a phi, a select or a call to its result.
func (s *side) passFloats(in *ir.Instr, v value) value {
	if in.Flags()&ir.FastMath == 0 {
		return v
	}
	types := scalarTypes(in.Type())
	return generate(len(v), func(i int) scalar {
		return floatOp{side: s, Format: formatOf(types[i]), flags: in.Flags(), operands: v[i : i+1]}.moved(v[i])
	})
}

func (s *side) floatInstruction(in *ir.Instr) value {
	from, to := in.Operand(0).Type().Scalar(), in.Type().Scalar()
	if in.Is(ir.OpFAdd) || in.Is(ir.OpFSub) {
		return s.floatSum(in)
	}
	return s.lanewise(in, func(x []scalar) scalar {
		if from.IsInt() {
			p := s.floatOp(in, to)
			isNegative := s.Bool(in.Has(ir.NonNeg)).And(x[0].bits.Sign())
			return scalar{bits: p.FromInt(x[0].bits, in.Is(ir.OpSIToFP)), poison: x[0].poison.Or(isNegative)}
		}
		if in.Is(ir.OpFNeg) {
			return s.signOp(in, x...).moved(x[0].withSign((*term.Term).Not))
		}
		p, a, b := s.floatOp(in, from, x...), x[0].float(), x[len(x)-1].float()
		switch in.Op() {
		case ir.OpFMul:
			product := p.Mul(a, b)
			if in.Has(ir.AllowContract) {
				s.products = append(s.products, floats.Magnitude(product))
			}
			return p.computed(product)
		case ir.OpFDiv:
			return p.computed(p.Div(a, p.loosenZero(x[1]).float()))
		case ir.OpFRem:
			return p.computed(p.remainder(from, a, b))
		case ir.OpFCmp:
			s.doubt(s.Bool(s.isOld && p.flags&rewriteFlags != 0), "reassoc, arcp or afn")
			// The number of a predicate is the set of orders for which it holds.
			return scalar{bits: p.Compare(a, b, apfloat.Order(in.Predicate())), poison: p.operandPoison()}
		case ir.OpFPToSI, ir.OpFPToUI:
			n, fits := p.ToInt(a, to.Bits(), in.Is(ir.OpFPToSI))
			return scalar{bits: n, poison: x[0].poison.Or(fits.Not())}
		}
		if result, _ := arith.DenormalMode(in.Func(), to.Format()); result != arith.KeepDenormal {
			s.unprovable("a function that flushes denormals")
		}
		converted := p.Convert(a, formatOf(to))
		if in.Is(ir.OpFPExt) && !s.isProduct(a).IsFalse() {
			s.products = append(s.products, floats.Magnitude(converted))
		}
		return p.converted(converted, formatOf(to))
	})
}

// signOp starts an operation on the sign bit, which no treatment of denormals affects.
func (s *side) signOp(in *ir.Instr, operands ...scalar) floatOp {
	s.doubt(s.Bool(hasFastMathAttribute(in.Func())), "a fast-math attribute")
	return floatOp{side: s, Format: formatOf(in.Type()), flags: in.Flags(), operands: operands}
}

// remainder is exact for constants and in the special cases. Otherwise the magnitude is an unknown function.
func (p floatOp) remainder(t *ir.Type, x, y *term.Term) *term.Term {
	if x.IsConst() && y.IsConst() {
		return p.Const(apfloat.FromBits(t.Format(), x.Value).Rem(apfloat.FromBits(t.Format(), y.Value)).Bits())
	}
	p.doubt(p.yes, "frem")
	a, b := floats.Magnitude(x), floats.Magnitude(y)
	unknown := p.Apply("frem "+shape(t), a.Width, a, b)
	magnitude := a.Ult(b).Ite(a, unknown.Ult(b).Ite(unknown, a.Int(0)))
	return p.IsNaN(x).Or(p.IsNaN(y), p.IsInf(x), floats.IsZero(y)).Ite(p.NaN(p.Builder), x.Sign().Concat(magnitude))
}

// floatSum executes an fadd or an fsub. With contract, it may take a product that has contract too before rounding.
func (s *side) floatSum(in *ir.Instr) value {
	negates := [2]bool{false, in.Is(ir.OpFSub)}
	var factors [2][2]value
	for i := range factors {
		if product, isNegated := contractible(in, i); product != nil {
			factors[i] = [2]value{s.use(product.Operand(0)), s.use(product.Operand(1))}
			negates[i] = negates[i] != isNegated
		}
	}
	lane := -1
	return s.lanewise(in, func(x []scalar) scalar {
		lane++
		p, terms := s.floatOp(in, in.Type(), x...), [2]*term.Term{x[0].float(), x[1].float()}
		if in.Is(ir.OpFSub) {
			terms[1] = floats.Neg(terms[1])
		}
		sum := p.Add(terms[0], terms[1])
		for i, pair := range factors {
			if pair[0] != nil {
				a, b := pair[0][lane].float(), pair[1][lane].float()
				a = floats.WithSign(a, a.Sign().Xor(s.Bool(negates[i])))
				sum = p.choice(1, "fusion").Ite(p.FMA(a, b, terms[1-i]), sum)
				p.leeway.flags &^= ir.AllowContract.If(!s.isOld) // The query sees this choice.
			} else if s.isOld && in.Has(ir.AllowContract) {
				// A pass may first bring a product here that now comes through memory, a phi or a conversion.
				s.doubt(s.isProduct(terms[i]), "contract")
			}
		}
		return p.computed(sum)
	})
}

// contractible returns the multiplication that a sum may fuse with through one operand, or nil.
func contractible(sum *ir.Instr, operand int) (product *ir.Instr, isNegated bool) {
	product, _ = sum.Operand(operand).(*ir.Instr)
	for product != nil && product.Is(ir.OpFNeg) {
		product, _ = product.Operand(0).(*ir.Instr)
		isNegated = !isNegated
	}
	if product == nil || !product.Is(ir.OpFMul) || !product.Has(ir.AllowContract) || !sum.Has(ir.AllowContract) {
		return nil, false
	}
	return product, isNegated
}

// isProduct returns whether x has the magnitude of an earlier product that has contract.
func (s *side) isProduct(x *term.Term) *term.Term {
	is, magnitude := s.no, floats.Magnitude(x)
	for _, product := range s.products {
		if product.Width == magnitude.Width {
			is = is.Or(product.Eq(magnitude))
		}
	}
	return is
}

var roundings = map[intrinsic.ID]apfloat.Rounding{
	intrinsic.Floor: apfloat.TowardNegative, intrinsic.Ceil: apfloat.TowardPositive,
	intrinsic.Trunc: apfloat.TowardZero, intrinsic.Round: apfloat.NearestAway, intrinsic.RoundEven: apfloat.NearestEven,
	intrinsic.Rint: apfloat.NearestEven, intrinsic.NearbyInt: apfloat.NearestEven,
}

// floatIntrinsic computes one lane of each field of the result, or returns nil.
func (s *side) floatIntrinsic(in *ir.Instr, id intrinsic.ID, t *ir.Type, args []scalar) []scalar {
	x := args[0]
	switch id {
	case intrinsic.Fabs:
		p := s.signOp(in, x)
		if s.Refuting && !s.isOld { // Under the narrow reading of nsz, the sign of this operand makes no difference.
			p.flags &^= ir.NoSignedZeros
		}
		return []scalar{p.moved(x.withSign(func(*term.Term) *term.Term { return s.no }))}
	case intrinsic.CopySign:
		p := s.signOp(in, args...)
		sign := p.loosenZero(args[1]).bits.Sign()
		return []scalar{p.moved(x.withSign(func(*term.Term) *term.Term { return sign }))}
	case intrinsic.IsFPClass:
		classes, bits := apfloat.Class(args[1].bits.Value.Uint64()), x.bits
		if nans := classes & apfloat.Class(ir.FPNaN); nans == 0 || nans == apfloat.Class(ir.FPNaN) {
			bits = x.float()
		}
		return []scalar{s.plain(formatOf(t).InClass(bits, classes))}
	case intrinsic.FPToSISat, intrinsic.FPToUISat:
		p, signed := s.floatOp(in, t, x), id == intrinsic.FPToSISat
		n, fits := p.ToInt(x.float(), s.width(in.Type()), signed)
		least := p.Bool(signed).Ite(n.SignedMin(), n.Int(0))
		clamped := fits.Ite(n, x.float().Sign().Ite(least, least.Not()))
		return []scalar{s.plain(p.IsNaN(x.float()).Ite(n.Int(0), clamped))}
	case intrinsic.Ldexp:
		p := s.floatOp(in, t, x)
		return []scalar{p.computed(p.Scale(x.float(), args[1].bits))}
	case intrinsic.Frexp:
		p, width := s.floatOp(in, t, x), s.width(in.Type().At(1))
		fraction, exponent := p.Split(x.float())
		isOpen := p.IsNaN(x.float()).Or(p.IsInf(x.float()))
		return []scalar{p.computed(fraction), s.plain(isOpen.Ite(p.choice(width, "exponent"), exponent.SExt(width)))}
	}
	if compute := arithmeticIntrinsic(id); compute != nil {
		p := s.floatOp(in, t, args...)
		p.leeway.flags |= ir.AllowContract.If(s.isOld && id == intrinsic.FMulAdd) // It stands for such a pair.
		return []scalar{p.computed(compute(p, x.float(), value(args).lane(1).float(), value(args).lane(2).float()))}
	}
	return nil
}

// arithmeticIntrinsic returns how to compute an intrinsic whose operands and result have one type, or nil.
func arithmeticIntrinsic(id intrinsic.ID) func(p floatOp, x, y, z *term.Term) *term.Term {
	if rounding, ok := roundings[id]; ok {
		return func(p floatOp, x, _, _ *term.Term) *term.Term { return p.ToIntegral(x, rounding) }
	}
	switch id {
	case intrinsic.Sqrt:
		return func(p floatOp, x, _, _ *term.Term) *term.Term { return p.Sqrt(x) }
	case intrinsic.FMA:
		return func(p floatOp, x, y, z *term.Term) *term.Term { return p.FMA(x, y, z) }
	case intrinsic.FMulAdd:
		return func(p floatOp, x, y, z *term.Term) *term.Term {
			return p.choice(1, "fusion").Ite(p.FMA(x, y, z), p.Add(p.Mul(x, y), z))
		}
	case intrinsic.MinNum, intrinsic.MaxNum, intrinsic.Minimum, intrinsic.Maximum,
		intrinsic.MinimumNum, intrinsic.MaximumNum:
		return func(p floatOp, x, y, _ *term.Term) *term.Term { return p.extremum(id, x, y) }
	}
	return nil
}

func (p floatOp) extremum(id intrinsic.ID, x, y *term.Term) *term.Term {
	if y.ID < x.ID {
		x, y = y, x
	}
	isMax := id == intrinsic.MaxNum || id == intrinsic.Maximum || id == intrinsic.MaximumNum
	takesX, nan := floats.Below(x, y).Xor(p.Bool(isMax)), p.NaN(p.Builder)
	if id == intrinsic.Minimum || id == intrinsic.Maximum {
		return p.IsNaN(x).Or(p.IsNaN(y)).Ite(nan, takesX.Ite(x, y))
	}
	givesNaN := p.IsNaN(x).And(p.IsNaN(y))
	if id == intrinsic.MinNum || id == intrinsic.MaxNum {
		// A signaling NaN may give a NaN, or be passed over. Versions of LangRef differ on the order of the zeros.
		signals := p.IsSignaling(p.operands[0].bits).Or(p.IsSignaling(p.operands[1].bits))
		givesNaN = givesNaN.Or(p.Bool(p.isOld || !p.Refuting).And(signals, p.choice(1, "signal")))
		if p.approximate("minnum or maxnum"); p.isOld && p.Refuting {
			takesX = floats.IsZero(x).And(floats.IsZero(y)).Ite(p.choice(1, "zero"), takesX)
		}
	}
	return givesNaN.Ite(nan, p.IsNaN(y).Or(takesX.And(p.IsNaN(x).Not())).Ite(x, y))
}
