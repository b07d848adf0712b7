package inline

import (
	"strconv"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// The remarks have LLVM's names and, where it has the same reason, its words, so that tools which read them work.

// remark reports a decision. The call is still in place.
func (w *inliner) remark(call *ir.Instr, d decision) {
	if !w.WantsRemarks() {
		return
	}
	callee, caller := call.CalledFunction().Name(), w.caller.Name()
	switch {
	case d.obstacle != none:
		w.Remark(pass.Missed, call, "NeverInline",
			"'{Callee}' not inlined into '{Caller}' because it should never be inlined (cost=never): {Reason}",
			callee, caller, string(d.obstacle))
		return
	case d.delay != "":
		w.Remark(pass.Missed, call, "NotHere", "'{Callee}' not inlined into '{Caller}' because {Reason}",
			callee, caller, d.delay)
		return
	case d.estimate == nil:
		w.Remark(pass.Passed, call, "AlwaysInline",
			"'{Callee}' inlined into '{Caller}' with (cost=always): always inline attribute", callee, caller)
		return
	}
	e := d.estimate
	w.Remark(pass.Analysis, call, "Threshold",
		"'{Callee}' in '{Caller}' has threshold {Threshold} ({Reason}), a bonus of {Bonus} for code without branches, "+
			"and a credit of {Credit} for a last call",
		callee, caller, strconv.Itoa(e.threshold), e.ground, strconv.Itoa(e.straightBonus), strconv.Itoa(e.credit))

	kind, name, text := pass.Passed, "Inlined", "'{Callee}' inlined into '{Caller}' with"
	if e.tooCostly {
		kind, name = pass.Missed, "TooCostly"
		text = "'{Callee}' not inlined into '{Caller}' because too costly to inline"
	}
	w.Remark(kind, call, name, text+" (cost={Cost}, threshold={Threshold})",
		callee, caller, strconv.Itoa(e.cost), strconv.Itoa(e.threshold+e.straightBonus))
}

// remarkOnDeclaration reports an instruction if it calls a function that has no body here.
func (w *inliner) remarkOnDeclaration(in *ir.Instr) {
	if callee := in.CalledFunction(); callee != nil && !callee.IsIntrinsic() && !w.policy.onlyMandatory {
		w.Remark(pass.Missed, in, "NoDefinition",
			"{Callee} will not be inlined into {Caller} because its definition is unavailable",
			callee.Name(), w.caller.Name())
	}
}
