package utc

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/update/internal/pattern"
)

var (
	// irWord finds a local name, or the number of a global, an attribute group or metadata.
	irWord        = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[-\w$.]+|[@#!]\d+`) })
	plainName     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-\w$.]+$`) })
	trailingGroup = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?: #\d+)+$`) })
	generatedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:TMP|BB)\d+$`) })
)

// module turns the lines of a printed module into patterns.
type module struct {
	*Options
	metadata map[string]string // the definition of each node

	// These describe the function at hand.
	blocks     map[string]bool
	referenced map[string]bool // the local names that its instructions have
}

// readIR makes the checks for a module:
//
//	define i32 @f(i32 %x) {        CHECK-LABEL: define i32 @f(
//	                               CHECK-SAME: i32 [[X:%.*]]) {
//	  %1 = shl i32 %x, 1           CHECK-NEXT:    [[TMP1:%.*]] = shl i32 [[X]], 1
//	  ret i32 %1                   CHECK-NEXT:    ret i32 [[TMP1]]
//	}
func (o *Options) readIR(printed *irtext.Output) *output {
	m := module{Options: o, metadata: map[string]string{}}
	for _, line := range printed.Trailer {
		name, definition, _ := strings.Cut(line, " = ")
		m.metadata[name] = definition
	}
	out := newOutput()
	for _, section := range printed.Sections {
		isQuoted := !section.IsReport && !strings.Contains(section.Lines[0], "@"+section.Name+"(")
		if !section.IsReport && !isQuoted { // The format has no checks for a function whose name needs quotes.
			out.addFunction(o.replaceValues(section.Name), m.function(section))
		}
	}
	m.blocks = nil
	m.addGlobals(out, printed)
	return out
}

func (m *module) function(section irtext.Section) *unit {
	body := squeezeAll(m.filtered(section.Lines[1:]))
	m.blocks, m.referenced = nil, map[string]bool{}
	if m.version >= versionBlockVariables && !m.preserveNames {
		m.blocks = irtext.Blocks(section.Lines)
	}
	for i, line := range body {
		if m.scrubAttrs {
			body[i] = trailingGroup().ReplaceAllString(line, "")
		}
		for _, word := range irWord().FindAllString(withoutComment(line), -1) {
			m.referenced[word] = true
		}
	}
	u := &unit{separated: true}
	heading := squeeze(section.Lines[0])
	var compared []string
	if m.attributes && len(section.Preamble) > 0 {
		u.checks = append(u.checks, check{pattern.Plain, " ", []piece{literal(section.Preamble[0])}})
		compared = append(compared, section.Preamble[0])
	}
	u.checks = slices.Concat(u.checks, m.headingChecks(heading, section.Name), m.bodyChecks(body))
	u.identity = m.replaceValues(strings.Join(compared, "") + m.comparable(heading, body))
	return u
}

// comparable returns the text by which two outputs of a function are compared: what the checks cover,
// with numbers for the names of the parameters.
func (m *module) comparable(heading string, body []string) string {
	text := strings.Join(body, "\n")
	if !m.signature {
		return text
	}
	name := strings.IndexByte(heading, '@')
	numbers := map[string]string{}
	for _, at := range irWord().FindAllStringIndex(heading[name:], -1) {
		word, after := heading[name:][at[0]:at[1]], heading[name:][at[1]:]
		isParameter := word[0] == '%' && heading[name+at[0]-1] == ' ' && strings.IndexAny(after, ",)") == 0
		if isParameter && !m.preserveNames {
			numbers[word] = "\x00" + strconv.Itoa(len(numbers))
		}
	}
	if m.version < versionReturnType {
		heading = heading[name:]
	}
	return irWord().ReplaceAllStringFunc(heading+"\n"+text, func(word string) string {
		if number, isParameter := numbers[word]; isParameter {
			return number
		}
		return word
	})
}

// headingChecks matches the line that starts a function. A label cannot define variables, so the parameters
// get a check of their own if they have any.
func (m *module) headingChecks(heading, name string) []check {
	before, rest, _ := strings.Cut(heading, "@"+name)
	label := "@" + m.replaceValues(name)
	switch {
	case !m.signature:
		return []check{newCheck(pattern.Label, piece{text: label + "("})}
	case m.version < versionReturnType:
		label = "define {{[^@]+}}" + label
	default:
		label = pattern.Escape(before) + label
	}
	if m.version >= versionLabelParen {
		label, rest = label+"(", strings.TrimPrefix(rest, "(")
	}
	parameters := m.pieces(rest)
	if !slices.ContainsFunc(parameters, piece.isVariable) {
		return []check{newCheck(pattern.Label, slices.Insert(parameters, 0, piece{text: label})...)}
	}
	return []check{newCheck(pattern.Label, piece{text: label}), newCheck(pattern.Same, parameters...)}
}

// bodyChecks passes over the blank line before each block.
func (m *module) bodyChecks(body []string) (checks []check) {
	follows := pattern.Next
	for _, line := range body {
		code := withoutComment(line)
		switch {
		case code == "":
			follows = pattern.Plain
		case len(m.filters) > 0:
			checks = append(checks, check{pattern.Plain, filteredGap, m.statement(code)})
		default:
			checks, follows = append(checks, newCheck(follows, m.statement(code)...)), pattern.Next
		}
	}
	return checks
}

// withoutComment ends a line at its first semicolon, even one in a string, as the format does.
func withoutComment(line string) string {
	code, _, _ := strings.Cut(line, ";")
	return strings.TrimRight(code, " ")
}

// statement matches an instruction, or the line that starts a block.
func (m *module) statement(code string) []piece {
	name, isLabel := strings.CutSuffix(code, ":")
	if !isLabel || !m.blocks[name] || !plainName().MatchString(name) {
		return m.pieces(code)
	}
	block := m.local("%" + name)
	if !m.referenced["%"+name] {
		block.regex += ":"
		return []piece{block}
	}
	return []piece{block, {text: ":"}}
}

// pieces turns the names and numbers in a line of a function into variables.
func (m *module) pieces(code string) []piece {
	return m.divide(code, func(word, before string) []piece {
		switch {
		case m.preserveNames:
			return nil
		case word[0] != '%':
			return m.global(word, before)
		case m.blocks[word[1:]]:
			return []piece{{text: "%"}, m.local(word)}
		}
		return []piece{m.local(word)}
	})
}

// divide calls convert for each whole word of a line, with the text before it.
func (m *module) divide(code string, convert func(word, before string) []piece) []piece {
	pieces := split(code, irWord(), func(at []int) []piece {
		if endsWord := at[1] == len(code) || strings.IndexByte(", ()}", code[at[1]]) >= 0; !endsWord {
			return nil
		}
		return convert(code[at[0]:at[1]], code[:at[0]])
	})
	for i := range pieces {
		pieces[i].text = m.replaceValues(pieces[i].text)
	}
	return pieces
}

// replaceValues puts each --replace-value-regex in the place of what it matches.
func (o *Options) replaceValues(text string) string {
	for _, regex := range o.replacements {
		text = regex.ReplaceAllLiteralString(text, "{{"+regex.String()+"}}")
	}
	return text
}

// local names the variable for a value, a type or a block: %.sum.i is DOTSUM_I, and %3 is TMP3 or BB3.
func (m *module) local(word string) piece {
	p, stem := piece{variable: variable{spelling: word}, regex: "%.*"}, "TMP"
	name := word[1:]
	if m.blocks[name] {
		p.regex, stem = ".*", "BB"
	}
	if rest, dotted := strings.CutPrefix(name, "."); dotted {
		name = "DOT" + rest
	}
	switch p.name = pattern.Identifier(name); {
	case p.name[0] <= '9':
		p.name = stem + p.name
	case generatedName().MatchString(p.name):
		p.name = pattern.Identifier(m.namePrefix) + p.name
	}
	return p
}

// global names the variable for a number that holds throughout the module. Metadata is named after the kind of
// attachment that first uses it.
func (m *module) global(word, before string) []piece {
	p, number := piece{variable: variable{word, true}, regex: "[0-9]+"}, word[1:]
	switch word[0] {
	case '#':
		p.name = "ATTR" + number
		return []piece{{text: "#"}, p}
	case '@':
		p.name = "GLOB" + number
		return []piece{{text: "@"}, p}
	}
	stem := attachmentStem(before)
	if stem == "TBAA" && m.version >= versionTypedTBAA {
		stem = m.accessType(word) + stem
	}
	p.name, p.regex = stem+number, "![0-9]+"
	return []piece{p}
}

func attachmentStem(before string) string {
	switch before[strings.LastIndexByte(before, '!')+1:] {
	case "dbg ":
		return "DBG"
	case "DIAssignID ":
		return "DIASSIGNID"
	case "prof ":
		return "PROF"
	case "tbaa ":
		return "TBAA"
	case "tbaa.struct ":
		return "TBAA_STRUCT"
	case "range ":
		return "RNG"
	case "llvm.loop ":
		return "LOOP"
	case "llvm.access.group ":
		return "ACC_GRP"
	}
	return "META"
}

// accessType returns the start of a TBAA tag's name, such as INT_, or "" if the tag names no type.
func (m *module) accessType(tag string) string {
	operands := irWord().FindAllString(m.metadata[tag], 2) // the base type and the access type
	if len(operands) < 2 {
		return ""
	}
	_, name, named := strings.Cut(m.metadata[operands[1]], `!"`)
	name, _, _ = strings.Cut(name, `"`)
	pointee, isPointer := strings.CutPrefix(name, "p1 ")
	switch {
	case !named || name == "" || name[0] <= '9':
		return ""
	case name == "omnipotent char":
		name = "char"
	case name == "any pointer":
		name = "anyptr"
	case isPointer:
		name = strings.TrimPrefix(pointee, "omnipotent ") + "ptr"
	}
	return pattern.Identifier(name) + "_"
}
