// Package cmdline parses command lines as LLVM's tools do.
//
// A flag takes one dash or two. Its value follows "=" or is the next argument; a boolean takes only
// "=true" or "=false". Other arguments may stand anywhere, "--" ends the flags, and "@file" stands for
// the words in that file. Names are never abbreviated.
package cmdline

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/internal/suggest"
)

// Set is the flags of one call of a tool.
type Set struct {
	Usage    string   // what follows the tool's name in the usage line, such as "[options] file"
	Summary  string   // what the tool does
	Examples []string // command lines shown at the end of the help
	// More, if it is set, declares further flags. It runs only when an argument is none of the others, or asks for
	// help.
	More  func()
	flags []*Flag
}

// Flag is a declared flag. Its methods refine it and return it, for chaining.
type Flag struct {
	name, valueName, help string
	aliases               []string
	set                   func(value string) error
	boolean, prefix       bool
	attached              bool
	hidden, seen          bool
	optional              bool
}

// Alias gives the flag further names.
func (f *Flag) Alias(names ...string) *Flag { f.aliases = append(f.aliases, names...); return f }

// Prefix lets the value follow the name directly, as in -DX=1 or -j4.
func (f *Flag) Prefix() *Flag { f.prefix = true; return f }

// ValueOptional lets the flag stand without a value, which is then empty. A value must follow "=".
func (f *Flag) ValueOptional() *Flag { f.optional = true; return f }

// Attached makes everything after a one-letter name its value, "=" included; the next argument never is.
func (f *Flag) Attached() *Flag { f.prefix, f.attached = true, true; return f }

// Hidden lists the flag only under --help-hidden.
func (f *Flag) Hidden() *Flag { f.hidden = true; return f }

// Func declares a flag that takes a value, and calls set at each occurrence.
func (s *Set) Func(name, valueName, help string, set func(value string) error) *Flag {
	f := &Flag{name: name, valueName: valueName, help: help, set: set}
	s.flags = append(s.flags, f)
	return f
}

// BoolFunc declares a boolean flag, and calls set at each occurrence.
func (s *Set) BoolFunc(name, help string, set func(on bool)) *Flag {
	f := s.Func(name, "", help, func(value string) error {
		switch value {
		case "", "true", "TRUE", "True", "1":
			set(true)
		case "false", "FALSE", "False", "0":
			set(false)
		default:
			return fmt.Errorf("'%s' is invalid value for boolean argument! Try 0 or 1", value)
		}
		return nil
	})
	f.boolean = true
	return f
}

// Bool declares a boolean flag. As with every typed flag, *p holds the default and the last occurrence wins.
func (s *Set) Bool(p *bool, name, help string) *Flag {
	return s.BoolFunc(name, help, func(on bool) { *p = on })
}

// String declares a flag with any text as its value.
func (s *Set) String(p *string, name, valueName, help string) *Flag {
	return s.Func(name, valueName, help, func(value string) error { *p = value; return nil })
}

// Int declares a flag with an integer value.
func (s *Set) Int(p *int, name, help string) *Flag {
	return s.Func(name, "N", help, func(value string) error {
		n, err := strconv.ParseInt(value, 0, 0)
		if err != nil {
			return fmt.Errorf("'%s' value invalid for integer argument!", value) //nolint:staticcheck // LLVM's wording
		}
		*p = int(n)
		return nil
	})
}

// Enum declares a flag whose value is one of choices, and calls set with its index at each occurrence.
func (s *Set) Enum(name string, choices []string, help string, set func(index int)) *Flag {
	return s.Func(name, strings.Join(choices, "|"), help, func(value string) error {
		i := slices.Index(choices, value)
		if i < 0 {
			//nolint:staticcheck // Tests written for LLVM's tools match these words.
			return fmt.Errorf("Cannot find option named '%s'!\nChoose from: %s", value,
				strings.Join(choices, ", "))
		}
		set(i)
		return nil
	})
}

