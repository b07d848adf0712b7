package scev_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/analysis/scev/randomloops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/interp"
)

var nests = flag.Uint64("nests", 200, "the number of random loop nests in each property test")

func parseNest(t *testing.T, seed uint64) (*ir.Function, string) {
	t.Helper()
	text := randomloops.Module(seed, randomloops.Options{Counted: true})
	m, err := asm.Parse("nest.ll", []byte(text), asm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m.Function("nest"), text
}

func TestClaimsHoldWhenRun(t *testing.T) {
	counted := 0
	for seed := range *nests {
		f, text := parseNest(t, seed)
		rng := rand.New(rand.NewPCG(seed, 1))
		for range 12 {
			r := &run{se: scev.Of(f), forest: loops.Of(f), names: asm.NewPrinter(f.Module()),
				values: map[ir.Value]interp.Value{}}
			var args []interp.Value
			for _, arg := range f.Args() {
				n := []int64{rng.Int64N(256), rng.Int64N(12) - 3, 125 + rng.Int64N(6)}[rng.IntN(3)]
				r.values[arg] = interp.Int(apint.NewSigned(8, n))
				args = append(args, r.values[arg])
			}
			execute := func(observe func(*ir.Instr, interp.Value)) bool {
				_, err := interp.New(f.Module(), interp.Options{MaxSteps: 3000, Observe: observe}).Call(t.Context(), f,
					args...)
				return err == nil
			}
			// Nothing is claimed about a run that is undefined or does not end.
			if !execute(nil) || !execute(r.observe) {
				continue
			}
			if counted += r.counted; r.wrong != "" {
				t.Fatalf("seed %d, arguments %v %v %v: %s\n%s", seed, args[0].Bits(), args[1].Bits(), args[2].Bits(),
					r.wrong, text)
			}
		}
	}
	if counted < int(*nests) {
		t.Errorf("only %d exact counts were checked", counted)
	}
}

// run checks one execution against the analysis.
type run struct {
	se       *scev.Analysis
	forest   *loops.Info
	names    *asm.Printer
	values   map[ir.Value]interp.Value
	in       *loops.Loop
	counted  int
	outcomes []outcome
	wrong    string
}

type outcome struct {
	compare *ir.Instr
	result  bool
}

func (r *run) fail(e *scev.Expr, format string, args ...any) {
	r.wrong = cmp.Or(r.wrong, e.Format(r.names.Operand)+": "+fmt.Sprintf(format, args...))
}

func (r *run) iteration(l *loops.Loop) uint64 { return r.values[l.Header().First()].Bits().Uint64() }

func (r *run) observe(in *ir.Instr, v interp.Value) {
	for ; r.in != nil && !r.in.Contains(in.Block()); r.in = r.in.Parent() {
		r.checkCounts(r.in)
	}
	r.in, r.values[in] = r.forest.For(in.Block()), v
	e := r.se.Of(in)
	if e == nil || !v.IsDefined() {
		return
	}
	for _, form := range []*scev.Expr{e, r.se.AtScope(e, r.in)} {
		if n, ok := r.evaluate(form); ok && n != v.Bits() {
			r.fail(form, "is %v, but %s is %v", n, r.names.Operand(in), v.Bits())
		}
	}
	if !r.se.UnsignedRange(e).Contains(v.Bits()) || !r.se.SignedRange(e).Contains(v.Bits()) {
		r.fail(e, "is %v, outside %v or %v", v.Bits(), r.se.UnsignedRange(e), r.se.SignedRange(e))
	}
	if wide := r.se.SExt(e, 64); e.IsAffine() {
		if n, ok := r.evaluate(wide); ok && n != v.Bits().SExt(64) {
			r.fail(wide, "is %v, but extends %v", n, v.Bits())
		}
	}
	// One look at each result of a comparison is enough.
	if seen := (outcome{in, v.Bits().IsOne()}); in.Is(ir.OpICmp) && !slices.Contains(r.outcomes, seen) {
		r.outcomes = append(r.outcomes, seen)
		result, known := r.se.Decide(in, in.Predicate(), r.se.Of(in.Operand(0)), r.se.Of(in.Operand(1)))
		if known && result != v.Bits().IsOne() {
			r.fail(e, "is said to be %v", result)
		}
	}
}

func (r *run) checkCounts(l *loops.Loop) {
	count, taken := r.se.Count(l), r.iteration(l)
	for i, e := range []*scev.Expr{count.Exact, count.ConstantMax, count.SymbolicMax} {
		if e == nil {
			continue
		}
		if !r.se.IsInvariant(e, l) {
			r.fail(e, "varies in %s", l.Header().Name())
		}
		n, ok := r.evaluate(e)
		isExact := i == 0 || i == 1 && count.MaxOrZero && taken != 0
		if ok && (n.Uint64() < taken || isExact && n.Uint64() != taken) {
			r.fail(e, "is %v, but %s took %d back edges", n.Uint64(), l.Header().Name(), taken)
		}
	}
	if count.Exact != nil {
		r.counted++
		if multiple := uint64(r.se.TripMultiple(l)); (taken+1)%multiple != 0 {
			r.fail(count.Exact, "is %d, but trips are said to be a multiple of %d", taken, multiple)
		}
	}
}

// evaluate returns e's present value and checks its flags. It fails for poison and for a division by zero.
func (r *run) evaluate(e *scev.Expr) (apint.Int, bool) {
	if n, ok := e.Int(); ok {
		return n, true
	}
	if v := e.Value(); v != nil {
		return r.values[v].Bits(), r.values[v].IsDefined()
	}
	var operands []apint.Int
	for _, operand := range e.Operands() {
		n, ok := r.evaluate(operand)
		if !ok || e.Is(scev.UDiv) && len(operands) == 1 && n.IsZero() {
			return n, false
		}
		if operands = append(operands, n); e.Is(scev.SeqUMin) && n.IsZero() {
			break
		}
	}
	result := r.apply(e, slices.Clone(operands))
	extensions := map[scev.Flags]func(apint.Int, int) apint.Int{scev.NUW: apint.Int.ZExt, scev.NSW: apint.Int.SExt}
	for claimed, extend := range extensions {
		if !e.Flags().Has(claimed) || e.Is(scev.Rec) && !e.IsAffine() {
			continue
		}
		width, exact := max(64, e.Width()*len(operands)), make([]apint.Int, len(operands))
		for i, n := range operands {
			exact[i] = extend(n, width)
		}
		if r.apply(e, exact) != extend(result, width) {
			r.fail(e, "wraps for %v", operands)
		}
	}
	return result, true
}

func (r *run) apply(e *scev.Expr, operands []apint.Int) apint.Int {
	switch e.Kind() {
	case scev.Trunc, scev.ZExt:
		return operands[0].ZExtOrTrunc(e.Width())
	case scev.SExt:
		return operands[0].SExt(e.Width())
	case scev.Rec:
		n := r.iteration(e.Loop())
		sum, binomial := apint.Zero(operands[0].Width()), big.NewInt(1)
		for k, operand := range operands {
			sum = sum.Add(operand.Mul(apint.FromBig(sum.Width(), binomial)))
			binomial.Mul(binomial, big.NewInt(int64(n)-int64(k))).Quo(binomial, big.NewInt(int64(k)+1))
		}
		return sum
	}
	combine := [...]func(x, y apint.Int) apint.Int{
		scev.Add: apint.Int.Add, scev.Mul: apint.Int.Mul, scev.UDiv: apint.Int.UDiv, scev.UMax: apint.Int.UMax,
		scev.SMax: apint.Int.SMax, scev.UMin: apint.Int.UMin, scev.SMin: apint.Int.SMin, scev.SeqUMin: apint.Int.UMin,
	}[e.Kind()]
	result := operands[0]
	for _, n := range operands[1:] {
		result = combine(result, n)
	}
	return result
}

func TestAnswersIgnoreQueryOrder(t *testing.T) {
	for seed := range *nests {
		f, text := parseNest(t, seed)
		name := asm.NewPrinter(f.Module()).Operand
		show := func(e *scev.Expr) string {
			if e == nil {
				return "unknown"
			}
			return fmt.Sprint(e.Format(name), scev.Of(f).UnsignedRange(e), scev.Of(f).SignedRange(e))
		}
		var queries []func() string
		for in := range f.Instrs {
			queries = append(queries, func() string { return show(scev.Of(f).Of(in)) })
			if scev.Describes(in.Type()) {
				queries = append(queries, func() string { return show(scev.Of(f).AtScope(scev.Of(f).Of(in), nil)) })
			}
		}
		for _, l := range loops.Of(f).Preorder() {
			header := l.Header()
			queries = append(queries, func() string {
				count := scev.Of(f).Count(loops.Of(f).HeadedBy(header))
				return show(count.Exact) + show(count.ConstantMax) + show(count.SymbolicMax)
			})
		}
		want := make([]string, len(queries))
		for i, query := range queries {
			want[i] = query()
		}
		f.DropAnalyses()
		for _, i := range rand.New(rand.NewPCG(seed, 2)).Perm(len(queries)) {
			if got := queries[i](); got != want[i] {
				t.Fatalf("seed %d: %s in one order, %s in another\n%s", seed, want[i], got, text)
			}
		}
	}
}

func TestAnalysisFollowsEdits(t *testing.T) {
	m, err := asm.Parse("edit.ll", []byte(`define void @f() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}`), asm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	f := m.Function("f")
	se, l := scev.Of(f), loops.Of(f).Top()[0]
	before := se.BackedgeCount(l).Trips()
	l.Header().Terminator().Cond().(*ir.Instr).SetOperand(1, ir.Int(m.Context().Int(8), 25))
	if after := se.BackedgeCount(l).Trips(); before != 10 || after != 25 {
		t.Errorf("trip counts are %d and %d, want 10 and 25", before, after)
	}
}
