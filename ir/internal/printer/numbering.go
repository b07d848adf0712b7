package printer

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/mdschema"
	"github.com/lithe/lithe/ir/internal/shares"
)

// numbering gives numbers to what has no name. Each part is computed when it is first needed.
type numbering struct {
	moduleNumbers

	fn          *ir.Function // in hand
	edits       uint64
	localsKnown bool
	locals      localSlots
	foreign     map[*ir.Function]*localSlots // for a blockaddress

	globalsWalked, fnWalked   bool
	globalNodes, globalGroups int // how many the globals account for
	pending                   []*ir.MDNode
	nodesHoldStructs          bool // a numbered node may mention an identified struct

	// For a call that takes a node as an argument, LLVM numbers the nodes of every function.
	allNodes     bool
	withAllNodes *Printer
}

// moduleNumbers are those of globals, structs, metadata nodes and attribute groups.
type moduleNumbers struct {
	// complete says that the whole module is numbered. Nothing here changes any more, so goroutines can share it.
	complete bool

	globalSlots map[ir.Global]int
	structSlots map[*ir.Type]int
	nodes       []*ir.MDNode
	nodeSlots   []int32 // by ID: 1 + the position in nodes, or 0
	groups      []*ir.AttrSet
	groupSlots  map[*ir.AttrSet]int
}

// shareLines is the least number of lines that is worth a goroutine.
const shareLines = 5000

// numberModule makes the numbering complete, and returns the identified structs in the order of their definitions.
func (p *Printer) numberModule() []*ir.Type {
	type survey struct {
		references
		structs *structFinder
	}
	// One walk serves both purposes, since getting an instruction into the cache is most of its cost.
	runs := shares.Split(p.module.Functions(), functionLines, shareLines)
	surveys := shares.Map(runs, func(run []*ir.Function) survey {
		s := survey{structs: newStructFinder()}
		for _, f := range run {
			s.structs.function(f)
			s.addFunction(f)
		}
		return s
	})
	p.numberGlobals()
	p.walkGlobals()
	structs := newStructFinder()
	structs.variablesAndAliases(p.module)
	for _, s := range surveys {
		p.numberReferences(s.references)
		structs.join(s.structs)
	}
	p.complete = true
	if p.nodesHoldStructs {
		return p.findStructs()
	}
	p.numberStructs(structs.found)
	return structs.found
}

func (p *Printer) enterOwner(v ir.Value) {
	if l, ok := v.(ir.Local); ok {
		p.enter(l.Func())
	}
}

// enter makes f the function whose values are numbered.
func (p *Printer) enter(f *ir.Function) {
	if f == nil || f == p.fn && f.Edits() == p.edits {
		return
	}
	p.fn, p.edits, p.localsKnown, p.fnWalked = f, f.Edits(), false, false
	if p.complete {
		return // The numbers of nodes and groups run on through a whole module.
	}
	for _, n := range p.nodes[p.globalNodes:] {
		p.nodeSlots[n.ID()] = 0
	}
	for _, set := range p.groups[p.globalGroups:] {
		delete(p.groupSlots, set)
	}
	p.nodes, p.groups = p.nodes[:p.globalNodes], p.groups[:p.globalGroups]
}

// localSlots are the numbers of a function's values and blocks, by ID.
type localSlots struct{ values, blocks []int32 }

func (s *localSlots) number(f *ir.Function) {
	s.values = slices.Grow(s.values[:0], f.NumValueIDs())[:f.NumValueIDs()]
	s.blocks = slices.Grow(s.blocks[:0], f.NumBlockIDs())[:f.NumBlockIDs()]
	next := int32(0)
	for _, arg := range f.Args() {
		if arg.Name() == "" {
			s.values[arg.ID()] = next
			next++
		}
	}
	for b := f.Entry(); b != nil; b = b.Next() {
		if b.Name() == "" {
			s.blocks[b.ID()] = next
			next++
		}
		for in := b.First(); in != nil; in = in.Next() {
			if in.Name() == "" && !in.Type().IsVoid() {
				s.values[in.ID()] = next
				next++
			}
		}
	}
}

// slotsOf returns the numbers within f.
func (p *Printer) slotsOf(f *ir.Function) *localSlots {
	if f == p.fn {
		// A new block need not count as an edit before it is placed.
		if !p.localsKnown || len(p.locals.blocks) < f.NumBlockIDs() {
			p.localsKnown = true
			p.locals.number(f)
		}
		return &p.locals
	}
	slots := p.foreign[f]
	if slots == nil {
		slots = new(localSlots)
		if slots.number(f); p.complete { // Otherwise f may be edited before the next question.
			if p.foreign == nil {
				p.foreign = map[*ir.Function]*localSlots{}
			}
			p.foreign[f] = slots
		}
	}
	return slots
}

// local writes %name or %N for a value or a block of the function owner, which is nil if it is in none.
func (p *Printer) local(name string, owner *ir.Function, isBlock bool, id int) {
	if name == "" && owner == nil {
		p.str("<badref>")
		return
	}
	switch p.char('%'); {
	case name != "":
		p.name(name)
	case isBlock:
		p.uint(uint64(p.slotsOf(owner).blocks[id]))
	default:
		p.uint(uint64(p.slotsOf(owner).values[id]))
	}
}

