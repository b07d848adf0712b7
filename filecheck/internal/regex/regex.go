// Package regex matches POSIX extended regular expressions on bytes: the leftmost match, then the longest,
// with each element in turn taking as much as it can.
//
// Every search first looks for a literal that the match must contain. Then one of three engines runs: a
// greedy scan for flat patterns, an automaton that takes linear time for the rest, or a backtracker for
// back-references. None of them gives up.
package regex

import (
	"context"
	"strings"
)

// Subject is a text to search. Its ends count as the ends of lines.
type Subject struct {
	exact  string // what back-references compare
	folded string // what everything else reads
}

// NewSubject prepares text for patterns with the same ignoreCase.
func NewSubject(text string, ignoreCase bool) Subject {
	if ignoreCase {
		return Subject{text, Lower(text)}
	}
	return Subject{text, text}
}

// Slice returns the part of s between two offsets.
func (s Subject) Slice(start, end int) Subject {
	return Subject{s.exact[start:end], s.folded[start:end]}
}

// Regex is a pattern assembled from pieces. Assembling allocates nothing once the buffers have grown, so
// one Regex serves a series of patterns. It is not safe for concurrent use.
type Regex struct {
	nodes    []node
	fold     bool
	groups   int32
	branches bool
	backRefs bool
	spans    []int // the start and end of each group; group 0 is the match
	program  *program
}

// Reset empties the pattern.
func (r *Regex) Reset(ignoreCase bool) {
	*r = Regex{nodes: r.nodes[:0], spans: r.spans, fold: ignoreCase}
}

// Literal appends text that matches itself.
func (r *Regex) Literal(text string) {
	if r.fold {
		text = Lower(text)
	}
	if text != "" {
		r.nodes = append(r.nodes, literal(text))
	}
}

// Append appends f. Its groups are numbered after those already present; its back-references count from
// the start of the whole pattern.
func (r *Regex) Append(f *Fragment) {
	for _, n := range f.nodes {
		n.offset = r.groups
		r.nodes = append(r.nodes, n)
		r.branches = r.branches || n.branches != nil
	}
	r.groups += f.groups
	r.backRefs = r.backRefs || f.backRefs
}

// Open starts the next group. Groups are numbered from 1.
func (r *Regex) Open() {
	r.groups++
	r.nodes = append(r.nodes, node{op: opOpen, group: r.groups})
}

// Close ends a group.
func (r *Regex) Close(group int) {
	r.nodes = append(r.nodes, node{op: opClose, group: int32(group)})
}

// BackRef appends a repetition of the text that a closed group matched.
func (r *Regex) BackRef(group int) {
	r.nodes = append(r.nodes, node{op: opBackRef, group: int32(group), multi: true})
	r.backRefs = true
}

// Group returns where a group started by [Regex.Open] lies in the last match. Group 0 is the whole match.
func (r *Regex) Group(n int) (start, end int) { return r.spans[2*n], r.spans[2*n+1] }

// Find reports whether a match starts at or after from. Once ctx is done the answer means nothing.
func (r *Regex) Find(ctx context.Context, s Subject, from int) bool {
	r.spans = append(r.spans[:0], make([]int, 2*(r.groups+1))...)
	text, needle := s.folded, r.needle()
	scan := greedy{nodes: r.nodes, text: text, spans: r.spans, origin: from, exhausted: r.branches}
	for from <= len(text) && (!r.backRefs || ctx.Err() == nil) {
		last := len(text)
		if needle >= 0 {
			skip := strings.Index(text[from:], r.nodes[needle].text)
			if skip < 0 {
				break
			}
			if last = from + skip; needle == 0 {
				from = last
			} else {
				from += strings.LastIndexByte(text[from:last], '\n') + 1
			}
		}
		found, resume := false, last+1
		if r.backRefs {
			found, resume = r.compiled().backtrack(ctx, s, from, last, r.spans)
		} else if found = scan.search(from, last); !found && scan.exhausted {
			if found, resume = r.compiled().search(text, from, last, r.spans); found && r.groups > 0 {
				r.divide(text)
			}
		}
		if found {
			return true
		}
		from = resume
	}
	return false
}

// firstLine returns the leading nodes, each of which starts on the line where the match starts.
func (r *Regex) firstLine() []node {
	for i := range r.nodes {
		if r.nodes[i].multi {
			return r.nodes[:i+1]
		}
	}
	return r.nodes
}

// needle picks the literal to look for first, or returns -1.
func (r *Regex) needle() int {
	best := -1
	for i := range r.firstLine() {
		if n := &r.nodes[i]; n.op == opLiteral && (best < 0 || len(n.text) > len(r.nodes[best].text)) {
			best = i
		}
	}
	return best
}

func (r *Regex) compiled() *program {
	if r.program == nil {
		if r.program = compile(r.nodes, r.groups, false); r.backRefs {
			r.program.prepareBackRefs()
		}
	}
	return r.program
}
