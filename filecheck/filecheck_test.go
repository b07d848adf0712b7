package filecheck

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lithe/lithe/testscript/tool"
)

func match(t testing.TB, checks, input string, options Options) *Result {
	t.Helper()
	compiled, err := Compile("checks", []byte(checks), options)
	if err != nil {
		t.Fatal(err)
	}
	result, err := compiled.Match(t.Context(), "input", []byte(input))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestFilesAsSaved(t *testing.T) {
	if r := match(t, "\ufeffCHECK:größe\r\nCHECK-NEXT:b", "größe\r\nb",
		Options{MatchFullLines: true, StrictWhitespace: true}); !r.Passed() {
		t.Error(r.Explain(false))
	}
	if got := match(t, "CHECK: {{^}}a", "\ufeffa", Options{}).Explain(false); !strings.Contains(got,
		"byte-order mark") {
		t.Errorf("the cause is not named:\n%s", got)
	}
}

func TestExplanationStaysShort(t *testing.T) {
	input := strings.Repeat(strings.Repeat("word ", 2000)+"\n", 500)
	if got := match(t, "CHECK: word ward", input, Options{}).Explain(false); len(got) > 2500 ||
		!strings.Contains(got, "^^^^") {
		t.Errorf("got %d bytes:\n%.3000s", len(got), got)
	}
}

func TestViewFromEnvironment(t *testing.T) {
	for view, want := range map[string]string{"": "Input was:", "diff": " closest ", "diff-color": "\x1b["} {
		var stderr strings.Builder
		status := Main(t.Context(), &tool.Call{
			Args: []string{"-", "--input-file=filecheck.go"}, Env: []string{"LITHE_FILECHECK_VIEW=" + view},
			Stdin: strings.NewReader("CHECK: package absent"), Stderr: &stderr,
		})
		if status != 1 || !strings.Contains(stderr.String(), want) {
			t.Errorf("view %q: status %d:\n%s", view, status, &stderr)
		}
	}
}

// A large group uses the index, and every level of tracing but the last resumes repeated patterns.
// Neither may change which line a directive takes: the first that is still free.
func TestLargeDAGGroupTakesFirstFreeLines(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var checks, input strings.Builder
	free, values := map[string][]int{}, make([]string, 600)
	for i := range values {
		values[i] = fmt.Sprint(rng.IntN(200))
		free[values[i]] = append(free[values[i]], i+1)
		fmt.Fprintf(&input, "r%d = %s\n", i, values[i])
	}
	rng.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	for _, value := range values {
		fmt.Fprintf(&checks, "CHECK-DAG: {{r[0-9]+}} = %s{{$}}\n", value)
	}
	events := match(t, checks.String(), input.String(), Options{Trace: TraceMatches}).Events
	for i, value := range values {
		if got := events[i].Input.Start().Line; events[i].Outcome != Matched || got != free[value][0] {
			t.Fatalf("directive %d: outcome %d on line %d, want line %d", i+1, events[i].Outcome, got, free[value][0])
		}
		free[value] = free[value][1:]
	}
}

func FuzzChecks(f *testing.F) {
	f.Add("CHECK-LABEL: f\nCHECK: [[V:r[0-9]+]] [[V]]\nCHECK-NOT: {{a|b}}\nCHECK-EMPTY:\n", "f r1 r1\n\n", byte(0))
	f.Add("CHECK-DAG: [[#%#.2x,N:]]\nCHECK-DAG: [[#div(N,2)+@LINE]]\nCHECK-COUNT-2{LITERAL}: [[\n",
		"0x0a 0x07 [[[[", byte(21))
	f.Add("CHECK: a\nCHECK-SAME: [[@LINE+1]] [[U]]\nCHECK-NEXT: b\n", "a\t3\r\nb", byte(42))
	f.Fuzz(func(t *testing.T, text, input string, bits byte) {
		options := Options{
			IgnoreCase: bits&1 != 0, MatchFullLines: bits&2 != 0, StrictWhitespace: bits&4 != 0,
			VariableScope: bits&8 != 0, Trace: Trace(bits >> 4 % 3),
		}
		checks, err := Compile("checks", []byte(text), options)
		if err != nil {
			if !strings.Contains(err.Error(), "error: ") {
				t.Errorf("not a diagnostic: %v", err)
			}
			return
		}
		result, err := checks.Match(t.Context(), "input", []byte(input))
		if err != nil {
			t.Fatal(err)
		}
		var p printer
		p.events(result, true)
		p.dump(result, filterErrors, 1)
		if explained := result.Explain(false); result.Passed() != (explained == "") {
			t.Errorf("passed is %v, but the explanation is %q", result.Passed(), explained)
		}
	})
}

func BenchmarkManyVariables(b *testing.B) {
	const lines = 50_000
	checks, input := []byte("CHECK: f([[V0:%.*]])\n"), []byte("f(%v0)\n")
	for i := range lines {
		checks = fmt.Appendf(checks, "CHECK-NEXT: [[V%d:%%.*]] = mul i64 [[V%d]], 3\n", i+1, i)
		input = fmt.Appendf(input, "  %%v%d = mul i64 %%v%d, 3\n", i+1, i)
	}
	checkText, inputText := string(checks), string(input)
	for b.Loop() {
		if !match(b, checkText, inputText, Options{}).Passed() {
			b.Fatal("failed")
		}
	}
}

func BenchmarkSmallTest(b *testing.B) {
	checks := "; CHECK-LABEL: @f(\n" + strings.Repeat("; CHECK-NEXT:    [[SUM:%.*]] = add i32 [[X:%.*]], 1\n", 20)
	input := "define i32 @f(i32 %x) {\n" + strings.Repeat("  %sum = add i32 %x, 1\n", 20)
	for b.Loop() {
		if !match(b, checks, input, Options{}).Passed() {
			b.Fatal("failed")
		}
	}
}
