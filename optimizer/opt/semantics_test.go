package opt_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/optimizer/opt/faulty"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/testscript/tool"
)

func runFaulty(t *testing.T, args ...string) (status int, stderr string) {
	var log strings.Builder
	call := &tool.Call{Name: "opt", Args: append(args, "-disable-output"), Stdout: &log, Stderr: &log}
	return opt.New(faulty.Backend{})(t.Context(), call), log.String()
}

// Each file has @wrong, where its pass's rewrite is a miscompile, and before it @right, where the same is valid.
func TestWrongRewritesAreCaught(t *testing.T) {
	for _, def := range (faulty.Backend{}).Passes() {
		t.Run(def.Name(), func(t *testing.T) {
			path, passes := filepath.Join("testdata", "wrong", def.Name()+".ll"), "-passes="+def.Name()
			want := "pass '" + def.Name() + "' on function @wrong: @wrong has changed its meaning"
			status, log := runFaulty(t, "-check-semantics", passes, path)
			if status != 1 || !strings.Contains(log, want) {
				t.Errorf("status %d, and no %q in:\n%s", status, want, log)
			}
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			valid := filepath.Join(t.TempDir(), "right.ll")
			right, _, _ := strings.Cut(string(source), "\n; Wrong:")
			if err := os.WriteFile(valid, []byte(right), 0o666); err != nil {
				t.Fatal(err)
			}
			status, log = runFaulty(t, "-check-semantics=verbose", passes, valid)
			if status != 0 || !strings.Contains(log, " 1 checked, 0 could not") {
				t.Errorf("the valid rewrite has status %d:\n%s", status, log)
			}
			if status, log := runFaulty(t, "-check-semantics=prove", passes, valid); status != 0 {
				t.Errorf("the valid rewrite is refuted:\n%s", log)
			}
		})
	}
}

// The rewrite is wrong on one input in four billion, which the code does not mention.
func TestProofBlamesThePassThatSamplingLetsThrough(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rare.ll")
	const source = `define i1 @rare(i32 noundef %x) {
  %hash = mul i32 %x, 1103515245
  %same = icmp eq i32 %hash, 12345678
  %negative = sext i1 %same to i8
  %r = icmp slt i8 %negative, 0
  ret i1 %r
}
`
	if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	const passes = "-passes=dce,sext-to-zext,instsimplify"
	if status, log := runFaulty(t, "-check-semantics", passes, path); status != 0 {
		t.Fatalf("sampling has found it, so this test shows nothing:\n%s", log)
	}
	status, log := runFaulty(t, "-check-semantics=prove", passes, path)
	if status != 1 || !strings.Contains(log, "pass 'sext-to-zext' on function @rare: @rare has changed its meaning") {
		t.Errorf("status %d:\n%s", status, log)
	}
}

// unsampledPasses make wrong changes to functions that sampling passes over.
type unsampledPasses struct{ faulty.Backend }

func (unsampledPasses) Passes() []optimizer.Definition {
	return []optimizer.Definition{
		optimizer.Define("drop-body", func(*pass.Params) pass.Module {
			return func(m *ir.Module, _ *pass.Run) { m.Function("caller").DeleteBody() }
		}),
		optimizer.Define("drop-add", func(*pass.Params) pass.SCC {
			return func(unit *pass.SCCUnit) {
				for _, f := range unit.Functions {
					for in := range f.Instrs {
						if in.Is(ir.OpAdd) {
							in.ReplaceAndErase(in.Operand(0))
						}
					}
				}
			}
		}),
	}
}

func TestWhatIsNotSampledIsNotCountedAsProved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cycle.ll")
	const source = `define i32 @caller(i32 noundef %x) {
  %r = call i32 @callee(i32 %x)
  %same = add i32 %r, 0
  ret i32 %same
}
define internal i32 @callee(i32 noundef %x) {
  %hash = mul i32 %x, 1103515245
  %isRare = icmp eq i32 %hash, 12345678
  br i1 %isRare, label %rare, label %usual
rare:
  %r = call i32 @caller(i32 0)
  %more = add i32 %r, 1
  ret i32 %more
usual:
  ret i32 0
}
`
	if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"drop-body": "@caller was not checked after drop-body: the new module does not define it",
		"drop-add":  "@caller was only sampled after drop-add: it may depend on @callee, which is not proved",
	} {
		var log strings.Builder
		args := []string{"-check-semantics=prove,verbose", "-passes=" + name, "-disable-output", path}
		opt.New(unsampledPasses{})(t.Context(), &tool.Call{Name: "opt", Args: args, Stdout: &log, Stderr: &log})
		if !strings.Contains(log.String(), want) {
			t.Errorf("no %q in:\n%s", want, &log)
		}
	}
}
