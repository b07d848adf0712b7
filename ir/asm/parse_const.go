package asm

// Constants and constant expressions.

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/reading"
)

func (p *parser) parseTypedConstant() ir.Constant { return p.parseConstant(p.parseType()) }

func (p *parser) parseConstant(t *ir.Type) ir.Constant {
	pos := p.pos
	var c ir.Constant
	switch p.kind {
	case tokInt, tokHexInt:
		return p.parseInt(t)
	case tokFloat, tokHexFloat:
		return p.parseFloat(t)
	case tokGlobal, tokGlobalID:
		c = p.global(p.ref())
	case tokLocal, tokLocalID:
		p.fail("invalid use of function-local name")
	default:
		check(!t.IsFunc(), pos, "functions are not values, refer to them as pointers")
		p.enter()
		c = p.parseOtherConstant(t)
		p.depth--
	}
	if c.Type() != t {
		failAt(pos, "constant has type '%s' but expected '%s'", TypeString(c.Type()), TypeString(t))
	}
	return c
}

func (p *parser) parseInt(t *ir.Type) ir.Constant {
	check(t.IsInt(), p.pos, "integer constant must have integer type")
	var n apint.Int
	switch {
	case p.kind == tokHexInt || p.num == tooBig:
		n = apint.FromBig(t.Bits(), p.bigInt())
	case p.text[0] == '-':
		n = apint.NewSigned(t.Bits(), -int64(p.num))
	default:
		n = apint.New(t.Bits(), p.num)
	}
	p.next()
	return ir.IntOf(t, n)
}

func (p *parser) parseFloat(t *ir.Type) ir.Constant {
	check(t.IsFloat(), p.pos, "floating point constant invalid for type")
	x := p.floatLiteral()
	if format := t.Format(); x.Format() == apfloat.Double && format < apfloat.Double {
		narrow := apfloat.FromFloat64(format, x.Float64())
		isExact := math.Float64bits(narrow.Float64()) == x.Bits().Uint64()
		check(isExact, p.pos, "floating point constant invalid for type")
		x = narrow
	}
	if x.Format() != t.Format() {
		p.fail("floating point constant does not have type '%s'", TypeString(t))
	}
	p.next()
	return ir.FloatOf(t, x)
}

func (p *parser) floatLiteral() apfloat.Float {
	if p.kind == tokFloat {
		x, _ := strconv.ParseFloat(p.text, 64) // The lexer has checked the syntax, and overflow gives an infinity.
		return apfloat.FromFloat64(apfloat.Double, x)
	}
	digits, format := p.text[len("0x"):], apfloat.Double
	if digits != "" {
		if i := strings.IndexByte("HRKLM", digits[0]); i >= 0 {
			formats := [...]apfloat.Format{
				apfloat.Half, apfloat.BFloat, apfloat.X87, apfloat.Quad, apfloat.PPCDoubleDouble,
			}
			digits, format = digits[1:], formats[i]
		}
	}
	check(digits != "", p.pos, "malformed hexadecimal floating point constant")
	word := func(text string) apint.Int {
		n, err := strconv.ParseUint("0"+text, 16, min(format.Bits(), 64))
		check(err == nil, p.pos, "malformed hexadecimal floating point constant")
		return apint.New(format.Bits(), n)
	}
	switch {
	case format == apfloat.X87: // The exponent comes first.
		split := min(len(digits), 4)
		return apfloat.FromBits(format, word(digits[:split]).Shl(64).Or(word(digits[split:])))
	case format.Bits() == 128: // The low half comes first.
		split := 16 * min(len(digits)/16, 1)
		return apfloat.FromBits(format, word(digits[split:]).Shl(64).Or(word(digits[:split])))
	}
	return apfloat.FromBits(format, word(digits))
}

func (p *parser) parseOtherConstant(t *ir.Type) ir.Constant {
	pos := p.pos
	switch {
	case p.eatWord("null"):
		check(t.IsPtr(), pos, "null must be a pointer type")
		return ir.Zero(t)
	case p.eatWord("true"):
		return p.ctx.True()
	case p.eatWord("false"):
		return p.ctx.False()
	case p.eatWord("poison"):
		check(reading.CanBeValue(t), pos, "invalid type for poison constant")
		return ir.Poison(t)
	case p.eatWord("undef"):
		check(reading.CanBeValue(t), pos, "invalid type for undef constant")
		return ir.Undef(t)
	case p.eatWord("zeroinitializer"):
		check(reading.HasZero(t), pos, "invalid type for null constant")
		return ir.Zero(t)
	case p.eatWord("none"):
		check(t.IsToken(), pos, "invalid type for none constant")
		return ir.Zero(t)
	case p.eatWord("c"):
		return p.ctx.Bytes(p.stringLiteral())
	case p.eatWord("splat"):
		check(t.IsVector(), pos, "vector constant must have vector type")
		p.expect('(')
		elem := p.parseElement(t.Elem())
		p.expect(')')
		_, isGlobal := elem.(ir.Global)
		if printedByLane := isGlobal || ir.Parts(elem) != nil; printedByLane && t.Len() > reading.MaxLanes {
			failAt(pos, "a constant expression has more than the limit of %d lanes", reading.MaxLanes)
		}
		return ir.Splat(t, elem)
	case p.eatWord("blockaddress"):
		return p.parseBlockAddress()
	case p.kind == '<' && t.IsVector():
		return p.parseVector(t)
	case p.kind == '[', p.kind == '{', p.kind == '<':
		return p.parseAggregate(t)
	}
	return p.parseExpr()
}

// parseElement reads a type, which must be the given one, and a constant.
func (p *parser) parseElement(want *ir.Type) ir.Constant {
	pos := p.pos
	if t := p.parseType(); t != want {
		failAt(pos, "element has type '%s' but expected '%s'", TypeString(t), TypeString(want))
	}
	return p.parseConstant(want)
}

