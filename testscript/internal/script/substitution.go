package script

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2"
)

// Substitution replaces text in RUN lines.
type Substitution struct {
	Pattern  string
	value    string
	required string                          // text that every match holds
	compile  func() (*regexp2.Regexp, error) // nil if required is the whole pattern
}

// Literal returns a substitution of plain text for plain text.
func Literal(name, value string) Substitution {
	return Substitution{Pattern: name, value: value, required: name}
}

// Python returns a substitution that acts as Python's re.sub does. lit's patterns for tool names look behind and
// ahead, which Go's regexp cannot. A pattern is compiled only once a command holds its required text.
func Python(pattern, template string) Substitution {
	return Substitution{
		Pattern:  pattern,
		value:    convertTemplate(template),
		required: requiredText(pattern),
		compile: sync.OnceValues(func() (*regexp2.Regexp, error) {
			re, err := regexp2.Compile(pattern, regexp2.RE2)
			if err == nil {
				re.MatchTimeout = 10 * time.Second
			}
			return re, err
		}),
	}
}

func (s Substitution) apply(text string) (string, error) {
	if len(text)+strings.Count(text, s.required)*len(s.value) > maxCommand {
		return "", errors.New("substitutions make the command longer than 16 MiB")
	}
	if s.compile == nil {
		return strings.ReplaceAll(text, s.Pattern, s.value), nil
	}
	re, err := s.compile()
	if err == nil {
		text, err = re.Replace(text, s.value, -1, -1)
	}
	if err != nil {
		return "", fmt.Errorf("substitution '%s': %w", s.Pattern, err)
	}
	return text, nil
}

var templateToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$|\\(g<\w+>|[1-9][0-9]?|[\\nrt])`)
})

// convertTemplate rewrites a Python replacement, such as `\1\n`, for regexp2.
func convertTemplate(template string) string {
	return templateToken().ReplaceAllStringFunc(template, func(token string) string {
		if token == "$" {
			return "$$"
		}
		if i := strings.IndexByte(`\nrt`, token[1]); i >= 0 {
			return "\\\n\r\t"[i : i+1]
		}
		return "${" + strings.TrimSuffix(strings.TrimPrefix(token[1:], "g<"), ">") + "}"
	})
}

// requiredText returns text that every match of pattern holds: its longest plain run outside any group.
// It is empty when that is not certain.
func requiredText(pattern string) string {
	longest, run, depth := "", "", 0
	endRun := func() {
		if len(run) > len(longest) {
			longest = run
		}
		run = ""
	}
	for i := 0; i < len(pattern); i++ {
		c, rest := pattern[i], pattern[i+1:]
		switch {
		case c == '[', c >= 0x80, c == '|' && depth == 0, c == '\\' && strings.IndexAny(rest, "xuUN0123456789") == 0,
			c == '(' && strings.HasPrefix(rest, "?") && strings.IndexAny(rest[1:], "aiLmsux#") == 0:
			return ""
		case c == '{' && strings.IndexAny(rest, "0123456789,") == 0:
			return ""
		case c == '*' || c == '?':
			run = run[:max(0, len(run)-1)]
			endRun()
		case c == '\\':
			i++
			endRun()
		case c == '(':
			depth++
			endRun()
		case c == ')':
			depth--
		case depth > 0 || strings.IndexByte(".^$+", c) >= 0:
			endRun()
		default:
			run += string(c)
		}
	}
	endRun()
	return longest
}

// Inserts reports whether the replacement holds text.
func (s Substitution) Inserts(text string) bool { return strings.Contains(s.value, text) }
