package ir_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/lithe/lithe/ir"
)

// One more field would move every instruction up to the allocator's next size class.
func TestInstructionsStaySmall(t *testing.T) {
	instr, use := reflect.TypeFor[ir.Instr]().Size(), reflect.TypeFor[ir.Use]().Size()
	if instr > 144 || use > 48 {
		t.Errorf("an instruction takes %d bytes and an operand %d", instr, use)
	}
}

func emptyBlock() *ir.Block {
	m := ir.NewModule("test")
	return m.NewFunction("f", m.Context().Func(m.Context().Void(), nil, false)).NewBlock("")
}

func newFence(b *ir.Block) *ir.Instr { return ir.NewInstr(ir.OpFence, b.Func().Context().Void()) }

func TestOrderSurvivesCrowdingAndLongBlocks(t *testing.T) {
	b := emptyBlock()
	for range 1<<18 + 10 { // Enough for the numbers of appended instructions to wrap.
		newFence(b).MoveToEnd(b)
	}
	for in := b.First(); in.Next() != nil; in = in.Next() {
		if !in.ComesBefore(in.Next()) {
			t.Fatal("two neighbours are out of order")
		}
	}
	for range 40 {
		in := newFence(b)
		if in.MoveBefore(b.Last()); !in.Prev().ComesBefore(in) || !in.ComesBefore(b.Last()) {
			t.Fatal("a new instruction is not between its neighbours")
		}
	}
}

func TestOrderSurvivesInsertionsSplitsAndMerges(t *testing.T) {
	random, b := rand.New(rand.NewPCG(1, 2)), emptyBlock()
	instrs := []*ir.Instr{ir.AtEnd(b).Unreachable()}
	for round := range 100 {
		at := instrs[random.IntN(len(instrs))]
		for range random.IntN(200) {
			in := newFence(b)
			in.MoveBefore(at)
			if instrs = append(instrs, in); round%2 == 0 {
				at = in
			}
		}
		if round%10 == 9 {
			at.SplitBefore("").MergeIntoPred()
		}
		for in := b.First(); in.Next() != nil; in = in.Next() {
			if !in.ComesBefore(in.Next()) {
				t.Fatalf("round %d: two neighbours are out of order", round)
			}
		}
	}
}

func TestRecordsKeepTheirOrderAsInstructionsGo(t *testing.T) {
	random, b := rand.New(rand.NewPCG(1, 2)), emptyBlock()
	var instrs []*ir.Instr
	var want []*ir.DebugRecord
	for range 200 {
		in := newFence(b)
		in.MoveToEnd(b)
		instrs = append(instrs, in)
		for range random.IntN(3) {
			want = append(want, &ir.DebugRecord{})
			in.AddDebugRecord(want[len(want)-1])
		}
	}
	for _, i := range random.Perm(len(instrs)) {
		held := instrs[i].DebugRecords()
		asHeld := slices.Clone(held)
		if len(held) > 0 {
			gone := held[random.IntN(len(held))]
			gone.Erase()
			want = slices.DeleteFunc(want, func(r *ir.DebugRecord) bool { return r == gone })
		}
		if instrs[i].Erase(); !slices.Equal(held, asHeld) {
			t.Fatal("an edit has changed a slice that was given out before it")
		}
	}
	last := newFence(b)
	if last.MoveToEnd(b); !slices.Equal(last.DebugRecords(), want) {
		t.Errorf("%d records are left of %d, or they are out of order", len(last.DebugRecords()), len(want))
	}
	if slices.ContainsFunc(want, func(r *ir.DebugRecord) bool { return r.Owner() != last }) {
		t.Error("a record does not know its instruction")
	}
}

func TestNodesAreUniquedByContent(t *testing.T) {
	c := ir.NewContext()
	location := func(line int) *ir.MDNode { return c.Node(ir.DILocation, c.MDInt(uint64(line)), nil, c.Tuple()) }
	var first []*ir.MDNode
	for line := range 1000 {
		first = append(first, location(line))
	}
	for line, n := range first {
		if location(line) != n || c.Node(ir.DILocation, n.Operands()...) != n || n.IntAt(0) != uint64(line) {
			t.Fatalf("the node of line %d is not found again", line)
		}
	}
	if c.Tuple(nil) == c.Tuple() || c.Tuple(nil) != c.Tuple((*ir.MDNode)(nil)) {
		t.Error("a tuple's absent operands must count, however they are spelled")
	}
	late := c.DistinctNode(ir.DILocation)
	last := late.NumOperands() - 1
	if late.SetOperand(last, c.MDInt(7)); last != ir.DILocation.NumFields()-1 || late.IntAt(last) != 7 {
		t.Error("a field that was absent cannot be set")
	}
}