func (p *parser) parseVector(t *ir.Type) ir.Constant {
	start, text := p.pos, p.textUpTo('>')
	known := p.vectorConstants.entry(text, len(p.src))
	if text != "" && known.text == text {
		p.seek(start + len(text))
		return known.value
	}
	c := p.parseAggregate(t)
	if p.prevEnd == start+len(text) {
		known.text, known.value = text, c
	}
	return c
}

func (p *parser) parseAggregate(t *ir.Type) ir.Constant {
	pos, packed := p.pos, false
	var closer tokenKind
	var matches bool
	switch {
	case p.eat('['):
		closer, matches = ']', t.IsArray()
	case p.eat('{'):
		closer, matches = '}', t.IsStruct() && !t.IsPacked()
	case p.eat('<') && p.eat('{'):
		closer, matches, packed = '}', t.IsPacked(), true
	default:
		closer, matches = '>', t.IsFixedVector()
	}
	if !matches {
		failAt(pos, "this constant cannot have type '%s'", TypeString(t))
	}
	base := len(p.constStack)
	for i := 0; p.another(i, closer); i++ {
		if i >= t.Len() {
			p.fail("too many elements for type '%s'", TypeString(t))
		}
		elem := p.parseElement(t.At(i))
		p.constStack = append(p.constStack, elem)
	}
	elems := p.constStack[base:]
	p.constStack = p.constStack[:base]
	if len(elems) != t.Len() {
		failAt(pos, "too few elements for type '%s'", TypeString(t))
	}
	if packed {
		p.expect('>')
	}
	if t.IsArray() && len(elems) == 0 {
		return ir.Poison(t) // As in LLVM, where [] has no type of its own.
	}
	return ir.Aggregate(t, elems...)
}

func (p *parser) parseExpr() ir.Constant {
	pos, op := p.pos, p.keyword().op
	check(op != ir.OpInvalid, pos, "expected value token")
	p.next()
	e := ir.Expr{Op: op}
	switch op {
	case ir.OpDSOLocalEquivalent, ir.OpNoCFI:
		check(p.kind == tokGlobal || p.kind == tokGlobalID, p.pos, "expected global value name")
		return reading.GlobalWrapper(op, p.global(p.ref()), pos)
	case ir.OpPtrAuth:
		return reading.PtrAuth(p.parseExprOperands(2, 5), pos)
	case ir.OpTrunc, ir.OpBitCast, ir.OpAddrSpaceCast, ir.OpIntToPtr, ir.OpPtrToInt, ir.OpPtrToAddr:
		p.expect('(')
		e.Operands = []ir.Constant{p.parseTypedConstant()}
		p.expectWord("to")
		e.Type = p.parseType()
		p.expect(')')
		reading.CheckCast(op, e.Operands[0].Type(), e.Type, pos)
	case ir.OpAdd, ir.OpSub, ir.OpXor:
		e.Flags = p.parseFlags(op)
		e.Operands = p.parseExprOperands(2, 2)
		e.Type = e.Operands[0].Type()
		check(e.Type == e.Operands[1].Type(), pos, "operands of constexpr must have same type")
		check(e.Type.Scalar().IsInt(), pos, "constexpr requires integer or integer vector operands")
	case ir.OpGEP:
		p.parseGEPExpr(&e, pos)
	case ir.OpExtractElement:
		e.Operands = p.parseExprOperands(2, 2)
		e.Type = reading.ExtractElementType(e.Operands[0], e.Operands[1], pos)
	case ir.OpInsertElement:
		e.Operands = p.parseExprOperands(3, 3)
		e.Type = reading.InsertElementType(e.Operands[0], e.Operands[1], e.Operands[2], pos)
	case ir.OpShuffleVector:
		operands := p.parseExprOperands(3, 3)
		e.Operands = operands[:2]
		e.Type, e.Mask = reading.ShuffleShape(operands[0], operands[1], operands[2], pos)
	default:
		failAt(pos, "%s constexprs are no longer supported", op)
	}
	return reading.Fold(p.layout, e, p.prevEnd-1)
}

func (p *parser) parseExprOperands(least, most int) (operands []ir.Constant) {
	pos := p.pos
	p.expect('(')
	for i := 0; p.another(i, ')'); i++ {
		operands = append(operands, p.parseTypedConstant())
	}
	check(len(operands) >= least && len(operands) <= most, pos, "wrong number of operands in constant expression")
	return operands
}

func (p *parser) parseGEPExpr(e *ir.Expr, pos int) {
	e.Flags = p.parseFlags(ir.OpGEP)
	var bounds []*big.Int
	if p.eatWord("inrange") {
		for _, before := range [...]tokenKind{'(', ','} {
			p.expect(before)
			check(p.isInt(), p.pos, "expected integer")
			bounds = append(bounds, p.bigInt())
			p.next()
		}
		p.expect(')')
	}
	p.expect('(')
	e.SourceType = p.parseType()
	var values []ir.Value
	for p.another(1, ')') {
		operand := p.parseTypedConstant()
		e.Operands, values = append(e.Operands, operand), append(values, operand)
	}
	check(len(values) > 0, pos, "base of getelementptr must be a pointer")
	e.Type = reading.GEPType(e.SourceType, values, pos)
	if bounds != nil {
		width := p.layout.IndexBits(e.Type.AddrSpace())
		e.InRange = &ir.Interval{Lower: apint.FromBig(width, bounds[0]), Upper: apint.FromBig(width, bounds[1])}
		check(e.InRange.Lower.Slt(e.InRange.Upper), pos, "expected end to be larger than start")
	}
}
