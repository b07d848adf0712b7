package lint

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/shell"
)

// access is what a command does with a path, as far as its words show.
type access uint8

const (
	mayWrite access = iota
	writes
	reads
	appends
	createsFolder
)

// checkTemporaries finds a path under %t whose first use depends on what the last run left there. lit keeps those files.
func (f *file) checkTemporaries() {
	base := filepath.Base(f.Path) + ".tmp"
	var touched, stems []string
	for _, line := range f.Lines {
		for command := range line.List.Commands() {
			for word, how := range accesses(command) {
				_, tail, isTemporary := strings.Cut(word, base)
				if !isTemporary || how == reads && strings.Contains(tail, "*") {
					continue
				}
				// A tool that is given a folder or a stem may write anything that starts with it.
				seen := slices.ContainsFunc(touched, func(other string) bool { return other == tail || strings.HasPrefix(other, tail+"/") }) ||
					slices.ContainsFunc(stems, func(stem string) bool {
						return strings.HasPrefix(tail, stem) || how == reads && strings.HasPrefix(tail, strings.TrimSuffix(stem, filepath.Ext(stem)))
					})
				if how == mayWrite || how == createsFolder {
					stem, _, _ := strings.Cut(tail, "*")
					stems = append(stems, stem)
				}
				name := "%t" + tail
				switch touched = append(touched, tail); {
				case seen:
				case how == reads:
					f.reportIn(staleTemp, line.Directive, name, fmt.Sprintf("nothing writes %s before this reads it, so it can only be the last run's", name), "write it first")
				case how == appends:
					f.reportIn(staleTemp, line.Directive, name, fmt.Sprintf("under lit, this appends to the last run's %s", name), "use '>' for the first write")
				case how == createsFolder && f.Config.Lit != nil:
					f.reportIn(staleTemp, line.Directive, name, fmt.Sprintf("under lit, %s still holds the last run's files", name), "start with 'rm -rf "+name+"'")
				}
			}
		}
	}
}

// accesses yields the words and redirections of a command.
func accesses(command *shell.Command) func(yield func(string, access) bool) {
	return func(yield func(string, access) bool) {
		program, how := command.Words[0].Text, mayWrite
		if slices.ContainsFunc([]string{"FileCheck", "cat", "diff", "cmp", "grep"}, func(name string) bool { return engine.Names(program, name) }) {
			how = reads
		} else if program == "mkdir" {
			how = createsFolder
		}
		for _, word := range command.Words[1:] {
			if !strings.HasPrefix(word.Text, "-D") && !yield(word.Text, how) {
				return
			}
		}
		for _, r := range command.Redirects {
			how := writes
			if r.Operator == "<" {
				how = reads
			} else if strings.HasSuffix(r.Operator, ">>") {
				how = appends
			}
			if !yield(r.Target.Text, how) {
				return
			}
		}
	}
}
