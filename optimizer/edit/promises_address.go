package edit

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// WeakenRoute adds to [Weaken] for two getelementptrs that reach one address from one base, perhaps by other indices.
// Their flags also speak of each address on the way, so kept loses its own if it passes one that redundant does not.
//
//	%a = getelementptr inbounds [100 x i8], ptr %p, i64 1, i64 -99    ; poison unless %p has 100 bytes
//	%b = getelementptr inbounds i8, ptr %p, i64 1
func WeakenRoute(kept, redundant *ir.Instr) {
	if !kept.Is(ir.OpGEP) || !redundant.Is(ir.OpGEP) || kept.Flags() == 0 || kept.SameComputation(redundant) {
		return
	}
	route := routeOf(kept)
	goesStraight := len(route) == 0 || len(route) == 1 && route[0].index == nil
	if !goesStraight && !slices.Equal(route, routeOf(redundant)) {
		DropPoisonPromises(kept)
	}
}

// leg is one move of a getelementptr: by index times bytes, or just by bytes if index is nil.
type leg struct {
	index ir.Value
	bytes int64
}

// routeOf returns the moves of a getelementptr. Constant steps forwards count as one, since what holds at both ends
// then holds in between.
func routeOf(gep *ir.Instr) (route []leg) {
	const smallBits = 28 // Products and sums of such numbers fit 64 bits.
	indexBits := gep.Layout().IndexBits(gep.Type().AddrSpace())
	fits := func(bytes int64) bool { return apint.NewSigned(64, bytes).SignificantBits() <= indexBits }
	for step := range gep.Layout().GEPSteps(gep) {
		next := leg{step.Index, step.Stride}
		index, isConstant := match.Int(step.Index)
		isSmall := isConstant && index.SignificantBits() <= min(smallBits, indexBits) && step.Stride < 1<<smallBits
		if step.Struct != nil {
			next = leg{bytes: step.Offset}
		} else if isSmall && !step.Scalable && fits(step.Stride*index.Int64()) {
			next = leg{bytes: step.Stride * index.Int64()}
		}
		switch last := len(route) - 1; {
		case next == leg{}:
		case last >= 0 && route[last].isForwards() && next.isForwards() && fits(route[last].bytes+next.bytes):
			route[last].bytes += next.bytes
		default:
			route = append(route, next)
		}
	}
	return route
}

func (l leg) isForwards() bool { return l.index == nil && l.bytes > 0 }
