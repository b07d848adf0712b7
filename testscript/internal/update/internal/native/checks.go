package native

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/update/internal/pattern"
)

// part is the kind of a unit, in the order of the output.
type part uint8

const (
	globalsPart part = iota
	functionPart
	trailerPart
	textPart
)

// unitKey names a piece of output that gets its checks together, under one prefix for each RUN line.
type unitKey struct {
	part       part
	function   string
	occurrence int // a pipeline may print a function several times
}

func (k unitKey) String() string {
	return [...]string{"the global variables", "@" + k.function, "the attributes and metadata", "the output"}[k.part]
}

// expectation is the checks for one RUN line's output.
type expectation struct {
	order  []unitKey
	checks map[unitKey][]check
	module bool // of IR, so that a function which it lacks was deleted
}

func (e *expectation) add(key unitKey, checks []check) {
	if len(checks) == 0 {
		return
	}
	for e.checks[key] != nil {
		key.occurrence++
	}
	e.order, e.checks[key] = append(e.order, key), checks
}

// expect makes the checks for a module or for printers' reports.
func expect(output *irtext.Output, withGlobals, scoped bool) *expectation {
	e := &expectation{checks: map[unitKey][]check{}, module: output.IsModule && output.Language == irtext.IR}
	shared := moduleScope(scoped)
	add := func(key unitKey, checks []check) {
		if withGlobals {
			for i := range checks {
				checks[i].words = shared.bind(checks[i].words)
			}
		}
		e.add(key, checks)
	}
	if withGlobals {
		add(unitKey{part: globalsPart}, topLevelChecks(output, output.Globals))
	}
	for _, section := range output.Sections {
		if key := (unitKey{part: functionPart, function: section.Name}); section.IsReport {
			add(key, textChecks(section.Lines, pattern.Label, pattern.Escape))
		} else {
			add(key, functionChecks(output, section))
		}
	}
	if withGlobals {
		add(unitKey{part: trailerPart}, topLevelChecks(output, output.Trailer))
	}
	return e
}

// moduleScope names attribute groups and metadata by their numbers, so that a function's checks can refer to the
// trailer.
func moduleScope(scoped bool) *scope {
	return &scope{defined: map[irtext.Word]bool{}, name: func(word irtext.Word) string {
		if scoped {
			return "$" + defaultName(word)
		}
		return defaultName(word)
	}}
}

// bind turns the attribute groups and metadata among words into patterns.
func (s *scope) bind(words []irtext.Word) []irtext.Word {
	var onThisLine []irtext.Word
	for i, word := range words {
		if word.Kind != irtext.Metadata && word.Kind != irtext.Attributes {
			onThisLine = append(onThisLine, word)
			continue
		}
		if slices.Index(onThisLine, word) >= 2*pattern.MaxBackReference { // Every other word is a literal.
			words[i] = irtext.Word{Text: "{{!?[0-9]+}}"}
			continue
		}
		if !s.defined[word] {
			onThisLine = append(onThisLine, word)
		}
		words[i] = irtext.Word{Text: s.pattern(words[i : i+1])}
	}
	return words
}

func topLevelChecks(output *irtext.Output, lines []string) (checks []check) {
	for _, words := range output.Words(lines) {
		for i, word := range words {
			if word.Kind == irtext.Value { // a block of some function, in a blockaddress
				words[i].Kind = irtext.Literal
			}
		}
		checks = append(checks, check{pattern.Plain, escapeWords(words)})
	}
	return checks
}

func functionChecks(output *irtext.Output, section irtext.Section) (checks []check) {
	if output.Language == irtext.MIR {
		return machineChecks(output, section)
	}
	for _, line := range section.Preamble {
		checks = append(checks, patternCheck(pattern.Plain, pattern.Escape(line)+"{{$}}"))
	}
	lines := output.Words(section.Lines)
	checks = append(checks, signatureChecks(lines[0])...)
	follows := pattern.Next
	for _, words := range lines[1:] {
		if len(words) == 0 {
			follows = pattern.Plain
			continue
		}
		checks, follows = append(checks, check{follows, escapeWords(words)}), pattern.Next
	}
	if output.Language == irtext.MLIR {
		return checks // Its lines include the closing brace.
	}
	return append(checks, patternCheck(pattern.Next, "}")) // Without it, more blocks could follow unnoticed.
}

