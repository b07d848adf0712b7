package toolbox

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/lithe/lithe/internal/suggest"
	"github.com/lithe/lithe/internal/version"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/testscript/tool"
)

const programName = "lithe"

// Select picks a tool by the program's name, or else by the first argument, and returns the call to make to it.
// If neither names a tool, the result prints the help, the version or an error.
func Select(call *tool.Call, extensions ...optimizer.Extension) (Tool, *tool.Call) {
	tools := box(extensions).all()
	for _, t := range tools {
		if t.Link != "" && isLink(call.Name, t.Link) {
			return t, call
		}
	}
	args := call.Args
	if len(args) == 2 && args[0] == "help" {
		args = []string{args[1], "--help"}
	}
	for _, t := range tools {
		if len(args) > 0 && (args[0] == t.Command || t.Link != "" && args[0] == t.Link) {
			rest := *call
			rest.Name, rest.Args = programName+" "+t.Command, args[1:]
			return t, &rest
		}
	}
	rest := *call
	rest.Args = args
	return Tool{Run: noCommand}, &rest
}

// isLink also accepts the versioned names of distributions, such as opt-22.
func isLink(program, link string) bool {
	version, ok := strings.CutPrefix(program, link)
	return ok && (version == "" || version[0] == '-' && strings.Trim(version[1:], "0123456789.") == "")
}

func noCommand(_ context.Context, call *tool.Call) int {
	if len(call.Args) == 0 {
		printHelp(call.Stderr)
		return 2
	}
	switch strings.TrimLeft(call.Args[0], "-") {
	case "help", "h":
		printHelp(call.Stdout)
		return 0
	case "version":
		_, _ = fmt.Fprintln(call.Stdout, version.Line())
		return 0
	}
	var commands []string
	for _, t := range (box{}).all() {
		commands = append(commands, t.Command)
	}
	hint := "see 'lithe --help'"
	if nearest, near := suggest.Nearest(call.Args[0], commands); near {
		hint = fmt.Sprintf("did you mean '%s'?", nearest)
	}
	_, _ = fmt.Fprintf(call.Stderr, "%s: error: unknown command '%s'; %s\n", programName, call.Args[0], hint)
	return 2
}

func printHelp(w io.Writer) {
	var text strings.Builder
	text.WriteString("lithe optimizes LLVM IR and runs tests that carry RUN and CHECK lines.\n\n" +
		"Usage: lithe COMMAND [ARGUMENTS]\n\nCommands:\n")
	for _, t := range (box{}).all() {
		fmt.Fprintf(&text, "  %-12s%s\n", t.Command, t.Summary)
	}
	fmt.Fprintf(&text, `
Examples:
  lithe test tests                  run a suite
  lithe update -passes=gvn new.ll   turn a module into a test
  lithe lint --vacuous tests        find tests that check nothing
  lithe opt -O3 -S input.ll         optimize a module
  lithe COMMAND --help              list a command's flags
  lithe --version

A link to the program acts as the tool that it is named after: %s.
'lithe link FOLDER' makes those links.
`, strings.Join(linkNames(), ", "))
	_, _ = io.WriteString(w, text.String())
}
