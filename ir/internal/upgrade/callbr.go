package upgrade

import (
	"strings"

	"github.com/lithe/lithe/ir"
)

// AsmLabels updates a callbr of LLVM 14, which passed the address of each indirect target as a last argument:
//
//	callbr void asm "", "r,i"(i32 %x, ptr blockaddress(@f, %b)) to label %a [label %b]
//
// becomes
//
//	callbr void asm "", "r,!i"(i32 %x) to label %a [label %b]
func AsmLabels(call *ir.CallSpec) {
	code := call.Callee.(*ir.InlineAsm).Spec()
	if call.Op != ir.OpCallBr || len(call.Targets) == 1 || strings.Contains(code.Constraints, "!") {
		return
	}
	kept := len(call.Args) - (len(call.Targets) - 1)
	if kept < 0 {
		return
	}
	for i, target := range call.Targets[1:] {
		if address, ok := call.Args[kept+i].(*ir.BlockAddress); !ok || address.Block() != target {
			return // It was invalid then too, and the verifier says so.
		}
	}
	constraints, arg := strings.Split(code.Constraints, ","), 0
	for i, constraint := range constraints {
		if isInput := strings.IndexAny(constraint, "=~") != 0; isInput || strings.HasPrefix(constraint, "=*") {
			if arg++; arg > kept {
				constraints[i] = "!i"
			}
		}
	}
	c := call.Signature.Context()
	code.Signature = c.Func(call.Signature.Result(), call.Signature.Params()[:kept], false)
	code.Constraints = strings.Join(constraints, ",")
	call.Signature, call.Callee, call.Args = code.Signature, c.InlineAsm(code), call.Args[:kept]
	for slot := ir.Slot(kept); slot < call.Attrs.End(); slot++ {
		call.Attrs = call.Attrs.Set(slot, nil)
	}
}
