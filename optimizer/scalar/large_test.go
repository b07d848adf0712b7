package scalar_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/testscript/tool"
)

// size is past every limit at which a pass switches to its algorithm for large inputs.
const size = 150

// repeat writes a piece for each $i below size. $j is one more.
func repeat(piece string) string {
	var text strings.Builder
	for i := range size {
		text.WriteString(strings.NewReplacer("$i", fmt.Sprint(i), "$j", fmt.Sprint(i+1)).Replace(piece) + "\n")
	}
	return text.String()
}

func function(body string) string {
	return "define i32 @f(i32 %x, i8 %key) {\nentry:\n" + body + "\n}\n"
}

// The passes have other algorithms for shapes that are too long for a readable test. Each is run here, and checked by
// running the code.
func TestLargeShapes(t *testing.T) {
	for _, c := range []struct {
		name, passes, module string
		// The output must have this text so many times.
		text  string
		count int
	}{
		{"else-if chain into one phi", "simplifycfg", function("br label %b0\n" +
			repeat("b$i: %c$i = icmp eq i8 %key, $i\n br i1 %c$i, label %join, label %b$j") +
			"b$n: br label %join\njoin: %r = phi i32 " + repeat("[ $i, %b$i ],") + "[ %x, %b$n ]\nret i32 %r"),
			"icmp", 0},
		{"cases that fall through", "simplifycfg", function("switch i8 %key, label %other [" +
			repeat("i8 $i, label %b$i") + "]\n" + repeat("b$i: br label %b$j") +
			"b$n: call void @use(i32 1)\nret i32 1\nother: ret i32 %x"),
			", label %b$n", size},
		{"few cases can be taken", "sccp", function("%low = and i8 %key, 3\nswitch i8 %low, label %join [" +
			repeat("i8 $i, label %b$i") + "]\n" + repeat("b$i: br label %join") +
			"join: %r = phi i32 " + repeat("[ $i, %b$i ],") + "[ %x, %entry ]\nret i32 %r"),
			"br label %join", 4},
		{"variables that live long", "mem2reg", function(repeat("%a$i = alloca i32\n store i32 0, ptr %a$i") +
			"br label %b0\n" + repeat("b$i: %c$i = icmp ugt i8 %key, $i\n br i1 %c$i, label %t$i, label %b$j\n"+
			"t$i: store i32 %x, ptr %a$i\n br label %b$j") +
			"b$n: %again = icmp eq i32 %x, 1\n br i1 %again, label %late, label %end\n" +
			"late: store i32 7, ptr %a0\n br label %end\n" +
			"end: " + repeat("%v$i = load i32, ptr %a$i\n call void @use(i32 %v$i)") + "ret i32 0"),
			" phi ", size + 1},
		{"nested differences", "reassociate", function("%a0 = call i32 @get()\n" +
			repeat("%v$i = call i32 @get()\n %a$j = sub i32 %v$i, %a$i") + "ret i32 %a$n"),
			" add ", size},
		{"many common factors", "reassociate", function("%a0 = call i32 @get()\n" +
			repeat("%u$i = xor i32 %x, $j\n %v$i = and i32 %x, $j\n %p$i = mul i32 %u$i, 1$i\n"+
				"%q$i = mul i32 %v$i, 1$i\n %s$i = add i32 %a$i, %p$i\n %a$j = add i32 %s$i, %q$i") + "ret i32 %a$n"),
			" mul ", size},
	} {
		t.Run(c.name, func(t *testing.T) {
			expand := strings.NewReplacer("$n", fmt.Sprint(size)).Replace
			var out, errors strings.Builder
			opt.New()(t.Context(), &tool.Call{
				Name: "opt", Args: []string{"-S", "-verify-each", "-check-semantics", "-passes=" + c.passes},
				Stdin:  strings.NewReader(expand(c.module) + "declare void @use(i32)\ndeclare i32 @get()\n"),
				Stdout: &out, Stderr: &errors,
			})
			if errors.Len() > 0 {
				t.Fatal(errors.String())
			}
			if got := strings.Count(out.String(), expand(c.text)); got != c.count {
				t.Errorf("the output has %q %d times, not %d", expand(c.text), got, c.count)
			}
		})
	}
}
