// Package distribute splits a loop into several over the same rounds, so that the statements on a cycle of memory
// dependences get a loop of their own and the others can be vectorized. It acts on loops that ask for it with
// llvm.loop.distribute.enable, or on all with -enable-loop-distribute.
//
//	for (i = 0; i < n; i++) {              for (i = 0; i < n; i++)
//	    a[i+1] = a[i] * b[i];       =>         a[i+1] = a[i] * b[i];
//	    c[i] = d[i] * e[i];                for (i = 0; i < n; i++)
//	}                                          c[i] = d[i] * e[i];
//
// This is loop distribution as in Allen and Kennedy, "Optimizing Compilers for Modern Architectures", section 6.2, with
// the statements kept in their order. Pairs of accesses that may or may not overlap are checked at run time.
package distribute

import (
	"errors"
	"slices"
	"strconv"

	"github.com/lithe/lithe/analysis/dependence"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
	"github.com/lithe/lithe/optimizer/loop/internal/expand"
	"github.com/lithe/lithe/optimizer/loop/internal/versioning"
	"github.com/lithe/lithe/optimizer/pass"
)

const (
	optionPrefix = "llvm.loop.distribute."
	enableOption = optionPrefix + "enable"
)

// New returns the loop-distribute pass.
func New(params *pass.Params) pass.Loop {
	everywhere := params.Switch("all-loops", "enable-loop-distribute", false, "Also split loops that do not ask for it")
	maxChecks := params.Threshold("max-checks", "runtime-memory-check-threshold", 8,
		"The most run-time checks before one loop")
	return func(unit *pass.LoopUnit) {
		l := unit.Loop()
		isWanted := everywhere && len(l.Children()) == 0 && !l.Enabled("llvm.loop.disable_nonforced")
		if l.Option(enableOption) != nil {
			isWanted = l.Enabled(enableOption)
		}
		if !isWanted {
			return
		}
		parts, checks, err := plan(l, maxChecks)
		if err != nil {
			unit.Remark(pass.Missed, l.Header().Last(), "NotDistributed", "loop not distributed: {Reason}", err.Error())
			return
		}
		unit.Remark(pass.Passed, l.Header().Last(), "Distribute", "distributed loop into {Count} loops",
			strconv.Itoa(len(parts)))
		distribute(version(l, checks), parts)
	}
}

func plan(l *loops.Loop, maxChecks int) ([]*part, *versioning.Checks, error) {
	info, err := dependence.Of(l)
	if err != nil {
		return nil, nil, err
	}
	// Each loop computes for itself the values that it needs, and all must get the same. Two freezes need not.
	if !versioning.CanCopy(l) || body.Has(l.Blocks(), func(in *ir.Instr) bool { return in.Is(ir.OpFreeze) }) {
		return nil, nil, errors.New("an instruction cannot be copied")
	}
	parts := partition(l, info)
	if len(parts) < 2 {
		return nil, nil, errors.New("no cycle of dependences can be set apart")
	}
	checks := versioning.NewChecks(l, info)
	for i, earlier := range parts {
		for _, later := range parts[i+1:] {
			for a, b := range pairsOf(earlier, later) {
				if info.Between(a, b).Kind == dependence.Checkable {
					checks.Add(a, b)
				}
			}
		}
	}
	if checks.Len() > maxChecks || !checks.CanEmit() {
		return nil, nil, errors.New("it needs too many run-time checks, or ones that cannot be made")
	}
	return parts, checks, nil
}

// version returns the loop that runs if the checks pass.
func version(l *loops.Loop, checks *versioning.Checks) *loops.Loop {
	x := expand.New(l.Func())
	conflict := checks.Emit(x)
	if x.Finish(); conflict == nil {
		return l
	}
	l, fallback := versioning.Fork(l, conflict)
	markDone(fallback)
	return l
}

func markDone(l *loops.Loop) {
	c := l.Func().Context()
	l.ReplaceOptions(optionPrefix, c.Tuple(c.MDString(enableOption), ir.MDValueOf(c.False())))
}

// distribute puts a copy of the loop before it for each part but the last, and leaves each loop only its own part.
func distribute(l *loops.Loop, parts []*part) {
	f, header, exit, blocks, top := l.Func(), l.Header(), l.Exits()[0], l.Blocks(), l.Preheader()
	instrs := slices.Collect(l.Instrs)
	copies := make([]edit.Mapping, len(parts)) // The last stays empty: that part keeps the original.
	loopform.Rewrite(l, func() {
		preheader := versioning.NewPreheader(header, top)
		for i := range len(parts) - 1 {
			copies[i] = edit.Mapping{exit: preheader}
			suffix := ".part" + strconv.Itoa(i+1)
			clones := copies[i].CloneBlocks(slices.Concat([]*ir.Block{preheader}, blocks), suffix, f, preheader)
			top.Last().ReplaceOperand(preheader, clones[0])
			top = copies[i].Block(blocks[len(blocks)-1]) // the latch, since every path through the body ends there
		}
	})
	for i, p := range parts {
		for _, in := range slices.Backward(instrs) {
			if foreign := copies[i].Value(in).(*ir.Instr); !p.needs[in] {
				if foreign.HasUses() {
					foreign.ReplaceAllUsesWith(ir.Poison(in.Type())) // Its users are foreign too.
				}
				foreign.Erase()
			}
		}
		markDone(loops.Of(f).HeadedBy(copies[i].Block(header)))
	}
}
