package opt

import (
	"errors"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/fatih/color"

	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/optimizer"
)

// unitText returns the IR that a step works on, as far as -filter-print-funcs selects it.
func (c *command) unitText(step *optimizer.Step) string {
	var text strings.Builder
	functions := step.Functions
	if step.Unit == optimizer.ModuleUnit {
		if functions = step.Module.Functions(); c.printFunctions == nil {
			_ = asm.Print(&text, step.Module) // A strings.Builder cannot fail.
			return text.String()
		}
	}
	printer := asm.NewPrinter(step.Module)
	for _, f := range functions {
		if c.printFunctions == nil || slices.Contains(c.printFunctions, f.Name()) {
			text.WriteString(printer.Function(f))
		}
	}
	return text.String()
}

func dump(step *optimizer.Step, when, text string) {
	if text != "" {
		step.Printf("; *** IR Dump %s %s on %s ***\n%s", when, step.Text, step.Where(), text)
	}
}

func (c *command) printAround(step *optimizer.Step, run func()) {
	if c.printBeforeAll || slices.Contains(c.printBefore, step.Pass) {
		dump(step, "Before", c.unitText(step))
	}
	if run(); c.printAfterAll || slices.Contains(c.printAfter, step.Pass) {
		dump(step, "After", c.unitText(step))
	}
}

// changeStyle is the value of -print-changed.
type changeStyle struct{ on, diff, colour, quiet bool }

func (s *changeStyle) parse(value string) error {
	if !slices.Contains([]string{"", "quiet", "diff", "diff-quiet", "cdiff", "cdiff-quiet"}, value) {
		return errors.New("the styles are quiet, diff, diff-quiet, cdiff and cdiff-quiet")
	}
	*s = changeStyle{
		true, strings.Contains(value, "diff"), strings.HasPrefix(value, "cdiff"), strings.HasSuffix(value, "quiet"),
	}
	return nil
}

func (c *command) printIfChanged() optimizer.Hook {
	style, started := c.printChanged, false
	return func(step *optimizer.Step, run func()) {
		if !started && !style.quiet {
			step.Printf("; *** IR Dump At Start ***\n%s", c.unitText(&optimizer.Step{Module: step.Module}))
		}
		started = true
		before := c.unitText(step)
		run()
		switch after := c.unitText(step); {
		case after != before && style.diff:
			dump(step, "After", diff(before, after, style.colour))
		case after != before:
			dump(step, "After", after)
		case after != "" && !style.quiet:
			step.Printf("; *** IR Dump After %s on %s omitted because no change ***\n", step.Text, step.Where())
		}
	}
}

func diff(before, after string, coloured bool) string {
	// The heading names the pass instead.
	lines := slices.Collect(strings.Lines(udiff.Unified("before", "after", before, after)))[2:]
	removed, added := color.New(color.FgRed), color.New(color.FgGreen)
	removed.EnableColor()
	added.EnableColor()
	for i, line := range lines {
		switch text := strings.TrimSuffix(line, "\n"); {
		case coloured && line[0] == '-':
			lines[i] = removed.Sprint(text) + "\n"
		case coloured && line[0] == '+':
			lines[i] = added.Sprint(text) + "\n"
		}
	}
	return strings.Join(lines, "")
}
