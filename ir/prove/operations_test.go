package prove_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/interp"
	"github.com/lithe/lithe/ir/prove"
)

// operation is code that computes %r, of the type result, from %x, %y and %z, of the type operand.
// In the code and in result, $T stands for the operands' type.
type operation struct{ operand, result, code string }

// forms returns the code for each name, which takes the place of $N.
func forms(result, code, names string) (list []operation) {
	for name := range strings.SplitSeq(names, ",") {
		list = append(list, operation{result: result, code: "%r = " + strings.ReplaceAll(code, "$N", name)})
	}
	return list
}

func calls(result, args, names string) []operation {
	return forms(result, "call "+result+" @llvm.$N("+args+")", names)
}

const x, xy, xyz = "$T %x", "$T %x, $T %y", "$T %x, $T %y, $T %z"

// families lists the operations, and the types to try each group at.
var families = []struct {
	types      string
	operations [][]operation
}{
	{"i1,i5,i16,i67,<2 x i8>", [][]operation{
		forms("$T", "$N $T %x, %y", "add,add nsw,add nuw,sub,sub nsw,sub nuw,mul,mul nsw,mul nuw"),
		forms("$T", "$N $T %x, %y", "and,or,or disjoint,xor"),
		forms("$T", "$N $T %x, %y", "udiv,udiv exact,sdiv,sdiv exact,urem,srem"),
		forms("$T", "$N $T %x, %y", "shl,shl nsw,shl nuw,lshr,lshr exact,ashr,ashr exact"),
		calls("$T", x, "ctpop,bitreverse"),
		calls("$T", x+", i1 false", "ctlz,cttz,abs"), calls("$T", x+", i1 true", "ctlz,cttz,abs"),
		calls("$T", xy, "smin,smax,umin,umax,sadd.sat,uadd.sat,ssub.sat,usub.sat,sshl.sat,ushl.sat"),
		calls("$T", xyz, "fshl,fshr"),
	}},
	{"i5,i16,i67", [][]operation{
		forms("$T", "$N $T %x, 4", "mul nsw,shl nsw,shl nuw,lshr,ashr,udiv,urem,sdiv"),
		forms("$T", "$N $T %x, -3", "mul nsw,mul nuw,udiv,srem"),
		forms("i1", "icmp $N $T %x, %y", "eq,ne,ult,ule,ugt,uge,slt,sle,sgt,sge,samesign ult"),
		forms("i3", "$N $T %x to i3", "trunc,trunc nuw,trunc nsw"),
		forms("i80", "$N $T %x to i80", "zext,zext nneg,sext"),
		forms("half", "$N $T %x to half", "sitofp,uitofp,uitofp nneg"),
		calls("i2", xy, "scmp,ucmp"),
		calls("{$T, i1}", xy, "sadd.with.overflow,ssub.with.overflow,smul.with.overflow"),
		calls("{$T, i1}", xy, "uadd.with.overflow,usub.with.overflow,umul.with.overflow"),
	}},
	{"i16,i48", [][]operation{calls("$T", x, "bswap")}},
	{"<4 x i2>", [][]operation{
		calls("i2", x, "vector.reduce.add,vector.reduce.mul,vector.reduce.and,vector.reduce.or,vector.reduce.xor"),
		calls("i2", x, "vector.reduce.smin,vector.reduce.smax,vector.reduce.umin,vector.reduce.umax"),
		calls("<8 x i2>", xy, "vector.interleave2"), calls("<2 x i2>", x+", i64 2", "vector.extract"),
		forms("<2 x i4>", "$N $T %x to <2 x i4>", "bitcast"), forms("<8 x i1>", "$N $T %x to <8 x i1>", "bitcast"),
		forms("<3 x i2>", "$N $T %x, $T %y, <3 x i32> <i32 5, i32 poison, i32 2>", "shufflevector"),
	}},
	{"half,bfloat,float", [][]operation{
		forms("$T", "$N $T %x, %y", "fadd,fsub,fmul,fdiv,fadd nnan,fmul ninf"),
		forms("$T", "$N $T %x", "fneg,fneg ninf"),
		forms("i1", "fcmp $N $T %x, %y", "oeq,one,olt,ole,ogt,oge,ord,ueq,une,ult,ule,ugt,uge,uno,nnan olt"),
		forms("i9", "$N $T %x to i9", "fptosi,fptoui"), calls("i9", x, "fptosi.sat,fptoui.sat"),
		forms("double", "$N $T %x to double", "fpext"),
		calls("$T", x, "fabs,sqrt,floor,ceil,trunc,round,roundeven,rint"),
		calls("$T", xy, "copysign,minimum,maximum,minimumnum,maximumnum"), calls("$T", xyz, "fma"),
		forms("$T", "call $T @llvm.ldexp($T %x, i32 $N)", "-140,-12,3,300"),
		forms("i1", "call i1 @llvm.is.fpclass($T %x, i32 $N)", "1,3,48,204,264,960"),
	}},
	{"double,fp128", [][]operation{
		forms("$T", "$N $T %x, %y", "fadd"), forms("float", "$N $T %x to float", "fptrunc"), calls("$T", x, "round"),
	}},
	{"<3 x half>", [][]operation{
		calls("half", x, "vector.reduce.fminimum,vector.reduce.fmaximum"),
		calls("half", "half 1.0, "+x, "vector.reduce.fadd,vector.reduce.fmul"),
	}},
}

