package opt

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/bitcode"
	"github.com/lithe/lithe/ir/triple"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/target"
)

// prepare returns the valid module in c.source, with its target set, and the pipeline to run on it.
func (c *command) prepare(ctx context.Context, warnings io.Writer) (*ir.Module, *optimizer.Pipeline, error) {
	warn := func(message string) { _, _ = fmt.Fprintf(warnings, "%s: warning: %s\n", c.call.Name, message) }
	m, err := bitcode.Load(c.inputName(), c.source, asm.Options{
		Triple: c.triple, DataLayout: c.dataLayout, Verify: !c.disableVerify, ShareSource: true,
		StripDebugInfo: c.stripDebug, Warn: warn, Context: ctx,
	})
	if err != nil {
		return nil, nil, err
	}
	if arch, _, _ := strings.Cut(m.Triple(), "-"); arch != "" && arch != "unknown" && triple.Parse(arch).Arch == "" {
		return nil, nil, fmt.Errorf("%s: unrecognized architecture '%s' in the target triple", c.inputName(), arch)
	}
	c.options.Dir = c.call.Dir
	builder, err := c.chooseTarget(m)
	if err != nil {
		return nil, nil, err
	}
	c.stampProcessor(m)
	ir.Configure(m, c.options)
	ir.Configure(m, c.aliasOff)
	ir.Configure(m, scev.SimulatedIterations(c.simulated))
	ir.Configure(m, c.libraryOff)
	pipeline, err := builder.Parse(c.passes)
	return m, pipeline, err
}

// chooseTarget gives m the target of the back end that claims it, and returns the builder for its pipeline.
func (c *command) chooseTarget(m *ir.Module) (*optimizer.Builder, error) {
	builder := &optimizer.Builder{Options: c.options}
	for _, extension := range c.extensions {
		if backend, ok := extension.(optimizer.Backend); ok {
			machine, err := backend.Target(m.Triple(), c.cpu, strings.Join(c.features, ","))
			if err != nil {
				return nil, err
			}
			if machine == nil {
				builder.Extra = append(builder.Extra, backend.Passes()...) // They run only if they are named.
				continue
			}
			target.Set(m, machine)
		}
		builder.Add(extension)
	}
	return builder, nil
}

// stampProcessor records -mcpu and -mattr on each function, where a function's own choice comes first.
func (c *command) stampProcessor(m *ir.Module) {
	for _, f := range m.Functions() {
		if _, own := f.Attrs().Fn().Lookup("target-cpu"); c.cpu != "" && !own {
			f.AddAttrs(ir.FnSlot, ir.StringAttr("target-cpu", c.cpu))
		}
		if len(c.features) > 0 {
			own, _ := f.Attrs().Fn().Lookup("target-features")
			f.AddAttrs(ir.FnSlot, ir.StringAttr("target-features",
				strings.TrimPrefix(own+","+strings.Join(c.features, ","), ",")))
		}
	}
}

func (c *command) listPasses() error {
	defs := c.definitions()
	var text strings.Builder
	for unit, heading := range [...]string{"Module", "CGSCC", "Function", "Loop"} {
		text.WriteString(heading + " passes:\n")
		for _, def := range defs {
			if def.Unit() == optimizer.Unit(unit) {
				text.WriteString("  " + def.Name() + "\n")
			}
		}
	}
	_, err := io.WriteString(c.call.Stdout, text.String())
	return err
}
