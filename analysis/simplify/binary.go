package simplify

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
)

// binary is the operation "x op y".
type binary struct {
	op    ir.Opcode
	flags ir.Flags
	x, y  ir.Value
}

func (b *binary) swap() { b.x, b.y = b.y, b.x }

type binaryRule func(Simplifier, binary) ir.Value

// first returns the result of the first rule that has one.
func (s Simplifier) first(b binary, rules ...binaryRule) ir.Value {
	for _, rule := range rules {
		if v := rule(s, b); v != nil {
			return v
		}
	}
	return nil
}

// eitherOrder tries rules for a commutative operation on both orders of the operands.
func (s Simplifier) eitherOrder(b binary, rules ...binaryRule) ir.Value {
	if v := s.first(b, rules...); v != nil {
		return v
	}
	b.swap()
	return s.first(b, rules...)
}

// Binary simplifies "x op y" on integers or floats.
func (s Simplifier) Binary(op ir.Opcode, x, y ir.Value, flags ir.Flags) ir.Value {
	b := binary{op, flags, x, y}
	if op.AllowedFlags() == ir.FastMath {
		return s.floatBinary(b, environment{})
	}
	if cx, cy, ok := s.foldable(x, y); ok {
		if c := fold.Binary(s.q.Layout(), op, cx, cy); c != nil {
			return c
		}
	} else if op.IsCommutative() && ir.IsConstant(x) {
		b.swap()
	}
	if ir.IsPoison(x) || ir.IsPoison(y) {
		return poisonLike(x)
	}
	switch op {
	case ir.OpAdd:
		return s.first(b, Simplifier.add, Simplifier.regroup)
	case ir.OpSub:
		return s.first(b, Simplifier.sub, Simplifier.regroupSub, Simplifier.equalByBranch)
	case ir.OpMul:
		return s.first(b, Simplifier.mul, Simplifier.regroup, Simplifier.distribute, Simplifier.overChoices)
	case ir.OpAnd:
		return s.first(b, Simplifier.and, Simplifier.logicOfCompares, Simplifier.regroup, Simplifier.distribute,
			Simplifier.overChoices, Simplifier.maskOfFields, Simplifier.logicByImplication, Simplifier.equalByBranch)
	case ir.OpOr:
		return s.first(b, Simplifier.or, Simplifier.logicOfCompares, Simplifier.regroup, Simplifier.distribute,
			Simplifier.overChoices, Simplifier.logicByImplication, Simplifier.equalByBranch)
	case ir.OpXor:
		return s.first(b, Simplifier.xor, Simplifier.regroup, Simplifier.equalByBranch)
	case ir.OpShl:
		return s.first(b, Simplifier.shift, Simplifier.shiftLeft)
	case ir.OpLShr, ir.OpAShr:
		return s.first(b, Simplifier.shift, Simplifier.shiftRight)
	}
	return s.first(b, Simplifier.divideOrRemainder, Simplifier.equalByBranch, Simplifier.overChoices,
		Simplifier.divide, Simplifier.remainder)
}

// regroup tries each other grouping of (a op b) op c, and succeeds if both of its steps simplify.
func (s Simplifier) regroup(b binary) ir.Value {
	if match.Op(b.x, b.op) == nil && match.Op(b.y, b.op) == nil || !s.nest() {
		return nil
	}
	// The operation is commutative, so the outer operand may pair with either inner one. The nearer goes first.
	for _, innermost := range [...]int{1, 0} {
		for side, inner := range [...]ir.Value{b.x, b.y} {
			in, outer := match.Op(inner, b.op), either(side == 0, b.y, b.x)
			if in == nil {
				continue
			}
			paired, rest := in.Operand(innermost^side), in.Operand(1^innermost^side)
			if v := s.Binary(b.op, paired, outer, 0); v == paired {
				return inner
			} else if v != nil {
				if w := s.Binary(b.op, rest, v, 0); w != nil {
					return w
				}
			}
		}
	}
	return nil
}

func distributesOver(outer, inner ir.Opcode) bool {
	switch outer {
	case ir.OpMul:
		return inner == ir.OpAdd
	case ir.OpOr:
		return inner == ir.OpAnd
	}
	return outer == ir.OpAnd && (inner == ir.OpOr || inner == ir.OpXor)
}

// distribute tries (a inner b) op c as (a op c) inner (b op c). That reads c twice, so no value is chosen for undef.
func (s Simplifier) distribute(b binary) ir.Value {
	if !s.nest() {
		return nil
	}
	for x, c := range match.Orders(b.x, b.y) {
		in := match.Instr(x)
		if in == nil || !distributesOver(b.op, in.Op()) {
			continue
		}
		left := s.WithoutUndef().Binary(b.op, in.Operand(0), c, 0)
		if left == nil {
			continue
		}
		right := s.WithoutUndef().Binary(b.op, in.Operand(1), c, 0)
		if right == nil {
			continue
		}
		if match.IsBinary(in, in.Op(), left, right) {
			return in
		}
		if v := s.Binary(in.Op(), left, right, 0); v != nil {
			return v
		}
	}
	return nil
}

