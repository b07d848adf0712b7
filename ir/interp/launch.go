package interp

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/intrinsic"
)

// Extent is a size, or a position, in x, y and z.
type Extent [3]int

func (e Extent) count() int { return e[0] * e[1] * e[2] }

// position returns the nth point inside e, where x varies fastest.
func (e Extent) position(n int) Extent { return Extent{n % e[0], n / e[0] % e[1], n / e[0] / e[1]} }

// dimensions returns how many dimensions e needs.
func (e Extent) dimensions() int {
	n := len(e)
	for n > 1 && e[n-1] == 1 {
		n--
	}
	return n
}

// String returns a size as in 16x16.
func (e Extent) String() string {
	text := fmt.Sprint(e[0])
	for _, n := range e[1:e.dimensions()] {
		text += fmt.Sprint("x", n)
	}
	return text
}

// Launch is how a GPU kernel is started.
type Launch struct {
	// Grid counts work-items. Where GroupSize does not divide it, the last work-group is smaller.
	Grid, GroupSize Extent
	// WaveSize is 32 or 64, or 0 for that of the kernel's processor.
	WaveSize int
	// DynamicLocal is the number of bytes behind the arrays in local memory that are declared without a length.
	DynamicLocal int64
}

// groups returns the number of work-groups in each dimension.
func (l Launch) groups() (groups Extent) {
	for d := range groups {
		groups[d] = (l.Grid[d] + l.GroupSize[d] - 1) / l.GroupSize[d]
	}
	return groups
}

func (l Launch) hasPartialGroup() bool {
	return l.Grid[0]%l.GroupSize[0]+l.Grid[1]%l.GroupSize[1]+l.Grid[2]%l.GroupSize[2] != 0
}

// maxLaunchItems is far more work-items than can be run, and keeps their numbers from overflowing.
const maxLaunchItems = 1 << 40

// validate returns why no GPU can start the launch, if that is so.
func (l Launch) validate() error {
	items, inGroup := 1.0, 1.0
	for d := range l.Grid {
		if l.Grid[d] < 1 || l.GroupSize[d] < 1 || int64(l.Grid[d]) > math.MaxUint32 {
			return fmt.Errorf("a launch has from 1 to %d work-items in each dimension", uint32(math.MaxUint32))
		}
		items, inGroup = items*float64(l.Grid[d]), inGroup*float64(l.GroupSize[d])
	}
	switch {
	case inGroup > gpu.LargestGroup:
		return fmt.Errorf("a work-group has at most %d work-items, not %v", gpu.LargestGroup, l.GroupSize)
	case items > maxLaunchItems:
		return fmt.Errorf("a launch has at most %d work-items", int64(maxLaunchItems))
	case l.WaveSize != 0 && l.WaveSize != MaxLanes/2 && l.WaveSize != MaxLanes:
		return fmt.Errorf("a wave has 32 or 64 lanes, not %d", l.WaveSize)
	}
	return nil
}

// brokenPromise names the attribute of fn that rules the launch out, or returns "".
func (l Launch) brokenPromise(fn *function) string {
	attrs, groups := fn.attrs.Fn(), l.groups()
	if least, most := gpu.FlatGroupSize(attrs); l.GroupSize.count() < int(least) || l.GroupSize.count() > int(most) {
		return fmt.Sprintf(`"%s"="%d,%d"`, gpu.FlatGroupSizeAttr, least, most)
	}
	if size, ok := requiredGroupSize(fn); ok && (size != l.GroupSize || l.hasPartialGroup()) {
		return fmt.Sprintf("!reqd_work_group_size of %v", size)
	}
	if gpu.HasOnlyFullGroups(attrs) && l.hasPartialGroup() {
		return fmt.Sprintf(`"%s"="true"`, gpu.UniformGroupsAttr)
	}
	for d, most := range gpu.MaxGroups(attrs) {
		if uint64(groups[d]) > most {
			return fmt.Sprintf("%q", gpu.MaxGroupsAttr)
		}
	}
	return ""
}

func requiredGroupSize(fn *function) (Extent, bool) {
	size, ok := gpu.RequiredGroupSize(fn.origin)
	return Extent{int(size[0]), int(size[1]), int(size[2])}, ok
}

// String describes the launch for a report.
func (l Launch) String() string {
	if l.Grid == l.GroupSize && l.Grid.dimensions() == 1 && l.Grid[0] <= l.WaveSize {
		return fmt.Sprintf("%d lanes", l.Grid[0])
	}
	return fmt.Sprintf("%v work-items in work-groups of %v", l.Grid, l.GroupSize)
}

// Launch runs a kernel for every work-item of a grid, with the same arguments. Any error is a [*Stop].
// A barrier that some wave does not reach and a data race in local memory are undefined behaviour.
func (m *Machine) Launch(ctx context.Context, f *ir.Function, shape Launch, args ...Value) error {
	return m.protect(ctx, func() {
		if err := shape.validate(); err != nil {
			m.stop(Unsupported, "%v", err)
		}
		l := m.newLaunch(m.entry(f, len(args)), shape)
		l.run(func(int) []Value { return args }, func(int, Value) {})
	})
}

