package intrinsic

import (
	"strconv"
	"strings"
)

// Signature gives the types and attributes of an intrinsic's result and parameters.
type Signature struct {
	Result   Param
	Params   []Param
	Variadic bool
	// Overloads is how many types the function's name ends in.
	Overloads int
}

// Param describes one parameter or the result.
type Param struct {
	Shape Shape
	Attrs ParamAttrs
	// Align is the value of an align attribute, or 0.
	Align int
	// Low and High bound a range attribute, High excluded. They are equal if there is none.
	Low, High int
}

// Shape is a type, or a rule that derives one from the overloaded types.
type Shape struct {
	Kind Kind
	// N is the width, address space, length or divisor that Kind calls for.
	N int
	// Overload is the position of the overloaded type that the shape chooses or derives from.
	Overload int
	Elems    []Shape
}

// Kind says how to read a Shape.
type Kind uint8

// The kinds of shape, each with its notation in the table.
const (
	Void     Kind = iota // void
	Token                // token
	Metadata             // metadata
	Half                 // half
	BFloat               // bfloat
	Float                // float
	Double               // double
	Int                  // i32: N bits
	Pointer              // ptr, p3: in address space N
	Vector               // v4float: N of Elems[0]
	Struct               // {i32;i1}: of Elems

	AnyType     // $0:any chooses an overloaded type
	AnyInt      // $0:int, an integer or a vector of them
	AnyFloat    // $0:fp, a floating-point type or a vector of them
	AnyVector   // $0:vec
	AnyPointer  // $0:ptr
	AnyPointers // $1:ptrs$0, a vector with a pointer for each lane of overloaded type N

	Same      // $0 repeats an overloaded type
	Element   // $0.elem is its element type
	SameLanes // $0*i1 has its lanes, of Elems[0]; a scalar for a scalar
	Fraction  // $0/2 has one in N of its lanes
)

// Chooses reports whether the shape introduces an overloaded type.
func (k Kind) Chooses() bool { return k >= AnyType && k <= AnyPointers }

// Signature decodes the intrinsic's row of the table.
func (id ID) Signature() Signature {
	r := id.row()
	sig := Signature{
		Result:    parseParam(r.result),
		Overloads: strings.Count(r.result, ":") + strings.Count(r.params, ":"),
	}
	if r.params == "" {
		return sig
	}
	sig.Params = make([]Param, 0, strings.Count(r.params, ",")+1)
	for text := range strings.SplitSeq(r.params, ", ") {
		if text == "..." {
			sig.Variadic = true
			break
		}
		sig.Params = append(sig.Params, parseParam(text))
	}
	return sig
}

func parseParam(text string) Param {
	shape, attrs, _ := strings.Cut(text, " ")
	p := Param{Shape: parseShape(shape)}
	for word := range strings.FieldsSeq(attrs) {
		switch name, value, _ := strings.Cut(word, "="); name {
		case "align":
			p.Align = number(value)
		case "range":
			low, high, _ := strings.Cut(value, "..")
			p.Low, p.High = number(low), number(high)
		default:
			p.Attrs |= paramAttr(name)
		}
	}
	return p
}

func paramAttr(word string) ParamAttrs {
	words := [...]string{
		"immarg", "noalias", "nocapture", "nonnull", "noundef", "readnone", "readonly", "returned", "writeonly",
	}
	for bit, w := range words {
		if w == word {
			return 1 << bit
		}
	}
	panic("intrinsic: unknown attribute in the table: " + word)
}

func parseShape(text string) Shape {
	for kind, word := range [...]string{Void: "void", Token: "token", Metadata: "metadata", Half: "half",
		BFloat: "bfloat", Float: "float", Double: "double"} {
		if word == text {
			return Shape{Kind: Kind(kind)}
		}
	}
	switch rest := text[1:]; {
	case text == "ptr":
		return Shape{Kind: Pointer}
	case text[0] == 'p':
		return Shape{Kind: Pointer, N: number(rest)}
	case text[0] == 'i':
		return Shape{Kind: Int, N: number(rest)}
	case text[0] == 'v':
		elem := strings.TrimLeft(rest, "0123456789")
		return Shape{Kind: Vector, N: number(strings.TrimSuffix(rest, elem)), Elems: []Shape{parseShape(elem)}}
	case text[0] == '{':
		s := Shape{Kind: Struct}
		for field := range strings.SplitSeq(strings.TrimSuffix(rest, "}"), ";") {
			s.Elems = append(s.Elems, parseShape(field))
		}
		return s
	}
	s := parseDerivation(text[2:])
	s.Overload = number(text[1:2])
	return s
}

// parseDerivation reads what follows "$0".
func parseDerivation(text string) Shape {
	for i, word := range [...]string{":any", ":int", ":fp", ":vec", ":ptr"} {
		if word == text {
			return Shape{Kind: AnyType + Kind(i)}
		}
	}
	switch {
	case text == "":
		return Shape{Kind: Same}
	case text == ".elem":
		return Shape{Kind: Element}
	case text[0] == '*':
		return Shape{Kind: SameLanes, Elems: []Shape{parseShape(text[1:])}}
	case text[0] == '/':
		return Shape{Kind: Fraction, N: number(text[1:])}
	}
	return Shape{Kind: AnyPointers, N: number(strings.TrimPrefix(text, ":ptrs$"))}
}

func number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic("intrinsic: bad number in the table: " + text)
	}
	return n
}
