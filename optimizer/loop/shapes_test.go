package loop

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/testscript/tool"
)

// many is past the sizes at which the passes change their methods.
const many = 60

// repeat returns copies of a text, with the number of each for # and that of the next for ^.
func repeat(text string) string {
	var all strings.Builder
	for i := range many {
		all.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "^", fmt.Sprint(i+1)).Replace(text))
	}
	return all.String()
}

// searches is a row of loops that each may leave for one error handler, which wants to know where.
func searches() string {
	return repeat(`
b#: br label %h#
h#: %i# = phi i8 [ 0, %b# ], [ %j#, %l# ]
    %more# = icmp ult i8 %i#, %n
    br i1 %more#, label %t#, label %b^
t#: %v# = load volatile i8, ptr %p
    %bad# = icmp eq i8 %v#, #
    br i1 %bad#, label %error, label %l#
l#: %j# = add nuw i8 %i#, 1
    br label %h#`)
}

func errorHandler() string {
	return "\nerror: %where = phi i8 " + strings.TrimSuffix(repeat("[ %i#, %t# ],"), ",") + "\nret i8 %where"
}

// TestLargeShapes checks the updates in place against fresh analyses, and the output against that with no shortcuts.
func TestLargeShapes(t *testing.T) {
	const passes = "-passes=loop(loop-rotate,simple-loop-unswitch,indvars,loop-deletion)"
	last := fmt.Sprintf("\nb%d: ", many)
	for name, test := range map[string]struct {
		body, want string
		count      int
	}{
		"loops with one error exit": {
			"br label %b0" + searches() + last + "ret i8 0" + errorHandler(), ".lr.ph:", many,
		},
		"the same in a loop": {
			"br label %b0" + searches() + last + "br i1 %c, label %b0, label %out\nout: ret i8 0" + errorHandler(),
			".lr.ph:", many,
		},
		"a loop with many exits": {
			"br label %top\ntop: %i = phi i8 [ 0, %0 ], [ %next, %b" + fmt.Sprint(many) + " ]\nbr label %b0" + repeat(`
				b#: %v# = load volatile i8, ptr %p
				    %bad# = icmp eq i8 %v#, %i
				    br i1 %bad#, label %x#, label %b^
				x#: ret i8 %v#`) + last + "%next = add i8 %i, 1\nbr label %top",
			".lcssa = phi", many,
		},
	} {
		t.Run(name, func(t *testing.T) {
			source := "define i8 @f(ptr %p, i8 %n, i1 %c) {\n" + test.body + "\n}"
			got := optimize(t, source, passes, "-verify-each")
			if n := strings.Count(got, test.want); n != test.count {
				t.Errorf("%q stands %d times, want %d:\n%s", test.want, n, test.count, got)
			}
			if got != optimize(t, source, passes, "-disable-analysis-cache") {
				t.Error("the output depends on the cache")
			}
		})
	}
}

func optimize(t *testing.T, source string, args ...string) string {
	t.Helper()
	var out, messages strings.Builder
	call := &tool.Call{
		Name: "opt", Args: append(args, "-S"),
		Stdin: strings.NewReader(source), Stdout: &out, Stderr: &messages, Dir: t.TempDir(),
	}
	if opt.New()(t.Context(), call) != 0 {
		t.Fatalf("%s:\n%s\n%s", args, messages.String(), source)
	}
	return out.String()
}
