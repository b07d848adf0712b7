package utc

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/testscript/internal/shell"
)

// Script is the one of LLVM's scripts whose format a test has.
type Script string

// The scripts whose formats are built.
const (
	Opt      Script = "update_test_checks.py"
	Analysis Script = "update_analyze_test_checks.py"
	LLC      Script = "update_llc_test_checks.py"
	Clang    Script = "update_cc_test_checks.py"
	MIR      Script = "update_mir_test_checks.py"
)

// argsKey precedes a script's options, in the first line or in a later comment.
const argsKey = "UTC_ARGS:"

// The versions of the formats, each named for what it changed.
const (
	firstVersion          = 1
	versionReturnType     = 2 // the whole signature is checked
	versionLabelParen     = 3 // the label ends with the parenthesis
	versionSmartGlobals   = 4 // the metadata that functions use is checked
	versionBlockVariables = 5 // blocks are variables where they start, too
	versionTypedTBAA      = 6 // a TBAA tag is named after its type
	lastVersion           = versionTypedTBAA
)

// globalsMode says which lines outside the functions are checked.
type globalsMode string

const (
	noGlobals    globalsMode = "none"
	smartGlobals globalsMode = "smart"
	allGlobals   globalsMode = "all"
)

// Options is what the first line of a test says.
type Options struct {
	Script Script
	Tool   string // the program whose RUN lines get checks

	version        int
	disabled       bool // until a comment says --enable
	signature      bool
	attributes     bool
	scrubAttrs     bool
	preserveNames  bool
	resetNames     bool
	namePrefix     string // for a value whose name looks like a generated one
	generatedFuncs bool
	omitUnused     bool
	globals        globalsMode
	globalNames    []*regexp.Regexp
	replacements   []*regexp.Regexp
	filters        []filter
	defaultArch    string
	x86            x86Options
}

// NamesScript reports whether the note in a test's first line names a script of LLVM's, built or not.
func NamesScript(note string) bool {
	name, _, _ := strings.Cut(note, " ")
	return strings.HasSuffix(name, ".py")
}

