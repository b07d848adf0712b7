package utc

import (
	"slices"

	"github.com/lithe/lithe/testscript/internal/observe"
)

// choice is a unit and the prefix under which it is checked.
type choice struct {
	prefix string
	*unit
}

// choose gives each RUN line that has a unit the first of its prefixes that can check it and is not avoided.
// It also returns the lines for which there is none.
func (w *writer) choose(unitOf func(*run) *unit, avoided map[string]bool) (chosen []choice, unchecked []*run) {
	covered := map[*run]bool{}
	for _, r := range w.runs {
		if covered[r] || unitOf(r) == nil {
			continue
		}
		for _, prefix := range r.Prefixes {
			// A line that enabled two of the chosen prefixes would have to match its output twice.
			sharing := w.enabling[prefix]
			if avoided[prefix] || slices.ContainsFunc(sharing, func(other *run) bool { return covered[other] }) {
				continue
			}
			if u := common(sharing, unitOf); u != nil {
				chosen = append(chosen, choice{prefix, u})
				for _, other := range sharing {
					covered[other] = true
				}
				break
			}
		}
		if !covered[r] {
			unchecked = append(unchecked, r)
		}
	}
	return chosen, unchecked
}

// common returns a unit whose checks serve all the runs, or nil.
func common(runs []*run, unitOf func(*run) *unit) *unit {
	first := unitOf(runs[0])
	for _, r := range runs {
		switch u := unitOf(r); {
		case u == nil:
			return nil
		case u.identity == first.identity:
		case u.loose == nil || first.loose == nil:
			return nil
		default:
			return common(runs, func(r *run) *unit {
				if u := unitOf(r); u != nil {
					return u.loose
				}
				return nil
			})
		}
	}
	return first
}

// chooseForFunction is choose for a function. The format leaves one without checks where the prefixes conflict;
// that is a warning, but an error if it would lose the checks that it has.
func (w *writer) chooseForFunction(name string) []choice {
	unitOf := func(r *run) *unit { return r.functions[name] }
	chosen, unchecked := w.choose(unitOf, nil)
	for prefix, runs := range w.enabling {
		printed := slices.ContainsFunc(runs, func(r *run) bool { return unitOf(r) != nil })
		w.disputed[prefix] = w.disputed[prefix] || printed && common(runs, unitOf) == nil
	}
	for _, r := range unchecked {
		const problem = "@%s differs between the RUN lines that share this one's prefixes, so it %s; " +
			"add a prefix of its own, as in --check-prefixes=CHECK,FIRST"
		if slices.ContainsFunc(r.Prefixes, func(prefix string) bool { return w.old[oldKey{name, prefix}] != nil }) {
			w.errors = append(w.errors, observe.Errorf(r.Line, problem, name, "would lose its checks"))
		} else {
			w.warnings = append(w.warnings, observe.Errorf(r.Line, problem, name, "gets no checks"))
		}
	}
	return chosen
}

// chooseForGlobals is choose for a kind of global. Where it can, the format keeps globals off a prefix whose
// RUN lines have disagreed on a function.
func (w *writer) chooseForGlobals(kind globalKind) []choice {
	unitOf := func(r *run) *unit { return r.globals[kind] }
	chosen, unchecked := w.choose(unitOf, w.disputed)
	if len(unchecked) > 0 {
		chosen, _ = w.choose(unitOf, nil)
	}
	return chosen
}
