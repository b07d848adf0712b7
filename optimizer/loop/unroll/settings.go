package unroll

import "github.com/lithe/lithe/optimizer/pass"

// settings are the parameters of a pass. The defaults are LLVM's.
type settings struct {
	level    level
	onlyFull bool

	// These replace what the level and the target would choose.
	partial, runtime, upperBound override[bool]
	fullSize, partialSize        override[int]

	// count and peelCount, unless they are 0, take the place of all judgement.
	count, peelCount int
	// pragmaSize is the budget of a loop whose pragma names no count.
	pragmaSize int
	// boostPercent is how far the budget may grow for copies that simplify, and mostRehearsed is for how many
	// iterations that is estimated.
	boostPercent, mostRehearsed int
	// These bound the copies: that replace a loop, that may each leave it, and in a loop that stays.
	mostFull, mostUpperBound, mostPartial int

	peeling bool
	// forcedPeelCount, unless it is 0, is peeled from each innermost loop that is not replaced by copies.
	forcedPeelCount int
	// mostPeeled bounds the iterations taken from one loop, in all runs of the pass together.
	mostPeeled int
}

// override is a setting that has no one default.
type override[T any] struct {
	value T
	given bool
}

func overridden[T any](value T, given bool) override[T] { return override[T]{value, given} }

func (o override[T]) or(usual T) T {
	if o.given {
		return o.value
	}
	return usual
}

type level uint8

const (
	moderate level = iota
	aggressive
	small
)

// commonSettings declares what both passes take.
func commonSettings(params *pass.Params) settings {
	levels := [...]level{moderate, moderate, moderate, aggressive, small, small}
	// No setting may ask for more than a pragma can.
	copies := func(param, flag string, value int, help string) int {
		return max(0, min(params.Threshold(param, flag, value, help), mostCopies))
	}
	size := func(param, flag string, value int, help string) int {
		return max(0, min(params.Threshold(param, flag, value, help), largestRequest))
	}
	return settings{
		level: levels[params.Choice(2, "O0", "O1", "O2", "O3", "Os", "Oz")],
		fullSize: overridden(params.OptionalThreshold("threshold", "unroll-threshold",
			"The size below which copies replace a loop")),
		pragmaSize: size("pragma-threshold", "pragma-unroll-threshold", 16*1024,
			"The size below which a loop is unrolled whose pragma names no count"),
		boostPercent: size("max-boost", "unroll-max-percent-threshold-boost", 400,
			"The percentage of threshold that is allowed for copies that simplify"),
		mostRehearsed: copies("max-analyzed", "unroll-max-iteration-count-to-analyze", 10,
			"The most iterations that are simulated to see how far copies would simplify"),
		mostFull: copies("full-unroll-max", "unroll-full-max-count", mostCopies,
			"The most copies that replace a loop"),
		mostUpperBound: copies("max-upperbound", "unroll-max-upperbound", 8,
			"The most copies that replace a loop whose trip count is only bounded"),
		count: copies("count", "unroll-count", 0, "Unless it is 0, the number of copies for every loop"),
		peeling: params.Switch("peeling", "unroll-allow-peeling", true,
			"Peel first iterations after which a phi or a comparison is settled"),
		mostPeeled: copies("peel-max", "unroll-peel-max-count", 7, "The most iterations that are peeled from a loop"),
		peelCount: copies("peel-count", "unroll-peel-count", 0,
			"Unless it is 0, peel so many iterations from every loop, and do not unroll"),
		forcedPeelCount: copies("force-peel-count", "unroll-force-peel-count", 0,
			"Unless it is 0, peel so many iterations from each innermost loop that copies do not replace"),
	}
}

// declarePartial declares what concerns loops that stay.
func (s *settings) declarePartial(params *pass.Params) {
	s.partial = overridden(params.OptionalSwitch("partial", "unroll-allow-partial",
		"Repeat the body of a loop with a constant trip count that stays"))
	s.runtime = overridden(params.OptionalSwitch("runtime", "unroll-runtime",
		"Repeat the body of a loop whose trip count is not constant, with a second loop for the rest"))
	s.upperBound = overridden(params.OptionalSwitch("upperbound", "unroll-allow-upperbound",
		"Replace a loop by copies if only a bound on its trip count is known"))
	s.partialSize = overridden(params.OptionalThreshold("partial-threshold", "unroll-partial-threshold",
		"The size up to which the body of a loop that stays is repeated"))
	s.mostPartial = params.Threshold("max-count", "unroll-max-count", mostCopies,
		"The most copies in a loop that stays")
	if params.Bool("profile-peeling", false) {
		params.Reject("profile-peeling is not supported: lithe does not peel by profile")
	}
}
