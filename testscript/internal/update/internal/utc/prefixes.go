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

// choose gives each RUN line that has a unit the first of its prefixes that can check it. It also returns the
// lines for which none can.
func (w *writer) choose(unitOf func(*run) *unit) (chosen []choice, unchecked []*run) {
	covered := map[*run]bool{}
	for _, r := range w.runs {
		if covered[r] || unitOf(r) == nil {
			continue
		}
		for _, prefix := range r.Prefixes {
			// A line that enabled two of the chosen prefixes would have to match its output twice.
			sharing := w.enabling[prefix]
			if slices.ContainsFunc(sharing, func(other *run) bool { return covered[other] }) {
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
	chosen, unchecked := w.choose(func(r *run) *unit { return r.functions[name] })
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

// chooseForGlobals is choose for a kind of global. Where it can, the format keeps the metadata off a prefix whose
// RUN lines disagree on the attribute groups.
func (w *writer) chooseForGlobals(kind globalKind) []choice {
	if kind == metadata {
		chosen, unchecked := w.choose(func(r *run) *unit {
			nodes, groups := r.globals[metadata], r.globals[attributeGroups]
			if nodes == nil || groups == nil {
				return nodes
			}
			return &unit{checks: nodes.checks, identity: groups.identity + nodes.identity}
		})
		if len(unchecked) == 0 {
			return chosen
		}
	}
	chosen, _ := w.choose(func(r *run) *unit { return r.globals[kind] })
	return chosen
}
