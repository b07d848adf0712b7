package printer

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/mdschema"
)

// numbering gives numbers to what has no name. Each part is computed when it is first needed.
type numbering struct {
	fn    *ir.Function
	edits uint64

	localsKnown            bool
	valueSlots, blockSlots []int32 // by ID
	globalSlots            map[ir.Global]int
	structSlots            map[*ir.Type]int

	globalsWalked, fnWalked bool
	nodes                   []*ir.MDNode
	nodeSlots               []int32 // by ID: 1 + the position in nodes, or 0
	groups                  []*ir.AttrSet
	groupSlots              map[*ir.AttrSet]int
	pending                 []*ir.MDNode

	// How many nodes and groups the globals account for.
	globalNodes, globalGroups int

	// For a call that takes a node as an argument, LLVM numbers the nodes of every function.
	allNodes     bool
	withAllNodes *Printer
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
	if p.out != nil {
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

func (p *Printer) numberLocals() {
	f := p.fn
	p.localsKnown = true
	p.valueSlots = slices.Grow(p.valueSlots[:0], f.NumValueIDs())[:f.NumValueIDs()]
	p.blockSlots = slices.Grow(p.blockSlots[:0], f.NumBlockIDs())[:f.NumBlockIDs()]
	next := int32(0)
	for _, arg := range f.Args() {
		if arg.Name() == "" {
			p.valueSlots[arg.ID()] = next
			next++
		}
	}
	for b := f.Entry(); b != nil; b = b.Next() {
		if b.Name() == "" {
			p.blockSlots[b.ID()] = next
			next++
		}
		for in := b.First(); in != nil; in = in.Next() {
			if in.Name() == "" && !in.Type().IsVoid() {
				p.valueSlots[in.ID()] = next
				next++
			}
		}
	}
}

// local writes %name or %N for a value of the function owner, which is nil if the value is in none.
func (p *Printer) local(name string, owner *ir.Function, slots *[]int32, id int) {
	switch {
	case name != "":
		p.char('%')
		p.name(name)
	case owner == nil:
		p.str("<badref>")
	case owner != p.fn:
		other := Printer{numbering: numbering{fn: owner}}
		other.numberLocals()
		p.char('%')
		if slots == &p.blockSlots {
			p.int(int64(other.blockSlots[id]))
		} else {
			p.int(int64(other.valueSlots[id]))
		}
	default:
		if !p.localsKnown || id >= len(*slots) {
			p.numberLocals()
		}
		p.char('%')
		p.int(int64((*slots)[id]))
	}
}

func (p *Printer) globalName(g ir.Global) {
	if name := g.Name(); name != "" {
		p.char('@')
		p.name(name)
		return
	}
	if p.globalSlots == nil {
		p.globalSlots = map[ir.Global]int{}
		for _, other := range globalsInTextOrder(p.module) {
			if other.Name() == "" {
				p.globalSlots[other] = len(p.globalSlots)
			}
		}
	}
	if slot, ok := p.globalSlots[g]; ok {
		p.char('@')
		p.int(int64(slot))
	} else {
		p.str("<badref>")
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
	if !p.globalsWalked {
		p.globalsWalked = true
		p.walkGlobals()
		p.globalNodes, p.globalGroups = len(p.nodes), len(p.groups)
	}
	if !p.fnWalked && p.fn != nil {
		p.fnWalked = true
		p.numberAttachments(p.fn.Attachments())
		for in := range p.fn.Instrs {
			p.walkInstr(in)
		}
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
			p.numberAttachments(f.Attachments())
			for in := range f.Instrs {
				p.walkNodes(in)
			}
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

func (p *Printer) walkInstr(in *ir.Instr) {
	if in.IsCall() {
		p.numberGroup(in.Attrs().Fn())
	}
	p.walkNodes(in)
}

func (p *Printer) walkNodes(in *ir.Instr) {
	for _, r := range in.DebugRecords() {
		p.numberIfNode(r.Location())
		p.numberNode(r.Variable)
		p.numberNode(r.Expression)
		p.numberNode(r.AssignID)
		p.numberIfNode(r.Address())
		p.numberNode(r.AddressExpression)
		p.numberNode(r.Loc)
	}
	if in.IsCall() {
		for _, v := range in.Operands {
			if wrapper, ok := v.(*ir.MetadataValue); ok {
				p.numberIfNode(wrapper.Metadata())
			}
		}
	}
	p.numberNode(in.Loc())
	p.numberAttachments(in.Attachments())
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

func (p *Printer) numberIfNode(md ir.Metadata) {
	if n, ok := md.(*ir.MDNode); ok {
		p.numberNode(n)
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
		stack = pushChildren(stack, n)
	}
	p.pending = stack
}

// pushChildren adds the nodes that n refers to, so that the first to be numbered is on top.
func pushChildren(stack []*ir.MDNode, n *ir.MDNode) []*ir.MDNode {
	if n.Kind() == ir.MDTuple {
		for i := n.NumOperands() - 1; i >= 0; i-- {
			if child := n.NodeAt(i); child != nil {
				stack = append(stack, child)
			}
		}
		return stack
	}
	schema := &mdschema.Nodes[n.Kind()]
	for _, field := range slices.Backward(schema.Refs) {
		switch child := n.NodeAt(int(field)); {
		case child == nil:
		case schema.Fields[field].Type == mdschema.List:
			stack = pushChildren(stack, child)
		default:
			stack = append(stack, child)
		}
	}
	return stack
}
