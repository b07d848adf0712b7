package utc

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/observe"
	"github.com/lithe/lithe/testscript/internal/update/internal/document"
	"github.com/lithe/lithe/testscript/internal/update/internal/pattern"
)

// site is where the checks of a function go.
type site struct {
	function string
	above    int // the index of the function's first line
	index    int // the checks precede this line
	indent   string
}

// place inserts all the checks. It goes from the top, since a variable is defined at its first use.
func (w *writer) place() {
	end := len(w.doc.Lines)
	sites := w.sites()
	w.placeGlobals(w.variablesPlace(sites), variables)
	for i, s := range sites {
		lines := w.functionLines(s)
		if sharesLine := i > 0 && sites[i-1].index == s.index; sharesLine && len(lines) > 0 {
			w.doc.Insert(s.index, w.doc.Leader)
		}
		w.doc.Insert(s.index, lines...)
	}
	if w.disabled[end] {
		return
	}
	if w.generatedFuncs {
		w.placeAtEnd()
	}
	w.placeGlobals(end, attributeGroups, metadata)
	w.placeUnusedPrefixes()
}

// variablesPlace is above the first function, where the checks of the variables were if they were there.
func (w *writer) variablesPlace(sites []site) int {
	if len(sites) == 0 {
		return len(w.doc.Lines)
	}
	above := w.doc.Lines[:sites[0].above]
	if old := slices.IndexFunc(above, func(l document.Line) bool { return l.Fenced && l.Deleted }); old >= 0 {
		return old
	}
	return len(above)
}

// sites lists the places of the test's functions that some RUN line prints.
func (w *writer) sites() (sites []site) {
	switch {
	case w.generatedFuncs:
	case w.Script == Clang:
		sites = w.sitesInC()
	default:
		for _, b := range w.doc.Bodies {
			sites = append(sites, w.siteIn(b))
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(sites, func(s site) bool {
		repeated := seen[s.function]
		seen[s.function] = true
		return repeated || w.disabled[s.above]
	})
}

// siteIn puts checks where they were, or else after the function's first line and the comments that follow it.
func (w *writer) siteIn(b document.Body) site {
	s := site{function: w.replaceValues(b.Name), above: b.First, index: afterComments(w.doc, b.First+1)}
	if w.doc.Language == irtext.MIR {
		s.index, s.indent = machinePlace(w.doc, b)
	} else if w.Script == MIR {
		s.index, s.indent = afterComments(w.doc, b.Anchor), "  "
	}
	if index, found := w.oldPlace[s.function]; found {
		s.index = index
	}
	return s
}

func afterComments(doc *document.Document, index int) int {
	for doc.IsComment(index) && !doc.Lines[index].Fenced {
		index++
	}
	return index
}

// sitesInC puts checks above the line with the function's name.
func (w *writer) sitesInC() (sites []site) {
	var newlines []int
	for offset, c := range w.source {
		if c == '\n' {
			newlines = append(newlines, offset)
		}
	}
	for _, r := range w.runs {
		found, err := definitions(r.SyntaxTree)
		if err != nil {
			w.errors = append(w.errors, observe.Errorf(r.Line, "%w", err))
		}
		for _, d := range found {
			if name := w.replaceValues(d.name); r.functions[name] != nil {
				index, _ := slices.BinarySearch(newlines, d.offset)
				sites = append(sites, site{function: name, above: index, index: index})
			}
		}
	}
	slices.SortStableFunc(sites, func(a, b site) int { return cmp.Compare(a.index, b.index) })
	return sites
}

// functionLines returns a function's checks under each of their prefixes.
func (w *writer) functionLines(s site) (lines []string) {
	chosen := w.chooseForFunction(s.function)
	_, hadChecks := w.oldPlace[s.function]
	if hadChecks && !slices.ContainsFunc(w.runs, func(r *run) bool { return r.functions[s.function] != nil }) {
		w.warnings = append(w.warnings,
			observe.Errorf(s.above+1, "no output has @%s, so its checks are gone", s.function))
	}
	for i, c := range chosen {
		lines = append(lines, w.render(s.function, c.prefix, c.checks)...)
		if c.separated || i+1 < len(chosen) {
			lines = append(lines, w.doc.Leader)
		}
	}
	for i := range lines {
		lines[i] = s.indent + lines[i]
	}
	return lines
}

// placeAtEnd checks every function of the output after the test's text: prefix by prefix, in the output's order.
func (w *writer) placeAtEnd() {
	end, first := len(w.doc.Lines), true
	pending := map[string][]choice{}
	for _, r := range w.runs {
		for _, prefix := range r.Prefixes {
			for _, name := range r.order {
				if _, seen := pending[name]; !seen {
					pending[name] = w.chooseForFunction(name)
				}
				at := slices.IndexFunc(pending[name], func(c choice) bool { return c.prefix == prefix })
				if at < 0 {
					continue
				}
				c := pending[name][at]
				pending[name] = slices.Delete(pending[name], at, at+1)
				if !first {
					w.doc.Insert(end, w.doc.Leader)
				}
				first = false
				if w.doc.Insert(end, w.render(name, prefix, c.checks)...); c.separated {
					w.doc.Insert(end, w.doc.Leader)
				}
			}
		}
	}
}

// placeGlobals checks kinds of global, with a fence before each prefix's lines and one after the last.
func (w *writer) placeGlobals(index int, kinds ...globalKind) {
	var lines []string
	for _, kind := range kinds {
		for _, c := range w.chooseForGlobals(kind) {
			if checks := w.wantedGlobals(kind, c); len(checks) > 0 {
				lines = append(append(lines, w.doc.Fence()), w.render("", c.prefix, checks)...)
			}
		}
	}
	if len(lines) > 0 {
		w.doc.Insert(index, append(lines, w.doc.Fence())...)
	}
}

// wantedGlobals applies --check-globals smart: only the metadata that the checks so far refer to is checked.
func (w *writer) wantedGlobals(kind globalKind, c choice) []check {
	switch {
	case w.globals == allGlobals:
		return c.checks
	case kind != metadata:
		return nil
	}
	return reachable(c.checks, func(v variable) bool { return knownName(w.enabling[c.prefix], v) != "" })
}

func (w *writer) placeUnusedPrefixes() {
	leader := w.doc.Outer
	lines := []string{leader + leader + " " + document.UnusedNote}
	for _, prefix := range slices.Sorted(maps.Keys(w.enabling)) {
		if !w.used[prefix] {
			lines = append(lines, leader+" "+prefix+": "+pattern.Anything)
		}
	}
	if len(lines) > 1 && !w.omitUnused {
		w.doc.Insert(len(w.doc.Lines), lines...)
	}
}
