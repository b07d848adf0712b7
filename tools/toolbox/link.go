package toolbox

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/lithe/lithe/internal/cmdline"
	"github.com/lithe/lithe/testscript/tool"
)

func linkNames() (names []string) {
	for _, t := range (box{}).all() {
		if t.Link != "" {
			names = append(names, t.Link)
		}
	}
	return names
}

// installLinks is `lithe link`.
func installLinks(_ context.Context, call *tool.Call) int {
	known := linkNames()
	flags := cmdline.Set{
		Usage:    "[options] folder [name...]",
		Summary:  "Puts links to this program into a folder, under LLVM's names: " + strings.Join(known, ", ") + ".",
		Examples: []string{"lithe link ~/.local/bin", "lithe link build/bin FileCheck not"},
	}
	var force bool
	flags.Bool(&force, "force", "Replace other files that have those names")
	args, status, done := flags.Parse(call.Name, call.Args, call.ReadFile, call.Stdout, call.Stderr)
	if done {
		return status
	}
	if err := linkAll(call, args, known, force); err != nil {
		call.Say("error: %v", err)
		return 1
	}
	return 0
}

func linkAll(call *tool.Call, args, known []string, force bool) error {
	if len(args) == 0 {
		return errors.New("name a folder; see --help")
	}
	folder, names := args[0], args[1:]
	if len(names) == 0 {
		names = known
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	// Windows reserves symbolic links for administrators.
	link, extension := os.Symlink, ""
	if runtime.GOOS == "windows" {
		link, extension = os.Link, ".exe"
	}
	// Every name is vetted first, so that a refusal leaves the folder as it was.
	var missing []string
	for _, name := range names {
		path := filepath.Join(folder, name+extension)
		switch _, err := os.Lstat(call.Path(path)); {
		case !slices.Contains(known, name):
			return fmt.Errorf("no tool is named '%s'; the names are %s", name, strings.Join(known, ", "))
		case sameFile(call.Path(path), program):
		case err == nil && !force:
			return fmt.Errorf("%s exists; --force replaces it", path)
		default:
			missing = append(missing, path)
		}
	}
	if err := os.MkdirAll(call.Path(folder), 0o777); err != nil {
		return err
	}
	for _, path := range missing {
		if err := os.Remove(call.Path(path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := link(program, call.Path(path)); err != nil {
			return err
		}
		_, _ = fmt.Fprintln(call.Stdout, path)
	}
	return nil
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
