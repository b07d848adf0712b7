package cli

import (
	"context"
	"io/fs"
	"maps"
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

type stamp struct{ modified, size int64 }

// snapshot holds a stamp for each watched file.
type snapshot map[string]stamp

// watchAndRun runs the tests, and again after each change: the changed tests alone if nothing else changed.
func (c *command) watchAndRun(ctx context.Context) int {
	tests, err := c.discover(ctx)
	if err != nil {
		return c.fail(err)
	}
	for wanted := tests; ; {
		watched := c.watchedPaths(tests)
		before := takeSnapshot(watched)
		if len(wanted) > 0 {
			c.run(ctx, wanted)
		}
		// What the run itself wrote is no change, but a test that was saved meanwhile is.
		seen := takeSnapshot(watched)
		for _, test := range tests {
			if stamp, ok := before[test.Path]; ok {
				seen[test.Path] = stamp
			}
		}
		c.print("\nWatching for changes; Ctrl-C stops.\n")
		changed := seen.awaitChange(ctx, watched)
		if ctx.Err() != nil {
			return exitInterrupted
		}
		fresh, err := c.discover(ctx)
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

// watchedPaths lists the suites' roots and the programs that stand in for tools.
func (c *command) watchedPaths(tests []*suite.Test) []string {
	paths := map[string]bool{}
	for _, test := range tests {
		paths[test.Suite.Root] = true
		for _, t := range test.Config.Tools {
			if filepath.IsAbs(t.Path) {
				paths[t.Path] = true
			}
		}
	}
	for _, program := range c.engine.External {
		if path, err := process.Find(&tool.Call{Name: program, Dir: c.call.Dir, Env: c.call.Env}); err == nil {
			paths[path] = true
		}
	}
	return slices.Collect(maps.Keys(paths))
}

func takeSnapshot(roots []string) snapshot {
	s := snapshot{}
	for _, root := range roots {
		s.add(root, true)
	}
	return s
}

// add passes over what it cannot read, such as a file that an editor is replacing, and over hidden and backup files.
func (s snapshot) add(path string, descend bool) {
	info, err := os.Stat(path)
	if err != nil {
		return
	}
	if !info.IsDir() {
		s[path] = stamp{info.ModTime().UnixNano(), info.Size()}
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
func (s snapshot) awaitChange(ctx context.Context, roots []string) map[string]bool {
	changed := map[string]bool{}
	for len(changed) == 0 {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pollInterval):
		}
		now := takeSnapshot(roots)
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
