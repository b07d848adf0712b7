package printer

import "github.com/lithe/lithe/ir"

// references lists the metadata nodes and attribute groups that functions mention, in the order in which they get
// their numbers. It may have repeats.
type references struct {
	nodes  []*ir.MDNode
	groups []*ir.AttrSet
}

func (r *references) addFunction(f *ir.Function) {
	r.addAttachments(f.Attachments())
	for b := f.Entry(); b != nil; b = b.Next() {
		for in := b.First(); in != nil; in = in.Next() {
			r.addInstr(in)
		}
	}
}

func (r *references) addInstr(in *ir.Instr) {
	for _, record := range in.DebugRecords() {
		r.addIfNode(record.Location())
		r.addNode(record.Variable)
		r.addNode(record.Expression)
		r.addNode(record.AssignID)
		r.addIfNode(record.Address())
		r.addNode(record.AddressExpression)
		r.addNode(record.Loc)
	}
	if in.IsCall() || in.IsPad() {
		r.groups = appendNew(r.groups, in.Attrs().Fn())
		for i := range in.NumOperands() {
			if wrapper, ok := in.Operand(i).(*ir.MetadataValue); ok {
				r.addIfNode(wrapper.Metadata())
			}
		}
	}
	r.addNode(in.Loc())
	r.addAttachments(in.Attachments())
}

func (r *references) addAttachments(list []ir.Attachment) {
	for _, a := range list {
		r.addNode(a.Node)
	}
}

func (r *references) addIfNode(md ir.Metadata) {
	if n, ok := md.(*ir.MDNode); ok {
		r.addNode(n)
	}
}

func (r *references) addNode(n *ir.MDNode) { r.nodes = appendNew(r.nodes, n) }

// appendNew leaves out nil, and the repeats that are cheap to see.
func appendNew[T any](list []*T, item *T) []*T {
	if item == nil || len(list) > 0 && list[len(list)-1] == item {
		return list
	}
	return append(list, item)
}
