package dependence_test

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/testscript/tool"
)

var numLoops = flag.Int("loops", 120, "the number of random loops")

// frame is a loop over two pointers into one array, which scalar evolution cannot relate and which may overlap.
const frame = `
@memory = global [64 x i32] [%s]

define i32 @f(i1 %%p, i1 %%q, i1 %%r, i8 %%length) {
entry:
  %%a = select i1 %%p, ptr getelementptr (i32, ptr @memory, i64 16), ptr getelementptr (i32, ptr @memory, i64 18)
  %%near = select i1 %%q, ptr getelementptr (i32, ptr @memory, i64 17), ptr getelementptr (i32, ptr @memory, i64 21)
  %%b = select i1 %%r, ptr %%near, ptr getelementptr (i32, ptr @memory, i64 46)
  %%small = and i8 %%length, 5
  %%n = zext i8 %%small to i64
  br label %%loop
loop:
  %%i = phi i64 [ 0, %%entry ], [ %%next, %%latch ]
  %%v0 = trunc i64 %%i to i32
%s  br label %%latch
latch:
  %%next = add nuw nsw i64 %%i, 1
  %%again = icmp ult i64 %%i, %%n
  br i1 %%again, label %%loop, label %%exit
exit:
  ret i32 %s
}`

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func randomLoop(random *rand.Rand) string {
	var body strings.Builder
	stride, values := pick(random, 4, 4, -4, 8), []string{"%v0"}
	for n := range 3 + random.IntN(4) {
		step, offset := pick(random, stride, stride, stride, stride, stride, 0, 4), stride*random.IntN(3)
		offset += pick(random, 0, 0, 0, 0, 0, 0, 2, 4)
		fmt.Fprintf(&body, "  %%o%d = mul nsw i64 %%i, %d\n  %%x%[1]d = add nsw i64 %%o%[1]d, %[3]d\n", n, step, offset)
		base := pick(random, "%a", "%a", "%b")
		fmt.Fprintf(&body, "  %%p%d = getelementptr inbounds i8, ptr %s, i64 %%x%[1]d\n", n, base)
		store := fmt.Sprintf("  store i32 %s, ptr %%p%d, align 1\n", pick(random, values...), n)
		switch kind := random.IntN(9); {
		case kind < 4 || n == 0:
			fmt.Fprintf(&body, "  %%l%d = load i32, ptr %%p%[1]d, align 1\n  %%w%[1]d = add i32 %%l%[1]d, 100\n", n)
			values = append(values, fmt.Sprint("%w", n))
		case kind < 8:
			body.WriteString(store)
		default:
			fmt.Fprintf(&body, "  %%c%d = trunc i64 %%i to i1\n  br i1 %%c%[1]d, label %%s%[1]d, label %%j%[1]d\n", n)
			fmt.Fprintf(&body, "s%d:\n%s  br label %%j%[1]d\nj%[1]d:\n", n, store)
		}
	}
	var numbers []string
	for n := range 64 {
		numbers = append(numbers, fmt.Sprint("i32 ", 1000+n))
	}
	return fmt.Sprintf(frame, strings.Join(numbers, ", "), body.String(), pick(random, "0", pick(random, values...)))
}

// The passes that rest on dependences must leave what random loops compute as it is.
func TestRandomLoops(t *testing.T) {
	for _, pass := range []string{"loop-load-elim<checks-per-load=4>", "loop-distribute<all-loops>"} {
		changed := 0
		for seed := range *numLoops {
			source := randomLoop(rand.New(rand.NewPCG(uint64(seed), 0)))
			var messages strings.Builder
			status := opt.New()(t.Context(), &tool.Call{
				Name: "opt", Stdin: strings.NewReader(source), Stdout: io.Discard, Stderr: &messages,
				Args: []string{"-passes=" + pass, "-verify-each", "-check-semantics", "-pass-remarks=loop-", "-S"},
			})
			if status != 0 {
				t.Fatalf("seed %d, %s:\n%s\n%s", seed, pass, messages.String(), source)
			}
			if strings.Contains(messages.String(), "remark:") {
				changed++
			}
		}
		if t.Logf("%s has changed %d loops", pass, changed); changed < *numLoops/50 {
			t.Errorf("%s has changed too few loops for this test to tell anything", pass)
		}
	}
}
