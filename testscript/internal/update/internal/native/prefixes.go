package native

import (
	"cmp"
	"slices"
	"sort"
)

// run is a FileCheck call with the checks that its input needs.
type run struct {
	line     int
	prefixes []string
	*expectation
}

// group is a prefix and the runs that enable it, by index.
type group struct {
	prefix string
	runs   []int
}

// groupsOf lists the prefixes that may be written, the most widely shared first.
func groupsOf(runs []run, reserved []string) (groups []group) {
	for i, r := range runs {
		for _, prefix := range r.prefixes {
			if at := slices.IndexFunc(groups, func(g group) bool { return g.prefix == prefix }); at >= 0 {
				groups[at].runs = append(groups[at].runs, i)
			} else if !slices.Contains(reserved, prefix) {
				groups = append(groups, group{prefix, []int{i}})
			}
		}
	}
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(len(b.runs), len(a.runs)) })
	return groups
}

// cover chooses prefixes so that each run with a shape enables exactly one of them, and all the runs of a prefix have
// the same shape. A run that enabled two would have to match its output twice.
func cover(groups []group, shapes []string) (chosen []group, found bool) {
	covered := make([]bool, len(shapes))
	mark := func(g group, value bool) {
		for _, i := range g.runs {
			covered[i] = value
		}
	}
	budget := 10_000 // Exact cover is hard in general, but real prefixes nest.
	var search func(from int) bool
	search = func(from int) bool {
		for from < len(shapes) && (covered[from] || shapes[from] == "") {
			from++
		}
		if from == len(shapes) {
			return true
		}
		for _, g := range groups {
			conflicts := func(i int) bool { return covered[i] || shapes[i] != shapes[from] }
			if !slices.Contains(g.runs, from) || slices.ContainsFunc(g.runs, conflicts) {
				continue
			}
			if budget--; budget < 0 {
				return false
			}
			mark(g, true)
			if chosen = append(chosen, g); search(from + 1) {
				return true
			}
			mark(g, false)
			chosen = chosen[:len(chosen)-1]
		}
		return false
	}
	found = search(0)
	return chosen, found
}

// mergedOrder lists the units of all the runs, each after the one that precedes it in the first run that has it.
func mergedOrder(runs []run) (order []unitKey) {
	for _, r := range runs {
		at := 0
		for _, key := range r.order {
			if at < len(order) && order[at] == key {
				at++
			} else if known := slices.Index(order, key); known >= 0 {
				at = known + 1
			} else {
				order, at = slices.Insert(order, at, key), at+1
			}
		}
	}
	slices.SortStableFunc(order, func(a, b unitKey) int { return cmp.Compare(a.part, b.part) })
	return order
}

// increasing marks a longest subsequence of positions that never decreases. Negative positions are left out.
func increasing(positions []int) []bool {
	var tails []int // tails[n] ends the best subsequence of length n+1
	previous := make([]int, len(positions))
	for i, position := range positions {
		if position < 0 {
			continue
		}
		n := sort.Search(len(tails), func(n int) bool { return positions[tails[n]] > position })
		if previous[i] = -1; n > 0 {
			previous[i] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, i)
		}
		tails[n] = i
	}
	marked := make([]bool, len(positions))
	if len(tails) > 0 {
		for i := tails[len(tails)-1]; i >= 0; i = previous[i] {
			marked[i] = true
		}
	}
	return marked
}
