// Package testcase holds what the tools that write tests share: cutting a module down, and reading a test's RUN lines.
package testcase

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
)

// ModuleText prints a module without the lines that only say where it came from.
func ModuleText(m *ir.Module) (string, error) {
	var printed, text strings.Builder
	err := asm.Print(&printed, m)
	for line := range strings.Lines(printed.String()) {
		if !strings.HasPrefix(line, "; ") && !strings.HasPrefix(line, "source_filename = ") {
			text.WriteString(line)
		}
	}
	return strings.TrimSpace(text.String()) + "\n", err
}

// UsedGlobals returns the constants that something other than the global itself mentions.
func UsedGlobals(m *ir.Module) map[ir.Constant]bool {
	used := map[ir.Constant]bool{}
	var visit func(v ir.Value)
	visit = func(v ir.Value) {
		if label, ok := v.(*ir.BlockAddress); ok {
			used[label.Block().Func()] = true
		}
		if c, ok := v.(ir.Constant); ok && !used[c] {
			used[c] = true
			for _, part := range ir.Parts(c) {
				visit(part)
			}
		}
	}
	for _, f := range m.Functions() {
		for _, c := range [...]ir.Constant{f.Extras().Personality, f.Extras().Prefix, f.Extras().Prologue} {
			visit(c)
		}
		for in := range f.Instrs {
			for _, v := range in.Operands {
				visit(v)
			}
		}
	}
	for _, v := range m.Variables() {
		visit(v.Init())
	}
	for _, a := range m.Aliases() {
		visit(a.Target())
	}
	return used
}
