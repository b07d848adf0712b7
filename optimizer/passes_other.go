package optimizer

import (
	"github.com/lithe/lithe/optimizer/branch/callsplit"
	"github.com/lithe/lithe/optimizer/branch/criticaledges"
	"github.com/lithe/lithe/optimizer/ipo/calledvalues"
	"github.com/lithe/lithe/optimizer/ipo/forceattrs"
	"github.com/lithe/lithe/optimizer/ipo/internalize"
	"github.com/lithe/lithe/optimizer/ipo/reltables"
	"github.com/lithe/lithe/optimizer/loop/distribute"
	"github.com/lithe/lithe/optimizer/loop/loadelim"
	"github.com/lithe/lithe/optimizer/loop/loopsink"
	"github.com/lithe/lithe/optimizer/scalar/assumedalignment"
	"github.com/lithe/lithe/optimizer/scalar/dropassumes"
	"github.com/lithe/lithe/optimizer/scalar/float2int"
	"github.com/lithe/lithe/optimizer/tooling/annotations"
	"github.com/lithe/lithe/optimizer/tooling/entryexit"
	"github.com/lithe/lithe/optimizer/tooling/profiles"
	"github.com/lithe/lithe/optimizer/tooling/transformwarning"
)

// otherPasses are those of docs/passes-other.md.
func otherPasses() []Definition {
	return []Definition{
		Define("callsite-splitting", callsplit.New),
		Define("break-crit-edges", criticaledges.New),
		Define("called-value-propagation", calledvalues.New),
		Define("forceattrs", forceattrs.New).changingBehaviour(),
		Define("internalize", internalize.New).changingBehaviour(),
		Define("rel-lookup-table-converter", reltables.New),
		Define("alignment-from-assumptions", assumedalignment.New),
		Define("drop-unnecessary-assumes", dropassumes.New),
		Define("float2int", float2int.New),
		Define("loop-sink", loopsink.New),
		Define("loop-load-elim", loadelim.New),
		Define("loop-distribute", distribute.New),
		Define("annotation2metadata", annotations.NewToMetadata),
		Define("annotation-remarks", annotations.NewRemarks),
		Define("ee-instrument", entryexit.New).changingBehaviour().informingCallers(),
		Define("transform-warning", transformwarning.New),
		Define("memprof-remove-attributes", profiles.NewMemProfRemoval),
		Define("chr", profiles.NewHeightReduction),
		Define("cg-profile", profiles.NewCallGraphProfile),
		Define("inject-tli-mappings", profiles.NewVectorMappings),
		Define("alloc-token", profiles.NewAllocToken),
		// One line for each pass.
	}
}
