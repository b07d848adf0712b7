package cli

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/lithe/lithe/testscript/internal/suite"
)

// selectTests returns the indexes of the tests to run, in the order to start them.
func (o *options) selectTests(tests []*suite.Test, past *history) ([]int, error) {
	var selected []int
	matched := 0
	for i, test := range tests {
		if !o.passesFilters(test) {
			continue
		}
		// Shards are dealt before the history counts, since each machine has its own.
		inShard := o.numShards == 0 || matched%o.numShards == o.runShard-1
		matched++
		if inShard && (!o.filterFailed || past.of(test).Failed) {
			selected = append(selected, i)
		}
	}
	// An empty shard is no mistake: a small suite may have fewer tests than the matrix has jobs.
	if len(selected) == 0 && (matched == 0 || o.numShards == 0) && !o.allowEmpty {
		return nil, fmt.Errorf("the filters select none of the %d tests; --allow-empty-runs accepts that", len(tests))
	}
	switch o.order {
	case random:
		rand.Shuffle(len(selected), func(i, j int) { selected[i], selected[j] = selected[j], selected[i] })
	case smart:
		urgency := make([]float64, len(tests))
		for _, i := range selected {
			urgency[i] = past.of(tests[i]).urgency()
		}
		slices.SortStableFunc(selected, func(a, b int) int { return cmp.Compare(urgency[b], urgency[a]) })
	}
	if o.maxTests > 0 {
		selected = selected[:min(len(selected), o.maxTests)]
	}
	return selected, nil
}

func (o *options) passesFilters(test *suite.Test) bool {
	wanted := o.filter == nil || o.filter.MatchString(test.FullName())
	unwanted := o.filterOut != nil && o.filterOut.MatchString(test.FullName())
	return wanted && !unwanted
}

// expectsFailure applies --xfail and --xfail-not, which take a test's path in its suite or its full name.
func (o *options) expectsFailure(test *suite.Test, marked bool) bool {
	names := func(entry string) bool { return entry == test.Name || entry == test.FullName() }
	return (marked || slices.ContainsFunc(o.xfail, names)) && !slices.ContainsFunc(o.xfailNot, names)
}
