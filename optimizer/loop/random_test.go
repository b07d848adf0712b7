package loop

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var (
	nests    = flag.Int("nests", 100, "the number of random functions")
	runEvery = flag.Int("run-every", 5, "interpret one in so many of them, which is slow")
)

// TestRandomNests runs random sequences of loop passes on random nests of loops. After each pass the IR must be valid,
// the analyses that were updated in place must equal fresh ones, and the interpreter must see the same behaviour.
func TestRandomNests(t *testing.T) {
	passes := []string{
		"loop-rotate", "licm", "loop-rotate,licm", "simple-loop-unswitch<nontrivial>",
		"licm,simple-loop-unswitch<nontrivial>",
		"loop-instsimplify,loop-simplifycfg", "loop-unroll-full", "indvars", "loop-deletion",
	}
	for seed := range *nests {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		source, pipeline := newWriter(random).function(), "mem2reg"
		for range 4 {
			pipeline += pick(random, ",simplifycfg", "", "") + ",loop(" + pick(random, passes...) + ")"
		}
		pipeline += pick(random, ",loop-unroll", ",loop-unroll<runtime;partial;upperbound>")
		args := []string{"-passes=" + pipeline, "-verify-each"}
		if seed%*runEvery == 0 {
			args = append(args, "-check-semantics")
		}
		if optimize(t, source, args...) != optimize(t, source, args[0], "-disable-analysis-cache") {
			t.Fatalf("seed %d, %s: the output depends on the cache:\n%s", seed, args[0], source)
		}
	}
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// writer writes a function whose variables are allocas.
type writer struct {
	random        *rand.Rand
	allocas, text strings.Builder
	names         int
	variables     []string
	// jumps are the blocks that a break or a continue of an enclosing loop goes to.
	jumps []string
}

func newWriter(random *rand.Rand) *writer { return &writer{random: random, jumps: []string{"end"}} }

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.text, format+"\n", args...) }

func (w *writer) name() string {
	w.names++
	return fmt.Sprint("v", w.names)
}

func (w *writer) define(format string, args ...any) string {
	name := "%" + w.name()
	w.line("%s = "+format, append([]any{name}, args...)...)
	return name
}

func (w *writer) variable() string {
	name := "%" + w.name()
	fmt.Fprintf(&w.allocas, "%s = alloca i8\nstore i8 0, ptr %[1]s\n", name)
	w.variables = append(w.variables, name)
	return name
}

func (w *writer) function() string {
	first, second := w.variable(), w.variable()
	w.loop(3)
	w.statements(2)
	w.line("br label %%end\nend:")
	w.line("ret i8 %s", w.define("xor i8 %s, %s", w.define("load i8, ptr %s", first),
		w.define("load i8, ptr %s", second)))
	return "@g = global i8 1\n@h = global [256 x i8] zeroinitializer\n" +
		"define i8 @f(i8 noundef %a, i8 %b, i1 noundef %c, i1 %d) {\n" + w.allocas.String() + w.text.String() + "}\n"
}

func (w *writer) address() string {
	if w.random.IntN(2) == 0 {
		return "@g"
	}
	return w.define("getelementptr i8, ptr @h, i64 %s", w.define("zext i8 %s to i64", w.value(0)))
}

func (w *writer) value(depth int) string {
	switch w.random.IntN(4 + 4*min(depth, 1)) {
	case 0:
		return pick(w.random, "%a", "%b", "0", "1", "3")
	case 1, 2, 3:
		return w.define("load i8, ptr %s", pick(w.random, w.variables...))
	case 4:
		return w.define("load i8, ptr %s", w.address())
	case 5:
		return w.define("select i1 %s, i8 %s, i8 %s", w.condition(), w.value(0), w.value(0))
	}
	return w.define("%s i8 %s, %s", pick(w.random, "add", "add", "add nsw", "sub", "mul", "xor", "udiv"),
		w.value(depth-1), pick(w.random, w.value(0), "%a", "5"))
}

func (w *writer) condition() string {
	switch w.random.IntN(7) {
	case 0, 1:
		return pick(w.random, "%c", "%d")
	case 2:
		return w.define(pick(w.random, "select i1 %s, i1 true, i1 %s", "select i1 %s, i1 %s, i1 false",
			"and i1 %s, %s"), w.condition(), w.condition())
	case 3:
		return w.define("icmp eq i8 %s, 1", w.define("load i8, ptr @g"))
	}
	return w.define("icmp %s i8 %s, %s", pick(w.random, "eq", "ult", "sgt"), w.value(0), pick(w.random, "%a", "0", "2"))
}

func (w *writer) statements(depth int) {
	for range 1 + w.random.IntN(3) {
		switch then, join := w.name(), w.name(); w.random.IntN(4 + 3*min(depth, 1)) {
		case 0, 1:
			w.line("store i8 %s, ptr %s", w.value(2), pick(w.random, w.variables[:2]...))
		case 2:
			w.line("store i8 %s, ptr %s", w.value(1), w.address())
		case 3:
			w.line("br i1 %s, label %%%s, label %%%s\n%[3]s:", w.condition(), pick(w.random, w.jumps...), join)
		case 4:
			w.line("br i1 %s, label %%%s, label %%%s\n%[2]s:", w.condition(), then, join)
			w.statements(depth - 1)
			w.line("br label %%%s\n%[1]s:", join)
		case 5:
			w.line("switch i8 %s, label %%%s [i8 0, label %%%s i8 1, label %%%s i8 2, label %%%s]\n%[3]s:",
				pick(w.random, "%a", "%b"), pick(w.random, join, join, pick(w.random, w.jumps...)), then, join,
				pick(w.random, w.jumps...))
			w.statements(depth - 1)
			w.line("br label %%%s\n%[1]s:", join)
		case 6:
			w.loop(depth)
		}
	}
}

func (w *writer) loop(depth int) {
	counter, top, body, step, after := w.variable(), w.name(), w.name(), w.name(), w.name()
	limit, testFirst := pick(w.random, "1", "3", w.define("and i8 %%a, 15")), w.random.IntN(2) == 0
	test := func(stay string) {
		more := w.define("icmp ult i8 %s, %s", w.define("load i8, ptr %s", counter), limit)
		w.line("br i1 %s, label %%%s, label %%%s", more, stay, after)
	}
	w.line("store i8 0, ptr %s\nbr label %%%s\n%[2]s:", counter, top)
	if testFirst {
		test(body)
		w.line("%s:", body)
	}
	w.jumps = append(w.jumps, step, after)
	w.statements(depth - 1)
	w.jumps = w.jumps[:len(w.jumps)-2]
	w.line("br label %%%s\n%[1]s:", step)
	w.line("store i8 %s, ptr %s", w.define("add nuw i8 %s, 1", w.define("load i8, ptr %s", counter)), counter)
	if testFirst {
		w.line("br label %%%s", top)
	} else {
		test(top)
	}
	w.line("%s:", after)
}
