package regex

import (
	"context"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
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

var sources = []string{
	"a", "b", "ab", "a*", "b+", ".*", ".?", "[ab]{1,2}", "[^a\n]*", "[[:space:]]*",
	"a|ab", "c|bc|b", "(ab)*", "(a|bc)+", "(a*b)?", "(a*)*",
}

// wholeText holds, for each source, Go's regexp for a text that is one match of it.
var wholeText = map[string]*regexp.Regexp{}

func pickTerms(rng *rand.Rand, count int) (chosen []string, terms []*regexp.Regexp) {
	for range count {
		source := sources[rng.IntN(len(sources))]
		if wholeText[source] == nil {
			wholeText[source] = regexp.MustCompile(`\A(?:` + source + `)\z`)
		}
		chosen, terms = append(chosen, source), append(terms, wholeText[source])
	}
	return chosen, terms
}

func randomText(rng *rand.Rand) string {
	text := make([]byte, rng.IntN(9))
	for i := range text {
		text[i] = "aaabbc\n"[rng.IntN(7)]
	}
	return string(text)
}

func TestAgainstNaiveSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		chosen, terms := pickTerms(rng, 1+rng.IntN(4))
		text := randomText(rng)
		r, groups, err := captureEach(chosen...)
		if err != nil {
			t.Fatal(err)
		}
		found := r.Find(t.Context(), NewSubject(text, false), 0)
		start, ends := naiveFind(terms, text)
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
		if r.Find(t.Context(), long, 0) {
			t.Errorf("%s matches", source)
		}
	}
	// The automaton cannot refute these, so the backtracker must.
	for _, source := range []string{"(a*)*", "(a|aa)*", ".*.*.*.*.*.*"} {
		r, groups, _ := captureEach("^", source, "b")
		r.BackRef(groups[1])
		r.Literal("c")
		if r.Find(t.Context(), NewSubject(strings.Repeat("a", 200)+"b"+strings.Repeat("a", 199)+"c", false), 0) {
			t.Errorf("%s matches", source)
		}
	}
}

func TestCancelledSearchEnds(t *testing.T) {
	// Five captures that must repeat a text one byte longer than theirs have too many ways to fail.
	r, groups, _ := captureEach("^a*", "a*", "a*", "a*", "a*", "b")
	for _, group := range groups {
		r.BackRef(group)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	half := strings.Repeat("a", 1000) + "b"
	if r.Find(ctx, NewSubject(half+"a"+half, false), 0) || ctx.Err() == nil {
		t.Error("the search did not end with its context")
	}
}

// naiveBackRef returns the longest end of a match at start of terms[0] terms[1] terms[2], a back-reference to
// terms[1] and terms[3], or -1.
func naiveBackRef(terms []*regexp.Regexp, text string, start int) int {
	longest := -1
	for a := start; a <= len(text); a++ {
		for b := a; b <= len(text) && terms[0].MatchString(text[start:a]); b++ {
			for c := b; c <= len(text) && terms[1].MatchString(text[a:b]); c++ {
				if !terms[2].MatchString(text[b:c]) || !strings.HasPrefix(text[c:], text[a:b]) {
					continue
				}
				for end := c + b - a; end <= len(text); end++ {
					if terms[3].MatchString(text[c+b-a : end]) {
						longest = max(longest, end)
					}
				}
			}
		}
	}
	return longest
}

func TestBackReferencesAgainstNaiveSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		chosen, terms := pickTerms(rng, 4)
		text := randomText(rng)
		r, groups, _ := captureEach(chosen[:3]...)
		last, _ := Parse("("+chosen[3]+")", false)
		r.BackRef(groups[1])
		r.Append(last)
		wantStart, wantEnd := 0, -1
		for ; wantStart <= len(text); wantStart++ {
			if wantEnd = naiveBackRef(terms, text, wantStart); wantEnd >= 0 {
				break
			}
		}
		found := r.Find(t.Context(), NewSubject(text, false), 0)
		if start, end := r.Group(0); found != (wantEnd >= 0) || found && (start != wantStart || end != wantEnd) {
			t.Fatalf("%q on %q: got %v %d:%d, want %d:%d", chosen, text, found, start, end, wantStart, wantEnd)
		}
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
		var quick, slow Regex
		quick.Append(fragment)
		slow.Append(fragment)
		slow.backRefs = true
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		got, want := quick.Find(ctx, NewSubject(text, false), 0), slow.Find(ctx, NewSubject(text, false), 0)
		if ctx.Err() == nil && (got != want || got && !slices.Equal(quick.spans[:2], slow.spans[:2])) {
			t.Errorf("got %v %v, want %v %v", got, quick.spans[:2], want, slow.spans[:2])
		}
	})
}
