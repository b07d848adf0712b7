package filecheck

import (
	"errors"
	"strings"

	"github.com/lithe/lithe/testscript/tool"
)

// Invocation is what a FileCheck command line asks for.
type Invocation struct {
	CheckFile  string
	InputFile  string // "-" for standard input
	Options    Options
	AllowEmpty bool // whether an empty input is judged, and not an error
}

// ParseArgs reads the flags of a call as [Main] does, FILECHECK_OPTS included. It is for tools that examine tests.
func ParseArgs(call *tool.Call) (Invocation, error) {
	var complaint strings.Builder
	c := command{call: new(*call)}
	c.call.Stdout, c.call.Stderr = &complaint, &complaint
	if _, done := c.parseFlags(); done {
		return Invocation{}, errors.New(strings.TrimSpace(complaint.String()))
	}
	return Invocation{c.checkFile, c.inputFile, c.options, c.allowEmpty}, nil
}
