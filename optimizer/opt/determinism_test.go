package opt_test

import (
	"flag"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/target/amdgpu"
	"github.com/lithe/lithe/testscript/tool"
)

var (
	modules = flag.String("modules", "../../tests/Transforms", "the folder of .ll files to optimize")
	seed    = flag.Uint64("seed", 1, "chooses the pipelines")
)

func optimize(t *testing.T, module string, args ...string) (output string, ok bool) {
	var out strings.Builder
	status := opt.New(amdgpu.Backend{})(t.Context(), &tool.Call{
		Name: "opt", Args: append(args, "-S"), Stdin: strings.NewReader(module), Stdout: &out, Stderr: io.Discard,
	})
	return out.String(), status == 0
}

// eachModule passes on every file that is one valid module, as opt prints it.
func eachModule(t *testing.T, check func(path, module string)) {
	count := 0
	err := filepath.WalkDir(*modules, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".ll" {
			return err
		}
		source, err := os.ReadFile(path)
		if module, ok := optimize(t, string(source)); ok {
			count++
			check(path, module)
		}
		return err
	})
	if err != nil || count == 0 {
		t.Fatalf("%d modules were read: %v", count, err)
	}
}

// -disable-analysis-cache also switches off every scheme for skipping work.
func TestOutputDependsOnNeitherJobsNorCaches(t *testing.T) {
	eachModule(t, func(path, module string) {
		want, ok := optimize(t, module, "-O3", "-j1", "-verify-each")
		if !ok {
			t.Errorf("%s: -O3 -verify-each fails", path)
		}
		for _, flag := range []string{"-j8", "-disable-analysis-cache"} {
			if got, _ := optimize(t, module, "-O3", flag); got != want {
				t.Errorf("%s: %s changes the output:\n%s", path, flag, udiff.Unified("want", "got", want, got))
			}
		}
	})
}

// A failure can be reduced to one pass only if -passes=a,b gives what a, printing, reading and b give.
func TestAPassIsAFunctionOfItsInput(t *testing.T) {
	const length = 12
	var names []string
	for _, d := range optimizer.Passes() {
		if d.Transforms() {
			names = append(names, d.Name())
		}
	}
	// These leave the most traces, and the most for other passes to do.
	for range len(names) / 10 {
		names = append(names, "instcombine<no-verify-fixpoint>", "simplifycfg", "sroa", "gvn", "jump-threading")
	}
	random := rand.New(rand.NewPCG(*seed, 0))
	eachModule(t, func(path, module string) {
		var passes []string
		stepwise := module
		for range length {
			name := names[random.IntN(len(names))]
			if next, ok := optimize(t, stepwise, "-passes="+name); ok { // Some passes refuse some input.
				passes, stepwise = append(passes, name), next
			}
		}
		pipeline := strings.Join(passes, ",")
		whole, _ := optimize(t, module, "-passes="+pipeline)
		if whole != stepwise {
			t.Errorf("%s: -passes='%s' differs from one pass at a time:\n%s",
				path, pipeline, udiff.Unified("stepwise", "whole", stepwise, whole))
		}
	})
}