func isChoice(v ir.Value) bool { in := match.Instr(v); return in.Is(ir.OpSelect) || in.Is(ir.OpPhi) }

// overChoices tries the operation on each value that a select or phi operand can have.
func (s Simplifier) overChoices(b binary) ir.Value {
	if !isChoice(b.x) && !isChoice(b.y) || !s.nest() {
		return nil
	}
	for _, op := range [...]ir.Opcode{ir.OpSelect, ir.OpPhi} {
		choice, onLeft := match.Op(b.x, op), true
		if choice == nil {
			choice, onLeft = match.Op(b.y, op), false
		}
		if choice == nil {
			continue
		}
		with := func(v ir.Value) binary { return binary{b.op, 0, either(onLeft, v, b.x), either(onLeft, b.y, v)} }
		var v ir.Value
		if op == ir.OpSelect {
			v = s.overArms(choice, with(choice.Operand(1)), with(choice.Operand(2)))
		} else {
			v = s.overIncoming(choice, either(onLeft, b.y, b.x), func(s Simplifier, v ir.Value) ir.Value {
				return s.Binary(b.op, either(onLeft, v, b.x), either(onLeft, b.y, v), 0)
			})
		}
		if v != nil {
			return v
		}
	}
	return nil
}

// overArms simplifies "cond ? ifTrue : ifFalse", which is the operation with each arm of sel put in.
func (s Simplifier) overArms(sel *ir.Instr, ifTrue, ifFalse binary) ir.Value {
	yes, no := s.Binary(ifTrue.op, ifTrue.x, ifTrue.y, 0), s.Binary(ifFalse.op, ifFalse.x, ifFalse.y, 0)
	// One arm may have become the very instruction that the other arm is.
	is := func(v ir.Value, b binary) bool { return match.IsBinary(v, b.op, b.x, b.y) && match.Flags(v) == 0 }
	switch {
	case yes == no:
		return yes
	case no != nil && s.canStandFor(no, yes), yes == nil && is(no, ifTrue):
		return no
	case yes != nil && s.canStandFor(yes, no), no == nil && is(yes, ifFalse):
		return yes
	}
	return when(yes == sel.Operand(1) && no == sel.Operand(2), sel)
}

// overIncoming returns the one value that an operation on phi and other has on every incoming edge.
func (s Simplifier) overIncoming(phi *ir.Instr, other ir.Value, try func(Simplifier, ir.Value) ir.Value) ir.Value {
	const maxIncoming = 32
	// In a loop, other might belong to a later iteration than the incoming value.
	if phi.NumIncoming() > maxIncoming || !s.precedes(other, phi) {
		return nil
	}
	var common ir.Value
	for effort := range efforts {
		for i := range phi.NumIncoming() {
			if incoming := phi.Operand(i); incoming != ir.Value(phi) && effortFor(incoming) == effort {
				s.q = s.q.At(phi.IncomingBlock(i).Terminator())
				v := try(s, incoming)
				if v == nil || common != nil && v != common {
					return nil
				}
				common = v
			}
		}
	}
	return when(s.precedes(common, phi), common)
}

const efforts = 4

// effortFor ranks a value by how long it takes to analyze. One failure ends a search, so the quick ones go first.
func effortFor(v ir.Value) int {
	switch in := match.Instr(v); {
	case in == nil:
		return 0
	case in.Is(ir.OpLoad) || in.Is(ir.OpCall):
		return 1
	case in.IsPhi() || in.Is(ir.OpSelect):
		return efforts - 1
	}
	return 2
}

// precedes reports whether v is defined before control enters the block of phi.
func (s Simplifier) precedes(v ir.Value, phi *ir.Instr) bool {
	in := match.Instr(v)
	switch {
	case in == nil:
		return true
	case in.Block() == nil || phi.Block() == nil || in.Block() == phi.Block():
		return false
	case in.Block().IsEntry() && !in.IsTerminator():
		return true
	}
	tree := s.q.Tree()
	return tree != nil && tree.Available(in, phi)
}

// equalByBranch uses that the branch into this block found the operands equal.
func (s Simplifier) equalByBranch(b binary) ir.Value {
	if s.nesting > 0 {
		return nil
	}
	if equal, known := s.q.DecidesCompare(ir.IntEQ, b.x, b.y); !known || !equal {
		return nil
	}
	switch b.op {
	case ir.OpAnd, ir.OpOr:
		return b.y
	case ir.OpUDiv, ir.OpSDiv:
		return ir.Int(b.x.Type(), 1)
	}
	return zeroLike(b.x)
}
