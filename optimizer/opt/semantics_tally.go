package opt

import (
	"fmt"

	"github.com/lithe/lithe/ir/interp"
)

// assurance says how well a change has been checked, from the worst to the best.
type assurance uint8

const (
	wrong assurance = iota
	unchecked
	tested
	proved
)

// check is what is known about one change of one function.
type check struct {
	function   string
	assurance  assurance
	difference *interp.Difference
	// whyNotRun and whyNotProved are the reasons why the assurance is no better.
	whyNotRun, whyNotProved string
}

func sampled(verdicts []interp.Verdict) (checks []check) {
	for _, v := range verdicts {
		c := check{function: v.Function, assurance: unchecked, difference: v.Difference, whyNotRun: v.Reason}
		if v.Difference != nil {
			c.assurance = wrong
		} else if v.Inputs > 0 {
			c.assurance = tested
		}
		checks = append(checks, c)
	}
	return checks
}

// semanticsTally sums up the checks of one run of the tool.
type semanticsTally struct {
	// functions holds the worst assurance among the changes of each function.
	functions   map[string]assurance
	notes       []string
	differences []error
}

func (t *semanticsTally) add(checks []check, when string) {
	if t.functions == nil {
		t.functions = map[string]assurance{}
	}
	for _, c := range checks {
		if earlier, ok := t.functions[c.function]; !ok || c.assurance < earlier {
			t.functions[c.function] = c.assurance
		}
		switch {
		case c.assurance == wrong:
			err := fmt.Errorf("@%s has changed its meaning\n%v", c.function, c.difference)
			t.differences = append(t.differences, err)
		case c.assurance == unchecked:
			t.notes = append(t.notes, fmt.Sprintf("@%s was not checked%s: %s", c.function, when, c.whyNotRun))
		case c.assurance == tested && c.whyNotProved != "":
			t.notes = append(t.notes, fmt.Sprintf("@%s was only sampled%s: %s", c.function, when, c.whyNotProved))
		}
	}
}

func (t *semanticsTally) count(wanted assurance) (n int) {
	for _, a := range t.functions {
		if a == wanted {
			n++
		}
	}
	return n
}

func (t *semanticsTally) summary(withProofs bool) string {
	good := fmt.Sprintf("%d checked", t.count(tested))
	if withProofs {
		good = fmt.Sprintf("%d proved, %d only sampled", t.count(proved), t.count(tested))
	}
	return fmt.Sprintf("%s, %d could not be run, %d wrong", good, t.count(unchecked), len(t.differences))
}
