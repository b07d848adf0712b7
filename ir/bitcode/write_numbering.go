package bitcode

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/mdschema"
)

// list numbers things in the order in which they are first added.
type list[T comparable] struct {
	all []T
	ids map[T]uint64
}

func (l *list[T]) has(item T) bool { _, ok := l.ids[item]; return ok }

func (l *list[T]) add(item T) {
	if l.ids == nil {
		l.ids = map[T]uint64{}
	}
	if !l.has(item) {
		l.ids[item], l.all = uint64(len(l.all)), append(l.all, item)
	}
}

func (l *list[T]) id(item T) uint64 {
	id, ok := l.ids[item]
	if !ok {
		panic(unwritable("it refers to something that is not in it"))
	}
	return id
}

// addIfSet adds anything but the zero value, and idPlusOne returns 0 for that.
func (l *list[T]) addIfSet(item T) {
	if item != *new(T) {
		l.add(item)
	}
}

func (l *list[T]) idPlusOne(item T) uint64 {
	if item == *new(T) {
		return 0
	}
	return l.id(item) + 1
}

// numbering has the ID of all that the module's tables hold, each after its parts. All constants and all nodes are in
// those tables, also the ones that a single function uses, so that writing a body adds nothing and needs no lock.
type numbering struct {
	ctx        *ir.Context
	types      list[*ir.Type]
	values     list[ir.Value] // globals, then constants and inline assembly
	numGlobals int
	attrLists  list[*ir.AttrList]
	attrGroups list[attrGroupEntry]
	comdats    list[*ir.Comdat]
	kinds      list[ir.AttachmentKind]
	addressed  map[*ir.Block]uint64 // the position of each block of a function that a blockaddress names

	sections, collectors, bundleTags, syncScopes list[string]

	// Metadata is numbered through these three.
	mdStrings list[*ir.MDString]
	mdValues  list[ir.Value]
	nodes     []*ir.MDNode
	nodeSlots []int32 // by MDNode.ID: 1 + the position in nodes, beingNumbered, or 0
}

const beingNumbered = -1

// number walks the whole module.
func number(m *ir.Module) *numbering {
	n := &numbering{ctx: m.Context(), addressed: map[*ir.Block]uint64{}}
	n.syncScopes.add("singlethread") // LLVM expects these two first.
	n.syncScopes.add("")
	globals := m.Globals()
	for _, g := range globals {
		n.values.add(g)
	}
	n.numGlobals = len(globals)
	for _, g := range globals {
		n.addGlobal(g)
	}
	for _, named := range m.NamedMetadata() {
		for _, node := range named.Nodes {
			n.addMetadata(node)
		}
	}
	for _, f := range m.Functions() {
		for b := f.Entry(); b != nil; b = b.Next() {
			for in := b.First(); in != nil; in = in.Next() {
				n.addInstr(in)
			}
		}
	}
	return n
}

func (n *numbering) addGlobal(g ir.Global) {
	s := g.Sym()
	n.addType(s.Type())
	n.addType(s.ValueType())
	n.sections.addIfSet(s.Props().Section)
	n.comdats.addIfSet(s.Props().Comdat)
	n.addAttachments(s.Attachments())
	switch g := g.(type) {
	case *ir.Variable:
		n.addAttrs(n.ctx.AttrList(g.Attrs(), nil))
		n.addValue(g.Init())
	case *ir.Alias:
		n.addValue(g.Target())
	case *ir.Function:
		extras := g.Extras()
		n.addAttrs(g.Attrs())
		n.collectors.addIfSet(extras.GC)
		n.addValue(extras.Prologue)
		n.addValue(extras.Prefix)
		n.addValue(extras.Personality)
	}
}

