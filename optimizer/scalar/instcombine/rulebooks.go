package instcombine

import (
	"embed"
	"io/fs"
	"strings"
	"sync"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

//go:embed rules/*.rules
var ruleFiles embed.FS

// ruleBooks maps the name of each file of identities to a function that parses it once.
var ruleBooks = sync.OnceValue(func() map[string]func() *rewrite.Book {
	books := map[string]func() *rewrite.Book{}
	paths, _ := fs.Glob(ruleFiles, "rules/*") // Neither this nor reading can fail on embedded files.
	for _, file := range paths {
		name := strings.TrimPrefix(file, "rules/")
		books[name] = sync.OnceValue(func() *rewrite.Book {
			source, _ := ruleFiles.ReadFile(file)
			return rewrite.Parse(name, string(source))
		})
	}
	return books
})

// parseRulesAhead lets an idle processor parse the rules while earlier passes run.
var parseRulesAhead = sync.OnceFunc(func() {
	go func() {
		for _, book := range ruleBooks() {
			book()
		}
	}()
})

// rules returns the step that applies a file of identities.
func rules(name string) step {
	book := ruleBooks()[name+".rules"]
	return func(c *combiner, in *ir.Instr) ir.Value { return c.machine.Apply(book(), in) }
}
