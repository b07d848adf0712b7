package opt

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/internal/cmdline"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/optimizer/pass"
)

type flags struct {
	input, output                      string
	text, disableOutput, disableVerify bool
	force, printVersion, stripDebug    bool

	triple, dataLayout, cpu string
	features                []string

	passes     string
	levels     []optimizer.Level
	options    pass.Options
	aliasOff   alias.Disabled
	simulated  int
	libraryOff libcalls.Disabled
	jobs       int

	namedPasses    []string
	namesGlobalsAA bool

	printPasses, printPipeline    bool
	printBefore, printAfter       []string
	printBeforeAll, printAfterAll bool
	printFunctions                []string
	printChanged                  changeStyle
	verifyEach, noCache           bool
	tracePasses, timePasses       bool
	bisectLimit                   int
	checkSemantics                semanticsMode
	original                      string
	remarks                       remarkFlags
	crashDir                      string
}

func (c *command) parseFlags() (status int, done bool) {
	c.flags = flags{input: "-", output: "-", bisectLimit: noBisection, simulated: scev.DefaultSimulatedIterations}
	set := cmdline.Set{
		Usage:   "[options] [file.ll or file.bc]",
		Summary: "Optimizes or analyzes a module of LLVM IR, as text or bitcode, from a file or standard input.",
		Examples: []string{
			"lithe opt -O3 -S in.ll -o out.ll",
			"lithe opt -passes='sroa,loop(indvars)' -S in.ll",
			"lithe opt -mtriple=amdgcn-amd-amdhsa -passes='print<uniformity>' -disable-output in.ll",
			"lithe opt -O2 -print-changed=diff -filter-print-funcs=main -disable-output in.ll",
		},
	}
	c.declareInput(&set)
	c.declarePipeline(&set)
	c.declarePassInputs(&set)
	c.declarePassShorthands(&set)
	c.declareDebugging(&set)
	c.remarks.declare(&set)
	set.More = func() { c.declareTuning(&set) }
	positional, status, done := set.Parse(c.call.Name, c.call.Args, c.call.ReadFile, c.call.Stdout, c.call.Stderr)
	if done {
		return status, true
	}
	if err := c.settle(positional); err != nil {
		c.call.Say("error: %v", err)
		return 1, true
	}
	return 0, false
}

func (f *flags) declareInput(set *cmdline.Set) {
	set.Bool(&f.text, "S", "Write textual IR instead of bitcode")
	set.Bool(&f.force, "f", "Write bitcode even to a terminal")
	set.Bool(&f.printVersion, "version", "Print the version")
	set.String(&f.output, "o", "file", "Write to a file instead of standard output")
	set.Bool(&f.disableOutput, "disable-output", "Do not write the module")
	set.Bool(&f.disableVerify, "disable-verify", "Do not verify the module before and after the pipeline")
	set.Bool(&f.stripDebug, "strip-debug", "Remove debug information before the pipeline")
	set.String(&f.triple, "mtriple", "triple", "Replace the module's target triple")
	set.String(&f.dataLayout, "data-layout", "layout", "Replace the module's data layout")
	set.String(&f.cpu, "mcpu", "name", "Choose the processor")
	set.CommaList(&f.features, "mattr", "+a,-b", "Switch features of the processor on or off")
}

func (f *flags) declarePipeline(set *cmdline.Set) {
	set.String(&f.passes, "passes", "pipeline", "Run these passes, as in 'sroa,loop(indvars)'").Alias("p")
	for level := optimizer.O0; level <= optimizer.Oz; level++ {
		set.BoolFunc(level.String(), "The same as -passes='default<"+level.String()+">'", func(on bool) {
			if on {
				f.levels = append(f.levels, level)
			}
		})
	}
	set.Int(&f.jobs, "j",
		"Optimize this many functions at once; the output is the same (default: one for each processor)").Prefix()
	set.Func("aa-pipeline", "names",
		"Use only these alias analyses: basic-aa, tbaa, scoped-noalias-aa, globals-aa, amdgpu-aa, or default",
		f.chooseAliasAnalyses)
	set.Func("disable-builtin", "name", "Take this function of the C library for the program's own", f.disableBuiltin)
	set.Bool(&f.libraryOff.All, "disable-simplify-libcalls",
		"Take every function of the C library for the program's own")
	set.Bool(&f.options.Prelink, "amdgpu-prelink",
		"Let amdgpu-simplifylib and amdgpu-usenative call library functions that the module does not define")
	set.Func("amdgpu-use-native", "names", "Make amdgpu-usenative swap these functions, or all, for their native forms",
		func(value string) error {
			f.options.NativeFunctions = append(f.options.NativeFunctions, strings.Split(cmp.Or(value, "all"), ",")...)
			return nil
		}).ValueOptional()
	set.Bool(&f.options.PrintAllAliasInfo, "print-all-alias-modref-info", "Make aa-eval print every query")
	set.Int(&f.simulated, "scalar-evolution-max-iterations",
		"Run at most this many iterations of a loop to count one that has no closed form (default: 100)")
	set.BoolFunc("scalar-evolution-classify-expressions", "With =0, print<scalar-evolution> prints only the loops",
		func(on bool) { f.options.OmitExpressions = !on })
	set.BoolFunc("simplifycfg-require-and-preserve-domtree", "No effect: the analysis cache needs no steering",
		func(bool) {}).Hidden()
}

