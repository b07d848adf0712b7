package engine

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/tool"
	"github.com/lithe/lithe/testscript/utility"
)

// Names of the runner's own work in a worker's table. No command has such a name.
const (
	utilityPrefix = "\x00utility "
	txtarRunner   = "\x00txtar"
)

// hungryUtilities hold whole files in memory, so they run in workers as tools do.
var hungryUtilities = []string{"diff", "split-file"}

// WorkerTools returns all that an engine with these tools asks of its workers.
func WorkerTools(tools map[string]tool.Func) map[string]tool.Func {
	all := map[string]tool.Func{txtarRunner: txtarTool(tools)}
	for _, name := range hungryUtilities {
		all[utilityPrefix+name] = utility.Lookup(name)
	}
	maps.Copy(all, tools)
	return all
}

// isolated returns one of [WorkerTools], which runs in a worker if the engine has any.
func (e *Engine) isolated(config *suite.Config, name string) tool.Func {
	if e.Workers == nil {
		return WorkerTools(e.Tools)[name]
	}
	return e.Workers.Tool(name, config.MemoryLimit)
}

// runsBuiltIn decides between a built-in tool and an external one. A flag outranks the configuration.
func (e *Engine) runsBuiltIn(config *suite.Config, name string) bool {
	byDefault := config.Lit == nil && config.Tools[name].Path == ""
	return e.Tools[name] != nil && e.External[name] == "" && (byDefault || slices.Contains(e.Builtin, name))
}

// Features returns the features of a test: its configuration's, and builtin-NAME for each tool that runs in process.
func (e *Engine) Features(config *suite.Config) []string {
	features := slices.Clone(config.Features)
	for name := range e.Tools {
		if e.runsBuiltIn(config, name) {
			features = append(features, "builtin-"+name)
		}
	}
	return features
}

// replacedTools lists the tools that --tool and --builtin name.
func (e *Engine) replacedTools() []string {
	return slices.AppendSeq(slices.Clone(e.Builtin), maps.Keys(e.External))
}

// resolve says what the first word of a command stands for.
func (s *Session) resolve(word string) shell.Tool {
	e, config := s.engine, s.test.Config
	name := cmp.Or(s.replacedTool(word), word)
	switch {
	case e.runsBuiltIn(config, name):
		return shell.Tool{Func: e.isolated(config, name), Args: config.Tools[name].Args}
	case e.External[name] != "":
		return shell.Tool{Path: e.External[name]}
	case config.Tools[name].Path != "":
		return shell.Tool{Path: config.Tools[name].Path, Adjust: s.passOnReplacements}
	case s.Shell.StandsInForBash && !shell.IsBashBuiltin(name):
		return shell.Tool{Path: name, Adjust: s.passOnReplacements} // The system's cat has flags that ours lacks.
	case slices.Contains(hungryUtilities, name):
		return shell.Tool{Func: e.isolated(config, utilityPrefix+name)}
	}
	return shell.Tool{Adjust: s.passOnReplacements}
}

// replacedTool returns the tool of --tool or --builtin that a word names, or "". A configuration often gives a tool
// its full path, and one of lit's may pick a versioned name such as opt-22. What the test itself made is no such tool.
func (s *Session) replacedTool(word string) string {
	replaced := s.engine.replacedTools()
	if slices.Contains(replaced, word) {
		return word
	}
	if len(replaced) == 0 || s.isTemporary(word) || s.test.Config.Lit == nil && !filepath.IsAbs(word) {
		return ""
	}
	if base := filepath.Base(word); slices.Contains(replaced, base) {
		return base
	}
	if i := slices.IndexFunc(replaced, func(name string) bool { return Names(word, name) }); i >= 0 {
		return replaced[i]
	}
	return ""
}

// Names reports whether a command word is a tool's name, perhaps with a folder, a version or ".exe".
func Names(word, name string) bool {
	version, found := strings.CutPrefix(strings.TrimSuffix(filepath.Base(word), ".exe"), name)
	return found && (version == "" || version[0] == '-' && strings.Trim(version[1:], "0123456789.") == "")
}
