package regex

import "strings"

// greedy matches a flat pattern by taking the longest run at each class and giving bytes back as needed.
//
// Its first match is the POSIX one. Given two ways to match, taking the later of their boundaries between
// each pair of nodes is a third, so the greediest way is also the longest.
type greedy struct {
	nodes         []node
	text          string
	spans         []int
	origin, reach int // the part of text examined so far
	steps         int64
	exhausted     bool // the work stopped being linear in that part, so the automaton must take over
}

// search tries each start from first to last.
func (g *greedy) search(first, last int) bool {
	for start := first; start <= last && !g.exhausted; start++ {
		if g.match(0, start) {
			g.spans[0] = start
			return true
		}
	}
	return false
}

func (g *greedy) match(i, at int) bool {
	for ; i < len(g.nodes); i++ {
		switch n := &g.nodes[i]; n.op {
		case opLiteral:
			if !strings.HasPrefix(g.text[at:], n.text) {
				return false
			}
			at += len(n.text)
		case opClass:
			return g.matchRun(i, at)
		case opOpen:
			g.spans[2*(n.group+n.offset)] = at
		case opClose:
			g.spans[2*(n.group+n.offset)+1] = at
		default:
			if !holds(n.op, g.text, at) {
				return false
			}
		}
	}
	g.spans[1] = at
	return true
}

func (g *greedy) matchRun(i, at int) bool {
	n, text := &g.nodes[i], g.text
	end, limit := at, at+min(len(text)-at, int(n.max))
	for end < limit && n.set.has(text[end]) {
		end++
	}
	g.reach = max(g.reach, end)
	const freeSteps, stepsPerNodeAndByte = 4096, 16
	linear := freeSteps + stepsPerNodeAndByte*int64(len(g.nodes))*int64(g.reach-g.origin)
	if g.steps += int64(end-at) + 1; g.steps > linear {
		g.exhausted = true
	}
	next := g.literalAfter(i)
	for shortest := at + int(n.min); end >= shortest && !g.exhausted; end-- {
		nextMayFollow := next == "" || end < len(text) && text[end] == next[0]
		if nextMayFollow && g.match(i+1, end) {
			return true
		}
	}
	return false
}

// literalAfter returns the literal that must follow node i at once, or "".
func (g *greedy) literalAfter(i int) string {
	for i++; i < len(g.nodes); i++ {
		if n := &g.nodes[i]; n.op == opLiteral {
			return n.text
		} else if n.op != opOpen && n.op != opClose {
			break
		}
	}
	return ""
}
