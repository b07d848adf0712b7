package optimizer

import (
	"fmt"
	"slices"
	"strings"
)

// Level is an optimization level.
type Level uint8

// The levels.
const (
	O0 Level = iota
	O1
	O2
	O3
	Os
	Oz
)

var levelNames = [...]string{"O0", "O1", "O2", "O3", "Os", "Oz"}

// String returns the level as in default<O3>.
func (l Level) String() string { return levelNames[l] }

// levels is a set of levels.
type levels uint8

const (
	onlyO0   levels = 1 << O0
	onlyO1   levels = 1 << O1
	onlyO3   levels = 1 << O3
	forSpeed levels = 1<<O2 | 1<<O3
	fromO2   levels = forSpeed | 1<<Os | 1<<Oz
	every           = fromO2 | onlyO1 // but -O0
)

// row is a pass of the -O pipelines, the opening of a nested pipeline, its ")", or a [Point]. $level stands for the
// level.
type row struct {
	at   levels
	text string
}

// The rows that stand for points.
const (
	peephole       = "$peephole"
	afterCleanup   = "$after-cleanup"
	afterInlining  = "$after-inlining"
	afterScalars   = "$after-scalars"
	afterUnrolling = "$after-unrolling"
	afterIndVars   = "$after-induction-variables"
	pipelineStart  = "$start"
	pipelineEnd    = "$end"
)

var pointRows = [...]string{
	Peephole: peephole, AfterInlining: afterInlining, AfterScalars: afterScalars, AfterUnrolling: afterUnrolling,
	AfterInductionVariables: afterIndVars, PipelineStart: pipelineStart, PipelineEnd: pipelineEnd,
	AfterCleanup: afterCleanup,
}

// The passes that stand in many rows.
const (
	combine = "instcombine<no-verify-fixpoint>"
	tidyCFG = "simplifycfg<switch-range-to-icmp>"
)

