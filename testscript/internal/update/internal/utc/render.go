package utc

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/testscript/internal/update/internal/pattern"
)

// render writes checks as comments under a prefix. They replace those of a function, or with "" of the globals.
func (w *writer) render(function, prefix string, checks []check) []string {
	runs := w.enabling[prefix]
	names := w.nameVariables(checks, runs, w.oldPatterns(function, prefix))
	patterns := writePatterns(checks, runs, func(v variable) string { return names[v] })
	lines := make([]string, len(checks))
	for i, c := range checks {
		lines[i] = w.doc.Leader + " " + prefix + string(c.suffix) + ":" + c.gap + patterns[i]
	}
	for v, name := range names {
		for _, r := range runs {
			if v.global {
				r.names[v], r.taken[name] = name, true
			}
		}
	}
	w.used[prefix] = true
	return lines
}

// oldPatterns returns the checks whose variables pass on their names. Only those for IR do.
func (w *writer) oldPatterns(function, prefix string) []string {
	if w.resetNames || w.Script != Opt && w.Script != Clang {
		return nil
	}
	return w.old[oldKey{function, prefix}]
}

// knownName returns the name that earlier checks gave a global variable on all the runs, or "".
func knownName(runs []*run, v variable) string {
	name := runs[0].names[v]
	if slices.ContainsFunc(runs, func(r *run) bool { return r.names[v] != name }) {
		return ""
	}
	return name
}

// span is the first and the last place at which a variable stands among the pieces of some checks.
type span struct {
	piece       // the first
	first, last int
}

// newVariables lists the variables that the checks define, in order.
func newVariables(checks []check, runs []*run) (spans []*span) {
	byVariable, place := map[variable]*span{}, 0
	for _, c := range checks {
		for _, p := range c.pieces {
			if place++; !p.isVariable() || knownName(runs, p.variable) != "" {
				continue
			}
			if byVariable[p.variable] == nil {
				byVariable[p.variable] = &span{piece: p, first: place}
				spans = append(spans, byVariable[p.variable])
			}
			byVariable[p.variable].last = place
		}
	}
	return spans
}

// nameVariables names the variables that the checks define.
func (w *writer) nameVariables(checks []check, runs []*run, old []string) map[variable]string {
	spans := newVariables(checks, runs)
	placeholders, redefined := map[variable]string{}, map[string]bool{}
	for i, s := range spans {
		placeholders[s.variable] = pattern.Placeholder(i)
		for _, r := range runs { // A global that only some of the runs know is defined again, and may keep its name.
			redefined[r.names[s.variable]] = true
		}
	}
	free := pattern.Names{Reserved: func(name string) bool {
		return !redefined[name] && slices.ContainsFunc(runs, func(r *run) bool { return r.taken[name] })
	}}
	inherited := free.Inherit(old, writePatterns(checks, runs, func(v variable) string { return placeholders[v] }))
	names, holders := map[variable]string{}, map[string]*span{}
	for _, s := range spans {
		name := inherited[placeholders[s.variable]]
		// %a and %A both become A. That is safe if the one is not used again once the other is defined.
		if earlier := holders[s.name]; name == "" && earlier != nil && earlier.last < s.first {
			name = s.name
		} else if name == "" {
			name = free.TakeLike(s.name)
		}
		if names[s.variable] = name; name == s.name && !s.variable.global {
			holders[name] = s
		}
	}
	return names
}

// writePatterns defines each variable where it is first met, unless the runs know it already.
func writePatterns(checks []check, runs []*run, nameOf func(variable) string) []string {
	patterns, defined := make([]string, len(checks)), map[variable]bool{}
	for i, c := range checks {
		var text strings.Builder
		for _, p := range c.pieces {
			switch {
			case !p.isVariable():
				text.WriteString(p.text)
			case knownName(runs, p.variable) != "":
				text.WriteString("[[" + knownName(runs, p.variable) + "]]")
			case defined[p.variable] && !p.again:
				text.WriteString("[[" + nameOf(p.variable) + "]]")
			default:
				defined[p.variable] = true
				text.WriteString("[[" + nameOf(p.variable) + ":" + p.regex + "]]")
			}
		}
		patterns[i] = text.String()
	}
	return patterns
}