func (n *numbering) addInstr(in *ir.Instr) {
	n.addType(in.Type())
	for i := range in.NumOperands() {
		n.addValue(in.Operand(i))
	}
	switch op := in.Op(); {
	case op == ir.OpAlloca, op == ir.OpGEP:
		n.addType(in.SourceType())
	case op == ir.OpShuffleVector:
		n.addValue(maskConstant(in.Type(), in.Mask()))
	case op.IsCall():
		n.addType(in.Signature())
		n.addAttrs(in.Attrs())
		for _, bundle := range in.Bundles() {
			n.bundleTags.add(bundle.Tag)
		}
	case in.IsAtomic():
		n.syncScopes.add(in.SyncScope())
	}
	if loc := in.Loc(); isPlainLocation(loc) {
		n.addMetadata(loc.Operand(loc.Field("scope")))
		n.addMetadata(loc.Operand(loc.Field("inlinedAt")))
	} else if loc != nil {
		n.addAttachments([]ir.Attachment{{Kind: ir.MDDbg, Node: loc}})
	}
	n.addAttachments(in.Attachments())
	for _, r := range in.DebugRecords() {
		for _, md := range recordOperands(r) {
			n.addArgument(md)
		}
	}
}

// isPlainLocation reports whether an instruction's !dbg goes into an instrLocation record. In invalid IR it may not.
func isPlainLocation(loc *ir.MDNode) bool { return loc != nil && loc.Kind() == ir.DILocation }

// recordOperands returns a debug record's metadata in the order of the file.
func recordOperands(r *ir.DebugRecord) []ir.Metadata {
	switch r.Kind {
	case ir.RecordLabel:
		return []ir.Metadata{r.Loc, r.Variable}
	case ir.RecordAssign:
		return []ir.Metadata{
			r.Loc, r.Variable, r.Expression, r.Location(), r.AssignID, r.AddressExpression, r.Address(),
		}
	}
	return []ir.Metadata{r.Loc, r.Variable, r.Expression, r.Location()}
}

func (n *numbering) addType(t *ir.Type) {
	if n.types.has(t) {
		return
	}
	if t.Elem() != nil {
		n.addType(t.Elem())
	}
	for _, field := range t.Fields() {
		n.addType(field)
	}
	n.types.add(t)
}

func (n *numbering) addAttrs(attrs *ir.AttrList) {
	if attrs == nil || n.attrLists.has(attrs) {
		return
	}
	n.attrLists.add(attrs)
	for slot := ir.FnSlot; slot < attrs.End(); slot++ {
		if set := attrs.At(slot); set != nil {
			n.attrGroups.add(attrGroupEntry{slot, set})
		}
		for _, a := range attrs.At(slot).All() {
			if a.Type != nil {
				n.addType(a.Type)
			}
		}
	}
}

func (n *numbering) addValue(v ir.Value) {
	switch v := v.(type) {
	case nil, *ir.Instr, *ir.Arg, *ir.Block, *ir.Function, *ir.Variable, *ir.Alias:
	case *ir.MetadataValue:
		n.addArgument(v.Metadata())
	default:
		if !n.values.has(v) {
			n.addParts(lowered(v))
			n.values.add(v)
		}
	}
}

func (n *numbering) addParts(v ir.Value) {
	n.addType(v.Type())
	switch v := v.(type) {
	case *ir.InlineAsm:
		n.addType(v.Spec().Signature)
	case *ir.BlockAddress:
		if _, known := n.addressed[v.Block()]; !known {
			position := uint64(0)
			for b := range v.Block().Func().Blocks {
				n.addressed[b] = position
				position++
			}
		}
	case *ir.ConstAggregate, *ir.ConstSplat:
		for _, elem := range elementsByID(v.(ir.Constant)) {
			n.addValue(elem)
		}
	case *ir.ConstExpr:
		for _, operand := range ir.Parts(v) {
			n.addValue(operand)
		}
		if v.Op() == ir.OpGEP {
			n.addType(v.SourceType())
		} else if v.Op() == ir.OpShuffleVector {
			n.addValue(maskConstant(v.Type(), v.Expr().Mask))
		}
	}
}

func (n *numbering) addAttachments(attachments []ir.Attachment) {
	for _, a := range attachments {
		n.kinds.add(a.Kind)
		n.addMetadata(a.Node)
	}
}

