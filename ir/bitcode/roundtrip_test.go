package bitcode_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/bitcode"
)

var (
	irTests  = filepath.Join("..", "..", "tests", "IR")
	verified = asm.Options{Verify: true}
)

func mustParse(t testing.TB, src string) *ir.Module {
	t.Helper()
	m, err := asm.Parse("test", []byte(src), verified)
	if err != nil {
		t.Fatalf("%v\nin\n%.5000s", err, src)
	}
	return m
}

func encode(t testing.TB, m *ir.Module) []byte {
	t.Helper()
	var data bytes.Buffer
	if err := bitcode.Write(&data, m); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

// Bitcode does not keep the order of uses, which shows in the comments on blocks.
var predecessors = regexp.MustCompile(` *; preds = .*`)

func textOf(t testing.TB, m *ir.Module) string {
	t.Helper()
	var text strings.Builder
	if err := asm.Print(&text, m); err != nil {
		t.Fatal(err)
	}
	return predecessors.ReplaceAllString(text.String(), "")
}

func reread(t testing.TB, m *ir.Module) *ir.Module {
	t.Helper()
	again, err := bitcode.Read(m.Header().ID, encode(t, m), verified)
	if err != nil {
		t.Fatalf("what was written is refused: %v\n%.5000s", err, textOf(t, m))
	}
	return again
}

// checkRoundTrip allows for the one thing that reading bitcode changes in a current module: its data layout.
func checkRoundTrip(t testing.TB, m *ir.Module) {
	t.Helper()
	again := reread(t, m)
	again.SetLayout(m.Layout())
	want, got := strings.Split(textOf(t, m), "\n"), strings.Split(textOf(t, again), "\n")
	for i := range min(len(want), len(got)) {
		if got[i] != want[i] {
			t.Fatalf("line %d\nwas %s\n is %s", i+1, want[i], got[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("%d lines have become %d", len(want), len(got))
	}
}

var partMarker = regexp.MustCompile(`(?m)^;--- .*$`)

// testModules returns the valid modules under a folder, those in the parts of split files too.
func testModules(t testing.TB, folder string) map[string]*ir.Module {
	modules := map[string]*ir.Module{}
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".ll" {
			return err
		}
		src, err := os.ReadFile(path)
		for i, part := range partMarker.Split(string(src), -1) {
			m, invalid := asm.Parse("test", []byte(part), verified)
			if invalid == nil && len(m.Globals())+len(m.NamedMetadata()) > 0 {
				modules[fmt.Sprintf("%s#%d", filepath.Base(path), i)] = m
			}
		}
		return err
	})
	if err != nil || len(modules) < 10 {
		t.Fatalf("%d modules under %s: %v", len(modules), folder, err)
	}
	return modules
}

func TestEveryFormOfIRSurvives(t *testing.T) {
	for name, m := range testModules(t, irTests) {
		t.Run(name, func(t *testing.T) { checkRoundTrip(t, m) })
	}
}

func TestRandomModulesSurvive(t *testing.T) {
	for seed := range uint64(300) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { checkRoundTrip(t, mustParse(t, randomModule(seed, 3))) })
	}
}

func TestSharingOutChangesNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	m := mustParse(t, randomModule(1, 1500))
	alone, text := encode(t, m), textOf(t, m)
	if len(alone) < 256<<10 {
		t.Errorf("%d bytes are too few to be shared out", len(alone))
	}
	runtime.GOMAXPROCS(4)
	if !bytes.Equal(encode(t, m), alone) || textOf(t, m) != text {
		t.Error("four goroutines write something else than one")
	}
	checkRoundTrip(t, m)
}

func TestAppleTargetsGetAWrapper(t *testing.T) {
	m := mustParse(t, "target triple = \"x86_64-apple-macosx\"\n@g = global i8 1")
	data := encode(t, m)
	if !bytes.HasPrefix(data, []byte("\xDE\xC0\x17\x0B")) || len(data)%16 != 0 || !bitcode.Is(data) {
		t.Errorf("the file starts with %x and has %d bytes", data[:4], len(data))
	}
	checkRoundTrip(t, m)
}

func TestAGlobalOfAnotherModuleCannotBeWritten(t *testing.T) {
	m, other := mustParse(t, "@g = global ptr null"), mustParse(t, "@h = global i8 0")
	m.Variable("g").SetInit(other.Variable("h"))
	var data bytes.Buffer
	if err := bitcode.Write(&data, m); err == nil || data.Len() > 0 {
		t.Errorf("%d bytes were written, and the error is %v", data.Len(), err)
	}
}

func BenchmarkRead(b *testing.B) {
	data := encode(b, mustParse(b, randomModule(1, 5000)))
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := bitcode.Read("bench", data, asm.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	m := mustParse(b, randomModule(1, 5000))
	b.ReportAllocs()
	for b.Loop() {
		b.SetBytes(int64(len(encode(b, m))))
	}
}
