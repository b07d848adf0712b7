package optimizer

import (
	"slices"
	"strings"
)

// isUnbuiltPass recognises the better-known passes of LLVM that lithe lacks, so that naming one is not reported as a typo.
func isUnbuiltPass(name string) bool {
	const families = "coro- openmp- pgo- memprof- attributor sample-profile objc-arc instrprof"
	const names = `alignment-from-assumptions alloc-token annotation-remarks annotation2metadata asan called-value-propagation
		callsite-splitting cg-profile chr consthoist debugify check-debugify drop-unnecessary-assumes ee-instrument float2int forceattrs gvn-hoist
		gvn-sink hotcoldsplit hwasan inject-tli-mappings internalize irce iroutliner load-store-vectorizer loop-distribute loop-flatten loop-fusion
		loop-interchange loop-load-elim loop-predication loop-reduce loop-sink loop-unroll-and-jam loop-vectorize loop-versioning lowertypetests
		mergefunc mergeicmps msan nary-reassociate newgvn partial-inliner recompute-globalsaa reg2mem rel-lookup-table-converter scalarizer
		separate-const-offset-from-gep sink slp-vectorizer slsr transform-warning tsan wholeprogramdevirt
		lto lto-pre-link thinlto thinlto-pre-link fatlto-pre-link`
	return slices.Contains(strings.Fields(names), name) ||
		slices.ContainsFunc(strings.Fields(families), func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
