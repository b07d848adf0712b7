// Package suite finds tests and the configuration that applies to each.
package suite

import (
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/worker"
)

// Suite is a tree of tests under one root.
type Suite struct {
	Name string
	Root string // absolute
}

// Test is one test file.
type Test struct {
	Suite  *Suite
	Name   string // the path below the suite's root, with slashes
	Path   string // absolute
	Dir    string // where its commands start
	Config *Config
	// Slots has room for as many tests of its parallelism group as may run at once. It is nil outside a group.
	Slots chan struct{}
	// Home is the folder of %S, for a variant of a test that is stored elsewhere. If empty, it is that of Path.
	Home string
}

// FullName is the name in lit's reports: "suite :: folder/file".
func (t *Test) FullName() string { return t.Suite.Name + " :: " + t.Name }

// IsTxtar reports whether the test is a testscript archive instead of a file with RUN lines.
func (t *Test) IsTxtar() bool { return t.Config.Lit == nil && strings.HasSuffix(t.Name, ".txtar") }

// Config is the settings of a folder. It does not change once discovery has returned it.
type Config struct {
	Suffixes         []string
	Excludes         []string
	Features         []string
	OptionalFeatures []string // those that only some machines or runs have
	Requires         []string // expressions that every test needs
	Substitutions    []script.Substitution
	Env              []string
	Tools            map[string]Tool
	Timeout          time.Duration // zero for none
	MemoryLimit      int64         // the bytes that an in-process tool may use; zero for any number
	Pipefail         bool
	RecursionLimit   int
	Retries          int
	Lit              *LitConfig // nil unless lit's configuration files gave the settings
}

// Tool is the settings for one command name.
type Tool struct {
	Path string   // an external program to run in its place
	Args []string // default arguments, for the built-in tool only
	// PassFlags are the flags that name passes, which `lithe lint --vacuous` takes away.
	PassFlags []string
}

// LitConfig is the settings that only lit's configuration files can give.
type LitConfig struct {
	Format          string   `json:"format"` // the test format's class, if it is not ShTest
	Unsupported     bool     `json:"unsupported"`
	ExternalShell   bool     `json:"externalShell"`
	Preamble        []string `json:"preamble"`
	LimitToFeatures []string `json:"limitToFeatures"`
}

func defaultConfig(env []string) *Config {
	return &Config{
		Suffixes: []string{".ll", ".test", ".txtar"},
		Excludes: []string{"Inputs", "Output"},
		Features: []string{"system-" + runtime.GOOS},
		Env: inherit(env, "PATH", "PATHEXT", "HOME", "USERPROFILE", "SYSTEMROOT", "TMPDIR", "TMP", "TEMP",
			"LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "FILECHECK_OPTS", "GOCOVERDIR"),
		Timeout:     5 * time.Minute,
		MemoryLimit: worker.DefaultMemoryLimit,
		Pipefail:    true,
	}
}

// inherit keeps the named variables of env. On Windows their case does not count.
func inherit(env []string, names ...string) []string {
	var kept []string
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		if runtime.GOOS == "windows" {
			name = strings.ToUpper(name)
		}
		if slices.Contains(names, name) {
			kept = append(kept, name+"="+value)
		}
	}
	return kept
}