// defaultPipeline follows LLVM's order, so that IR reaches each pass in the form that it has there.
//
// It has three runs of instcombine fewer: between the two loop pipelines, at the end of a function's simplification,
// and before the last unrolling. Each costs about a twenty-fifth of the time, and a later run finds what it would have.
var defaultPipeline = [...]row{
	{every | onlyO0, pipelineStart},
	{every | onlyO0, "forceattrs"},
	{every | onlyO0, "function(ee-instrument)"}, // before inlining, so that inlined calls are counted too

	// Clean up what the front end wrote, before anything looks across functions.
	{every, "inferattrs"},
	{every, "coro-early"},
	{every, "function("},
	{every, "lower-expect"}, // before simplifycfg, which reads branch weights
	{every, "simplifycfg"},
	{every, "sroa"},
	{every, "early-cse"},
	{onlyO3, "callsite-splitting"},
	{every, ")"},
	{every | onlyO0, afterCleanup},
	{every, "openmp-opt"},
	{every, "ipsccp"},
	{every, "globalopt"},
	{every, "function("},
	{every, "mem2reg"}, // globalopt has made some globals local
	{every, combine},
	{every, peephole},
	{every, tidyCFG},
	{every, ")"},
	{every | onlyO0, "always-inline"},
	{onlyO0, "coro-cond(coro-early,cgscc(coro-split<no-reuse-storage>),coro-cleanup,globaldce)"},

	// Simplify each function before its callers decide whether to inline it.
	{fromO2, "require<globals-aa>"},
	{every, "cgscc("},
	{every, "devirt<4>("},
	// A body of over about 800 instructions gains little from moving into its only caller, and apart they are optimized
	// in parallel.
	{every, "inline<$level;last-call-bonus=4000>"},
	{every, "function-attrs<skip-non-recursive-function-attrs>"},
	{onlyO3, "argpromotion"},
	{forSpeed, "openmp-opt-cgscc"},
	{every, "function("},
	{every, afterInlining},
	{every, "sroa"},
	{every, "simplifycfg"},
	{every, ")"},
	{every, "function<defer-to-caller;defer-above=400>("},
	{every, "early-cse<memssa>"},
	{fromO2, "speculative-execution<only-if-divergent-target>"},
	{fromO2, "jump-threading"},
	{fromO2, "correlated-propagation"},
	{every, tidyCFG},
	{every, combine},
	{fromO2, "aggressive-instcombine"},
	{forSpeed | onlyO1, "libcalls-shrinkwrap"},
	{every, peephole},
	{fromO2, "tailcallelim"},
	{every, tidyCFG},
	{every, "reassociate"}, // before licm: it groups the invariant operands
	{fromO2, "constraint-elimination"},
	{every, "loop-mssa("},
	{every, "loop-instsimplify"},
	{every, "loop-simplifycfg"},
	{every, "licm<no-allowspeculation>"}, // shrinks the header that rotation copies, without dropping metadata
	{every &^ (1 << Oz), "loop-rotate"},
	{1 << Oz, "loop-rotate<no-header-duplication>"},
	{every, "licm"},
	{every &^ onlyO3, "simple-loop-unswitch"},
	{onlyO3, "simple-loop-unswitch<nontrivial>"},
	{every, ")"},
	{every, tidyCFG},
	{every, "loop("},
	{every, "loop-idiom"},
	{every, "indvars"},
	{every, afterIndVars},
	{fromO2, "extra-simple-loop-unswitch-passes"},
	{every, "loop-deletion"},
	{every, "loop-unroll-full<$level>"},
	{every, ")"},
	{every, "sroa"}, // unrolling has made array indices constant
	{fromO2, "vector-combine"},
	{fromO2, "mldst-motion"},
	{fromO2, "gvn<no-fixpoint>"},
	{onlyO1, "memcpyopt"},
	{every, "sccp"},
	{every, "bdce"},
	{every, combine},
	{every, peephole},
	{fromO2, "jump-threading"},
	{fromO2, "correlated-propagation"},
	{every, "adce"},
	{fromO2, "memcpyopt"},
	{fromO2, "dse"},
	{fromO2, "move-auto-init"},
	{fromO2, "loop-mssa(licm)"},
	{every, "coro-elide"}, // once loads of the handle are forwarded
	{every, afterScalars},
	{onlyO1, tidyCFG},
	{fromO2, "simplifycfg<switch-range-to-icmp;switch-to-arithmetic;hoist-common-insts;sink-common-insts>"},
	{every, ")"},
	{every, "function-attrs"},
	{every, "coro-split"}, // last, so that only what simplification has left goes into the frame
	{every, "coro-annotation-elide"},
	{every, ")"},
	{every, ")"},
	{fromO2, "invalidate<globals-aa>"}, // Outside the walk it would make the functions wait for each other.

	// Drop what inlining has left unused.
	{every, "deadargelim"},
	{every, "coro-cleanup"},
	{every, "globalopt"},
	{every, "globaldce"},
	{every, "elim-avail-extern"},
	{every, "rpo-function-attrs"},

	// Passes that grow code or hide structure come last, where they cannot mislead the inliner.
	{every, "function("},
	{every, "drop-unnecessary-assumes"}, // No caller is left to learn from them.
	{every, "float2int"},
	{every, "lower-constant-intrinsics"},
	{every, "loop("},
	{every &^ (1 << Oz), "loop-rotate"},
	{1 << Oz, "loop-rotate<no-header-duplication>"},
	{every, "loop-deletion<no-count-backedges>"}, // loop-unroll is about to count them
	{every, "loop-distribute"},                   // only where a loop asks for it
	{forSpeed, "loop-load-elim"},
	{every, ")"},
	{every, "infer-alignment"},
	{every, "simplifycfg<forward-switch-cond;switch-range-to-icmp;switch-to-arithmetic;switch-to-lookup;" +
		"no-keep-loops;hoist-common-insts;sink-common-insts>"},
	{every, "vector-combine"},
	{every, "loop-unroll<$level>"},
	{every, "sroa<preserve-cfg>"},
	{every, "infer-alignment"},
	{every, combine},
	{every, "loop-mssa(licm)"}, // instcombine and unrolling leave invariant code in loops
	{every, "alignment-from-assumptions"},
	{every, afterUnrolling},
	{every, "loop-sink"}, // after the last licm, which would undo it
	{every, "instsimplify"},
	{every, "div-rem-pairs"},
	{every, "tailcallelim"},
	{every, "simplifycfg<switch-range-to-icmp;switch-to-arithmetic>"},
	{every, "annotation-remarks"},
	{every, ")"},
	{every | onlyO0, pipelineEnd},
	{every, "globaldce"},
	{every, "constmerge"},
}

func (b *Builder) compileLevel(name string) ([]*stage, error) {
	index := slices.Index(levelNames[:], name)
	if index < 0 {
		return nil, fmt.Errorf("unknown level in 'default<%s>': the levels are %s", name,
			strings.Join(levelNames[:], ", "))
	}
	level := Level(index)
	var words []string
	for _, r := range defaultPipeline {
		switch point := slices.Index(pointRows[:], r.text); {
		case r.at&(1<<level) == 0:
		case point >= 0 && b.Extend != nil:
			words = append(words, b.Extend(Point(point), level)...)
		case point < 0:
			words = append(words, r.text)
		}
	}
	inLevel := *b
	inLevel.Options.InLevel = true
	text := strings.NewReplacer("(,", "(", ",)", ")", "$level", name).Replace(strings.Join(words, ","))
	return inLevel.compileText(text)
}