// machineChecks matches the name and the body of a machine function, down to the end of its YAML document.
func machineChecks(output *irtext.Output, section irtext.Section) []check {
	checks := []check{
		patternCheck(pattern.Label, "name: "+pattern.Escape(section.Name)+"{{$}}"),
		patternCheck(pattern.Plain, "body: |"),
	}
	body := section.Lines[1:]
	for i, words := range output.Words(body) {
		if words == nil {
			checks = append(checks, textCheck(body[i], pattern.Escape))
		} else {
			checks = append(checks, check{pattern.Next, escapeWords(words)})
		}
	}
	return append(checks, patternCheck(pattern.Next, "..."))
}

// signatureChecks ends the label before the parameters, since a label cannot define variables.
func signatureChecks(words []irtext.Word) []check {
	text := words[0].Text
	name := strings.IndexByte(text, '@')
	if name >= 0 && strings.HasPrefix(text[name:], `@"`) {
		name += 2 + strings.IndexByte(text[name+2:], '"')
	}
	end := max(name, 0) + strings.IndexByte(text[max(name, 0):], '(') + 1
	if len(words) == 1 || end == 0 {
		end = len(text)
	}
	checks := []check{patternCheck(pattern.Label, pattern.Escape(text[:end]))}
	if len(words) > 1 {
		rest := slices.Clone(words)
		rest[0].Text = text[end:]
		checks = append(checks, check{pattern.Same, escapeWords(rest)})
	}
	return checks
}

// deletionChecks says that the output no longer defines a function.
func deletionChecks(function string) []check {
	return []check{patternCheck(pattern.Not, deletionPattern+pattern.Escape(irtext.Spell(function))+"(")}
}

const deletionPattern = "define {{.*}}@"

// textChecks matches every line, from the first that is not blank to the last.
func textChecks(lines []string, first pattern.Suffix, patternOf func(string) string) (checks []check) {
	for len(lines) > 0 && strings.TrimSpace(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	for _, line := range lines {
		if len(checks) > 0 {
			checks = append(checks, textCheck(line, patternOf))
		} else if strings.Trim(line, " \t") != "" {
			checks = append(checks, patternCheck(first, patternOf(line)))
		}
	}
	return checks
}

// textCheck matches a line, blank or not, right after the one before.
func textCheck(line string, patternOf func(string) string) check {
	switch {
	case line == "":
		return check{suffix: pattern.Empty}
	case strings.Trim(line, " \t") == "":
		return patternCheck(pattern.Next, "{{^ +$}}")
	}
	return patternCheck(pattern.Next, patternOf(strings.ReplaceAll(line, "\t", " ")))
}

// expectText makes the checks for any other output. They leave open what changes when the test moves or grows:
// its folder, its temporary folder and its line numbers.
func expectText(output []byte, testPath string) *expectation {
	folder, name := regexp.QuoteMeta(pattern.Escape(filepath.Dir(testPath))),
		regexp.QuoteMeta(pattern.Escape(filepath.Base(testPath)))
	folders := regexp.MustCompile(folder + `[/\\]|[^\s'"]*lithe-\d+[/\\]`)
	lineNumbers := regexp.MustCompile(`((?:<stdin>|` + name + `):)\d+`)
	patternOf := func(line string) string {
		line = folders.ReplaceAllLiteralString(pattern.Escape(line), pattern.Anything)
		return lineNumbers.ReplaceAllString(line, "${1}{{[0-9]+}}")
	}
	e := &expectation{checks: map[unitKey][]check{}}
	lines := strings.Split(strings.ReplaceAll(string(output), "\r\n", "\n"), "\n")
	e.add(unitKey{part: textPart}, textChecks(lines, pattern.Plain, patternOf))
	return e
}
