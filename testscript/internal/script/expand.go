package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lithe/lithe/testscript/internal/shell"
)

// maxCommand bounds a command, since substitutions that mention each other can grow exponentially.
const maxCommand = 16 << 20

// Context is what the substitutions of one test depend on.
type Context struct {
	Substitutions  []Substitution // the configuration's, in order
	Features       []string
	RecursionLimit int    // how many more times to apply the substitutions; zero for a single pass
	Source         string // the test's absolute path
	Home           string // the folder of %S, if it is not that of Source
	// Temp returns the path of %t. It is called only if a command needs it.
	Temp func() (string, error)
}

// Command is a RUN line with its substitutions made.
type Command struct {
	Directive
	Expanded string // for shell.Parse; shell.Reveal makes it readable
}

// Commands applies DEFINE and REDEFINE and expands each RUN line.
func (s Script) Commands(c Context) ([]Command, error) {
	var commands []Command
	for _, d := range s {
		var err error
		switch d.Keyword {
		case Define, Redefine:
			c.Substitutions, err = define(c.Substitutions, d)
		case Run:
			command := Command{Directive: d}
			command.Expanded, err = c.expand(d.Text)
			commands = append(commands, command)
		}
		if err != nil {
			return nil, d.Wrap(err)
		}
	}
	return commands, nil
}

// Standalone returns the RUN lines with the test's own substitutions written out, so that they need no DEFINE.
func (s Script) Standalone() (commands []string, err error) {
	var own []Substitution // in the order in which they apply
	for _, d := range s {
		name, value, _ := strings.Cut(d.Text, "=")
		fresh := Literal(strings.TrimSpace(name), strings.TrimSpace(value))
		earlier := slices.IndexFunc(own, func(s Substitution) bool { return s.Pattern == fresh.Pattern })
		switch {
		case d.Keyword == Define:
			own = slices.Insert(own, 0, fresh)
		case d.Keyword == Redefine && earlier >= 0:
			own[earlier] = fresh
		case d.Keyword == Redefine: // It is the configuration's, which apply after the test's.
			own = append(own, fresh)
		case d.Keyword == Run:
			text := escapePercents(strings.TrimSpace(d.Text))
			for _, substitution := range own {
				if text, err = substitution.apply(text); err != nil {
					return nil, d.Wrap(err)
				}
				text = escapePercents(text)
			}
			commands = append(commands, strings.ReplaceAll(text, shell.Protect("%"), "%%"))
		}
	}
	return commands, nil
}

// define returns a copy of the substitutions with a DEFINE or REDEFINE applied.
func define(substitutions []Substitution, d Directive) ([]Substitution, error) {
	name, value, found := strings.Cut(d.Text, "=")
	if !found {
		return nil, errors.New("expected '%{name} = value'")
	}
	if name = strings.TrimSpace(name); !isDefinable(name) {
		return nil,
			fmt.Errorf(
				"malformed name '%s': it must be %%{name}, start with a letter or '_', "+
					"and hold only those, digits, '-' and ':'", name)
	}
	fresh := Literal(name, strings.TrimSpace(value))
	mentions := func(s Substitution) bool { return strings.Contains(s.Pattern, name) }
	i := slices.IndexFunc(substitutions, mentions)
	switch {
	case d.Keyword == Define && i < 0:
		// In front, so that its value can use every substitution that came before it.
		return append([]Substitution{fresh}, substitutions...), nil
	case d.Keyword == Define:
		return nil, fmt.Errorf("'%s' is already defined, by '%s'; use REDEFINE", name, substitutions[i].Pattern)
	case i < 0:
		return nil, fmt.Errorf("'%s' is not defined; use DEFINE", name)
	case substitutions[i].Pattern != name || slices.ContainsFunc(substitutions[i+1:], mentions):
		return nil, fmt.Errorf("cannot redefine '%s', which is part of another substitution's pattern", name)
	}
	return slices.Replace(slices.Clone(substitutions), i, i+1, fresh), nil
}

func isDefinable(name string) bool {
	const first = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	inner, opens := strings.CutPrefix(name, "%{")
	inner, closes := strings.CutSuffix(inner, "}")
	return opens && closes && strings.IndexAny(inner, first) == 0 && strings.Trim(inner, first+"0123456789-:") == ""
}

func (c *Context) expand(text string) (string, error) {
	for pass := 0; ; pass++ {
		next, err := c.expandOnce(text)
		switch {
		case err != nil:
			return "", err
		case c.RecursionLimit == 0 || next == text:
			return strings.TrimSpace(next), nil
		case pass >= c.RecursionLimit:
			return "", fmt.Errorf("substitutions still change the command after %d passes", c.RecursionLimit)
		}
		text = next
	}
}

func (c *Context) expandOnce(text string) (string, error) {
	text, err := expandConditionals(escapePercents(text), c.Features)
	if err != nil {
		return "", err
	}
	for _, s := range c.Substitutions {
		if !strings.Contains(text, s.required) {
			continue
		}
		if text, err = s.apply(text); err != nil {
			return "", err
		}
		text = escapePercents(text)
	}
	return c.expandPaths(text)
}

func escapePercents(text string) string {
	if !strings.Contains(text, "%%") {
		return text
	}
	return strings.ReplaceAll(text, "%%", shell.Protect("%"))
}
