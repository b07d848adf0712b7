package instcombine_test

import (
	"strings"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/verify"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/optimizer/scalar/instcombine"
	"github.com/lithe/lithe/target"
)

// restless is a target that claims to have changed each of its intrinsics, however often it is asked.
type restless struct{ target.Generic }

func (restless) CombineIntrinsic(call *ir.Instr, _ *ir.Builder) ir.Value { return call }

func combineEndlessly(t *testing.T, strict bool) (problem error) {
	t.Helper()
	const source = "define i32 @f() {\n  %id = call i32 @llvm.amdgcn.workitem.id.x()\n  ret i32 %id\n}"
	m, err := asm.Parse("f.ll", []byte(source), asm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	target.Set(m, restless{})
	defer func() {
		if stopped := recover(); stopped != nil {
			problem = stopped.(error)
		}
	}()
	combine := instcombine.New(pass.NewParams("", pass.Options{}))
	combine(m.Function("f"), &pass.Run{Context: t.Context(), Strict: strict})
	return verify.Function(m.Function("f"))
}

func TestEndlessRewritingIsAnErrorOnlyUnderVerifyEach(t *testing.T) {
	const want = "rules undo each other at a call; the last to apply was targetIntrinsic"
	if problem := combineEndlessly(t, true); problem == nil || !strings.Contains(problem.Error(), want) {
		t.Errorf("got %v, want %q", problem, want)
	}
	if problem := combineEndlessly(t, false); problem != nil {
		t.Errorf("got %v, want rewriting to stop with valid IR", problem)
	}
}
