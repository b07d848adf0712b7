package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/internal/suggest"
	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/tool"
)

// parse reads the environment, then the arguments, then LIT_OPTS. The later wins.
func (o *options) parse(call *tool.Call) error {
	f := o.flags()
	if err := o.readEnvironment(call, f); err != nil {
		return err
	}
	extra, err := shell.Split(call.Getenv("LIT_OPTS"))
	if err != nil {
		return fmt.Errorf("LIT_OPTS: %w", err)
	}
	for _, args := range [][]string{call.Args, extra} {
		if args, err = expandResponseFiles(call, args); err != nil {
			return err
		}
		paths, err := f.parse(args)
		if err != nil {
			return err
		}
		o.paths = append(o.paths, paths...)
	}
	o.anchorPrograms(call)
	return o.validate()
}

// anchorPrograms makes the paths of --tool absolute, since tests run in other folders.
func (o *options) anchorPrograms(call *tool.Call) {
	for name, program := range o.engine.External {
		if filepath.Base(program) != program {
			o.engine.External[name] = call.Path(program)
		}
	}
}

// readEnvironment applies lit's variables and those of Bazel's test protocol.
func (o *options) readEnvironment(call *tool.Call, f *flagSet) error {
	for _, name := range []string{"filter", "filter-out", "xfail", "xfail-not", "num-shards", "run-shard"} {
		variable := "LIT_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
		if value := call.Getenv(variable); value != "" {
			if err := f.Set(name, value); err != nil {
				return fmt.Errorf("%s: %w", variable, err)
			}
		}
	}
	if only := call.Getenv("TESTBRIDGE_TEST_ONLY"); only != "" { // It holds Bazel's --test_filter.
		if err := f.Set("filter", only); err != nil {
			return fmt.Errorf("TESTBRIDGE_TEST_ONLY: %w", err)
		}
	}
	o.junitFile = call.Getenv("XML_OUTPUT_FILE")
	o.engine.TempDir = cmp.Or(call.Getenv("TEST_TMPDIR"), o.engine.TempDir)
	total := call.Getenv("TEST_TOTAL_SHARDS")
	if total == "" {
		return nil
	}
	index, err := strconv.Atoi(call.Getenv("TEST_SHARD_INDEX"))
	if err != nil || f.Set("num-shards", total) != nil || index < 0 || index >= o.numShards {
		return errors.New("TEST_SHARD_INDEX must be a number from 0 to one less than TEST_TOTAL_SHARDS")
	}
	o.runShard = index + 1
	if file := call.Getenv("TEST_SHARD_STATUS_FILE"); file != "" {
		return os.WriteFile(call.Path(file), nil, 0o666) // It tells Bazel that we shard.
	}
	return nil
}

// expandResponseFiles replaces each @file with the file's lines.
func expandResponseFiles(call *tool.Call, args []string) (expanded []string, err error) {
	for _, arg := range args {
		name, isFile := strings.CutPrefix(arg, "@")
		if !isFile {
			expanded = append(expanded, arg)
			continue
		}
		data, err := call.ReadFile(name)
		if err != nil {
			return nil, err
		}
		endsLine := func(r rune) bool { return r == '\r' || r == '\n' }
		lines := strings.FieldsFunc(strings.TrimPrefix(string(data), "\ufeff"), endsLine)
		expanded = append(expanded, lines...)
	}
	return expanded, nil
}

// parse takes flags as lit does, which the flag package's own Parse does not: among the paths, clustered (-sv)
// and joined to their values (-j4).
func (f *flagSet) parse(args []string) (paths []string, err error) {
	for len(args) > 0 {
		arg := args[0]
		if args = args[1:]; arg == "--" {
			return append(paths, args...), nil
		}
		if len(arg) < 2 || arg[0] != '-' {
			paths = append(paths, arg)
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if f.Lookup(name) == nil && arg[1] != '-' && f.Lookup(arg[1:2]) != nil {
			name, value, hasValue = arg[1:2], arg[2:], true
			if isSwitch(f.Lookup(name)) {
				args, hasValue = append([]string{"-" + value}, args...), false
			}
		}
		switch known := f.Lookup(name); {
		case known == nil:
			return nil, f.unknown(arg, name)
		case hasValue:
		case isSwitch(known):
			value = "true"
		case len(args) == 0:
			return nil, fmt.Errorf("%s needs a value", arg)
		default:
			value, args = args[0], args[1:]
		}
		if err := f.Set(name, value); err != nil {
			written := strings.TrimSuffix(strings.TrimSuffix(arg, value), "=")
			return nil, fmt.Errorf("invalid value '%s' for %s: %w", value, written, err)
		}
	}
	return paths, nil
}

func isSwitch(f *flag.Flag) bool {
	_, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok
}

func (f *flagSet) unknown(arg, name string) error {
	var names []string
	f.VisitAll(func(known *flag.Flag) { names = append(names, known.Name) })
	if nearest, near := suggest.Nearest(name, names); near && len(name) > 2 {
		return fmt.Errorf("unknown flag '%s'; did you mean '--%s'?", arg, nearest)
	}
	return fmt.Errorf("unknown flag '%s'; see --help", arg)
}

func (o *options) validate() error {
	switch {
	case o.help || o.version:
		return nil
	case len(o.paths) == 0:
		return errors.New("name a test or a folder of tests; see --help")
	case (o.numShards == 0) != (o.runShard == 0):
		return errors.New("--num-shards and --run-shard go together")
	case o.runShard > o.numShards:
		return errors.New("--run-shard must be between 1 and --num-shards")
	}
	for _, name := range o.engine.Builtin {
		if o.engine.Tools[name] == nil {
			names := slices.Sorted(maps.Keys(o.engine.Tools))
			return fmt.Errorf("'%s' is not a built-in tool; those are %s", name, strings.Join(names, ", "))
		}
	}
	return nil
}

// reproducingFlags returns the flags that can change a test's verdict.
func (o *options) reproducingFlags() (flags []string) {
	for _, param := range o.params {
		flags = append(flags, "-D"+param)
	}
	for _, dir := range o.searchPath {
		flags = append(flags, "--path="+dir)
	}
	for _, name := range slices.Sorted(maps.Keys(o.engine.External)) {
		flags = append(flags, "--tool="+name+"="+o.engine.External[name])
	}
	if len(o.engine.Builtin) > 0 {
		flags = append(flags, "--builtin="+strings.Join(o.engine.Builtin, ","))
	}
	if o.engine.Timeout != nil {
		flags = append(flags, "--timeout="+strconv.FormatFloat(o.engine.Timeout.Seconds(), 'f', -1, 64))
	}
	return flags
}
