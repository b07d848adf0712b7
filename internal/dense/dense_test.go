package dense

import (
	"math/rand/v2"
	"testing"
)

type number uint64

// Hash makes neighbours collide.
func (n number) Hash() uint64 { return uint64(n / 4) }

func TestIndexAgreesWithMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var index Index[number]
	for _, size := range []int{3000, 10, 500} {
		index.Reset(0)
		want := map[number]ID{}
		for range 2 * size {
			key := number(random.IntN(size))
			old := want[key]
			if found := index.Find(key); found != old {
				t.Fatalf("Find(%d) gives %d, want %d", key, found, old)
			}
			if old == 0 {
				want[key] = ID(len(want) + 1)
			}
			if id, isNew := index.Add(key); id != want[key] || isNew != (old == 0) || index.Key(id) != key {
				t.Fatalf("Add(%d) gives %d, %v, want %d, %v", key, id, isNew, want[key], old == 0)
			}
		}
	}
}
