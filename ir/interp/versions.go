package interp

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

const (
	// A function gets sampledTrials inputs, after all there are if its arguments have at most exhaustiveBits.
	exhaustiveBits = 10
	sampledTrials  = 192
	// Given arguments are tried a few times, for what undef becomes and what unknown functions return.
	replayTrials = 8
	// It gets fewer once it has used stepBudget steps, or if the first hopelessTrials were all of no use.
	stepBudget     = 100_000
	hopelessTrials = 48
	// One input may take stepsPerTrial steps. A function may be a whole program,
	// so its first run gets stepsPerValue more for each instruction that it can reach.
	stepsPerTrial = 10_000
	stepsPerValue = 100
	// The new code hangs if it takes this much longer than the old.
	slowdown, spareSteps = 50, 100_000

	trialMemory = 4 << 20
	shownNotes  = 12
)

// versions are the two states of one function.
type versions struct {
	before, after *snapshot
	old, now      *function
	// sameVariables says that internal variables keep their meaning, so that they can be compared too.
	sameVariables bool
	// given, if it is set, are the arguments of every trial.
	given []ir.Constant

	gpu         gpuUse
	lanes       int // the work-items of the present trial, or 0 without a launch
	interesting []apint.Int
	size        int64
}

func (v versions) test(ctx context.Context) Verdict {
	if v.survey(); v.gpu.needsLaunch {
		return v.testLaunches(ctx)
	}
	verdict := tally{Verdict: Verdict{Function: v.old.name}}
	all, sampled, steps := v.inputCount(), sampledTrials, int64(0)
	if v.given != nil {
		all, sampled = 0, replayTrials
	}
	for n := 0; n < all+sampled && steps < stepBudget && ctx.Err() == nil; n++ {
		if verdict.Inputs == 0 && n >= all+hopelessTrials {
			break
		}
		w := newWorld(uint64(n), v.interesting)
		r := round{versions: &v, trial: &trial{world: w}, number: n, enumerated: n < all}
		w.wild = w.wild || all > 1 && n >= all && n%2 == 0 // Only poison is left to try.
		if verdict.add(&r, r.run(ctx)); verdict.Difference != nil {
			break
		}
		const leastIfOnlyArguments = 48 // for poison, and for what undef becomes
		usesOnlyArguments := len(w.notes) == 0 && len(w.objects) == 0
		if steps += r.steps; all > 0 && usesOnlyArguments && n >= all+leastIfOnlyArguments {
			break
		}
	}
	return verdict.Verdict
}

// tally is a verdict in the making.
type tally struct {
	Verdict
	reasons map[string]int
}

// add counts a round, whose input was of no use if err is set.
func (t *tally) add(r *round, err error) {
	switch {
	case err != nil:
		if t.reasons == nil {
			t.reasons = map[string]int{}
		}
		if t.reasons[err.Error()]++; t.reasons[err.Error()] > t.reasons[t.Reason] {
			t.Reason = err.Error()
		}
	case r.difference != nil:
		t.Difference = r.difference
	default:
		t.Inputs++
	}
}

// survey finds the constants that inputs should be near, and whether the function needs a launch.
func (v *versions) survey() {
	for _, c := range slices.Concat(v.old.body.constants, v.now.body.constants) {
		for _, part := range append([]ir.Constant{c}, ir.Parts(c)...) {
			switch part := part.(type) {
			case *ir.ConstInt:
				v.interesting = append(v.interesting, part.Value())
			case *ir.ConstFloat:
				v.interesting = append(v.interesting, part.Value().Bits())
			}
		}
	}
	for _, c := range v.before.reach(v.old) {
		f, ok := c.(*ir.Function)
		if !ok {
			continue
		}
		if fn := v.before.function(f); fn.body != nil {
			v.size += int64(fn.body.firstConstant)
		}
	}
	v.gpu.add(v.before, v.old)
	v.gpu.add(v.after, v.now)
}

// inputCount returns how many lists of arguments there are, if they are few, or else 0.
func (v *versions) inputCount() int {
	total := 0
	for _, t := range v.old.signature.Params() {
		if total += t.Bits(); !t.IsInt() || total > exhaustiveBits {
			return 0
		}
	}
	return 1 << total
}

// round is the two runs of one trial.
type round struct {
	*versions
	*trial
	number     int
	enumerated bool
	launch     *trialLaunch // nil for a function that runs as one thread
	args       [][]Value    // by work-item
	steps      int64
	difference *Difference
}

