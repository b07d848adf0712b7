package callsplit

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// maxTests bounds the branches that are looked at on the way back from an edge.
const maxTests = 16

// edge is one of the two ways into a join, with the tests that it has passed since the fork, the latest first.
type edge struct {
	pred  *ir.Block
	tests []test
}

// test says that a value equals a constant, or with no constant, that it is a pointer other than null.
type test struct {
	value  ir.Value
	equals ir.Value
}

func (j join) testsOn(pred *ir.Block) (tests []test) {
	from, to := pred, j.block
	for n := 0; n < maxTests && from != nil && to != j.fork; n++ {
		if t, ok := testOf(from.Last(), to); ok {
			tests = append(tests, t)
		}
		from, to = from.SinglePred(), from
	}
	return tests
}

// testOf returns what a terminator has shown when it goes to one of its successors.
func testOf(branch *ir.Instr, to *ir.Block) (t test, ok bool) {
	if !branch.IsCondBr() {
		return t, false
	}
	predicate, x, y, ok := match.ICmp(branch.Cond())
	if !ok || !predicate.IsEquality() || ir.IsConstant(x) {
		return t, false
	}
	isEqual := (predicate == ir.IntEQ) == (branch.Succ(0) == to)
	if _, isNumber := y.(*ir.ConstInt); isNumber {
		return test{x, y}, isEqual
	}
	if !x.Type().IsPtr() || !ir.IsZero(y) {
		return t, false // A pointer that equals another may still differ from it in provenance.
	}
	if isEqual {
		return test{x, y}, facts.NullStandsAlone(branch.Func(), x.Type())
	}
	return test{value: x}, true
}

// about returns the test that tells most about argument i of a call, if any tells something new.
func (e edge) about(call *ir.Instr, i int) (best test, ok bool) {
	for _, t := range slices.Backward(e.tests) {
		isNews := t.equals != nil || !ok && !call.HasAttr(ir.Slot(i), ir.AttrNonNull)
		if t.value == call.Arg(i) && isNews {
			best, ok = t, true
		}
	}
	// These arguments must stay the very allocas that they are.
	isTied := call.HasAttr(ir.Slot(i), ir.AttrSwiftError) || call.HasAttr(ir.Slot(i), ir.AttrInAlloca)
	return best, ok && !isTied
}

func (e edge) informs(call *ir.Instr) bool {
	for i := range call.NumArgs() {
		if _, ok := e.about(call, i); ok {
			return true
		}
	}
	return false
}

// specialize puts what is known on the edge into a call that only it leads to.
func (e edge) specialize(call *ir.Instr) {
	for i := range call.NumArgs() {
		switch t, ok := e.about(call, i); {
		case ok && t.equals != nil:
			call.SetOperand(i, t.equals) // The value is the same, so the attributes still hold.
		case ok:
			call.AddAttrs(ir.Slot(i), ir.AttrNonNull.Attr())
		}
	}
}
