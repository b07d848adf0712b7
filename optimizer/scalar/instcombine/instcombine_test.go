package instcombine_test

import (
	"strings"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/optimizer/scalar/instcombine"
	"github.com/lithe/lithe/target"
)

// restless is a target that claims to have changed each of its intrinsics, however often it is asked.
type restless struct{ target.Generic }

func (restless) CombineIntrinsic(call *ir.Instr, _ *ir.Builder) ir.Value { return call }

func combineEndlessly(t *testing.T, params string) (printed string) {
	t.Helper()
	m, err := asm.Parse("f.ll", []byte("define i32 @f() {\n  %id = call i32 @llvm.amdgcn.workitem.id.x()\n  ret i32 %id\n}"), asm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	target.Set(m, restless{})
	var out strings.Builder
	instcombine.New(pass.NewParams(params, pass.Options{}))(m.Function("f"), &pass.Run{Context: t.Context(), Out: &out})
	return out.String()
}

func TestEndlessRewritingIsAnError(t *testing.T) {
	defer func() {
		if problem, ok := recover().(pass.Error); !ok || !strings.Contains(problem.Error(), "rules undo each other at a call") {
			t.Errorf("got %v, want the report of a cycle", problem.Err)
		}
	}()
	combineEndlessly(t, "")
}

func TestEndlessRewritingIsAWarningWhereNoFixpointIsPromised(t *testing.T) {
	const want = "warning: instcombine stopped early in @f: rules undo each other at a call"
	if got := combineEndlessly(t, "no-verify-fixpoint"); !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
