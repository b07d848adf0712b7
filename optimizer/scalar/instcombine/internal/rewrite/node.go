package rewrite

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

type nodeKind uint8

const (
	nodeAny      nodeKind = iota // _
	nodeName                     // a variable
	nodeLiteral                  // a number, a float, a predicate or flags
	nodeComputed                 // in a pattern, the constant that args[0] evaluates to
	nodeBinary
	nodeAddLike
	nodeCompare // args[2] gives the predicate
	nodeOrder   // a comparison of plain numbers
	nodeLogical // op is and or or
	nodeSelect
	nodeUnary // a cast, fneg or freeze
	nodeIntrinsic
	nodeExtract
	nodeEither
	nodeBang
	nodeKnown
	nodeFrozen
	nodeWord
	nodeLet
)

// useLimit says how a pattern restricts the uses of an instruction.
type useLimit uint8

const (
	anyUses useLimit = iota
	oneUse
	oneUseAmongMarked
)

// node is a part of a pattern, a condition or a result.
type node struct {
	kind    nodeKind
	op      ir.Opcode
	uses    useLimit
	class   byte  // the first letter of a variable's name
	slot    int8  // the variable that is read or bound, or noSlot
	input   uint8 // where the matcher keeps the value that this node must match
	index   uint8 // of an extractvalue
	ordered bool  // the operands need not be tried the other way round
	named   bool  // the node is, or lies within, an instruction that the result can refer to
	id      intrinsic.ID
	needed  ir.Flags // in a pattern
	args    []*node
	flags   *node
	next    *node // the pattern node to match after this one
	literal *term
	word    *word
}

const (
	noSlot    = -1
	rootSlot  = 0
	maxSlots  = 24
	maxInputs = 40
)

// rule is one identity.
type rule struct {
	book     *Book
	line     int
	slots    int
	pattern  *node
	marked   []uint8 // the inputs of which at least one must have one use
	shared   []*node
	outcomes []outcome
}

// outcome is one result of a rule.
type outcome struct {
	conditions []*node
	lets       []*node
	result     *node
	inPlace    bool
	reads      uint32 // the variables that the result uses without freezing them
}

func (n *node) isConstantPattern() bool {
	return n.kind == nodeComputed || n.kind == nodeLiteral || n.kind == nodeName && isConstantClass(n.class)
}

func isConstantClass(class byte) bool { return class == 'C' || class == 'D' || class == 'K' }

// isClosed reports whether n is arithmetic on literals alone.
func (n *node) isClosed() bool {
	switch n.kind {
	case nodeLiteral:
		return true
	case nodeWord:
		return len(n.args) == 0
	case nodeBinary:
		return n.args[0].isClosed() && n.args[1].isClosed()
	}
	return false
}

// reads returns the set of variables whose values can reach the result of n unfrozen.
func (n *node) reads() uint32 {
	var set uint32
	switch {
	case n.kind == nodeName:
		return 1 << n.slot
	case n.kind == nodeFrozen, n.kind == nodeWord && n.word.weakens:
		return 0
	case n.kind == nodeUnary:
		return n.args[0].reads()
	}
	for _, arg := range n.args {
		set |= arg.reads()
	}
	return set
}

// shapes is a set of opcodes, folded into 63 bits, and a bit for constants. It rejects most rules at once.
type shapes uint64

const (
	constantShape shapes = 1 << 63
	anyShape             = ^shapes(0)
)

func opShape(op ir.Opcode) shapes { return 1 << (op % 63) }

func shapeOf(v ir.Value) shapes {
	switch v := v.(type) {
	case *ir.Instr:
		return opShape(v.Op())
	case *ir.Arg:
		return opShape(ir.OpInvalid)
	}
	return constantShape
}

// opcodes lists the instructions that a pattern can match, or nothing if it is a leaf.
func (n *node) opcodes() []ir.Opcode {
	switch n.kind {
	case nodeAddLike:
		return []ir.Opcode{ir.OpAdd, ir.OpOr}
	case nodeLogical:
		return []ir.Opcode{n.op, ir.OpSelect}
	case nodeBinary, nodeCompare, nodeSelect, nodeUnary, nodeIntrinsic, nodeExtract:
		return []ir.Opcode{n.op}
	}
	return nil
}

func (n *node) shapes() shapes {
	if n.isConstantPattern() {
		return constantShape
	}
	if n.kind == nodeEither {
		return n.args[0].shapes() | n.args[1].shapes()
	}
	var set shapes
	for _, op := range n.opcodes() {
		set |= opShape(op)
	}
	if set == 0 {
		return anyShape
	}
	return set
}
