package update

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/testscript/internal/observe"
)

// layout decides under which prefix each unit is checked, and where in the document.
type layout struct {
	doc      *document
	runs     []run
	groups   []group
	bodies   map[string]body
	old      map[[2]string][]string // the patterns that were there, by function and prefix
	inserted map[int][]string
	used     map[string]bool
}

func newLayout(doc *document, runs []run, reserved []string) *layout {
	l := &layout{doc: doc, runs: runs, groups: groupsOf(runs, reserved),
		bodies: map[string]body{}, old: map[[2]string][]string{}, inserted: map[int][]string{}, used: map[string]bool{}}
	for _, b := range slices.Backward(doc.bodies) {
		l.bodies[b.name] = b
	}
	function := ""
	for i, line := range doc.lines {
		if line.prefix == "" {
			continue
		}
		if !line.deleted {
			l.used[line.prefix] = l.used[line.prefix] || line.start == 0
			continue
		}
		// A function's checks are not always in its own body, so their label says whose they are.
		if labelled := doc.labelAt(i); labelled != "" {
			function = labelled
		}
		key := [2]string{function, line.prefix}
		l.old[key] = append(l.old[key], line.pattern)
	}
	return l
}

// labelAt names the function whose checks start at a line, if any do.
func (d *document) labelAt(index int) string {
	if strings.HasPrefix(d.lines[index].pattern, "Function Attrs:") && index+1 < len(d.lines) {
		index++
	}
	if _, name, found := strings.Cut(d.lines[index].pattern, "@"); found && d.lines[index].suffix == label {
		name, _, _ = strings.Cut(name, "(")
		return strings.Trim(name, `"`)
	}
	return ""
}

// place lays out every unit, and reports those for which the RUN lines lack prefixes.
func (l *layout) place() error {
	order := mergedOrder(l.runs)
	var conflicts []error
	var tail []string
	for i, anchor := range l.anchors(order) {
		key := order[i]
		lines, err := l.unitLines(key)
		switch {
		case err != nil:
			conflicts = append(conflicts, err)
		case key.part == globalsPart && len(l.doc.bodies) > 0:
			at := l.beforeFunctions()
			l.inserted[at] = append(l.fenced(lines), l.inserted[at]...)
		case key.part == functionPart && anchor > 0:
			l.inserted[anchor] = append(l.inserted[anchor], lines...)
		default:
			tail = append(tail, lines...)
		}
	}
	for _, b := range l.doc.bodies {
		if key := (unitKey{part: functionPart, function: b.name}); l.bodies[b.name] == b && !slices.Contains(order, key) {
			lines, _ := l.unitLines(key) // No run has the function, so none conflicts.
			l.inserted[b.anchor] = append(lines, l.inserted[b.anchor]...)
		}
	}
	for _, g := range l.groups {
		if !l.used[g.prefix] { // FileCheck rejects a prefix that starts no directive.
			tail = append(tail, strings.TrimSpace(l.doc.leader+" "+g.prefix+": {{.*}}"))
		}
	}
	end := len(l.doc.lines)
	l.inserted[end] = append(l.inserted[end], l.fenced(tail)...)
	return errors.Join(conflicts...)
}

// anchors puts each function's checks in its body. Those of a function that is new, or that the passes have moved,
// go with the function before it in the output. Zero stands for the end of the file.
func (l *layout) anchors(order []unitKey) []int {
	anchors := make([]int, len(order))
	for i, key := range order {
		if anchors[i] = -1; key.part == functionPart && l.bodies[key.function].anchor > 0 {
			anchors[i] = l.bodies[key.function].anchor
		}
	}
	inPlace, current := increasing(anchors), 0
	if first := slices.Index(inPlace, true); first >= 0 {
		current = anchors[first]
	}
	for i := range anchors {
		if inPlace[i] {
			current = anchors[i]
		}
		anchors[i] = current
	}
	return anchors
}

// beforeFunctions is the place above the first function and its comment.
func (l *layout) beforeFunctions() int {
	at := l.doc.bodies[0].first
	for at > 1 {
		above := l.doc.lines[at-1]
		if !above.deleted && (!strings.HasPrefix(above.text, l.doc.leader) || strings.Contains(above.text, "RUN:")) {
			break
		}
		at--
	}
	return at
}

func (l *layout) fenced(lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	return slices.Concat([]string{l.doc.fence()}, lines, []string{l.doc.fence()})
}

func (l *layout) unitLines(key unitKey) (lines []string, err error) {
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
		lines = append(lines, render(l.doc.leader, g.prefix, unit, chooseNames(unit, l.oldPatterns(key, g.prefix)))...)
		if l.used[g.prefix] = true; key.part == functionPart && l.doc.leader != "" {
			lines = append(lines, l.doc.leader)
		}
	}
	return lines, nil
}

// oldPatterns falls back on another prefix, for a function whose outputs have just come to differ or to agree.
func (l *layout) oldPatterns(key unitKey, prefix string) []string {
	old := l.old[[2]string{key.function, prefix}]
	for i := 0; old == nil && i < len(l.groups); i++ {
		old = l.old[[2]string{key.function, l.groups[i].prefix}]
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
		at = b.first + 1
	}
	problem := fmt.Sprintf("%s differs between the RUN lines (%s), and their prefixes cannot tell them apart", key, strings.Join(variants, " against "))
	if len(variants) == 1 {
		problem = fmt.Sprintf("every prefix that could check %s is shared with a RUN line whose checks are not generated", key)
	}
	return observe.Errorf(at, "%s; give each its own, as in --check-prefixes=CHECK,FIRST", problem)
}