// List declares a flag that may repeat; each occurrence appends its value.
func (s *Set) List(p *[]string, name, valueName, help string) *Flag {
	return s.Func(name, valueName, help, func(value string) error { *p = append(*p, value); return nil })
}

// CommaList is like [Set.List], but splits each value at commas.
func (s *Set) CommaList(p *[]string, name, valueName, help string) *Flag {
	return s.Func(name, valueName, help, func(value string) error {
		*p = append(*p, strings.Split(value, ",")...)
		return nil
	})
}

// Parse sets the flags from args, with the response files that read supplies, and returns the other arguments. If done
// is true the tool should return status at once: Parse has printed the help (0) or an error (1).
func (s *Set) Parse(name string, args []string, read ReadFile, stdout, stderr io.Writer) (
	positional []string, status int, done bool,
) {
	args, err := expandResponseFiles(read, args, nil)
	if err == nil {
		positional, err = s.apply(name, args)
	}
	var help helpRequest
	switch {
	case errors.As(err, &help):
		_, _ = fmt.Fprint(stdout, s.help(name, help.hidden))
		return nil, 0, true
	case err != nil:
		_, _ = fmt.Fprintf(stderr, "%s: %v\n", name, err)
		return nil, 1, true
	}
	return positional, 0, false
}

func (s *Set) apply(toolName string, args []string) (positional []string, err error) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "--" {
			return append(positional, args[i+1:]...), nil
		}
		if len(arg) < 2 || arg[0] != '-' {
			positional = append(positional, arg)
			continue
		}
		f, value, hasValue := s.find(strings.TrimPrefix(arg[1:], "-"))
		if f == nil {
			return nil, s.undeclared(toolName, arg)
		}
		if !hasValue && !f.boolean && !f.optional {
			if i++; i == len(args) || f.attached {
				//nolint:staticcheck // LLVM's wording
				return nil, fmt.Errorf("for the %s option: requires a value!", dashed(f.name))
			}
			value = args[i]
		}
		f.seen = true
		if err := f.set(value); err != nil {
			return nil, fmt.Errorf("for the %s option: %w", dashed(f.name), err)
		}
	}
	return positional, nil
}

// find resolves an argument without its dashes. A whole name wins over a prefix flag.
func (s *Set) find(word string) (f *Flag, value string, hasValue bool) {
	name, value, hasValue := strings.Cut(word, "=")
	for _, f := range s.flags {
		if (f.name == name || slices.Contains(f.aliases, name)) && (!f.attached || !hasValue) {
			return f, value, hasValue
		}
	}
	if declare := s.More; declare != nil {
		s.More = nil
		declare()
		return s.find(word)
	}
	for _, f := range s.flags {
		if !f.prefix {
			continue
		}
		for _, name := range f.names() {
			// Only one-letter names take an attached value, or --threads would swallow --threadsafe.
			if len(name) == 1 && strings.HasPrefix(word, name) {
				return f, word[1:], true
			}
		}
	}
	return nil, "", false
}

func (f *Flag) names() []string { return append([]string{f.name}, f.aliases...) }

// undeclared explains a flag that the tool did not declare: a request for help, or a mistake.
func (s *Set) undeclared(toolName, arg string) error {
	name, _, _ := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
	switch name {
	case "h", "help", "help-list":
		return helpRequest{}
	case "help-hidden", "help-list-hidden":
		return helpRequest{hidden: true}
	}
	known := []string{"help"}
	for _, f := range s.flags {
		known = append(known, f.names()...)
	}
	message := fmt.Sprintf("Unknown command line argument '%s'.  Try: '%s --help'", arg, toolName)
	if nearest, near := suggest.Nearest(name, known); near {
		message += fmt.Sprintf("\n%s: Did you mean '%s'?", toolName, dashed(nearest))
	}
	return errors.New(message)
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}
