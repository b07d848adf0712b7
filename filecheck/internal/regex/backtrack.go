package regex

import "strings"

// A search with back-references may take this many steps.
const (
	baseBudget    = 50_000_000
	budgetPerByte = 1000
)

// choicePoint is an alternative left to try (slot < 0), or the value to put back into a slot.
type choicePoint struct {
	pc, slot int32
	at       int
}

// backtrack tries each start from first to last, and fills spans with the longest match at the first that
// has one. It stops when the budget goes negative.
func (p *program) backtrack(s Subject, first, last int, spans []int, budget *int64) bool {
	slots := make([]int, p.slots)
	for i := range slots {
		slots[i] = -1
	}
	for start := first; start <= last && *budget >= 0; start++ {
		longest := -1
		p.undo = append(p.undo[:0], choicePoint{slot: -1, at: start})
		for len(p.undo) > 0 && *budget >= 0 && longest < len(s.folded) {
			point := p.undo[len(p.undo)-1]
			p.undo = p.undo[:len(p.undo)-1]
			if point.slot >= 0 {
				slots[point.slot] = point.at
			} else if end := p.attempt(s, point.pc, point.at, slots, budget); end > longest {
				longest = end
				copy(spans, slots)
			}
		}
		if longest >= 0 {
			spans[0], spans[1] = start, longest
			return true
		}
	}
	return false
}

// attempt follows one path, noting its alternatives in p.undo, and returns the end of its match or -1.
func (p *program) attempt(s Subject, pc int32, at int, slots []int, budget *int64) int {
	for ; *budget >= 0; pc++ {
		*budget--
		switch in := &p.code[pc]; in.code {
		case takeByte, takeSet:
			if at == len(s.folded) || !in.takes(s.folded[at]) {
				return -1
			}
			at++
		case takeGroup:
			start, end := slots[in.arg], slots[in.arg+1]
			if start < 0 || end < start {
				return -1
			}
			if *budget -= int64(end-start) / 64; !strings.HasPrefix(s.exact[at:], s.exact[start:end]) {
				return -1
			}
			at += end - start
		case assert:
			if !holds(in.assertion, s.folded, at) {
				return -1
			}
		case fork:
			p.undo = append(p.undo, choicePoint{pc: in.target, slot: -1, at: at})
		case jump:
			pc = in.target - 1
		case save:
			p.undo = append(p.undo, choicePoint{slot: in.arg, at: slots[in.arg]})
			slots[in.arg] = at
		case again:
			if slots[in.arg] != at {
				pc = in.target - 1
			}
		case accept:
			return at
		}
	}
	return -1
}
