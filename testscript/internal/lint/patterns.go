package lint

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/internal/suggest"
	"github.com/lithe/lithe/testscript/internal/irtext"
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
		if written := "[[" + v.Name + ":" + regex + "]]"; v.Defines && strings.HasPrefix(regex, ":") && strings.Contains(d.Pattern.Text(), written) {
			f.report(literalBrackets, lineOf(d), written, fmt.Sprintf("'%s' defines the variable '%s', and matches only '%s'", written, v.Name, regex),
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
			f.report(perlEscape, lineOf(d), escape, fmt.Sprintf("FileCheck has no '%s': it matches the letter '%c'", escape, regex[i]), "write "+posix)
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

var symbolPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[%@][A-Za-z_][-\w$.]*`) })

// checkRenamed finds a CHECK-NOT on a name that the test no longer has, although it has one very like it.
// Without such a likeness, the name may be one that the passes must not introduce.
func (f *file) checkRenamed(d *filecheck.Directive) {
	for _, name := range symbolPattern().FindAllString(d.Pattern.Text(), -1) {
		if len(name) < 4 || strings.HasPrefix(name, "@llvm.") || strings.Contains(d.Pattern.Text(), name+"{{") || strings.Contains(d.Pattern.Text(), name+"[[") {
			continue
		}
		defined := f.definedSymbols()
		if slices.ContainsFunc(defined, func(s string) bool { return strings.HasPrefix(s, name) || strings.HasPrefix(name, s+".") }) {
			continue
		}
		if nearest, near := suggest.Nearest(name, defined); near && nearest[0] == name[0] && !strings.HasPrefix(name, nearest) && !f.mentionedElsewhere(name) {
			f.report(deadNot, lineOf(d), name, fmt.Sprintf("the test has no '%s', so this %s cannot fail", name, d.Name()), fmt.Sprintf("write '%s' if it was renamed", nearest))
		}
	}
}

func (f *file) definedSymbols() []string {
	if f.symbols == nil {
		names := map[string]bool{}
		for _, line := range f.lines {
			if code := irtext.Code(line); !strings.HasPrefix(code, "declare") {
				for _, name := range symbolPattern().FindAllString(code, -1) {
					names[name] = names[name] || name[0] == '%' || f.functions[name[1:]] || strings.HasPrefix(code, name)
				}
			}
		}
		maps.DeleteFunc(names, func(_ string, defined bool) bool { return !defined })
		f.symbols = slices.Sorted(maps.Keys(names))
	}
	return f.symbols
}

// mentionedElsewhere reports whether a name, with or without its sign, stands anywhere but in a CHECK-NOT.
func (f *file) mentionedElsewhere(name string) bool {
	return slices.ContainsFunc(f.lines, func(line string) bool {
		return (strings.Contains(line, name) || strings.HasPrefix(line, name[1:]+":")) && !strings.Contains(line, "-NOT")
	})
}

// checkScopes finds a variable that captured something in one function and is read in another.
func (f *file) checkScopes(directives []*filecheck.Directive) {
	definedUnder := map[string]*filecheck.Directive{} // the label of the function; nil for a global
	definedAt := map[string]int{}
	var label *filecheck.Directive
	for _, d := range directives {
		if d.Kind == filecheck.Label && f.startsFunction(d.Pattern.Text()) {
			label = d
		}
		for _, v := range d.Variables() {
			if v.Defines {
				if definedUnder[v.Name], definedAt[v.Name] = nil, lineOf(d); f.capturesLocal(d, v) {
					definedUnder[v.Name] = label
				}
			} else if under := definedUnder[v.Name]; under != nil && under != label {
				f.report(leakedVariable, lineOf(d), "[["+v.Name,
					fmt.Sprintf("'%s' was captured in another function, at line %d", v.Name, definedAt[v.Name]),
					fmt.Sprintf("define it again in this function, or name it '$%s' if it is meant to be shared", v.Name))
				delete(definedUnder, v.Name) // One definition mends the later uses too.
			}
		}
	}
}

// startsFunction tells a function's label from a basic block's.
func (f *file) startsFunction(pattern string) bool {
	return len(f.functions) == 0 || strings.Contains(pattern, "@") || strings.Contains(pattern, "define") ||
		!strings.HasSuffix(pattern, ":") && f.functions[strings.Trim(pattern, `'"(`)] || strings.Contains(pattern, "unction")
}

// capturesLocal reports whether a definition takes a name that means nothing outside its function.
func (f *file) capturesLocal(d *filecheck.Directive, v filecheck.Variable) bool {
	before, after, found := strings.Cut(d.Pattern.Text(), "[["+v.Name+":")
	if v.Name[0] == '$' || !found {
		return false
	}
	if strings.HasSuffix(before, "%") || strings.HasPrefix(after, "%") {
		// A type's name starts with % too. It follows a keyword or "=", where a value follows its type.
		_, after, _ = strings.Cut(after, "]]")
		startsOperand := strings.HasSuffix(strings.TrimSuffix(before, "%"), ", ") && strings.HasPrefix(after, " ") && !strings.HasPrefix(after, " ]")
		return !strings.HasPrefix(after, " = type") && !startsOperand && !typePosition().MatchString(before)
	}
	isGlobal := strings.ContainsAny(before[max(0, len(before)-1):]+after[:min(1, len(after))], "#!@")
	return len(f.functions) == 0 && !isGlobal
}

var typePosition = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:\b(?:alloca|getelementptr|inbounds|nuw|nusw|load|store|insertvalue|extractvalue|call|phi|ret|x|to) |[({] ?)%?$`)
})
