package opt

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/optimizer/pass"
)

// statistics are the counts of -stats. No pass keeps any: they come from the IR around each pass and from its remarks.
type statistics map[statistic]int

type statistic struct{ pass, what string }

func (s statistics) remark(passName string, r pass.Remark) {
	if r.Kind == pass.Passed {
		s[statistic{passName, "Number of remarks " + r.Name}]++
	}
}

// size describes what a step works on.
type size struct {
	instrs, blocks, functions int
	edits                     uint64
}

func sizeOf(step *optimizer.Step) (total size) {
	functions := step.Functions
	if step.Unit < optimizer.FunctionUnit {
		functions, total.edits = step.Module.Functions(), step.Module.Edits()
	}
	for _, f := range functions {
		total.add(f)
	}
	return total
}

func (s *size) add(f *ir.Function) {
	s.instrs, s.blocks, s.edits = s.instrs+f.NumInstrs(), s.blocks+f.NumBlocks(), s.edits+f.Edits()
	if !f.IsDeclaration() {
		s.functions++
	}
}

func (s statistics) measure(step *optimizer.Step, run func()) {
	before := sizeOf(step)
	run()
	after := sizeOf(step)
	if after == before {
		return
	}
	s[statistic{step.Pass, "Number of runs that changed the IR"}]++
	s.change(step.Pass, "instructions", after.instrs-before.instrs)
	s.change(step.Pass, "blocks", after.blocks-before.blocks)
	s.change(step.Pass, "functions", after.functions-before.functions)
}

func (s statistics) change(passName, things string, growth int) {
	if growth > 0 {
		s[statistic{passName, "Number of " + things + " added, net"}] += growth
	} else if growth < 0 {
		s[statistic{passName, "Number of " + things + " removed, net"}] -= growth
	}
}

func (s statistics) report(out io.Writer) {
	_, _ = fmt.Fprintln(out, "... Statistics Collected ...")
	byName := func(a, b statistic) int { return cmp.Or(cmp.Compare(a.pass, b.pass), cmp.Compare(a.what, b.what)) }
	for _, key := range slices.SortedFunc(maps.Keys(s), byName) {
		_, _ = fmt.Fprintf(out, "%8d %-24s - %s\n", s[key], key.pass, key.what)
	}
}
