package encode

import (
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// fixedProduct multiplies fixed-point numbers. LangRef leaves the direction of rounding open, so each call chooses one.
func (s *side) fixedProduct(id intrinsic.ID, args []scalar) *term.Term {
	signed := id == intrinsic.SMulFix || id == intrinsic.SMulFixSat
	width, scale := args[0].bits.Width, int(args[2].bits.Value.Uint64())
	wide := 2*width + 1
	product := args[0].bits.Extend(wide, signed).Mul(args[1].bits.Extend(wide, signed))
	down, isInexact := product.Extract(scale, wide-scale), s.no
	if scale > 0 {
		isInexact = product.Trunc(scale).NonZero()
	}
	rounded := func(isUp *term.Term) *term.Term { return down.Add(isInexact.And(isUp).ZExt(down.Width)) }
	if id == intrinsic.SMulFix || id == intrinsic.UMulFix {
		// Where only one direction overflows, the old function cannot choose to be undefined: the target decides.
		fits := rounded(s.Apply("rounds up at the limit", 1, product)).Fits(width, signed)
		overflows := fits.Or(s.poisonOf(args...)).Not()
		// LangRef makes an overflow undefined, but optimizers speculate the call, so no counterexample rests on it.
		if s.doubt(overflows, "the overflow of a fixed-point product"); !s.Refuting {
			s.undefinedIf(overflows)
		}
	}
	result, limit := rounded(s.anyBits(1, "rounds up")), s.Int(width, -1)
	if signed {
		least := limit.SignedMin()
		limit = result.Sign().Ite(least, least.Not())
	}
	return result.Fits(width, signed).Ite(result.Trunc(width), limit)
}
