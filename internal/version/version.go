// Package version tells which release of lithe is running.
package version

import "runtime/debug"

const module = "github.com/lithe/lithe"

// Line is the answer to --version. lithe may be the program, or a library in another's.
func Line() string {
	release := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Version != "" {
				release = m.Version
			}
		}
	}
	return "lithe " + release + ", compatible with LLVM 22"
}
