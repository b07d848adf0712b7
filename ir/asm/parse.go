package asm

import (
	"bytes"
	"context"
	"strings"
	"sync"
	"unsafe"

	"github.com/lithe/lithe/internal/poll"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/reading"
	"github.com/lithe/lithe/ir/internal/upgrade"
)

// maxIntDigits limits an integer literal. Package reading has the other limits, and docs/ir.md lists them all.
const maxIntDigits = 1 << 17

// Options change how [Parse] reads a module. The zero value reads it as it is written.
type Options struct {
	// Triple replaces the module's target triple, after it is normalized.
	Triple string
	// DataLayout replaces the module's data layout.
	DataLayout string
	// Verify refuses a module that package verify finds fault with, and says where in the text each fault is.
	Verify bool
	// AsWritten reads as llvm-as and llvm-dis do, not as opt does: a triple brings no data layout, and debug types
	// with one identifier are not merged.
	AsWritten bool
	// ShareSource lets the module's names and strings be parts of the source, which the caller must then never change.
	// That saves a copy of it.
	ShareSource bool
	// StripDebugInfo drops all debug information.
	StripDebugInfo bool
	// Warn, if it is set, is told when debug information that is invalid, or of an unknown version, is dropped.
	Warn func(message string)
	// Context, if it is set, stops reading and verifying soon after it is done. The error is then the context's.
	Context context.Context
}

// Parse reads a module from LLVM's textual IR.
//
// As in LLVM's opt, a module without a data layout gets that of its triple, constant expressions are
// folded, intrinsics are declared, and older spellings are brought up to date.
// The name stands in messages and becomes the module's ID. An error is an [*Error], or joins several.
func Parse(name string, src []byte, opts Options) (m *ir.Module, err error) {
	if problem := whyNotText(src); problem != "" {
		return nil, &Error{File: name, Line: 1, Column: 1, Message: problem}
	}
	text := unsafe.String(unsafe.SliceData(src), len(src))
	if !opts.ShareSource {
		text = strings.Clone(text)
	}
	p := newParser(name, strings.TrimPrefix(text, "\uFEFF"))
	defer poll.Catch(&err)
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case reading.Fault:
			m, err = nil, locate(thrown, name, p.src)
		default:
			panic(thrown)
		}
	}()
	p.parseModule(opts)
	if err := reading.Finish(p.module, p.sawDebugInfo, reading.Options(opts)); reading.IsFault(err) {
		return nil, locateFaults(name, p.src, opts)
	} else if err != nil {
		return nil, err
	}
	return p.module, nil
}

func whyNotText(src []byte) string {
	starts := func(magic string) bool { return bytes.HasPrefix(src, []byte(magic)) }
	switch {
	case len(src) > reading.MaxBytes:
		return "the input is larger than the limit of 2 GiB"
	case starts("BC\xC0\xDE"), starts("\xDE\xC0\x17\x0B"):
		return "this is LLVM bitcode, where textual IR is expected; convert it with llvm-dis"
	case starts("\xFF\xFE"), starts("\xFE\xFF"), alternatesZeros(src):
		return "this file is encoded as UTF-16; save it as UTF-8"
	}
	return ""
}

// alternatesZeros recognizes ASCII in UTF-16 without a byte order mark: every other byte is zero.
func alternatesZeros(src []byte) bool {
	if len(src) < 4 {
		return false
	}
	even, odd := src[0] == 0, src[1] == 0
	return even != odd && even == (src[2] == 0) && odd == (src[3] == 0)
}

// parser reads a module, or a share of the second round. In that round a reference finds its target at once, so no
// constant is rebuilt around a placeholder.
type parser struct {
	lexer
	*moduleState
	bodyState
	findings
	nodeFindings
	depth int
	poll  poll.Counter

	attrSets        map[attrText]*ir.AttrSet
	vectorTypes     memo[*ir.Type]
	vectorConstants memo[ir.Constant]
	numbers         reading.Numbers

	// Stacks that nested constructs share, to spare allocations.
	typeStack  []*ir.Type
	constStack []ir.Constant
	attrStack  []ir.Attr
	mdStack    []ir.Metadata
}

