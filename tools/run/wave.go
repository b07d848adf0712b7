package run

import (
	"context"
	"fmt"

	"github.com/lithe/lithe/analysis/uniformity"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/interp"
	"github.com/lithe/lithe/target"
)

// runOnGPU runs a wave or a launch, and holds the uniformity analysis to what happens if that is asked for.
func (c *command) runOnGPU(ctx context.Context, f *ir.Function, args [][]interp.Value) ([]interp.Value, error) {
	if !c.checkUniformity {
		return c.launch.run(ctx, c.machine, f, args)
	}
	if err := c.chooseTarget(); err != nil {
		return nil, err
	}
	if !target.Of(f).HasDivergence(f) {
		return nil, fmt.Errorf("@%s has a single lane on the module's target; "+
			"--check-uniformity needs a GPU's, as with -mtriple=amdgcn-amd-amdhsa", f.Name())
	}
	for i, arg := range f.Args() {
		if !uniformity.Of(f).IsDivergent(arg) && differ(args[0][i], args[len(args)-1][i]) {
			return nil, fmt.Errorf("argument %d of @%s is uniform, so it cannot be 'lane'", i+1, f.Name())
		}
	}
	var violation error
	c.machine.ObserveWave = func(in *ir.Instr, active uint64, lanes []interp.Value) {
		if violation == nil && !uniformity.Of(in.Func()).IsDivergent(in) {
			violation = c.checkAgreement(in, active, lanes)
		}
	}
	results, err := c.launch.run(ctx, c.machine, f, args)
	if violation != nil {
		return nil, violation
	}
	return results, err
}

func (c *command) chooseTarget() error {
	for _, backend := range c.backends {
		machine, err := backend.Target(c.module.Triple(), "", "")
		if machine != nil {
			target.Set(c.module, machine)
		}
		if machine != nil || err != nil {
			return err
		}
	}
	return nil
}

// checkAgreement compares the active lanes with the first whose value is defined.
func (c *command) checkAgreement(in *ir.Instr, active uint64, lanes []interp.Value) error {
	first := -1
	for lane, v := range lanes {
		switch {
		case active>>lane&1 == 0:
		case first >= 0 && differ(lanes[first], v):
			return fmt.Errorf("the analysis calls this value uniform, but it is %s in lane %d and %s in lane %d\n%s",
				lanes[first].Text(in.Type()), first, v.Text(in.Type()), lane, c.place(in))
		case first < 0 || !lanes[first].IsDefined():
			first = lane
		}
	}
	return nil
}

// differ reports whether two values cannot be the same. Poison and undef can be anything.
func differ(x, y interp.Value) bool {
	for i, elem := range x.Elems() {
		if differ(elem, y.Elems()[i]) {
			return true
		}
	}
	return !x.IsPoison() && !y.IsPoison() && !x.Bits().Xor(y.Bits()).IsSubsetOf(x.UndefBits().Or(y.UndefBits()))
}
