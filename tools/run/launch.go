package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/lithe/lithe/internal/cmdline"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/interp"
)

// launchFlags say how a GPU function is started.
type launchFlags struct {
	grid, block, globalSize string
	wave, dynamicLocal      int
}

func (l *launchFlags) declare(set *cmdline.Set) {
	set.String(&l.grid, "grid", "x,y,z", "Launch a GPU kernel with this many work-groups (default: 1)")
	set.String(&l.block, "block", "x,y,z",
		"The work-items in each work-group (default: the size that the kernel requires)").Alias("work-group-size")
	set.String(&l.globalSize, "global-size", "x,y,z",
		"Instead of --grid: the work-items of the whole launch, so that the last work-group may be partial")
	set.Int(&l.dynamicLocal, "local-memory", "The bytes of local memory behind arrays without a length (default: 0)")
	set.Enum("wave", []string{"32", "64"},
		"The lanes of a wave (default: those of the kernel's processor). Without a launch, run one wave",
		func(i int) { l.wave = 32 << i })
}

func (l *launchFlags) isLaunch() bool {
	return l.grid != "" || l.block != "" || l.globalSize != "" || l.dynamicLocal != 0
}

func (l *launchFlags) isForGPU() bool { return l.isLaunch() || l.wave > 0 }

// lanes returns the size of a single wave, whose lanes have their own arguments and results, or else 0.
func (l *launchFlags) lanes() int {
	if l.isLaunch() {
		return 0
	}
	return l.wave
}

func (l *launchFlags) run(
	ctx context.Context, m *interp.Machine, f *ir.Function, args [][]interp.Value,
) ([]interp.Value, error) {
	if !l.isLaunch() {
		return m.CallWave(ctx, f, args)
	}
	if !f.ReturnType().IsVoid() {
		return nil, fmt.Errorf("@%s returns a value, so it is no kernel; --wave alone runs it on one wave", f.Name())
	}
	shape, err := l.shape(f)
	if err != nil {
		return nil, err
	}
	return nil, m.Launch(ctx, f, shape, args[0]...)
}

func (l *launchFlags) shape(f *ir.Function) (shape interp.Launch, err error) {
	shape.WaveSize, shape.DynamicLocal = l.wave, int64(l.dynamicLocal)
	required, isRequired := gpu.RequiredGroupSize(f)
	switch {
	case l.grid != "" && l.globalSize != "":
		return shape, errors.New("give either --grid or --global-size")
	case l.dynamicLocal < 0:
		return shape, errors.New("--local-memory must not be negative")
	case l.block != "":
		if shape.GroupSize, err = parseExtent("block", l.block); err != nil {
			return shape, err
		}
	case isRequired:
		shape.GroupSize = interp.Extent{int(required[0]), int(required[1]), int(required[2])}
	default:
		return shape, fmt.Errorf("@%s does not require a work-group size; give one with --block", f.Name())
	}
	if l.globalSize != "" {
		shape.Grid, err = parseExtent("global-size", l.globalSize)
		return shape, err
	}
	groups, err := parseExtent("grid", cmp.Or(l.grid, "1"))
	for d := range groups {
		shape.Grid[d] = groups[d] * shape.GroupSize[d]
	}
	return shape, err
}

// parseExtent reads one to three sizes, as in 16,16 or 16x16.
func parseExtent(flag, text string) (interp.Extent, error) {
	extent := interp.Extent{1, 1, 1}
	for d, word := range strings.Split(strings.ReplaceAll(text, "x", ","), ",") {
		n, err := strconv.ParseInt(word, 10, 32)
		if err != nil || n < 1 || d >= len(extent) {
			return extent, fmt.Errorf("--%s takes one to three positive numbers, as in 16,16, not %q", flag, text)
		}
		extent[d] = int(n)
	}
	return extent, nil
}
