package optimizer_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/optimizer"
)

// manyFunctions returns a module whose functions all make passes declare intrinsics and add tables and strings.
func manyFunctions() string {
	var text strings.Builder
	text.WriteString("target triple = \"x86_64-unknown-linux-gnu\"\ndeclare i32 @printf(ptr, ...)\n")
	for i := range 48 {
		fmt.Fprintf(&text, `
@text%[1]d = private constant [5 x i8] c"%03[1]d\0A\00"
define i%[2]d @f%[1]d(i%[2]d %%x, i%[2]d %%y, i32 %%k, ptr %%p, i64 %%n) {
entry:
  call i32 (ptr, ...) @printf(ptr @text%[1]d)
  br label %%clear
clear:
  %%i = phi i64 [ 0, %%entry ], [ %%next, %%clear ]
  %%at = getelementptr inbounds i8, ptr %%p, i64 %%i
  store i8 0, ptr %%at
  %%next = add nuw i64 %%i, 1
  %%again = icmp ult i64 %%next, %%n
  br i1 %%again, label %%clear, label %%choose
choose:
  switch i32 %%k, label %%end [ i32 0, label %%a  i32 1, label %%b  i32 2, label %%c  i32 3, label %%d ]
a: br label %%end
b: br label %%end
c: br label %%end
d: br label %%end
end:
  %%z = phi i%[2]d [ 1, %%choose ], [ 77, %%a ], [ %[1]d, %%b ], [ 5, %%c ], [ 99, %%d ]
  %%less = icmp slt i%[2]d %%x, %%y
  %%least = select i1 %%less, i%[2]d %%x, i%[2]d %%y
  %%r = xor i%[2]d %%least, %%z
  ret i%[2]d %%r
}
`, i, 32<<(i%2))
	}
	return text.String()
}

func optimizeMany(t *testing.T, config optimizer.Config) string {
	m, err := asm.Parse("many.ll", []byte(manyFunctions()), asm.Options{Verify: true})
	if err != nil {
		t.Fatal(err)
	}
	pipeline, err := new(optimizer.Builder).Parse("default<O3>")
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := pipeline.Run(t.Context(), m, config); err != nil {
		t.Fatal(err)
	}
	if err := asm.Print(&text, m); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// CI also runs this test under the race detector.
func TestFunctionsAreOptimizedAtOnceWithTheSameResult(t *testing.T) {
	// The first function pass waits until a pass starts on another function.
	var mu sync.Mutex
	var first *ir.Function
	var once sync.Once
	overlapped := make(chan struct{})
	rendezvous := func(step *optimizer.Step, run func()) {
		defer run()
		if step.Unit != optimizer.FunctionUnit {
			return
		}
		mu.Lock()
		waits := first == nil
		if waits {
			first = step.Functions[0]
		}
		mu.Unlock()
		if !waits {
			once.Do(func() { close(overlapped) })
			return
		}
		select {
		case <-overlapped:
		case <-time.After(time.Minute):
			t.Error("no two functions were optimized at once")
		}
	}
	want := optimizeMany(t, optimizer.Config{Jobs: 1})
	for _, newcomer := range []string{"@llvm.smin.i64", "@puts"} {
		if !strings.Contains(want, newcomer) {
			t.Errorf("no pass has added %s", newcomer)
		}
	}
	if got := optimizeMany(t, optimizer.Config{Jobs: 8, Hooks: []optimizer.Hook{rendezvous}}); got != want {
		t.Error("eight jobs give another module than one")
	}
}
