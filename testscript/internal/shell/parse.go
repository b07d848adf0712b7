package shell

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// List is a parsed RUN line: pipelines joined by operators of equal precedence.
type List []Pipeline

// Commands yields each command of the line, from left to right.
func (l List) Commands() iter.Seq[*Command] {
	return func(yield func(*Command) bool) {
		for _, pipeline := range l {
			for i := range pipeline.Commands {
				if !yield(&pipeline.Commands[i]) {
					return
				}
			}
		}
	}
}

// Condition says when a pipeline runs, given the status of those before it.
type Condition uint8

// The conditions, with their operators.
const (
	Always    Condition = iota // first, or after ;
	IfSuccess                  // after &&
	IfFailure                  // after ||
)

// Pipeline is commands joined by |.
type Pipeline struct {
	When     Condition
	Commands []Command
}

// Command is a program with its arguments and redirections.
type Command struct {
	Words     []Word
	Redirects []Redirect
}

// Word is an argument without its quotes.
type Word struct {
	Text string
	Glob string // the pattern to expand, if the word has an unquoted * or ?
}

// Redirect is one redirection, such as `2>> file`.
type Redirect struct {
	Operator string // with the descriptor in front, if one was written
	Target   Word
}

const (
	spaces     = " \t\r\n\v\f"
	separators = spaces + "|&;<>"
)

// Parse reads a command line in lit's grammar. Unlike in POSIX shells, $, #, braces and parentheses are ordinary text.
func Parse(line string) (List, error) {
	p := parser{rest: line}
	var list List
	for when := Always; p.skipSpace() != "" || when != Always; {
		pipeline := Pipeline{When: when}
		for more := true; more; more = !strings.HasPrefix(p.rest, "||") && p.accept("|") {
			command, err := p.command()
			if err != nil {
				return nil, err
			}
			pipeline.Commands = append(pipeline.Commands, command)
		}
		list = append(list, pipeline)
		switch {
		case p.accept("&&"):
			when = IfSuccess
		case p.accept("||"):
			when = IfFailure
		case p.accept("&"):
			return nil, errors.New("background commands ('&') are not supported")
		default:
			p.accept(";")
			when = Always
		}
	}
	return list, nil
}

type parser struct{ rest string }

func (p *parser) skipSpace() string {
	p.rest = strings.TrimLeft(p.rest, spaces)
	return p.rest
}

func (p *parser) accept(token string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

func (p *parser) atWord() bool {
	return p.skipSpace() != "" && strings.IndexByte(separators, p.rest[0]) < 0
}

func (p *parser) command() (command Command, err error) {
	for err == nil {
		p.skipSpace()
		operator := p.redirectOperator()
		if !p.atWord() {
			if operator != "" {
				return command, fmt.Errorf("expected a file after '%s'", operator)
			}
			break
		}
		var word Word
		if word, err = p.word(); operator == "" {
			command.Words = append(command.Words, word)
		} else {
			command.Redirects = append(command.Redirects, Redirect{operator, word})
		}
	}
	switch {
	case err != nil || len(command.Words) > 0:
		return command, err
	case p.rest == "":
		return command, errors.New("expected a command at the end of the line")
	}
	return command, fmt.Errorf("expected a command before '%s'", Reveal(p.rest))
}

func (p *parser) redirectOperator() string {
	start := p.rest
	if p.accept("&>>") || p.accept("&>") {
		return start[:len(start)-len(p.rest)]
	}
	p.rest = strings.TrimLeft(p.rest, "0123456789")
	if longestFirst := []string{">>", ">&", ">", "<<", "<&", "<"}; !slices.ContainsFunc(longestFirst, p.accept) {
		p.rest = start
	}
	return start[:len(start)-len(p.rest)]
}

func (p *parser) word() (Word, error) {
	var text, pattern string
	isGlob := false
	for p.rest != "" && strings.IndexByte(separators, p.rest[0]) < 0 {
		piece, quoted, err := p.piece()
		if err != nil {
			return Word{}, err
		}
		text += piece
		if quoted {
			piece = Protect(Reveal(piece))
		}
		pattern += piece
		isGlob = isGlob || strings.ContainsAny(piece, "*?")
	}
	if isGlob {
		return Word{Text: Reveal(text), Glob: pattern}, nil
	}
	return Word{Text: Reveal(text)}, nil
}

// piece reads one quoted string, escaped byte or run of plain bytes.
func (p *parser) piece() (text string, quoted bool, err error) {
	switch {
	case p.accept("'"):
		if text, p.rest, quoted = strings.Cut(p.rest, "'"); !quoted {
			return "", false, errors.New("missing closing quote (')")
		}
		return text, true, nil
	case p.accept(`"`):
		return p.doubleQuoted()
	case p.accept(`\`):
		if p.rest == "" || p.rest[0] == marker {
			return `\`, true, nil
		}
		text, p.rest = p.rest[:1], p.rest[1:]
		return text, true, nil
	}
	end := strings.IndexAny(p.rest, separators+`'"\`)
	if end < 0 {
		end = len(p.rest)
	}
	text, p.rest = p.rest[:end], p.rest[end:]
	return text, false, nil
}

// doubleQuoted reads up to the closing quote. A backslash escapes only a quote or a backslash.
func (p *parser) doubleQuoted() (text string, quoted bool, err error) {
	var out []byte
	for !p.accept(`"`) {
		if p.rest == "" {
			return "", false, errors.New(`missing closing quote (")`)
		}
		if strings.HasPrefix(p.rest, `\"`) || strings.HasPrefix(p.rest, `\\`) {
			p.rest = p.rest[1:]
		}
		out, p.rest = append(out, p.rest[0]), p.rest[1:]
	}
	return string(out), true, nil
}

// Split divides text into words and removes their quotes. Operators such as | and ; are ordinary text.
func Split(text string) ([]string, error) {
	for _, operator := range separators[len(spaces):] {
		text = strings.ReplaceAll(text, string(operator), Protect(string(operator)))
	}
	var words []string
	for p := (parser{rest: text}); p.atWord(); {
		word, err := p.word()
		if err != nil {
			return nil, err
		}
		words = append(words, word.Text)
	}
	return words, nil
}
