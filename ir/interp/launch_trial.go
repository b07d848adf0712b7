package interp

// This file chooses the launches on which two versions of a GPU function are compared.
//
// A kernel is seldom right for every launch: it expects some work-group size, and arguments that fit the grid. On any
// other it races or reads out of bounds, and the input is discarded. So the usual sizes are tried in turn, with
// numbers that suit them, and between them come launches of a few lanes with the inputs that any function gets.

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/intrinsic"
)

const (
	// Once a launch has run out of steps, no argument is larger than this.
	longestSlowLoop = 32
	launchMemory    = 64 << 20

	// stepsPerStart is what it costs to set a work-item up.
	stepsPerStart = 20

	fewLanes = 8
	// A function that is not a kernel gets other arguments in each lane, and is not worth large groups.
	largestCalleeGroup = 128
	mostTrialItems     = 2048

	// A buffer has bytesPerItem for each work-item, or roomyBuffer if the size has failed before.
	bytesPerItem      = 64
	leastLaunchBuffer = 8 << 10
	roomyBuffer       = 512 << 10
	// Local memory without a length has this much for each work-item, and as much again to spare.
	dynamicLocalPerItem = 32
)

// effort bounds the steps of a check. A function gets no more launches once it has had its rounds through all sizes
// and has used the usual steps, or in any case the most.
type effort struct {
	launches, rounds       int
	perLaunch, usual, most int64
}

var (
	kernelEffort = effort{launches: 96, rounds: 2, perLaunch: 2_000_000, usual: 2_000_000, most: 12_000_000}
	// A check of one function's edit is one of dozens in a pipeline.
	editedKernelEffort = effort{launches: 40, rounds: 1, perLaunch: 2_000_000, usual: 100_000, most: 4_000_000}
	calleeEffort       = effort{launches: 96, rounds: 1, perLaunch: 100_000, usual: 50_000, most: 400_000}
)

// groupSizes are the sizes that kernels are written for, by the number of dimensions, with the cheap ones early.
var groupSizes = [...][]Extent{
	1: {{64, 1, 1}, {32, 1, 1}, {128, 1, 1}, {256, 1, 1}, {16, 1, 1}, {100, 1, 1}, {512, 1, 1}, {1024, 1, 1}},
	2: {{8, 8, 1}, {16, 16, 1}, {4, 2, 1}, {32, 4, 1}, {4, 4, 1}, {64, 2, 1}, {32, 8, 1}, {64, 4, 1}, {32, 32, 1}},
	3: {{4, 4, 4}, {2, 3, 2}, {8, 4, 4}, {8, 8, 4}, {8, 8, 8}},
}

// gpuUse is what two versions of a function use of a GPU.
type gpuUse struct {
	needsLaunch bool
	inputs      gpu.Inputs
	narrowMasks bool  // lane masks have 32 bits
	localBytes  int64 // of the largest variable in local memory
}

func (u *gpuUse) add(s *snapshot, fn *function) {
	for _, c := range s.reach(fn) {
		switch c := c.(type) {
		case *ir.Variable:
			if c.Type().AddrSpace() == gpu.Local {
				u.localBytes = max(u.localBytes, s.variable(c).size)
			}
		case *ir.Function:
			callee := s.function(c)
			u.needsLaunch = u.needsLaunch || usesWave(callee.intrinsic)
			if input, ok := gpu.InputReadBy(callee.intrinsic); ok {
				u.inputs |= input.Set()
			}
			u.narrowMasks = u.narrowMasks || maskBits(callee) == MaxLanes/2
		}
	}
}

// maskBits returns the width of the lane mask that an intrinsic gives or takes, or 0.
func maskBits(fn *function) int {
	switch fn.intrinsic {
	case intrinsic.AMDGCNBallot, intrinsic.AMDGCNIfBreak:
		return fn.signature.Result().Bits()
	case intrinsic.AMDGCNEndCf, intrinsic.AMDGCNLoop, intrinsic.AMDGCNInverseBallot:
		return fn.signature.Params()[0].Bits()
	}
	return 0
}

