package optimizer

import (
	"errors"
	"fmt"
	"strings"
)

// element is name<params>(children) in pipeline text.
type element struct {
	name, params string
	nested       bool
	children     []element
}

func (e element) head() string {
	if e.params == "" {
		return e.name
	}
	return e.name + "<" + e.params + ">"
}

// maxNesting is far above the five levels that a real pipeline has.
const maxNesting = 100

func parseText(text string) ([]element, error) {
	elements, rest, err := parseList(text, 0)
	if err == nil && rest != "" {
		err = fmt.Errorf("unexpected '%s' in the pipeline", rest)
	}
	return elements, err
}

func parseList(text string, depth int) (elements []element, rest string, err error) {
	if depth > maxNesting {
		return nil, "", fmt.Errorf("the pipeline is nested more than %d deep", maxNesting)
	}
	for more := text != "" && text[0] != ')'; more; {
		var e element
		if e, text, err = parseElement(text, depth); err != nil {
			return nil, "", err
		}
		elements = append(elements, e)
		text, more = strings.CutPrefix(strings.TrimLeft(text, " "), ",")
	}
	return elements, text, nil
}

func parseElement(text string, depth int) (e element, rest string, err error) {
	end := strings.IndexAny(text+",", ",()<")
	if e.name, rest = strings.TrimSpace(text[:end]), text[end:]; e.name == "" {
		return e, "", errors.New("a pass name is missing in the pipeline")
	}
	if strings.HasPrefix(rest, "<") {
		end = strings.IndexAny(rest+",", ",()")
		inner, closed := strings.CutSuffix(strings.TrimSpace(rest[1:end]), ">")
		if e.params, rest = inner, rest[end:]; !closed {
			return e, "", fmt.Errorf("'>' is missing after '%s<%s'", e.name, inner)
		}
	}
	if rest, e.nested = strings.CutPrefix(rest, "("); !e.nested {
		return e, rest, nil
	}
	if e.children, rest, err = parseList(rest, depth+1); err != nil {
		return e, "", err
	}
	rest, closed := strings.CutPrefix(rest, ")")
	if !closed {
		return e, "", fmt.Errorf("')' is missing after '%s('", e.name)
	}
	return e, rest, nil
}
