// Package facts answers what is known about a value from the instructions near it: its known bits, range and
// floating-point classes, whether it can be poison, what a condition implies, and what is safe to execute early.
//
//	%low = and i8 %x, 15     ; bits 0000????, range [0, 16)
//	%odd = or i8 %low, 1     ; bits 0000???1, not zero
//
// Each query is a recursion over operands that gives up at a fixed depth. Nothing outlives an edit, so the answers
// stay right while a pass edits the function. Three conventions hold for all of them:
//   - An answer about a vector holds for every element.
//   - An answer says nothing of the case that the value is poison.
//   - An answer holds however undef is resolved, even differently at each use (LangRef, "Undefined Values"). So a
//     pattern that reads one value twice, such as x & -x, counts only if that value cannot be undef.
package facts

import (
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
)

// maxDepth bounds how many instructions a query follows in a row.
const maxDepth = 6

// maxIncomingInFull is the most incoming values of a phi that are each followed to the full depth.
const maxIncomingInFull = 4

// Query is the place at which a question is asked. Assumptions and conditions that hold there add to the answers.
//
// Each step of a recursion passes a copy on. Go keeps a struct in registers only if it has at most four fields and
// words, so whatever seldom changes sits behind a pointer.
type Query struct {
	fn *ir.Function
	at *ir.Instr
	*setting
	mode
}

type mode struct {
	depth   uint8
	options options
}

// setting is the part of a query that its copies share. It is never changed.
type setting struct {
	tree         *dom.Tree
	memo         *Memo
	skippedLanes uint64 // the elements of a short vector that the asker does not care about
}

type options uint8

const (
	withBranches options = 1 << iota
	withoutTree
	choosingUndef
)

func (q Query) has(o options) bool { return q.options&o != 0 }

// At returns the query for the point just before in, which must be in a block.
func At(in *ir.Instr) Query { return In(in.Func()).At(in) }

// In returns the query whose answers hold everywhere in f.
func In(f *ir.Function) Query { return Query{fn: f, setting: &plain} }

var plain setting

// Anywhere returns the query whose answers hold in every function. It suits constants.
func Anywhere() Query { return In(nil).WithTree(nil) }

// At returns q moved to the point just before in, or to no particular point if in is nil.
func (q Query) At(in *ir.Instr) Query { q.at = in; return q }

// WithBranches returns q so that bits and classes also come from the conditions of all dominating branches.
func (q Query) WithBranches() Query { q.options |= withBranches; return q }

// WithTree returns q so that it uses this tree, such as a snapshot, in place of the function's current one.
// With nil it uses none: a pass that edits edges between its queries would otherwise rebuild the tree each time.
func (q Query) WithTree(tree *dom.Tree) Query {
	if tree == nil {
		q.options |= withoutTree
		return q
	}
	changed := *q.setting
	changed.tree = tree
	q.setting, q.options = &changed, q.options&^withoutTree
	return q
}

// ChoosingUndef returns q so that it takes all uses of a value to see the same bits, even if it is undef. That is one
// of the program's behaviours, so it suits a caller that replaces what it asks about by a constant, and no other.
func (q Query) ChoosingUndef() Query { q.options |= choosingUndef; return q }

// readsAlike reports whether two uses of v may be taken to see the same bits.
func (q Query) readsAlike(v ir.Value) bool { return q.has(choosingUndef) || q.NotUndef(v) }

// Func returns the function that q asks about.
func (q Query) Func() *ir.Function { return q.fn }

// Point returns the instruction at which q asks, or nil.
func (q Query) Point() *ir.Instr { return q.at }

// Layout returns the module's data layout.
func (q Query) Layout() *ir.DataLayout { return q.fn.Layout() }

// Tree returns the dominator tree, or nil if q uses none.
func (q Query) Tree() *dom.Tree {
	switch {
	case q.has(withoutTree):
		return nil
	case q.tree != nil:
		return q.tree
	}
	return dom.Of(q.fn)
}

func (q Query) deeper() Query { q.depth++; return q }

// lastStep leaves one more level to look at, where following every operand in full would be exponential.
func (q Query) lastStep() Query { q.depth = max(q.depth+1, maxDepth-1); return q }

func (q Query) exhausted() bool { return q.depth >= maxDepth }

// onEdge moves q to the end of a phi's incoming block.
func (q Query) onEdge(from *ir.Block) Query { return q.At(from.Terminator()) }

func (q Query) width(v ir.Value) int {
	t := v.Type()
	if bits := t.Bits(); bits != 0 {
		return bits
	}
	return q.Layout().ScalarBits(t)
}

func (q Query) nullIsValid(ptr ir.Value) bool { return q.fn.NullIsValid(ptr.Type().AddrSpace()) }

func isIntOrPtr(t *ir.Type) bool { return t.Scalar().IsInt() || t.Scalar().IsPtr() }

// btoi is 1 for true and 0 for false.
func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// armOf returns the operand that a select gives if its condition has that value.
func armOf(sel *ir.Instr, holds bool) ir.Value { return sel.Operand(2 - btoi(holds)) }

// operator returns v if it is an instruction or a constant expression, or nil.
func operator(v ir.Value) ir.Operator {
	switch v := v.(type) {
	case *ir.Instr:
		return v
	case *ir.ConstExpr:
		return v
	}
	return nil
}
