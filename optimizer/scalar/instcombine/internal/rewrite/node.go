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
