package lint

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/observe"
	"github.com/lithe/lithe/testscript/internal/shell"
)

var levelFlag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^--?O[0-3sz]$`) })

// removePasses takes the pipeline out of a call of opt, and reports whether there was one.
func removePasses(command *shell.Command) bool {
	_, first, _ := observe.Find(command, "opt")
	if first < 0 {
		return false
	}
	words := command.Words
	command.Words = slices.Clone(words[:first])
	for i := first; i < len(words); i++ {
		flag, _, joined := strings.Cut(words[i].Text, "=")
		if flag = strings.Replace(flag, "--", "-", 1); flag == "-passes" || flag == "-p" {
			if !joined {
				i++
			}
		} else if !levelFlag().MatchString(flag) {
			command.Words = append(command.Words, words[i])
		}
	}
	return len(command.Words) < len(words)
}

func (f *file) runsPasses() bool {
	for _, line := range f.Lines {
		for command := range line.List.Commands() {
			if removePasses(new(*command)) {
				return true
			}
		}
	}
	return false
}

// comparison is one FileCheck call on a module, with the passes and without them.
type comparison struct {
	*file
	call          observe.Call
	checks        *filecheck.Checks
	before, after []byte
	result        *filecheck.Result // on after, with every event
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

// checkVacuity finds the checks that do not notice what the passes do. It reports whether the test could be judged.
func (f *file) checkVacuity(ctx context.Context) bool {
	if len(f.Calls) == 0 || !f.runsPasses() || f.Conditions.ExpectFail {
		return true
	}
	comparisons, noticed, passed := f.compare(ctx)
	if !passed {
		return false
	}
	blocks, exclusions := suspects{}, suspects{}
	var changed *comparison
	for _, c := range comparisons {
		c.judgeExclusions(ctx, exclusions)
		if irtext.Split(c.before).Digest() != irtext.Split(c.after).Digest() {
			changed = cmp.Or(changed, &c)
			c.judgeBlocks(ctx, blocks)
		}
	}
	if changed != nil && !noticed {
		f.report(vacuous, changed.call.Run.Line, "RUN:", "the passes change the module, yet the test passes without them",
			advice(strings.Split(string(changed.before), "\n"), strings.Split(string(changed.after), "\n")))
		clear(blocks)
	}
	for line, fix := range blocks.remaining {
		f.report(vacuous, line, "-LABEL", "the passes change this function, yet its checks pass without them", fix)
	}
	for line, name := range exclusions.remaining {
		f.report(deadNot, line, name, fmt.Sprintf("this %s matches neither the input nor the output, so nothing shows that it can fail", name),
			"correct the pattern, or check the lines that should be there instead")
	}
	return true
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

// compare runs the test with and without its passes. It returns the calls that check a module, whether the test fails
// without the passes, and whether it passes with them.
func (f *file) compare(ctx context.Context) (comparisons []comparison, noticed, passed bool) {
	if f.Conditions.Unsupported != "" {
		return nil, false, false
	}
	after, err := f.Inputs(ctx, nil)
	if err != nil {
		return nil, false, false
	}
	before, err := f.Inputs(ctx, func(p *shell.Pipeline, _ int) {
		for i := range p.Commands {
			removePasses(&p.Commands[i])
		}
	})
	if noticed = err != nil; before == nil {
		return nil, false, false
	}
	for i, call := range f.Calls {
		if after[i] == nil || f.compiled[i] == nil {
			continue
		}
		noticed = noticed || passes(ctx, f.compiled[i], before[i]) == call.Negated
		if call.Negated || !irtext.Split(before[i]).IsModule || !irtext.Split(after[i]).IsModule {
			continue
		}
		c := comparison{file: f, call: call, before: before[i], after: after[i]}
		call.Options.Trace = filecheck.TraceAll
		if c.checks, err = filecheck.Compile(f.Path, f.Source, call.Options); err != nil {
			return nil, false, false
		}
		if c.result, err = c.checks.Match(ctx, "output", c.after); err != nil || !c.result.Passed() {
			return nil, false, false
		}
		comparisons = append(comparisons, c)
	}
	return comparisons, noticed, true
}

func passes(ctx context.Context, checks *filecheck.Checks, input []byte) bool {
	result, err := checks.Match(ctx, "input", input)
	return err == nil && result.Passed()
}

// passesAlone matches some of the test's directives without the others. One that needs another's variable fails.
func (c *comparison) passesAlone(ctx context.Context, directives []*filecheck.Directive, input []byte) bool {
	var text bytes.Buffer
	for _, d := range directives {
		name := d.Name()
		if d.Count > 1 {
			name = strings.Replace(name, d.Prefix+"-COUNT", d.Prefix+"-COUNT-"+strconv.Itoa(d.Count), 1)
		}
		text.WriteString(name + ":" + d.Pattern.Text() + "\n")
	}
	options := c.call.Options
	options.AllowUnusedPrefixes = true
	checks, err := filecheck.Compile(c.Path, text.Bytes(), options)
	return err == nil && passes(ctx, checks, input)
}

// judgeBlocks tries the checks under each function's label on the module that no pass has touched.
func (c *comparison) judgeBlocks(ctx context.Context, blocks suspects) {
	before, after := irtext.Split(c.before), irtext.Split(c.after)
	labelled := map[*filecheck.Directive]irtext.Section{}
	for _, event := range c.result.Events {
		if event.Directive.Kind != filecheck.Label {
			continue
		}
		line := event.Input.Start().Line
		if i := slices.IndexFunc(after.Sections, func(s irtext.Section) bool { return s.First == line }); i >= 0 {
			labelled[event.Directive] = after.Sections[i]
		}
	}
	directives := directivesOf(c.checks)
	for start, d := range directives {
		function, found := labelled[d]
		original := slices.IndexFunc(before.Sections, func(s irtext.Section) bool { return found && s.Name == function.Name })
		if original < 0 || before.BodyDigest(before.Sections[original]) == after.BodyDigest(function) {
			continue
		}
		end := start + 1
		for end < len(directives) && labelled[directives[end]].Lines == nil {
			end++
		}
		// The next label bounds the block, unless only the passes make it match.
		if end < len(directives) && c.passesAlone(ctx, []*filecheck.Directive{d, directives[end]}, c.before) {
			end++
		}
		blocks.note(lineOf(d), c.passesAlone(ctx, directives[start:end], c.before), advice(before.Sections[original].Lines, function.Lines))
	}
}

// judgeExclusions looks for each CHECK-NOT's pattern anywhere in the module, before and after the passes.
func (c *comparison) judgeExclusions(ctx context.Context, exclusions suspects) {
	for _, event := range c.result.Events {
		d := event.Directive
		if d.Kind != filecheck.Not || d.Implicit {
			continue
		}
		// A variable holds a name from the output, which says nothing of the input.
		useless := len(d.Variables()) == 0 && c.absent(ctx, d, c.before) && c.absent(ctx, d, c.after)
		exclusions.note(lineOf(d), useless, d.Name())
	}
}

func (c *comparison) absent(ctx context.Context, d *filecheck.Directive, input []byte) bool {
	alone := *c
	alone.call.Options.ImplicitNot = nil
	return alone.passesAlone(ctx, []*filecheck.Directive{d}, input)
}
