package interp

import "github.com/lithe/lithe/ir"

// atomicOrder records the order in which work-items have made their atomic and volatile accesses to each place.
// Any order is right, and an optimizer changes it when it swaps the arms of a branch. So two runs of a check can be
// compared only if their orders agree wherever that matters.
type atomicOrder map[namedPlace]*queue

// namedPlace is a place in memory that two runs can both name.
type namedPlace struct {
	object string
	at     int64
}

// ticket is the nth access of a work-item to one place.
type ticket struct{ item, nth int }

type queue struct {
	tickets   []ticket
	counts    map[int]int // by work-item
	operation ir.RMWOp
	// matters is false as long as every access is the same commutative update, whose result nobody looks at.
	matters bool
}

func (a *atomicOrder) note(o *object, at int64, t *touch, commutes bool) {
	if *a == nil {
		*a = atomicOrder{}
	}
	place := namedPlace{o.name, at}
	q := (*a)[place]
	if q == nil {
		q = &queue{counts: map[int]int{}}
		if (*a)[place] = q; commutes {
			q.operation = t.by.in.RMWOp()
		}
	}
	q.matters = q.matters || !commutes || q.operation != t.by.in.RMWOp()
	q.tickets = append(q.tickets, ticket{t.item, q.counts[t.item]})
	q.counts[t.item]++
}

// agreesWith reports whether a later run has kept the order of the accesses that both runs make.
func (a atomicOrder) agreesWith(later atomicOrder) bool {
	for place, q := range a {
		if !q.matters || later[place] == nil {
			continue
		}
		positions := map[ticket]int{}
		for i, t := range q.tickets {
			positions[t] = i
		}
		reached := 0
		for _, t := range later[place].tickets {
			if position, ok := positions[t]; ok && position < reached {
				return false
			} else if ok {
				reached = position
			}
		}
	}
	return true
}

// isCommutative reports whether updates of one kind leave the same value in any order.
func isCommutative(operation ir.RMWOp) bool {
	switch operation {
	case ir.RMWAdd, ir.RMWSub, ir.RMWAnd, ir.RMWOr, ir.RMWXor, ir.RMWMax, ir.RMWMin, ir.RMWUMax, ir.RMWUMin:
		return true
	}
	return false
}
