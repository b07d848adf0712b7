package instcombine

import (
	"reflect"

	"github.com/lithe/lithe/ir"
)

// settled remembers, from one run of the pass to the next, what each instruction looked like when no step applied to
// it. A pipeline runs the pass many times, and most instructions have not changed in between.
type settled struct {
	prints []fingerprint // by instruction ID
}

// fingerprint sums up an instruction, all that it is computed from, how it is used, and the branch that leads to it.
type fingerprint uint64

func (f fingerprint) with(n uint64) fingerprint {
	f = (f ^ fingerprint(n)) * 0x9e3779b97f4a7c15
	return f ^ f>>29
}

// isSettled notes the present state of in, and reports whether that is the state in which it was last visited.
func (s *settled) isSettled(in *ir.Instr) bool {
	if missing := in.Func().NumValueIDs() - len(s.prints); missing > 0 {
		s.prints = append(s.prints, make([]fingerprint, missing)...)
	}
	old := s.prints[in.ID()]
	s.prints[in.ID()] = s.fingerprint(in)
	return old == s.prints[in.ID()] && dependsOnOperandsAlone(in)
}

func (s *settled) forget(in *ir.Instr) {
	if in.ID() < len(s.prints) {
		s.prints[in.ID()] = 0
	}
}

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
	f := fingerprint(in.ID()).with(uint64(in.Op()) | uint64(in.Flags())<<8 | uint64(in.Predicate())<<24 | uint64(len(in.Attachments()))<<32)
	if in.IsCall() {
		f = f.with(uint64(reflect.ValueOf(in.Attrs()).Pointer()))
	}
	if use := in.FirstUse(); use != nil && use.Next() == nil {
		f = f.with(uint64(use.User().Op()))
	}
	if in.Op().IsCompare() || in.IsCall() {
		if pred := in.Block().SinglePred(); pred != nil && pred.Terminator().IsCondBr() {
			f = f.with(identityOf(pred.Terminator().Cond()))
		}
	}
	if in.Is(ir.OpLoad) {
		return f // where it loads from says nothing of its value
	}
	for i := range in.NumOperands() {
		v := in.Operand(i)
		// A phi's operands may come later, and so have no fingerprint yet.
		if operand, ok := v.(*ir.Instr); ok && !in.IsPhi() {
			f = f.with(uint64(s.prints[operand.ID()]))
		} else {
			f = f.with(identityOf(v))
		}
	}
	return f
}

func identityOf(v ir.Value) uint64 {
	switch v := v.(type) {
	case *ir.Instr:
		return uint64(v.ID())<<16 | uint64(v.Flags())
	case *ir.Arg:
		return uint64(reflect.ValueOf(v.Attrs()).Pointer()) + uint64(v.ID())<<48
	}
	return uint64(reflect.ValueOf(v).Pointer()) // constants are interned
}
