package rewrite

import (
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// The precedence of operators, which is Go's.
const (
	levelOr = iota + 1
	levelAnd
	levelCompare
	levelSum
	levelProduct
)

func binaryOperator(token string) (op ir.Opcode, level int) {
	switch token {
	case "", ")", ",", "=>", "if", ":", "?": // These end most expressions, and need not be looked up as predicates.
		return ir.OpInvalid, 0
	case "+", "+|":
		return ir.OpAdd, levelSum
	case "-":
		return ir.OpSub, levelSum
	case "|":
		return ir.OpOr, levelSum
	case "^":
		return ir.OpXor, levelSum
	case "+.":
		return ir.OpFAdd, levelSum
	case "-.":
		return ir.OpFSub, levelSum
	case "*":
		return ir.OpMul, levelProduct
	case "&":
		return ir.OpAnd, levelProduct
	case "u/":
		return ir.OpUDiv, levelProduct
	case "s/":
		return ir.OpSDiv, levelProduct
	case "u%":
		return ir.OpURem, levelProduct
	case "s%":
		return ir.OpSRem, levelProduct
	case "<<":
		return ir.OpShl, levelProduct
	case "u>>":
		return ir.OpLShr, levelProduct
	case "s>>":
		return ir.OpAShr, levelProduct
	case "*.":
		return ir.OpFMul, levelProduct
	case "/.":
		return ir.OpFDiv, levelProduct
	case "%.":
		return ir.OpFRem, levelProduct
	case "||":
		return ir.OpOr, levelOr
	case "&&":
		return ir.OpAnd, levelAnd
	}
	if _, ok := infixPredicate(token); ok || token == "{" || isPredicateVariable(token) {
		return ir.OpICmp, levelCompare
	}
	return ir.OpInvalid, 0
}

func infixPredicate(token string) (ir.Predicate, bool) {
	switch token {
	case "==":
		return ir.IntEQ, true
	case "!=":
		return ir.IntNE, true
	}
	for i, order := range [...]string{">", ">=", "<", "<="} {
		switch {
		case token == order, token[0] == 's' && token[1:] == order:
			return ir.IntSGT + ir.Predicate(i), true
		case token[0] == 'u' && token[1:] == order:
			return ir.IntUGT + ir.Predicate(i), true
		}
	}
	return namedPredicate(token, ir.FloatOEQ, ir.FloatUNE)
}

func namedPredicate(name string, first, last ir.Predicate) (ir.Predicate, bool) {
	for p := first; p <= last && len(name) > 1; p++ {
		if p.String() == name {
			return p, true
		}
	}
	return 0, false
}

func isPredicateVariable(token string) bool {
	return token != "" && strings.IndexByte("EUSRPQFG", token[0]) >= 0 && (len(token) == 1 || isDigit(token[1]))
}

func (p *parser) expr() *node {
	cond := p.binary(levelOr)
	if !p.accept("?") {
		return cond
	}
	n := p.node(nodeSelect, ir.OpSelect, cond, nil, nil)
	n.flags = p.flags()
	n.args[1] = p.expr()
	p.expect(":")
	n.args[2] = p.expr()
	return n
}

func (p *parser) binary(lowest int) *node {
	left := p.unary()
	for {
		op, level := binaryOperator(p.token)
		if level < lowest {
			return left
		}
		var n *node
		switch {
		case level == levelCompare:
			n = p.comparison(left)
		case level < levelCompare:
			n = p.node(nodeLogical, op, left, nil)
			p.advance()
		case p.advance() == "+|":
			n = p.node(nodeAddLike, op, left, nil)
		default:
			n = p.node(nodeBinary, op, left, nil)
		}
		n.flags = p.flags()
		n.args[1] = p.binary(level + 1)
		left = n
	}
}

func (p *parser) comparison(left *node) *node {
	n := p.node(nodeCompare, ir.OpICmp, left, nil, nil)
	token := p.advance()
	pred, fixed := infixPredicate(token)
	switch {
	case fixed:
		n.args[2] = p.literal(predicateTerm(pred))
		if !pred.IsInt() {
			n.op = ir.OpFCmp
		} else if token[0] == '<' || token[0] == '>' {
			n.kind = nodeOrder
		}
	case token == "{":
		n.args[2] = p.expr()
		p.expect("}")
	default:
		n.args[2] = p.variable(token)
		if token[0] == 'F' || token[0] == 'G' {
			n.op = ir.OpFCmp
		}
	}
	return n
}

func (p *parser) flags() *node {
	if !p.accept("[") {
		return nil
	}
	n := p.expr()
	p.expect("]")
	return n
}

func (p *parser) literal(t term) *node {
	n := p.node(nodeLiteral, 0)
	n.literal = &t
	return n
}

func (p *parser) variable(name string) *node {
	n := p.node(nodeName, 0)
	n.class, n.slot = name[0], p.slot(name, p.inPattern)
	return n
}

func (p *parser) unary() *node {
	switch {
	case p.accept("!"):
		return p.node(nodeBang, 0, p.unary())
	case p.accept("~"):
		return p.node(nodeBinary, ir.OpXor, p.unary(), p.literal(numberTerm(-1)))
	case p.accept("-"):
		flags, x := p.flags(), p.unary()
		if x.kind == nodeLiteral {
			return p.literal(x.literal.negated())
		}
		n := p.node(nodeBinary, ir.OpSub, p.literal(numberTerm(0)), x)
		n.flags = flags
		return n
	}
	n := p.primary()
	if p.accept("'") {
		n.uses = oneUse
	} else if p.accept(`"`) {
		n.uses = oneUseAmongMarked
	}
	return n
}

func (p *parser) primary() *node {
	token := p.advance()
	switch {
	case token == "(":
		defer p.expect(")")
		return p.expr()
	case token == "{":
		defer p.expect("}")
		return p.node(nodeComputed, 0, p.expr())
	case token == "_":
		return p.node(nodeAny, 0)
	case token != "" && isDigit(token[0]):
		return p.number(token)
	case token == "" || !isLetter(token[0]):
		p.fail("unexpected %q", token)
	case p.accept("@"):
		n := p.primary()
		n.slot = p.slot(token, true)
		return n
	case p.token == "(" || p.token == "[":
		return p.call(token)
	}
	if t, ok := namedLiteral(token); ok {
		return p.literal(t)
	}
	if w := allWords()[token]; w != nil && w.constant {
		n := p.node(nodeWord, 0)
		n.word = w
		return n
	}
	return p.variable(token)
}

func (p *parser) number(token string) *node {
	if n, err := strconv.Atoi(token); err == nil {
		return p.literal(numberTerm(n))
	}
	x, err := strconv.ParseFloat(token, 64)
	if err != nil {
		p.fail("bad number %q", token)
	}
	return p.literal(realTerm(x))
}

// namedLiterals has the flags and the constants that are written as words.
var namedLiterals = sync.OnceValue(func() map[string]term {
	return map[string]term{
		"nuw": flagsTerm(ir.NUW), "nsw": flagsTerm(ir.NSW), "exact": flagsTerm(ir.Exact),
		"disjoint": flagsTerm(ir.Disjoint), "nneg": flagsTerm(ir.NonNeg), "samesign": flagsTerm(ir.SameSign),
		"reassoc": flagsTerm(ir.Reassoc), "nnan": flagsTerm(ir.NoNaNs), "ninf": flagsTerm(ir.NoInfs),
		"nsz": flagsTerm(ir.NoSignedZeros), "arcp": flagsTerm(ir.AllowReciprocal),
		"contract": flagsTerm(ir.AllowContract), "afn": flagsTerm(ir.ApproxFunc),
		"fast": flagsTerm(ir.FastMath), "butninf": flagsTerm(ir.FastMath &^ ir.NoInfs),
		"true": boolTerm(true), "false": boolTerm(false),
		"inf": realTerm(math.Inf(1)), "anyzero": {kind: termAnyZero}, "poison": {kind: termPoison},
	}
})

// namedLiteral also knows predicates. As values, ult and its like are those of icmp.
func namedLiteral(name string) (term, bool) {
	if len(name) < 2 || isDigit(name[1]) {
		return term{}, false // a variable
	}
	if t, ok := namedLiterals()[name]; ok {
		return t, true
	}
	pred, ok := namedPredicate(name, ir.IntEQ, ir.IntSLE)
	if !ok {
		pred, ok = namedPredicate(name, ir.FloatOEQ, ir.FloatUNE)
	}
	return predicateTerm(pred), ok
}

func (p *parser) call(name string) *node {
	n := p.node(nodeWord, 0)
	n.flags = p.flags()
	p.expect("(")
	args := make([]*node, 0, indexedOperands)
	for more := true; more; more = p.accept(",") {
		args = append(args, p.expr())
	}
	p.expect(")")
	n.args = p.args.Take(len(args))
	copy(n.args, args)
	if form, ok := specialForms()[name]; ok {
		n.kind, n.op, n.id, n.index = form.kind, form.op, form.id, form.index
	} else {
		p.resolve(n, name)
	}
	return n
}

// specialForms has the calls that are neither a cast, a word nor an intrinsic under its own name.
var specialForms = sync.OnceValue(func() map[string]node {
	return map[string]node{
		"either":   {kind: nodeEither},
		"known":    {kind: nodeKnown},
		"frozen":   {kind: nodeFrozen},
		"result":   {kind: nodeExtract, op: ir.OpExtractValue},
		"overflow": {kind: nodeExtract, op: ir.OpExtractValue, index: 1},
		"fneg":     {kind: nodeUnary, op: ir.OpFNeg},
		"freeze":   {kind: nodeUnary, op: ir.OpFreeze},
		"ftrunc":   {kind: nodeIntrinsic, op: ir.OpCall, id: intrinsic.Trunc},
	}
})

// resolve makes n a cast, a word or an intrinsic, in that order of preference.
func (p *parser) resolve(n *node, name string) {
	for op := ir.OpTrunc; op <= ir.OpAddrSpaceCast; op++ {
		if op.String() == name {
			n.kind, n.op = nodeUnary, op
			return
		}
	}
	if n.word = allWords()[name]; n.word != nil {
		return
	}
	n.kind, n.op, n.id = nodeIntrinsic, ir.OpCall, intrinsic.Lookup("llvm."+strings.ReplaceAll(name, "_", "."))
	if n.id == intrinsic.None {
		p.fail("unknown function %q", name)
	}
}
