package native

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/observe"
	"github.com/lithe/lithe/testscript/internal/update/internal/document"
	"github.com/lithe/lithe/testscript/internal/update/internal/pattern"
)

// layout decides under which prefix each unit is checked, and where in the document.
type layout struct {
	doc    *document.Document
	runs   []run
	groups []group
	bodies map[string]document.Body
	old    map[oldKey][]string // the patterns that were there
	used   map[string]bool     // the prefixes that have a directive
}

type oldKey struct{ function, prefix string }

func newLayout(doc *document.Document, runs []run, groups []group) *layout {
	l := &layout{
		doc: doc, runs: runs, groups: groups,
		bodies: map[string]document.Body{}, old: map[oldKey][]string{}, used: map[string]bool{},
	}
	for _, b := range slices.Backward(doc.Bodies) {
		l.bodies[b.Name] = b
	}
	function := ""
	for i, line := range doc.Lines {
		if line.Prefix == "" {
			continue
		}
		if !line.Deleted {
			l.used[line.Prefix] = l.used[line.Prefix] || !line.AfterCode
			continue
		}
		function = cmp.Or(ownerAt(doc, i), function)
		key := oldKey{function, line.Prefix}
		l.old[key] = append(l.old[key], line.Pattern)
	}
	return l
}

// ownerAt names the function whose checks start at a line, if any do. Those of a function that is new or has moved
// stand in another's body, so in IR their label says whose they are.
func ownerAt(doc *document.Document, index int) string {
	if strings.HasPrefix(doc.Lines[index].Pattern, irtext.AttributesHeading) && index+1 < len(doc.Lines) {
		index++
	}
	line := doc.Lines[index]
	_, name, named := strings.Cut(line.Pattern, "@")
	switch {
	case doc.Language != irtext.IR || line.Suffix == pattern.Label && !named:
		return line.Function
	case line.Suffix != pattern.Label:
		return ""
	}
	name, _, _ = strings.Cut(name, "(")
	return irtext.Unescape(strings.Trim(name, `"`))
}

// place lays out every unit, and reports those for which the RUN lines lack prefixes.
func (l *layout) place() error {
	order := mergedOrder(l.runs)
	var conflicts []error
	var tail []string
	printed := map[unitKey]bool{}
	for i, host := range l.hosts(order) {
		key := order[i]
		inBody := key.part == functionPart && host.Anchor > 0
		leader := l.doc.Outer
		if printed[key] = true; inBody {
			leader = l.doc.Leader
		}
		switch lines, err := l.unitLines(key, leader); {
		case err != nil:
			conflicts = append(conflicts, err)
		case inBody:
			l.doc.Insert(host.Anchor, indented(host.Indent, lines)...)
		case key.part == globalsPart && len(l.doc.Bodies) > 0:
			l.doc.InsertFirst(l.beforeFunctions(), l.fenced(lines)...)
		default:
			tail = append(tail, lines...)
		}
	}
	for _, b := range l.doc.Bodies {
		if key := (unitKey{part: functionPart, function: b.Name}); l.bodies[b.Name] == b && !printed[key] {
			lines, _ := l.unitLines(key, l.doc.Leader) // No run has the function, so none conflicts.
			l.doc.InsertFirst(b.Anchor, lines...)
		}
	}
	for _, g := range l.groups {
		if !l.used[g.prefix] {
			tail = append(tail, strings.TrimSpace(l.doc.Outer+" "+g.prefix+": "+pattern.Anything))
		}
	}
	l.doc.Insert(l.afterFunctions(), l.fenced(tail)...)
	return errors.Join(conflicts...)
}

func indented(indent string, lines []string) []string {
	for i := range lines {
		lines[i] = indent + lines[i]
	}
	return lines
}

// hosts puts each function's checks in its body. Those of a function that is new, or that the passes have moved,
// go with the function before it in the output. The zero body stands for the end of the file.
func (l *layout) hosts(order []unitKey) []document.Body {
	hosts, anchors := make([]document.Body, len(order)), make([]int, len(order))
	for i, key := range order {
		anchors[i] = -1
		if b, defined := l.bodies[key.function]; defined && key.part == functionPart {
			hosts[i], anchors[i] = b, b.Anchor
		}
	}
	inPlace := increasing(anchors)
	var current document.Body
	if first := slices.Index(inPlace, true); first >= 0 {
		current = hosts[first]
	}
	for i := range hosts {
		if inPlace[i] {
			current = hosts[i]
		}
		hosts[i] = current
	}
	return hosts
}

