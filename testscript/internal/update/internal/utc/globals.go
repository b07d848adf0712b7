package utc

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/update/internal/pattern"
)

// globalKind is a group of lines outside the functions. Each is checked between fences of its own.
type globalKind string

const (
	variables       globalKind = "the global variables"
	attributeGroups globalKind = "the attribute groups"
	metadata        globalKind = "the metadata"
)

func (m *module) addGlobals(out *output, printed *irtext.Output) {
	if m.globals == noGlobals {
		return
	}
	for _, line := range slices.Concat(printed.Globals, printed.Trailer) {
		name, _, _ := strings.Cut(line, " = ")
		kind := variables
		switch {
		case strings.HasPrefix(name, "attributes "):
			kind = attributeGroups
		case name[0] == '!' && strings.Trim(name[1:], "0123456789") == "":
			kind = metadata
		case name[0] == '!':
			continue // The format leaves out named metadata.
		}
		if !m.wantsGlobal(name) {
			continue
		}
		if out.globals[kind] == nil {
			out.globals[kind] = &unit{}
		}
		u := out.globals[kind]
		u.checks = append(u.checks, check{pattern.Plain, " ", m.definition(line)})
	}
	for _, u := range out.globals {
		u.identity = identityOf(u.checks)
	}
}

// wantsGlobal applies --global-value-regex, which must match the whole name.
func (o *Options) wantsGlobal(name string) bool {
	return len(o.globalNames) == 0 || slices.ContainsFunc(o.globalNames, func(regex *regexp.Regexp) bool {
		return regex.FindString(name[1:]) == name[1:]
	})
}

// scrub is a replacement in the text of a pattern.
type scrub struct {
	regex       *regexp.Regexp
	replacement string
}

func newScrub(regex, replacement string) scrub { return scrub{regexp.MustCompile(regex), replacement} }

func (s scrub) apply(text string) string { return s.regex.ReplaceAllString(text, s.replacement) }

// buildDetails leave open what differs from one build of a compiler, or one checkout, to the next.
var buildDetails = sync.OnceValue(func() []scrub {
	return []scrub{
		newScrub(`"[^"]*?(\w+ version )\d[^"]*"`, `"{{.*}}${1}{{.*}}"`),
		newScrub(`(!DIFile\(filename: ")(?:[^"]*/)?([^"/]+", directory: )".*"`, `${1}{{.*}}${2}{{.*}}`),
	}
})

// definition matches a line that defines a global. Only numbers become variables.
func (m *module) definition(line string) []piece {
	pieces := m.divide(line, func(word, before string) []piece {
		if word[0] == '%' || m.preserveNames {
			return nil
		}
		return m.global(word, before)
	})
	for i := 0; i < len(pieces) && line[0] == '!'; i++ {
		for _, s := range buildDetails() {
			pieces[i].text = s.apply(pieces[i].text)
		}
	}
	return pieces
}

// reachable returns the definitions that the variables in known lead to, directly or through other definitions.
func reachable(definitions []check, known func(variable) bool) []check {
	byVariable, reached := map[variable]check{}, map[variable]bool{}
	var work []variable
	for _, c := range definitions {
		if v := defined(c); v.global {
			if byVariable[v] = c; known(v) {
				reached[v], work = true, append(work, v)
			}
		}
	}
	for i := 0; i < len(work); i++ {
		for _, p := range byVariable[work[i]].pieces {
			if p.isVariable() && !reached[p.variable] {
				reached[p.variable], work = true, append(work, p.variable)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(definitions), func(c check) bool { return !reached[defined(c)] })
}

// defined returns the variable on the left of a definition, if there is one.
func defined(c check) variable {
	for _, p := range c.pieces {
		if p.isVariable() || strings.Contains(p.text, " = ") {
			return p.variable
		}
	}
	return variable{}
}
