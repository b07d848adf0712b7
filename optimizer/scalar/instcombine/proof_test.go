package instcombine

import (
	"cmp"
	"flag"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove"
	"github.com/lithe/lithe/ir/verify"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// This file proves the rules. docs/rules.md says how to run it, and what a proof covers.

var (
	proofWidths    = flag.String("widths", defaultWidth, "the widths of integers, separated by commas")
	proofInstances = flag.Int("instances", 1, "the instances to prove for each result of a rule, width and shape")
	proofWork      = flag.Int("work", 20, "the solver's budget for one instance, in units of a few milliseconds")
	proofSeed      = flag.Uint64("seed", 0, "chooses other instances")
)

const (
	defaultWidth = "4"
	// leastProvedPercent is the share of the rules that must be proved on all their instances, without flags.
	leastProvedPercent = 90
	// trialsPerInstance bounds the search for an instance of a given width and shape, which a rule may not have.
	trialsPerInstance = 60
)

// proofVariants lists scalars, and vectors with poison and undef lanes, at each width.
func proofVariants(t *testing.T) (variants []rewrite.Variant) {
	for word := range strings.SplitSeq(*proofWidths, ",") {
		width, err := strconv.Atoi(word)
		if err != nil {
			t.Fatalf("-widths: %v", err)
		}
		variants = append(variants,
			rewrite.Variant{Width: width, Lanes: 1}, rewrite.Variant{Width: width, Lanes: 2, Holes: true})
	}
	return variants
}

// ruleProof gathers the verdicts on the instances of one rule.
type ruleProof struct {
	*workbench
	rule *rewrite.Rule
	book *rewrite.Book // with that rule alone, so that its proof does not rest on the steps before it

	seen      map[string]bool // the text of each instance
	instances []int           // by result
	sampled   int             // instances without a proof
	reason    string          // for one of those
	refuted   string          // a counterexample
}

func newRuleProof(w *workbench, r *rewrite.Rule) *ruleProof {
	return &ruleProof{
		workbench: w, rule: r, book: rewrite.NewBook(r),
		seen: map[string]bool{}, instances: make([]int, r.NumResults()),
	}
}

// run proves instances of each variant. For a result that has none then, it takes any instance that it can find.
func (p *ruleProof) run(variants []rewrite.Variant) {
	for _, v := range variants {
		wanted := slices.Repeat([]int{*proofInstances}, len(p.instances))
		p.search(variant{Variant: v}, wanted, trialsPerInstance**proofInstances)
	}
	wanted := make([]int, len(p.instances))
	for i, n := range p.instances {
		wanted[i] = count(n == 0)
	}
	p.search(variant{}, wanted, 2**mostTrials)
	p.search(variant{flushes: true}, wanted, *mostTrials)
}

// sampleFlushing runs a rule of floating point where denormal numbers are flushed. The prover does not know that mode.
func (p *ruleProof) sampleFlushing() {
	usesFloats := func(function string) bool { return strings.Contains(function, "half") }
	if slices.ContainsFunc(slices.Collect(maps.Keys(p.seen)), usesFloats) {
		other := newRuleProof(p.workbench, p.rule)
		wanted := slices.Repeat([]int{*proofInstances}, len(p.instances))
		other.search(variant{rewrite.Variant{Lanes: 1}, true}, wanted, trialsPerInstance**proofInstances)
		p.refuted = cmp.Or(p.refuted, other.refuted)
	}
}

// search draws instances until it has judged as many for each result as are wanted.
func (p *ruleProof) search(v variant, wanted []int, trials int) {
	for trial := 0; trial < trials && slices.Max(wanted) > 0 && p.refuted == ""; trial++ {
		seed := uint64(crc32.ChecksumIEEE([]byte(p.rule.Name))) + *proofSeed<<32 + uint64(trial)
		root := p.instance(p.rule, seed, v)
		if root == nil {
			continue
		}
		after := root.Func()
		if result, applied := p.applyAt(root); applied && wanted[result] > 0 {
			before := p.instance(p.rule, seed, v).Func()
			if source := text(before); !p.seen[source] {
				p.seen[source] = true
				wanted[result]--
				p.instances[result]++
				p.judge(before, after)
			}
			discard(before)
		}
		discard(after)
	}
}

// applyAt tries the rule once, and does with its result what the pass does.
func (p *ruleProof) applyAt(root *ir.Instr) (result int, applied bool) {
	c := p.combiner(root.Func(), func(o outcome) { result = o.result })
	c.numberBlocks()
	c.focus(root)
	v := c.machine.Apply(p.book, root)
	if v != nil {
		c.commit(root, v)
	}
	return result, v != nil
}

func (p *ruleProof) judge(before, after *ir.Function) {
	refute := func(problem any) { p.refuted = fmt.Sprintf("%v\n%s=>\n%s", problem, text(before), text(after)) }
	if err := verify.Function(after); err != nil {
		refute(err)
		return
	}
	switch answer := prove.Functions(p.t.Context(), before, after, prove.Options{Work: *proofWork}); answer.Verdict {
	case prove.Refuted:
		c := answer.Counterexample
		refute(fmt.Sprintf("on %v it %s, and now %s", c.Input, c.Before, c.After))
	case prove.Undecided:
		// The prover has seen a difference for a value that is only partly undef, which it cannot write as an input.
		if strings.HasSuffix(answer.Reason, "undef, for which there is no proof") {
			refute("it may be wrong for undef: read that value through stable")
			return
		}
		p.sampled, p.reason = p.sampled+1, answer.Reason
	}
}

// TestRulesAreProved proves that each result of each rule refines its pattern, and lists the rules that it can only
// sample. There is a subtest for each file of rules.
func TestRulesAreProved(t *testing.T) {
	var mutex sync.Mutex
	var proofs []*ruleProof
	t.Cleanup(func() { reportProofs(t, proofs) })
	byFile := map[string][]*rewrite.Rule{}
	for _, r := range allRules() {
		file, _, _ := strings.Cut(r.Place, ".")
		byFile[file] = append(byFile[file], r)
	}
	for file, rules := range byFile {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			w := newWorkbench(t)
			for _, r := range rules {
				p := newRuleProof(w, r)
				p.run(proofVariants(t))
				if p.sampleFlushing(); p.refuted != "" {
					t.Errorf("%s is wrong: %s", r, p.refuted)
				} else if missing := slices.Index(p.instances, 0); missing >= 0 {
					t.Errorf("%s has no instance for result %d: give it an example", r, missing+1)
				}
				mutex.Lock()
				proofs = append(proofs, p)
				mutex.Unlock()
			}
		})
	}
}

