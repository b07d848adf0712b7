// Generate writes table.go and ids.go of package intrinsic from intrinsics.txt, in the current folder.
package main

import (
	"cmp"
	"fmt"
	"go/format"
	"log"
	"os"
	"path"
	"slices"
	"strings"
)

func main() {
	text, err := os.ReadFile("intrinsics.txt")
	if err != nil {
		log.Fatal(err)
	}
	files, err := generate(string(text))
	if err != nil {
		log.Fatal(err)
	}
	for name, source := range files {
		if err := os.WriteFile(name, source, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

const heading = "// Code generated from intrinsics.txt by go generate. DO NOT EDIT.\n\npackage intrinsic\n\n"

// generate returns the Go files by their names.
func generate(text string) (map[string][]byte, error) {
	d, err := parse(text)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(d.rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(a.target(), b.target()), cmp.Compare(a.name, b.name))
	})
	files := map[string][]byte{}
	for name, source := range map[string]string{"table.go": d.table(), "ids.go": d.constants()} {
		if files[name], err = format.Source([]byte(heading + source)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return files, nil
}

// target returns the target that the intrinsic belongs to, or "" for a generic one.
func (r row) target() string {
	if first, _, _ := strings.Cut(r.name, "."); first == "amdgcn" || first == "r600" {
		return first
	}
	return ""
}

func (d *description) table() string {
	lines := []string{
		"// rows is indexed by ID. The generic intrinsics come before those of targets, each part sorted by name.",
		"var rows = [...]row{", "{},",
	}
	for _, r := range d.rows {
		lines = append(lines, fmt.Sprintf("{%q, %q, %q, %s, %s},", "llvm."+r.name, r.result, r.params,
			r.attrs, r.memory))
	}
	return strings.Join(lines, "\n") + "\n}\n"
}

func (d *description) constants() string {
	lines := []string{
		`// The intrinsics, named after their functions without "llvm." and "experimental.".`,
		"// The numbers follow the order of the table and may change between releases.",
		"const (", "None ID = 0",
	}
	for i, r := range d.rows {
		isWanted := func(pattern string) bool { matches, _ := path.Match(pattern, r.name); return matches }
		if r.target() == "" || slices.ContainsFunc(d.wanted, isWanted) {
			lines = append(lines, fmt.Sprintf("%s ID = %d", d.constantFor(r.name), i+1))
		}
	}
	firstOfTarget := 1 + slices.IndexFunc(d.rows, func(r row) bool { return r.target() != "" })
	return strings.Join(lines, "\n") + fmt.Sprintf("\n)\n\nconst firstOfTarget ID = %d\n", firstOfTarget)
}

func (d *description) constantFor(name string) (constant string) {
	if renamed := d.renamed[name]; renamed != "" {
		return renamed
	}
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '.' || r == '_' }) {
		if word != "experimental" {
			constant += cmp.Or(d.spellings[strings.ToLower(word)], strings.ToUpper(word[:1])+word[1:])
		}
	}
	return constant
}
