package bitcode_test

import (
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir/bitcode"
	"github.com/lithe/lithe/ir/internal/bitstream"
	"github.com/lithe/lithe/ir/verify"
)

// samples returns bitcode of every form of IR, and of older producers.
func samples(t testing.TB) (all [][]byte) {
	modules := testModules(t, irTests)
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		if data := encode(t, modules[name]); strings.HasPrefix(name, "read-") && data[0] == 'B' {
			all = append(all, data)
		}
	}
	return append(all, sample(t, "llvm14.bc"), sample(t, "llvm19.bc"), sample(t, "llvm22.bc"))
}

func sample(t testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join(irTests, "Bitcode", "Inputs", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// checkAnyBytes holds the reader to its promise: an error that has a place, or a valid module that can be written.
func checkAnyBytes(t testing.TB, data []byte) (accepted bool) {
	m, err := bitcode.Read("test", data, verified)
	var damage *bitcode.Error
	var invalid *verify.Error
	switch {
	case err == nil:
		textOf(t, reread(t, m))
	case errors.As(err, &damage):
		if damage.Offset < 0 || damage.Offset > len(data) {
			t.Fatalf("the offset is outside the %d bytes: %v", len(data), err)
		}
	case !errors.As(err, &invalid):
		t.Fatalf("the error has no place: %v", err)
	}
	return err == nil
}

// entry is a record, or a block if it has children.
type entry struct {
	bitstream.Record
	children []*entry
}

func takeApart(block *bitstream.Block) []*entry {
	children := []*entry{}
	for block.BitsLeft() > 0 {
		var e entry
		var nested bitstream.Block
		switch block.Next(&e.Record, &nested) {
		case bitstream.End:
			return children
		case bitstream.IsBlock:
			e.Code, e.children = nested.ID, takeApart(&nested)
		}
		children = append(children, &e)
	}
	return children
}

func putTogether(w *bitstream.Writer, entries []*entry) {
	for _, e := range entries {
		switch {
		case e.children != nil:
			w.Enter(e.Code, 8)
			putTogether(w, e.children)
			w.Exit()
		case e.Blob != nil:
			layout := slices.Repeat([]bitstream.Op{{Encoding: bitstream.VBR, Value: 6}}, 1+len(e.Ops))
			abbrev := w.Define(append(layout, bitstream.Op{Encoding: bitstream.Blob})...)
			w.Abbreviated(abbrev, string(e.Blob), append([]uint64{e.Code}, e.Ops...)...)
		default:
			w.Record(e.Code, e.Ops...)
		}
	}
}

func records(entries []*entry) (all []*entry) {
	for _, e := range entries {
		if e.children == nil {
			all = append(all, e)
		}
		all = append(all, records(e.children)...)
	}
	return all
}

// withRecords returns a file whose container is whole, and whose records have been edited. Flipping bits seldom gets
// that far.
func withRecords(data []byte, edit func([]*entry)) []byte {
	top := bitstream.Open(data, 4)
	tree, w := takeApart(&top), bitstream.NewWriter(slices.Clone(data[:4]))
	edit(records(tree))
	putTogether(w, tree)
	return w.Bytes()
}

// editSize counts the bytes of one edit: two for the record, and one each for the operand, the action and a value.
const editSize = 5

func applyEdits(all []*entry, edits []byte) {
	for ; len(edits) >= editSize; edits = edits[editSize:] {
		e, value := all[int(binary.LittleEndian.Uint16(edits))%len(all)], uint64(edits[4])
		ops := append(e.Ops, 0)
		at := int(edits[2]) % len(ops)
		switch edits[3] % 8 {
		case 0, 1:
			ops[at] = value % 16
		case 2:
			ops[at] += value%5 - 2
		case 3:
			ops[at] ^= 1 << (value % 64)
		case 4:
			ops[at] = math.MaxUint64 >> (value % 64)
		case 5:
			e.Code = value % 70
		case 6:
			ops = slices.Insert(ops, at, value)
		case 7:
			ops = ops[:at+1]
		}
		e.Ops = ops[:len(ops)-1]
	}
}

func FuzzBytes(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkAnyBytes(t, data) })
}

func FuzzRecords(f *testing.F) {
	all := samples(f)
	for i := range all {
		f.Add(uint8(i), []byte{200, 0, 1, 2, 3})
	}
	f.Fuzz(func(t *testing.T, which uint8, edits []byte) {
		checkAnyBytes(t, withRecords(all[int(which)%len(all)], func(rs []*entry) { applyEdits(rs, edits) }))
	})
}

func TestRandomDamageGivesAnErrorOrAValidModule(t *testing.T) {
	random, accepted, tried := rand.NewChaCha8([32]byte{}), 0, 0
	for _, data := range samples(t) {
		for range 150 {
			var edits [editSize]byte
			_, _ = random.Read(edits[:])
			if tried++; checkAnyBytes(t, withRecords(data, func(rs []*entry) { applyEdits(rs, edits[:]) })) {
				accepted++
			}
			flipped := slices.Clone(data)
			flipped[random.Uint64()%uint64(len(data))] ^= 1 << (edits[0] % 8)
			checkAnyBytes(t, flipped)
		}
	}
	if accepted < tried/10 || accepted > tried*9/10 {
		t.Errorf("%d of %d edited files were accepted, so one of the two outcomes is hardly tested", accepted, tried)
	}
}

func TestEveryCutIsRefused(t *testing.T) {
	wrapped := encode(t, mustParse(t, `target triple = "arm64-apple-ios"`))
	for _, data := range [][]byte{sample(t, "llvm19.bc"), wrapped} {
		const padding = 16
		for length := range len(data) - padding {
			if checkAnyBytes(t, data[:length]) {
				t.Fatalf("the first %d of %d bytes are accepted", length, len(data))
			}
		}
	}
}

func TestHugeNumbersTakeNoMemory(t *testing.T) {
	data := sample(t, "llvm19.bc")
	var count int
	withRecords(data, func(rs []*entry) { count = len(rs) })
	for i := range count {
		for at := range 3 {
			damaged := withRecords(data, func(rs []*entry) {
				if at < len(rs[i].Ops) {
					rs[i].Ops[at] = math.MaxInt32
				}
			})
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, _ = bitcode.Read("test", damaged, verified)
			if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 4<<20 {
				t.Errorf("operand %d of record %d costs %d bytes", at, i, after.TotalAlloc-before.TotalAlloc)
			}
		}
	}
}

func TestOtherReleasesAreRefusedByName(t *testing.T) {
	for producer, want := range map[string]string{
		"LLVM13.0.1":   `too old: lithe reads that of LLVM 14 to 22 (bitcode written by "LLVM13.0.1")`,
		"LLVM23.0.0":   `too new: lithe reads that of LLVM 14 to 22 (bitcode written by "LLVM23.0.0")`,
		"APPLE_1_1500": "",
	} {
		_, err := bitcode.Read("test", withRecords(sample(t, "llvm19.bc"), func(rs []*entry) {
			rs[0].Ops = nil
			for _, c := range producer {
				rs[0].Ops = append(rs[0].Ops, uint64(c))
			}
		}), verified)
		if (err == nil) != (want == "") || err != nil && !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", producer, err, want)
		}
	}
}
