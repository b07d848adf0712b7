package interp_test

import (
	"context"
	"fmt"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/interp"
)

func ExampleMachine_Call() {
	m, err := asm.Parse("average.ll", []byte(`
define i8 @average(i8 %x, i8 %y) {
  %sum = add nuw i8 %x, %y
  %half = lshr i8 %sum, 1
  ret i8 %half
}`), asm.Options{Verify: true})
	if err != nil {
		panic(err)
	}
	show := func(in *ir.Instr, v interp.Value) { fmt.Println(in.Name(), "=", v.Text(in.Type())) }
	machine := interp.New(m, interp.Options{Observe: show})
	for _, x := range []uint64{20, 250} {
		args := []interp.Value{interp.Int(apint.New(8, x)), interp.Int(apint.New(8, 10))}
		if _, err := machine.Call(context.Background(), m.Function("average"), args...); err != nil {
			panic(err)
		}
	}
	// Output:
	// sum = 30
	// half = 15
	// sum = poison
	// half = poison
}
