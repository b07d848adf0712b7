package rewrite

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// typeOf returns the type that n has by itself, or nil if its surroundings decide.
func (m *Machine) typeOf(n *node) *ir.Type {
	switch n.kind {
	case nodeName:
		return m.slots[n.slot].typ
	case nodeBinary:
		if t := m.typeOf(n.args[0]); t != nil || n.op.IsShift() && n.args[1].kind != nodeName {
			return t
		}
		return m.typeOf(n.args[1])
	case nodeLogical, nodeFrozen:
		return m.firstType(n.args, nil)
	case nodeSelect:
		return m.firstType(n.args[1:], nil)
	case nodeCompare:
		if t := m.firstType(n.args[:2], nil); t != nil {
			return t.WithBits(1)
		}
	case nodeUnary:
		if len(n.args) > 1 || !n.op.IsCast() {
			return m.typeOf(n.args[len(n.args)-1])
		}
	case nodeIntrinsic:
		if uniform, sameResult := uniformArgs(n); sameResult {
			return m.firstType(uniform, nil)
		}
	case nodeWord:
		if n.word.keepsType {
			return m.typeOf(n.args[0])
		}
		if n.word.namesType {
			return m.evalWord(n, m.working).typ
		}
	}
	return nil
}

func (m *Machine) firstType(nodes []*node, otherwise *ir.Type) *ir.Type {
	for _, n := range nodes {
		if t := m.typeOf(n); t != nil {
			return t
		}
	}
	return otherwise
}

// eval evaluates n. Literals and casts take the type want if nothing nearer decides.
func (m *Machine) eval(n *node, want *ir.Type) term {
	switch n.kind {
	case nodeName:
		return m.slots[n.slot]
	case nodeLiteral:
		return *n.literal
	case nodeLet:
		m.slots[n.slot] = m.eval(n.args[0], m.working)
		return boolTerm(m.slots[n.slot].kind != termInvalid)
	case nodeBinary:
		return m.evalBinary(n, want)
	case nodeCompare:
		return m.evalCompare(n)
	case nodeOrder:
		x, ok := m.eval(n.args[0], m.working).asNumber()
		y, alsoOK := m.eval(n.args[1], m.working).asNumber()
		if ok && alsoOK {
			return compareNumbers(n.args[2].literal.predicate(), int64(x), int64(y))
		}
	case nodeBang:
		if t := m.eval(n.args[0], want); t.kind == termBool {
			return boolTerm(t.num == 0)
		}
	case nodeLogical:
		return m.evalLogical(n, want)
	case nodeSelect:
		return m.evalSelect(n, want)
	case nodeUnary:
		return m.evalUnary(n, want)
	case nodeIntrinsic:
		return m.evalIntrinsic(n, want)
	case nodeExtract:
		if x := m.eval(n.args[0], m.working).value; x != nil && m.building {
			return valueTerm(m.Builder.ExtractValue(x, int(n.index)))
		}
	case nodeKnown:
		return m.evalKnown(n.args[0])
	case nodeFrozen:
		t := m.eval(n.args[0], want)
		if m.root.Op() == ir.OpSelect && t.kind == termValue && m.isHiddenBySelect(t.value) {
			return valueTerm(m.Builder.Freeze(t.value))
		}
		return t
	case nodeWord:
		return m.evalWord(n, want)
	}
	return term{}
}

// flags returns the flags that n has in brackets, if it has any.
func (m *Machine) flags(n *node, otherwise ir.Flags) ir.Flags {
	if n.flags == nil {
		return otherwise
	}
	// The flags are conditions, even within a result.
	building := m.building
	m.building = false
	flags := m.evalFlags(n.flags)
	m.building = building
	return flags
}