func reportProofs(t *testing.T, proofs []*ruleProof) {
	var sampled []string
	proved, instances, provedInstances := 0, 0, 0
	for _, p := range proofs {
		instances += len(p.seen)
		provedInstances += len(p.seen) - p.sampled - count(p.refuted != "")
		switch {
		case p.sampled > 0:
			sampled = append(sampled, fmt.Sprintf("%s: %d of %d: %s", p.rule, p.sampled, len(p.seen), p.reason))
		case p.refuted == "":
			proved++
		}
	}
	slices.Sort(sampled)
	t.Logf("these rules have instances that are only sampled:\n%s", strings.Join(sampled, "\n"))
	t.Logf("proved: %d of %d rules, %d of %d instances", proved, len(proofs), provedInstances, instances)
	isDefaultRun := len(proofs) == len(allRules()) && *proofWidths == defaultWidth && *proofInstances == 1
	if isDefaultRun && 100*proved < leastProvedPercent*len(proofs) {
		t.Errorf("fewer than %d%% of the rules are proved", leastProvedPercent)
	}
}

func TestWrongRulesAreRefuted(t *testing.T) {
	const wrongRules = `
wrong-value: x s/ 2 => x s>> 1
wrong-flag: (x + y) - y => x +[nsw] y - y
shows-hidden-poison: c ? x : false => c & x
wrong-for-undef: x * x - y * y => (x + y) * (x - y)
wrong-zero: x +. 0.0 => x
`
	w := newWorkbench(t)
	for _, r := range rewrite.Parse("wrong.rules", wrongRules) {
		p := newRuleProof(w, r)
		scalars := variant{Variant: rewrite.Variant{Width: 4, Lanes: 1}}
		if p.search(scalars, []int{8}, trialsPerInstance); p.refuted == "" {
			t.Errorf("%s was not refuted", r)
		}
	}
}
