package suite

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"github.com/lithe/lithe/internal/suggest"
	"github.com/lithe/lithe/testscript/internal/feature"
	"github.com/lithe/lithe/testscript/internal/filename"
	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/tool"
)

// ConfigFile is the name of a folder's configuration.
const ConfigFile = "lithe.toml"

// configDirName stands for the folder of the configuration file, in its values.
const configDirName = "%{config-dir}"

// settings is the contents of one configuration file.
type settings struct {
	Name             string                  `toml:"name"`
	Suffixes         []string                `toml:"suffixes"`
	Excludes         []string                `toml:"excludes"`
	Features         []string                `toml:"features"`
	OptionalFeatures []string                `toml:"optional-features"`
	Requires         string                  `toml:"requires"`
	Timeout          *uint32                 `toml:"timeout"`
	MemoryLimit      *uint32                 `toml:"memory-limit"`
	Path             []string                `toml:"path"`
	PassEnvironment  []string                `toml:"pass-environment"`
	Environment      map[string]string       `toml:"environment"`
	Substitutions    map[string]string       `toml:"substitutions"`
	Tools            map[string]toolSettings `toml:"tools"`

	dir               string
	substitutionOrder []string
}

// toolSettings is one table under tools. A key that it lacks is nil, and keeps its value from the folder above.
type toolSettings struct {
	Path      *string   `toml:"path"`
	Args      *[]string `toml:"args"`
	PassFlags *[]string `toml:"pass-flags"`
}

func (t toolSettings) over(parent Tool, dir string) Tool {
	merged := Tool{
		Path:      *cmp.Or(t.Path, &parent.Path),
		Args:      *cmp.Or(t.Args, &parent.Args),
		PassFlags: *cmp.Or(t.PassFlags, &parent.PassFlags),
	}
	if strings.Contains(merged.Path, "/") {
		merged.Path = filename.Absolute(dir, merged.Path)
	}
	return merged
}

var knownKeys = strings.Fields(`name suffixes excludes features optional-features requires timeout memory-limit path
	pass-environment environment substitutions tools args pass-flags`)

// leastMemoryLimit, in MiB, leaves a worker room for Go's runtime and its garbage.
const leastMemoryLimit = 128

func readSettings(dir string) (*settings, error) {
	file := filepath.Join(dir, ConfigFile)
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	s := &settings{dir: dir}
	meta, err := toml.Decode(string(data), s)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return nil, &FileError{file, syntax.Position.Line, syntax.Position.Col, syntax.Message}
	}
	if err != nil {
		return nil, &FileError{file, 1, 1, strings.TrimPrefix(err.Error(), "toml: ")}
	}
	for _, key := range meta.Keys() {
		if len(key) == 2 && key[0] == "substitutions" {
			s.substitutionOrder = append(s.substitutionOrder, key[1])
		}
	}
	if key, problem := s.validate(meta.Undecoded()); problem != "" {
		line, column := locateKey(string(data), key)
		return nil, &FileError{file, line, column, problem}
	}
	return s, nil
}

// validate returns the first key that is at fault, and its fault.
func (s *settings) validate(unknown []toml.Key) (key, problem string) {
	if len(unknown) > 0 {
		key, problem = unknown[0][len(unknown[0])-1], fmt.Sprintf("unknown key '%s'", unknown[0])
		if nearest, near := suggest.Nearest(key, knownKeys); near && nearest != key {
			problem += fmt.Sprintf("; did you mean '%s'?", nearest)
		}
		return key, problem
	}
	if _, err := feature.Evaluate(s.Requires, nil); s.Requires != "" && err != nil {
		return "requires", err.Error()
	}
	for _, pattern := range s.Excludes {
		if _, err := path.Match(pattern, ""); err != nil || strings.Contains(pattern, "/") {
			return "excludes", fmt.Sprintf("'%s' is not a name, or a pattern for one", pattern)
		}
	}
	if limit := s.MemoryLimit; limit != nil && *limit != 0 && *limit < leastMemoryLimit {
		return "memory-limit", fmt.Sprintf("the memory limit is in MiB: at least %d, or 0 for none", leastMemoryLimit)
	}
	if slices.Contains(s.substitutionOrder, "") {
		return "substitutions", "a substitution needs a name"
	}
	return "", ""
}

// locateKey finds a key in the text, since the decoder does not say where it was.
func locateKey(text, key string) (line, column int) {
	for content := range strings.Lines(text) {
		line++
		name, _, _ := strings.Cut(content, "=")
		if i := strings.Index(name, key); i >= 0 && !strings.Contains(name[:i], "#") {
			return line, i + 1
		}
	}
	return 1, 1
}

// FileError is a fault at a position in a configuration file.
type FileError struct {
	File         string
	Line, Column int
	Message      string
}

func (e *FileError) Error() string {
	return fmt.Sprintf("%s:%d:%d: error: %s", e.File, e.Line, e.Column, e.Message)
}

// over returns the configuration of a folder, given that of its parent and the user's environment.
func (s *settings) over(parent *Config, userEnv []string) *Config {
	c := *parent
	if s.Suffixes != nil {
		c.Suffixes = s.Suffixes
	}
	c.Excludes, c.Features = slices.Concat(c.Excludes, s.Excludes), slices.Concat(c.Features, s.Features)
	c.OptionalFeatures = slices.Concat(c.OptionalFeatures, s.OptionalFeatures)
	if s.Requires != "" {
		c.Requires = append(slices.Clip(c.Requires), s.Requires)
	}
	if s.Timeout != nil {
		c.Timeout = time.Duration(*s.Timeout) * time.Second
	}
	if s.MemoryLimit != nil {
		c.MemoryLimit = int64(*s.MemoryLimit) << 20
	}
	for _, entry := range inherit(userEnv, s.PassEnvironment...) {
		name, value, _ := strings.Cut(entry, "=")
		c.Env = shell.Setenv(c.Env, name, value)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Environment)) {
		c.Env = shell.Setenv(c.Env, name, strings.ReplaceAll(s.Environment[name], configDirName, s.dir))
	}
	c.Env = prependPath(c.Env, s.dir, s.Path)
	for _, name := range s.substitutionOrder {
		c.substitute(name, strings.ReplaceAll(s.Substitutions[name], configDirName, shell.Protect(s.dir)))
	}
	c.Tools = map[string]Tool{}
	maps.Copy(c.Tools, parent.Tools)
	for name, t := range s.Tools {
		c.Tools[name] = t.over(parent.Tools[name], s.dir)
	}
	return &c
}

// substitute sets a substitution. A new one goes in front, so that its value can use the earlier ones,
// but behind any whose name holds its own, so that %cc does not eat %cc1.
func (c *Config) substitute(name, value string) {
	at := 0
	for i, s := range c.Substitutions {
		if s.Pattern == name {
			c.Substitutions = slices.Replace(slices.Clone(c.Substitutions), i, i+1, script.Literal(name, value))
			return
		}
		if strings.Contains(s.Pattern, name) {
			at = i + 1
		}
	}
	c.Substitutions = slices.Insert(slices.Clone(c.Substitutions), at, script.Literal(name, value))
}

func prependPath(env []string, base string, dirs []string) []string {
	for _, dir := range slices.Backward(dirs) {
		old := (&tool.Call{Env: env}).Getenv("PATH")
		env = shell.Setenv(env, "PATH", filename.Absolute(base, dir)+string(filepath.ListSeparator)+old)
	}
	return env
}
