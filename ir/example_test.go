package ir_test

import (
	"fmt"
	"log"
	"os"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/verify"
)

// Build a module from nothing, check it and print it.
func Example_build() {
	m := ir.NewModule("parity")
	i32 := m.Context().Int(32)
	f := m.NewFunction("parity", m.Context().Func(i32, []*ir.Type{i32}, false))
	f.Arg(0).SetName("x")

	b := ir.AtEnd(f.NewBlock("entry"))
	ones := b.Name("ones").CallIntrinsic(intrinsic.Ctpop, []*ir.Type{i32}, f.Arg(0))
	b.Ret(b.Name("odd").And(ones, ir.Int(i32, 1)))

	if err := verify.Module(m); err != nil {
		log.Fatal(err)
	}
	if err := asm.Print(os.Stdout, m); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ; ModuleID = 'parity'
	// source_filename = "parity"
	//
	// define i32 @parity(i32 %x) {
	// entry:
	//   %ones = call i32 @llvm.ctpop.i32(i32 %x)
	//   %odd = and i32 %ones, 1
	//   ret i32 %odd
	// }
	//
	// ; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
	// declare i32 @llvm.ctpop.i32(i32) #0
	//
	// attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
}

// Parse a module, and turn each unsigned division by a power of two into a shift.
func Example_edit() {
	m, err := asm.Parse("eighth.ll", []byte(`
define i32 @eighth(i32 %x) {
  %q = udiv i32 %x, 8
  ret i32 %q
}`), asm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	f := m.Function("eighth")
	for in := range f.Instrs {
		if !in.Is(ir.OpUDiv) {
			continue
		}
		if divisor, ok := in.Operand(1).(*ir.ConstInt); ok && divisor.Value().IsPowerOf2() {
			shift := ir.Before(in).LShr(in.Operand(0), ir.Int(in.Type(), int64(divisor.Value().Log2())))
			ir.TakeName(shift, in)
			in.ReplaceAndErase(shift)
		}
	}
	fmt.Print(asm.NewPrinter(m).Function(f))
	// Output:
	// define i32 @eighth(i32 %x) {
	//   %q = lshr i32 %x, 3
	//   ret i32 %q
	// }
}

// The verifier shows the instructions at fault.
func Example_verify() {
	m, err := asm.Parse("early.ll", []byte(`
define i32 @early(i32 %x) {
  %b = add i32 %a, 1
  %a = add i32 %x, 1
  ret i32 %b
}`), asm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verify.Module(m))
	// Output:
	// a definition does not dominate its use
	//   %a = add i32 %x, 1
	//   %b = add i32 %a, 1
	// in @early
}
