package regex

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"strings"
)

// backtracker matches a pattern with back-references, which no automaton can: it follows one path through the program
// at a time, depth first, and keeps the longest that reaches the end.
//
// Two things keep it fast. The automaton, which reads a back-reference as any run of the bytes that its group can
// hold, first finds where a match may start and how far it may reach. And a path ends where an earlier one has been
// with the same captures, since what follows was tried then. So only captures that are referred to multiply the work.
type backtracker struct {
	*program
	subject Subject
	slots   []int
	// captures numbers the present contents of the slots that back-references read. Zero is their empty state.
	captures, lastCaptures int
	undo                   []choicePoint
	// been is a cache of the states reached. It may forget one, which costs time but changes no result.
	been []state
}

// state is all that decides how a path goes on.
type state struct {
	pc           int32 // plus one, so that no state is zero
	at, captures int
}

// choicePoint is an alternative left to try (slot < 0), or the value to put back into a slot.
type choicePoint struct {
	pc, slot     int32
	at, captures int
}

// backtrack fills spans with the leftmost-longest match that starts from first to last. If there is none, it returns
// where to resume.
func (p *program) backtrack(ctx context.Context, s Subject, first, last int, spans []int) (found bool, resume int) {
	b := backtracker{program: p, subject: s, slots: slices.Repeat([]int{-1}, int(p.slots))}
	for first <= last && ctx.Err() == nil {
		if found, resume = p.search(s.folded, first, last, spans); !found {
			return false, resume
		}
		start, farthest := spans[0], spans[1]
		if end := b.longest(ctx, start, farthest, spans); end >= 0 {
			spans[0], spans[1] = start, end
			return true, 0
		}
		first = start + 1
	}
	return false, first
}

// longest returns the end of the longest match at start, or -1, and leaves its groups in spans.
func (b *backtracker) longest(ctx context.Context, start, farthest int, spans []int) int {
	const largestCache, pathsPerPoll = 1 << 20, 1 << 12
	if wanted := min(largestCache, (farthest-start+1)*int(b.memos)); wanted > len(b.been) {
		b.been = make([]state, 1<<bits.Len(uint(wanted-1)))
	}
	longest := -1
	b.undo = append(b.undo[:0], choicePoint{slot: -1, at: start})
	for paths := 1; len(b.undo) > 0 && longest < farthest; paths++ {
		if paths%pathsPerPoll == 0 && ctx.Err() != nil {
			return -1
		}
		point := b.undo[len(b.undo)-1]
		b.undo, b.captures = b.undo[:len(b.undo)-1], point.captures
		if point.slot >= 0 {
			b.slots[point.slot] = point.at
		} else if end := b.takePath(point.pc, point.at); end > longest {
			longest = end
			copy(spans, b.slots)
		}
	}
	return longest
}

// takePath takes one path, noting its alternatives in b.undo, and returns the end of its match or -1.
func (b *backtracker) takePath(pc int32, at int) int {
	exact, folded := b.subject.exact, b.subject.folded
	for ; ; pc++ {
		switch in := &b.code[pc]; in.code {
		case takeByte, takeSet:
			if at == len(folded) || !in.takes(folded[at]) {
				return -1
			}
			at++
		case takeGroup:
			start, end := b.slots[in.arg], b.slots[in.arg+1]
			if start < 0 || end < start || !strings.HasPrefix(exact[at:], exact[start:end]) {
				return -1
			}
			at += end - start
		case assert:
			if !holds(in.assertion, folded, at) {
				return -1
			}
		case fork:
			if b.revisits(pc, at) {
				return -1
			}
			b.undo = append(b.undo, choicePoint{pc: in.target, slot: -1, at: at, captures: b.captures})
		case jump:
			pc = in.target - 1
		case save:
			if in.referenced && b.revisits(pc, at) {
				return -1
			}
			b.undo = append(b.undo, choicePoint{slot: in.arg, at: b.slots[in.arg]})
			if b.slots[in.arg] = at; in.referenced {
				b.lastCaptures++
				b.captures = b.lastCaptures
			}
		case again:
			if b.slots[in.arg] != at { // A round that took nothing would repeat for ever.
				pc = in.target - 1
			}
		case accept:
			return at
		}
	}
}

// revisits reports whether a path has been in this state before, and notes that one has now.
func (b *backtracker) revisits(pc int32, at int) bool {
	const scatter = 0x9e3779b1 // States with the same captures never collide in a cache that is large enough.
	now := state{pc + 1, at, b.captures}
	index := uint(at)*uint(b.memos) + uint(b.code[pc].memo) + uint(b.captures)*scatter
	entry := &b.been[index&uint(len(b.been)-1)]
	seen := *entry == now
	*entry = now
	return seen
}

// prepareBackRefs gives each back-reference the bytes that its group can hold, marks the saves that one reads, and
// numbers the instructions at which the backtracker remembers its state.
func (p *program) prepareBackRefs() {
	alphabets := map[int32]*byteSet{} // by a group's first slot
	for pc := range p.code {
		if in := &p.code[pc]; in.code == takeGroup {
			alphabets[in.arg] = cmp.Or(alphabets[in.arg], new(byteSet))
			in.set = alphabets[in.arg]
		}
	}
	for changed := true; changed; { // A group may refer to another, even to one that the program opens later.
		changed = p.spreadAlphabets(alphabets)
	}
	for pc := range p.code {
		if in := &p.code[pc]; in.code == fork || in.referenced {
			in.memo = p.memos
			p.memos++
		}
	}
}

// spreadAlphabets adds the bytes that each instruction takes to the alphabets of the groups around it.
func (p *program) spreadAlphabets(alphabets map[int32]*byteSet) (changed bool) {
	var open []*byteSet // Groups nest.
	for pc := range p.code {
		var taken byteSet
		switch in := &p.code[pc]; in.code {
		case save:
			// A group's first slot is even. Those of loops come after all groups', so no reference names them.
			if in.referenced = alphabets[in.arg&^1] != nil; in.referenced && in.arg%2 == 0 {
				open = append(open, alphabets[in.arg])
			} else if in.referenced {
				open = open[:len(open)-1]
			}
		case takeByte:
			taken.add(in.char)
		case takeSet, takeGroup:
			taken = *in.set
		}
		for _, alphabet := range open {
			before := *alphabet
			alphabet.addAll(&taken)
			changed = changed || *alphabet != before
		}
	}
	return changed
}
