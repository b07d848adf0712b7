package verify_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/verify"
)

const sound = `
@g = global i8 0
declare void @take(i8)
define i8 @other(i8 %y) {
  %foreign = add i8 %y, 1
  ret i8 %foreign
}
define i8 @f(i8 %x, i1 %c) {
entry:
  %sum = add i8 %x, 1
  %old = load i8, ptr @g
  %wide = zext i8 %sum to i16
  call void @take(i8 %old)
  br i1 %c, label %exit, label %exit
exit:
  ret i8 %sum
}`

// The readers refuse these faults themselves, so only a pass can make them.
func TestFaultsThatOnlyEditsMake(t *testing.T) {
	var m *ir.Module
	var sum, load, wide, call, branch *ir.Instr
	other := func() *ir.Function { return m.Function("other") }
	for want, spoil := range map[string]func(){
		"both operands must have the type":     func() { sum.SetOperand(1, m.Context().I32(1)) },
		"is in another function":               func() { sum.SetOperand(0, other().Entry().First()) },
		"an argument of another function":      func() { sum.SetOperand(0, other().Arg(0)) },
		"an operand is missing":                func() { sum.SetOperand(0, nil) },
		"used by an instruction that is in no": func() { ir.NewInstr(ir.OpFreeze, sum.Type(), sum) },
		"zext cannot convert i8 to i8":         func() { wide.MutateType(sum.Type()) },
		"a global that was erased":             func() { m.EraseGlobals(m.Variable("g")) },
		"only an atomic access has":            func() { load.SetSyncScope("agent") },
		"a load cannot be release":             func() { load.SetOrdering(ir.Release) },
		"argument 1 must have type i8":         func() { call.SetOperand(0, wide) },
		"the condition must be i1":             func() { branch.SetOperand(0, sum) },
		"does not end in a terminator":         func() { call.MoveAfter(branch) },
		"a block of its own function":          func() { branch.SetSucc(0, other().NewUnplacedBlock("")) },
		"a terminator must be last":            func() { ir.Before(call).Ret(sum) },
	} {
		var err error
		if m, err = asm.Parse("sound.ll", []byte(sound), asm.Options{Verify: true}); err != nil {
			t.Fatal(err)
		}
		f := m.Function("f")
		sum, branch = f.Entry().First(), f.Entry().Last()
		load, wide, call = sum.Next(), sum.Next().Next(), branch.Prev()
		spoil()
		var fault *verify.Error
		if err := verify.Function(f); !errors.As(err, &fault) || !strings.Contains(fault.Message, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
