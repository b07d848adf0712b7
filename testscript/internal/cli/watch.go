package cli

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lithe/lithe/testscript/internal/process"
	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/tool"
)

// Polling needs no limit on watches, and sees network and container mounts too.
const pollInterval = 250 * time.Millisecond

type stamp struct {
	modified, size int64
	executable     bool
}

// snapshot holds a stamp for each watched file.
type snapshot map[string]stamp

// watchList is what --watch looks at.
type watchList struct {
	roots map[string]bool // the suites' folders
	tools map[string]bool // the programs, and other files, that commands have named so far
}

// watchAndRun runs the tests, and again after each change: the changed tests alone if nothing else changed.
func (c *command) watchAndRun(ctx context.Context, tests []*suite.Test) int {
	watched := watchList{map[string]bool{}, map[string]bool{}}
	for wanted := tests; ; {
		c.extendWatch(watched, tests)
		seen := c.runAndSnapshot(ctx, wanted, tests, watched)
		c.print("\nWatching for changes; Ctrl-C stops.\n")
		changed := seen.awaitChange(ctx, watched)
		if ctx.Err() != nil {
			return exitInterrupted
		}
		fresh, err := c.discover(ctx) // It also ends the workers, so the next are of a rebuilt program.
		if wanted = nil; err != nil {
			c.fail(err)
			continue
		}
		tests = fresh
		wanted = slices.DeleteFunc(slices.Clone(tests), func(t *suite.Test) bool { return !changed[t.Path] })
		if len(wanted) < len(changed) {
			wanted = tests
		}
	}
}

// runAndSnapshot runs the wanted tests, and returns the state of the files that the results stand for. What the run
// itself wrote is no change, but a test that was saved meanwhile is, and so is a program that was rebuilt.
func (c *command) runAndSnapshot(ctx context.Context, wanted, tests []*suite.Test, watched watchList) snapshot {
	before := watched.snapshot()
	if len(wanted) > 0 {
		results, _ := c.run(ctx, wanted)
		for _, result := range results {
			for _, path := range result.Programs {
				watched.tools[path] = true
			}
		}
	}
	seen := watched.snapshot()
	for path := range watched.tools {
		if old, known := before[path]; known && old.executable {
			seen[path] = old
		}
	}
	for _, test := range tests {
		if old, known := before[test.Path]; known {
			seen[test.Path] = old
		}
	}
	return seen
}

// extendWatch adds the suites' roots, the programs that stand in for tools, and the one that holds the others.
func (c *command) extendWatch(watched watchList, tests []*suite.Test) {
	add := func(program string, env []string) {
		if path, err := process.Find(&tool.Call{Name: program, Dir: c.call.Dir, Env: env}); err == nil {
			watched.tools[path] = true
		} else if filepath.IsAbs(program) {
			watched.tools[program] = true // It may yet be built.
		}
	}
	configs := map[*suite.Config]bool{}
	for _, test := range tests {
		watched.roots[test.Suite.Root], configs[test.Config] = true, true
	}
	for config := range configs {
		for _, t := range config.Tools {
			add(t.Path, config.Env)
		}
		for _, program := range c.engine.External {
			add(program, config.Env)
		}
	}
	if self, err := os.Executable(); err == nil && c.pool.Isolates() {
		add(self, nil)
	}
}

func (w watchList) snapshot() snapshot {
	s := snapshot{}
	for root := range w.roots {
		s.add(root, true)
	}
	for path := range w.tools {
		s.add(path, false)
	}
	return s
}

// add passes over what it cannot read, such as a file that an editor is replacing, and hidden and backup files.
func (s snapshot) add(path string, descend bool) {
	info, err := os.Stat(path)
	if err != nil {
		return
	}
	if info.Mode().IsRegular() {
		s[path] = stamp{info.ModTime().UnixNano(), info.Size(), info.Mode()&0o111 != 0}
	} else if descend {
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			if name := entry.Name(); name[0] != '.' && !strings.HasSuffix(name, "~") {
				s.add(filepath.Join(path, name), entry.Type()&fs.ModeSymlink == 0)
			}
		}
	}
}

// awaitChange returns the files that were added, changed or removed, once there are any or ctx is done.
func (s snapshot) awaitChange(ctx context.Context, watched watchList) map[string]bool {
	changed := map[string]bool{}
	for len(changed) == 0 {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pollInterval):
		}
		now := watched.snapshot()
		for _, side := range []snapshot{s, now} {
			for path := range side {
				if s[path] != now[path] {
					changed[path] = true
				}
			}
		}
	}
	return changed
}