// moduleState does not change while bodies or numbered nodes are read, so several parsers can share it.
type moduleState struct {
	module    *ir.Module
	ctx       *ir.Context
	layout    *ir.DataLayout
	keywords  *keywordTable
	positions *positions // nil unless a verifier's fault is being located

	mayTakeAddresses func() bool                     // of blocks
	labels           map[*ir.Function]*foreignLabels // nil unless it does

	types        scope[*namedType]
	typeOrder    []*namedType
	allTypesRead bool
	globals      scope[ir.Global] // the numbered ones; the module knows the others
	comdats      map[string]*comdat
	groups       map[uint64][]ir.Attr
	metadataState

	// What the first round leaves for the second.
	nodeDefinitions []nodeDefinition
	deferred        []func()
	bodies          []body
}

func newParser(name, src string) *parser {
	m := ir.NewModule(name)
	p := &parser{lexer: lexer{src: src}, moduleState: &moduleState{
		module: m, ctx: m.Context(), keywords: keywords(),
		comdats: map[string]*comdat{}, groups: map[uint64][]ir.Attr{},
		mayTakeAddresses: sync.OnceValue(func() bool { return mentionsBlockAddress(src) }),
	}}
	p.types.reset(len(src))
	p.globals.reset(len(src))
	p.nodes.reset(len(src))
	return p
}

func (p *parser) parseModule(opts Options) {
	p.poll.Context = opts.Context
	if !opts.AsWritten {
		p.odrTypes = reading.ODRTypes{}
	}
	p.next()
	p.parseTarget(opts)
	for p.kind != tokEOF {
		p.poll.Step()
		p.parseTopLevel()
	}
	p.checkTypes()
	p.parseNodeDefinitions()
	for _, finish := range p.deferred {
		finish()
	}
	p.parseBodies()
	p.applyBlockUseOrders()
	p.declareImplicitIntrinsics()
	upgrade.Intrinsics(p.module, p.intrinsicCalls, upgrade.ByCallee)
	upgrade.Module(p.module)
}

// later runs parse at the current token, in the second round.
func (p *parser) later(parse func()) {
	pos := p.pos
	p.deferred = append(p.deferred, func() {
		p.seek(pos)
		parse()
	})
}

// enter counts one more level of nesting. The caller undoes it with p.depth--.
func (p *parser) enter() {
	p.depth++
	p.poll.Step()
	reading.CheckNesting(p.depth, p.pos)
}

func (p *parser) parseTarget(opts Options) {
	header, layout, layoutPos := p.module.Header(), "", 0
	assigned := func() string { p.expect('='); return p.stringLiteral() }
	for {
		if p.eatWord("source_filename") {
			header.SourceFile = assigned()
		} else if !p.eatWord("target") {
			break
		} else if p.eatWord("triple") {
			header.Triple = assigned()
		} else {
			layoutPos = p.pos
			check(p.eatWord("datalayout"), p.pos, "expected 'triple' or 'datalayout'")
			layout = assigned()
		}
	}
	reading.SetTarget(p.module, header, layout, reading.Options(opts), layoutPos)
	p.layout = p.module.Layout()
}

func (p *parser) parseTopLevel() {
	switch {
	case p.kind == tokMDID:
		p.skipNodeDefinition()
	case p.kind == tokGlobal, p.kind == tokGlobalID:
		p.parseGlobal()
	case p.kind == tokLocal, p.kind == tokLocalID:
		p.parseTypeDefinition()
	case p.kind == tokComdat:
		p.parseComdatDefinition()
	case p.kind == tokMDName:
		p.skipNamedMetadata()
	case p.is("define"), p.is("declare"):
		p.parseFunction()
	case p.eatWord("attributes"):
		p.parseAttrGroup()
	case p.eatWord("module"):
		p.parseModuleAsm()
	case p.is("uselistorder"), p.is("uselistorder_bb"):
		p.skipUseOrder()
	case p.kind == '^':
		p.fail("ThinLTO summaries are not supported; remove the lines that start with '^'")
	case p.is("target"), p.is("source_filename"):
		p.fail("'%s' must come before everything else in the module", p.text)
	default:
		p.fail("expected top-level entity")
	}
}

func (p *parser) parseModuleAsm() {
	header := p.module.Header()
	var text strings.Builder
	text.WriteString(header.Asm)
	for more := true; more; more = p.eatWord("module") {
		p.expectWord("asm")
		text.WriteString(p.stringLiteral())
		if text.Len() > 0 && !strings.HasSuffix(text.String(), "\n") {
			text.WriteByte('\n')
		}
	}
	header.Asm = text.String()
	p.module.SetHeader(header)
}