// ending is how a run ended.
type ending struct {
	results []Value // by work-item
	stop    *Stop
	printed string
}

func (r *round) machine(program *snapshot, how choices, maxSteps int64) *Machine {
	r.output.Reset()
	m := newMachine(program, Options{MaxSteps: maxSteps, MaxMemory: trialMemory, Stdout: &r.output})
	if r.launch != nil {
		m.MaxMemory = launchMemory
	}
	m.choices, m.trial, m.random, m.vscale = how, r.trial, rand.New(rand.NewPCG(uint64(r.number), 2)), 1+r.number%2
	return m
}

func (r *round) execute(ctx context.Context, m *Machine, fn *function) (end ending) {
	err := m.protect(ctx, func() {
		m.entry(fn.origin, len(fn.signature.Params()))
		if r.launch != nil {
			end.results = r.runLaunch(m, fn)
			return
		}
		if r.args == nil {
			r.makeArguments(m)
		}
		end.results = []Value{m.returned(m.invoke(fn, r.args[0]))}
	})
	errors.As(err, &end.stop)
	end.printed = r.output.String()
	r.steps += m.steps
	return end
}

// run returns an error if the input is of no use.
func (r *round) run(ctx context.Context) error {
	r.events, r.replayed = make([][]event, max(r.lanes, 1)), make([]int, max(r.lanes, 1))
	r.pureCalls = map[*object]purity{}
	maxSteps := int64(stepsPerTrial)
	if r.launch != nil {
		maxSteps = min(maxSteps*int64(r.lanes), r.launch.maxSteps)
	}
	if r.number == 0 {
		maxSteps += stepsPerValue * r.size
	}
	first := r.machine(r.before, trackAll, maxSteps)
	old := r.execute(ctx, first, r.old)
	if old.stop != nil && old.stop.Cause <= Limit {
		return old.stop
	}
	var final *view
	if err := first.protect(ctx, func() { final = r.finalView(first, old) }); err != nil {
		return err
	}
	r.world.reset()
	second := r.machine(r.after, sample, first.steps*slowdown+spareSteps)
	now := r.execute(ctx, second, r.now)
	hangs := second.steps > second.MaxSteps
	if now.stop != nil && (now.stop.Cause == Unsupported || now.stop.Cause == Limit && !hangs) {
		return now.stop
	}
	if now.stop == nil || now.stop.Cause != diverged {
		err := second.protect(ctx, func() { r.compareEndings(first, second, final, old, now) })
		if r.oldSide == "" && err == nil && first.approximated && r.showsNothing(old) {
			return errors.New("its result is only approximate")
		}
		if r.oldSide == "" {
			return err
		}
	}
	if r.isExcused() {
		return errors.New("its accesses break what their metadata promises")
	}
	if r.launch != nil {
		if err := r.launch.excuse(); err != nil {
			return err
		}
		r.newSide += r.launch.remark()
	}
	r.difference = &Difference{Input: r.describeInput(), Before: r.oldSide, After: r.newSide}
	if now.stop != nil && !hangs {
		r.difference.Instr = now.stop.Instr
	}
	return nil
}

// showsNothing reports whether a run has had no effect, and may return anything.
func (r *round) showsNothing(end ending) bool {
	return !Aggregate(end.results).hasKnownBit() && end.printed == "" && len(r.events[0]) == 0 &&
		!slices.ContainsFunc(r.world.objects, func(o *object) bool { return o.writtenTo > 0 })
}

func (r *round) makeArguments(m *Machine) {
	w, counter := r.world, uint64(r.number)
	r.args = make([][]Value, max(r.lanes, 1))
	for i, t := range r.old.signature.Params() {
		attrs := r.old.attrs.Param(i)
		want := wishesOfAttrs(m.layout, attrs)
		want.kept = !attrs.Has(ir.AttrDeadOnReturn)
		isKernel := r.old.callConv == ir.CallConvAMDGPUKernel || r.old.callConv == ir.CallConvSPIRKernel
		uniform := isKernel || attrs.Has(ir.AttrInReg)
		for lane := range r.args {
			var v Value
			switch {
			case r.given != nil:
				v = m.constant(r.given[i])
			case r.enumerated:
				v, counter = Int(apint.New(t.Bits(), counter)), counter>>t.Bits()
			case lane > 0 && uniform:
				v = r.args[0][i]
			default:
				v = mapScalars(w.value(m, t, want), t, func(v Value, _ *ir.Type) Value {
					if w.wild && !want.defined && r.lanes == 0 && w.chance(4) {
						return Poison(v.bits.Width())
					}
					return v
				})
			}
			r.args[lane] = append(r.args[lane], v)
		}
	}
}

