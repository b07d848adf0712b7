package suite

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/worker"
)

// litAnswer is what describe.py prints.
type litAnswer struct {
	Configs []litSettings
	Tests   []struct {
		Suite, Root, Name, Path, Dir string
		Config                       int
		Group                        string // its parallelism group
	}
	Groups map[string]int // how many tests of each group may run at once
	Empty  []string       // the inputs that hold no test
}

type litSettings struct {
	LitConfig
	Features, Env           []string
	Substitutions           [][2]string
	Pipefail                bool
	RecursionLimit, Retries int
	Timeout                 float64
}

// discoverWithLit has Python evaluate lit's configuration files, once for all the inputs.
func discoverWithLit(ctx context.Context, inputs []string, options Options) (tests []*Test, release func(), err error) {
	text, release, err := askPython(ctx, inputs, options)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot evaluate the lit configuration of %s: %w", inputs[0], err)
	}
	var answer litAnswer
	if err = json.Unmarshal(text, &answer); err == nil {
		tests, err = answer.tests()
	}
	if err != nil {
		release()
		return nil, nil, err
	}
	options.warnOfEmpty(answer.Empty, tests)
	return tests, release, nil
}

func (answer *litAnswer) tests() ([]*Test, error) {
	for _, input := range answer.Empty {
		if !exists(input) {
			return nil, fmt.Errorf("'%s': no such file or folder", input)
		}
	}
	configs := convertLitSettings(answer.Configs)
	slots := map[string]chan struct{}{}
	for group, size := range answer.Groups {
		slots[group] = make(chan struct{}, size)
	}
	suites := map[Suite]*Suite{}
	tests := make([]*Test, len(answer.Tests))
	for i, t := range answer.Tests {
		s := Suite{Name: t.Suite, Root: t.Root}
		if suites[s] == nil {
			suites[s] = &s
		}
		if configs[t.Config].Lit.Format == "" && !exists(t.Path) {
			return nil, fmt.Errorf("'%s': no such file or folder", t.Path)
		}
		tests[i] = &Test{Suite: suites[s], Name: t.Name, Path: t.Path, Dir: t.Dir, Config: configs[t.Config]}
		tests[i].Slots = slots[t.Group]
	}
	return tests, nil
}

func convertLitSettings(all []litSettings) []*Config {
	configs := make([]*Config, len(all))
	substitutions := map[[2]string]script.Substitution{} // shared, so that each pattern is compiled once
	for i, s := range all {
		configs[i] = &Config{
			Features: s.Features, Env: s.Env, Pipefail: s.Pipefail,
			RecursionLimit: s.RecursionLimit, Retries: s.Retries, MemoryLimit: worker.DefaultMemoryLimit,
			Timeout: time.Duration(s.Timeout * float64(time.Second)), Lit: &s.LitConfig,
		}
		for _, pair := range s.Substitutions {
			if _, known := substitutions[pair]; !known {
				substitutions[pair] = script.Python(pair[0], pair[1])
			}
			configs[i].Substitutions = append(configs[i].Substitutions, substitutions[pair])
		}
	}
	return configs
}
