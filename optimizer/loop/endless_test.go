package loop

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var graphs = flag.Int("graphs", 400, "the number of random graphs")

// TestEndlessRunsSurvive builds graphs without effects, in which some branches promise mustprogress and some do not.
// A run that may go on for ever must still do so after any passes: none may move a promise onto its cycle.
func TestEndlessRunsSurvive(t *testing.T) {
	pipelines := []string{
		"simplifycfg", "simplifycfg<no-keep-loops;hoist-common-insts;sink-common-insts;switch-range-to-icmp>",
		"jump-threading", "loop-simplify", "loop(loop-rotate)", "loop(loop-simplifycfg)",
		"loop(simple-loop-unswitch<nontrivial>)", "loop-unroll<O3>", "gvn", "default<O3>",
	}
	tried := 0
	for seed := range *graphs {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		g, args := randomGraph(random), [graphArgs]int{}
		for i := range args {
			args[i] = random.IntN(graphKeys)
		}
		if !g.mayRunForEver(args) {
			continue
		}
		tried++
		for _, pipeline := range pipelines {
			optimized := optimize(t, g.text(), "-passes="+pipeline, "-verify-each")
			// With constant arguments one cycle is left. If it must make progress, it becomes unreachable.
			caller := fmt.Sprintf("define void @run() {\ncall void @f(i8 %d, i8 %d, i8 %d) alwaysinline\nret void\n}\n",
				args[0], args[1], args[2])
			_, run, _ := strings.Cut(optimize(t, optimized+caller, "-O3"), "@run(")
			if !strings.Contains(run, "br label") {
				t.Errorf("seed %d, %s: the run with %v ends:\n%s\n%s", seed, pipeline, args, g.text(), optimized)
				break
			}
		}
	}
	if tried < *graphs/10 {
		t.Errorf("only %d runs were endless", tried)
	}
}

const (
	graphArgs = 3
	graphKeys = 3 // the values that an argument takes
)

// graph is a function by its blocks. The first is the entry, and the last returns.
type graph []graphBlock

// graphBlock goes to its first successor, unless its argument equals the key of another: key, key + 1 and so on.
type graphBlock struct {
	succs    []int
	arg, key int
	promises bool
}

func randomGraph(random *rand.Rand) graph {
	g := make(graph, 4+random.IntN(5))
	g[0].succs = []int{1}
	for i := 1; i < len(g)-1; i++ {
		b := &g[i]
		b.arg, b.key = random.IntN(graphArgs), random.IntN(graphKeys)
		for range pick(random, 1, 2, 2, 2, 3) {
			b.succs = append(b.succs, pick(random, i+1, 1+random.IntN(i), 1+random.IntN(len(g)-1)))
		}
	}
	for i := range g {
		closesLoop := slices.ContainsFunc(g[i].succs, func(succ int) bool { return g.dominates(succ, i) })
		g[i].promises = closesLoop && random.IntN(2) == 0
	}
	return g
}

// reaches reports whether a path leads from one block to another without passing a third.
func (g graph) reaches(from, to, avoided int) bool {
	seen := []int{from}
	for i := 0; i < len(seen) && from != avoided; i++ {
		for _, succ := range g[seen[i]].succs {
			if succ != avoided && !slices.Contains(seen, succ) {
				seen = append(seen, succ)
			}
		}
	}
	return from != avoided && slices.Contains(seen, to)
}

func (g graph) dominates(a, b int) bool { return !g.reaches(0, b, a) }

// mayRunForEver reports whether the run goes round a cycle that no promise covers. A promise covers the cycles through
// its own branch's back edges, and those that lie wholly within their loops.
func (g graph) mayRunForEver(args [graphArgs]int) bool {
	var path []int
	at := 0
	for ; !slices.Contains(path, at); at = g[at].next(args) {
		if path = append(path, at); at == len(g)-1 {
			return false
		}
	}
	cycle := path[slices.Index(path, at):]
	top := slices.IndexFunc(cycle, func(a int) bool {
		return !slices.ContainsFunc(cycle, func(b int) bool { return !g.dominates(a, b) })
	})
	if top < 0 {
		return false // It is no natural loop, and could become one under any of its branches.
	}
	header, latch := cycle[top], cycle[(top+len(cycle)-1)%len(cycle)]
	for i, b := range g {
		for _, succ := range b.succs {
			closesCycle := i == latch && succ == header
			surrounds := succ != header && g.dominates(succ, header) && g.reaches(header, i, -1)
			if b.promises && g.dominates(succ, i) && (closesCycle || surrounds) {
				return false
			}
		}
	}
	return true
}

func (b graphBlock) next(args [graphArgs]int) int {
	if edge := args[b.arg] - b.key + 1; edge > 0 && edge < len(b.succs) {
		return b.succs[edge]
	}
	return b.succs[0]
}

func (g graph) text() string {
	var text, ids strings.Builder
	text.WriteString("define void @f(i8 noundef %a0, i8 noundef %a1, i8 noundef %a2) {\n")
	for i, b := range g {
		fmt.Fprintf(&text, "b%d:\n  ", i)
		switch len(b.succs) {
		case 0:
			text.WriteString("ret void")
		case 1:
			fmt.Fprintf(&text, "br label %%b%d", b.succs[0])
		case 2:
			fmt.Fprintf(&text, "%%c%d = icmp eq i8 %%a%d, %d\n  br i1 %%c%[1]d, label %%b%[4]d, label %%b%d",
				i, b.arg, b.key, b.succs[1], b.succs[0])
		default:
			fmt.Fprintf(&text, "switch i8 %%a%d, label %%b%d [ i8 %d, label %%b%d i8 %d, label %%b%d ]",
				b.arg, b.succs[0], b.key, b.succs[1], b.key+1, b.succs[2])
		}
		if b.promises {
			fmt.Fprintf(&text, ", !llvm.loop !%d", i)
			fmt.Fprintf(&ids, "!%d = distinct !{!%[1]d, !0}\n", i)
		}
		text.WriteString("\n")
	}
	return text.String() + "}\n!0 = !{!\"llvm.loop.mustprogress\"}\n" + ids.String()
}
