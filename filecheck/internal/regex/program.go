package regex

type opcode uint8

const (
	takeByte opcode = iota
	takeSet
	takeGroup // the text between slots arg and arg+1; to the automaton, any run of set
	assert
	fork     // continue, or failing that go to target
	jump     // go to target
	save     // store the position in slot arg
	again    // go to target if the position has moved since slot arg was saved, else continue
	boundary // the place before top-level node arg
	accept
)

type instruction struct {
	code       opcode
	char       byte
	assertion  op
	referenced bool  // a save of a group that a back-reference reads
	memo       int32 // its number among the instructions at which the backtracker remembers its state
	arg        int32
	target     int32
	set        *byteSet
}

// program is a pattern as a nondeterministic automaton.
type program struct {
	code     []instruction
	entries  []int32 // the boundary instruction of each top-level node, and of the end
	slots    int32
	memos    int32
	backward bool // reads the text from right to left

	threads [2][]thread
	visited []int // the generation in which each instruction was last reached
	current int
	pending []int32
}

func compile(nodes []node, groups int32, backward bool) *program {
	p := &program{slots: 2 * (groups + 1), backward: backward, entries: make([]int32, len(nodes)+1)}
	for step := range len(nodes) + 1 {
		at, next := step, step
		if backward {
			at, next = len(nodes)-step, len(nodes)-step-1
		}
		p.entries[at] = p.emit(instruction{code: boundary, arg: int32(at)})
		if step < len(nodes) {
			p.node(&nodes[next], nodes[next].offset)
		}
	}
	p.emit(instruction{code: accept})
	p.visited = make([]int, len(p.code))
	return p
}

func (p *program) emit(in instruction) int32 {
	p.code = append(p.code, in)
	return int32(len(p.code) - 1)
}

// land makes earlier forks and jumps lead to the next instruction.
func (p *program) land(sources ...int32) {
	for _, pc := range sources {
		p.code[pc].target = int32(len(p.code))
	}
}

// nth maps a step among n to an index, in the program's direction.
func (p *program) nth(step, n int) int {
	if p.backward {
		return n - 1 - step
	}
	return step
}

func (p *program) sequence(nodes []node, offset int32) {
	for i := range nodes {
		p.node(&nodes[p.nth(i, len(nodes))], offset)
	}
}

func (p *program) node(n *node, offset int32) {
	switch n.op {
	case opLiteral:
		for i := range len(n.text) {
			p.emit(instruction{code: takeByte, char: n.text[p.nth(i, len(n.text))]})
		}
	case opClass:
		p.run(n)
	case opOpen:
		p.emit(instruction{code: save, arg: 2 * (n.group + offset)})
	case opClose:
		p.emit(instruction{code: save, arg: 2*(n.group+offset) + 1})
	case opBackRef:
		p.emit(instruction{code: takeGroup, arg: 2 * n.group})
	case opChoice:
		var exits []int32
		last := len(n.branches) - 1
		for _, branch := range n.branches[:last] {
			other := p.emit(instruction{code: fork})
			p.sequence(branch, offset)
			exits = append(exits, p.emit(instruction{code: jump}))
			p.land(other)
		}
		p.sequence(n.branches[last], offset)
		p.land(exits...)
	case opOptional:
		skip := p.emit(instruction{code: fork})
		p.sequence(n.branches[0], offset)
		p.land(skip)
	case opLoop:
		p.loop(n, offset)
	default:
		p.emit(instruction{code: assert, assertion: n.op})
	}
}

func (p *program) run(n *node) {
	take := instruction{code: takeSet, set: n.set}
	for range n.min {
		p.emit(take)
	}
	if n.max == unbounded {
		head := p.emit(instruction{code: fork})
		p.emit(take)
		p.emit(instruction{code: jump, target: head})
		p.land(head)
		return
	}
	var exits []int32
	for range n.max - n.min {
		exits = append(exits, p.emit(instruction{code: fork}))
		p.emit(take)
	}
	p.land(exits...)
}

func (p *program) loop(n *node, offset int32) {
	if n.min == 1 {
		p.emit(instruction{code: jump, target: int32(len(p.code)) + 2})
	}
	head, slot := p.emit(instruction{code: fork}), p.slots
	p.slots++
	p.emit(instruction{code: save, arg: slot})
	p.sequence(n.branches[0], offset)
	p.emit(instruction{code: again, arg: slot, target: head})
	p.land(head)
}
