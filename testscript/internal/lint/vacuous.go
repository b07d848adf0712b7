package lint

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/observe"
)

// The rule vacuous is mutation testing with one mutant: the test's own RUN lines without their passes.
// Checks that accept both outputs would not notice if the passes did nothing.

// printed is what a call of FileCheck was given.
type printed struct {
	*irtext.Output
	text  []byte
	lines []string
}

func newPrinted(text []byte) printed { return printed{irtext.Split(text), text, irtext.Lines(text)} }

// comparison is one call of FileCheck, with the passes and without them.
type comparison struct {
	*file
	call          observe.Call
	checks        *filecheck.Checks
	before, after printed
	result        *filecheck.Result // on after, with every event
	testsLoopForm bool              // the passes include those that only put loops into form
}

// suspects holds, by line, the checks that no RUN line has yet shown to be useful. One that has is kept as "".
type suspects map[int]string

func (s suspects) note(line int, useless bool, about string) {
	if earlier, seen := s[line]; !useless {
		s[line] = ""
	} else if !seen || earlier != "" {
		s[line] = about
	}
}

func (s suspects) remaining(yield func(int, string) bool) {
	for _, line := range slices.Sorted(maps.Keys(s)) {
		if s[line] != "" && !yield(line, s[line]) {
			return
		}
	}
}

// checkVacuity finds the checks that do not notice what the passes do. The calls were given outputs.
// It reports whether the test could be judged.
func (f *file) checkVacuity(ctx context.Context, outputs [][]byte) bool {
	comparisons, noticed, judged := f.compare(ctx, outputs)
	if !judged {
		return false
	}
	blocks, exclusions := suspects{}, suspects{}
	var changed *comparison
	for _, c := range comparisons {
		if c.after.IsModule {
			c.judgeExclusions(ctx, exclusions)
		}
		if c.changed() {
			changed = cmp.Or(changed, c)
			c.judgeBlocks(ctx, blocks)
		}
	}
	if changed != nil && !noticed {
		f.report(vacuous, changed.call.Run.Line, "RUN:",
			"the passes change the module, yet the test passes without them",
			advice(changed.before.lines, changed.after.lines))
		clear(blocks)
	}
	for line, fix := range blocks.remaining {
		f.report(vacuous, line, "-LABEL", "the passes change this function, yet its checks pass without them", fix)
	}
	for line, name := range exclusions.remaining {
		f.report(deadNot, line, name,
			fmt.Sprintf("this %s matches neither the input nor the output, so nothing shows that it can fail", name),
			"correct the pattern, or check the lines that should be there instead")
	}
	return true
}

// compare runs the test without its passes. It returns the calls whose inputs can be compared, and whether the test
// then fails.
func (f *file) compare(ctx context.Context, after [][]byte) (comparisons []*comparison, noticed, judged bool) {
	before, err := f.InputsWithoutPasses(ctx)
	if noticed = err != nil; before == nil {
		return nil, false, false
	}
	named := strings.Join(f.Passes(), " ")
	testsLoopForm := strings.Contains(named, "lcssa") || strings.Contains(named, "loop-simplify")
	for i, call := range f.Calls {
		if after[i] == nil || f.compiled[i] == nil {
			continue
		}
		noticed = noticed || passes(ctx, f.compiled[i], before[i]) == call.Negated
		c := &comparison{file: f, call: call, testsLoopForm: testsLoopForm}
		c.before, c.after = newPrinted(before[i]), newPrinted(after[i])
		// Where only a pass prints anything, as a printer does, there is nothing to compare.
		comparable := c.before.IsModule == c.after.IsModule && len(bytes.TrimSpace(before[i])) > 0
		if call.Negated || !comparable {
			continue
		}
		call.Options.Trace = filecheck.TraceAll
		if c.checks, err = filecheck.Compile(f.Path, f.Source, call.Options); err != nil {
			return nil, false, false
		}
		if c.result, err = c.checks.Match(ctx, "output", after[i]); err != nil {
			return nil, false, false
		}
		comparisons = append(comparisons, c)
	}
	return comparisons, noticed, true
}

// changed reports whether the passes did anything that checks should notice.
func (c *comparison) changed() bool {
	before, after := c.before, c.after
	if !after.IsModule {
		return !bytes.Equal(before.text, after.text)
	}
	sameFunction := func(a, b irtext.Section) bool { return slices.Equal(a.Preamble, b.Preamble) && c.sameBody(a, b) }
	return before.Digest(before.Globals) != after.Digest(after.Globals) ||
		!slices.EqualFunc(before.Sections, after.Sections, sameFunction)
}