// rows is how many sets of operands one query covers.
const rows = 16

// The interpreter computes an operation on a table of operands. The prover must then show that the operation and the
// table of results refine each other, so both agree on each value, on poison and on undefined behaviour.
// The row is an argument, which keeps the operands from being constants: the circuits are tested, not the folder.
func TestEachOperationMeansWhatTheInterpreterComputes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, family := range families {
		for operand := range strings.SplitSeq(family.types, ",") {
			for _, group := range family.operations {
				for _, op := range group {
					op.operand = operand
					op.check(t, random)
				}
			}
		}
	}
}

func (op operation) check(t *testing.T, random *rand.Rand) {
	spell := strings.NewReplacer("$T", op.operand).Replace
	op.code, op.result = spell(op.code), spell(op.result)
	operandType := parse(t, "declare "+op.operand+" @f()").Function("f").ReturnType()
	var body string
	for _, name := range []string{"x", "y", "z"} {
		body += table(name, op.operand, func(int) ir.Constant { return draw(random, operandType) })
	}
	source := op.function("computed", body+op.code+"\n")
	results, isUndefined := interpret(t, parse(t, source).Function("computed"))
	var guards string
	for row := range rows {
		if isUndefined[row] {
			guards += fmt.Sprintf("%%ok%d = icmp ne i4 %%row, %[1]d\ncall void @llvm.assume(i1 %%ok%[1]d)\n", row)
		}
	}
	// The interpreter shows one of the NaNs that the operation may give, so the table cannot demand it.
	source += op.function("listed", guards+table("r", op.result, func(row int) ir.Constant { return results[row] }))
	allowed := func(row int) ir.Constant { return anyNaN(results[row]) }
	source += op.function("open", guards+table("r", op.result, allowed))
	m := parse(t, source)
	for _, pair := range [][2]string{{"computed", "listed"}, {"open", "computed"}} {
		r := prove.Functions(t.Context(), m.Function(pair[0]), m.Function(pair[1]), proofOnly)
		if r.Verdict != prove.Proved {
			t.Errorf("%s\nfrom @%s to @%s it is %v: %s\n%v",
				op.code, pair[0], pair[1], r.Verdict, r.Reason, r.Counterexample)
		}
	}
}

func (op operation) function(name, body string) string {
	return fmt.Sprintf("define %s @%s(i4 noundef %%row) {\n%sret %[1]s %%r\n}\n", op.result, name, body)
}

