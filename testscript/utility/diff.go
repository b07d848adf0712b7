package utility

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/lithe/lithe/testscript/internal/filename"
	"github.com/lithe/lithe/testscript/tool"
)

type differ struct {
	call              *tool.Call
	ignoreAllSpace    bool
	ignoreSpaceChange bool
	stripCR           bool
	recursive         bool
	brief             bool
	ignoredLines      *regexp.Regexp
	context           int
}

// diff exits with 0 for the same contents, 1 for different ones and 2 for trouble. Its output is always unified.
func diff(_ context.Context, call *tool.Call) int {
	d := differ{call: call, context: 3}
	operands, err := d.parse(call.Args)
	if err == nil && len(operands) != 2 {
		err = errors.New("missing or extra operand")
	}
	if err == nil && d.recursive && slices.Contains(operands, "-") {
		err = errors.New("cannot recursively compare '-'")
	}
	report := ""
	if err == nil {
		report, err = d.compare(operands[0], operands[1])
	}
	if err != nil {
		return fail(call, 2, "%v", err)
	}
	if report == "" {
		return 0
	}
	write(call, report)
	return 1
}

func (d *differ) parse(args []string) (operands []string, err error) {
	for i := 0; i < len(args) && err == nil; i++ {
		arg := args[i]
		switch {
		case arg == "--strip-trailing-cr":
			d.stripCR = true
		case len(arg) < 2 || arg[0] != '-':
			operands = append(operands, arg)
		default:
			rest := strings.TrimLeft(arg[1:], "wburqa")
			letters := arg[1 : len(arg)-len(rest)]
			d.ignoreAllSpace = d.ignoreAllSpace || strings.Contains(letters, "w")
			d.ignoreSpaceChange = d.ignoreSpaceChange || strings.Contains(letters, "b")
			d.recursive = d.recursive || strings.Contains(letters, "r")
			d.brief = d.brief || strings.Contains(letters, "q")
			if (rest == "U" || rest == "I") && i+1 < len(args) {
				i++
				rest += args[i]
			}
			err = d.parseValue(arg, rest)
		}
	}
	return operands, err
}

// parseValue reads what follows the letter flags of arg: nothing, or U or I with a value.
func (d *differ) parseValue(arg, rest string) (err error) {
	switch {
	case rest == "":
	case rest[0] == 'U':
		if d.context, err = strconv.Atoi(rest[1:]); err != nil || d.context < 0 {
			return fmt.Errorf("invalid '-U' argument: %s", rest[1:])
		}
	case rest[0] == 'I' && len(rest) > 1:
		d.ignoredLines, err = regexp.Compile("^(?:" + rest[1:] + ")")
	default:
		return fmt.Errorf("unknown option '%s'", arg)
	}
	return err
}

// compare describes how two files or folders differ; the result is empty if they do not.
func (d *differ) compare(a, b string) (string, error) {
	if d.recursive {
		switch aIsFolder, bIsFolder := d.isFolder(a), d.isFolder(b); {
		case aIsFolder && bIsFolder:
			return d.compareFolders(a, b)
		case aIsFolder:
			return fmt.Sprintf("File %s is a directory while file %s is not\n", a, b), nil
		case bIsFolder:
			return fmt.Sprintf("File %s is a directory while file %s is not\n", b, a), nil
		}
	}
	before, err := d.read(a)
	if err != nil || a == b {
		return "", err
	}
	after, err := d.read(b)
	if err != nil || before == after {
		return "", err
	}
	if d.brief {
		return fmt.Sprintf("Files %s and %s differ\n", a, b), nil
	}
	return udiff.ToUnified(a, b, before, udiff.Lines(before, after), d.context)
}

func (d *differ) isFolder(name string) bool {
	info, err := os.Stat(d.call.Path(name))
	return err == nil && info.IsDir()
}

func (d *differ) compareFolders(a, b string) (string, error) {
	var names []string
	holders := map[string][]string{}
	for _, folder := range []string{a, b} {
		entries, err := os.ReadDir(d.call.Path(folder))
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			names = append(names, entry.Name())
			holders[entry.Name()] = append(holders[entry.Name()], folder)
		}
	}
	slices.Sort(names)
	var report strings.Builder
	for _, name := range slices.Compact(names) {
		if len(holders[name]) == 1 {
			fmt.Fprintf(&report, "Only in %s: %s\n", holders[name][0], name)
			continue
		}
		text, err := d.compare(filename.In(a, name), filename.In(b, name))
		if err != nil {
			return "", err
		}
		report.WriteString(text)
	}
	return report.String(), nil
}

// read returns a file's text without the differences that the flags ignore.
func (d *differ) read(name string) (string, error) {
	data, err := readOperand(d.call, name)
	var text strings.Builder
	for line := range strings.Lines(string(data)) {
		switch {
		case d.ignoredLines != nil && d.ignoredLines.MatchString(line):
			continue
		case d.ignoreAllSpace:
			line = strings.Join(strings.Fields(line), "") + "\n"
		case d.ignoreSpaceChange:
			line = strings.Join(strings.Fields(line), " ") + "\n"
		case d.stripCR && strings.HasSuffix(line, "\r\n"):
			line = line[:len(line)-2] + "\n"
		}
		text.WriteString(line)
	}
	return text.String(), err
}
