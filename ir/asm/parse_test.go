package asm_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir/asm"
)

func mustReprint(t *testing.T, src string) string {
	t.Helper()
	text, err := reprint(src)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// wantError takes the line, the column and the start of the message.
func wantError(t *testing.T, src, want string) {
	t.Helper()
	_, err := reprint(src)
	var located *asm.Error
	if !errors.As(err, &located) {
		t.Fatalf("got %v, want an error at %s", err, want)
	}
	if got := fmt.Sprintf("%d:%d %s", located.Line, located.Column, located.Message); !strings.HasPrefix(got, want) {
		t.Errorf("in %.200q\n got %s\nwant %s", src, got, want)
	}
}

func TestErrorsOutsideFunctions(t *testing.T) {
	for _, c := range [][2]string{
		{"hello", "1:1 expected top-level entity"},
		{"@g = global i8 0\n\u00a0", `2:1 unexpected character '\u00a0'`},
		{`@g = global [1 x i8] c"`, "1:23 end of file in string"},
		{"/* open", "1:1 unterminated comment"},
		{"^0 = module: ()", "1:1 ThinLTO summaries are not supported"},
		{"@g = global i8 0\ntarget triple = \"\"", "2:1 'target' must come before"},
		{`target datalayout = "q"`, "1:8 data layout entry"},
		{"@g = global i8 0\n@g = global i8 0", "2:1 redefinition of global '@g'"},
		{"@2 = global i8 0\n@1 = global i8 0", "2:1 global expected to be numbered '@3' or greater"},
		{"@g = global ptr @h", "1:17 use of undefined value '@h'"},
		{"@g = global ptr addrspace(1) @g", "1:30 constant has type 'ptr' but expected 'ptr addrspace(1)'"},
		{"@g = global i8 0, comdat", "1:19 use of undefined comdat '$g'"},
		{"@g = global i8 0, align 3", "1:25 alignment is not a power of two"},
		{"@g = global float 0.1", "1:19 floating point constant invalid for type"},
		{"@g = global [2 x i8] [i8 0]", "1:22 too few elements"},
		{"@g = global i8 mul (i8 1, i8 2)", "1:16 mul constexprs are no longer supported"},
		{"@g = external global %t", "1:22 use of undefined type '%t'"},
		{"%a = type { %b }\n%b = type { [1 x %a] }", "1:1 identified structure type 'a' is recursive"},
		{"declare void @f(i0)", "1:17 bitwidth for integer type out of range"},
		{"declare void @f(<0 x i8>)", "1:18 zero element vector"},
		{"declare void @f(i8 noreturn)", "1:20 this attribute does not apply to parameters"},
		{"declare internal void @f()", "1:9 invalid linkage for function declaration"},
		{"define void @f() {\n  ret void\n", "1:18 this '{' is never closed"},
		{"declare void @f()\n@g = global ptr blockaddress(@f, %b)",
			"2:34 cannot refer to a block inside a declaration"},
		{"!0 = !{!1}", "1:8 use of undefined metadata '!1'"},
		{"!0 = !{}\n!0 = !{}", "2:1 metadata id is already used"},
		{"!0 = !DILocation(line: 1)", "1:25 missing required field 'scope'"},
		{"!0 = !DIBasicType(size: 1, size: 2)", "1:28 field 'size' cannot be specified more than once"},
		{"!0 = !DIBasicType(colour: 1)", "1:19 invalid field 'colour'"},
		{"@g = global i8 0 /", "1:18 unexpected character"},
		{"$0 = comdat any", "1:1 a comdat's name"},
		{"@4294967295 = global i8 0", "1:1 invalid value number"},
		{`@"\00" = global i8 0`, "1:1 NUL character"},
		{"@g = global i8 +1", "1:16 malformed number"},
		{"@g = global half 0xK0", "1:18 floating point constant does not have type"},
		{"@g = global [1 x i8] [i16 0]", "1:23 element has type 'i16'"},
		{"@g = global [1 x i8] { i8 0 }", "1:22 this constant cannot have type"},
		{"@g = global {} { i8 0 }", "1:18 too many elements"},
		{"@g = global void* null", "1:17 pointers to void"},
		{`@g = global ptr addrspace("X") null`, "1:27 invalid symbolic addrspace"},
		{"@g = global ptr addrspace(16777216) null", "1:27 expected 24-bit integer"},
		{"$c = comdat any\n$c = comdat any", "2:1 redefinition of comdat '$c'"},
		{"declare void @f(i8 %a, i8 %a)", "1:27 redefinition of argument '%a'"},
		{"define common void @f() { ret void }", "1:8 invalid function linkage"},
		{`declare void @f() allockind("new")`, "1:29 unknown allockind"},
		{"!0 = !DILocation(scope: null)", "1:25 'scope' cannot be null"},
		{"!0 = !DIBasicType(encoding: DW_ATE_guess)", "1:29 'DW_ATE_guess' is not a valid value"},
		{"!0 = !DIAssignID()", "1:6 missing 'distinct'"},
	} {
		wantError(t, c[0], c[1])
	}
}

func TestErrorsInsideFunctions(t *testing.T) {
	for _, c := range [][2]string{
		{"%x = add i8 %missing, 1", "2:13 use of undefined value '%missing'"},
		{"br label %nowhere", "2:10 use of undefined value '%nowhere'"},
		{"%x = add i16 %a, 1", "2:14 '%a' defined with type 'i8' but expected 'i16'"},
		{"%x = add i8 %y, 1\n%y = add i16 1, 1", "3:1 instruction forward referenced with type 'i8'"},
		{"%a = add i8 1, 1", "2:1 multiple definition of local value named 'a'"},
		{"%0 = add i8 1, 1", "2:1 instruction expected to be numbered '%1' or greater"},
		{"br label %b\nb: br label %b\nb:", "4:1 redefinition of label '%b'"},
		{"%x = store i8 0, ptr %p", "2:1 instructions returning void cannot have a name"},
		{"%x = fadd i8 %a, %a", "2:11 invalid operand type"},
		{"%x = zext i8 %a to i8", "2:11 invalid cast opcode"},
		{"%x = select nnan i1 true, i8 0, i8 1", "2:6 fast-math-flags specified for select"},
		{"%x = getelementptr { i8 }, ptr %p, i32 0, i32 1", "2:28 invalid getelementptr indices"},
		{"%x = load atomic i8, ptr %p release, align 1", "2:18 atomic load cannot use release ordering"},
		{"switch i8 %a, label %b [ i8 1, label %b i8 1, label %b ]", "2:41 duplicate case value"},
		{"load i8, i8 %a", "2:10 load operand must be a pointer"},
		{"fence monotonic", "2:7 fence cannot be monotonic"},
		{"atomicrmw fadd ptr %p, i8 1 monotonic", "2:24 atomicrmw fadd operand must be a floating"},
		{"icmp oeq i8 %a, %a", "2:6 expected icmp predicate"},
		{"call void (i16) %p(i8 %a)", "2:6 argument 1 is not of expected type"},
		{"landingpad i8 filter ptr null", "2:15 'filter' clause has an invalid type"},
		{"store [1 x i8] [i8 %a], ptr %p", "2:20 invalid use of function-local name"},
		{"store %missing poison, ptr %p", "2:7 use of undefined type '%missing'"},
		{"ret i8 0", "2:5 value doesn't match function result type 'void'"},
		{"call void @llvm.made.up()", "2:11 unknown intrinsic 'llvm.made.up'"},
		{"call void @llvm.ctpop(i8 1)", "2:11 invalid intrinsic signature"},
		{`call void asm "", "r"()`, "2:11 number of input constraints"},
		{"%x = add i8 %y, 1\n%y = add i8 1, 1", "2:1 a definition does not dominate its use"},
	} {
		wantError(t, "define void @f(i8 %a, ptr %p) {\n"+c[0]+"\nret void\n}", c[1])
	}
}

func TestErrorShowsTheLine(t *testing.T) {
	_, err := reprint("; first\r\n\t@\"é\" = global i8 x\r\n")
	const want = "test.ll:2:20: error: expected a constant\n @\"é\" = global i8 x\n                  ^"
	if err == nil || err.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	const clean = "; a comment with { and \"\ndefine i8 @f(i8 %x) { ; }\nentry:\n  ret i8 %x\n}\n"
	want := mustReprint(t, clean)
	for name, saved := range map[string]string{
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":              "\uFEFF" + clean,
		"tabs":             strings.ReplaceAll(clean, " ", "\t"),
		"trailing blanks":  strings.ReplaceAll(clean, "\n", "  \n"),
		"no final newline": strings.TrimSpace(clean),
		"non-ASCII":        strings.ReplaceAll(clean, "comment", "примечание \xff"),
		"block comment":    strings.ReplaceAll(clean, "entry:", "/*\n} */ entry:"),
	} {
		if got := mustReprint(t, saved); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
	wantError(t, "\xFF\xFE;\x00", "1:1 this file is encoded as UTF-16")
	wantError(t, "\x00;\x00 ", "1:1 this file is encoded as UTF-16")
	wantError(t, "BC\xC0\xDE", "1:1 this is LLVM bitcode")
}

func TestLimits(t *testing.T) {
	const million = 1_000_000
	nested := func(open, middle, closer string) string {
		return strings.Repeat(open, million) + middle + strings.Repeat(closer, million)
	}
	var chain strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&chain, "%%t%d = type { %%t%d }\n", i, i+1)
	}
	for _, src := range []string{
		"@g = external global " + nested("[1 x ", "i8", "]"),
		"@g = external global " + nested("<{", "", "}>"),
		"declare void @f(" + nested("i8 (", "", ")*") + ")",
		"@g = global i8 " + nested("add (i8 1, i8 ", "1", ")"),
		"!0 = " + nested("!{", "", "}"),
		chain.String() + "%t2000 = type {}",
		"@g = global i8 " + strings.Repeat("9", million),
		"define void @f() { shufflevector <1 x i8> poison, <1 x i8> poison, " +
			"<4294967295 x i32> zeroinitializer\nret void }",
		"@g = global <4294967295 x i8> add (<4294967295 x i8> splat (i8 1), <4294967295 x i8> splat (i8 1))",
	} {
		_, err := reprint(src)
		if err == nil || !strings.Contains(err.Error(), "than the limit") || len(err.Error()) > 1000 {
			t.Errorf("%.60s: got %.200v, want a short error that names the limit", src, err)
		}
	}
}

