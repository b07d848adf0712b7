package instcombine

import (
	"reflect"

	"github.com/lithe/lithe/ir"
)

// settled remembers, from one run of the pass to the next, what each instruction looked like when no step applied to
// it. A pipeline runs the pass many times, and most instructions have not changed in between.
type settled struct {
	records []record // by instruction ID
	serials uint64
	// renumberings is the function's count of them when the records were last put in place.
	renumberings int
}

type record struct {
	of     *ir.Instr
	serial uint64 // unlike the ID, it outlasts a renumbering
	print  fingerprint
}

// settledIn returns the records of earlier runs, each at the ID that its instruction has now.
func settledIn(f *ir.Function) *settled {
	s := ir.Notes[settled](f)
	if old := s.records; s.renumberings != f.Renumberings() {
		s.records, s.renumberings = make([]record, f.NumValueIDs()), f.Renumberings()
		for _, r := range old {
			if r.of != nil && r.of.Func() == f {
				s.records[r.of.ID()] = r
			}
		}
	}
	return s
}

func (s *settled) record(in *ir.Instr) *record {
	if in.ID() >= len(s.records) {
		s.records = append(s.records, make([]record, in.Func().NumValueIDs()-len(s.records))...)
	}
	r := &s.records[in.ID()]
	if r.of != in {
		s.serials++
		*r = record{of: in, serial: s.serials}
	}
	return r
}

// fingerprint sums up an instruction, all that it is computed from, how it is used, and the branch that leads to it.
type fingerprint uint64

func (f fingerprint) with(n uint64) fingerprint {
	f = (f ^ fingerprint(n)) * 0x9e3779b97f4a7c15
	return f ^ f>>29
}

// isSettled notes the present state of in, and reports whether that is the state in which it was last visited.
func (s *settled) isSettled(in *ir.Instr) bool {
	now := s.fingerprint(in)
	r := s.record(in)
	same := r.print == now
	r.print = now
	return same && dependsOnOperandsAlone(in)
}

func (s *settled) forget(in *ir.Instr) { s.record(in).print = 0 }

// dependsOnOperandsAlone excludes the instructions whose steps look at memory, at their neighbours or at other blocks.
func dependsOnOperandsAlone(in *ir.Instr) bool {
	switch op := in.Op(); op {
	case ir.OpICmp, ir.OpFCmp, ir.OpSelect, ir.OpGEP, ir.OpFNeg:
		return true
	case ir.OpCall:
		return !in.MayAccessMemory()
	default:
		return op.IsBinary() || op.IsCast()
	}
}

func (s *settled) fingerprint(in *ir.Instr) fingerprint {
	if in.IsPhi() {
		// Its operands may come later, and so have no fingerprint yet. Loop passes reorder them all the time.
		var sum fingerprint
		for i := range in.NumOperands() {
			sum += fingerprint(0).with(s.identityOf(in.Operand(i)))
		}
		return sum.with(s.record(in).serial)
	}
	f := fingerprint(s.record(in).serial).with(uint64(in.Op()) | uint64(in.Flags())<<8 | uint64(in.Predicate())<<24 | uint64(len(in.Attachments()))<<32)
	if in.IsCall() {
		f = f.with(uint64(reflect.ValueOf(in.Attrs()).Pointer()))
	}
	if use := in.FirstUse(); use != nil && use.Next() == nil {
		f = f.with(uint64(use.User().Op()))
	}
	if in.Op().IsCompare() || in.IsCall() {
		if pred := in.Block().SinglePred(); pred != nil && pred.Terminator().IsCondBr() {
			f = f.with(s.identityOf(pred.Terminator().Cond()))
		}
	}
	if in.Is(ir.OpLoad) {
		return f // where it loads from says nothing of its value
	}
	for i := range in.NumOperands() {
		v := in.Operand(i)
		if operand, ok := v.(*ir.Instr); ok {
			f = f.with(uint64(s.record(operand).print))
		} else {
			f = f.with(s.identityOf(v))
		}
	}
	return f
}

func (s *settled) identityOf(v ir.Value) uint64 {
	switch v := v.(type) {
	case *ir.Instr:
		return s.record(v).serial<<16 | uint64(v.Flags())
	case *ir.Arg:
		return uint64(reflect.ValueOf(v.Attrs()).Pointer()) + uint64(v.ID())<<48
	}
	return uint64(reflect.ValueOf(v).Pointer()) // constants are interned
}
