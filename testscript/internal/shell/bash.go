package shell

import (
	"slices"
	"strings"
)

// IsBashBuiltin reports whether bash runs a command itself, just as the utility of that name does.
func IsBashBuiltin(name string) bool {
	return name == "echo" || name == "true" || name == "false" || name == ":"
}

// bashWords mean something else to bash than to this shell, or than the programs that some systems have for them.
var bashWords = strings.Fields(`alias bg cd command export fc fg getopts hash jobs kill popd printf pushd pwd read
	test time type ulimit umask unalias wait`)

// ParseAsBash parses a line that means the same to bash as to this shell, and also returns the names of its commands.
// For any other line, or where that is in doubt, the list is nil.
func ParseAsBash(line string) (programs []string, list List) {
	list, err := Parse(line)
	if err != nil || hasBashSyntax(line) {
		return nil, nil
	}
	// A missing command or file fails a line here at once. In bash, what follows `;` or `||` could excuse it.
	for i, pipeline := range list {
		if i > 0 && pipeline.When != IfSuccess {
			return nil, nil
		}
	}
	for command := range list.Commands() {
		words := withoutPrefixes(command.Words)
		if len(words) == 0 || isSpecialToBash(words) || slices.ContainsFunc(command.Redirects, isUnusual) {
			return nil, nil
		}
		prefixes := command.Words[:len(command.Words)-len(words)]
		if countNots(prefixes) > 1 { // Under bash the outer one would take the inner one's report of a crash.
			return nil, nil
		}
		programs = append(programs, words[0].Text)
	}
	return programs, list
}

// hasBashSyntax looks for expansions, subshells, comments and patterns. Globs are among them: ours give full paths.
func hasBashSyntax(line string) bool {
	var quote byte
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case quote == '\'' && c != quote:
		case c == '$' || c == '`':
			return true
		case c == '\\':
			if i++; i == len(line) || line[i] == '$' || line[i] == '`' || line[i] == '\n' {
				return true
			}
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '\'' || c == '"':
			quote = c
		case strings.IndexByte("(){}[]*?~#!\n\r\v\f", c) >= 0:
			return true
		}
	}
	return false
}

// withoutPrefixes takes off `not` and `env NAME=value`, which are programs under bash and do the same here.
func withoutPrefixes(words []Word) []Word {
	for len(words) > 0 {
		switch first := words[0].Text; {
		case isNot(first):
			if words = words[1:]; len(words) > 0 && words[0].Text == "--crash" {
				words = words[1:]
			}
		case first == "env":
			for words = words[1:]; len(words) > 0 && isAssignment(words[0].Text); {
				words = words[1:]
			}
		default:
			return words
		}
	}
	return nil
}

func countNots(words []Word) (n int) {
	for _, word := range words {
		if isNot(word.Text) {
			n++
		}
	}
	return n
}

func isAssignment(word string) bool { return strings.Contains(word, "=") && word[0] != '-' }

func isSpecialToBash(words []Word) bool {
	name := words[0].Text
	echoWithFlags := name == "echo" && len(words) > 1 && strings.HasPrefix(words[1].Text, "-")
	return echoWithFlags || isAssignment(name) || slices.Contains(bashWords, name)
}

func isUnusual(r Redirect) bool {
	operator := strings.TrimPrefix(r.Operator, "1")
	if strings.HasSuffix(operator, "&") {
		return operator+r.Target.Text != "2>&1" && operator+r.Target.Text != ">&2"
	}
	return !slices.Contains(redirectOperators, operator) || r.Operator == "1<"
}
