package script

import (
	"errors"
	"strings"

	"github.com/lithe/lithe/testscript/internal/feature"
)

// expandConditionals replaces each `%if condition %{ a %} %else %{ b %}`. It works from the last %if to the first,
// so that a branch never holds another.
func expandConditionals(text string, features []string) (string, error) {
	for {
		start := strings.LastIndex(text, "%if ")
		if start < 0 {
			return text, nil
		}
		condition, rest, found := strings.Cut(text[start+len("%if "):], "%{")
		if !found {
			return "", errors.New("'%{' is missing after '%if'")
		}
		chosen, rest, found := strings.Cut(rest, "%}")
		if !found {
			return "", errors.New("'%}' is missing after '%if'")
		}
		otherwise, rest, err := cutElse(rest)
		if err != nil {
			return "", err
		}
		holds, err := feature.Evaluate(condition, features)
		if err != nil {
			return "", err
		}
		if !holds {
			chosen = otherwise
		}
		text = text[:start] + chosen + rest
	}
}

// cutElse takes an optional %else branch off the front of text.
func cutElse(text string) (branch, rest string, err error) {
	rest, found := strings.CutPrefix(strings.TrimLeft(text, " \t"), "%else")
	if !found {
		return "", text, nil
	}
	if rest, found = strings.CutPrefix(strings.TrimLeft(rest, " \t"), "%{"); !found {
		return "", "", errors.New("'%{' is missing after '%else'")
	}
	if branch, rest, found = strings.Cut(rest, "%}"); !found {
		return "", "", errors.New("'%}' is missing after '%else'")
	}
	return branch, rest, nil
}
