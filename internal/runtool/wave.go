package runtool

import (
	"context"
	"errors"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/interp"
)

func (c *command) callWave(ctx context.Context, f *ir.Function, args [][]interp.Value) ([]interp.Value, error) {
	if c.checkUniformity {
		return nil, errors.New("--check-uniformity is not implemented")
	}
	return c.machine.CallWave(ctx, f, args)
}
