package testscript

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/tool"
)

// Probe runs variants of one test under that test's configuration. It is for tools that search, such as a reducer.
type Probe struct {
	tools   Tools
	test    suite.Test
	release func()
}

// Outcome is how a variant ended.
type Outcome struct {
	// Failed says that a RUN line ran and failed. Passed says that all ran and none did. Both can be false.
	Failed, Passed bool
	Message        string
	// Line and Output belong to the last RUN line that ran.
	Line   int
	Output string
}

// NewProbe finds the configuration of the test at path, from the call's directory and environment.
// Give it tools from [Isolate] if a variant may crash them, and close it after use.
func NewProbe(ctx context.Context, call *tool.Call, path string, tools Tools) (*Probe, error) {
	dir, err := filepath.Abs(call.Path("."))
	if err != nil {
		return nil, err
	}
	options := suite.Options{Dir: dir, Env: call.Env, Warnings: call.Stderr}
	tests, release, err := suite.Discover(ctx, []string{path}, options)
	if err != nil {
		return nil, err
	}
	if len(tests) != 1 {
		release()
		return nil, fmt.Errorf("%s is not one test", path)
	}
	return &Probe{tools, *tests[0], release}, nil
}

// Close lets the test's configuration clean up, if it is lit's.
func (p *Probe) Close() { p.release() }

// Commands returns the RUN lines in the text of a test, each on one line and with its DEFINEs written out.
func (p *Probe) Commands(source []byte) (commands []string, err error) {
	parsed, err := script.Parse(source)
	if err == nil {
		commands, err = parsed.Standalone()
	}
	if placed, ok := errors.AsType[*script.Error](err); ok {
		err = fmt.Errorf("%s:%d:%d: %w", p.test.Path, placed.Line, placed.Column, placed.Err)
	}
	return commands, err
}

// Run runs the file at an absolute path in the test's place, with commands that start in dir if that is not empty.
// %S stays the folder of the test.
func (p *Probe) Run(ctx context.Context, path, dir string, timeout time.Duration) Outcome {
	variant := p.test
	variant.Home = filepath.Dir(p.test.Path)
	if variant.Path = path; dir != "" {
		variant.Dir = dir
	}
	result := (&engine.Engine{Tools: p.tools, Timeout: &timeout}).Run(ctx, &variant)
	outcome := Outcome{Failed: result.Code == engine.Fail, Passed: result.Code == engine.Pass, Message: result.Message}
	if n := len(result.Steps); n > 0 {
		outcome.Line, outcome.Output = result.Steps[n-1].Line, result.Steps[n-1].Output
	}
	return outcome
}
