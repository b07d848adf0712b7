package filecheck

import (
	"fmt"
	"strings"

	"github.com/lithe/lithe/filecheck/internal/source"
)

// define sets the variables of the command line. It lays them out as the lines of a made-up file, so
// that an error has something to point at.
func (c *compiler) define(definitions []string) (faults []*source.Error) {
	file := &source.File{Name: "Global defines"}
	var text strings.Builder
	spans := make([]source.Span, len(definitions))
	for i, definition := range definitions {
		fmt.Fprintf(&text, "Global define #%d: ", i+1)
		closer := "\n"
		if strings.HasPrefix(definition, "#") && strings.Contains(definition, "=") {
			text.WriteString(definition + " (parsed as: [[")
			definition, closer = strings.Replace(definition, "=", ":", 1), "]])\n"
		}
		spans[i] = file.Span(text.Len(), text.Len()+len(definition))
		text.WriteString(definition + closer)
	}
	file.Text = text.String()
	for i, span := range spans {
		if !strings.Contains(definitions[i], "=") {
			faults = append(faults, span.Fault("missing equal sign in global definition"))
		} else if span.Eat("#") {
			faults = append(faults, c.defineNumber(span)...)
		} else if err := c.defineString(span); err != nil {
			faults = append(faults, err)
		}
	}
	return faults
}

func (c *compiler) defineNumber(text source.Span) []*source.Error {
	block, err := c.scope.Parse(text, 0)
	if err != nil {
		return []*source.Error{err}
	} else if block.Expr == nil || block.Defines == "" {
		return []*source.Error{text.Fault("a numeric definition needs a name and a value")}
	}
	value := block.Expr.Eval(c.numbers)
	if value == nil {
		return explainNoValue(block, text, c.numbers)
	}
	c.numbers[block.Defines] = value
	return nil
}

func (c *compiler) defineString(text source.Span) *source.Error {
	whole := text.Take(text.Index("="))
	text.Eat("=")
	rest := whole
	name, err := rest.TakeVariable()
	if err != nil {
		return err
	} else if name.Sees("@") || !rest.Empty() {
		return whole.Fault("invalid name in string variable definition '" + whole.String() + "'")
	}
	slot, err := c.scope.DeclareString(name)
	c.strings = append(c.strings, stringDefinition{slot, name.String(), text.String()})
	return err
}
