package reduce

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/internal/shellwords"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/tools/internal/testcase"
)

// optCommand is a command with a pipeline in it.
type optCommand struct{ before, passes, after string }

func (r *reducer) optCommand() (optCommand, bool) {
	flag := regexp.MustCompile(
		`\s(?:--?(O[0-3sz])\b|['"]--?passes=([^'"]*)['"]|--?(?:passes|p)[= ]['"]([^'"]*)['"]|--?(?:passes|p)[= ](\S+))`)
	command := r.command()
	at, parts := flag.FindStringIndex(command), flag.FindStringSubmatch(command)
	if at == nil || strings.Contains(command[:at[0]], "|") {
		return optCommand{}, false
	}
	c := optCommand{command[:at[0]], strings.Join(parts[2:], ""), command[at[1]:]}
	if parts[1] != "" {
		c.passes = "default<" + parts[1] + ">"
	}
	return c, true
}

func (c optCommand) with(passes string) string {
	return c.before + " -passes=" + shellwords.Quote(passes) + c.after
}

// ask runs the command's opt alone, with other passes and output flags. It returns what opt wrote to each stream.
func (r *reducer) ask(c optCommand, passes, flags string) (stdout, stderr string, ok bool) {
	alone, _, _ := strings.Cut(c.with(passes), " | ")
	output := regexp.MustCompile(`\s(-S|--?disable-output|-o[= ]\S+|2>&1|2?>\s*[^\s'"]+)(\s|$)`)
	for output.MatchString(alone) {
		alone = output.ReplaceAllString(alone, " ")
	}
	paths := [2]string{filepath.Join(r.scratch, "stdout"), filepath.Join(r.scratch, "stderr")}
	o := r.execute(r.withCommand(alone + " " + flags + " > " + shellwords.Quote(paths[0]) + " 2> " +
		shellwords.Quote(paths[1])))
	// A command that could not start leaves no files, which reads as no answer.
	out, _ := os.ReadFile(paths[0])
	log, _ := os.ReadFile(paths[1])
	return string(out), string(log), o.Passed
}

// tryFrom tries the rest of a pipeline on the module that its start has made.
func (r *reducer) tryFrom(printed string, c optCommand, rest string) bool {
	m, err := asm.Parse(r.input, []byte(printed), asm.Options{Verify: true})
	if err != nil {
		return false
	}
	next := r.withCommand(c.with(rest))
	next.module, err = testcase.ModuleText(m)
	return err == nil && r.try(next)
}

// isolatePass replaces the module by the one that the failing pass was given, and the pipeline by that pass.
func (r *reducer) isolatePass() {
	c, ok := r.optCommand()
	if !ok {
		return
	}
	_, log, _ := r.ask(c, c.passes, "-disable-output -opt-bisect-limit=-1")
	steps := regexp.MustCompile(`(?m)^BISECT: running pass \((\d+)\) (\S+) on `).FindAllStringSubmatch(log, -1)
	if len(steps) == 0 {
		return
	}
	last := steps[len(steps)-1]
	number, _ := strconv.Atoi(last[1])
	if printed, _, ok := r.ask(c, c.passes, "-S -opt-bisect-limit="+strconv.Itoa(number-1)); ok {
		r.tryFrom(printed, c, last[2])
	}
}

// leaf is a pass, with the nested pipelines that it stands in.
type leaf struct {
	name    string
	parents []*string
}

// leavesOf returns the passes of a pipeline in order, or none if the text is not one.
func leavesOf(text string) []leaf {
	elements, err := optimizer.ParseElements(text)
	if err != nil {
		return nil
	}
	return appendLeaves(nil, elements, nil)
}

func appendLeaves(leaves []leaf, elements []optimizer.Element, parents []*string) []leaf {
	for _, e := range elements {
		if head := e.Head(); e.Nested {
			leaves = appendLeaves(leaves, e.Children, append(slices.Clip(parents), &head))
		} else {
			leaves = append(leaves, leaf{head, parents})
		}
	}
	return leaves
}

func pipelineText(leaves []leaf) string {
	var text strings.Builder
	var open []*string
	for i, l := range leaves {
		common := 0
		for common < min(len(open), len(l.parents)) && open[common] == l.parents[common] {
			common++
		}
		if text.WriteString(strings.Repeat(")", len(open)-common)); i > 0 {
			text.WriteByte(',')
		}
		for _, parent := range l.parents[common:] {
			text.WriteString(*parent + "(")
		}
		text.WriteString(l.name)
		open = l.parents
	}
	return text.String() + strings.Repeat(")", len(open))
}

// reducePipeline spells the pipeline out, drops passes, and then runs those before the last ahead of time.
func (r *reducer) reducePipeline() {
	c, ok := r.optCommand()
	if !ok {
		return
	}
	leaves := leavesOf(c.passes)
	if strings.Contains(c.passes, "default<") {
		spelt, _, ok := r.ask(c, c.passes, "-disable-output -print-pipeline-passes")
		if leaves = leavesOf(strings.TrimSpace(spelt)); !ok || !r.try(r.withCommand(c.with(pipelineText(leaves)))) {
			return
		}
	}
	r.inChunks(func() int { return len(leaves) }, func(from, to int) {
		if fewer := without(leaves, from, to); len(fewer) > 0 && r.try(r.withCommand(c.with(pipelineText(fewer)))) {
			leaves = fewer
		}
	})
	for split := len(leaves) - 1; split > 0; split-- {
		if printed, _, ok := r.ask(c, pipelineText(leaves[:split]), "-S"); ok &&
			r.tryFrom(printed, c, pipelineText(leaves[split:])) {
			leaves = leaves[split:]
			break
		}
	}
	if len(leaves) == 1 {
		r.try(r.withCommand(c.with(leaves[0].name)))
	}
}
