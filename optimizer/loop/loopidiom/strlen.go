package loopidiom

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
)

// measureString recognises a loop of one block that steps to the terminating zero of a string. It computes what
// the loop leaves behind from the string's length, and makes the loop end at once. The call reads just the
// characters that the loop would, since the loop has no other exit and writes nothing.
func (r *recognizer) measureString() {
	header, branch := r.loop.Header(), r.loop.Header().Terminator()
	if len(r.loop.Blocks()) != 1 || !branch.IsCondBr() || len(r.loop.Exits()) != 1 || !r.loop.HasDedicatedExits() {
		return
	}
	stay := branch.Succ(0) == header // the value of the condition that takes the back edge
	address, request := r.testedCharacter(branch.Cond(), stay)
	if address == nil || !r.expander.CanExpand(address.Start(), r.at) {
		return
	}
	if body.Has(r.loop.Blocks(), func(in *ir.Instr) bool { return in.MayHaveSideEffects() || in.IsConvergent() }) {
		return // The iterations will not run.
	}
	// In LCSSA form these are the only uses outside the loop. The back edge is taken once for each character before
	// the zero, so a recurrence {start,+,step} ends at start + step * length.
	results := slices.Collect(r.loop.Exits()[0].Phis)
	lacksClosedForm := func(phi *ir.Instr) bool {
		e := r.Of(phi)
		return !e.IsAffineIn(r.loop) || !r.Step(e).Is(scev.Constant) || !r.expander.CanExpand(e.Start(), r.at)
	}
	if slices.ContainsFunc(results, lacksClosedForm) {
		return
	}
	measure := request.Plan()
	if measure == nil {
		return // The target has no such function, or it cannot be called here.
	}
	start := r.expander.Before(address.Start(), r.at)
	length := r.Of(measure.Emit(ir.Before(r.at).WithLoc(cmp.Or(r.at.Loc(), branch.Loc())), start))
	for _, phi := range results {
		e := r.Of(phi)
		last := r.Add(e.Start(), r.Mul(r.Step(e), r.Resize(length, e.Width())))
		phi.ReplaceAllUsesWith(r.expander.Before(last, r.at))
	}
	branch.SetOperand(0, ir.Bool(branch.Cond().Type(), !stay))
	r.expander.Finish()
	for _, phi := range results {
		phi.Erase()
	}
}

// testedCharacter returns the address of the character, and the function that measures strings of them, if the
// loop stays while one character after another is not zero.
func (r *recognizer) testedCharacter(cond ir.Value, stay bool) (*scev.Expr, libcalls.Request) {
	c, ok := facts.ComparisonOf(cond, stay)
	if !ok || c.Pred != ir.IntNE || !ir.IsZero(c.Y) {
		return nil, libcalls.Request{}
	}
	load := match.Op(c.X, ir.OpLoad)
	if load == nil || !load.Type().IsInt() || r.loop.IsInvariant(load) || load.Pointer().Type().AddrSpace() != 0 {
		return nil, libcalls.Request{}
	}
	s, ok := r.asAccess(load)
	switch bits := load.Type().Bits(); {
	case !ok || r.direction(s) != 1:
	case bits == 8:
		return s.address, libcalls.Request{Func: libcalls.Strlen, Before: r.at}
	case bits == libcalls.WideCharBits(r.fn.Module()):
		return s.address, libcalls.Request{Func: libcalls.Wcslen, Before: r.at, Align: load.Align()}
	}
	return nil, libcalls.Request{}
}
