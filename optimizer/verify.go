package optimizer

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/verify"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/pass"
)

// VerifyEach is a [Hook] that checks what each pass has changed: that the IR is valid, that the analyses
// that were updated in place equal fresh ones, and that a loop pass has left all loops in form.
func VerifyEach(step *Step, run func()) {
	step.Strict = true
	if step.Unit >= FunctionUnit {
		f := step.Functions[0]
		before := f.Edits()
		if run(); f.Edits() != before {
			verifyFunction(f, step.Run)
			if step.Unit == LoopUnit {
				verifyLoopForms(f, step.Run)
			}
		}
		return
	}
	if run(); step.Unit == ModuleUnit {
		verifyModule(step.Module, step.Run)
	}
	for _, f := range step.Functions {
		if !f.IsDeclaration() {
			verifyFunction(f, step.Run)
		}
	}
}

// verifier is the verify pass, for whichever unit it stands in.
func verifier() body {
	return body{
		module:   verifyModule,
		function: verifyFunction,
		loop:     func(unit *pass.LoopUnit) { verifyFunction(unit.Func, unit.Run) },
		scc: func(unit *pass.SCCUnit) {
			for _, f := range unit.Functions {
				verifyFunction(f, unit.Run)
			}
		},
	}
}

func verifyModule(m *ir.Module, run *pass.Run) {
	if err := verify.ModuleContext(run.Context, m); err != nil {
		run.Poll()
		run.Fail("the module is no longer valid:\n%w", err)
	}
}

func verifyFunction(f *ir.Function, run *pass.Run) {
	if err := verify.Function(f); err != nil {
		run.Fail("the function is no longer valid:\n%w", err)
	}
	if err := compareWithFreshAnalyses(f); err != nil {
		run.Fail("%w", err)
	}
}

// verifyLoopForms looks at the whole function, where the loop manager repairs only what a pass has touched.
func verifyLoopForms(f *ir.Function, run *pass.Run) {
	edits := f.Edits()
	if loopform.Simplify(loops.Of(f).Top(), edit.KeepPhis); f.Edits() != edits {
		run.Fail("a loop is no longer in simplified form")
	}
	if loopform.LCSSA(loops.Of(f).Top()...); f.Edits() != edits {
		run.Fail("a loop is no longer in LCSSA form")
	}
}

func compareWithFreshAnalyses(f *ir.Function) error {
	tree, info := dom.Of(f), loops.Of(f)
	freshTree := dom.Build(f.CFG())
	freshInfo := loops.Build(f.CFG(), freshTree)
	for b := range f.Blocks {
		if tree.Idom(b) != freshTree.Idom(b) {
			return fmt.Errorf("the updated dominator tree is wrong at %%%s", b.Name())
		}
		l, fresh := info.For(b), freshInfo.For(b)
		if (l == nil) != (fresh == nil) ||
			l != nil && (l.Header() != fresh.Header() || b == l.Header() && !slices.Equal(l.Blocks(), fresh.Blocks())) {
			return fmt.Errorf("the updated loop information is wrong at %%%s", b.Name())
		}
	}
	return nil
}