func TestLargeNumbersAndLongChainsAreCheap(t *testing.T) {
	const links = 50_000
	var src strings.Builder
	src.WriteString("define i8 @4000000000(i8 %4000000000) { ret i8 %4000000000 }\n")
	src.WriteString("!n = !{!0, !4000000000}\n!4000000000 = !{i8 1}\n")
	for i := range links {
		fmt.Fprintf(&src, "!%d = !{!%d}\n", i, i+1)
	}
	fmt.Fprintf(&src, "!%d = !{}\n", links)
	if got := strings.Count(mustReprint(t, src.String()), " = !{"); got != links+3 {
		t.Errorf("got %d nodes, want %d", got, links+3)
	}
}

func TestConcurrentReadingChangesNothing(t *testing.T) {
	var text strings.Builder
	for i := range 8000 {
		fmt.Fprintf(&text, "define i%[1]d @f%[2]d(i%[1]d %%x) {\n"+
			"  %%y = call i%[1]d @llvm.ctpop(i%[1]d %%x), !k%[3]d !{i32 %[2]d}, !k%[4]d !{}\n  ret i%[1]d %%y\n}\n",
			1+i%90, i, (8000-i)/100, i%7)
	}
	src := text.String()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := mustReprint(t, src)
	runtime.GOMAXPROCS(4)
	if mustReprint(t, src) != want {
		t.Error("the module differs when its bodies are read concurrently")
	}
	wantError(t, strings.ReplaceAll(src, "ret i90 %y", "ret i90 %z"), "359:11 use of undefined value '%z'")
}

