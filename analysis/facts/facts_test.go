package facts_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/facts/narrowprog"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/interp"
)

var programs = flag.Uint64("programs", 600, "number of random functions to try")

// claim is something said of an instruction, as a test of its value and of the values computed before it.
type claim struct {
	text  string
	holds func(v interp.Value, valueOf func(ir.Value) interp.Value) bool
}

func lanes(v interp.Value) []interp.Value {
	if v.Elems() != nil {
		return v.Elems()
	}
	return []interp.Value{v}
}

func eachLane(text string, test func(apint.Int) bool) claim {
	return claim{text, func(v interp.Value, _ func(ir.Value) interp.Value) bool {
		for _, lane := range lanes(v) {
			if lane.IsDefined() && !test(lane.Bits()) {
				return false
			}
		}
		return true
	}}
}

func against(text string, other ir.Value, test func(own, other interp.Value) bool) claim {
	return claim{text, func(v interp.Value, valueOf func(ir.Value) interp.Value) bool {
		for i, lane := range lanes(v) {
			if lane.IsDefined() && !test(lane, lanes(valueOf(other))[i]) {
				return false
			}
		}
		return true
	}}
}

func claimsOn(in *ir.Instr) (all []claim) {
	q, isFloat := facts.At(in).WithBranches(), in.Type().IsFloat()
	if v := simplify.With(q).Instr(in); v != nil {
		text := "simplifies to " + asm.NewPrinter(in.Func().Module()).Operand(v)
		all = append(all, against(text, v, func(own, other interp.Value) bool {
			isNaN := func(v interp.Value) bool { return isFloat && apfloat.FromBits(apfloat.Half, v.Bits()).IsNaN() }
			return other.IsDefined() && (own.Bits() == other.Bits() || isNaN(own) && isNaN(other))
		}))
	}
	if isFloat {
		known := q.Floats(in)
		return append(all, eachLane(fmt.Sprintf("has classes %010b", known.Classes), func(n apint.Int) bool {
			return !known.Never(ir.FPClass(apfloat.FromBits(apfloat.Half, n).Class()))
		}))
	}
	bits, signBits, nonZero := q.Bits(in), q.SignBits(in), q.IsNonZero(in)
	single, singleOrZero := q.IsPowerOfTwo(in, false), q.IsPowerOfTwo(in, true)
	all = append(all,
		eachLane("has bits "+bits.String(), bits.Allows),
		eachLane("is in "+q.Range(in, true).String(), q.Range(in, true).Contains),
		eachLane("is in "+q.Range(in, false).String(), q.Range(in, false).Contains),
		eachLane(fmt.Sprint("has sign bits: ", signBits), func(n apint.Int) bool { return n.SignBits() >= signBits }),
		eachLane("is not zero", func(n apint.Int) bool { return !nonZero || !n.IsZero() }),
		eachLane("is a power of two", func(n apint.Int) bool {
			return n.IsPowerOf2() || !single && (n.IsZero() || !singleOrZero)
		}))
	for other := in.Prev(); other != nil; other = other.Prev() {
		if other.Type() == in.Type() {
			all = append(all, claimsOnPair(facts.At(in.Next()).WithBranches(), in, other)...)
		}
	}
	return all
}

func claimsOnPair(q facts.Query, in, other *ir.Instr) (all []claim) {
	add := func(claimed bool, text string, test func(x, y apint.Int) bool) {
		if claimed {
			all = append(all, against(text+" %"+other.Name(), other, func(x, y interp.Value) bool {
				return !y.IsDefined() || test(x.Bits(), y.Bits())
			}))
		}
	}
	add(q.NotEqual(in, other), "differs from", func(x, y apint.Int) bool { return x != y })
	add(q.NoCommonBits(in, other), "shares no bit with", func(x, y apint.Int) bool { return !x.Intersects(y) })
	for _, op := range []ir.Opcode{ir.OpAdd, ir.OpSub, ir.OpMul} {
		for _, signed := range []bool{false, true} {
			overflow := q.Overflow(op, signed, in, other)
			text := fmt.Sprint("overflows as told in ", op, " with")
			add(overflow != ranges.MayOverflow, text, func(x, y apint.Int) bool {
				return ranges.Of(x).Overflow(op, signed, ranges.Of(y)) == overflow
			})
		}
	}
	for _, holds := range []bool{false, true} {
		if in.Type().IsBool() {
			result, known := facts.Implies(other, holds, in)
			add(known, "follows from", func(x, y apint.Int) bool { return y.IsOne() != holds || x.IsOne() == result })
		}
	}
	return all
}

// Each claim about a random function must hold on every input for which the function is defined.
func TestClaimsHoldWhenExecuted(t *testing.T) {
	const maxFailures = 8
	failures, checked := 0, 0
	for seed := uint64(0); seed < *programs && failures < maxFailures; seed++ {
		text := narrowprog.Module(seed)
		runnable := append(text[len("declare void @use(...)"):], "define void @use(...) { ret void }"...)
		m, err := asm.Parse("random.ll", runnable, asm.Options{})
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		broken, n := firstBrokenClaim(t, m)
		if checked += n; broken != "" {
			failures++
			t.Errorf("seed %d: %s\n%s", seed, broken, text)
		}
	}
	if checked == 0 {
		t.Error("no run was defined")
	}
}

func firstBrokenClaim(t *testing.T, m *ir.Module) (broken string, checked int) {
	f, claims := m.Function("f"), map[*ir.Instr][]claim{}
	for in := range f.Instrs {
		if !in.Type().IsVoid() {
			claims[in] = claimsOn(in)
		}
	}
	values := map[ir.Value]interp.Value{}
	machine := interp.New(m, interp.Options{})
	valueOf := func(v ir.Value) interp.Value {
		if c, ok := v.(ir.Constant); ok {
			values[v], _ = machine.Constant(c)
		}
		return values[v]
	}
	machine.Observe = func(in *ir.Instr, v interp.Value) {
		values[in] = v
		for _, c := range claims[in] {
			if broken == "" && !c.holds(v, valueOf) {
				broken = fmt.Sprintf("%%%s %s, but is %s", in.Name(), c.text, v.Text(in.Type()))
			}
		}
	}
	for input := range uint64(1) << (2 * narrowprog.ArgBits) {
		x, y := apint.New(narrowprog.ArgBits, input), apint.New(narrowprog.ArgBits, input>>narrowprog.ArgBits)
		values[f.Arg(0)], values[f.Arg(1)], broken = interp.Int(x), interp.Int(y), ""
		if _, err := machine.Call(t.Context(), f, interp.Int(x), interp.Int(y)); err == nil {
			if checked++; broken != "" {
				return fmt.Sprintf("%s for %v, %v", broken, x, y), checked
			}
		}
	}
	return "", checked
}
