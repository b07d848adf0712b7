package verify

import (
	"context"
	"maps"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/lithe/lithe/ir"
)

// isLarge keeps small tests, which already run side by side, from paying for goroutines.
func isLarge(m *ir.Module) bool {
	const leastInstrs = 2000
	total := 0
	for _, f := range m.Functions() {
		total += f.NumInstrs()
	}
	return total >= leastInstrs && runtime.GOMAXPROCS(0) > 1
}

// isValidInParallel makes the checks of [Module] on all processors. It reports no faults, because which of them a
// verifier names depends on what it has seen before: for those, the caller checks the module again in order.
func isValidInParallel(ctx context.Context, m *ir.Module) bool {
	bodies := m.Definitions()
	verifiers := make([]*verifier, runtime.GOMAXPROCS(0))
	var taken atomic.Int64
	var failed atomic.Bool
	var workers sync.WaitGroup
	for i := range verifiers {
		v := newVerifier(m)
		v.followNodes()
		verifiers[i], v.poll.Context = v, ctx
		workers.Go(func() {
			defer func() {
				// A panic will happen again in the caller's goroutine, where it can be caught.
				if recover() != nil || len(v.faults) > 0 {
					failed.Store(true)
				}
			}()
			if i == 0 {
				v.allButBodies()
			}
			for next := taken.Add(1); int(next) <= len(bodies) && len(v.faults) == 0; next = taken.Add(1) {
				v.wholeFunction(bodies[next-1])
			}
		})
	}
	if workers.Wait(); failed.Load() {
		return false
	}
	first := verifiers[0]
	for _, v := range verifiers[1:] {
		maps.Copy(first.escaped, v.escaped)
		first.recovers = append(first.recovers, v.recovers...)
		for node, owner := range v.owners {
			if first.owners[node] != nil {
				return false // Two functions have claimed it.
			}
			first.owners[node] = owner
		}
	}
	first.isolate(nil, first.localRecovers)
	return len(first.faults) == 0
}

func (v *verifier) allButBodies() {
	v.isolate(nil, v.moduleMetadata)
	v.debugInfoOutsideFunctions()
	for _, g := range v.module.Globals() {
		if f, isFunction := g.(*ir.Function); !isFunction {
			v.isolate(g, func() { v.checkGlobal(g) })
		} else if f.IsDeclaration() {
			v.wholeFunction(f)
		}
	}
}
