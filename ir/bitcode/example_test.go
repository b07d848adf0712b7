package bitcode_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/bitcode"
)

func Example() {
	m, err := bitcode.Load("answer.ll", []byte("@answer = constant i32 42"), asm.Options{Verify: true})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := bitcode.Write(&file, m); err != nil {
		log.Fatal(err)
	}
	if m, err = bitcode.Load("answer.bc", file.Bytes(), asm.Options{Verify: true}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(bitcode.Is(file.Bytes()), asm.NewPrinter(m).Value(m.Variable("answer")))
	// Output: true @answer = constant i32 42
}
