package interp

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/lithe/lithe/ir"
)

// MaxLanes is the size of the largest wave.
const MaxLanes = 64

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
	m    *Machine
	size int
	lane int // the one whose instruction is running
	// masked are the lanes that the control-flow intrinsics have switched off.
	masked    laneSet
	schedules map[*body]*schedule
}

// CallWave runs f on a wave with one lane for each list of arguments, and returns each lane's result.
// A lane's number is its work-item id in x. Any error is a [*Stop].
func (m *Machine) CallWave(ctx context.Context, f *ir.Function, args [][]Value) (results []Value, err error) {
	err = m.protect(ctx, func() { results = m.runWave(f, args) })
	return results, err
}

func (m *Machine) runWave(f *ir.Function, args [][]Value) []Value {
	if len(args) == 0 || len(args) > MaxLanes {
		m.stop(Unsupported, "a wave of %d lanes", len(args))
	}
	m.wave = &wave{m: m, size: len(args), schedules: map[*body]*schedule{}}
	results := m.wave.invoke(m.entry(f, len(args[0])), 1<<len(args)-1, args)
	if m.wave.masked != 0 {
		m.stop(Undefined, "lanes %#x are still switched off when the function returns", uint64(m.wave.masked))
	}
	return results
}

// waveCall is one call that several lanes make together.
type waveCall struct {
	*wave
	frames  []*frame
	edges   []*edge // by which each lane came to where it waits
	waiting []laneSet
	results []Value
}

func (w *wave) invoke(fn *function, lanes laneSet, args [][]Value) []Value {
	m := w.m
	m.deepen()
	if w.schedules[fn.body] == nil {
		w.schedules[fn.body] = newSchedule(fn.body)
	}
	order, guards := w.schedules[fn.body], len(m.guards)
	c := waveCall{w, make([]*frame, w.size), make([]*edge, w.size), make([]laneSet, len(order.blocks)), make([]Value, w.size)}
	for w.lane = range lanes.all() {
		c.frames[w.lane] = m.open(fn, args[w.lane])
		m.guards = m.guards[:guards] // They would not know whose lane they are for.
	}
	for c.waiting[0] = lanes; ; {
		turn := slices.IndexFunc(c.waiting, func(s laneSet) bool { return s != 0 })
		if turn < 0 {
			break
		}
		running, index := c.waiting[turn], order.blocks[turn]
		c.waiting[turn] = 0
		last := c.runBlock(&fn.body.blocks[index], running)
		for w.lane = range running.all() {
			f := c.frames[w.lane]
			if c.edges[w.lane] = m.successor(f, last, false); c.edges[w.lane] != nil {
				c.waiting[order.turn(index, c.edges[w.lane].to)] |= 1 << w.lane
			} else {
				c.results[w.lane] = m.returned(m.outcome(f, last, false))
			}
		}
	}
	for w.lane = range lanes.all() {
		c.results[w.lane] = m.close(fn, c.frames[w.lane], c.results[w.lane], false)
	}
	m.depth--
	return c.results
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
		if m.at = o; o.opcode.IsCall() {
			c.call(o, running)
		} else if o.opcode == ir.OpAlloca {
			c.alloca(o, running)
		} else if !o.opcode.IsTerminator() {
			for c.lane = range running.all() {
				m.step(c.frames[c.lane], o)
			}
		}
		c.observe(o, running)
	}
	return m.at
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
	values := make([]Value, c.size)
	for lane := range running.all() {
		values[lane] = c.frames[lane].regs[o.dest]
	}
	c.m.ObserveWave(o.origin, uint64(running), values)
}

func (c *waveCall) call(o *op, running laneSet) {
	m := c.m
	sites, args := make([]site, c.size), make([][]Value, c.size)
	for c.lane = range running.all() {
		sites[c.lane] = m.prepare(c.frames[c.lane], o)
		args[c.lane] = sites[c.lane].values
	}
	for running != 0 {
		lead := &sites[running.first()]
		together := c.where(running, func(lane int) bool { return sites[lane].callee == lead.callee })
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
			}
			c.frames[c.lane].regs[o.dest] = m.finish(&sites[c.lane], result, false)
		}
	}
}

func (w *wave) where(lanes laneSet, holds func(lane int) bool) (chosen laneSet) {
	for lane := range lanes.all() {
		if holds(lane) {
			chosen |= 1 << lane
		}
	}
	return chosen
}