// evalFlags reads & and | as operations on the flags of their operands.
func (m *Machine) evalFlags(n *node) ir.Flags {
	switch {
	case n.kind != nodeBinary:
		return m.eval(n, m.working).asFlags()
	case n.op == ir.OpAnd:
		return m.evalFlags(n.args[0]) & m.evalFlags(n.args[1])
	}
	return m.evalFlags(n.args[0]) | m.evalFlags(n.args[1])
}

func (m *Machine) evalBinary(n *node, want *ir.Type) term {
	if t := m.typeOf(n); t != nil {
		want = t
	}
	x, y := m.eval(n.args[0], want), m.eval(n.args[1], want)
	switch {
	case x.kind == termFlags || y.kind == termFlags:
		if n.op == ir.OpAnd {
			return flagsTerm(x.asFlags() & y.asFlags())
		}
		return flagsTerm(x.asFlags() | y.asFlags())
	case x.kind == termNumber && y.kind == termNumber && !n.op.IsShift():
		if result, ok := computeInts(n.op, apint.NewSigned(64, x.num), apint.NewSigned(64, y.num)); ok {
			return numberTerm(int(result.Int64()))
		}
		return term{}
	}
	a := x.as(want)
	if a.kind == termInt && n.op.IsShift() && y.kind == termNumber {
		if y.num < 0 {
			return term{}
		}
		return intTerm(a.typ, shiftInt(n.op, a.bits, int(y.num)))
	}
	b := y.as(want)
	if a.kind == termInvalid || a.typ != b.typ || !appliesTo(n.op, a.typ) {
		return term{}
	}
	if a.kind == termInt && b.kind == termInt {
		if result, ok := computeInts(n.op, a.bits, b.bits); ok {
			return intTerm(a.typ, result)
		}
		return term{}
	}
	left, right := a.asValue(nil), b.asValue(nil)
	if m.building {
		return valueTerm(m.Builder.Binary(n.op, left, right, m.newFlags(n)))
	}
	if match.IsDefinite(left) && match.IsDefinite(right) {
		return valueTerm(fold.Binary(m.root.Layout(), n.op, left.(ir.Constant), right.(ir.Constant)))
	}
	return term{}
}

// appliesTo reports whether a binary operation takes operands of type t.
func appliesTo(op ir.Opcode, t *ir.Type) bool {
	if op.AllowedFlags() == ir.FastMath {
		return t.Scalar().IsFloat()
	}
	return t.Scalar().IsInt()
}

func shiftInt(op ir.Opcode, x apint.Int, n int) apint.Int {
	switch op {
	case ir.OpShl:
		return x.Shl(n)
	case ir.OpLShr:
		return x.LShr(n)
	}
	return x.AShr(n)
}

// computeInts fails for a division by zero. A shift by the width or more shifts everything out.
func computeInts(op ir.Opcode, x, y apint.Int) (apint.Int, bool) {
	switch {
	case op == ir.OpAdd:
		return x.Add(y), true
	case op == ir.OpSub:
		return x.Sub(y), true
	case op == ir.OpMul:
		return x.Mul(y), true
	case op == ir.OpAnd:
		return x.And(y), true
	case op == ir.OpOr:
		return x.Or(y), true
	case op == ir.OpXor:
		return x.Xor(y), true
	case op.IsShift():
		return shiftInt(op, x, y.ShiftAmount()), true
	case y.IsZero():
		return x, false
	case op == ir.OpUDiv:
		return x.UDiv(y), true
	case op == ir.OpURem:
		return x.URem(y), true
	case op == ir.OpSDiv:
		return x.SDiv(y), true
	}
	return x.SRem(y), op == ir.OpSRem
}

func compareNumbers(p ir.Predicate, x, y int64) term {
	return boolTerm(fold.IntCompare(p, apint.NewSigned(64, x), apint.NewSigned(64, y)))
}