// dimensions returns how many dimensions the ids from x on have to tell apart.
func (u *gpuUse) dimensions(x gpu.Input) int {
	n := len(Extent{})
	for n > 0 && !u.inputs.Has(x+gpu.Input(n-1)) {
		n--
	}
	return n
}

func (u *gpuUse) readsSizes() bool {
	return u.inputs.Has(gpu.DispatchPtr) || u.inputs.Has(gpu.ImplicitArgPtr)
}

// launchPlan makes up the launches for one function.
type launchPlan struct {
	*versions
	effort
	isKernel      bool
	waveSize      int
	sizeIsSettled bool
	sizes, small  []Extent
	needsRoom     map[Extent]bool
	isSlow        bool // a launch has reached the step limit
}

func (v *versions) planLaunches() *launchPlan {
	p := &launchPlan{versions: v, isKernel: gpu.IsKernel(v.old.origin), needsRoom: map[Extent]bool{}}
	switch {
	case !p.isKernel:
		p.effort = calleeEffort
	case v.sameVariables:
		p.effort = editedKernelEffort
	default:
		p.effort = kernelEffort
	}
	if p.waveSize, p.sizeIsSettled = gpu.SubtargetOf(v.old.origin).WaveSize(); !p.sizeIsSettled {
		p.waveSize, p.sizeIsSettled = gpu.SubtargetOf(v.now.origin).WaveSize()
	}
	if !p.sizeIsSettled && v.gpu.narrowMasks {
		p.waveSize = MaxLanes / 2
	}
	dimensions := max(v.gpu.dimensions(gpu.WorkItemIDX), 1)
	p.sizes = slices.DeleteFunc(p.allowed(groupSizes[dimensions]...), p.isNeedlesslyLarge)
	if len(p.sizes) == 0 {
		required, _ := requiredGroupSize(v.old)
		_, most := gpu.FlatGroupSize(v.old.attrs.Fn())
		p.sizes = p.allowed(append(slices.Clone(groupSizes[dimensions]), required, Extent{int(most), 1, 1})...)
	}
	if dimensions < len(Extent{}) && v.gpu.readsSizes() {
		p.sizes = append(p.sizes, p.allowed(groupSizes[len(Extent{})][1])...)
	}
	p.small = p.allowed(Extent{fewLanes, 1, 1}, Extent{fewLanes, 1, 1}, Extent{1, 1, 1})
	return p
}

// launchesPerRound counts the small launches too, which come between the others.
func (p *launchPlan) launchesPerRound() int {
	if len(p.small) > 0 {
		return 2 * len(p.sizes)
	}
	return len(p.sizes)
}

func (p *launchPlan) allowed(sizes ...Extent) []Extent {
	return slices.DeleteFunc(slices.Clone(sizes), func(size Extent) bool {
		l := Launch{Grid: size, GroupSize: size}
		return l.validate() != nil || l.brokenPromise(p.old) != ""
	})
}

// isNeedlesslyLarge reports whether nothing suggests that the function is written for so large a group.
func (p *launchPlan) isNeedlesslyLarge(size Extent) bool {
	const usualGroup, wordBytes = 256, 4
	if !p.isKernel {
		return size.count() > largestCalleeGroup
	}
	return size.count() > usualGroup && p.gpu.localBytes < wordBytes*int64(size.count())
}

// trialLaunch is the launch of one trial.
type trialLaunch struct {
	Launch
	maxSteps                 int64
	sizeIsSettled, backwards bool
	// needsFit gives up as soon as the old code reads local memory that nobody has written, which is nearly always
	// because the work-group is too small.
	needsFit bool
	// sizes, if it is set, are the numbers from which integer arguments are drawn.
	sizes []int64
	// old and now are the two runs.
	old, now *launch
	// storesKnown and storesOpen say whether the old run has left bytes that can be compared, and bytes that cannot.
	storesKnown, storesOpen bool
}

