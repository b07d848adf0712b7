package pass

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Options are opt's flags that concern particular passes and analyses.
type Options struct {
	// Tuning holds the flags that passes declare for themselves.
	Tuning Tuning
	// InLevel says that the pass stands in an -O level, so that the user has not written its parameters.
	InLevel bool
	// OmitExpressions makes print<scalar-evolution> print only the loops.
	OmitExpressions bool
	// PrintAllAliasInfo makes aa-eval print every query.
	PrintAllAliasInfo bool
	// Dir is the folder in which passes write files. If it is empty, that is the process's own.
	Dir string
	// Prelink says that the device library is yet to be linked in, so that a pass may call any of its functions.
	Prelink bool
	// NativeFunctions are the device library's functions, or "all", that may be swapped for their less exact native
	// forms.
	NativeFunctions []string
	// AddedAttrs and RemovedAttrs are the work of forceattrs, each as "attribute" or "function:attribute".
	AddedAttrs, RemovedAttrs []string
	// PublicNames are the patterns of the symbols that internalize leaves visible.
	PublicNames []string
}

// Params are the <a;no-b;c=3> after a pass's name. A pass's constructor asks for each parameter that it
// knows; one that nobody asks for is an error.
type Params struct {
	Options  Options
	words    []string
	known    []string
	tunables []Tunable
	err      error
}

// NewParams splits the text between the angle brackets.
func NewParams(text string, options Options) *Params {
	return &Params{Options: options, words: strings.FieldsFunc(text, func(r rune) bool { return r == ';' })}
}

// take removes the words that accept takes, in order.
func (p *Params) take(description string, accept func(word string) bool) {
	p.known = append(p.known, description)
	p.words = slices.DeleteFunc(p.words, accept)
}

// Bool returns true for <name>, false for <no-name>, and otherwise the default.
func (p *Params) Bool(name string, value bool) bool {
	p.take("[no-]"+name, func(word string) bool {
		if word != name && word != "no-"+name {
			return false
		}
		value = word == name
		return true
	})
	return value
}

// Int returns the number in <name=N>, or the default.
func (p *Params) Int(name string, value int) int {
	p.take(name+"=N", func(word string) bool {
		text, ok := strings.CutPrefix(word, name+"=")
		if ok {
			var err error
			if value, err = strconv.Atoi(text); err != nil {
				p.Reject("%s needs a number, not %q", name, text)
			}
		}
		return ok
	})
	return value
}

// Choice returns the index of whichever of the choices is given, or the default.
func (p *Params) Choice(index int, choices ...string) int {
	p.take(strings.Join(choices, "|"), func(word string) bool {
		i := slices.Index(choices, word)
		if i >= 0 {
			index = i
		}
		return i >= 0
	})
	return index
}

// Reject makes the pipeline fail to parse, as for a parameter that asks for something that is not built.
func (p *Params) Reject(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
}

// Err returns what was wrong with the parameters, once the constructor has run.
func (p *Params) Err() error {
	switch {
	case p.err != nil || len(p.words) == 0:
		return p.err
	case len(p.known) == 0:
		return fmt.Errorf("unknown parameter '%s': the pass takes none", p.words[0])
	}
	return fmt.Errorf("unknown parameter '%s': the pass takes %s", p.words[0], strings.Join(p.known, ", "))
}