// addArgument adds metadata of a call or a debug record, other than the values of the function.
func (n *numbering) addArgument(md ir.Metadata) {
	if list, ok := md.(*ir.MDArgList); ok {
		for _, arg := range list.Args() {
			n.addMetadata(arg)
		}
	} else {
		n.addMetadata(n.argumentOrEmpty(md))
	}
}

// argumentOrEmpty replaces the mention of a global that has been erased by !{}, as the printer does.
func (n *numbering) argumentOrEmpty(md ir.Metadata) ir.Metadata {
	if wrapper, ok := md.(*ir.MDValue); ok && wrapper.Value() == nil {
		return n.ctx.Tuple()
	}
	return md
}

func (n *numbering) addMetadata(md ir.Metadata) {
	switch md := md.(type) {
	case *ir.MDString:
		n.mdStrings.add(md)
	case *ir.MDValue, *ir.MDInt:
		if v := n.wrappedValue(md); ir.IsConstant(v) {
			n.addValue(v)
			n.mdValues.add(v)
		}
	case *ir.MDNode:
		if md != nil && *n.nodeSlot(md) == 0 {
			n.addNode(md)
		}
	}
}

// wrappedValue returns the value for an MDValue, or for an MDInt where the record has metadata.
func (n *numbering) wrappedValue(md ir.Metadata) ir.Value {
	if number, ok := md.(*ir.MDInt); ok {
		return n.ctx.I64(int64(number.Uint64()))
	}
	return md.(*ir.MDValue).Value()
}

func (n *numbering) nodeSlot(node *ir.MDNode) *int32 {
	if missing := node.ID() + 1 - len(n.nodeSlots); missing > 0 {
		n.nodeSlots = append(n.nodeSlots, make([]int32, missing)...)
	}
	return &n.nodeSlots[node.ID()]
}

// addNode numbers nodes in postorder, which leaves a reader few forward references. Chains are too long to recurse on.
func (n *numbering) addNode(root *ir.MDNode) {
	type frame struct {
		node *ir.MDNode
		next int
	}
	*n.nodeSlot(root) = beingNumbered
	for stack := append(make([]frame, 0, 16), frame{node: root}); len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.next == top.node.NumOperands() {
			n.nodes = append(n.nodes, top.node)
			*n.nodeSlot(top.node) = int32(len(n.nodes))
			stack = stack[:len(stack)-1]
			continue
		}
		operand, isMetadata := top.node.Operand(top.next), holdsMetadata(top.node.Kind(), top.next)
		top.next++
		if child, ok := operand.(*ir.MDNode); ok && *n.nodeSlot(child) == 0 {
			*n.nodeSlot(child), stack = beingNumbered, append(stack, frame{node: child})
		} else if isMetadata {
			n.addMetadata(operand)
		}
	}
}

// holdsMetadata reports whether the record of a node has an ID for an operand, and not a number.
func holdsMetadata(kind ir.MDKind, operand int) bool {
	fields := mdschema.Nodes[kind].Fields
	return kind == ir.MDTuple || operand < len(fields) && fields[operand].Type < mdschema.Uint
}

func (n *numbering) numMetadata() uint64 {
	return uint64(len(n.mdStrings.all) + len(n.mdValues.all) + len(n.nodes))
}

// metadataID returns the ID of metadata that the module's table holds.
func (n *numbering) metadataID(md ir.Metadata) uint64 {
	switch md := md.(type) {
	case *ir.MDString:
		return n.mdStrings.id(md)
	case *ir.MDValue, *ir.MDInt:
		return uint64(len(n.mdStrings.all)) + n.mdValues.id(n.wrappedValue(md))
	case *ir.MDNode:
		if md != nil {
			return uint64(len(n.mdStrings.all) + len(n.mdValues.all) + int(n.nodeSlots[md.ID()]) - 1)
		}
	}
	panic(unwritable("metadata is missing, or an argument list is inside a node"))
}

func (n *numbering) metadataIDPlusOne(md ir.Metadata) uint64 {
	if md == nil {
		return 0
	}
	return n.metadataID(md) + 1
}