func TestOptions(t *testing.T) {
	const src = "target triple = \"i686-linux\"\ndefine void @f() { alloca i64\nret void }"
	for _, c := range []struct {
		opts                 asm.Options
		triple, layoutPrefix string
		align                int64
	}{
		{asm.Options{}, "i686-linux", "e-m:e-p:32:32", 8},
		{asm.Options{Triple: "msp430-none-elf"}, "msp430-unknown-none-elf", "e-m:e-p:16:16", 2},
		{asm.Options{DataLayout: "E-i64:128"}, "i686-linux", "E-i64:128", 16},
	} {
		m, err := asm.Parse("test.ll", []byte(src), c.opts)
		if err != nil {
			t.Fatal(err)
		}
		align := m.Function("f").Entry().First().Align()
		if m.Triple() != c.triple || !strings.HasPrefix(m.Layout().String(), c.layoutPrefix) || align != c.align {
			t.Errorf("%+v: got %s, %s and alignment %d", c.opts, m.Triple(), m.Layout(), align)
		}
	}
}

// largeGraph has numbered nodes enough for several goroutines. They refer to far-away ones and repeat each other, and
// the one type is defined at both ends.
func largeGraph() string {
	const nodes = 20_000
	var text strings.Builder
	for i := range nodes {
		fmt.Fprintf(&text, "!%d = !{!%d, !\"a string of some length\", !{i32 %d}}\n", i, (i*7+1)%(nodes+2), i%100)
		if i == 0 || i == nodes-1 {
			fmt.Fprintf(&text, "!%d = !DICompositeType(tag: DW_TAG_union_type, line: %d, identifier: \"u\")\n",
				nodes+min(i, 1), i+1)
		}
		fmt.Fprintf(&text, "!all = !{!%d}\n", i)
	}
	return text.String()
}

func TestNodesAreTheSameOnAnyNumberOfProcessors(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := mustReprint(t, largeGraph())
	if strings.Count(want, "DICompositeType") != 1 || !strings.Contains(want, "line: 1,") {
		t.Error("the first definition of the type is not the only one")
	}
	if runtime.GOMAXPROCS(4); mustReprint(t, largeGraph()) != want {
		t.Error("four processors give another text than one")
	}
}

func TestTheSourceIsCopiedUnlessItIsShared(t *testing.T) {
	for _, shared := range []bool{false, true} {
		src := []byte("@a = global i8 0")
		m, err := asm.Parse("test.ll", src, asm.Options{ShareSource: shared})
		if err != nil {
			t.Fatal(err)
		}
		if src[1] = 'b'; (m.Variables()[0].Name() == "b") != shared {
			t.Errorf("with ShareSource %v the name is now %s", shared, m.Variables()[0].Name())
		}
	}
}
