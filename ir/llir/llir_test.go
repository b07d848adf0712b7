package llir_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"

	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/llir"
)

func ExampleConvert() {
	source := ir.NewModule()
	counter := ir.NewParam("counter", types.NewPointer(types.I32))
	entry := source.NewFunc("next", types.I32, counter).NewBlock("entry")
	entry.NewRet(entry.NewAdd(entry.NewLoad(types.I32, counter), constant.NewInt(types.I32, 1)))

	m, err := llir.Convert("next.ll", source)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(asm.NewPrinter(m).Function(m.Function("next")))
	// Output:
	// define i32 @next(ptr %counter) {
	// entry:
	//   %0 = load i32, ptr %counter, align 4
	//   %1 = add i32 %0, 1
	//   ret i32 %1
	// }
}

func TestBrokenModulesGiveErrors(t *testing.T) {
	for want, build := range map[string]func(*ir.Block){
		"missing terminator":       func(*ir.Block) {},
		"cannot have predecessors": func(b *ir.Block) { b.NewBr(b) },
		"error:":                   func(b *ir.Block) { b.NewRet(constant.True) },
	} {
		source := ir.NewModule()
		build(source.NewFunc("f", types.Void).NewBlock("entry"))
		if _, err := llir.Convert("broken.ll", source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
