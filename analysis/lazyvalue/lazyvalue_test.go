package lazyvalue

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
)

// chain returns a function in which a test of %x is followed by n blocks, and its last instruction.
func chain(t *testing.T, n int) (*ir.Function, *ir.Instr) {
	t.Helper()
	var text strings.Builder
	text.WriteString("define i8 @f(i8 %x) {\n %c = icmp ult i8 %x, 10\n")
	text.WriteString(" br i1 %c, label %b0, label %out\nout:\n ret i8 0\n")
	for i := range n {
		fmt.Fprintf(&text, "b%d:\n br label %%b%d\n", i, i+1)
	}
	fmt.Fprintf(&text, "b%d:\n ret i8 %%x\n}\n", n)
	m, err := asm.Parse("chain.ll", []byte(text.String()), asm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m.Function("f"), m.Function("f").LastBlock().Last()
}

func TestAQuestionIsBoundedAndBuildsOnEarlierOnes(t *testing.T) {
	f, ret := chain(t, 2*maxSteps)
	x := f.Arg(0)
	if got := New(f).At(x, ret).Range(x.Type()); !got.IsFull() {
		t.Errorf("a walk past the bound gave %v", got)
	}
	a := New(f)
	for b := range f.Blocks {
		a.At(x, b.Last())
	}
	if got := a.At(x, ret).Range(x.Type()).String(); got != "[0,10)" {
		t.Errorf("questions in program order gave %s", got)
	}
}

func TestAnEditIsSeenAtOnceOrByASnapshotOnRetry(t *testing.T) {
	f, ret := chain(t, 1)
	x, out := f.Arg(0), f.Entry().Succ(1)
	out.Last().Erase()
	jump := ir.AtEnd(out).Br(ret.Block())
	a, snapshot := New(f), Snapshot(f)
	snapshot.At(x, ret)
	if got := a.At(x, ret).Range(x.Type()); !got.IsFull() {
		t.Errorf("both arms gave %v", got)
	}
	jump.Erase()
	ir.AtEnd(out).Unreachable()
	snapshot.Retry()
	for _, a := range []*Analysis{a, snapshot} {
		if got := a.At(x, ret).Range(x.Type()).String(); got != "[0,10)" {
			t.Errorf("one arm gave %s", got)
		}
	}
}
