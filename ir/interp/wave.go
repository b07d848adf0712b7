package interp

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/intrinsic"
)

// MaxLanes is the size of the largest wave.
const MaxLanes = 64

// stepsPerSlice is how long a wave runs before the others of its group get a turn, so that one can wait for another.
const stepsPerSlice = 1 << 16

// laneSet has a bit for each lane.
type laneSet uint64

func (s laneSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.first()); {
			rest &= rest - 1
		}
	}
}

func (s laneSet) first() int        { return bits.TrailingZeros64(uint64(s)) }
func (s laneSet) has(lane int) bool { return s>>lane&1 != 0 }

// wave runs the lanes of a GPU function in lockstep.
//
// Of the blocks that lanes are waiting at, the earliest in a [schedule] runs next, for all of those
// lanes together. So lanes meet again at the first block that they can, and in every iteration of a loop.
type wave struct {
	*launch
	thread
	first, lanes int     // the index of lane 0 in the work-group, and how many lanes have a work-item
	args         []Value // of lane 0
	yield        func(pause) bool
	sliceEnd     int64

	lane int // the one whose instruction is running
	// masked are the lanes that the control-flow intrinsics have switched off.
	masked laneSet
	// waived are the inputs that some running function has said that it does not need.
	waived gpu.Inputs
	// commutes says that the running instruction is an update whose place among its like makes no difference.
	commutes bool
}

func (w *wave) number() int { return w.first / w.WaveSize }

// item returns the number, in the whole launch, of the work-item whose instruction is running.
func (w *wave) item() int { return w.firstItem + w.first + w.lane }

// CallWave runs f on a wave with one lane for each list of arguments, and returns each lane's result.
// The wave is a whole launch, whatever f's attributes say about that. Any error is a [*Stop].
func (m *Machine) CallWave(ctx context.Context, f *ir.Function, args [][]Value) (results []Value, err error) {
	err = m.protect(ctx, func() {
		if len(args) == 0 || len(args) > MaxLanes {
			m.stop(Unsupported, "a wave of %d lanes", len(args))
		}
		size := Extent{len(args), 1, 1}
		shape := Launch{Grid: size, GroupSize: size, WaveSize: int(ir.AlignUp(int64(len(args)), halfWave))}
		l, byLane := m.newLaunch(m.entry(f, len(args[0])), shape), make([]Value, len(args))
		l.anyShape = true
		l.run(func(lane int) []Value { return args[lane] }, func(lane int, result Value) { byLane[lane] = result })
		results = byLane
	})
	return results, err
}

// abandoned is the panic that unwinds a paused wave once another has ended the run.
type abandoned struct{}

// coroutine returns the wave's work, which yields at each pause.
func (w *wave) coroutine(args func(item int) []Value, done func(item int, result Value)) iter.Seq[pause] {
	return func(yield func(pause) bool) {
		defer func() {
			if r := recover(); r != nil && r != (abandoned{}) {
				panic(r)
			}
		}()
		byLane := make([][]Value, w.lanes)
		for lane := range byLane {
			byLane[lane] = args(w.firstItem + w.first + lane)
		}
		w.yield, w.args = yield, byLane[0]
		for lane, result := range w.invoke(w.entry, 1<<w.lanes-1, byLane) {
			done(w.firstItem+w.first+lane, result)
		}
		if w.masked != 0 {
			w.m.stop(Undefined, "lanes %#x are still switched off when the function returns", uint64(w.masked))
		}
	}
}

func (w *wave) wait(why pause) {
	if !w.yield(why) {
		panic(abandoned{})
	}
}

// routine is what a launch keeps about a function.
type routine struct {
	*schedule
	waived gpu.Inputs
	isRead []bool // by register
}

func (l *launch) routine(fn *function) *routine {
	if r := l.routines[fn]; r != nil {
		return r
	}
	if broken := l.brokenPromise(fn); broken != "" && !l.anyShape {
		l.m.stop(Undefined, "@%s has %s, but runs on %v", fn.name, broken, l.Launch)
	}
	r := &routine{newSchedule(fn.body), gpu.Waived(fn.attrs.Fn()), readRegisters(fn.body)}
	if gpu.IsKernel(fn.origin) {
		r.waived &^= gpu.AlwaysGiven
	}
	l.routines[fn] = r
	return r
}

