// Package analysis_test holds what is true of every analysis.
package analysis_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/cycles"
	"github.com/lithe/lithe/analysis/demandedbits"
	"github.com/lithe/lithe/analysis/dependence"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/frequency"
	"github.com/lithe/lithe/analysis/lazyvalue"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/memssa"
	"github.com/lithe/lithe/analysis/reach"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/analysis/uniformity"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/target"
)

const specimenText = `
target triple = "nvptx64"
define ptx_kernel i32 @f(i32 %same, i1 %c, ptr %out) {
entry:
  %slot = alloca i32
  %other = alloca i32
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %sum = add i32 %same, 1
  %masked = and i32 %sum, 15
  %alias = getelementptr i8, ptr %other, i64 0
  store i32 1, ptr %slot
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %side, label %latch
side:
  br label %latch
latch:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 10
  br i1 %again, label %loop, label %exit
exit:
  %loaded = load i32, ptr %slot
  %result = add i32 %loaded, %masked
  br label %end
end:
  ret i32 %result
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()`

// specimen is a function whose parts can be found by name.
type specimen struct{ *ir.Function }

func parse(t *testing.T, text string) specimen {
	t.Helper()
	m, err := asm.Parse("specimen.ll", []byte(text), asm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	target.Set(m, target.ForTriple(m.Triple()))
	return specimen{m.Definitions()[0]}
}

// reread returns a copy on which no analysis has ever run.
func (s specimen) reread(t *testing.T) specimen {
	t.Helper()
	var text strings.Builder
	if err := asm.Print(&text, s.Module()); err != nil {
		t.Fatal(err)
	}
	return parse(t, text.String())
}

func (s specimen) block(name string) *ir.Block {
	blocks := slices.Collect(s.Blocks)
	return blocks[slices.IndexFunc(blocks, func(b *ir.Block) bool { return b.Name() == name })]
}

func (s specimen) instr(name string) *ir.Instr {
	instrs := slices.Collect(s.Instrs)
	return instrs[slices.IndexFunc(instrs, func(in *ir.Instr) bool { return in.Name() == name })]
}

func (s specimen) setConstant(user string, value int64) {
	in := s.instr(user)
	in.SetOperand(1, ir.Int(in.Operand(1).Type(), value))
}

var edits = map[string]func(s specimen){
	"another mask":     func(s specimen) { s.setConstant("masked", 255) },
	"another bound":    func(s specimen) { s.setConstant("again", 20) },
	"a divergent step": func(s specimen) { s.instr("next").SetOperand(1, s.instr("lane")) },
	"another base":     func(s specimen) { s.instr("alias").SetOperand(0, s.instr("slot")) },
	"a new write": func(s specimen) {
		ir.Before(s.instr("loaded")).Store(s.instr("sum"), s.instr("slot"), 4)
	},
	"a capture":             func(s specimen) { ir.Before(s.instr("next")).Store(s.instr("other"), s.Arg(2), 8) },
	"a way out of the loop": func(s specimen) { s.block("side").Terminator().SetSucc(0, s.block("exit")) },
	"no way round the side": func(s specimen) { s.block("loop").Terminator().SetSucc(1, s.block("side")) },
	"no call":               func(s specimen) { s.instr("lane").Erase() },
	"a split block":         func(s specimen) { s.block("side").Terminator().SplitBefore("rest") },
	"merged blocks":         func(s specimen) { s.block("end").MergeIntoPred() },
}

// question asks one result of an analysis the same thing each time that it is called.
type question func() string

// analyses has, for each package, the ways to compute a result and hold it.
var analyses = map[string][]func(s specimen) question{
	"dom": {
		func(s specimen) question {
			tree := dom.Of(s.Function)
			return func() string { return tree.Idom(s.block("exit")).Name() + tree.Idom(s.block("latch")).Name() }
		},
		func(s specimen) question {
			tree := dom.PostOf(s.Function)
			return func() string { return tree.Idom(s.block("loop")).Name() }
		},
		func(s specimen) question {
			frontiers := dom.FrontiersOf(s.Function)
			return func() string { return frontiers.Of(s.block("side"))[0].Name() }
		},
		func(s specimen) question {
			dependence := dom.ControlDependence(s.Function)
			return func() string { return dependence.Of(s.block("side"))[0].Name() }
		},
	},
	"loops": {func(s specimen) question {
		loop := loops.Of(s.Function).Top()[0]
		return func() string { return fmt.Sprint(loop.Contains(s.block("side")), len(loop.Blocks())) }
	}},
	"cycles": {func(s specimen) question {
		cycle := cycles.Of(s.Function).Top()[0]
		return func() string { return fmt.Sprint(cycle.Contains(s.block("side")), len(cycle.Blocks())) }
	}},
	"reach": {func(s specimen) question {
		paths := reach.Of(s.Function)
		return func() string { return fmt.Sprint(paths.InCycle(s.block("side"))) }
	}},
	"uniformity": {func(s specimen) question {
		lanes := uniformity.Of(s.Function)
		return func() string { return fmt.Sprint(lanes.IsDivergent(s.instr("next"))) }
	}},
	"capture": {func(s specimen) question {
		sites := capture.SitesOf(s.instr("other"))
		return func() string { return fmt.Sprint(sites.Before(s.instr("loaded"), false)) }
	}},
	"alias": {
		func(s specimen) question {
			aa := alias.New(s.Function)
			return func() string { return fmt.Sprint(aa.SameAddress(s.instr("alias"), s.instr("slot"))) }
		},
		func(s specimen) question {
			aa := alias.New(s.Function)
			return func() string { return fmt.Sprint(aa.CapturedBefore(s.instr("other"), s.instr("loaded"), false)) }
		},
	},
	"memssa": {func(s specimen) question {
		graph := memssa.Build(s.Function, alias.New(s.Function))
		return func() string { return graph.ClobberOf(s.instr("loaded")).Writer().Block().Name() }
	}},
	"scev": {
		func(s specimen) question {
			evolution := scev.Of(s.Function)
			return func() string { return fmt.Sprint(evolution.BackedgeCount(loops.Of(s.Function).Top()[0]).Trips()) }
		},
		func(s specimen) question {
			evolution := scev.Of(s.Function)
			return func() string { return fmt.Sprint(evolution.Range(evolution.Of(s.instr("masked")), false)) }
		},
	},
	"lazyvalue": {func(s specimen) question {
		values := lazyvalue.New(s.Function)
		return func() string {
			masked := s.instr("masked")
			return fmt.Sprint(values.At(masked, s.instr("result")).Range(masked.Type()))
		}
	}},
	"demandedbits": {func(s specimen) question {
		demand := demandedbits.Compute(s.Function)
		return func() string { return fmt.Sprint(demand.Bits(s.instr("sum"))) }
	}},
	// The pass that holds this index updates it. It can say that it is stale, and -verify-each asks.
	"callgraph": {func(s specimen) question {
		index := callgraph.Index(s.Module())
		return func() string {
			if index.Outdated() != nil {
				panic(ir.StaleError{Analysis: "call graph"})
			}
			return fmt.Sprint(index.Count(s.Module().Function("llvm.nvvm.read.ptx.sreg.tid.x")))
		}
	}},
	"frequency": {func(s specimen) question {
		estimates := frequency.Of(s.Function)
		return func() string { return fmt.Sprint(estimates.Block(s.block("side"))) }
	}},
	"dependence": {func(s specimen) question {
		if s.block("side").Len() == 1 { // The loop needs an access, unless an earlier question has given it one.
			b := ir.Before(s.block("side").First())
			b.Store(s.instr("i"), b.GEP(s.instr("i").Type(), s.Arg(2), []ir.Value{s.instr("i")}), 4)
		}
		info, err := dependence.Of(loops.Of(s.Function).Top()[0])
		return func() string {
			if err != nil {
				return err.Error()
			}
			return fmt.Sprint(info.Between(info.Accesses[0], info.Accesses[0]))
		}
	}},
	"facts": {func(s specimen) question {
		query := facts.In(s.Function).WithMemo(new(facts.Memo))
		return func() string { return fmt.Sprint(query.Bits(s.instr("masked"))) }
	}},
}

// holdNothing are the packages under analysis/ that have no result to hold.
var holdNothing = []string{
	"cfgtest", "cost", "knownbits", "lattice", "libcalls", "ranges", "simplify",
}

// snapshots are the packages whose result is meant to outlive edits, and which say why it stays true. The pass manager
// alone takes them: see tests/Analysis/GlobalsAA.
var snapshots = []string{"globals"}

// ask returns the answer, unless the analysis refuses to give one.
func (q question) ask() (answer string, refused bool) {
	defer func() {
		cause := recover()
		if _, refused = cause.(ir.StaleError); cause != nil && !refused {
			panic(cause)
		}
	}()
	return q(), false
}

func TestAResultHeldAcrossAnEditIsRightOrRefuses(t *testing.T) {
	for name, ways := range analyses {
		for i, hold := range ways {
			t.Run(fmt.Sprint(name, i), func(t *testing.T) {
				someEditMatters := false
				for what, edit := range edits {
					s := parse(t, specimenText)
					held := hold(s)
					before := held()
					edit(s)
					want := hold(s.reread(t))()
					someEditMatters = someEditMatters || want != before
					if got, refused := held.ask(); !refused && got != want {
						t.Errorf("after %s, the held result says %s, and the truth is %s", what, got, want)
					}
					if got := hold(s)(); got != want {
						t.Errorf("after %s, a new result says %s, and the truth is %s", what, got, want)
					}
				}
				if !someEditMatters {
					t.Error("no edit changes the answer, so this row cannot fail")
				}
			})
		}
	}
}

func TestEveryAnalysisHasARow(t *testing.T) {
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() && analyses[name] == nil && !slices.Contains(slices.Concat(holdNothing, snapshots), name) {
			t.Errorf("analysis/%s is neither in the table nor said to hold nothing", name)
		}
	}
}
