package run

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/interp"
)

// runProgram runs the constructors, main and the destructors, as a C program's start-up code does.
func (c *command) runProgram(ctx context.Context, main *ir.Function) (status int, err error) {
	args, err := c.mainArguments(main)
	if err != nil {
		return 0, err
	}
	if err := c.runAll(ctx, c.byPriority("llvm.global_ctors")); err != nil {
		return 0, err
	}
	result, err := c.machine.Call(ctx, main, args...)
	if err != nil {
		return 0, err
	}
	if !result.IsDefined() {
		return 0, errors.New("main returns " + result.Text(main.ReturnType()))
	}
	destructors := c.byPriority("llvm.global_dtors")
	slices.Reverse(destructors)
	return int(result.Bits().Int64()), c.runAll(ctx, destructors)
}

func (c *command) runAll(ctx context.Context, functions []*ir.Function) error {
	for _, f := range functions {
		if _, err := c.machine.Call(ctx, f); err != nil {
			return err
		}
	}
	return nil
}

func (c *command) byPriority(list string) (functions []*ir.Function) {
	v := c.module.Variable(list)
	if v == nil || v.Init() == nil {
		return nil
	}
	priority := func(entry ir.Constant) uint64 {
		if n, ok := ir.Element(entry, 0).(*ir.ConstInt); ok {
			return n.Value().Uint64()
		}
		return 0
	}
	entries := slices.Clone(ir.Parts(v.Init()))
	slices.SortStableFunc(entries, func(a, b ir.Constant) int { return cmp.Compare(priority(a), priority(b)) })
	for _, entry := range entries {
		if f, ok := ir.Element(entry, 1).(*ir.Function); ok {
			functions = append(functions, f)
		}
	}
	return functions
}

// mainArguments returns as many of argc, argv and an empty environment as main takes.
func (c *command) mainArguments(main *ir.Function) ([]interp.Value, error) {
	params := main.Signature().Params()
	if len(params) == 0 {
		return nil, nil
	}
	if len(params) > 3 || !params[0].IsInt() ||
		slices.ContainsFunc(params[1:], func(t *ir.Type) bool { return !t.IsPtr() }) {
		return nil, errors.New("main does not take argc and argv; give its arguments with --entry=main")
	}
	words := append([]string{c.input}, c.args...)
	args := []interp.Value{interp.Int(apint.New(params[0].Bits(), uint64(len(words))))}
	for _, t := range params[1:] {
		list, err := c.stringList(t, words)
		if err != nil {
			return nil, err
		}
		args, words = append(args, list), nil
	}
	return args, nil
}

// stringList returns a pointer to an array of strings that ends with null.
func (c *command) stringList(ptr *ir.Type, words []string) (list interp.Value, err error) {
	pointers := make([]interp.Value, len(words)+1)
	for i, word := range words {
		if pointers[i], err = c.machine.Alloc(ptr, []byte(word+"\x00")); err != nil {
			return list, err
		}
	}
	pointers[len(words)] = interp.Int(apint.Zero(c.module.Layout().ScalarBits(ptr)))
	return c.array(ptr, ptr, pointers)
}

// array returns a pointer of type ptr to new memory that holds the values.
func (c *command) array(ptr, elem *ir.Type, values []interp.Value) (interp.Value, error) {
	t := c.module.Context().Array(elem, uint64(len(values)))
	address, err := c.machine.Alloc(ptr, make([]byte, c.module.Layout().AllocSize(t)))
	if err != nil {
		return address, err
	}
	return address, c.machine.Store(t, interp.Aggregate(values), address)
}
