package optimizer

import "github.com/lithe/lithe/target"

// Extension adds passes to the optimizer. [Plugin] is the simplest kind, and [Backend] the kind that has a target.
type Extension interface {
	// Passes returns the passes that pipeline text can name.
	Passes() []Definition
	// Extend returns the pipeline text, one element in each string, that an -O level runs at a point.
	Extend(point Point, level Level) []string
}

// Backend is a family of targets, with its own passes. It extends the -O levels only for a module of that family.
type Backend interface {
	Extension
	// Target returns the target for a triple, -mcpu and -mattr, or nil if the triple is another family's.
	Target(triple, cpu, features string) (target.Target, error)
}

// Plugin is an [Extension] for every target.
type Plugin struct {
	// Definitions are the plugin's passes.
	Definitions []Definition
	// At holds the pipeline text that every level but -O0 runs at each point.
	At map[Point][]string
}

// Passes returns the definitions.
func (p Plugin) Passes() []Definition { return p.Definitions }

// Extend returns what At holds for the point.
func (p Plugin) Extend(point Point, level Level) []string {
	if level == O0 {
		return nil
	}
	return p.At[point]
}

// Point is a place in the -O pipelines at which an [Extension] can add passes.
type Point uint8

// The points. Unless one says otherwise, it takes function and loop passes.
const (
	// Peephole follows each run of instcombine that cleans up after other passes.
	Peephole Point = iota
	// AfterInlining comes before the simplification of a function that callees have been inlined into.
	AfterInlining
	// AfterScalars comes near the end of that simplification.
	AfterScalars
	// AfterUnrolling follows the last loop pass.
	AfterUnrolling
	// AfterInductionVariables follows indvars, before loops are deleted or unrolled. It takes only loop passes.
	AfterInductionVariables
	// PipelineStart comes before all passes, also at -O0. It takes passes of any unit.
	PipelineStart
	// PipelineEnd comes after all passes but the removal of unused globals, also at -O0. It takes passes of any unit.
	PipelineEnd
	// AfterCleanup comes once local variables are SSA values, before anything looks across functions. It is there at
	// -O0 too, and takes passes of any unit.
	AfterCleanup
)
