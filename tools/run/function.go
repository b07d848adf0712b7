package run

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/interp"
)

// maxBufferElems bounds an argument such as i32:0*1000.
const maxBufferElems = 1 << 20

// buffer is memory that was made for an argument, and is printed after the call.
type buffer struct {
	arg     *ir.Arg
	address interp.Value
	typ     *ir.Type
}

func (c *command) runFunction(ctx context.Context, f *ir.Function) error {
	if len(c.args) != len(f.Args()) {
		return fmt.Errorf("@%s takes %d arguments, not %d", f.Name(), len(f.Args()), len(c.args))
	}
	args := make([][]interp.Value, max(c.launch.lanes(), 1))
	for i, arg := range f.Args() {
		v, err := c.argument(arg, c.args[i])
		if err != nil {
			return fmt.Errorf("argument %d of @%s: %w", i+1, f.Name(), err)
		}
		for lane := range args {
			args[lane] = append(args[lane], v(lane))
		}
	}
	results, err := c.callEntry(ctx, f, args)
	if err != nil {
		return err
	}
	// A failure to write stays with c.out until it is flushed.
	for lane, result := range results {
		if t := f.ReturnType(); c.launch.lanes() > 0 && !t.IsVoid() {
			_, _ = fmt.Fprintf(c.out, "lane %d: %s %s\n", lane, asm.TypeString(t), result.Text(t))
		} else if !t.IsVoid() {
			_, _ = fmt.Fprintf(c.out, "%s %s\n", asm.TypeString(t), result.Text(t))
		}
	}
	for _, b := range c.buffers {
		text := "freed"
		if v, err := c.machine.Load(b.typ, b.address); err == nil {
			text = v.Text(b.typ)
		}
		_, _ = fmt.Fprintf(c.out, "%s = %s\n", asm.NewPrinter(c.module).Operand(b.arg), text)
	}
	return nil
}

func (c *command) callEntry(ctx context.Context, f *ir.Function, args [][]interp.Value) ([]interp.Value, error) {
	if c.launch.isForGPU() {
		return c.runOnGPU(ctx, f, args)
	}
	result, err := c.machine.Call(ctx, f, args[0]...)
	return []interp.Value{result}, err
}

// argument returns the value that text stands for in each lane.
func (c *command) argument(arg *ir.Arg, text string) (func(lane int) interp.Value, error) {
	t := arg.Type()
	if text == "lane" && t.IsInt() && c.launch.lanes() > 0 {
		return func(lane int) interp.Value { return interp.Int(apint.New(t.Bits(), uint64(lane))) }, nil
	}
	var v interp.Value
	var err error
	if elem, list, isBuffer := strings.Cut(text, ":"); isBuffer && t.IsPtr() {
		v, err = c.buffer(arg, elem, list)
	} else {
		v, err = c.value(t, text)
	}
	return func(int) interp.Value { return v }, err
}

func (c *command) value(t *ir.Type, text string) (interp.Value, error) {
	text = strings.TrimSpace(text)
	switch global := c.module.Lookup(strings.TrimPrefix(text, "@")); {
	case text == "poison":
		return c.machine.Constant(ir.Poison(t))
	case text == "undef":
		return c.machine.Constant(ir.Undef(t))
	case text == "zeroinitializer", text == "null" && t.IsPtr():
		return c.machine.Constant(ir.Zero(t))
	case t.IsPtr() && global != nil && global.Type() == t:
		return c.machine.Constant(global)
	case t.IsPtr():
		return interp.Value{}, fmt.Errorf("%q is not null, a global, or a buffer such as i32:1,2,3", text)
	case t.IsBool() && (text == "true" || text == "false"):
		return interp.Int(apint.FromBool(text == "true")), nil
	case t.IsInt():
		n, ok := new(big.Int).SetString(text, 0)
		if ok && (n.Sign() >= 0 && n.BitLen() <= t.Bits() || apint.FromBig(t.Bits(), n).SignedBig().Cmp(n) == 0) {
			return interp.Int(apint.FromBig(t.Bits(), n)), nil
		}
	case t.IsFloat():
		if x, err := strconv.ParseFloat(text, 64); err == nil {
			return interp.Float(apfloat.FromFloat64(t.Format(), x)), nil
		}
	case t.IsFixedVector() || t.IsArray():
		elems, err := c.list(t.Elem(), strings.Trim(text, "<>[]"))
		if err != nil || len(elems) == t.Len() {
			return interp.Aggregate(elems), err
		}
	}
	return interp.Value{}, fmt.Errorf("%q is not a value of type %s", text, asm.TypeString(t))
}

// list reads values with commas between them; value*n stands for n copies, and 2..5 for 2, 3, 4 and 5.
func (c *command) list(t *ir.Type, text string) (values []interp.Value, err error) {
	for item := range strings.SplitSeq(text, ",") {
		if first, last, isRange := strings.Cut(item, ".."); isRange {
			counted, err := c.count(t, first, last, maxBufferElems-len(values))
			if err != nil {
				return nil, err
			}
			values = append(values, counted...)
			continue
		}
		item, times, repeated := strings.Cut(item, "*")
		count := 1
		if repeated {
			if count, err = strconv.Atoi(times); err != nil || count < 0 || count > maxBufferElems-len(values) {
				return nil, fmt.Errorf("%q is not a count of at most %d", times, maxBufferElems)
			}
		}
		v, err := c.value(t, item)
		if err != nil {
			return nil, err
		}
		values = append(values, slices.Repeat([]interp.Value{v}, count)...)
	}
	return values, nil
}

// count returns the whole numbers from first up to last, as values of type t.
func (c *command) count(t *ir.Type, first, last string, most int) (values []interp.Value, err error) {
	from, errFrom := strconv.ParseInt(strings.TrimSpace(first), 0, 32)
	to, errTo := strconv.ParseInt(strings.TrimSpace(last), 0, 32)
	if errFrom != nil || errTo != nil || to < from || to-from >= int64(most) {
		return nil, fmt.Errorf("%q is not a rising range of at most %d whole numbers", first+".."+last, maxBufferElems)
	}
	for n := from; n <= to; n++ {
		v, err := c.value(t, strconv.FormatInt(n, 10))
		if err != nil {
			return nil, err
		}
		values = append(values, v)
	}
	return values, nil
}

func (c *command) buffer(arg *ir.Arg, elem, list string) (interp.Value, error) {
	t := c.scalarType(elem)
	if t == nil {
		return interp.Value{}, errors.New(
			"the elements of a buffer are i8, i16, i32, i64, half, bfloat, float or double")
	}
	values, err := c.list(t, list)
	if err != nil {
		return interp.Value{}, err
	}
	address, err := c.array(arg.Type(), t, values)
	c.buffers = append(c.buffers, buffer{arg, address, t.Context().Array(t, uint64(len(values)))})
	return address, err
}

func (c *command) scalarType(name string) *ir.Type {
	ctx := c.module.Context()
	for i, format := range [...]apfloat.Format{apfloat.Half, apfloat.BFloat, apfloat.Single, apfloat.Double} {
		if name == format.String() {
			return ctx.Float(format)
		}
		if name == fmt.Sprint("i", 8<<i) {
			return ctx.Int(8 << i)
		}
	}
	return nil
}
