package ir

// MDKind is the sort of a metadata node.
type MDKind uint8

// MDTuple is a plain node.
const MDTuple MDKind = 0

// Field finds a field.
func (k MDKind) Field(string) int { return -1 }

// CallConv is a calling convention.
type CallConv uint16
