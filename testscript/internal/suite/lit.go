package suite

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"time"

	"github.com/lithe/lithe/testscript/internal/process"
	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/tool"
)

//go:embed describe.py
var describeScript string

// litAnswer is what describe.py prints.
type litAnswer struct {
	Configs []litSettings
	Tests   []struct {
		Suite, Root, Name, Path, Dir string
		Config                       int
	}
	Empty []string // the inputs that hold no test
}

type litSettings struct {
	LitConfig
	Features, Env           []string
	Substitutions           [][2]string
	Pipefail                bool
	RecursionLimit, Retries int
	Timeout                 float64
	Group                   string
	GroupSize               int
}

// discoverWithLit has Python evaluate lit's configuration files, once for all the inputs.
func discoverWithLit(ctx context.Context, inputs []string, options Options) ([]*Test, error) {
	answer, err := askPython(ctx, inputs, options)
	if err != nil {
		return nil, fmt.Errorf("cannot evaluate the lit configuration of %s: %w", inputs[0], err)
	}
	for _, input := range answer.Empty {
		if !exists(input) {
			return nil, fmt.Errorf("'%s': no such file or folder", input)
		}
	}
	configs := convertLitSettings(answer.Configs)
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
	}
	return tests, nil
}

func askPython(ctx context.Context, inputs []string, options Options) (answer litAnswer, err error) {
	path := make([]string, len(options.Path))
	for i, dir := range options.Path {
		path[i] = absolute(options.Dir, dir)
	}
	request, err := json.Marshal(map[string][]string{"inputs": inputs, "params": options.Params, "path": path})
	if err != nil {
		return answer, err
	}
	var output bytes.Buffer
	call := &tool.Call{
		Name: "python3", Args: []string{"-c", describeScript}, Dir: options.Dir, Env: options.Env,
		Stdin: bytes.NewReader(request), Stdout: &output, Stderr: options.Warnings,
	}
	python, err := process.Find(call)
	if err != nil {
		return answer, err
	}
	status, err := process.RunGroup(ctx, python, call)
	if err != nil {
		return answer, err
	}
	if status.Code != 0 {
		return answer, fmt.Errorf("python3: %s", status)
	}
	err = json.Unmarshal(output.Bytes(), &answer)
	return answer, err
}

func convertLitSettings(all []litSettings) []*Config {
	configs := make([]*Config, len(all))
	groups := map[string]chan struct{}{}
	substitutions := map[[2]string]script.Substitution{} // shared, so that each pattern is compiled once
	for i, s := range all {
		if s.GroupSize > 0 && groups[s.Group] == nil {
			groups[s.Group] = make(chan struct{}, s.GroupSize)
		}
		s.Slots = groups[s.Group]
		configs[i] = &Config{
			Features: s.Features, Env: s.Env, Pipefail: s.Pipefail, RecursionLimit: s.RecursionLimit, Retries: s.Retries,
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
