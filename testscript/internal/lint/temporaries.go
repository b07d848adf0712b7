package lint

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/script"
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

// history is what the commands so far have done under %t. A path is what follows %t.
type history struct {
	touched []string
	stems   []string // A tool that is given a folder or a stem may write anything that starts with it.
}

// explains reports whether an earlier command may have made the path.
func (h *history) explains(path string, how access) bool {
	touches := func(other string) bool { return other == path || strings.HasPrefix(other, path+"/") }
	covers := func(stem string) bool {
		// Given x.bc, a tool may also write x.log.
		return strings.HasPrefix(path, stem) ||
			how == reads && strings.HasPrefix(path, strings.TrimSuffix(stem, filepath.Ext(stem)))
	}
	return slices.ContainsFunc(h.touched, touches) || slices.ContainsFunc(h.stems, covers)
}

func (h *history) add(path string, how access) {
	if h.touched = append(h.touched, path); how == mayWrite || how == createsFolder {
		stem, _, _ := strings.Cut(path, "*")
		h.stems = append(h.stems, stem)
	}
}

// checkTemporaries finds a path under %t whose first use depends on what the last run left there.
// lit keeps those files.
func (f *file) checkTemporaries() {
	var earlier history
	for _, line := range f.Lines {
		for command := range line.List.Commands() {
			for word, how := range accesses(command) {
				_, path, isTemporary := strings.Cut(word, filepath.Base(f.Path)+".tmp")
				if !isTemporary || how == reads && strings.Contains(path, "*") {
					continue
				}
				if !earlier.explains(path, how) {
					f.checkFirstUse(line.Directive, "%t"+path, how)
				}
				earlier.add(path, how)
			}
		}
	}
}

func (f *file) checkFirstUse(d script.Directive, name string, how access) {
	report := func(message, fix string) { f.reportIn(staleTemp, d, name, fmt.Sprintf(message, name), fix) }
	switch {
	case how == reads:
		report("nothing writes %s before this reads it, so it can only be the last run's", "write it first")
	case how == appends:
		report("under lit, this appends to the last run's %s", "use '>' for the first write")
	case how == createsFolder && f.Config.Lit != nil:
		report("under lit, %s still holds the last run's files", "start with 'rm -rf "+name+"'")
	}
}

// accesses yields the words and redirections of a command.
func accesses(command *shell.Command) func(yield func(string, access) bool) {
	return func(yield func(string, access) bool) {
		program, how := command.Words[0].Text, mayWrite
		readers := []string{"FileCheck", "cat", "diff", "cmp", "grep"}
		if slices.ContainsFunc(readers, func(name string) bool { return engine.Names(program, name) }) {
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
