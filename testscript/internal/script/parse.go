// Package script reads the RUN lines and other keywords of a test, and expands their substitutions.
package script

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Keyword is a word, with its colon, that makes a line of a test mean something to the runner.
type Keyword string

// The keywords.
const (
	Run          Keyword = "RUN:"
	Define       Keyword = "DEFINE:"
	Redefine     Keyword = "REDEFINE:"
	XFail        Keyword = "XFAIL:"
	Requires     Keyword = "REQUIRES:"
	Unsupported  Keyword = "UNSUPPORTED:"
	AllowRetries Keyword = "ALLOW_RETRIES:"
)

// End, at the end of a line that has no keyword, hides the keywords in the rest of the test.
const End = "END."

// IsEnd reports whether a line, without its trailing space, is such a line.
func IsEnd(line string) bool {
	if !strings.HasSuffix(line, End) {
		return false
	}
	keyword, _ := findKeyword([]byte(line))
	return keyword == ""
}

// Keywords lists every keyword. REDEFINE comes before DEFINE, in which it ends.
func Keywords() []Keyword {
	return []Keyword{Run, Redefine, Define, XFail, Requires, Unsupported, AllowRetries}
}

// Directive is a keyword's line, joined with its continuations.
type Directive struct {
	Keyword      Keyword
	Text         string // what follows the keyword; only %(line) is expanded
	Line, Column int    // of the first keyword, from 1
	LastLine     int
}

// Script is the directives of a test, in order.
type Script []Directive

// Error is a fault in a test, at a position.
type Error struct {
	Line, Column int
	Err          error
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: error: %v", e.Line, e.Column, e.Err) }

// Wrap places err at the directive.
func (d Directive) Wrap(err error) error { return &Error{d.Line, d.Column, err} }

// Parse finds the directives of a test. A keyword counts anywhere in a line, whatever the comment syntax.
func Parse(source []byte) (Script, error) {
	if err := CheckEncoding(source); err != nil {
		return nil, err
	}
	var script Script
	number, continued := 0, false
	for line := range bytes.Lines(bytes.TrimPrefix(source, []byte("\ufeff"))) {
		number++
		line = bytes.TrimRight(line, " \t\r\n")
		keyword, end := findKeyword(line)
		if keyword == "" {
			if bytes.HasSuffix(line, []byte(End)) {
				break
			}
			continue
		}
		if cr := bytes.IndexByte(line[end:], '\r'); cr >= 0 {
			if hidden, _ := findKeyword(line[end+cr:]); hidden != "" {
				return nil, &Error{number, end + cr + 1,
					fmt.Errorf("a line ends in CR alone, which hides the next '%s'; save it with LF or CRLF", hidden)}
			}
		}
		d := Directive{keyword, expandLineNumbers(string(line[end:]), number), number, end - len(keyword) + 1, number}
		if !continued {
			script = append(script, d)
		} else if err := script[len(script)-1].extend(d); err != nil {
			return nil, err
		}
		continued = strings.HasSuffix(script[len(script)-1].Text, `\`)
	}
	if continued {
		last := script[len(script)-1]
		return nil, last.Wrap(fmt.Errorf("unterminated '%s' line: it ends in '\\' and no other follows", last.Keyword))
	}
	if !slices.ContainsFunc(script, func(d Directive) bool { return d.Keyword == Run }) {
		return nil, &Error{1, 1, errors.New("the test has no 'RUN:' line")}
	}
	return script, nil
}

// CheckEncoding refuses a test that was saved in a form in which its lines would be misread.
func CheckEncoding(source []byte) error {
	if bytes.HasPrefix(source, []byte("\xff\xfe")) || bytes.HasPrefix(source, []byte("\xfe\xff")) {
		return &Error{1, 1, errors.New("the file is UTF-16; save it as UTF-8")}
	}
	if text := bytes.TrimRight(source, "\r\n"); !bytes.Contains(text, []byte("\n")) &&
		bytes.Contains(text, []byte("\r")) {
		return &Error{1, 1, errors.New("the file's lines end in CR alone; save it with LF or CRLF")}
	}
	return nil
}

// findKeyword returns the first keyword of a line and the offset after it.
func findKeyword(line []byte) (Keyword, int) {
	for end := 0; ; {
		colon := bytes.IndexByte(line[end:], ':')
		if colon < 0 {
			return "", 0
		}
		end += colon + 1
		for _, keyword := range Keywords() {
			if start := end - len(keyword); start >= 0 && line[start] == keyword[0] &&
				string(line[start:end]) == string(keyword) {
				return keyword, end
			}
		}
	}
}

func (d *Directive) extend(next Directive) error {
	if next.Keyword != d.Keyword {
		return d.Wrap(fmt.Errorf("unterminated '%s' line: it ends in '\\' and '%s' follows", d.Keyword, next.Keyword))
	}
	d.Text, d.LastLine = strings.TrimSuffix(d.Text, `\`), next.Line
	if d.Keyword == Run {
		d.Text += next.Text
		return nil
	}
	if next.Text == "" {
		return next.Wrap(errors.New("the continuation is empty"))
	}
	d.Text = strings.TrimSpace(d.Text) + " " + strings.TrimSpace(next.Text)
	return nil
}

// expandLineNumbers replaces %(line), %(line+n) and %(line-n).
func expandLineNumbers(text string, number int) string {
	before, after, found := strings.Cut(text, "%(line")
	if !found {
		return text
	}
	inner, rest, closed := strings.Cut(after, ")")
	inner = strings.ReplaceAll(inner, " ", "")
	offset, err := strconv.Atoi(inner)
	if !closed || inner != "" && (err != nil || inner[0] != '+' && inner[0] != '-') {
		return before + "%(line" + expandLineNumbers(after, number)
	}
	return before + strconv.Itoa(number+offset) + expandLineNumbers(rest, number)
}
