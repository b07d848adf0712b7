// Package forceattrs adds and removes the function attributes that -force-attribute and -force-remove-attribute name,
// for trying out their effect without editing the source.
//
//	-force-attribute=f:noinline        define void @f()   =>   define void @f() noinline
package forceattrs

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/verify"
	"github.com/lithe/lithe/optimizer/pass"
)

// request is an attribute for the function of one name, or for all if that is empty.
type request struct {
	function string
	kind     ir.AttrKind
}

func (r request) concerns(f *ir.Function) bool {
	return !f.IsIntrinsic() && (r.function == "" || r.function == f.Name())
}

// New returns the forceattrs pass.
func New(params *pass.Params) pass.Module {
	added, removed := parse(params, params.Options.AddedAttrs), parse(params, params.Options.RemovedAttrs)
	return func(m *ir.Module, run *pass.Run) {
		if len(added)+len(removed) == 0 {
			return
		}
		for _, f := range m.Functions() {
			for _, r := range added {
				if r.concerns(f) {
					f.AddAttrs(ir.FnSlot, r.kind.Attr())
				}
			}
			for _, r := range removed {
				if r.concerns(f) {
					f.RemoveAttrs(ir.FnSlot, r.kind)
				}
			}
		}
		if err := verify.Module(m); err != nil {
			run.Fail("the forced attributes do not go with the others:\n%w", err)
		}
	}
}

func parse(params *pass.Params, texts []string) (requests []request) {
	for _, text := range texts {
		colon := strings.LastIndexByte(text, ':') // A function's name may have colons too.
		name := text[colon+1:]
		kind, ok := plainFunctionAttr(name)
		if !ok {
			params.Reject("'%s' is not a function attribute without a value", name)
		}
		requests = append(requests, request{text[:max(colon, 0)], kind})
	}
	return requests
}

func plainFunctionAttr(name string) (ir.AttrKind, bool) {
	for kind := ir.AttrNone + 1; !kind.HasType(); kind++ {
		if kind.String() == name {
			return kind, kind.AllowedAt(ir.FnSlot)
		}
	}
	return ir.AttrNone, false
}
