package lint

import (
	"fmt"
	"strings"

	"github.com/lithe/lithe/filecheck"
)

// checkPatterns finds the patterns that do not mean what they seem to.
func (f *file) checkPatterns() {
	for i, checks := range f.compiled {
		directives := directivesOf(checks)
		for _, d := range directives {
			for _, regex := range d.Regexes() {
				f.checkRegex(d, regex.Text())
			}
			if d.Kind == filecheck.Not {
				f.checkRenamed(d)
			}
		}
		if !f.Calls[i].Options.VariableScope {
			f.checkScopes(directives)
		}
	}
}

func (f *file) checkRegex(d *filecheck.Directive, regex string) {
	for _, v := range d.Variables() {
		written := "[[" + v.Name + ":" + regex + "]]"
		if v.Defines && strings.HasPrefix(regex, ":") && strings.Contains(d.Pattern.Text(), written) {
			f.report(literalBrackets, lineOf(d), written,
				fmt.Sprintf("'%s' defines the variable '%s', and matches only '%s'", written, v.Name, regex),
				fmt.Sprintf("write '{{\\[\\[}}%s', or use '%s{LITERAL}:'", written[2:], d.Name()))
		}
	}
	// This set holds the space that every tab has become, so it does its job.
	regex = strings.ReplaceAll(regex, `[ \t]`, " ")
	for i := 0; i+1 < len(regex); i++ {
		if regex[i] != '\\' {
			continue
		}
		i++
		if posix := posixFor(regex[i]); posix != "" {
			escape := regex[i-1 : i+1]
			f.report(perlEscape, lineOf(d), escape,
				fmt.Sprintf("FileCheck has no '%s': it matches the letter '%c'", escape, regex[i]), "write "+posix)
		}
	}
}

func posixFor(escape byte) string {
	switch escape {
	case 'd':
		return "[0-9]"
	case 'D':
		return "[^0-9]"
	case 'w':
		return "[[:alnum:]_]"
	case 'W':
		return "[^[:alnum:]_]"
	case 's', 'n', 'r':
		return "[[:space:]]"
	case 'S':
		return "[^[:space:]]"
	case 't':
		return "[[:blank:]]"
	case 'b':
		return "[[:<:]] or [[:>:]]"
	}
	return ""
}
