// Package float2int computes in integers what is computed in floating point only between two conversions.
//
//	%x = uitofp i8 %a to float               %x = zext i8 %a to i32
//	%y = fadd float %x, 1.0          =>      %y = add i32 %x, 1
//	%r = fptoui float %y to i16              %r = trunc i32 %y to i16
//
// Interval arithmetic shows that every value is an integer that its format holds exactly. Then nothing is rounded, and
// there is no NaN or infinity. A zero may have a sign, but no sum, product, comparison or conversion makes a different
// number of that. A web of such values is rewritten as a whole, and only if none of them is needed as a float.
package float2int

import (
	"strconv"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the float2int pass.
func New(params *pass.Params) pass.Function {
	maxBits := params.Threshold("max-bits", "float2int-max-integer-bw", 64, "The widest integers that are used")
	return func(f *ir.Function, run *pass.Run) {
		if !hasExit(f) {
			return
		}
		exact, order := exactValues(f)
		types := map[*ir.Instr]*ir.Type{}
		for _, in := range order {
			if _, seen := types[in]; !seen {
				members, bits, isClosed := exact.webOf(in)
				var t *ir.Type
				if isClosed {
					t = integerType(f, bits, maxBits)
				}
				for _, member := range members {
					types[member] = t
				}
			}
		}
		rewrite(order, types, run)
	}
}

// isExit reports whether in takes floats and gives an integer, in a way that has a counterpart on integers.
func isExit(in *ir.Instr) bool {
	if in.Is(ir.OpFCmp) {
		_, ok := integerPredicate(in.Predicate())
		return ok
	}
	return in.Is(ir.OpFPToSI) || in.Is(ir.OpFPToUI)
}

func hasExit(f *ir.Function) bool {
	for in := range f.Instrs {
		if isExit(in) {
			return true
		}
	}
	return false
}

// integerPredicate returns the comparison that gives the same result on numbers, where NaN cannot occur.
func integerPredicate(p ir.Predicate) (ir.Predicate, bool) {
	switch p &^ ir.FloatUNO {
	case ir.FloatOEQ:
		return ir.IntEQ, true
	case ir.FloatONE:
		return ir.IntNE, true
	case ir.FloatOGT:
		return ir.IntSGT, true
	case ir.FloatOGE:
		return ir.IntSGE, true
	case ir.FloatOLT:
		return ir.IntSLT, true
	case ir.FloatOLE:
		return ir.IntSLE, true
	}
	return p, false
}

// webOf returns the exact values that operands connect with in, the signed width that holds them all, and whether
// they are used by nothing else and lead to an exit.
func (exact intervals) webOf(in *ir.Instr) (members []*ir.Instr, bits int, isClosed bool) {
	members, isClosed = []*ir.Instr{in}, true
	seen, leadsOut := map[*ir.Instr]bool{in: true}, false
	add := func(v ir.Value) {
		if in, ok := v.(*ir.Instr); ok && !seen[in] {
			members, seen[in] = append(members, in), true
		}
	}
	for i := 0; i < len(members); i++ {
		member := members[i]
		for _, operand := range member.Operands {
			if operand.Type().IsFloat() {
				add(operand)
				values, _ := exact.of(operand)
				bits = max(bits, values.bits())
			}
		}
		if isExit(member) {
			leadsOut = true
			continue
		}
		bits = max(bits, exact[member].bits())
		for user := range member.Users() {
			if _, ok := exact[user]; ok {
				add(user)
			} else {
				isClosed = false
			}
		}
	}
	return members, bits, isClosed && leadsOut
}

// integerType returns the narrowest of the machine's integers that has so many bits, or nil.
func integerType(f *ir.Function, bits, maxBits int) *ir.Type {
	best := 0
	for _, widths := range [...][]int{f.Layout().LegalInts(), {32, 64}} { // Every back end has the last two.
		for _, width := range widths {
			if bits <= width && width <= maxBits && (best == 0 || width < best) {
				best = width
			}
		}
		if best > 0 {
			return f.Context().Int(best)
		}
	}
	return nil
}

// rewrite replaces the instructions that have been given a type. Each stands in order after its operands.
func rewrite(order []*ir.Instr, types map[*ir.Instr]*ir.Type, run *pass.Run) {
	integers := map[ir.Value]ir.Value{}
	for _, in := range order {
		if t := types[in]; t != nil {
			integers[in] = integerForm(in, t, integers)
			if isExit(in) {
				run.Remark(pass.Passed, in, "Converted", "floating-point arithmetic done in i{Bits}",
					strconv.Itoa(t.Bits()))
				in.ReplaceAllUsesWith(integers[in])
			}
		}
	}
	for i := len(order) - 1; i >= 0; i-- {
		if types[order[i]] != nil {
			edit.Erase(order[i])
		}
	}
}

func integerForm(in *ir.Instr, t *ir.Type, integers map[ir.Value]ir.Value) ir.Value {
	operand := func(i int) ir.Value {
		if c, ok := in.Operand(i).(*ir.ConstFloat); ok {
			n, _ := c.Value().ToInt(t.Bits(), true) // It is an integer of the web, which all fit.
			return ir.IntOf(t, n)
		}
		return integers[in.Operand(i)]
	}
	b := fold.Before(in)
	switch in.Op() {
	case ir.OpSIToFP, ir.OpUIToFP:
		return b.IntCast(in.Operand(0), t, in.Is(ir.OpSIToFP))
	case ir.OpFPToSI, ir.OpFPToUI:
		return b.IntCast(operand(0), in.Type(), in.Is(ir.OpFPToSI)) // A value that does not fit was poison.
	case ir.OpFCmp:
		predicate, _ := integerPredicate(in.Predicate())
		return b.Name(in.Name()).Cmp(predicate, operand(0), operand(1))
	case ir.OpFNeg:
		return b.Name(in.Name()).Neg(operand(0))
	}
	ops := [...]ir.Opcode{ir.OpFAdd: ir.OpAdd, ir.OpFSub: ir.OpSub, ir.OpFMul: ir.OpMul}
	return b.Name(in.Name()).Binary(ops[in.Op()], operand(0), operand(1))
}
