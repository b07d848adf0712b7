package report

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"slices"
	"time"

	"github.com/lithe/lithe/testscript/internal/engine"
)

//go:embed page.html
var pageTemplate string

type page struct {
	Seconds                float64
	Ran                    int // all but the excluded, skipped and unsupported tests
	Counts                 []tally
	Failures, Slowest, All []pageTest
}

type tally struct {
	Code  engine.Code
	Count int
}

type pageTest struct {
	ID            int
	Name, Details string
	Code          engine.Code
	Seconds       float64
	Comparison    *comparison
}

// HTML returns one page that loads nothing else. It counts all the results, and shows those listed.
func HTML(results, listed []engine.Result, elapsed time.Duration) ([]byte, error) {
	const slowest = 10
	p := page{Seconds: elapsed.Seconds()}
	var counts [engine.NumCodes]int
	for _, r := range results {
		if counts[r.Code]++; r.Code > engine.Unsupported {
			p.Ran++
		}
	}
	for i, r := range listed {
		test := pageTest{ID: i, Name: oneLine(r.Test.FullName()), Code: r.Code, Seconds: r.Elapsed.Seconds()}
		if r.Code.IsFailure() {
			test.Details, test.Comparison = Plain(Details(&r, true)), compare(r.Mismatch)
			p.Failures = append(p.Failures, test)
		}
		if p.All = append(p.All, test); r.Elapsed > 0 {
			p.Slowest = append(p.Slowest, test)
		}
	}
	for code := range engine.NumCodes {
		if counts[code] > 0 {
			p.Counts = append(p.Counts, tally{code, counts[code]})
		}
	}
	slices.SortStableFunc(p.Slowest, func(a, b pageTest) int { return cmp.Compare(b.Seconds, a.Seconds) })
	p.Slowest = p.Slowest[:min(slowest, len(p.Slowest))]
	t, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.Execute(&text, p)
	return text.Bytes(), err
}
