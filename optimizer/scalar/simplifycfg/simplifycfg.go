// Package simplifycfg simplifies the control-flow graph: it removes unreachable and empty blocks, merges blocks and
// branches, and does if-conversion (small branches become selects) and switch conversion (switches become arithmetic
// or tables).
//
//	br i1 %c, label %then, label %join            %y = add i32 %x, 1
//	then: %y = add i32 %x, 1                =>    %r = select i1 %c, i32 %y, i32 %x
//	join: %r = phi i32 [%y, %then], [%x, ...]
//
// The pass sweeps over the blocks, and applies to each the first local rule that fits, until a sweep changes nothing.
// rules.go has the order of the rules; each other file has one family. The rules and their thresholds aim at the
// canonical forms of LLVM's pass of the same name, which later passes expect.
//
// Two facts of LangRef justify most rules. A branch on undef or poison is undefined behaviour, so a value that was
// branched on may be used any number of times. And a value that was not always branched on may be poison, so it may
// only be selected on, or frozen.
//
// The pass asks for no dominator tree, since nearly every step would make that stale.
package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

type options struct {
	// bonus is the number of instructions that may be copied into a predecessor in order to merge two branches.
	bonus int
	// armBudget and diamondBudget bound the cost of what if-conversion runs always: of one arm, and of both.
	armBudget, diamondBudget int

	forwardSwitchCond, rangeToCompare, switchToArithmetic, switchToTable bool
	keepLoops, hoist, sink, speculate, simplifyBranches                  bool
}

func optionsFrom(p *pass.Params) options {
	// These have one name as a parameter and as a flag.
	threshold := func(name string, value int, help string) int { return p.Threshold(name, name, value, help) }
	option := func(name string, on bool, help string) bool { return p.Switch(name, name, on, help) }
	return options{
		bonus: threshold("bonus-inst-threshold", 1, "Instructions that may be copied in order to merge two branches"),
		armBudget: cost.Basic * threshold("phi-node-folding-threshold", 2,
			"What an arm's one instruction, and its selects, may each cost when it is run always"),
		diamondBudget: cost.Basic * threshold("two-entry-phi-node-folding-threshold", 4,
			"What both arms of a branch may cost together when they become selects"),
		forwardSwitchCond:  option("forward-switch-cond", false, "Give phis a switch's operand instead of its keys"),
		rangeToCompare:     option("switch-range-to-icmp", false, "Turn a switch on one range into a comparison"),
		switchToArithmetic: option("switch-to-arithmetic", false, "Compute the constants that a switch picks"),
		switchToTable:      option("switch-to-lookup", false, "Look up the constants that a switch picks in a table"),
		keepLoops:          option("keep-loops", true, "Keep the empty blocks that shape a loop"),
		hoist:              option("hoist-common-insts", false, "Hoist what all arms of a branch start with"),
		sink:               option("sink-common-insts", false, "Sink what the predecessors of a block end with"),
		speculate:          option("speculate-blocks", true, "Turn small branches into selects"),
		simplifyBranches:   option("simplify-cond-branch", true, "Merge and thread conditional branches"),
	}
}

// New returns the simplifycfg pass.
func New(p *pass.Params) pass.Function {
	o := optionsFrom(p)
	// These two ask for what only a processor with conditional loads, or a known branch penalty, gains from.
	p.Bool("hoist-loads-stores-with-cond-faulting", false)
	p.Bool("speculate-unpredictables", false)
	return func(f *ir.Function, run *pass.Run) {
		s := &simplifier{options: o, function: f, layout: f.Layout(), run: run}
		if f.HasFnAttr(ir.AttrOptForFuzzing) { // A fuzzer is guided by the branches that it reaches.
			s.simplifyBranches, s.speculate = false, false
		}
		s.simplify()
	}
}

type simplifier struct {
	options
	function *ir.Function
	layout   *ir.DataLayout
	run      *pass.Run
	// headers marks, by block ID, the targets of back edges when the pass started.
	headers      []bool
	loopPromises *edit.LoopPromises
	// hasConvergentCalls saves the search for one in the functions that have none.
	hasConvergentCalls bool
	// mostRepeats bounds the sweeps, and the steps on one block within a sweep. Each removes something, so only rules
	// that undo each other can reach it.
	mostRepeats int
}

func (s *simplifier) simplify() {
	f := s.function
	s.hasConvergentCalls = pruneDeadPaths(f)
	mergeExits(f)
	s.survey()
	if !s.sweepUntilSettled() {
		pruneDeadPaths(f) // Blocks that have lost their last edge may use values that are gone.
		s.run.Unsettled("rules undo each other")
	}
}

func (s *simplifier) survey() {
	const spareRepeats = 100
	f := s.function
	s.mostRepeats = spareRepeats + f.NumInstrs()
	if f.NumBlocks() == 1 {
		return // It has no join and no loop.
	}
	s.loopPromises = edit.WatchLoopPromises(f)
	if s.keepLoops || s.hasConvergentCalls {
		s.headers = make([]bool, f.NumBlockIDs())
		for _, header := range f.CFG().BackEdgeTargets() {
			s.headers[header.ID()] = true
		}
	}
}

// sweepUntilSettled reports whether it has reached a state in which no rule fits.
func (s *simplifier) sweepUntilSettled() bool {
	// Where each step opens the way for one in an earlier block, a forward sweep makes one step. So if a few have
	// not been enough, every other one goes backwards.
	const forwardSweeps = 8
	f := s.function
	pruned := f.Edits()
	for round := range s.mostRepeats {
		before := f.Edits()
		sweep := s.sweepForwards
		if round >= forwardSweeps && round%2 == 0 {
			sweep = s.sweepBackwards
		}
		if !sweep() {
			return false
		}
		if f.Edits() == before && before != pruned {
			pruneDeadPaths(f) // A loop may have lost its entry.
			pruned = f.Edits()
		}
		if f.Edits() == before {
			return true
		}
	}
	return false
}

// sweepForwards visits each block, also those that the rules add further on. It returns false if one does not settle.
func (s *simplifier) sweepForwards() bool {
	for b := s.function.Entry(); b != nil; {
		next := b.Next()
		if !s.settle(b) {
			return false
		}
		for b = next; b != nil && b.Erased(); {
			b = b.Next()
		}
	}
	return true
}

func (s *simplifier) sweepBackwards() bool {
	for _, b := range slices.Backward(slices.Collect(s.function.Blocks)) {
		if !s.settle(b) {
			return false
		}
	}
	return true
}

// settle applies rules to b for as long as they give it another terminator, and reports whether that came to an end.
func (s *simplifier) settle(b *ir.Block) bool {
	for range s.mostRepeats {
		s.run.Poll()
		again := !b.Erased() && s.block(b)
		if s.loopPromises.Step(); !again {
			return true
		}
	}
	return false
}

// mayThreadPast reports whether a predecessor of b may take b's decision itself, and so skip it.
func (s *simplifier) mayThreadPast(b *ir.Block) bool {
	isJoin := b.UniquePred() == nil
	return !s.hasConvergentCalls || !isJoin || edit.CanThreadPast(b)
}

func query(at *ir.Instr) facts.Query { return facts.At(at).WithTree(nil) }

// simplified returns an existing value that equals in, or nil.
func simplified(in *ir.Instr) ir.Value {
	if v := simplify.With(query(in)).Instr(in); v != ir.Value(in) {
		return v
	}
	return nil
}
