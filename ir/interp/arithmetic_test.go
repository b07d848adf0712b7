package interp_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/interp"
)

func parse(t *testing.T, text string) *ir.Module {
	t.Helper()
	m, err := asm.Parse("test.ll", []byte(text), asm.Options{Verify: true})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// operation is code that computes %r from %x, %y and %z. All have the type $T, and the integer type $I is as wide.
type operation struct {
	code, typ string
	width     int
}

func operations() (list []operation) {
	calls := func(args string, names ...string) (code []string) {
		for _, name := range names {
			code = append(code, "%r = call $T @llvm."+name+"("+args+")")
		}
		return code
	}
	binary := func(names ...string) (code []string) {
		for _, name := range names {
			code = append(code, "%r = "+name+" $T %x, %y")
		}
		return code
	}
	add := func(typ string, width int, groups ...[]string) {
		for _, group := range groups {
			for _, code := range group {
				list = append(list, operation{code, typ, width})
			}
		}
	}
	for _, width := range []int{3, 16, 37, 64, 128} {
		add(fmt.Sprint("i", width), width,
			binary("add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr"),
			calls("$T %x", "ctpop", "bitreverse"), calls("$T %x, i1 false", "ctlz", "cttz", "abs"),
			calls("$T %x, $T %y, $T %z", "fshl", "fshr"),
			calls("$T %x, $T %y", "smin", "umax", "scmp"),
			calls("$T %x, $T %y", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat", "sshl.sat", "ushl.sat"),
			[]string{"%o = call {$T, i1} @llvm.smul.with.overflow($T %x, $T %y)\n" +
				"%b = extractvalue {$T, i1} %o, 1\n%r = zext i1 %b to $T"},
			[]string{"%f = sitofp $T %x to float\n%r = call $T @llvm.fptoui.sat(float %f)"})
	}
	for i, typ := range []string{"half", "float", "double", "fp128"} {
		add(typ, 16<<i, binary("fadd", "fsub", "fmul", "fdiv"),
			calls("$T %x", "fabs"), calls("$T %x, $T %y", "copysign"),
			[]string{"%c = fcmp ule $T %x, %y\n%r = select i1 %c, $T %x, $T %z"},
			[]string{"%n = fptosi $T %x to i32\n%r = sitofp i32 %n to $T"})
		if typ == "float" || typ == "double" {
			add(typ, 16<<i, binary("frem"), calls("$T %x", "sqrt", "floor", "ceil", "round", "roundeven"),
				calls("$T %x, $T %y", "minimum", "maximumnum"),
				calls("$T %x, $T %y, $T %z", "fma"), []string{"%h = fptrunc $T %x to half\n%r = fpext half %h to $T"})
		}
	}
	return list
}

// function returns the operation as a function on i128. A NaN becomes 1, as its bits are not specified.
func (o operation) function(name string) string {
	text := "define i128 @" + name + "(i128 %x.wide, i128 %y.wide, i128 %z.wide) {\n"
	narrow, widen := "trunc", "zext"
	if o.width == 128 {
		narrow, widen = "bitcast", "bitcast"
	}
	for _, v := range []string{"%x", "%y", "%z"} {
		text += fmt.Sprintf("%[1]s.bits = %[2]s i128 %[1]s.wide to $I\n%[1]s = bitcast $I %[1]s.bits to $T\n",
			v, narrow)
	}
	isNaN := "fcmp uno $T %r, %r"
	if o.typ[0] == 'i' {
		isNaN = "icmp ne $T %r, %r"
	}
	text += o.code + "\n%nan = " + isNaN + "\n%bits = bitcast $T %r to $I\n%plain = select i1 %nan, $I 1, $I %bits\n"
	text += "%wide = " + widen + " $I %plain to i128\nret i128 %wide\n}\n"
	return strings.NewReplacer("$T", o.typ, "$I", fmt.Sprint("i", o.width)).Replace(text)
}

func operand(r *rand.Rand, width int) apint.Int {
	noise := apint.New(128, r.Uint64()).Shl(64).Or(apint.New(128, r.Uint64())).Trunc(width)
	choices := [...]apint.Int{
		noise, noise.LShr(r.IntN(width)), apint.NewSigned(width, r.Int64N(9)-3), apint.SignedMin(width),
		apint.LowBits(width, r.IntN(width)).Shl(r.IntN(width)), noise.LShr(6).Or(apint.OneBit(width, width-2)),
	}
	return choices[r.IntN(len(choices))].ZExt(128)
}

// sample is a call of an operation whose result is defined.
type sample struct {
	function *ir.Function
	code     string
	args     []apint.Int
	result   apint.Int
}

func samples(t *testing.T) (module string, list []sample) {
	all := operations()
	for i, o := range all {
		module += o.function(fmt.Sprint("op", i))
	}
	m, r := parse(t, module), rand.New(rand.NewPCG(1, 2))
	machine := interp.New(m, interp.Options{})
	for i, f := range m.Definitions() {
		before := len(list)
		for range 40 {
			x, y, z := operand(r, all[i].width), operand(r, all[i].width), operand(r, all[i].width)
			v, err := machine.Call(t.Context(), f, interp.Int(x), interp.Int(y), interp.Int(z))
			if err == nil && v.IsDefined() {
				list = append(list, sample{f, all[i].typ + ": " + all[i].code, []apint.Int{x, y, z}, v.Bits()})
			}
		}
		if len(list) == before {
			t.Errorf("%v never has a defined result", all[i])
		}
	}
	return module, list
}

func TestArithmeticAgreesWithLLI(t *testing.T) {
	if _, err := exec.LookPath("lli-22"); err != nil {
		t.Skip("lli-22 is not installed")
	}
	module, list := samples(t)
	var rows []string
	for _, s := range list {
		rows = append(rows, fmt.Sprintf("%%row { ptr @%s, i128 %v, i128 %v, i128 %v }",
			s.function.Name(), s.args[0], s.args[1], s.args[2]))
	}
	lli := exec.CommandContext(t.Context(), "lli-22", "-O0")
	lli.Stdin = strings.NewReader(module + fmt.Sprintf(tableDriver, len(rows), strings.Join(rows, ", ")))
	printed, err := lli.Output()
	lines := strings.Fields(string(printed))
	if err != nil || len(lines) != len(list) {
		t.Fatalf("lli printed %d of %d results: %v", len(lines), len(list), err)
	}
	for i, s := range list {
		if want, _ := new(big.Int).SetString(lines[i], 16); want.Cmp(s.result.Big()) != 0 {
			t.Errorf("%s of %x, %x, %x is %x, but lli says %x",
				s.code, s.args[0].Big(), s.args[1].Big(), s.args[2].Big(), s.result.Big(), want)
		}
	}
}

const tableDriver = `
%%row = type { ptr, i128, i128, i128 }
@rows = constant [%[1]d x %%row] [%[2]s]
@format = constant [15 x i8] c"%%llx%%016llx\0A\00\00\00"
declare i32 @printf(ptr, ...)
define i32 @main() {
entry:
  br label %%loop
loop:
  %%i = phi i64 [ 0, %%entry ], [ %%next, %%loop ]
  %%at = getelementptr %%row, ptr @rows, i64 %%i
  %%row = load %%row, ptr %%at
  %%f = extractvalue %%row %%row, 0
  %%x = extractvalue %%row %%row, 1
  %%y = extractvalue %%row %%row, 2
  %%z = extractvalue %%row %%row, 3
  %%r = call i128 %%f(i128 %%x, i128 %%y, i128 %%z)
  %%top = lshr i128 %%r, 64
  %%high = trunc i128 %%top to i64
  %%low = trunc i128 %%r to i64
  call i32 (ptr, ...) @printf(ptr @format, i64 %%high, i64 %%low)
  %%next = add i64 %%i, 1
  %%more = icmp ult i64 %%next, %[1]d
  br i1 %%more, label %%loop, label %%done
done:
  ret i32 0
}
`

func TestFolderAgreesWithInterpreter(t *testing.T) {
	_, list := samples(t)
	folded := 0
	for _, s := range list {
		known := map[ir.Value]ir.Constant{}
		for i, arg := range s.function.Args() {
			known[arg] = ir.IntOf(arg.Type(), s.args[i])
		}
		for in := range s.function.Instrs {
			var operands []ir.Constant
			for _, v := range in.Operands {
				if c, ok := v.(ir.Constant); ok {
					operands = append(operands, c)
				} else if known[v] != nil {
					operands = append(operands, known[v])
				}
			}
			if len(operands) < in.NumOperands() {
				break
			}
			if known[in] = fold.WithOperands(in, operands); in.Is(ir.OpRet) {
				if folded++; operands[0] != ir.IntOf(operands[0].Type(), s.result) {
					t.Errorf("%s of %v does not fold to %v", s.code, s.args, s.result)
				}
			}
		}
	}
	if folded < len(list)*99/100 {
		t.Errorf("only %d of %d samples fold", folded, len(list))
	}
}
