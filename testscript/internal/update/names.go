package update

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/lithe/lithe/testscript/internal/irtext"
)

// variablePattern finds a variable, or the regular expression that stands for one late in a long line.
var variablePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[\[(\$?[A-Za-z_]\w*)(?::.*?)?\]\]|\{\{%?\.\*\}\}`)
})

// outline returns a pattern without its variables and spacing, and the variables' names.
func outline(pattern string) (rest string, names []string) {
	rest = variablePattern().ReplaceAllStringFunc(pattern, func(found string) string {
		names = append(names, variablePattern().FindStringSubmatch(found)[1])
		return "\x00"
	})
	return strings.Join(strings.Fields(strings.ReplaceAll(rest, "%\x00", "\x00")), " "), names
}

// chooseNames gives each variable of the checks a name. One that stands where the old patterns had a variable keeps
// that name, so that renumbering a function's values changes no check.
func chooseNames(checks []check, old []string) map[irtext.Word]string {
	// The patterns are first written with an index for each variable's name.
	var variables []irtext.Word
	indexes := map[irtext.Word]string{}
	s := scope{defined: map[irtext.Word]bool{}, name: func(word irtext.Word) string {
		if indexes[word] == "" {
			indexes[word], variables = "_"+strconv.Itoa(len(variables)), append(variables, word)
		}
		return indexes[word]
	}}
	fresh, taken := make([]string, len(checks)), map[string]bool{}
	for i, c := range checks {
		fresh[i] = s.pattern(c.words)
		for _, word := range c.words {
			if word.Kind == irtext.Literal {
				_, bound := outline(word.Text)
				for _, name := range bound {
					taken[name] = true
				}
			}
		}
	}
	inherited := map[string]string{}
	for _, pair := range alignVariables(old, fresh) {
		if was, index := pair[0], pair[1]; was != "" && strings.HasPrefix(index, "_") && inherited[index] == "" && !taken[was] {
			inherited[index], taken[was] = was, true
		}
	}
	names := map[irtext.Word]string{}
	for _, word := range variables {
		if names[word] = inherited[indexes[word]]; names[word] == "" {
			names[word] = unusedName(defaultName(word), taken)
		}
	}
	return names
}

// alignVariables pairs the variables of the lines that the two lists have in common, and then the results of the
// instructions that changed in place.
func alignVariables(old, fresh []string) (pairs [][2]string) {
	outlines := func(patterns []string) (rests []string, names [][]string) {
		for _, pattern := range patterns {
			rest, found := outline(pattern)
			rests, names = append(rests, rest), append(names, found)
		}
		return rests, names
	}
	before, oldNames := outlines(old)
	after, newNames := outlines(fresh)
	var changed [][2]string
	i, j := 0, 0
	for _, edit := range append(lcs.DiffLines(before, after), lcs.Diff{Start: len(old), End: len(old), ReplStart: len(fresh), ReplEnd: len(fresh)}) {
		for ; i < edit.Start; i, j = i+1, j+1 {
			for k := range min(len(oldNames[i]), len(newNames[j])) {
				pairs = append(pairs, [2]string{oldNames[i][k], newNames[j][k]})
			}
		}
		for ; i < edit.End && j < edit.ReplEnd; i, j = i+1, j+1 {
			if edit.End-i == edit.ReplEnd-j && strings.HasPrefix(before[i], "\x00 = ") && strings.HasPrefix(after[j], "\x00 = ") {
				changed = append(changed, [2]string{oldNames[i][0], newNames[j][0]})
			}
		}
		i, j = edit.End, edit.ReplEnd
	}
	return append(pairs, changed...)
}

// defaultName derives a variable's name from the word that it captures.
func defaultName(word irtext.Word) string {
	name := strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToUpper(strings.Trim(word.Text, `%!"`)))
	if name == "" || name[0] <= '9' {
		return [...]string{irtext.Value: "TMP", irtext.Block: "BB", irtext.Metadata: "META", irtext.Attributes: "ATTR"}[word.Kind] + name
	}
	return name
}

// unusedName takes name, or else the first free one with a higher number.
func unusedName(name string, taken map[string]bool) string {
	stem := strings.TrimRight(name, "0123456789")
	number, _ := strconv.Atoi(name[len(stem):]) // Zero if there is none.
	for taken[name] {
		number = number%(1<<30) + 1
		name = stem + strconv.Itoa(number)
	}
	taken[name] = true
	return name
}
