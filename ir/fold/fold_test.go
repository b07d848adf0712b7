package fold_test

import (
	"fmt"
	"testing"

	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/fold"
)

const globals = `
@pair = constant { i8, i32, ptr } { i8 1, i32 u0x11223344, ptr @counter }
@text = constant [4 x i8] c"abcd"
@counter = global [4 x i32] zeroinitializer, align 16
@replaceable = weak constant i32 7
@maybe = extern_weak global i32
declare double @log(double)
declare float @powf(float, float)
declare double @cos(float)
`

const unfolded = "nothing"

func check(t *testing.T, layout, attrs string, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		text := fmt.Sprintf("target datalayout = %q%sdefine void @f() %s {\n%s\nret void\n}", layout,
			globals, attrs, c[0])
		m, err := asm.Parse("test.ll", []byte(text), asm.Options{Verify: true})
		if err != nil {
			t.Fatal(err)
		}
		got := unfolded
		if folded := fold.Instr(m.Function("f").Entry().First()); folded != nil {
			got = asm.NewPrinter(m).Operand(folded)
		}
		if got != c[1] {
			t.Errorf("%s folds to %s, want %s", c[0], got, c[1])
		}
	}
}

func TestUndefAndPoison(t *testing.T) {
	check(t, "", "", [][2]string{
		{"sdiv i8 -128, -1", "poison"}, {"shl i8 1, 8", "poison"}, {"udiv i8 5, undef", "poison"},
		{"fptoui float -1.0 to i8", "poison"},
		{"mul i8 undef, 3", "undef"}, {"mul i8 undef, 2", "0"}, {"or i8 undef, 2", "-1"}, {"zext i8 undef to i16", "0"},
		{"fadd float undef, 1.0", "0x7FF8000000000000"}, {"icmp ult i8 undef, 0", "false"},
		{"add <2 x i8> <i8 1, i8 poison>, splat (i8 2)", "<i8 3, i8 poison>"},
		{"select <2 x i1> <i1 true, i1 false>, <2 x i8> <i8 1, i8 poison>, <2 x i8> <i8 poison, i8 2>", "<i8 1, i8 2>"},
		{"freeze <2 x i8> <i8 1, i8 undef>", unfolded}, {"extractelement <2 x i8> splat (i8 1), i8 2", "poison"},
		{"call i8 @llvm.umax(i8 undef, i8 3)", "-1"}, {"call i8 @llvm.ctlz(i8 0, i1 true)", "poison"},
	})
}

func TestAddresses(t *testing.T) {
	check(t, "", "", [][2]string{
		{
			"getelementptr [4 x i32], ptr @counter, i64 0, i64 3",
			"getelementptr inbounds nuw (i8, ptr @counter, i64 12)",
		},
		{"getelementptr i32, ptr @counter, i64 5", "getelementptr (i8, ptr @counter, i64 20)"},
		{"ptrtoint ptr getelementptr (i16, ptr null, i64 3) to i32", "6"},
		{"sub i64 ptrtoint (ptr getelementptr (i32, ptr @counter, i64 2) to i64), ptrtoint (ptr @counter to i64)", "8"},
		{"and i64 ptrtoint (ptr @counter to i64), 15", "0"}, {"and i64 ptrtoint (ptr @counter to i64), 16", unfolded},
		{"icmp eq ptr @counter, null", "false"}, {"icmp eq ptr @maybe, null", unfolded},
		{"icmp eq ptr @counter, @text", "false"},
		{"icmp eq ptr getelementptr inbounds (i8, ptr @text, i64 4), @counter", unfolded},
		{"icmp ult ptr @counter, @text", unfolded},
		{"inttoptr i32 ptrtoint (ptr @text to i32) to ptr", "inttoptr (i32 ptrtoint (ptr @text to i32) to ptr)"},
	})
}

func TestLoadsAndByteOrder(t *testing.T) {
	check(t, "e", "", [][2]string{
		{"load ptr, ptr getelementptr (i8, ptr @pair, i64 8)", "@counter"},
		{"load i16, ptr getelementptr (i8, ptr @pair, i64 5)", "8755"},
		{"load i32, ptr getelementptr (i8, ptr @pair, i64 6)", unfolded},
		{"load i8, ptr getelementptr (i8, ptr @text, i64 4)", "poison"},
		{"load i32, ptr @counter", unfolded}, {"load i32, ptr @replaceable", unfolded},
		{"load volatile i8, ptr @text", unfolded},
		{"load i16, ptr @text", "25185"}, {"bitcast <2 x i8> <i8 1, i8 2> to i16", "513"},
	})
	check(t, "E", "", [][2]string{{"load i16, ptr @text", "24930"}, {"bitcast <2 x i8> <i8 1, i8 2> to i16", "258"}})
}

func TestCalls(t *testing.T) {
	check(t, "", "", [][2]string{
		{"call double @log(double 1.0)", "0.000000e+00"}, {"call float @powf(float 2.0, float 10.0)", "1.024000e+03"},
		{"call double @log(double 0.0)", unfolded}, {"call float @powf(float 2.0, float 200.0)", unfolded},
		{"call double @log(double 1.0) nobuiltin", unfolded}, {"call double @cos(float 0.0)", unfolded},
		{"call { i8, i1 } @llvm.sadd.with.overflow(i8 127, i8 1)", "{ i8 -128, i1 true }"},
		{"call i8 @llvm.vector.reduce.mul(<3 x i8> <i8 2, i8 3, i8 4>)", "24"},
		{
			"call <4 x i8> @llvm.vector.interleave2(<2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>)",
			"<i8 1, i8 3, i8 2, i8 4>",
		},
	})
}

func TestFloatEnvironment(t *testing.T) {
	const halved = "fmul double 0x8010000000000000, 0.5"
	check(t, "", "", [][2]string{{halved, "0x8008000000000000"}})
	check(t, "", `"denormal-fp-math"="preserve-sign"`, [][2]string{{halved, "-0.000000e+00"}})
	check(t, "", `"denormal-fp-math"="dynamic"`, [][2]string{{halved, unfolded}})
	divide := func(divisor, rounding, exceptions string) string {
		const call = `call half @llvm.experimental.constrained.fdiv(half 1.0, half %s, `
		return fmt.Sprintf(call+`metadata !"round.%s", metadata !"fpexcept.%s") strictfp`,
			divisor, rounding, exceptions)
	}
	check(t, "", "strictfp", [][2]string{
		{divide("3.0", "upward", "ignore"), "0xH3556"}, {divide("2.0", "dynamic", "strict"), "0xH3800"},
		{divide("3.0", "dynamic", "ignore"), unfolded}, {divide("3.0", "upward", "strict"), unfolded},
	})
}
