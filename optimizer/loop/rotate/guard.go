package rotate

import (
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
)

// rotation copies a header into the preheader, which becomes the guard. The old header becomes the latch.
type rotation struct {
	guard, header, stay, exit *ir.Block
	// first takes the header's values to those of the first iteration.
	first edit.Mapping
}

// rotate returns the loop's new header.
func rotate(l *loops.Loop) *ir.Block {
	r := rotation{guard: l.Preheader(), header: l.Header(), first: edit.Mapping{}}
	r.stay, r.exit = arms(l)
	id, info := l.ID(), loops.Of(l.Func())
	r.leaveAccessGroups(l)
	l.SetID(nil)
	body.ConfineScopes(l, []*ir.Block{r.header})
	leaving := r.exit.PredList()
	guardLeaves := l.Parent() != nil && !l.Parent().Contains(r.exit)
	edit.FoldSinglePredPhis(r.stay)
	r.copyHeader(l, info)
	loopform.Rewrite(l, func() {
		r.branchFromGuard()
		r.repairValues()
		if r.finishGuard() {
			if guardLeaves {
				leaving = slices.Insert(leaving, 0, r.guard)
			}
			r.separateExits(leaving)
		}
		edit.Annotate(r.header.Last(), ir.MDLoop, id)
		edit.MergeIntoPred(r.header)
	})
	return r.stay
}

// copyHeader puts the first iteration of the header, without its branch, at the end of the guard.
func (r *rotation) copyHeader(l *loops.Loop, info *loops.Info) {
	end := r.guard.Last()
	r.leaveScopesOfBody(l)
	var copies, declarations []*ir.Instr
	for in := range r.header.Instrs {
		switch {
		case in.IsPhi():
			r.first[in] = in.IncomingFor(r.guard)
		case in.IsTerminator():
			r.copyRecords(in, end)
		case l.HasInvariantOperands(in) && !in.MayAccessMemory() && edit.CanMove(in):
			// It has one value throughout, so the first iteration's will do for all.
			r.copyRecords(in, end)
			in.MoveBefore(end)
		default:
			r.copyRecords(in, end)
			clone := in.CloneMapped(r.first.Value)
			clone.MoveBefore(end)
			r.first[in] = clone
			if v := simplify.Instruction(clone); v != nil && loopform.CanReplace(info, clone, v) {
				if r.first[in] = v; !clone.MayHaveSideEffects() {
					clone.Erase()
					continue
				}
			}
			clone.SetName(in.Name())
			if copies = append(copies, clone); edit.DeclaredScopes(in) != nil {
				declarations = append(declarations, in)
			}
		}
	}
	r.separateScopes(declarations, copies)
}

func (r *rotation) copyRecords(from, to *ir.Instr) {
	for _, record := range from.DebugRecords() {
		to.AddDebugRecord(record.Clone(r.first.Value))
	}
}

// leaveAccessGroups takes back the promise that the header's accesses carry no dependence from one iteration to the
// next: one on the body of their own iteration is about to cross the back edge. At an invariant address there can be no
// such dependence, since all iterations would have shared it.
func (r *rotation) leaveAccessGroups(l *loops.Loop) {
	hasGroups := l.Option("llvm.loop.parallel_accesses") != nil
	for in := range r.header.Instrs {
		isParallel := hasGroups || in.Metadata(ir.MDParallelLoopAccess) != nil
		if isParallel && (in.Pointer() == nil || !l.IsInvariant(in.Pointer())) {
			edit.Forget(in, edit.ParallelAccess)
		}
	}
}

// leaveScopesOfBody takes the header's accesses out of the alias scopes that the rest of the loop declares. Such a
// scope holds within one iteration, and the header is about to join the iteration before its own.
func (r *rotation) leaveScopesOfBody(l *loops.Loop) {
	isScoped := func(in *ir.Instr) bool {
		return in.Metadata(ir.MDAliasScope) != nil || in.Metadata(ir.MDNoAlias) != nil
	}
	if !body.Has([]*ir.Block{r.header}, isScoped) {
		return
	}
	var declared []ir.Metadata
	for in := range l.Instrs {
		if in.Block() != r.header {
			declared = append(declared, edit.DeclaredScopes(in).Operands()...)
		}
	}
	for in := range r.header.Instrs {
		if body.MentionsScope(in, declared) {
			edit.LeaveRound(in)
		}
	}
}

