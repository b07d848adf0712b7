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
	nodeAddLike // an add, or a disjoint or
	nodeCompare // args[2] gives the predicate
	nodeOrder   // a comparison of plain numbers
	nodeLogical // op is and or or
	nodeSelect
	nodeUnary // a cast, fneg or freeze
	nodeIntrinsic
	nodeExtract // result(x) or overflow(x)
	nodeEither  // one of two patterns
	nodeBang    // !condition
	nodeKnown   // known(x pred y)
	nodeFrozen  // frozen(x)
	nodeWord    // a call of a word
	nodeLet     // name := args[0]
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
	kind     nodeKind
	op       ir.Opcode
	uses     useLimit
	class    byte  // the first letter of a variable's name
	slot     int8  // the variable that is read or bound, or noSlot
	input    uint8 // where the matcher keeps the value that this node must match
	index    uint8 // of an extractvalue
	ordered  bool  // the operands need not be tried the other way round
	reusable bool  // the node is, or lies within, an instruction that the result can refer to
	id       intrinsic.ID
	needed   ir.Flags // in a pattern
	args     []*node
	flags    *node
	next     *node // the pattern node to match after this one
	literal  *term
	word     *word
}

const (
	noSlot    = -1
	rootSlot  = 0
	maxSlots  = 24
	maxInputs = 40
)

// slotSet has a bit for each slot.
type slotSet uint32

func (n *node) isConstantPattern() bool {
	return n.kind == nodeComputed || n.kind == nodeLiteral || n.kind == nodeName && isConstantClass(n.class)
}

func (n *node) isWord(name string) bool { return n.kind == nodeWord && n.word == allWords()[name] }

// operands returns the arguments of n that stand for operands of an instruction.
func (n *node) operands() []*node {
	if n.kind == nodeCompare {
		return n.args[:2]
	}
	return n.args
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
func (n *node) reads() slotSet {
	var set slotSet
	switch {
	case n.kind == nodeName:
		return 1 << n.slot
	case n.kind == nodeFrozen, n.kind == nodeWord && n.word.weakens:
		return 0
	case n.kind == nodeUnary:
		return n.args[0].reads() // A second argument gives only a type.
	}
	for _, arg := range n.args {
		set |= arg.reads()
	}
	return set
}
