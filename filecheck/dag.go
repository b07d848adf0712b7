package filecheck

import (
	"fmt"
	"slices"
	"sort"

	"github.com/lithe/lithe/filecheck/internal/regex"
	"github.com/lithe/lithe/filecheck/internal/source"
)

// indexAfter is how many times over a group may scan its range before an index of it pays.
const indexAfter = 32

// dagSearch places the directives of one CHECK-DAG group.
//
// Each is searched for from the start of the range, which is quadratic if done naively. An index skips to
// the first place where a pattern's rare literals occur, and a pattern seen before resumes where it left off.
type dagSearch struct {
	*matcher
	within  source.Span
	taken   []source.Span // in order
	scanned int
	index   *regex.Index
	resume  map[string]int // by pattern and values; filled only for patterns that met an overlap
}

// dagGroup matches every directive within a range, and returns the extent of their matches.
func (m *matcher) dagGroup(group []*Directive, within source.Span) (extent source.Span, ok bool) {
	s := dagSearch{matcher: m, within: within, resume: map[string]int{}}
	for _, d := range group {
		if s.index == nil && s.scanned/indexAfter > within.End-within.Start {
			s.index = regex.NewIndex(m.subject.Slice(within.Start, within.End))
		}
		if m.ctx.Err() != nil || !s.place(d) {
			return within, false
		}
	}
	return within.File.Span(s.taken[0].Start, s.taken[len(s.taken)-1].End), true
}

// place finds the first match of d that overlaps no earlier one.
func (s *dagSearch) place(d *Directive) bool {
	rest, key, resumable := s.within, "", false
	for attempt := 0; ; attempt++ {
		from := rest.Start
		if s.prepare(d) && s.index != nil {
			from = s.within.Start + s.index.Skip(&s.regex, from-s.within.Start)
		}
		if !s.find(rest, from) {
			s.record()
			return false
		}
		match := s.event.Input.span
		s.scanned += match.End - from
		rival, overlaps := s.claim(match)
		if !overlaps {
			s.record()
			return true
		}
		s.event.Outcome, s.event.rival = Discarded, rival
		s.record()
		if attempt == 0 {
			key = fmt.Sprintf("%t %q %q", d.Literal, d.Pattern.Text(), s.event.Substitutions)
			resumable = s.checks.options.Trace != TraceAll && !readsOwnCapture(d)
		}
		// A match that begins before its rival may meet a different one next time.
		resumable = resumable && match.Start >= rival.Start
		rest.Start = rival.End
		if resumable {
			rest.Start = max(rest.Start, s.resume[key])
			s.resume[key] = rest.Start
		}
	}
}

// claim takes the text of a match, unless an earlier match has some of it.
func (s *dagSearch) claim(match source.Span) (rival source.Span, overlaps bool) {
	if s.checks.options.AllowDAGOverlap && len(s.taken) > 0 {
		s.taken[0] = match.File.Span(min(s.taken[0].Start, match.Start), max(s.taken[0].End, match.End))
		return rival, false
	}
	i := sort.Search(len(s.taken), func(i int) bool { return match.Start < s.taken[i].End })
	if i < len(s.taken) && s.taken[i].Start < match.End {
		return s.taken[i], true
	}
	s.taken = slices.Insert(s.taken, i, match)
	return rival, false
}

// readsOwnCapture reports whether a discarded match of d changes what d matches next.
func readsOwnCapture(d *Directive) bool {
	variables := d.Variables()
	for i, use := range variables {
		if !use.Defines && slices.ContainsFunc(variables, func(v Variable) bool {
			return v.Defines &&
				v.Name == use.Name
		}) {
			// After its definition, a string is a back-reference and does not read the old value.
			if use.Numeric || !slices.Contains(variables[:i], Variable{Name: use.Name, Defines: true}) {
				return true
			}
		}
	}
	return false
}
