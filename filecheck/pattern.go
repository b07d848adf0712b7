package filecheck

import (
	"strings"

	"github.com/lithe/lithe/filecheck/internal/numeric"
	"github.com/lithe/lithe/filecheck/internal/regex"
	"github.com/lithe/lithe/filecheck/internal/source"
)

type patternParser struct {
	*compiler
	pieces []piece
	start  int // of the pattern in its file
	line   int
	groups int32
}

// parsePattern fills in d.pieces. Line 0 stands for the command line.
func (c *compiler) parsePattern(d *Directive, line int) *source.Error {
	text := &d.Pattern.span
	if !c.keepsPatternEdges() {
		text.TrimEnd()
	}
	c.pattern = patternParser{compiler: c, pieces: c.pattern.pieces[:0], start: text.Start, line: line}
	p := &c.pattern
	var err *source.Error
	switch {
	case d.Kind == Empty && !text.Empty():
		return text.Fault("found non-empty check string for empty check with prefix '" + d.Prefix + ":'")
	case d.Kind == Empty:
		err = p.impliedRegex("(\n$)", *text)
	case text.Empty():
		return text.Fault("found empty check string with prefix '" + d.Prefix + ":'")
	case d.Literal:
		p.add(piece{kind: literalPiece}, *text)
	case c.options.MatchFullLines && d.Kind != Not:
		err = p.fullLine(*text)
	default:
		err = p.body(*text)
	}
	d.pieces, d.operands = c.pieceSlab.clone(p.pieces...), c.operands
	return err
}

func (p *patternParser) add(next piece, at source.Span) {
	next.offset, next.length = int32(at.Start-p.start), int32(at.End-at.Start)
	p.pieces = append(p.pieces, next)
}

func (p *patternParser) fullLine(text source.Span) *source.Error {
	margin := " *"
	if p.options.StrictWhitespace {
		margin = ""
	}
	if err := p.impliedRegex("^"+margin, text); err != nil {
		return err
	}
	if err := p.body(text); err != nil {
		return err
	}
	return p.impliedRegex(margin+"$", text)
}

func startsBlock(text string) bool {
	return strings.HasPrefix(text, "{{") || strings.HasPrefix(text, "[[") && !strings.HasPrefix(text, "[[[")
}

func (p *patternParser) body(rest source.Span) (err *source.Error) {
	for !rest.Empty() && err == nil {
		text := rest.String()
		switch {
		case !startsBlock(text):
			n := 1
			for n < len(text) && (text[n] != '{' && text[n] != '[' || !startsBlock(text[n:])) {
				n++
			}
			p.add(piece{kind: literalPiece}, rest.Take(n))
		case text[0] == '{':
			err = p.regexBlock(&rest)
		default:
			err = p.variableBlock(&rest)
		}
	}
	return err
}

func (p *patternParser) regexBlock(rest *source.Span) *source.Error {
	opener := rest.Take(len("{{"))
	end := rest.Index("}}")
	if end < 0 {
		return opener.Fault("found start of regex string with no end '}}'")
	}
	text := rest.Take(end)
	rest.Eat("}}")
	if text.Index("|") < 0 {
		return p.writtenRegex(text)
	}
	// An alternation takes a group number, which shows in later back-references.
	defer p.close(p.open(piece{kind: openPiece}, rest.Take(0)))
	return p.writtenRegex(text)
}

func (p *patternParser) writtenRegex(at source.Span) *source.Error {
	index, err := p.regex(at.String(), at)
	p.add(piece{kind: regexPiece, operand: index}, at)
	return err
}

// impliedRegex adds a regular expression that the check file does not spell out.
func (p *patternParser) impliedRegex(text string, blame source.Span) *source.Error {
	index, err := p.regex(text, blame)
	p.pieces = append(p.pieces, piece{kind: regexPiece, operand: index})
	return err
}

