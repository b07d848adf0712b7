package instcombine

import (
	"flag"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/verify"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

var (
	leastTrials = flag.Int("trials", 8, "the random instances to try for each rule, to look for cycles")
	mostTrials  = flag.Int("most-trials", 3000, "the random instances to try for a rule that has not fired")
)

func allRules() (all []*rewrite.Rule) {
	for _, set := range allSteps().ruleSets {
		all = append(all, set.rules()...)
	}
	return all
}

func TestEveryRuleFileIsUsedAndEveryNameIsUnique(t *testing.T) {
	byName, usedFiles := map[string]*rewrite.Rule{}, map[string]bool{}
	for _, r := range allRules() {
		if other := byName[r.Name]; other != nil {
			t.Errorf("%s has the name of %s", r, other)
		}
		file, _, _ := strings.Cut(r.Place, ":")
		byName[r.Name], usedFiles["rules/"+file] = r, true
	}
	files, err := fs.Glob(ruleFiles, "rules/*")
	if err != nil || len(files) == 0 {
		t.Fatalf("no rule files: %v", err)
	}
	for _, file := range files {
		if !usedFiles[file] {
			t.Errorf("steps.go does not name %s", file)
		}
	}
}

// outcome is one result of one rule.
type outcome struct {
	rule   *rewrite.Rule
	result int
}

// watchingHost tells of each rule that applies.
type watchingHost struct {
	ruleHost
	applied func(outcome)
}

func (h watchingHost) Applied(r *rewrite.Rule, result int) {
	h.ruleHost.Applied(r, result)
	h.applied(outcome{r, result})
}

// workbench builds instances of rules, and runs the pass on them.
type workbench struct {
	t       *testing.T
	reused  *combiner
	modules [2]*ir.Module          // with no native integers, and with the usual ones
	broken  map[*rewrite.Rule]bool // Each is reported once.
}

func newWorkbench(t *testing.T) *workbench {
	w := &workbench{t: t, reused: newCombiner(), broken: map[*rewrite.Rule]bool{}}
	for i, layout := range []string{"", `target datalayout = "n8:16:32:64"`} {
		var err error
		if w.modules[i], err = asm.Parse("instances.ll", []byte(layout), asm.Options{}); err != nil {
			t.Fatal(err)
		}
	}
	return w
}

// variant is the kind of instance to draw.
type variant struct {
	rewrite.Variant
	flushes bool // The function reads and writes denormal numbers as zero.
}

// instance returns the root of a new function, which the caller discards, or nil.
func (w *workbench) instance(r *rewrite.Rule, seed uint64, v variant) *ir.Instr {
	m := w.modules[seed%2]
	ctx := m.Context()
	f := m.NewFunction("", ctx.Func(ctx.Void(), nil, false))
	root, shared := r.Instance(f, seed, v.Variant)
	if root == nil {
		discard(f)
		return nil
	}
	if v.flushes {
		f.AddAttrs(ir.FnSlot, ir.StringAttr("denormal-fp-math", "preserve-sign"))
	}
	for _, v := range shared {
		signature := ctx.Func(ctx.Void(), []*ir.Type{v.Type()}, false)
		use := m.GetOrDeclare("use "+asm.TypeString(v.Type()), signature, func(*ir.Function) {})
		ir.Before(root).Call(use, v)
	}
	return root
}

func discard(f *ir.Function) { f.Module().EraseGlobals(f) }

func text(f *ir.Function) string { return asm.NewPrinter(f.Module()).Function(f) }

func (w *workbench) combiner(f *ir.Function, applied func(outcome)) *combiner {
	c := w.reused
	c.start(f, &pass.Run{Context: w.t.Context(), Strict: true})
	c.machine.Host = watchingHost{ruleHost{c}, applied}
	return c
}

// runPass runs the whole pass on an instance, and checks that it settles on valid IR.
func (w *workbench) runPass(r *rewrite.Rule, seed uint64, applied func(outcome)) {
	if w.broken[r] {
		return
	}
	v := variant{rewrite.Variant{Holes: seed%8 == 0}, seed%7 == 6}
	root := w.instance(r, seed, v)
	if root == nil {
		return
	}
	f := root.Func()
	defer discard(f)
	fail := func(problem any) {
		w.broken[r] = true
		w.t.Errorf("%v\non this instance of %s:\n%s", problem, r, text(w.instance(r, seed, v).Func()))
	}
	defer func() {
		if problem := recover(); problem != nil {
			fail(problem)
		}
	}()
	w.combiner(f, applied).combine(policy{iterations: settlingIterations, untilSettled: true})
	if err := verify.Function(f); err != nil {
		fail(err)
	}
}

// TestEveryRuleFires finds, for each result of each rule, an input on which the whole pass gives it.
// A rule that an earlier step always beats to it is dead, and fails too.
func TestEveryRuleFires(t *testing.T) {
	w, fired := newWorkbench(t), map[outcome]bool{}
	silentResults := func(r *rewrite.Rule) (silent []int) {
		for i := range r.NumResults() {
			if !fired[outcome{r, i}] {
				silent = append(silent, i+1)
			}
		}
		return silent
	}
	rules := allRules()
	for seed := uint64(0); seed < uint64(max(*leastTrials, *mostTrials)) && len(rules) > 0; seed++ {
		for _, r := range rules {
			w.runPass(r, seed, func(o outcome) { fired[o] = true })
		}
		if seed >= uint64(*leastTrials) {
			rules = slices.DeleteFunc(rules, func(r *rewrite.Rule) bool { return silentResults(r) == nil })
		}
	}
	for _, r := range rules {
		if silent := silentResults(r); silent != nil {
			t.Errorf("%s never gave result %v: give it an example, or delete it", r, silent)
		}
	}
}
