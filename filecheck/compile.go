package filecheck

import (
	"math/big"
	"slices"
	"strings"

	"github.com/lithe/lithe/filecheck/internal/numeric"
	"github.com/lithe/lithe/filecheck/internal/source"
)

type compiler struct {
	*Checks
	scope         *numeric.Scope
	operands      *operands
	regexIndexes  map[string]int32 // by source text: a file repeats a handful of regexes
	pattern       patternParser
	pieceSlab     slab[piece]
	directiveSlab slab[Directive]
	anchored      bool // a directive that matches in order has been read
}

func newCompiler(file *source.File, options Options) *compiler {
	// Growing a table of names costs more than the rest of the parse, so it starts at the size that is likely enough.
	const mentionsPerVariable = 2 // a definition and a use
	return &compiler{
		Checks:       &Checks{options: options, numbers: map[string]*big.Int{}},
		scope:        numeric.NewScope(strings.Count(file.Text, "[[") / mentionsPerVariable),
		operands:     new(operands),
		regexIndexes: map[string]int32{},
	}
}

// prefixes returns the prefixes in effect.
func (o *Options) prefixes() (checks, comments []string) {
	checks, comments = o.Prefixes, o.CommentPrefixes
	if len(checks) == 0 {
		checks = []string{"CHECK"}
	}
	if len(comments) == 0 {
		comments = []string{"COM", "RUN"}
	}
	return checks, comments
}

func (o *Options) validatePrefixes() *Error {
	var taken []string
	checks, comments := o.prefixes()
	if len(o.Prefixes) == 0 {
		taken = checks
	}
	if len(o.CommentPrefixes) == 0 {
		taken = append(taken, comments...)
	}
	for i, prefix := range slices.Concat(o.Prefixes, o.CommentPrefixes) {
		must := "supplied check prefix must "
		if i >= len(o.Prefixes) {
			must = "supplied comment prefix must "
		}
		switch {
		case prefix == "":
			return plainError(must + "not be the empty string")
		case slices.ContainsFunc([]byte(prefix), func(c byte) bool { return !isPrefixByte(c) }):
			return plainError(must + "start with a letter and contain only alphanumeric characters, " +
				"hyphens, and underscores: '" + prefix + "'")
		case slices.Contains(taken, prefix):
			return plainError(must + "be unique among check and comment prefixes: '" + prefix + "'")
		}
		taken = append(taken, prefix)
	}
	return nil
}

func (c *compiler) compile(file *source.File) *Error {
	if err := c.options.validatePrefixes(); err != nil {
		return err
	}
	if faults := c.define(c.options.Defines); faults != nil {
		return newError(faults...)
	}
	for _, pattern := range c.options.ImplicitNot {
		const lead = "-implicit-check-not='"
		line := &source.File{Name: "command line", Text: lead + pattern + "'"}
		d := &Directive{
			Kind: Not, Implicit: true, Count: 1, Prefix: "IMPLICIT-CHECK",
			Pattern: Span{line.Span(len(lead), len(lead)+len(pattern))},
		}
		if err := c.parsePattern(d, 0); err != nil {
			return newError(err)
		}
		c.implicit = append(c.implicit, d)
	}
	if err := c.readDirectives(file); err != nil {
		return newError(err)
	}
	c.steps, c.stringSlots = c.groupIntoSteps(file), c.scope.StringSlots()
	return c.requirePrefixesUsed(file)
}

func (c *compiler) readDirectives(file *source.File) *source.Error {
	checks, comments := c.options.prefixes()
	scan := newScanner(file, checks, comments)
	for line, counted := 1, 0; ; {
		var scanned Directive
		at, found, err := scan.next(&scanned)
		if !found {
			return err
		}
		line += strings.Count(file.Text[counted:at.Start], "\n")
		counted = at.Start
		if err := c.addDirective(&c.directiveSlab.clone(scanned)[0], at, line); err != nil {
			return err
		}
	}
}

// groupIntoSteps puts the implicit CHECK-NOTs, and each CHECK-DAG and CHECK-NOT, with the directive that follows.
func (c *compiler) groupIntoSteps(file *source.File) []step {
	steps := make([]step, 0, len(c.directives)+1)
	before := slices.Clip(c.implicit)
	for _, d := range c.directives {
		if d.Kind.matchesInOrder() {
			steps, before = append(steps, step{before, d}), slices.Clip(c.implicit)
		} else {
			before = append(before, d)
		}
	}
	if len(before) == 0 {
		return steps
	}
	checks, _ := c.options.prefixes()
	end := &Directive{Kind: EOF, Count: 1, Prefix: checks[0], Pattern: Span{file.Span(0, 0)}}
	if len(c.directives) > 0 {
		last := c.directives[len(c.directives)-1].Pattern.span
		end.Pattern.span = file.Span(last.End, last.End)
	}
	return append(steps, step{before, end})
}

func (c *compiler) addDirective(d *Directive, at source.Span, line int) *source.Error {
	if !c.keepsPatternEdges() {
		d.Pattern.span.SkipBlanks()
	}
	if err := c.parsePattern(d, line); err != nil {
		return err
	}
	switch d.Kind {
	case Label:
		if slices.ContainsFunc(d.pieces, func(p piece) bool { return p.substitutes() || p.kind == openStringPiece }) {
			return at.Fault("found '" + d.Prefix + "-LABEL:' with variable definition or use")
		}
	case Next, Same, Empty:
		if !c.anchored {
			return at.Fault("found '" + d.Prefix + "-" + d.Kind.String() + "' without previous '" + d.Prefix + ": line")
		}
	}
	c.directives, c.anchored = append(c.directives, d), c.anchored || d.Kind.matchesInOrder()
	return nil
}

func (c *compiler) keepsPatternEdges() bool {
	return c.options.StrictWhitespace && c.options.MatchFullLines
}

func (c *compiler) requirePrefixesUsed(file *source.File) *Error {
	checks, _ := c.options.prefixes()
	unused := slices.DeleteFunc(slices.Sorted(slices.Values(checks)), func(prefix string) bool {
		return slices.ContainsFunc(c.directives, func(d *Directive) bool { return d.Prefix == prefix })
	})
	// Implicit checks may stand alone, but not for directives that cannot be read.
	onlyImplicit := len(c.implicit) > 0 && len(c.options.Prefixes) == 0 && !isUTF16(file)
	if len(unused) == 0 || c.options.AllowUnusedPrefixes && len(c.directives) > 0 || onlyImplicit {
		return nil
	}
	noun := "prefix"
	if len(unused) > 1 {
		noun = "prefixes"
	}
	err := plainError("no check strings found with " + noun + " '" + strings.Join(unused, ":', '") + ":'")
	if isUTF16(file) {
		err.Diagnostics[0].Message += ": " + file.Name + " is encoded as UTF-16; save it as UTF-8"
	}
	return err
}

func isUTF16(file *source.File) bool {
	return strings.HasPrefix(file.Text, "\xff\xfe") || strings.HasPrefix(file.Text, "\xfe\xff")
}