// finalView returns the memory that the caller can see. After a trap or an exit there is none.
func (r *round) finalView(m *Machine, end ending) *view {
	r.freed = map[*object]bool{}
	for _, o := range r.world.objects {
		if o.dead {
			r.freed[o] = true
		}
	}
	if end.stop != nil && end.stop.Cause != Unwound {
		return nil
	}
	m.popStack(0)
	v := &view{trial: r.trial, m: m, everything: true}
	for _, o := range r.world.objects {
		if o.accessed && !o.shared.hidden || o.shared.hidden && o.shared.kept && end.stop == nil {
			v.add(o)
		}
	}
	for _, o := range r.escaped {
		if o.shared == nil {
			v.add(o)
		}
	}
	var addTargets func(result Value)
	addTargets = func(result Value) {
		if o := result.object; o != nil && (o.shared == nil || !o.shared.hidden) {
			v.add(o)
		}
		for _, elem := range result.Elems() {
			addTargets(elem)
		}
	}
	addTargets(Aggregate(end.results))
	for _, o := range r.internalVariables(m) {
		v.add(o)
	}
	return v
}

// internalVariables returns the mutable internal variables that a run has met, if they are to be compared.
func (r *round) internalVariables(m *Machine) (objects []*object) {
	for _, o := range m.globals {
		if r.sameVariables && o.variable != nil && !o.readOnly {
			objects = append(objects, o)
		}
	}
	slices.SortFunc(objects, func(a, b *object) int { return int(a.serial - b.serial) })
	return objects
}

func (r *round) compareEndings(first, m *Machine, final *view, old, now ending) {
	c := comparison{trial: r.trial, m: m, old: final}
	same := (old.stop == nil) == (now.stop == nil) && (old.stop == nil || old.stop.Cause == now.stop.Cause)
	if !same || !c.refines(Aggregate(old.results), Aggregate(now.results)) {
		r.differ(m, r.describe(old), r.describe(now))
	}
	for lane, events := range r.events {
		if r.replayed[lane] < len(events) {
			r.differ(m, "goes on to "+events[r.replayed[lane]].String(), r.describe(now))
		}
	}
	if old.printed != now.printed {
		r.differ(m, fmt.Sprintf("prints %q", old.printed), fmt.Sprintf("prints %q", now.printed))
	}
	for _, o := range r.internalVariables(first) {
		c.link(o, m.pointerTo(m.global(o.variable.origin), o.variable.origin.Type()))
	}
	c.memory(func() string { return "the end" })
}

func (r *round) describe(end ending) string {
	t := r.old.signature.Result()
	switch {
	case end.stop != nil && end.stop.Cause == Limit:
		return "does not end"
	case end.stop != nil:
		return end.stop.Error()
	case t.IsVoid():
		return "returns"
	}
	return "returns " + laneText(len(end.results), func(lane int) string { return end.results[lane].Text(t) })
}

// laneText shows a value of each lane, or one for all if they agree.
func laneText(lanes int, text func(lane int) string) string {
	texts := make([]string, lanes)
	for lane := range texts {
		texts[lane] = text(lane)
	}
	if slices.ContainsFunc(texts, func(s string) bool { return s != texts[0] }) {
		return "by lane (" + strings.Join(texts, ", ") + ")"
	}
	return texts[0]
}

func (r *round) describeInput() []string {
	args := make([]string, len(r.old.body.argNames))
	for i, t := range r.old.signature.Params() {
		args[i] = laneText(len(r.args), func(lane int) string { return r.args[lane][i].Text(t) })
		if r.old.body.argNames[i] != "" {
			args[i] = "%" + r.old.body.argNames[i] + " = " + args[i]
		}
	}
	lines := []string{fmt.Sprintf("@%s(%s)", r.old.name, strings.Join(args, ", "))}
	if r.launch != nil {
		lines[0] += " on " + r.launch.String()
	}
	for _, n := range r.world.notes[:min(len(r.world.notes), shownNotes)] {
		lines = append(lines, n.String())
	}
	if more := len(r.world.notes) - shownNotes; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return lines
}
