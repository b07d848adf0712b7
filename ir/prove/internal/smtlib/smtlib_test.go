package smtlib

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir/prove/internal/term"
)

// formula is f(x) < sext(x[3:0]) with a select, so that it has each shape of term.
func formula(t *testing.T) (whole, x, fx *term.Term) {
	b := term.NewBuilder(t.Context(), 1000)
	x = b.Var(8, 0)
	fx = b.Apply("f", 8, x)
	return fx.Ult(x.Eq(fx).Ite(x.Not(), x.Trunc(4).SExt(8))), x, fx
}

func TestAFormulaIsWrittenAsOneEquationForEachTerm(t *testing.T) {
	whole, _, _ := formula(t)
	script, _ := write(term.Walk(0, whole))
	for _, want := range []string{
		"(declare-fun f0 ((_ BitVec 8)) (_ BitVec 8))", "(assert (= t2 (f0 t1)))", "(ite (= t1 t2) #b1 #b0)",
		"(bvnot t1)", "((_ extract 3 0) t1)", "((_ sign_extend 4) ", "(ite (bvult t2 ",
		"(check-sat)\n(get-value (t1 t2))",
	} {
		if !strings.Contains(script, want) {
			t.Errorf("there is no %s in:\n%s", want, script)
		}
	}
}

// Only a plain "unsat" may count as a proof.
func TestEachAnswerOfASolverIsUnderstood(t *testing.T) {
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip(err)
	}
	whole, x, fx := formula(t)
	check := func(script string) (*term.Model, error) {
		return Program{Path: shell, Args: []string{"-c", script}}.Check(t.Context(), whole)
	}
	model, err := check("echo sat; echo '((t1 #x0f) (t2 #b00000011))'")
	if err != nil || model.Eval(x).Uint64() != 15 || model.Eval(fx).Uint64() != 3 {
		t.Errorf("the model is misread (%v)", err)
	}
	if model, err := check("echo unsat; echo '(error \"no model\")'; exit 1"); model != nil || err != nil {
		t.Errorf("unsat gives %v, %v", model, err)
	}
	for _, script := range []string{
		"echo unknown", "exit 3", "true", "echo sat; echo '((t1 #x0f))'", "echo '(error \"syntax\")'; echo unsat",
	} {
		if _, err := check(script); err == nil {
			t.Errorf("%s is no error", script)
		}
	}
}
