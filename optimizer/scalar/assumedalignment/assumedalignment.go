// Package assumedalignment raises the alignment of accesses from the "align" bundles of llvm.assume. Scalar evolution
// gives the distance from the assumed pointer, so it follows addresses around loops.
//
//	call void @llvm.assume(i1 true) ["align"(ptr %a, i64 32)]
//	%p = {%a,+,16}<%loop>
//	load i32, ptr %p, align 4        =>        load i32, ptr %p, align 16
//
// See "Assume Operand Bundles" in the Language Reference.
package assumedalignment

import (
	"strconv"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/pass"
)

const (
	// largestLog is that of the largest alignment that the IR can state.
	largestLog = 32
	// maxPerObject bounds the assumptions that are tried on one access: the latest before it in the text.
	maxPerObject = 8
)

// New returns the alignment-from-assumptions pass.
func New(*pass.Params) pass.Function { return run }

// assumption says that an address is a multiple of 2^log.
type assumption struct {
	call    *ir.Instr
	address *scev.Expr
	log     int
}

// raise is a better alignment for the address in an operand.
type raise struct {
	address *ir.Use
	align   int64
}

type aligner struct {
	se *scev.Analysis
	// byBase holds the assumptions by the pointer that their address is an offset from.
	byBase map[ir.Value][]assumption
}

func run(f *ir.Function, run *pass.Run) {
	if !f.MayAssume() {
		return
	}
	a := aligner{se: scev.Of(f), byBase: map[ir.Value][]assumption{}}
	var raises []raise // They wait until the end, since an edit makes scalar evolution start afresh.
	for _, b := range f.ReversePostorder() {
		for in := range b.Instrs {
			if in.Intrinsic() == intrinsic.Assume {
				a.note(in)
			}
		}
		for in := b.First(); in != nil && len(a.byBase) > 0; in = in.Next() {
			for _, address := range addressesOf(in) {
				if align := a.alignOf(address); align > statedAlign(address) {
					raises = append(raises, raise{address, align})
				}
			}
		}
	}
	for _, r := range raises {
		in := r.address.User()
		if in.IsCall() {
			in.AddAttrs(ir.Slot(r.address.Index()), ir.AttrAlign.With(uint64(r.align)))
		} else {
			in.SetAlign(r.align)
		}
		run.Remark(pass.Passed, in, "Aligned", "access is aligned to {Bytes} bytes", strconv.FormatInt(r.align, 10))
	}
}

// note reads the bundles "align"(pointer, alignment[, offset]), which say that pointer - offset is so aligned.
func (a *aligner) note(assume *ir.Instr) {
	for _, bundle := range assume.Bundles() {
		if bundle.Tag != "align" {
			continue
		}
		align, isConstant := match.Int(bundle.Inputs[1])
		if !isConstant || !align.IsPowerOf2() || ir.IsUndefOrPoison(bundle.Inputs[0]) {
			continue
		}
		address, log := a.se.Of(bundle.Inputs[0]), min(align.Log2(), largestLog)
		if len(bundle.Inputs) > 2 && !ir.IsZero(bundle.Inputs[2]) {
			offset := a.se.Of(bundle.Inputs[2])
			log = min(log, offset.Width()) // Only these bits are the same however a narrow offset is extended.
			address = a.se.Add(address, a.se.Neg(a.se.Resize(offset, address.Width())))
		}
		base := address.PointerBase().Value()
		a.byBase[base] = append(a.byBase[base], assumption{assume, address, min(log, address.Width())})
	}
}

// alignOf returns the best alignment that an assumption proves for an address, or 1.
func (a *aligner) alignOf(use *ir.Use) int64 {
	address, log := a.se.Of(use.Value()), 0
	known := a.byBase[address.PointerBase().Value()]
	for _, assumed := range known[max(0, len(known)-maxPerObject):] {
		distance := a.se.Sub(address, assumed.address)
		if distance != nil && facts.At(use.User()).AssumeHolds(assumed.call) {
			log = max(log, min(assumed.log, a.se.TrailingZeros(distance)))
		}
	}
	return 1 << log
}

// addressesOf returns the operands through which an instruction accesses memory with a stated alignment.
func addressesOf(in *ir.Instr) []*ir.Use {
	switch {
	case in.Is(ir.OpLoad):
		return []*ir.Use{in.Use(0)}
	case in.Is(ir.OpStore):
		return []*ir.Use{in.Use(1)}
	case !in.IsMemIntrinsic():
		return nil
	case in.Arg(1).Type().IsPtr():
		return []*ir.Use{in.Use(0), in.Use(1)}
	}
	return []*ir.Use{in.Use(0)}
}

func statedAlign(address *ir.Use) int64 {
	in := address.User()
	if in.IsCall() {
		return max(1, int64(in.Attrs().Param(address.Index()).Int(ir.AttrAlign)))
	}
	return in.Align()
}
