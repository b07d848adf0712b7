package optimizer

import (
	"slices"
	"strings"
)

// isUnbuiltPass recognises the better-known passes of LLVM that lithe lacks, so that naming one is not reported as a
// typo.
func isUnbuiltPass(name string) bool {
	const families = "openmp-opt-postlink pgo- memprof- attributor sample-profile objc-arc instrprof"
	const names = `asan consthoist debugify check-debugify gvn-hoist gvn-sink hotcoldsplit hwasan irce
		iroutliner load-store-vectorizer loop-flatten loop-fusion loop-interchange loop-predication loop-reduce
		loop-unroll-and-jam loop-vectorize loop-versioning lowertypetests mergefunc mergeicmps msan nary-reassociate
		newgvn partial-inliner reg2mem scalarizer separate-const-offset-from-gep sink slp-vectorizer slsr tsan
		wholeprogramdevirt lto lto-pre-link thinlto thinlto-pre-link fatlto-pre-link`
	return slices.Contains(strings.Fields(names), name) ||
		slices.ContainsFunc(strings.Fields(families), func(prefix string) bool {
			return strings.HasPrefix(name, prefix)
		})
}

// isAnalysis recognises the names of LLVM's analyses, which require<...> and invalidate<...> may mention.
func isAnalysis(name string) bool {
	const names = `all aa access-info assumptions basic-aa bb-sections-profile-reader block-freq branch-prob callgraph
		collector-metadata ctx-prof-analysis cycles da ddg debug-ata demanded-bits domfrontier domtree dxil-metadata
		dxil-resource-bindings dxil-resource-type dxil-resources ephemerals fam-proxy func-properties gc-function
		globals-aa inline-advisor ir-similarity ir2vec-vocab iv-users last-run-tracking lazy-value-info lcg
		libcall-lowering-info loops machine-function-info memdep memoryssa module-summary no-op-cgscc no-op-function
		no-op-loop no-op-module objc-arc-aa opt-remark-emit pass-instrumentation phi-values postdomtree profile-summary
		reg-usage regions runtime-libcall-info scalar-evolution scev-aa scoped-noalias-aa should-not-run-function-passes
		should-run-extra-simple-loop-unswitch should-run-extra-vector-passes ssp-layout stack-safety stack-safety-local
		target-ir target-lib-info tbaa uniformity verify amdgpu-aa`
	return slices.Contains(strings.Fields(names), name)
}
