package testcase

import (
	"regexp"
	"strings"
	"sync"
)

var (
	// headline is the first line that reports a failure, with the CHECK line that it quotes.
	headline = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^.*(error|ERROR|panic|Assertion|UNREACHABLE).*$(\n; *[A-Z].*)?`)
	})
	// incidental are the places, names and numbers in a message.
	incidental = sync.OnceValue(func() *regexp.Regexp {
		const (
			file   = `\S*\.ll\b\S*`
			name   = `[%@!#]("[^"]*"|[-\w.$]+)`
			number = `0x[0-9a-f]+|-?\d+`
			unit   = ` on (the module|(a )?loop .*in function|function)`
		)
		return regexp.MustCompile(strings.Join([]string{file, name, number, unit}, "|"))
	})
)

// FailureKind returns what stays the same about a tool's failure while its input changes: the first line of the
// output that reports an error, without places, names and numbers. It is empty if there is no such line.
func FailureKind(output string) string {
	return strings.Join(strings.Fields(incidental().ReplaceAllString(headline().FindString(output), "")), " ")
}
