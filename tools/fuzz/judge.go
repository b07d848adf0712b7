package fuzz

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lithe/lithe/internal/shellwords"
	"github.com/lithe/lithe/testscript/tool"
	"github.com/lithe/lithe/tools/internal/testcase"
)

// These kinds of outcome have no message of their own.
const (
	hang    = "the optimizer does not end in time"
	refused = "the optimizer refuses the mutant"
)

// nothingChecked is how opt -refines fails for a mutant that cannot be run.
const nothingChecked = "error: no function could be checked"

// judge optimizes modules and checks the results. It belongs to one job.
type judge struct {
	*campaign
	file string // holds the module in hand for the tools that cannot take it from a pipe
}

func (c *campaign) newJudge() (*judge, error) {
	folder, err := os.MkdirTemp(c.scratch, "job")
	return &judge{campaign: c, file: filepath.Join(folder, "mutant.ll")}, err
}

func (j *judge) checkFlags() []string {
	if j.prove {
		return []string{"-check-semantics=prove", "-disable-output"}
	}
	return []string{"-check-semantics", "-disable-output"}
}

// targetFlags picks the flags that -refines needs in order to read the original as the optimizer did.
func targetFlags(flags []string) (picked []string) {
	for i, flag := range flags {
		name, _, hasValue := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		if name != "mtriple" && name != "data-layout" {
			continue
		}
		if picked = append(picked, flag); !hasValue && i+1 < len(flags) {
			picked = append(picked, flags[i+1])
		}
	}
	return picked
}

// runLine returns the command that repeats what try does.
func (j *judge) runLine(flags []string) string {
	if j.program == "" {
		return shellwords.Quote(slices.Concat([]string{"opt"}, flags, []string{"-verify-each"}, j.checkFlags())...) +
			" %s"
	}
	return shellwords.Quote(slices.Concat([]string{j.program}, flags)...) + " -S %s | " +
		shellwords.Quote(slices.Concat([]string{"lithe", "opt"}, targetFlags(flags), j.checkFlags())...) +
		" -refines=%s"
}

// refusal returns why the optimizer does not accept a seed's flags, or "" if it does.
func (j *judge) refusal(ctx context.Context, s seed) string {
	if _, log, status := j.optimize(ctx, append(slices.Clip(s.flags), "-disable-output"), ""); status != 0 {
		first, _, _ := strings.Cut(strings.TrimSpace(log), "\n")
		return cmp.Or(first, fmt.Sprint("exit status ", status))
	}
	return ""
}

// try returns the kind of failure that a module causes, or "".
func (j *judge) try(ctx context.Context, flags []string, module string) (kind string, err error) {
	ctx, cancel := context.WithTimeout(ctx, j.timeout)
	defer cancel()
	var log string
	var status int
	if j.program == "" {
		_, log, status = j.optimize(ctx, slices.Concat(flags, []string{"-verify-each"}, j.checkFlags()), module)
	} else if log, status, err = j.tryExternal(ctx, flags, module); err != nil {
		return "", err
	}
	switch {
	case status == 0:
		return "", nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return hang, nil
	case j.isRefused(ctx, flags, module):
		return refused, nil
	}
	return cmp.Or(testcase.FailureKind(log), fmt.Sprint("exit status ", status)), nil
}

// isRefused reports whether the optimizer itself ends with an orderly error, as it does for a mutant that is valid IR
// but breaks what some pass demands of its input. Its own verifier's complaint about its output is not that.
func (j *judge) isRefused(ctx context.Context, flags []string, module string) bool {
	_, log, status := j.optimize(ctx, append(slices.Clip(flags), "-disable-output"), module)
	return status == 1 && !invalidOutput().MatchString(log)
}

var invalidOutput = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`has made the module invalid|Broken (module|function)`)
})

func (j *judge) tryExternal(ctx context.Context, flags []string, module string) (log string, status int, err error) {
	optimized, log, status := j.optimize(ctx, append(slices.Clip(flags), "-S"), module)
	if status != 0 {
		return log, status, nil
	}
	if err := os.WriteFile(j.file, []byte(module), 0o666); err != nil {
		return "", 0, err
	}
	_, log, status = j.callTool(ctx, "opt",
		slices.Concat(targetFlags(flags), j.checkFlags(), []string{"-refines=" + j.file}), optimized)
	if strings.Contains(log, nothingChecked) {
		return log, 0, nil // That is no fault of the optimizer.
	}
	return log, status, nil
}

// optimize runs the optimizer under test.
func (j *judge) optimize(ctx context.Context, args []string, module string) (output, log string, status int) {
	if j.program == "" {
		return j.callTool(ctx, "opt", append(slices.Clip(args), "-crash-diagnostics-dir="+filepath.Dir(j.file)), module)
	}
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, j.program, args...)
	command.Dir, command.Env = j.call.Dir, j.call.Env
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(module), &stdout, &stderr
	if err := command.Run(); err != nil {
		return "", stderr.String() + "error: " + err.Error(), command.ProcessState.ExitCode()
	}
	return stdout.String(), stderr.String(), 0
}

func (j *judge) callTool(
	ctx context.Context, name string, args []string, input string,
) (output, log string, status int) {
	var stdout, stderr strings.Builder
	status = j.tools[name](ctx, &tool.Call{
		Name: name, Args: args, Dir: j.call.Dir, Env: j.call.Env,
		Stdin: strings.NewReader(input), Stdout: &stdout, Stderr: &stderr,
	})
	return stdout.String(), stderr.String(), status
}
