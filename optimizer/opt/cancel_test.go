package opt_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/bitcode"
	"github.com/lithe/lithe/ir/verify"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/testscript/tool"
)

// countdown is a context that is cancelled once it has been asked so many times. It stands in for a clock.
type countdown struct {
	context.Context
	looks atomic.Int64
	limit int64
}

func (c *countdown) Err() error {
	if c.looks.Add(1) > c.limit {
		return context.Canceled
	}
	return nil
}

// checkStops requires that a job looks at its context at least so often, and that it ends when cancelled halfway.
func checkStops(t *testing.T, leastLooks int64, job func(context.Context) error) {
	t.Helper()
	whole := &countdown{Context: t.Context(), limit: math.MaxInt64}
	if err := job(whole); err != nil || whole.looks.Load() < leastLooks {
		t.Fatalf("looked %d times, want at least %d; error: %v", whole.looks.Load(), leastLooks, err)
	}
	half := &countdown{Context: t.Context(), limit: whole.looks.Load() / 2}
	if err := job(half); !errors.Is(err, context.Canceled) || half.looks.Load() >= whole.looks.Load() {
		t.Errorf("cancelled halfway, it looked %d times of %d; error: %v", half.looks.Load(), whole.looks.Load(), err)
	}
}

// repeated returns one function with a piece of text for each number up to n, which is argument 1 of the format.
// Argument 2 is the next number.
func repeated(n int, format string) string {
	var text strings.Builder
	text.WriteString("define void @f(ptr %p, i1 %c) {\n")
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	text.WriteString("  ret void\n}\n")
	return text.String()
}

func parsed(t *testing.T, text string) *ir.Module {
	t.Helper()
	m, err := asm.Parse("test.ll", []byte(text), asm.Options{Verify: true})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

const oneLoad = "  %%v%[1]d = load volatile i32, ptr %%p ; %[2]d\n"

func TestCancellationStopsInputAndOutputWithinAFunction(t *testing.T) {
	const instrs, leastLooks = 20_000, 10
	text := repeated(instrs, oneLoad)
	m := parsed(t, text)
	var encoded bytes.Buffer
	if err := bitcode.Write(&encoded, m); err != nil {
		t.Fatal(err)
	}
	read := func(data []byte, verifies bool) func(context.Context) error {
		return func(ctx context.Context) error {
			_, err := bitcode.Load("test", data, asm.Options{Verify: verifies, Context: ctx})
			return err
		}
	}
	for name, job := range map[string]func(context.Context) error{
		"read text":     read([]byte(text), false),
		"read bitcode":  read(encoded.Bytes(), false),
		"verify":        func(ctx context.Context) error { return verify.ModuleContext(ctx, m) },
		"write bitcode": func(ctx context.Context) error { return bitcode.WriteContext(ctx, io.Discard, m) },
	} {
		t.Run(name, func(t *testing.T) { checkStops(t, leastLooks, job) })
	}
	t.Run("verify what is read", func(t *testing.T) {
		reading := &countdown{Context: t.Context(), limit: math.MaxInt64}
		_ = read([]byte(text), false)(reading)
		err := read([]byte(text), true)(&countdown{Context: t.Context(), limit: reading.looks.Load()})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestCancellationStopsAPassWithinAFunction(t *testing.T) {
	const size = 50
	const oneLoop = "  br label %%l%[1]d\nl%[1]d:\n  %%v%[1]d = load i32, ptr %%p\n" +
		"  br i1 %%c, label %%l%[1]d, label %%b%[2]d\nb%[2]d:\n  store i32 %%v%[1]d, ptr %%p\n"
	for passes, piece := range map[string]string{
		"early-cse": oneLoad, "loop-simplify": oneLoop, "lcssa": oneLoop, "simplifycfg": oneLoop, "gvn": oneLoop,
	} {
		t.Run(passes, func(t *testing.T) {
			pipeline, err := new(optimizer.Builder).Parse(passes)
			if err != nil {
				t.Fatal(err)
			}
			checkStops(t, size, func(ctx context.Context) error {
				return pipeline.Run(ctx, parsed(t, repeated(size, piece)), optimizer.Config{})
			})
		})
	}
}

// interruptedOutput cancels a run when it first writes.
type interruptedOutput struct {
	cancel context.CancelFunc
	writes int
}

func (o *interruptedOutput) Write(data []byte) (int, error) {
	o.cancel()
	o.writes++
	return len(data), nil
}

func TestCancellationStopsThePrinter(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	out := &interruptedOutput{cancel: cancel}
	status := opt.New()(ctx, &tool.Call{
		Name: "opt", Args: []string{"-S"}, Stdin: strings.NewReader(repeated(20_000, oneLoad)), Stdout: out,
		Stderr: io.Discard,
	})
	if status != 1 || out.writes != 1 {
		t.Errorf("status %d after %d writes", status, out.writes)
	}
}
