package update

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/lithe/lithe/internal/shellwords"
	"github.com/lithe/lithe/testscript/internal/observe"
	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/update/internal/document"
)

// withRunLine gives a file of plain IR the RUN line for the passes in options.
func withRunLine(source []byte, options Options) ([]byte, error) {
	command := "opt -passes=" + shellwords.Quote(options.Passes)
	if len(options.OptArgs) > 0 {
		command += " " + shellwords.Quote(options.OptArgs...)
	}
	output := " -S %s"
	printsReport := strings.Contains(options.Passes, "print<") || strings.Contains(options.Passes, "aa-eval")
	if printsReport {
		output = " -disable-output %s 2>&1"
	}
	run := "; RUN: " + strings.ReplaceAll(command, "%", "%%") + output + " | FileCheck %s"
	if strings.ContainsAny(run, "\r\n") {
		return nil, errors.New("a RUN line cannot hold a line break")
	}
	if bytes.Contains(source, []byte(run)) {
		return source, nil
	}
	if before, _, found := bytes.Cut(source, []byte(script.Run)); found {
		line := 1 + bytes.Count(before, []byte("\n"))
		return nil, observe.Errorf(line, "the file has another RUN line; edit that, and leave out -passes")
	}
	text := strings.TrimPrefix(string(source), document.ByteOrderMark)
	newline := document.Newline(text)
	if script.GeneratorNote(source) != "" { // The note must stay the first line.
		_, text, _ = strings.Cut(text, "\n")
	}
	if run += newline; !strings.HasPrefix(text, newline) {
		run += newline
	}
	return slices.Concat(source[:len(source)-len(text)], []byte(run+text)), nil
}
