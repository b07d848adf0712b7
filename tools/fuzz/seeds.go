package fuzz

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lithe/lithe/internal/cmdline"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/bitcode"
	"github.com/lithe/lithe/testscript/tool"
	"github.com/lithe/lithe/tools/internal/testcase"
)

// seed is one function of a test, in a module with only what it needs, and one of the test's commands.
type seed struct {
	path     string
	function string
	module   string
	flags    []string // of opt, without those for input, output and checking
}

// seeds are the tests to draw from.
type seeds struct {
	tests []test
	// reach[i] counts the functions of tests[:i+1], so that every function is equally likely to be drawn.
	reach []int
}

type test struct {
	path     string
	source   []byte
	commands [][]string
}

func findSeeds(call *tool.Call, paths []string, passes string) (*seeds, error) {
	found := &seeds{}
	for _, path := range paths {
		err := filepath.WalkDir(call.Path(path), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || filepath.Ext(path) != ".ll" && filepath.Ext(path) != ".bc" {
				return err
			}
			source, err := os.ReadFile(path)
			source = asText(path, source)
			found.add(test{path, source, optCommands(string(source), passes)})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if len(found.tests) == 0 {
		return nil, errors.New(
			"no .ll or .bc file there has a function and a RUN line that optimizes it; --passes needs none")
	}
	return found, nil
}

// asText disassembles bitcode. One that cannot be read has no text, and so no seeds, like any other invalid module.
func asText(path string, source []byte) []byte {
	if !bitcode.Is(source) {
		return source
	}
	m, err := bitcode.Read(path, source, asm.Options{})
	if err != nil {
		return nil
	}
	text, _ := testcase.ModuleText(m) // It cannot fail to write to memory.
	return []byte(text)
}

func (s *seeds) add(t test) {
	functions := 0
	for line := range strings.Lines(strings.TrimPrefix(string(t.source), "\ufeff")) {
		if strings.HasPrefix(strings.TrimSpace(line), "define ") {
			functions++
		}
	}
	if functions == 0 || len(t.commands) == 0 {
		return
	}
	if len(s.reach) > 0 {
		functions += s.reach[len(s.reach)-1]
	}
	s.tests, s.reach = append(s.tests, t), append(s.reach, functions)
}

// optCommands returns the flags of each opt that a test runs on itself, with its pipeline replaced by passes if given.
func optCommands(source, passes string) (commands [][]string) {
	lines, _ := testcase.Directives(source)
	for _, line := range lines {
		first, _, _ := strings.Cut(line, "|")
		if flags, pipeline, ok := splitCommand(cmdline.Split(first)); ok && passes != "" {
			commands = append(commands, append(flags, "-passes="+passes))
		} else if ok && pipeline != "" && !strings.Contains(pipeline, "print") {
			commands = append(commands, append(flags, pipeline))
		}
	}
	if commands == nil && passes != "" {
		return [][]string{{"-passes=" + passes}}
	}
	return commands
}

// splitCommand sorts the words of an opt command into its pipeline and the other flags that bear on the result.
func splitCommand(words []string) (flags []string, pipeline string, ok bool) {
	if len(words) == 0 || words[0] != "opt" {
		return nil, "", false
	}
	for i := 1; i < len(words); i++ {
		word := words[i]
		name, value, hasValue := strings.Cut(strings.TrimLeft(word, "-"), "=")
		takesNextWord := slices.Contains([]string{"passes", "p", "o", ">", "2>"}, name) && !hasValue
		if takesNextWord && i+1 < len(words) {
			i++
			value = words[i]
		}
		switch {
		case strings.TrimPrefix(word, "<") == "%s":
			ok = true
		case name == "passes" || name == "p":
			pipeline = "-passes=" + value
		case len(name) == 2 && name[0] == 'O':
			pipeline = word
		case strings.ContainsAny(word[:min(len(word), 2)], "<>") || slices.Contains(outputFlags, name):
		case strings.Contains(word, "%"):
			return nil, "", false // It needs a file that an earlier command makes.
		default:
			flags = append(flags, word)
		}
	}
	return flags, pipeline, ok
}

// outputFlags are those that the judge sets for itself.
var outputFlags = []string{"S", "o", "disable-output", "check-semantics", "verify-each", "disable-verify"}

// pick draws a function. It fails if its test is not one valid module.
func (s *seeds) pick(random *rand.Rand) (seed, bool) {
	index, _ := slices.BinarySearch(s.reach, 1+random.IntN(s.reach[len(s.reach)-1]))
	t := s.tests[index]
	m, err := asm.Parse(t.path, t.source, asm.Options{Verify: true})
	if err != nil || len(m.Definitions()) == 0 {
		return seed{}, false
	}
	f := oneOf(random, m.Definitions())
	keepOnly(f)
	text, err := testcase.ModuleText(m)
	return seed{t.path, f.Name(), text, oneOf(random, t.commands)}, err == nil && f.Name() != ""
}

func oneOf[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// keepOnly removes the globals that f does not need. The callers of a local function stay, since only they can run it.
func keepOnly(f *ir.Function) {
	m := f.Module()
	for {
		used := testcase.UsedGlobals(m)
		var unused []ir.Global
		for _, g := range m.Globals() {
			isCaller := f.Linkage().IsLocal() && !g.Sym().Linkage().IsLocal() && !g.IsDeclaration()
			if !used[g] && g != ir.Global(f) && !isCaller {
				unused = append(unused, g)
			}
		}
		if len(unused) == 0 {
			return
		}
		m.EraseGlobals(unused...)
	}
}
