package ir_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/verify"
)

const loopText = `
define i32 @f(i32 %x, i1 %c) {
entry:
  %a = add i32 %x, 1
  switch i32 %x, label %loop [ i32 1, label %exit  i32 2, label %exit ]
loop:
  %i = phi i32 [ %a, %entry ], [ %next, %loop ]
  %next = mul i32 %i, %a
  br i1 %c, label %loop, label %exit
exit:
  %r = phi i32 [ %a, %entry ], [ %a, %entry ], [ %next, %loop ]
  ret i32 %r
}`

func parseLoop(t *testing.T) (f *ir.Function, named func(string) *ir.Instr) {
	t.Helper()
	m, err := asm.Parse("test.ll", []byte(loopText), asm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	f = m.Function("f")
	return f, func(name string) *ir.Instr {
		all := slices.Collect(f.Instrs)
		return all[slices.IndexFunc(all, func(in *ir.Instr) bool { return in.Name() == name })]
	}
}

// checkConsistent compares every use list with the operands, and the order of instructions with the text.
func checkConsistent(t *testing.T, f *ir.Function) {
	t.Helper()
	if err := verify.Function(f); err != nil {
		t.Fatalf("%v\n%s", err, asm.NewPrinter(f.Module()).Function(f))
	}
	uses, count := map[ir.Value]int{}, 0
	for in := range f.Instrs {
		count++
		for _, v := range in.Operands {
			uses[v]++
		}
		if next := in.Next(); next != nil && (!in.ComesBefore(next) || next.ComesBefore(in)) {
			t.Fatalf("%%%s is out of order", in.Name())
		}
	}
	for in := range f.Instrs {
		if in.NumUses() != uses[in] || in.Block().NumUses() != uses[in.Block()] {
			t.Fatalf("the use list of %%%s or of its block differs from the operands", in.Name())
		}
		for u := range in.Uses() {
			if u.User().Operand(u.Index()) != in {
				t.Fatalf("a use of %%%s points at another operand", in.Name())
			}
		}
	}
	if count != f.NumInstrs() {
		t.Fatalf("NumInstrs() = %d, want %d", f.NumInstrs(), count)
	}
}

func editAtRandom(r *rand.Rand, f *ir.Function) {
	all := slices.Collect(f.Instrs)
	in := all[r.IntN(len(all))]
	b := in.Block()
	switch choice := r.IntN(6); {
	case choice == 0 && in.Op().IsBinary():
		in.SetOperand(0, ir.Before(in).Name("v").Xor(in.Operand(0), in.Operand(1)))
	case choice == 1 && in.Is(ir.OpXor):
		in.ReplaceAndErase(in.Operand(0))
	case choice == 2 && in.Op().IsBinary():
		in.SwapOperands()
	case choice == 3 && !in.IsPhi():
		in.SplitBefore("tail")
	case choice == 4 && b.SinglePred() != nil && b.SinglePred() != b && b.SinglePred().Terminator().IsJump():
		b.MergeIntoPred()
	case choice == 5 && !b.IsEntry():
		pred := b.FirstUse().User().Block()
		b.CopyPhiEdge(b.JoinEdges([]*ir.Use{b.FirstUse()}, "edge"), pred)
		b.RemovePhiEdge(pred)
	}
	f.Normalize()
}

func TestRandomEditsKeepAFunctionConsistent(t *testing.T) {
	for seed := range uint64(20) {
		f, _ := parseLoop(t)
		r := rand.New(rand.NewPCG(seed, 0))
		for range 150 {
			editAtRandom(r, f)
			checkConsistent(t, f)
		}
		text := asm.NewPrinter(f.Module()).Function(f)
		if _, err := asm.Parse("again.ll", []byte(text), asm.Options{}); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestEditsMakeStampsStale(t *testing.T) {
	for _, test := range []struct {
		name      string
		edit      func(next *ir.Instr)
		body, cfg bool
	}{
		{"same flags", func(in *ir.Instr) { in.SetFlags(in.Flags()) }, false, false},
		{"new flags", func(in *ir.Instr) { in.AddFlags(ir.NSW) }, true, false},
		{"operand", func(in *ir.Instr) { in.SetOperand(1, in.Operand(0)) }, true, false},
		{"edge", func(in *ir.Instr) { in.Next().SetSucc(1, in.Block()) }, true, true},
		{"split", func(in *ir.Instr) { in.SplitBefore("") }, true, true},
	} {
		f, named := parseLoop(t)
		body, cfg := f.Stamp(), f.CFGStamp()
		test.edit(named("next"))
		if body.Fresh() == test.body || cfg.Fresh() == test.cfg {
			t.Errorf("%s: fresh body %v, fresh graph %v", test.name, body.Fresh(), cfg.Fresh())
		}
	}
}

func TestSymbolicUsesFollowEdits(t *testing.T) {
	f, named := parseLoop(t)
	expect := func(when string, want ...*ir.Use) {
		t.Helper()
		if got := f.SymbolicUses(); !slices.Equal(got, want) {
			t.Errorf("%s: got %d uses, want %d in the order of the text", when, len(got), len(want))
		}
	}
	expect("at first")
	second := ir.Before(named("next")).Call(f, f.Arg(0), f.Arg(1))
	first := ir.Before(named("a")).Call(f, f.Arg(0), f.Arg(1))
	const callee = 2
	expect("with two calls", first.Use(callee), second.Use(callee))
	first.SetOperand(callee, ir.Poison(f.Type()))
	expect("with another callee", second.Use(callee))
	second.Erase()
	expect("without the call")
}

func TestErasingAUsedValuePanics(t *testing.T) {
	_, named := parseLoop(t)
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	named("a").Erase()
}

func TestVerifierCatchesWhatOnlyTheAPICanBuild(t *testing.T) {
	for want, edit := range map[string]func(next *ir.Instr){
		"both operands must have the type":   func(in *ir.Instr) { in.SetOperand(1, in.Context().I64(1)) },
		"does not end in a terminator":       func(in *ir.Instr) { in.Next().Erase() },
		"a terminator must be last":          func(in *ir.Instr) { ir.Before(in).Unreachable() },
		"one entry for each edge":            func(in *ir.Instr) { in.Next().SetSucc(1, in.Block()) },
		"an instruction that is in no block": func(in *ir.Instr) { in.Clone() },
	} {
		f, named := parseLoop(t)
		edit(named("next"))
		if err := verify.Function(f); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestIntrinsicsAreDeclaredOnceForTheirTypes(t *testing.T) {
	m := ir.NewModule("test")
	c := m.Context()
	lanes := c.VectorOf(c.Int(8), 4, true)
	first, second := c.NamedStruct(""), c.NamedStruct("")
	for _, test := range []struct {
		id        intrinsic.ID
		overloads []*ir.Type
		want      string
	}{
		{intrinsic.UAddWithOverflow, []*ir.Type{lanes},
			"{ <vscale x 4 x i8>, <vscale x 4 x i1> } " +
				"(<vscale x 4 x i8>, <vscale x 4 x i8>) llvm.uadd.with.overflow.nxv4i8"},
		{intrinsic.Memset, []*ir.Type{c.Ptr(3), c.Int(32)}, "void (ptr addrspace(3), i8, i32, i1) llvm.memset.p3.i32"},
		{intrinsic.IsConstant, []*ir.Type{first}, "i1 (%?) llvm.is.constant.s_s.0"},
		{intrinsic.IsConstant, []*ir.Type{second}, "i1 (%?) llvm.is.constant.s_s.1"},
	} {
		f := m.Intrinsic(test.id, test.overloads...)
		if got := asm.TypeString(f.Signature()) + " " + f.Name(); got != test.want ||
			f != m.Intrinsic(test.id, test.overloads...) {
			t.Errorf("got %s, want one %s", got, test.want)
		}
		if got, ok := ir.IntrinsicOverloads(test.id, f.Signature()); !ok || !slices.Equal(got, test.overloads) {
			t.Errorf("%s does not match its own signature", f.Name())
		}
	}
}

func TestEditsLeaveATrace(t *testing.T) {
	f, named := parseLoop(t)
	log := f.EditLog()
	named("next").AddFlags(ir.NSW)
	named("a").SetFlags(named("a").Flags())
	if log.Next() != named("next") || log.Next() != nil {
		t.Error("only next has been edited, and only once")
	}
}

func TestAssumptionIsNoticedHoweverItArrives(t *testing.T) {
	f, named := parseLoop(t)
	assume := f.Module().Intrinsic(intrinsic.Assume)
	call := ir.Before(named("a")).CallIntrinsic(intrinsic.FakeUse, nil, f.Arg(1))
	if f.MayAssume() {
		t.Fatal("there is no assumption yet")
	}
	if call.SetCalledFunction(assume); !f.MayAssume() {
		t.Error("a changed callee is missed")
	}
	f, named = parseLoop(t)
	if ir.Before(named("a")).CallIntrinsic(intrinsic.Assume, nil, f.Arg(1)); !f.MayAssume() {
		t.Error("a new call is missed")
	}
}

func TestNormalizeForgetsAnErasedAssumption(t *testing.T) {
	f, named := parseLoop(t)
	call := ir.Before(named("a")).CallIntrinsic(intrinsic.Assume, nil, f.Arg(1))
	if f.Normalize(); !f.MayAssume() {
		t.Error("the call is still there")
	}
	call.Erase()
	if f.Normalize(); f.MayAssume() {
		t.Error("the function differs from its text read afresh")
	}
}
