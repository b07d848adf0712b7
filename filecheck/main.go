package filecheck

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/lithe/lithe/testscript/tool"
)

// FileCheck's exit statuses.
const (
	exitPassed   = 0
	exitFailed   = 1
	exitUnusable = 2
)

// Main is the FileCheck tool. It returns 0 if the input passes, 1 if it fails or a flag is wrong, and 2 if
// the check file or the input cannot be used.
func Main(ctx context.Context, call *tool.Call) int {
	c := command{call: call}
	if status, done := c.parseFlags(); done {
		return status
	}
	status := c.run(ctx)
	if c.report.Len() > 0 {
		_, _ = io.WriteString(call.Stderr, c.report.String()) // there is nowhere left to report a failure
	}
	return status
}

func (c *command) run(ctx context.Context) int {
	if !c.definesWellFormed() {
		return exitUnusable
	}
	checkName, checkText, ok := c.read("check", c.checkFile)
	if !ok {
		return exitUnusable
	}
	checks, err := Compile(checkName, checkText, c.options)
	if unusable, ok := errors.AsType[*Error](err); ok {
		if c.report.diagnostics(unusable.Diagnostics); unusable.Diagnostics[0].Message == strayBracket {
			return exitFailed
		}
		return exitUnusable
	}
	inputName, input, ok := c.read("input", c.inputFile)
	if !ok {
		return exitUnusable
	} else if len(input) == 0 && !c.allowEmpty {
		c.report.printf("FileCheck error: '%s' is empty.\nFileCheck command line:  %s %s\n", inputName, c.call.Name,
			strings.Join(c.call.Args, " "))
		return exitUnusable
	}
	result, err := checks.Match(ctx, inputName, input)
	if err != nil {
		c.report.headline(Diagnostic{Message: err.Error()})
		return exitUnusable
	}
	if c.describe(result); !result.Passed() {
		return exitFailed
	}
	return exitPassed
}

func (c *command) describe(result *Result) {
	if c.diff {
		c.report.explain(result)
	} else {
		c.report.events(result, c.dump == dumpNever)
	}
	if c.dump == dumpAlways || c.dump == dumpOnFailure && !result.Passed() {
		c.report.printf("\nInput file: %s\nCheck file: %s\n\n-dump-input=help explains the following input dump.\n\n",
			result.input.Name, c.checkFile)
		c.report.dump(result, c.dumpFilter, c.dumpContext)
	}
}

func (c *command) definesWellFormed() bool {
	for _, definition := range c.options.Defines {
		if i := strings.IndexByte(definition, '='); i < 0 {
			c.report.printf("Missing equal sign in command-line definition '-D%s'\n", definition)
		} else if i == 0 {
			c.report.printf("Missing variable name in command-line definition '-D%s'\n", definition)
		}
	}
	return c.report.Len() == 0
}

// read returns a file, or standard input for "-", and the name that messages give it.
func (c *command) read(role, path string) (name string, text []byte, ok bool) {
	var err error
	if name = path; path == "-" {
		var buffer bytes.Buffer
		_, err = io.Copy(&buffer, c.call.Stdin)
		name, text = "<stdin>", buffer.Bytes()
	} else {
		text, err = c.call.ReadFile(path)
	}
	if err == nil {
		return name, text, true
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	reason := err.Error()
	c.report.printf("Could not open %s file '%s': %s\n", role, name, strings.ToUpper(reason[:1])+reason[1:])
	return name, nil, false
}
