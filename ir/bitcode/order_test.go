package bitcode

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir/asm"
)

func TestBodiesThatDependOnEachOtherAreReadInOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(64))
	data, err := os.ReadFile("../../tests/IR/Bitcode/Inputs/llvm22.bc")
	if err != nil {
		t.Fatal(err)
	}
	m, err := readShared("test", data, asm.Options{Verify: true}, 1)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := asm.Print(&text, m); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"ret ptr blockaddress(@target, %block)", "ret void, !type !0", "blockaddress(@other, %block), !type !0",
		`!0 = distinct !DICompositeType(tag: DW_TAG_union_type, name: "first"`,
	} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("%s is not in\n%s", want, &text)
		}
	}
}
