package observe

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/lithe/lithe/testscript/internal/shell"
)

// passFlags returns, for each tool that has some, the arguments that name its passes.
func (t *Test) passFlags() map[string][]string {
	flags := map[string][]string{"opt": {"-passes=", "-p=", "-O0", "-O1", "-O2", "-O3", "-Os", "-Oz"}}
	for name, settings := range t.Config.Tools {
		if len(settings.PassFlags) > 0 {
			flags[name] = settings.PassFlags
		}
	}
	return flags
}

// Passes lists the arguments with which the RUN lines name passes.
func (t *Test) Passes() (passes []string) {
	flags := t.passFlags()
	for _, line := range t.Lines {
		for command := range line.List.Commands() {
			passes = append(passes, removePasses(new(*command), flags)...)
		}
	}
	return passes
}

// InputsWithoutPasses is Inputs with the passes taken out of every command, so it shows what they started from.
func (t *Test) InputsWithoutPasses(ctx context.Context) ([][]byte, error) {
	flags := t.passFlags()
	return t.Inputs(ctx, func(pipeline *shell.Pipeline, _ int) {
		for i := range pipeline.Commands {
			removePasses(&pipeline.Commands[i], flags)
		}
	})
}

// removePasses takes the passes out of a command, and returns the words that named them.
func removePasses(command *shell.Command, flagsByTool map[string][]string) (removed []string) {
	for _, name := range slices.Sorted(maps.Keys(flagsByTool)) {
		_, first, _ := Find(command, name)
		if first < 0 {
			continue
		}
		words := command.Words
		command.Words = slices.Clone(words[:first])
		for rest := words[first:]; len(rest) > 0; {
			count := min(passWords(rest[0].Text, flagsByTool[name]), len(rest))
			if count == 0 {
				command.Words, rest = append(command.Words, rest[0]), rest[1:]
			}
			removed, rest = append(removed, texts(rest[:count])...), rest[count:]
		}
	}
	return removed
}

// passWords tells how many words, from this one on, name passes. The last of the flags that matches decides.
//
//	-cse       that flag, with or without "=options"
//	-passes=   that flag and its value, which may be the next word
//	-convert-* any text for the star
//	!-verify   no pass, whatever an earlier entry says
func passWords(word string, flags []string) int {
	name, _, hasValue := strings.Cut(oneDash(word), "=")
	for _, flag := range slices.Backward(flags) {
		flag, excluded := strings.CutPrefix(flag, "!")
		flag, needsValue := strings.CutSuffix(oneDash(flag), "=")
		switch {
		case !matchesStars(flag, name):
		case excluded:
			return 0
		case needsValue && !hasValue:
			return 2
		default:
			return 1
		}
	}
	return 0
}

// oneDash spells a flag as LLVM's tools read it: one dash or two are the same.
func oneDash(flag string) string {
	if strings.HasPrefix(flag, "--") {
		return flag[1:]
	}
	return flag
}

func matchesStars(pattern, text string) bool {
	if !strings.Contains(pattern, "*") {
		return pattern == text
	}
	// At least one character for each star, so that "-*" leaves "-", the standard input.
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".+") + "$").MatchString(text)
}