// evalCompare decides a comparison of constants, and builds one of other values. In a condition, == and != on other
// values ask whether they are the same one.
func (m *Machine) evalCompare(n *node) term {
	want := m.firstType(n.args[:2], m.working)
	x, y, relation := m.eval(n.args[0], want), m.eval(n.args[1], want), m.eval(n.args[2], want)
	p := relation.predicate()
	if relation.kind != termPredicate || x.kind == termInvalid || y.kind == termInvalid {
		return term{}
	}
	if x.kind == termPredicate && y.kind == termPredicate {
		// By name, because icmp and fcmp both have a ult.
		return boolTerm(x.predicate().String() == y.predicate().String() == (p == ir.IntEQ))
	}
	if x.kind == y.kind && x.typ == nil {
		return compareNumbers(p, x.num, y.num)
	}
	if x, y = x.as(want), y.as(want); x.kind == termInvalid || x.typ != y.typ {
		return term{}
	}
	if x.kind == termInt && y.kind == termInt {
		return boolTerm(fold.IntCompare(p, x.bits, y.bits))
	}
	left, right := x.asValue(nil), y.asValue(nil)
	switch {
	case m.building:
		return valueTerm(m.Builder.Cmp(p, left, right, m.newFlags(n)))
	case match.IsDefinite(left) && match.IsDefinite(right):
		// The lanes must agree. One that is poison has no say, as the root is poison there too.
		if all, ok := match.IntOrPoison(fold.Compare(m.root.Layout(), p, left.(ir.Constant), right.(ir.Constant))); ok {
			return boolTerm(all.IsOne())
		}
	case p.IsEquality():
		return boolTerm(left == right == (p == ir.IntEQ))
	}
	return term{}
}

// evalLogical short-circuits in a condition, where what cannot be evaluated is not true. In a result it makes a select.
func (m *Machine) evalLogical(n *node, want *ir.Type) term {
	x := m.eval(n.args[0], want)
	if !m.building || x.kind == termBool {
		if x.isTrue() == (n.op == ir.OpOr) {
			return x
		}
		y := m.eval(n.args[1], want)
		if x.kind == termInvalid && !y.isTrue() {
			return x
		}
		return y
	}
	left, right := x.asValue(want), m.eval(n.args[1], want).asValue(want)
	switch {
	case left == nil || right == nil || left.Type() != right.Type():
		return term{}
	case n.op == ir.OpAnd:
		return valueTerm(m.Builder.LogicalAnd(left, right))
	}
	return valueTerm(m.Builder.LogicalOr(left, right))
}

// evalSelect chooses an arm if the condition is decided when the rule is tried, and otherwise makes a select.
func (m *Machine) evalSelect(n *node, want *ir.Type) term {
	want = m.firstType(n.args[1:], want)
	condition := m.eval(n.args[0], m.working)
	if condition.kind == termBool {
		return m.eval(n.args[2-condition.num], want)
	}
	cond := condition.asValue(nil)
	if cond == nil || !m.building {
		return term{}
	}
	x, y := m.eval(n.args[1], want).asValue(want), m.eval(n.args[2], want).asValue(want)
	if x == nil || y == nil || x.Type() != y.Type() {
		return term{}
	}
	if !cond.Type().IsBool() && cond.Type() != x.Type().WithBits(1) {
		return term{} // A vector condition needs a lane for each lane of the arms.
	}
	v := m.Builder.Select(cond, x, y, m.newFlags(n))
	if made, ok := v.(*ir.Instr); ok && made.Op() == ir.OpSelect && !made.HasUses() {
		m.inheritProfile(made)
	}
	return valueTerm(v)
}

// inheritProfile copies the branch weights of a select on the same condition at the root or just below it.
func (m *Machine) inheritProfile(made *ir.Instr) {
	for i := -1; i < m.root.NumOperands(); i++ {
		old := m.root
		if i >= 0 {
			old, _ = old.Operand(i).(*ir.Instr)
		}
		if old.Is(ir.OpSelect) && old.Cond() == made.Cond() {
			edit.Inherit(made, old, edit.Odds)
			return
		}
	}
}
