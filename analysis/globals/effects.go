package globals

import "github.com/lithe/lithe/ir"

// setWords is the size of a set of variables. If there are more variables than bits, several share one, which can only
// make a function seem to do more.
const setWords = 8

// effects are the hidden variables that are read, and those that are written.
type effects struct{ reads, writes [setWords]uint64 }

func bitOf(place int) (word int, mask uint64) { return place / 64 % setWords, 1 << (place % 64) }

func (e *effects) on(place int) (access ir.Access) {
	word, mask := bitOf(place)
	if e.reads[word]&mask != 0 {
		access = ir.Ref
	}
	if e.writes[word]&mask != 0 {
		access |= ir.Mod
	}
	return access
}

func (e *effects) addTo(place int, access ir.Access) {
	word, mask := bitOf(place)
	e.addBits(word, mask, access)
}

func (e *effects) addToAll(access ir.Access) {
	for word := range setWords {
		e.addBits(word, ^uint64(0), access)
	}
}

func (e *effects) addBits(word int, mask uint64, access ir.Access) {
	if access.Reads() {
		e.reads[word] |= mask
	}
	if access.Writes() {
		e.writes[word] |= mask
	}
}

// add includes other effects, and reports whether any was new.
func (e *effects) add(other effects) bool {
	before := *e
	for word := range setWords {
		e.reads[word] |= other.reads[word]
		e.writes[word] |= other.writes[word]
	}
	return *e != before
}
