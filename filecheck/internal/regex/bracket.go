package regex

import (
	"slices"
	"strings"
)

// bracket reads a bracket expression after its "[".
func (p *parser) bracket() node {
	if p.eat("[:<:]]") {
		return node{op: opWordStart}
	} else if p.eat("[:>:]]") {
		return node{op: opWordEnd}
	}
	set := new(byteSet)
	inverted := p.eat("^")
	if p.sees("]") || p.sees("-") {
		set.add(p.next())
	}
	for p.rest != "" && !p.sees("]") && !p.sees("-]") {
		p.bracketTerm(set)
	}
	if p.eat("-") {
		set.add('-')
	}
	if !p.eat("]") {
		p.fail(errBracket)
	}
	if p.fold {
		set.addOtherCase()
	}
	if inverted {
		set.invert()
	}
	return class(set)
}

func (p *parser) bracketTerm(set *byteSet) {
	switch {
	case p.sees("-"):
		p.fail(errRange)
	case p.eat("[:"):
		name, rest, closed := strings.Cut(p.rest, ":]")
		ranges := classRanges(name)
		if p.rest = rest; name == "" && !closed {
			p.fail(errBracket)
		} else if ranges == "" || !closed {
			p.fail(errClass)
		}
		for ; ranges != ""; ranges = ranges[2:] {
			set.addRange(ranges[0], ranges[1])
		}
	case p.eat("[="):
		if p.sees("-") || p.sees("]") {
			p.fail(errCollate)
		}
		set.add(p.collatingElement("=]"))
	default:
		low := p.symbol()
		high := low
		if p.sees("-") && len(p.rest) > 1 && !p.sees("-]") {
			p.next()
			high = p.symbol()
		}
		// LLVM orders bytes as signed characters.
		if int8(low) > int8(high) {
			p.fail(errRange)
		}
		set.addRange(low, high)
	}
}

func (p *parser) symbol() byte {
	if p.eat("[.") {
		return p.collatingElement(".]")
	}
	return p.next()
}

func (p *parser) collatingElement(closer string) byte {
	name, rest, closed := strings.Cut(p.rest, closer)
	if p.rest = rest; !closed {
		p.fail(errBracket)
		return 0
	}
	if len(name) == 1 {
		return name[0]
	}
	for _, run := range characterNames {
		for i, names := range strings.Fields(run.names) {
			if slices.Contains(strings.Split(names, "/"), name) {
				return run.first + byte(i)
			}
		}
	}
	p.fail(errCollate)
	return 0
}

// classRanges returns a named class as pairs of first and last byte.
func classRanges(name string) string {
	switch name {
	case "alnum":
		return "09AZaz"
	case "alpha":
		return "AZaz"
	case "blank":
		return "  \t\t"
	case "cntrl":
		return "\x01\x1f\x7f\x7f"
	case "digit":
		return "09"
	case "graph":
		return "!~"
	case "lower":
		return "az"
	case "print":
		return " ~"
	case "punct":
		return "!/:@[`{~"
	case "space":
		return "\t\r  "
	case "upper":
		return "AZ"
	case "xdigit":
		return "09AFaf"
	}
	return ""
}

// characterNames lists POSIX's portable character names in runs of consecutive bytes.
var characterNames = [...]struct {
	first byte
	names string
}{
	{0, `NUL SOH STX ETX EOT ENQ ACK BEL/alert BS/backspace HT/tab LF/newline VT/vertical-tab FF/form-feed
		CR/carriage-return SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC IS4/FS IS3/GS IS2/RS IS1/US
		space exclamation-mark quotation-mark number-sign dollar-sign percent-sign ampersand apostrophe
		left-parenthesis right-parenthesis asterisk plus-sign comma hyphen/hyphen-minus period/full-stop slash/solidus
		zero one two three four five six seven eight nine
		colon semicolon less-than-sign equals-sign greater-than-sign question-mark commercial-at`},
	{'[', `left-square-bracket backslash/reverse-solidus right-square-bracket circumflex/circumflex-accent
		underscore/low-line grave-accent`},
	{'{', `left-brace/left-curly-bracket vertical-line right-brace/right-curly-bracket tilde DEL`},
}
