package inline_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/testscript/tool"
)

// Each function calls two others, so the paths through the cycle are too many to spell out.
func TestMutualRecursionGrowsByABoundedAmount(t *testing.T) {
	const functions, mostLinesEach = 32, 500
	var module, out, remarks strings.Builder
	for i := range functions {
		fmt.Fprintf(&module, `define i32 @f%d(i32 %%x) {
  %%done = icmp eq i32 %%x, 0
  br i1 %%done, label %%base, label %%step
base:
  ret i32 0
step:
  %%less = add i32 %%x, -1
  %%first = call i32 @f%d(i32 %%less)
  %%second = call i32 @f%d(i32 %%first)
  ret i32 %%second
}
`, i, (i+1)%functions, (7*i+3)%functions)
	}
	opt.New()(t.Context(), &tool.Call{
		Name: "opt", Args: []string{"-S", "-verify-each", "-passes=inline", "-pass-remarks-missed=inline"},
		Stdin: strings.NewReader(module.String()), Stdout: &out, Stderr: &remarks,
	})
	if lines := strings.Count(out.String(), "\n"); lines == 0 || lines > functions*mostLinesEach {
		t.Errorf("the output has %d lines", lines)
	}
	if !strings.Contains(remarks.String(), "has used up its budget") {
		t.Errorf("no remark names the budget:\n%.500s", &remarks)
	}
}

// The chain ends up in its one root, but no link takes in all that lies below it on the way.
func TestAChainOfOnlyCallsIsCopiedAFewTimes(t *testing.T) {
	const links = 300
	var module, out, remarks strings.Builder
	for i := range links {
		fmt.Fprintf(&module, "define internal void @f%d() {\n call void @work()\n", i)
		fmt.Fprintf(&module, " call void @f%d()\n ret void\n}\n", i+1)
	}
	fmt.Fprintf(&module, "declare void @f%d()\ndeclare void @work()\n", links)
	module.WriteString("define void @root() {\n call void @f0()\n ret void\n}\n")
	opt.New()(t.Context(), &tool.Call{
		Name: "opt", Args: []string{"-S", "-verify-each", "-passes=inline", "-pass-remarks-missed=inline"},
		Stdin: strings.NewReader(module.String()), Stdout: &out, Stderr: &remarks,
	})
	if strings.Count(out.String(), "define") != 1 || strings.Count(out.String(), "call void @work") != links {
		t.Errorf("the chain is not all in its root:\n%.500s", &out)
	}
	if !strings.Contains(remarks.String(), "will be inlined first") {
		t.Errorf("no call has waited:\n%.500s", &remarks)
	}
}
