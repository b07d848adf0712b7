package verify_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/verify"
)

// A module that is large enough to be checked in parallel gets the verdict and the message of a small one.
func TestFaultsOfALargeModule(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var filler strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&filler, "define i8 @f%d(i8 %%x) {\n  %%y = add i8 %%x, 1\n  ret i8 %%y\n}\n", i)
	}
	const escapes = `define void @parent() {
  %slot = alloca i8
  call void (...) @llvm.localescape(ptr %slot)
  ret void
}
define ptr @child(ptr %frame) {
  %slot = call ptr @llvm.localrecover(ptr @parent, ptr %frame, i32 INDEX)
  ret ptr %slot
}`
	for _, test := range []struct{ text, want string }{
		{strings.Replace(escapes, "INDEX", "0", 1), ""},
		{strings.Replace(escapes, "INDEX", "1", 1), "the index is past the arguments"},
		{"define i8 @early() {\n  %x = add i8 %y, 1\n  %y = add i8 1, 1\n  ret i8 %x\n}", "does not dominate"},
		{"@a = alias i8, ptr @b\n@b = alias i8, ptr @a", "aliases cannot form a cycle"},
		{"!llvm.ident = !{!0}\n!0 = !{}", "must hold one string"},
	} {
		m, err := asm.Parse("large.ll", []byte(filler.String()+test.text), asm.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if err := verify.Module(m); (err == nil) != (test.want == "") || !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("got %v, want %q, for\n%s", err, test.want, test.text)
		}
	}
}

// Each goroutine knows only the subprograms of the functions that it has taken. These two are long, so that they are
// taken at once.
func TestASubprogramSharedInALargeModule(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	body := " {\n" + strings.Repeat("  fence acquire\n", 50000) + "  ret void\n}\n"
	text := "define void @f() !dbg !1" + body + "define void @g()" + body + `!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: ""))
!1 = distinct !DISubprogram(name: "f", unit: !0)
!2 = !{i32 2, !"Debug Info Version", i32 3}`
	m, err := asm.Parse("large.ll", []byte(text), asm.Options{Verify: true})
	if err != nil {
		t.Fatal(err)
	}
	f, g := m.Definitions()[0], m.Definitions()[1]
	g.SetMetadata(ir.MDDbg, f.Metadata(ir.MDDbg)) // The reader would have dropped both.
	for range 5 {
		if err := verify.Module(m); !strings.Contains(fmt.Sprint(err), "two functions cannot have one subprogram") {
			t.Fatalf("got %v", err)
		}
	}
}