func readRegisters(b *body) []bool {
	isRead := make([]bool, b.firstConstant+len(b.constants))
	mark := func(registers []int32) {
		for _, r := range registers {
			isRead[r] = true
		}
	}
	for _, block := range b.blocks {
		for i := range block.ops {
			mark(block.ops[i].args)
			for _, e := range block.ops[i].edges {
				mark(e.sources)
			}
		}
	}
	return isRead
}

// waveCall is one call that several lanes make together.
type waveCall struct {
	*wave
	code    *routine
	frames  []*frame
	edges   []*edge   // by which each lane came to where it waits
	waiting []laneSet // by turn
	results []Value
}

func (w *wave) invoke(fn *function, lanes laneSet, args [][]Value) []Value {
	m := w.m
	m.deepen()
	c := waveCall{wave: w, code: w.routine(fn), frames: make([]*frame, w.lanes), edges: make([]*edge, w.lanes)}
	c.waiting, c.results = make([]laneSet, len(c.code.blocks)), make([]Value, w.lanes)
	guards, waivedOutside := len(m.guards), w.waived
	w.waived |= c.code.waived
	for w.lane = range lanes.all() {
		c.frames[w.lane] = m.open(fn, args[w.lane])
		m.guards = m.guards[:guards] // They would not know whose lane they are for.
	}
	c.waiting[0] = lanes
	for turn := 0; turn < len(c.waiting); {
		turn = c.takeTurn(fn.body, turn)
	}
	for w.lane = range lanes.all() {
		c.results[w.lane] = m.close(fn, c.frames[w.lane], c.results[w.lane], false)
	}
	w.waived = waivedOutside
	m.depth--
	return c.results
}

// takeTurn runs a block for the lanes that wait at it, and returns the earliest turn at which any may wait now.
func (c *waveCall) takeTurn(b *body, turn int) (next int) {
	m, running, index := c.m, c.waiting[turn], c.code.blocks[turn]
	if next = turn + 1; running == 0 {
		return next
	}
	// In a check, where the waves of the two runs must take the same turns, they change only at barriers.
	if m.steps > c.sliceEnd && m.trial == nil {
		c.wait(pause{})
	}
	c.waiting[turn] = 0
	last := c.runBlock(&b.blocks[index], running)
	for c.lane = range running.all() {
		f := c.frames[c.lane]
		if c.edges[c.lane] = m.successor(f, last, false); c.edges[c.lane] == nil {
			c.results[c.lane] = m.returned(m.outcome(f, last, false))
			continue
		}
		to := c.code.turn(index, c.edges[c.lane].to)
		c.waiting[to] |= 1 << c.lane
		next = min(next, to)
	}
	return next
}

// runBlock runs all of a block but the choice of a successor, and returns its terminator.
func (c *waveCall) runBlock(b *block, running laneSet) *op {
	m := c.m
	m.spend(int64(len(b.ops) * bits.OnesCount64(uint64(running))))
	if len(b.phis) > 0 {
		for lane := range running.all() {
			m.enter(c.frames[lane], c.edges[lane])
		}
	}
	for i := range b.phis {
		c.observe(&b.phis[i], running)
	}
	for i := range b.ops {
		o := &b.ops[i]
		switch m.at = o; {
		case o.marks != intrinsic.None:
			for lane := range running.all() {
				m.markLifetime(c.frames[lane].regs[o.args[0]].object, o.marks)
			}
		case o.opcode.IsCall():
			c.call(o, running)
		case o.opcode == ir.OpAlloca:
			c.alloca(o, running)
		case o.opcode == ir.OpFence:
			for lane := range running.all() {
				c.races.fence(c.first+lane, o.in.Ordering())
			}
		case !o.opcode.IsTerminator():
			c.step(o, running)
		}
		c.observe(o, running)
	}
	return m.at
}

