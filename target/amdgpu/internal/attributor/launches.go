package attributor

import (
	"fmt"
	"math"
	"strconv"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
)

// launches describes every launch in which a function can run. The zero value says that there is none.
type launches struct {
	exist                 bool
	leastItems, mostItems uint64 // in a work-group
	mostGroups            [3]uint64
	onlyFullGroups        bool
	// leastWaves and mostWaves are for each execution unit. They are wishes, and 0 and unboundedWaves make none.
	leastWaves, mostWaves uint64
}

const unboundedWaves = math.MaxUint32

// declared returns what f's own attributes say.
func declared(f *ir.Function) launches {
	attrs := f.Attrs().Fn()
	l := launches{exist: true, mostGroups: gpu.MaxGroups(attrs), mostWaves: unboundedWaves}
	l.leastItems, l.mostItems = gpu.FlatGroupSize(attrs)
	l.onlyFullGroups = gpu.IsKernel(f) && gpu.HasOnlyFullGroups(attrs)
	if waves := gpu.Numbers(attrs, gpu.WavesPerEUAttr); len(waves) > 0 {
		if l.leastWaves = waves[0]; len(waves) > 1 && waves[1] >= waves[0] && waves[1] > 0 {
			l.mostWaves = waves[1]
		}
	}
	return l
}

// union returns a description of the launches of both.
func (l launches) union(other launches) launches {
	if !l.exist || !other.exist {
		if l.exist {
			return l
		}
		return other
	}
	l.leastItems, l.mostItems = min(l.leastItems, other.leastItems), max(l.mostItems, other.mostItems)
	for d, most := range other.mostGroups {
		l.mostGroups[d] = max(l.mostGroups[d], most)
	}
	l.onlyFullGroups = l.onlyFullGroups && other.onlyFullGroups
	// A callee's registers count for each of its kernels, so the one that wants the most waves sets the limit.
	l.leastWaves, l.mostWaves = max(l.leastWaves, other.leastWaves), max(l.mostWaves, other.mostWaves)
	return l
}

// hasKnownCallers reports whether f runs only in the launches of the functions that call it directly.
func (g *graph) hasKnownCallers(f *ir.Function) bool {
	return f.Linkage().IsLocal() && g.onlyCalled(f) && !gpu.IsKernel(f) && !gpu.IsShader(f)
}

// launches returns what is known of each function: what it declares itself, or else what its callers have in common.
func (g *graph) launches() map[*ir.Function]launches {
	all := map[*ir.Function]launches{}
	for _, f := range g.definitions {
		if !g.hasKnownCallers(f) {
			all[f] = declared(f)
		}
	}
	g.propagate(g.callees, func(caller, callee *ir.Function) bool {
		before := all[callee]
		if g.hasKnownCallers(callee) {
			all[callee] = before.union(all[caller])
		}
		return all[callee] != before
	})
	return all
}

// describeLaunch adds the attributes that say more than their absence does. It keeps the bounds that f has.
func describeLaunch(f *ir.Function, l launches) {
	add := func(key, format string, args ...any) {
		if _, isSet := f.Attrs().Fn().Lookup(key); !isSet && l.exist {
			f.AddAttrs(ir.FnSlot, ir.StringAttr(key, fmt.Sprintf(format, args...)))
		}
	}
	if l.leastItems > 1 || l.mostItems < gpu.LargestGroup {
		add(gpu.FlatGroupSizeAttr, "%d,%d", l.leastItems, l.mostItems)
	}
	if groups := l.mostGroups; min(groups[0], groups[1], groups[2]) < gpu.AnyGroupCount {
		add(gpu.MaxGroupsAttr, "%d,%d,%d", groups[0], groups[1], groups[2])
	}
	if l.mostWaves < unboundedWaves {
		add(gpu.WavesPerEUAttr, "%d,%d", l.leastWaves, l.mostWaves)
	} else if l.leastWaves > 0 {
		add(gpu.WavesPerEUAttr, "%d", l.leastWaves)
	}
	f.AddAttrs(ir.FnSlot, ir.StringAttr(gpu.UniformGroupsAttr, strconv.FormatBool(l.onlyFullGroups)))
}
