package opt_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
	"github.com/lithe/lithe/testscript/tool"
)

// unruly is a back end whose passes break the rules.
type unruly struct{}

func (unruly) Target(_, _, _ string) (target.Target, error)     { return nil, nil }
func (unruly) Extend(optimizer.Point, optimizer.Level) []string { return nil }

func (unruly) Passes() []optimizer.Definition {
	define := func(name string, work func(f *ir.Function)) optimizer.Definition {
		return optimizer.Define(name, func(*pass.Params) pass.Function {
			return func(f *ir.Function, _ *pass.Run) { work(f) }
		})
	}
	return []optimizer.Definition{
		define("hold-tree", func(f *ir.Function) {
			tree := dom.Of(f)
			ir.AtEnd(f.NewBlock("extra")).Unreachable()
			tree.Reachable(f.Entry())
		}),
		define("edit-module", func(f *ir.Function) { f.SetLinkage(ir.Internal) }),
		define("drop-terminator", func(f *ir.Function) { f.Entry().Last().Erase() }),
	}
}

func runUnruly(t *testing.T, folder string, args ...string) (status int, stderr string) {
	t.Helper()
	const module = "define void @victim() {\n  %slot = alloca i8\n  ret void\n}\n"
	var messages strings.Builder
	call := &tool.Call{
		Name: "opt", Args: append(args, "-disable-output", "-crash-diagnostics-dir="+folder),
		Stdin: strings.NewReader(module), Stdout: &messages, Stderr: &messages,
	}
	return opt.New(unruly{})(t.Context(), call), messages.String()
}

func TestBrokenRulesNameThePassAndTheFunction(t *testing.T) {
	for name, want := range map[string]string{
		"hold-tree": "pass 'hold-tree' panicked on function @victim: stale dominator tree",
		"edit-module": "pass 'edit-module' panicked on function @victim: " +
			"ir: a function pass may change only the body of its own function",
		"drop-terminator": "pass 'drop-terminator' on function @victim: the function is no longer valid",
	} {
		if status, got := runUnruly(t, t.TempDir(), "-verify-each", "-passes="+name); status == 0 ||
			!strings.Contains(got, want) {
			t.Errorf("%s: exit %d and\n%s\nwant %q", name, status, got, want)
		}
	}
}

func TestPanicLeavesAReproducer(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "it's here")
	if err := os.Mkdir(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	status, messages := runUnruly(t, folder, "-passes=mem2reg,hold-tree")
	saved, _ := filepath.Glob(filepath.Join(folder, "*.ll"))
	if status != tool.Crashed || len(saved) != 1 || !strings.Contains(messages, ` -passes=hold-tree '`) ||
		!strings.Contains(messages, `it'\''s here`) {
		t.Fatalf("exit %d, saved %v, said:\n%s", status, saved, messages)
	}
	if text, _ := os.ReadFile(saved[0]); strings.Contains(string(text), "alloca") ||
		strings.Contains(string(text), "extra") {
		t.Errorf("the reproducer is not the module from just before the pass:\n%s", text)
	}
	if status, _ := runUnruly(t, folder, "-passes=hold-tree", saved[0]); status != tool.Crashed {
		t.Errorf("the reproducer exits with %d", status)
	}
}
