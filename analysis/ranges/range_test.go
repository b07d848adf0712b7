package ranges

import (
	"testing"

	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// The tests try every operand of these widths, for this package and for the known bits that it converts from.
var widths = []int{1, 2, 3}

func allInts(width int) (all []apint.Int) {
	for n := range uint64(1) << width {
		all = append(all, apint.New(width, n))
	}
	return all
}

func allRanges(width int) []Range {
	all := []Range{Empty(width), Full(width)}
	for _, lower := range allInts(width) {
		for _, upper := range allInts(width) {
			if lower != upper {
				all = append(all, New(lower, upper))
			}
		}
	}
	return all
}

func allBits(width int) (all []knownbits.Bits) {
	for _, zero := range allInts(width) {
		for _, one := range allInts(width) {
			if !zero.Intersects(one) {
				all = append(all, knownbits.Bits{Zero: zero, One: one})
			}
		}
	}
	return all
}

func members(width int, in func(apint.Int) bool) (all []apint.Int) {
	for _, n := range allInts(width) {
		if in(n) {
			all = append(all, n)
		}
	}
	return all
}

// evaluate gives no result for poison or undefined behaviour.
func evaluate(op ir.Opcode, flags ir.Flags, x, y apint.Int) (result apint.Int, ok bool) {
	n := y.ShiftAmount()
	quotientOverflows := (op == ir.OpSDiv || op == ir.OpSRem) && x.IsSignedMin() && y.IsAllOnes()
	if op.IsShift() && n >= x.Width() || op.IsIntDivRem() && y.IsZero() || quotientOverflows {
		return x, false
	}
	var unsigned, signed, other bool
	switch op {
	case ir.OpAdd:
		result, unsigned = x.UAddOverflow(y)
		_, signed = x.SAddOverflow(y)
	case ir.OpSub:
		result, unsigned = x.USubOverflow(y)
		_, signed = x.SSubOverflow(y)
	case ir.OpMul:
		result, unsigned = x.UMulOverflow(y)
		_, signed = x.SMulOverflow(y)
	case ir.OpShl:
		result, unsigned = x.UShlOverflow(n)
		_, signed = x.SShlOverflow(n)
	case ir.OpUDiv:
		result, other = x.UDiv(y), !x.URem(y).IsZero()
	case ir.OpSDiv:
		result, other = x.SDiv(y), !x.SRem(y).IsZero()
	case ir.OpURem:
		result = x.URem(y)
	case ir.OpSRem:
		result = x.SRem(y)
	case ir.OpLShr:
		result, other = x.LShr(n), x.TrailingZeros() < n
	case ir.OpAShr:
		result, other = x.AShr(n), x.TrailingZeros() < n
	case ir.OpAnd:
		result = x.And(y)
	case ir.OpOr:
		result, other = x.Or(y), x.Intersects(y)
	case ir.OpXor:
		result = x.Xor(y)
	}
	return result, flags&(ir.NUW.If(unsigned)|ir.NSW.If(signed)|(ir.Exact|ir.Disjoint).If(other)) == 0
}

type operation struct {
	name   string
	exact  func(x, y apint.Int) (apint.Int, bool)
	ranges func(r, s Range) Range
	bits   func(b, c knownbits.Bits) knownbits.Bits
}

func total(f func(x, y apint.Int) apint.Int) func(x, y apint.Int) (apint.Int, bool) {
	return func(x, y apint.Int) (apint.Int, bool) { return f(x, y), true }
}

func operations() []operation {
	type B = knownbits.Bits
	type I = apint.Int
	count := func(x I, n int) I { return apint.New(x.Width(), uint64(n)) }
	all := []operation{
		{"umin", total(I.UMin), Range.UMinWith, B.UMinWith}, {"umax", total(I.UMax), Range.UMaxWith, B.UMaxWith},
		{"smin", total(I.SMin), Range.SMinWith, B.SMinWith}, {"smax", total(I.SMax), Range.SMaxWith, B.SMaxWith},
		{"uadd.sat", total(I.UAddSat), Range.UAddSat, B.UAddSat},
		{"usub.sat", total(I.USubSat), Range.USubSat, B.USubSat},
		{"sadd.sat", total(I.SAddSat), Range.SAddSat, B.SAddSat},
		{"ssub.sat", total(I.SSubSat), Range.SSubSat, B.SSubSat},
		{"ushl.sat", func(x, y I) (I, bool) {
			return x.UShlSat(y.ShiftAmount()), y.ShiftAmount() < x.Width()
		}, Range.UShlSat, nil},
		{"sshl.sat", func(x, y I) (I, bool) {
			return x.SShlSat(y.ShiftAmount()), y.ShiftAmount() < x.Width()
		}, Range.SShlSat, nil},
		{"ctpop", total(func(x, _ I) I { return count(x, x.OnesCount()) }), func(r, _ Range) Range {
			return r.OnesCount()
		}, nil},
		{"square", total(func(x, _ I) I { return x.Mul(x) }), nil, func(b, _ B) B { return b.Square() }},
		{"lowest", total(func(x, _ I) I { return x.And(x.Neg()) }), nil, func(b, _ B) B { return b.LowestSetBit() }},
		{"mask", total(func(x, _ I) I { return x.Xor(x.Dec()) }), nil, func(b, _ B) B {
			return b.MaskToLowestSetBit()
		}},
	}
	for _, poison := range []bool{false, true} {
		all = append(all,
			operation{"abs", func(x, _ I) (I, bool) { return x.Abs(), !poison || !x.IsSignedMin() },
				func(r, _ Range) Range { return r.Abs(poison) }, func(b, _ B) B { return b.Abs(poison) }},
			operation{"ctlz", func(x, _ I) (I, bool) { return count(x, x.LeadingZeros()), !poison || !x.IsZero() },
				func(r, _ Range) Range { return r.LeadingZeros(poison) }, nil},
			operation{"cttz", func(x, _ I) (I, bool) { return count(x, x.TrailingZeros()), !poison || !x.IsZero() },
				func(r, _ Range) Range { return r.TrailingZeros(poison) }, nil})
	}
	for op := ir.OpAdd; op <= ir.OpXor; op++ {
		for _, flags := range []ir.Flags{0, ir.NUW, ir.NSW, ir.NUW | ir.NSW, ir.Exact, ir.Disjoint} {
			if op.AllowedFlags().Has(flags) && op.AllowedFlags() != ir.FastMath {
				all = append(all, operation{op.String(), func(x, y I) (I, bool) { return evaluate(op, flags, x, y) },
					func(r, s Range) Range { return r.Binary(op, s, flags) },
					func(b, c B) B { return b.Binary(op, c, flags) }})
			}
		}
	}
	return all
}

func checkSound[S any](
	t *testing.T, width int, op operation, sets []S, apply func(S, S) S, has func(S, apint.Int) bool,
) {
	t.Helper()
	lists := make([][]apint.Int, len(sets))
	for i, set := range sets {
		lists[i] = members(width, func(n apint.Int) bool { return has(set, n) })
	}
	for i, a := range sets {
		for j, b := range sets {
			result := apply(a, b)
			for _, x := range lists[i] {
				for _, y := range lists[j] {
					if want, ok := op.exact(x, y); ok && !has(result, want) {
						t.Errorf("i%d %s %v, %v = %v, which lacks the result for %v, %v", width, op.name, a,
							b, result, x, y)
						return
					}
				}
			}
		}
	}
}

func TestOperationsHoldEveryResult(t *testing.T) {
	for _, op := range operations() {
		for _, width := range widths {
			if op.ranges != nil {
				checkSound(t, width, op, allRanges(width), op.ranges, Range.Contains)
			}
			if op.bits != nil {
				checkSound(t, width+1, op, allBits(width+1), op.bits, knownbits.Bits.Allows)
			}
		}
	}
}

func TestSetOperationsAreSmallest(t *testing.T) {
	all := allRanges(3)
	check := func(name string, r, s, got Range, exact bool, in func(apint.Int) bool) {
		want := members(3, in)
		holds := func(c Range) bool {
			return len(members(3, func(n apint.Int) bool { return in(n) && c.Contains(n) })) == len(want)
		}
		if !holds(got) || exact != (len(members(3, got.Contains)) == len(want)) {
			t.Fatalf("%v %s %v = %v, exact %v", r, name, s, got, exact)
		}
		for _, c := range all {
			if !exact && c.isSmallerThan(got) && holds(c) {
				t.Fatalf("%v %s %v = %v, but %v is smaller", r, name, s, got, c)
			}
		}
	}
	for _, r := range all {
		for _, s := range all {
			_, exact := r.ExactIntersect(s)
			check("and", r, s, r.Intersect(s), exact, func(n apint.Int) bool { return r.Contains(n) && s.Contains(n) })
			_, exact = r.ExactUnion(s)
			check("or", r, s, r.Union(s), exact, func(n apint.Int) bool { return r.Contains(n) || s.Contains(n) })
		}
	}
}

func holds(pred ir.Predicate, x, y apint.Int) bool {
	order := x.UCompare(y)
	if pred.IsSigned() {
		order = x.SCompare(y)
	}
	if order == 0 {
		return pred.TrueWhenEqual()
	}
	return pred == ir.IntNE || order < 0 && pred.IsLess() || order > 0 && pred.IsGreater()
}

func TestRegionsAreExact(t *testing.T) {
	for _, width := range widths {
		for _, r := range allRanges(width) {
			pred, n, offset := r.AsCompare()
			for _, x := range allInts(width) {
				if holds(pred, x.Add(offset), n) != r.Contains(x) {
					t.Fatalf("%v is not x + %v %v %v", r, offset, pred, n)
				}
				if r.Contains(x) && (!r.ZExt(5).Contains(x.ZExt(5)) || !r.SExt(5).Contains(x.SExt(5)) ||
					!r.Trunc(1).Contains(x.Trunc(1))) {
					t.Fatalf("a cast of %v loses %v", r, x)
				}
				for pred := ir.IntEQ; pred <= ir.IntSLE; pred++ {
					some := len(members(width, func(y apint.Int) bool {
						return r.Contains(y) && holds(pred, x, y)
					})) > 0
					if AllowedRegion(pred, r).Contains(x) != some {
						t.Fatalf("allowed region of %v %v is wrong at %v", pred, r, x)
					}
				}
				checkNoWrap(t, r, x)
			}
		}
	}
}

func checkNoWrap(t *testing.T, r Range, x apint.Int) {
	for _, op := range []ir.Opcode{ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl} {
		for _, flag := range []ir.Flags{ir.NUW, ir.NSW} {
			wraps := len(members(x.Width(), func(y apint.Int) bool {
				_, defined := evaluate(op, 0, x, y)
				_, fits := evaluate(op, flag, x, y)
				return r.Contains(y) && defined && !fits
			}))
			_, single := r.Single()
			if inside := NoWrapRegion(op, r, flag).Contains(x); inside && wraps > 0 || single && !inside && wraps == 0 {
				t.Fatalf("no-wrap region of %v %v (flag %v) is wrong at %v", op, r, flag, x)
			}
			if op == ir.OpShl {
				continue
			}
			if o := Of(x).Overflow(op, flag == ir.NSW, r); o == NeverOverflows && wraps > 0 ||
				o.Always() && r.HasMoreThan(uint64(wraps)) {
				t.Fatalf("overflow of %v %v %v is not %v", x, op, r, o)
			}
		}
	}
}
