package rewrite

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// definedTerms returns what stands in backquotes in the first column of the tables of a page.
func definedTerms(page string) (terms []string) {
	firstCell, code := regexp.MustCompile(`(?m)^\| (.*?) \| `), regexp.MustCompile("`([^`]+)`")
	for _, cell := range firstCell.FindAllStringSubmatch(page, -1) {
		for _, term := range code.FindAllStringSubmatch(cell[1], -1) {
			terms = append(terms, term[1])
		}
	}
	return terms
}

func TestTheReferenceDefinesEveryWordAndNoOther(t *testing.T) {
	page := read(t, "../../../../../docs/rules.md")
	words := slices.Concat(slices.Collect(maps.Keys(allWords())), slices.Collect(maps.Keys(specialForms())),
		slices.Collect(maps.Keys(namedLiterals())))
	defined := definedTerms(page)
	for _, word := range words {
		if !slices.Contains(defined, word) {
			t.Errorf("docs/rules.md has no row for %s", word)
		}
	}
	_, section, _ := strings.Cut(page, "\n## Words")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, term := range definedTerms(section) {
		if !slices.Contains(words, term) {
			t.Errorf("docs/rules.md has a row for %s, which is no word", term)
		}
	}
}

func TestEveryWordIsUsed(t *testing.T) {
	files, err := filepath.Glob("../../rules/*.rules")
	if err != nil {
		t.Fatal(err)
	}
	unused := maps.Clone(allWords())
	call := regexp.MustCompile(`(\w+)\(|\b(W|SMIN|SMAX)\b`)
	for _, file := range files {
		for _, l := range splitRules(read(t, file)) {
			for _, found := range call.FindAllStringSubmatch(l.text, -1) {
				delete(unused, found[1]+found[2])
			}
		}
	}
	for word := range unused {
		t.Errorf("no rule uses %s", word)
	}
}

func TestAMalformedRuleSaysWhereAndWhy(t *testing.T) {
	for source, want := range map[string]string{
		"x + 0 => x":                   "a rule starts with its name and a colon",
		"a: x => x":                    "the root of a pattern must be an instruction",
		"a: x + y":                     "expected a result",
		"a: x + y => z":                `cannot use the name "z"`,
		"a: x + y => x if bogus(x)":    `unknown function "bogus"`,
		"a: (x + y => x":               `expected ")"`,
		"a: x + pow2(y) => x":          "a pattern cannot hold a condition",
		"a: x + 1.2.3 => x":            `bad number "1.2.3"`,
		"a: x + y => x )":              `unexpected ")"`,
		"# a comment\n\na: x + * => x": `bad.rules:3: unexpected "*"`,
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got, _ := recover().(string); !strings.Contains(got, want) {
					t.Errorf("%q: got %q", source, got)
				}
			}()
			Parse("bad.rules", source)[0].NumResults()
		})
	}
}
