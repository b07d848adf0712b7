// Package report shows results: on a console, and in the formats that CI systems read.
package report

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/script"
)

// Details explains a result: where and why it failed, the RUN line and its output. With allSteps it shows
// every RUN line that ran, and otherwise only the last.
func Details(r *engine.Result, allSteps bool) string {
	var text strings.Builder
	if r.Code.IsFailure() || r.Code == engine.XFail {
		fmt.Fprintf(&text, "%s:%d:%d: error: %s\n", r.Test.Path, max(r.Line, 1), max(r.Column, 1), r.Message)
	} else if r.Message != "" {
		text.WriteString(r.Message + "\n")
	}
	steps := r.Steps
	if !allSteps {
		steps = steps[max(0, len(steps)-1):]
	}
	for _, step := range steps {
		if step.Line > 0 {
			fmt.Fprintf(&text, "RUN at line %d: %s\n", step.Line, step.Command)
		}
		if step.Output != "" {
			text.WriteString(strings.TrimSuffix(step.Output, "\n") + "\n")
		}
	}
	if r.KeptTemp != "" {
		fmt.Fprintf(&text, "Temporary files: %s\n", r.KeptTemp)
	}
	return text.String()
}

// Problems returns an error about a test as lines of "file:line:col: error: ...".
func Problems(path string, err error) string {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var text strings.Builder
		for _, each := range joined.Unwrap() {
			text.WriteString(Problems(path, each))
		}
		return text.String()
	}
	if _, placed := errors.AsType[*script.Error](err); !placed {
		err = &script.Error{Line: 1, Column: 1, Err: err}
	}
	return Plain(fmt.Sprintf("%s:%v\n", path, err))
}

var colorCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*m") })

// Plain removes colour, and spells out invalid UTF-8 and every control character but newline and tab.
func Plain(text string) string {
	if strings.Contains(text, "\x1b[") {
		text = colorCode().ReplaceAllString(text, "")
	}
	return visible(strings.ReplaceAll(text, "\r\n", "\n"), "\n\t")
}

// printable is like Plain, but keeps colour.
func printable(text string) string {
	var out strings.Builder
	done := 0
	for _, code := range colorCode().FindAllStringIndex(text, -1) {
		out.WriteString(Plain(text[done:code[0]]) + text[code[0]:code[1]])
		done = code[1]
	}
	return out.String() + Plain(text[done:])
}

// oneLine spells out every control character, for a name.
func oneLine(text string) string { return visible(text, "") }

func visible(text, allowed string) string {
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == unicode.ReplacementChar && !strings.HasPrefix(text[i:], string(r)):
			fmt.Fprintf(&out, `\x%02x`, text[i])
		case unicode.IsControl(r) && !strings.ContainsRune(allowed, r):
			fmt.Fprintf(&out, `\x%02x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
