package regex

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// captureEach builds a pattern with one group around each source, and returns the groups' numbers.
func captureEach(sources ...string) (r *Regex, groups []int, err error) {
	r = new(Regex)
	for _, source := range sources {
		f, err := Parse(source, false)
		if err != nil {
			return nil, nil, err
		}
		r.Open()
		group := int(r.groups)
		r.Append(f)
		r.Close(group)
		groups = append(groups, group)
	}
	return r, groups, nil
}

// naiveSplit tries every way to cut text[start:end] among the terms, longest first.
func naiveSplit(terms []*regexp.Regexp, text string, start, end int) (ends []int, ok bool) {
	if len(terms) == 0 {
		return nil, start == end
	}
	for cut := end; cut >= start; cut-- {
		if terms[0].MatchString(text[start:cut]) {
			if rest, ok := naiveSplit(terms[1:], text, cut, end); ok {
				return append([]int{cut}, rest...), true
			}
		}
	}
	return nil, false
}

func naiveFind(terms []*regexp.Regexp, text string) (start int, ends []int) {
	for start := range len(text) + 1 {
		for end := len(text); end >= start; end-- {
			if ends, ok := naiveSplit(terms, text, start, end); ok {
				return start, ends
			}
		}
	}
	return -1, nil
}

func TestAgainstNaiveSearch(t *testing.T) {
	sources := []string{"a", "b", "ab", "a*", "b+", ".*", ".?", "[ab]{1,2}", "[^a\n]*", "[[:space:]]*", "a|ab", "c|bc|b", "(ab)*", "(a|bc)+", "(a*b)?", "(a*)*"}
	whole := map[string]*regexp.Regexp{}
	for _, source := range sources {
		whole[source] = regexp.MustCompile(`\A(?:` + source + `)\z`)
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		var chosen []string
		var terms []*regexp.Regexp
		for range 1 + rng.IntN(4) {
			source := sources[rng.IntN(len(sources))]
			chosen, terms = append(chosen, source), append(terms, whole[source])
		}
		text := make([]byte, rng.IntN(9))
		for i := range text {
			text[i] = "aaabbc\n"[rng.IntN(7)]
		}
		r, groups, err := captureEach(chosen...)
		if err != nil {
			t.Fatal(err)
		}
		found, _ := r.Find(NewSubject(string(text), false), 0)
		start, ends := naiveFind(terms, string(text))
		if found != (start >= 0) {
			t.Fatalf("%q on %q: found is %v", chosen, text, found)
		}
		for i, end := range ends {
			if gotStart, gotEnd := r.Group(groups[i]); gotStart != start || gotEnd != end {
				t.Fatalf("%q on %q: term %d is %d:%d, want %d:%d", chosen, text, i, gotStart, gotEnd, start, end)
			}
			start = end
		}
	}
}

func TestHardPatternsEnd(t *testing.T) {
	long := NewSubject(strings.Repeat("a", 100_000), false)
	for _, source := range []string{".*a.*a.*a.*[bc]", "(a|aa)*a[bc]"} {
		r, _, _ := captureEach(source)
		if found, err := r.Find(long, 0); found || err != nil {
			t.Errorf("%s: got %v, %v", source, found, err)
		}
	}
	r, groups, _ := captureEach("(a*)*")
	r.BackRef(groups[0])
	r.Literal("b")
	if _, err := r.Find(long.Slice(0, 60), 0); !errors.Is(err, ErrBudget) {
		t.Errorf("got %v, want the budget to end the search", err)
	}
}

// FuzzEngines checks that the engine which Find picks agrees with the backtracker.
func FuzzEngines(f *testing.F) {
	f.Add("(a|ab)(c|bcd)(d*)", "abcd")
	f.Add("^[[:alpha:]_]{1,3} *[^,]+$", "x\nab  c")
	f.Add(`([[:<:]]r[0-9]+) \1`, "r1 r1")
	f.Fuzz(func(t *testing.T, source, text string) {
		fragment, err := Parse(source, false)
		if err != nil {
			return
		}
		var r Regex
		r.Append(fragment)
		subject := NewSubject(text, false)
		found, err := r.Find(subject, 0)
		spans, budget := make([]int, len(r.spans)), int64(100_000)
		want := r.compiled().backtrack(subject, 0, len(text), spans, &budget)
		if start, end := r.Group(0); err == nil && budget >= 0 && (found != want || found && (start != spans[0] || end != spans[1])) {
			t.Errorf("got %v %d:%d, want %v %v", found, start, end, want, spans[:2])
		}
	})
}