// regex counts the groups of a regular expression, and returns its index among the operands.
func (p *patternParser) regex(text string, blame source.Span) (int32, *source.Error) {
	index, known := p.regexIndexes[text]
	if !known {
		fragment, err := regex.Parse(text, p.options.IgnoreCase)
		if err != nil {
			return 0, blame.Fault("invalid regex: " + err.Error())
		}
		index = int32(len(p.operands.regexes))
		p.regexIndexes[text], p.operands.regexes = index, append(p.operands.regexes, parsedRegex{text, fragment})
	}
	p.groups += int32(p.operands.regexes[index].fragment.Groups())
	return index, nil
}

// open adds a piece that starts the next group.
func (p *patternParser) open(opener piece, at source.Span) (group int32) {
	p.groups++
	opener.group = p.groups
	p.add(opener, at)
	return p.groups
}

func (p *patternParser) close(group int32) {
	p.pieces = append(p.pieces, piece{kind: closePiece, group: group})
}

// takeVariableBlock removes [[...]] and returns its content, in which brackets nest.
func takeVariableBlock(rest *source.Span) (source.Span, *source.Error) {
	opener := rest.Take(len("[["))
	text, depth := rest.String(), 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '[':
			depth++
		case c == ']' && depth > 0:
			depth--
		case c == ']':
			if content := rest.Take(i); rest.Eat("]]") {
				return content, nil
			}
			return opener, rest.Fault(strayBracket)
		}
	}
	return opener, opener.Fault("Invalid substitution block, no ]] found")
}

func (p *patternParser) variableBlock(rest *source.Span) *source.Error {
	content, err := takeVariableBlock(rest)
	if err != nil {
		return err
	}
	if content.Eat("#") {
		block, err := p.scope.Parse(content, p.line)
		if err != nil {
			return err
		}
		return p.numericBlock(block, content)
	}
	tail := content
	tail.TakeWhile(func(c byte) bool { return c != ':' && !source.IsBlank(c) })
	defines := tail.Sees(":")
	if !defines && !tail.Empty() {
		return tail.Fault("unexpected whitespace")
	}
	after := content
	name, err := after.TakeVariable()
	switch {
	case err != nil:
		return err
	case defines:
		return p.stringDefinition(name, after)
	case name.Sees("@"):
		block, err := p.scope.ParseLegacy(content, p.line)
		if err != nil {
			return err
		}
		return p.numericBlock(block, content)
	case !after.Empty():
		return name.Fault("invalid name in string variable use")
	}
	p.stringUse(name)
	return nil
}

func (p *patternParser) stringDefinition(name, rest source.Span) *source.Error {
	if name.Sees("@") || !rest.Eat(":") {
		return name.Fault("invalid name in string variable definition")
	}
	slot, err := p.scope.DeclareString(name)
	if err != nil {
		return err
	}
	defer p.close(p.open(piece{kind: openStringPiece, operand: slot}, name))
	if rest.Empty() {
		return nil
	}
	return p.writtenRegex(rest)
}

func (p *patternParser) stringUse(name source.Span) {
	slot := p.scope.StringSlot(name.String())
	for i := len(p.pieces) - 1; i >= 0; i-- {
		if earlier := p.pieces[i]; earlier.kind == openStringPiece && earlier.operand == slot {
			p.add(piece{kind: backRefPiece, group: earlier.group}, name)
			return
		}
	}
	p.add(piece{kind: stringPiece, operand: slot}, name)
}

func (p *patternParser) numericBlock(block *numeric.Block, content source.Span) *source.Error {
	index := int32(len(p.operands.numbers))
	p.operands.numbers = append(p.operands.numbers, block)
	if block.Defines != "" {
		defer p.close(p.open(piece{kind: openNumberPiece, operand: index}, content))
	}
	if block.Expr == nil {
		return p.impliedRegex(block.Format.Regex(), content)
	}
	p.add(piece{kind: numberPiece, operand: index}, content)
	return nil
}

// strayBracket is the one fault of a check file for which LLVM exits with 1, not 2.
const strayBracket = `missing closing "]" for regex variable`