// ParseNote reads the name of a script and its options.
func ParseNote(note string) (*Options, error) {
	name, args, _ := strings.Cut(note, argsKey)
	name, _, _ = strings.Cut(name, " ")
	o := &Options{Script: Script(path.Base(strings.ReplaceAll(name, `\`, "/"))), version: firstVersion}
	switch o.Script {
	case Opt, Analysis:
		o.Tool = "opt"
	case LLC, MIR:
		o.Tool = "llc"
	case Clang:
		o.Tool = "clang"
	default:
		return nil, fmt.Errorf("the format of %s is not built", o.Script)
	}
	words, err := splitArgs(args)
	for err == nil && len(words) > 0 {
		words, err = o.parseOption(words)
	}
	o.signature = o.signature || o.version >= versionReturnType
	if o.globals == "" {
		if o.globals = noGlobals; o.version >= versionSmartGlobals {
			o.globals = smartGlobals
		}
	}
	return o, err
}

func splitArgs(args string) (words []string, err error) {
	list, err := shell.Parse(args)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s %w", argsKey, err)
	}
	for command := range list.Commands() {
		if len(words) > 0 || len(command.Redirects) > 0 {
			return nil, errors.New("an argument after " + argsKey + " needs quotes")
		}
		for _, word := range command.Words {
			words = append(words, word.Text)
		}
	}
	return words, nil
}

// parseOption reads the first option among words, and returns the words after it.
func (o *Options) parseOption(words []string) (rest []string, err error) {
	name, joined, isJoined := strings.Cut(words[0], "=")
	values, rest := []string{joined}, words[1:]
	if !isJoined {
		count := slices.IndexFunc(rest, func(word string) bool { return strings.HasPrefix(word, "-") })
		if count < 0 {
			count = len(rest)
		}
		values, rest = rest[:count], rest[count:]
	}
	if setSwitch := o.switchNamed(name); setSwitch != nil {
		if setSwitch(); len(values) > 0 {
			return nil, fmt.Errorf("%s takes no value, but '%s' follows it", name, values[0])
		}
		return rest, nil
	}
	set := o.setterNamed(name)
	if name == "--check-globals" && len(values) == 0 {
		values = []string{string(allGlobals)}
	}
	switch {
	case set == nil:
		return nil, fmt.Errorf("the option %s of %s is not built", name, o.Script)
	case len(values) == 0:
		return nil, fmt.Errorf("%s needs a value", name)
	}
	for _, value := range values {
		if err := set(value); err != nil {
			return nil, fmt.Errorf("%s %s: %w", name, value, err)
		}
	}
	return rest, nil
}

// switchNamed returns what an option without a value does, or nil.
func (o *Options) switchNamed(name string) func() {
	set := func(field *bool, value bool) func() { return func() { *field = value } }
	return map[string]func(){
		"--disable":                              set(&o.disabled, true),
		"--enable":                               set(&o.disabled, false),
		"--function-signature":                   set(&o.signature, true),
		"--check-attributes":                     set(&o.attributes, true),
		"--scrub-attributes":                     set(&o.scrubAttrs, true),
		"--preserve-names":                       set(&o.preserveNames, true),
		"-p":                                     set(&o.preserveNames, true),
		"--reset-variable-names":                 set(&o.resetNames, true),
		"--include-generated-funcs":              set(&o.generatedFuncs, true),
		"--no-generate-body-for-unused-prefixes": set(&o.omitUnused, true),
		"--extra_scrub":                          set(&o.x86.anyReturn, true),
		"--x86_scrub_sp":                         set(&o.x86.exactStack, false),
		"--no_x86_scrub_sp":                      set(&o.x86.exactStack, true),
		"--x86_scrub_rip":                        set(&o.x86.anySymbol, true),
		"--no_x86_scrub_rip":                     set(&o.x86.anySymbol, false),
		"--no_x86_scrub_mem_shuffle":             set(&o.x86.exactLoads, true),
		"--force-update":                         func() {}, // It only lets a script start on another's test.
	}[name]
}

// setterNamed returns what an option does with each of its values, or nil.
func (o *Options) setterNamed(name string) func(value string) error {
	text := func(field *string) func(string) error {
		return func(value string) error { *field = value; return nil }
	}
	regex := func(add func(*regexp.Regexp)) func(string) error {
		return func(value string) error {
			compiled, err := regexp.Compile(value)
			add(compiled)
			return err
		}
	}
	filterOf := func(action filterAction) func(string) error {
		return regex(func(r *regexp.Regexp) { o.filters = append(o.filters, filter{r, action}) })
	}
	return map[string]func(string) error{
		"--version":                  o.setVersion,
		"--check-globals":            o.setGlobals,
		"--tool":                     text(&o.Tool),
		"--default-march":            text(&o.defaultArch),
		"--prefix-filecheck-ir-name": text(&o.namePrefix),
		"--filter":                   filterOf(keep),
		"--filter-out":               filterOf(drop),
		"--filter-out-after":         filterOf(dropRest),
		"--global-value-regex":       regex(func(r *regexp.Regexp) { o.globalNames = append(o.globalNames, r) }),
		"--replace-value-regex":      regex(func(r *regexp.Regexp) { o.replacements = append(o.replacements, r) }),
	}[name]
}

func (o *Options) setVersion(value string) (err error) {
	if o.version, err = strconv.Atoi(value); err != nil || o.version < firstVersion || o.version > lastVersion {
		return fmt.Errorf("only versions %d to %d are built", firstVersion, lastVersion)
	}
	return nil
}

func (o *Options) setGlobals(value string) error {
	if o.globals = globalsMode(value); !slices.Contains([]globalsMode{noGlobals, smartGlobals, allGlobals}, o.globals) {
		return errors.New("the choices are none, smart and all")
	}
	return nil
}
