package main

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// row is one intrinsic. Its attributes and memory are Go expressions.
type row struct{ name, result, params, attrs, memory string }

// description is the contents of intrinsics.txt, which explains its own notation.
type description struct {
	rows          []row
	dimensions    map[string]map[string]int // by the dimension's name, the counts of coordinates and gradients
	abbreviations []string                  // pairs of a word and its text
	wanted        []string                  // patterns for the intrinsics of targets that get a constant
	spellings     map[string]string         // by the word in lower case
	renamed       map[string]string

	current row // what the headings so far say about the next name
}

func parse(text string) (*description, error) {
	d := &description{
		dimensions: map[string]map[string]int{}, spellings: map[string]string{}, renamed: map[string]string{},
	}
	for i, line := range strings.Split(text, "\n") {
		if err := d.parseLine(strings.TrimSuffix(line, "\r")); err != nil {
			return nil, fmt.Errorf("intrinsics.txt:%d: %w", i+1, err)
		}
	}
	return d, nil
}

func (d *description) parseLine(line string) error {
	words := strings.Fields(line)
	switch {
	case len(words) == 0 || line[0] == '#':
	case line[0] == ' ':
		for _, pattern := range words {
			for _, name := range expand(strings.NewReplacer(d.abbreviations...).Replace(pattern)) {
				d.add(name)
			}
		}
	case line[0] == '[':
		d.current.attrs, d.current.memory, _ = strings.Cut(strings.Trim(line, "[]"), "; ")
	case strings.Contains(line, " <-"):
		result, params, _ := strings.Cut(line, " <-")
		d.current.result, d.current.params = result, strings.TrimSpace(params)
	default:
		return d.parseDirective(words[0], words[1:])
	}
	return nil
}

func (d *description) parseDirective(directive string, args []string) error {
	switch {
	case directive == "dimension" && len(args) == 3:
		coordinates, badCoordinates := strconv.Atoi(args[1])
		gradients, badGradients := strconv.Atoi(args[2])
		d.dimensions[args[0]] = map[string]int{"coordinates": coordinates, "gradients": gradients}
		return errors.Join(badCoordinates, badGradients)
	case directive == "let" && len(args) == 2:
		d.abbreviations = append(d.abbreviations, args...)
	case directive == "constant":
		d.wanted = append(d.wanted, args...)
	case directive == "spell":
		for _, word := range args {
			d.spellings[strings.ToLower(word)] = word
		}
	case directive == "rename" && len(args) == 2:
		d.renamed[args[0]] = args[1]
	default:
		return fmt.Errorf("cannot read this %q line", directive)
	}
	return nil
}

// expand returns a name for each combination of the choices in braces.
func expand(pattern string) (names []string) {
	before, rest, hasChoice := strings.Cut(pattern, "{")
	if !hasChoice {
		return []string{pattern}
	}
	choices, after, _ := strings.Cut(rest, "}")
	for choice := range strings.SplitSeq(choices, ",") {
		names = append(names, expand(before+choice+after)...)
	}
	return names
}

// repetition matches, for example, coordinates($1:int): the count, the overloaded type, and how that is chosen.
var repetition = regexp.MustCompile(`(coordinates|gradients)\((\$\d)(:\w+)\)`)

func (d *description) add(name string) {
	r := d.current
	r.name = name
	for word := range strings.SplitSeq(name, ".") {
		if counts, isDimension := d.dimensions[word]; isDimension {
			r.params = repetition.ReplaceAllStringFunc(r.params, func(text string) string {
				parts := repetition.FindStringSubmatch(text)
				return parts[2] + parts[3] + strings.Repeat(", "+parts[2], counts[parts[1]]-1)
			})
		}
	}
	d.rows = append(d.rows, r)
}