func (c *waveCall) step(o *op, running laneSet) {
	c.commutes = o.opcode == ir.OpAtomicRMW && isCommutative(o.in.RMWOp()) && !c.code.isRead[o.dest]
	garbles := c.garblesRaces && o.opcode == ir.OpLoad && !o.typ.IsVector() && !o.typ.IsAggregate()
	for c.lane = range running.all() {
		c.races.readIsRacy = false
		c.m.step(c.frames[c.lane], o)
		if c.needsFit && o.opcode == ir.OpLoad {
			c.requireWrittenLocal(c.frames[c.lane], o)
		}
		if c.races.finishWrite(); garbles && c.races.readIsRacy {
			c.frames[c.lane].regs[o.dest] = c.m.anyValue(o.typ)
		}
	}
}

func (c *waveCall) requireWrittenLocal(f *frame, load *op) {
	ptr := f.regs[load.args[0]]
	if o := ptr.object; o != nil && o.space == gpu.Local && f.regs[load.dest].isUndef() && o.shared == nil {
		if !c.races.wasWritten(o, o.offsetOf(ptr)) {
			c.m.stop(Unsupported, "a read of local memory that no work-item has written")
		}
	}
}

// alloca gives each lane its own memory at one and the same address, as a GPU does.
func (c *waveCall) alloca(o *op, running laneSet) {
	start, end := c.m.stackUsed, c.m.stackUsed
	for c.lane = range running.all() {
		c.m.stackUsed = start
		c.m.step(c.frames[c.lane], o)
		end = max(end, c.m.stackUsed)
	}
	c.m.stackUsed = end
}

func (c *waveCall) observe(o *op, running laneSet) {
	if c.m.ObserveWave == nil || o.typ.IsVoid() {
		return
	}
	values := make([]Value, c.lanes)
	for lane := range running.all() {
		values[lane] = c.frames[lane].regs[o.dest]
	}
	c.m.ObserveWave(o.origin, uint64(running), values)
}

// call makes the call once for each callee that some lane has.
func (c *waveCall) call(o *op, running laneSet) {
	m := c.m
	sites, args := make([]site, c.lanes), make([][]Value, c.lanes)
	for c.lane = range running.all() {
		sites[c.lane] = m.prepare(c.frames[c.lane], o)
		args[c.lane] = sites[c.lane].values
	}
	if m.choices == trackAll {
		c.doubtScalarOperands(o, running, args)
	}
	for running != 0 {
		lead := &sites[running.first()]
		together := running.where(func(lane int) bool { return sites[lane].callee == lead.callee })
		running &^= together
		var results []Value
		if lead.callee != nil && lead.callee.body != nil {
			results, m.at = c.invoke(lead.callee, together, args), o
		} else if lead.callee != nil {
			results = c.crossLane(lead, together, args)
		}
		for c.lane = range together.all() {
			var result Value
			if results != nil {
				result = results[c.lane]
			} else {
				result = m.returned(m.callDeclared(&sites[c.lane]))
				c.races.finishWrite()
			}
			c.frames[c.lane].regs[o.dest] = m.finish(&sites[c.lane], result, false)
		}
	}
}

// doubtScalarOperands doubts a call whose lanes disagree on an operand that the wave takes from only one of them.
func (c *waveCall) doubtScalarOperands(o *op, running laneSet, args [][]Value) {
	first := args[running.first()]
	for _, operand := range gpu.ScalarOperands(o.in) {
		if operand.Kind != gpu.FromFirstLane {
			continue
		}
		if running.where(func(lane int) bool { return !isSame(args[lane][operand.Index], first[operand.Index]) }) != 0 {
			c.m.doubt()
		}
	}
}

func (s laneSet) where(holds func(lane int) bool) (chosen laneSet) {
	for lane := range s.all() {
		if holds(lane) {
			chosen |= 1 << lane
		}
	}
	return chosen
}

func (w *wave) each(result func(lane int) Value) []Value { return generate(w.lanes, result).Elems() }

func (w *wave) same(result Value) []Value { return slices.Repeat([]Value{result}, w.lanes) }
