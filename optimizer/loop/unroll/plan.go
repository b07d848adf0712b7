package unroll

import (
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
)

// usualCount is the most copies in a loop whose trip count the count does not divide.
const usualCount = 8

// plan is what to do with one loop.
type plan struct {
	// count is the number of copies of the body, and peel the number of iterations to put before the loop.
	// At most one is not 0.
	count, peel int
	// complete says that no loop is left.
	complete bool
	// remainder says that a second loop runs the iterations that do not fill the first.
	remainder bool
	// requested says that a pragma or a flag asked for unrolling, and forced that it named the count.
	requested, forced bool
}

// planner holds what is known of one loop.
type planner struct {
	budget
	settings *settings
	loop     *loops.Loop
	size     int
	// trips is the least constant trip count of an exit, and maxTrips a bound. Each is 0 if it is not known.
	trips, maxTrips int
	// convergent rules out a remainder: lanes with different trip counts would be in different loops.
	convergent bool
}

// pragma is what a loop's metadata asks for.
type pragma struct {
	count        int
	full, enable bool
}

func pragmaOf(l *loops.Loop) pragma {
	return pragma{
		count: int(min(l.Option(optionPrefix+"count").IntAt(1), mostCopies)),
		full:  l.Enabled(optionPrefix + "full"), enable: l.Enabled(optionPrefix + "enable"),
	}
}

func (p pragma) isRequest() bool { return p.count > 1 || p.full || p.enable }

// plan follows a flag or a pragma where it can. Otherwise it prefers full unrolling to peeling, and that to partial
// unrolling.
func (s *settings) plan(l *loops.Loop) plan {
	asked := pragmaOf(l)
	if asked.count == 1 || !asked.isRequest() && l.Enabled("llvm.loop.disable_nonforced") {
		return plan{}
	}
	if unasked := !asked.isRequest() && s.count == 0 && s.peelCount == 0; unasked && body.Has(l.Blocks(), callsBroker) {
		return plan{}
	}
	p := s.newPlanner(l)
	if s.peelCount > 0 && p.canPeel(s.peelCount) {
		return plan{peel: s.peelCount}
	}
	result := plan{requested: asked.isRequest() || s.count > 0}
	if result.count, result.forced = p.requestedCount(asked); result.count == 0 {
		if asked.isRequest() && p.trips > 0 {
			p.fullSize, p.partialSize, p.partial = s.pragmaSize, s.pragmaSize, true
		}
		p.runtime = p.runtime || asked.enable
		if result.count = p.fullCount(); result.count == 0 {
			result.peel = p.peelCount()
		}
		if result.count == 0 && result.peel == 0 {
			result.count = p.partialCount()
		}
	}
	if p.maxTrips > 0 && result.count >= p.maxTrips {
		result.count, result.complete = p.maxTrips, true
	}
	if result.count == 1 && !result.complete {
		return plan{}
	}
	mayLeaveRest := result.count > 0 && !result.complete && p.trips == 0 && p.multiple()%result.count != 0
	result.remainder = mayLeaveRest && (p.runtime || asked.count > 0)
	return result
}

// callsBroker recognises a call that hands work to other threads, as one that starts an OpenMP region does. Beside
// that, a loop's own branch costs nothing.
func callsBroker(in *ir.Instr) bool {
	callee := in.CalledFunction()
	return callee != nil && callee.Metadata(ir.MDCallback) != nil
}

// requestedCount returns the number of copies that a flag or a pragma settles, or 0, and whether it names that number.
func (p *planner) requestedCount(asked pragma) (count int, named bool) {
	for _, count := range [...]int{p.settings.count, asked.count} {
		if count > 0 && (!p.convergent || p.multiple()%count == 0) && p.sizeOf(count) < largestRequest {
			return count, true
		}
	}
	switch {
	case asked.full && p.trips > 0 && p.trips <= mostCopies && p.sizeOf(p.trips) < largestRequest:
		return p.trips, false
	case asked.enable && p.trips == 0 && p.maxTrips <= p.settings.mostUpperBound:
		return p.maxTrips, false
	}
	return 0, false
}

func (s *settings) newPlanner(l *loops.Loop) *planner {
	se, size := scev.Of(l.Func()), body.Size(l.Blocks()...)
	p := &planner{budget: s.budgetFor(l, size), settings: s, loop: l, maxTrips: se.MaxTripCount(l)}
	p.size, p.convergent = max(size, p.overhead+1), body.Has(l.Blocks(), (*ir.Instr).IsConvergent)
	for _, b := range l.Exiting() {
		if trips := se.ExitCount(l, b).Exact.Trips(); trips > 0 && (p.trips == 0 || trips < p.trips) {
			p.trips = trips
		}
	}
	return p
}

// multiple returns a number that divides the trip count.
func (p *planner) multiple() int {
	switch l := p.loop; {
	case p.trips > 0:
		return p.trips
	case l.IsRotated():
		return scev.Of(l.Func()).ExitTripMultiple(l, l.Latch())
	case len(l.Exiting()) == 1:
		return scev.Of(l.Func()).ExitTripMultiple(l, l.Exiting()[0])
	}
	return 1
}

func (p *planner) sizeOf(count int) int { return (p.size-p.overhead)*count + p.overhead }

// fullCount returns the number of copies that replace the loop, or 0.
func (p *planner) fullCount() int {
	count := p.trips
	if count == 0 && p.maxTrips <= p.settings.mostUpperBound {
		// A loop that runs to its bound or not at all keeps only its first test, so it counts as exact.
		if p.upperBound || scev.Of(p.loop.Func()).Count(p.loop).MaxOrZero {
			count = p.maxTrips
		}
	}
	if count == 0 || count > p.settings.mostFull {
		return 0
	}
	if p.sizeOf(count) < p.fullSize {
		return count
	}
	if count > p.settings.mostRehearsed {
		return 0
	}
	// The budget grows by the factor that unrolling saves at run time, rolled / unrolled, up to the boost.
	unrolled, rolled, ok := rehearse(p.loop, count, p.fullSize*p.boost/100)
	if ok && unrolled*unrolled <= p.fullSize*rolled {
		return count
	}
	return 0
}

// partialCount returns the number of copies in a loop that stays, or 0.
func (p *planner) partialCount() int {
	count, isShort := 0, p.maxTrips > 0 && p.maxTrips < p.settings.mostUpperBound
	switch {
	case p.trips > 0 && p.partial:
		count = min(p.trips, p.settings.mostPartial, max(0, p.partialSize-p.overhead)/(p.size-p.overhead))
		for count > 1 && p.trips%count != 0 {
			count--
		}
		if count <= 1 && !p.convergent {
			count = p.powerOfTwoCount()
		}
	case p.trips == 0 && p.runtime && !p.loop.Enabled(optionPrefix+"runtime.disable") && !isShort:
		for count = p.powerOfTwoCount(); count > 1 && p.convergent && p.multiple()%count != 0; {
			count /= 2
		}
	}
	if count < 2 {
		return 0
	}
	return count
}

func (p *planner) powerOfTwoCount() int {
	count := usualCount
	for count > 0 && (p.sizeOf(count) > p.partialSize || count > p.settings.mostPartial) {
		count /= 2
	}
	return count
}