// beforeFunctions is the place above the first function and its comment.
func (l *layout) beforeFunctions() int {
	at := l.doc.Bodies[0].First
	for at > 1 {
		above := l.doc.Lines[at-1]
		isRemark := strings.HasPrefix(above.Text, l.doc.Outer) && !strings.Contains(above.Text, "RUN:")
		if !above.Deleted && !isRemark {
			break
		}
		at--
	}
	return at
}

// afterFunctions is the end of the file, or else the start of the first split-file part below the functions.
// Such a part may be data, which checks would change.
func (l *layout) afterFunctions() int {
	lines, at := l.doc.Lines, 0
	if !slices.ContainsFunc(lines, func(line document.Line) bool { return strings.Contains(line.Text, "split-file") }) {
		return len(lines)
	}
	if n := len(l.doc.Bodies); n > 0 {
		at = l.doc.Bodies[n-1].End
	}
	for at < len(lines) && !startsPart().MatchString(lines[at].Text) {
		at++
	}
	return at
}

var startsPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(//|.)--- `) })

func (l *layout) fenced(lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	return slices.Concat([]string{l.doc.Fence()}, lines, []string{l.doc.Fence()})
}

// unitLines returns a unit's checks under each of the prefixes that it needs.
func (l *layout) unitLines(key unitKey, leader string) (lines []string, err error) {
	checks, shapes := make([][]check, len(l.runs)), make([]string, len(l.runs))
	for i, r := range l.runs {
		checks[i] = r.checks[key]
		shapes[i] = shape(checks[i])
	}
	chosen, found := cover(l.groups, shapes)
	if !found {
		return nil, l.conflict(key, shapes)
	}
	// A deletion is checked too, where the prefixes allow it.
	if _, defined := l.bodies[key.function]; defined && key.part == functionPart && key.occurrence == 0 {
		for i, r := range l.runs {
			if shapes[i] = ""; checks[i] == nil && r.module {
				checks[i], shapes[i] = deletionChecks(key.function), "deleted"
			}
		}
		if deleted, found := cover(l.groups, shapes); found {
			chosen = append(chosen, deleted...)
		}
	}
	for _, g := range chosen {
		unit := checks[g.runs[0]]
		names := chooseNames(unit, l.oldPatterns(key, g.prefix))
		lines = append(lines, render(leader, g.prefix, unit, names)...)
		if l.used[g.prefix] = true; key.part == functionPart && leader != "" {
			lines = append(lines, leader)
		}
	}
	return lines, nil
}

// oldPatterns falls back on another prefix, for a function whose outputs have just come to differ or to agree.
func (l *layout) oldPatterns(key unitKey, prefix string) []string {
	old := l.old[oldKey{key.function, prefix}]
	for i := 0; old == nil && i < len(l.groups); i++ {
		old = l.old[oldKey{key.function, l.groups[i].prefix}]
	}
	return old
}

func (l *layout) conflict(key unitKey, shapes []string) error {
	var variants []string
	for i, s := range shapes {
		if slices.Index(shapes, s) < i {
			continue
		}
		var lines []string
		for j, other := range shapes {
			if other == s {
				lines = append(lines, strconv.Itoa(l.runs[j].line))
			}
		}
		variants = append(variants, strings.Join(lines, ", "))
	}
	at := l.runs[0].line
	if b, defined := l.bodies[key.function]; defined {
		at = b.First + 1
	}
	problem := fmt.Sprintf("%s differs between the RUN lines (%s), and their prefixes cannot tell them apart",
		key, strings.Join(variants, " against "))
	if len(variants) == 1 {
		problem = fmt.Sprintf("every prefix that could check %s is shared with a RUN line "+
			"whose checks are not generated", key)
	}
	return observe.Errorf(at, "%s; give each its own, as in --check-prefixes=CHECK,FIRST", problem)
}
