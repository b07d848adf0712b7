package native

import (
	"strings"

	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/update/internal/pattern"
)

// chooseNames gives each variable of the checks a name. One that stands where the old patterns had a variable keeps
// that name, so that renumbering a function's values changes no check.
func chooseNames(checks []check, old []string) map[irtext.Word]string {
	var variables []irtext.Word
	placeholders := map[irtext.Word]string{}
	s := scope{defined: map[irtext.Word]bool{}, name: func(word irtext.Word) string {
		if placeholders[word] == "" {
			placeholders[word], variables = pattern.Placeholder(len(variables)), append(variables, word)
		}
		return placeholders[word]
	}}
	var free pattern.Names
	fresh := make([]string, len(checks))
	for i, c := range checks {
		fresh[i] = s.pattern(c.words)
		for _, word := range c.words {
			if word.Kind != irtext.Literal {
				continue
			}
			for _, global := range pattern.Variables(word.Text) { // These are bound already.
				free.Take(global)
			}
		}
	}
	inherited := free.Inherit(old, fresh)
	names := map[irtext.Word]string{}
	for _, word := range variables {
		if names[word] = inherited[placeholders[word]]; names[word] == "" {
			names[word] = free.TakeLike(defaultName(word))
		}
	}
	return names
}

// defaultName derives a variable's name from the word that it captures.
func defaultName(word irtext.Word) string {
	name := pattern.Identifier(strings.Trim(word.Text, `%!"`))
	if name != "" && name[0] > '9' {
		return name
	}
	return [...]string{
		irtext.Value: "TMP", irtext.Block: "BB", irtext.Metadata: "META", irtext.Attributes: "ATTR",
		irtext.Register: "REG",
	}[word.Kind] + name
}
