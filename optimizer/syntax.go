package optimizer

import (
	"errors"
	"fmt"
	"strings"
)

// Element is name<params>(children) in pipeline text. It is syntax only: the name may be any optimizer's.
type Element struct {
	Name, Params string
	Nested       bool
	Children     []Element
}

// Head returns the element's text without its children.
func (e Element) Head() string {
	if e.Params == "" {
		return e.Name
	}
	return e.Name + "<" + e.Params + ">"
}

// maxNesting is far above the five levels that a real pipeline has.
const maxNesting = 100

// ParseElements splits pipeline text at its outermost commas.
func ParseElements(text string) ([]Element, error) {
	elements, rest, err := parseList(text, 0)
	if err == nil && rest != "" {
		err = fmt.Errorf("unexpected '%s' in the pipeline", rest)
	}
	return elements, err
}

func parseList(text string, depth int) (elements []Element, rest string, err error) {
	if depth > maxNesting {
		return nil, "", fmt.Errorf("the pipeline is nested more than %d deep", maxNesting)
	}
	for more := text != "" && text[0] != ')'; more; {
		var e Element
		if e, text, err = parseElement(text, depth); err != nil {
			return nil, "", err
		}
		elements = append(elements, e)
		text, more = strings.CutPrefix(strings.TrimLeft(text, " "), ",")
	}
	return elements, text, nil
}

func parseElement(text string, depth int) (e Element, rest string, err error) {
	end := strings.IndexAny(text+",", ",()<")
	if e.Name, rest = strings.TrimSpace(text[:end]), text[end:]; e.Name == "" {
		return e, "", errors.New("a pass name is missing in the pipeline")
	}
	if strings.HasPrefix(rest, "<") {
		end = strings.IndexAny(rest+",", ",()")
		inner, closed := strings.CutSuffix(strings.TrimSpace(rest[1:end]), ">")
		if e.Params, rest = inner, rest[end:]; !closed {
			return e, "", fmt.Errorf("'>' is missing after '%s<%s'", e.Name, inner)
		}
	}
	if rest, e.Nested = strings.CutPrefix(rest, "("); !e.Nested {
		return e, rest, nil
	}
	if e.Children, rest, err = parseList(rest, depth+1); err != nil {
		return e, "", err
	}
	rest, closed := strings.CutPrefix(rest, ")")
	if !closed {
		return e, "", fmt.Errorf("')' is missing after '%s('", e.Name)
	}
	return e, rest, nil
}
