// Package lowerconstant gives llvm.is.constant and llvm.objectsize their final answers.
//
//	%known = call i1 @llvm.is.constant.i32(i32 %x)
//	br i1 %known, label %special, label %general     =>     br label %general
//
// Until now these calls were folded only where the answer could no longer improve. LangRef allows "not a constant"
// and "size unknown" at any time. The branches that the answers decide are folded even at -O0, because the code
// behind them may be valid only for a constant.
package lowerconstant

import (
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the lower-constant-intrinsics pass.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, _ *pass.Run) {
		var calls []*ir.Instr
		for in := range f.Instrs {
			if id := in.Intrinsic(); id == intrinsic.IsConstant || id == intrinsic.ObjectSize {
				calls = append(calls, in)
			}
		}
		var branching []*ir.Block
		for _, call := range calls {
			if !call.Erased() {
				branching = replace(call, answer(call), branching)
			}
		}
		folded := false
		for _, b := range branching {
			folded = edit.FoldTerminator(b, edit.FoldPhis) || folded
		}
		if folded {
			edit.EraseUnreachableBlocks(f, edit.FoldPhis)
		}
	}
}

func answer(call *ir.Instr) ir.Constant {
	if call.Intrinsic() == intrinsic.ObjectSize {
		return libcalls.FoldObjectSize(call, true)
	}
	_, known := match.Immediate(call.Arg(0))
	return ir.Bool(call.Type(), known)
}

// replace also simplifies the users in turn, and appends the blocks whose branches that may have decided.
func replace(in *ir.Instr, v ir.Value, branching []*ir.Block) []*ir.Block {
	users := ir.UserList(in)
	if in.ReplaceAllUsesWith(v); edit.IsDead(in) {
		in.Erase()
	}
	for _, user := range users {
		switch {
		case user.Erased():
		case user.IsTerminator():
			branching = append(branching, user.Block())
		case user.HasUses():
			if simpler := simplify.Instruction(user); simpler != nil {
				branching = replace(user, simpler, branching)
			}
		}
	}
	return branching
}
