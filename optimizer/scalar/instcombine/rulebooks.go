package instcombine

import (
	"embed"
	"sync"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// This file joins the files of identities to the pass.

//go:embed rules/*.rules
var ruleFiles embed.FS

// rulesIn parses a file of identities.
func rulesIn(name string) []*rewrite.Rule {
	source, err := ruleFiles.ReadFile("rules/" + name + ".rules")
	if err != nil {
		panic(err)
	}
	return rewrite.Parse(name+".rules", string(source))
}

// ruleSet is the identities of some files, which are parsed when they are first needed.
type ruleSet struct {
	rules func() []*rewrite.Rule
	book  func() *rewrite.Book
}

func newRuleSet(files ...string) *ruleSet {
	s := new(ruleSet)
	s.rules = sync.OnceValue(func() (all []*rewrite.Rule) {
		for _, name := range files {
			all = append(all, rulesIn(name)...)
		}
		return all
	})
	s.book = sync.OnceValue(func() *rewrite.Book { return rewrite.NewBook(s.rules()...) })
	return s
}

func (s *ruleSet) apply(c *combiner, in *ir.Instr) ir.Value { return c.machine.Apply(s.book(), in) }

// parseRulesAhead lets an idle processor parse the rules while earlier passes run.
var parseRulesAhead = sync.OnceFunc(func() {
	go func() {
		for _, set := range allSteps().ruleSets {
			set.book()
		}
	}()
})

// ruleHost is the combiner as the rule machine sees it.
type ruleHost struct{ c *combiner }

func (h ruleHost) Checkpoint() int                            { return len(h.c.built) }
func (h ruleHost) Rollback(mark int)                          { h.c.rollback(mark) }
func (h ruleHost) SetOperand(in *ir.Instr, i int, v ir.Value) { h.c.setOperand(in, i, v) }
func (h ruleHost) Revisit(in *ir.Instr)                       { h.c.work.add(in) }
func (h ruleHost) Applied(r *rewrite.Rule, _ int)             { h.c.rule = r }
func (h ruleHost) Invert(v ir.Value) ir.Value                 { return h.c.invert(v, true) }
func (h ruleHost) ShouldResize(from, to *ir.Type) bool        { return h.c.shouldResize(from, to) }
func (h ruleHost) Log2(v ir.Value, nonZero bool) ir.Value     { return h.c.log2(v, nonZero) }

func (h ruleHost) CanInvert(v ir.Value) bool {
	free, _ := h.c.canInvert(v, v.HasOneUse())
	return free
}
