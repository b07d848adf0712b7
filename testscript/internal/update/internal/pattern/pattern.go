// Package pattern writes the text of FileCheck patterns, and keeps the names of their variables stable.
package pattern

import (
	"regexp"
	"strings"
	"sync"
)

// Suffix is what follows the prefix in a directive.
type Suffix string

// The suffixes that generated checks have.
const (
	Plain Suffix = ""
	Label Suffix = "-LABEL"
	Next  Suffix = "-NEXT"
	Same  Suffix = "-SAME"
	Empty Suffix = "-EMPTY"
	Not   Suffix = "-NOT"
)

// IsLineByLine reports whether checks that spell out every line of an output use the suffix.
func (s Suffix) IsLineByLine() bool {
	return s == Plain || s == Label || s == Next || s == Same || s == Empty
}

// Gap returns the blanks after the colon that align the lines of a body with their label.
func (s Suffix) Gap() string {
	if s == Plain || s == Next {
		return strings.Repeat(" ", 1+len(Label)-len(s))
	}
	return " "
}

// Anything is the pattern for a prefix that has nothing to check. FileCheck rejects a prefix without a directive.
const Anything = "{{.*}}"

// MaxBackReference is the last variable of a line that FileCheck can match again on that line.
const MaxBackReference = 9

// special finds the text that FileCheck or the runner would take for its own syntax.
var special = sync.OnceValue(func() *regexp.Regexp {
	const (
		brackets = `[\[{]*(?:\[\[|\{\{)[\[{]*`
		keyword  = `\{*(?:RUN|DEFINE|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES):|\{*END\.$`
	)
	return regexp.MustCompile(brackets + "|" + keyword + `|\r`)
})

// Escape returns the pattern that matches text.
func Escape(text string) string {
	return special().ReplaceAllStringFunc(text, func(found string) string {
		switch last := len(found) - 1; found[last] {
		case ':', '.':
			return "{{" + regexp.QuoteMeta(found[:last]) + "}}" + found[last:]
		case '\r':
			return "{{.}}"
		}
		return "{{" + regexp.QuoteMeta(found) + "}}"
	})
}