func (f *flags) declareDebugging(set *cmdline.Set) {
	set.BoolFunc("verify-each", "Verify the IR and the cached analyses after each pass", func(on bool) {
		f.verifyEach = on
	}).
		Alias("verify-dom-info", "verify-loop-info", "verify-loop-lcssa", "verify-memoryssa", "verify-scev")
	set.Func("check-semantics", "prove,verbose",
		"Fail at the first pass that changes what a function does, by sampling or also by proof; "+
			"verbose lists the gaps",
		f.checkSemantics.parse).ValueOptional()
	set.String(&f.original, "refines", "file",
		"Run the exported functions of the result and of this module, and fail if they differ")
	set.Bool(&f.noCache, "disable-analysis-cache",
		"Compute every analysis afresh for each pass; the output is the same")
	set.Bool(&f.printPasses, "print-passes", "List the passes")
	set.Bool(&f.printPipeline, "print-pipeline-passes", "Print the pipeline in full instead of running it")
	set.CommaList(&f.printBefore, "print-before", "passes", "Print the IR before these passes")
	set.CommaList(&f.printAfter, "print-after", "passes", "Print the IR after these passes")
	set.Bool(&f.printBeforeAll, "print-before-all", "Print the IR before every pass")
	set.Bool(&f.printAfterAll, "print-after-all", "Print the IR after every pass")
	set.Func("print-changed", "style",
		"Print the IR after each pass that changes it: quiet, diff, diff-quiet, cdiff (in colour) or cdiff-quiet",
		f.printChanged.parse).ValueOptional()
	set.CommaList(&f.printFunctions, "filter-print-funcs", "names", "Print only these functions")
	set.Bool(&f.tracePasses, "debug-pass-manager", "Name each pass as it runs")
	set.Bool(&f.timePasses, "time-passes", "Report the time that each pass took")
	set.Int(&f.bisectLimit, "opt-bisect-limit",
		"Number the passes as they run, and skip those after this one; -1 skips none")
	set.String(&f.crashDir, "crash-diagnostics-dir", "folder",
		"Save the reproducer of a panic here (default: the temporary folder)")
}

func (f *flags) settle(positional []string) error {
	switch {
	case len(positional) > 1:
		return errors.New("more than one input file: " + strings.Join(positional, " "))
	case len(f.levels) > 1:
		return errors.New("more than one -O level")
	case f.namedPasses != nil && (f.passes != "" || f.levels != nil):
		return errors.New("cannot use -" + f.namedPasses[0] + " beside -passes or -O; name it in -passes")
	case f.namedPasses != nil:
		f.passes = strings.Join(f.namedPasses, ",")
	case len(f.levels) == 1 && f.passes != "":
		return errors.New("cannot use both -O and -passes; write -passes='default<" + f.levels[0].String() + ">,...'")
	case len(f.levels) == 1:
		f.passes = "default<" + f.levels[0].String() + ">"
	}
	if f.namesGlobalsAA && f.passes != "" {
		f.passes = "require<globals-aa>," + f.passes
	}
	if len(positional) == 1 {
		f.input = positional[0]
	}
	for i, feature := range f.features {
		if !strings.HasPrefix(feature, "+") && !strings.HasPrefix(feature, "-") {
			f.features[i] = "+" + feature
		}
	}
	return nil
}

func (f *flags) disableBuiltin(name string) error {
	fn := libcalls.Lookup(name)
	if fn == libcalls.None {
		return errors.New("lithe knows no library function " + strconv.Quote(name))
	}
	f.libraryOff.Funcs = append(f.libraryOff.Funcs, fn)
	return nil
}

func (f *flags) chooseAliasAnalyses(names string) error {
	f.aliasOff = alias.Disabled{Basic: true, Types: true, Scopes: true, AddrSpaces: true, Globals: true}
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == ',' }) {
		switch name {
		case "default":
			f.aliasOff = alias.Disabled{}
		case "basic-aa":
			f.aliasOff.Basic = false
		case "tbaa":
			f.aliasOff.Types = false
		case "scoped-noalias-aa":
			f.aliasOff.Scopes = false
		case "globals-aa":
			f.aliasOff.Globals, f.namesGlobalsAA = false, true
		case "amdgpu-aa":
			f.aliasOff.AddrSpaces = false
		default:
			return errors.New("lithe has no alias analysis " + strconv.Quote(name))
		}
	}
	return nil
}
