// Package mdschema describes the specialized metadata nodes: their fields, and the names of their constants.
//
// A node holds one operand for each field, in canonical form: a field that LLVM would not print is nil.
// So a printer writes each operand that is not nil and, for a nil one marked Always, the zero of its type.
package mdschema

// Node describes one kind of node.
type Node struct {
	Name   string
	Fields []Field // in the order in which they are printed
	Refs   []uint8 // the fields that may hold a node, in the order in which those nodes are numbered
}

// Field describes one field of a node.
type Field struct {
	Name       string
	Type       Type
	Always     bool   // printed even when it has its default value
	Required   bool   // must be written
	NonNull    bool   // may not be written as null
	KeepsEmpty bool   // an empty string differs from none
	Bits       uint8  // the width of a Uint
	Default    uint64 // the value of a number that is not written
}

// Implied returns the number that a nil operand stands for.
func (f *Field) Implied() uint64 {
	if f.Always {
		return 0
	}
	return f.Default
}

// Type says how a field is written and what its operand is.
type Type uint8

// The types of field. All from Uint on are held as an *ir.MDInt.
const (
	Ref       Type = iota // any metadata
	String                // a quoted string, held as an *ir.MDString
	List                  // {a, b}, held as a tuple that is not numbered itself
	Size                  // an unsigned *ir.MDInt, or any metadata
	Bound                 // a signed *ir.MDInt, or any metadata
	ExprBound             // as Bound; the number stands for !DIExpression(DW_OP_consts, n)
	Uint
	Int
	BigInt // of any width; printed signed unless the node's isUnsigned is set
	Bool
	DIFlags
	SPFlags
	Tag
	Encoding
	Language
	LanguageName
	Convention
	Macinfo
	EnumKind
	EmissionKind
	NameTableKind
	ChecksumKind
	FixedPointKind
	Virtuality
)

// Enum returns the names of the type's values or flags, or nil if it has none.
func (t Type) Enum() Enum {
	switch t {
	case DIFlags:
		return diFlags
	case SPFlags:
		return spFlags
	case Tag:
		return tags
	case Encoding:
		return encodings
	case Language:
		return languages
	case LanguageName:
		return languageNames
	case Convention:
		return conventions
	case Macinfo:
		return macinfos
	case EnumKind:
		return enumKinds
	case EmissionKind:
		return emissionKinds
	case NameTableKind:
		return nameTableKinds
	case ChecksumKind:
		return checksumKinds
	case FixedPointKind:
		return fixedPointKinds
	case Virtuality:
		return virtualities
	}
	return nil
}
