package scev

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
)

// maxUndefSearch bounds the values that [Analysis.ReadsUndefTwice] visits.
const maxUndefSearch = 64

// ReadsUndefTwice reports whether the expressions of in's operands may rest on two reads of undef that agree, as x - x
// is 0 and x < 10 ? x : 10 is at most 10. Such an expression is only one of the things that the program may compute.
// It can replace the value, but it proves nothing about a value that stays.
func (a *Analysis) ReadsUndefTwice(in *ir.Instr) bool {
	read := a.appendSources(make([]ir.Value, 0, maxUndefSearch), in)
	for i := 0; i < len(read); i++ {
		switch def, isInstr := read[i].(*ir.Instr); {
		case len(read) > maxUndefSearch:
			return true
		case slices.Contains(read[:i], read[i]):
			if a.mayBeUndef(read[i], in) {
				return true
			}
		case isInstr && a.seesThrough(def):
			read = a.appendSources(read, def)
		}
	}
	return false
}

// appendSources appends the values that in's expression is made from. For an induction variable these are its start and
// its steps: the way back to the phi itself is no second read.
func (a *Analysis) appendSources(list []ir.Value, in *ir.Instr) []ir.Value {
	add := func(v ir.Value) {
		if _, isNumber := literal(v); !isNumber {
			list = append(list, v)
		}
	}
	if l := a.loopOf(in.Block()); !in.IsPhi() || l == nil || l.Header() != in.Block() || a.forwardedValue(in) != nil {
		for _, v := range in.Operands {
			if _, isCallee := v.(*ir.Function); !isCallee {
				add(v)
			}
		}
	} else if chain := a.chainOf(in); chain != nil {
		add(chain.start)
		for _, link := range chain.links {
			if link.op != ir.OpGEP {
				add(link.value)
				continue
			}
			for _, index := range link.value.(*ir.Instr).OperandList()[1:] {
				add(index)
			}
		}
	}
	return list
}

// seesThrough reports whether an expression that depends on in may be made from in's operands.
func (a *Analysis) seesThrough(in *ir.Instr) bool {
	if !looksThrough(in) {
		return false
	}
	e := a.Of(in)
	return e == nil || e.value != ir.Value(in) || in.Is(ir.OpICmp)
}

func (a *Analysis) mayBeUndef(v ir.Value, at *ir.Instr) bool {
	e := a.Of(v)
	return e != nil && e.Contains(func(part *Expr) bool {
		return part.kind == Unknown && !facts.At(at).NotUndef(part.value)
	})
}
