package utc

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lithe/lithe/testscript/internal/update/internal/pattern"
)

var (
	// reportHeading matches the line with which a printer, or the loop vectorizer's log, turns to a function.
	reportHeading = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`^Printing analysis '[^']*' for function '([^']+)':|^LV: Checking a loop in '([^']+)'`)
	})
	// groupAddress finds the address by which loop access analysis refers to a group of pointers.
	groupAddress = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([Gg]roup \(?)(0x[0-9a-f]+)`) })
)

// readAnalysis makes the checks for printers' reports:
//
//	Printing analysis 'Cost' for function 'f':        CHECK-LABEL: 'f'
//	Cost Model: Found an estimated cost of 1          CHECK-NEXT:  Cost Model: Found an estimated cost of 1
func (o *Options) readAnalysis(lines []string) *output {
	out, groups := newOutput(), map[string]int{}
	for i, line := range lines {
		m := reportHeading().FindStringSubmatch(line)
		if m == nil {
			continue
		}
		report := lines[i+1:]
		if end := slices.IndexFunc(report, reportHeading().MatchString); end >= 0 {
			report = report[:end]
		}
		name := m[1] + m[2]
		body := squeezeAll(o.filtered(trimBlankLines(report)))
		patterns := make([][]piece, len(body))
		for j, line := range body {
			if line != "" {
				patterns[j] = reportLine(line, groups)
			}
		}
		label := newCheck(pattern.Label, literal("'"+name+"'"))
		out.addFunction(name, &unit{
			checks:    append([]check{label}, o.lineChecks(pattern.Next, patterns)...),
			identity:  strings.Join(body, "\n"),
			separated: true,
		})
	}
	return out
}

// reportLine turns addresses into variables, which it numbers in groups.
func reportLine(line string, groups map[string]int) []piece {
	return split(line, groupAddress(), func(at []int) []piece {
		address := line[at[4]:at[5]]
		if groups[address] == 0 {
			groups[address] = len(groups) + 1
		}
		name := "GRP" + strconv.Itoa(groups[address])
		return []piece{
			literal(line[at[2]:at[3]]), {variable: variable{spelling: address}, name: name, regex: "0x[0-9a-f]+"},
		}
	})
}