// launch is a running [Launch]. Its work-groups run one after another. The waves of a group take turns: each runs
// until it reaches a barrier, ends, or has had its time slice.
type launch struct {
	Launch
	m         *Machine
	entry     *function
	subtarget gpu.Subtarget
	// sizeIsSettled is false if the code could as well be compiled for the other wave size.
	sizeIsSettled bool
	// anyShape lets functions run whatever their attributes say about the launch.
	anyShape bool
	// backwards starts with the last wave of each group, to show what depends on their order.
	backwards bool
	// needsFit ends the run at a load of local memory that is undefined.
	needsFit bool
	// garblesRaces gives a load that races with a write an arbitrary result, as the memory model allows.
	garblesRaces bool
	// approximations are the inexact functions that have run.
	approximations map[intrinsic.ID]bool

	routines   map[*function]*routine
	structures map[structure]*object
	dynamic    *object // the local memory of DynamicLocal
	races      races

	// The work-group that is running. The number of a work-item is firstItem plus its index in the group.
	group, size Extent
	firstItem   int
}

func (m *Machine) newLaunch(entry *function, shape Launch) *launch {
	l := &launch{Launch: shape, m: m, entry: entry, subtarget: gpu.SubtargetOf(entry.origin), sizeIsSettled: true}
	l.routines, l.structures = map[*function]*routine{}, map[structure]*object{}
	l.races = races{launch: l, histories: map[address]*[historyPage]history{}}
	l.approximations = map[intrinsic.ID]bool{}
	if l.WaveSize == 0 {
		l.WaveSize, _ = l.subtarget.WaveSize()
	}
	return l
}

// run runs all work-items. The two functions take a work-item's number.
func (l *launch) run(args func(item int) []Value, done func(item int, result Value)) {
	groups := l.groups()
	for n := range groups.count() {
		l.group = groups.position(n)
		for d := range l.size {
			l.size[d] = min(l.GroupSize[d], l.Grid[d]-l.group[d]*l.GroupSize[d])
		}
		l.races.startGroup()
		l.runGroup(args, done)
		l.clearLocalMemory()
		l.firstItem += l.size.count()
	}
}

// pause says why a wave has let the others run.
type pause struct {
	barrier *op // nil at the end of a time slice
}

// turn is a wave that is under way, as a coroutine.
type turn struct {
	*wave
	resume func() (pause, bool)
	pause
	ended bool
}

func (l *launch) runGroup(args func(int) []Value, done func(int, Value)) {
	var turns []*turn
	for first := 0; first < l.size.count(); first += l.WaveSize {
		w := &wave{launch: l, first: first, lanes: min(l.WaveSize, l.size.count()-first)}
		resume, abandon := iter.Pull(w.coroutine(args, done))
		defer abandon()
		turns = append(turns, &turn{wave: w, resume: resume})
	}
	if l.backwards {
		slices.Reverse(turns)
	}
	canRun := func(t *turn) bool { return !t.ended && t.barrier == nil }
	for {
		for _, t := range turns {
			if canRun(t) {
				t.take()
			}
		}
		if !slices.ContainsFunc(turns, canRun) && !l.passBarrier(turns) {
			return
		}
	}
}

// take runs a wave until it pauses. Each wave has its own private memory and call stack.
func (t *turn) take() {
	m := t.m
	outer := m.switchTo(t.thread)
	m.wave, t.sliceEnd = t.wave, m.steps+stepsPerSlice
	defer func() { t.thread, m.wave = m.switchTo(outer), nil }()
	var paused bool
	t.pause, paused = t.resume()
	t.ended = !paused
}

// thread is the part of a machine's state that each wave has for itself.
type thread struct {
	stack     []*object
	stackUsed uint64
	depth     int
	at        *op
}

func (m *Machine) switchTo(next thread) (left thread) {
	left = thread{m.stack, m.stackUsed, m.depth, m.at}
	m.stack, m.stackUsed, m.depth, m.at = next.stack, next.stackUsed, next.depth, next.at
	return left
}

// passBarrier lets the waves go on, once none can run. It returns false if all have ended.
func (l *launch) passBarrier(turns []*turn) bool {
	at := slices.IndexFunc(turns, func(t *turn) bool { return !t.ended })
	if at < 0 {
		return false
	}
	waiting := *turns[at]
	for _, t := range turns {
		// The hardware counts arrivals wherever they are. A check allows that, because an optimizer may copy a
		// barrier to both sides of a branch on which only the lanes of each wave agree.
		if t.ended || t.barrier != waiting.barrier && l.m.trial == nil {
			l.reportMissedBarrier(&waiting, t)
		}
		t.barrier = nil
	}
	l.races.groupBarrier()
	return true
}

func (l *launch) reportMissedBarrier(waiting, other *turn) {
	fate := "ends without reaching it"
	if !other.ended {
		fate = "waits at another"
	}
	l.m.at = waiting.barrier
	stop := l.m.newStop(Undefined, "wave %d of work-group %s waits at a barrier, but wave %d %s",
		waiting.number(), l.groups().describe(l.group), other.number(), fate)
	if !other.ended {
		stop.Other = other.barrier.origin
	}
	panic(stop)
}

// describe returns a position inside e, as in 3 or (3, 1).
func (e Extent) describe(position Extent) string {
	switch e.dimensions() {
	case 1:
		return fmt.Sprint(position[0])
	case 2:
		return fmt.Sprintf("(%d, %d)", position[0], position[1])
	}
	return fmt.Sprintf("(%d, %d, %d)", position[0], position[1], position[2])
}