// separateScopes gives the guard, the body and the new latch alias scopes of their own: the latch now
// belongs to the next iteration of the source's loop.
func (r *rotation) separateScopes(declarations, copies []*ir.Instr) {
	if len(declarations) == 0 {
		return
	}
	var lists []*ir.MDNode
	start := r.stay.InsertionPoint()
	for _, declaration := range declarations {
		declaration.Clone().MoveBefore(start)
		lists = append(lists, edit.DeclaredScopes(declaration))
	}
	edit.RenewScopes([]*ir.Block{r.header})
	scopes := edit.NewScopeMapping(start.Context(), lists)
	for _, in := range copies {
		scopes.Apply(in)
	}
}

func (r *rotation) branchFromGuard() {
	jump := r.guard.Last()
	r.header.Last().CloneMapped(r.first.Value).MoveBefore(jump)
	records := slices.Clone(jump.DebugRecords())
	for _, record := range records {
		jump.Prev().AddDebugRecord(record)
	}
	jump.Erase()
	r.exit.CopyPhiEdge(r.guard, r.header)
	r.header.RemovePhiEdge(r.guard)
}

// repairValues merges each value of the header with its copy, for the uses that both now reach.
func (r *rotation) repairValues() {
	for in := range r.header.Instrs {
		if !in.HasUses() && len(ir.RecordsOf(in)) == 0 {
			continue
		}
		variable := edit.NewVariable(in.Type(), in.Name())
		variable.Define(r.header, in)
		variable.Define(r.guard, r.first.Value(in))
		for _, use := range slices.Collect(in.Uses()) {
			if user := use.User(); user.IsPhi() || user.Block() != r.header {
				variable.Rewrite(use)
			}
		}
		r.repairRecords(in, variable.Phis)
	}
}

// repairRecords makes no phi of its own, so that debug information changes no code.
func (r *rotation) repairRecords(in *ir.Instr, phis []*ir.Instr) {
	for _, record := range ir.RecordsOf(in) {
		b := record.Owner().Block()
		if b == r.header {
			continue
		}
		var now ir.Value = ir.Poison(in.Type())
		if i := slices.IndexFunc(phis, func(phi *ir.Instr) bool { return phi.Block() == b }); i >= 0 {
			now = phis[i]
		}
		record.MapValues(edit.Mapping{in: now}.Value)
	}
}

// finishGuard gives the loop a preheader again, and reports whether the guard can skip the loop.
func (r *rotation) finishGuard() bool {
	branch := r.guard.Last()
	known, _ := branch.Cond().(*ir.ConstInt)
	skips := known == nil || branch.TargetFor(known) != r.stay
	stayEdge := 0
	if branch.Succ(1) == r.stay {
		stayEdge = 1
	}
	shareWeights(branch, r.header.Last(), stayEdge, skips)
	if skips {
		edit.SplitEdge(branch, stayEdge).SetName(r.stay.Name() + ".lr.ph")
	} else {
		edit.JumpTo(r.guard, r.stay, edit.KeepPhis)
	}
	return skips
}

// separateExits puts a block on each edge from a loop to the exit, which the guard now reaches too.
func (r *rotation) separateExits(leaving []*ir.Block) {
	for _, pred := range leaving {
		for i := range pred.NumSuccs() {
			if term := pred.Last(); pred.Succ(i) == r.exit && edit.IsCritical(term, i) && edit.CanSplitEdge(term, i) {
				loopform.SplitExit(term, i).MoveBefore(r.exit)
			}
		}
	}
}

// shareWeights divides the profile of the old test between the guard and the new latch, so that the body and the
// exit keep their frequencies.
func shareWeights(guard, latch *ir.Instr, stayEdge int, skips bool) {
	const rarely = 128 // A loop that usually repeats is taken to be skipped once in so many times.
	weights := latch.BranchWeights()
	if len(weights) != 2 || weights[0] == 0 || weights[1] == 0 {
		return
	}
	stay, leave, skipped := weights[stayEdge], weights[1-stayEdge], uint64(0)
	switch {
	case !skips:
		stay = max(stay, leave)
	case stay < leave:
		skipped = leave - stay // Most runs are empty, and the others are taken to have one iteration.
	default:
		for skipped = 1; leave < rarely; {
			stay, leave = 2*stay, 2*leave
		}
	}
	entered := leave - skipped
	weights[stayEdge], weights[1-stayEdge] = entered, skipped
	guard.SetBranchWeights(weights)
	weights[stayEdge], weights[1-stayEdge] = stay-entered, entered
	latch.SetBranchWeights(weights)
}
