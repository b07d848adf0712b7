package printer

import (
	"cmp"
	"strconv"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/mdschema"
)

func (p *Printer) attachments(list []ir.Attachment, separator string) {
	for _, a := range list {
		p.str(separator)
		p.metadataName(p.module.Context().AttachmentName(a.Kind))
		p.char(' ')
		p.nodeRef(a.Node)
	}
}

func (p *Printer) metadata(md ir.Metadata) {
	switch md := md.(type) {
	case *ir.MDNode:
		p.nodeRef(md)
	case *ir.MDString:
		p.char('!')
		p.quoted(md.Text())
	case *ir.MDValue:
		if md.Value() == nil {
			p.str("!{}")
		} else {
			p.typed(md.Value())
		}
	case *ir.MDInt:
		p.uint(md.Uint64())
	case *ir.MDArgList:
		p.str("!DIArgList(")
		for i, arg := range md.Args() {
			p.comma(i)
			p.metadata(arg)
		}
		p.char(')')
	default:
		p.str("null")
	}
}

func (p *Printer) nodeRef(n *ir.MDNode) {
	switch {
	case n == nil:
		p.str("null")
	case n.Kind() == ir.DIExpression:
		p.expression(n)
	default:
		if !p.isNumbered(n) {
			if p.complete {
				p.str("<badref>") // It stands where no node may.
				return
			}
			p.walk()
			p.numberNode(n)
		}
		p.char('!')
		p.int(int64(p.nodeSlots[n.ID()] - 1))
	}
}

func (p *Printer) nodeDefinition(n *ir.MDNode) {
	p.nodeRef(n)
	p.str(" = ")
	p.strIf(n.IsDistinct(), "distinct ")
	p.char('!')
	if n.Kind() == ir.MDTuple {
		p.elements(n)
		return
	}
	schema := &mdschema.Nodes[n.Kind()]
	p.str(schema.Name)
	p.char('(')
	start := len(p.buf)
	for i := range schema.Fields {
		if field, operand := &schema.Fields[i], n.Operand(i); operand != nil || field.Always {
			p.comma(len(p.buf) - start)
			p.str(field.Name)
			p.str(": ")
			p.field(n, field, operand)
		}
	}
	p.char(')')
}

func (p *Printer) elements(n *ir.MDNode) {
	p.char('{')
	for i := range n.NumOperands() {
		p.comma(i)
		p.metadata(n.Operand(i))
	}
	p.char('}')
}

func (p *Printer) field(n *ir.MDNode, field *mdschema.Field, operand ir.Metadata) {
	switch md := operand.(type) {
	case nil:
		if field.Type >= mdschema.Uint {
			p.number(field.Type, 0)
			return
		}
		if field.Type == mdschema.String {
			p.quoted("")
			return
		}
	case *ir.MDInt:
		p.strIf(field.Type == mdschema.Bound && n.Kind() == ir.DISubrangeType, "i64 ")
		p.number(field.Type, md.Uint64())
		return
	case *ir.MDString:
		if field.Type == mdschema.String {
			p.quoted(md.Text())
			return
		}
	case *ir.MDValue:
		c, ok := md.Value().(*ir.ConstInt)
		if ok && field.Type == mdschema.BigInt && n.IntAt(n.Field("isUnsigned")) != 0 {
			p.str(c.Value().UnsignedString())
			return
		}
		if ok && (field.Type == mdschema.BigInt || field.Type == mdschema.Bound || field.Type == mdschema.Size) {
			p.signed(c.Value())
			return
		}
	case *ir.MDNode:
		if field.Type == mdschema.List {
			p.elements(md)
			return
		}
		isNumber := md.Kind() == ir.DIExpression && md.NumOperands() == 2 && md.IntAt(0) == mdschema.OpConsts
		if field.Type == mdschema.ExprBound && isNumber {
			p.int(int64(md.IntAt(1)))
			return
		}
	}
	p.metadata(operand)
}

func (p *Printer) number(t mdschema.Type, value uint64) {
	switch t {
	case mdschema.Uint, mdschema.Size:
		p.uint(value)
	case mdschema.Int, mdschema.Bound, mdschema.ExprBound:
		p.int(int64(value))
	case mdschema.Bool:
		p.strIf(value != 0, "true")
		p.strIf(value == 0, "false")
	case mdschema.DIFlags, mdschema.SPFlags:
		p.buf = t.Enum().AppendFlags(p.buf, value)
	default:
		if name := t.Enum().Name(value); name != "" {
			p.str(name)
		} else {
			p.uint(value)
		}
	}
}

// expression writes bare numbers if the operators cannot be told from their arguments.
func (p *Printer) expression(n *ir.MDNode) {
	elems := make([]uint64, 0, 16)
	for i := range n.NumOperands() {
		elems = append(elems, n.IntAt(i))
	}
	valid := mdschema.ValidExpression(elems)
	p.str("!DIExpression(")
	operator, next := 0, 0
	for i, elem := range elems {
		p.comma(i)
		switch {
		case valid && i == next && mdschema.Operations.Name(elem) != "":
			length, _ := mdschema.OperatorLen(elem)
			operator, next = i, i+length
			p.str(cmp.Or(mdschema.Operations.Name(elem), strconv.FormatUint(elem, 10)))
		case valid && elems[operator] == mdschema.OpConvert && i == operator+2:
			p.number(mdschema.Encoding, elem)
		default:
			p.uint(elem)
		}
	}
	p.char(')')
}

var recordWords = [...]string{
	ir.RecordValue: "#dbg_value(", ir.RecordDeclare: "#dbg_declare(", ir.RecordAssign: "#dbg_assign(",
	ir.RecordLabel: "#dbg_label(", ir.RecordDeclareValue: "#dbg_declare_value(",
}

func (p *Printer) record(r *ir.DebugRecord) {
	p.str(recordWords[r.Kind])
	operands := []ir.Metadata{r.Location(), r.Variable, r.Expression, r.AssignID, r.Address(), r.AddressExpression}
	if r.Kind == ir.RecordLabel {
		operands = operands[1:2]
	} else if r.Kind != ir.RecordAssign {
		operands = operands[:3]
	}
	for _, md := range operands {
		p.metadata(md)
		p.str(", ")
	}
	p.nodeRef(r.Loc)
	p.char(')')
}
