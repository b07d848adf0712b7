package opt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/internal/cmdline"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/optimizer/pass"
)

// definitions returns all passes, sorted by name.
func (c *command) definitions() []optimizer.Definition {
	defs := optimizer.Passes()
	for _, extension := range c.extensions {
		defs = append(defs, extension.Passes()...)
	}
	slices.SortStableFunc(defs, func(a, b optimizer.Definition) int { return strings.Compare(a.Name(), b.Name()) })
	return defs
}

// declareTuning makes a flag of every threshold and switch of a pass. Several passes may share one.
func (c *command) declareTuning(set *cmdline.Set) {
	c.options.Tuning = pass.Tuning{}
	declared := map[string]bool{}
	for _, def := range c.definitions() {
		for _, t := range def.Tunables() {
			if !declared[t.Flag] {
				declared[t.Flag] = true
				declareTunable(set, def.Name(), t, c.options.Tuning)
			}
		}
	}
}

func declareTunable(set *cmdline.Set, passName string, t pass.Tunable, given pass.Tuning) {
	help := passName + ": " + t.Help
	if t.Default != "" {
		help += " (default: " + t.Default + ")"
	}
	if t.IsSwitch {
		set.BoolFunc(t.Flag, help, func(on bool) {
			if given[t.Flag] = 0; on {
				given[t.Flag] = 1
			}
		})
		return
	}
	set.Func(t.Flag, "N", help, func(value string) (err error) {
		if given[t.Flag], err = strconv.Atoi(value); err != nil {
			return fmt.Errorf("'%s' is not a number", value)
		}
		return nil
	})
}
