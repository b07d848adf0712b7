// Package shares divides the functions of a module among goroutines, for readers and writers.
//
// Each goroutine takes one run of neighbours, so that joining the results in order gives what one goroutine would.
package shares

import (
	"runtime"
	"sync"
)

// Split cuts items into runs of about equal weight, at most one for each processor, and always at least one.
// The weight that is worth a goroutine is least.
func Split[T any](items []T, weight func(T) int, least int) [][]T {
	total := 0
	for _, item := range items {
		total += weight(item)
	}
	return cut(items, weight, total/max(1, min(runtime.GOMAXPROCS(0), total/least)))
}

// cut ends each run with the item that takes its weight past limit.
func cut[T any](items []T, weight func(T) int, limit int) (runs [][]T) {
	first, sum := 0, 0
	for i := range len(items) - 1 {
		if sum += weight(items[i]); sum > limit {
			runs = append(runs, items[first:i+1])
			first, sum = i+1, 0
		}
	}
	return append(runs, items[first:])
}

// Map does the work on all runs at once, and returns the results in order.
// If some panic, the panic of the first of them goes on in the caller's goroutine.
func Map[T, R any](runs []T, work func(run T) R) []R {
	if len(runs) == 1 {
		return []R{work(runs[0])}
	}
	results, thrown := make([]R, len(runs)), make([]any, len(runs))
	var group sync.WaitGroup
	for i, run := range runs {
		group.Go(func() {
			defer func() { thrown[i] = recover() }()
			results[i] = work(run)
		})
	}
	group.Wait()
	for _, value := range thrown {
		if value != nil {
			panic(value)
		}
	}
	return results
}
