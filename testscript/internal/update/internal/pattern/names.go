package pattern

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// variable finds a variable, or the regular expression that stands for one late in a long line.
var variable = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[\[(\$?[A-Za-z_]\w*)(?::.*?)?\]\]|\{\{%?\.\*\}\}`)
})

// hole stands for a variable in an outline.
const hole = "\x00"

// outline returns a pattern without its variables and spacing, and the variables' names.
func outline(pattern string) (rest string, names []string) {
	rest = variable().ReplaceAllStringFunc(pattern, func(found string) string {
		names = append(names, variable().FindStringSubmatch(found)[1])
		return hole
	})
	return strings.Join(strings.Fields(strings.ReplaceAll(rest, "%"+hole, hole)), " "), names
}

func outlines(patterns []string) (rests []string, names [][]string) {
	for _, pattern := range patterns {
		rest, found := outline(pattern)
		rests, names = append(rests, rest), append(names, found)
	}
	return rests, names
}

// Variables lists the names of the variables in a pattern.
func Variables(pattern string) []string {
	_, names := outline(pattern)
	return names
}

// Placeholder is the name under which the variable with an index stands in the patterns given to Inherit.
func Placeholder(index int) string { return "_" + strconv.Itoa(index) }

// Names hands out the names of variables, each once.
type Names struct {
	// Reserved, if set, tells the names that belong to variables outside this scope.
	Reserved func(name string) bool

	taken map[string]bool
}

// Take claims a name, and reports whether it was free.
func (n *Names) Take(name string) bool {
	if n.taken[name] || n.Reserved != nil && n.Reserved(name) {
		return false
	}
	if n.taken == nil {
		n.taken = map[string]bool{}
	}
	n.taken[name] = true
	return true
}

// TakeLike claims name, or else the first free one with a higher number.
func (n *Names) TakeLike(name string) string {
	const wrapAround = 1 << 30 // keeps a huge number from overflowing
	stem := strings.TrimRight(name, "0123456789")
	number, _ := strconv.Atoi(name[len(stem):]) // Zero if there is none.
	for !n.Take(name) {
		number = number%wrapAround + 1
		name = stem + strconv.Itoa(number)
	}
	return name
}

// Inherit gives each placeholder of the fresh patterns the name that the old ones had in its place, if that is free.
// So renumbering a function's values changes no check.
func (n *Names) Inherit(old, fresh []string) (byPlaceholder map[string]string) {
	byPlaceholder = map[string]string{}
	for _, p := range align(old, fresh) {
		isOpen := strings.HasPrefix(p.fresh, "_") && byPlaceholder[p.fresh] == ""
		if isOpen && p.old != "" && n.Take(p.old) {
			byPlaceholder[p.fresh] = p.old
		}
	}
	return byPlaceholder
}

// pair is two variables that stand in the same place.
type pair struct{ old, fresh string }

// align pairs the variables of the lines that the two lists have in common, and then the results of the
// instructions that changed in place.
func align(old, fresh []string) (pairs []pair) {
	if len(old) == 0 {
		return nil
	}
	before, oldNames := outlines(old)
	after, newNames := outlines(fresh)
	definesResult := func(outline string) bool { return strings.HasPrefix(outline, hole+" = ") }
	end := lcs.Diff{Start: len(old), End: len(old), ReplStart: len(fresh), ReplEnd: len(fresh)}
	var changed []pair
	i, j := 0, 0
	for _, edit := range append(lcs.DiffLines(before, after), end) {
		for ; i < edit.Start; i, j = i+1, j+1 {
			for k := range min(len(oldNames[i]), len(newNames[j])) {
				pairs = append(pairs, pair{oldNames[i][k], newNames[j][k]})
			}
		}
		lineForLine := edit.End-i == edit.ReplEnd-j
		for ; lineForLine && i < edit.End; i, j = i+1, j+1 {
			if definesResult(before[i]) && definesResult(after[j]) {
				changed = append(changed, pair{oldNames[i][0], newNames[j][0]})
			}
		}
		i, j = edit.End, edit.ReplEnd
	}
	return append(pairs, changed...)
}

// Identifier turns text into the capitals, digits and underscores of a variable's name.
func Identifier(text string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToUpper(text))
}
