package optimizer

import "github.com/lithe/lithe/target"

// Backend is a family of targets, with its own passes.
type Backend interface {
	// Target returns the target for a triple, -mcpu and -mattr, or nil if the triple is another family's.
	Target(triple, cpu, features string) (target.Target, error)
	// Passes returns the passes that pipeline text can name.
	Passes() []Definition
	// Extend returns the function passes that the -O pipelines run at a point, when the target is this family's.
	Extend(point Point, level Level) []string
}
