package opt_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/optimizer/opt/faulty"
	"github.com/lithe/lithe/testscript/tool"
)

func runFaulty(t *testing.T, args ...string) (status int, stderr string) {
	var log strings.Builder
	status = opt.New(faulty.Backend{})(t.Context(), &tool.Call{Name: "opt", Args: append(args, "-disable-output"), Stdout: &log, Stderr: &log})
	return status, log.String()
}

// Each file has @wrong, where its pass's rewrite is a miscompile, and before it @right, where the same rewrite is valid.
func TestWrongRewritesAreCaught(t *testing.T) {
	for _, def := range (faulty.Backend{}).Passes() {
		t.Run(def.Name(), func(t *testing.T) {
			path := filepath.Join("testdata", "wrong", def.Name()+".ll")
			status, log := runFaulty(t, "-check-semantics", "-passes="+def.Name(), path)
			if want := "pass '" + def.Name() + "' on function @wrong: @wrong has changed its meaning"; status != 1 || !strings.Contains(log, want) {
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
			if status, log := runFaulty(t, "-check-semantics=verbose", "-passes="+def.Name(), valid); status != 0 || !strings.Contains(log, " 1 checked, 0 could not") {
				t.Errorf("the valid rewrite has status %d:\n%s", status, log)
			}
		})
	}
}