// table returns code that gives a value the entry for %row.
func table(name, typ string, entry func(row int) ir.Constant) (code string) {
	chosen := "poison"
	for row := range rows {
		c := entry(row)
		text, next := asm.NewPrinter(ir.NewModule("")).Operand(c), fmt.Sprintf("%%%s.%d", name, row)
		if row == rows-1 {
			next = "%" + name
		}
		code += fmt.Sprintf("%%%s.is%d = icmp eq i4 %%row, %[2]d\n", name, row)
		code += fmt.Sprintf("%s = select i1 %%%s.is%d, %s %s, %[4]s %[6]s\n", next, name, row, typ, text, chosen)
		chosen = next
	}
	return code
}

func interpret(t *testing.T, f *ir.Function) (results [rows]ir.Constant, isUndefined [rows]bool) {
	for row := range rows {
		v, err := interp.New(f.Module(), interp.Options{}).Call(t.Context(), f, interp.Int(apint.New(4, uint64(row))))
		var stop *interp.Stop
		switch {
		case err == nil:
			results[row] = constantOf(v, f.ReturnType())
		case errors.As(err, &stop) && stop.Cause == interp.Undefined:
			results[row], isUndefined[row] = ir.Poison(f.ReturnType()), true
		default:
			t.Fatal(err)
		}
	}
	return results, isUndefined
}

func aggregate(t *ir.Type, element func(i int) ir.Constant) ir.Constant {
	elems := make([]ir.Constant, t.Len())
	for i := range elems {
		elems[i] = element(i)
	}
	return ir.Aggregate(t, elems...)
}

func constantOf(v interp.Value, t *ir.Type) ir.Constant {
	switch {
	case v.Elems() != nil:
		return aggregate(t, func(i int) ir.Constant { return constantOf(v.Elems()[i], t.At(i)) })
	case v.IsPoison():
		return ir.Poison(t)
	case t.IsFloat():
		return ir.FloatOf(t, apfloat.FromBits(t.Format(), v.Bits()))
	}
	return ir.IntOf(t, v.Bits())
}

func anyNaN(c ir.Constant) ir.Constant {
	if number, ok := c.(*ir.ConstFloat); ok && number.Value().IsNaN() {
		return ir.Undef(c.Type())
	}
	return c
}

// draw returns a constant that is likely to be a corner case.
func draw(random *rand.Rand, t *ir.Type) ir.Constant {
	switch {
	case t.IsVector():
		return aggregate(t, func(int) ir.Constant { return draw(random, t.Elem()) })
	case random.IntN(24) == 0:
		return ir.Poison(t)
	case t.IsFloat():
		return ir.FloatOf(t, drawFloat(random, t.Format()).WithSign(random.IntN(2) == 0))
	}
	return ir.IntOf(t, drawInteger(random, t.Bits()))
}

func drawInteger(random *rand.Rand, width int) apint.Int {
	near := apint.NewSigned(width, random.Int64N(3)-1)
	choices := []apint.Int{
		near, apint.SignedMin(width).Add(near), apint.New(width, random.Uint64N(uint64(width)+1)),
		apint.OneBit(width, random.IntN(width)).Add(near), apint.New(64, random.Uint64()).Splat(width),
	}
	return choices[random.IntN(len(choices))]
}

func drawFloat(random *rand.Rand, f apfloat.Format) apfloat.Float {
	choices := []apfloat.Float{
		apfloat.Zero(f, false), apfloat.Inf(f, false), apfloat.NaN(f), apfloat.Largest(f, false),
		apfloat.Smallest(f, false), apfloat.SmallestNormal(f, false),
		apfloat.FromBits(f, drawInteger(random, f.Bits())),
	}
	for range 3 {
		tie := float64(random.IntN(1040)) / 2
		choices = append(choices, apfloat.FromFloat64(f, tie),
			apfloat.FromFloat64(f, math.Ldexp(random.Float64(), random.IntN(24)-12)))
	}
	return choices[random.IntN(len(choices))]
}