// sameBody reports whether a function came out as it went in, but for names and for what passes add in passing:
// inferred flags, and the canonical form of loops. Negative tests gain those, and rightly pass without the passes.
func (c *comparison) sameBody(before, after irtext.Section) bool {
	old, oldFlags := irtext.WithoutAnnotations(before.Lines)
	fresh, freshFlags := irtext.WithoutAnnotations(after.Lines)
	if mayHaveLoopForm := len(fresh) > len(old) && !c.testsLoopForm; mayHaveLoopForm {
		old, fresh = irtext.WithoutLoopForm(old), irtext.WithoutLoopForm(fresh)
	}
	return oldFlags <= freshFlags && c.before.Digest(old) == c.after.Digest(fresh)
}

// advice names a line that only the output has, or else one that only the input has.
func advice(before, after []string) string {
	firstOnlyIn := func(lines, others []string) string {
		known := map[string]bool{"": true}
		for _, line := range others {
			known[irtext.Code(line)] = true
		}
		for _, line := range lines {
			if code := irtext.Code(line); !known[code] {
				return strings.TrimSpace(code)
			}
		}
		return ""
	}
	if line := firstOnlyIn(after, before); line != "" {
		return fmt.Sprintf("check a line that they produce, such as '%s'", line)
	} else if line := firstOnlyIn(before, after); line != "" {
		return fmt.Sprintf("exclude a line that they remove, such as '%s'", line)
	}
	return "check the order of the lines, with CHECK-NEXT"
}

func passes(ctx context.Context, checks *filecheck.Checks, input []byte) bool {
	result, err := checks.Match(ctx, "input", input)
	return err == nil && result.Passed()
}

// passesAlone matches some of the test's directives without the others. One that needs another's variable fails.
func passesAlone(ctx context.Context, options filecheck.Options, directives []*filecheck.Directive, input []byte) bool {
	var text bytes.Buffer
	for _, d := range directives {
		name := d.Name()
		if d.Count > 1 {
			name = strings.Replace(name, d.Prefix+"-COUNT", d.Prefix+"-COUNT-"+strconv.Itoa(d.Count), 1)
		}
		text.WriteString(name + ":" + d.Pattern.Text() + "\n")
	}
	options.AllowUnusedPrefixes = true
	checks, err := filecheck.Compile("checks", text.Bytes(), options)
	return err == nil && passes(ctx, checks, input)
}

// judgeBlocks tries the checks under each function's label on that function as it was before the passes.
// Each try sees only that function's stretch of the module, so the time is linear in the number of functions.
func (c *comparison) judgeBlocks(ctx context.Context, blocks suspects) {
	labelled := c.labelledFunctions()
	originals := c.before.stretches(labelled)
	directives := directivesOf(c.checks)
	for start, d := range directives {
		function := labelled[d]
		if function == nil {
			continue
		}
		original, existed := originals[function.Name]
		if !existed || c.sameBody(original.Section, *function) {
			continue
		}
		end := start + 1
		for end < len(directives) && labelled[directives[end]] == nil {
			end++
		}
		text := []byte(strings.Join(c.before.lines[original.First-1:original.end], "\n") + "\n")
		unnoticed := passesAlone(ctx, c.call.Options, directives[start:end], text)
		blocks.note(lineOf(d), unnoticed, advice(original.Lines, function.Lines))
	}
}

// labelledFunctions returns the function of the output whose first line each CHECK-LABEL matched, if there is one.
func (c *comparison) labelledFunctions() map[*filecheck.Directive]*irtext.Section {
	startingAt := map[int]*irtext.Section{}
	for i, section := range c.after.Sections {
		startingAt[section.First] = &c.after.Sections[i]
	}
	labelled := map[*filecheck.Directive]*irtext.Section{}
	for _, event := range c.result.Events {
		if event.Directive.Kind != filecheck.Label {
			continue
		}
		if function := startingAt[event.Input.Start().Line]; function != nil {
			labelled[event.Directive] = function
		}
	}
	return labelled
}

// stretch is a function and all that follows it before the next one with a label: what its checks may match.
type stretch struct {
	irtext.Section
	end int // the number of its last line
}

func (p printed) stretches(labelled map[*filecheck.Directive]*irtext.Section) map[string]stretch {
	hasLabel := map[string]bool{}
	for _, function := range labelled {
		hasLabel[function.Name] = true
	}
	stretches, end := map[string]stretch{}, len(p.lines)
	for _, section := range slices.Backward(p.Sections) {
		if hasLabel[section.Name] {
			stretches[section.Name], end = stretch{section, end}, section.First-1
		}
	}
	return stretches
}
