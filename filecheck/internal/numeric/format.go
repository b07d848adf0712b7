// Package numeric parses and evaluates FileCheck's numeric blocks, such as [[#%x,ADDR:BASE+8]], on
// integers of any size.
package numeric

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/lithe/lithe/filecheck/internal/source"
)

// maxPrecision bounds the zeros that a format can ask for.
const maxPrecision = 1 << 16

// Format is how a number is written. The zero Format is "none yet".
type Format struct {
	verb      byte // u, d, x or X
	prefixed  bool // with 0x
	precision int  // the least number of digits
}

func (f Format) String() string { return "%" + string(rune(f.verb)) }

func (f Format) base() int {
	if f.verb|0x20 == 'x' {
		return 16
	}
	return 10
}

// Regex returns a regular expression for any number in the format.
func (f Format) Regex() string {
	lead, letters := "", ""
	switch f.verb {
	case 'd':
		lead = "-?"
	case 'x':
		letters = "a-f"
	case 'X':
		letters = "A-F"
	}
	if f.prefixed {
		lead = "0x"
	}
	if f.precision == 0 {
		return lead + "[0-9" + letters + "]+"
	}
	return fmt.Sprintf("%s([1-9%s][0-9%[2]s]*)?[0-9%[2]s]{%d}", lead, letters, f.precision)
}

// Text writes n, and reports whether the format can hold it.
func (f Format) Text(n *big.Int) (string, bool) {
	digits, negative := strings.CutPrefix(n.Text(f.base()), "-")
	if f.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	digits = strings.Repeat("0", max(f.precision-len(digits), 0)) + digits
	if negative {
		return "-" + digits, f.verb == 'd'
	} else if f.prefixed {
		return "0x" + digits, true
	}
	return digits, true
}

// Value reads text that [Format.Regex] matched or [Format.Text] wrote.
func (f Format) Value(text string) *big.Int {
	if f.prefixed {
		text = text[len("0x"):]
	}
	n, _ := new(big.Int).SetString(text, f.base())
	return n
}

// parseFormat reads a specifier such as %#.8x. The verb may be absent.
func parseFormat(spec source.Span) (f Format, err *source.Error) {
	const malformed = "invalid matching format specification in expression"
	if spec.Trim(); !spec.Eat("%") {
		return f, spec.Fault(malformed)
	}
	flag := spec
	f.prefixed = spec.Eat("#")
	if spec.Eat(".") {
		at := spec
		precision, err := strconv.Atoi(spec.TakeWhile(source.IsDigit).String())
		if err != nil || precision > maxPrecision {
			return f, at.Fault("invalid precision in format specifier")
		}
		f.precision = precision
	}
	if !spec.Empty() {
		verb := spec.Take(1)
		if f.verb = verb.String()[0]; !strings.Contains("udxX", verb.String()) {
			return f, verb.Fault("invalid format specifier in expression")
		}
	}
	if f.prefixed && f.base() != 16 {
		return f, flag.Fault("alternate form only supported for hex values")
	}
	if spec.SkipBlanks(); !spec.Empty() {
		return f, spec.Fault(malformed)
	}
	return f, nil
}
