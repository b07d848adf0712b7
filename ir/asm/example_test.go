package asm_test

import (
	"fmt"
	"os"

	"github.com/lithe/lithe/ir/asm"
)

func ExampleParse() {
	const src = `define i32 @twice(i32 %x) {
  %sum = add i32 %x, %x
  ret i32 %sum
}`
	m, err := asm.Parse("twice.ll", []byte(src), asm.Options{Verify: true})
	if err != nil {
		fmt.Println(err)
		return
	}
	m.Function("twice").Arg(0).SetName("n")
	if err := asm.Print(os.Stdout, m); err != nil {
		fmt.Println(err)
	}
	// Output:
	// ; ModuleID = 'twice.ll'
	// source_filename = "twice.ll"
	//
	// define i32 @twice(i32 %n) {
	//   %sum = add i32 %n, %n
	//   ret i32 %sum
	// }
}

func ExampleError() {
	_, err := asm.Parse("typo.ll", []byte("@count = global i32 1.5"), asm.Options{})
	fmt.Println(err)
	// Output:
	// typo.ll:1:21: error: floating point constant invalid for type
	// @count = global i32 1.5
	//                     ^
}
