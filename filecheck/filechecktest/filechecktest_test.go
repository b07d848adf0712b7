package filechecktest_test

import (
	"fmt"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/filecheck/filechecktest"
)

func TestCommand(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"filecheck": filechecktest.Command},
	})
}

// printingTest stands in for a test's *testing.T.
type printingTest struct{ testing.TB }

func (printingTest) Helper()           {}
func (printingTest) Error(args ...any) { fmt.Print(args...) }

func ExampleCheck() {
	t := printingTest{}
	filechecktest.Check(t, "CHECK: took [[#]] ms", "took 12 ms\n", filecheck.Options{})
	filechecktest.Check(t, "CHECK: took [[#]] ms", "took 12 s\n", filecheck.Options{})
	// Output:
	// checks:1:8: error: CHECK: expected string not found in input
	//    expected  took {{[0-9]+}} ms
	//                              ^^
	//     closest  took 12 s
	//                      ^
	//    searched  lines 1 to 1 of input
	//         > 1 | took 12 s
}
