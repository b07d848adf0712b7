package exprkey

import (
	"math/rand/v2"
	"testing"

	"github.com/lithe/lithe/ir"
)

func TestIndexAgreesWithMap(t *testing.T) {
	random, c := rand.New(rand.NewPCG(1, 2)), ir.NewContext()
	ops := []ir.Opcode{ir.OpSub, ir.OpShl, ir.OpZExt}
	var table Table
	index := NewIndex(0)
	for range 2 {
		want := map[Key]ID{}
		for range 5000 {
			x, y := Number(random.IntN(20)), Number(random.IntN(20))
			key := table.Operation(ops[random.IntN(len(ops))], c.Int(1+random.IntN(3)), x, y)
			old := want[key]
			if found := index.Find(key); found != old {
				t.Fatalf("Find gives %d, want %d", found, old)
			}
			if old == 0 {
				want[key] = ID(len(want) + 1)
			}
			if id, isNew := index.Add(key); id != want[key] || isNew != (old == 0) || index.Key(id) != key {
				t.Fatalf("Add gives %d, %v for a key that had ID %d and should have %d", id, isNew, old, want[key])
			}
		}
		index.Clear()
	}
}
