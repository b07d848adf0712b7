package testcase

import (
	"regexp"
	"slices"
	"strings"
)

// ignored are the directives that are neither commands nor checks.
var ignored = []string{"XFAIL", "REQUIRES", "UNSUPPORTED", "NOTE", "TODO", "FIXME"}

// Directives returns a test's RUN lines, joined where they continue, and the comments that FileCheck may look for.
func Directives(source string) (commands, checks []string) {
	directive := regexp.MustCompile(`^\s*;+\s*([A-Z][A-Za-z0-9_-]*)(\{LITERAL\})?:(.*)`)
	continued := false
	for line := range strings.Lines(strings.TrimPrefix(source, "\ufeff")) {
		line = strings.TrimRight(line, "\r\n")
		switch parts := directive.FindStringSubmatch(line); {
		case parts == nil || slices.Contains(ignored, parts[1]):
		case parts[1] != "RUN":
			checks = append(checks, line)
		default:
			text, continues := strings.CutSuffix(strings.TrimSpace(parts[3]), `\`)
			if continued {
				commands[len(commands)-1] += text
			} else {
				commands = append(commands, text)
			}
			continued = continues
		}
	}
	return commands, checks
}
