package devicelib

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/match"
)

// mergeSinCos computes the sines and cosines of the call's argument with one call of sincos, if there are both.
func (c call) mergeSinCos() {
	x, f := c.Arg(0), c.Func()
	var calls []*ir.Instr
	flags, sines := ir.FastMath, 0
	for _, user := range ir.UserList(x) {
		if name := functionOf(user); (name == "sin" || name == "cos") && user.NumArgs() == 1 {
			calls, flags = append(calls, user), flags&user.Flags()
			if name == "sin" {
				sines++
			}
		}
	}
	place := firstPlaceFor(x, f)
	if sines == 0 || sines == len(calls) || place == nil {
		return
	}
	sincos := c.sibling("sincos", c.Type(), c.Context().Ptr(gpu.Private))
	if sincos == nil {
		sincos = c.sibling("sincos", c.Type(), c.Context().Ptr(gpu.Flat))
	}
	if sincos == nil {
		return
	}
	slot := ir.Before(f.Entry().First()).WithLoc(nil).Name("__sincos_").Alloca(c.Type(), 0)
	b := ir.Before(place).WithLoc(c.Loc())
	// The call also runs on paths that had none, where x may be poison.
	if sincos.Attrs().Param(0).Has(ir.AttrNoUndef) && !facts.At(place).NotUndefOrPoison(x) {
		x = b.Freeze(x)
	}
	sine := b.Call(sincos, x, b.Cast(ir.OpAddrSpaceCast, slot, sincos.Signature().Params()[1]))
	sine.AddFlags(flags)
	cosine := b.Load(c.Type(), slot, 0)
	for _, old := range calls {
		if functionOf(old) == "sin" {
			old.ReplaceAndErase(sine)
		} else {
			old.ReplaceAndErase(cosine)
		}
	}
}

// firstPlaceFor returns the first instruction that a use of v may precede, or nil.
func firstPlaceFor(v ir.Value, f *ir.Function) *ir.Instr {
	def := match.Instr(v)
	switch {
	case def == nil:
		place := f.Entry().First()
		for place.Is(ir.OpAlloca) {
			place = place.Next()
		}
		return place
	case def.IsPhi():
		return def.Block().InsertionPoint()
	}
	return def.Next()
}
