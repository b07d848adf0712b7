package irtext

import (
	"regexp"
	"strings"
	"sync"
)

// Kind says what a word stands for.
type Kind uint8

// The kinds of word. All but Literal are names or numbers that a pass may change without changing the meaning.
const (
	Literal    Kind = iota
	Value           // with its %
	Block           // without its %
	Metadata        // with its !
	Attributes      // without its #
	Register        // a virtual one of MIR, with its %
)

// Word is a piece of a line of IR.
type Word struct {
	Kind Kind
	Text string
}

const namePattern = `(?:"[^"]*"|[-\w$.]+)`

var (
	wordPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`%` + namePattern + `|[!#]\d+\b|"[^"]*"`)
	})
	labelPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + namePattern + `:$`) })
)

// Blocks returns the names of the basic blocks among lines of IR.
func Blocks(lines []string) map[string]bool {
	blocks := map[string]bool{}
	for _, line := range lines {
		if code := Code(line); strings.HasSuffix(code, ":") && labelPattern().MatchString(code) {
			blocks[code[:len(code)-1]] = true
		}
	}
	return blocks
}

// Words divides lines of the module, which are one function or none, and drops their comments.
func (o *Output) Words(lines []string) [][]Word {
	words := make([][]Word, len(lines))
	if o.Language != IR {
		wordsOf := [...]func(string) []Word{MIR: machineWords, MLIR: mlirWords}[o.Language]
		for i, line := range lines {
			words[i] = wordsOf(line)
		}
		return words
	}
	blocks := Blocks(lines)
	for i, line := range lines {
		code := Code(line)
		if name, isLabel := strings.CutSuffix(code, ":"); isLabel && blocks[name] {
			words[i] = []Word{{Block, name}, {Literal, ":"}}
		} else if code != "" {
			words[i] = o.splitLine(code, blocks)
		}
	}
	return words
}

func (o *Output) splitLine(code string, blocks map[string]bool) (words []Word) {
	done := 0
	for _, at := range wordPattern().FindAllStringIndex(code, -1) {
		start, kind := at[0], Value
		switch text := code[start:at[1]]; {
		case text[0] == '"' || o.Types[text]:
			continue
		case text[0] == '!':
			kind = Metadata
		case text[0] == '#':
			start, kind = start+1, Attributes
		case blocks[text[1:]]:
			start, kind = start+1, Block
		}
		words, done = append(words, Word{Literal, code[done:start]}, Word{kind, code[start:at[1]]}), at[1]
	}
	return append(words, Word{Literal, code[done:]})
}
