package irtext

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var (
	mlirFunction = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*\w+\.func\s[^@/;]*@(?:"([^"]*)"|([-\w$.]+))`)
	})
	mlirAlias = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[#!][\w$.]+ = `) })
	mlirWord  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[%^](?:\d+|[-\w$.]+)|"(?:[^"\\]|\\.)*"`)
	})
)

// DefinedInMLIR returns the name of the function, of any dialect, that a line of MLIR starts.
func DefinedInMLIR(line string) (name string, found bool) {
	if !strings.Contains(line, ".func") {
		return "", false
	}
	if m := mlirFunction().FindStringSubmatch(line); m != nil {
		return m[1] + m[2], true
	}
	return "", false
}

// MLIRFunctions finds the functions with a body. Names repeat in the parts of a split input and in nested modules,
// so a repeated one gets a number. A section's Preamble has the aliases of attributes and types that precede it.
func MLIRFunctions(lines []string) (sections []Section) {
	count := map[string]int{}
	var aliases []string
	for i := 0; i < len(lines); i++ {
		if mlirAlias().MatchString(lines[i]) {
			aliases = append(aliases, lines[i])
		}
		name, found := DefinedInMLIR(lines[i])
		if !found {
			continue
		}
		headingEnd, last := mlirExtent(lines, i)
		if last == 0 {
			continue
		}
		if count[name]++; count[name] > 1 {
			name += " #" + strconv.Itoa(count[name])
		}
		s := Section{Name: name, Preamble: aliases, First: i + 1, HeadingEnd: headingEnd, Last: last}
		s.Lines = lines[i:last]
		sections, aliases, i = append(sections, s), nil, last-1
	}
	return sections
}

// mlirExtent returns the numbers of the lines that open and close the body of the function at an index.
// They are zero for a declaration.
func mlirExtent(lines []string, first int) (opening, closing int) {
	braces, parentheses := 0, 0
	for i := first; i < len(lines); i++ {
		code := mlirWord().ReplaceAllString(mlirCode(lines[i]), "%")
		if _, another := DefinedInMLIR(lines[i]); another && i > first && opening == 0 {
			break
		}
		braces += strings.Count(code, "{") - strings.Count(code, "}")
		parentheses += strings.Count(code, "(") - strings.Count(code, ")")
		// Braces also enclose attributes, but those never hold a terminator.
		onOneLine := braces == 0 && strings.HasSuffix(code, "}") && strings.Contains(code, "return")
		if opening == 0 && parentheses == 0 && (onOneLine || braces == 1 && strings.HasSuffix(code, "{")) {
			opening = i + 1
		}
		switch endsHeading := code == "" && parentheses == 0 || braces < 0; {
		case opening > 0 && braces <= 0:
			return opening, i + 1
		case opening == 0 && endsHeading:
			return 0, 0
		}
	}
	return 0, 0
}

func mlirCode(line string) string { return withoutComment(line, "//") }

// mlirWords divides a line of MLIR. Unlike in LLVM's IR, a block's name has a sign of its own.
func mlirWords(line string) (words []Word) {
	code, done := mlirCode(line), 0
	if code == "" {
		return nil
	}
	for _, at := range mlirWord().FindAllStringIndex(code, -1) {
		start, kind := at[0], Value
		switch code[start] {
		case '"':
			continue
		case '^':
			start, kind = start+1, Block
		}
		words, done = append(words, Word{Literal, code[done:start]}, Word{kind, code[start:at[1]]}), at[1]
	}
	return append(words, Word{Literal, code[done:]})
}
