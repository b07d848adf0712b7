package utility

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lithe/lithe/testscript/internal/filename"
	"github.com/lithe/lithe/testscript/tool"
)

const splitFileHelp = ` [--leading-lines] FILE FOLDER

Writes each part of FILE to its own file in FOLDER. A part starts after a line
such as ";--- name" or "//--- name". With --leading-lines, blank lines in front
keep each line's number.

Example:
  lithe split-file modules.test parts
`

type filePart struct {
	name      string
	separator int // the line that names it
	text      strings.Builder
}

// SplitFile writes the named parts of one file into a folder.
func SplitFile(_ context.Context, call *tool.Call) int {
	if wantsHelp(call) {
		return write(call, "Usage: "+call.Name+splitFileHelp)
	}
	var operands []string
	leadingLines := false
	for _, arg := range call.Args {
		switch name := strings.TrimLeft(arg, "-"); {
		case name == arg || arg == "-":
			operands = append(operands, arg)
		case name == "leading-lines" || name == "no-leading-lines":
			leadingLines = name == "leading-lines"
		default:
			return fail(call, 1, "unknown option '%s'", arg)
		}
	}
	if len(operands) != 2 {
		return fail(call, 1, "expected an input file and an output folder")
	}
	data, err := readOperand(call, operands[0])
	if err != nil {
		return fail(call, 1, "%v", err)
	}
	parts, err := splitParts(operands[0], string(data))
	if err != nil {
		_, _ = fmt.Fprintln(call.Stderr, err)
		return 1
	}
	if err := writeParts(call.Path(operands[1]), parts, leadingLines); err != nil {
		return fail(call, 1, "%v", err)
	}
	return 0
}

func splitParts(file, text string) ([]*filePart, error) {
	var parts []*filePart
	seen := map[string]bool{}
	number := 0
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		number++
		comment := 1
		if strings.HasPrefix(line, "//") {
			comment = 2
		}
		name, isSeparator := strings.CutPrefix(strings.TrimRight(line[comment:], "\r\n"), "--- ")
		if !isSeparator {
			if len(parts) > 0 {
				parts[len(parts)-1].text.WriteString(line)
			}
			continue
		}
		problem := ""
		switch {
		case name == "":
			problem = "empty part name"
		case name != strings.TrimSpace(name):
			problem = "part name cannot have leading or trailing space"
		case seen[name]:
			problem = fmt.Sprintf("'%s' occurs more than once", strings.TrimSpace(line))
		case !filepath.IsLocal(name):
			problem = fmt.Sprintf("part '%s' would be outside the output folder", name)
		}
		if problem != "" {
			return nil, fmt.Errorf("%s:%d:%d: error: %s", file, number, comment+len("--- ")+1, problem)
		}
		seen[name] = true
		parts = append(parts, &filePart{name: name, separator: number})
	}
	if len(parts) == 0 {
		return nil, fmt.Errorf("%s:1:1: error: no part separator was found", file)
	}
	return parts, nil
}

// ReplacePart returns source with text in place of the part from which [SplitFile] wrote old to path.
// It finds none if text could not be split out again as it is.
func ReplacePart(source, path, old, text string) (updated string, found bool) {
	parts, err := splitParts("", source)
	if err != nil {
		return "", false
	}
	for i, part := range parts {
		if !strings.HasSuffix(filepath.ToSlash(path), "/"+part.name) || part.text.String() != old {
			continue
		}
		head := strings.Join(slices.Collect(strings.Lines(source))[:part.separator], "")
		updated = head + text + source[len(head)+len(old):]
		again, err := splitParts("", updated)
		return updated, err == nil && len(again) == len(parts) && again[i].text.String() == text
	}
	return "", false
}

func writeParts(folder string, parts []*filePart, leadingLines bool) error {
	// An earlier RUN line may have used %t as a file.
	if info, err := os.Stat(folder); err == nil && info.Mode().IsRegular() {
		if err := os.Remove(folder); err != nil {
			return err
		}
	}
	for _, part := range parts {
		path, text := filename.In(folder, filepath.Clean(part.name)), part.text.String()
		if leadingLines {
			text = strings.Repeat("\n", part.separator) + text
		}
		parent, _ := filepath.Split(path)
		if err := os.MkdirAll(parent, 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}
