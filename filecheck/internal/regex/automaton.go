package regex

// The automaton is Thompson's: it keeps every place in the program that the text so far can lead to.

// crossing is told of each thread that reaches a boundary between top-level nodes, and says whether it may go on.
type crossing func(boundary int32, t thread, at int) bool

// thread is a place in the program, reached by a match that began at start.
type thread struct {
	pc    int32
	start int
}

// follow adds to list every byte-taking instruction that t reaches without consuming anything. At each
// boundary it goes on only if cross says so.
func (p *program) follow(list []thread, t thread, text string, at int, cross crossing) []thread {
	pending := append(p.pending[:0], t.pc)
	for len(pending) > 0 {
		pc := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for alive := true; alive && p.visited[pc] != p.current; pc++ {
			p.visited[pc] = p.current
			switch in := &p.code[pc]; in.code {
			case takeByte, takeSet:
				list, alive = append(list, thread{pc, t.start}), false
			case takeGroup:
				list = append(list, thread{pc, t.start})
			case assert:
				alive = holds(in.assertion, text, at)
			case fork, again:
				pending = append(pending, in.target)
			case jump:
				pc = in.target - 1
			case boundary:
				alive = cross(in.arg, t, at)
			case accept:
				alive = false
			}
		}
	}
	p.pending = pending
	return list
}

func (in *instruction) takes(c byte) bool {
	if in.code == takeByte {
		return in.char == c
	}
	return in.set.has(c)
}

// advance moves every thread over the byte next to at, and returns the survivors and the new position.
func (p *program) advance(list []thread, text string, at int, cross crossing) ([]thread, int) {
	var c byte
	if p.backward {
		at--
		c = text[at]
	} else {
		c = text[at]
		at++
	}
	p.current++
	next := p.threads[1][:0]
	for _, t := range list {
		if in := &p.code[t.pc]; in.takes(c) {
			if in.code != takeGroup { // That one may take more.
				t.pc++
			}
			next = p.follow(next, t, text, at, cross)
		}
	}
	p.threads = [2][]thread{next, list}
	return next, at
}

// search finds the leftmost-longest match from first on and stores its ends in spans. It gives up once it
// is past last with nothing under way, and returns where to resume.
func (p *program) search(text string, first, last int, spans []int) (found bool, resume int) {
	end := int32(len(p.entries) - 1)
	// Threads stay ordered by start, so the first to reach an instruction is the leftmost.
	cross := func(boundary int32, t thread, at int) bool {
		if boundary == end && (!found || t.start <= spans[0]) {
			found, spans[0], spans[1] = true, t.start, at
		}
		return true
	}
	p.current++
	list := p.threads[0][:0]
	for at := first; ; list, at = p.advance(list, text, at, cross) {
		for found && len(list) > 0 && list[len(list)-1].start > spans[0] {
			list = list[:len(list)-1]
		}
		if len(list) == 0 && (found || at > last) {
			return found, at
		}
		if !found {
			list = p.follow(list, thread{0, at}, text, at, cross)
		}
		if at == len(text) {
			return found, at + 1
		}
	}
}

// sweep runs the program from one boundary and position as far as limit.
func (p *program) sweep(entry int, text string, at, limit int, cross crossing) {
	p.current++
	list := p.follow(p.threads[0][:0], thread{pc: p.entries[entry]}, text, at, cross)
	for len(list) > 0 && at != limit {
		list, at = p.advance(list, text, at, cross)
	}
}

// divide shares out the match in spans among the top-level nodes. A backward sweep finds where each
// remainder of the pattern can start; then each node in turn takes the most that leaves such a place.
func (r *Regex) divide(text string) {
	start, end := r.Group(0)
	viable := make([][]uint64, len(r.nodes)+1) // by boundary, then by distance from the end
	backward := compile(r.nodes, r.groups, true)
	backward.sweep(len(r.nodes), text, end, start, func(boundary int32, _ thread, at int) bool {
		bits, back := &viable[boundary], end-at
		for len(*bits) <= back/64 {
			*bits = append(*bits, 0)
		}
		(*bits)[back/64] |= 1 << (back % 64)
		return true
	})
	position := start
	for i := range r.nodes {
		switch n := &r.nodes[i]; n.op {
		case opOpen:
			r.spans[2*(n.group+n.offset)] = position
		case opClose:
			r.spans[2*(n.group+n.offset)+1] = position
		default:
			r.program.sweep(i, text, position, end, func(boundary int32, _ thread, at int) bool {
				if int(boundary) == i {
					return true
				}
				bits, back := viable[boundary], end-at
				if restMatches := back/64 < len(bits) && bits[back/64]>>(back%64)&1 != 0; restMatches {
					position = at
				}
				return false
			})
		}
	}
}
