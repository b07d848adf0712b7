package opt

import (
	"strings"

	"github.com/lithe/lithe/internal/cmdline"
)

// declarePassInputs declares the flags that give a pass names to work on.
func (c *command) declarePassInputs(set *cmdline.Set) {
	set.List(&c.options.AddedAttrs, "force-attribute", "[function:]attribute",
		"Make forceattrs add an attribute to one function, or to all")
	set.List(&c.options.RemovedAttrs, "force-remove-attribute", "[function:]attribute",
		"Make forceattrs remove an attribute from one function, or from all")
	set.CommaList(&c.options.PublicNames, "internalize-public-api-list", "patterns",
		"Make internalize leave these symbols visible")
	set.Func("internalize-public-api-file", "file", "The same for the patterns in a file, one on each line",
		func(name string) error {
			text, err := c.call.ReadFile(name)
			patterns := strings.Fields(strings.TrimPrefix(string(text), "\ufeff"))
			c.options.PublicNames = append(c.options.PublicNames, patterns...)
			return err
		})
}

// declarePassShorthands declares the passes that LLVM's opt also takes as flags, since its back ends run them.
func (f *flags) declarePassShorthands(set *cmdline.Set) {
	for _, name := range [...]string{"structurizecfg", "fix-irreducible", "unify-loop-exits"} {
		set.BoolFunc(name, "The same as -passes="+name, func(on bool) {
			if on {
				f.namedPasses = append(f.namedPasses, name)
			}
		})
	}
}