// choose returns launch number n, and fits the world to it.
func (p *launchPlan) choose(n int, w *world) *trialLaunch {
	t := &trialLaunch{Launch: Launch{WaveSize: p.waveSize}, maxSteps: p.perLaunch, sizeIsSettled: p.sizeIsSettled}
	if len(p.small) > 0 && n%2 == 0 {
		w.inputs = newInputs(w.random, uint64(n/2), p.interesting)
		t.GroupSize = p.small[n/2%len(p.small)]
		p.setGrid(t, n/2%5 == 4, false)
		return t
	}
	if len(p.small) > 0 {
		n /= 2
	}
	index, visit := n%len(p.sizes), n/len(p.sizes)
	t.GroupSize, t.backwards = p.sizes[index], (index+visit)%2 == 1
	p.setGrid(t, visit%2 == 0, visit%4 == 2)
	t.needsFit = visit < 2

	// One wild number among those of hundreds of work-items would make the whole input undefined.
	w.inputs = inputs{random: w.random, interesting: p.interesting, tame: true, aliasing: visit%6 == 5}
	w.pool, t.sizes = numbersBetween(0, 16), []int64{int64(t.Grid[0])}
	if visit%3 != 0 {
		t.sizes = plausibleSizes(t.Launch)
	}
	if p.isSlow && visit%2 == 1 {
		t.sizes = []int64{min(int64(t.Grid[0]), longestSlowLoop)}
	} else if p.isSlow {
		t.sizes = slices.DeleteFunc(plausibleSizes(t.Launch), func(n int64) bool { return n > longestSlowLoop })
	}
	if visit%4 == 1 || visit%4 == 2 {
		w.pool = numbersBetween(-128*int64(visit%2), 256)
	}
	if p.isKernel {
		w.bufferSize = max(leastLaunchBuffer, bytesPerItem*int64(t.Grid.count()))
	}
	if p.isKernel && p.needsRoom[t.GroupSize] {
		w.bufferSize = roomyBuffer
	}
	return t
}

// learn adapts later launches to how one has ended.
func (p *launchPlan) learn(r *round, err error) {
	stop, _ := errors.AsType[*Stop](err)
	switch {
	case stop == nil:
	case stop.Cause == Limit:
		p.isSlow = p.isSlow || r.steps >= p.perLaunch
	case stop.Cause == Undefined && stop.Message != itemsRace:
		p.needsRoom[r.launch.GroupSize] = true // It may have gone beyond a buffer.
	}
}

// setGrid gives the launch several work-groups in each dimension in which the function can tell them apart.
func (p *launchPlan) setGrid(t *trialLaunch, several, partial bool) {
	const groups = 2
	t.Grid, t.DynamicLocal = t.GroupSize, dynamicLocalPerItem*int64(t.GroupSize.count()+gpu.LargestGroup)
	dimensions := p.gpu.dimensions(gpu.WorkGroupIDX)
	if p.gpu.readsSizes() {
		dimensions = max(dimensions, 1)
	}
	try := func(d, items int) {
		wider := t.Launch
		if wider.Grid[d] = items; wider.Grid.count() <= mostTrialItems && wider.brokenPromise(p.old) == "" {
			t.Launch = wider
		}
	}
	for d := 0; several && d < dimensions; d++ {
		try(d, groups*t.GroupSize[d])
	}
	// A grid that is no square and no power of two tells more mistakes apart.
	if least, _ := gpu.FlatGroupSize(p.old.attrs.Fn()); partial && dimensions > 0 {
		if try(0, (groups+1)*t.GroupSize[0]); least == 1 {
			try(0, groups*t.GroupSize[0]+(t.GroupSize[0]+1)/2)
		}
	}
}