func (p *Printer) globalName(g ir.Global) {
	if name := g.Name(); name != "" {
		p.char('@')
		p.name(name)
		return
	}
	if p.globalSlots == nil {
		p.numberGlobals()
	}
	if slot, ok := p.globalSlots[g]; ok {
		p.char('@')
		p.int(int64(slot))
	} else {
		p.str("<badref>")
	}
}

func (p *Printer) numberGlobals() {
	p.globalSlots = map[ir.Global]int{}
	for _, g := range globalsInTextOrder(p.module) {
		if g.Name() == "" {
			p.globalSlots[g] = len(p.globalSlots)
		}
	}
}

// globalsInTextOrder puts ifuncs after aliases.
func globalsInTextOrder(m *ir.Module) []ir.Global {
	all := m.Globals()
	slices.SortStableFunc(all[len(m.Variables()):][:len(m.Aliases())], func(a, b ir.Global) int {
		return int(sectionOf(a) - sectionOf(b))
	})
	return all
}

// walk numbers the nodes and attribute groups of the globals, then those of the function in hand.
func (p *Printer) walk() {
	if p.complete {
		return
	}
	if !p.globalsWalked {
		p.globalsWalked = true
		p.walkGlobals()
		p.globalNodes, p.globalGroups = len(p.nodes), len(p.groups)
	}
	if !p.fnWalked && p.fn != nil {
		p.fnWalked = true
		var body references
		body.addFunction(p.fn)
		p.numberReferences(body)
	}
}

func (p *Printer) walkGlobals() {
	for _, v := range p.module.Variables() {
		p.numberAttachments(v.Attachments())
		p.numberGroup(v.Attrs())
	}
	for _, a := range p.module.Aliases() {
		p.numberAttachments(a.Attachments())
	}
	for _, named := range p.module.NamedMetadata() {
		for _, n := range named.Nodes {
			p.numberNode(n)
		}
	}
	for _, f := range p.module.Functions() {
		p.numberGroup(f.Attrs().Fn())
		if p.allNodes {
			var body references
			body.addFunction(f)
			p.numberReferences(references{nodes: body.nodes})
		}
	}
}

func takesNode(in *ir.Instr) bool {
	for _, v := range in.Operands {
		if wrapper, ok := v.(*ir.MetadataValue); ok {
			if _, ok := wrapper.Metadata().(*ir.MDNode); ok {
				return true
			}
		}
	}
	return false
}

func (p *Printer) numberReferences(r references) {
	for _, n := range r.nodes {
		p.numberNode(n)
	}
	for _, set := range r.groups {
		p.numberGroup(set)
	}
}

func (p *Printer) numberGroup(set *ir.AttrSet) int {
	slot, known := p.groupSlots[set]
	if !known && set != nil {
		if p.groupSlots == nil {
			p.groupSlots = map[*ir.AttrSet]int{}
		}
		slot = len(p.groups)
		p.groupSlots[set] = slot
		p.groups = append(p.groups, set)
	}
	return slot
}

func (p *Printer) numberAttachments(list []ir.Attachment) {
	for _, a := range list {
		p.numberNode(a.Node)
	}
}

func (p *Printer) isNumbered(n *ir.MDNode) bool {
	return n.ID() < len(p.nodeSlots) && p.nodeSlots[n.ID()] != 0
}

// numberNode numbers the nodes that root reaches in preorder. Chains of nodes can be too long to recurse on.
func (p *Printer) numberNode(root *ir.MDNode) {
	if root == nil || p.isNumbered(root) {
		return
	}
	stack := append(p.pending, root)
	for len(stack) > 0 {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if n.Kind() == ir.DIExpression || p.isNumbered(n) {
			continue
		}
		if missing := n.ID() + 1 - len(p.nodeSlots); missing > 0 {
			p.nodeSlots = append(p.nodeSlots, make([]int32, missing)...)
		}
		p.nodes = append(p.nodes, n)
		p.nodeSlots[n.ID()] = int32(len(p.nodes))
		stack = p.pushChildren(stack, n)
	}
	p.pending = stack
}

// pushChildren adds the nodes that n refers to, so that the first to be numbered is on top.
func (p *Printer) pushChildren(stack []*ir.MDNode, n *ir.MDNode) []*ir.MDNode {
	if n.Kind() == ir.MDTuple {
		for i := n.NumOperands() - 1; i >= 0; i-- {
			if child := p.childAt(n, i); child != nil {
				stack = append(stack, child)
			}
		}
		return stack
	}
	schema := &mdschema.Nodes[n.Kind()]
	for _, field := range slices.Backward(schema.Refs) {
		switch child := p.childAt(n, int(field)); {
		case child == nil:
		case schema.Fields[field].Type == mdschema.List:
			stack = p.pushChildren(stack, child)
		default:
			stack = append(stack, child)
		}
	}
	return stack
}

// childAt is [ir.MDNode.NodeAt], and notes a constant that may need the definition of a struct.
func (p *Printer) childAt(n *ir.MDNode, i int) *ir.MDNode {
	switch operand := n.Operand(i).(type) {
	case *ir.MDNode:
		return operand
	case *ir.MDValue:
		if c, ok := operand.Value().(ir.Constant); ok && (mayHoldStruct(c.Type()) || len(ir.Parts(c)) > 0) {
			p.nodesHoldStructs = true
		}
	}
	return nil
}