func numbersBetween(from, to int64) (numbers []int64) {
	for n := from; n < to; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

// plausibleSizes returns what a host might pass as a length, a stride or a count.
func plausibleSizes(l Launch) []int64 {
	width, items := int64(l.Grid[0]), int64(l.Grid.count())
	return []int64{
		width, width, width - 3, int64(l.Grid[1]), int64(l.GroupSize[0]), items, 2*items + 5, 1, 2, 3, 5, 8, 16, 32,
	}
}

// testLaunches is [versions.test] for a function that needs a launch.
func (v versions) testLaunches(ctx context.Context) Verdict {
	verdict, plan, steps := tally{Verdict: Verdict{Function: v.old.name}}, v.planLaunches(), int64(0)
	if len(plan.sizes) == 0 {
		return Verdict{Function: v.old.name, Reason: "no launch fits its attributes"}
	}
	var storesKnown, storesOpen bool
	for n := 0; n < plan.launches && verdict.Difference == nil && ctx.Err() == nil; n++ {
		hasResult := storesKnown || verdict.Inputs > 0 && !plan.isKernel
		hasTriedAll := hasResult && n >= plan.rounds*plan.launchesPerRound()
		if steps > plan.most || steps > plan.usual && hasTriedAll {
			break
		}
		r := round{versions: &v, trial: &trial{world: newWorld(uint64(n), v.interesting)}, number: n}
		r.launch = plan.choose(n, r.world)
		v.lanes = r.launch.Grid.count()
		err := r.run(ctx)
		plan.learn(&r, err)
		verdict.add(&r, err)
		storesKnown = storesKnown || err == nil && r.launch.storesKnown
		storesOpen = storesOpen || err == nil && r.launch.storesOpen
		steps += r.steps + stepsPerStart*int64(v.lanes)
	}
	// A kernel that was compared only where it returns at once, or stores what could be anything, was not checked.
	if storesOpen && !storesKnown {
		verdict.Reason = "all that it stores is undefined or only approximate"
	}
	if plan.isKernel && !storesKnown && verdict.Reason != "" {
		verdict.Inputs = 0
	}
	return verdict.Verdict
}

// runLaunch runs one version, and returns the result of each work-item.
func (r *round) runLaunch(m *Machine, fn *function) []Value {
	if r.args == nil {
		r.makeLaunchArguments(m)
	}
	t, l := r.launch, m.newLaunch(fn, r.launch.Launch)
	l.sizeIsSettled, l.backwards = t.sizeIsSettled, t.backwards
	if t.old == nil {
		t.old, l.needsFit = l, t.needsFit
	} else {
		t.now, l.garblesRaces = l, !t.old.races.readsEarly
	}
	results := make([]Value, r.lanes)
	l.run(func(item int) []Value { return r.args[item] }, func(item int, result Value) { results[item] = result })
	if l == t.old {
		r.noteStores()
	}
	return results
}

// noteStores looks at what the old run has done for the outside to see.
func (r *round) noteStores() {
	t := r.launch
	t.storesKnown = r.output.Len() > 0 || slices.ContainsFunc(r.events, func(e []event) bool { return len(e) > 0 })
	for _, o := range r.world.objects {
		for at := o.writtenFrom; at < o.writtenTo && !o.dead && !t.storesKnown; at++ {
			c := o.cells[at]
			isOpen := c.state == poisonCell || c.undef == math.MaxUint8
			t.storesKnown = c.state == ordinaryCell && !isOpen && t.old.races.wasWritten(o, at)
			t.storesOpen = t.storesOpen || isOpen
		}
	}
}

// makeLaunchArguments draws the integers among the arguments from the sizes. That includes the fields of a struct
// that is passed by value, which the kernel may copy as bytes before it shows their types.
func (r *round) makeLaunchArguments(m *Machine) {
	w, pool := r.world, r.world.pool
	if r.launch.sizes != nil && gpu.IsKernel(r.old.origin) {
		w.pool = r.launch.sizes
	}
	r.makeArguments(m)
	for i, ptr := range r.args[0] {
		if t := r.old.attrs.Param(i).Type(ir.AttrByRef); t != nil && ptr.object != nil && ptr.object.shared != nil {
			m.load(ptr, t, m.storeSize(t), 1)
		}
	}
	w.pool = pool
}

// remark names a race of the new code, which is the likely cause of a difference.
func (t *trialLaunch) remark() string {
	if t.now == nil || t.now.races.found == "" {
		return ""
	}
	return ", after " + t.now.races.found
}

// excuse returns why the two runs may differ although the new code is right, or nil.
func (t *trialLaunch) excuse() error {
	switch now := cmp.Or(t.now, t.old); {
	case t.old.races.readsEarly && now.races.found != "":
		return errors.New(itemsRace)
	case !t.old.races.atomics.agreesWith(now.races.atomics):
		return errors.New("its result depends on the order of its atomic accesses")
	case !maps.Equal(t.old.approximations, now.approximations):
		return errors.New("its result is only approximate")
	}
	return nil
}
